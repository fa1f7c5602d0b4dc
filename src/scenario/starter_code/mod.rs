//! The text with which each editor of the Code tab starts, for the scenario on screen.

macro_rules! include_starter {
    ($name:literal) => {
        include_str!(concat!("../../../static/python/starters/", $name, ".py.in"))
    };
}

mod search;
mod template;

pub use search::build_search_starter;

use super::Scenario;
use crate::i18n::Lang;
use crate::problems::ProblemKind;
use crate::search::{Named, SelectionOutcome, Step};
use crate::task::WORK_UNIT;
use template::TemplateContext;

/// The maximum number of expansions in an example trace.
const MAX_EXAMPLE_EXPANSIONS: usize = 50;

/// Returns an admissible heuristic for the kind of `scenario`'s problem, whose comments describe its states.
pub fn build_heuristic_starter(scenario: &Scenario, lang: Lang) -> String {
    let kind = scenario.problem.kind();
    let flags = ProblemKind::all().iter().map(|&other_kind| (other_kind.name(), kind == other_kind)).collect();
    TemplateContext { flags, values: Vec::new() }.render(include_starter!("heuristic"), lang)
}

/// Returns a small problem that defines every function.
pub fn build_problem_starter(lang: Lang) -> String {
    TemplateContext::default().render(include_starter!("problem"), lang)
}

/// Returns the first expansions of `scenario`'s built-in strategy, one a line.
///
/// It requests no job, so it lists no states if `scenario` needs Python and is not bound.
pub fn build_trace_starter(scenario: &Scenario, lang: Lang) -> String {
    let mut names = Vec::new();
    let mut is_partial = false;
    if let Ok(mut run) = (Scenario { user_search: None, ..scenario.clone() }).start_bound() {
        let has_stopped = run.advance(WORK_UNIT).is_some();
        let records = (1..=run.step_count().0).filter_map(|step| run.step_record(Step(step)));
        let mut expansions = records.filter(|record| record.outcome == SelectionOutcome::Expanded);
        names.extend(expansions.by_ref().take(MAX_EXAMPLE_EXPANSIONS).map(|record| run.node_name(record.node)));
        is_partial = !has_stopped || expansions.next().is_some();
    }
    let context = TemplateContext {
        flags: vec![("has_states", !names.is_empty()), ("is_partial", is_partial)],
        values: vec![("states", names.join("\n"))],
    };
    context.render(include_str!("../../../static/python/starters/trace.txt.in"), lang)
}
