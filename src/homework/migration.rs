//! Converts assignments of earlier format versions, preserving their instances, fingerprints and keys.

use super::Question;
use super::questions::QuestionKind;
use crate::search::{Algorithm, SuccessorOrder, Textbook};

/// Converts `question` from format version 1 to version 2.
///
/// In version 1, `iddfs` and `hill_climbing` take only the order of successors from their textbook. In version 2 they
/// follow the textbook's own definition, so an affected question moves to `nilsson`, whose definition is version 1's.
pub(super) fn migrate_v1_question(question: &mut Question) {
    // These replace the algorithm with A* or greedy search, and then depend on the textbook's rules for that.
    let replaces_algorithm = matches!(
        question.question_type.kind(),
        QuestionKind::Value
            | QuestionKind::HeuristicCheck
            | QuestionKind::Range
            | QuestionKind::Strategies
            | QuestionKind::Counterexample
    );
    if replaces_algorithm {
        return;
    }
    let scenario = &mut question.scenario;
    match (scenario.strategy.algorithm, scenario.textbook) {
        (Algorithm::Iddfs, Textbook::Aima3 | Textbook::Aima4) => scenario.textbook = Textbook::Nilsson,
        (Algorithm::HillClimbing, Textbook::Mit6034) => {
            scenario.textbook = Textbook::Nilsson;
            scenario.rules.successor_order.get_or_insert(SuccessorOrder::ByName);
        }
        _ => {}
    }
}
