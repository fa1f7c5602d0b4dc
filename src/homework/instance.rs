//! Per-student instances of an assignment's questions, and their generation.

use super::fingerprint::{ChoiceDigest, Detail, Fingerprint, compute_short_digest};
use super::questions::choice::Options;
use super::questions::{
    AnswerOverlay, Form, KeyDependency, QuestionContext, QuestionKind, QuestionType, Task, open_closed,
};
use super::rule_description::{Clause, describe_rules, describe_strategy};
use super::trace_grading::{SearchVariant, Stepper, list_nodes};
use super::{Answer, Assignment, Grade, LocalizedText, ProblemSource, Question, QuestionError, Student, TiePolicy};
use crate::i18n::{Lang, Message};
use crate::narration::Narrator;
use crate::problems::{AnyProblem, BuiltinHeuristic, Heuristic};
use crate::rng::{SeededRng, compute_digest};
use crate::scenario::Scenario;
use crate::search::{Named, NodeId, Step};
use std::rc::Rc;

/// The maximum number of vertices or people in a fixed problem, and of cells along one side of a maze.
const MAX_PROBLEM_SIZE: usize = 40;
/// The maximum number of search steps for which an answer is graded.
const MAX_SEARCH_STEPS: u32 = 400;
/// The maximum number of instances generated for one question and one student.
const MAX_ATTEMPTS: u32 = 30_000;
/// A question is feasible if this many valid instances occur within `MAX_ATTEMPTS / 10` attempts in total.
const SAMPLE_SIZE: u32 = 10;

/// A question together with one concrete problem.
pub struct QuestionInstance {
    kind: QuestionKind,
    key_dependency: KeyDependency,
    has_problem: bool,
    variant: SearchVariant,
    task: Box<dyn Task>,
    /// The text and options of a multiple-choice question.
    choice: Option<(LocalizedText, Options)>,
}

/// One student's instance of each question.
pub type AssignmentInstance = Vec<Rc<QuestionInstance>>;

impl QuestionInstance {
    pub fn kind(&self) -> QuestionKind {
        self.kind
    }

    pub fn scenario(&self) -> Option<&Scenario> {
        self.has_problem.then_some(&self.variant.scenario)
    }

    /// Returns `true` if the diagram should display each state's h.
    pub fn shows_h(&self) -> bool {
        let scenario = &self.variant.scenario;
        scenario.strategy.algorithm.supports_heuristic() && scenario.selected_heuristic() != BuiltinHeuristic::Zero
    }

    /// Returns the heuristic that the diagram displays.
    ///
    /// If the student has to evaluate a formula over the table, this is the table itself.
    pub fn displayed_heuristic(&self) -> Heuristic {
        let heuristic = self.variant.scenario.selected_heuristic();
        let problem_kind = self.variant.problem().kind();
        if self.kind == QuestionKind::Value && heuristic.depends_on(problem_kind, BuiltinHeuristic::Table) {
            BuiltinHeuristic::Table.into()
        } else {
            heuristic
        }
    }

    /// Returns `true` if displaying the h of [`AnswerOverlay::unknown`] would reveal the answer.
    pub fn hides_h(&self) -> bool {
        self.kind != QuestionKind::Value || self.displayed_heuristic() != BuiltinHeuristic::Table
    }

    pub fn prompt(&self) -> Message {
        self.task.prompt(&self.variant)
    }

    /// Returns a description of the strategy, or `None` if the answer does not depend on it.
    pub fn strategy(&self) -> Option<Message> {
        matches!(self.key_dependency, KeyDependency::Values | KeyDependency::Search)
            .then(|| describe_strategy(&self.variant))
    }

    pub fn rules(&self) -> Vec<Clause> {
        describe_rules(&self.variant, self.key_dependency)
    }

    pub fn form(&self, answer: &Answer, lang: Lang) -> Form {
        self.task.form(&self.variant, answer, lang)
    }

    /// Returns OPEN before the first step, in the cell format of [`open_closed`].
    pub fn initial_open(&self) -> Vec<String> {
        Stepper::new(&self.variant).as_ref().map(open_closed::format_open).unwrap_or_default()
    }

    pub fn build_overlay(&self, answer: &Answer) -> AnswerOverlay {
        self.task.build_overlay(&self.variant, answer)
    }

