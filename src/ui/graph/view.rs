//! The interactive graph view, which is also the graph editor.

use super::camera::{CameraState, use_camera};
use super::canvas_layer::CanvasLayer;
use super::decorator::InteractiveDecorator;
use super::input::{InputAdapter, to_element, to_hit};
use super::inspector::render_value_field;
use super::render::Renderer;
use crate::browser::scheduler;
use crate::layout::graph::{DrawingInput, GraphDrawing, VisibleScene};
use crate::layout::state_index::StateIndex;
use crate::layout::{Point, Rect, graph};
use crate::problems::graph::{EdgeId, Graph};
use crate::state::Permission;
use crate::state::graph_editor::{
    GraphEditor, KeyCommand, create_graph_model, find_selected_vertex, is_h_editable, list_heuristic_segments,
};
use crate::ui::context::use_app;
use crate::ui::hooks::{
    Gesture, Hit, focus_in_app, set_pixel_properties, use_gestures, use_size, use_transition, use_viewport,
};
use crate::ui::widgets::{Icon, ViewToolbar, render_checkbox, render_icon_button};
use crate::ui::{shortcuts, svg};
use std::rc::Rc;
use web_sys::Element;
use yew::prelude::*;

const BUTTON_ZOOM_FACTOR: f64 = 1.4;

/// A memo key that compares graphs by pointer.
struct GraphIdentity(Rc<Graph>);

