//! The comparison of a trace with its reference, as a task.

use super::description::Describer;
use super::diagnosis::{Diagnosis, Findings};
use super::fixed_order::{has_fixed_order, match_run};
use super::matcher::{ClaimedEnding, IndexedTrace, MatchPurpose, MatchResult, TraceMatcher};
use super::path_mistakes::{find_construction_mistakes, has_overwritten_parent_cycle, list_repaired_paths};
use super::{
    Misconception, ReferenceSolution, SearchVariant, TiePolicy, Trace, TraceComparison, TraceEnding, Verdict,
    validate_path,
};
use crate::i18n::Message;
use crate::python::{Binding, Limit, PythonFailure, ReturnedPath};
use crate::scenario::Scenario;
use crate::search::Timeline;
use crate::task::{Task, WORK_UNIT};
use std::rc::Rc;

enum Stage {
    /// `None` if the reference cannot start.
    RunningReference(Option<Box<dyn Timeline>>),
    Indexing(Box<IndexedTrace>),
    Matching(Rc<IndexedTrace>, Box<TraceMatcher>),
    Diagnosing(MatchResult, Box<Diagnosis>),
    Finished(Box<TraceComparison>),
}

/// Compares a user's trace with the reference algorithm, and diagnoses a difference.
///
/// ```
/// use searchlab::scenario::Scenario;
/// use searchlab::trace::{Misconception, TraceCheck, read_text};
///
/// let scenario = Scenario::from_json(
///     r#"{"version": 1, "strategy": {"kind": "ucs"}, "problem": {"kind": "graph", "starts": ["S"], "goals": ["G"],
///         "nodes": [{"name": "S"}, {"name": "A"}, {"name": "G"}],
///         "edges": [{"from": "S", "to": "G", "cost": 10}, {"from": "S", "to": "A"}, {"from": "A", "to": "G"}]}}"#,
/// );
/// let scenario = scenario.unwrap();
/// let comparison = TraceCheck::new(&scenario, &read_text(&scenario, "S\nG").unwrap()).finish();
/// assert_eq!(comparison.first_difference, Some(2));
/// assert_eq!(comparison.likely_mistakes[0], Misconception::StoppedAtGeneration);
/// ```
pub struct TraceCheck {
    reference: SearchVariant,
    trace: Trace,
    ending: ClaimedEnding,
    /// Why the returned path is invalid, if it is.
    path_error: Option<Message>,
    reference_solution: Option<ReferenceSolution>,
    stage: Stage,
}

impl TraceCheck {
    /// Starts to compare `trace` with the strategy of `scenario`, which must be bound if it needs Python.
    pub fn new(scenario: &Scenario, trace: &Trace) -> TraceCheck {
        let rules = scenario.rules.supported_by(scenario.strategy.algorithm);
        let has_prescribed_order = rules.ties.is_some() || rules.successor_order.is_some();
        let tie_policy = if has_prescribed_order { TiePolicy::ByRules } else { TiePolicy::Any };
        let reference = SearchVariant::new(Scenario { user_search: None, ..scenario.clone() }, tie_policy);
        let ending = match &trace.ending {
            TraceEnding::Returned { path, .. } => resolve_ending(scenario, path),
            TraceEnding::Failed(_) => Ok(ClaimedEnding::Unfinished),
            TraceEnding::Unknown => Ok(ClaimedEnding::Unknown),
        };
        // A job's failure would otherwise limit the run, although it concerns the user's search.
        let reference_run = Scenario { job: Binding::default(), ..reference.scenario.clone() }.start_bound().ok();
        TraceCheck {
            reference,
            trace: trace.clone(),
            path_error: ending.as_ref().err().cloned(),
            ending: ending.unwrap_or(ClaimedEnding::InvalidPath),
            reference_solution: None,
            stage: Stage::RunningReference(reference_run),
        }
    }

    /// Returns `None` while the task has work.
    pub fn comparison(&self) -> Option<&TraceComparison> {
        match &self.stage {
            Stage::Finished(comparison) => Some(comparison),
            _ => None,
        }
    }

