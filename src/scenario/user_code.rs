//! The parts of a scenario that are a user's code or its output, and their JSON.

use super::json_cursor::{JsonCursor, ReadResult, excerpt};
use super::strategy::StrategyJson;
use super::{Expected, Scenario, ScenarioErrorKind};
use crate::i18n::Message;
use crate::python::limits::{MAX_FILE_COUNT, MAX_SOURCE_BYTES, MAX_TRACE_BYTES};
use crate::python::{SearchProgram, Source};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum UserSource {
    Python(SearchProgram),
    /// The states that another program expanded, as it printed them.
    Trace(Source),
}

/// A search whose expansions a user supplies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UserSearch {
    pub source: UserSource,
    /// Whether the search is compared with the scenario's strategy.
    pub has_reference: bool,
}

/// Editor text that the scenario does not run: an edit since the last run, or code that is not selected.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CodeDrafts {
    pub search: Option<SearchProgram>,
    pub heuristic: Option<Source>,
    pub problem: Option<Source>,
    pub trace: Option<Source>,
}

impl CodeDrafts {
    /// Returns the code that `scenario` has selected.
    pub fn from_selected(scenario: &Scenario) -> CodeDrafts {
        let mut code = CodeDrafts {
            heuristic: scenario.python_heuristic.as_ref().map(|heuristic| heuristic.source.clone()),
            problem: scenario.problem.python().map(|problem| problem.source.clone()),
            ..CodeDrafts::default()
        };
        match scenario.user_search.as_ref().map(|search| &search.source) {
            Some(UserSource::Python(program)) => code.search = Some(program.clone()),
            Some(UserSource::Trace(text)) => code.trace = Some(text.clone()),
            None => {}
        }
        code
    }

    /// Returns the latest version of each part of `scenario`'s code, which is what the editors show.
    pub fn from_latest(scenario: &Scenario) -> CodeDrafts {
        scenario.code.clone().or(CodeDrafts::from_selected(scenario))
    }

    /// Fills each missing part from `fallback`.
    pub fn or(self, fallback: CodeDrafts) -> CodeDrafts {
        CodeDrafts {
            search: self.search.or(fallback.search),
            heuristic: self.heuristic.or(fallback.heuristic),
            problem: self.problem.or(fallback.problem),
            trace: self.trace.or(fallback.trace),
        }
    }

    /// Makes `self` the latest code of `scenario`, by storing the parts that it does not already run as drafts.
    ///
    /// To change a scenario without losing code, call [`CodeDrafts::from_latest`] before, and this after.
    pub fn store_in(self, scenario: &mut Scenario) {
        if !scenario.strategy.algorithm.supports_heuristic() {
            scenario.python_heuristic = None;
        }
        let selected = CodeDrafts::from_selected(scenario);
        scenario.code = CodeDrafts {
            search: self.search.filter(|search| Some(search) != selected.search.as_ref()),
            heuristic: self.heuristic.filter(|heuristic| Some(heuristic) != selected.heuristic.as_ref()),
            problem: self.problem.filter(|problem| Some(problem) != selected.problem.as_ref()),
            trace: self.trace.filter(|trace| Some(trace) != selected.trace.as_ref()),
        };
    }

    pub fn is_empty(&self) -> bool {
        *self == CodeDrafts::default()
    }
}

/// Reads text of at most `max_bytes`, given whole or as a list of lines.
fn read_lines(field: JsonCursor, max_bytes: usize) -> ReadResult<Source> {
    let text = if field.value.is_array() {
        field.read_array(max_bytes, |line| line.as_str().map(String::from))?.join("\n")
    } else {
        field.as_str()?.into()
    };
    if text.len() > max_bytes {
        let message = Message::new("python.source_too_large").count(max_bytes / 1_000_000);
        return Err(field.error(ScenarioErrorKind::Custom(message)));
    }
    Ok(text.into())
}

pub(super) fn read_source(field: JsonCursor) -> ReadResult<Source> {
    read_lines(field, MAX_SOURCE_BYTES)
}

fn read_files(field: JsonCursor) -> ReadResult<BTreeMap<String, Source>> {
    let files = field.value.as_object().ok_or_else(|| field.type_error(Expected::Object))?;
    if files.len() > MAX_FILE_COUNT {
        return Err(field.error(ScenarioErrorKind::TooMany { limit: MAX_FILE_COUNT }));
    }
    let mut sources = BTreeMap::new();
    for (name, value) in files {
        if name.split(['/', '\\']).any(|segment| segment.trim_matches('.').is_empty()) {
            let message = Message::new("python.bad_file_name").with("name", excerpt(name));
            return Err(field.error(ScenarioErrorKind::Custom(message)));
        }
        sources.insert(name.clone(), read_source(field.child(name, value))?);
    }
    Ok(sources)
}

