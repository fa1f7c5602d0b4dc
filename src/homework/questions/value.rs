//! Asks for h at the start, or for g, h and f at the end of a given path.

use super::context::check_decimal_places;
use super::{AnswerOverlay, Form, FormField, QuestionContext, Task};
use crate::homework::trace_grading::{KeyOverride, SearchVariant, Stepper};
use crate::homework::{
    Answer, Correctness, Grade, GradedPart, Misconception, QuestionError, StateNameParser, parse_number, trace_grading,
};
use crate::i18n::{Lang, Message};
use crate::problems::puzzle::Board;
use crate::problems::{AnyProblem, BuiltinHeuristic, Evaluator};
use crate::search::{Algorithm, Cost, Measure, Named, Node, StateId};
use crate::sort::CompactSort;

/// The node is chosen among those generated in this many steps of the search.
const SEARCH_STEPS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
pub enum ValueKind {
    #[strum(serialize = "h")]
    H,
    #[strum(serialize = "f")]
    F,
}

pub struct Value {
    kind: ValueKind,
    node: Node,
    parent_g: Cost,
    path: Vec<StateId>,
}

fn format_sum(terms: &[impl ToString]) -> String {
    terms.iter().map(ToString::to_string).collect::<Vec<_>>().join(" + ")
}

impl Value {
    pub fn instantiate(context: &mut QuestionContext, kind: ValueKind) -> Result<Value, QuestionError> {
        if kind == ValueKind::H
            || ![Algorithm::Astar, Algorithm::Ordered].contains(&context.variant.scenario.strategy.algorithm)
        {
            context.switch_to_astar()?;
        }
        if context.variant.scenario.selected_heuristic() == BuiltinHeuristic::Zero {
            return Err(QuestionError::NeedsHeuristic);
        }
        context.variant.scenario.start()?;
        let mut stepper = Stepper::new(context.variant).ok_or(QuestionError::EmptySearch)?;
        if kind == ValueKind::F {
            for _ in 0..SEARCH_STEPS {
                stepper.select_next();
            }
        }
        let run = stepper.run();
        let end = run.step_count();
        let mut nodes: Vec<Node> = trace_grading::list_nodes(run).map(|id| run.node(id, end)).collect();
        // At depth 2 or more, g differs from the cost of the last edge. The h of a goal is trivial.
        nodes.retain(|node| !node.is_goal);
        let min_depth = nodes.iter().map(|node| node.depth).max().unwrap_or_default().min(2);
        nodes.retain(|node| node.depth >= min_depth);
        let node = context.rng.choose(&nodes).ok_or(QuestionError::EmptySearch)?;
        [node.h, node.key].into_iter().try_for_each(check_decimal_places)?;
        let parent_g = node.parent.map_or(Cost::ZERO, |parent| run.path_info(parent, end).g);
        Ok(Value { kind, node, parent_g, path: run.path(node.id, end).into_iter().map(|id| run.state(id)).collect() })
    }

    fn expected_values(&self) -> Vec<(Measure, Cost)> {
        let Node { g, h, key, .. } = self.node;
        match self.kind {
            ValueKind::H => vec![(Measure::H, h)],
            ValueKind::F => vec![(Measure::G, g), (Measure::H, h), (Measure::F, key)],
        }
    }

    /// Returns the derivations of W and P, for those of them that h uses.
    fn explain_tile_counts(&self, variant: &SearchVariant) -> Vec<Message> {
        let AnyProblem::Puzzle(puzzle) = variant.problem() else { return Vec::new() };
        let shape = puzzle.goal.shape();
        let goal = &puzzle.goal;
        let board = Board::from_state(shape, self.node.state);
        let distances =
            (1..shape.cell_count() as u8).map(|tile| (tile, shape.distance(board.cell_of(tile), goal.cell_of(tile))));
        let (tiles, moves): (Vec<u8>, Vec<usize>) = distances.filter(|&(_, distance)| distance > 0).unzip();
        let list_tiles =
            |key| Message::new(key).with_all("tiles", tiles.iter().map(Message::verbatim).collect(), "join.list");
        let w = list_tiles("hw.working.misplaced").count(tiles.len());
        let p = list_tiles("hw.working.manhattan").with("sum", format_sum(&moves)).count(moves.iter().sum::<usize>());
        let lines = [(BuiltinHeuristic::Misplaced, w), (BuiltinHeuristic::Manhattan, p)].into_iter();
        lines.filter(|(builtin, _)| variant.scenario.uses_heuristic(*builtin)).map(|(_, line)| line).collect()
    }

