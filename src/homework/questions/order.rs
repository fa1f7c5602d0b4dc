//! Asks for the order in which nodes are selected. The answer is one typed list.

use super::{AnswerOverlay, Form, FormField, Input, QuestionContext, Task};
use crate::homework::trace_grading::{AnswerStep, AnswerTrace, SearchVariant, TraceDetail, list_selected_states};
use crate::homework::{
    Answer, Correctness, Grade, GradedPart, Misconception, ParsedName, QuestionError, StateNameParser, TiePolicy,
};
use crate::i18n::{Lang, Message};
use crate::search::{StateId, Timeline};

pub struct Order {
    expected_order: Vec<StateId>,
    list_solution_states: Vec<StateId>,
}

/// Returns the states on the path to the first solution of `run`.
pub(super) fn list_solution_states(run: &dyn Timeline) -> Vec<StateId> {
    let path = run.solutions().first().map(|&goal| run.path(goal, run.step_count()));
    path.into_iter().flatten().map(|id| run.state(id)).collect()
}

pub(super) fn format_states(variant: &SearchVariant, states: &[StateId]) -> String {
    states.iter().map(|&state| variant.problem().short_name(state)).collect::<Vec<_>>().join(", ")
}

pub(super) fn build_order_trace(names: impl IntoIterator<Item = ParsedName>) -> AnswerTrace {
    let steps = names.into_iter().map(|name| AnswerStep { name, selected_entry: None, open: Vec::new() });
    AnswerTrace { detail: TraceDetail::Order, steps: steps.collect() }
}

pub(super) fn matches_states(names: &[ParsedName], states: &[StateId]) -> bool {
    names.iter().map(|name| name.state).eq(states.iter().copied().map(Some))
}

/// Returns `true` if `names` lists the states in `order`, with or without a final `goal`.
pub(super) fn matches_order(names: &[ParsedName], order: &[StateId], goal: Option<StateId>) -> bool {
    let before_goal = order.strip_suffix(goal.as_slice()).unwrap_or(order);
    !names.is_empty()
        && (matches_states(names, before_goal) || matches_states(names, &[before_goal, goal.as_slice()].concat()))
}

pub(super) fn hint_next_node(variant: &SearchVariant, trace: &AnswerTrace) -> Option<Message> {
    Some(
        Message::new("hw.next_hint.next")
            .with("name", variant.problem().short_name(trace.find_next_entry(variant)?.state)),
    )
}

/// Parses the order in `text`. Some courses write each node as its full path, as in `S, S-A, S-B, S-A-C`.
fn parse_order(variant: &SearchVariant, text: &str) -> Vec<ParsedName> {
    let mut parser = StateNameParser::new(variant.problem());
    let items = text.split([',', '，', ';', '；', '、']).filter(|item| !item.trim().is_empty());
    let paths: Vec<Vec<ParsedName>> = items.take(Answer::MAX_ROWS).map(|item| parser.parse_list(item)).collect();
    let starts = parser.starts();
    let is_path = |path: &Vec<ParsedName>| {
        path.first().and_then(|first| first.state).is_some_and(|first| starts.contains(&first))
    };
    match &paths[..] {
        [first, _, ..] if variant.selects_from_open() && first.len() == 1 && paths.iter().all(is_path) => {
            paths.into_iter().filter_map(|mut path| path.pop()).collect()
        }
        _ => StateNameParser::new(variant.problem()).parse_list(text),
    }
}

impl Order {
    pub fn instantiate(context: &mut QuestionContext) -> Result<Order, QuestionError> {
        let run = context.run_search(60)?;
        Ok(Order { expected_order: list_selected_states(&*run), list_solution_states: list_solution_states(&*run) })
    }

