//! Generates a search program that follows the scenario's algorithm and rules.

use super::template::TemplateContext;
use crate::i18n::Lang;
use crate::problems::{Heuristic, Term};
use crate::scenario::Scenario;
use crate::search::{
    Algorithm, Ancestors, Cost, GoalTest, OnClosed, OnOpen, Operation, Rules, SearchConfig, SuccessorOrder, Tie,
};
use std::cell::RefCell;

const CHILD_G: &str = "g + cost";
const CHILD_DEPTH: &str = "depth + 1";
const CHILD_H: &str = "problem.heuristic(child)";

/// Returns a program that `scenario`'s reference algorithm accepts, with comments in `lang`.
///
/// It is exact for each textbook's rules. For an algorithm that `problem` cannot express, such as bidirectional search,
/// and for overrides that no textbook combines, it is the closest best-first search.
pub fn build_search_starter(scenario: &Scenario, lang: Lang) -> String {
    let config = scenario.search_config().unwrap_or_else(|_| SearchConfig::standard(scenario.strategy.algorithm));
    let SearchConfig { strategy, rules, .. } = &config;
    let algorithm = strategy.algorithm;
    let is_order_fixed = scenario.rules.ties.is_some() || scenario.rules.successor_order.is_some();
    let is_queue = algorithm == Algorithm::Bfs && !is_order_fixed;
    let is_stack = algorithm == Algorithm::Dfs && !is_order_fixed;
    let is_heap = !is_queue && !is_stack;
    let tracks_reached = rules.on_open == OnOpen::Drop && rules.on_closed.skips();
    let tracks_closed = rules.on_closed.skips() && !tracks_reached;
    let tracks_best = matches!(rules.on_open, OnOpen::Replace | OnOpen::AddIfBetter)
        || matches!(rules.on_closed, OnClosed::Reopen | OnClosed::Redirect);
    let key = format_key(scenario, &config);
    let is_skeleton = key.is_none();
    let priority = format_priority(key.unwrap_or(format!("{CHILD_G} + {CHILD_H}")), rules, is_order_fixed);
    let has_depth_bound = strategy.depth_bound.is_some();
    let compares_depth = algorithm.compares_depth();
    let uses_depth = has_depth_bound || tracks_best && compares_depth || is_heap && priority.contains("depth");
    let [measure, child_measure, best] =
        if compares_depth { ["depth", CHILD_DEPTH, "best_depth"] } else { ["g", CHILD_G, "best_g"] };
    let age = if is_order_fixed && rules.prefers_newest() { "-next(order)" } else { "next(order)" };
    // A stack removes the last successor first, and the depth-first family takes the first.
    let reverses_successors = if rules.prefers_newest() { algorithm.is_stack_based() } else { is_stack };
    let successor_order = if is_order_fixed { rules.successor_order } else { SuccessorOrder::Listed };

    let template = match algorithm {
        Algorithm::Backtracking | Algorithm::BranchAndBound => include_starter!("backtracking"),
        Algorithm::Iddfs | Algorithm::IdaStar => include_starter!("iterative_deepening"),
        Algorithm::HillClimbing => include_starter!("hill_climbing"),
        Algorithm::Beam => include_starter!("beam"),
        Algorithm::Astar if rules.on_closed == OnClosed::Redirect => include_starter!("redirect"),
        _ if is_stack && !has_depth_bound && rules.on_closed.skips() && !tracks_best => {
            include_starter!("depth_first_graph")
        }
        _ => include_starter!("open_closed"),
    };
    let context = TemplateContext {
        flags: vec![
            ("is_skeleton", is_skeleton),
            ("is_queue", is_queue),
            ("is_stack", is_stack),
            ("is_heap", is_heap),
            ("prunes", algorithm.prunes()),
            ("has_depth_bound", has_depth_bound),
            ("uses_depth", uses_depth),
            ("tests_on_selection", rules.goal_test == GoalTest::Selection),
            // Under any other rule, the duplicate detection already discards an ancestor.
            ("checks_cycles", rules.ancestors == Ancestors::Drop && rules.on_closed == OnClosed::Ignore),
            ("tracks_reached", tracks_reached),
            ("tracks_queued", rules.on_open == OnOpen::Drop && !tracks_reached),
            ("tracks_best", tracks_best),
            ("tracks_closed", tracks_closed),
            ("rejects_closed", tracks_closed && tracks_best),
            ("skips_replaced", rules.on_open == OnOpen::Replace),
        ],
        values: vec![
            ("successors", format_successors(successor_order, reverses_successors)),
            ("priority", priority),
            ("age", age.into()),
            ("measure", measure.into()),
            ("child_measure", child_measure.into()),
            ("best", best.into()),
            ("depth_bound", strategy.depth_bound.unwrap_or_default().to_string()),
            ("width", strategy.width.to_string()),
        ],
    };
    context.render(template, lang)
}

