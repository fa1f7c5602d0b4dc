//! Writes a scenario file for editing by hand: defaults are omitted, and each vertex or edge has its own line.

use super::json_writer::{Layout, is_false, to_json_text};
use super::problems::ProblemJson;
use super::strategy::{RulesJson, StrategyJson};
use super::user_code::{CodeDraftsJson, UserSearchJson};
use super::{Scenario, VERSION};
use crate::search::{Named, Overrides};
use serde::Serialize;
use serde_json::{Map, Value};

#[derive(Serialize)]
struct ScenarioJson<'a> {
    #[serde(rename = "version")]
    version: u32,
    #[serde(rename = "problem")]
    problem: ProblemJson<'a>,
    #[serde(rename = "strategy")]
    strategy: AnyStrategyJson<'a>,
    #[serde(rename = "textbook")]
    textbook: &'static str,
    #[serde(rename = "rules", skip_serializing_if = "Option::is_none")]
    rules: Option<RulesJson>,
    #[serde(rename = "all_solutions", skip_serializing_if = "is_false")]
    all_solutions: bool,
    #[serde(rename = "max_selected", skip_serializing_if = "Option::is_none")]
    max_selected: Option<u32>,
    #[serde(rename = "code", skip_serializing_if = "Option::is_none")]
    code: Option<CodeDraftsJson<'a>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum AnyStrategyJson<'a> {
    Builtin(StrategyJson<'a>),
    User(UserSearchJson<'a>),
}

fn choose_layout(depth: usize, key: &str) -> Layout {
    match (depth, key) {
        (0, _) | (1, "problem" | "code") | (2, "nodes" | "edges" | "rows" | "people") => Layout::Multiline,
        _ => Layout::SingleLine,
    }
}

impl Scenario {
    /// Returns the text of the scenario file.
    pub fn to_json(&self) -> String {
        let json = ScenarioJson {
            version: VERSION,
            problem: ProblemJson(&self.problem),
            strategy: match &self.user_search {
                Some(search) => AnyStrategyJson::User(UserSearchJson::new(search, StrategyJson::new(self))),
                None => AnyStrategyJson::Builtin(StrategyJson::new(self)),
            },
            textbook: self.textbook.name(),
            rules: (self.rules != Overrides::default()).then(|| RulesJson::new(&self.rules)),
            all_solutions: self.all_solutions,
            max_selected: self.explicit_max_selected(),
            code: (!self.code.is_empty()).then(|| CodeDraftsJson::new(&self.code)),
        };
        to_json_text(&json, choose_layout) + "\n"
    }

    /// Returns the top-level fields of the scenario file, for a format that embeds some of them.
    pub(crate) fn to_json_fields(&self) -> Map<String, Value> {
        // Parsing the text avoids compiling every `Serialize` impl for a second serializer.
        serde_json::from_str(&self.to_json()).unwrap_or_default()
    }
}
