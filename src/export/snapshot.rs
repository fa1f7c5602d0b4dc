//! A scenario and its view state. Links, standalone HTML files, the autosave and library entries each hold one.
//!
//! Every released snapshot must remain readable, so fields are only added, and unknown fields are ignored.

use super::link_codec::DecodeError;
use super::{link_codec, standalone_html};
use crate::comparison::{MAX_RUN_COUNT, SearchSettings};
use crate::i18n::Message;
use crate::import::{has_decoding_errors, is_searchlab_json};
use crate::problems::{Heuristic, ProblemKind};
use crate::scenario::json_writer::is_false;
use crate::scenario::{Example, MAX_FILE_BYTES, Scenario, ScenarioError, describe_scenario_error};
use crate::search::{Algorithm, Named};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;
use std::rc::Rc;

const VERSION: u32 = 1;
/// The name of the URL fragment parameter that holds a snapshot.
pub const URL_PARAMETER: &str = "s";
/// The fields of a scenario file in which the runs of a comparison differ.
const RUN_FIELDS: [&str; 3] = ["strategy", "textbook", "rules"];

/// What the user chose for a scenario on the Compare and Heuristics tabs.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct AnalysisSettings {
    /// The runs that are compared side by side. Empty means the default runs.
    pub runs: Vec<SearchSettings>,
    /// The heuristic to compare with the scenario's heuristic.
    pub second_heuristic: Option<Heuristic>,
}

impl AnalysisSettings {
    fn write_runs(&self, kind: ProblemKind) -> Vec<Value> {
        self.runs.iter().map(|run| write_run(run, kind)).collect()
    }

    fn write_second_heuristic(&self, kind: ProblemKind) -> Option<Value> {
        let heuristic = self.second_heuristic.clone()?;
        Some(write_run(&SearchSettings::new(Algorithm::Astar, heuristic), kind)["strategy"]["heuristic"].take())
    }

    /// Returns text that identifies these settings for a problem of type `kind`. It is empty for the defaults.
    pub fn to_key_text(&self, kind: ProblemKind) -> String {
        self.write_runs(kind).iter().chain(&self.write_second_heuristic(kind)).map(Value::to_string).collect()
    }
}

/// The fields that identify a stored snapshot, which are read without building its scenario.
#[derive(Clone, Debug, PartialEq)]
pub struct SnapshotHeader {
    pub name: Option<String>,
    pub example: Option<Example>,
    pub problem_kind: ProblemKind,
    /// In milliseconds since 1970.
    pub time: Option<u64>,
}

