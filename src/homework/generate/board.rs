//! Generates an 8-puzzle by a random walk from the goal that never reverses its previous move.

use crate::problems::AnyProblem;
use crate::problems::puzzle::{Board, Move, Puzzle};
use crate::rng::SeededRng;
use std::ops::RangeInclusive;
use std::rc::Rc;

pub fn generate_puzzle(shuffle_goal: bool, move_counts: RangeInclusive<u32>, rng: &mut SeededRng) -> AnyProblem {
    let mut border_tiles = ['1', '2', '3', '8', '4', '7', '6', '5'];
    if shuffle_goal {
        rng.shuffle(&mut border_tiles);
    }
    let tiles: String = border_tiles[..4].iter().chain(&['0']).chain(&border_tiles[4..]).collect();
    let goal = Board::parse(&tiles, None).expect("nine different digits are a board");
    let mut start = goal;
    let mut previous = goal;
    for _ in 0..rng.sample_range(move_counts) {
        let successors =
            Move::LURD.into_iter().filter_map(|direction| start.moved(direction)).filter(|&next| next != previous);
        let next = rng.choose(&successors.collect::<Vec<_>>()).unwrap_or(previous);
        previous = start;
        start = next;
    }
    AnyProblem::Puzzle(Rc::new(Puzzle { start, goal, moves: Move::LURD }))
}
