//! The grading pane: collects submissions and shows one student's work for review.

use super::attempt::AttemptView;
use super::gradebook::Gradebook;
use super::{grading_action, render_primary_button};
use crate::browser::{Store, submissions};
use crate::i18n::Message;
use crate::state::Action;
use crate::state::homework::{Attempt, GradingAction, GradingState};
use crate::ui::context::{AppContext, use_app};
use crate::ui::widgets::{Confirm, Severity, render_button, render_callout, render_select};
use std::rc::Rc;
use web_sys::{FileList, HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

/// Reads the files in `list`, and adds them together, so that their order does not decide which is the assignment.
fn add_files(store: &Store, list: Option<FileList>) {
    let store = store.clone();
    let files = list.map(gloo::file::FileList::from).map(|list| list.to_vec()).unwrap_or_default();
    wasm_bindgen_futures::spawn_local(async move {
        store.dispatch(grading_action(GradingAction::AdjustPendingReads(files.len().cast_signed())));
        let mut texts = Vec::new();
        for file in &files {
            texts.extend(submissions::read_file(file.as_ref()).await);
        }
        store.dispatch(grading_action(GradingAction::AddFiles(texts)));
        store.dispatch(grading_action(GradingAction::AdjustPendingReads(-files.len().cast_signed())));
    });
}

fn render_assignment_selector(app: &AppContext, grading: &GradingState) -> Html {
    let options = grading.list_assignments().into_iter().map(|(assignment, label)| {
        let name = Message::verbatim(format!("{} ({})", assignment.name(app.lang), assignment.id));
        let text = app.format_message(Message::joined([name].into_iter().chain(label).collect(), "join.list"));
        (Some(assignment.clone()), assignment.id.clone().into(), text.into())
    });
    let current = grading.class.as_ref().map(|class| class.assignment().clone());
    let onselect = app.map_callback(|choice: Option<Rc<_>>| {
        choice.map_or(Action::SetNotice(None), |assignment| grading_action(GradingAction::UseAssignment(assignment)))
    });
    render_select(app.t("grading.assignment"), options, &current, onselect)
}

fn render_class_selector(app: &AppContext, grading: &GradingState) -> Html {
    let options = grading.stored_classes.iter().enumerate().rev().map(|(index, (key, summary))| {
        let title = summary.title();
        let name = if title.is_empty() { app.t("hw.untitled") } else { title.get(app.lang) };
        let text =
            Message::new("grading.summary").with("number", index + 1).with("name", name).count(summary.entry_count);
        (Some(key.clone()), key.clone().into(), app.format_message(text).into())
    });
    let current = grading.open_key().map(String::from);
    render_select(
        app.t("grading.stored"),
        options,
        &current,
        app.map_callback(|key| grading_action(GradingAction::OpenClass(key))),
    )
}

fn render_review(app: &AppContext, attempt: &Attempt) -> Html {
    let student = &attempt.work.student;
    let total = attempt
        .visible_score()
        .map(|total| Message::new("homework_ui.total").with("points", total).with("most", attempt.assignment.points()));
    html! {
        <div class="sl-hw-pane">
            <div class="sl-hw-bar">
                <h2 class="sl-hw-title"><bdi>{format!("{} {}", student.id(), student.name())}</bdi></h2>
                <div class="sl-buttons">
                    {total.map(|total| html!(<span>{app.render_message(&total)}</span>))}
                    {render_button(
                        app.t("grading.back"), app.action_callback(grading_action(GradingAction::Review(None)))
                    )}
                </div>
            </div>
            <AttemptView />
        </div>
    }
}

#[component]
pub fn GradingPane() -> Html {
    let app = use_app();
    let file_input = use_node_ref();
    let codes_input = use_node_ref();
    let homework = app.homework();
    let grading = &homework.grading;
    if let Some(attempt) = &grading.review {
        return render_review(&app, attempt);
    }
    let store = app.store.clone();
    let ondrop = move |event: DragEvent| {
        event.prevent_default();
        event.stop_propagation();
        add_files(&store, event.data_transfer().and_then(|data| data.files()));
    };
    let store = app.store.clone();
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        add_files(&store, input.files());
        input.set_value("");
    };
    let choose_files = {
        let file_input = file_input.clone();
        Callback::from(move |_| {
            if let Some(input) = file_input.cast::<HtmlInputElement>() {
                input.click();
            }
        })
    };
    let add_codes = {
        let app = app.clone();
        let codes_input = codes_input.clone();
        Callback::from(move |_| {
            let Some(textarea) =
                codes_input.cast::<HtmlTextAreaElement>().filter(|textarea| !textarea.value().trim().is_empty())
            else {
                return;
            };
            app.dispatch(grading_action(GradingAction::Paste(textarea.value())));
            textarea.set_value("");
        })
    };
    let delete_labels = ["grading.delete", "grading.confirm_delete"].map(|key| app.t(key));
    html! {
        <div class="sl-hw-pane sl-hw-grading" {ondrop}>
            <div class="sl-hw-intake">
                <div class="sl-hw-box sl-hw-drop">
                    <p>{app.render_message(&Message::new("grading.drop"))}</p>
                    <div>{render_primary_button(app.t("grading.choose"), choose_files)}</div>
                    <input ref={file_input} type="file" multiple=true hidden=true data-hand-ins="" {onchange} />
                </div>
                <div class="sl-hw-box">
                    <label class="sl-field">
                        <span>{app.t("grading.codes")}</span>
                        <textarea ref={codes_input} rows="2" spellcheck="false" aria-label={app.t("grading.codes")} />
                    </label>
                    <div>{render_button(app.t("grading.add_codes"), add_codes)}</div>
                </div>
            </div>
            <div class="sl-hw-fields">
                {render_assignment_selector(&app, grading)}
                if !grading.stored_classes.is_empty() { {render_class_selector(&app, grading)} }
                if grading.class.is_some() || grading.open_key().is_some() {
                    {render_button(
                        app.t("grading.new"), app.action_callback(grading_action(GradingAction::OpenClass(None)))
                    )}
                }
                if grading.open_key().is_some() {
                    <Confirm labels={delete_labels.map(String::from)} faces={delete_labels.map(Html::from)}
                        onconfirm={app.action_callback(grading_action(GradingAction::DeleteClass))} />
                }
            </div>
            if grading.waiting_file_count() > 0 {
                {render_callout(
                    Severity::Warning,
                    app.render_message(&Message::new("grading.held").count(grading.waiting_file_count())),
                )}
            }
            <Gradebook />
        </div>
    }
}
