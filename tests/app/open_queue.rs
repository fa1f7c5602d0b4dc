//! The entries of the OPEN strip, their motion, and the subject of the "Why h" panel.

use crate::driver::Driver;
use searchlab::layout::Size;
use searchlab::layout::open_queue::{EntryMotion, QueueLayout, arrange_entries};
use searchlab::layout::tour_figure::TourFigure;
use searchlab::problems::explanation::HeuristicBreakdown;
use searchlab::scenario::EXAMPLES;
use searchlab::search::{NodeId, Step};
use searchlab::state::explanation_subject::ExplanationSubject;
use searchlab::state::node_list::List;
use searchlab::state::open_queue::{EntryTag, NodeQueue, QueueEntry};
use searchlab::state::{ExplorerAction, SelectionTarget, StepUnit};

fn get_queues(driver: &Driver) -> Vec<NodeQueue<'_>> {
    let explorer = driver.0.explorer();
    List::frontier_lists(explorer).iter().filter_map(|&list| NodeQueue::new(explorer, list)).collect()
}

fn fetch_all_entries(driver: &Driver) -> Vec<QueueEntry> {
    get_queues(driver).into_iter().flat_map(|queue| queue.fetch_entries(0..usize::MAX)).collect()
}

fn format_entries(driver: &Driver) -> Vec<String> {
    let format_entry = |QueueEntry { node, tag }| {
        format!(
            "{} {}{}",
            driver.frame().run.name(node.state),
            node.key,
            tag.map_or(String::new(), |tag| format!(" {tag:?}"))
        )
    };
    fetch_all_entries(driver).into_iter().map(format_entry).collect()
}

#[test]
fn priority_queue_tags_the_next_and_the_new_nodes() {
    let mut driver = Driver::open_example("romania");
    driver.dispatch(ExplorerAction::Seek(1));
    assert_eq!(format_entries(&driver), ["Sibiu 393 Next", "Timisoara 447 New", "Zerind 449 New"]);
    driver.seek_end();
    assert!(fetch_all_entries(&driver).iter().all(|entry| entry.tag.is_none()));
}

#[test]
fn predict_mode_does_not_reveal_the_next_node() {
    let mut driver = Driver::open_example("lecture-ordered");
    driver.dispatch(ExplorerAction::TogglePredict).dispatch(ExplorerAction::Seek(3));
    let entries = fetch_all_entries(&driver);
    assert!(entries.is_sorted_by_key(|entry| entry.node.id));
    assert!(entries.iter().all(|entry| entry.tag != Some(EntryTag::Next)));
    let subject = ExplanationSubject::new(driver.0.explorer()).unwrap();
    assert_eq!(subject.node.map(|node| node.id), driver.frame().current());
}

#[test]
fn structure_is_named_for_the_algorithm() {
    let cases = [
        ("lecture-bfs", "open_queue.fifo"),
        ("lecture-dfs-4", "open_queue.lifo"),
        ("romania", "open_queue.priority"),
        ("backtracking", "open_queue.path"),
        ("beam", "open_queue.layers"),
    ];
    for (example, expected) in cases {
        assert_eq!(get_queues(&Driver::open_example(example))[0].structure_key(), expected, "{example}");
    }
}

#[test]
fn entries_agree_with_the_run_at_every_step_and_line() {
    for (example, unit) in EXAMPLES
        .iter()
        .filter(|example| !example.needs_python())
        .flat_map(|example| [StepUnit::Node, StepUnit::Line].map(|unit| (example.name, unit)))
    {
        if example == "ida-star-15" {
            continue;
        }
        let mut driver = Driver::open_example(example);
        driver.dispatch(ExplorerAction::SetStepUnit(unit));
        for _ in 0..40 {
            for queue in get_queues(&driver) {
                let entries = queue.fetch_entries(0..usize::MAX);
                assert_eq!(entries.len(), queue.node_count(), "{example}");
                assert!(entries.iter().all(|entry| queue.contains(entry.node.id)), "{example}");
                assert_eq!(queue.fetch_entries(1..3), Vec::from_iter(entries.into_iter().skip(1).take(2)), "{example}");
            }
            let next_entry = fetch_all_entries(&driver).into_iter().find(|entry| entry.tag == Some(EntryTag::Next));
            driver.dispatch(ExplorerAction::StepForward);
            if let Some(entry) = next_entry.filter(|_| unit == StepUnit::Node) {
                assert_eq!(driver.frame().current(), Some(entry.node.id), "{example}");
            }
        }
    }
}

