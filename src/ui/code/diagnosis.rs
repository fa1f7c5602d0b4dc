//! The text below the picture: where the run first differs from the reference and why, its error, or its counts.

use crate::i18n::Message;
use crate::python::PythonFailure;
use crate::search::Textbook;
use crate::state::code::{CodeAction, CodePane, RunError, find_failure, is_outdated, is_result_pending, is_selected};
use crate::state::{Action, AppState, Explorer, Permission, Tab, find_visible_explorer};
use crate::trace::{TraceComparison, Verdict, describe_matching_textbooks, describe_mistakes};
use crate::ui::context::{AppContext, use_app};
use crate::ui::problems::ConvertToGraph;
use crate::ui::python_status::PythonStatus;
use crate::ui::widgets::render_button;
use yew::prelude::*;

fn render_paragraph(app: &AppContext, message: &Message) -> Html {
    html!(<p>{app.render_message(message)}</p>)
}

/// Renders the error of a run, with a link to its line.
fn render_error(app: &AppContext, RunError { cause, location }: RunError) -> Html {
    let link = location.map(|(file, line)| {
        let label = app.format_message(Message::new("code.error.go_to").with("line", line));
        html!(<button class="sl-link" onclick={app.action_callback(CodeAction::ShowLine(file, line))}>{label}</button>)
    });
    html! {
        <>
            <h2 class="sl-bad">{app.t("code.error")}</h2>
            <p>{app.render_message(&cause)}{" "}if let Some(link) = link { {link} }</p>
        </>
    }
}

/// Renders the other textbooks under which the search is correct, with a button that selects the first.
fn render_matching_textbooks(app: &AppContext, textbooks: &[Textbook]) -> Option<Html> {
    let sentence = describe_matching_textbooks(textbooks)?;
    let textbook = *textbooks.first()?;
    let label =
        Message::new("code.switch_textbook").with_message("textbook", Message::from_variant("textbook", textbook));
    Some(html! {
        <p>
            {app.render_message(&sentence)}{" "}
            if app.embed_config().may_change(Permission::Rules) {
                <button class="sl-link" onclick={app.action_callback(CodeAction::SetTextbook(textbook))}>
                    {app.format_message(label)}
                </button>
            }
        </p>
    })
}

fn render_comparison(app: &AppContext, comparison: &TraceComparison) -> Html {
    let class = match comparison.verdict {
        Verdict::Correct => Some("sl-good"),
        _ if !comparison.matching_textbooks.is_empty() => None,
        Verdict::DifferentExpansion | Verdict::WrongResult => Some("sl-bad"),
        Verdict::Unfinished | Verdict::Unverified => Some("sl-caution"),
    };
    let headline = app.render_message(&comparison.headline);
    html! {
        <>
            <h2 {class}>
                if comparison.first_difference.is_some() {
                    <button title={app.t("code.difference.seek")} onclick={app.action_callback(CodeAction::SeekResult)}>
                        {headline}
                    </button>
                } else {
                    {headline}
                }
            </h2>
            if let Some(textbooks) = render_matching_textbooks(app, &comparison.matching_textbooks) { {textbooks} }
            {render_paragraph(app, &comparison.explanation)}
            for mistake in comparison.describe_mistakes() { {render_paragraph(app, &mistake)} }
        </>
    }
}

/// Renders the failures on other problems, which a correct run on this one must not hide.
fn render_failed_tests(app: &AppContext, state: &AppState) -> Option<Html> {
    let tests = state.code_state().tests();
    let suite = tests.suite().filter(|suite| suite.is_finished() && tests.case_explorer().is_none())?;
    let show_smallest = app.action_callback(CodeAction::ShowTestCase(Some(suite.find_smallest_failure()?)));
    let failure_count = suite.cases().iter().filter(|case| case.failure().is_some()).count();
    Some(html! {
        <>
            <p>
                <b class="sl-bad">{app.format_message(Message::new("code.test.failures").count(failure_count))}</b>{" "}
                <button class="sl-link" onclick={show_smallest}>{app.t("code.test.show_smallest")}</button>
            </p>
            if let Some(textbooks) = render_matching_textbooks(app, &suite.find_matching_textbooks()) { {textbooks} }
            for mistake in describe_mistakes(&suite.find_likely_mistakes()) { {render_paragraph(app, &mistake)} }
        </>
    })
}

/// Renders the size of a run that has no reference, and what can be done with it next.
fn render_counts(app: &AppContext, explorer: &Explorer, pane: CodePane) -> Html {
    let expanded_count = explorer.run().map_or(0, |run| run.timeline().totals().expanded);
    let links: &[_] = match pane {
        // An embed has no header with which to return.
        _ if app.view_settings().is_embedded => &[],
        CodePane::Heuristic => &[("code.link.compare", Tab::Compare), ("code.link.heuristics", Tab::Heuristics)],
        CodePane::Problem => &[("code.link.explore", Tab::Explore), ("code.link.compare", Tab::Compare)],
        CodePane::Search | CodePane::Trace => &[],
    };
    html! {
        <>
            <h2>{app.format_message(Message::new("code.expanded").count(expanded_count))}</h2>
            if pane.has_reference() { <p>{app.t("code.unchecked")}</p> }
            <div class="sl-row">
                for &(label, tab) in links { {render_button(app.t(label), app.action_callback(Action::SetTab(tab)))} }
                if pane == CodePane::Problem { <ConvertToGraph /> }
            </div>
        </>
    }
}

fn render_content(app: &AppContext, state: &AppState) -> Html {
    let explorer = find_visible_explorer(state);
    let pane = state.code_state().pane();
    let is_interrupted = matches!(find_failure(explorer), Some(PythonFailure::Stopped | PythonFailure::NotRerun));
    let comparison = explorer.comparison().filter(|_| is_selected(explorer.scenario(), pane));
    if let Some(job) = explorer.job().filter(|_| explorer.is_awaiting_python() || is_interrupted) {
        let difference = comparison.filter(|comparison| comparison.first_difference.is_some());
        return html! {
            <>
                <PythonStatus job={job.clone()} />
                if let Some(comparison) = difference { {render_comparison(app, comparison)} }
            </>
        };
    }
    if let Some(error) = RunError::from_explorer(explorer) {
        let difference = comparison.filter(|comparison| comparison.verdict != Verdict::Unfinished);
        return html! {
            <>
                {render_error(app, error)}
                if let Some(comparison) = difference { {render_comparison(app, comparison)} }
            </>
        };
    }
    if !is_selected(explorer.scenario(), pane) {
        return render_paragraph(app, &Message::from_variant("code.prompt", pane));
    }
    match comparison {
        _ if is_result_pending(explorer) => html!(<p>{app.t("code.checking")}</p>),
        Some(comparison) => html! {
            <>
                {render_comparison(app, comparison)}
                if let Some(failures) = render_failed_tests(app, state).filter(|_| comparison.passes()) { {failures} }
            </>
        },
        None => render_counts(app, explorer, pane),
    }
}

#[component]
pub fn Diagnosis() -> Html {
    let app = use_app();
    let state = app.state();
    html! {
        <section class="sl-code-diagnosis sl-scroll" aria-label={app.t("code.diagnosis")} aria-live="polite"
            tabindex="0">
            if is_outdated(state.scenario()) { <p class="sl-code-outdated">{app.t("code.outdated")}</p> }
            {render_content(&app, &state)}
        </section>
    }
}
