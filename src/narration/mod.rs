//! Describes a run as text: a sentence for each step, the history of a node, and the pseudocode.

mod bidirectional;
mod depth_first;
mod history;
mod key_terms;
mod labels;
pub mod outcome;
mod pruning;
mod pseudocode;
mod selection;
mod successors;
#[cfg(test)]
pub(crate) mod test_fixtures;
#[cfg(test)]
mod tests;
mod user_search;

pub use pseudocode::{Branch, Line, LineStep, Procedure, Stage};
pub use user_search::SourceLines;

use crate::i18n::{Lang, Message, format_count};
use crate::problems::{AnyProblem, BuiltinHeuristic, Heuristic};
use crate::scenario::Scenario;
use crate::search::{
    Algorithm, Cost, Direction, GoalTest, Measure, Node, NodeId, SelectionOutcome, Step, StepRecord, Timeline,
};
use strum::VariantArray;
use successors::Detail;

/// The maximum length of a step's English sentence, in characters. A longer one is summarised.
const MAX_SENTENCE_LENGTH: usize = 210;

/// The maximum number of nodes that a sentence lists by name.
const MAX_NAMED_NODES: usize = 5;

/// Builds the messages that describe `run`, a search of `problem`.
///
/// A `step` argument must be at most [`Timeline::step_count`], and a node argument must exist at that step.
#[derive(Clone, Copy)]
pub struct Narrator<'a> {
    pub run: &'a dyn Timeline,
    pub problem: &'a AnyProblem,
    /// The heuristic of `run`, if it is known and built in, so that the narration can say what h counts.
    heuristic: Option<BuiltinHeuristic>,
    /// Whether a tie omits the name of the losing node, which is usually the next one to be selected.
    hides_next_node: bool,
    /// `Some` if `run` is a user's search whose lines are known.
    source_lines: Option<SourceLines<'a>>,
}

