//! Common student errors. Each is the correct search with one modification, so that it can be executed.

use super::{KeyOverride, SearchVariant, TiePolicy};
use crate::i18n::Message;
use crate::problems::AnyProblem;
use crate::search::{Algorithm, GoalTest, Named, OnClosed, OnOpen, Overrides, SuccessorOrder};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr, strum::VariantArray)]
pub enum Misconception {
    #[strum(serialize = "order_as_path")]
    OrderAsPath,
    #[strum(serialize = "path_as_order")]
    PathAsOrder,
    #[strum(serialize = "other_count")]
    OtherCount,
    #[strum(serialize = "tie_order")]
    TieOrder,
    #[strum(serialize = "stopped_at_generation")]
    StoppedAtGeneration,
    #[strum(serialize = "late_goal_test")]
    LateGoalTest,
    #[strum(serialize = "no_update")]
    NoUpdate,
    #[strum(serialize = "not_reopened")]
    NotReopened,
    #[strum(serialize = "reopened")]
    Reopened,
    #[strum(serialize = "kept_twins")]
    KeptDuplicates,
    #[strum(serialize = "successor_order")]
    SuccessorOrder,
    #[strum(serialize = "off_by_one")]
    OffByOne,
    #[strum(serialize = "counted_blank")]
    CountedBlank,
    #[strum(serialize = "only_h")]
    OnlyH,
    #[strum(serialize = "only_g")]
    OnlyG,
    #[strum(serialize = "added_g")]
    AddedG,
    #[strum(serialize = "last_arc")]
    LastEdge,
    #[strum(serialize = "newest_children")]
    NewestChildren,
    #[strum(serialize = "other_heuristic")]
    OtherHeuristic,
    #[strum(serialize = "arcs_out_only")]
    OutgoingEdgesOnly,
    /// This and the following misconceptions occur only in programs.
    #[strum(serialize = "marked_on_generation")]
    MarkedOnGeneration,
    #[strum(serialize = "no_visited_set")]
    NoVisitedSet,
    #[strum(serialize = "stack_for_queue")]
    StackForQueue,
    #[strum(serialize = "queue_for_stack")]
    QueueForStack,
    #[strum(serialize = "accumulated_h")]
    AccumulatedH,
    #[strum(serialize = "unsorted_open")]
    UnsortedOpen,
    #[strum(serialize = "highest_first")]
    HighestFirst,
    #[strum(serialize = "ignored_costs")]
    IgnoredCosts,
    #[strum(serialize = "parent_h")]
    ParentH,
    #[strum(serialize = "start_not_marked")]
    StartNotMarked,
    #[strum(serialize = "start_not_tested")]
    StartNotTested,
    #[strum(serialize = "expanded_goal")]
    ExpandedGoal,
    #[strum(serialize = "expanded_skipped")]
    ExpandedSkipped,
    #[strum(serialize = "overwritten_parent")]
    OverwrittenParent,
    #[strum(serialize = "parent_not_updated")]
    ParentNotUpdated,
    #[strum(serialize = "reversed_path")]
    ReversedPath,
    #[strum(serialize = "missing_goal")]
    MissingGoal,
}

impl Misconception {
    /// The misconceptions that a program's trace can show, most likely first.
    pub const IN_PROGRAMS: &[Misconception] = {
        use Misconception::*;
        &[
            ReversedPath,
            MissingGoal,
            StoppedAtGeneration,
            LateGoalTest,
            StartNotTested,
            ExpandedGoal,
            TieOrder,
            SuccessorOrder,
            NotReopened,
            MarkedOnGeneration,
            NoVisitedSet,
            StackForQueue,
            QueueForStack,
            OverwrittenParent,
            ParentNotUpdated,
            OrderAsPath,
            AccumulatedH,
            NoUpdate,
            Reopened,
            KeptDuplicates,
            ExpandedSkipped,
            StartNotMarked,
            OffByOne,
            CountedBlank,
            OnlyH,
            OnlyG,
            AddedG,
            LastEdge,
            IgnoredCosts,
            ParentH,
            UnsortedOpen,
            HighestFirst,
            NewestChildren,
        ]
    };

    /// Returns `true` if a homework answer can show the misconception.
    pub fn occurs_in_answers(self) -> bool {
        self < Misconception::MarkedOnGeneration
    }

    /// Returns the misconception that describes the same change in a programmer's terms, if there is one.
    pub fn programmer_synonym(self) -> Option<Misconception> {
        match self {
            Misconception::NoUpdate => Some(Misconception::MarkedOnGeneration),
            Misconception::NewestChildren => Some(Misconception::StackForQueue),
            _ => None,
        }
    }

    /// Returns "Likely mistake: you …" for one of [`Misconception::IN_PROGRAMS`].
    pub fn describe(self) -> Message {
        Message::new("trace.likely_mistake").with_message("mistake", self.describe_cause())
    }

    /// Returns the sentence "you …" for one of [`Misconception::IN_PROGRAMS`], which starts in lower case.
    pub fn describe_cause(self) -> Message {
        Message::from_variant("trace.mistake", self)
    }

    /// Returns a hint at the fix for one of [`Misconception::IN_PROGRAMS`].
    pub fn describe_fix(self) -> Message {
        Message::from_variant("trace.fix", self)
    }
}

