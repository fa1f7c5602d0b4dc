//! Asks for the values of one vertex's h that keep h admissible, and those that keep it consistent.
//!
//! The answer's rows are the maximum admissible value, and then the minimum and maximum consistent values.

use super::heuristic_check::to_question_error;
use super::{AnswerOverlay, Form, FormField, QuestionContext, Task};
use crate::analysis::{HeuristicCheck, Ranges};
use crate::homework::trace_grading::SearchVariant;
use crate::homework::{
    Answer, Correctness, Grade, GradedPart, Misconception, QuestionError, StateNameParser, parse_number,
};
use crate::i18n::{Lang, Message};
use crate::problems::Evaluator;
use crate::problems::graph::{EdgeId, VertexId};
use crate::search::Cost;

const LABELS: [&str; 3] = ["hw.blank.admissible_high", "hw.blank.consistent_low", "hw.blank.consistent_high"];

const NOTES: [&str; 3] = ["hw.note.h_star", "hw.note.arcs_in", "hw.note.arcs_out"];

pub struct Range {
    vertex: VertexId,
    name: String,
    bounds: [Cost; 3],
}

impl Range {
    pub fn instantiate(context: &mut QuestionContext, node: Option<&str>) -> Result<Range, QuestionError> {
        let graph = context.graph()?;
        context.switch_to_astar()?;
        let problem = context.variant.problem();
        let parse_name = |name: &str| {
            StateNameParser::new(problem).parse_state(name).ok_or_else(|| QuestionError::UnknownNode(name.into()))
        };
        let target = node.map(parse_name).transpose()?;
        let mut audit = HeuristicCheck::new(problem, context.variant.scenario.selected_heuristic());
        audit.finish().map_err(to_question_error)?;
        let compute_bounds = |vertex: VertexId| {
            let Ranges { admissible, consistent } = audit.ranges(vertex)?;
            let has_ranges = !admissible.is_empty() && !consistent.is_empty();
            has_ranges.then_some((vertex, [admissible.high?, consistent.low, consistent.high?]))
        };
        let is_candidate =
            |vertex: &VertexId| target.map_or(!graph.goals.contains(vertex), |state| state == vertex.state());
        let mut candidates: Vec<_> = graph.vertex_ids().filter(is_candidate).filter_map(compute_bounds).collect();
        // A lower bound of 0 would not show whether the student considered the incoming edges.
        if candidates.iter().any(|(_, bounds)| bounds[1] > Cost::ZERO) {
            candidates.retain(|(_, bounds)| bounds[1] > Cost::ZERO);
        }
        let (vertex, bounds) = context.rng.choose(&candidates).ok_or(QuestionError::NoRange)?;
        bounds.into_iter().try_for_each(super::context::check_decimal_places)?;
        Ok(Range { vertex, name: graph.vertex(vertex).name.clone(), bounds })
    }
}

impl Task for Range {
    fn prompt(&self, _: &SearchVariant) -> Message {
        Message::new("hw.prompt.range").with("name", &self.name)
    }

    fn form(&self, _: &SearchVariant, _: &Answer, _: Lang) -> Form {
        let create_field = |(row, label)| FormField::number(row, Message::new(label).with("name", &self.name));
        Form::Fields(LABELS.into_iter().enumerate().map(create_field).collect())
    }

    fn answer_key(&self, _: &SearchVariant) -> Answer {
        Answer::from_rows(self.bounds)
    }

    fn grade(&self, _: &SearchVariant, answer: &Answer) -> Grade {
        let has_value = |row: usize, value| parse_number(answer.text(row)) == Some(value);
        let grade_row = |row: usize| {
            GradedPart::new(row, Correctness::from_input(answer.text(row), has_value(row, self.bounds[row])))
        };
        let create_note = |row: usize| Message::new(NOTES[row]).with("name", &self.name);
        let mut grade = Grade::from_parts(
            (0..3).map(|row| grade_row(row).with_note(create_note(row)).with_state(Some(self.vertex.state()))),
        );
        if self.bounds[1] > Cost::ZERO && has_value(1, Cost::ZERO) && has_value(2, self.bounds[2]) {
            grade.misconceptions.push(Misconception::OutgoingEdgesOnly);
        }
        grade
    }

    fn build_overlay(&self, _: &SearchVariant, _: &Answer) -> AnswerOverlay {
        AnswerOverlay { unknown: Some(self.vertex.state()), ..AnswerOverlay::default() }
    }

    fn solution_steps(&self, variant: &SearchVariant) -> Vec<Message> {
        let evaluator = Evaluator::new(variant.problem(), &variant.scenario.selected_heuristic());
        let (Some(graph), Ok(evaluator)) = (variant.problem().graph(), evaluator) else { return Vec::new() };
        let list_terms = |is_incoming: bool| {
            let format_term = |(from, to, edge): (VertexId, VertexId, EdgeId)| {
                let (endpoint, other) = if is_incoming { (to, from) } else { (from, to) };
                let h = evaluator.h(other.state())?;
                let cost = graph.edges[edge.index()].cost;
                let name = &graph.vertex(other).name;
                let sum =
                    if is_incoming { format!("{h} − {cost} ({name})") } else { format!("{cost} + {h} ({name})") };
                (endpoint == self.vertex && endpoint != other).then(|| Message::verbatim(sum))
            };
            graph.directed_edges().filter_map(format_term).chain(is_incoming.then(|| Message::verbatim(0))).collect()
        };
        let explain_bound =
            |key, row: usize| Message::new(key).with("name", &self.name).with("bound", self.bounds[row]);
        vec![
            explain_bound("hw.working.h_star", 0),
            explain_bound("hw.working.arcs_in", 1).with_all("terms", list_terms(true), "join.list"),
            explain_bound("hw.working.arcs_out", 2).with_all("terms", list_terms(false), "join.list"),
        ]
    }

    fn fingerprint_input(&self) -> String {
        self.name.clone()
    }
}
