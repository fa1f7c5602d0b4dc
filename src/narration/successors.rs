//! Describes the outcomes of a step's successors, individually or in groups.

use super::{MAX_NAMED_NODES, Narrator, describe_measure, duplicate_measure};
use crate::i18n::{Message, format_count};
use crate::search::{
    Algorithm, Cost, Measure, NodeId, OnClosed, PathChange, PathInfo, Status, Step, Successor, SuccessorOutcome,
    Timeline,
};
use rustc_hash::{FxHashMap, FxHashSet};
use strum::{IntoStaticStr, VariantArray};

/// A successor outcome as narrated, in narration order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(super) enum OutcomeCategory {
    New,
    RepeatsOpen,
    RepeatsClosed,
    Outdoes,
    Replaces,
    Reopens,
    Redirects,
    /// Better than its duplicate on CLOSED, but another redirection of the same step does as well.
    Overtaken,
    NoBetterThanOpen,
    NoBetterThanClosed,
    KnownOnOpen,
    KnownOnClosed,
    Ancestor,
    /// The expanded node itself.
    Loop,
}

impl OutcomeCategory {
    pub fn from_repeat(run: &dyn Timeline, duplicate: NodeId, step: Step) -> OutcomeCategory {
        if matches!(run.node(duplicate, step).status, Status::Closed(_)) {
            OutcomeCategory::RepeatsClosed
        } else {
            OutcomeCategory::RepeatsOpen
        }
    }

    pub fn improves(self) -> bool {
        (OutcomeCategory::Outdoes..=OutcomeCategory::Redirects).contains(&self)
    }

    pub fn is_dropped(self) -> bool {
        self > OutcomeCategory::Redirects
    }
}

/// How much is reported about the successors. Each variant reports less than the previous one.
#[derive(Clone, Copy, PartialEq, PartialOrd, VariantArray)]
pub(super) enum Detail {
    Everything,
    DroppedWithoutNumbers,
    /// From here on, repeats that join OPEN are described with the new ones.
    DroppedTogether,
    DroppedCounted,
    NewWithoutNumbers,
    Names,
    Counts,
}

pub(super) struct SuccessorCase {
    pub successor: Successor,
    pub category: OutcomeCategory,
    /// The node that was expanded.
    parent: NodeId,
    /// The number of descendants whose g its redirection lowered.
    descendant_count: usize,
}