impl SearchVariant {
    /// Returns the applicable misconceptions that have a variant for which `matches` returns `true`.
    pub fn find_misconceptions(&self, mut matches: impl FnMut(&SearchVariant) -> bool) -> Vec<Misconception> {
        Misconception::all()
            .iter()
            .copied()
            .filter(|&misconception| self.apply_misconception(misconception).iter().any(&mut matches))
            .collect()
    }

    /// Returns the variants that exhibit `misconception` in an answer: none if the rules make it impossible.
    pub(super) fn apply_misconception(&self, misconception: Misconception) -> Vec<SearchVariant> {
        let Ok(config) = self.scenario.search_config() else { return Vec::new() };
        let rules = &config.rules;
        let algorithm = config.strategy.algorithm;
        let modify = |change: &dyn Fn(&mut SearchVariant)| {
            let mut variant = self.clone();
            // Rule overrides apply only to the resolved algorithm.
            variant.scenario.strategy.algorithm = algorithm;
            change(&mut variant);
            variant
        };
        let override_rules = |applies: bool, change: &dyn Fn(&mut Overrides)| {
            let change_rules = |variant: &mut SearchVariant| {
                let rules = &mut variant.scenario.rules;
                change(rules);
                // Redirection needs `replace`, and an override that cannot apply would be an error.
                if rules.on_open.is_some_and(|rule| rule != OnOpen::Replace)
                    && rules.on_closed == Some(OnClosed::Redirect)
                {
                    rules.on_closed = Some(OnClosed::Reopen);
                }
            };
            if applies { vec![modify(&change_rules)] } else { Vec::new() }
        };
        let override_key = |applies: bool, key_override| {
            if applies { vec![modify(&|variant| variant.key_override = key_override)] } else { Vec::new() }
        };
        let is_sum_of_g_and_h = matches!(algorithm, Algorithm::Astar | Algorithm::AstarFm | Algorithm::Ordered);
        let tests_on_selection = rules.goal_test == GoalTest::Selection;
        match misconception {
            Misconception::SuccessorOrder => SuccessorOrder::all()
                .iter()
                .flat_map(|&order| {
                    override_rules(order != rules.successor_order, &|rules| rules.successor_order = Some(order))
                })
                .collect(),
            Misconception::OffByOne => {
                let bounds = config
                    .strategy
                    .depth_bound
                    .into_iter()
                    .flat_map(|bound| [bound.checked_sub(1), bound.checked_add(1)]);
                bounds
                    .flatten()
                    .map(|bound| modify(&|variant| variant.scenario.strategy.depth_bound = Some(bound)))
                    .collect()
            }
            _ if !self.selects_from_open() => Vec::new(),
            Misconception::TieOrder if self.tie_policy == TiePolicy::ByRules => {
                vec![modify(&|variant| variant.tie_policy = TiePolicy::Any)]
            }
            Misconception::TieOrder => Vec::new(),
            Misconception::StoppedAtGeneration => [GoalTest::AfterExpansion, GoalTest::Generation]
                .iter()
                .flat_map(|&test| override_rules(tests_on_selection, &|rules| rules.goal_test = Some(test)))
                .collect(),
            Misconception::LateGoalTest => {
                override_rules(!tests_on_selection, &|rules| rules.goal_test = Some(GoalTest::Selection))
            }
            Misconception::NoUpdate => {
                override_rules(rules.on_open != OnOpen::Drop, &|rules| rules.on_open = Some(OnOpen::Drop))
            }
            Misconception::KeptDuplicates => {
                override_rules(rules.on_open != OnOpen::KeepBoth, &|rules| rules.on_open = Some(OnOpen::KeepBoth))
            }
            Misconception::NotReopened => {
                override_rules(!rules.on_closed.skips(), &|rules| rules.on_closed = Some(OnClosed::Drop))
            }
            Misconception::Reopened => {
                let reopens = rules.on_closed == OnClosed::Reopen || rules.on_closed == OnClosed::Ignore;
                override_rules(!reopens, &|rules| rules.on_closed = Some(OnClosed::Reopen))
            }
            Misconception::CountedBlank => {
                let counts_tiles = match self.problem() {
                    AnyProblem::Puzzle(puzzle) => self.compute_blank_penalty(puzzle.start.state()).is_some(),
                    _ => false,
                };
                override_key(counts_tiles, KeyOverride::Blank)
            }
            Misconception::OnlyH => override_key(is_sum_of_g_and_h, KeyOverride::OnlyH),
            Misconception::OnlyG => override_key(is_sum_of_g_and_h, KeyOverride::OnlyG),
            Misconception::AddedG => override_key(algorithm == Algorithm::Greedy, KeyOverride::Sum),
            Misconception::LastEdge => {
                override_key(is_sum_of_g_and_h || algorithm == Algorithm::Ucs, KeyOverride::LastEdge)
            }
            Misconception::NewestChildren => {
                override_key(!matches!(algorithm, Algorithm::Dfs | Algorithm::LocalBest), KeyOverride::Newest)
            }
            // The question types detect those that are not search variants, and `program_variants` has the rest.
            _ => Vec::new(),
        }
    }
}
