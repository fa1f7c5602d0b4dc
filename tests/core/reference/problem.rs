//! Puzzles and graphs, interpreted directly from the JSON. A state is its name, and costs are in millionths.

use super::formula;
use serde_json::Value;
use std::cell::OnceCell;
use std::collections::{BTreeMap, VecDeque};

pub const ONE: u64 = 1_000_000;

pub fn to_millionths(value: &Value, default: u64) -> u64 {
    value.as_f64().map_or(default, |value| (value * 1e6).round() as u64)
}

#[derive(Clone)]
pub struct Edge {
    pub to: String,
    pub cost: u64,
    pub operator: u32,
}

pub struct Problem<'a> {
    json: &'a Value,
    heuristic: &'a str,
    h_star: OnceCell<BTreeMap<String, u64>>,
}

fn parse_grid(name: &str) -> Vec<Vec<u32>> {
    name.split('/').map(|row| row.split(' ').map(|tile| tile.parse().unwrap()).collect()).collect()
}

fn find_tile(grid: &[Vec<u32>], tile: u32) -> (usize, usize) {
    let row = grid.iter().position(|row| row.contains(&tile)).unwrap();
    (row, grid[row].iter().position(|&other| other == tile).unwrap())
}

impl<'a> Problem<'a> {
    pub fn from_scenario(scenario: &'a Value) -> Self {
        Problem {
            json: &scenario["problem"],
            heuristic: scenario["strategy"]["heuristic"].as_str().unwrap_or("zero"),
            h_star: OnceCell::new(),
        }
    }

    fn is_puzzle(&self) -> bool {
        self.json["kind"] == "puzzle"
    }

    fn list(&self, field: &str) -> &'a [Value] {
        self.json[field].as_array().map_or(std::slice::from_ref(&self.json[field]), Vec::as_slice)
    }

    fn names(&self, field: &str) -> Vec<String> {
        self.list(field).iter().map(|name| name.as_str().unwrap().into()).collect()
    }

    pub fn starts(&self) -> Vec<String> {
        self.names(if self.is_puzzle() { "start" } else { "starts" })
    }

    pub fn goals(&self) -> Vec<String> {
        self.names(if self.is_puzzle() { "goal" } else { "goals" })
    }

    pub fn vertex_names(&self) -> Vec<String> {
        self.list("nodes").iter().map(|node| node["name"].as_str().unwrap().into()).collect()
    }

    pub fn name_order(&self, state: &str) -> Vec<u32> {
        if self.is_puzzle() { parse_grid(state).concat() } else { state.chars().map(u32::from).collect() }
    }

    pub fn edges(&self, state: &str) -> Vec<Edge> {
        if self.is_puzzle() {
            return self.json["moves"]
                .as_str()
                .unwrap_or("LURD")
                .chars()
                .filter_map(|to| move_blank(state, to))
                .collect();
        }
        let to_outgoing_edge = |(edge, operator): (&Value, u32)| {
            let directed = edge["directed"].as_bool().unwrap_or(self.json["directed"] == true);
            let end =
                if edge["from"] == state { "to" } else { (!directed && edge["to"] == state).then_some("from")? };
            Some(Edge { to: edge[end].as_str().unwrap().into(), cost: to_millionths(&edge["cost"], ONE), operator })
        };
        self.list("edges").iter().zip(0..).filter_map(to_outgoing_edge).collect()
    }

    /// Returns the distance from each of `states` to the nearest goal, by Bellman-Ford relaxation. `length` maps an
    /// edge's cost to its length. States that reach no goal are absent.
    pub fn distances(&self, states: &[String], length: fn(u64) -> u64) -> BTreeMap<String, u64> {
        let edges: Vec<_> =
            states.iter().flat_map(|from| self.edges(from).into_iter().map(move |edge| (from, edge))).collect();
        let mut best_distances: BTreeMap<String, u64> = self.goals().into_iter().map(|goal| (goal, 0)).collect();
        loop {
            let before = best_distances.clone();
            for (from, edge) in &edges {
                if let Some(candidate) = best_distances.get(&edge.to).map(|rest| rest + length(edge.cost)) {
                    best_distances
                        .entry(from.to_string())
                        .and_modify(|best| *best = candidate.min(*best))
                        .or_insert(candidate);
                }
            }
            if best_distances == before {
                return best_distances;
            }
        }
    }

    pub fn h_star(&self) -> &BTreeMap<String, u64> {
        self.h_star.get_or_init(|| {
            if !self.is_puzzle() {
                return self.distances(&self.vertex_names(), |cost| cost);
            }
            let mut best_distances = BTreeMap::new();
            let mut queue = VecDeque::from([(self.goals().remove(0), 0)]);
            while let Some((board, moves)) = queue.pop_front() {
                best_distances.entry(board).or_insert_with_key(|board| {
                    queue.extend(self.edges(board).into_iter().map(|edge| (edge.to, moves + ONE)));
                    moves
                });
            }
            best_distances
        })
    }

    pub fn h(&self, state: &str) -> u64 {
        self.estimate(self.heuristic, state)
    }

    /// Evaluates `heuristic`, a name or a formula, for `state`.
    pub fn estimate(&self, heuristic: &str, state: &str) -> u64 {
        match heuristic {
            "zero" => 0,
            "table" | "h" => to_millionths(&self.find_vertex(state)["h"], 0),
            "straight_line" => self.straight_line(state),
            "exact" => self.h_star().get(state).map_or_else(|| self.h_star().values().max().unwrap() + ONE, |&h| h),
            "W" => self.estimate("misplaced", state),
            "P" => self.estimate("manhattan", state),
            "S" => ONE * compute_sequence_score(&parse_grid(state), &parse_grid(&self.goals()[0])),
            "nilsson" => self.estimate("P + 3 * S", state),
            "linear_conflict" => {
                self.estimate("P", state) + 2 * ONE * count_conflicts(&parse_grid(state), &parse_grid(&self.goals()[0]))
            }
            "misplaced" | "misplaced_with_blank" | "manhattan" => {
                let (board, goal) = (parse_grid(state), parse_grid(&self.goals()[0]));
                let tiles = board.concat().into_iter();
                let counted = tiles.filter(|&tile| tile != 0 || heuristic == "misplaced_with_blank");
                let distances = counted.map(|tile| {
                    let (position, goal_position) = (find_tile(&board, tile), find_tile(&goal, tile));
                    (position.0.abs_diff(goal_position.0) + position.1.abs_diff(goal_position.1)) as u64
                });
                ONE * distances
                    .map(|distance| if heuristic == "manhattan" { distance } else { distance.min(1) })
                    .sum::<u64>()
            }
            _ => formula::evaluate(heuristic, &|name| self.estimate(name, state)).max(0) as u64,
        }
    }

    fn find_vertex(&self, name: &str) -> &Value {
        self.list("nodes").iter().find(|node| node["name"] == name).unwrap()
    }

    /// Exact for coordinates in tenths, because `floor(sqrt(x)) == floor(sqrt(floor(x)))`.
    fn straight_line(&self, state: &str) -> u64 {
        let squared = |a: &str, b: &str| {
            let tenths = |name, axis| (self.find_vertex(name)[axis].as_f64().unwrap() * 10.0).round() as i128;
            ["x", "y"].map(|axis| (tenths(a, axis) - tenths(b, axis)).pow(2)).iter().sum::<i128>()
        };
        let nearest = self.goals().iter().map(|goal| squared(state, goal)).min().unwrap();
        let by_edge = self.list("edges").iter().filter_map(|edge| {
            let length = squared(edge["from"].as_str().unwrap(), edge["to"].as_str().unwrap());
            Some((nearest * i128::from(to_millionths(&edge["cost"], ONE)).pow(2)).checked_div(length)?.isqrt() as u64)
        });
        by_edge.min().unwrap_or(0)
    }
}