    pub fn grade(&self, answer: &Answer) -> Grade {
        self.task.grade(&self.variant, answer)
    }

    pub fn answer_key(&self) -> Answer {
        self.task.answer_key(&self.variant)
    }

    /// Returns a general hint for the question type, followed by a hint for the next step of `answer` if there is one.
    pub fn hints(&self, answer: &Answer) -> Vec<Message> {
        [Message::from_variant("hw.hint", self.kind)]
            .into_iter()
            .chain(self.task.next_hint(&self.variant, answer))
            .collect()
    }

    /// Returns the worked solution, one message per step.
    pub fn solution_steps(&self) -> Vec<Message> {
        if self.key_dependency != KeyDependency::Search || !self.kind.is_about_run() {
            return self.task.solution_steps(&self.variant);
        }
        let Ok(run) = self.variant.scenario.run() else {
            return self.task.solution_steps(&self.variant);
        };
        let narrator = Narrator::for_scenario(&*run, &self.variant.scenario);
        (1..=run.step_count().0).map(|step| narrator.describe_step(Step(step))).collect()
    }

    /// Returns the value that [`super::Submission::fingerprints`] stores for this question.
    ///
    /// Never compare stored values for equality: use [`QuestionInstance::matches_fingerprint`].
    pub fn fingerprint(&self) -> String {
        Fingerprint { base: self.base_fingerprint(), detail: self.compute_detail() }.to_string()
    }

    /// Returns `true` if an answer saved with the fingerprint `stored` is, unchanged, an answer to this question.
    ///
    /// Accepts fingerprints of every release, and corrections to points, wording and keys.
    pub fn matches_fingerprint(&self, stored: &str) -> bool {
        let stored = Fingerprint::parse(stored);
        if stored.base != self.base_fingerprint() {
            return false;
        }
        match (stored.detail, &self.choice) {
            (None, _) => true,
            (Some(Detail::Choice(answered)), Some((text, options))) => {
                answered.compare(text, options).is_some_and(|comparison| {
                    !comparison.is_reordered() && (comparison.is_certain || comparison.is_likely_correction)
                })
            }
            (detail, _) => detail == self.compute_detail(),
        }
    }

    pub(super) fn compute_detail(&self) -> Option<Detail> {
        if let Some((text, options)) = &self.choice {
            return Some(Detail::Choice(ChoiceDigest::new(text, options)));
        }
        let scenario = &self.variant.scenario;
        if matches!(scenario.problem, AnyProblem::Graph(_) | AnyProblem::Puzzle(_)) {
            return None;
        }
        let run = Scenario { max_selected: MAX_SEARCH_STEPS, ..scenario.clone() }.run().ok()?;
        let describe_node = |id| {
            let node = run.node(id, run.step_count());
            format!("{} {} {}", run.node_name(id), node.g, node.is_goal)
        };
        Some(Detail::Search(compute_short_digest(list_nodes(&*run).map(describe_node))))
    }

    /// Returns a digest of the problem instance and its rules. Of a multiple choice it covers only the option count.
    ///
    /// Submissions store the result, so every input is a serialized name or a `Display` value, never a `Debug`
    /// format.
    pub fn base_fingerprint(&self) -> String {
        let scenario = &self.variant.scenario;
        let mut inputs =
            vec![self.kind.name().to_owned(), self.task.fingerprint_input(), self.variant.tie_policy.name().into()];
        if let AnyProblem::Graph(graph) = &scenario.problem {
            inputs.extend(graph.vertices.iter().map(|vertex| format!("{} {}", vertex.name, vertex.h)));
            for (from, to, edge) in graph.directed_edges() {
                inputs.push(format!("{} {} {}", from.0, to.0, graph.edges[edge.index()].cost));
            }
            inputs.extend(graph.goals.iter().map(|goal| goal.0.to_string()));
        }
        if let AnyProblem::Puzzle(puzzle) = &scenario.problem {
            inputs.extend([puzzle.goal.name(), puzzle.moves.iter().map(|direction| direction.letter()).collect()]);
        }
        if !matches!(scenario.problem, AnyProblem::Graph(_) | AnyProblem::Puzzle(_)) {
            // Any other problem is identified by the first nodes that its search generates.
            let bounded_scenario = Scenario { max_selected: 50, ..scenario.clone() };
            if let Ok(run) = bounded_scenario.run() {
                for id in list_nodes(&*run) {
                    inputs.push(format!("{} {}", run.node_name(id), run.node(id, run.step_count()).key));
                }
            }
        }
        if let Ok(run) = scenario.start() {
            inputs.extend((0..run.root_count()).map(|id| run.node_name(NodeId::new(id))));
            let strategy = &run.config().strategy;
            let rules = &run.config().rules;
            let names = [rules.goal_test.name(), rules.successor_order.name(), rules.ancestors.name()];
            let names =
                names.into_iter().chain([rules.on_open.name(), rules.on_closed.name(), strategy.algorithm.name()]);
            inputs.extend(names.chain(rules.effective_ties().into_iter().map(Named::name)).map(String::from));
            inputs.extend(strategy.depth_bound.map(|bound| bound.to_string()));
            inputs.extend(strategy.formula().map(|f| f.text().into()));
            inputs.push(strategy.weight.to_string());
            if strategy.algorithm.supports_width() {
                inputs.push(strategy.width.to_string());
            }
            inputs.push(scenario.h_formula.as_ref().map_or(scenario.heuristic.name(), |h| h.text()).into());
        }
        format!("{:05x}", compute_digest(inputs) >> 44)
    }
}

