//! The equivalent ways in which a correct program can implement a search's duplicate detection.

use crate::problems::Naming;
use crate::search::{Algorithm, OnClosed, OnOpen, SearchConfig};
use crate::trace::{KeyOverride, LoopOverride, SearchVariant, TiePolicy};

/// When a node that is removed from OPEN is skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SkipRule {
    Never,
    IfClosed,
    /// If its state is on CLOSED with a node that is at least as good.
    UnlessBetter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    pub on_open: OnOpen,
    pub on_closed: OnClosed,
    pub skip_rule: SkipRule,
    /// Whether the cycle check compares a successor only with the parent of the expanded node.
    pub checks_only_parent: bool,
    /// Whether the trace also lists the nodes that are selected but not expanded, such as those at the depth bound.
    pub lists_selections: bool,
}

/// Every successor is pushed, and a visited set is checked on pop. A recursive depth-first search is equivalent.
const MARK_ON_POP: Style = Style::new(OnOpen::KeepBoth, OnClosed::Skip);
const MARK_ON_PUSH: Style = Style::new(OnOpen::Drop, OnClosed::Drop);
const DECREASE_KEY: Style = Style::new(OnOpen::Replace, OnClosed::Drop);
/// A successor is pushed if it improves on a table of the best g. The simulation makes stale entries optional.
const BEST_G_TABLE: Style = Style::new(OnOpen::Replace, OnClosed::Reopen);
/// Every successor is pushed, and a table of the best g or the least depth is checked on pop.
const BEST_G_ON_POP: Style =
    Style { skip_rule: SkipRule::UnlessBetter, ..Style::new(OnOpen::KeepBoth, OnClosed::Reopen) };

impl Style {
    const fn new(on_open: OnOpen, on_closed: OnClosed) -> Style {
        let skip_rule = if on_closed.skips() { SkipRule::IfClosed } else { SkipRule::Never };
        Style { on_open, on_closed, skip_rule, checks_only_parent: false, lists_selections: false }
    }
}

/// Returns the styles of `variant`, which has `config`. The first follows its rules literally.
///
/// `is_consistent` is whether h is consistent on the traced edges, and `is_pasted` whether the trace is text.
pub fn list_styles(variant: &SearchVariant, config: &SearchConfig, is_consistent: bool, is_pasted: bool) -> Vec<Style> {
    let algorithm = config.strategy.algorithm;
    let mut literal_style = Style::new(config.rules.on_open, config.rules.on_closed);
    if algorithm == Algorithm::HillClimbing || variant.loop_override == LoopOverride::NoCheckOnPop {
        literal_style.skip_rule = SkipRule::Never;
    }
    let mut styles = vec![literal_style];
    if algorithm == Algorithm::IdaStar && variant.problem().kind().metadata().naming == Naming::Boards {
        styles.push(Style { checks_only_parent: true, ..literal_style });
    }
    if !variant.has_modified_duplicate_rules {
        let equivalents = list_equivalent_styles(variant, config, is_consistent);
        styles.extend(equivalents.iter().filter(|&&style| style != literal_style));
    }
    let has_unexpanded_selections = config.all_solutions
        || config.strategy.depth_bound.is_some()
        || matches!(algorithm, Algorithm::Iddfs | Algorithm::BranchAndBound);
    if is_pasted && has_unexpanded_selections {
        styles.extend(styles.clone().into_iter().map(|style| Style { lists_selections: true, ..style }));
    }
    styles
}

fn list_equivalent_styles(variant: &SearchVariant, config: &SearchConfig, is_consistent: bool) -> &'static [Style] {
    let algorithm = config.strategy.algorithm;
    let rules = &config.rules;
    if !algorithm.uses_open_closed() || rules.on_closed == OnClosed::Ignore {
        return &[];
    }
    if matches!(algorithm, Algorithm::Dfs | Algorithm::LocalBest) {
        // These visit states in another order, so they are not accepted if the scenario prescribes `on_open`.
        return match variant.scenario.rules.on_open {
            Some(_) => &[],
            None if rules.on_closed.skips() => &[MARK_ON_POP],
            None => &[BEST_G_ON_POP],
        };
    }
    // With free ties and the algorithm's own key, the styles of one list allow the same traces, except for the stale
    // entries of a best-g table.
    let is_style_observable = variant.tie_policy == TiePolicy::ByRules
        || variant.key_override != KeyOverride::None
        || algorithm == Algorithm::Ordered;
    let never_reopens =
        algorithm == Algorithm::Ucs || is_consistent && matches!(algorithm, Algorithm::Astar | Algorithm::AstarFm);
    match algorithm {
        Algorithm::Bfs if is_style_observable => &[MARK_ON_PUSH, MARK_ON_POP, BEST_G_TABLE, BEST_G_ON_POP],
        Algorithm::Greedy if is_style_observable && rules.on_closed.skips() => {
            &[MARK_ON_PUSH, MARK_ON_POP, DECREASE_KEY]
        }
        _ if rules.on_open == OnOpen::Drop => &[],
        _ if never_reopens && is_style_observable => &[BEST_G_TABLE, BEST_G_ON_POP, MARK_ON_POP, DECREASE_KEY],
        _ if never_reopens => &[BEST_G_TABLE],
        _ if is_style_observable && rules.on_closed.skips() => &[MARK_ON_POP, DECREASE_KEY],
        _ if rules.on_closed == OnClosed::Reopen && (is_style_observable || algorithm == Algorithm::Greedy) => {
            &[BEST_G_ON_POP]
        }
        _ => &[],
    }
}