impl Narrator<'_> {
    /// Returns the successors of `step` with their outcome categories, in generation order.
    pub(super) fn classify_successors(&self, step: Step) -> Vec<SuccessorCase> {
        let Some(parent) = self.run.step_record(step).map(|record| record.node) else { return Vec::new() };
        // Each redirection starts at a successor, and the changes that follow are its descendants'.
        let cascades = self.run.changes_at(step).chunk_by(|_, next| next.after.parent != Some(parent));
        let mut cascades: FxHashMap<_, _> =
            cascades.map(|cascade| ((cascade[0].node, cascade[0].after.g), cascade.len() - 1)).collect();
        let case = |successor: Successor| {
            let mut descendant_count = 0;
            let category = match successor.outcome {
                SuccessorOutcome::New => OutcomeCategory::New,
                SuccessorOutcome::Repeats(duplicate) => OutcomeCategory::from_repeat(self.run, duplicate, step),
                SuccessorOutcome::ImprovesOnOpen(_) => OutcomeCategory::Outdoes,
                SuccessorOutcome::Replaces(_) => OutcomeCategory::Replaces,
                SuccessorOutcome::Reopens(_) => OutcomeCategory::Reopens,
                SuccessorOutcome::Redirects(duplicate) => match cascades.remove(&(duplicate, successor.g)) {
                    Some(count) => {
                        descendant_count = count;
                        OutcomeCategory::Redirects
                    }
                    None => OutcomeCategory::Overtaken,
                },
                SuccessorOutcome::Ancestor(duplicate) if duplicate == parent => OutcomeCategory::Loop,
                SuccessorOutcome::Ancestor(_) => OutcomeCategory::Ancestor,
                SuccessorOutcome::DuplicateOnClosed(_) => OutcomeCategory::KnownOnClosed,
                SuccessorOutcome::DuplicateOnOpen(_) => OutcomeCategory::KnownOnOpen,
                SuccessorOutcome::NoBetterThanClosed(duplicate)
                    if self.run.config().rules.on_closed == OnClosed::Redirect
                        && successor.g < self.run.path_info(duplicate, step.previous()).g =>
                {
                    OutcomeCategory::Overtaken
                }
                SuccessorOutcome::NoBetterThanClosed(_) => OutcomeCategory::NoBetterThanClosed,
                SuccessorOutcome::NoBetterThanOpen(_) => OutcomeCategory::NoBetterThanOpen,
            };
            SuccessorCase { successor, category, parent, descendant_count }
        };
        self.run.successors(step).into_iter().map(case).collect()
    }

    /// Describes the value by which node `id`, reached by `path_info`, is compared with its duplicates.
    pub(super) fn describe_value(&self, path_info: PathInfo, id: NodeId) -> Message {
        if self.algorithm() == Algorithm::Ordered {
            return Message::new("narration.f_and_g").with("f", self.run.key(id, path_info)).with("g", path_info.g);
        }
        let measure = duplicate_measure(self.algorithm());
        let amount = match measure {
            Measure::Depth => Cost::from_integer(path_info.depth),
            Measure::F => self.run.key(id, path_info),
            _ => path_info.g,
        };
        describe_measure(measure, amount)
    }

    /// Describes the outcome of `case`, with the values that decided it.
    fn describe_outcome(&self, case: &SuccessorCase, step: Step) -> Message {
        self.with_case_arguments(Message::from_variant("narration.outcome", case.category), case, step)
    }

    /// Describes the outcome of `case` before any parent pointer has changed.
    pub(super) fn describe_pending_outcome(&self, case: &SuccessorCase, step: Step) -> Message {
        match case.category {
            OutcomeCategory::Redirects => self.with_case_arguments(Message::new("narration.to_redirect"), case, step),
            _ => self.describe_outcome(case, step),
        }
    }

    fn with_case_arguments(&self, message: Message, case: &SuccessorCase, step: Step) -> Message {
        let SuccessorCase { successor, category, parent, descendant_count } = case;
        let message = message
            .with_message("who", self.describe_subject(&[successor]))
            .with_message("value", self.describe_key(successor.key));
        let Some(duplicate) = successor.outcome.duplicate() else { return message };
        if *category == OutcomeCategory::Ancestor {
            return self.describe_return_move(successor, self.describe_node(duplicate, step)).unwrap_or(message);
        }
        // Pointers change only after the expansion, so the rules compared it with the duplicate as it was.
        let old =
            self.run.path_info(duplicate, if *category == OutcomeCategory::Overtaken { step } else { step.previous() });
        let new = PathInfo { parent: Some(*parent), depth: successor.depth, g: successor.g };
        let saving = match descendant_count {
            0 => Message::verbatim(""),
            _ => Message::new("narration.descendants").count(*descendant_count),
        };
        message
            .with_message("old", self.describe_value(old, duplicate))
            .with_message("new", self.describe_value(new, duplicate))
            .with_message("pointer", self.describe_pointer_change(old, new, step))
            .with_message("saving", saving)
    }

    /// Describes the change of a parent pointer from `old` to `new`, as a clause.
    fn describe_pointer_change(&self, old: PathInfo, new: PathInfo, step: Step) -> Message {
        let name = |path_info: PathInfo| {
            path_info.parent.map_or_else(|| Message::verbatim(""), |parent| self.describe_node(parent, step))
        };
        let from = name(old);
        let to = name(new);
        let changes_parent = old.parent.is_some() && from != to;
        Message::new(if changes_parent { "narration.pointer_moves" } else { "narration.pointer_is" })
            .with_message("from", from)
            .with_message("to", to)
    }

    /// Describes `change`, which the `redirect` rule made.
    pub(super) fn describe_change(&self, change: &PathChange) -> Message {
        let PathChange { step, node, before, after } = *change;
        let key = if before.parent == after.parent { "narration.saving_reaches" } else { "narration.redirected" };
        Message::new(key)
            .with_message("node", self.describe_node(node, step))
            .with_message("pointer", self.describe_pointer_change(before, after, step))
            .with_message("parent", self.describe_node(after.parent.unwrap_or(node), step))
            .with("old", before.g)
            .with("new", after.g)
    }

    /// Returns one or two sentences for each outcome category in `cases`.
    pub(super) fn describe_outcomes(&self, cases: &[SuccessorCase], step: Step, detail: Detail) -> Vec<Message> {
        let filter_cases = |keep: &dyn Fn(OutcomeCategory) -> bool| {
            cases.iter().filter(|case| keep(case.category)).collect::<Vec<_>>()
        };
        let is_separate = |category: &&OutcomeCategory| !category.is_dropped() || detail < Detail::DroppedTogether;
        let merged_category = |category| match category {
            OutcomeCategory::RepeatsOpen | OutcomeCategory::RepeatsClosed if detail >= Detail::DroppedTogether => {
                OutcomeCategory::New
            }
            category => category,
        };
        let mut descriptions = Vec::new();
        for &category in OutcomeCategory::VARIANTS.iter().filter(is_separate) {
            descriptions.extend(self.describe_group(
                category,
                &filter_cases(&|other| merged_category(other) == category),
                step,
                detail,
            ));
        }
        let dropped = filter_cases(&OutcomeCategory::is_dropped);
        if detail >= Detail::DroppedTogether && !dropped.is_empty() {
            descriptions.push(self.with_subject(
                Message::new("narration.dropped"),
                &dropped,
                detail < Detail::DroppedCounted,
            ));
        }
        descriptions
    }

    fn describe_group(
        &self,
        category: OutcomeCategory,
        cases: &[&SuccessorCase],
        step: Step,
        detail: Detail,
    ) -> Vec<Message> {
        let numbers_until = match category {
            _ if category.is_dropped() => Detail::DroppedWithoutNumbers,
            _ if category.improves() => Detail::Names,
            _ => Detail::NewWithoutNumbers,
        };
        let summarize = |message| vec![self.with_subject(message, cases, detail < Detail::Counts)];
        match cases {
            [] => Vec::new(),
            _ if detail >= numbers_until || cases.len() > MAX_NAMED_NODES => {
                summarize(Message::from_variant("narration.outcomes", category))
            }
            [first, ..] if category == OutcomeCategory::New && self.algorithm().key() == Measure::Depth => {
                summarize(Message::new("narration.join_at_depth").with("depth", format_count(first.successor.depth)))
            }
            _ if category == OutcomeCategory::New => vec![self.describe_insertions(&collect_successors(cases))],
            [_, _, ..] if !category.improves() => summarize(Message::from_variant("narration.outcomes", category)),
            _ => cases.iter().map(|case| self.describe_outcome(case, step)).collect(),
        }
    }

    /// Adds `cases` to `message` as its subject: by name if `named` is set and they are few, or else as a count.
    fn with_subject(&self, message: Message, cases: &[&SuccessorCase], named: bool) -> Message {
        if !named || cases.len() > MAX_NAMED_NODES {
            return message
                .count(cases.len())
                .with_message("who", Message::new("narration.counted").count(cases.len()));
        }
        // Parallel arcs would otherwise give "A and A are dropped".
        let mut seen = FxHashSet::default();
        let mut distinct = collect_successors(cases);
        distinct.retain(|item| seen.insert(item.state) || item.outcome.is_generated());
        message.count(distinct.len()).with_message("who", self.describe_subject(&distinct))
    }
}

fn collect_successors<'a>(cases: &[&'a SuccessorCase]) -> Vec<&'a Successor> {
    cases.iter().map(|case| &case.successor).collect()
}
