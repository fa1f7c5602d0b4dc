//! Generators of seeded random scenarios that are small and have many ties.

use crate::reference::problem::Problem;
use crate::reference::rules::TEXTBOOKS;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};
use serde_json::{Value, json};

/// `Ａ` and `😀` sort one way by code point and the other way in UTF-16.
const NAMES: [&str; 14] =
    ["A", "B", "a", "AB", "10", "9", "北京", "上海", "É", "Ａ", "😀", "<b>&\"", " x\\\n", "\u{FFFD}"];

/// Returns the heuristic names for `problem`. The reference enumerates only the smallest puzzles, which `exact`
/// requires.
fn list_heuristic_names(problem: &Value) -> Vec<&'static str> {
    let Some(goal) = problem["goal"].as_str() else { return vec!["zero", "table", "table", "straight_line", "exact"] };
    let tiles: Vec<&str> = goal.split([' ', '/']).collect();
    let mut names = vec!["zero", "misplaced", "misplaced_with_blank", "manhattan", "linear_conflict", "P"];
    match tiles.len() {
        ..=6 => names.push("exact"),
        9 if tiles[4] == "0" => names.extend(["nilsson", "S", "nilsson"]),
        _ => {}
    }
    names
}

pub struct Random(Pcg32);

impl Random {
    pub fn new(seed: u64) -> Random {
        Random(Pcg32::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    pub fn one_in(&mut self, n: usize) -> bool {
        self.below(n) == 0
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items: Vec<T> = items.into_iter().collect();
        for index in 1..items.len() {
            items.swap(index, self.below(index + 1));
        }
        items
    }

    fn pick_value_set(&mut self) -> &'static [f64] {
        self.pick(&[
            &[1.0][..],
            &[0.0, 1.0, 2.0],
            &[0.1, 0.2, 0.3, 0.000001],
            &[1.0, 2.0, 3.0, 5.0, 8.0, 13.0],
            &[0.0, 0.5, 1.25, 7.0, 20.0, 45.0],
        ])
    }

    pub fn generate_graph(&mut self) -> Value {
        let size = 1 + self.below(NAMES.len());
        let names = &self.shuffled(NAMES)[..size];
        let costs = self.pick_value_set();
        let estimates = self.pick_value_set();
        let mut nodes = Vec::new();
        for name in names {
            let [x, y] = [(); 2].map(|()| (self.below(12) as f64 * 7.0 - 30.0) / 10.0);
            nodes.push(json!({"name": name, "x": x, "y": y, "h": self.pick(estimates)}));
        }
        let mut edges = Vec::new();
        for _ in 0..size / 2 + self.below(3 * size) {
            let mut edge = json!({"from": self.pick(names), "to": self.pick(names), "cost": self.pick(costs)});
            if self.one_in(5) {
                edge["directed"] = self.one_in(2).into();
            }
            edges.push(edge);
        }
        let [starts, mut goals] =
            [(); 2].map(|()| self.pick(&[1, 1, 1, 1, 1, 2, 2, 3, 5]).min(size)).map(|count| names[..count].to_vec());
        if !self.one_in(12) {
            goals = names[size - goals.len()..].to_vec();
        }
        let nodes = self.shuffled(nodes);
        let directed = self.one_in(2);
        json!({"kind": "graph", "directed": directed, "nodes": nodes, "edges": edges, "starts": starts, "goals": goals})
    }

    pub fn generate_board(&mut self, rows: usize, columns: usize) -> String {
        let tiles = self.shuffled((0..rows * columns).map(|tile| tile.to_string()));
        tiles.chunks(columns).map(|row| row.join(" ")).collect::<Vec<_>>().join("/")
    }

    pub fn generate_puzzle(&mut self) -> Value {
        let shapes =
            [(2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (3, 3), (3, 3), (2, 5), (4, 3), (4, 4), (3, 6), (5, 5), (12, 2)];
        let (rows, columns) = self.pick(&shapes);
        let moves = String::from_iter(self.shuffled("LURD".chars()));
        let mut json =
            json!({"problem": {"kind": "puzzle", "goal": self.generate_board(rows, columns), "moves": moves}});
        let mut start = json["problem"]["goal"].as_str().unwrap().to_string();
        for _ in 0..self.below(24) {
            start = self.shuffled(Problem::from_scenario(&json).edges(&start)).remove(0).to;
        }
        json["problem"]["start"] = if self.one_in(6) { self.generate_board(rows, columns) } else { start }.into();
        json["problem"].take()
    }

    pub fn generate_formula(&mut self, names: &[&str], depth: usize) -> String {
        if depth == 0 || self.one_in(4) {
            return if self.one_in(3) { self.pick(&["0", "0.5", "1", "2", "0.333333"]) } else { self.pick(names) }
                .into();
        }
        let [a, b] = [(); 2].map(|()| self.generate_formula(names, depth - 1));
        let templates = [
            "A + B",
            "A + B",
            "A - B",
            "A * B",
            "-A",
            "(A + B)",
            "0.5 * (A)",
            "max(A, B)",
            "min(A, B)",
            "min(A, 2, B)",
        ];
        self.pick(&templates).replace('A', &a).replace('B', &b)
    }

    /// Returns a heuristic name or formula that is valid for `problem`.
    pub fn generate_heuristic(&mut self, problem: &Value) -> String {
        let names = list_heuristic_names(problem);
        if self.one_in(3) { self.generate_formula(&names, 2) } else { self.pick(&names).into() }
    }

    pub fn generate_strategy(&mut self, problem: &Value) -> Value {
        let algorithms = [
            "bfs",
            "dfs",
            "dfs",
            "local_best",
            "ucs",
            "greedy",
            "astar",
            "astar",
            "astar_fm",
            "manual",
            "ordered",
            "ordered",
        ];
        let algorithm = self.pick(&algorithms);
        let mut strategy = json!({"kind": algorithm});
        if !matches!(algorithm, "bfs" | "dfs" | "ucs") {
            strategy["heuristic"] = self.generate_heuristic(problem).into();
        }
        match algorithm {
            "dfs" | "local_best" if self.one_in(2) => strategy["depth_bound"] = self.below(7).into(),
            "astar" if self.one_in(2) => {
                strategy["weight"] = self.pick(&[0.0, 0.5, 1.5, 1.000001, 2.0, 5.0, 100.0]).into()
            }
            "ordered" => {
                let heuristic_name = self.pick(&list_heuristic_names(problem));
                let subformula = self.generate_formula(&["g", "d", "h", heuristic_name], 2);
                strategy["f"] = self.pick(&["F", "F", "g + F", "g + h", "d"]).replace('F', &subformula).into();
            }
            _ => {}
        }
        strategy
    }

    pub fn generate_overrides(&mut self) -> Value {
        let mut rules = json!({});
        for (rule, values) in [
            ("goal_test", &["selection", "generation", "after_expansion"][..]),
            ("successor_order", &["listed", "reversed", "by_name"]),
            ("ancestors", &["keep", "drop"]),
            ("on_open", &["keep_both", "drop", "add_if_better", "replace"]),
            ("on_closed", &["ignore", "skip", "drop", "reopen", "redirect"]),
        ] {
            if self.one_in(2) {
                rules[rule] = self.pick(values).into();
            }
        }
        if self.one_in(2) {
            let ties = ["goal", "name", "low_g", "high_g", "oldest", "newest"];
            rules["ties"] = (0..self.below(5)).map(|_| self.pick(&ties)).collect();
        }
        rules
    }

    /// Returns a scenario for `problem`. Its rules may request `redirect` where that cannot apply.
    pub fn generate_scenario(&mut self, problem: Value) -> Value {
        json!({
            "version": 1,
            "strategy": self.generate_strategy(&problem),
            "problem": problem,
            "textbook": self.pick(&TEXTBOOKS).0,
            "rules": if self.one_in(3) { json!({}) } else { self.generate_overrides() },
            "all_solutions": self.one_in(5),
            "max_selected": self.pick(&[0, 1, 3, 8, 25, 25, 25, 40]),
        })
    }

    /// Returns an A* scenario with an inconsistent h and an expensive goal, which makes it reopen or redirect closed
    /// nodes.
    pub fn generate_scenario_with_reopening(&mut self) -> Value {
        let mut problem = self.generate_graph();
        let goal_neighbour = problem["nodes"][0]["name"].clone();
        for node in problem["nodes"].as_array_mut().unwrap() {
            node["h"] = (self.below(4) * 15).into();
        }
        problem["nodes"].as_array_mut().unwrap().push(json!({"name": "far"}));
        problem["edges"].as_array_mut().unwrap().push(json!({"from": goal_neighbour, "to": "far", "cost": 99}));
        problem["goals"] = json!(["far"]);
        let mut rules = self.generate_overrides();
        rules["on_open"] = "replace".into();
        rules["on_closed"] = self.pick(&["redirect", "redirect", "reopen"]).into();
        let strategy = json!({"kind": "astar", "heuristic": "table"});
        json!({"version": 1, "problem": problem, "strategy": strategy, "rules": rules, "max_selected": 60})
    }
}
