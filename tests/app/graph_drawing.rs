//! The legibility of drawn graphs, measured on their geometry.

use crate::driver::Driver;
use searchlab::i18n::Lang;
use searchlab::layout::graph::{
    Camera, Curve, Detail, DrawingInput, GraphDrawing, GraphModel, Marks, TextKind, VisibleScene, fit_camera,
    fit_partial_camera,
};
use searchlab::layout::node_style::NodeStyle;
use searchlab::layout::state_index::StateIndex;
use searchlab::layout::{Point, Rect, Size};
use searchlab::problems::BuiltinHeuristic;
use searchlab::problems::graph::{Graph, GraphEdge, GraphEdit, Position, Vertex, VertexId};
use searchlab::scenario::EXAMPLES;
use searchlab::search::{Algorithm, Cost};
use searchlab::state::graph_editor::{create_graph_model, list_heuristic_segments};
use searchlab::state::{Action, AppState, Edit, ExplorerAction};
use std::rc::Rc;

/// The picture on a laptop, on a tablet with and without panels, on two phones, in an embed, and in Compare.
const CANVAS_SIZES: [Size; 8] = [
    Size::new(824.0, 455.0),
    Size::new(770.0, 455.0),
    Size::new(520.0, 455.0),
    Size::new(390.0, 480.0),
    Size::new(360.0, 420.0),
    Size::new(640.0, 270.0),
    Size::new(540.0, 270.0),
    Size::new(540.0, 250.0),
];

fn create_model(driver: &Driver) -> GraphModel {
    create_graph_model(driver.0.explorer().editable_graph().unwrap(), driver.0.explorer())
}

fn build_model(points: &[(f64, f64)], edges: &[(u32, u32)]) -> GraphModel {
    let create_vertex =
        |(index, &(x, y))| Vertex { name: format!("C{index}"), position: Some(Position { x, y }), h: Cost::ZERO };
    let create_edge = |&(from, to)| GraphEdge {
        from: VertexId(from),
        to: VertexId(to),
        cost: Cost::ONE,
        is_directed: true,
        action: None,
    };
    let vertices = points.iter().enumerate().map(create_vertex).collect();
    let edges = edges.iter().map(create_edge).collect();
    GraphModel::new(&Rc::new(Graph { vertices, edges, ..Graph::default() }), None, None)
}

fn draw_graph(model: &GraphModel, camera: &Camera, marks: &Marks) -> GraphDrawing {
    let scene = VisibleScene::new(model, camera, camera.viewport.scaled_visible_rect());
    GraphDrawing::new(DrawingInput { model, scene: &scene, marks, selected: None })
}

fn seek_marks(driver: &mut Driver, step: u32) -> Marks {
    driver.dispatch(ExplorerAction::Seek(step)).0.explorer().graph_overlay(&mut StateIndex::default()).unwrap()
}

fn sample_curve(curve: Curve) -> Vec<Point> {
    (0..=200).map(|index| curve.point_at(f64::from(index) / 200.0)).collect()
}

/// Returns a description of each overlap in `drawing`, and of each shape that extends beyond `view`.
fn find_defects(graph: &Graph, drawing: &GraphDrawing, view: Rect) -> Vec<String> {
    // Each box has a description, and the vertex or the edge that may touch it.
    let mut boxes = Vec::new();
    let mut defects = Vec::new();
    for node in &drawing.nodes {
        let name = &graph.vertex(node.vertex).name;
        boxes.push((name.clone(), node.border().bounds, Some(node.vertex), None));
        boxes.extend(node.badge.map(|(bounds, _)| (format!("badge of {name}"), bounds, Some(node.vertex), None)));
        let overflows = node.texts.iter().filter(|text| node.outline.bounds.union(text.bounds) != node.outline.bounds);
        defects.extend(overflows.map(|text| format!("{} extends beyond its pill", text.content)));
    }
    for edge in &drawing.edges {
        boxes.extend(edge.cost.map(|bounds| (format!("cost of edge {}", edge.edge.0), bounds, None, Some(edge.edge))));
    }
    for (index, (name, bounds, vertex, _)) in boxes.iter().enumerate() {
        if view.union(*bounds) != view {
            defects.push(format!("{name} is clipped"));
        }
        let others = boxes[..index].iter().filter(|other| vertex.is_none() || other.2 != *vertex);
        defects.extend(others.filter(|other| other.1.overlaps(*bounds)).map(|other| format!("{name} on {}", other.0)));
    }
    for edge in &drawing.edges {
        let GraphEdge { from, to, .. } = graph.edges[edge.edge.index()];
        let points = sample_curve(edge.curve);
        for (name, bounds, vertex, own_edge) in &boxes {
            let is_end = !name.starts_with("badge") && [Some(from), Some(to)].contains(vertex);
            if !is_end && *own_edge != Some(edge.edge) && points.iter().any(|&point| bounds.contains(point)) {
                defects.push(format!("edge {} crosses {name}", edge.edge.0));
            }
        }
    }
    defects
}

