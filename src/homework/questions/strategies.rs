//! Asks which algorithms could have selected the nodes in a given order.

use super::order::build_order_trace;
use super::{AnswerOverlay, Form, FormField, Input, QuestionContext, Task};
use crate::homework::trace_grading::{SearchVariant, list_selected_states, selects_from_open};
use crate::homework::{Answer, Grade, ParsedName, QuestionError};
use crate::i18n::{Lang, Message};
use crate::search::{Algorithm, Named, OnClosed, Overrides, StateId, Strategy};

/// The algorithms that a question may offer.
pub const CANDIDATE_ALGORITHMS: [Algorithm; 5] =
    [Algorithm::Bfs, Algorithm::Dfs, Algorithm::Ucs, Algorithm::Greedy, Algorithm::Astar];

pub struct Strategies {
    order: Vec<StateId>,
    algorithms: Vec<Algorithm>,
    /// For each of `algorithms`, the index in `order` at which it would select another node.
    divergences: Vec<Option<usize>>,
}

impl Strategies {
    pub fn instantiate(context: &mut QuestionContext, algorithms: &[Algorithm]) -> Result<Strategies, QuestionError> {
        if let Some(&algorithm) = algorithms.iter().find(|&&algorithm| !selects_from_open(algorithm)) {
            return Err(QuestionError::NeedsOpen(algorithm));
        }
        if algorithms.len() < 2 {
            return Err(QuestionError::TooFewOptions);
        }
        context.switch_to_astar()?;
        // A textbook's rules vary by algorithm. Those of A* are used for all, so that they can be stated once.
        let rules = context.variant.scenario.search_config()?.rules;
        let on_closed = if rules.on_closed == OnClosed::Redirect { OnClosed::Reopen } else { rules.on_closed };
        context.variant.scenario.rules = Overrides {
            goal_test: Some(rules.goal_test),
            successor_order: Some(rules.successor_order),
            ancestors: Some(rules.ancestors),
            on_open: Some(rules.on_open),
            on_closed: Some(on_closed),
            ties: Some(rules.ties),
        };
        let base_variant = context.variant.clone();
        let with_algorithm = |algorithm| {
            let mut variant = base_variant.clone();
            variant.scenario.strategy = Strategy::new(algorithm);
            variant
        };
        let first = context.rng.sample_index(algorithms.len());
        let mut run = Err(QuestionError::TooFewOptions);
        for &algorithm in algorithms.iter().cycle().skip(first).take(algorithms.len()) {
            *context.variant = with_algorithm(algorithm);
            run = run.or_else(|_| context.run_search(20));
        }
        *context.variant = base_variant.clone();
        let order = list_selected_states(&*run?);
        let trace =
            build_order_trace(order.iter().map(|&state| ParsedName { text: String::new(), state: Some(state) }));
        let find_divergence = |&algorithm: &Algorithm| {
            trace.grade_steps(&with_algorithm(algorithm), 0).first_incorrect_part().map(|part| part.step)
        };
        Ok(Strategies {
            divergences: algorithms.iter().map(find_divergence).collect(),
            algorithms: algorithms.to_vec(),
            order,
        })
    }
}

impl Task for Strategies {
    fn prompt(&self, variant: &SearchVariant) -> Message {
        let names = self.order.iter().map(|&state| Message::verbatim(variant.problem().short_name(state)));
        Message::new("hw.prompt.strategies").with_all("order", names.collect(), "join.list")
    }

    fn form(&self, _: &SearchVariant, _: &Answer, _: Lang) -> Form {
        let names = self.algorithms.iter().map(|&algorithm| Message::from_variant("strategy", algorithm));
        Form::Fields(vec![FormField::new(0, Message::new("hw.blank.several"), Input::MultipleChoice(names.collect()))])
    }

    fn answer_key(&self, _: &SearchVariant) -> Answer {
        Answer::from_selection((0..self.algorithms.len()).filter(|&option| self.divergences[option].is_none()))
    }

    fn grade(&self, _: &SearchVariant, answer: &Answer) -> Grade {
        let selected: Vec<bool> = (0..self.algorithms.len()).map(|option| answer.is_selected(0, option)).collect();
        Grade::from_selections(&selected, &self.divergences.iter().map(Option::is_none).collect::<Vec<_>>())
    }

    fn build_overlay(&self, _: &SearchVariant, _: &Answer) -> AnswerOverlay {
        AnswerOverlay { numbered: self.order.iter().copied().map(Some).collect(), ..AnswerOverlay::default() }
    }

    fn solution_steps(&self, variant: &SearchVariant) -> Vec<Message> {
        let explain = |(&algorithm, divergence): (&Algorithm, &Option<usize>)| {
            let reason = match divergence.map(|step| (step, self.order.get(step))) {
                None => Message::new("hw.working.could"),
                Some((_, None)) => Message::new("hw.working.goes_on"),
                Some((step, Some(&state))) => {
                    Message::new("hw.working.parts").count(step + 1).with("name", variant.problem().short_name(state))
                }
            };
            reason.with_message("strategy", Message::from_variant("strategy", algorithm))
        };
        self.algorithms.iter().zip(&self.divergences).map(explain).collect()
    }

    fn fingerprint_input(&self) -> String {
        let algorithms = self.algorithms.iter().zip(&self.divergences);
        algorithms
            .map(|(algorithm, divergence)| format!("{} {} ", algorithm.name(), divergence.map_or(0, |step| step + 1)))
            .collect()
    }
}
