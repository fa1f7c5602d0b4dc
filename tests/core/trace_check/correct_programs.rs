//! A correct program is never called wrong.

use super::program::list_correct_programs;
use super::{assert_accepted, compare, create_returned_ending, create_scenario, create_trace, generate_problem};
use crate::generators::Random;
use crate::reference::rules::TEXTBOOKS;
use searchlab::scenario::Scenario;
use searchlab::search::{Algorithm, Named, SelectionOutcome, StateId, Step, SuccessorOrder, Tie, Timeline};
use searchlab::trace::{Trace, TraceEnding, Verdict, list_selected_states};
use serde_json::json;

#[test]
fn accepts_each_style_with_random_ties_and_successor_orders() {
    let mut program_count = 0;
    for seed in 0..300 {
        let mut random = Random::new(seed);
        let (problem, heuristic) = generate_problem(&mut random);
        for (textbook, _) in TEXTBOOKS {
            let strategy = match random.below(7) {
                0 => json!({"kind": "bfs"}),
                1 => json!({"kind": "dfs"}),
                2 => json!({"kind": "dfs", "depth_bound": random.below(6)}),
                3 => json!({"kind": "ucs"}),
                4 => json!({"kind": "greedy", "heuristic": heuristic}),
                _ => json!({"kind": "astar", "heuristic": heuristic}),
            };
            let scenario = create_scenario(&problem, strategy, textbook);
            for program in list_correct_programs(&scenario) {
                let trace = program.run(&scenario, &mut |option_count| random.below(option_count));
                assert_accepted(&scenario, &trace, &format!("seed {seed}, {program:?}"));
                program_count += 1;
            }
        }
    }
    assert!(program_count > 5_000, "{program_count}");
}

#[test]
fn tolerates_more_ambiguous_choices_than_backtracking_can_enumerate() {
    for seed in 0..12 {
        let mut random = Random::new(seed);
        let mut generate_row =
            |y| (0..9).map(|x| if x == 7 && y > 0 { '#' } else { random.pick(&['.', '.', '2']) }).collect();
        let rows: Vec<String> = (0..9).map(&mut generate_row).collect();
        let problem = json!({"kind": "maze", "rows": rows, "start": [0, 8], "goal": [8, 8]});
        let breadth_first = record_engine_run(&create_scenario(&problem, json!({"kind": "bfs"}), "nilsson")).unwrap();
        let farthest_state = *breadth_first.expansions.last().unwrap();
        for (algorithm, textbook) in [("greedy", "aima4"), ("greedy", "cost_tree"), ("astar", "cost_tree")] {
            let scenario = create_scenario(&problem, json!({"kind": algorithm, "heuristic": "manhattan"}), textbook);
            let mut trace = list_correct_programs(&scenario)[0].run(&scenario, &mut |count| random.below(count));
            assert_accepted(&scenario, &trace, &format!("seed {seed}"));
            // That state is behind the wall, so it is not generated this early.
            trace.expansions[12] = farthest_state;
            assert_eq!(compare(&scenario, &trace).first_difference, Some(13), "seed {seed}");
        }
    }
}

fn list_expanded_states(run: &dyn Timeline) -> Vec<StateId> {
    let records = (1..=run.step_count().0).filter_map(|step| run.step_record(Step(step)));
    records.filter(|record| record.outcome == SelectionOutcome::Expanded).map(|record| run.state(record.node)).collect()
}

/// Returns the trace of a program that does exactly what the engine does on `scenario`.
fn record_engine_run(scenario: &Scenario) -> Option<Trace> {
    let run = scenario.run().ok()?;
    let to_states = |&goal| run.path(goal, run.step_count()).into_iter().map(|id| run.state(id)).collect();
    let path = run.solutions().first().map(to_states);
    let ending = if run.is_complete() { create_returned_ending(path) } else { super::create_limit_ending() };
    Some(create_trace(list_expanded_states(&*run), ending))
}

/// Returns a scenario with any algorithm and any rules, which may be invalid.
fn generate_scenario(random: &mut Random) -> Option<Scenario> {
    let problem = if random.one_in(4) { random.generate_puzzle() } else { random.generate_graph() };
    let mut document =
        if random.one_in(8) { random.generate_scenario_with_reopening() } else { random.generate_scenario(problem) };
    document["max_selected"] = 60.into();
    let mut scenario = Scenario::from_json(&crate::to_json_text(&document)).ok()?;
    if random.one_in(3) {
        scenario.strategy = scenario.strategy.with_algorithm(random.pick(Algorithm::all()));
    }
    Some(scenario)
}

#[test]
fn accepts_the_engine_under_any_rules_and_any_order() {
    for seed in 0..3_000 {
        let mut random = Random::new(seed);
        let Some(mut scenario) = generate_scenario(&mut random) else { continue };
        scenario.rules.ties = Some((0..random.below(3)).map(|_| random.pick(Tie::all())).collect());
        scenario.rules.successor_order = Some(random.pick(SuccessorOrder::all()));
        let Some(trace) = record_engine_run(&scenario) else { continue };
        assert_accepted(&scenario, &trace, &format!("seed {seed}, prescribed order"));
        if scenario.strategy.algorithm != Algorithm::Manual {
            scenario.rules.ties = None;
            scenario.rules.successor_order = None;
            assert_accepted(&scenario, &trace, &format!("seed {seed}, free order"));
        }
    }
}

#[test]
fn accepts_a_pasted_list_of_expanded_or_selected_states() {
    for seed in 0..600 {
        let Some(scenario) = generate_scenario(&mut Random::new(seed)) else { continue };
        let Ok(run) = scenario.run() else { continue };
        let expanded = list_expanded_states(&*run);
        let mut lists = vec![expanded.clone(), list_selected_states(&*run)];
        if !scenario.search_config().unwrap().all_solutions && scenario.strategy.algorithm != Algorithm::BranchAndBound
        {
            lists.extend(run.solutions().first().map(|&goal| [expanded, vec![run.state(goal)]].concat()));
        }
        for (index, states) in lists.into_iter().enumerate() {
            assert_accepted(
                &scenario,
                &create_trace(states, TraceEnding::Unknown),
                &format!("seed {seed}, list {index}"),
            );
        }
    }
}

#[test]
fn checks_a_trace_of_181_440_expansions() {
    let problem = json!({"kind": "puzzle", "start": "1 2 3/4 5 6/8 7 0", "goal": "1 2 3/4 5 6/7 8 0"});
    for strategy in [json!({"kind": "astar", "heuristic": "manhattan"}), json!({"kind": "dfs"})] {
        let scenario = crate::parse_scenario(&json!({"version": 1, "problem": problem, "strategy": strategy}));
        let mut trace = record_engine_run(&scenario).unwrap();
        assert_eq!(trace.expansions.len(), 181_440);
        assert_eq!(compare(&scenario, &trace).verdict, Verdict::Correct);
        trace.expansions.swap(100, 90_000);
        assert_eq!(compare(&scenario, &trace).first_difference, Some(101));
    }
}
