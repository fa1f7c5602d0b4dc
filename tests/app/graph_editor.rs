//! The graph editor's response to pointer and keyboard input.

use searchlab::layout::graph::{Camera, Detail, GraphModel, Marks, VisibleScene};
use searchlab::layout::viewport::Viewport;
use searchlab::layout::{Point, Rect, Size};
use searchlab::problems::graph::{EdgeId, Graph, GraphEdit, Position, VertexId};
use searchlab::state::SelectionTarget;
use searchlab::state::graph_editor::{
    EditorContext, EditorMode, Effect, Element, GraphEditor, KeyCommand, PointerInput, create_edge_edit,
    find_existing_edge, find_free_position,
};
use std::rc::Rc;

const A: VertexId = VertexId(0);
const B: VertexId = VertexId(1);
const C: VertexId = VertexId(2);
const A_ON_SCREEN: Point = Point::new(50.0, 100.0);
const B_ON_SCREEN: Point = Point::new(450.0, 100.0);
const C_ON_SCREEN: Point = Point::new(450.0, 300.0);
const BACKGROUND: Point = Point::new(250.0, 300.0);

/// Runs `test` on a new editor of the edge A-B and the vertex C. The graph is drawn at scale 2, and C is displaced.
fn with_editor(mode: EditorMode, test: impl FnOnce(&mut GraphEditor, &EditorContext)) {
    let positions: Rc<[Point]> = [Point::new(0.0, 0.0), Point::new(200.0, 0.0), Point::new(190.0, 80.0)].into();
    let mut graph = Graph::default();
    for &position in positions.iter() {
        graph.apply(GraphEdit::AddVertex { position: position.into() }).unwrap();
    }
    graph.apply(create_edge_edit(&graph, A, B)).unwrap();
    let graph = Rc::new(graph);
    let viewport = Viewport::new(Size::new(600.0, 400.0), 2.0, A_ON_SCREEN);
    let model = GraphModel::new(&graph, None, None);
    let displacements = vec![Point::default(), Point::default(), Point::new(10.0, 20.0)];
    let camera = Camera::new(&model, viewport, Detail::Brief, 1.0, displacements);
    let scene = VisibleScene::new(&model, &camera, Rect::default());
    let marks = Marks::default();
    let context = EditorContext { graph: &graph, positions: &positions, scene: &scene, marks: &marks, viewport, mode };
    test(&mut GraphEditor::default(), &context);
}

fn drag_edge(editor: &mut GraphEditor, context: &EditorContext, end: Option<Point>) -> Vec<Effect> {
    let source = Some(Element::EdgeHandle(B));
    editor.handle_pointer(context, PointerInput::Drag { position: BACKGROUND, delta: Point::default(), source });
    assert_eq!(editor.pending_edge(), Some((B, BACKGROUND - A_ON_SCREEN)));
    editor.handle_pointer(context, PointerInput::Drop { position: end })
}

#[test]
fn double_tap_on_background_adds_a_vertex_and_edits_its_name() {
    with_editor(EditorMode::default(), |editor, context| {
        let effects = editor.handle_pointer(context, PointerInput::DoubleTap { position: BACKGROUND, target: None });
        let expected = Position::from(Point::new(100.0, 100.0));
        assert!(matches!(effects[..], [Effect::Edit(GraphEdit::AddVertex { position })] if position == expected));
        editor.finish_editing(Element::Name(A));
        assert_eq!(editor.edited_value(), Some(Element::Name(VertexId(3))));
        editor.finish_editing(Element::Name(VertexId(3)));
        assert_eq!(editor.edited_value(), None);
    });
}

#[test]
fn dropped_edge_ends_at_an_existing_or_new_vertex() {
    with_editor(EditorMode::default(), |editor, context| {
        assert!(matches!(
            drag_edge(editor, context, Some(C_ON_SCREEN))[..],
            [Effect::Adjust(GraphEdit::AddEdge { from: B, to: C, .. }), Effect::EndAdjusting]
        ));
        assert_eq!(editor.edited_value(), Some(Element::Cost(EdgeId(1))));
        assert!(matches!(
            drag_edge(editor, context, Some(BACKGROUND))[..],
            [
                Effect::Adjust(GraphEdit::AddVertex { .. }),
                Effect::Adjust(GraphEdit::AddEdge { from: B, to: VertexId(3), .. }),
                Effect::EndAdjusting
            ]
        ));
    });
}

#[test]
fn edge_dropped_on_a_neighbor_selects_the_existing_edge() {
    with_editor(EditorMode::default(), |editor, context| {
        assert!(matches!(
            drag_edge(editor, context, Some(A_ON_SCREEN))[..],
            [Effect::Select(Some(SelectionTarget::Edge(EdgeId(0)))), Effect::Notify(_), Effect::EndAdjusting]
        ));
        assert_eq!(editor.edited_value(), None);
    });
}

