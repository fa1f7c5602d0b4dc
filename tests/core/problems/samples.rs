//! Seeded generators of each kind of problem, small enough to enumerate.

use crate::generators::Random;
use serde_json::{Value, json};

pub const GENERATORS: [fn(&mut Random) -> Value; 8] = [
    random_conditional_puzzle,
    random_family,
    random_salesman,
    random_monkey,
    random_missionaries,
    random_queens,
    random_jugs,
    random_maze,
];

fn random_conditional_puzzle(rng: &mut Random) -> Value {
    let board = |tiles: Vec<String>| format!("{}/{}", tiles[..3].join(" "), tiles[3..].join(" "));
    let start = board(rng.shuffled((0..6).map(|tile| tile.to_string())));
    let goal_tiles = rng.shuffled(0..6);
    let pattern =
        board(goal_tiles.iter().map(|tile| if rng.one_in(2) { "?".into() } else { tile.to_string() }).collect());
    let goal = rng.pick(&["row 1 <= 3", "row 2 >= 3", "column 2 < 3", "column 3 = 5", &pattern, &pattern, &pattern]);
    json!({"kind": "conditional_puzzle", "start": start, "goal": goal, "moves": rng.pick(&["LURD", "DRUL"])})
}

fn random_family(rng: &mut Random) -> Value {
    let names = rng.shuffled(["A", "b", "张三", "É", "10", "9", "<i>&", "😀"]);
    let parents: Vec<usize> = (1..names.len()).map(|child| rng.below(child)).collect();
    let children = |row| {
        (1..).zip(&parents).filter(|&(_, &parent)| parent == row).map(|(child, _)| names[child]).collect::<Vec<_>>()
    };
    let people: Vec<Value> = (0..names.len())
        .map(|row| json!({"name": names[row], "age": rng.below(5), "children": children(row)}))
        .collect();
    let goal = format!("age {} {}", rng.pick(&["=", "<", ">", "<=", ">="]), rng.below(5));
    json!({"kind": "family", "people": people, "start": names[rng.below(2)], "goal": goal})
}

/// Includes missing, directed, parallel and zero-cost edges, and self-loops.
pub fn random_salesman(rng: &mut Random) -> Value {
    let names = &rng.shuffled(["A", "B", "C", "北京", "a"])[..2 + rng.below(4)];
    let random_edge = |_| {
        let cost = rng.pick(&[0.0, 0.1, 1.0, 2.0, 3.5, 7.0, 20.0]);
        json!({"from": rng.pick(names), "to": rng.pick(names), "cost": cost, "directed": rng.one_in(3)})
    };
    let edges: Vec<Value> = (0..names.len().pow(2)).map(random_edge).collect();
    let nodes: Vec<Value> = names.iter().map(|name| json!({"name": name})).collect();
    json!({"kind": "salesman", "nodes": nodes, "edges": edges, "start": rng.pick(names)})
}

fn random_monkey(rng: &mut Random) -> Value {
    let locations = &["a", "b", "c", "d", "e", "f"][..2 + rng.below(5)];
    let [monkey, box_location, bananas] = [(); 3].map(|()| rng.pick(locations));
    json!({"kind": "monkey", "places": locations.len(), "monkey": monkey, "box": box_location, "bananas": bananas})
}

fn random_missionaries(rng: &mut Random) -> Value {
    let missionaries = rng.below(6);
    let cannibals = 1 + rng.below(if missionaries == 0 { 5 } else { missionaries });
    json!({"kind": "missionaries", "missionaries": missionaries, "cannibals": cannibals, "boat": 1 + rng.below(5)})
}

fn random_queens(rng: &mut Random) -> Value {
    json!({"kind": "queens", "size": 1 + rng.below(6)})
}

fn random_jugs(rng: &mut Random) -> Value {
    let a = 1 + rng.below(9);
    json!({"kind": "jugs", "a": a, "b": 1 + rng.below(9), "goal": 1 + rng.below(a)})
}

fn random_maze(rng: &mut Random) -> Value {
    let (width, height) = (1 + rng.below(5), 1 + rng.below(4));
    let [start, goal] = [(); 2].map(|()| [rng.below(width), rng.below(height)]);
    let mut random_terrain =
        |cell| if [start, goal].contains(&cell) { '.' } else { rng.pick(&['.', '.', '.', '#', '2', '9']) };
    let rows: Vec<String> = (0..height).map(|y| (0..width).map(|x| random_terrain([x, y])).collect()).collect();
    json!({"kind": "maze", "rows": rows, "start": start, "goal": goal, "moves": rng.pick(&[4, 8]),
        "move_order": rng.pick(&["LURD", "DRUL", "U UR R DR D DL L UL"])})
}
