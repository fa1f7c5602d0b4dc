//! The lines and locale keys of the algorithms that ignore the textbook rules.

use super::{Branch, Role};
use crate::search::{Algorithm, Ancestors, SearchConfig};

/// Returns the candidate lines of each step of `algorithm`, as in [`super::structure::ProcedureBuilder`].
#[rustfmt::skip]
pub fn steps(algorithm: Algorithm) -> &'static [&'static [Role]] {
    use Role::*;
    match algorithm {
        Algorithm::HillClimbing => &[
            &[Start], &[OpenIsEmpty], &[PruneOpen], &[Take], &[IsGoal], &[Expand, OnClosed, New],
            &[LocalMinimum], &[Repeat],
        ],
        Algorithm::Beam => &[
            &[Start], &[OpenIsEmpty], &[PruneOpen], &[Take], &[IsGoal], &[Expand, Duplicates, New], &[Repeat],
        ],
        Algorithm::Bidirectional => &[
            &[Start], &[HaveMet], &[OpenIsEmpty], &[Take], &[Expand, OnClosed, OnOpen, New], &[Meet], &[Repeat],
        ],
        _ => &[
            &[Start], &[Backtrack], &[OpenIsEmpty], &[NewIteration], &[Take], &[Prune], &[IsGoal], &[AtBound],
            &[Expand],
        ],
    }
}

/// Returns the locale keys of the line with `role` and of its flowchart text, or `None` for the defaults.
pub fn keys(config: &SearchConfig, role: Role) -> Option<[&'static str; 2]> {
    use Algorithm::*;
    let algorithm = config.strategy.algorithm;
    Some(match (role, algorithm) {
        (Role::Start, Backtracking) => ["pseudocode.stack.start", "chart.stack.start"],
        (Role::Start, Iddfs) => ["pseudocode.stack.start_depth", "chart.stack.start_depth"],
        (Role::Start, IdaStar) => ["pseudocode.stack.start_f", "chart.stack.start_f"],
        (Role::Start, BranchAndBound) => ["pseudocode.stack.start_best", "chart.stack.start_best"],
        (Role::Start, HillClimbing | Beam) => ["pseudocode.start_key", "chart.start"],
        (Role::Start, Bidirectional) => ["pseudocode.meet.start", "chart.meet.start"],
        (Role::Backtrack, _) => ["pseudocode.stack.back_up", "chart.stack.back_up"],
        (Role::OpenIsEmpty, Backtracking) if config.all_solutions => {
            ["pseudocode.stack.spent_stop", "chart.stack.spent"]
        }
        (Role::OpenIsEmpty, Backtracking) => ["pseudocode.stack.spent", "chart.stack.spent"],
        (Role::OpenIsEmpty, BranchAndBound) => ["pseudocode.stack.spent_best", "chart.stack.spent"],
        (Role::OpenIsEmpty, Iddfs | IdaStar) => ["pseudocode.stack.spent_round", "chart.stack.spent_round"],
        (Role::OpenIsEmpty, Bidirectional) => ["pseudocode.meet.empty", "chart.meet.empty"],
        (Role::NewIteration, Iddfs) => ["pseudocode.stack.round_depth", "chart.stack.round"],
        (Role::NewIteration, _) => ["pseudocode.stack.round_f", "chart.stack.round"],
        (Role::Take, Iddfs) if config.rules.prefers_newest() => ["pseudocode.stack.take_newest", "chart.stack.take"],
        (Role::Take, _) if algorithm.is_stack_based() => ["pseudocode.stack.take", "chart.stack.take"],
        (Role::Take, HillClimbing | Beam) => ["pseudocode.take_first", "chart.take_first"],
        (Role::Take, Bidirectional) => ["pseudocode.meet.take", "chart.meet.take"],
        (Role::Prune, IdaStar) => ["pseudocode.stack.over_bound", "chart.stack.over_bound"],
        (Role::Prune, _) => ["pseudocode.stack.no_better", "chart.stack.no_better"],
        (Role::IsGoal, BranchAndBound) => ["pseudocode.stack.new_best", "chart.stack.new_best"],
        (Role::IsGoal, _) if algorithm.is_stack_based() && !config.all_solutions => {
            ["pseudocode.stack.goal", "chart.is_goal"]
        }
        (Role::AtBound, Iddfs) => ["pseudocode.stack.at_bound", "chart.stack.at_bound"],
        (Role::Expand, Iddfs) if config.rules.ancestors == Ancestors::Keep => {
            ["pseudocode.stack.list_all", "chart.stack.list"]
        }
        (Role::Expand, _) if algorithm.is_stack_based() => ["pseudocode.stack.list", "chart.stack.list"],
        (Role::Expand, HillClimbing | Beam) => ["pseudocode.expand_h", "chart.expand"],
        (Role::Expand, Bidirectional) => ["pseudocode.meet.expand", "chart.meet.expand"],
        (Role::OnClosed, Bidirectional) => ["pseudocode.meet.on_closed", "chart.on_closed.drop"],
        (Role::OnOpen, Bidirectional) => ["pseudocode.meet.on_open", "chart.on_open.replace"],
        (Role::New, Bidirectional) => ["pseudocode.meet.new", "chart.new"],
        (Role::PruneOpen, Beam) => ["pseudocode.narrow.beam", "chart.narrow.beam"],
        (Role::PruneOpen, _) => ["pseudocode.narrow.climb", "chart.narrow.climb"],
        (Role::LocalMinimum, _) => ["pseudocode.narrow.stuck", "chart.narrow.stuck"],
        (Role::HaveMet, _) => ["pseudocode.meet.settled", "chart.meet.settled"],
        (Role::Meet, _) => ["pseudocode.meet.meet", "chart.meet.meet"],
        _ => return None,
    })
}

/// Returns the target of the test with `role`, or `None` for the default.
pub fn branch(algorithm: Algorithm, role: Role) -> Option<Branch> {
    match (role, algorithm) {
        (Role::HaveMet, _) => Some(Branch::Success),
        (Role::OpenIsEmpty, Algorithm::BranchAndBound) => Some(Branch::Stop),
        (Role::IsGoal, Algorithm::BranchAndBound) | (Role::Prune, _) => Some(Branch::Repeat),
        _ => None,
    }
}
