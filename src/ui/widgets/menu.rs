//! A button that opens a popover. Clicking a descendant with `data-closes` closes it.

use super::Icon;
use crate::ui::widgets::CallbackExt;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, Node};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub label: &'static str,
    /// Replaces the label.
    #[prop_or_default]
    pub icon: Option<Icon>,
    pub children: Html,
}

#[component]
pub fn Menu(Props { label, icon, children }: &Props) -> Html {
    let is_open = use_state_eq(|| false);
    let container = use_node_ref();
    let trigger = use_node_ref();
    let close = {
        let is_open = is_open.clone();
        let trigger = trigger.clone();
        Callback::from(move |()| {
            is_open.set(false);
            if let Some(trigger) = trigger.cast::<HtmlElement>() {
                let _ = trigger.focus();
            }
        })
    };
    let was_open = *is_open;
    let onkeydown = close.filter_map_input(move |event: KeyboardEvent| {
        (was_open && event.key() == "Escape").then(|| event.prevent_default())
    });
    let onclick = close.filter_map_input(|event: MouseEvent| {
        event.target_unchecked_into::<Element>().closest("[data-closes]").ok().flatten().map(drop)
    });
    let onfocusout = {
        let is_open = is_open.clone();
        let container = container.clone();
        move |event: FocusEvent| {
            let next = event.related_target().and_then(|next| next.dyn_into::<Node>().ok());
            if next.is_some() && container.get().is_some_and(|container| !container.contains(next.as_ref())) {
                is_open.set(false);
            }
        }
    };
    html! {
        <div ref={container} class="sl-menu" {onkeydown} {onclick} {onfocusout}>
            <button ref={trigger}
                class={classes!("sl-button", icon.map(|_| "sl-square"))}
                aria-expanded={was_open.to_string()}
                aria-label={icon.map(|_| *label)} title={icon.map(|_| *label)}
                onclick={move |_| is_open.set(!was_open)}>
                {icon.map_or_else(|| (*label).into(), Icon::render)}
            </button>
            if was_open {
                <div class="sl-backdrop" data-closes=""></div>
                <div class="sl-popover" role="group" aria-label={*label} tabindex="-1">{children.clone()}</div>
            }
        </div>
    }
}