    /// Does the remaining work at once, and returns the comparison.
    pub fn finish(mut self) -> TraceComparison {
        loop {
            match self.stage {
                Stage::Finished(comparison) => return *comparison,
                _ => self.advance(),
            }
        }
    }

    /// Returns the stage that follows the reference's finished `run`.
    fn finish_reference_run(&mut self, run: Option<&dyn Timeline>) -> Stage {
        let scenario = &self.reference.scenario;
        // A job that failed or timed out has not recorded all the states of the reference's run.
        let run = run.filter(|run| scenario.problem.python().is_none() || !run.reached_size_limit());
        self.reference_solution = run.and_then(ReferenceSolution::from_run);
        let result = match run {
            _ if !has_fixed_order(scenario.resolved_algorithm()) => match IndexedTrace::new(scenario) {
                Some(indexed_trace) => return Stage::Indexing(Box::new(indexed_trace)),
                None => MatchResult::Undetermined,
            },
            Some(run) => match_run(&self.reference, run, &self.trace.expansions, &self.ending),
            None => MatchResult::Undetermined,
        };
        self.create_final_stage(result, Findings::default())
    }

    /// Indexes the next expansions, and starts the matcher after the last.
    fn index_expansions(&self, mut indexed_trace: Box<IndexedTrace>) -> Stage {
        let mut work_done = 0;
        while work_done < WORK_UNIT as usize {
            // An interrupted trace is compared up to the first unknown h, and any other cannot be compared.
            if indexed_trace.has_unknown_h && self.ending != ClaimedEnding::Unfinished {
                return self.create_final_stage(MatchResult::Undetermined, Findings::default());
            }
            let next_state = self.trace.expansions.get(indexed_trace.expansions.len());
            let Some(&state) = next_state.filter(|_| !indexed_trace.has_unknown_h) else {
                let trace = Rc::new(*indexed_trace);
                let ending = self.ending.clone();
                let matcher = TraceMatcher::new(Rc::clone(&trace), &self.reference, ending, MatchPurpose::Verification);
                return Stage::Matching(trace, Box::new(matcher));
            };
            work_done += indexed_trace.push_expansion(state);
        }
        Stage::Indexing(indexed_trace)
    }

    /// Returns the diagnosis of `indexed_trace`, for which the reference has `result`.
    fn start_diagnosis(&self, indexed_trace: &Rc<IndexedTrace>, result: &MatchResult) -> Diagnosis {
        let mut diagnosis = Diagnosis::new(Rc::clone(indexed_trace));
        let has_wrong_path = match result {
            MatchResult::Match => self.ending == ClaimedEnding::InvalidPath,
            MatchResult::WrongResult { found_path } => found_path.is_some(),
            _ => false,
        };
        if has_wrong_path && let TraceEnding::Returned { path, .. } = &self.trace.ending {
            for misconception in find_construction_mistakes(indexed_trace, path) {
                diagnosis.add_mistake(misconception);
            }
            for (misconception, repaired_path) in list_repaired_paths(indexed_trace, path) {
                if let Ok(ending) = resolve_ending(&self.reference.scenario, &repaired_path) {
                    diagnosis.add_path_trial(&self.reference, misconception, ending);
                }
            }
        }
        // A program that follows a cycle of parents after its last expansion never returns.
        if let TraceEnding::Failed(PythonFailure::Limit(Limit::Stall | Limit::Time | Limit::Memory, _)) =
            self.trace.ending
            && has_overwritten_parent_cycle(indexed_trace)
        {
            diagnosis.add_path_trial(&self.reference, Misconception::OverwrittenParent, ClaimedEnding::InvalidPath);
        }
        if matches!(result, MatchResult::Mismatch(_) | MatchResult::WrongResult { .. }) {
            diagnosis.add_search_trials(&self.reference, &self.ending);
        }
        diagnosis
    }

    fn create_final_stage(&self, result: MatchResult, findings: Findings) -> Stage {
        Stage::Finished(Box::new(self.create_comparison(result, findings)))
    }

