//! The interactive tree view.

use super::camera_controller::CameraController;
use super::minimap::{Minimap, SharedPicture};
use super::overview::RunOverview;
use super::{render, request, toolbar};
use crate::i18n::Message;
use crate::layout::Point;
use crate::layout::tree::{Framing, Picture, RunLayout, Scene, Vertices, Zoom};
use crate::search::NodeId;
use crate::state::{ExplorerAction, SelectionTarget};
use crate::ui::context::{AppContext, use_app};
use crate::ui::hooks::{Gesture, Hit, ViewportHandle, use_animation_frame, use_gestures, use_size, use_viewport};
use std::rc::Rc;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub vertices: Vertices,
}

fn find_node_at(controller: &CameraController, position: Point, target: Option<(Hit, usize)>) -> Option<NodeId> {
    if let Some((_, index)) = target {
        return Some(NodeId::new(index));
    }
    let nearest = controller.picture.scene.items.get(controller.placement.nearest(position, 16.0)?)?;
    Some(nearest.content.node().filter(|_| nearest.card.is_dot)?.id)
}

/// Applies `gesture` to the camera, or returns the action that it triggers.
fn handle_gesture(app: &AppContext, controller: &mut CameraController, gesture: Gesture) -> Option<ExplorerAction> {
    let explorer = app.explorer();
    match gesture {
        Gesture::Hover(target) => {
            let state = target.zip(explorer.frame()).map(|((_, index), frame)| (NodeId::new(index), frame));
            let state = state
                .filter(|(node_id, frame)| frame.exists(*node_id))
                .map(|(node_id, frame)| frame.run.state(node_id));
            return (state != explorer.selection().hovered).then_some(ExplorerAction::Hover(state));
        }
        Gesture::Tap { target: Some((Hit::Fold, index)), .. } => {
            let node_id = NodeId::new(index);
            return Some(if explorer.selection().collapsed.contains(&node_id) {
                ExplorerAction::ToggleCollapse(node_id)
            } else {
                ExplorerAction::Focus(Some(node_id))
            });
        }
        Gesture::Tap { position, target } => {
            return Some(
                find_node_at(controller, position, target)
                    .map_or(ExplorerAction::Select(None), ExplorerAction::Activate),
            );
        }
        Gesture::DoubleTap { position, target: None } => controller.zoom_by(2.0, Some(position)),
        Gesture::Drag { delta, .. } => controller.pan(delta),
        Gesture::Zoom { factor, anchor } => controller.zoom_by(factor, Some(anchor)),
        Gesture::DoubleTap { .. } | Gesture::Drop { .. } => {}
    }
    None
}

/// Returns the node to which the arrow key `key` moves the focus: the parent, the first child, or a row neighbour.
fn find_neighbour(scene: &Scene, key: &str) -> Option<NodeId> {
    let focus = &scene.items[scene.focus];
    let nodes = || scene.items.iter().filter(|item| item.content.node().is_some());
    let row = || nodes().filter(|item| item.row_index == focus.row_index);
    let next = match key {
        "ArrowUp" => return focus.content.node()?.parent,
        "ArrowDown" => nodes().find(|item| item.parent == Some(scene.focus)),
        "ArrowLeft" => row().rfind(|item| item.centre.x < focus.centre.x),
        "ArrowRight" => row().find(|item| item.centre.x > focus.centre.x),
        _ => None,
    };
    Some(next?.content.node()?.id)
}

fn keydown_callback(app: &AppContext, controller: &ViewportHandle<CameraController>) -> Callback<KeyboardEvent> {
    let app = app.clone();
    let controller = controller.clone();
    Callback::from(move |event: KeyboardEvent| {
        let key = event.key();
        let picture = controller.borrow().picture.clone();
        let Some(focus) = picture.scene.items.get(picture.scene.focus).and_then(|item| item.content.node()) else {
            return;
        };
        if key == "Enter" {
            app.dispatch(ExplorerAction::Activate(focus.id));
        } else if event.shift_key() && key.starts_with("Arrow") {
            let next = find_neighbour(&picture.scene, &key).unwrap_or(focus.id);
            controller.borrow_mut().is_panned = false;
            app.dispatch(ExplorerAction::Focus(Some(next)));
            app.dispatch(ExplorerAction::Select(Some(SelectionTarget::Node(next))));
        } else {
            return;
        }
        event.prevent_default();
    })
}

