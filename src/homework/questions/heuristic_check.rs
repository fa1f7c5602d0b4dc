//! Asks whether h is admissible and consistent, and for a witness of each violation.
//!
//! The answer's rows are yes or no and a vertex, for admissibility, and then yes or no and an edge, for consistency.

use super::form::{is_answered_with, to_option_index};
use super::order::format_states;
use super::{AnswerOverlay, Form, FormField, Input, QuestionContext, Task};
use crate::homework::trace_grading::SearchVariant;
use crate::homework::{Answer, Correctness, Grade, GradedPart, QuestionError, StateNameParser};
use crate::i18n::{Lang, Message};
use crate::problems::graph::VertexId;
use crate::problems::{Distances, Evaluator, ValidationError};
use crate::scenario::{ScenarioError, ScenarioErrorKind};
use crate::search::{Cost, StateId};

/// A vertex or an edge at which a property fails, with the inequality that shows it.
struct Witness {
    states: Vec<StateId>,
    is_undirected: bool,
    explanation: Message,
}

/// All witnesses against admissibility, and all witnesses against consistency.
pub struct HeuristicCheck([Vec<Witness>; 2]);

pub(super) fn to_question_error(error: ValidationError) -> QuestionError {
    ScenarioError::at_field("", ScenarioErrorKind::Validation(error)).into()
}

impl HeuristicCheck {
    pub fn instantiate(context: &mut QuestionContext) -> Result<HeuristicCheck, QuestionError> {
        let graph = context.graph()?;
        context.switch_to_astar()?;
        let problem = context.variant.problem();
        let evaluator =
            Evaluator::new(problem, &context.variant.scenario.selected_heuristic()).map_err(to_question_error)?;
        let h_star = Distances::compute_h_star(problem).map_err(to_question_error)?;
        let h = |vertex: VertexId| evaluator.h(vertex.state()).unwrap_or(Cost::MAX);
        let describe_vertex =
            |key, vertex: VertexId| Message::new(key).with("name", &graph.vertex(vertex).name).with("h", h(vertex));
        let create_vertex_witness =
            |vertex: VertexId, explanation| Witness { states: vec![vertex.state()], is_undirected: false, explanation };
        let overestimates = graph.vertex_ids().filter_map(|vertex| {
            let optimal_cost = h_star.get(vertex.state()).filter(|&optimal_cost| h(vertex) > optimal_cost)?;
            Some(create_vertex_witness(vertex, describe_vertex("hw.working.over", vertex).with("h_star", optimal_cost)))
        });
        let goals = graph.goals.iter().filter(|&&goal| h(goal) != Cost::ZERO);
        let edge_violations = graph.directed_edges().filter_map(|(from, to, edge)| {
            let edge = &graph.edges[edge.index()];
            if h(from).saturating_sub(h(to)) <= edge.cost {
                return None;
            }
            let explanation = describe_vertex("hw.working.falls", from).with("to", &graph.vertex(to).name);
            let explanation = explanation.with("cost", edge.cost).with("h_to", h(to));
            Some(Witness { states: vec![from.state(), to.state()], is_undirected: !edge.is_directed, explanation })
        });
        let inconsistencies = goals
            .map(|&goal| create_vertex_witness(goal, describe_vertex("hw.working.goal", goal)))
            .chain(edge_violations);
        Ok(HeuristicCheck([overestimates.collect(), inconsistencies.collect()]))
    }
}

impl Task for HeuristicCheck {
    fn prompt(&self, _: &SearchVariant) -> Message {
        Message::new("hw.prompt.audit")
    }

    fn form(&self, _: &SearchVariant, answer: &Answer, _: Lang) -> Form {
        let labels = [("hw.blank.admissible", "hw.blank.over"), ("hw.blank.consistent", "hw.blank.violation")];
        let mut fields = Vec::new();
        for (index, (question_key, witness_key)) in labels.into_iter().enumerate() {
            fields.push(FormField::yes_or_no(2 * index, Message::new(question_key)));
            if is_answered_with(answer, 2 * index, false) {
                fields.push(FormField::new(2 * index + 1, Message::new(witness_key), Input::States(index + 1)));
            }
        }
        Form::Fields(fields)
    }

    fn answer_key(&self, variant: &SearchVariant) -> Answer {
        Answer::from_rows(self.0.iter().flat_map(|witnesses| {
            let witness_text = witnesses.first().map(|witness| format_states(variant, &witness.states));
            [to_option_index(witnesses.is_empty()).to_string(), witness_text.unwrap_or_default()]
        }))
    }

    fn grade(&self, variant: &SearchVariant, answer: &Answer) -> Grade {
        let mut grade = Grade::default();
        for (row, witnesses) in [0, 2].into_iter().zip(&self.0) {
            let correctness =
                Correctness::from_input(answer.text(row), is_answered_with(answer, row, witnesses.is_empty()));
            let needs_witness = !witnesses.is_empty() && correctness == Correctness::Correct;
            grade.add_part(GradedPart::new(row, correctness), if needs_witness { 1 } else { 2 });
            if needs_witness {
                let names = StateNameParser::new(variant.problem()).parse_list(answer.text(row + 1));
                let reversed: Vec<_> = names.iter().rev().cloned().collect();
                let is_correct = witnesses.iter().any(|witness| {
                    let matches_witness = |names| super::order::matches_states(names, &witness.states);
                    matches_witness(&names) || witness.is_undirected && matches_witness(&reversed)
                });
                let part = GradedPart::new(row + 1, Correctness::from_input(answer.text(row + 1), is_correct))
                    .with_note(Message::new("hw.note.no_witness"));
                grade.add_part(part.with_state(names.first().and_then(|name| name.state)), 1);
            }
        }
        grade
    }

    fn build_overlay(&self, variant: &SearchVariant, answer: &Answer) -> AnswerOverlay {
        let parse_witness = |row| {
            if is_answered_with(answer, row, false) {
                StateNameParser::new(variant.problem()).parse_states(answer.text(row + 1))
            } else {
                Vec::new()
            }
        };
        AnswerOverlay { open: parse_witness(0), path: parse_witness(2), ..AnswerOverlay::default() }
    }

    fn solution_steps(&self, _: &SearchVariant) -> Vec<Message> {
        let success_keys = ["hw.working.admissible", "hw.working.consistent"];
        let mut steps = Vec::new();
        for (witnesses, success_key) in self.0.iter().zip(success_keys) {
            if witnesses.is_empty() {
                steps.push(Message::new(success_key));
            }
            steps.extend(witnesses.iter().map(|witness| witness.explanation.clone()));
        }
        steps
    }
}
