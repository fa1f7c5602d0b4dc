//! The JSON report of a finished run. Its lists are streamed, so they are never held in memory.

use super::json_writer::ExactCost;
use crate::search::{self, Named, NodeId, SelectionOutcome, Status, Step, Timeline};
use serde::ser::{Serialize, SerializeMap, Serializer};
use std::cell::{Cell, RefCell};

/// The `open` list stops before it would hold more entries than this.
const MAX_OPEN_ENTRIES: u64 = 1_000_000;

/// The maximum size of the state names in each of three parts of a report: `selected` with `expanded`, `solutions` and
/// `open`. It fits 2,000,000 expansions of the largest puzzle.
const MAX_LIST_BYTES: usize = 300_000_000;

/// The same for a run that a default limit has stopped, whose length the user did not choose.
const MAX_DEFAULT_LIMIT_LIST_BYTES: usize = 32_000_000;

/// Bounds the size of a list, which would otherwise be the length of the names times the length of the run.
struct SizeLimit {
    remaining_bytes: Cell<usize>,
    is_exceeded: Cell<bool>,
}

impl SizeLimit {
    fn new(run: &dyn Timeline) -> SizeLimit {
        let is_at_default_limit = run.config().work_limit.is_some() && !run.is_complete();
        let max_bytes = if is_at_default_limit { MAX_DEFAULT_LIMIT_LIST_BYTES } else { MAX_LIST_BYTES };
        SizeLimit { remaining_bytes: Cell::new(max_bytes), is_exceeded: Cell::new(false) }
    }

    /// Deducts the size of `names` as JSON list items. Returns `false` if they, or earlier names, do not fit.
    fn try_reserve<'a>(&self, names: impl IntoIterator<Item = &'a String>) -> bool {
        // Two quotes and a comma.
        let byte_count: usize = names.into_iter().map(|name| name.len() + 3).sum();
        match self.remaining_bytes.get().checked_sub(byte_count) {
            Some(remaining_bytes) => self.remaining_bytes.set(remaining_bytes),
            None => self.is_exceeded.set(true),
        }
        !self.is_exceeded.get()
    }
}

/// Iterates over the selected nodes that a report lists, as `(name, was_expanded)`.
pub struct Selections<'a> {
    run: &'a dyn Timeline,
    /// The last step that has been read.
    step: Step,
    size_limit: SizeLimit,
}

impl Selections<'_> {
    /// Whether the iteration has ended before the last selection of the run. Valid once `next` has returned `None`.
    pub fn is_truncated(&self) -> bool {
        self.size_limit.is_exceeded.get() || self.run.is_recording_truncated()
    }
}

impl Iterator for Selections<'_> {
    type Item = (String, bool);

    fn next(&mut self) -> Option<(String, bool)> {
        loop {
            let record = self.run.step_record(self.step.next())?;
            self.step = self.step.next();
            if record.outcome == SelectionOutcome::Skipped {
                continue;
            }
            let name = self.run.node_name(record.node);
            let was_expanded = record.outcome == SelectionOutcome::Expanded;
            let copies = std::iter::repeat_n(&name, 1 + usize::from(was_expanded));
            return self.size_limit.try_reserve(copies).then_some((name, was_expanded));
        }
    }
}

pub struct Report<'a> {
    pub run: &'a dyn Timeline,
    /// Whether to list OPEN before each step.
    pub includes_open_lists: bool,
}

/// A list whose items are generated during serialization, which consumes the iterator.
struct LazyList<I>(RefCell<I>);

impl<I> LazyList<I> {
    fn new(items: I) -> LazyList<I> {
        LazyList(RefCell::new(items))
    }
}

impl<I: Iterator<Item: Serialize>> Serialize for LazyList<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&mut *self.0.borrow_mut())
    }
}

#[derive(serde::Serialize)]
struct Solution {
    #[serde(rename = "path")]
    path: Vec<String>,
    #[serde(rename = "cost")]
    cost: ExactCost,
}

#[derive(serde::Serialize)]
struct IterationSummary {
    #[serde(rename = "bound")]
    bound: ExactCost,
    #[serde(rename = "steps")]
    steps: u64,
}

#[derive(serde::Serialize)]
struct Counts {
    #[serde(rename = "selected")]
    selected: u64,
    #[serde(rename = "expanded")]
    expanded: u64,
    #[serde(rename = "successors")]
    successors: u64,
    #[serde(rename = "generated")]
    generated: u64,
    #[serde(rename = "skipped")]
    skipped: u32,
    #[serde(rename = "pruned", skip_serializing_if = "Option::is_none")]
    pruned: Option<u64>,
    #[serde(rename = "open")]
    open: u32,
    #[serde(rename = "peak_open")]
    peak_open: u32,
}