/// Returns the expression for the successors of `state` in `order`, or in the opposite order if `is_reversed`.
fn format_successors(order: SuccessorOrder, is_reversed: bool) -> String {
    let successors = match order {
        SuccessorOrder::ByName => "sorted(problem.successors(state), key=lambda edge: edge[1])",
        SuccessorOrder::Listed | SuccessorOrder::Reversed => "problem.successors(state)",
    };
    if is_reversed == (order == SuccessorOrder::Reversed) { successors.into() } else { format!("{successors}[::-1]") }
}

/// Returns the expression for the sort key of `child`, or `None` if no expression gives the algorithm's order.
fn format_key(scenario: &Scenario, config: &SearchConfig) -> Option<String> {
    let weight = config.strategy.weight;
    Some(match config.strategy.algorithm {
        Algorithm::AstarFm | Algorithm::Manual | Algorithm::Bidirectional => return None,
        Algorithm::Ordered => return format_f_formula(scenario),
        Algorithm::Bfs => CHILD_DEPTH.into(),
        Algorithm::Dfs => "-depth".into(),
        Algorithm::LocalBest => format!("-depth, {CHILD_H}"),
        Algorithm::Ucs => CHILD_G.into(),
        Algorithm::Greedy => CHILD_H.into(),
        _ if weight == Cost::ONE => format!("{CHILD_G} + {CHILD_H}"),
        _ => format!("{CHILD_G} + {weight} * {CHILD_H}"),
    })
}

/// Translates the f formula to Python. Returns `None` if it uses a heuristic other than the one that the code sees.
fn format_f_formula(scenario: &Scenario) -> Option<String> {
    let program = scenario.problem.kind().bind_f(&scenario.strategy.formula()?).ok()?;
    // `fold` needs values that are `Copy`, so they are indexes into this list.
    let expressions = RefCell::new(Vec::new());
    let store_expression = |expression: String| {
        let mut expressions = expressions.borrow_mut();
        expressions.push(expression);
        expressions.len() - 1
    };
    let translate_term = |term| match term {
        Term::G => Some(format!("({CHILD_G})")),
        Term::Depth => Some(format!("({CHILD_DEPTH})")),
        Term::ScenarioHeuristic | Term::Python => Some(CHILD_H.into()),
        Term::Named(builtin) if scenario.selected_heuristic() == Heuristic::Named(builtin) => Some(CHILD_H.into()),
        Term::Named(_) | Term::Sequence => None,
    };
    let translate_operation = |operation, left: usize, right: usize| {
        let [left, right] = [left, right].map(|index| expressions.borrow()[index].clone());
        Some(store_expression(match operation {
            Operation::Add => format!("({left} + {right})"),
            Operation::Subtract => format!("({left} - {right})"),
            Operation::Multiply => format!("{left} * {right}"),
            Operation::Max => format!("max({left}, {right})"),
            Operation::Min => format!("min({left}, {right})"),
        }))
    };
    let root = program.fold(
        |number| store_expression(number.to_string()),
        |term| translate_term(term).map(store_expression),
        translate_operation,
    )?;
    Some(expressions.into_inner().swap_remove(root))
}

/// Returns `key`, followed by the tie-breakers of `rules` if `is_order_fixed`. The insertion order is separate.
fn format_priority(key: String, rules: &Rules, is_order_fixed: bool) -> String {
    let format_tie = |tie| match tie {
        Tie::Goal => Some("not problem.is_goal(child)".to_string()),
        Tie::Name => Some("child".into()),
        Tie::LowG => Some(CHILD_G.into()),
        Tie::HighG => Some(format!("-({CHILD_G})")),
        Tie::Oldest | Tie::Newest => None,
    };
    let ties = if is_order_fixed { rules.effective_ties() } else { Vec::new() };
    std::iter::once(key).chain(ties.into_iter().filter_map(format_tie)).collect::<Vec<_>>().join(", ")
}
