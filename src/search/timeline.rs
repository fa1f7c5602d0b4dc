//! The read interface of a run for views, reports and grading: one object-safe trait, and plain value types.

use super::{
    Cost, Direction, FrontierSummary, Incumbent, Iteration, NO_BUDGET, OnClosed, Operator, SearchConfig, StateId,
    SuccessorOutcome, TraceLog,
};
use std::num::NonZeroU32;
use std::ops::Range;

/// Identifies a node. Nodes are numbered in the order in which they were added to OPEN.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    #[inline]
    pub fn new(index: usize) -> NodeId {
        NodeId(NonZeroU32::MIN.saturating_add(index as u32))
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// The point in a run after this many iterations of the search loop. Also identifies the iteration that ends there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Step(pub u32);

impl Step {
    pub const START: Step = Step(0);

    pub fn previous(self) -> Step {
        Step(self.0.saturating_sub(1))
    }

    pub fn next(self) -> Step {
        Step(self.0.saturating_add(1))
    }
}

/// Why the loop stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopReason {
    Goal,
    OpenEmpty,
    /// `max_selected` nodes were selected, or the default work limit was reached.
    Budget,
    /// The run stores [`super::NODE_CAP`] nodes, or its stack has reached [`super::MAX_STACK`].
    MemoryLimit,
    /// A manual search has consumed all its picks.
    AwaitingPick,
    /// The pick with this index is not on OPEN.
    InvalidPick(usize),
    /// A sum exceeded [`Cost::MAX`].
    Overflow,
    /// A bidirectional search could not start, because the problem cannot be searched backward.
    Irreversible,
    /// A user's search returned no path, or a pasted trace has emptied OPEN.
    NoPath,
    /// A user's search returned a path that does not lead from a start to a goal.
    InvalidPath,
    /// A user's search failed, or a pasted trace ends before it reaches a goal.
    TraceInterrupted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
pub enum Outcome {
    #[strum(serialize = "found")]
    Found,
    #[strum(serialize = "limit")]
    Limit,
    #[strum(serialize = "cutoff")]
    Cutoff,
    #[strum(serialize = "exhausted")]
    Exhausted,
    #[strum(serialize = "invalid_path")]
    InvalidPath,
}

/// The counts at a step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub selected: u32,
    pub expanded: u32,
    pub generated: u32,
    pub skipped: u32,
    /// Nodes pruned by a bound on f, by the beam width, or by hill climbing.
    pub pruned: u32,
    /// In the depth-first family, the successors that are listed but untried.
    pub open: u32,
    /// Generated nodes and starts. Exactly the ids below this exist.
    pub nodes: u32,
}

/// The counts of the entire run, including steps that were not recorded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub selected: u64,
    pub expanded: u64,
    pub generated: u64,
    pub pruned: u64,
    pub successors: u64,
    /// The size of OPEN, or of the stack if the algorithm is stack-based.
    pub open: u32,
    pub peak_open: u32,
    /// Unexpanded nodes that may lead to a solution: those at the last iteration's depth bound, or pruned from OPEN.
    pub at_bound: u64,
}

/// What a step did with the node that it removed from OPEN.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SelectionOutcome {
    Expanded,
    Goal,
    AtBound,
    /// Not selected: its state is on CLOSED, or a bound on f prunes it.
    Skipped,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StepRecord {
    pub node: NodeId,
    pub outcome: SelectionOutcome,
    /// The indices of the nodes that the step generated.
    pub children: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// In the depth-first family, untried.
    Open,
    /// Holds the node's 1-based row in the CLOSED table.
    Closed(u32),
    Skipped,
    /// A better duplicate replaced the node on OPEN.
    Replaced,
    /// The node exceeds a bound on f, or is not among the best of its layer.
    Pruned,
    /// The node was never on OPEN. It only completes the path that a user's search returned.
    PathOnly,
}

/// A node's position in the search tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PathInfo {
    pub parent: Option<NodeId>,
    pub depth: u32,
    pub g: Cost,
}

impl PathInfo {
    pub const ROOT: PathInfo = PathInfo { parent: None, depth: 0, g: Cost::ZERO };
}

/// A snapshot of a node at some step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    pub id: NodeId,
    pub state: StateId,
    pub parent: Option<NodeId>,
    pub depth: u32,
    pub g: Cost,
    pub h: Cost,
    /// The displayed key: see [`super::Strategy::key`]. It may be negative under an f formula.
    pub key: Cost,
    pub is_goal: bool,
    pub status: Status,
}

/// The steps at which a node entered and left OPEN, over the entire run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpenInterval {
    pub generated_at: Step,
    pub removed_at: Option<Step>,
}

/// A successor of an expanded node, and what the rules did with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Successor {
    pub state: StateId,
    pub operator: Operator,
    pub depth: u32,
    pub g: Cost,
    pub h: Cost,
    pub key: Cost,
    pub is_goal: bool,
    pub outcome: SuccessorOutcome,
    /// The node that it became, if it was generated.
    pub node: Option<NodeId>,
}

