//! Describes the rules on which a question's answer key depends.

use super::TiePolicy;
use super::questions::KeyDependency;
use super::trace_grading::SearchVariant;
use crate::i18n::Message;
use crate::problems::{AnyProblem, BuiltinHeuristic, Heuristic};
use crate::search::{Algorithm, Cost, Measure, OnClosed, OnOpen, Rules, SuccessorOrder, Tie};

/// A rule's name and its value.
pub type Clause = (Message, Message);

fn create_clause(name: &'static str, value: Message) -> Clause {
    (Message::new(name), value)
}

pub fn describe_strategy(variant: &SearchVariant) -> Message {
    let strategy = &variant.scenario.strategy;
    let name = match strategy.formula() {
        Some(f) => Message::new("hw.rule.ordered").with("f", f),
        None if strategy.weight != Cost::ONE => Message::new("strategy.weighted").with("weight", strategy.weight),
        None => Message::from_variant("strategy", strategy.algorithm),
    };
    let mut parts = vec![name];
    parts.extend(strategy.depth_bound.map(|bound| Message::new("hw.rule.bound").with("bound", bound)));
    if strategy.algorithm.supports_width() {
        parts.push(Message::new("hw.rule.width").count(strategy.width));
    }
    if strategy.algorithm.key() == Measure::Depth || strategy.algorithm == Algorithm::Ordered {
        parts.push(Message::new("hw.rule.depth"));
    }
    if strategy.algorithm == Algorithm::AstarFm {
        parts.push(Message::new("hw.rule.fm"));
    }
    if strategy.algorithm == Algorithm::HillClimbing && variant.scenario.resolved_algorithm() == Algorithm::LocalBest {
        parts.push(Message::new("hw.rule.backtracks"));
    }
    Message::joined(parts, "hw.join.clauses")
}

fn describe_heuristic(variant: &SearchVariant) -> Vec<Clause> {
    let scenario = &variant.scenario;
    let h = match scenario.selected_heuristic() {
        _ if !scenario.strategy.algorithm.supports_heuristic() => return Vec::new(),
        Heuristic::Named(BuiltinHeuristic::Zero) if scenario.strategy.algorithm == Algorithm::Ordered => None,
        Heuristic::Named(BuiltinHeuristic::Table) => Some(Message::new("hw.rule.table")),
        tile_heuristic @ Heuristic::Named(BuiltinHeuristic::Misplaced | BuiltinHeuristic::Manhattan)
            if matches!(scenario.problem, AnyProblem::Puzzle(_)) =>
        {
            Some(Message::verbatim(format!("h = {}", tile_heuristic.to_formula())))
        }
        Heuristic::Named(builtin) => Some(Message::from_variant("heuristic", builtin)),
        Heuristic::Formula(formula) => Some(Message::verbatim(formula)),
        Heuristic::Python(_) => Some(Message::new("python.heuristic")),
    };
    let tile_heuristics =
        [(BuiltinHeuristic::Misplaced, "hw.rule.misplaced"), (BuiltinHeuristic::Manhattan, "hw.rule.manhattan")];
    let mut parts = Vec::from_iter(h);
    for (builtin, key) in tile_heuristics {
        if matches!(scenario.problem, AnyProblem::Puzzle(_)) && scenario.uses_heuristic(builtin) {
            parts.push(Message::new(key));
        }
    }
    if parts.is_empty() {
        return Vec::new();
    }
    vec![create_clause("setup.heuristic", Message::joined(parts, "hw.join.clauses"))]
}

/// Describes `order` explicitly. "As listed" would not help, because students do not see the edge list.
fn describe_successor_order(variant: &SearchVariant, order: SuccessorOrder) -> Message {
    let is_reversed = order == SuccessorOrder::Reversed;
    if let AnyProblem::Puzzle(puzzle) = variant.problem()
        && order != SuccessorOrder::ByName
    {
        let mut moves = puzzle.moves.map(|direction| Message::from_variant("puzzle.move", direction)).to_vec();
        if is_reversed {
            moves.reverse();
        }
        return Message::new("hw.rule.moves").with_all("moves", moves, "join.list");
    }
    let AnyProblem::Graph(graph) = variant.problem() else {
        return if order == SuccessorOrder::Listed {
            Message::new("hw.rule.listed")
        } else {
            Message::from_variant("successor_order", order)
        };
    };
    let lists = graph.vertex_ids().map(|vertex| {
        let outgoing = graph.directed_edges().filter(|edge| edge.0 == vertex);
        (&graph.vertex(vertex).name, outgoing.map(|edge| &graph.vertex(edge.1).name).collect::<Vec<_>>())
    });
    if order == SuccessorOrder::ByName || lists.clone().all(|(_, names)| names.is_sorted()) {
        return Message::new(if is_reversed { "hw.rule.reverse_alphabetical" } else { "hw.rule.alphabetical" });
    }
    let describe_list = |(name, mut names): (&String, Vec<&String>)| {
        if is_reversed {
            names.reverse();
        }
        let names = names.into_iter().map(Message::verbatim).collect();
        Message::new("hw.rule.successors_of").with("name", name).with_all("names", names, "join.list")
    };
    Message::joined(lists.filter(|(_, names)| names.len() > 1).map(describe_list).collect(), "hw.join.clauses")
}

