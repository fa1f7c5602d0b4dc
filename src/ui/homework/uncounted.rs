//! Rejected files and uncertain answer key changes, which the instructor must resolve.

use super::grading_action;
use crate::homework::class_results::{ClassResults, RejectedEntry, RejectionReason};
use crate::i18n::Message;
use crate::state::homework::GradingAction;
use crate::ui::context::AppContext;
use std::collections::BTreeMap;
use yew::prelude::*;

fn render_action(app: &AppContext, label: Message, action: GradingAction) -> Html {
    html! {
        <>
            {" "}
            <button class="sl-link" onclick={app.action_callback(grading_action(action))}>
                {app.format_message(label)}
            </button>
        </>
    }
}

/// Returns the actions that resolve `reason`, each with its label.
fn list_actions(class: &ClassResults, reason: &RejectionReason) -> Vec<(Message, GradingAction)> {
    let mut actions = Vec::new();
    match reason {
        RejectionReason::Duplicate { graded, .. } => {
            let student_key = graded.submission.student.key();
            let action = GradingAction::SelectEntry { student_key, entry_id: graded.entry_id.clone() };
            actions.push((Message::new("grading.count_this"), action));
        }
        RejectionReason::AssignmentFile(assignment)
            if class.versions().iter().all(|version| version.original != *assignment) =>
        {
            actions.push((Message::new("grading.use_file"), GradingAction::UseAssignment(assignment.clone())));
            if assignment.id == class.assignment().id {
                actions
                    .push((Message::new("grading.add_earlier"), GradingAction::AddEarlierVersion(assignment.clone())));
            }
        }
        RejectionReason::AmbiguousVersion(grades) => {
            for grade in grades {
                let entry_id = Some(grade.entry_id.clone());
                let action = GradingAction::SelectVersion { entry_id, version_id: grade.version.id.clone() };
                actions.push((Message::new("grading.select_version").count(grade.version.number), action));
            }
        }
        _ => {}
    }
    actions
}

fn render_list(app: &AppContext, class: &ClassResults, items: &[&RejectedEntry], max_count: usize) -> Html {
    html! {
        <ul>
            for RejectedEntry { file, reason } in items.iter().take(max_count) {
                <li>
                    <b><bdi>{file}</bdi></b>{" "}{app.render_message(&reason.message())}
                    {for list_actions(class, reason).into_iter().map(
                        |(label, action)| render_action(app, label, action),
                    )}
                </li>
            }
        </ul>
    }
}

/// Renders a button for each version that resolves all ambiguous submissions, if there are several of those.
fn render_version_buttons(app: &AppContext, class: &ClassResults) -> Option<Html> {
    let mut version_ids = BTreeMap::new();
    let mut submission_count = 0;
    for rejected in class.rejected() {
        if let RejectionReason::AmbiguousVersion(grades) = &rejected.reason {
            version_ids.extend(grades.iter().map(|grade| (grade.version.number, grade.version.id.clone())));
            submission_count += 1;
        }
    }
    if submission_count < 2 {
        return None;
    }
    let buttons = version_ids.into_iter().map(|(number, version_id)| {
        let label = Message::new("grading.select_version_for_all").count(number);
        render_action(app, label, GradingAction::SelectVersion { entry_id: None, version_id })
    });
    Some(html!(<p>{app.format_message(Message::new("grading.ambiguous").count(submission_count))}{for buttons}</p>))
}

/// Renders the first `max_count` rejected files. Attachments of students who are counted are collapsed.
pub fn render_rejected_files(app: &AppContext, class: &ClassResults, max_count: usize) -> Option<Html> {
    if class.rejected().is_empty() {
        return None;
    }
    let (attachments, others): (Vec<&RejectedEntry>, Vec<&RejectedEntry>) =
        class.rejected().iter().partition(|rejected| matches!(rejected.reason, RejectionReason::Attachment { .. }));
    Some(html! {
        <section class={classes!("sl-hw-box", (!others.is_empty()).then_some("sl-hw-refused"))}>
            if !others.is_empty() {
                <h2>{app.format_message(Message::new("grading.refused").count(others.len()))}</h2>
                {render_version_buttons(app, class)}
                {render_list(app, class, &others, max_count)}
            }
            if !attachments.is_empty() {
                <details class="sl-more">
                    <summary>{app.format_message(Message::new("grading.attachments").count(attachments.len()))}
                        </summary>
                    {render_list(app, class, &attachments, max_count)}
                </details>
            }
        </section>
    })
}

pub fn render_key_changes(app: &AppContext, class: &ClassResults) -> Option<Html> {
    let changes = class.count_key_changes();
    if changes.is_empty() {
        return None;
    }
    let items = changes.into_iter().map(|(change, submission_count)| {
        let label = Message::new(if change.is_applied { "grading.was_replaced" } else { "grading.was_reworded" });
        let action = GradingAction::DecideKeyChange { id: change.id.clone(), is_applied: !change.is_applied };
        html!(<li>{app.format_message(change.message(submission_count))}{render_action(app, label, action)}</li>)
    });
    Some(html! {
        <section class="sl-hw-box sl-hw-refused">
            <h2>{app.t("grading.key_changes")}</h2>
            <ul>{for items}</ul>
        </section>
    })
}
