//! Translates gestures into inputs of the graph editor, and its effects into actions.

use super::camera::CameraState;
use crate::layout::Point;
use crate::layout::graph::{Camera, GraphModel, Marks, VisibleScene};
use crate::problems::graph::{EdgeId, GraphEdit, VertexId};
use crate::state::graph_editor::{EditorContext, EditorMode, Effect, Element, GraphEditor, KeyCommand, PointerInput};
use crate::state::{Action, Edit, ExplorerAction, Permission};
use crate::ui::context::AppContext;
use crate::ui::hooks::{Gesture, Hit, ViewportHandle};
use std::cell::RefCell;
use std::rc::Rc;

/// Converts a parsed `data-hit` attribute to the element that it identifies, if it is part of a graph.
pub fn to_element((hit, index): (Hit, usize)) -> Option<Element> {
    let vertex = VertexId(index as u32);
    let edge = EdgeId(index as u32);
    match hit {
        Hit::Vertex => Some(Element::Vertex(vertex)),
        Hit::EdgeHandle => Some(Element::EdgeHandle(vertex)),
        Hit::Name => Some(Element::Name(vertex)),
        Hit::H => Some(Element::H(vertex)),
        Hit::Edge => Some(Element::Edge(edge)),
        Hit::Cost => Some(Element::Cost(edge)),
        Hit::Node | Hit::Fold | Hit::Tile => None,
    }
}

/// The inverse of [`to_element`].
pub fn to_hit(element: Element) -> (Hit, usize) {
    match element {
        Element::Vertex(vertex) => (Hit::Vertex, vertex.index()),
        Element::EdgeHandle(vertex) => (Hit::EdgeHandle, vertex.index()),
        Element::Name(vertex) => (Hit::Name, vertex.index()),
        Element::H(vertex) => (Hit::H, vertex.index()),
        Element::Edge(edge) => (Hit::Edge, edge.index()),
        Element::Cost(edge) => (Hit::Cost, edge.index()),
    }
}

/// Connects the editor to one render of the view.
#[derive(Clone)]
pub struct InputAdapter {
    pub app: AppContext,
    pub editor: Rc<RefCell<GraphEditor>>,
    pub camera_state: ViewportHandle<CameraState>,
    pub model: Rc<GraphModel>,
    pub scene: Rc<VisibleScene>,
    pub marks: Rc<Marks>,
    /// The camera of this render.
    pub camera: Camera,
}

impl InputAdapter {
    fn create_context(&self) -> EditorContext<'_> {
        let explorer = self.app.explorer();
        let embed_config = self.app.embed_config();
        EditorContext {
            graph: &self.model.graph,
            positions: &self.model.positions,
            scene: &self.scene,
            marks: &self.marks,
            viewport: self.camera.viewport,
            mode: EditorMode {
                is_read_only: explorer.settings().mode.is_read_only(),
                is_locked: !embed_config.may_change(Permission::Problem),
                awaits_pick: explorer.awaits_pick(),
                hides_future: explorer.hides_future(),
            },
        }
    }

    fn apply_effect(&self, effect: Effect) {
        match effect {
            Effect::Edit(edit) => self.dispatch_edit(edit, Action::Edit),
            Effect::Adjust(edit) => self.dispatch_edit(edit, Action::Adjust),
            Effect::EndAdjusting => self.app.dispatch(Action::EndAdjusting),
            Effect::Select(target) => self.app.dispatch(ExplorerAction::Select(target)),
            Effect::Pick(node) => self.app.dispatch(ExplorerAction::Activate(node)),
            Effect::Hover(vertex) => {
                let vertices_are_states = self.app.explorer().graph().is_some();
                let state = if vertices_are_states { vertex.map(|vertex| vertex.state()) } else { None };
                self.app.set_hovered_state(state);
            }
            Effect::Notify(message) => self.app.dispatch(Action::SetNotice(Some(message))),
            Effect::Pan(delta) => self.move_camera(|mut camera| {
                camera.viewport = camera.viewport.pan(delta);
                camera
            }),
        }
    }

    /// Dispatches `edit` wrapped in `action`, and pins the camera so that the graph does not move under the pointer.
    fn dispatch_edit(&self, edit: GraphEdit, action: fn(Edit) -> Action) {
        self.camera_state.borrow_mut().manual_camera = Some(self.camera.clone());
        self.app.dispatch(action(Edit::Graph(edit)));
    }

    /// Applies `change` to the latest camera. Several gestures may arrive between renders.
    fn move_camera(&self, change: impl FnOnce(Camera) -> Camera) {
        let mut state = self.camera_state.borrow_mut();
        state.manual_camera = Some(change(state.manual_camera.take().unwrap_or_else(|| self.camera.clone())));
    }

    fn zoom_at(&self, factor: f64, anchor: Point) {
        self.move_camera(|camera| camera.zoom(&self.model, factor, anchor));
    }

    /// Zooms by `factor` about the centre of the viewport.
    pub fn zoom(&self, factor: f64) {
        self.zoom_at(factor, self.camera.viewport.size.half());
    }

    pub fn fit_graph(&self) {
        *self.camera_state.borrow_mut() = CameraState { manual_camera: None, is_fit_requested: true };
    }

    pub fn handle_gesture(&self, gesture: Gesture) {
        let input = match gesture.to_scaled(1.0 / self.camera.magnification) {
            Gesture::Zoom { factor, anchor } => {
                self.zoom_at(factor, anchor);
                return;
            }
            Gesture::Hover(target) => PointerInput::Hover(target.and_then(to_element)),
            Gesture::Tap { position, target } => PointerInput::Tap { position, target: target.and_then(to_element) },
            Gesture::DoubleTap { position, target } => {
                PointerInput::DoubleTap { position, target: target.and_then(to_element) }
            }
            Gesture::Drag { position, delta, source } => {
                PointerInput::Drag { position, delta, source: source.and_then(to_element) }
            }
            Gesture::Drop { position, .. } => PointerInput::Drop { position },
        };
        let effects = self.editor.borrow_mut().handle_pointer(&self.create_context(), input);
        for effect in effects {
            self.apply_effect(effect);
        }
    }

    /// Applies `command` to the focused element `target`, and returns the element to focus next.
    pub fn handle_key(&self, command: KeyCommand, target: Element) -> Element {
        let (next, effect) = self.editor.borrow_mut().handle_key(&self.create_context(), command, target);
        if let Some(effect) = effect {
            self.apply_effect(effect);
        }
        next
    }
}
