//! Reads a scenario file.

use super::json_cursor::{JsonCursor, ReadResult, excerpt};
use super::{
    Expected, Location, MAX_FILE_BYTES, Scenario, ScenarioError, ScenarioErrorKind, VERSION, problems, strategy,
    user_code,
};
use crate::problems::BuiltinHeuristic;
use crate::problems::text_input::is_comment;
use crate::search::{Algorithm, Strategy};
use serde_json::Value;
use std::borrow::Cow;

impl Scenario {
    /// Parses and validates the scenario file `text`. The result can be displayed, but may not be searchable: a graph
    /// may lack a start or a goal, for example.
    pub fn from_json(text: &str) -> Result<Scenario, ScenarioError> {
        Scenario::from_json_value(&parse_json(text)?)
    }

    /// As [`Scenario::from_json`], for a file that is already parsed into `value`.
    pub(crate) fn from_json_value(value: &Value) -> Result<Scenario, ScenarioError> {
        let scenario = read_scenario(JsonCursor::root(value))?;
        scenario.search_config()?;
        Ok(scenario)
    }
}

/// Parses `text` as JSON, ignoring comment lines. A syntax error includes its line and column.
pub fn parse_json(text: &str) -> ReadResult<Value> {
    if text.len() > MAX_FILE_BYTES {
        return Err(ScenarioError::at_field("", ScenarioErrorKind::FileTooLarge));
    }
    if text.trim().is_empty() {
        return Err(ScenarioError::at_field("", ScenarioErrorKind::EmptyFile));
    }
    // Decoders substitute U+FFFD for bytes that are invalid in the encoding.
    if let Some(offset) = text.find(char::REPLACEMENT_CHARACTER) {
        return Err(ScenarioError { location: locate_offset(text, offset), kind: ScenarioErrorKind::NotUnicode });
    }
    let text = strip_comments(text);
    serde_json::from_str(&text).map_err(|error| convert_syntax_error(&text, &error))
}

/// Replaces comment lines with empty ones, which preserves line numbers. JSON strings cannot span lines, so none is
/// affected.
fn strip_comments(text: &str) -> Cow<'_, str> {
    let is_comment_line = |line: &str| is_comment(line.trim_start());
    if !text.lines().any(is_comment_line) {
        return text.into();
    }
    text.split_inclusive('\n').map(|line| if is_comment_line(line) { "\n" } else { line }).collect()
}

fn locate_offset(text: &str, offset: usize) -> Location {
    let before = &text[..offset];
    let line_start = before.rfind('\n').map_or(0, |end| end + 1);
    Location::Text { line: before.matches('\n').count() + 1, column: before[line_start..].chars().count() + 1 }
}

/// Converts `error`, which occurred in `text`. `serde_json` exposes the specific error only in its English message.
fn convert_syntax_error(text: &str, error: &serde_json::Error) -> ScenarioError {
    let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let offset = text.floor_char_boundary((line_start + error.column()).saturating_sub(1));
    let message = error.to_string();
    let patterns = [
        ("expected `,`", Expected::CommaOrEnd),
        ("expected `:`", Expected::Colon),
        ("key must", Expected::Key),
        ("trailing comma", Expected::NoTrailingComma),
        ("trailing char", Expected::Nothing),
        ("number", Expected::Number),
        ("escape", Expected::ValidText),
        ("string", Expected::ValidText),
    ];
    let expected = patterns
        .into_iter()
        .find(|(substring, _)| message.contains(substring))
        .map_or(Expected::Value, |pattern| pattern.1);
    let error_kind = if error.is_eof() {
        ScenarioErrorKind::JsonUnexpectedEnd
    } else if message.starts_with("recursion") {
        ScenarioErrorKind::JsonTooDeep
    } else {
        ScenarioErrorKind::Json {
            expected,
            found: excerpt(text[offset..].lines().next().unwrap_or_default().trim_end()),
        }
    };
    ScenarioError { location: locate_offset(text, offset), kind: error_kind }
}

fn read_scenario(root: JsonCursor) -> ReadResult<Scenario> {
    // Check the version first, because a later version may have unknown fields.
    if let Some(version) = root.read_optional("version", |field| field.as_u32())?.filter(|&version| version != VERSION)
    {
        return Err(ScenarioError::at_field("version", ScenarioErrorKind::UnsupportedVersion(version)));
    }
    root.deny_unknown_fields(&[
        "version",
        "problem",
        "strategy",
        "textbook",
        "rules",
        "all_solutions",
        "max_selected",
        "code",
    ])?;
    root.require_field("version")?;
    let problem = problems::read(root.require_field("problem")?)?;
    let strategy_field = root.require_field("strategy")?;
    let user_search = user_code::read_user_search(strategy_field)?;
    let builtin_field = if user_search.is_some() { strategy_field.get("reference") } else { Some(strategy_field) };
    let (strategy, heuristic) = match builtin_field {
        Some(field) => strategy::read(field, problem.kind())?,
        None => (Strategy::new(Algorithm::Ucs), BuiltinHeuristic::Zero.into()),
    };
    let algorithm = strategy.algorithm;
    let all_solutions = root.read_optional("all_solutions", |field| strategy::read_all_solutions(field, algorithm));
    let mut scenario = Scenario {
        strategy,
        user_search,
        code: root.read_optional("code", user_code::read_drafts)?.unwrap_or_default(),
        textbook: root.read_optional("textbook", |field| field.as_named())?.unwrap_or_default(),
        rules: root.read_optional("rules", |field| strategy::read_rules(field, algorithm))?.unwrap_or_default(),
        all_solutions: all_solutions?.unwrap_or_default(),
        ..Scenario::new(problem, algorithm)
    };
    scenario.set_max_selected(root.read_optional("max_selected", |field| field.as_u32())?);
    scenario.set_heuristic(heuristic);
    Ok(scenario)
}
