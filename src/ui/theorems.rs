//! Renders the six theorems, each with its status at the current step.

use super::context::AppContext;
use super::python_status::PythonStatus;
use super::widgets::{Severity, render_callout};
use crate::comparison::{TheoremResult, TheoremStatus};
use crate::state::ExplorerAction;
use yew::prelude::*;

fn render_theorem_result(app: &AppContext, index: usize, result: &TheoremResult) -> Html {
    let severity = match result.status {
        TheoremStatus::Holds => Severity::Success,
        TheoremStatus::Fails => Severity::Error,
        TheoremStatus::NotYet | TheoremStatus::NotApplicable => Severity::Info,
    };
    let is_marked = app.explorer().highlighted_theorem() == Some(index);
    // A failed theorem always shows its explanation; the others show it only when selected.
    let is_explained = is_marked || result.status == TheoremStatus::Fails;
    html! {
        <li>
            <button aria-pressed={is_marked.to_string()}
                onclick={app.action_callback(ExplorerAction::HighlightTheorem((!is_marked).then_some(index)))}>
                <span>{index + 1}</span>
                <span>{app.render_message(&result.statement)}</span>
            </button>
            {render_callout(severity, html! {
                <>
                    <b>{app.translate_value("theory.status", result.status)}</b>
                    if is_explained { {" "}<span>{app.render_message(&result.explanation)}</span> }
                </>
            })}
        </li>
    }
}

pub fn render_findings(app: &AppContext) -> Html {
    if let Some(job) = app.explorer().theorem_job() {
        return html!(<PythonStatus job={job.clone()} />);
    }
    match app.explorer().theorem_results() {
        Ok(results) => html! {
            <>
                <p class="sl-hint">{app.t("theory_panel.hint")}</p>
                <ol class="sl-findings">
                    {for results.iter().enumerate().map(|(index, result)| render_theorem_result(app, index, result))}
                </ol>
            </>
        },
        Err(error) => html!(<p class="sl-hint">{app.render_message(&error)}</p>),
    }
}