impl PartialEq for GraphIdentity {
    fn eq(&self, other: &GraphIdentity) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

/// Focuses a vertex or an edge. If it no longer exists, focuses the first vertex, or else the view.
fn focus_element(canvas: &NodeRef, (hit, index): (Hit, usize)) {
    let hit = if matches!(hit, Hit::Edge | Hit::Cost) { Hit::Edge } else { Hit::Vertex };
    focus_in_app(canvas, &[&format!("g[data-hit='{}']", hit.format_attribute(index)), ".sl-vertex", ".sl-canvas"]);
}

/// Returns the screen position of the inline editor for the element `(hit, index)`.
fn compute_inline_editor_position(
    adapter: &InputAdapter,
    drawing: &GraphDrawing,
    (hit, index): (Hit, usize),
) -> Option<Point> {
    let position = if hit == Hit::Cost {
        let edge = drawing.find_edge(EdgeId(index as u32))?;
        edge.cost.map_or(edge.curve.point_at(0.5), Rect::centre)
    } else {
        adapter.scene.centre(adapter.scene.vertex_id_at(index)?)
    };
    let position = position + adapter.camera.viewport.offset;
    let size = adapter.camera.viewport.size;
    Some(
        Point::new(position.x.min(size.width - 64.0).max(64.0), position.y.min(size.height - 24.0).max(34.0))
            * adapter.camera.magnification,
    )
}

#[component]
pub fn MapView() -> Html {
    let app = use_app();
    let canvas = use_node_ref();
    let overlay = use_node_ref();
    let force_update = use_force_update();
    let size = use_size(&canvas);
    let shows_heuristic_lines = use_state(|| true);
    let editor = use_mut_ref(GraphEditor::default);
    let state_index = use_mut_ref(StateIndex::default);
    let explorer = app.explorer();
    let graph = explorer.editable_graph().cloned().unwrap_or_default();
    let scenario = explorer.scenario();
    let frame_id = explorer.frame_id();
    let document_key = (explorer.settings().camera_reset_count, scenario.problem.kind());
    // An open inline field belongs to the graph on which it was opened.
    use_memo(document_key, |_| editor.take());
    let camera_state = use_viewport((document_key, size.width), CameraState::default);
    let layout_inputs = || {
        (
            GraphIdentity(graph.clone()),
            (scenario.strategy.algorithm, explorer.displayed_algorithm()),
            scenario.strategy.f.clone(),
            explorer.displayed_heuristic(),
            explorer.settings().mode.shows_search(),
            // The values of a Python heuristic arrive after its source.
            (explorer.job().cloned(), explorer.is_awaiting_python(), explorer.enumeration().is_pending()),
        )
    };
    let model = use_memo(layout_inputs(), |_| create_graph_model(&graph, &explorer));
    let (mut camera, is_following) = use_camera(&camera_state.borrow(), &model, layout_inputs(), size, frame_id);
    let viewport = camera.viewport.size;
    let window = graph::is_large(&graph).then(|| graph::window(camera.viewport.scaled_visible_rect()));
    let scene_inputs = || (layout_inputs(), camera.layout_key(), window);
    let scene = use_memo(scene_inputs(), |_| VisibleScene::new(&model, &camera, window.unwrap_or_default()));
    use_memo(frame_id.run_id, |_| state_index.take());
    let replayed_node = explorer.replayed_node();
    let marks = use_memo((frame_id, replayed_node), |_| {
        explorer.graph_overlay(&mut state_index.borrow_mut()).unwrap_or_default()
    });
    let selected = find_selected_vertex(&explorer);
    let drawing = use_memo((scene_inputs(), frame_id, replayed_node, selected), |_| {
        GraphDrawing::new(DrawingInput { model: &model, scene: &scene, marks: &marks, selected })
    });
    let heuristic_inputs = (layout_inputs(), frame_id, replayed_node, explorer.selected_state());
    let heuristic_segments = use_memo(heuristic_inputs, |_| list_heuristic_segments(&explorer));
    let transition_progress = use_transition((frame_id, replayed_node), explorer.player().transition_ms() * 1.6);

    // If only part of the graph is visible, the camera follows the current vertex.
    let last_offset = use_mut_ref(|| camera.viewport.offset);
    let start_offset = *use_memo((frame_id, replayed_node), |_| *last_offset.borrow());
    let followed =
        marks.current.or(graph.starts.first().copied()).and_then(|vertex| scene.vertex_id_at(vertex.index()));
    if is_following {
        let point = followed.map_or(scene.bounds.centre(), |vertex| scene.centre(vertex));
        let offset = camera.compute_centering_offset(point, scene.bounds);
        camera.viewport.offset = start_offset.lerp(offset, transition_progress);
    }
    last_offset.replace(camera.viewport.offset);

    let adapter = InputAdapter {
        app: app.clone(),
        editor: editor.clone(),
        camera_state,
        model,
        scene,
        marks,
        camera: camera.clone(),
    };
    let command_callback = |command: fn(&InputAdapter)| {
        let adapter = adapter.clone();
        let force_update = force_update.clone();
        Callback::from(move |_| {
            command(&adapter);
            force_update.force_update();
        })
    };
    use_gestures(&canvas, app.scroll_mode(), {
        let adapter = adapter.clone();
        let force_update = force_update.clone();
        Callback::from(move |gesture: Gesture| {
            adapter.handle_gesture(gesture);
            force_update.force_update();
        })
    });
    let onkeydown = {
        let adapter = adapter.clone();
        let force_update = force_update.clone();
        let canvas = canvas.clone();
        move |event: KeyboardEvent| {
            // After a click, Space and the horizontal arrow keys remain playback shortcuts.
            let is_keyboard_focus = !shortcuts::has_pointer_focus(&event) || event.shift_key();
            let is_playback_shortcut =
                !is_keyboard_focus && matches!(event.key().as_str(), " " | "ArrowLeft" | "ArrowRight");
            if is_playback_shortcut || adapter.app.explorer().settings().mode.is_read_only() {
                return;
            }
            let Some(target) = Hit::from_event(&event).and_then(to_element) else { return };
            let Some(command) = KeyCommand::from_key(&event.key(), event.shift_key()) else { return };
            let next = adapter.handle_key(command, target);
            event.prevent_default();
            force_update.force_update();
            let canvas = canvas.clone();
            let opens_inspector = !adapter.app.explorer().awaits_pick();
            wasm_bindgen_futures::spawn_local(async move {
                scheduler::render_now();
                match command {
                    KeyCommand::Activate if opens_inspector => focus_in_app(&canvas, &[".sl-inspector"]),
                    KeyCommand::EditValue => {}
                    _ => focus_element(&canvas, to_hit(next)),
                }
            });
        }
    };

    let edited_element = editor.borrow().edited_value();
    let edited_value = edited_element.map(to_hit);
    let editor_position =
        edited_value.and_then(|edited_value| compute_inline_editor_position(&adapter, &drawing, edited_value));
    use_effect_with((overlay.clone(), editor_position), |(overlay, editor_position)| {
        if let Some(position) = editor_position {
            set_pixel_properties(overlay, &[("--x", position.x), ("--y", position.y)]);
        }
    });
    let ondone = {
        let editor = editor.clone();
        let force_update = force_update.clone();
        let canvas = canvas.clone();
        let overlay = overlay.clone();
        Callback::from(move |()| {
            if overlay.cast::<Element>().is_some_and(|overlay| overlay.matches(":focus-within").unwrap_or_default())
                && let Some(element) = edited_value
            {
                focus_element(&canvas, element);
            }
            if let Some(element) = edited_element {
                editor.borrow_mut().finish_editing(element);
            }
            force_update.force_update();
        })
    };

    let view = camera.viewport.scaled_visible_rect();
    let is_whole = adapter.scene.is_legible() && view.inflate(0.5).union(adapter.scene.bounds) == view.inflate(0.5);
    let is_editable = !explorer.settings().mode.is_read_only() && app.embed_config().may_change(Permission::Problem);
    let decorator = InteractiveDecorator {
        app: &app,
        graph: &graph,
        marks: &adapter.marks,
        tab_stop: drawing.nodes.iter().find(|node| node.outline.bounds.overlaps(view)).map(|node| node.vertex),
        has_edge_handles: is_editable && !explorer.awaits_pick(),
        is_h_editable: is_h_editable(&explorer),
    };
    let renderer = Renderer {
        graph: &graph,
        drawing: &drawing,
        decorator: &decorator,
        view,
        heuristic_segments: if *shows_heuristic_lines { &heuristic_segments } else { &[] },
        transition_progress,
    };
    let options = explorer.displayed_heuristic().filter(|_| !explorer.settings().mode.is_read_only()).map(|_| {
        let is_checked = *shows_heuristic_lines;
        let setter = shows_heuristic_lines.setter();
        let onchange = Callback::from(move |_| setter.set(!is_checked));
        render_checkbox(app.t("graph_view.heuristic_lines"), is_checked, onchange)
    });
    let zoom_out = command_callback(|adapter| adapter.zoom(1.0 / BUTTON_ZOOM_FACTOR));
    let zoom_in = command_callback(|adapter| adapter.zoom(BUTTON_ZOOM_FACTOR));
    let pending_edge_path = editor.borrow().pending_edge().and_then(|(from, to)| {
        Some(svg::format_polyline([adapter.scene.centre(adapter.scene.vertex_id_at(from.index())?), to]))
    });
    html! {
        <div class={classes!("sl-picture", explorer.awaits_pick().then_some("sl-choosing"))}>
            <div ref={canvas} class="sl-canvas" tabindex="-1" role="application" data-fit={is_whole.then_some("whole")}
                aria-label={app.t(if explorer.settings().mode.is_read_only() { "view.map" } else { "map.label" })}
                {onkeydown}>
                if adapter.scene.detailed().is_none() && viewport.width > 0.0 {
                    <CanvasLayer scene={adapter.scene.clone()} marks={adapter.marks.clone()}
                        offset={camera.viewport.offset} size={viewport} />
                }
                <svg class="sl-drawing" viewBox={svg::format_view_box(viewport)}>
                    <g transform={svg::format_translate(camera.viewport.offset)}>
                        <path class="sl-pending-edge" d={pending_edge_path} />
                        if viewport.width > 0.0 { {renderer.render()} }
                    </g>
                </svg>
            </div>
            if graph.vertices.is_empty() { <p class="sl-empty">{app.t("map.empty")}</p> }
            for (hit, index) in edited_value.filter(|_| editor_position.is_some()) {
                // The field commits on blur. If it rejects the text then, it must close nevertheless.
                <div key={hit.format_attribute(index)} ref={overlay.clone()} class="sl-typing"
                    onfocusout={ondone.reform(drop)}>
                    {render_value_field(&app, &graph, (hit, index), Some(ondone.clone()))}</div>
            }
            <ViewToolbar {options}>
                {render_icon_button(Icon::Minus, app.t("camera.out"), true, zoom_out)}
                {render_icon_button(Icon::Plus, app.t("camera.in"), true, zoom_in)}
                {render_icon_button(Icon::Fit, app.t("camera.fit"), true, command_callback(InputAdapter::fit_graph))}
            </ViewToolbar>
        </div>
    }
}
