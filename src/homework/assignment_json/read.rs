//! Reads an assignment file.

use crate::homework::file_format::{FileKind, MAX_ID_LENGTH, check_version, read_text};
use crate::homework::generate::{self, Generator, Limits, ProblemFamily};
use crate::homework::questions::choice::{MAX_OPTIONS, Options};
use crate::homework::questions::counterexample::CounterexampleSpec;
use crate::homework::questions::{QuestionKind, QuestionType};
use crate::homework::{
    Assignment, LocalizedText, MAX_POINTS, MAX_QUESTIONS, MAX_TEXT_LENGTH, ProblemSource, Question, migration,
    to_question_scenario,
};
use crate::i18n::Message;
use crate::problems::ProblemKind;
use crate::scenario::json_cursor::{JsonCursor, ReadResult, find_by_name};
use crate::scenario::{Location, Scenario, ScenarioError, ScenarioErrorKind};
use crate::search::Algorithm;
use std::ops::RangeInclusive;

const SCENARIO_FIELDS: [&str; 4] = ["problem", "strategy", "textbook", "rules"];

fn read_integer(field: JsonCursor, range: RangeInclusive<u32>) -> ReadResult<u32> {
    let value = field.as_u32()?;
    if range.contains(&value) {
        return Ok(value);
    }
    let message = Message::new("hw.file.not_within").with("low", *range.start()).with("high", *range.end());
    Err(field.error(ScenarioErrorKind::Custom(message)))
}

fn read_flag(field: JsonCursor, key: &'static str) -> ReadResult<bool> {
    Ok(field.read_optional(key, |field| field.as_bool())?.unwrap_or_default())
}

/// Reads a string, or `{"en": …, "zh": …}`.
fn read_localized_text(field: JsonCursor) -> ReadResult<LocalizedText> {
    if field.value.is_string() {
        return Ok(LocalizedText { en: read_text(field, MAX_TEXT_LENGTH)?, zh: String::new() });
    }
    field.deny_unknown_fields(&["en", "zh"])?;
    let read_translation =
        |key| Ok(field.read_optional(key, |text| read_text(text, MAX_TEXT_LENGTH))?.unwrap_or_default());
    Ok(LocalizedText { en: read_translation("en")?, zh: read_translation("zh")? })
}

/// Reads `[min, max]`.
fn read_range(field: JsonCursor) -> ReadResult<RangeInclusive<u32>> {
    match field.read_array(2, |end| read_integer(end, 1..=generate::MAX_STEPS))?[..] {
        [low, high] if low <= high => Ok(low..=high),
        _ => Err(field.error(ScenarioErrorKind::Custom(Message::new("hw.file.not_a_span")))),
    }
}

fn read_generator(field: JsonCursor) -> ReadResult<Generator> {
    const COMMON_FIELDS: &[&str] = &["kind", "steps", "depth", "must_update", "must_reopen", "no_ties"];
    let kind = field.require_field("kind")?;
    let kind =
        find_by_name(kind.as_str()?, &[ProblemKind::Graph, ProblemKind::Puzzle]).map_err(|error| kind.error(error))?;
    let family = if kind == ProblemKind::Graph {
        field.deny_unknown_fields(&[COMMON_FIELDS, &["nodes", "directed", "h"]].concat())?;
        ProblemFamily::Graph {
            nodes: field
                .read_optional("nodes", |nodes| read_integer(nodes, generate::VERTEX_COUNT_RANGE))?
                .unwrap_or(8),
            directed: read_flag(field, "directed")?,
            h: field.read_optional("h", |h| h.as_named())?.unwrap_or(generate::HeuristicQuality::Consistent),
        }
    } else {
        field.deny_unknown_fields(&[COMMON_FIELDS, &["own_goal"]].concat())?;
        ProblemFamily::Puzzle { shuffle_goal: read_flag(field, "own_goal")? }
    };
    let limits = Limits {
        steps: field.read_optional("steps", read_range)?.unwrap_or(5..=7),
        depth: field.read_optional("depth", read_range)?.unwrap_or(3..=6),
        must_update: read_flag(field, "must_update")?,
        must_reopen: read_flag(field, "must_reopen")?,
        no_ties: read_flag(field, "no_ties")?,
    };
    Ok(Generator { family, limits })
}

