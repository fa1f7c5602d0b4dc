//! Writes an assignment file. Optional fields that have their default values are omitted.

use crate::homework::file_format::FileKind;
use crate::homework::generate::{self, Generator, ProblemFamily};
use crate::homework::questions::{QuestionKind, QuestionType};
use crate::homework::{Assignment, LocalizedText, ProblemSource, Question, TiePolicy};
use crate::problems::ProblemKind;
use crate::scenario::json_writer::{Layout, is_false, to_json_text};
use crate::search::Named;
use serde::Serialize;
use serde_json::Value;

#[derive(Serialize)]
struct LocalizedTextJson<'a> {
    #[serde(rename = "en", skip_serializing_if = "Option::is_none")]
    en: Option<&'a str>,
    #[serde(rename = "zh", skip_serializing_if = "Option::is_none")]
    zh: Option<&'a str>,
}

impl LocalizedTextJson<'_> {
    fn new(text: &LocalizedText) -> LocalizedTextJson<'_> {
        LocalizedTextJson {
            en: (!text.en.is_empty()).then_some(&text.en),
            zh: (!text.zh.is_empty()).then_some(&text.zh),
        }
    }

    fn from_non_empty(text: &LocalizedText) -> Option<LocalizedTextJson<'_>> {
        (!text.is_empty()).then(|| LocalizedTextJson::new(text))
    }
}

#[derive(Default, Serialize)]
struct GeneratorJson {
    #[serde(rename = "kind")]
    problem_kind: &'static str,
    #[serde(rename = "nodes", skip_serializing_if = "Option::is_none")]
    vertex_count: Option<u32>,
    #[serde(rename = "directed", skip_serializing_if = "is_false")]
    is_directed: bool,
    #[serde(rename = "h", skip_serializing_if = "Option::is_none")]
    heuristic_quality: Option<&'static str>,
    #[serde(rename = "own_goal", skip_serializing_if = "is_false")]
    shuffle_goal: bool,
    #[serde(rename = "steps")]
    step_range: [u32; 2],
    #[serde(rename = "depth")]
    depth_range: [u32; 2],
    #[serde(rename = "must_update", skip_serializing_if = "is_false")]
    must_update: bool,
    #[serde(rename = "must_reopen", skip_serializing_if = "is_false")]
    must_reopen: bool,
    #[serde(rename = "no_ties", skip_serializing_if = "is_false")]
    no_ties: bool,
}

impl GeneratorJson {
    fn new(Generator { family, limits }: &Generator) -> GeneratorJson {
        let common = GeneratorJson {
            step_range: [*limits.steps.start(), *limits.steps.end()],
            depth_range: [*limits.depth.start(), *limits.depth.end()],
            must_update: limits.must_update,
            must_reopen: limits.must_reopen,
            no_ties: limits.no_ties,
            ..GeneratorJson::default()
        };
        match *family {
            ProblemFamily::Graph { nodes, directed, h } => GeneratorJson {
                problem_kind: ProblemKind::Graph.name(),
                vertex_count: Some(nodes),
                is_directed: directed,
                heuristic_quality: Some(h.name()),
                ..common
            },
            ProblemFamily::Puzzle { shuffle_goal } => {
                GeneratorJson { problem_kind: ProblemKind::Puzzle.name(), shuffle_goal, ..common }
            }
        }
    }
}

/// The fields of every question type.
#[derive(Default, Serialize)]
struct QuestionJson<'a> {
    #[serde(rename = "ask")]
    kind: &'static str,
    #[serde(rename = "points")]
    points: u32,
    #[serde(rename = "text", skip_serializing_if = "Option::is_none")]
    text: Option<LocalizedTextJson<'a>>,
    #[serde(rename = "of", skip_serializing_if = "Option::is_none")]
    quantity: Option<&'static str>,
    #[serde(rename = "node", skip_serializing_if = "Option::is_none")]
    node_name: Option<&'a str>,
    #[serde(rename = "among", skip_serializing_if = "Option::is_none")]
    algorithms: Option<Vec<&'static str>>,
    #[serde(rename = "aim", skip_serializing_if = "Option::is_none")]
    counterexample_goal: Option<&'static str>,
    #[serde(rename = "set", skip_serializing_if = "Option::is_none")]
    editable_values: Option<&'static str>,
    #[serde(rename = "fewer_than", skip_serializing_if = "Option::is_none")]
    expansion_limit: Option<u32>,
    #[serde(rename = "options", skip_serializing_if = "Option::is_none")]
    options: Option<Vec<LocalizedTextJson<'a>>>,
    #[serde(rename = "correct", skip_serializing_if = "Option::is_none")]
    correct_option_numbers: Option<Vec<u32>>,
    #[serde(rename = "several", skip_serializing_if = "is_false")]
    allows_multiple: bool,
    #[serde(rename = "generate", skip_serializing_if = "Option::is_none")]
    generator: Option<GeneratorJson>,
    #[serde(rename = "problem", skip_serializing_if = "Option::is_none")]
    problem: Option<Value>,
    #[serde(rename = "strategy", skip_serializing_if = "Option::is_none")]
    strategy: Option<Value>,
    #[serde(rename = "textbook", skip_serializing_if = "Option::is_none")]
    textbook: Option<Value>,
    #[serde(rename = "rules", skip_serializing_if = "Option::is_none")]
    rules: Option<Value>,
    #[serde(rename = "ties", skip_serializing_if = "Option::is_none")]
    tie_policy: Option<&'static str>,
}