impl Report<'_> {
    fn build_solution(&self, goal: NodeId) -> Solution {
        let run = self.run;
        let end = run.step_count();
        let path = run.path(goal, end).into_iter().map(|id| run.node_name(id)).collect();
        Solution { path, cost: ExactCost(run.path_info(goal, end).g) }
    }

    pub fn selections(&self) -> Selections<'_> {
        Selections { run: self.run, step: Step::START, size_limit: SizeLimit::new(self.run) }
    }

    /// The report with `selected` and `expanded` left empty, for a caller that fills them from [`Report::selections`].
    /// That caller also sets `steps_truncated` if [`Selections::is_truncated`].
    pub fn serialize_without_steps(&self) -> serde_json::Result<Vec<u8>> {
        let mut text = Vec::new();
        self.write(&mut serde_json::Serializer::new(&mut text), false)?;
        Ok(text)
    }

    fn collect_counts(&self) -> Counts {
        let counts = self.run.counts(self.run.step_count());
        let totals = self.run.totals();
        Counts {
            selected: totals.selected,
            expanded: totals.expanded,
            successors: totals.successors,
            generated: totals.generated,
            skipped: counts.skipped,
            pruned: self.run.config().strategy.algorithm.prunes().then_some(totals.pruned),
            open: totals.open,
            peak_open: totals.peak_open,
        }
    }

    /// Returns the number of steps whose OPEN list fits within [`MAX_OPEN_ENTRIES`].
    fn count_open_rows(&self) -> u32 {
        let mut entries = 0;
        let fits = |step: &u32| {
            entries += u64::from(self.run.frontier_size(Step(*step)));
            entries <= MAX_OPEN_ENTRIES
        };
        (0..self.run.step_count().0).take_while(fits).count() as u32
    }

    fn iterate_open_rows(&self, row_count: u32) -> impl Iterator<Item = Vec<(String, ExactCost)>> {
        let run = self.run;
        let mut open: Vec<NodeId> = Vec::new();
        let mut previous_node_count = 0;
        (0..row_count).map(Step).map(move |step| {
            if run.config().strategy.algorithm.is_stack_based() {
                open = run.stack(step);
                open.reverse();
            } else {
                let node_count = run.counts(step).nodes as usize;
                open.extend((previous_node_count..node_count).map(NodeId::new));
                previous_node_count = node_count;
                open.retain(|&id| run.node(id, step).status == Status::Open);
                run.sort(step, &mut open);
            }
            open.iter().map(|&id| (run.node_name(id), ExactCost(run.node(id, step).key))).collect()
        })
    }
}

impl Serialize for Report<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.write(serializer, true)
    }
}

impl Report<'_> {
    fn write<S: Serializer>(&self, serializer: S, lists_steps: bool) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.write_entries(&mut map, lists_steps)?;
        map.end()
    }

    /// Adds the report's entries to `map`. Unless `lists_steps`, `selected` and `expanded` are empty.
    pub fn write_entries<M: SerializeMap>(&self, map: &mut M, lists_steps: bool) -> Result<(), M::Error> {
        let run = self.run;
        let first = run.solutions().first().map(|&goal| self.build_solution(goal));
        map.serialize_entry("outcome", run.outcome().name())?;
        map.serialize_entry("complete", &(run.is_complete() && !run.has_discarded_paths()))?;
        map.serialize_entry("path", &first.as_ref().map(|first| &first.path))?;
        map.serialize_entry("cost", &first.as_ref().map(|first| &first.cost))?;
        let size_limit = SizeLimit::new(run);
        let solutions = run.solutions().iter().map(|&goal| self.build_solution(goal));
        let solutions = solutions.take_while(|solution| size_limit.try_reserve(&solution.path));
        map.serialize_entry("solutions", &LazyList::new(solutions))?;
        if size_limit.is_exceeded.get() {
            map.serialize_entry("solutions_truncated", &true)?;
        }
        let max_count = if lists_steps { usize::MAX } else { 0 };
        let mut selections = self.selections();
        map.serialize_entry("selected", &LazyList::new(selections.by_ref().take(max_count).map(|(name, _)| name)))?;
        let expanded = self.selections().take(max_count).filter(|(_, was_expanded)| *was_expanded);
        map.serialize_entry("expanded", &LazyList::new(expanded.map(|(name, _)| name)))?;
        map.serialize_entry("counts", &self.collect_counts())?;
        if selections.is_truncated() {
            map.serialize_entry("steps_truncated", &true)?;
        }
        // The bounds of a user's iterations are unknown.
        if !run.iterations().is_empty() && run.trace_log().is_none() {
            let summarize = |iteration: &search::Iteration| IterationSummary {
                bound: ExactCost(iteration.bound),
                steps: run.iteration_step_count(*iteration),
            };
            map.serialize_entry("rounds", &LazyList::new(run.iterations().iter().map(summarize)))?;
        }
        if self.includes_open_lists {
            let row_count = self.count_open_rows();
            let size_limit = SizeLimit::new(run);
            let open = self
                .iterate_open_rows(row_count)
                .take_while(|row| size_limit.try_reserve(row.iter().map(|(name, _)| name)));
            map.serialize_entry("open", &LazyList::new(open))?;
            if size_limit.is_exceeded.get() || u64::from(row_count) < run.total_step_count() {
                map.serialize_entry("open_truncated", &true)?;
            }
        }
        Ok(())
    }
}