    /// Grades `names` by edit distance from the key. Each omission, insertion or substitution costs one point.
    fn align(&self, names: &[ParsedName]) -> Grade {
        let goal = self.list_solution_states.last().copied();
        let before_goal = self.expected_order.strip_suffix(goal.as_slice()).unwrap_or(&self.expected_order);
        let ends_on_goal = names.last().is_some_and(|last| last.state == goal) || before_goal.is_empty();
        let key = [before_goal, if ends_on_goal { goal.as_slice() } else { &[] }].concat();
        let substitution_cost =
            |name_index: usize, key_index: usize| u32::from(names[name_index].state != Some(key[key_index]));
        // `edits[i][j]` is the edit distance between `names[i..]` and `key[j..]`.
        let mut edits = vec![vec![0; key.len() + 1]; names.len() + 1];
        for name_index in (0..=names.len()).rev() {
            for key_index in (0..=key.len()).rev() {
                edits[name_index][key_index] = match (names.len() - name_index, key.len() - key_index) {
                    (0, remaining) | (remaining, 0) => remaining as u32,
                    _ => (edits[name_index + 1][key_index + 1] + substitution_cost(name_index, key_index))
                        .min(edits[name_index + 1][key_index].min(edits[name_index][key_index + 1]) + 1),
                };
            }
        }
        let mut grade = Grade::default();
        let mut name_index = 0;
        let mut key_index = 0;
        while name_index < names.len() {
            let distance = edits[name_index][key_index];
            let has_key = key_index < key.len();
            let is_paired =
                has_key && distance == edits[name_index + 1][key_index + 1] + substitution_cost(name_index, key_index);
            let is_gap = has_key && !is_paired && distance == edits[name_index][key_index + 1] + 1;
            let correctness = if is_paired && substitution_cost(name_index, key_index) == 0 {
                Correctness::Correct
            } else {
                Correctness::Incorrect
            };
            let note = Message::new(if is_gap { "hw.note.gap" } else { "hw.note.not_next" });
            grade.add_part(
                GradedPart::new(name_index, correctness)
                    .with_note(note.with("name", &names[name_index].text))
                    .with_state(names[name_index].state),
                1,
            );
            name_index += usize::from(!is_gap);
            key_index += usize::from(is_paired || is_gap);
        }
        if key_index < key.len() {
            grade.add_part(
                GradedPart::new(name_index, Correctness::Missing).with_note(Message::new("hw.note.not_over")),
                edits[name_index][key_index],
            );
        }
        grade
    }
}

impl Task for Order {
    fn prompt(&self, variant: &SearchVariant) -> Message {
        Message::new(match variant.scenario.strategy.depth_bound {
            _ if !variant.selects_from_open() => "hw.prompt.order_visits",
            Some(_) => "hw.prompt.order_bounded",
            None => "hw.prompt.order",
        })
    }

    fn form(&self, _: &SearchVariant, _: &Answer, _: Lang) -> Form {
        Form::Fields(vec![FormField::new(0, Message::new("hw.blank.order"), Input::States(usize::MAX))])
    }

    fn answer_key(&self, variant: &SearchVariant) -> Answer {
        Answer::from_rows([format_states(variant, &self.expected_order)])
    }

    fn grade(&self, variant: &SearchVariant, answer: &Answer) -> Grade {
        let names = parse_order(variant, answer.text(0));
        // Replay cannot continue past an omitted node, whose children never reach OPEN. Alignment can.
        let mut grade = self.align(&names);
        if variant.selects_from_open() && !grade.is_perfect() {
            let replayed = build_order_trace(names.clone()).grade(variant, self.expected_order.len() as u32);
            // If any tie-break is allowed, a name that differs from the key may still be correct.
            let parts = if variant.tie_policy == TiePolicy::Any { replayed.parts.clone() } else { grade.parts.clone() };
            grade = if grade.is_better_than(&replayed) {
                Grade { misconceptions: replayed.misconceptions, parts, ..grade }
            } else {
                replayed
            };
        } else if !grade.is_perfect() {
            let matches_run = |run: Box<dyn Timeline>| {
                matches_order(&names, &list_selected_states(&*run), list_solution_states(&*run).pop())
            };
            grade.misconceptions =
                variant.find_misconceptions(|mistaken_variant| mistaken_variant.runs().any(matches_run));
        }
        if !grade.is_perfect() && !names.is_empty() && matches_states(&names, &self.list_solution_states) {
            grade.misconceptions.insert(0, Misconception::PathAsOrder);
        }
        grade
    }

    fn build_overlay(&self, variant: &SearchVariant, answer: &Answer) -> AnswerOverlay {
        let names = parse_order(variant, answer.text(0));
        AnswerOverlay { numbered: names.into_iter().map(|name| name.state).collect(), ..AnswerOverlay::default() }
    }

    fn next_hint(&self, variant: &SearchVariant, answer: &Answer) -> Option<Message> {
        if !variant.selects_from_open() {
            return None;
        }
        hint_next_node(variant, &build_order_trace(parse_order(variant, answer.text(0))))
    }
}
