//! Status notices about a student's work: local storage, the LMS, and the result of an import.

use super::{render_primary_button, single_click_callback, student_action};
use crate::browser::download;
use crate::homework::Submission;
use crate::i18n::Message;
use crate::state::homework::{Attempt, LmsProtocol, LmsStatus, StudentAction, StudentSession, WorkImport};
use crate::ui::context::AppContext;
use crate::ui::widgets::{CopyBox, Severity, render_button, render_callout};
use yew::prelude::*;

/// Returns a click handler that downloads `work`, which answers the assignment of `attempt`.
fn download_callback(app: &AppContext, attempt: &Attempt, submission: Submission) -> Callback<MouseEvent> {
    let title = attempt.assignment.name(app.lang);
    let file_name = if submission.is_final {
        format!("{}-{title}.json", submission.student.id())
    } else {
        format!("{}-{title}-{}.json", submission.student.id(), app.t("homework_ui.draft_suffix"))
    };
    let store = app.store.clone();
    Callback::from(move |_| {
        download::download_text(&store, &file_name, "application/json", &(submission.to_json() + "\n"))
    })
}

/// Returns a button that downloads `draft`, which is unsubmitted work on the assignment of `attempt`.
pub(super) fn render_save_work_button(app: &AppContext, attempt: &Attempt, draft: Submission) -> Html {
    render_button(app.t("homework_ui.save_answers"), download_callback(app, attempt, draft))
}

fn render_lms_status(app: &AppContext, site: Option<LmsProtocol>, status: LmsStatus) -> Option<Html> {
    let (severity, key) = match status {
        LmsStatus::Autosaving => return None,
        LmsStatus::LocalUntilSubmitted => (Severity::Info, "homework_ui.site.local"),
        LmsStatus::Reopened => (Severity::Warning, "homework_ui.site.reopened"),
        LmsStatus::Preview => (Severity::Warning, "homework_ui.site.preview"),
        LmsStatus::Closed => (Severity::Warning, "homework_ui.site.closed"),
        LmsStatus::Failed => (Severity::Error, "homework_ui.site.failed"),
        LmsStatus::Sending => (Severity::Info, "homework_ui.site.sending"),
        LmsStatus::Sent if site == Some(LmsProtocol::Splice) => (Severity::Info, "homework_ui.site.sent_to_page"),
        LmsStatus::Sent => (Severity::Info, "homework_ui.site.sent"),
        LmsStatus::Confirmed => (Severity::Success, "homework_ui.site.confirmed"),
    };
    Some(render_callout(severity, app.render_message(&Message::new(key))))
}

fn render_import(app: &AppContext, import: &WorkImport, is_editable: bool) -> Html {
    let has_conflicts = !import.conflicts.is_empty();
    let numbers: Vec<Message> = import.conflicts.iter().map(|index| Message::verbatim(index + 1)).collect();
    let message = match (has_conflicts, import.is_from_lms) {
        (true, true) => Message::new("homework_ui.import.site_differs").with_all("numbers", numbers, "join.list"),
        (true, false) => Message::new("homework_ui.import.file_differs").with_all("numbers", numbers, "join.list"),
        (false, _) if import.can_undo() => Message::new("homework_ui.import.restored"),
        (false, _) => Message::new("homework_ui.import.unchanged"),
    };
    let dismiss_label = if has_conflicts { "homework_ui.import.keep" } else { "homework_ui.import.dismiss" };
    html! {
        <div class="sl-hw-box">
            <div role="status">
                {render_callout(
                    if has_conflicts { Severity::Warning } else { Severity::Success },
                    app.render_message(&message),
                )}
            </div>
            <div class="sl-buttons">
                {render_button(app.t(dismiss_label), app.action_callback(student_action(StudentAction::DismissImport)))}
                if has_conflicts && is_editable {
                    {render_button(
                        app.t("homework_ui.import.accept"), single_click_callback(app, StudentAction::AcceptImport)
                    )}
                }
                if import.can_undo() && is_editable {
                    {render_button(
                        app.t("homework_ui.import.undo"), single_click_callback(app, StudentAction::UndoImport)
                    )}
                }
            </div>
        </div>
    }
}

fn render_submission(
    app: &AppContext,
    student_session: &StudentSession,
    attempt: &Attempt,
    lms_status: Option<Html>,
) -> Html {
    let total = attempt
        .visible_score()
        .map(|total| Message::new("homework_ui.total").with("points", total).with("most", attempt.assignment.points()));
    html! {
        <div class="sl-hw-box">
            <div role="status">
                {lms_status.unwrap_or_else(
                    || render_callout(Severity::Warning, app.render_message(&Message::new("homework_ui.now_send"))),
                )}
            </div>
            {total.map(|total| html!(<p>{app.render_message(&total)}</p>))}
            <CopyBox label={app.t("homework_ui.code")} text={attempt.work.to_code()} rows={2}>
                {render_primary_button(
                    app.t("homework_ui.save_file"), download_callback(app, attempt, attempt.work.clone())
                )}
                if attempt.may_reopen() {
                    {render_button(app.t("homework_ui.reopen"), single_click_callback(app, StudentAction::Reopen))}
                }
            </CopyBox>
            if let Some(draft) = student_session.unsubmitted_work() {
                <p>{app.t("homework_ui.site.unsubmitted")}</p>
                <div>{render_save_work_button(app, attempt, draft)}</div>
            }
        </div>
    }
}

/// Renders the notices above the questions of `attempt`, and the submission code once there is one.
pub(super) fn render_work_status(
    app: &AppContext,
    student_session: &StudentSession,
    attempt: &Attempt,
) -> Option<Html> {
    if attempt.instances.is_empty() {
        return None;
    }
    let status = student_session.lms.status(&attempt.work);
    let lms_status = status.and_then(|status| render_lms_status(app, student_session.lms.protocol(), status));
    let is_saved_in_lms = matches!(status, Some(LmsStatus::Autosaving | LmsStatus::Reopened | LmsStatus::Confirmed));
    let storage_error = student_session.storage_error(app.state().records()).filter(|_| !is_saved_in_lms);
    // A sandboxed frame may block downloads, so work that is at risk also gets a code.
    let is_at_risk = storage_error.is_some() || matches!(status, Some(LmsStatus::Failed | LmsStatus::Closed));
    Some(html! {
        <>
            if let Some(error) = storage_error {
                {render_callout(
                    Severity::Warning,
                    html! {
                        <>
                            {app.render_message(&error.message())}
                            {" "}
                            {app.render_message(&Message::new("homework_ui.save_before_leaving"))}
                        </>
                    },
                )}
            }
            {student_session.import().map(|import| render_import(app, import, student_session.is_editable()))}
            if attempt.work.is_final {
                {render_submission(app, student_session, attempt, lms_status)}
            } else {
                {lms_status.map(|lms_status| html!(<div role="status">{lms_status}</div>))}
                if is_at_risk {
                    <details>
                        <summary>{app.t("homework_ui.show_draft_code")}</summary>
                        <CopyBox label={app.t("homework_ui.draft_code")} text={attempt.work.to_code()} rows={2} />
                    </details>
                }
            }
        </>
    })
}
