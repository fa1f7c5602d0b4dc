//! "Convert to graph", and the actions of a graph's edges.

use crate::driver::Driver;
use crate::interpreter::Closures;
use crate::python_features::{create_counter, create_hanoi};
use searchlab::export::graph::GraphFormat;
use searchlab::i18n::Lang;
use searchlab::import::graph_text;
use searchlab::problems::graph::{EdgeId, GraphEdit};
use searchlab::python::JobKind;
use searchlab::scenario::Scenario;
use searchlab::search::{Algorithm, Cost, Named, Step, Timeline};
use searchlab::state::{Action, Edit};
use serde_json::{Value, json};
use std::rc::Rc;

/// A directed space of 23 states with unequal costs, parallel edges, loops and two goals.
fn create_directed_space(format_state: fn(u32) -> String) -> Closures {
    let parse = |state: &str| state.parse::<u32>().unwrap();
    let successors = move |state: &str| {
        let number = parse(state);
        let targets = [("double", 2 * number), ("add", number + 3), ("square", number * number)];
        targets.map(|(action, target)| (action.into(), (target % 23).to_string(), f64::from(target % 4) / 2.0)).into()
    };
    let code = Closures { format_state: Some(Rc::new(move |state| format_state(parse(state)))), ..Closures::default() };
    code.with_problem("1", successors, |state| ["17", "21"].contains(&state))
        .with_heuristic(move |state| f64::from(parse(state) % 3))
}

fn create_scenario_json(source: &str, strategy: Value, textbook: &str) -> String {
    let problem = json!({"kind": "python", "source": source});
    json!({"version": 1, "problem": problem, "strategy": strategy, "textbook": textbook, "max_selected": 300})
        .to_string()
}

/// Returns the id, g and h of each selected node, and the ids of the solutions.
fn summarize_run(mut run: Box<dyn Timeline>) -> String {
    run.finish();
    let nodes = (1..=run.step_count().0).map(Step).filter_map(|step| Some(run.node(run.step_record(step)?.node, step)));
    format!("{:?} {:?}", nodes.map(|node| (node.id, node.g, node.h)).collect::<Vec<_>>(), run.solutions())
}

#[test]
fn graph_takes_the_same_steps_under_every_algorithm() {
    type StateFormatter = fn(u32) -> String;
    let formats: [(&str, StateFormatter); 3] = [
        ("plain", |number| number.to_string()),
        ("reordered on one line", |number| format!("{}{}x", number / 2, ["\n", " "][number as usize % 2])),
        ("too long", |number| format!("{}{number}", "x".repeat(300))),
    ];
    for (source, format_state) in formats {
        let code = create_directed_space(format_state);
        for &algorithm in Algorithm::all().iter().filter(|algorithm| !algorithm.supports_picks()) {
            let mut strategy = json!({"kind": algorithm.name()});
            if algorithm.supports_heuristic() {
                strategy["heuristic"] = if algorithm.supports_f() { "2 * problem" } else { "problem" }.into();
            }
            if algorithm.supports_f() {
                strategy["f"] = "g + h + Problem".into();
            }
            for textbook in ["nilsson", "aima3", "mit6034"] {
                let mut driver = Driver::load_scenario(&create_scenario_json(source, strategy.clone(), textbook));
                let original = code.bind(driver.0.scenario(), JobKind::Search).unwrap();
                let json = driver.dispatch(Action::ConvertToGraph).run_python(&code).0.scenario().to_json();
                let converted = Scenario::from_json(&json).unwrap();
                assert!(!converted.needs_python());
                assert_eq!(
                    summarize_run(converted.start().unwrap()),
                    summarize_run(original.start_bound().unwrap()),
                    "{source}: {algorithm:?} under {textbook}"
                );
            }
        }
    }
}

#[test]
fn graph_is_a_new_document_with_actions_h_values_and_positions() {
    let mut driver = Driver::open_example("hanoi");
    driver.dispatch(Action::ConvertToGraph).run_python(&create_hanoi(3));
    let graph = driver.0.scenario().problem.graph().unwrap().clone();
    assert_eq!((graph.vertices.len(), graph.edges.len(), graph.edges[0].label()), (27, 78, "AB".into()));
    assert_eq!((&*graph.vertices[0].name, graph.vertices[0].h), ("AAA", Cost::from_integer(3)));
    assert!(graph.vertices.iter().all(|vertex| vertex.position.is_some()) && !graph.is_h_table_stale());
    assert!(driver.seek_end().format_result().contains("Actions: AC, AB, CB, AC, BA, BC, AC."));
    assert!(driver.dispatch(Action::Undo).0.scenario().needs_python());
}

#[test]
fn large_problem_is_refused_until_the_document_changes() {
    let mut driver = Driver::open_example("hanoi");
    driver.dispatch(Action::ConvertToGraph).run_python(&create_counter());
    assert!(driver.0.graph_conversion().error().unwrap().text(Lang::En).contains("more than 2,500 states"));
    assert!(driver.0.scenario().needs_python());
    assert!(driver.apply_edit(Edit::Algorithm(Algorithm::Ucs)).0.graph_conversion().error().is_none());
}

#[test]
fn action_is_edited_in_the_inspector_and_in_the_text() {
    let mut driver = Driver::open_example("five-cities");
    driver.apply_edit(Edit::Graph(GraphEdit::SetAction { edge: EdgeId(0), action: " go east ".into() }));
    let graph = driver.0.scenario().problem.graph().unwrap();
    assert_eq!(graph.edges[0].label(), format!("go east ({})", graph.edges[0].cost));
    let text = GraphFormat::EdgeList.write(graph, Lang::En);
    assert_eq!(graph_text::read(&text, graph).as_ref(), Ok(&**graph));
    let edited = graph_text::read(&text.replace("\"go east\"", "fly"), graph).unwrap();
    assert_eq!(edited.edges[0].action.as_deref().map(String::as_str), Some("fly"));
    assert!(GraphFormat::Python.write(graph, Lang::En).contains("): \"go east\","));
}

#[test]
fn problem_without_a_heuristic_is_searched_and_converted_with_zero() {
    let scenario = create_scenario_json("def successors(state): ...", json!({"kind": "bfs"}), "nilsson");
    let mut code = create_directed_space(|number| number.to_string());
    code.heuristic = None;
    let mut driver = Driver::open_example("hanoi");
    driver.dispatch(Action::Open(Scenario::from_json(&scenario).unwrap()));
    assert!(driver.apply_edit(Edit::Algorithm(Algorithm::Astar)).run_python(&code).0.explorer().run().is_ok());
    driver.dispatch(Action::ConvertToGraph).run_python(&code);
    let graph = driver.0.scenario().problem.graph().unwrap();
    assert!(graph.vertices.iter().all(|vertex| vertex.h == Cost::ZERO));
}
