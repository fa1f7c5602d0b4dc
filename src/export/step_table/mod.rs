//! The trace table that students write in exams: one row per step, with OPEN and CLOSED after it.

mod export;
mod stack;
#[cfg(test)]
mod tests;

pub use super::table::TableFormat;
pub use export::{Export, MAX_EXPORTED_ENTRIES};

use crate::i18n::{Locale, Message};
use crate::narration::Narrator;
use crate::search::{Algorithm, Direction, NodeId, OnClosed, OpenOrder, Status, Step};
use crate::sort::CompactSort;
use std::ops::Range;

/// If CLOSED is longer than this, only its visible entries are checked for having been reopened.
const MAX_SCANNED_CLOSED: usize = 2_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub node: NodeId,
    /// Such as `Sibiu(393)` on OPEN, and `Sibiu` on CLOSED.
    pub text: String,
    /// Whether this step added the entry or changed its key.
    pub is_new: bool,
}

/// OPEN or CLOSED after a step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cell {
    pub entries: Vec<Entry>,
    /// The number of entries omitted from the end of OPEN or the start of CLOSED.
    pub omitted_count: usize,
    /// If `false`, `omitted_count` may include reopened nodes.
    pub is_exact: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub step: Step,
    /// The node removed from OPEN, labelled if it was skipped. `None` at step 0.
    pub selected: Option<Entry>,
    pub open: Cell,
    pub closed: Cell,
}

#[derive(Clone, Copy)]
pub struct StepTable<'a> {
    narrator: Narrator<'a>,
    locale: Locale,
    /// The step of the last row.
    last_step: Step,
    open_order: OpenOrder,
}

impl Cell {
    /// Returns the placeholder for the omitted entries, or `None` if there are none.
    pub fn omission_message(&self) -> Option<Message> {
        let key = if self.is_exact { "worksheet.more" } else { "worksheet.more_at_most" };
        (self.omitted_count > 0).then(|| Message::new(key).count(self.omitted_count))
    }
}

impl<'a> StepTable<'a> {
    pub fn new(narrator: Narrator<'a>, locale: impl Into<Locale>) -> StepTable<'a> {
        StepTable {
            narrator,
            locale: locale.into(),
            last_step: narrator.run.step_count(),
            open_order: OpenOrder::Priority,
        }
    }

    /// Omits the rows after `step`, on screen and in exports.
    pub fn with_last_step(self, step: Step) -> StepTable<'a> {
        StepTable { last_step: self.last_step.min(step), ..self }
    }

