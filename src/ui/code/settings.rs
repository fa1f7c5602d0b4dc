//! The row above the picture: the problem, the algorithm, its heuristic and the textbook.

use crate::analysis::heuristic_messages::describe_heuristic;
use crate::i18n::Message;
use crate::problems::Heuristic;
use crate::problems::python::PythonHeuristic;
use crate::scenario::{CodeDrafts, EXAMPLES, Example};
use crate::search::{Algorithm, Named, Textbook};
use crate::state::code::{CodeAction, CodePane};
use crate::state::{Action, Permission};
use crate::ui::context::{AppContext, use_app};
use crate::ui::setup::get_algorithm_group;
use crate::ui::widgets::{CallbackExt, render_button, render_grouped_select, render_named_select, render_select};
use yew::prelude::*;

/// Renders the list of examples. It starts with the document's own problem if that is not an example's.
fn render_problem_select(app: &AppContext) -> Html {
    let history = app.history();
    let document = history.present();
    let format_option =
        |example: Example| (Some(example), example.name.into(), app.translate_value("example", example.name).into());
    let title = document.identity.name().unwrap_or_else(|| document.default_title(app.lang).into());
    let own_option = document.example.is_none().then(|| (None, "".into(), title.into()));
    render_grouped_select(
        app.t("setup.problem"),
        own_option.into_iter().chain(EXAMPLES.iter().copied().map(format_option)),
        |example| example.map(|example| app.translate_value("chapter", example.chapter)),
        &document.example,
        app.map_callback(Action::OpenExample).filter_map_input(|example: Option<Example>| example),
    )
}

fn render_algorithm_select(app: &AppContext, pane: CodePane, current: Option<Algorithm>) -> Html {
    let is_offered = |&algorithm: &Algorithm| {
        let needs_heuristic = pane == CodePane::Heuristic;
        Some(algorithm) == current
            || algorithm != Algorithm::Manual && (algorithm.supports_heuristic() || !needs_heuristic)
    };
    let algorithms =
        Algorithm::all().iter().copied().filter(is_offered).map(|algorithm| {
            (Some(algorithm), algorithm.name().into(), app.translate_value("strategy", algorithm).into())
        });
    let no_reference = pane.has_reference().then(|| (None, "none".into(), app.t("code.reference.none").into()));
    render_grouped_select(
        app.t(if pane.has_reference() { "code.reference" } else { "setup.strategy" }),
        no_reference.into_iter().chain(algorithms),
        |&algorithm| get_algorithm_group(app, algorithm?),
        &current,
        app.map_callback(CodeAction::SetAlgorithm),
    )
}

fn render_heuristic_select(app: &AppContext) -> Html {
    let scenario = app.scenario();
    let current = scenario.selected_heuristic();
    let builtins = scenario.problem.kind().heuristics().iter().map(|&builtin| Heuristic::Named(builtin));
    let drafted = CodeDrafts::from_latest(&scenario).heuristic.map(PythonHeuristic::new);
    let python = scenario.python_heuristic.clone().or(drafted).map(Heuristic::Python);
    let heuristics = builtins.chain(scenario.h_formula.clone().map(Heuristic::Formula)).chain(python);
    let options = heuristics.map(|heuristic| {
        let (value, label) = match &heuristic {
            Heuristic::Named(builtin) => (builtin.name(), Message::from_variant("heuristic", *builtin)),
            Heuristic::Formula(_) => ("formula", describe_heuristic(&heuristic)),
            Heuristic::Python(_) => ("python", describe_heuristic(&heuristic)),
        };
        (heuristic, value.into(), app.format_message(label).into())
    });
    render_select(app.t("setup.heuristic"), options, &current, app.map_callback(CodeAction::SetHeuristic))
}

#[component]
pub fn RunSettings() -> Html {
    let app = use_app();
    let code_state = app.code_state();
    let scenario = app.scenario();
    let embed_config = app.embed_config();
    let pane = code_state.pane();
    let has_algorithm = !pane.has_reference() || code_state.has_reference(&scenario);
    let algorithm = has_algorithm.then_some(scenario.strategy.algorithm);
    let set_textbook = app.map_callback(CodeAction::SetTextbook);
    html! {
        <section class="sl-code-settings" aria-label={app.t("code.settings")}>
            if let Some(case) = code_state.tests().case_explorer() {
                <p>{app.render_message(&Message::new("code.test.title").with_message("title", case.title.clone()))}</p>
                {render_button(app.t("code.test.back"), app.action_callback(CodeAction::ShowTestCase(None)))}
            } else {
                <fieldset disabled={!embed_config.may_open()}>{render_problem_select(&app)}</fieldset>
                <fieldset disabled={!embed_config.may_change(Permission::Strategy)}>
                    {render_algorithm_select(&app, pane, algorithm)}
                    if pane != CodePane::Heuristic && algorithm.is_some_and(Algorithm::supports_heuristic) {
                        {render_heuristic_select(&app)}
                    }
                </fieldset>
                <fieldset disabled={!embed_config.may_change(Permission::Rules)}>
                    {render_named_select(
                        &app, ("setup.textbook", "textbook"), Textbook::all(), scenario.textbook, set_textbook
                    )}
                </fieldset>
            }
        </section>
    }
}
