//! Asks for h values or edge costs that give a graph a stated property. Any answer with the property is correct.
//!
//! The answer has one row per vertex or per edge. A blank row keeps the original value.

use super::heuristic_check::to_question_error;
use super::{AnswerOverlay, Form, FormField, Input, QuestionContext, Task};
use crate::analysis;
use crate::homework::trace_grading::SearchVariant;
use crate::homework::{Answer, Correctness, Grade, GradedPart, QuestionError, parse_number};
use crate::i18n::{Lang, Message};
use crate::problems::graph::Graph;
use crate::problems::{AnyProblem, BuiltinHeuristic, Distances};
use crate::rng::SeededRng;
use crate::scenario::Scenario;
use crate::search::{Algorithm, Cost, Named, Strategy};
use std::rc::Rc;
use strum::{IntoStaticStr, VariantArray};

/// The maximum number of random candidates tried to prove that an answer exists.
const MAX_ATTEMPTS: usize = 120;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum CounterexampleGoal {
    /// h is admissible, but not consistent.
    #[default]
    #[strum(serialize = "inconsistent")]
    Inconsistent,
    /// Greedy search returns a suboptimal path, with an admissible h.
    #[strum(serialize = "greedy_misses")]
    GreedySuboptimal,
    /// A* returns a suboptimal path.
    #[strum(serialize = "astar_misses")]
    AstarSuboptimal,
    /// A* expands fewer nodes than a limit, with an admissible h.
    #[strum(serialize = "expands_fewer")]
    ExpandsFewer,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum EditableValues {
    #[default]
    #[strum(serialize = "h")]
    H,
    #[strum(serialize = "costs")]
    Costs,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CounterexampleSpec {
    pub goal: CounterexampleGoal,
    pub editable: EditableValues,
    /// The exclusive limit on expansions. By default, h must match h*, and costs must improve on the original ones.
    pub expansion_limit: Option<u32>,
}

pub struct Counterexample {
    spec: CounterexampleSpec,
    graph: Rc<Graph>,
    expansion_limit: u32,
    /// One correct answer.
    witness: Vec<Cost>,
}

impl Counterexample {
    pub fn instantiate(
        context: &mut QuestionContext,
        spec: CounterexampleSpec,
    ) -> Result<Counterexample, QuestionError> {
        let mut graph = Graph::clone(&*context.graph()?);
        graph.h_goals.clone_from(&graph.goals);
        if (spec.goal, spec.editable) == (CounterexampleGoal::ExpandsFewer, EditableValues::H) {
            for vertex in &mut graph.vertices {
                vertex.h = Cost::ZERO;
            }
        }
        let graph = Rc::new(graph);
        let scenario = &mut context.variant.scenario;
        scenario.problem = AnyProblem::Graph(graph.clone());
        scenario.all_solutions = false;
        scenario.strategy = Strategy::new(if spec.goal == CounterexampleGoal::GreedySuboptimal {
            Algorithm::Greedy
        } else {
            Algorithm::Astar
        });
        scenario.set_heuristic(BuiltinHeuristic::Table.into());
        let count_expanded = |scenario: &Scenario| scenario.run().map(|run| run.counts(run.step_count()).expanded);
        let expansion_limit = match (spec.expansion_limit, spec.editable) {
            (Some(limit), _) => count_expanded(scenario).map(|_| limit)?,
            (None, EditableValues::H) => {
                count_expanded(&Scenario { heuristic: BuiltinHeuristic::Exact, ..scenario.clone() })? + 1
            }
            (None, EditableValues::Costs) => count_expanded(scenario)?,
        };
        let mut task = Counterexample { spec, graph, expansion_limit, witness: Vec::new() };
        if task.find_violation(context.variant, &task.values()).is_none() {
            return Err(QuestionError::AlreadySatisfied);
        }
        task.witness = task.find_witness(context.variant)?;
        Ok(task)
    }

    fn values(&self) -> Vec<Cost> {
        match self.spec.editable {
            EditableValues::H => self.graph.vertices.iter().map(|vertex| vertex.h).collect(),
            EditableValues::Costs => self.graph.edges.iter().map(|edge| edge.cost).collect(),
        }
    }

    fn apply_values(&self, values: &[Cost]) -> Rc<Graph> {
        let mut graph = Graph::clone(&self.graph);
        match self.spec.editable {
            EditableValues::H => {
                for (vertex, &h) in graph.vertices.iter_mut().zip(values) {
                    vertex.h = h;
                }
            }
            EditableValues::Costs => {
                for (edge, &cost) in graph.edges.iter_mut().zip(values) {
                    edge.cost = cost;
                }
            }
        }
        Rc::new(graph)
    }

    /// Returns the value of each row of `answer`, or `None` for a row that is not a valid h or cost.
    fn parse_values(&self, answer: &Answer) -> Vec<Option<Cost>> {
        let min = if self.spec.editable == EditableValues::H { Cost::ZERO } else { Cost::from_millionths(1) };
        let value = |(row, old)| match answer.text(row) {
            "" => Some(old),
            text => parse_number(text).filter(|value| (min..=Cost::MAX_INPUT).contains(value)),
        };
        self.values().into_iter().enumerate().map(value).collect()
    }

    /// Returns why `values` do not meet the goal, or `None` if they do.
    fn find_violation(&self, variant: &SearchVariant, values: &[Cost]) -> Option<Message> {
        let counterexample_goal = self.spec.goal;
        let problem = AnyProblem::Graph(self.apply_values(values));
        let class = analysis::HeuristicClass::classify(&problem, BuiltinHeuristic::Table);
        if let analysis::HeuristicClass::Inadmissible(overestimate) = &class
            && counterexample_goal != CounterexampleGoal::AstarSuboptimal
        {
            let note = Message::new("hw.working.over").with("name", &overestimate.state);
            return Some(note.with("h", overestimate.h).with("h_star", overestimate.h_star));
        }
        if counterexample_goal == CounterexampleGoal::Inconsistent {
            return (class != analysis::HeuristicClass::Admissible).then(|| Message::new("hw.note.still_consistent"));
        }
        let run = Scenario { problem: problem.clone(), ..variant.scenario.clone() }.run().ok();
        let found =
            run.as_ref().and_then(|run| Some((run.path_info(*run.solutions().first()?, run.step_count()).g, run)));
        let Some((cost, run)) = found else { return Some(Message::new("hw.note.finds_nothing")) };
        if counterexample_goal == CounterexampleGoal::ExpandsFewer {
            let expanded = run.counts(run.step_count()).expanded;
            return (expanded >= self.expansion_limit).then(|| Message::new("hw.note.still_expands").count(expanded));
        }
        let h_star = Distances::compute_h_star(&problem).ok();
        let optimal_cost = self.graph.starts.iter().filter_map(|start| h_star.as_ref()?.get(start.state())).min();
        optimal_cost.is_none_or(|min| cost <= min).then(|| Message::new("hw.note.still_cheapest").with("cost", cost))
    }

    /// Tries random values until they meet the goal, and then reverts each change that is unnecessary.
    fn find_witness(&self, variant: &SearchVariant) -> Result<Vec<Cost>, QuestionError> {
        let old = self.values();
        let h_star = Distances::compute_h_star(variant.problem()).map_err(to_question_error)?;
        let exact: Vec<Cost> = self.graph.vertex_ids().map(|vertex| h_star.estimate(vertex.state())).collect();
        let large_value = exact.iter().max().and_then(|max| max.checked_mul(Cost::from_integer(3))).unwrap_or_default();
        let large_value = large_value.clamp(Cost::from_integer(2), Cost::MAX_INPUT);
        // The seed is constant, so that a fixed graph that is feasible for one student is feasible for all.
        let mut rng = SeededRng::new(&[]);
        let generate_candidate = |attempt: usize| {
            let value = |(index, &old): (usize, &Cost)| match (self.spec.editable, rng.sample_index(4)) {
                (EditableValues::H, _) if attempt == 0 => exact[index],
                (EditableValues::H, 0) => Cost::ZERO,
                (EditableValues::H, 1) if self.spec.goal == CounterexampleGoal::AstarSuboptimal => large_value,
                (EditableValues::H, _) => exact[index],
                (EditableValues::Costs, 0) if rng.sample_one_in(2) => Cost::ONE,
                (EditableValues::Costs, 1) => large_value,
                (EditableValues::Costs, _) => old,
            };
            old.iter().enumerate().map(value).collect::<Vec<_>>()
        };
        let is_valid = |values: &Vec<Cost>| self.find_violation(variant, values).is_none();
        let mut values =
            (0..MAX_ATTEMPTS).map(generate_candidate).find(is_valid).ok_or(QuestionError::Unsatisfiable)?;
        for index in 0..values.len() {
            let changed = std::mem::replace(&mut values[index], old[index]);
            if changed != old[index] && !is_valid(&values) {
                values[index] = changed;
            }
        }
        Ok(values)
    }
}

impl Task for Counterexample {
    fn prompt(&self, _: &SearchVariant) -> Message {
        let goal_message = Message::from_variant("hw.aim", self.spec.goal).with("n", self.expansion_limit);
        Message::from_variant("hw.prompt.build", self.spec.editable).with_message("aim", goal_message)
    }

    fn form(&self, _: &SearchVariant, _: &Answer, _: Lang) -> Form {
        let name = |vertex| &self.graph.vertex(vertex).name;
        let label = |row: usize| match self.spec.editable {
            EditableValues::H => format!("h({})", self.graph.vertices[row].name),
            EditableValues::Costs => {
                format!("c({}, {})", name(self.graph.edges[row].from), name(self.graph.edges[row].to))
            }
        };
        let create_field = |(row, old)| FormField::new(row, Message::verbatim(label(row)), Input::Number(Some(old)));
        Form::Fields(self.values().into_iter().enumerate().map(create_field).collect())
    }

    fn answer_key(&self, _: &SearchVariant) -> Answer {
        let changes = self.witness.iter().zip(self.values());
        Answer::from_rows(changes.map(|(&new, old)| if new == old { String::new() } else { new.to_string() }))
    }

    fn grade(&self, variant: &SearchVariant, answer: &Answer) -> Grade {
        let values = self.parse_values(answer);
        let row_count = values.len();
        let part = match values.iter().position(Option::is_none) {
            _ if answer.is_empty() => GradedPart::new(row_count, Correctness::Missing),
            Some(row) => GradedPart::new(row, Correctness::Incorrect)
                .with_note(Message::from_variant("hw.note.not_a", self.spec.editable)),
            None => match self.find_violation(variant, &values.into_iter().flatten().collect::<Vec<_>>()) {
                Some(note) => GradedPart::new(row_count, Correctness::Incorrect).with_note(note),
                None => GradedPart::new(row_count, Correctness::Correct),
            },
        };
        Grade::from_parts([part])
    }

    fn build_overlay(&self, _: &SearchVariant, answer: &Answer) -> AnswerOverlay {
        let values = self.parse_values(answer).into_iter().zip(self.values()).map(|(new, old)| new.unwrap_or(old));
        AnswerOverlay { graph: Some(self.apply_values(&values.collect::<Vec<_>>())), ..AnswerOverlay::default() }
    }

    fn solution_steps(&self, _: &SearchVariant) -> Vec<Message> {
        vec![Message::new("hw.working.one_of_many")]
    }

    fn fingerprint_input(&self) -> String {
        format!("{} {} {}", self.spec.goal.name(), self.spec.editable.name(), self.expansion_limit)
    }
}