/// A change of a node's path under `redirect`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PathChange {
    pub step: Step,
    pub node: NodeId,
    pub before: PathInfo,
    pub after: PathInfo,
}

/// A resumable search that can be inspected at any step that it has reached. [`super::Problem`] has an example.
///
/// Every `step` argument must be at most [`Timeline::step_count`], and every node argument must exist at that step.
pub trait Timeline {
    /// Runs for about `work` units (steps and successors). Returns the stop reason if the search has stopped.
    fn advance(&mut self, work: u32) -> Option<StopReason>;
    /// Makes `max_selected` the only limit, in place of any work limit, and resumes a run that had reached a limit.
    fn set_budget(&mut self, max_selected: u32);
    /// The fraction of the default work limit that the run has used, or `None` if it has no work limit.
    fn work_fraction(&self) -> Option<f64>;
    /// Takes one step that selects `node` from OPEN, regardless of its priority. Grading uses this to follow a
    /// student's choices. Does nothing unless the algorithm uses OPEN and CLOSED.
    fn expand_node(&mut self, node: NodeId);
    /// Returns the `candidates` that share the best priority at the last step, in tie-breaking order.
    ///
    /// Each candidate is a node on OPEN and the key to rank it by, which may differ from its actual key. `f_m` is the
    /// threshold of `astar_fm`, which other algorithms ignore. The result is empty if the algorithm ignores
    /// [`Timeline::expand_node`].
    fn best_candidates(&self, candidates: &[(NodeId, Cost)], f_m: Cost) -> Vec<NodeId>;

    fn config(&self) -> &SearchConfig;
    /// Returns `None` if the search can continue.
    fn stop_reason(&self) -> Option<StopReason>;
    fn step_count(&self) -> Step;
    fn totals(&self) -> Totals;
    /// Returns the goal nodes in the order found; under branch and bound, only the incumbent.
    ///
    /// A goal that was found after recording stopped, or joined from two half paths, has a higher id than the nodes of
    /// any step. It and its path are still readable.
    fn solutions(&self) -> &[NodeId];
    /// Returns `true` if a search for all solutions has discarded a loop-free path as a duplicate, and so may miss
    /// some.
    fn has_discarded_paths(&self) -> bool;
    /// Returns `true` if an expansion omitted a successor that exceeds the problem's size limit.
    fn reached_size_limit(&self) -> bool;
    /// Returns the number of nodes at [`Step::START`].
    fn root_count(&self) -> usize;
    fn counts(&self, step: Step) -> Counts;

    /// Returns `None` for [`Step::START`].
    fn step_record(&self, step: Step) -> Option<StepRecord>;
    /// Returns the successors that `step` considered, in order.
    fn successors(&self, step: Step) -> Vec<Successor>;
    /// Returns the path changes made during `steps`, in order.
    fn changes(&self, steps: Range<Step>) -> &[PathChange];

    fn node(&self, id: NodeId, step: Step) -> Node;
    /// Returns the parent, depth and g of node `id` at `step`. It is cheaper than [`Timeline::node`].
    fn path_info(&self, id: NodeId, step: Step) -> PathInfo;
    /// Returns the key that node `id` would have if it were reached by `path_info`.
    fn key(&self, id: NodeId, path_info: PathInfo) -> Cost;
    fn open_interval(&self, id: NodeId) -> OpenInterval;
    fn state(&self, id: NodeId) -> StateId;
    fn name(&self, state: StateId) -> String;
    /// Returns the operator of the edge from the parent of node `id` at `step`.
    fn operator(&self, id: NodeId, step: Step) -> Option<Operator>;
    /// Returns the nodes that exist at `step` and have the state of node `id`, newest first, including `id`.
    fn duplicates(&self, id: NodeId, step: Step) -> Vec<NodeId>;

    /// Returns the range `rows` of OPEN after `step`, ordered by key and tie-breakers.
    fn open_rows(&self, step: Step, rows: Range<usize>) -> Vec<NodeId>;
    /// Sorts `nodes` in the order of OPEN at `step`.
    fn sort(&self, step: Step, nodes: &mut [NodeId]);
    /// Returns the node in the 0-based `row` of CLOSED.
    fn closed_node(&self, row: usize) -> NodeId;

    /// Returns `Some` if the run plays a user's expansions. Its [`Timeline::config`] then gives only the key and the
    /// rules by which the tree is inferred.
    fn trace_log(&self) -> Option<&TraceLog>;
    /// Returns the iterations started so far. Empty unless the algorithm is iterative, or a trace has restarted.
    fn iterations(&self) -> &[Iteration];
    /// Returns the incumbents, in the order found.
    fn incumbents(&self) -> &[Incumbent];
    /// Returns the nodes that `step` pruned from OPEN, best first. Older nodes are pruned at the start of the step, and
    /// its children at the end.
    fn pruned(&self, step: Step) -> &[NodeId];
    fn direction(&self, id: NodeId) -> Direction;
    /// Returns the two frontiers of a bidirectional search after `step`, forward first.
    fn frontiers(&self, step: Step) -> Option<[FrontierSummary; 2]>;
    /// Returns the range `rows` of the OPEN list of `direction` after `step`.
    fn open_in_direction(&self, direction: Direction, step: Step, rows: Range<usize>) -> Vec<NodeId>;
}

