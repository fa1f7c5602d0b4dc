//! Asks for OPEN and CLOSED after each step.
//!
//! Each answer row is a step: the selected node, and then the name, value and parent of each node on OPEN after it.

use super::{AnswerOverlay, Form, QuestionContext, Task, order};
use crate::homework::trace_grading::{AnswerEntry, AnswerStep, AnswerTrace, SearchVariant, Stepper, TraceDetail};
use crate::homework::{Answer, Grade, ParsedName, QuestionError, StateNameParser, parse_number};
use crate::i18n::{Lang, Message};
use crate::search::{SelectionOutcome, Step, Timeline};

/// The number of cells per OPEN entry: name, value and parent.
pub const CELLS_PER_ENTRY: usize = 3;

pub struct OpenClosed {
    max_score: u32,
}

/// Returns the maximum score for `run`: one point per selection, and one for updating OPEN unless it is the goal.
pub(super) fn compute_max_score(run: &dyn Timeline) -> u32 {
    let passes = (1..=run.step_count().0).filter_map(|step| run.step_record(Step(step)));
    passes.map(|pass| if pass.outcome == SelectionOutcome::Goal { 1 } else { 2 }).sum()
}

pub(in crate::homework) fn format_open(stepper: &Stepper) -> Vec<String> {
    let name = |state| stepper.variant.problem().short_name(state);
    let entries = stepper.open().iter();
    entries
        .flat_map(|entry| [name(entry.state), entry.value.to_string(), entry.parent.map(name).unwrap_or_default()])
        .collect()
}

/// Returns OPEN after the step in `row`, with [`WIDTH`] cells per entry.
pub fn open_after(answer: &Answer, row: usize) -> &[String] {
    answer.row(row).get(1..).unwrap_or_default()
}

/// Appends a step that selects index `entry` of the latest OPEN and copies the other entries.
///
/// `initial_open` is OPEN before the first step.
pub fn select_entry(answer: &mut Answer, initial_open: &[String], entry: usize) {
    let last = answer.0.len().checked_sub(1).map_or(initial_open, |row| open_after(answer, row));
    let mut entries: Vec<&[String]> = last.chunks(CELLS_PER_ENTRY).collect();
    if entry < entries.len() {
        let selected_name = &entries.remove(entry)[..1];
        answer.0.push([selected_name, &entries.concat()].concat());
    }
}

/// Returns the overlay that shows `trace` on the diagram.
pub(super) fn build_overlay(trace: &AnswerTrace) -> AnswerOverlay {
    let open = trace.steps.last().into_iter().flat_map(|last| &last.open).filter_map(|entry| entry.state);
    AnswerOverlay {
        numbered: trace.steps.iter().map(|step| step.name.state).collect(),
        open: open.collect(),
        ..AnswerOverlay::default()
    }
}

pub(super) fn list_initial_open(variant: &SearchVariant) -> Vec<AnswerEntry> {
    Stepper::new(variant).map(|stepper| stepper.open().iter().map(AnswerEntry::from).collect()).unwrap_or_default()
}

impl OpenClosed {
    pub fn instantiate(context: &mut QuestionContext) -> Result<OpenClosed, QuestionError> {
        Ok(OpenClosed { max_score: compute_max_score(&*context.run_tabulated_search()?) })
    }

    fn parse_trace(variant: &SearchVariant, answer: &Answer) -> AnswerTrace {
        let mut parser = StateNameParser::new(variant.problem());
        let mut before = list_initial_open(variant);
        let mut steps = Vec::new();
        for row in 0..answer.0.len() {
            let name = ParsedName { text: answer.text(row).into(), state: parser.parse_state(answer.text(row)) };
            let entries =
                open_after(answer, row).chunks(CELLS_PER_ENTRY).filter(|cells| !cells.concat().trim().is_empty());
            let parse_entry = |cells: &[String]| AnswerEntry {
                state: parser.parse_state(&cells[0]),
                value: cells.get(1).and_then(|text| parse_number(text)),
                parent: cells.get(2).and_then(|text| parser.parse_state(text)),
            };
            let open: Vec<AnswerEntry> = entries.map(parse_entry).collect();
            // Among duplicates, the selected entry is the one that is no longer listed.
            let mut duplicates = AnswerEntry::filter_by_state(&before, name.state);
            let first = duplicates.first().copied();
            for remaining in &open {
                remaining.remove_from(&mut duplicates);
            }
            before.clone_from(&open);
            // If no OPEN follows, as at the goal, any of the duplicates may have been selected.
            let is_ambiguous = duplicates.len() >= 2 && open.is_empty();
            let selected_entry = if is_ambiguous { None } else { duplicates.first().copied().or(first) };
            steps.push(AnswerStep { name, selected_entry, open });
        }
        AnswerTrace { detail: TraceDetail::FullOpen, steps }
    }
}

impl Task for OpenClosed {
    fn prompt(&self, variant: &SearchVariant) -> Message {
        let value_name = <&str>::from(variant.scenario.strategy.algorithm.key());
        let mut sentences = vec![Message::new("hw.prompt.lists").with("value", value_name)];
        if variant.scenario.search_config().is_ok_and(|config| config.rules.on_closed.skips()) {
            sentences.push(Message::new("hw.prompt.skips"));
        }
        Message::joined(sentences, "join.sentences")
    }

    fn form(&self, _: &SearchVariant, _: &Answer, _: Lang) -> Form {
        Form::OpenClosed
    }

    fn answer_key(&self, variant: &SearchVariant) -> Answer {
        let Some(mut stepper) = Stepper::new(variant) else { return Answer::default() };
        let next_row = || {
            let name = variant.problem().short_name(stepper.select_next()?.0.state);
            Some([vec![name], format_open(&stepper)].concat())
        };
        Answer(std::iter::from_fn(next_row).collect())
    }

    fn grade(&self, variant: &SearchVariant, answer: &Answer) -> Grade {
        OpenClosed::parse_trace(variant, answer).grade(variant, self.max_score)
    }

    fn build_overlay(&self, variant: &SearchVariant, answer: &Answer) -> AnswerOverlay {
        build_overlay(&OpenClosed::parse_trace(variant, answer))
    }

    fn next_hint(&self, variant: &SearchVariant, answer: &Answer) -> Option<Message> {
        order::hint_next_node(variant, &OpenClosed::parse_trace(variant, answer))
    }
}