#[test]
fn opposite_directed_edge_is_not_a_duplicate() {
    with_editor(EditorMode::default(), |_, context| {
        let mut graph = context.graph.clone();
        graph.apply(GraphEdit::SetDirected { edge: EdgeId(0), is_directed: true }).unwrap();
        assert_eq!(find_existing_edge(&graph, A, B), Some(EdgeId(0)));
        assert_eq!(find_existing_edge(&graph, B, A), None);
    });
}

#[test]
fn displaced_vertex_moves_by_the_distance_dragged() {
    with_editor(EditorMode::default(), |editor, context| {
        let delta = Point::new(20.0, 40.0);
        let input = PointerInput::Drag { position: C_ON_SCREEN + delta, delta, source: Some(Element::Vertex(C)) };
        let effects = editor.handle_pointer(context, input);
        let expected = Position::from(Point::new(200.0, 100.0));
        assert!(matches!(effects[..], [Effect::Adjust(GraphEdit::MoveVertex { vertex: C, to })] if to == expected));
    });
}

#[test]
fn tap_on_h_selects_the_vertex_and_double_tap_edits_h() {
    with_editor(EditorMode::default(), |editor, context| {
        let target = Some(Element::H(A));
        let effects = editor.handle_pointer(context, PointerInput::Tap { position: A_ON_SCREEN, target });
        assert!(matches!(effects[..], [Effect::Select(Some(SelectionTarget::Vertex(A)))]));
        editor.handle_pointer(context, PointerInput::DoubleTap { position: A_ON_SCREEN, target });
        assert_eq!(editor.edited_value(), target);
    });
}

#[test]
fn free_positions_are_clear_of_existing_vertices() {
    let mut graph = Graph::default();
    for _ in 0..8 {
        let position = find_free_position(&graph);
        for vertex in &graph.vertices {
            assert!((Point::from(vertex.position.unwrap()) - Point::from(position)).length() > 30.0);
        }
        graph.apply(GraphEdit::AddVertex { position }).unwrap();
    }
}

#[test]
fn cancelled_edge_and_self_loop_add_nothing() {
    with_editor(EditorMode::default(), |editor, context| {
        for end in [None, Some(B_ON_SCREEN)] {
            assert!(matches!(drag_edge(editor, context, end)[..], [Effect::EndAdjusting]));
            assert_eq!(editor.pending_edge(), None);
        }
    });
}

#[test]
fn dragged_vertex_keeps_its_offset_from_the_pointer() {
    with_editor(EditorMode::default(), |editor, context| {
        let delta = Point::new(20.0, 40.0);
        let position = A_ON_SCREEN + Point::new(6.0, 6.0) + delta;
        let input = PointerInput::Drag { position, delta, source: Some(Element::Vertex(A)) };
        let effects = editor.handle_pointer(context, input);
        let expected = Position::from(Point::new(10.0, 20.0));
        assert!(matches!(effects[..], [Effect::Adjust(GraphEdit::MoveVertex { vertex: A, to })] if to == expected));
    });
}

#[test]
fn locked_editor_only_pans_and_selects() {
    with_editor(EditorMode { is_locked: true, ..EditorMode::default() }, |editor, context| {
        let position = A_ON_SCREEN;
        let drag = PointerInput::Drag { position, delta: Point::new(9.0, 0.0), source: Some(Element::Vertex(A)) };
        assert!(matches!(editor.handle_pointer(context, drag)[..], [Effect::Pan(_)]));
        assert!(editor.handle_pointer(context, PointerInput::DoubleTap { position, target: None }).is_empty());
        let effects = editor.handle_pointer(context, PointerInput::Tap { position, target: Some(Element::Name(A)) });
        assert!(matches!(effects[..], [Effect::Select(Some(SelectionTarget::Vertex(A)))]));
        assert_eq!(editor.edited_value(), None);
    });
}

#[test]
fn keys_navigate_edit_and_delete() {
    with_editor(EditorMode::default(), |editor, context| {
        let edge = Element::Edge(EdgeId(0));
        let mut press_key = |key, is_shift_pressed, target| {
            editor.handle_key(context, KeyCommand::from_key(key, is_shift_pressed).unwrap(), target)
        };
        assert_eq!(press_key("ArrowRight", false, Element::Vertex(A)).0, edge);
        assert_eq!(press_key("ArrowRight", true, edge).0, Element::Vertex(B));
        let (_, nudge) = press_key("ArrowDown", true, Element::Vertex(A));
        assert!(matches!(nudge, Some(Effect::Adjust(GraphEdit::MoveVertex { vertex: A, .. }))));
        assert!(matches!(press_key("Delete", false, edge).1, Some(Effect::Edit(GraphEdit::DeleteEdge(EdgeId(0))))));
        press_key("F2", false, edge);
        assert_eq!(editor.edited_value(), Some(Element::Cost(EdgeId(0))));
    });
}
