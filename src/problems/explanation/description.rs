//! The sentence that derives a heuristic's value from its parts.

use super::{HeuristicBreakdown, TileBreakdown, TileCost, TourEdge, TourEdgeRole};
use crate::i18n::Message;
use crate::problems::{AnyProblem, BuiltinHeuristic, Evaluator, Heuristic, Term};
use crate::search::{Cost, StateId};
use crate::sort::CompactSort;

/// The maximum number of items that a sentence lists. With more, it gives only their count or sum.
const MAX_LISTED_ITEMS: usize = 8;
/// The maximum total length of the subexpressions that a sentence lists, in bytes.
const MAX_LISTED_BYTES: usize = 60;

/// Describes why `heuristic` has the value `h` at `state`.
///
/// `get_evaluator` returns the evaluator of `heuristic`. It is called only for a formula, because it may compute h\*.
pub fn describe_heuristic_value<'a>(
    problem: &AnyProblem,
    heuristic: &Heuristic,
    state: StateId,
    h: Cost,
    get_evaluator: impl FnOnce() -> Option<&'a Evaluator>,
) -> Option<Message> {
    let builtin = match heuristic {
        Heuristic::Named(builtin) => *builtin,
        Heuristic::Formula(_) => return describe_formula(problem, heuristic, get_evaluator()?, state),
        Heuristic::Python(_) => return Some(Message::new("explanation.python").with("h", h.to_short_string())),
    };
    let message = match (builtin, HeuristicBreakdown::new(problem, heuristic, state)) {
        (_, Some(breakdown)) => describe_breakdown(problem, builtin, &breakdown, h),
        (BuiltinHeuristic::Problem, None) => Message::new("explanation.python_problem"),
        (BuiltinHeuristic::Exact, None) => Message::new("explanation.exact"),
        (BuiltinHeuristic::Table, None) if problem.graph()?.is_h_table_stale() => Message::new("explanation.stale"),
        (BuiltinHeuristic::Table, None) => Message::new("explanation.given").with("name", problem.short_name(state)),
        _ => Message::new("explanation.zero"),
    };
    Some(message.with("h", h.to_short_string()))
}

fn describe_formula(
    problem: &AnyProblem,
    heuristic: &Heuristic,
    evaluator: &Evaluator,
    state: StateId,
) -> Option<Message> {
    let Heuristic::Formula(formula) = heuristic else { return None };
    let variables = problem.kind().h_variables();
    let mut used_variables: Vec<(&str, Term)> = Vec::new();
    let bound = formula.bind(|name| {
        let variable = variables.iter().find(|variable| variable.0.eq_ignore_ascii_case(name));
        used_variables.extend(variable.filter(|variable| !used_variables.contains(variable)));
        Ok(())
    });
    bound.ok()?;
    let format_value = |&(name, term): &(&str, Term)| {
        Message::verbatim(format!("{name} = {}", evaluator.evaluate_term(term, state).to_short_string()))
    };
    let key = if used_variables.is_empty() { "explanation.constant" } else { "explanation.formula" };
    let values = used_variables.iter().map(format_value).collect();
    let message = Message::new(key).with("formula", formula).with_all("values", values, "join.list");
    let program = problem.kind().bind_h(heuristic).ok()?;
    let value = program.evaluate(|term| Some(evaluator.evaluate_term(term, state)))?;
    let message = message.with("value", value.to_short_string());
    let clamping = (value < Cost::ZERO).then(|| Message::new("explanation.clamped"));
    Some(Message::joined([message].into_iter().chain(clamping).collect(), "join.sentences"))
}

/// Returns a message that lacks only the argument `h`.
fn describe_breakdown(
    problem: &AnyProblem,
    heuristic: BuiltinHeuristic,
    breakdown: &HeuristicBreakdown,
    h: Cost,
) -> Message {
    match breakdown {
        HeuristicBreakdown::Tiles(tiles) => describe_tiles(tiles),
        HeuristicBreakdown::TourEdges(edges) => describe_tour_edges(edges),
        HeuristicBreakdown::StraightLine { from, goal, .. } if from == goal => Message::new("explanation.at_goal"),
        HeuristicBreakdown::StraightLine { goal, distance, .. } => {
            let factor = if *distance > 0.0 { h.to_f64() / distance } else { 1.0 };
            let is_scaled = (factor - 1.0).abs() > 1e-5;
            Message::new(if is_scaled { "explanation.scaled_line" } else { "explanation.line" })
                .with("goal", problem.short_name(goal.state()))
                .with("distance", format_approximate(*distance))
                .with("factor", format_approximate(factor))
        }
        &HeuristicBreakdown::GridOffset { dx, dy, .. } => Message::new(match heuristic {
            BuiltinHeuristic::Manhattan => "explanation.grid.manhattan",
            BuiltinHeuristic::Octile => "explanation.grid.octile",
            _ => "explanation.grid.euclidean",
        })
        .with("dx", dx)
        .with("dy", dy)
        .with("straight", dx.abs_diff(dy))
        .with("diagonal", dx.min(dy)),
        HeuristicBreakdown::EmptyRows { filled_row_count, row_count } => {
            Message::new("explanation.queens").with("size", row_count).with("placed", filled_row_count)
        }
        HeuristicBreakdown::People(river) => {
            let is_negative = river.has_boat && river.left.missionaries + river.left.cannibals < 2;
            Message::new(if is_negative { "explanation.people_clamped" } else { "explanation.people" })
                .with("m", river.left.missionaries)
                .with("c", river.left.cannibals)
                .with("b", u8::from(river.has_boat))
        }
        HeuristicBreakdown::Subexpressions(expressions) => {
            let key = match expressions.iter().map(String::len).sum() {
                0 => "explanation.unmatched_none",
                1..=MAX_LISTED_BYTES => "explanation.unmatched",
                _ => "explanation.unmatched_count",
            };
            let items = expressions.iter().map(Message::verbatim).collect();
            Message::new(key).count(expressions.len()).with_all("items", items, "join.list")
        }
    }
}

