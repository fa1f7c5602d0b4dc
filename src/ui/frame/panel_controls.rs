//! The controls that open, collapse and maximize the panes.

use crate::browser::scheduler;
use crate::state::{Action, Aside, LayoutAction, Pane, Region, VisiblePanes};
use crate::ui::context::AppContext;
use crate::ui::widgets::{Icon, render_button_group, render_icon_button, render_placeholder};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

/// Returns a callback that opens or collapses a panel by `action`. That hides the pressed button, so the callback
/// then focuses the button that reverses it, which `reverse_selector` matches.
fn toggle_panel_callback(app: &AppContext, action: LayoutAction, reverse_selector: String) -> Callback<MouseEvent> {
    let app = app.clone();
    Callback::from(move |event: MouseEvent| {
        let frame = event.target_unchecked_into::<Element>().closest(".sl-frame").ok().flatten();
        app.dispatch(Action::Layout(action));
        let reverse_selector = reverse_selector.clone();
        wasm_bindgen_futures::spawn_local(async move {
            scheduler::yield_now().await;
            if let Some(button) = frame.and_then(|frame| frame.query_selector(&reverse_selector).ok()?) {
                let _ = button.unchecked_ref::<HtmlElement>().focus();
            }
        });
    })
}

pub fn render_maximize_button(app: &AppContext, pane: Pane) -> Html {
    let is_maximized = app.view_settings().layout.maximized() == Some(pane);
    let (icon, label) = match pane {
        _ if is_maximized => (Icon::Restore, "workspace.restore"),
        Pane::Setup => (Icon::Maximize, "workspace.maximize.setup"),
        Pane::Main => (Icon::Maximize, "workspace.maximize.main"),
        Pane::Details => (Icon::Maximize, "workspace.maximize.details"),
    };
    let onclick = app.action_callback(Action::Layout(LayoutAction::Maximize((!is_maximized).then_some(pane))));
    render_icon_button(icon, app.t(label), true, onclick)
}

/// Renders the buttons that maximize and collapse the side panel `pane`.
pub fn render_panel_buttons(app: &AppContext, pane: Pane) -> Html {
    let (icon, label) = match pane {
        Pane::Setup => (Icon::ChevronLeft, "workspace.collapse.setup"),
        _ => (Icon::ChevronRight, "workspace.collapse.details"),
    };
    let rail_selector = format!(".sl-rail[data-pane={}]", <&str>::from(pane));
    let collapse = toggle_panel_callback(app, LayoutAction::Collapse(pane), rail_selector);
    html! {
        <div class="sl-panel-buttons">
            {render_maximize_button(app, pane)}
            {render_icon_button(icon, app.t(label), true, collapse)}
        </div>
    }
}

/// Renders the narrow button that replaces the side panel `pane` while it is collapsed on a wide screen.
pub fn render_rail(app: &AppContext, pane: Pane, panes: VisiblePanes) -> Html {
    let (is_open, label) = match pane {
        Pane::Setup => (panes.shows_setup, "panel.setup"),
        _ => (panes.shows_details, "workspace.details"),
    };
    if is_open || panes.is_compact || panes.maximized.is_some() || !app.embed_config().allows_pane(pane) {
        return render_placeholder();
    }
    let name = <&str>::from(pane);
    let onclick =
        toggle_panel_callback(app, LayoutAction::Open(pane), format!(".sl-{name} .sl-panel-buttons > :last-child"));
    html! {
        <button class="sl-rail" data-pane={name} aria-expanded="false" {onclick}>
            <span>{app.t(label)}</span>
        </button>
    }
}

/// Renders the tabs that open one panel at a time on a compact screen. Pressing the open panel's tab collapses it.
pub fn render_panel_switcher(app: &AppContext, panes: VisiblePanes) -> Html {
    if !panes.is_compact || panes.maximized.is_some() {
        return render_placeholder();
    }
    let shows_tables = app.view_settings().aside == Aside::Tables;
    let tabs = [
        (Region::Setup, "panel.setup", Pane::Setup, panes.shows_setup, Action::Layout(LayoutAction::Open(Pane::Setup))),
        (Region::Lists, "aside.tables", Pane::Details, shows_tables, Action::SetAside(Aside::Tables)),
        (Region::Pseudocode, "aside.steps", Pane::Details, !shows_tables, Action::SetAside(Aside::Steps)),
    ];
    let regions = app.embed_config().regions;
    let options = tabs.into_iter().filter(|&(region, ..)| regions.contains(region)).map(|tab| {
        let (_, label, pane, is_selected, open_action) = tab;
        let is_open = is_selected && (pane == Pane::Setup || panes.shows_details);
        let action = if is_open { Action::Layout(LayoutAction::Collapse(pane)) } else { open_action };
        (app.t(label), is_open, app.action_callback(action))
    });
    render_button_group("sl-panels", app.t("panel.title"), options)
}
