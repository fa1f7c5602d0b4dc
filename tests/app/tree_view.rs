//! What the tree, search graph and state space views show in pictures of each size.

use crate::tree_geometry::{
    PICTURE_SIZES, Part, assert_disjoint, assert_legible, create_framing, measure_name, measure_thumbnail, with_request,
};
use rustc_hash::FxHashMap;
use searchlab::layout::line_labels::LabelPositioner;
use searchlab::layout::state_space::{Detail, MAX_DRAWN, MAX_ROUTED_STATES, StateSpaceLayout};
use searchlab::layout::tree::{
    Camera, DroppedSuccessors, Framing, LabelKind, MINIMAP_HEIGHT, Picture, Placement, Request, RunLayout, Vertices,
    Zoom,
};
use searchlab::layout::{Point, Size};
use searchlab::problems::StateGraph;
use searchlab::scenario::{EXAMPLES, Example, Scenario};
use searchlab::search::{Frame, FrameData, Step};
use searchlab::state::View;

/// The tree beside a map, in an embed, and in one of four compared runs.
const SMALL_SIZES: [Size; 3] = [Size::new(358.0, 420.0), Size::new(640.0, 270.0), Size::new(540.0, 270.0)];

fn load_example(name: &str) -> Scenario {
    Example::find(name).unwrap().load_scenario().unwrap()
}

/// Returns the picture of each step of the example `name`, which has a single iteration.
fn lay_out_steps(name: &str, vertices: Vertices, framing: Framing, hides_future: bool) -> Vec<Picture> {
    let scenario = load_example(name);
    let run = &*scenario.run().unwrap();
    with_request(&scenario.problem, vertices, |request| {
        let lay_out_step = |step| {
            let frame = Frame { run, data: &FrameData::new(run, Step(step), None) };
            let run_layout = RunLayout::new(frame, &request, &framing).filter(|_| !hides_future);
            Picture::new(frame, &request, &framing, run_layout.as_ref())
        };
        (0..=run.step_count().0).map(lay_out_step).collect()
    })
}

fn is_whole(picture: &Picture) -> bool {
    Camera::default().follow_focus(picture).shows_whole_tree(picture)
}

fn has_label(picture: &Picture, kind: LabelKind) -> bool {
    picture.scene.items.iter().any(|item| item.card.labels.iter().any(|label| label.0 == kind))
}

#[test]
fn course_tree_is_whole_with_boards_and_f_values_at_every_step_and_size() {
    for size in PICTURE_SIZES {
        for (vertices, hides_future) in [(Vertices::Nodes, false), (Vertices::Nodes, true), (Vertices::States, false)] {
            let pictures = lay_out_steps("lecture-ordered", vertices, create_framing(size, Zoom::Auto), hides_future);
            assert_eq!(pictures.last().unwrap().scene.items.len(), 14);
            for (step, picture) in pictures.iter().enumerate() {
                let context = format!("{vertices:?} in {size:?} at step {step}");
                assert_legible(picture, &context);
                assert!(is_whole(picture) && !picture.has_minimap, "{context}");
                for item in &picture.scene.items {
                    let is_value = |&(kind, _): &(_, _)| matches!(kind, LabelKind::SymbolAndValue | LabelKind::Value);
                    assert!(!item.card.is_dot && item.card.labels.iter().any(is_value), "{context}");
                }
                assert!(size.width < 520.0 || has_label(picture, LabelKind::Terms), "{context}");
            }
        }
    }
}

#[test]
fn nodes_of_a_small_run_keep_their_screen_positions() {
    for name in ["lecture-ordered", "five-cities", "romania", "redirect-descendants"] {
        let mut positions = FxHashMap::default();
        for picture in lay_out_steps(name, Vertices::Nodes, create_framing(PICTURE_SIZES[0], Zoom::Auto), false) {
            assert!(picture.has_run_layout, "{name}");
            let placement = Placement::new(&picture, Camera::default().follow_focus(&picture));
            for (item, placed) in picture.scene.items.iter().zip(&placement.items) {
                // A redirected node moves, with its descendants.
                let ancestors = std::iter::successors(Some(item), |item| Some(&picture.scene.items[item.parent?]));
                let path: Vec<_> = ancestors.map(|item| item.key).collect();
                assert_eq!(*positions.entry(path).or_insert(placed.centre), placed.centre, "{name}");
            }
        }
    }
}