/// Returns a description of each value, badge and cost of a reached vertex that `drawing` omits.
fn find_omissions(graph: &Graph, drawing: &GraphDrawing, marks: &Marks) -> Vec<String> {
    let mut omissions = Vec::new();
    for node in &drawing.nodes {
        let mark = marks.vertex(node.vertex);
        let name = &graph.vertex(node.vertex).name;
        let shows_key = |key: Cost| node.texts[1..].iter().any(|text| text.content.ends_with(&key.to_short_string()));
        if node.is_dot() || mark.node.is_some_and(|search_node| !shows_key(search_node.key)) {
            omissions.push(format!("no name or key for {name}"));
        }
        if node.badge.map(|(_, number)| number) != mark.number || node.pointer.is_some() != mark.pointer.is_some() {
            omissions.push(format!("no badge or pointer for {name}"));
        }
    }
    for edge in drawing.edges.iter().filter(|edge| edge.cost.is_none()) {
        let GraphEdge { from, to, .. } = graph.edges[edge.edge.index()];
        if marks.vertex(from).node.is_some() || marks.vertex(to).node.is_some() {
            omissions.push(format!("no cost for {}-{}", graph.vertex(from).name, graph.vertex(to).name));
        }
    }
    omissions
}

/// Returns the defects of the run of `driver` at every step on a canvas of `size`. If the graph is not legible as a
/// whole there, it must be with a camera that follows the current vertex, and `may_follow` must be `true`.
fn check_run(driver: &mut Driver, size: Size, may_follow: bool) -> Vec<String> {
    let model = create_model(driver);
    let mut camera = fit_camera(&model, size);
    let mut view = camera.viewport.scaled_visible_rect();
    if camera.detail < Detail::Brief {
        let Some(partial_camera) = fit_partial_camera(&model, size).filter(|_| may_follow) else {
            return vec!["does not fit".into()];
        };
        camera = partial_camera;
        view = VisibleScene::new(&model, &camera, view).bounds;
    }
    let list_centres = |drawing: &GraphDrawing| -> Vec<Point> {
        drawing.nodes.iter().map(|node| node.outline.bounds.centre()).collect()
    };
    let initial_centres = list_centres(&draw_graph(&model, &camera, &Marks::none(&model.graph)));
    let mut defects = Vec::new();
    for step in 0..=driver.seek_end().step() {
        let marks = seek_marks(driver, step);
        let drawing = draw_graph(&model, &camera, &marks);
        assert!(list_centres(&drawing).iter().zip(&initial_centres).all(|(&a, &b)| (a - b).length() < 1e-6));
        defects.extend(find_defects(&model.graph, &drawing, view));
        defects.extend(find_omissions(&model.graph, &drawing, &marks));
    }
    defects.sort();
    defects.dedup();
    defects
}

