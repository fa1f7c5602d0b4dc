//! Two to four runs on one problem and one timeline. Run indices start at 0, and run numbers in messages at 1.

mod divergence;
mod series;

pub use divergence::Divergence;
pub use series::SeriesKind;

use super::SearchSettings;
use super::expansions::{Expansions, STEP_WORK};
use crate::i18n::Message;
use crate::narration::outcome::describe_truncation;
use crate::problems::AnyProblem;
use crate::scenario::{Scenario, describe_scenario_error};
use crate::search::{RunOutcome, StateId, Step, Timeline};
use series::Series;
use std::ops::Range;
use std::rc::Rc;

pub const MAX_RUN_COUNT: usize = 4;

/// Its queries are valid once [`Comparison::advance`] has returned `true`.
pub struct Comparison {
    /// For each run. A Python problem names only the states that its run has reached.
    problems: Vec<AnyProblem>,
    /// Shared with the explorers that display them, once they have ended.
    runs: Vec<Rc<dyn Timeline>>,
    /// The first step that has not been recorded in the fields below.
    next_step: Step,
    expansions: Expansions<MAX_RUN_COUNT>,
    series: Vec<[Series; 2]>,
    divergence: Option<Divergence>,
}

fn prefix_with_run(run_index: usize, message: Message) -> Message {
    Message::new("comparison.in_run").with("run", run_index + 1).with_message("said", message)
}

impl Comparison {
    pub fn new(base: &Scenario, run_settings: &[SearchSettings]) -> Result<Comparison, Message> {
        Comparison::from_scenarios(&run_settings.iter().map(|settings| settings.apply_to(base)).collect::<Vec<_>>())
    }

    /// Starts a run of each of `scenarios`, which must have the same problem, and be bound if they need Python.
    pub fn from_scenarios(scenarios: &[Scenario]) -> Result<Comparison, Message> {
        if !(2..=MAX_RUN_COUNT).contains(&scenarios.len()) {
            return Err(Message::new("comparison.run_count").with("most", MAX_RUN_COUNT).count(scenarios.len()));
        }
        let start = |(run_index, scenario): (usize, &Scenario)| {
            scenario
                .start_bound()
                .map(Rc::from)
                .map_err(|error| prefix_with_run(run_index, describe_scenario_error(&error)))
        };
        Ok(Comparison {
            problems: scenarios.iter().map(|scenario| scenario.problem.clone()).collect(),
            runs: scenarios.iter().enumerate().map(start).collect::<Result<_, _>>()?,
            next_step: Step::START,
            expansions: Expansions::new(),
            series: vec![Default::default(); scenarios.len()],
            divergence: None,
        })
    }

    pub fn advance(&mut self, work: u32) -> bool {
        if let Some(run) = self.runs.iter_mut().filter_map(Rc::get_mut).find(|run| run.stop_reason().is_none()) {
            run.advance(work);
            return false;
        }
        let steps = work.div_ceil(STEP_WORK * self.runs.len() as u32);
        for step in (self.next_step.0..=self.step_count().0).take(steps as usize).map(Step) {
            for (run_index, (run, series)) in self.runs.iter().zip(&mut self.series).enumerate() {
                self.expansions.record(run_index, &**run, step);
                series::record(series, &**run, step);
            }
            if self.divergence.is_none() {
                self.divergence = Divergence::find_at_step(&self.problems, &self.runs, step);
            }
            self.next_step = step.next();
        }
        self.next_step > self.step_count()
    }

    /// Returns the problem that names the states of run `run_index`.
    pub fn problem(&self, run_index: usize) -> &AnyProblem {
        &self.problems[run_index]
    }

    pub fn runs(&self) -> &[Rc<dyn Timeline>] {
        &self.runs
    }

    /// Returns the step count of the longest run.
    pub fn step_count(&self) -> Step {
        self.runs.iter().map(|run| run.step_count()).max().unwrap_or_default()
    }

    /// Returns `step` clamped to the length of run `run_index`.
    pub fn clamp_step(&self, run_index: usize, step: Step) -> Step {
        step.min(self.runs[run_index].step_count())
    }

    /// Returns the sentences that state the first difference between the runs, and which recordings are truncated.
    pub fn describe_difference(&self) -> Message {
        let mut truncations = Vec::new();
        for (index, run) in self.runs.iter().enumerate() {
            if let Some(truncation) = describe_truncation(&RunOutcome::from_run(&**run)) {
                truncations.push(prefix_with_run(index, truncation));
            }
        }
        let mut sentences = vec![match &self.divergence {
            Some(divergence) => divergence.message(),
            None if truncations.is_empty() => Message::new("compare.identical"),
            None => Message::new("compare.same_recording"),
        }];
        sentences.extend(truncations);
        Message::joined(sentences, "join.sentences")
    }

    /// `None` if the runs do not differ within their recorded steps.
    pub fn divergence(&self) -> Option<&Divergence> {
        self.divergence.as_ref()
    }

    pub fn has_expanded(&self, run_index: usize, state: StateId, step: Step) -> bool {
        self.expansions.first_step(run_index, state).is_some_and(|first| first <= step)
    }

    /// Returns `true` if by `step` run `first` has expanded `state` and run `other` has not.
    pub fn is_exclusive(&self, first: usize, other: usize, state: StateId, step: Step) -> bool {
        self.has_expanded(first, state, step) && !self.has_expanded(other, state, step)
    }

    pub fn count_exclusive(&self, first: usize, other: usize, step: Step) -> usize {
        self.count_both(first, first, step) - self.count_both(first, other, step)
    }

    pub fn count_both(&self, first: usize, other: usize, step: Step) -> usize {
        self.expansions.count_common(first, other, step)
    }

    /// Returns `rows` of the states that only run `first` has expanded by `step`, in order of expansion.
    pub fn list_exclusive_states(&self, first: usize, other: usize, step: Step, rows: Range<usize>) -> Vec<StateId> {
        let only = self
            .expansions
            .list_with_other_steps(first, other, step)
            .filter(|(_, first_step)| first_step.is_none_or(|first_step| first_step > step));
        only.take(rows.end).skip(rows.start).map(|(state, _)| state).collect()
    }

    /// Returns at most a few hundred `(step, value)` points, which preserve the series' endpoints and extrema.
    pub fn series(&self, run_index: usize, plotted: SeriesKind) -> &[(f64, f64)] {
        &self.series[run_index][plotted as usize].points
    }
}
