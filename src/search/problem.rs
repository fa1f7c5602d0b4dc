//! The interface between the search and a problem.

use super::{Cost, PathInfo};

/// An opaque state identifier. Only the problem that produced it can decode it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub struct StateId(pub u128);

/// The problem-specific index of the operator that an edge applies, such as a move of the blank or a graph edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Operator(pub u32);

/// An outgoing edge of a state.
#[derive(Clone, Copy, Debug)]
pub struct Edge<S> {
    pub to: S,
    pub cost: Cost,
    pub operator: Operator,
}

/// The representation in which a node stores its g.
pub trait PathCost: Copy + Default {
    const IS_DEPTH: bool;
    fn from_cost(g: Cost) -> Self;
    fn g(self, depth: u32) -> Cost;
}

/// The [`PathCost`] of a problem whose edges all cost 1. g equals the depth, so it takes no storage.
#[derive(Clone, Copy, Default)]
pub struct UnitCost;

impl PathCost for UnitCost {
    const IS_DEPTH: bool = true;

    #[inline]
    fn from_cost(_: Cost) -> Self {
        UnitCost
    }

    #[inline]
    fn g(self, depth: u32) -> Cost {
        Cost::from_integer(depth)
    }
}

impl PathCost for Cost {
    const IS_DEPTH: bool = false;

    #[inline]
    fn from_cost(g: Cost) -> Self {
        g
    }

    #[inline]
    fn g(self, _: u32) -> Cost {
        self
    }
}

