//! An overview of a complete run of any size.
//!
//! The y axis is depth. The width of a node is proportional to its leaf count, and it lies under
//! its parent. The view is a fixed grid, and each cell shows the one node that lies at its
//! middle, so drawing a step costs the same for ten nodes as for ten million.

use crate::search::{Frame, NodeId, SelectionOutcome, Status, Step, StepRecord, Timeline};

pub const COLUMNS: usize = 600;
const MAX_ROWS: u32 = 120;
/// The number of steps between checkpoints of the selection counts.
const CHECKPOINT_INTERVAL: u32 = 4096;

/// What a cell shows at some step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Empty,
    NotGenerated,
    Open,
    Closed,
}

#[derive(Clone, Copy)]
enum Stage {
    /// Counting leaves, from the last step back to this one.
    CountingLeaves(u32),
    /// Placing the children of this step, and then of the later ones.
    Positioning(u32),
    Done,
}

pub struct Overview {
    stage: Stage,
    last_step: Step,
    /// Each node's leaf count while counting; once placed, twice its center.
    spans: Vec<u32>,
    leaf_count: u32,
    max_depth: u32,
    /// In row-major order: a node, and the step at which it left OPEN.
    cells: Vec<Option<(NodeId, Step)>>,
    /// The nodes selected in each row, after every [`CHECKPOINT_INTERVAL`] steps and at the end.
    checkpoints: Vec<Vec<u32>>,
}

/// Returns the depth at which node `id` was generated, ignoring later redirections.
fn generation_depth(run: &dyn Timeline, id: NodeId) -> u32 {
    run.path_info(id, Step::START).depth
}

/// Returns the indices of the children of the node of `record`, including those that a user's search added later.
fn iter_children<'a>(run: &'a dyn Timeline, record: &StepRecord) -> impl Iterator<Item = usize> + Clone + use<'a> {
    record.children.clone().chain(run.get_late_nodes(Some(record.node)).iter().map(|child| child.index()))
}

impl Overview {
    /// Creates an overview of the steps of `run` so far. It is ready once [`Overview::advance`] returns `true`.
    pub fn new(run: &dyn Timeline) -> Overview {
        let steps = run.step_count();
        let spans = vec![1; run.counts(steps).nodes as usize];
        Overview {
            stage: Stage::CountingLeaves(steps.0),
            last_step: steps,
            spans,
            leaf_count: 0,
            max_depth: 0,
            cells: vec![],
            checkpoints: vec![],
        }
    }

    /// Processes up to `step_count` steps, and returns whether the overview is ready.
    pub fn advance(&mut self, run: &dyn Timeline, step_count: u32) -> bool {
        for _ in 0..step_count {
            self.stage = match self.stage {
                Stage::CountingLeaves(0) => self.position_roots(run),
                Stage::CountingLeaves(step) => self.count_leaves(run, Step(step)),
                Stage::Positioning(step) => self.position_children(run, Step(step)),
                Stage::Done => break,
            };
        }
        self.is_ready()
    }

    pub fn is_ready(&self) -> bool {
        matches!(self.stage, Stage::Done)
    }

    fn count_leaves(&mut self, run: &dyn Timeline, step: Step) -> Stage {
        if let Some(record) = run.step_record(step)
            && let children = iter_children(run, &record)
            && let Some(first_child) = children.clone().next()
        {
            self.max_depth = self.max_depth.max(generation_depth(run, NodeId::new(first_child)));
            self.spans[record.node.index()] = children.map(|child| self.spans[child]).sum();
        }
        Stage::CountingLeaves(step.0 - 1)
    }

    fn position_roots(&mut self, run: &dyn Timeline) -> Stage {
        // The trees of an iterative search are laid out side by side.
        let later = run.iterations().iter().skip(1).filter_map(|iteration| Some(iteration.first_root?.index()));
        let firsts = std::iter::once(0).chain(later).filter(|&first| first < self.spans.len());
        let extra_roots = run.get_late_nodes(None).iter().map(|root| root.index());
        let starts: Vec<usize> = firsts.flat_map(|first| first..first + run.root_count()).chain(extra_roots).collect();
        self.leaf_count = starts.iter().map(|&start| self.spans[start]).sum();
        self.cells = vec![None; self.row_count() * COLUMNS];
        self.checkpoints = vec![vec![0; self.row_count()]; 2];
        let mut left = 0;
        for start in starts {
            let leaves = self.spans[start];
            self.position_siblings(run, start..start + 1, 2 * left + leaves);
            left += leaves;
        }
        Stage::Positioning(1)
    }

    fn position_children(&mut self, run: &dyn Timeline, step: Step) -> Stage {
        if step > self.last_step {
            return Stage::Done;
        }
        let Some(record) = run.step_record(step) else { return Stage::Done };
        let row = self.row_of(generation_depth(run, record.node));
        let last = self.checkpoints.len() - 1;
        self.checkpoints[last][row] += u32::from(record.outcome != SelectionOutcome::Skipped);
        if step.0.is_multiple_of(CHECKPOINT_INTERVAL) {
            self.checkpoints.push(self.checkpoints[last].clone());
        }
        self.position_siblings(run, iter_children(run, &record), self.spans[record.node.index()]);
        Stage::Positioning(step.0 + 1)
    }