#[test]
fn layout_without_the_future_reserves_no_space_for_later_nodes() {
    let pictures =
        lay_out_steps("lecture-ordered", Vertices::Nodes, create_framing(PICTURE_SIZES[0], Zoom::Auto), true);
    let xs: Vec<f64> = pictures[1].scene.items.iter().map(|item| item.centre.x).collect();
    assert_eq!(pictures[1].scene.rows.len(), 2);
    assert!((xs[1] + xs[3] - 2.0 * xs[0]).abs() < 0.01 && (xs[2] - xs[0]).abs() < 0.01, "{xs:?}");
}

#[test]
fn tree_too_large_for_cards_is_followed_and_then_fitted_with_cards_on_its_solution() {
    let size = PICTURE_SIZES[0];
    let pictures = lay_out_steps("lecture-bfs", Vertices::Nodes, create_framing(size, Zoom::Auto), false);
    let [.., running, finished] = pictures.as_slice() else { panic!("the run has fewer than 2 pictures") };
    assert!(!is_whole(running) && running.has_captions && running.has_minimap);
    assert_eq!(running.viewport.height, size.height - MINIMAP_HEIGHT);
    assert!(is_whole(finished) && !finished.has_minimap);
    assert_eq!(finished.scene.items.len(), 47);
    assert!(finished.scene.items.iter().all(|item| item.card.is_dot != item.is_on_path));
}

#[test]
fn edge_labels_are_shown_where_there_is_space_or_on_request() {
    let has_edge_labels = |name, edge_labels| {
        let framing = Framing { size: PICTURE_SIZES[0], zoom: Zoom::Auto, edge_labels };
        has_label(&lay_out_steps(name, Vertices::Nodes, framing, false)[5], LabelKind::Edge)
    };
    assert!(has_edge_labels("romania", None));
    assert!(!has_edge_labels("romania", Some(false)));
    assert!(!has_edge_labels("lecture-ordered", None));
    assert!(has_edge_labels("lecture-ordered", Some(true)));
}

#[test]
fn zooming_out_removes_captions_and_then_cards_except_on_the_focus() {
    let lay_out = |level| {
        let framing = create_framing(PICTURE_SIZES[3], Zoom::Manual(level));
        lay_out_steps("lecture-bfs", Vertices::Nodes, framing, true).swap_remove(24)
    };
    let [magnified, bare, dots, smallest] = [2.0, 0.7, 0.45, 0.001].map(lay_out);
    let count_captions =
        |picture: &Picture| picture.scene.items.iter().filter(|item| !item.card.labels.is_empty()).count();
    let count_cards = |picture: &Picture| picture.scene.items.iter().filter(|item| !item.card.is_dot).count();
    assert_eq!((magnified.scale, count_captions(&magnified)), (2.0, magnified.scene.items.len()));
    assert_eq!((count_cards(&bare), count_captions(&bare)), (bare.scene.items.len(), 1));
    assert_eq!((count_cards(&dots), count_captions(&dots)), (1, 1));
    assert!(smallest.is_fitted && is_whole(&smallest));

    let anchor = Point::new(100.0, 200.0);
    let position = |picture: &Picture| picture.scene.items[picture.scene.focus].centre;
    let camera = Camera { centre: position(&bare) + bare.viewport.half() - anchor }.keep_anchor(&bare, &dots, anchor);
    assert!((camera.to_viewport(&dots).to_screen(position(&dots)) - anchor).length() < 0.01);
}

