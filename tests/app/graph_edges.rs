//! The geometry of the search graph view: no edge passes behind a node that it does not join.

use crate::tree_geometry::{PICTURE_SIZES, assert_legible, create_framing, with_request};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use searchlab::layout::Size;
use searchlab::layout::tree::{Picture, Request, RunLayout, Vertices, Zoom};
use searchlab::scenario::{EXAMPLES, Example, Scenario};
use searchlab::search::{Algorithm, Frame, FrameData, Step, Strategy, Textbook};
use serde_json::json;

/// Checks every step of the run of `scenario`, with cards whose sizes differ by state: as cards in its own layout and
/// in that of the whole run, and as dots. Returns the number of checked edges that are not in the search tree.
fn check_every_step(scenario: &Scenario, context: &str) -> usize {
    let run = &*scenario.run().unwrap();
    let measure_thumbnail = &|state| {
        let variation = run.name(state).bytes().map(u32::from).sum::<u32>();
        Size::new(f64::from(30 + variation % 7 * 15), f64::from(20 + variation % 3 * 12))
    };
    with_request(&scenario.problem, Vertices::States, |request| {
        let request = Request { measure_thumbnail, ..request };
        let [cards, dots] = [Zoom::Legible, Zoom::Manual(0.45)].map(|zoom| create_framing(PICTURE_SIZES[1], zoom));
        let run_layout = RunLayout::new(Frame { run, data: &FrameData::new(run, Step::START, None) }, &request, &cards);
        let mut edge_count = 0;
        for step in 0..=run.step_count().0 {
            let frame = Frame { run, data: &FrameData::new(run, Step(step), None) };
            let context = format!("{context}, step {step}");
            let picture = Picture::new(frame, &request, &cards, None);
            assert_eq!(picture.routes.len(), picture.scene.cross.len());
            edge_count += picture.routes.len();
            assert_legible(&picture, &context);
            if !picture.is_fitted {
                assert_legible(&Picture::new(frame, &request, &dots, None), &context);
            }
            if run_layout.is_some() {
                assert_legible(&Picture::new(frame, &request, &cards, run_layout.as_ref()), &context);
            }
        }
        edge_count
    })
}

#[test]
fn five_cities_has_only_the_edges_of_its_graph() {
    let scenario = Example::find("five-cities").unwrap().load_scenario().unwrap();
    assert!(check_every_step(&scenario, "five-cities") > 0);
    let run = &*scenario.run().unwrap();
    let frame = Frame { run, data: &FrameData::new(run, run.step_count(), None) };
    let scene = with_request(&scenario.problem, Vertices::States, |request| Picture::new_figure(frame, &request)).scene;
    let name = |index: usize| run.name(scene.items[index].content.state());
    let edges: Vec<_> = scene.cross.iter().map(|edge| name(edge.from) + &name(edge.to)).collect();
    assert_eq!(edges, ["BD", "BE", "DB"]);
}

#[test]
fn no_edge_passes_behind_a_node_in_any_example() {
    let mut edge_count = 0;
    for example in EXAMPLES.iter().filter(|example| !example.needs_python()) {
        let mut scenario = Scenario { max_selected: 25, ..example.load_scenario().unwrap() };
        if !scenario.strategy.algorithm.uses_open_closed() {
            scenario.set_strategy(Strategy::new(Algorithm::Ucs));
        }
        for textbook in [Textbook::Nilsson, Textbook::Graphsearch, Textbook::Cs188] {
            scenario.textbook = textbook;
            edge_count += check_every_step(&scenario, &format!("{} under {textbook:?}", example.name));
        }
    }
    assert!(edge_count > 1_000, "{edge_count}");
}

#[test]
fn no_edge_passes_behind_a_node_in_seeded_graphs() {
    let mut edge_count = 0;
    for seed in 0..300 {
        let mut rng = Pcg32::new(seed, 1);
        let mut sample_below = |bound: u32| rng.next_u32() % bound;
        let node_count = 4 + sample_below(22);
        let nodes: Vec<_> =
            (0..node_count).map(|index| json!({"name": format!("N{index}"), "h": sample_below(9)})).collect();
        let edges: Vec<_> = (0..node_count * (1 + sample_below(4)))
            .map(|_| {
                let [from, to] = [(); 2].map(|()| format!("N{}", sample_below(node_count)));
                json!({"from": from, "to": to, "cost": 1 + sample_below(9), "directed": sample_below(2) == 0})
            })
            .collect();
        let starts = &["N0", "N1"][..=sample_below(2) as usize];
        let strategy = match sample_below(4) {
            0 => json!({"kind": "bfs"}),
            1 => json!({"kind": "dfs"}),
            2 => json!({"kind": "ucs"}),
            _ => json!({"kind": "astar", "heuristic": "table"}),
        };
        let textbook = ["nilsson", "graphsearch", "cs188"][sample_below(3) as usize];
        let problem = json!({"kind": "graph", "nodes": nodes, "edges": edges, "starts": starts, "goals": ["N3"]});
        let scenario = json!({"version": 1, "problem": problem, "strategy": strategy, "textbook": textbook});
        let scenario = Scenario::from_json(&scenario.to_string()).unwrap();
        edge_count += check_every_step(&scenario, &format!("seed {seed}"));
    }
    assert!(edge_count > 10_000, "{edge_count}");
}
