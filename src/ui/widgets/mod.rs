//! Generic controls that are independent of search.

mod confirm;
mod copy;
mod dialog;
mod field;
mod floating_error;
mod icon;
mod menu;
mod select;
mod slider;
mod table_export;
mod view_toolbar;
mod virtual_list;

pub use confirm::Confirm;
pub use copy::CopyBox;
pub use dialog::Dialog;
pub use field::{Field, FieldKind, is_pasted};
pub use floating_error::FloatingError;
pub use icon::Icon;
pub use menu::Menu;
pub use select::{render_grouped_select, render_named_select, render_select};
pub use slider::Slider;
pub use table_export::TableExport;
pub use view_toolbar::{ToolbarSlot, ViewToolbar};
pub use virtual_list::{ROW_HEIGHT, use_virtual_rows};

use crate::i18n::Message;
use yew::prelude::*;

pub trait CallbackExt<T> {
    /// Returns a callback that passes each event to `filter_map`, and emits the result if it is `Some`.
    fn filter_map_input<E>(&self, filter_map: impl Fn(E) -> Option<T> + 'static) -> Callback<E>;
}

impl<T: 'static> CallbackExt<T> for Callback<T> {
    fn filter_map_input<E>(&self, filter_map: impl Fn(E) -> Option<T> + 'static) -> Callback<E> {
        let callback = self.clone();
        Callback::from(move |event| {
            if let Some(value) = filter_map(event) {
                callback.emit(value);
            }
        })
    }
}

/// Renders a hidden placeholder for a component with no content. Yew can lose its DOM insertion point, and panic,
/// if a new component is mounted directly before one that has no DOM node.
pub fn render_placeholder() -> Html {
    html!(<div hidden=true />)
}

pub fn render_button(label: impl Into<Html>, onclick: Callback<MouseEvent>) -> Html {
    html!(<button class="sl-button" {onclick}>{label.into()}</button>)
}

/// Renders an icon button. It remains focusable when `enabled` is `false`, so keyboard shortcuts keep working.
pub fn render_icon_button(icon: Icon, label: &'static str, enabled: bool, onclick: Callback<MouseEvent>) -> Html {
    html! {
        <button class="sl-button sl-square" aria-label={label} title={label}
            aria-disabled={(!enabled).then_some("true")}
            onclick={enabled.then_some(onclick)}>
            {icon.render()}
        </button>
    }
}

pub fn render_delete_button(app: &super::context::AppContext, name: &str, onconfirm: Callback<()>) -> Html {
    let labels =
        ["library.delete", "library.really_delete"].map(|key| app.format_message(Message::new(key).with("name", name)));
    html!(<Confirm {labels} faces={[Icon::Trash.render(), app.t("library.sure").into()]} {onconfirm} />)
}

pub fn render_toggle(label: &'static str, is_pressed: bool, onclick: Callback<MouseEvent>) -> Html {
    html!(<button class="sl-button" aria-pressed={is_pressed.to_string()} {onclick}>{label}</button>)
}

pub fn render_checkbox(label: &'static str, checked: bool, onchange: Callback<Event>) -> Html {
    html!(<label class="sl-check"><input type="checkbox" {checked} {onchange} />{label}</label>)
}

/// Renders a group of mutually exclusive buttons. Each of `options` is `(text, is_pressed, onclick)`.
pub fn render_button_group(
    class: &'static str,
    label: &'static str,
    options: impl IntoIterator<Item = (&'static str, bool, Callback<MouseEvent>)>,
) -> Html {
    html! {
        <div {class} role="group" aria-label={label}>
            for (text, is_pressed, onclick) in options {
                <button aria-pressed={is_pressed.to_string()} {onclick}>{text}</button>
            }
        </div>
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Severity {
    Success,
    Info,
    Warning,
    Error,
}

/// Renders `content` in a callout that indicates `severity` by both icon and colour.
pub fn render_callout(severity: Severity, content: Html) -> Html {
    let (class, icon) = match severity {
        Severity::Success => ("sl-good", Icon::Check),
        Severity::Info => ("sl-plain", Icon::Info),
        Severity::Warning => ("sl-caution", Icon::Warning),
        Severity::Error => ("sl-bad", Icon::Warning),
    };
    html!(<div class={classes!("sl-callout", class)}>{icon.render()}<div>{content}</div></div>)
}
