//! A read-only text area with a Copy button.

use crate::browser::download;
use crate::ui::context::use_app;
use crate::ui::widgets::FloatingError;
use web_sys::{HtmlElement, HtmlTextAreaElement};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub label: AttrValue,
    pub text: AttrValue,
    #[prop_or(3)]
    pub rows: u32,
    /// Additional buttons, rendered after the Copy button.
    #[prop_or_default]
    pub children: Html,
}

/// If the browser denies clipboard access, the text is left selected so that the user can copy it manually.
#[component]
pub fn CopyBox(Props { label, text, rows, children }: &Props) -> Html {
    let app = use_app();
    let textarea = use_node_ref();
    let button = use_node_ref();
    let last_attempt = use_state(|| None::<(AttrValue, bool)>);
    let outcome =
        last_attempt.as_ref().filter(|(attempted_text, _)| attempted_text == text).map(|&(_, succeeded)| succeeded);
    let onclick = {
        let textarea = textarea.clone();
        let button = button.clone();
        let text = text.clone();
        move |_| {
            // Some browsers copy only while something is selected.
            if let Some(textarea) = textarea.cast::<HtmlTextAreaElement>() {
                let _ = textarea.focus();
            }
            let succeeded = download::copy_to_clipboard(text.to_string());
            if succeeded && let Some(button) = button.cast::<HtmlElement>() {
                let _ = button.focus();
            }
            last_attempt.set(Some((text.clone(), succeeded)));
        }
    };
    let onfocus = |event: FocusEvent| event.target_unchecked_into::<HtmlTextAreaElement>().select();
    html! {
        <div class="sl-copy">
            <label class="sl-field">
                <span>{label}</span>
                <textarea ref={textarea} readonly=true rows={rows.to_string()} value={text} aria-label={label}
                    {onfocus} />
            </label>
            <div class="sl-buttons">
                <button ref={button} class="sl-button sl-primary" {onclick}>{app.t("copy.copy")}</button>
                {children.clone()}
                <span role="status" class="sl-hint sl-inline-status">
                    if outcome == Some(true) { {app.t("copy.copied")} }
                </span>
                if outcome == Some(false) { <FloatingError>{app.t("copy.by_hand")}</FloatingError> }
            </div>
        </div>
    }
}
