//! Labels that distinguish the runs of a comparison.

use crate::analysis::{HeuristicClass, guarantee_messages};
use crate::comparison::SearchSettings;
use crate::i18n::Message;
use crate::problems::{BuiltinHeuristic, Heuristic, Naming, ProblemKind};
use crate::search::{Algorithm, Cost, Strategy};

/// Returns the name of `strategy`, with its f formula or depth bound if it has one.
pub fn format_strategy_title(strategy: &Strategy, heuristic_class: &HeuristicClass) -> Message {
    let name = guarantee_messages::describe_algorithm(strategy.algorithm, strategy, heuristic_class);
    match (strategy.formula(), strategy.depth_bound) {
        (Some(f), _) => Message::new("compare.name.ordered").with("f", f),
        (_, Some(bound)) => Message::new("compare.name.bounded").with_message("name", name).count(bound),
        _ => name,
    }
}

/// Returns a label for `settings` that is short enough for a column heading or a chart line.
pub fn format_short_name(kind: ProblemKind, settings: &SearchSettings, heuristic_class: &HeuristicClass) -> Message {
    let SearchSettings { strategy, heuristic, .. } = settings;
    let heuristic_name = match heuristic {
        // The textbooks have a symbol for the Manhattan distance of tiles only.
        Heuristic::Named(BuiltinHeuristic::Manhattan) if kind.metadata().naming == Naming::Boards => {
            Message::new("compare.h.tile_manhattan")
        }
        Heuristic::Named(builtin) => Message::from_variant("compare.h", *builtin),
        Heuristic::Formula(formula) => Message::verbatim(formula),
        Heuristic::Python(_) => Message::new("compare.h_python"),
    };
    let name = match strategy.algorithm {
        Algorithm::Astar if strategy.weight != Cost::ONE => {
            Message::new("compare.name.weighted").with("weight", strategy.weight)
        }
        Algorithm::Astar if !heuristic_class.is_admissible() => Message::new("compare.name.algorithm_a"),
        algorithm => Message::from_variant("compare.short", algorithm),
    };
    match strategy.formula() {
        Some(f) => Message::verbatim(format!("f = {f}")),
        None if strategy.algorithm.supports_heuristic() => {
            Message::new("compare.name.informed").with_message("name", name).with_message("h", heuristic_name)
        }
        None => name,
    }
}
