//! Asks for the path that the search returns and its cost, which are the two rows of the answer.

use super::order::{format_states, list_solution_states, matches_order, matches_states};
use super::{AnswerOverlay, Form, FormField, Input, QuestionContext, Task};
use crate::homework::trace_grading::{SearchVariant, list_selected_states};
use crate::homework::{
    Answer, Correctness, Grade, GradedPart, Misconception, ParsedName, QuestionError, StateNameParser, parse_number,
};
use crate::i18n::{Lang, Message};
use crate::search::{Cost, StateId, Timeline};

struct SearchResult {
    path: Vec<StateId>,
    cost: Cost,
    order: Vec<StateId>,
}

/// The result of each allowed search. Never empty.
pub struct Path(Vec<SearchResult>);

impl Path {
    pub fn instantiate(context: &mut QuestionContext) -> Result<Path, QuestionError> {
        let to_result = |run: &dyn Timeline| {
            let cost = run.path_info(*run.solutions().first()?, run.step_count()).g;
            Some(SearchResult { path: list_solution_states(run), cost, order: list_selected_states(run) })
        };
        let results: Vec<SearchResult> =
            context.run_all_searches()?.iter().filter_map(|run| to_result(&**run)).collect();
        if results.is_empty() { Err(QuestionError::NoSolution) } else { Ok(Path(results)) }
    }

    /// Returns the cost of `names` as a path from a start, or the index of the first name that breaks the path.
    fn compute_cost(parser: &StateNameParser, names: &[ParsedName]) -> Result<Cost, usize> {
        let start = names.first().and_then(|first| first.state);
        let Some(mut current) = start.filter(|start| parser.starts().contains(start)) else { return Err(0) };
        let mut total = Cost::ZERO;
        for (index, name) in names.iter().enumerate().skip(1) {
            let edges = parser.successors(current).into_iter().filter(|&(to, _)| Some(to) == name.state);
            let (next, cost) = edges.min_by_key(|&(_, cost)| cost).ok_or(index)?;
            current = next;
            total = total.checked_add(cost).ok_or(index)?;
        }
        Ok(total)
    }
}

impl Task for Path {
    fn prompt(&self, _: &SearchVariant) -> Message {
        Message::new("hw.prompt.path")
    }

    fn form(&self, _: &SearchVariant, _: &Answer, _: Lang) -> Form {
        let path = FormField::new(0, Message::new("hw.blank.path"), Input::States(usize::MAX));
        Form::Fields(vec![path, FormField::number(1, Message::new("hw.blank.cost"))])
    }

    fn answer_key(&self, variant: &SearchVariant) -> Answer {
        Answer::from_rows([format_states(variant, &self.0[0].path), self.0[0].cost.to_string()])
    }

    fn grade(&self, variant: &SearchVariant, answer: &Answer) -> Grade {
        let mut parser = StateNameParser::new(variant.problem());
        let names = parser.parse_list(answer.text(0));
        let cost = parse_number(answer.text(1));
        let is_correct = self.0.iter().any(|result| matches_states(&names, &result.path));
        let actual_cost = Path::compute_cost(&parser, &names);
        let count_common_prefix = |result: &SearchResult| {
            names.iter().zip(&result.path).take_while(|(name, state)| name.state == Some(**state)).count()
        };
        let (note, index) = match actual_cost {
            Err(0) => ("hw.note.no_start", 0),
            Err(index) => ("hw.note.no_arc", index),
            Ok(_) => ("hw.note.other_path", self.0.iter().map(count_common_prefix).max().unwrap_or_default()),
        };
        let incorrect_name = names.get(index).or(names.last());
        let note = Message::new(note).with("name", incorrect_name.map_or("", |name| &name.text));
        let mut grade = Grade::default();
        let part = GradedPart::new(0, Correctness::from_input(answer.text(0), is_correct))
            .with_state(incorrect_name.and_then(|name| name.state));
        grade.add_part(if names.is_empty() { part } else { part.with_note(note) }, 2);

        let mut costs = self
            .0
            .iter()
            .filter(|result| !is_correct || matches_states(&names, &result.path))
            .map(|result| result.cost);
        let reaches_goal =
            self.0.iter().any(|result| names.last().is_some_and(|last| last.state.as_ref() == result.path.last()));
        let correctness = match Correctness::from_input(answer.text(1), costs.any(|expected| Some(expected) == cost)) {
            Correctness::Incorrect if !is_correct && reaches_goal && cost.is_some() && actual_cost.ok() == cost => {
                Correctness::FollowThrough
            }
            correctness => correctness,
        };
        grade.add_part(GradedPart::new(1, correctness), 1);

        if !is_correct && !names.is_empty() {
            let is_order =
                self.0.iter().any(|result| matches_order(&names, &result.order, result.path.last().copied()));
            if is_order {
                grade.misconceptions.push(Misconception::OrderAsPath);
            }
            grade.misconceptions.extend(variant.find_misconceptions(|mistaken_variant| {
                mistaken_variant.runs().any(|run| matches_states(&names, &list_solution_states(&*run)))
            }));
        }
        grade
    }

    fn build_overlay(&self, variant: &SearchVariant, answer: &Answer) -> AnswerOverlay {
        AnswerOverlay {
            path: StateNameParser::new(variant.problem()).parse_states(answer.text(0)),
            ..AnswerOverlay::default()
        }
    }
}
