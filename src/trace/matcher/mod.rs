//! Decides whether a search variant can produce a trace.
//!
//! A trace names only states, so a `simulation` follows it and keeps the nodes. Each `style` of the variant gets its
//! own. Where tied nodes of one state differ in g or in their ancestors, the trace does not say which was selected:
//! the matcher then backtracks over the choices, and past a work limit falls back to one relaxed simulation, which may
//! accept a wrong trace but never rejects a correct one.

mod expansion;
mod indexed_trace;
mod open_list;
mod search_model;
mod selection;
mod simulation;
mod style;
mod termination;

pub use indexed_trace::{IndexedTrace, StateIndex};

use super::choice_points::ChoicePoints;
use super::difference::Difference;
use super::{LoopOverride, SearchVariant};
use crate::search::{Cost, StateId};
use crate::task::{Task, WORK_UNIT};
use search_model::SearchModel;
use simulation::{ChoiceMode, Simulation};
use std::rc::Rc;

/// The maximum number of nodes of one simulation.
const MAX_NODES: usize = 2_000_000;

/// The work units of a simulation in one slice. Each takes several times as long as one of the engine's.
const SLICE_WORK: usize = WORK_UNIT as usize / 4;

/// How a trace says that its search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ClaimedEnding {
    /// It returned `states`, a valid path of `cost`.
    Path {
        states: Rc<[StateId]>,
        cost: Cost,
    },
    /// It returned something other than a valid path, so it claims only to have reached a goal.
    InvalidPath,
    NoSolution,
    /// It ran to completion, with or without a solution.
    Unknown,
    /// An error or a limit cut it short.
    Unfinished,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MatchResult {
    Match,
    /// Every expansion matches, but the ending does not. `found_path` has the states and the cost of the path that the
    /// expansions lead to, if they reach a goal.
    WrongResult {
        found_path: Option<(Vec<StateId>, Cost)>,
    },
    Mismatch(Difference),
    /// The matcher reached a limit.
    Undetermined,
}

impl MatchResult {
    /// Returns a value that is greater for a result that is more favorable to the trace.
    fn score(&self) -> (u8, u32) {
        match self {
            MatchResult::Mismatch(difference) => (0, difference.number),
            MatchResult::WrongResult { .. } => (1, 0),
            MatchResult::Undetermined => (2, 0),
            MatchResult::Match => (3, 0),
        }
    }
}

/// What a match is used for, which decides how ambiguous traces are treated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatchPurpose {
    /// A correct trace must never be rejected.
    Verification,
    /// A trace must never be attributed to a variant that cannot produce it.
    Diagnosis,
}

impl MatchPurpose {
    /// The work units after which no further sequence of choices is tried for a style.
    fn backtracking_limit(self) -> usize {
        match self {
            MatchPurpose::Verification => 400_000,
            MatchPurpose::Diagnosis => 20_000,
        }
    }
}

pub struct TraceMatcher {
    trace: Rc<IndexedTrace>,
    ending: ClaimedEnding,
    purpose: MatchPurpose,
    /// The models that have not been started, last first.
    pending_models: Vec<Rc<SearchModel>>,
    simulation: Option<Simulation>,
    /// The work of the finished simulations of the current model.
    model_work: usize,
    /// Whether a finished simulation of the current model had options that cannot be enumerated.
    has_untried_options: bool,
    best_result: Option<MatchResult>,
}

impl TraceMatcher {
    /// Starts to match `trace`, which has `ending`, against `variant`.
    pub fn new(
        trace: Rc<IndexedTrace>,
        variant: &SearchVariant,
        ending: ClaimedEnding,
        purpose: MatchPurpose,
    ) -> TraceMatcher {
        let pending_models = variant.scenario.search_config().map_or_default(|config| {
            let styles = style::list_styles(variant, &config, trace.is_consistent, ending == ClaimedEnding::Unknown);
            let create_model = |style| Rc::new(SearchModel::new(variant.clone(), config.clone(), style));
            styles.into_iter().rev().map(create_model).collect()
        });
        TraceMatcher {
            trace,
            ending,
            purpose,
            pending_models,
            simulation: None,
            model_work: 0,
            has_untried_options: false,
            best_result: None,
        }
    }

    /// Returns the most favorable result of any style and sequence of choices. Requires a finished task.
    pub fn result(&self) -> &MatchResult {
        self.best_result.as_ref().unwrap_or(&MatchResult::Undetermined)
    }

    /// Advances `simulation` by one slice, and returns its result once it has one.
    fn run_simulation(&self, simulation: &mut Simulation) -> Option<MatchResult> {
        let may_end_with_goal = self.ending == ClaimedEnding::Unknown && !simulation.continues_after_goal()
            || simulation.model.variant.loop_override == LoopOverride::ExpandsGoal;
        let (expansions, listed_goal) = match self.trace.expansions.split_last() {
            Some((&last, earlier)) if may_end_with_goal && self.trace.state(last).is_goal => (earlier, Some(last)),
            _ => (self.trace.expansions.as_slice(), None),
        };
        let slice_end = simulation.work_done + SLICE_WORK;
        while simulation.work_done < slice_end {
            let Some(&state) = expansions.get(simulation.position) else {
                return Some(simulation.match_ending(&self.ending, listed_goal));
            };
            if simulation.nodes.len() >= MAX_NODES {
                // A trace that was cut short is compared only as far as it goes in any case.
                let is_unfinished = self.ending == ClaimedEnding::Unfinished;
                return Some(if is_unfinished { MatchResult::Match } else { MatchResult::Undetermined });
            }
            if let Err(kind) = simulation.match_expansion(state) {
                return Some(MatchResult::Mismatch(simulation.create_difference(kind, Some(state))));
            }
        }
        None
    }

    /// Records the `result` of `simulation`, and returns the next simulation of the same model, if there is one.
    fn finish_simulation(&mut self, simulation: Simulation, mut result: MatchResult) -> Option<Simulation> {
        if simulation.is_relaxed() && simulation.has_uncovered_choice && result != MatchResult::Match {
            result = MatchResult::Undetermined;
        }
        if self.best_result.as_ref().is_none_or(|best| result.score() > best.score()) {
            self.best_result = Some(result);
        }
        if self.best_result == Some(MatchResult::Match) {
            self.pending_models.clear();
            return None;
        }
        self.model_work += simulation.work_done;
        self.has_untried_options |= simulation.has_uncovered_choice;
        let ChoiceMode::Exact(choice_points) = simulation.choice_mode else { return None };
        let choice_mode = match choice_points.into_next() {
            Some(next) if self.model_work < self.purpose.backtracking_limit() => ChoiceMode::Exact(next),
            None if !self.has_untried_options => return None,
            _ if self.purpose == MatchPurpose::Verification => ChoiceMode::Relaxed,
            _ => return None,
        };
        Some(Simulation::new(simulation.model, simulation.trace, choice_mode))
    }
}

impl Task for TraceMatcher {
    fn has_work(&self) -> bool {
        self.simulation.is_some() || !self.pending_models.is_empty()
    }

    fn advance(&mut self) {
        let Some(mut simulation) = self.simulation.take() else {
            self.model_work = 0;
            self.has_untried_options = false;
            let choice_mode = ChoiceMode::Exact(ChoicePoints::default());
            let model = self.pending_models.pop();
            self.simulation = model.map(|model| Simulation::new(model, Rc::clone(&self.trace), choice_mode));
            return;
        };
        self.simulation = match self.run_simulation(&mut simulation) {
            Some(result) => self.finish_simulation(simulation, result),
            None => Some(simulation),
        };
    }
}
