//! Callbacks and fields that edit the selected question.

use super::editor_action;
use crate::homework::{LocalizedText, Question};
use crate::i18n::Message;
use crate::problems::text_input;
use crate::state::homework::{EditorAction, EditorState};
use crate::ui::context::AppContext;
use crate::ui::widgets::{Field, FieldKind};
use std::ops::RangeInclusive;
use yew::prelude::*;

/// The selected question, with factories for callbacks that edit it.
#[derive(Clone, Copy)]
pub struct QuestionForm<'a> {
    pub app: &'a AppContext,
    pub question: &'a Question,
}

impl QuestionForm<'_> {
    pub fn update_callback<T>(self, change: impl Fn(&mut Question, T) + 'static) -> Callback<T> {
        // The question is read when the callback runs, because a field commits on blur, just before the click.
        let app = self.app.clone();
        Callback::from(move |value| {
            let clone_selected = |editor: &EditorState| editor.draft.questions.get(editor.selected_index).cloned();
            let Some(mut question) = app.homework().editor.as_ref().and_then(clone_selected) else { return };
            change(&mut question, value);
            app.dispatch(editor_action(EditorAction::Replace(question.into())));
        })
    }

    pub fn text_callback(self, change: impl Fn(&mut Question, String) + 'static) -> Callback<String, Option<Message>> {
        let change = self.update_callback(change);
        Callback::from(move |text| {
            change.emit(text);
            None
        })
    }

    pub fn render_number_field(
        self,
        label: &'static str,
        value: u32,
        range: RangeInclusive<u32>,
        set: fn(&mut Question, u32),
    ) -> Html {
        let set = self.update_callback(set);
        let commit = Callback::from(move |text: String| match text_input::parse_u32(&text) {
            Some(number) if range.contains(&number) => {
                set.emit(number);
                None
            }
            _ => Some(Message::out_of_range(&range, text_input::excerpt(&text))),
        });
        html!(<Field label={self.app.t(label)} kind={FieldKind::Number} value={value.to_string()} {commit} />)
    }
}

/// Renders a field for `text` in the current language, with the other language's text as the placeholder.
pub fn render_localized_field(
    app: &AppContext,
    label: String,
    text: &LocalizedText,
    kind: FieldKind,
    commit: Callback<String, Option<Message>>,
) -> Html {
    html! {
        <Field {label} {kind} value={text.get_exact(app.lang).to_owned()} placeholder={text.get(app.lang).to_owned()}
            {commit} />
    }
}