/// A state space with its goal test and heuristic. Every method must be deterministic.
///
/// # Examples
///
/// Reach 10 from 1 by incrementing and doubling:
///
/// ```
/// use searchlab::search::{Algorithm, Cost, Edge, Operator, Problem, SearchConfig};
/// use searchlab::search::{StateId, Step, StopReason, UnitCost, start};
///
/// struct ReachTen;
///
/// impl Problem for ReachTen {
///     type State = u32;
///     type PathCost = UnitCost;
///     const RANKED: bool = false;
///     const NAME_BITS: u32 = 32;
///
///     fn starts(&self) -> Vec<u32> { vec![1] }
///     fn is_goal(&self, state: u32) -> bool { state == 10 }
///     fn successors(&self, state: u32) -> impl Iterator<Item = Edge<u32>> {
///         let targets = [state + 1, state * 2].into_iter();
///         targets.zip(0..).map(|(to, index)| Edge { to, cost: Cost::ONE, operator: Operator(index) })
///     }
///     fn pruned_successors(&self, state: u32) -> (usize, impl Iterator<Item = Edge<u32>>) {
///         (2, self.successors(state))
///     }
///     fn h(&self, _: u32) -> Cost { Cost::ZERO }
///     fn integer_h_bound(&self) -> Option<u32> { None }
///     fn id(&self, state: u32) -> StateId { StateId(state.into()) }
///     fn name(&self, state: StateId) -> String { state.0.to_string() }
///     fn name_order(&self, state: u32) -> u128 { state.into() }
///     fn work_unit_nanos(&self) -> u32 { 1 }
///     fn rank_count(&self) -> usize { 0 }
///     fn rank(&self, _: u32) -> usize { 0 }
/// }
///
/// let mut run = start(ReachTen, SearchConfig::standard(Algorithm::Bfs));
/// assert_eq!(run.finish(), StopReason::Goal);
///
/// let path = run.path(run.solutions()[0], run.step_count());
/// let names: Vec<String> = path.iter().map(|&id| run.node_name(id)).collect();
/// assert_eq!(names, ["1", "2", "4", "5", "10"]);
///
/// // Earlier steps remain readable.
/// assert_eq!(run.counts(Step(1)).expanded, 1);
/// ```
pub trait Problem: 'static {
    /// May cache values that speed up successor generation, such as h.
    type State: Copy + Default;
    type PathCost: PathCost;
    /// Whether [`Problem::rank`] numbers the states, so that an array can replace the hash table.
    const RANKED: bool;
    /// The number of low bits that [`Problem::name_order`] uses.
    const NAME_BITS: u32;
    /// Whether the h and f of a state are valid only after [`Problem::score`].
    const SCORED: bool = false;
    /// Whether [`Problem::pruned_successors`] always omits the edge back to the parent and has an exact size hint, and
    /// longer cycles are so rare that IDA* is faster without cycle detection.
    const FEW_CYCLES: bool = false;

    /// Returns the start states, without duplicates.
    fn starts(&self) -> Vec<Self::State>;
    fn is_goal(&self, state: Self::State) -> bool;
    /// Returns the edges out of `state`, in listed order.
    fn successors(&self, state: Self::State) -> impl Iterator<Item = Edge<Self::State>>;
    /// Returns `(successor_count, edges)`: the successors of `state` after parent pruning.
    ///
    /// `successor_count` equals `self.successors(state).count()`, so pruning does not change the statistics. `edges`
    /// may omit the edge back to the parent, and any edge whose target the parent reaches at a lower cost.
    fn pruned_successors(&self, state: Self::State) -> (usize, impl Iterator<Item = Edge<Self::State>>);
    /// Returns the goal states, without duplicates, or `None` if the problem cannot be searched backward. Backward
    /// search also requires a correct [`Problem::predecessors`].
    fn goals(&self) -> Option<Vec<Self::State>> {
        None
    }
    /// Returns the edges into `state`, reversed. Each has the cost of the incoming edge and the operator of its
    /// inverse.
    ///
    /// The default is correct if every edge has an inverse edge, of any cost.
    fn predecessors(&self, state: Self::State) -> Vec<Edge<Self::State>> {
        invert_successors(self, state)
    }
    /// Returns `true` once any call of [`Problem::successors`] has omitted a state that exceeds the problem's size
    /// limit.
    fn reached_size_limit(&self) -> bool {
        false
    }
    /// Returns the magnitude of a typical edge cost, if costs vary. It affects only performance.
    fn typical_cost(&self) -> Option<Cost> {
        None
    }
    /// The estimated time, in nanoseconds, that this problem and its heuristic add to one step or successor.
    /// It scales the default work limit.
    fn work_unit_nanos(&self) -> u32;
    /// Computes h and f for `state` reached by `path_info`. A value that would overflow is [`Cost::MAX`].
    #[inline(always)]
    fn score(&self, state: Self::State, _path_info: PathInfo) -> Self::State {
        state
    }
    fn h(&self, state: Self::State) -> Cost;
    /// Returns the value of the f formula. `Some` only under ordered search.
    #[inline(always)]
    fn f(&self, _state: Self::State) -> Option<Cost> {
        None
    }
    /// Returns an upper bound on h, if h is always a small integer.
    fn integer_h_bound(&self) -> Option<u32>;
    fn id(&self, state: Self::State) -> StateId;
    /// Returns a key that orders states as their names do.
    fn name_order(&self, state: Self::State) -> u128;
    fn name(&self, state: StateId) -> String;
    /// Read only if [`Problem::RANKED`].
    fn rank_count(&self) -> usize;
    /// Returns an index below [`Problem::rank_count`], distinct among the states that one search can reach.
    fn rank(&self, state: Self::State) -> usize;
}

/// Returns [`Problem::predecessors`] of `state` for a `problem` in which every edge has an inverse edge.
pub fn invert_successors<P: Problem + ?Sized>(problem: &P, state: P::State) -> Vec<Edge<P::State>> {
    let reverse_edge = |outgoing: Edge<P::State>| {
        let incoming = problem.successors(outgoing.to).filter(|incoming| problem.id(incoming.to) == problem.id(state));
        Some(Edge { cost: incoming.map(|incoming| incoming.cost).min()?, ..outgoing })
    };
    problem.successors(state).filter_map(reverse_edge).collect()
}

/// A problem that can construct any of its states, even one that no search has generated.
pub trait DecodeState: Problem {
    /// The inverse of [`Problem::id`].
    fn decode(&self, id: StateId) -> Self::State;
}

/// Returns `0..count` without `omitted`, for [`Problem::pruned_successors`]. It does not branch on `omitted`.
#[inline(always)]
pub fn indices_except(omitted: usize, count: usize) -> impl Iterator<Item = usize> {
    (0..count - usize::from(omitted < count)).map(move |index| index + usize::from(index >= omitted))
}
