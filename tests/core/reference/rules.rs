//! The published table of textbook rules.

use serde_json::Value;

/// BFS, DFS, DFS with a bound, UCS, greedy and A*. A blank cell repeats the one to its left.
pub const TEXTBOOKS: [(&str, &str); 9] = [
    (
        "nilsson",
        "after_expansion drop drop drop oldest | | after_expansion drop drop reopen oldest \
         | selection drop replace reopen goal,oldest | selection drop drop drop goal,oldest \
         | selection drop replace reopen goal,oldest",
    ),
    (
        "nilsson_tree",
        "after_expansion drop keep_both ignore oldest | | | selection drop keep_both ignore goal,oldest | |",
    ),
    (
        "graphsearch",
        "selection drop drop drop oldest | | selection drop drop reopen oldest \
         | selection drop replace redirect oldest | selection drop drop drop oldest \
         | selection drop replace redirect oldest",
    ),
    ("cost_tree", "selection drop keep_both ignore oldest | | | | |"),
    (
        "aima3",
        "generation keep drop drop oldest | selection keep drop drop newest | selection keep keep_both ignore oldest \
         | selection keep replace drop name,oldest | |",
    ),
    (
        "aima4",
        "generation keep drop drop oldest | selection drop keep_both ignore newest | \
         | selection keep add_if_better reopen low_g,oldest | |",
    ),
    (
        "cs188",
        "selection keep keep_both skip oldest | selection keep keep_both skip newest \
         | selection drop keep_both ignore newest | selection keep keep_both skip oldest | |",
    ),
    ("mit6034", "selection drop keep_both ignore oldest | | | | | selection drop keep_both drop oldest"),
    ("poole", "selection keep keep_both ignore oldest | | | selection keep keep_both ignore newest | |"),
];

pub struct Rules<'a> {
    pub goal_test: &'a str,
    pub successor_order: &'a str,
    pub ancestors: &'a str,
    pub on_open: &'a str,
    pub on_closed: &'a str,
    pub ties: Vec<&'a str>,
}

impl Rules<'_> {
    /// Returns `None` if an override requests `redirect` where it cannot apply.
    pub fn from_scenario(scenario: &Value) -> Option<Rules<'_>> {
        let strategy = &scenario["strategy"];
        let overrides = &scenario["rules"];
        let algorithm = strategy["kind"].as_str().unwrap();
        let textbook = scenario["textbook"].as_str().unwrap_or("nilsson");
        let column = match algorithm {
            "bfs" => 0,
            "dfs" | "local_best" if strategy["depth_bound"].is_null() => 1,
            "dfs" | "local_best" => 2,
            "ucs" => 3,
            "greedy" => 4,
            _ => 5,
        };
        let all_solutions = scenario["all_solutions"] == true;
        let row: Vec<&str> = TEXTBOOKS.iter().find(|row| row.0 == textbook).unwrap().1.split('|').collect();
        let mut cell: Vec<&str> =
            row[..=column].iter().rfind(|cell| !cell.trim().is_empty())?.split_whitespace().collect();
        if all_solutions && cell[2..4] != ["keep_both", "ignore"] {
            cell[1..4].copy_from_slice(&["drop", "keep_both", "ignore"]);
        }
        let order = match textbook {
            "mit6034" => "by_name",
            "poole" if column >= 3 => "reversed",
            _ => "listed",
        };
        let rule = |name: &str, default| overrides[name].as_str().unwrap_or(default);
        let mut rules = Rules {
            goal_test: if all_solutions { "selection" } else { rule("goal_test", cell[0]) },
            successor_order: rule("successor_order", order),
            ancestors: rule("ancestors", cell[1]),
            on_open: rule("on_open", cell[2]),
            on_closed: rule("on_closed", cell[3]),
            ties: match overrides["ties"].as_array() {
                Some(ties) => ties.iter().map(|tie| tie.as_str().unwrap()).collect(),
                None => cell[4].split(',').collect(),
            },
        };
        let can_redirect = matches!(algorithm, "ucs" | "astar") && rules.on_open == "replace" && !all_solutions;
        if rules.on_closed == "redirect" && !can_redirect {
            if !overrides["on_closed"].is_null() {
                return None;
            }
            rules.on_closed = "reopen";
        }
        Some(rules)
    }
}