/// Lays out the explorer's current frame for `framing`. Returns `None` if there is no frame or no space.
#[hook]
fn use_picture(app: &AppContext, vertices: Vertices, framing: Framing) -> Option<Rc<Picture>> {
    let explorer = app.explorer();
    let frame_id = explorer.frame_id();
    let selection = explorer.selection();
    let has_space = framing.size.width > 0.0 && framing.size.height > 0.0;
    let iteration = explorer.frame().and_then(|frame| frame.run.iteration_at(frame.step()));
    let run_layout_key = (
        (frame_id.run_id, iteration, explorer.is_searching(), explorer.hides_future()),
        (app.locale, vertices, request::select_dropped_successors(&explorer), selection.collapsed.clone()),
        (framing.size, framing.edge_labels),
    );
    let run_layout = use_memo(run_layout_key.clone(), |_| {
        if !has_space || explorer.hides_future() || !selection.collapsed.is_empty() {
            return None;
        }
        request::with_request(&explorer, app.locale, vertices, |frame, request| {
            RunLayout::new(frame, request, &framing)
        })?
    });
    let picture = use_memo((run_layout_key, frame_id, selection.focus, framing.zoom), |_| {
        request::with_request(&explorer, app.locale, vertices, |frame, request| {
            has_space.then(|| Rc::new(Picture::new(frame, request, &framing, (*run_layout).as_ref())))
        })?
    });
    (*picture).clone()
}

#[component]
pub fn TreeView(&Props { vertices }: &Props) -> Html {
    let app = use_app();
    let area = use_node_ref();
    let canvas = use_node_ref();
    let force_update = use_force_update();
    let edge_labels = use_state_eq(|| None);
    let measured_size = use_size(&area);
    let explorer = app.explorer();
    let controller = use_viewport((explorer.settings().camera_reset_count, vertices), || {
        // Side-by-side runs are compared by their overall shapes, so they start fitted.
        CameraController::new(if explorer.settings().mode.is_read_only() { Zoom::Fit } else { Zoom::Auto })
    });
    let zoom = controller.borrow().zoom;
    let previous = controller.borrow().picture.clone();
    // Any other layout may gain detail from the extra height.
    let size =
        if previous.has_run_layout { Framing::stabilize_size(previous.viewport, measured_size) } else { measured_size };
    let picture = use_picture(&app, vertices, Framing { size, zoom, edge_labels: *edge_labels });
    if let Some(picture) = &picture {
        let duration_ms = if explorer.selection().focus.is_some() { 300.0 } else { explorer.player().transition_ms() };
        controller.borrow_mut().set_picture(picture, duration_ms);
    }
    use_animation_frame(controller.borrow_mut().advance());
    use_gestures(&canvas, app.scroll_mode(), {
        let app = app.clone();
        let controller = controller.clone();
        Callback::from(move |gesture| {
            let action = handle_gesture(&app, &mut controller.borrow_mut(), gesture);
            match action {
                Some(action) => app.dispatch(action),
                None => force_update.force_update(),
            }
        })
    });
    let onnavigate = {
        let controller = controller.clone();
        Callback::from(move |centre| controller.update(|controller| controller.center_on(centre)))
    };
    let set_edge_labels = Callback::from(move |is_shown| edge_labels.set(Some(is_shown)));

    let shows_overview = explorer.shows_overview();
    let picture = picture.filter(|_| !shows_overview);
    let node_count = explorer.frame().map(|frame| frame.counts().nodes).unwrap_or_default();
    let label = Message::new("tree.label")
        .with_message("view", Message::new(if vertices == Vertices::Nodes { "view.tree" } else { "view.graph" }));
    let camera = controller.borrow().camera;
    let is_whole = picture.as_ref().is_some_and(|picture| camera.shows_whole_tree(picture));
    html! {
        <div class={classes!("sl-picture", explorer.awaits_pick().then_some("sl-choosing"))}>
            {toolbar::render_toolbar(&app, &controller, vertices, set_edge_labels)}
            <div ref={area} class="sl-tree-area">
                <div ref={canvas} class={classes!("sl-canvas", shows_overview.then_some("sl-covered"))} tabindex="0"
                    role="application" aria-label={app.format_message(label.count(node_count))}
                    data-fit={is_whole.then_some("whole")} onkeydown={keydown_callback(&app, &controller)}>
                    if let Some(picture) = &picture {
                        <svg class="sl-drawing" aria-hidden="true">
                            {render::render_tree(&app, picture, &controller.borrow().placement)}
                        </svg>
                    }
                </div>
                if shows_overview {
                    <RunOverview is_minimap=false />
                } else if let Some(picture) = picture.filter(|picture| picture.has_minimap) {
                    if !picture.scene.is_small && explorer.overview().is_some() {
                        <RunOverview is_minimap=true />
                    } else {
                        <Minimap view={camera.view(&picture)} picture={SharedPicture(picture.clone())} {onnavigate} />
                    }
                }
            </div>
        </div>
    }
}