#[test]
fn overflow_button_gets_space_only_if_entries_are_hidden() {
    assert_eq!(arrange_entries(&[50.0; 3], 3, 176.0, 58.0), [0.0, 63.0, 126.0]);
    assert_eq!(arrange_entries(&[50.0; 3], 4, 176.0, 58.0), [0.0, 63.0]);
    assert_eq!(arrange_entries(&[50.0; 3], 3, 175.0, 63.0), [0.0]);
}

#[test]
fn motion_distinguishes_the_overflow_from_insertion_and_removal() {
    let create_layout = |indices: [usize; 3]| QueueLayout {
        entries: indices.map(NodeId::new).into_iter().zip([0.0, 60.0, 120.0]).collect(),
        has_overflow: true,
    };
    let (before, after) = (create_layout([0, 1, 2]), create_layout([1, 2, 3]));
    assert_eq!(after.find_motion(&before, NodeId::new(0), false, false), EntryMotion::Remove);
    assert_eq!(after.find_motion(&before, NodeId::new(1), true, false), EntryMotion::Slide { from_x: 60.0 });
    assert_eq!(after.find_motion(&before, NodeId::new(3), true, false), EntryMotion::Reveal);
    assert_eq!(after.find_motion(&before, NodeId::new(3), true, true), EntryMotion::Insert);
    // A step back.
    assert_eq!(before.find_motion(&after, NodeId::new(0), true, false), EntryMotion::Insert);
    assert_eq!(before.find_motion(&after, NodeId::new(3), true, false), EntryMotion::Hide);
}

#[test]
fn explanation_is_of_the_selected_node_else_the_current_node_else_the_start() {
    let get_name =
        |driver: &Driver| driver.frame().run.name(ExplanationSubject::new(driver.0.explorer()).unwrap().state);
    let mut driver = Driver::open_example("romania");
    assert_eq!(get_name(&driver), "Arad");
    driver.dispatch(ExplorerAction::Seek(2));
    assert_eq!(get_name(&driver), "Sibiu");
    let last_node = fetch_all_entries(&driver).pop().unwrap().node;
    driver.dispatch(ExplorerAction::Select(Some(SelectionTarget::Node(last_node.id))));
    assert_eq!(get_name(&driver), driver.frame().run.name(last_node.state));
    assert!(ExplanationSubject::new(Driver::open_example("lecture-bfs").0.explorer()).is_none());
}

#[test]
fn explanation_follows_the_heuristic_that_an_f_formula_names() {
    let find_symbol = |f: &str| {
        let problem = r#"{"kind": "puzzle", "start": "2 8 3/1 6 4/7 0 5", "goal": "1 2 3/8 0 4/7 6 5"}"#;
        let json = format!(r#"{{"version": 1, "problem": {problem}, "strategy": {{"kind": "ordered", "f": "{f}"}}}}"#);
        ExplanationSubject::new(Driver::load_scenario(&json).0.explorer()).map(|subject| subject.symbol)
    };
    assert_eq!(["g + h", "d + 2P", "d"].map(find_symbol), [Some("h"), Some("P"), None]);
}

#[test]
fn tour_figure_shows_every_cost_of_the_example() {
    let driver = Driver::open_example("salesman");
    let scenario = driver.0.explorer().scenario();
    let run = driver.frame().run;
    for record in (1..=run.step_count().0).filter_map(|step| run.step_record(Step(step))) {
        let breakdown =
            HeuristicBreakdown::new(&scenario.problem, &scenario.effective_heuristic(), run.state(record.node));
        let Some(HeuristicBreakdown::TourEdges(edges)) = breakdown else { panic!("{breakdown:?}") };
        let figure = TourFigure::new(scenario.problem.graph().unwrap(), &edges, Size::new(270.0, 120.0));
        assert!(figure.shows_names);
        let cost_count: usize = figure.labels.iter().map(|(_, text)| text.split('+').count()).sum();
        assert_eq!(cost_count, edges.len(), "{edges:?}");
    }
}