/// Formats `value`, which is not negative, to four significant digits or to an integer.
fn format_approximate(value: f64) -> String {
    let scale = 10f64.powi((3.0 - value.log10().floor()).clamp(0.0, 6.0) as i32);
    Cost::from_millionths(((value * scale).round() * (1e6 / scale)) as u64).to_string()
}

/// Formats `terms` as `1 + 2 + 1 = 4`. With one term, or more than `MAX_LISTED_ITEMS`, formats only their sum.
fn format_sum(terms: &[Cost]) -> String {
    let sum = terms.iter().fold(Cost::ZERO, |sum, &term| sum.saturating_add(term)).to_short_string();
    if !(2..=MAX_LISTED_ITEMS).contains(&terms.len()) {
        return sum;
    }
    format!("{} = {sum}", terms.iter().map(|term| term.to_short_string()).collect::<Vec<_>>().join(" + "))
}

fn describe_tiles(tiles: &TileBreakdown) -> Message {
    let list_tiles = |is_listed: fn(&TileCost) -> bool| {
        let cells = tiles.board.tiles().iter().zip(&tiles.costs);
        let mut listed: Vec<u8> =
            cells.filter(|&(&tile, cost)| tile != 0 && is_listed(cost)).map(|(&tile, _)| tile).collect();
        listed.compact_sort();
        listed.into_iter().map(Message::verbatim).collect::<Vec<_>>()
    };
    let distances: Vec<u32> = tiles.costs.iter().map(|cost| cost.distance).filter(|&distance| distance > 0).collect();
    let penalty: u32 = tiles.costs.iter().map(|cost| cost.penalty).sum();
    let misplaced = list_tiles(|cost| cost.distance > 0);
    let is_blank_counted = tiles.costs[tiles.board.blank_cell()].distance > 0;
    let (key, listed) = match tiles.heuristic {
        _ if distances.is_empty() => ("explanation.tiles.none", misplaced),
        _ if is_blank_counted => ("explanation.tiles.with_blank", misplaced),
        _ if tiles.counts_tiles() && misplaced.len() > MAX_LISTED_ITEMS => ("explanation.tiles.count", misplaced),
        _ if tiles.counts_tiles() => ("explanation.tiles.misplaced", misplaced),
        BuiltinHeuristic::LinearConflict if penalty == 0 => ("explanation.tiles.no_conflict", misplaced),
        BuiltinHeuristic::LinearConflict => ("explanation.tiles.conflicts", list_tiles(|cost| cost.penalty > 0)),
        BuiltinHeuristic::Nilsson => ("explanation.tiles.sequence", misplaced),
        _ => ("explanation.tiles.distances", misplaced),
    };
    Message::new(key)
        .count(listed.len())
        .with_all("tiles", listed, "join.list")
        .with("sum", format_sum(&distances.iter().copied().map(Cost::from_integer).collect::<Vec<_>>()))
        .with("p", distances.iter().sum::<u32>())
        .with("conflicts", penalty / 2)
        .with("s", penalty / 3)
}

fn describe_tour_edges(edges: &[TourEdge]) -> Message {
    let format_costs =
        |role| format_sum(&edges.iter().filter(|edge| edge.role == role).map(|edge| edge.cost).collect::<Vec<_>>());
    let key = match edges.first().map(|edge| edge.role) {
        None => "explanation.tour.complete",
        Some(TourEdgeRole::Outgoing) => "explanation.tour.outgoing",
        Some(TourEdgeRole::Return) => "explanation.tour.return",
        Some(TourEdgeRole::Entry | TourEdgeRole::Tree) => "explanation.tour.tree",
    };
    Message::new(key)
        .with("entry", format_costs(TourEdgeRole::Entry))
        .with("tree", format_costs(TourEdgeRole::Tree))
        .with("return", format_costs(TourEdgeRole::Return))
        .with("outgoing", format_costs(TourEdgeRole::Outgoing))
}