impl<'a> Narrator<'a> {
    pub fn new(run: &'a dyn Timeline, problem: &'a AnyProblem) -> Narrator<'a> {
        Narrator { run, problem, heuristic: None, hides_next_node: false, source_lines: None }
    }

    /// Returns the narrator of `run`, which must be a run of `scenario`.
    pub fn for_scenario(run: &'a dyn Timeline, scenario: &'a Scenario) -> Narrator<'a> {
        let heuristic = match scenario.selected_heuristic() {
            Heuristic::Named(builtin) => Some(builtin),
            Heuristic::Formula(_) | Heuristic::Python(_) => None,
        };
        Narrator { heuristic, ..Narrator::new(run, &scenario.problem) }
    }

    pub fn with_hidden_next_node(self, hides_next_node: bool) -> Narrator<'a> {
        Narrator { hides_next_node, ..self }
    }

    pub fn with_source_lines(self, source_lines: Option<SourceLines<'a>>) -> Narrator<'a> {
        Narrator { source_lines, ..self }
    }

    /// Describes what `step` did, and why.
    pub fn describe_step(&self, step: Step) -> Message {
        if self.run.trace_log().is_some() {
            return user_search::describe_step(self, step);
        }
        if self.algorithm().is_stack_based() {
            return self.describe_visit(step);
        }
        let closing = [
            self.describe_early_goal(step),
            pruning::describe_local_minimum(self, step),
            bidirectional::describe_meeting(self, step),
            bidirectional::describe_final_meeting(self, step),
            self.describe_exhaustion(step),
        ];
        let closing = closing.into_iter().flatten();
        let Some(record) = self.run.step_record(step) else {
            let introduction = key_terms::describe_puzzle_start(self).filter(|_| closing.clone().next().is_none());
            return introduction.unwrap_or_else(|| join_sentences([self.describe_starts()].into_iter().chain(closing)));
        };
        let action = Message::new(match record.outcome {
            SelectionOutcome::Expanded if self.run.direction(record.node) == Direction::Backward => {
                "bidirectional.expanded"
            }
            SelectionOutcome::Expanded => "narration.expanded",
            SelectionOutcome::Goal | SelectionOutcome::AtBound | SelectionOutcome::Skipped => "narration.selected",
        });
        let action = action.with_message("node", self.describe_node(record.node, step));
        let pruning = pruning::describe_pruning(self, step);
        let cases = self.classify_successors(step);
        let build_description = |opening: Vec<Message>, detail| {
            let outcomes = match cases[..] {
                [] => vec![self.describe_no_successors(&record, step)],
                _ => self.describe_outcomes(&cases, step, detail),
            };
            let sentences = opening.into_iter().chain(self.describe_expanded_goal(step));
            join_sentences(sentences.chain(outcomes).chain(closing.clone()))
        };
        let openings = self.list_selection_reasons(record.node, step).into_iter().map(|reason| {
            let sentence = Message::new("narration.action_with_reason").with_message("action", action.clone());
            pruning.iter().cloned().chain([sentence.with_message("reason", reason)]).collect::<Vec<_>>()
        });
        let openings: Vec<_> = openings.collect();
        // The successors' values take precedence over the terms of the selected node's key.
        let mut candidates = Detail::VARIANTS.iter().flat_map(|&detail| {
            let build_description = &build_description;
            openings.iter().map(move |opening| build_description(opening.clone(), detail))
        });
        let fits = |message: &Message| message.text(Lang::En).chars().count() <= MAX_SENTENCE_LENGTH;
        // With a tie, every outcome category and a goal in one step, the reason does not fit even beside counts.
        candidates.find(fits).unwrap_or_else(|| {
            build_description(vec![Message::new("narration.action").with_message("action", action)], Detail::Counts)
        })
    }

    /// Describes the bound, the incumbent or the beam after `step`.
    pub fn describe_headline(&self, step: Step) -> Option<Message> {
        let run = self.run;
        let incumbent = self.run.incumbent_at(step);
        Some(match (self.algorithm(), run.iteration_at(step), incumbent) {
            (_, Some(iteration), _) if run.trace_log().is_some() => {
                Message::new("user_run.iteration").count(iteration.number)
            }
            (_, Some(iteration), _) => {
                let key = if incumbent.is_some() { "headline.round_next" } else { "headline.round" };
                let next = incumbent.map(|incumbent| incumbent.cost).unwrap_or_default();
                Message::new(key)
                    .count(iteration.number)
                    .with_message("bound", self.describe_bound(iteration))
                    .with("next", next)
            }
            (Algorithm::BranchAndBound, _, None) => Message::new("headline.no_best"),
            (Algorithm::BranchAndBound, _, Some(incumbent)) => {
                Message::new("headline.best").with("cost", incumbent.cost)
            }
            (Algorithm::Bidirectional, _, None) => Message::new("headline.apart"),
            (Algorithm::Bidirectional, _, Some(incumbent)) => Message::new("headline.meeting")
                .with("name", self.format_state(run.state(incumbent.backward_node?)))
                .with("sum", bidirectional::format_meeting_cost(self, incumbent)),
            (Algorithm::Beam, ..) => Message::new("headline.beam")
                .count(run.step_record(step).map_or(0, |record| run.path_info(record.node, step).depth))
                .with("width", format_count(run.config().strategy.width)),
            _ => return None,
        })
    }

    fn algorithm(&self) -> Algorithm {
        self.run.config().strategy.algorithm
    }

    /// Describes `key` with the symbol of the strategy, as in `f = 5`.
    fn describe_key(&self, key: Cost) -> Message {
        describe_measure(self.algorithm().key(), key)
    }

    /// Appends `key` to `name`, as in `Sibiu (f = 393)`.
    fn with_key(&self, name: Message, key: Cost) -> Message {
        Message::new("narration.keyed").with_message("name", name).with_message("value", self.describe_key(key))
    }

    fn describe_starts(&self) -> Message {
        let count = self.run.counts(Step::START).nodes as usize;
        if let Some([forward, backward]) = self.run.frontiers(Step::START) {
            let [start, goal] = [0, count - 1].map(|index| self.format_state(self.run.state(NodeId::new(index))));
            return Message::new(if count == 2 { "bidirectional.start" } else { "bidirectional.starts" })
                .with("start", start)
                .with("goal", goal)
                .with("starts", format_count(forward.size))
                .with("goals", format_count(backward.size));
        }
        let start = |index| self.run.node(NodeId::new(index), Step::START);
        let describe_start = |node: Node| self.with_key(self.describe_node(node.id, Step::START), node.key);
        match count {
            1 => Message::new("narration.start")
                .with("name", self.format_state(start(0).state))
                .with_message("value", self.describe_key(start(0).key)),
            ..=MAX_NAMED_NODES => Message::new("narration.starts")
                .with_message("names", join_with_and((0..count).map(start).map(describe_start).collect())),
            _ => Message::new("narration.starts_counted").count(count),
        }
    }

    /// Explains why `record` has no successors.
    fn describe_no_successors(&self, record: &StepRecord, step: Step) -> Message {
        let path_info = self.run.path_info(record.node, step);
        match record.outcome {
            SelectionOutcome::Expanded if self.run.direction(record.node) == Direction::Backward => {
                Message::new("bidirectional.no_predecessors")
            }
            SelectionOutcome::Expanded => Message::new("narration.no_successors"),
            SelectionOutcome::Skipped => Message::new("narration.skipped"),
            SelectionOutcome::AtBound => Message::new("narration.at_bound").with("bound", path_info.depth),
            SelectionOutcome::Goal if self.run.config().all_solutions => self.describe_solution(record.node, step),
            SelectionOutcome::Goal => Message::new("narration.goal").with("cost", path_info.g),
        }
    }

    /// Describes the solution that ends at `goal`, which a search for all solutions recorded during `step`.
    fn describe_solution(&self, goal: NodeId, step: Step) -> Message {
        let cost = self.run.path_info(goal, step).g;
        Message::new("narration.another_goal").count(self.run.solutions_at(step).len()).with("cost", cost)
    }

    /// Describes the solution that `step` recorded, if it then treated the goal like any other node.
    fn describe_expanded_goal(&self, step: Step) -> Option<Message> {
        let goal = self.run.selected_goal(step)?;
        if self.run.step_record(step)?.outcome == SelectionOutcome::Goal {
            return None;
        }
        Some(self.describe_solution(goal, step))
    }

    /// Returns the goal that terminates the search at `step` without being selected.
    fn find_early_goal(&self, step: Step) -> Option<NodeId> {
        if self.run.config().rules.goal_test == GoalTest::Selection {
            return None;
        }
        self.run.solutions_at(step).first().copied()
    }

    fn describe_early_goal(&self, step: Step) -> Option<Message> {
        let goal = self.run.node(self.find_early_goal(step)?, step);
        let message =
            Message::new(if step == Step::START { "narration.start_is_goal" } else { "narration.child_is_goal" });
        Some(message.with("name", self.format_state(goal.state)).with("cost", goal.g))
    }

    fn continues_after_goal(&self) -> bool {
        self.run.config().all_solutions || self.algorithm() == Algorithm::BranchAndBound
    }

    /// Returns a message if `step` empties OPEN before the search has terminated.
    fn describe_exhaustion(&self, step: Step) -> Option<Message> {
        if self.algorithm() == Algorithm::Bidirectional {
            return bidirectional::describe_empty_frontier(self, step);
        }
        let is_solved = !self.run.solutions_at(step).is_empty();
        let has_terminated = is_solved && !self.continues_after_goal();
        if has_terminated || self.run.counts(step).open > 0 {
            return None;
        }
        let [solved_key, failed_key] = if self.algorithm().is_stack_based() {
            ["stack.done", "stack.failed"]
        } else {
            ["narration.empty_done", "narration.empty_failed"]
        };
        Some(Message::new(if is_solved { solved_key } else { failed_key }))
    }
}

