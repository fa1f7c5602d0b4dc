//! A text input of an answer. Its parse error is hidden while the student is typing.

use crate::i18n::Message;
use crate::ui::context::use_app;
use crate::ui::widgets::{FloatingError, is_pasted};
use web_sys::HtmlInputElement;
use yew::prelude::*;

/// The type of value in one input cell of an answer.
#[derive(Clone, Copy, PartialEq)]
pub enum CellType {
    Number,
    States,
}

#[derive(Properties, PartialEq)]
pub struct Props {
    /// The `data-cell` attribute, by which a focus request finds the input.
    pub cell_id: AttrValue,
    pub value: AttrValue,
    pub label: AttrValue,
    pub placeholder: AttrValue,
    pub cell_type: CellType,
    pub uses_number_pad: bool,
    pub error: Option<Message>,
    pub oninput: Callback<String>,
    pub onfocus: Option<Callback<FocusEvent>>,
}

#[component]
pub fn AnswerInput(props: &Props) -> Html {
    let app = use_app();
    let is_typing = use_state_eq(|| false);
    let error = props.error.as_ref().filter(|_| !*is_typing);
    let oninput = {
        let is_typing = is_typing.setter();
        props.oninput.reform(move |event: InputEvent| {
            is_typing.set(!is_pasted(&event));
            event.target_unchecked_into::<HtmlInputElement>().value()
        })
    };
    let onkeydown = {
        let is_typing = is_typing.setter();
        move |event: KeyboardEvent| {
            if event.key() == "Enter" {
                is_typing.set(false);
            }
        }
    };
    html! {
        <div class="sl-hw-input">
            <input type="text" data-cell={&props.cell_id} value={&props.value} aria-label={&props.label}
                class={if props.cell_type == CellType::Number { "sl-hw-number" } else { "sl-hw-names" }}
                placeholder={&props.placeholder} aria-invalid={error.is_some().then_some("true")}
                inputmode={props.uses_number_pad.then_some("decimal")} autocomplete="off" autocapitalize="off"
                autocorrect="off" spellcheck="false" {oninput} {onkeydown} onfocus={props.onfocus.clone()}
                onblur={move |_| is_typing.set(false)} />
            if let Some(error) = error { <FloatingError>{app.render_message(error)}</FloatingError> }
        </div>
    }
}
