//! Selects the cases of a suite, and builds their scenarios.

use super::designed_graph::list_designed_graphs;
use super::{CaseOrigin, TestCase};
use crate::i18n::Message;
use crate::problems::graph::{Graph, HeuristicQuality, generate_graph};
use crate::problems::{AnyProblem, BuiltinHeuristic};
use crate::python::Binding;
use crate::rng::SeededRng;
use crate::scenario::{CodeDrafts, Scenario};
use crate::search::RunOutcome;
use crate::sort::CompactSort;

/// The vertex count of each random graph, whether it is directed, and the quality of its h table.
const RANDOM_GRAPHS: [(u32, bool, HeuristicQuality); 5] = [
    (6, false, HeuristicQuality::Consistent),
    (7, true, HeuristicQuality::Consistent),
    (8, false, HeuristicQuality::Inconsistent),
    (10, true, HeuristicQuality::Inconsistent),
    (12, false, HeuristicQuality::Consistent),
];

/// A graph is left out if the reference needs more selections than this, as tree search does on a cycle.
const MAX_REFERENCE_SELECTIONS: u32 = 500;

/// A program may expand this many states, and [`SELECTION_FACTOR`] more for each selection of the reference.
const BASE_SELECTIONS: u32 = 40;
const SELECTION_FACTOR: u32 = 4;

/// The limit without a reference, where the program may be any algorithm, such as iterative deepening.
const UNREFERENCED_SELECTIONS: u32 = 2_000;

pub fn has_reference(scenario: &Scenario) -> bool {
    scenario.user_search.as_ref().is_some_and(|search| search.has_reference)
}

/// Returns the search of `base` on `graph`, or `None` if the reference cannot run on `graph` or does not terminate.
pub fn create_graph_scenario(base: &Scenario, graph: impl Into<AnyProblem>) -> Option<Scenario> {
    let mut scenario =
        Scenario { problem: graph.into(), code: CodeDrafts::default(), job: Binding::default(), ..base.clone() };
    if !has_reference(base) {
        scenario.set_heuristic(BuiltinHeuristic::Zero.into());
        scenario.set_max_selected(Some(UNREFERENCED_SELECTIONS));
        return Some(scenario);
    }
    let uses_heuristic = scenario.strategy.algorithm.supports_heuristic();
    scenario.set_heuristic(if uses_heuristic { BuiltinHeuristic::Table } else { BuiltinHeuristic::Zero }.into());
    // An f formula may use variables that only the user's problem has.
    if scenario.strategy.formula().is_some_and(|f| scenario.problem.kind().bind_f(&f).is_err()) {
        return None;
    }
    scenario.set_max_selected(Some(MAX_REFERENCE_SELECTIONS));
    let reference_run = Scenario { user_search: None, ..scenario.clone() }.run().ok()?;
    let outcome = RunOutcome::from_run(&*reference_run);
    scenario.set_max_selected(Some(BASE_SELECTIONS + SELECTION_FACTOR * outcome.totals.selected as u32));
    outcome.has_terminated().then_some(scenario)
}

/// Returns the cases for `scenario`, in the order of [`super::TestSuite::cases`].
pub fn list_cases(scenario: &Scenario, problem_title: Message) -> Vec<TestCase> {
    let create_designed_case = |(title, graph): (Message, Graph)| {
        Some(TestCase::new(CaseOrigin::Designed, title, create_graph_scenario(scenario, graph)?))
    };
    let reference = has_reference(scenario).then_some(&scenario.strategy);
    let mut cases: Vec<_> = list_designed_graphs(reference).into_iter().filter_map(create_designed_case).collect();
    cases.compact_sort_by_key(TestCase::problem_size);
    cases.push(TestCase::new(CaseOrigin::CurrentProblem, problem_title, scenario.clone()));
    let random_scenarios = RANDOM_GRAPHS.into_iter().filter_map(|(vertex_count, is_directed, h)| {
        let mut rng = SeededRng::new(&["suite", &vertex_count.to_string()]);
        create_graph_scenario(scenario, generate_graph(vertex_count, is_directed, h, &mut rng))
    });
    cases.extend(random_scenarios.zip(1..).map(|(scenario, number): (Scenario, u32)| {
        TestCase::new(CaseOrigin::Random, Message::new("suite.case.random").with("number", number), scenario)
    }));
    cases
}