    /// Lists OPEN, or the untried nodes, in `open_order` in every row.
    pub fn with_open_order(self, open_order: OpenOrder) -> StepTable<'a> {
        StepTable { open_order, ..self }
    }

    /// Returns the first `count` nodes of OPEN after `step`, in the table's order.
    fn list_open(&self, step: Step, count: usize) -> Vec<NodeId> {
        match self.open_order {
            OpenOrder::Priority => self.narrator.run.open_rows(step, 0..count),
            OpenOrder::Generation => self.narrator.run.iter_open_by_generation(step).take(count).collect(),
        }
    }

    pub fn header(&self) -> [String; 4] {
        let key = <&str>::from(self.algorithm().key());
        let open =
            if self.open_order == OpenOrder::Generation { "worksheet.open_by_generation" } else { "worksheet.open" };
        let default_columns = ["worksheet.step", "worksheet.selected", open, "worksheet.closed"];
        let columns = if self.algorithm().is_stack_based() { self.stack_header() } else { default_columns };
        columns.map(|column| Message::new(column).with("key", key).text(self.locale))
    }

    /// Returns the number of rows, including that of step 0.
    pub fn row_count(&self) -> u32 {
        self.last_step.0 + 1
    }

    /// Returns the existing rows in `range`, each with the first `max_entries` of OPEN and the last `max_entries` of
    /// CLOSED.
    pub fn rows(&self, range: Range<u32>, max_entries: usize) -> Vec<Row> {
        self.iter_rows(range, max_entries).collect()
    }

    /// Like [`Self::rows`], but lazy. Reads OPEN and CLOSED once, and updates them incrementally.
    fn iter_rows(&self, range: Range<u32>, max_entries: usize) -> impl Iterator<Item = Row> {
        let run = self.narrator.run;
        let range = range.start..range.end.min(self.row_count());
        let mut window = (!range.is_empty() && !self.algorithm().is_stack_based())
            .then(|| ListWindow::new(self, &range, max_entries));
        range.clone().map(Step).map(move |step| {
            let Some(window) = &mut window else { return self.stack_row(step, max_entries) };
            if step.0 > range.start {
                window.advance(self, step);
            }
            let pass = run.step_record(step);
            let selected_node = pass.as_ref().map(|pass| pass.node);
            let first_child_index = pass.map_or(0, |pass| pass.children.start);
            let mut changed: Vec<NodeId> = run.changes_at(step).iter().map(|change| change.node).collect();
            changed.compact_sort();
            let open_entry = |&node: &NodeId| Entry {
                node,
                text: self.format_with_key(node, step),
                is_new: node.index() >= first_child_index || changed.binary_search(&node).is_ok(),
            };
            let closed_entry =
                |&node: &NodeId| Entry { node, text: self.format_name(node), is_new: Some(node) == selected_node };
            let open: Vec<Entry> = window.open.iter().take(max_entries).map(open_entry).collect();
            let hidden_count = window.closed.len().saturating_sub(max_entries);
            Row {
                step,
                selected: selected_node.map(|node| self.selected_entry(node, step)),
                open: Cell {
                    omitted_count: run.counts(step).open as usize - open.len(),
                    entries: open,
                    is_exact: true,
                },
                closed: Cell {
                    entries: window.closed[hidden_count..].iter().map(closed_entry).collect(),
                    omitted_count: window.unread_count + hidden_count,
                    is_exact: window.unread_count == 0 || !self.reopens_closed(),
                },
            }
        })
    }

    fn reopens_closed(&self) -> bool {
        self.narrator.run.config().rules.on_closed == OnClosed::Reopen
    }

    fn algorithm(&self) -> Algorithm {
        self.narrator.run.config().strategy.algorithm
    }

    /// Returns the state name of `node`, prefixed with an arrow if it belongs to the backward search.
    fn format_name(&self, node: NodeId) -> String {
        let name = self.narrator.format_state(self.narrator.run.state(node));
        if self.narrator.run.direction(node) == Direction::Backward { format!("←{name}") } else { name }
    }

    fn format_with_key(&self, node: NodeId, step: Step) -> String {
        format!("{}({})", self.format_name(node), self.narrator.run.node(node, step).key)
    }

    fn selected_entry(&self, node: NodeId, step: Step) -> Entry {
        let text = match self.narrator.run.node(node, step).status {
            Status::Skipped => Message::new("worksheet.skipped").with("name", self.format_name(node)).text(self.locale),
            Status::Pruned => self.format_pruned(node),
            _ => self.format_name(node),
        };
        Entry { node, text, is_new: true }
    }
}

/// The prefix of OPEN and the suffix of CLOSED that a range of rows needs.
struct ListWindow {
    open: Vec<NodeId>,
    closed: Vec<NodeId>,
    /// The number of CLOSED entries before `closed`.
    unread_count: usize,
}

impl ListWindow {
    fn new(table: &StepTable, rows: &Range<u32>, max_entries: usize) -> ListWindow {
        let run = table.narrator.run;
        let step = Step(rows.start);
        let first = run.counts(step);
        let last = run.counts(Step(rows.end - 1));
        // A node enters the prefix only when another leaves OPEN, or when its key changes, which `advance` handles.
        let removed_count = (last.nodes - last.open) - (first.nodes - first.open);
        let open = table.list_open(step, max_entries.saturating_add(removed_count as usize));

        let mut unread_count = first.selected as usize;
        let target_count = match table.reopens_closed() {
            false => max_entries,
            true if unread_count <= MAX_SCANNED_CLOSED => unread_count,
            true => max_entries.saturating_add((last.nodes - first.nodes) as usize),
        };
        let mut closed = Vec::new();
        while unread_count > 0 && closed.len() < target_count {
            unread_count -= 1;
            let node = run.closed_node(unread_count);
            if run.reopened_by(node, step).is_none() {
                closed.push(node);
            }
        }
        closed.reverse();
        ListWindow { open, closed, unread_count }
    }

    fn advance(&mut self, table: &StepTable, step: Step) {
        let run = table.narrator.run;
        let Some(pass) = run.step_record(step) else { return };
        let children = pass.children.map(NodeId::new);
        self.open.extend(children.clone().chain(run.changes_at(step).iter().map(|change| change.node)));
        self.open.retain(|&node| run.node(node, step).status == Status::Open);
        match table.open_order {
            OpenOrder::Priority => run.sort(step, &mut self.open),
            OpenOrder::Generation => self.open.compact_sort(),
        }
        self.open.dedup();

        if run.node(pass.node, step).status != Status::Skipped {
            self.closed.push(pass.node);
        }
        if table.reopens_closed() {
            let mut states: Vec<_> = children.map(|child| run.state(child)).collect();
            states.compact_sort();
            let has_new_duplicate = |node| states.binary_search(&run.state(node)).is_ok();
            self.closed
                .retain(|&node| !has_new_duplicate(node) || table.narrator.run.reopened_by(node, step).is_none());
        }
    }
}