fn is_within_size_limit(problem: &AnyProblem) -> bool {
    match problem {
        AnyProblem::Maze(maze) => usize::from(maze.grid.width().max(maze.grid.height())) <= MAX_PROBLEM_SIZE,
        AnyProblem::Family(family) => family.people.rows().len() <= MAX_PROBLEM_SIZE,
        _ => problem
            .graph()
            .is_none_or(|graph| graph.vertices.len() <= MAX_PROBLEM_SIZE && graph.edges.len() <= Answer::MAX_ROWS),
    }
}

impl Question {
    /// Generates one instance from `rng`, without retrying.
    fn instantiate(&self, rng: &mut SeededRng) -> Result<QuestionInstance, QuestionError> {
        let mut scenario = Scenario { max_selected: MAX_SEARCH_STEPS, ..super::to_question_scenario(&self.scenario)? };
        if !scenario.strategy.algorithm.supports_heuristic() {
            scenario.set_heuristic(BuiltinHeuristic::Zero.into());
        }
        let kind = self.question_type.kind();
        let mut limits = None;
        match (&self.source, &self.question_type, &scenario.problem) {
            (_, QuestionType::Choice(_), _) if self.text.is_empty() => return Err(QuestionError::NoText),
            (ProblemSource::None, QuestionType::Choice(_), _) => {}
            (ProblemSource::None, ..) => return Err(QuestionError::NeedsProblem),
            (ProblemSource::Fixed, _, problem) if !is_within_size_limit(problem) => {
                return Err(QuestionError::TooLarge { limit: MAX_PROBLEM_SIZE });
            }
            (_, _, AnyProblem::Puzzle(_)) if scenario.uses_heuristic(BuiltinHeuristic::Exact) => {
                return Err(QuestionError::SlowHeuristic);
            }
            (ProblemSource::Fixed, ..) => {}
            (ProblemSource::Generated(generator), ..) => {
                scenario.problem = generator.generate(rng);
                limits = Some(&generator.limits);
            }
        }
        let ties = if kind.is_about_run() && super::trace_grading::selects_from_open(scenario.strategy.algorithm) {
            self.tie_policy
        } else {
            TiePolicy::ByRules
        };
        let mut variant = SearchVariant::new(scenario, ties);
        let task = self.question_type.instantiate(&mut QuestionContext { variant: &mut variant, limits, rng })?;
        let choice = match &self.question_type {
            QuestionType::Choice(options) => Some((self.text.clone(), options.clone())),
            _ => None,
        };
        Ok(QuestionInstance {
            kind,
            key_dependency: self.question_type.key_dependency(),
            has_problem: self.source != ProblemSource::None,
            variant,
            task,
            choice,
        })
    }

    /// Generates one instance from `rng`. Returns `None` if a generated problem is invalid and the caller should retry.
    fn sample_instance(&self, rng: &mut SeededRng) -> Option<Result<QuestionInstance, QuestionError>> {
        let is_generated = matches!(self.source, ProblemSource::Generated(_));
        match self.instantiate(rng) {
            Err(error) if is_generated && error.is_retryable() => None,
            result => Some(result),
        }
    }

