//! Messages for the results of a heuristic check.

use crate::analysis::{
    ConsistencyViolation, CostRange, Dominance, HeuristicReport, HeuristicSample, PlotPoint, PropertyStatus, Relation,
    SamplePair, Scope, Side,
};
use crate::i18n::Message;
use crate::problems::{AnyProblem, Heuristic, Naming};
use crate::search::StateId;

/// Formats `state`. A small board gets non-breaking spaces, since wrapped rows would read as separate numbers.
fn format_state(problem: &AnyProblem, state: StateId) -> String {
    let name = problem.short_name(state);
    let is_small_board = problem.kind().metadata().naming == Naming::Boards && !name.contains('/');
    if is_small_board { name.replace(' ', "\u{A0}") } else { name }
}

/// Adds the state's name, h and h* from `sample` to `message`.
fn with_sample(message: Message, problem: &AnyProblem, sample: HeuristicSample) -> Message {
    let h_star = sample.h_star.map_or_else(|| "∞".into(), |h_star| h_star.to_string());
    message.with("name", format_state(problem, sample.state)).with("h", sample.h).with("h_star", h_star)
}

/// Describes which states were examined.
pub fn describe_scope(problem: &AnyProblem, report: &HeuristicReport) -> Message {
    match (report.scope, problem) {
        (Scope::AllStates, AnyProblem::Graph(_)) => Message::new("heuristic_check.every_city"),
        (Scope::AllStates, AnyProblem::Puzzle(_)) => Message::new("heuristic_check.every_board"),
        (Scope::AllStates, _) => Message::new("heuristic_check.every_state"),
        (Scope::NotEnumerated, _) => Message::new("heuristic_check.unlisted"),
        (Scope::NearGoal(moves), _) => Message::new("heuristic_check.near_goal").with("moves", moves),
    }
    .count(report.state_count)
}

pub fn describe_admissibility(problem: &AnyProblem, report: &HeuristicReport) -> Message {
    match report.admissible {
        PropertyStatus::Checked => Message::new("heuristic_check.admissible"),
        PropertyStatus::Proved => Message::new("heuristic_check.admissible_proved"),
        PropertyStatus::Unknown => Message::new("heuristic_check.admissible_unknown"),
        PropertyStatus::Fails(sample) => with_sample(Message::new("heuristic_check.overestimates"), problem, sample),
    }
}

pub fn describe_consistency(problem: &AnyProblem, report: &HeuristicReport) -> Message {
    match report.consistent {
        PropertyStatus::Checked => Message::new("heuristic_check.consistent"),
        PropertyStatus::Proved => Message::new("heuristic_check.consistent_proved"),
        PropertyStatus::Unknown => Message::new("heuristic_check.consistent_unknown"),
        PropertyStatus::Fails(ConsistencyViolation::Goal(goal)) => {
            with_sample(Message::new("heuristic_check.goal_not_zero"), problem, goal)
        }
        PropertyStatus::Fails(ConsistencyViolation::Edge { from, to, h_to, cost, .. }) => {
            with_sample(Message::new("heuristic_check.falls"), problem, from)
                .with("to", format_state(problem, to))
                .with("h_to", h_to)
                .with("cost", cost)
        }
    }
}

/// Returns the name of `heuristic`, or its formula.
pub fn describe_heuristic(heuristic: &Heuristic) -> Message {
    match heuristic {
        Heuristic::Named(builtin) => Message::from_variant("heuristic", *builtin),
        Heuristic::Formula(formula) => Message::verbatim(formula),
        Heuristic::Python(_) => Message::new("python.heuristic"),
    }
}

/// Describes which of the heuristics named `first` and `second` dominates the other. Only an admissible one can.
pub fn describe_dominance(dominance: &Dominance, [first, second]: [Message; 2]) -> Message {
    let side = match dominance.relation {
        Relation::AtLeast(side) | Relation::Above(side) => side,
        Relation::Equal | Relation::Neither | Relation::Unknown => Side::First,
    };
    let key = match (dominance.relation, dominance.admissible[side as usize]) {
        (Relation::Equal, _) => "heuristic_check.equal",
        (Relation::Neither, _) => "heuristic_check.neither",
        (Relation::Unknown, _) => "heuristic_check.informed_unknown",
        (_, PropertyStatus::Fails(_)) => "heuristic_check.higher_but_inadmissible",
        (_, PropertyStatus::Unknown) => "heuristic_check.higher_but_unproved",
        (Relation::AtLeast(_), _) => "heuristic_check.at_least",
        (Relation::Above(_), _) => "heuristic_check.above",
    };
    let (a, b) = if side == Side::First { (first, second) } else { (second, first) };
    Message::new(key).with_message("a", a).with_message("b", b)
}

/// Describes one state with the values of the heuristics named `first` and `second`.
pub fn describe_pair(problem: &AnyProblem, pair: &SamplePair, [first, second]: [Message; 2]) -> Message {
    let message = with_sample(Message::new("heuristic_check.pair"), problem, pair.first);
    message.with("other", pair.second).with_message("a", first).with_message("b", second)
}

pub fn describe_point(problem: &AnyProblem, point: &PlotPoint) -> Message {
    with_sample(Message::new("heuristic_check.point"), problem, point.sample).count(point.count)
}

/// Describes the values of h at a vertex that preserve a property.
pub fn describe_range(span: &CostRange) -> Message {
    let local_message = match span.high {
        Some(high) if span.is_inverted() => Message::new("heuristic_check.span.crossed").with("high", high),
        Some(high) if high == span.low => Message::new("heuristic_check.span.only"),
        Some(high) => Message::new("heuristic_check.span.between").with("high", high),
        None => Message::new("heuristic_check.span.from"),
    }
    .with("low", span.low);
    if span.fails_elsewhere && !span.is_inverted() {
        Message::new("heuristic_check.span.elsewhere").with_message("here", local_message)
    } else {
        local_message
    }
}
