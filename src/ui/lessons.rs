//! The caption and the lesson note of the current example.

use super::context::{AppContext, use_app};
use super::share::show_dialog_callback;
use super::widgets::{Icon, render_icon_button, render_placeholder};
use crate::i18n::Message;
use crate::scenario::EXAMPLES;
use crate::state::{Action, DialogKind, ViewSettings};
use yew::prelude::*;

/// Renders the current example's title (while it is unedited), its data source, and links to the course.
pub fn render_example_caption(app: &AppContext) -> Html {
    let state = app.state();
    let Some(example) = state.document().example else { return Html::default() };
    let source = app.lang.table().get(&format!("example.{}.source", example.name));
    let ViewSettings { shows_notes: notes, is_embedded: embedded, .. } = *state.view_settings();
    html! {
        <p class="sl-about">
            if !notes && !state.document().is_edited { <b>{app.translate_value("example", example.name)}</b> }
            {source.map(|source| html!(<span>{source}</span>))}
            if !embedded && !notes {
                <button class="sl-link" onclick={app.action_callback(Action::ToggleNotes)}>{app.t("lessons.notes")}
                    </button>
                // A user with undo history has probably opened a second example, and so has found the course.
                if !state.history().can_undo() {
                    <button class="sl-link" onclick={show_dialog_callback(app, DialogKind::Lessons)}>
                        {app.t("lessons.link")}</button>
                }
            }
        </p>
    }
}

/// The lesson note. It remains visible while the example is edited, because its question often requires an edit.
#[component]
pub fn LessonNote() -> Html {
    let app = use_app();
    let revealed_example = use_state(|| None);
    let is_expanded = use_state(|| false);
    let state = app.state();
    let visible_example =
        state.document().example.filter(|_| state.view_settings().shows_notes && !state.view_settings().is_embedded);
    let Some(example) = visible_example else { return render_placeholder() };
    let render_part =
        |part: &'static str| app.render_message(&Message::from_variant(&format!("example.{}", example.name), part));
    let render_navigation_button = |icon, label, index: Option<usize>| {
        let target = index.and_then(|index| EXAMPLES.get(index).copied());
        render_icon_button(
            icon,
            app.t(label),
            target.is_some(),
            app.action_callback(Action::OpenLesson(target.unwrap_or(example))),
        )
    };
    let index = example.index();
    let position = Message::new("lessons.place").count(index + 1).with("all", EXAMPLES.len());
    let hide_note = app.action_callback(Action::ToggleNotes);
    let is_answer_visible = *revealed_example == Some(example);
    let onclick = move |_| revealed_example.set((!is_answer_visible).then_some(example));
    // In projector mode the explanation is collapsed: the lecturer gives it, and the view needs the space.
    let is_projector = state.view_settings().is_projector_mode;
    let toggle_expanded = {
        let is_expanded = is_expanded.clone();
        move |_| is_expanded.set(!*is_expanded)
    };
    html! {
        <section class="sl-note" aria-label={app.t("lessons.notes")}>
            <div class="sl-note-header">
                <h2>{app.translate_value("example", example.name)}</h2>
                <span>{app.format_message(position)}</span>
                <div class="sl-note-buttons">
                    {render_navigation_button(Icon::Previous, "lessons.previous", index.checked_sub(1))}
                    {render_navigation_button(Icon::Next, "lessons.next", Some(index + 1))}
                    {render_icon_button(Icon::Close, app.t("lessons.hide"), true, hide_note)}
                </div>
            </div>
            <button class="sl-link" hidden={!is_projector} aria-expanded={is_expanded.to_string()}
                onclick={toggle_expanded}>{app.t("lessons.notes")}</button>
            <p hidden={is_projector && !*is_expanded}>{render_part("watch")}</p>
            <p>
                <b>{app.t("lessons.think")}</b>{render_part("ask")}{" "}
                <button class="sl-link" aria-expanded={is_answer_visible.to_string()} {onclick}>
                    {app.t("lessons.show_answer")}</button>
                {" "}<span aria-live="polite">{is_answer_visible.then(|| render_part("answer"))}</span>
            </p>
        </section>
    }
}
