//! On tiny graphs, the first difference is where a trace leaves the set of all traces of all correct programs.

use super::planted_bugs::{BUGS, create_strategy, plant_bug};
use super::program::{Program, list_correct_programs};
use super::{compare, create_scenario, describe_case, generate_simple_graph};
use crate::generators::Random;
use searchlab::scenario::Scenario;
use searchlab::search::StateId;
use searchlab::trace::TraceEnding;
use std::collections::BTreeSet;

/// Returns the expansions of `program` for every sequence of choices, or `None` if there are too many sequences.
fn enumerate_expansions(program: &Program, scenario: &Scenario) -> Option<BTreeSet<Vec<StateId>>> {
    let mut traces = BTreeSet::new();
    let mut prefixes: Vec<Vec<usize>> = vec![Vec::new()];
    for _ in 0..1_500 {
        let Some(mut choices) = prefixes.pop() else { return Some(traces) };
        let mut position = 0;
        let trace = program.run(scenario, &mut |option_count| {
            if position == choices.len() {
                prefixes.extend((1..option_count).map(|option| [&choices[..], &[option]].concat()));
                choices.push(0);
            }
            position += 1;
            choices[position - 1]
        });
        if matches!(trace.ending, TraceEnding::Failed(_)) {
            return None;
        }
        traces.insert(trace.expansions);
    }
    None
}

#[test]
fn first_difference_agrees_with_exhaustive_enumeration() {
    let mut difference_count = 0;
    for seed in 0..200 {
        let mut random = Random::new(seed);
        let problem = generate_simple_graph(&mut random, 5, 4);
        let algorithm = random.pick(&["bfs", "dfs", "bounded_dfs", "ucs", "greedy", "astar"]);
        let textbook = random.pick(&["nilsson", "nilsson_tree", "aima3", "aima4", "cs188", "mit6034"]);
        let scenario = create_scenario(&problem, create_strategy(algorithm, "table"), textbook);
        let mut programs = list_correct_programs(&scenario);
        programs.retain(|program| !program.uses_parent_table);
        let trace_sets: Option<Vec<_>> =
            programs.iter().map(|program| enumerate_expansions(program, &scenario)).collect();
        let Some(trace_sets) = trace_sets else { continue };
        let correct_traces: BTreeSet<Vec<StateId>> = trace_sets.into_iter().flatten().collect();
        for program in BUGS.iter().filter_map(|&(bug, _)| plant_bug(programs[0], bug)) {
            let trace = program.run(&scenario, &mut |option_count| random.below(option_count));
            let count_shared = |correct: &Vec<StateId>| {
                correct.iter().zip(&trace.expansions).take_while(|(expected, actual)| expected == actual).count() as u32
            };
            let shared_count = correct_traces.iter().map(count_shared).max().unwrap();
            let expected = (!correct_traces.contains(&trace.expansions)).then_some(shared_count + 1);
            let comparison = compare(&scenario, &trace);
            let description = describe_case(&scenario, &trace, &comparison);
            assert_eq!(comparison.first_difference, expected, "seed {seed}, {program:?}\n{description}");
            difference_count += usize::from(expected.is_some());
        }
    }
    assert!(difference_count > 300, "{difference_count}");
}
