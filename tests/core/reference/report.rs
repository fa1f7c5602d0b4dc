//! The JSON report of the reference implementation, including its tables.

use super::Reference;
use super::problem::ONE;
use searchlab::search::SelectionOutcome;
use serde_json::{Value, json};

fn to_json_number(millionths: i64) -> Value {
    if millionths % ONE as i64 == 0 { json!(millionths / ONE as i64) } else { json!(millionths as f64 / 1e6) }
}

impl Reference<'_> {
    pub fn report(&self) -> Value {
        let name = |id: usize| &self.nodes[id].state;
        let solution = |&goal: &usize| {
            let mut path: Vec<_> = self.path_to_root(Some(goal)).map(name).collect();
            path.reverse();
            json!({"path": path, "cost": to_json_number(self.nodes[goal].g as i64)})
        };
        let solutions: Value = self.solutions.iter().map(solution).collect();
        let names_with = |selections: &[SelectionOutcome]| -> Vec<_> {
            self.steps
                .iter()
                .filter(|record| selections.contains(&record.selection))
                .map(|record| name(record.node))
                .collect()
        };
        let successors = || self.steps.iter().flat_map(|record| &record.successors);
        let open = self.snapshots[..self.steps.len()].iter().map(|snapshot| -> Value {
            snapshot.open.iter().map(|&id| json!([name(id), to_json_number(self.key(&snapshot.nodes[id]))])).collect()
        });
        let outcome = match (self.solutions.len(), self.is_complete, names_with(&[SelectionOutcome::AtBound]).len()) {
            (1.., _, _) => "found",
            (_, false, _) => "limit",
            (_, _, 1..) => "cutoff",
            _ => "exhausted",
        };
        json!({
            "outcome": outcome,
            "complete": self.is_complete && !(self.has_discarded_path && self.scenario["all_solutions"] == true),
            "path": solutions[0]["path"],
            "cost": solutions[0]["cost"],
            "solutions": solutions,
            "selected": names_with(&[SelectionOutcome::Expanded, SelectionOutcome::Goal, SelectionOutcome::AtBound]),
            "expanded": names_with(&[SelectionOutcome::Expanded]),
            "counts": {
                "selected": self.selected_count(),
                "expanded": names_with(&[SelectionOutcome::Expanded]).len(),
                "successors": successors().count(),
                "generated": successors().filter(|(_, outcome)| outcome.is_generated()).count(),
                "skipped": names_with(&[SelectionOutcome::Skipped]).len(),
                "open": self.open().len(),
                "peak_open": self.peak_open,
            },
            "open": open.collect::<Value>(),
        })
    }
}