impl dyn Timeline + '_ {
    /// Runs until the search stops. The page calls [`Timeline::advance`] in time slices instead.
    pub fn finish(&mut self) -> StopReason {
        loop {
            if let Some(stop_reason) = self.advance(u32::MAX) {
                return stop_reason;
            }
        }
    }

    /// The fraction of `max_selected` or of the work limit that the run has used, whichever is greater.
    /// `None` if it has neither limit.
    pub fn limit_fraction(&self) -> Option<f64> {
        let max_selected = self.config().max_selected;
        if max_selected == NO_BUDGET {
            return self.work_fraction();
        }
        let selected_fraction = self.totals().selected as f64 / f64::from(max_selected.max(1));
        Some(selected_fraction.max(self.work_fraction().unwrap_or_default()))
    }

    /// Returns `true` if the search terminated, as opposed to reaching a limit, running out of picks or failing.
    pub fn is_complete(&self) -> bool {
        matches!(
            self.stop_reason(),
            Some(StopReason::Goal | StopReason::OpenEmpty | StopReason::NoPath | StopReason::InvalidPath)
        )
    }

    pub fn outcome(&self) -> Outcome {
        if !self.solutions().is_empty() {
            Outcome::Found
        } else if self.stop_reason() == Some(StopReason::InvalidPath) {
            Outcome::InvalidPath
        } else if !self.is_complete() {
            Outcome::Limit
        } else if self.totals().at_bound > 0 || self.reached_size_limit() {
            Outcome::Cutoff
        } else {
            Outcome::Exhausted
        }
    }

    /// Returns `id` and its ancestors at `step`, ending with a start node.
    pub fn path_to_root(&self, id: NodeId, step: Step) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), move |&id| self.path_info(id, step).parent)
    }

    /// Returns the path from a start node to `id` at `step`.
    pub fn path(&self, id: NodeId, step: Step) -> Vec<NodeId> {
        let mut path: Vec<NodeId> = self.path_to_root(id, step).collect();
        path.reverse();
        path
    }

    /// Returns the solutions found up to and including `step`.
    pub fn solutions_at(&self, step: Step) -> &[NodeId] {
        let solutions = self.solutions();
        if step == self.step_count() {
            return solutions;
        }
        &solutions[..solutions
            .partition_point(|&goal| self.open_interval(goal).removed_at.is_some_and(|removed_at| removed_at <= step))]
    }

    /// Returns the goal that `step` selected, if any. Under [`SearchConfig::expands_goals`] the step's outcome is not
    /// [`SelectionOutcome::Goal`].
    pub fn selected_goal(&self, step: Step) -> Option<NodeId> {
        let record = self.step_record(step)?;
        let is_goal = record.outcome == SelectionOutcome::Goal
            || self.config().expands_goals && self.node(record.node, step).is_goal;
        is_goal.then_some(record.node)
    }

    /// Returns the node that has reopened the state of the closed node `id`, if one exists at `step`.
    pub fn reopened_by(&self, id: NodeId, step: Step) -> Option<NodeId> {
        if self.config().rules.on_closed != OnClosed::Reopen {
            return None;
        }
        let node = self.node(id, step);
        if !matches!(node.status, Status::Closed(_)) || node.is_goal {
            return None;
        }
        let removed_at = self.open_interval(id).removed_at?;
        // Once a state is on CLOSED, only reopening gives it another node. A zero-cost self-loop can do so in the same
        // step.
        self.duplicates(id, step)
            .into_iter()
            .take_while(|&duplicate| self.open_interval(duplicate).generated_at >= removed_at)
            .filter(|&duplicate| self.trace_log().is_none() || self.is_reopening_successor(duplicate, id))
            .last()
    }

    /// Returns `true` if node `id` was generated as a successor in the iteration that expanded node `closed`.
    fn is_reopening_successor(&self, id: NodeId, closed: NodeId) -> bool {
        let generated_at = self.open_interval(id).generated_at;
        self.step_record(generated_at).is_some_and(|record| record.children.contains(&id.index()))
            && self.roots(generated_at).start <= closed.index()
    }

    /// Returns [`TraceLog::get_late_nodes`] of `parent`, which is empty for a built-in algorithm.
    pub fn get_late_nodes(&self, parent: Option<NodeId>) -> &[NodeId] {
        self.trace_log().map_or(&[], |trace| trace.get_late_nodes(parent))
    }

    pub fn changes_at(&self, step: Step) -> &[PathChange] {
        self.changes(step..step.next())
    }

    pub fn node_name(&self, id: NodeId) -> String {
        self.name(self.state(id))
    }
}