    fn create_comparison(&self, mut result: MatchResult, mut findings: Findings) -> TraceComparison {
        // Printing each popped state before the visited check is no mistake in the search itself. It is accepted only
        // if nothing else explains the trace, since a search without a visited set can print the same states.
        let lists_skipped_nodes = self.ending == ClaimedEnding::Unknown
            && findings.mistakes == [Misconception::ExpandedSkipped]
            && findings.textbooks.is_empty();
        if lists_skipped_nodes {
            result = MatchResult::Match;
            findings.mistakes.clear();
        }
        let verdict = match (&result, &self.ending) {
            (MatchResult::Mismatch(_), _) => Verdict::DifferentExpansion,
            (MatchResult::WrongResult { .. }, _) | (_, ClaimedEnding::InvalidPath) => Verdict::WrongResult,
            (_, ClaimedEnding::Unfinished) => Verdict::Unfinished,
            (MatchResult::Undetermined, _) => Verdict::Unverified,
            (MatchResult::Match, _) => Verdict::Correct,
        };
        let describer = Describer {
            reference: &self.reference,
            trace: &self.trace,
            ending: &self.ending,
            path_error: self.path_error.as_ref(),
            result: &result,
            verdict,
        };
        let difference = match &result {
            MatchResult::Mismatch(difference) => Some(difference),
            _ => None,
        };
        let returned_cost = match self.ending {
            ClaimedEnding::Path { cost, .. } => Some(cost),
            _ => None,
        };
        let problem = self.reference.problem();
        let expected_nodes = difference.into_iter().flat_map(|difference| &difference.expected);
        TraceComparison {
            verdict,
            first_difference: difference.map(|difference| difference.number),
            difference: difference.cloned(),
            likely_mistakes: findings.mistakes,
            matching_textbooks: findings.textbooks,
            textbook_mistake: findings.textbook_mistake,
            reproducing_variant: findings.variant.or((result == MatchResult::Match).then(|| self.reference.clone())),
            is_path_valid: (returned_cost.is_some() || self.path_error.is_some()).then_some(returned_cost.is_some()),
            returned_cost,
            reference_solution: self.reference_solution.clone(),
            headline: describer.describe_headline(),
            explanation: describer.describe_explanation(),
            found_name: difference.and_then(|difference| difference.found).map(|state| problem.name(state)),
            expected_names: expected_nodes.map(|node| problem.name(node.state)).collect(),
        }
    }
}

/// Validates `path` against the problem of `scenario`. The error says why it is invalid.
fn resolve_ending(scenario: &Scenario, path: &ReturnedPath) -> Result<ClaimedEnding, Message> {
    Ok(match validate_path(&scenario.problem, path).map_err(|error| error.message())? {
        Some(path) => ClaimedEnding::Path { states: path.states().collect(), cost: path.cost() },
        None => ClaimedEnding::NoSolution,
    })
}

impl Task for TraceCheck {
    fn has_work(&self) -> bool {
        !matches!(self.stage, Stage::Finished(_))
    }

    fn advance(&mut self) {
        self.stage = match std::mem::replace(&mut self.stage, Stage::RunningReference(None)) {
            Stage::RunningReference(mut run) => match run.as_mut().map(|run| run.advance(WORK_UNIT)) {
                Some(None) => Stage::RunningReference(run),
                _ => self.finish_reference_run(run.as_deref()),
            },
            Stage::Indexing(indexed_trace) => self.index_expansions(indexed_trace),
            Stage::Matching(indexed_trace, mut matcher) if matcher.has_work() => {
                matcher.advance();
                Stage::Matching(indexed_trace, matcher)
            }
            Stage::Matching(indexed_trace, matcher) => {
                let diagnosis = self.start_diagnosis(&indexed_trace, matcher.result());
                Stage::Diagnosing(matcher.result().clone(), Box::new(diagnosis))
            }
            Stage::Diagnosing(result, mut diagnosis) if diagnosis.has_work() => {
                diagnosis.advance();
                Stage::Diagnosing(result, diagnosis)
            }
            Stage::Diagnosing(result, diagnosis) => self.create_final_stage(result, diagnosis.into_findings()),
            finished @ Stage::Finished(_) => finished,
        };
    }
}
