//! The headline and the explanation of a comparison.

use super::difference::{Difference, DifferenceKind, NodeSummary};
use super::fixed_order::compares_only_result;
use super::matcher::{ClaimedEnding, MatchResult};
use super::{SearchVariant, TiePolicy, Trace, TraceEnding, Verdict};
use crate::i18n::Message;
use crate::search::{Algorithm, Cost, Measure, Named, StateId};

/// The maximum number of states of a path that a sentence lists.
const MAX_LISTED_STATES: usize = 8;

pub struct Describer<'a> {
    pub reference: &'a SearchVariant,
    pub trace: &'a Trace,
    pub ending: &'a ClaimedEnding,
    /// Why the returned path is invalid, if it is.
    pub path_error: Option<&'a Message>,
    pub result: &'a MatchResult,
    pub verdict: Verdict,
}

impl Describer<'_> {
    pub fn describe_headline(&self) -> Message {
        match (self.verdict, self.result) {
            (_, MatchResult::Mismatch(Difference { number: 1, found: None, .. })) => {
                Message::new("trace.headline.no_expansion")
            }
            (_, MatchResult::Mismatch(Difference { number, found: None, .. })) => {
                Message::new("trace.headline.missing").count(number - 1)
            }
            (_, MatchResult::Mismatch(difference)) => {
                Message::new("trace.headline.difference").count(difference.number)
            }
            (Verdict::Correct, _) => self.create_message("trace.headline.correct"),
            (Verdict::Unfinished, _) => Message::new("trace.headline.unfinished"),
            (Verdict::Unverified, _) => Message::new("trace.headline.unverified"),
            _ => Message::new("trace.headline.wrong_result"),
        }
    }

    pub fn describe_explanation(&self) -> Message {
        let expansion_count = self.trace.expansions.len();
        let mut sentences = match self.result {
            MatchResult::Mismatch(difference) => {
                vec![self.describe_found_step(difference), self.describe_expected_step(difference)]
            }
            MatchResult::WrongResult { found_path } => self.describe_wrong_result(found_path.as_ref()),
            MatchResult::Undetermined => vec![self.create_message("trace.unverified")],
            MatchResult::Match if compares_only_result(self.reference) => vec![Message::new("trace.only_result")],
            MatchResult::Match if expansion_count == 0 => vec![Message::new("trace.no_expansions")],
            MatchResult::Match => vec![self.create_message("trace.expansions_match").count(expansion_count)],
        };
        if self.verdict == Verdict::Correct {
            sentences.extend(match self.ending {
                ClaimedEnding::Path { cost, .. } => Some(Message::new("trace.path_matches").with("cost", cost)),
                ClaimedEnding::NoSolution => Some(self.create_message("trace.no_solution_matches")),
                _ => None,
            });
        }
        sentences.extend(self.path_error.cloned());
        Message::joined(sentences, "join.sentences")
    }

    /// Returns the message of `key`, with the reference's name as `{algorithm}`.
    fn create_message(&self, key: &'static str) -> Message {
        let algorithm = self.reference.scenario.strategy.algorithm;
        Message::new(key).with_message("algorithm", Message::from_variant("strategy", algorithm))
    }

    fn format_state(&self, state: StateId) -> String {
        self.reference.problem().short_name(state)
    }

    /// Returns " at line N", or nothing if `line` is unknown.
    fn describe_line(&self, line: Option<u32>) -> Message {
        match line.filter(|&line| line > 0) {
            None => Message::verbatim(""),
            Some(line) if self.trace.ending == TraceEnding::Unknown => {
                Message::new("trace.at_trace_line").with("line", line)
            }
            Some(line) => Message::new("trace.at_line").with("line", line),
        }
    }

    fn describe_return(&self) -> Message {
        let TraceEnding::Returned { line, .. } = self.trace.ending else { return Message::new("trace.found.end") };
        let key = if *self.ending == ClaimedEnding::NoSolution { "trace.found.gives_up" } else { "trace.found.return" };
        Message::new(key).with_message("location", self.describe_line(line))
    }

    fn describe_found_step(&self, difference: &Difference) -> Message {
        let Some(state) = difference.found else { return self.describe_return() };
        let is_last_pasted_state =
            self.trace.ending == TraceEnding::Unknown && difference.number as usize == self.trace.expansions.len();
        let message = match difference.kind {
            DifferenceKind::NotFirst(node) if node.is_goal && is_last_pasted_state => {
                Message::new("trace.found.final_goal")
            }
            DifferenceKind::AlreadyExpanded(number)
                if number + 1 == difference.number && self.trace.ending != TraceEnding::Unknown =>
            {
                Message::new("trace.found.repeated_call")
            }
            DifferenceKind::AlreadyExpanded(number) => Message::new("trace.found.repeated").count(number),
            DifferenceKind::Discarded => self.create_message("trace.found.discarded"),
            DifferenceKind::NotGenerated if difference.number == 1 => Message::new("trace.found.not_start"),
            DifferenceKind::NotGenerated => Message::new("trace.found.not_generated"),
            DifferenceKind::GoalExpanded => Message::new("trace.found.goal"),
            _ => Message::new("trace.found.expansion"),
        };
        let line = self.trace.lines.get(difference.number as usize - 1).copied();
        message.with("state", self.format_state(state)).with_message("location", self.describe_line(line))
    }

    fn describe_expected_step(&self, difference: &Difference) -> Message {
        let rival = match difference.kind {
            DifferenceKind::AfterGoal(goal) => {
                let key = if difference.number == 1 { "trace.expected.start_goal" } else { "trace.expected.generated" };
                return self.create_message(key).with("state", self.format_state(goal));
            }
            DifferenceKind::GoalExpanded => return self.create_message("trace.expected.no_expansion"),
            DifferenceKind::NotFirst(node) => Some(node),
            DifferenceKind::Missing(node) => node,
            _ => None,
        };
        let Some(expected) = difference.expected.first() else {
            let is_exhausted = difference.kind != DifferenceKind::OutOfOrder;
            return self.create_message(if is_exhausted { "trace.expected.exhausted" } else { "trace.expected.ended" });
        };
        let reason = rival.and_then(|rival| {
            Some(self.describe_reason(expected, &rival)?.with("other", self.format_state(rival.state)))
        });
        self.create_message(if expected.is_goal { "trace.expected.goal" } else { "trace.expected.expansion" })
            .with("state", self.format_state(expected.state))
            .with_message("reason", reason.unwrap_or_else(|| Message::verbatim("")))
    }

    /// Returns the clause that says why `expected` precedes `rival`, whose name is still to be set as `{other}`.
    fn describe_reason(&self, expected: &NodeSummary, rival: &NodeSummary) -> Option<Message> {
        let algorithm = self.reference.scenario.resolved_algorithm();
        let compare = |key, value: Cost, other_value: Cost| {
            Message::new(key).with("value", value).with("other_value", other_value)
        };
        let [depth, rival_depth] = [expected.depth, rival.depth].map(Cost::from_integer);
        let is_breadth_first = matches!(algorithm, Algorithm::Bfs | Algorithm::Beam);
        let is_depth_first =
            algorithm.stores_single_path() || matches!(algorithm, Algorithm::Dfs | Algorithm::LocalBest);
        let is_ordered_by_key = algorithm.key() != Measure::Depth && !algorithm.is_stack_based();
        if is_breadth_first && depth < rival_depth {
            Some(compare("trace.reason.shallower", depth, rival_depth))
        } else if is_depth_first && depth > rival_depth {
            Some(compare("trace.reason.deeper", depth, rival_depth))
        } else if expected.is_below_f_m && rival.is_below_f_m && expected.g < rival.g {
            Some(compare("trace.reason.below_f_m", expected.g, rival.g))
        } else if is_ordered_by_key && expected.key < rival.key {
            Some(compare("trace.reason.lower", expected.key, rival.key).with("measure", algorithm.key().name()))
        } else {
            (self.reference.tie_policy == TiePolicy::ByRules).then(|| Message::new("trace.reason.tie"))
        }
    }

    fn describe_wrong_result(&self, found_path: Option<&(Vec<StateId>, Cost)>) -> Vec<Message> {
        let Some((found_states, found_cost)) = found_path else {
            return vec![self.describe_return(), self.create_message("trace.expected.exhausted")];
        };
        let returned = match self.ending {
            ClaimedEnding::Path { states, cost } => {
                Message::new("trace.found.path").with_message("path", self.describe_path(states)).with("cost", cost)
            }
            _ => self.describe_return(),
        };
        let expected =
            self.create_message("trace.expected.path").with_message("path", self.describe_path(found_states));
        vec![returned, expected.with("cost", found_cost)]
    }

    fn describe_path(&self, states: &[StateId]) -> Message {
        if states.len() > MAX_LISTED_STATES {
            return Message::new("trace.long_path").count(states.len() - 1);
        }
        Message::joined(states.iter().map(|&state| Message::verbatim(self.format_state(state))).collect(), "join.path")
    }
}
