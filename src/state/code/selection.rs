//! Selects the code that a scenario runs, and the reference with which it is compared.

use super::sources::{find_authored_code, read_program, read_text, store_authored_code};
use super::{CodePane, outline};
use crate::i18n::{Lang, Message};
use crate::problems::python::{PythonHeuristic, PythonProblem};
use crate::problems::{BuiltinHeuristic, Heuristic};
use crate::scenario::{CodeDrafts, Scenario, UserSearch, UserSource};
use crate::search::Algorithm;
use crate::state::Edit;

/// The strategy of a search without a reference, as when its scenario file is read.
pub(super) const UNREFERENCED_ALGORITHM: Algorithm = Algorithm::Ucs;

/// Returns `true` if the run of `scenario` is the one that Run gives in `pane`, for some version of its text.
pub fn is_selected(scenario: &Scenario, pane: CodePane) -> bool {
    match (pane, scenario.user_search.as_ref().map(|search| &search.source)) {
        (CodePane::Search, Some(UserSource::Python(_))) | (CodePane::Trace, Some(UserSource::Trace(_))) => true,
        (CodePane::Heuristic, None) => matches!(scenario.effective_heuristic(), Heuristic::Python(_)),
        (CodePane::Problem, None) => scenario.problem.python().is_some(),
        _ => false,
    }
}

/// Applies `edit` to the built-in strategy of `scenario`, which is the reference if a user's search is selected.
///
/// The editors keep what the user wrote. Unmodified starter code changes with the strategy.
pub(super) fn edit_strategy(scenario: &mut Scenario, edit: Edit, lang: Lang) -> Result<(), Message> {
    let authored_code = find_authored_code(scenario);
    let mut user_search = scenario.user_search.take();
    edit.apply(scenario)?;
    if let Some(UserSearch { source: UserSource::Python(program), .. }) = &mut user_search
        && authored_code.search.is_none()
    {
        *program = read_program(&Scenario { code: CodeDrafts::default(), ..scenario.clone() }, lang);
    }
    scenario.user_search = user_search;
    store_authored_code(authored_code, scenario, lang);
    Ok(())
}

/// Makes `reference` the algorithm with which the user's search is compared.
pub(super) fn set_reference(scenario: &mut Scenario, reference: Option<Algorithm>, lang: Lang) -> Result<(), Message> {
    edit_strategy(scenario, Edit::Algorithm(reference.unwrap_or(UNREFERENCED_ALGORITHM)), lang)?;
    if let Some(search) = &mut scenario.user_search {
        search.has_reference = reference.is_some();
    }
    Ok(())
}

/// Chooses `function` as the search to call. If `has_reference`, the algorithm that its name suggests becomes that.
pub(super) fn set_function(
    scenario: &mut Scenario,
    function: &str,
    has_reference: bool,
    lang: Lang,
) -> Result<(), Message> {
    super::sources::change_program(scenario, lang, |program| program.function = function.into());
    match outline::guess_algorithm(function).filter(|_| has_reference) {
        Some(algorithm) if algorithm != scenario.strategy.algorithm => set_reference(scenario, Some(algorithm), lang),
        _ => Ok(()),
    }
}

/// Chooses the search to call, as [`set_function`] does, if the source no longer defines the chosen one.
pub(super) fn resolve_function(scenario: &mut Scenario, has_reference: bool, lang: Lang) -> Result<(), Message> {
    let program = read_program(scenario, lang);
    let function = outline::resolve_function(&program, scenario.strategy.algorithm);
    if function == program.function { Ok(()) } else { set_function(scenario, function, has_reference, lang) }
}

/// Makes `scenario` run its built-in strategy. The user's search remains in its editor.
pub(super) fn deselect_search(scenario: &mut Scenario, lang: Lang) {
    let authored_code = find_authored_code(scenario);
    scenario.user_search = None;
    store_authored_code(authored_code, scenario, lang);
}

