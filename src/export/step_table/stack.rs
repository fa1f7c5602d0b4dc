//! Rows for stack-based algorithms: the stack, and either the bound or the untried nodes.

use super::{Cell, Entry, Row, StepTable};
use crate::i18n::Message;
use crate::search::{Algorithm, NodeId, Step};

impl StepTable<'_> {
    pub(super) fn stack_header(&self) -> [&'static str; 4] {
        let last = match self.algorithm() {
            Algorithm::Backtracking => "stack.column.untried",
            Algorithm::BranchAndBound => "stack.column.best",
            _ => "stack.column.bound",
        };
        ["worksheet.step", "stack.column.visited", "stack.column.stack", last]
    }

    /// Returns the row of `step`. The stack is listed top first, like OPEN in depth-first search.
    pub(super) fn stack_row(&self, step: Step, max_entries: usize) -> Row {
        let run = self.narrator.run;
        let pass = run.step_record(step);
        let top = pass.as_ref().map(|pass| pass.node);
        let entry = |node: NodeId| Entry { node, text: self.format_with_key(node, step), is_new: Some(node) == top };
        let stack: Vec<Entry> =
            top.into_iter().flat_map(|top| run.path_to_root(top, step)).take(max_entries).map(entry).collect();
        let single_entry =
            |text: String, is_new| (vec![Entry { node: top.unwrap_or(NodeId::new(0)), text, is_new }], 1);
        let (last_column, total_count) = match (run.iteration_at(step), run.incumbent_at(step)) {
            (Some(round), _) => {
                single_entry(round.bound.to_string(), round.earlier_step_count + 1 == u64::from(step.0))
            }
            (_, Some(best)) => single_entry(best.cost.to_string(), best.step == u64::from(step.0)),
            _ if self.algorithm() == Algorithm::BranchAndBound => single_entry("∞".into(), false),
            _ => {
                let first_child_index = pass.map_or(0, |pass| pass.children.start);
                let entry = |node: NodeId| Entry {
                    node,
                    text: self.format_name(node),
                    is_new: node.index() >= first_child_index,
                };
                (self.list_open(step, max_entries).into_iter().map(entry).collect(), run.counts(step).open as usize)
            }
        };
        let cell = |entries: Vec<Entry>, total_count: usize| Cell {
            omitted_count: total_count - entries.len(),
            entries,
            is_exact: true,
        };
        Row {
            step,
            selected: top.map(|node| self.selected_entry(node, step)),
            open: cell(stack, run.frontier_size(step) as usize),
            closed: cell(last_column, total_count),
        }
    }

    pub(super) fn format_pruned(&self, node: NodeId) -> String {
        Message::new("stack.column.pruned").with("name", self.format_name(node)).text(self.locale)
    }
}
