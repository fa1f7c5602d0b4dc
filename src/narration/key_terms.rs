//! Says what the terms of a node's key count, as in "4 moves so far + 1 misplaced tile = 5".

use super::{Narrator, join_sentences};
use crate::i18n::Message;
use crate::problems::{BuiltinHeuristic, Naming};
use crate::search::{Algorithm, Cost, Measure, Node, NodeId, Step};

/// Describes `h` by what `heuristic` counts or measures. Returns `None` if it has no short description.
fn describe_h(heuristic: BuiltinHeuristic, h: Cost) -> Option<Message> {
    let key = match heuristic {
        BuiltinHeuristic::Misplaced => "key_terms.misplaced",
        BuiltinHeuristic::MisplacedWithBlank => "key_terms.misplaced_with_blank",
        BuiltinHeuristic::Manhattan => "key_terms.manhattan",
        BuiltinHeuristic::StraightLine => "key_terms.straight_line",
        BuiltinHeuristic::Octile => "key_terms.octile",
        BuiltinHeuristic::QueensLeft => "key_terms.queens_left",
        BuiltinHeuristic::Exact => "key_terms.exact",
        _ => return None,
    };
    Some(Message::new(key).count(h.floor()).with("h", h))
}

/// Describes the terms of the key of `node`. Returns `None` unless the key is g + h, or an h with a description.
pub(super) fn describe_key_terms(narrator: &Narrator, node: &Node) -> Option<Message> {
    let strategy = &narrator.run.config().strategy;
    let h = narrator.heuristic.and_then(|heuristic| describe_h(heuristic, node.h));
    match strategy.algorithm.key() {
        Measure::H => h,
        Measure::F if strategy.formula().is_none() && strategy.weight == Cost::ONE => {
            let g = match narrator.naming() {
                Naming::Boards => Message::new("key_terms.moves").count(node.depth),
                _ => Message::new("key_terms.cost").with("g", node.g),
            };
            let h = h.unwrap_or_else(|| Message::new("key_terms.estimate").with("h", node.h));
            Some(Message::new("key_terms.sum").with_message("g", g).with_message("h", h).with("f", node.key))
        }
        _ => None,
    }
}

/// Introduces a search of a sliding puzzle, whose start state has no readable name. Returns `None` for other problems.
pub(super) fn describe_puzzle_start(narrator: &Narrator) -> Option<Message> {
    if narrator.naming() != Naming::Boards || narrator.run.counts(Step::START).nodes != 1 {
        return None;
    }
    let start = narrator.run.node(NodeId::new(0), Step::START);
    let is_a_star = narrator.algorithm() == Algorithm::Astar && narrator.run.config().strategy.weight == Cost::ONE;
    // Both heuristics are admissible, so the algorithm is A* and not merely Algorithm A.
    let key = match narrator.heuristic {
        Some(BuiltinHeuristic::Misplaced) if is_a_star => "introduction.misplaced",
        Some(BuiltinHeuristic::Manhattan) if is_a_star => "introduction.manhattan",
        _ => "introduction.start",
    };
    let start = Message::new(key).count(start.h.floor()).with_message("value", narrator.describe_key(start.key));
    let prompt = (narrator.algorithm() != Algorithm::Manual).then(|| Message::new("introduction.play"));
    Some(join_sentences([Message::new("introduction.goal"), start].into_iter().chain(prompt)))
}
