//! Each catalogued bug is caught and named, in each style in which it can be planted.

use super::program::{Program, Style, list_correct_programs};
use super::{compare, create_scenario, describe_case, generate_simple_graph};
use crate::generators::Random;
use searchlab::search::Algorithm;
use searchlab::trace::{Misconception, Trace, TraceEnding, Verdict};
use serde_json::{Value, json};

/// Each bug, with the algorithms in which it is planted.
pub const BUGS: [(Misconception, &[&str]); 28] = {
    use Misconception::*;
    [
        (MarkedOnGeneration, &["ucs", "astar", "dfs"]),
        (NoVisitedSet, &["bfs", "dfs", "ucs", "greedy", "astar"]),
        (StackForQueue, &["bfs"]),
        (QueueForStack, &["dfs"]),
        (AccumulatedH, &["astar"]),
        (OverwrittenParent, &["bfs", "ucs", "astar"]),
        (ParentNotUpdated, &["ucs", "astar"]),
        (ReversedPath, &["bfs", "dfs", "greedy", "astar"]),
        (MissingGoal, &["bfs", "astar"]),
        (OrderAsPath, &["bfs", "dfs", "astar"]),
        (StoppedAtGeneration, &["bfs", "ucs", "astar"]),
        (LateGoalTest, &["bfs", "dfs"]),
        (StartNotTested, &["bfs"]),
        (StartNotMarked, &["bfs"]),
        (ExpandedGoal, &["ucs", "greedy"]),
        (ExpandedSkipped, &["bfs", "ucs", "dfs"]),
        (KeptDuplicates, &["bfs", "ucs", "dfs"]),
        (NotReopened, &["astar"]),
        (Reopened, &["astar"]),
        (OnlyH, &["astar"]),
        (OnlyG, &["astar"]),
        (AddedG, &["greedy"]),
        (LastEdge, &["ucs", "astar"]),
        (IgnoredCosts, &["ucs", "astar"]),
        (ParentH, &["greedy", "astar"]),
        (UnsortedOpen, &["ucs", "astar"]),
        (HighestFirst, &["ucs", "astar"]),
        (OffByOne, &["bounded_dfs"]),
    ]
};

pub fn create_strategy(name: &str, heuristic: &str) -> Value {
    match name {
        "bounded_dfs" => json!({"kind": "dfs", "depth_bound": 1}),
        "greedy" | "astar" => json!({"kind": name, "heuristic": heuristic}),
        _ => json!({"kind": name}),
    }
}

/// Returns `program` with `bug`, or `None` if the bug cannot occur in it.
pub fn plant_bug(program: Program, bug: Misconception) -> Option<Program> {
    let can_occur = match bug {
        Misconception::StoppedAtGeneration | Misconception::ExpandedGoal => !program.tests_on_generation,
        Misconception::LateGoalTest | Misconception::StartNotTested => program.tests_on_generation,
        Misconception::StartNotMarked => program.style == Style::MarkOnPush,
        Misconception::KeptDuplicates => program.style == Style::FilteredMarkOnPop,
        Misconception::ExpandedSkipped => matches!(program.style, Style::MarkOnPop | Style::FilteredMarkOnPop),
        _ => true,
    };
    (can_occur && !program.uses_parent_table).then_some(Program { bug: Some(bug), ..program })
}

#[test]
fn names_each_planted_bug_whenever_it_shows() {
    let mut failures = Vec::new();
    for (bug, algorithms) in BUGS {
        let mut caught_count = 0;
        for seed in 0..240 {
            let mut random = Random::new(seed);
            let problem = generate_simple_graph(&mut random, 8, 12);
            let strategy = create_strategy(random.pick(algorithms), random.pick(&["table", "table", "exact"]));
            let scenario = create_scenario(&problem, strategy, random.pick(&["nilsson", "cs188", "aima3", "aima4"]));
            let programs = list_correct_programs(&scenario);
            let Some(program) = plant_bug(random.pick(&programs), bug) else { continue };
            let trace = program.run(&scenario, &mut |option_count| random.below(option_count));
            let comparison = compare(&scenario, &trace);
            if matches!(comparison.verdict, Verdict::Correct | Verdict::Unfinished) {
                continue;
            }
            caught_count += 1;
            if !comparison.likely_mistakes.contains(&bug) {
                failures.push(format!("seed {seed}, {program:?}\n{}", describe_case(&scenario, &trace, &comparison)));
            }
        }
        if caught_count == 0 {
            failures.push(format!("{bug:?} is never caught"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn a_pasted_trace_may_list_skipped_nodes_but_not_expand_them() {
    let mut scenario = super::explanations::load_romania();
    scenario.strategy.algorithm = Algorithm::Ucs;
    for (bug, expected_verdict) in
        [(Misconception::ExpandedSkipped, Verdict::Correct), (Misconception::NoVisitedSet, Verdict::DifferentExpansion)]
    {
        let program =
            Program { style: Style::MarkOnPop, tests_on_generation: false, uses_parent_table: false, bug: Some(bug) };
        let trace = Trace { ending: TraceEnding::Unknown, ..program.run(&scenario, &mut |_| 0) };
        assert_eq!(compare(&scenario, &trace).verdict, expected_verdict, "{bug:?}");
    }
}
