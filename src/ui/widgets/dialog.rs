//! A modal dialog that is open while it is mounted. It traps the focus and disables the app's shortcuts.

use super::{CallbackExt, Icon, render_icon_button};
use crate::ui::context::use_app;
use web_sys::HtmlDialogElement;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub title: AttrValue,
    /// Called on Escape and by the close button. The parent must then unmount the dialog.
    pub onclose: Callback<()>,
    /// The class `sl-wide` makes the dialog fill most of the screen.
    #[prop_or_default]
    pub class: Classes,
    /// Laid out in a scrollable column. A child with `autofocus` receives the initial focus.
    pub children: Html,
}

#[component]
pub fn Dialog(Props { title, onclose, class, children }: &Props) -> Html {
    let app = use_app();
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| {
        let dialog = node.cast::<HtmlDialogElement>();
        if let Some(dialog) = &dialog {
            let _ = dialog.show_modal();
        }
        // `close` restores the previous focus; removing the element does not.
        move || {
            if let Some(dialog) = &dialog {
                dialog.close();
            }
        }
    });
    let dialog_ref = node.clone();
    // Yew also delivers the `close` events of nested dialogs, which must be ignored.
    let on_dialog_close = onclose
        .filter_map_input(move |event: Event| (event.target() == dialog_ref.get().map(Into::into)).then_some(()));
    html! {
        <dialog ref={node} class={classes!("sl-dialog", class.clone())} aria-label={title} onclose={on_dialog_close}>
            <div class="sl-heading">
                <h2>{title}</h2>
                {render_icon_button(Icon::Close, app.t("main_panel.dismiss"), true, onclose.reform(drop))}
            </div>
            <div class="sl-dialog-body">{children.clone()}</div>
        </dialog>
    }
}
