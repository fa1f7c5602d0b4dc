//! The controls of a picture. They are laid out outside its canvas, so they never cover a node.

use super::{Icon, Menu};
use crate::ui::context::use_app;
use web_sys::Element;
use yew::prelude::*;

/// The Yew context that names the element into which a [`ViewToolbar`] renders.
#[derive(Clone, Default, PartialEq)]
pub struct ToolbarSlot(pub Option<Element>);

#[derive(Properties, PartialEq)]
pub struct Props {
    /// The icon buttons that are always visible.
    pub children: Html,
    /// The contents of the "View options" menu.
    #[prop_or_default]
    pub options: Option<Html>,
}

/// Renders into the enclosing [`ToolbarSlot`], or as a row above the canvas if there is none.
#[component]
pub fn ViewToolbar(Props { children, options }: &Props) -> Html {
    let app = use_app();
    let slot = use_context::<ToolbarSlot>().unwrap_or_default();
    let toolbar = html! {
        <div class="sl-view-toolbar">
            {children.clone()}
            if let Some(options) = options {
                <Menu label={app.t("workspace.view_options")} icon={Icon::More}>{options.clone()}</Menu>
            }
        </div>
    };
    match slot.0 {
        Some(element) => html!(<div hidden=true>{create_portal(toolbar, element)}</div>),
        None => toolbar,
    }
}