impl<'a> QuestionJson<'a> {
    fn new(question: &'a Question) -> QuestionJson<'a> {
        let kind = question.question_type.kind();
        let mut json = QuestionJson {
            kind: kind.name(),
            points: question.points,
            text: LocalizedTextJson::from_non_empty(&question.text),
            tie_policy: (question.tie_policy != TiePolicy::ByRules).then(|| question.tie_policy.name()),
            ..QuestionJson::default()
        };
        json.set_type_fields(&question.question_type);
        if kind != QuestionKind::Choice || question.source != ProblemSource::None {
            json.set_scenario_fields(question);
        }
        json
    }

    fn set_type_fields(&mut self, question_type: &'a QuestionType) {
        match question_type {
            QuestionType::Count(count_kind) => self.quantity = Some(count_kind.name()),
            QuestionType::Value(value_kind) => self.quantity = Some(value_kind.name()),
            QuestionType::Range(node_name) => self.node_name = node_name.as_deref(),
            QuestionType::Strategies(algorithms) => {
                self.algorithms = Some(algorithms.iter().map(|algorithm| algorithm.name()).collect());
            }
            QuestionType::Counterexample(spec) => {
                self.counterexample_goal = Some(spec.goal.name());
                self.editable_values = Some(spec.editable.name());
                self.expansion_limit = spec.expansion_limit;
            }
            QuestionType::Choice(options) => {
                let correct_options = (1..).zip(&options.texts).filter(|(_, (_, is_correct))| *is_correct);
                self.options = Some(options.texts.iter().map(|(text, _)| LocalizedTextJson::new(text)).collect());
                self.correct_option_numbers = Some(correct_options.map(|(number, _)| number).collect());
                self.allows_multiple = options.allows_multiple;
            }
            _ => {}
        }
    }

    fn set_scenario_fields(&mut self, question: &Question) {
        let mut scenario_fields = question.scenario.to_json_fields();
        match &question.source {
            ProblemSource::None => {}
            ProblemSource::Generated(generator) => self.generator = Some(GeneratorJson::new(generator)),
            ProblemSource::Fixed => self.problem = scenario_fields.remove("problem"),
        }
        self.strategy = scenario_fields.remove("strategy");
        self.textbook = scenario_fields.remove("textbook");
        self.rules = scenario_fields.remove("rules");
    }
}

#[derive(Serialize)]
struct AssignmentJson<'a> {
    #[serde(rename = "searchlab")]
    file_kind: &'static str,
    #[serde(rename = "version")]
    version: u32,
    #[serde(rename = "generator")]
    generator_version: u32,
    #[serde(rename = "id")]
    id: &'a str,
    #[serde(rename = "title")]
    title: LocalizedTextJson<'a>,
    #[serde(rename = "note", skip_serializing_if = "Option::is_none")]
    note: Option<LocalizedTextJson<'a>>,
    #[serde(rename = "feedback")]
    feedback: &'static str,
    #[serde(rename = "questions")]
    questions: Vec<QuestionJson<'a>>,
}

fn choose_layout(depth: usize, key: &str) -> Layout {
    match (depth, key) {
        // Every container at depth 2 is a question.
        (0, _) | (1, "questions") | (2, _) | (3, "options") => Layout::Multiline,
        (3, "problem" | "strategy" | "rules") => Layout::Compact,
        _ => Layout::SingleLine,
    }
}

impl Assignment {
    /// Returns the text of the assignment file. Stored version ids are digests of it, so its layout must not change.
    pub fn to_json(&self) -> String {
        let json = AssignmentJson {
            file_kind: FileKind::Assignment.name(),
            version: FileKind::Assignment.version(),
            generator_version: generate::VERSION,
            id: &self.id,
            title: LocalizedTextJson::new(&self.title),
            note: LocalizedTextJson::from_non_empty(&self.note),
            feedback: self.feedback.name(),
            questions: self.questions.iter().map(QuestionJson::new).collect(),
        };
        to_json_text(&json, choose_layout) + "\n"
    }
}