#[test]
fn trees_of_every_example_are_legible_and_fitted_at_the_end() {
    let mut whole_count = 0;
    for example in EXAMPLES.iter().filter(|example| !example.needs_python()) {
        let scenario = Scenario { max_selected: 400, ..example.load_scenario().unwrap() };
        let run = &*scenario.run().unwrap();
        let step_count = run.step_count().0;
        let mut variants = vec![(Vertices::Nodes, DroppedSuccessors::None), (Vertices::Nodes, DroppedSuccessors::All)];
        if scenario.resolved_algorithm().uses_open_closed() {
            variants.push((Vertices::States, DroppedSuccessors::None));
        }
        for (vertices, dropped_successors) in variants {
            for size in PICTURE_SIZES.into_iter().chain(SMALL_SIZES) {
                for step in [step_count.min(2), step_count / 2, step_count] {
                    let frame = Frame { run, data: &FrameData::new(run, Step(step), None) };
                    let framing = create_framing(size, Zoom::Auto);
                    let picture = with_request(&scenario.problem, vertices, |request| {
                        let request = Request { dropped_successors, ..request };
                        Picture::new(frame, &request, &framing, RunLayout::new(frame, &request, &framing).as_ref())
                    });
                    let context =
                        format!("{}, {vertices:?}, {dropped_successors:?}, {size:?}, step {step}", example.name);
                    assert!(
                        is_whole(&picture) || step < step_count || !picture.scene.is_small,
                        "{context}: not fitted"
                    );
                    if is_whole(&picture) {
                        assert_legible(&picture, &context);
                        whole_count += 1;
                    }
                }
            }
        }
    }
    assert!(whole_count > 1_000, "{whole_count}");
}

#[test]
fn state_space_of_every_example_is_legible() {
    let mut detour_count = 0;
    for example in EXAMPLES.iter().filter(|example| !example.needs_python()) {
        let problem = &example.load_scenario().unwrap().problem;
        if !View::for_problem(problem.kind()).contains(&View::StateSpace) {
            continue;
        }
        let Some(graph) = StateGraph::enumerate(problem.state_space().unwrap(), MAX_DRAWN) else { continue };
        let layout = StateSpaceLayout::new(graph, &|state| measure_thumbnail(problem, state), &|state| {
            measure_name(problem, state)
        });
        for size in PICTURE_SIZES {
            let context = format!("{} in {size:?}", example.name);
            let scene = layout.build_scene(size);
            if scene.boxes.len() > MAX_ROUTED_STATES {
                // The dots of so many states overlap until the user zooms in.
                assert_eq!(scene.detail, Detail::Dots, "{context}");
                continue;
            }
            assert!(scene.is_routed, "{context}: {} states", scene.boxes.len());
            let obstacles = scene.list_obstacles();
            let owners = (0..scene.boxes.len()).cycle().map(Some);
            let mut parts: Vec<Part> = owners.zip(obstacles.iter().copied()).collect();
            let mut positioner = LabelPositioner::new(obstacles, &scene.routes, scene.bounds);
            let labels = scene.routes.iter().filter_map(|route| positioner.position_beside_line(route, "label"));
            parts.extend(labels.map(|rect| (None, rect)));
            let ends = layout.graph.edges.iter().map(|edge| [edge.from, edge.to]);
            let edges: Vec<_> = ends.zip(scene.routes.iter().cloned()).collect();
            assert_disjoint(&parts, &scene.boxes, &edges, scene.bounds, &context);
            detour_count += scene.routes.iter().filter(|route| route.len() > 2).count();
        }
    }
    assert!(detour_count > 0);
}

#[test]
fn layout_size_ignores_a_line_of_text_but_never_exceeds_the_canvas() {
    let previous = Size::new(824.0, 455.0);
    assert_eq!(Framing::stabilize_size(previous, Size::new(824.0, 478.0)), previous);
    for size in [Size::new(824.0, 432.0), Size::new(824.0, 700.0), Size::new(900.0, 478.0)] {
        assert_eq!(Framing::stabilize_size(previous, size), size);
    }
}

#[test]
fn deep_tree_is_fitted_as_dots_with_names_and_values() {
    let framing = create_framing(Size::new(824.0, 480.0), Zoom::Auto);
    let picture = lay_out_steps("missionaries", Vertices::Nodes, framing, false).pop().unwrap();
    let root = &picture.scene.items[0];
    let kinds: Vec<LabelKind> = root.card.labels.iter().map(|&(kind, _)| kind).collect();
    assert!(is_whole(&picture) && root.card.is_dot);
    assert_eq!((root.text.name.as_str(), kinds), ("(3,3,1)", vec![LabelKind::Name, LabelKind::SymbolAndValue]));
}
