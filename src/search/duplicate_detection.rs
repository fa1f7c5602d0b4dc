//! Duplicate detection for one successor, shared by the search loops and the replay.

use super::{Algorithm, Ancestors, Cost, NodeId, OnClosed, OnOpen, PathInfo, Rules};

/// The result of duplicate detection. A variant's node is the duplicate: an existing node with the successor's state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SuccessorOutcome {
    /// Generated, with no duplicate on OPEN or CLOSED.
    New,
    /// Generated, although it has a duplicate.
    Repeats(NodeId),
    /// Generated, since it is better than its duplicate on OPEN, which stays there.
    ImprovesOnOpen(NodeId),
    /// Generated in place of its duplicate on OPEN.
    Replaces(NodeId),
    /// Generated, since it is better than its duplicate on CLOSED.
    Reopens(NodeId),
    /// Dropped, but its duplicate on CLOSED is redirected to its path.
    Redirects(NodeId),
    /// Dropped: its state is on the path to the expanded node.
    Ancestor(NodeId),
    /// Dropped, better or not, for having a duplicate on CLOSED.
    DuplicateOnClosed(NodeId),
    /// Dropped, better or not, for having a duplicate on OPEN.
    DuplicateOnOpen(NodeId),
    NoBetterThanClosed(NodeId),
    NoBetterThanOpen(NodeId),
}

impl SuccessorOutcome {
    #[inline]
    pub fn is_generated(self) -> bool {
        use SuccessorOutcome::*;
        matches!(self, New | Repeats(_) | ImprovesOnOpen(_) | Replaces(_) | Reopens(_))
    }

    pub fn duplicate(self) -> Option<NodeId> {
        use SuccessorOutcome::*;
        match self {
            New => None,
            Repeats(duplicate)
            | ImprovesOnOpen(duplicate)
            | Replaces(duplicate)
            | Reopens(duplicate)
            | Redirects(duplicate)
            | Ancestor(duplicate)
            | DuplicateOnClosed(duplicate)
            | DuplicateOnOpen(duplicate)
            | NoBetterThanClosed(duplicate)
            | NoBetterThanOpen(duplicate) => Some(duplicate),
        }
    }
}

/// The values by which duplicate detection compares two nodes of one state.
#[derive(Clone, Copy)]
pub(crate) struct NodeScore {
    depth: u32,
    g: Cost,
    /// The value of the user's f formula. `Some` only for [`Algorithm::Ordered`].
    f: Option<Cost>,
}

impl NodeScore {
    #[inline(always)]
    pub fn new(path_info: PathInfo, f: Option<Cost>) -> NodeScore {
        NodeScore { depth: path_info.depth, g: path_info.g, f }
    }
}

/// Returns `true` if `candidate` strictly improves on `duplicate`, an existing node with the same state.
///
/// If both have an `f`, `candidate` needs a lower `f` and no higher `g`. Otherwise the comparison is by `depth` if
/// `algorithm.compares_depth()`, and by `g` if not.
#[inline(always)]
pub(crate) fn improves_on_duplicate(algorithm: Algorithm, candidate: NodeScore, duplicate: NodeScore) -> bool {
    match (candidate.f, duplicate.f) {
        (Some(candidate_f), Some(duplicate_f)) => candidate_f < duplicate_f && candidate.g <= duplicate.g,
        _ if algorithm.compares_depth() => candidate.depth < duplicate.depth,
        _ => candidate.g < duplicate.g,
    }
}

/// Applies `rules.ancestors`, `rules.on_closed` and `rules.on_open` to a successor.
///
/// `find_ancestor`, `closed` and `find_open` give its duplicate on its path, its best on CLOSED and its best on OPEN.
/// `improves_on` returns whether the successor is better than a given duplicate.
#[inline(always)]
pub(crate) fn classify_successor(
    rules: &Rules,
    find_ancestor: impl FnOnce() -> Option<NodeId>,
    closed: Option<NodeId>,
    find_open: impl FnOnce() -> Option<NodeId>,
    improves_on: impl Fn(NodeId) -> bool,
) -> SuccessorOutcome {
    let mut outcome = SuccessorOutcome::New;
    // Every ancestor is on CLOSED, so the path is searched only for a closed state.
    if let Some(duplicate) = closed {
        if rules.ancestors == Ancestors::Drop
            && let Some(ancestor) = find_ancestor()
        {
            return SuccessorOutcome::Ancestor(ancestor);
        }
        outcome = match rules.on_closed {
            OnClosed::Drop => return SuccessorOutcome::DuplicateOnClosed(duplicate),
            OnClosed::Ignore | OnClosed::Skip => SuccessorOutcome::Repeats(duplicate),
            _ if !improves_on(duplicate) => return SuccessorOutcome::NoBetterThanClosed(duplicate),
            OnClosed::Reopen => SuccessorOutcome::Reopens(duplicate),
            OnClosed::Redirect => return SuccessorOutcome::Redirects(duplicate),
        };
    }
    if rules.on_open == OnOpen::KeepBoth && closed.is_some() {
        return outcome;
    }
    let Some(duplicate) = find_open() else { return outcome };
    match rules.on_open {
        OnOpen::Drop => SuccessorOutcome::DuplicateOnOpen(duplicate),
        OnOpen::KeepBoth => SuccessorOutcome::Repeats(duplicate),
        _ if !improves_on(duplicate) => SuccessorOutcome::NoBetterThanOpen(duplicate),
        OnOpen::AddIfBetter => SuccessorOutcome::ImprovesOnOpen(duplicate),
        OnOpen::Replace => SuccessorOutcome::Replaces(duplicate),
    }
}