fn move_blank(state: &str, letter: char) -> Option<Edge> {
    let mut board = parse_grid(state);
    let (row, column) = find_tile(&board, 0);
    let operator = "LURD".find(letter).unwrap();
    let (down, right) = [(0, -1), (-1, 0), (0, 1), (1, 0)][operator];
    let tile = board.get_mut(row.checked_add_signed(down)?)?.get_mut(column.checked_add_signed(right)?)?;
    board[row][column] = std::mem::take(tile);
    let rows: Vec<String> =
        board.iter().map(|row| row.iter().map(u32::to_string).collect::<Vec<_>>().join(" ")).collect();
    Some(Edge { to: rows.join("/"), cost: ONE, operator: operator as u32 })
}

fn compute_sequence_score(board: &[Vec<u32>], goal: &[Vec<u32>]) -> u64 {
    let steps = |grid: &[Vec<u32>]| {
        let border = [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0), (0, 0)]
            .map(|(row, column)| grid[row][column]);
        border.windows(2).map(|pair| (pair[0], pair[1])).collect::<Vec<_>>()
    };
    let out_of_sequence = steps(board).into_iter().filter(|step| step.0 != 0 && !steps(goal).contains(step));
    2 * out_of_sequence.count() as u64 + u64::from(board[1][1] != 0)
}

/// Returns the minimum number of tiles to remove from the rows and columns so that the remaining tiles whose goal is in
/// the same line are in order.
fn count_conflicts(board: &[Vec<u32>], goal: &[Vec<u32>]) -> u64 {
    let lines = |grid: &[Vec<u32>]| {
        let columns = (0..grid[0].len()).map(|column| grid.iter().map(|row| row[column]).collect());
        grid.iter().cloned().chain(columns).collect::<Vec<Vec<u32>>>()
    };
    let count_removals = |(line, goal_line): (Vec<u32>, Vec<u32>)| {
        let tiles = line.iter().filter(|&&tile| tile != 0);
        let goal_positions: Vec<usize> =
            tiles.filter_map(|tile| goal_line.iter().position(|other| other == tile)).collect();
        let mut longest: Vec<usize> = Vec::new();
        for goal_position in &goal_positions {
            longest.push(
                1 + longest
                    .iter()
                    .zip(&goal_positions)
                    .filter(|(_, before)| *before < goal_position)
                    .map(|(&n, _)| n)
                    .max()
                    .unwrap_or(0),
            );
        }
        (goal_positions.len() - longest.into_iter().max().unwrap_or(0)) as u64
    };
    lines(board).into_iter().zip(lines(goal)).map(count_removals).sum()
}