fn read_question_type(field: JsonCursor, kind: QuestionKind) -> ReadResult<QuestionType> {
    let type_fields: &[&str] = match kind {
        QuestionKind::Count | QuestionKind::Value => &["of"],
        QuestionKind::Range => &["node"],
        QuestionKind::Strategies => &["among"],
        QuestionKind::Counterexample => &["aim", "set", "fewer_than"],
        QuestionKind::Choice => &["options", "correct", "several"],
        _ => &[],
    };
    field.deny_unknown_fields(
        &[&["ask", "points", "text", "ties", "generate"], &SCENARIO_FIELDS[..], type_fields].concat(),
    )?;
    Ok(match kind {
        QuestionKind::Count => QuestionType::Count(field.require_field("of")?.as_named()?),
        QuestionKind::Value => QuestionType::Value(field.require_field("of")?.as_named()?),
        QuestionKind::Range => {
            QuestionType::Range(field.read_optional("node", |node| read_text(node, MAX_TEXT_LENGTH))?)
        }
        QuestionKind::Strategies => QuestionType::Strategies(
            field.require_field("among")?.read_array(MAX_OPTIONS, |algorithm| algorithm.as_named())?,
        ),
        QuestionKind::Counterexample => QuestionType::Counterexample(CounterexampleSpec {
            goal: field.require_field("aim")?.as_named()?,
            editable: field.require_field("set")?.as_named()?,
            expansion_limit: field.read_optional("fewer_than", |limit| limit.as_u32())?,
        }),
        QuestionKind::Choice => {
            let texts = field.require_field("options")?.read_array(MAX_OPTIONS, read_localized_text)?;
            let correct = field
                .require_field("correct")?
                .read_array(MAX_OPTIONS, |number| read_integer(number, 1..=texts.len() as u32))?;
            let texts = (1..).zip(texts).map(|(number, text)| (text, correct.contains(&number))).collect();
            QuestionType::Choice(Options { texts, allows_multiple: read_flag(field, "several")? })
        }
        kind => kind.to_default_type(),
    })
}

fn read_scenario(field: JsonCursor, source: &ProblemSource) -> ReadResult<Scenario> {
    let family = if let ProblemSource::Generated(generator) = source { generator.family } else { ProblemFamily::GRAPH };
    let mut scenario_fields = Scenario::new(family.placeholder_problem(), Algorithm::Bfs).to_json_fields();
    for key in SCENARIO_FIELDS {
        if let Some(specified) = field.get(key) {
            scenario_fields.insert(key.into(), specified.value.clone());
        }
    }
    let scenario = Scenario::from_json_value(&scenario_fields.into()).map_err(|error| {
        match (field.error(error.kind), error.location) {
            (ScenarioError { location: Location::Field(outer), kind: cause }, Location::Field(inner)) => {
                ScenarioError::at_field(&format!("{outer}.{inner}"), cause)
            }
            (error, _) => error,
        }
    })?;
    to_question_scenario(&scenario).map_err(|error| field.error(ScenarioErrorKind::Custom(error.message())))
}

fn read_question(field: JsonCursor) -> ReadResult<Question> {
    let question_type = read_question_type(field, field.require_field("ask")?.as_named()?)?;
    let source = match (field.read_optional("generate", read_generator)?, field.get("problem")) {
        (Some(_), Some(problem)) => {
            return Err(problem.error(ScenarioErrorKind::Custom(Message::new("hw.file.two_problems"))));
        }
        (Some(generator), None) => ProblemSource::Generated(generator),
        (None, Some(_)) => ProblemSource::Fixed,
        (None, None) => ProblemSource::None,
    };
    if question_type.kind().is_about_run() && question_type.kind() != QuestionKind::Strategies {
        field.require_field("strategy")?;
    }
    Ok(Question {
        question_type,
        points: field.read_optional("points", |points| read_integer(points, 0..=MAX_POINTS))?.unwrap_or(10),
        text: field.read_optional("text", read_localized_text)?.unwrap_or_default(),
        scenario: read_scenario(field, &source)?,
        source,
        tie_policy: field.read_optional("ties", |ties| ties.as_named())?.unwrap_or_default(),
    })
}

impl Assignment {
    /// Parses an assignment file. The result can be edited; [`crate::homework::FeasibilityCheck`] checks
    /// whether it can be published.
    pub fn from_json(text: &str) -> Result<Assignment, ScenarioError> {
        let value = FileKind::Assignment.parse_json(text)?;
        let root = JsonCursor::root(&value);
        root.deny_unknown_fields(&[
            "searchlab",
            "version",
            "generator",
            "id",
            "title",
            "note",
            "feedback",
            "questions",
        ])?;
        check_version(root.require_field("generator")?, generate::VERSION)?;
        let mut assignment = Assignment {
            id: read_text(root.require_field("id")?, MAX_ID_LENGTH)?,
            title: root.read_optional("title", read_localized_text)?.unwrap_or_default(),
            note: root.read_optional("note", read_localized_text)?.unwrap_or_default(),
            feedback: root.read_optional("feedback", |feedback| feedback.as_named())?.unwrap_or_default(),
            questions: root.require_field("questions")?.read_array(MAX_QUESTIONS, read_question)?,
        };
        if root.require_field("version")?.as_u32()? == 1 {
            assignment.questions.iter_mut().for_each(migration::migrate_v1_question);
        }
        Ok(assignment)
    }
}
