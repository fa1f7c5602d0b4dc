//! The inner loop of depth-first search: visits nodes, prunes them, and generates a puzzle's moves.
//!
//! It makes no calls and no allocations, so that its state stays in registers. A step that needs either returns a
//! [`SlowPathReason`] to the main loop.

use crate::search::engine::arena::{NodeFields, StoredNode};
use crate::search::{Cost, Edge, NodeId, PathCost, PathInfo, Problem};

/// The maximum number of steps in one run of the inner loop.
pub const BATCH_SIZE: usize = 256;

/// A node on the stack, or an untried node.
#[derive(Clone, Copy, Default)]
pub struct Visit<State, G> {
    pub state: State,
    pub g: G,
    pub depth: u32,
    /// The node's index in the arena. Meaningless after recording has stopped.
    pub node: u32,
}

pub type VisitOf<P> = Visit<<P as Problem>::State, <P as Problem>::PathCost>;

impl<S: Copy, G: PathCost> Visit<S, G> {
    #[inline(always)]
    pub fn new(state: S, path_info: PathInfo, node: usize) -> Self {
        Visit { state, g: G::from_cost(path_info.g), depth: path_info.depth, node: node as u32 }
    }

    #[inline(always)]
    pub fn g(self) -> Cost {
        self.g.g(self.depth)
    }

    /// Returns the path to the target of `edge`. An overflowing g is [`Cost::MAX`], which ends the run if that node is
    /// visited.
    #[inline(always)]
    pub fn extend_path(self, edge: &Edge<S>) -> PathInfo {
        let parent = Some(NodeId::new(self.node as usize));
        PathInfo { parent, depth: self.depth + 1, g: self.g().saturating_add(edge.cost) }
    }
}

#[derive(Clone, Copy)]
pub struct Limits {
    /// A node with a higher f is pruned.
    pub f: Cost,
    /// A node this deep is not expanded.
    pub depth: u32,
    /// The lowest f that this iteration has pruned. It starts at [`Cost::MAX`] under IDA*, and is zero otherwise.
    pub min_pruned_f: Cost,
}

/// Why the inner loop could not complete the step on the last visited node.
pub enum SlowPathReason {
    /// The node is pruned with this f, which is the lowest so far, or it is the last node of its iteration.
    Prune(Cost),
    /// The node is a goal, or at the depth bound.
    GoalOrDepthBound,
    Expand,
    Overflow,
}

/// The steps that one run of the inner loop has completed.
pub struct StepBatch {
    pub step_count: usize,
    /// For each step, the index of its node and the node count after it.
    pub entries: [(u32, u32); BATCH_SIZE],
    pub pruned: usize,
    /// The offsets of the steps that pruned their nodes.
    pub pruned_offsets: [u8; BATCH_SIZE],
    pub successors: usize,
    pub generated_count: usize,
}

impl StepBatch {
    pub const EMPTY: StepBatch = StepBatch {
        step_count: 0,
        entries: [(0, 0); BATCH_SIZE],
        pruned: 0,
        pruned_offsets: [0; BATCH_SIZE],
        successors: 0,
        generated_count: 0,
    };
}

pub struct InnerLoop<'a, P: Problem> {
    /// The first `untried_count` entries are untried, and the last of those is next. The rest is spare capacity.
    pub untried: &'a mut [VisitOf<P>],
    pub untried_count: &'a mut usize,
    /// Indexed by depth, and long enough for every untried node.
    pub stack: &'a mut [VisitOf<P>],
    pub limits: Limits,
    /// Whether [`Problem::pruned_successors`] yields exactly the successors to visit, in order.
    pub uses_pruned_successors: bool,
    /// The index of the arena's next node, and the arena's spare capacity. `None` after recording has stopped.
    pub record: Option<(usize, &'a mut [StoredNode<P>])>,
}

impl<P: Problem> InnerLoop<'_, P> {
    /// Takes up to `max_steps` steps and writes them to `batch`. Returns the last visited node and, if its step is
    /// incomplete, the reason. Requires `untried_count > 0`.
    #[inline(never)]
    pub fn run(self, problem: &P, max_steps: usize, batch: &mut StepBatch) -> (VisitOf<P>, Option<SlowPathReason>) {
        let InnerLoop { untried, stack, limits, uses_pruned_successors, .. } = self;
        let is_recording = self.record.is_some();
        let (first, spare) = self.record.unwrap_or_default();
        let mut untried_count = *self.untried_count;
        let mut step_count = 0;
        let mut pruned_count = 0;
        let mut successors = 0;
        let mut generated_count = 0;
        let mut depth;
        let reason = loop {
            untried_count -= 1;
            let visit = untried[untried_count];
            depth = visit.depth as usize;
            stack[depth] = visit;
            let f = visit.g().saturating_add(problem.h(visit.state));
            if f == Cost::MAX {
                break Some(SlowPathReason::Overflow);
            } else if f > limits.f {
                if f < limits.min_pruned_f || untried_count == 0 {
                    break Some(SlowPathReason::Prune(f));
                }
                batch.pruned_offsets[pruned_count % BATCH_SIZE] = step_count as u8;
                pruned_count += 1;
            } else if problem.is_goal(visit.state) || visit.depth >= limits.depth {
                break Some(SlowPathReason::GoalOrDepthBound);
            } else {
                if !P::FEW_CYCLES || !uses_pruned_successors {
                    break Some(SlowPathReason::Expand);
                }
                let (unpruned_count, edges) = problem.pruned_successors(visit.state);
                let count = edges.size_hint().0;
                let has_capacity = untried_count + count <= untried.len() && depth + 1 < stack.len();
                if !has_capacity || count == 0 || is_recording && generated_count + count > spare.len() {
                    break Some(SlowPathReason::Expand);
                }
                untried_count += count;
                successors += unpruned_count;
                for (index, edge) in edges.enumerate() {
                    let path_info = visit.extend_path(&edge);
                    let state = problem.score(edge.to, path_info);
                    untried[untried_count - 1 - index] = Visit::new(state, path_info, first + generated_count);
                    if is_recording {
                        spare[generated_count] = NodeFields::new(state, path_info, None);
                        generated_count += 1;
                    }
                }
            }
            batch.entries[step_count % BATCH_SIZE] = (visit.node, (first + generated_count) as u32);
            step_count += 1;
            if step_count >= max_steps {
                break None;
            }
        };
        *self.untried_count = untried_count;
        batch.step_count = step_count;
        batch.pruned = pruned_count;
        batch.successors = successors;
        batch.generated_count = generated_count;
        (stack[depth], reason)
    }
}
