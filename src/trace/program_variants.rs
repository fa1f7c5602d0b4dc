//! The search variants by which a program can exhibit each misconception.

use super::{KeyOverride, LoopOverride, Misconception, SearchVariant, TiePolicy};
use crate::search::{Algorithm, Ancestors, GoalTest, Measure, OnClosed, OnOpen, SearchConfig};

/// Returns the variants of `reference` that exhibit `misconception`: those of the homework grader, and the other forms
/// that it takes in code. A misconception about the returned path has none.
pub fn list_program_variants(reference: &SearchVariant, misconception: Misconception) -> Vec<SearchVariant> {
    let Ok(config) = reference.scenario.search_config() else { return Vec::new() };
    let mut variants = reference.apply_misconception(misconception);
    variants.extend(list_key_variants(reference, &config, misconception));
    variants.extend(list_loop_variants(reference, &config, misconception));
    let reference_rules = &reference.scenario.rules;
    for variant in &mut variants {
        let rules = &variant.scenario.rules;
        variant.has_modified_duplicate_rules |=
            (rules.on_open, rules.on_closed) != (reference_rules.on_open, reference_rules.on_closed);
    }
    variants
}

fn list_key_variants(
    reference: &SearchVariant,
    config: &SearchConfig,
    misconception: Misconception,
) -> Vec<SearchVariant> {
    let algorithm = config.strategy.algorithm;
    let is_best_first = reference.selects_from_open() && algorithm.key() != Measure::Depth;
    let is_best_first = is_best_first && algorithm != Algorithm::LocalBest;
    let uses_g = is_best_first && algorithm != Algorithm::Greedy;
    let uses_g_and_h = uses_g && algorithm != Algorithm::Ucs;
    let key_overrides: &[KeyOverride] = match misconception {
        Misconception::StackForQueue if algorithm == Algorithm::Bfs => &[KeyOverride::Stack],
        Misconception::QueueForStack if algorithm == Algorithm::Dfs => &[KeyOverride::Queue],
        Misconception::UnsortedOpen if is_best_first => &[KeyOverride::Queue, KeyOverride::Stack],
        Misconception::HighestFirst if is_best_first => &[KeyOverride::Highest],
        Misconception::AccumulatedH if uses_g_and_h => &[KeyOverride::AccumulatedG, KeyOverride::AccumulatedKey],
        Misconception::ParentH if uses_g_and_h || algorithm == Algorithm::Greedy => &[KeyOverride::ParentH],
        Misconception::LastEdge if uses_g => &[KeyOverride::EdgeAsG],
        Misconception::IgnoredCosts if uses_g => &[KeyOverride::DepthAsG],
        _ => &[],
    };
    let create_variant = |&key_override| {
        // The container also decides the order among siblings.
        let is_container = matches!(key_override, KeyOverride::Stack | KeyOverride::Queue);
        let tie_policy = if is_container { TiePolicy::Any } else { reference.tie_policy };
        SearchVariant { key_override, tie_policy, ..reference.clone() }
    };
    key_overrides.iter().map(create_variant).collect()
}

fn list_loop_variants(
    reference: &SearchVariant,
    config: &SearchConfig,
    misconception: Misconception,
) -> Vec<SearchVariant> {
    let rules = &config.rules;
    let override_loop = |loop_override| SearchVariant { loop_override, ..reference.clone() };
    let override_duplicates = |on_open, on_closed, loop_override| {
        let mut variant = SearchVariant { has_modified_duplicate_rules: true, ..override_loop(loop_override) };
        variant.scenario.strategy.algorithm = config.strategy.algorithm;
        variant.scenario.rules.on_open = Some(on_open);
        variant.scenario.rules.on_closed = Some(on_closed);
        variant
    };
    let has_visited_set = reference.selects_from_open() && rules.on_closed != OnClosed::Ignore;
    let marks_on_generation = rules.on_open == OnOpen::Drop && rules.on_closed.skips();
    match misconception {
        Misconception::TieOrder if !reference.selects_from_open() && reference.tie_policy == TiePolicy::ByRules => {
            vec![SearchVariant { tie_policy: TiePolicy::Any, ..reference.clone() }]
        }
        Misconception::ExpandedGoal => vec![override_loop(LoopOverride::ExpandsGoal)],
        Misconception::StartNotTested if rules.goal_test != GoalTest::Selection => {
            // A program that tests each successor before its visited check finds the start again, as a successor.
            let tests_duplicates = override_duplicates(OnOpen::KeepBoth, OnClosed::Skip, LoopOverride::StartNotTested);
            std::iter::once(override_loop(LoopOverride::StartNotTested))
                .chain(has_visited_set.then_some(tests_duplicates))
                .collect()
        }
        Misconception::NoVisitedSet if has_visited_set => [LoopOverride::NoCycleCheck, LoopOverride::None]
            .map(|loop_override| {
                let mut variant = override_duplicates(OnOpen::KeepBoth, OnClosed::Ignore, loop_override);
                variant.scenario.rules.ancestors = Some(Ancestors::Drop);
                variant
            })
            .into(),
        Misconception::NoVisitedSet if rules.ancestors == Ancestors::Drop => {
            vec![override_loop(LoopOverride::NoCycleCheck)]
        }
        Misconception::MarkedOnGeneration if reference.selects_from_open() && !marks_on_generation => {
            vec![override_duplicates(OnOpen::Drop, OnClosed::Drop, LoopOverride::None)]
        }
        _ if !has_visited_set => Vec::new(),
        Misconception::Reopened if rules.on_closed != OnClosed::Reopen => {
            vec![override_duplicates(OnOpen::Replace, OnClosed::Reopen, LoopOverride::None)]
        }
        Misconception::KeptDuplicates => {
            vec![override_duplicates(OnOpen::KeepBoth, OnClosed::Drop, LoopOverride::NoCheckOnPop)]
        }
        Misconception::ExpandedSkipped => [OnClosed::Skip, OnClosed::Drop]
            .map(|on_closed| override_duplicates(OnOpen::KeepBoth, on_closed, LoopOverride::ExpandsSkipped))
            .into(),
        Misconception::StartNotMarked if matches!(config.strategy.algorithm, Algorithm::Bfs | Algorithm::Dfs) => {
            vec![override_duplicates(OnOpen::Drop, OnClosed::Drop, LoopOverride::StartNotMarked)]
        }
        _ => Vec::new(),
    }
}