    /// Positions `siblings` side by side around `middle`, which is twice their centre, and fills their cells.
    fn position_siblings(&mut self, run: &dyn Timeline, siblings: impl Iterator<Item = usize> + Clone, middle: u32) {
        let mut left = (middle - siblings.clone().map(|index| self.spans[index]).sum::<u32>()) / 2;
        let leaves = u64::from(self.leaf_count);
        // The first column whose middle is at or past a leaf's left edge.
        let column = |leaf: u32| ((2 * u64::from(leaf) * COLUMNS as u64 + leaves - 1) / (2 * leaves)) as usize;
        for index in siblings {
            let right = left + self.spans[index];
            self.spans[index] = left + right;
            let id = NodeId::new(index);
            let columns = column(left)..column(right);
            if !columns.is_empty() && generation_depth(run, id).is_multiple_of(self.depths_per_row()) {
                let row = self.row_of(generation_depth(run, id));
                let cell = (id, run.open_interval(id).removed_at.unwrap_or(Step(u32::MAX)));
                self.cells[row * COLUMNS..][columns].fill(Some(cell));
            }
            left = right;
        }
    }

    /// Returns the number of depths in one row: 1, 2 or 5 times a power of ten.
    pub fn depths_per_row(&self) -> u32 {
        let min_depths = (self.max_depth + 1).div_ceil(MAX_ROWS);
        let power = 10u32.pow(min_depths.ilog10());
        [power, 2 * power, 5 * power].into_iter().find(|&round| round >= min_depths).unwrap_or(10 * power)
    }

    pub fn row_of(&self, depth: u32) -> usize {
        (depth.min(self.max_depth) / self.depths_per_row()) as usize
    }

    pub fn row_count(&self) -> usize {
        self.row_of(self.max_depth) + 1
    }

    pub fn max_depth(&self) -> u32 {
        self.max_depth
    }

    pub fn leaf_count(&self) -> u32 {
        self.leaf_count
    }

    /// Returns the cells at `frame`, in row-major order.
    pub fn cells(&self, frame: Frame) -> impl Iterator<Item = Cell> {
        let nodes = frame.counts().nodes as usize;
        let step = frame.last_completed_step();
        self.cells.iter().map(move |cell| match *cell {
            None => Cell::Empty,
            Some((id, _)) if id.index() >= nodes => Cell::NotGenerated,
            Some((_, removed_at)) if removed_at > step => Cell::Open,
            Some(_) => Cell::Closed,
        })
    }

    /// Returns the number of nodes selected in each row, up to `step`.
    pub fn selection_counts(&self, run: &dyn Timeline, step: Step) -> Vec<u32> {
        let step = step.min(self.last_step);
        let mut counts = self.checkpoints[(step.0 / CHECKPOINT_INTERVAL) as usize].clone();
        let checkpoint_step = step.0 / CHECKPOINT_INTERVAL * CHECKPOINT_INTERVAL;
        for record in (checkpoint_step + 1..=step.0).filter_map(|step| run.step_record(Step(step))) {
            if record.outcome != SelectionOutcome::Skipped {
                counts[self.row_of(generation_depth(run, record.node))] += 1;
            }
        }
        counts
    }

    pub fn total_selection_counts(&self) -> &[u32] {
        self.checkpoints.last().map_or(&[], Vec::as_slice)
    }

    /// Returns the path from `id` to its root in normalized coordinates, with about one point per row.
    pub fn path_to_root(&self, run: &dyn Timeline, id: NodeId) -> Vec<(f64, f64)> {
        let point = |id: NodeId| {
            let x = f64::from(*self.spans.get(id.index())?) / (2.0 * f64::from(self.leaf_count));
            let y = (f64::from(generation_depth(run, id)) + 0.5)
                / f64::from(self.depths_per_row() * self.row_count() as u32);
            Some((x, y))
        };
        // A node that only completes a user's path may descend from a node that no step has expanded.
        let is_positioned =
            |&id: &NodeId| run.trace_log().is_none() || run.node(id, self.last_step).status != Status::PathOnly;
        run.path_to_root(id, Step::START)
            .filter(is_positioned)
            .step_by(self.depths_per_row() as usize)
            .filter_map(point)
            .collect()
    }

    /// Returns the node at normalized (`x`, `y`), or else the nearest above it that exists in `frame`.
    pub fn node_at(&self, frame: Frame, x: f64, y: f64) -> Option<NodeId> {
        let column = ((x * COLUMNS as f64) as usize).min(COLUMNS - 1);
        let row = ((y * self.row_count() as f64) as usize).min(self.row_count() - 1);
        (0..=row)
            .rev()
            .find_map(|row| self.cells[row * COLUMNS + column].map(|cell| cell.0).filter(|&id| frame.exists(id)))
    }
}