fn describe_duplicate_rules(variant: &SearchVariant, rules: &Rules, dependency: KeyDependency) -> Vec<Clause> {
    let compares_nodes =
        matches!(rules.on_open, OnOpen::AddIfBetter | OnOpen::Replace) || rules.on_closed == OnClosed::Reopen;
    let comparison_key = match variant.scenario.strategy.algorithm {
        _ if dependency == KeyDependency::Rules => "hw.rule.better_either",
        Algorithm::Ordered => "hw.rule.better_f",
        algorithm if algorithm.compares_depth() => "hw.rule.better_depth",
        _ => "hw.rule.better_g",
    };
    let mut clauses = vec![
        create_clause("rules.ancestors", Message::from_variant("ancestors", rules.ancestors)),
        create_clause("rules.on_open", Message::from_variant("on_open", rules.on_open)),
        create_clause("rules.on_closed", Message::from_variant("on_closed", rules.on_closed)),
    ];
    if compares_nodes {
        clauses.push(create_clause("hw.rule.better", Message::new(comparison_key)));
    }
    clauses
}

/// Describes the parts of `problem` that the diagram does not show.
fn describe_problem(problem: &AnyProblem) -> Vec<Clause> {
    let details = match problem {
        // The diagram shows a graph's edges, and the moves of a sliding puzzle need no description.
        AnyProblem::Graph(_) | AnyProblem::Puzzle(_) => return Vec::new(),
        AnyProblem::ConditionalPuzzle(puzzle) => {
            vec![create_clause("side.goal", Message::verbatim(puzzle.goal.to_text(puzzle.start.shape())))]
        }
        AnyProblem::Family(family) => vec![
            create_clause("family.table", Message::verbatim(family.people.to_text())),
            create_clause("family.goal", Message::verbatim(family.age)),
        ],
        _ => Vec::new(),
    };
    let states = (Message::from_variant("problem", problem.kind()), Message::from_variant("state", problem.kind()));
    let operators = create_clause(
        "hw.rule.operators",
        Message::joined(problem.definition().describe_operators(), "join.sentences"),
    );
    [states].into_iter().chain(details).chain([operators]).collect()
}

pub fn describe_rules(variant: &SearchVariant, dependency: KeyDependency) -> Vec<Clause> {
    let mut clauses = describe_problem(variant.problem());
    if dependency != KeyDependency::Problem {
        clauses.extend(describe_heuristic(variant));
    }
    let (KeyDependency::Rules | KeyDependency::Search, Ok(config)) = (dependency, variant.scenario.search_config())
    else {
        return clauses;
    };
    let rules = &config.rules;
    clauses.push(create_clause("rules.successor_order", describe_successor_order(variant, rules.successor_order)));
    if variant.selects_from_open() {
        let ties = rules.effective_ties().into_iter().map(|tie| Message::from_variant("tie", tie)).collect();
        let ties = match variant.tie_policy {
            TiePolicy::ByRules if rules.ties.first() == Some(&Tie::Newest) => Message::new("hw.rule.newest"),
            TiePolicy::ByRules => Message::joined(ties, "hw.join.then"),
            TiePolicy::Any => Message::new("hw.rule.any_tie"),
        };
        clauses.extend([
            create_clause("rules.ties", ties),
            create_clause("rules.goal_test", Message::from_variant("goal_test", rules.goal_test)),
        ]);
        clauses.extend(describe_duplicate_rules(variant, rules, dependency));
    } else if config.strategy.algorithm == Algorithm::Iddfs {
        if rules.prefers_newest() {
            clauses.push(create_clause("rules.ties", Message::new("hw.rule.newest")));
        }
        clauses.push(create_clause("rules.ancestors", Message::from_variant("ancestors", rules.ancestors)));
    }
    clauses
}
