//! Fields for custom f and h formulas, and the heuristic selector.

use super::user_code::render_edit_code_button;
use crate::i18n::Message;
use crate::problems::python::PythonHeuristic;
use crate::problems::{BuiltinHeuristic, Heuristic, ProblemKind};
use crate::scenario::Preset;
use crate::scenario::python_analysis::find_user_heuristic;
use crate::scenario::starter_code::build_heuristic_starter;
use crate::search::{Formula, FormulaError, Named};
use crate::state::code::CodePane;
use crate::state::{Action, Edit};
use crate::ui::context::AppContext;
use crate::ui::widgets::{CallbackExt, Field, render_button_group, render_select};
use yew::prelude::*;

fn describe_variables(problem_kind: ProblemKind, is_f_formula: bool) -> Message {
    let names = problem_kind
        .list_suggested_variables(is_f_formula)
        .into_iter()
        .map(|name| Message::new("setup.name").with("name", name));
    Message::new("setup.names").with_all("names", names.collect(), "join.list")
}

/// Renders a field that applies the formula on each keystroke. While the text is invalid, the last valid formula stays
/// active.
fn render_formula_field(
    app: &AppContext,
    (label, hint): (&'static str, Message),
    formula: &Formula,
    parse: impl Fn(&str) -> Result<Formula, FormulaError> + 'static,
    onchange: Callback<Formula>,
) -> Html {
    let preview = Callback::from(move |text: String| {
        parse(&text).map(|formula| onchange.emit(formula)).err().map(|error| error.highlight(&text))
    });
    let end_adjusting = app.action_callback(Action::EndAdjusting);
    let onkeyup = end_adjusting.filter_map_input(|event: KeyboardEvent| (event.key() == "Enter").then_some(()));
    html! {
        <div class="sl-formula" onfocusout={end_adjusting.reform(drop)} {onkeyup}>
            <Field label={app.t(label)} value={formula.text().to_owned()} commit={preview.clone()} {preview} />
            <p class="sl-hint">{app.render_message(&hint)}</p>
        </div>
    }
}

/// Renders the field for the f formula of ordered search, with presets that express the uninformed algorithms.
pub fn render_f_field(app: &AppContext, f: &Formula) -> Html {
    let scenario = app.scenario();
    let problem_kind = scenario.problem.kind();
    let presets = Preset::all().iter().map(|&preset| {
        (
            app.translate_value("preset", preset),
            preset.is_applied(&scenario),
            app.action_callback(Action::Edit(Edit::Preset(preset))),
        )
    });
    let onchange = app.map_callback(|f| Action::Adjust(Edit::FFormula(f)));
    html! {
        <>
            {render_formula_field(
                app,
                ("setup.f", describe_variables(problem_kind, true)),
                f,
                move |text| problem_kind.parse_f(text),
                onchange,
            )}
            {render_button_group("sl-segments sl-presets", app.t("setup.presets"), presets)}
        </>
    }
}

/// Parses `text` as an h formula. A bare heuristic name remains a formula, so that the field stays visible during
/// typing.
fn parse_h(problem_kind: ProblemKind, text: &str) -> Result<Formula, FormulaError> {
    Formula::parse(text).and_then(|h| problem_kind.bind_h(&Heuristic::Formula(h.clone())).map(|_| h))
}

/// Returns the action that sets the scenario's `heuristic`. `is_typed` merges consecutive edits into one undo step.
pub fn set_heuristic_action(heuristic: Heuristic, is_typed: bool) -> Action {
    let edit = match heuristic {
        Heuristic::Named(heuristic) => Edit::Heuristic(heuristic),
        Heuristic::Formula(formula) => Edit::HFormula(formula),
        Heuristic::Python(python) => Edit::PythonHeuristic(python),
    };
    if is_typed { Action::Adjust(edit) } else { Action::Edit(edit) }
}

/// Returns the user's Python heuristic, or the starter code if the document has none.
pub fn find_or_create_user_heuristic(app: &AppContext) -> Heuristic {
    let scenario = app.scenario();
    let create_starter = || Heuristic::Python(PythonHeuristic::new(build_heuristic_starter(&scenario, app.lang)));
    find_user_heuristic(&scenario).unwrap_or_else(create_starter)
}

/// Renders a selector of `builtins`, a custom formula, which starts as the current `heuristic`, and `user_heuristic`.
/// The second argument of `action` is `true` if the heuristic was typed.
pub fn render_heuristic_select(
    app: &AppContext,
    (select_label, field_label): (&'static str, &'static str),
    builtins: &[BuiltinHeuristic],
    (heuristic, user_heuristic): (&Heuristic, Option<Heuristic>),
    action: fn(Heuristic, bool) -> Action,
) -> Html {
    let problem_kind = app.scenario().problem.kind();
    let options = builtins.iter().map(|&builtin| {
        (Heuristic::Named(builtin), builtin.name().into(), app.translate_value("heuristic", builtin).into())
    });
    let custom_option =
        (Heuristic::Formula(heuristic.to_formula()), "formula".into(), app.t("setup.own_formula").into());
    let is_python = matches!(heuristic, Heuristic::Python(_));
    let python_option = (if is_python { Some(heuristic.clone()) } else { user_heuristic })
        .map(|python| (python, "python".into(), app.t("python.heuristic").into()));
    html! {
        <>
            {render_select(
                app.t(select_label),
                options.chain([custom_option]).chain(python_option),
                heuristic,
                app.map_callback(move |heuristic| action(heuristic, false)),
            )}
            if is_python { {render_edit_code_button(app, CodePane::Heuristic)} }
            if let Heuristic::Formula(h) = heuristic {
                {render_formula_field(app, (
                    field_label,
                    describe_variables(problem_kind, false),
                ), h, move |text| parse_h(problem_kind, text),
                    app.map_callback(move |h| action(Heuristic::Formula(h), true)))}
            }
        </>
    }
}
