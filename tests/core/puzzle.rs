//! Checks parity, parity swaps and shuffling against exhaustive search.

use crate::generators::Random;
use crate::read_shared_file;
use searchlab::problems::BuiltinHeuristic;
use searchlab::problems::puzzle::{Board, Move, Puzzle};
use searchlab::search::{Algorithm, NodeId, Outcome, SearchConfig};

fn parse_puzzle(start: &str, goal: &str) -> Puzzle {
    Puzzle { start: Board::parse(start, None).unwrap(), goal: Board::parse(goal, None).unwrap(), moves: Move::LURD }
}

fn find_optimal_length(puzzle: &Puzzle) -> Option<u32> {
    let mut run = puzzle.search(BuiltinHeuristic::Zero, SearchConfig::standard(Algorithm::Bfs)).unwrap();
    run.finish();
    assert!(run.is_complete());
    run.solutions().first().map(|&goal| run.path_info(goal, run.step_count()).depth)
}

#[test]
fn parity_determines_solvability_and_a_swap_flips_it() {
    let rng = &mut Random::new(1);
    for (rows, columns, pairs) in [(2, 2, 40), (2, 3, 60), (3, 2, 60), (2, 4, 20), (4, 2, 20), (3, 3, 8)] {
        for _ in 0..pairs {
            let puzzle = parse_puzzle(&rng.generate_board(rows, columns), &rng.generate_board(rows, columns));
            let moves = find_optimal_length(&puzzle);
            assert_eq!((puzzle.is_solvable(), puzzle.find_solution_length()), (moves.is_some(), moves), "{puzzle:?}");
            let (a, b) = puzzle.find_parity_swap();
            let swapped = Puzzle { start: puzzle.start.swapped(a, b), ..puzzle.clone() };
            assert_eq!(find_optimal_length(&swapped).is_some(), moves.is_none(), "{puzzle:?}");
        }
    }
}

#[test]
fn shuffle_returns_a_board_at_the_requested_distance() {
    for (goal, max_distance) in [("12/30", 6), ("123/450", 21), ("123/804/765", 30)] {
        let solved = parse_puzzle(goal, goal);
        for requested in [0, 1, 5, 6, 17, 30, 99] {
            let shuffled = solved.shuffle(requested, requested.into());
            assert_eq!(shuffled.moves, requested.min(max_distance));
            assert_eq!(find_optimal_length(&Puzzle { start: shuffled.board, ..solved.clone() }), Some(shuffled.moves));
        }
    }
}

#[test]
fn shuffled_large_board_is_solvable() {
    let rng = &mut Random::new(2);
    for (seed, (rows, columns)) in (0..40).zip([(2, 5), (4, 3), (4, 4), (5, 5)].into_iter().cycle()) {
        let goal = rng.generate_board(rows, columns);
        let solved = parse_puzzle(&goal, &goal);
        let distance = Puzzle { start: solved.shuffle(15, seed).board, ..solved }.find_solution_length();
        assert!(distance.is_some_and(|moves| moves <= 15 && moves % 2 == 1), "{goal}: {distance:?}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn breadth_first_state_counts_per_depth_match_published_values() {
    let table = read_shared_file("data/eight_depths.tsv");
    for (column, start, goal) in
        [(1, "123456780", "213456780"), (2, "123804765", "213804765"), (3, "102345678", "201345678")]
    {
        let mut run =
            parse_puzzle(start, goal).search(BuiltinHeuristic::Zero, SearchConfig::standard(Algorithm::Bfs)).unwrap();
        run.finish();
        let mut states = vec![0; 32];
        for id in 0..run.counts(run.step_count()).nodes as usize {
            states[run.path_info(NodeId::new(id), run.step_count()).depth as usize] += 1;
        }
        let published = table.lines().skip(1).map(|line| line.split('\t').nth(column).unwrap().parse().unwrap());
        assert_eq!(states, published.collect::<Vec<u32>>());
    }
}

#[test]
fn an_unsolvable_puzzle_is_searched_to_exhaustion() {
    for (start, goal, algorithm, states) in [
        ("123804765", "213804765", Algorithm::Dfs, 181_440),
        ("123804765", "213804765", Algorithm::Astar, 181_440),
        ("12345/67890", "21345/67890", Algorithm::Bfs, 1_814_400),
    ] {
        let mut run =
            parse_puzzle(start, goal).search(BuiltinHeuristic::Manhattan, SearchConfig::standard(algorithm)).unwrap();
        run.finish();
        assert_eq!((run.outcome(), run.counts(run.step_count()).expanded), (Outcome::Exhausted, states));
    }
}
