//! The assignment editor: the list of drafts and templates, and the four editing stages.

mod distribute;
mod form;
mod problem;
mod question_options;
mod questions;
mod worksheet;

use super::attempt::AttemptView;
use super::student::render_assignment_tile;
use super::{homework_action, render_primary_button, render_storage_error};
use crate::homework::{Assignment, BUILTIN_ASSIGNMENTS};
use crate::i18n::Message;
use crate::search::Named;
use crate::state::Action;
use crate::state::homework::{
    EditorAction, EditorStage, EditorState, HomeworkAction, list_drafts, list_replaced_drafts,
};
use crate::ui::context::{AppContext, use_app};
use crate::ui::widgets::{
    Field, Icon, Severity, render_button, render_button_group, render_callout, render_delete_button, render_icon_button,
};
use std::rc::Rc;
use yew::prelude::*;

fn editor_action(action: EditorAction) -> Action {
    homework_action(HomeworkAction::Editor(action))
}

/// Returns a commit callback for a field that accepts any text, and dispatches `action(text)`.
fn text_commit_callback(
    app: &AppContext,
    action: impl Fn(String) -> EditorAction + 'static,
) -> Callback<String, Option<Message>> {
    let app = app.clone();
    Callback::from(move |text| {
        app.dispatch(editor_action(action(text)));
        None
    })
}

fn render_student_ids_field(app: &AppContext, editor: &EditorState, label: &'static str) -> Html {
    html! {
        <Field label={app.t(label)} value={editor.student_ids.clone()}
            commit={text_commit_callback(app, EditorAction::SetStudentIds)} />
    }
}

#[component]
fn DraftList() -> Html {
    let app = use_app();
    let drafts = list_drafts(app.state().records());
    let render_draft = |draft: &Rc<Assignment>| {
        html! {
            <div key={draft.id.clone()}>
                {render_assignment_tile(
                    &app,
                    draft,
                    app.action_callback(editor_action(EditorAction::Resume(draft.id.clone()))),
                )}
                {render_delete_button(
                    &app,
                    draft.name(app.lang),
                    app.action_callback(editor_action(EditorAction::Delete(draft.id.clone()))),
                )}
            </div>
        }
    };
    let replaced_drafts = list_replaced_drafts(app.state().records());
    let render_replaced_draft = |draft: &Rc<Assignment>| {
        html! {
            <div key={draft.to_json()}>
                {render_assignment_tile(
                    &app,
                    draft,
                    app.action_callback(editor_action(EditorAction::Open(draft.clone()))),
                )}
                {render_delete_button(
                    &app,
                    draft.name(app.lang),
                    app.action_callback(editor_action(EditorAction::DeleteReplaced(draft.clone()))),
                )}
            </div>
        }
    };
    html! {
        <div class="sl-hw-pane">
            <p>{app.render_message(&Message::new("assignment_editor.intro"))}</p>
            <div>
                {render_primary_button(
                    app.t("assignment_editor.new"), app.action_callback(editor_action(EditorAction::New))
                )}</div>
            <h2>{app.t("assignment_editor.from_ready")}</h2>
            <div class="sl-hw-tiles">
                {for BUILTIN_ASSIGNMENTS.map(
                    |builtin| render_assignment_tile(
                        &app,
                        &builtin.to_assignment(),
                        app.action_callback(editor_action(EditorAction::CopyBuiltin(builtin))),
                    ),
                )}
            </div>
            if !drafts.is_empty() {
                <h2>{app.t("assignment_editor.yours")}</h2>
                <div class="sl-hw-tiles">{for drafts.iter().map(render_draft)}</div>
            }
            if !replaced_drafts.is_empty() {
                <h2>{app.t("assignment_editor.replaced_drafts")}</h2>
                <div class="sl-hw-tiles">{for replaced_drafts.iter().map(render_replaced_draft)}</div>
            }
        </div>
    }
}

#[component]
pub fn EditorPane() -> Html {
    let app = use_app();
    let homework = app.homework();
    let Some(editor) = &homework.editor else { return html!(<DraftList />) };
    let stages = EditorStage::all().iter().map(|&stage| {
        (
            app.translate_value("assignment_editor.stage", stage),
            stage == editor.stage,
            app.action_callback(editor_action(EditorAction::Show(stage))),
        )
    });
    html! {
        <div class="sl-hw-pane">
            <div class="sl-hw-bar">
                {render_button_group("sl-segments", app.t("homework_ui.pane.set"), stages)}
                <div class="sl-buttons">
                    if editor.stage == EditorStage::Questions {
                        {render_icon_button(
                            Icon::Undo,
                            app.t("setup.undo"),
                            editor.can_undo(),
                            app.action_callback(editor_action(EditorAction::Undo)),
                        )}
                    }
                    {render_button(
                        app.t("assignment_editor.close"), app.action_callback(editor_action(EditorAction::Close))
                    )}
                </div>
            </div>
            {match (editor.stage, editor.publish_error()) {
                (EditorStage::Questions, _) => html!(<questions::QuestionsEditor />),
                (_, Some(error)) => render_callout(Severity::Warning, app.render_message(&error)),
                (EditorStage::Preview, None) => html! {
                    <>
                        <div class="sl-hw-fields">
                            {render_student_ids_field(&app, editor, "assignment_editor.preview_as")}</div>
                        <AttemptView />
                    </>
                },
                (EditorStage::Distribute, None) => html!(<distribute::DistributePanel />),
                (EditorStage::Print, None) => html!(<worksheet::Worksheets />),
            }}
            <div class="sl-sticky-notice" role="status">
                {render_storage_error(&app)}
                if editor.has_changed_since_published() {
                    {render_callout(Severity::Warning, app.t("assignment_editor.changed").into())}
                }
            </div>
        </div>
    }
}
