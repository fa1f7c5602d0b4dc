//! A validated text field. Text is validated when it is committed, and invalid text is retained until it is corrected.

use crate::i18n::Message;
use crate::ui::context::use_app;
use crate::ui::hooks::use_deferred_blur;
use crate::ui::widgets::{CallbackExt, FloatingError};
use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::window;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, HtmlInputElement};
use yew::prelude::*;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum FieldKind {
    #[default]
    Text,
    Number,
    /// A multi-line text area. Pasted text is committed immediately.
    Multiline,
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub label: AttrValue,
    pub value: AttrValue,
    /// Applies the text and returns `None`, or returns a validation error.
    pub commit: Callback<String, Option<Message>>,
    /// Like `commit`, but called on each keystroke. It must reject text that may be incomplete. Its error is not shown.
    #[prop_or_default]
    pub preview: Option<Callback<String, Option<Message>>>,
    #[prop_or_default]
    pub kind: FieldKind,
    #[prop_or_default]
    pub placeholder: AttrValue,
    /// If set, the field takes the focus when it is mounted, and calls this when editing ends.
    #[prop_or_default]
    pub ondone: Option<Callback<()>>,
}

#[derive(Clone, PartialEq)]
struct Draft {
    text: AttrValue,
    error: Option<Message>,
}

/// Returns `true` if `event` inserted text in bulk. Scripts and autofill send a plain `Event` with no input type.
pub fn is_pasted(event: &InputEvent) -> bool {
    !event.is_instance_of::<InputEvent>()
        || event.input_type() == "insertFromPaste"
        || event.input_type() == "insertText" && event.data().is_some_and(|data| data.chars().count() > 1)
}

#[component]
pub fn Field(props: &Props) -> Html {
    let app = use_app();
    let input = use_node_ref();
    let force_update = use_force_update();
    let draft = use_mut_ref(|| None::<Draft>);
    // An external change of `value` discards the draft. A change caused by the draft does not.
    let is_change_from_draft = use_mut_ref(|| false);
    use_memo(props.value.clone(), |_| {
        if !is_change_from_draft.take() {
            draft.take();
        }
    });
    is_change_from_draft.take();
    // Yew reuses the component for another document, or for another field, whose `value` may be the same.
    use_memo((app.history().present().identity.clone(), props.label.clone()), |_| drop(draft.take()));
    use_effect_with((input.clone(), props.ondone.is_some()), |(input, should_autofocus)| {
        if *should_autofocus && let Some(input) = input.cast::<HtmlInputElement>() {
            let _ = HtmlElement::focus(&input);
            input.select();
        }
    });

    let oninput = {
        let draft = draft.clone();
        let commit = props.commit.clone();
        let preview = props.preview.clone();
        let force_update = force_update.clone();
        move |event: InputEvent| {
            let text = event.target_unchecked_into::<HtmlInputElement>().value();
            let is_complete = is_pasted(&event);
            let result = preview.as_ref().map(|preview| if is_complete { &commit } else { preview }.emit(text.clone()));
            is_change_from_draft.replace(matches!(result, Some(None)));
            let error = result.flatten().filter(|_| is_complete);
            draft.replace(Some(Draft { text: text.into(), error }));
            force_update.force_update();
        }
    };
    let finish_editing = {
        let draft = draft.clone();
        let commit = props.commit.clone();
        let ondone = props.ondone.clone();
        Callback::from(move |should_commit: bool| {
            let rejected_draft = draft
                .take()
                .filter(|_| should_commit)
                .and_then(|Draft { text, .. }| Some(Draft { error: Some(commit.emit(text.to_string())?), text }));
            if let (None, Some(ondone)) = (&rejected_draft, &ondone) {
                ondone.emit(());
            }
            draft.replace(rejected_draft);
            force_update.force_update();
        })
    };
    // Leaving the page sends no blur event. The capture phase runs before the listener that writes the autosave.
    use_effect_with((draft.borrow().is_some(), finish_editing.clone()), |(has_draft, finish_editing)| {
        let finish_editing = finish_editing.clone();
        let options = EventListenerOptions::run_in_capture_phase();
        let listener = has_draft.then(|| {
            EventListener::new_with_options(&window(), "pagehide", options, move |_| finish_editing.emit(true))
        });
        move || drop(listener)
    });
    let is_single_line = props.kind != FieldKind::Multiline;
    let onkeydown = finish_editing.filter_map_input(move |event: KeyboardEvent| match event.key().as_str() {
        "Enter" if is_single_line => Some(true),
        "Escape" => Some(false),
        _ => None,
    });
    let onblur = use_deferred_blur(draft.borrow().is_some(), finish_editing.reform(|()| true));

    let Draft { text, error } = draft.borrow().clone().unwrap_or(Draft { text: props.value.clone(), error: None });
    let invalid = error.is_some().then_some("true");
    html! {
        <div class="sl-field">
            <label>
                <span>{&props.label}</span>
                if is_single_line {
                    <input ref={input} type="text" value={text} placeholder={&props.placeholder} aria-invalid={invalid}
                        inputmode={(props.kind == FieldKind::Number).then_some("decimal")} autocomplete="off"
                        autocapitalize="off" spellcheck="false" {oninput} {onkeydown} {onblur} />
                } else {
                    <textarea value={text} aria-label={&props.label} aria-invalid={invalid} rows="2" spellcheck="false"
                        {oninput} {onkeydown} {onblur} />
                }
            </label>
            if let Some(error) = error {
                <FloatingError>{app.render_message(&error)}</FloatingError>
            }
        </div>
    }
}