/// Describes `amount` as a value of `measure`, as in `g = 3`.
fn describe_measure(measure: Measure, amount: Cost) -> Message {
    let message = Message::new(if measure == Measure::Depth { "narration.depth" } else { "narration.value" });
    let amount = if measure == Measure::Depth { format_count(amount.floor()) } else { amount.to_string() };
    message.with("symbol", <&str>::from(measure)).with("amount", amount)
}

/// Returns the measure by which `algorithm` compares duplicates.
///
/// Duplicates have one h, so f orders them as g does.
fn duplicate_measure(algorithm: Algorithm) -> Measure {
    match algorithm.key() {
        _ if algorithm.compares_depth() => Measure::Depth,
        Measure::F => Measure::F,
        _ => Measure::G,
    }
}

fn join_sentences(parts: impl IntoIterator<Item = Message>) -> Message {
    Message::joined(parts.into_iter().collect(), "join.sentences")
}

/// Joins `items` as in `A, B and C`.
fn join_with_and(items: Vec<Message>) -> Message {
    join_list(items, "narration.and")
}

/// Joins `items` with commas, and appends the last one with the message of `conjunction_key`.
fn join_list(mut items: Vec<Message>, conjunction_key: &'static str) -> Message {
    match items.pop() {
        Some(item) if !items.is_empty() => {
            Message::new(conjunction_key).with_all("rest", items, "join.list").with_message("last", item)
        }
        item => item.unwrap_or_else(|| Message::verbatim("")),
    }
}