fn read_program(field: JsonCursor) -> ReadResult<SearchProgram> {
    let function = field.read_optional("function", |name| name.as_str().map(String::from))?;
    Ok(SearchProgram {
        source: read_source(field.require_field("source")?)?,
        function: function.unwrap_or_else(|| SearchProgram::DEFAULT_FUNCTION.into()),
        files: field.read_optional("files", read_files)?.unwrap_or_default(),
    })
}

/// Reads the strategy `field` if it is a user's search. Returns `None` for a built-in strategy.
pub(super) fn read_user_search(field: JsonCursor) -> ReadResult<Option<UserSearch>> {
    let kind = field.get("kind").and_then(|kind| kind.value.as_str()).unwrap_or_default();
    let source = match kind.trim().to_ascii_lowercase().as_str() {
        "python" => {
            field.deny_unknown_fields(&["kind", "source", "function", "files", "reference"])?;
            UserSource::Python(read_program(field)?)
        }
        "trace" => {
            field.deny_unknown_fields(&["kind", "states", "reference"])?;
            UserSource::Trace(read_lines(field.require_field("states")?, MAX_TRACE_BYTES)?)
        }
        _ => return Ok(None),
    };
    Ok(Some(UserSearch { source, has_reference: field.get("reference").is_some() }))
}

pub(super) fn read_drafts(field: JsonCursor) -> ReadResult<CodeDrafts> {
    field.deny_unknown_fields(&["search", "heuristic", "problem", "trace"])?;
    let read_search = |field: JsonCursor| {
        field.deny_unknown_fields(&["source", "function", "files"])?;
        read_program(field)
    };
    Ok(CodeDrafts {
        search: field.read_optional("search", read_search)?,
        heuristic: field.read_optional("heuristic", read_source)?,
        problem: field.read_optional("problem", read_source)?,
        trace: field.read_optional("trace", |field| read_lines(field, MAX_TRACE_BYTES))?,
    })
}

/// A user's search as a strategy, or without `kind` as a draft.
#[derive(Default, Serialize)]
pub(super) struct UserSearchJson<'a> {
    #[serde(rename = "kind", skip_serializing_if = "Option::is_none")]
    kind: Option<&'static str>,
    #[serde(rename = "reference", skip_serializing_if = "Option::is_none")]
    reference: Option<StrategyJson<'a>>,
    #[serde(rename = "function", skip_serializing_if = "Option::is_none")]
    function: Option<&'a str>,
    #[serde(rename = "source", skip_serializing_if = "Option::is_none")]
    source: Option<&'a Source>,
    #[serde(rename = "files", skip_serializing_if = "Option::is_none")]
    files: Option<&'a BTreeMap<String, Source>>,
    #[serde(rename = "states", skip_serializing_if = "Option::is_none")]
    states: Option<&'a Source>,
}

impl<'a> UserSearchJson<'a> {
    pub(super) fn new(search: &'a UserSearch, reference: StrategyJson<'a>) -> UserSearchJson<'a> {
        let reference = search.has_reference.then_some(reference);
        match &search.source {
            UserSource::Python(program) => {
                UserSearchJson { kind: Some("python"), reference, ..UserSearchJson::from_program(program) }
            }
            UserSource::Trace(text) => {
                UserSearchJson { kind: Some("trace"), reference, states: Some(text), ..UserSearchJson::default() }
            }
        }
    }

    fn from_program(program: &'a SearchProgram) -> UserSearchJson<'a> {
        UserSearchJson {
            function: Some(&*program.function).filter(|&name| name != SearchProgram::DEFAULT_FUNCTION),
            source: Some(&program.source),
            files: Some(&program.files).filter(|files| !files.is_empty()),
            ..UserSearchJson::default()
        }
    }
}

#[derive(Serialize)]
pub(super) struct CodeDraftsJson<'a> {
    #[serde(rename = "search", skip_serializing_if = "Option::is_none")]
    search: Option<UserSearchJson<'a>>,
    #[serde(rename = "heuristic", skip_serializing_if = "Option::is_none")]
    heuristic: Option<&'a Source>,
    #[serde(rename = "problem", skip_serializing_if = "Option::is_none")]
    problem: Option<&'a Source>,
    #[serde(rename = "trace", skip_serializing_if = "Option::is_none")]
    trace: Option<&'a Source>,
}

impl CodeDraftsJson<'_> {
    pub(super) fn new(code: &CodeDrafts) -> CodeDraftsJson<'_> {
        CodeDraftsJson {
            search: code.search.as_ref().map(UserSearchJson::from_program),
            heuristic: code.heuristic.as_ref(),
            problem: code.problem.as_ref(),
            trace: code.trace.as_ref(),
        }
    }
}