#[test]
fn every_graph_example_is_legible_at_every_size_and_step() {
    let mut failures = Vec::new();
    let mut example_count = 0;
    for example in EXAMPLES.iter().filter(|example| example.load_scenario().unwrap().problem.graph().is_some()) {
        example_count += 1;
        for (lang, size) in [Lang::En, Lang::Zh].into_iter().flat_map(|lang| CANVAS_SIZES.map(|size| (lang, size))) {
            let mut driver = Driver(AppState::new(lang));
            driver.dispatch(Action::OpenExample(*example));
            // The 33 edge costs of China do not all have space on the smallest canvases.
            let is_overfull = example.name == "china" && size.width * size.height < 160_000.0;
            let mut defects = check_run(&mut driver, size, is_overfull);
            defects.retain(|defect| !(is_overfull && defect.starts_with("no cost")));
            failures.extend((!defects.is_empty()).then(|| format!("{} {lang:?} {size:?}: {defects:?}", example.name)));
        }
    }
    assert!(example_count >= 18);
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn romania_has_one_legible_layout_for_compared_algorithms() {
    let mut driver = Driver::open_example("romania");
    for size in [540.0, 555.0, 600.0, 682.0].map(|width| Size::new(width, 262.0)) {
        let mut layouts = Vec::new();
        for algorithm in [Algorithm::Astar, Algorithm::Ucs, Algorithm::Greedy, Algorithm::Bfs] {
            driver.apply_edit(Edit::Algorithm(algorithm));
            assert_eq!(check_run(&mut driver, size, false), [""; 0], "{algorithm:?} at {size:?}");
            let model = create_model(&driver);
            layouts.push(fit_camera(&model, size).compute_positions(&model));
        }
        assert!(layouts.iter().all(|layout| *layout == layouts[0]), "{size:?}");
    }
}

#[test]
fn redirected_pointer_rotates_to_its_new_parent() {
    let mut driver = Driver::open_example("romania");
    let model = create_model(&driver);
    let drawing = draw_graph(&model, &fit_camera(&model, CANVAS_SIZES[5]), &seek_marks(&mut driver, 5));
    let find_node = |name| drawing.find_node(model.graph.find_vertex(name).unwrap()).unwrap();
    let bucharest = find_node("Bucharest");
    let key = bucharest.texts.iter().find(|text| text.kind == TextKind::Key).unwrap();
    assert!(key.content.ends_with("450→418"), "{key:?}");
    for (progress, parent) in [(0.0, "Fagaras"), (1.0, "Pitesti")] {
        let [tail, tip] = bucharest.pointer.unwrap().compute_arrow(progress);
        let distance = |point: Point| (find_node(parent).outline.bounds.centre() - point).length();
        assert!((distance(tail) - distance(tip) - (tip - tail).length()).abs() < 0.1, "{parent}");
    }
}

#[test]
fn heuristic_line_joins_the_current_vertex_to_the_goal() {
    let mut driver = Driver::open_example("romania");
    driver.apply_edit(Edit::Heuristic(BuiltinHeuristic::StraightLine)).dispatch(ExplorerAction::Seek(2));
    let find_vertex = |name| driver.0.explorer().graph().unwrap().find_vertex(name).unwrap();
    assert_eq!(list_heuristic_segments(driver.0.explorer()), [(find_vertex("Sibiu"), find_vertex("Bucharest"))]);
}

#[test]
fn renaming_and_deleting_do_not_move_other_vertices() {
    let mut driver = Driver::open_example("romania");
    let model = create_model(&driver);
    let camera = fit_camera(&model, CANVAS_SIZES[6]);
    let expected = camera.compute_positions(&model);
    assert_ne!(expected, model.positions);
    driver.apply_edit(Edit::Graph(GraphEdit::Rename { vertex: VertexId(3), name: "X".into() }));
    assert_eq!(camera.compute_positions(&create_model(&driver)), expected);
    driver.apply_edit(Edit::Graph(GraphEdit::DeleteVertex(VertexId(3))));
    assert_eq!(camera.compute_positions(&create_model(&driver))[3..], expected[4..]);
}

#[test]
fn zooming_out_reduces_vertices_to_dots_but_not_the_current_one() {
    let mut driver = Driver::open_example("romania");
    let model = create_model(&driver);
    let camera = fit_camera(&model, CANVAS_SIZES[0]).zoom(&model, 0.4, Point::default());
    let marks = seek_marks(&mut driver, 1);
    let drawing = draw_graph(&model, &camera, &marks);
    assert_eq!(drawing.find_node(marks.current.unwrap()).unwrap().texts[1].content, "f 366");
    assert!(drawing.nodes.iter().any(|node| node.is_dot() && marks.vertex(node.vertex).style() == NodeStyle::Unseen));
    assert_eq!(camera.zoom(&model, 5.0, Point::default()).detail, Detail::Full);
}

#[test]
fn parallel_edges_and_self_loops_are_legible() {
    let model = build_model(&[(0.0, 0.0), (100.0, 0.0), (200.0, 0.0)], &[(0, 1), (1, 0), (2, 0), (2, 2), (1, 2)]);
    let camera = fit_camera(&model, CANVAS_SIZES[0]);
    let drawing = draw_graph(&model, &camera, &Marks::none(&model.graph));
    assert_eq!(find_defects(&model.graph, &drawing, camera.viewport.scaled_visible_rect()), [""; 0]);
    for (drawn_edge, edge) in drawing.edges.iter().zip(&model.graph.edges) {
        assert!(drawn_edge.cost.is_some(), "{edge:?}");
        for (t, vertex) in [(0.0, edge.from), (1.0, edge.to)] {
            let border = drawing.find_node(vertex).unwrap().border();
            let end = drawn_edge.curve.point_at(t);
            assert!(border.inflate(0.01).contains(end) && !border.inflate(-0.01).contains(end), "{edge:?}");
        }
    }
}

#[test]
fn dense_graph_is_rasterized() {
    let points: Vec<_> = (0..6000).map(|index| (f64::from(index % 100), f64::from(index / 100))).collect();
    let model = build_model(&points, &[(0, 1)]);
    let camera = fit_camera(&model, CANVAS_SIZES[0]);
    let scene = VisibleScene::new(&model, &camera, camera.viewport.scaled_visible_rect());
    assert!(scene.radius < 3.0 && scene.detailed().is_none());
}

#[test]
fn degenerate_graphs_have_finite_shapes() {
    for points in [&[(5.0, 5.0); 3], &[(0.0, 0.0), (1e-9, 0.0), (1e9, -1e9)], &[(0.0, 0.0), (0.0, 0.0), (1e-300, 0.0)]]
    {
        let model = build_model(points, &[(0, 1), (1, 0), (0, 0), (0, 2)]);
        for size in [CANVAS_SIZES[0], Size::default()] {
            let camera = fit_camera(&model, size);
            for camera in [camera.clone(), camera.zoom(&model, 1e6, Point::default())] {
                let drawing = draw_graph(&model, &camera, &Marks::none(&model.graph));
                assert!(drawing.nodes.iter().all(|node| node.outline.bounds.centre().length().is_finite()));
                assert!(drawing.edges.iter().all(|edge| (edge.curve.direction(1.0).length() - 1.0).abs() < 1e-6));
            }
        }
    }
    let model = build_model(&[], &[]);
    assert_eq!(draw_graph(&model, &fit_camera(&model, CANVAS_SIZES[0]), &Marks::default()), GraphDrawing::default());
}
