//! The whole state space of a small scenario that needs Python.
//!
//! A search records only the states that it reaches. Drawing the space, labelling every vertex with h, classifying the
//! heuristic and converting to a graph need the rest, which one short job records.

use crate::analysis::HeuristicClass;
use crate::i18n::Message;
use crate::problems::{AnyProblem, Heuristic, MAX_SMALL_SPACE_STATES, StateGraph};
use crate::python::{JobHandle, JobKind, PythonFailure};
use crate::scenario::python_analysis::{SmallSpace, bind_analysis, create_check, enumerate_small_space, needs_python};
use crate::scenario::{JobWait, Scenario};
use crate::search::{Algorithm, Cost};
use crate::task::Task;
use std::rc::Rc;

pub struct EnumeratedProblem {
    /// Knows every state and edge.
    pub problem: AnyProblem,
    /// Has a value at every state.
    pub heuristic: Heuristic,
    pub heuristic_class: HeuristicClass,
    /// See [`SmallSpace::graph`].
    pub graph: Option<Rc<StateGraph>>,
    pub estimates: Vec<Cost>,
}

#[derive(Default)]
enum Stage {
    #[default]
    NotRequested,
    Requested(AnyProblem, Heuristic),
    Enumerated(EnumeratedProblem),
    TooLarge,
    Failed(Message),
}

#[derive(Default)]
pub struct SpaceEnumeration {
    stage: Stage,
    wait: JobWait,
}

/// Returns the final stage for `scenario`, which is bound to its enumeration job.
fn read_enumeration(scenario: &Scenario) -> Stage {
    let SmallSpace { graph, estimates } = match enumerate_small_space(scenario) {
        Ok(Some(space)) => space,
        Ok(None) => return Stage::TooLarge,
        Err(error) => return Stage::Failed(error.message()),
    };
    let graph = graph.map(Rc::new);
    let problem = match scenario.problem.python().zip(graph.clone()) {
        Some((problem, graph)) => problem.with_enumeration(graph).into(),
        None => scenario.problem.clone(),
    };
    let report = create_check(scenario).finish();
    let heuristic_class = report.map_or(HeuristicClass::Unknown, |report| report.to_class(&problem));
    let heuristic = scenario.selected_heuristic();
    Stage::Enumerated(EnumeratedProblem { problem, heuristic, heuristic_class, graph, estimates })
}

impl SpaceEnumeration {
    /// Prepares to enumerate `problem` and evaluate `heuristic`. It has no work unless one of them is Python.
    pub fn new(problem: &AnyProblem, heuristic: Heuristic) -> SpaceEnumeration {
        if !needs_python(problem, &heuristic) {
            return SpaceEnumeration::default();
        }
        SpaceEnumeration { stage: Stage::Requested(problem.clone(), heuristic), wait: JobWait::default() }
    }

    /// Prepares the enumeration for the bound `scenario` of a run. Code that was stopped or reached a limit is not run.
    pub fn for_run(scenario: &Scenario) -> SpaceEnumeration {
        match scenario.python_failure() {
            None | Some(PythonFailure::Exception(_)) => {
                SpaceEnumeration::new(&scenario.problem, scenario.effective_heuristic())
            }
            Some(failure) => SpaceEnumeration { stage: Stage::Failed(failure.message()), wait: JobWait::default() },
        }
    }

    pub fn result(&self) -> Option<&EnumeratedProblem> {
        if let Stage::Enumerated(enumerated) = &self.stage { Some(enumerated) } else { None }
    }

    /// The job that has not finished or has failed.
    pub fn job(&self) -> Option<&JobHandle> {
        self.wait.job()
    }

    pub fn is_pending(&self) -> bool {
        self.has_work() || self.wait.is_pending()
    }

    pub fn is_too_large(&self) -> bool {
        matches!(self.stage, Stage::TooLarge)
    }

    /// Says why there is no [`SpaceEnumeration::result`].
    pub fn describe_status(&self) -> Message {
        match (&self.stage, self.job().and_then(JobHandle::failure)) {
            (Stage::TooLarge, _) => Message::new("space.too_large").count(MAX_SMALL_SPACE_STATES),
            (Stage::Failed(message), _) => message.clone(),
            (_, Some(failure)) => failure.message(),
            (Stage::NotRequested, _) => Message::new("python.not_run"),
            _ => Message::new("python.running"),
        }
    }

    /// Returns `heuristic`, with a value at every state if it is the enumerated one.
    pub fn complete_heuristic(&self, heuristic: Heuristic) -> Heuristic {
        let enumerated = self.result().filter(|enumerated| enumerated.heuristic == heuristic);
        enumerated.map_or(heuristic, |enumerated| enumerated.heuristic.clone())
    }
}

impl Task for SpaceEnumeration {
    fn has_work(&self) -> bool {
        matches!(self.stage, Stage::Requested(..)) && !self.wait.is_blocked()
    }

    fn advance(&mut self) {
        let Stage::Requested(problem, heuristic) = &self.stage else { return };
        // The size of a built-in problem is known without a job.
        if problem.python().is_none()
            && matches!(enumerate_small_space(&Scenario::new(problem.clone(), Algorithm::Bfs)), Ok(None))
        {
            self.stage = Stage::TooLarge;
        } else if let Some(scenario) = self.wait.accept(bind_analysis(problem, heuristic, JobKind::Enumerate)) {
            self.stage = read_enumeration(&scenario);
        }
    }
}