    /// Returns the misconceptions that yield `actual` as the value of `measure`.
    fn diagnose(&self, variant: &SearchVariant, measure: Measure, actual: Cost) -> Vec<Misconception> {
        let Node { state, g, h, key, .. } = self.node;
        let expected =
            self.expected_values().into_iter().find(|&(other, _)| other == measure).map_or(key, |(_, value)| value);
        let mut misconceptions = variant.find_misconceptions(|mistaken_variant| {
            let applies = match mistaken_variant.key_override {
                KeyOverride::LastEdge => measure != Measure::H,
                KeyOverride::Blank => measure != Measure::G,
                _ => measure == Measure::F,
            };
            applies && mistaken_variant.compute_value(state, [expected, g, h], self.parent_g) == actual
        });
        let is_value_of = |builtin: BuiltinHeuristic| {
            Evaluator::new(variant.problem(), &builtin.into()).is_ok_and(|evaluator| evaluator.h(state) == Some(actual))
        };
        let counts_tiles = measure == Measure::H && matches!(variant.problem(), AnyProblem::Puzzle(_));
        let matches_other_heuristic =
            counts_tiles && [BuiltinHeuristic::Misplaced, BuiltinHeuristic::Manhattan].into_iter().any(is_value_of);
        if matches_other_heuristic {
            misconceptions.push(Misconception::OtherHeuristic);
        }
        misconceptions
    }
}

impl Task for Value {
    fn prompt(&self, variant: &SearchVariant) -> Message {
        let names = self.path.iter().map(|&state| Message::verbatim(variant.problem().short_name(state)));
        Message::from_variant("hw.prompt.value", self.kind).with_all("path", names.collect(), "join.path")
    }

    fn form(&self, _: &SearchVariant, _: &Answer, _: Lang) -> Form {
        let create_field =
            |(row, (measure, _)): (usize, (Measure, _))| FormField::number(row, Message::verbatim(measure.name()));
        Form::Fields(self.expected_values().into_iter().enumerate().map(create_field).collect())
    }

    fn answer_key(&self, _: &SearchVariant) -> Answer {
        Answer::from_rows(self.expected_values().into_iter().map(|(_, value)| value))
    }

    fn grade(&self, variant: &SearchVariant, answer: &Answer) -> Grade {
        let actual = |row| parse_number(answer.text(row));
        let is_sum = self.node.g.checked_add(self.node.h) == Some(self.node.key);
        let actual_sum = match (actual(0), actual(1)) {
            (Some(g), Some(h)) if is_sum => g.checked_add(h),
            _ => None,
        };
        let mut grade = Grade::default();
        for (row, (measure, expected)) in self.expected_values().into_iter().enumerate() {
            let correctness =
                match (Correctness::from_input(answer.text(row), actual(row) == Some(expected)), actual(row)) {
                    // If both terms are incorrect, their sum earns no credit.
                    (Correctness::Incorrect, Some(_)) if row == 2 && actual(row) == actual_sum && grade.earned > 0 => {
                        Correctness::FollowThrough
                    }
                    (Correctness::Incorrect, Some(actual)) => {
                        grade.misconceptions.extend(self.diagnose(variant, measure, actual));
                        Correctness::Incorrect
                    }
                    (correctness, _) => correctness,
                };
            let note = Message::new(if measure == Measure::G { "hw.note.g" } else { "hw.note.measure" });
            grade.add_part(
                GradedPart::new(row, correctness)
                    .with_note(note.with("measure", measure.name()))
                    .with_state(Some(self.node.state)),
                1,
            );
        }
        grade.misconceptions.compact_sort();
        grade.misconceptions.dedup();
        grade
    }

    fn build_overlay(&self, _: &SearchVariant, _: &Answer) -> AnswerOverlay {
        AnswerOverlay { path: self.path.clone(), unknown: Some(self.node.state), ..AnswerOverlay::default() }
    }

    fn solution_steps(&self, variant: &SearchVariant) -> Vec<Message> {
        let Node { g, h, key, .. } = self.node;
        let parser = StateNameParser::new(variant.problem());
        let cost = |pair: &[StateId]| {
            parser
                .successors(pair[0])
                .into_iter()
                .filter(|successor| successor.0 == pair[1])
                .map(|successor| successor.1)
                .min()
        };
        let costs: Vec<Cost> = self.path.windows(2).filter_map(cost).collect();
        let is_sum =
            |terms: &[Cost], sum| terms.iter().try_fold(Cost::ZERO, |sum, &term| sum.checked_add(term)) == Some(sum);
        let explain_sum = |key, terms: &[Cost], total| {
            let message = Message::new(key).with("sum", format_sum(terms)).with("total", total);
            (self.kind == ValueKind::F && is_sum(terms, total)).then_some(message)
        };
        let lines = explain_sum("hw.working.g", &costs, g).into_iter().chain(self.explain_tile_counts(variant));
        lines.chain(explain_sum("hw.working.f", &[g, h], key)).collect()
    }

    fn fingerprint_input(&self) -> String {
        format!("{} {} {}", self.kind.name(), self.node.g, self.node.h)
    }
}
