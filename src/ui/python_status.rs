//! The progress of a Python job that a feature waits for, or its failure.

use super::context::{AppContext, use_app};
use super::widgets::{Severity, render_callout, render_placeholder};
use crate::browser::python::{self as runner, RuntimeStatus};
use crate::python::{self, JobHandle, Limit, PythonFailure};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub job: JobHandle,
}

/// Returns the status of the runtime, and renders the component again when that changes or any job finishes.
#[hook]
pub fn use_runtime_status() -> RuntimeStatus {
    let rerender = use_force_update();
    use_effect_with(runner::read_status_revision(), |&revision| {
        spawn_local(async move {
            runner::wait_for_status_change(revision).await;
            rerender.force_update();
        });
    });
    runner::read_status()
}

/// Returns `true` if the same job may end differently the next time.
fn is_retry_useful(failure: &PythonFailure) -> bool {
    matches!(
        failure,
        PythonFailure::Stopped
            | PythonFailure::NotRerun
            | PythonFailure::Runtime(_)
            | PythonFailure::Limit(Limit::Stall | Limit::Time, _)
    )
}

fn render_progress(app: &AppContext, status: RuntimeStatus) -> Html {
    let (key, fraction) = match status {
        RuntimeStatus::Downloading(fraction) => ("sandbox.downloading", Some(fraction)),
        RuntimeStatus::NotStarted | RuntimeStatus::Starting => ("sandbox.starting", None),
        RuntimeStatus::Ready => ("python.running", None),
    };
    html! {
        <div class="sl-python-progress">
            <span>{app.t(key)}</span>
            // Yew does not remove a value that it has set, so an indeterminate bar is another element.
            <div>
                <progress key={fraction.is_some().to_string()} aria-label={app.t(key)}
                    value={fraction.map(|fraction| fraction.to_string())} />
            </div>
        </div>
    }
}

fn render_failure(app: &AppContext, failure: &PythonFailure) -> Html {
    let severity = match failure {
        PythonFailure::Stopped | PythonFailure::NotRerun => Severity::Warning,
        _ => Severity::Error,
    };
    render_callout(severity, app.render_message(&failure.message()))
}

/// Shows the progress of `job` with a Stop button, or its failure. Shows nothing once it has succeeded.
#[component]
pub fn PythonStatus(Props { job }: &Props) -> Html {
    let app = use_app();
    let status = use_runtime_status();
    let (content, button_key) = match job.failure() {
        Some(failure) => (render_failure(&app, failure), is_retry_useful(failure).then_some("sandbox.run_again")),
        None if job.is_finished() => return render_placeholder(),
        None => (render_progress(&app, status), Some("main_panel.stop")),
    };
    let onclick = {
        let job = job.clone();
        let is_stop_button = !job.is_finished();
        Callback::from(move |event: MouseEvent| {
            // One button both stops and runs, so the second click of a double click would undo the first.
            if event.detail() > 1 {
                return;
            }
            if is_stop_button {
                job.cancel();
            } else if !job.is_replaced() {
                python::retry_job(&job);
            }
        })
    };
    html! {
        <div class="sl-python-status">
            <div role="status">{content}</div>
            if let Some(key) = button_key { <button class="sl-button" {onclick}>{app.t(key)}</button> }
        </div>
    }
}