impl SnapshotHeader {
    /// Returns `None` unless `text` is a snapshot of this version with a scenario.
    pub fn from_json(text: &str) -> Option<SnapshotHeader> {
        #[derive(Deserialize)]
        struct ScenarioJson {
            #[serde(rename = "problem")]
            problem: ProblemJson,
        }
        #[derive(Deserialize)]
        struct ProblemJson {
            #[serde(rename = "kind")]
            kind: String,
        }
        let record =
            serde_json::from_str::<SnapshotJson>(text).ok().filter(|record| record.version == Some(VERSION))?;
        let scenario: ScenarioJson = serde_json::from_str(record.scenario?.get()).ok()?;
        Some(SnapshotHeader {
            name: record.name,
            example: record.example.as_deref().and_then(Example::find),
            problem_kind: ProblemKind::from_name(&scenario.problem.kind)?,
            time: record.time,
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    /// `None` means the unmodified `example`.
    pub scenario: Option<Scenario>,
    /// The example that the scenario derives from, if this release has it.
    pub example: Option<Example>,
    /// URL fragment parameters, such as `step=3&view=map`.
    pub view_params: String,
    pub settings: AnalysisSettings,
    pub name: Option<String>,
    /// Whether it has changes that have not been saved under a name.
    pub is_draft: bool,
    /// The storage key of the library entry that saving under `name` replaces.
    pub saved_key: Option<String>,
    /// When it was stored, in milliseconds since 1970.
    pub time: Option<u64>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct SnapshotJson {
    #[serde(rename = "snapshot")]
    version: Option<u32>,
    /// Serialized separately, because building a `RawValue` would parse a large scenario again.
    #[serde(rename = "scenario", skip_serializing)]
    scenario: Option<Box<RawValue>>,
    #[serde(rename = "example", skip_serializing_if = "Option::is_none")]
    example: Option<String>,
    #[serde(rename = "show", skip_serializing_if = "String::is_empty")]
    view_params: String,
    #[serde(rename = "runs", skip_serializing_if = "Vec::is_empty")]
    runs: Vec<Value>,
    #[serde(rename = "second_heuristic", skip_serializing_if = "Option::is_none")]
    second_heuristic: Option<Value>,
    #[serde(rename = "saved_key", skip_serializing_if = "Option::is_none")]
    saved_key: Option<String>,
    #[serde(rename = "name", skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(rename = "draft", skip_serializing_if = "is_false")]
    is_draft: bool,
    #[serde(rename = "time", skip_serializing_if = "Option::is_none")]
    time: Option<u64>,
}

fn describe_invalid_scenario(error: ScenarioError) -> Message {
    Message::new("link.bad_scenario").with_message("cause", describe_scenario_error(&error))
}

fn read_scenario(text: &str) -> Result<Scenario, Message> {
    Scenario::from_json(text).map_err(describe_invalid_scenario)
}

/// Returns a small scenario of type `kind`. A run's fields depend only on the type, and the user's problem may be huge.
fn load_sample_scenario(kind: ProblemKind) -> Scenario {
    let example = Example::find(kind.metadata().default_example).and_then(|example| example.load_scenario().ok());
    example.expect("every problem kind has a valid example")
}

fn write_run(run: &SearchSettings, kind: ProblemKind) -> Value {
    run.apply_to(&load_sample_scenario(kind))
        .to_json_fields()
        .into_iter()
        .filter(|(name, _)| RUN_FIELDS.contains(&name.as_str()))
        .collect()
}

fn read_run(run: &Value, kind: ProblemKind) -> Result<SearchSettings, Message> {
    let mut scenario_fields = Scenario::new(load_sample_scenario(kind).problem, Algorithm::Bfs).to_json_fields();
    for name in RUN_FIELDS {
        scenario_fields.remove(name);
        scenario_fields.extend(run.get(name).map(|value| (name.into(), value.clone())));
    }
    let scenario = Scenario::from_json_value(&scenario_fields.into()).map_err(describe_invalid_scenario)?;
    Ok(SearchSettings::from_scenario(&scenario))
}

impl Snapshot {
    /// Returns `scenario`, or else loads the scenario of `example`.
    pub fn resolve_scenario(&self) -> Option<Scenario> {
        self.scenario.clone().or_else(|| self.example?.load_scenario().ok())
    }

    /// Returns it without the fields that refer to one browser's library, as a link holds it.
    pub fn without_save_state(self) -> Snapshot {
        Snapshot { name: None, is_draft: false, saved_key: None, time: None, ..self }
    }

    /// Serializes the snapshot. `serialize_scenario` returns the scenario's JSON, which the caller may have cached.
    pub fn to_json(&self, serialize_scenario: impl FnOnce(&Scenario) -> Rc<str>) -> String {
        let kind = self.resolve_scenario().map(|scenario| scenario.problem.kind());
        let record = SnapshotJson {
            version: Some(VERSION),
            scenario: None,
            example: self.example.map(|example| example.name.into()),
            view_params: self.view_params.clone(),
            runs: kind.map(|kind| self.settings.write_runs(kind)).unwrap_or_default(),
            second_heuristic: kind.and_then(|kind| self.settings.write_second_heuristic(kind)),
            saved_key: self.saved_key.clone(),
            name: self.name.clone(),
            is_draft: self.is_draft,
            time: self.time,
        };
        let other_fields = serde_json::to_string(&record).expect("all keys of a snapshot are strings");
        match &self.scenario {
            Some(scenario) => format!(
                "{},\"scenario\":{}}}",
                &other_fields[..other_fields.len() - 1],
                serialize_scenario(scenario).trim_end()
            ),
            None => other_fields,
        }
    }

    /// Parses `text`. A bare scenario, which the first release used as its autosave, becomes a draft.
    pub fn from_json(text: &str) -> Result<Snapshot, Message> {
        let record: SnapshotJson = serde_json::from_str(text).map_err(|_| DecodeError::Corrupt.message())?;
        match record.version {
            None => {
                return Ok(Snapshot { scenario: Some(read_scenario(text)?), is_draft: true, ..Snapshot::default() });
            }
            Some(VERSION) => {}
            Some(_) => return Err(DecodeError::UnsupportedVersion.message()),
        }
        let snapshot = Snapshot {
            scenario: record.scenario.map(|scenario| read_scenario(scenario.get())).transpose()?,
            example: record.example.as_deref().and_then(Example::find),
            view_params: record.view_params,
            settings: AnalysisSettings::default(),
            saved_key: record.saved_key,
            name: record.name,
            is_draft: record.is_draft,
            time: record.time,
        };
        let missing_scenario_error =
            if record.example.is_some() { DecodeError::UnsupportedVersion } else { DecodeError::Corrupt };
        let kind = snapshot.resolve_scenario().ok_or_else(|| missing_scenario_error.message())?.problem.kind();
        let runs = record.runs.iter().take(MAX_RUN_COUNT).map(|run| read_run(run, kind)).collect::<Result<_, _>>()?;
        let second_heuristic = match record.second_heuristic {
            Some(heuristic) => {
                let run = serde_json::json!({"strategy": {"kind": "astar", "heuristic": heuristic}});
                Some(read_run(&run, kind)?.heuristic)
            }
            None => None,
        };
        Ok(Snapshot { settings: AnalysisSettings { runs, second_heuristic }, ..snapshot })
    }
}

fn read_scenario_from_fragment(fragment: &str) -> Option<Result<Scenario, Message>> {
    let (_, encoded) = link_codec::parse_fragment(fragment).into_iter().find(|(name, _)| name == URL_PARAMETER)?;
    let json = link_codec::decode(&encoded, MAX_FILE_BYTES).map_err(DecodeError::message);
    Some(
        json.and_then(|json| {
            Snapshot::from_json(&json)?.resolve_scenario().ok_or_else(|| DecodeError::Corrupt.message())
        }),
    )
}

/// Parses a scenario file or a standalone HTML export. Returns `None` for any other `text`.
pub fn parse_native_scenario(text: &str) -> Option<Result<Scenario, Message>> {
    if let Some(fragment) = standalone_html::extract_fragment(text) {
        return read_scenario_from_fragment(&fragment)
            .or_else(|| Some(Err(Message::new("link.page_without_scenario"))));
    }
    (is_searchlab_json(text) && !has_decoding_errors(text))
        .then(|| Scenario::from_json(text).map_err(|error| describe_scenario_error(&error)))
}
