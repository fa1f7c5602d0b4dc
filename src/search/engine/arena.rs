//! Append-only node storage. Each node records the step at which it left OPEN.

use super::chunked_vec::ChunkedVec;
use crate::search::{Cost, NodeId, PathCost, PathInfo, Problem, Step};
use std::ops::{Index, IndexMut};

/// The value of `removed_at` for a node that is still on OPEN.
pub const NEVER: Step = Step(u32::MAX);

pub type StoredNode<P> = NodeFields<<P as Problem>::State, <P as Problem>::PathCost>;

#[derive(Default)]
pub struct NodeFields<State, G> {
    pub state: State,
    pub g: G,
    pub parent: Option<NodeId>,
    pub depth: u32,
    pub removed_at: Step,
    /// The previous node of the same state.
    pub previous_duplicate: Option<NodeId>,
    /// The next node in the same bucket of OPEN.
    pub next: Option<NodeId>,
}

impl<State, G: PathCost> NodeFields<State, G> {
    #[inline(always)]
    pub fn new(state: State, PathInfo { parent, depth, g }: PathInfo, previous_duplicate: Option<NodeId>) -> Self {
        NodeFields {
            state,
            g: PathCost::from_cost(g),
            parent,
            depth,
            removed_at: NEVER,
            previous_duplicate,
            next: None,
        }
    }

    #[inline(always)]
    pub fn path_info(&self) -> PathInfo {
        PathInfo { parent: self.parent, depth: self.depth, g: self.g() }
    }

    pub fn set_path_info(&mut self, path_info: PathInfo) {
        self.parent = path_info.parent;
        self.depth = path_info.depth;
        self.g = PathCost::from_cost(path_info.g);
    }

    #[inline(always)]
    pub fn g(&self) -> Cost {
        self.g.g(self.depth)
    }

    #[inline(always)]
    pub fn is_open(&self) -> bool {
        self.removed_at == NEVER
    }
}

pub struct Arena<P: Problem>(ChunkedVec<StoredNode<P>>);

impl<P: Problem> Arena<P> {
    pub fn new() -> Self {
        Arena(ChunkedVec::default())
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    pub fn push(&mut self, state: P::State, path_info: PathInfo, previous_duplicate: Option<NodeId>) -> NodeId {
        let id = NodeId::new(self.0.len());
        self.0.push(NodeFields::new(state, path_info, previous_duplicate));
        id
    }

    pub fn spare_capacity(&mut self) -> &mut [StoredNode<P>] {
        self.0.spare_capacity()
    }

    pub fn commit_spare(&mut self, count: usize) {
        self.0.commit_spare(count);
    }

    pub fn chunks(&self, count: usize) -> impl Iterator<Item = (usize, &[StoredNode<P>])> {
        self.0.chunks(count)
    }
}

impl<P: Problem> Index<NodeId> for Arena<P> {
    type Output = StoredNode<P>;

    #[inline(always)]
    fn index(&self, id: NodeId) -> &StoredNode<P> {
        &self.0[id.index()]
    }
}

impl<P: Problem> IndexMut<NodeId> for Arena<P> {
    #[inline(always)]
    fn index_mut(&mut self, id: NodeId) -> &mut StoredNode<P> {
        &mut self.0[id.index()]
    }
}
