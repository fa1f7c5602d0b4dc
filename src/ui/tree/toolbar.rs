//! The tree view's zoom buttons and options.

use super::camera_controller::CameraController;
use crate::layout::tree::{Vertices, Zoom};
use crate::state::ExplorerAction;
use crate::ui::context::AppContext;
use crate::ui::hooks::ViewportHandle;
use crate::ui::widgets::{Icon, ViewToolbar, render_checkbox, render_icon_button};
use yew::prelude::*;

const BUTTON_ZOOM_FACTOR: f64 = 1.5;

/// Renders the toolbar. `set_edge_labels` receives the user's choice of whether edges are labelled.
pub fn render_toolbar(
    app: &AppContext,
    controller: &ViewportHandle<CameraController>,
    vertices: Vertices,
    set_edge_labels: Callback<bool>,
) -> Html {
    let explorer = app.explorer();
    let picture = controller.borrow().picture.clone();
    let shows_overview = explorer.shows_overview();
    let has_overview = explorer.overview().is_some();
    // Returns a callback that applies `change` to the camera, and leaves the overview.
    let camera_callback = |change: fn(&mut CameraController)| {
        let app = app.clone();
        let controller = controller.clone();
        Callback::from(move |_: MouseEvent| {
            controller.update(change);
            if shows_overview {
                app.dispatch(ExplorerAction::ShowOverview(false));
            }
        })
    };
    let zoom_in = if shows_overview {
        app.action_callback(ExplorerAction::ShowOverview(false))
    } else {
        camera_callback(|controller| controller.zoom_by(BUTTON_ZOOM_FACTOR, None))
    };
    let zoom_out = if picture.is_fitted {
        app.action_callback(ExplorerAction::ShowOverview(true))
    } else {
        camera_callback(|controller| controller.zoom_by(BUTTON_ZOOM_FACTOR.recip(), None))
    };
    let can_zoom_in = shows_overview || controller.borrow().can_zoom_in();
    let can_zoom_out = !shows_overview && (!picture.is_fitted || (has_overview && !picture.scene.is_complete));
    let fit = camera_callback(|controller| controller.reset(Zoom::Fit));
    let reset_camera = if explorer.frame().is_some_and(|frame| frame.is_last()) {
        camera_callback(|controller| controller.reset(Zoom::Legible))
    } else {
        camera_callback(|controller| controller.reset(Zoom::Auto))
    };
    let clear_focus = app.action_callback(ExplorerAction::Focus(None));
    let follow = move |event: MouseEvent| {
        reset_camera.emit(event.clone());
        clear_focus.emit(event);
    };
    let shows_edge_labels = picture.shows_edge_labels;
    let options = html! {
        <>
            if vertices == Vertices::Nodes {
                {render_checkbox(
                    app.t("main_panel.discarded"),
                    explorer.settings().shows_dropped_successors,
                    app.action_callback(ExplorerAction::ToggleDroppedSuccessors),
                )}
            }
            // Dots have no edge labels.
            if picture.scene.items.iter().all(|item| !item.card.is_dot) {
                {render_checkbox(
                    app.t("tree.show_edge_labels"),
                    shows_edge_labels,
                    set_edge_labels.reform(move |_| !shows_edge_labels),
                )}
            }
            if has_overview {
                {render_checkbox(
                    app.t("camera.whole"),
                    shows_overview,
                    app.action_callback(ExplorerAction::ShowOverview(!shows_overview)),
                )}
            }
            <button class="sl-menu-item" data-closes="" onclick={follow}>
                {Icon::Follow.render()}{app.t("camera.follow")}
            </button>
        </>
    };
    html! {
        <ViewToolbar {options}>
            {render_icon_button(Icon::Minus, app.t("camera.out"), can_zoom_out, zoom_out)}
            {render_icon_button(Icon::Plus, app.t("camera.in"), can_zoom_in, zoom_in)}
            {render_icon_button(Icon::Fit, app.t("camera.fit"), true, fit)}
        </ViewToolbar>
    }
}
