//! The tabs below the editor: the tests, the heuristic's properties, the output and the interface.

use super::interface::{Interface, TraceFormat};
use crate::i18n::Message;
use crate::python::{PythonFailure, TracebackFrame};
use crate::state::code::{CodeAction, CodePane, ConsoleTab, EditorFile, find_failure, find_output, is_selected};
use crate::state::{AppState, find_visible_explorer};
use crate::trace::suite::{CaseOrigin, CaseStatus, TestCase, TestSuite};
use crate::ui::context::{AppContext, use_app};
use crate::ui::heuristics::render_verdict;
use crate::ui::widgets::{Icon, render_button_group};
use yew::prelude::*;

fn render_hint(app: &AppContext, key: &'static str) -> Html {
    html!(<p class="sl-hint">{app.t(key)}</p>)
}

fn render_test_case(app: &AppContext, case: &TestCase, case_index: usize, chosen_index: Option<usize>) -> Html {
    let (class, icon, label) = match case.status {
        CaseStatus::Passed => ("sl-good", Icon::Check, "code.test.passed"),
        CaseStatus::Failed(_) => ("sl-bad", Icon::Close, "code.test.failed"),
        CaseStatus::Pending | CaseStatus::Skipped => ("sl-plain", Icon::Minus, "code.test.skipped"),
    };
    let is_chosen = chosen_index.map_or(case.origin == CaseOrigin::CurrentProblem, |index| index == case_index);
    html! {
        <li>
            <button aria-pressed={is_chosen.to_string()}
                onclick={app.action_callback(CodeAction::ShowTestCase(Some(case_index)))}>
                <span {class} role="img" aria-label={app.t(label)}>{icon.render()}</span>
                <span>{app.render_message(&case.describe())}</span>
            </button>
        </li>
    }
}

/// Returns the number of cases that pass, and that of skipped ones, which would otherwise read as failures.
fn describe_results(suite: &TestSuite) -> Message {
    match suite.cases().iter().filter(|case| case.status == CaseStatus::Skipped).count() {
        0 => suite.describe_progress(),
        count => Message::new("code.test.with_skipped").count(count).with_message("summary", suite.describe_progress()),
    }
}

/// Renders the failed cases, and then the others. The list waits for every result, so that no row moves.
fn render_tests(app: &AppContext, state: &AppState) -> Html {
    let tests = state.code_state().tests();
    let Some(suite) = tests.suite() else { return render_hint(app, "code.test.not_run") };
    if tests.is_running() {
        return render_hint(app, "code.test.running");
    }
    let (failed, others): (Vec<_>, Vec<_>) =
        suite.cases().iter().enumerate().partition(|(_, case)| case.failure().is_some());
    let chosen_index = tests.case_explorer().map(|case| case.case_index);
    html! {
        <ul class="sl-code-tests">
            for (index, case) in failed.into_iter().chain(others) {
                {render_test_case(app, case, index, chosen_index)}
            }
        </ul>
    }
}

fn render_frame(app: &AppContext, TracebackFrame { location, function }: &TracebackFrame, repeat_count: usize) -> Html {
    let file = EditorFile::from(&location.file);
    let file_name = file.helper_name.clone().unwrap_or_else(|| app.translate_value("code.pane", file.pane).into());
    let label = Message::new("code.frame").with("file", file_name).with("line", location.line).with("name", function);
    html! {
        <li>
            <button class="sl-link" onclick={app.action_callback(CodeAction::ShowLine(file, location.line))}>
                {app.format_message(label)}
            </button>
            if repeat_count > 1 {
                <span class="sl-hint">
                    {app.format_message(Message::new("code.frame.repeated").count(repeat_count))}
                </span>
            }
        </li>
    }
}

fn render_traceback(app: &AppContext, failure: &PythonFailure) -> Html {
    let frames = match failure {
        PythonFailure::Exception(exception) => &exception.traceback[..],
        _ => &[],
    };
    html! {
        <>
            <pre class="sl-bad">{app.format_message(failure.describe_cause())}</pre>
            if !frames.is_empty() {
                <ol class="sl-code-traceback" aria-label={app.t("code.traceback")}>
                    for calls in frames.chunk_by(PartialEq::eq) { {render_frame(app, &calls[0], calls.len())} }
                </ol>
            }
        </>
    }
}

/// Renders the traceback before the printed text, which may be long.
fn render_output(app: &AppContext, state: &AppState) -> Html {
    let explorer = find_visible_explorer(state);
    let output = find_output(explorer);
    let failure = find_failure(explorer).filter(|failure| failure.location().is_some());
    html! {
        <>
            if let Some(failure) = failure { {render_traceback(app, failure)} }
            if !output.is_empty() {
                <pre>{output.to_owned()}</pre>
            } else if failure.is_none() {
                {render_hint(app, "code.output.empty")}
            }
        </>
    }
}

#[component]
pub fn Console() -> Html {
    let app = use_app();
    let state = app.state();
    let code_state = state.code_state();
    let pane = code_state.pane();
    let current_tab = code_state.console_tab(find_visible_explorer(&state));
    let tabs = pane.console_tabs().iter().map(|&tab| {
        let onclick = app.action_callback(CodeAction::ShowConsoleTab(tab));
        (app.translate_value("code.console", tab), tab == current_tab, onclick)
    });
    let suite = code_state.tests().suite().filter(|_| pane == CodePane::Search);
    let content = match current_tab {
        ConsoleTab::Tests => render_tests(&app, &state),
        ConsoleTab::Properties if is_selected(state.scenario(), pane) && find_failure(state.explorer()).is_none() => {
            render_verdict(&app)
        }
        ConsoleTab::Properties => render_hint(&app, "code.properties.not_run"),
        ConsoleTab::Output => render_output(&app, &state),
        ConsoleTab::Interface => html!(<Interface {pane} />),
        ConsoleTab::Format => html!(<TraceFormat />),
    };
    let tab_label = app.translate_value("code.console", current_tab);
    html! {
        <div class="sl-code-console">
            <div class="sl-heading">
                {render_button_group("sl-tabs", app.t("code.console_tabs"), tabs)}
                <b class="sl-code-console-summary" role="status"
                    aria-live={if suite.is_some_and(TestSuite::is_finished) { "polite" } else { "off" }}>
                    if let Some(suite) = suite { {app.render_message(&describe_results(suite))} }
                </b>
            </div>
            <div key={tab_label} class="sl-code-console-body sl-scroll" role="group" aria-label={tab_label}
                tabindex="0">
                {content}
            </div>
        </div>
    }
}