/// Makes `scenario` run the text of `pane`, and the latest version of the other code that it uses.
pub(super) fn select_pane(
    scenario: &mut Scenario,
    pane: CodePane,
    has_reference: bool,
    lang: Lang,
) -> Result<(), Message> {
    let algorithm = scenario.strategy.algorithm;
    let is_uninformed = pane == CodePane::Heuristic && !algorithm.supports_heuristic();
    if is_uninformed || algorithm == Algorithm::Manual {
        edit_strategy(scenario, Edit::Algorithm(Algorithm::Astar), lang)?;
    }
    if pane.has_reference() && !has_reference {
        set_reference(scenario, None, lang)?;
    }
    if pane == CodePane::Search {
        resolve_function(scenario, has_reference, lang)?;
    }
    let mut authored_code = find_authored_code(scenario);
    let [heuristic, problem, trace] =
        [CodePane::Heuristic, CodePane::Problem, CodePane::Trace].map(|pane| read_text(scenario, &pane.into(), lang));
    let source = match pane {
        CodePane::Search => Some(UserSource::Python(read_program(scenario, lang))),
        CodePane::Trace if trace.trim().is_empty() => return Err(Message::new("code.trace.empty")),
        CodePane::Trace => Some(UserSource::Trace(trace)),
        CodePane::Heuristic | CodePane::Problem => None,
    };
    if pane == CodePane::Heuristic || scenario.python_heuristic.is_some() {
        scenario.set_heuristic(Heuristic::Python(PythonHeuristic::new(heuristic)));
    }
    if scenario.problem.python().is_some() {
        scenario.problem = PythonProblem::new(problem).into();
    } else if pane == CodePane::Problem {
        *scenario = create_problem_scenario(scenario, PythonProblem::new(problem));
        // They describe the states of the replaced problem, whose document keeps them.
        authored_code.heuristic = None;
        authored_code.trace = None;
    }
    scenario.user_search = source.map(|source| UserSearch { source, has_reference });
    store_authored_code(authored_code, scenario, lang);
    Ok(())
}

/// Returns a scenario for `problem`, with the textbook of `previous` and, if that suits any problem, its algorithm.
fn create_problem_scenario(previous: &Scenario, problem: PythonProblem) -> Scenario {
    let algorithm = match previous.strategy.algorithm {
        Algorithm::Ordered | Algorithm::Bidirectional => Algorithm::Bfs,
        algorithm => algorithm,
    };
    let has_heuristic = problem.declares_heuristic();
    let mut scenario = Scenario { textbook: previous.textbook, ..Scenario::new(problem.into(), algorithm) };
    if has_heuristic && algorithm.supports_heuristic() {
        scenario.set_heuristic(BuiltinHeuristic::Problem.into());
    }
    scenario
}

/// Returns `target` with the code that follows the user from `previous`, or `None` if there is none.
///
/// The search and its reference follow to any problem. A heuristic follows to a problem with the same kind of state,
/// and the draft of a problem to any problem that is not written in Python. A search that `previous` runs, and that
/// has not been edited since, runs on `target` too.
pub(in crate::state) fn carry_over_code(
    previous: &Scenario,
    target: &Scenario,
    has_reference: bool,
    lang: Lang,
) -> Option<Scenario> {
    let authored_code = find_authored_code(previous);
    let runs_search = authored_code.search.is_some() && previous.code.search.is_none();
    let is_builtin = [previous, target].iter().all(|scenario| scenario.problem.python().is_none());
    let has_same_states = is_builtin && previous.problem.kind() == target.problem.kind();
    let carried_code = CodeDrafts {
        search: authored_code.search,
        heuristic: authored_code.heuristic.filter(|_| has_same_states && target.python_heuristic.is_none()),
        problem: authored_code.problem.filter(|_| is_builtin),
        trace: None,
    };
    if carried_code.is_empty() {
        return None;
    }
    let mut scenario = target.clone();
    if carried_code.search.is_some() {
        deselect_search(&mut scenario, lang);
        let strategy = &previous.strategy;
        let edits = [
            Edit::AllSolutions(false),
            Edit::Algorithm(strategy.algorithm),
            Edit::Weight(strategy.weight),
            Edit::DepthBound(strategy.depth_bound),
            Edit::BeamWidth(strategy.width),
            Edit::Textbook(previous.textbook),
        ];
        for edit in edits {
            edit_strategy(&mut scenario, edit, lang).ok()?;
        }
    }
    store_authored_code(carried_code.or(find_authored_code(&scenario)), &mut scenario, lang);
    if runs_search {
        select_pane(&mut scenario, CodePane::Search, has_reference, lang).ok()?;
    }
    Some(scenario)
}
