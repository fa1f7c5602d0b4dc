use crate::driver::{Driver, format_puzzle_scenario};
use crate::tree_geometry::{PICTURE_SIZES, create_framing, with_request};
use searchlab::layout::graph::EdgeMark;
use searchlab::layout::overview::{COLUMNS, Cell};
use searchlab::layout::state_index::StateIndex;
use searchlab::layout::tree::{Camera, DroppedSuccessors, Picture, Request, Scene, Vertices, Zoom};
use searchlab::scenario::EXAMPLES;
use searchlab::search::Textbook;
use searchlab::state::{Edit, ExplorerAction};

fn build_picture(driver: &Driver, vertices: Vertices, dropped_successors: DroppedSuccessors) -> Picture {
    let explorer = driver.0.explorer();
    let selection = explorer.selection();
    with_request(&explorer.scenario().problem, vertices, |request| {
        let request = Request { dropped_successors, focus: selection.focus, folded: &selection.collapsed, ..request };
        Picture::new(driver.frame(), &request, &create_framing(PICTURE_SIZES[1], Zoom::Legible), None)
    })
}

pub fn build_scene(driver: &Driver, vertices: Vertices, dropped_successors: DroppedSuccessors) -> Scene {
    build_picture(driver, vertices, dropped_successors).scene
}

pub fn assert_valid_layout(scene: &Scene) {
    for (index, item) in scene.items.iter().enumerate() {
        assert!(scene.items[..index].iter().all(|other| !other.rect().overlaps(item.rect())), "cards overlap");
        assert!(item.parent.is_none_or(|parent| scene.items[parent].centre.y < item.centre.y));
    }
}

#[test]
fn tree_has_each_node_once_and_search_graph_each_state_once() {
    for example in EXAMPLES
        .iter()
        .filter(|example| !example.needs_python())
        .filter(|example| example.load_scenario().unwrap().strategy.algorithm.uses_open_closed())
    {
        for textbook in [Textbook::Nilsson, Textbook::Graphsearch, Textbook::Cs188] {
            let mut driver = Driver::open_example(example.name);
            driver.apply_edit(Edit::Textbook(textbook)).apply_edit(Edit::MaxSelected(14));
            while !driver.dispatch(ExplorerAction::StepForward).0.explorer().is_at_end() {
                let tree = build_scene(&driver, Vertices::Nodes, DroppedSuccessors::All);
                let graph = build_scene(&driver, Vertices::States, DroppedSuccessors::None);
                [&tree, &graph].into_iter().for_each(assert_valid_layout);
                if tree.is_complete && graph.is_complete {
                    let mut states: Vec<_> =
                        tree.items.iter().filter_map(|item| Some(item.content.node()?.state)).collect();
                    assert_eq!(states.len(), driver.frame().counts().nodes as usize);
                    states.sort();
                    states.dedup();
                    assert_eq!(graph.items.len(), states.len());
                }
            }
        }
    }
}

#[test]
fn at_any_size_the_current_node_and_its_parent_are_in_view_and_legible() {
    for strategy in [r#"{"kind": "bfs"}"#, r#"{"kind": "dfs"}"#, r#"{"kind": "astar", "heuristic": "manhattan"}"#] {
        let mut driver = Driver::load_scenario(&format_puzzle_scenario("283164057", "123804765", strategy));
        for step in (2..260).chain([1_000, 67_000, 100_000, 181_440]) {
            let picture =
                build_picture(driver.dispatch(ExplorerAction::Seek(step)), Vertices::Nodes, DroppedSuccessors::None);
            let view = Camera::default().follow_focus(&picture).view(&picture);
            let scene = &picture.scene;
            assert!(picture.scale >= 1.0 && scene.items.iter().all(|item| !item.card.is_dot));
            let focus = &scene.items[scene.focus];
            assert_eq!(focus.content.node().map(|node| node.id), driver.frame().current());
            for item in [focus, &scene.items[focus.parent.unwrap()]] {
                assert!(view.contains(item.rect().min) && view.contains(item.rect().max), "{strategy} at {step}");
            }
            assert!(scene.items.len() < 700);
        }
    }
}

#[test]
fn collapsing_hides_a_subtree_and_marks_its_root() {
    let mut driver = Driver::open_example("lecture-bfs");
    let second = driver.seek_end().frame().run.closed_node(1);
    assert_eq!(build_scene(&driver, Vertices::Nodes, DroppedSuccessors::None).items.len(), 47);
    let folded =
        build_scene(driver.dispatch(ExplorerAction::ToggleCollapse(second)), Vertices::Nodes, DroppedSuccessors::None);
    assert!(folded.items[folded.focus].metrics.is_folded && !folded.is_complete);
    assert!(folded.items.iter().all(|item| item.parent != Some(folded.focus)));
}

#[test]
fn overview_counts_the_nodes_at_each_depth() {
    let mut driver = Driver::load_scenario(&format_puzzle_scenario("283164057", "123804765", r#"{"kind": "bfs"}"#));
    driver.dispatch(ExplorerAction::Seek(5_000));
    let overview = driver.0.explorer().overview().unwrap();
    let frame = driver.frame();
    assert_eq!(overview.total_selection_counts()[..6], [1, 2, 4, 8, 16, 20]);
    assert_eq!(overview.total_selection_counts().iter().sum::<u32>(), 181_440);
    assert_eq!(overview.selection_counts(frame.run, frame.step()).iter().sum::<u32>(), 5_000);
    let cells: Vec<Cell> = overview.cells(frame).collect();
    let row = |depth: usize| &cells[depth * COLUMNS..][..COLUMNS];
    assert!(
        row(3).iter().all(|&cell| cell == Cell::Closed)
            && row(16).contains(&Cell::Open)
            && row(20).contains(&Cell::NotGenerated)
    );
    assert_eq!(overview.node_at(frame, 0.5, 0.0), Some(frame.run.closed_node(0)));
}

#[test]
fn graph_overlay_shows_a_redirected_parent_pointer() {
    let mut driver = Driver::open_example("romania");
    let marks =
        driver.dispatch(ExplorerAction::Seek(5)).0.explorer().graph_overlay(&mut StateIndex::default()).unwrap();
    let graph = driver.0.explorer().graph().unwrap();
    let bucharest = marks.vertices[graph.find_vertex("Bucharest").unwrap().index()];
    let (old_edge, old_key) = bucharest.before.unwrap();
    let cost = |edge: Option<searchlab::problems::graph::EdgeId>| graph.edges[edge.unwrap().index()].cost.to_string();
    assert_eq!([cost(old_edge), old_key.to_string(), cost(bucharest.pointer)], ["211", "450", "101"]);
    assert_eq!(marks.edges[old_edge.unwrap().index()], EdgeMark::Abandoned);
    assert_eq!(marks.edges.iter().filter(|&&mark| mark == EdgeMark::Current).count(), 3);
}