    /// Returns an instance generated from an empty seed, for size estimates and previews.
    pub(super) fn sample(&self) -> Option<QuestionInstance> {
        self.instantiate(&mut SeededRng::new(&[])).ok()
    }
}

/// Generates a student's instances incrementally.
pub struct InstanceGenerator {
    assignment: Rc<Assignment>,
    student: String,
    instances: AssignmentInstance,
    rng: Option<SeededRng>,
    attempt_count: u32,
    /// The same student's instances of other versions of the assignment.
    other_versions: Vec<(Rc<Assignment>, AssignmentInstance)>,
}

impl InstanceGenerator {
    pub fn new(assignment: &Rc<Assignment>, student: &Student) -> InstanceGenerator {
        InstanceGenerator {
            assignment: assignment.clone(),
            student: student.key(),
            instances: Vec::new(),
            rng: None,
            attempt_count: 0,
            other_versions: Vec::new(),
        }
    }

    /// Reuses each unchanged question's instance from `other_versions`, which must belong to the same student.
    pub(super) fn with_other_versions(
        self,
        other_versions: Vec<(Rc<Assignment>, AssignmentInstance)>,
    ) -> InstanceGenerator {
        InstanceGenerator { other_versions, ..self }
    }

    /// Returns the instance that one of `other_versions` has for `question`, which is at `index`.
    fn find_reusable_instance(&self, index: usize, question: &Question) -> Option<Rc<QuestionInstance>> {
        // The instance of a multiple choice includes its text.
        if question.choice_options().is_some() {
            return None;
        }
        let is_same =
            |version: &Assignment| version.questions.get(index).is_some_and(|other| other.has_same_task(question));
        self.other_versions.iter().find(|(version, _)| is_same(version))?.1.get(index).cloned()
    }

    /// Makes one attempt. Returns `None` until generation ends. An error includes the index of its question.
    pub fn advance(&mut self) -> Option<Result<AssignmentInstance, (usize, QuestionError)>> {
        let index = self.instances.len();
        let Some(question) = self.assignment.questions.get(index) else { return Some(Ok(self.instances.clone())) };
        if self.attempt_count == 0
            && let Some(instance) = self.find_reusable_instance(index, question)
        {
            self.instances.push(instance);
            return None;
        }
        let create_rng = || SeededRng::new(&[&self.assignment.id, &self.student, &index.to_string()]);
        self.attempt_count += 1;
        match question.sample_instance(self.rng.get_or_insert_with(create_rng)) {
            None => (self.attempt_count >= MAX_ATTEMPTS).then_some(Err((index, QuestionError::TooStrict))),
            Some(Err(error)) => Some(Err((index, error))),
            Some(Ok(instance)) => {
                self.instances.push(Rc::new(instance));
                self.rng = None;
                self.attempt_count = 0;
                None
            }
        }
    }

    pub fn finish(mut self) -> Result<AssignmentInstance, (usize, QuestionError)> {
        loop {
            if let Some(result) = self.advance() {
                return result;
            }
        }
    }
}

/// Estimates whether every student of a large class will get a valid instance of a question.
pub struct FeasibilityCheck {
    question: Question,
    rng: SeededRng,
    attempt_count: u32,
    valid_count: u32,
}

impl FeasibilityCheck {
    pub fn new(question: &Question) -> FeasibilityCheck {
        FeasibilityCheck { question: question.clone(), rng: SeededRng::new(&[]), attempt_count: 0, valid_count: 0 }
    }

    /// Makes one attempt. Returns `None` until feasibility is decided, and then the last instance or the error.
    pub fn advance(&mut self) -> Option<Result<QuestionInstance, QuestionError>> {
        self.attempt_count += 1;
        let Some(result) = self.question.sample_instance(&mut self.rng) else {
            return (self.attempt_count >= MAX_ATTEMPTS / 10).then_some(Err(QuestionError::TooStrict));
        };
        self.valid_count += 1;
        let is_generated = matches!(self.question.source, ProblemSource::Generated(_));
        let is_decided = result.is_err() || !is_generated || self.valid_count == SAMPLE_SIZE;
        is_decided.then_some(result)
    }

    pub fn finish(mut self) -> Result<QuestionInstance, QuestionError> {
        loop {
            if let Some(result) = self.advance() {
                return result;
            }
        }
    }
}
