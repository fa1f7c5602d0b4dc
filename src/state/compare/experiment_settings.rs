//! The stored form of the experiment's settings.

use crate::comparison::{CostMetric, MAX_BOARD_COUNT};
use crate::search::Named;
use crate::state::persistence::{Record, merge_value};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;
/// Exceeds the distance between any two boards of a puzzle that the experiment can enumerate.
const MAX_DEPTH: u32 = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExperimentSettings {
    /// The ids of the algorithms that take part.
    pub algorithm_ids: Vec<String>,
    /// The number of boards at each depth.
    pub board_count: u32,
    pub max_depth: u32,
    pub metric: CostMetric,
}

#[derive(Deserialize, Serialize)]
struct SettingsJson {
    #[serde(rename = "version")]
    version: u32,
    #[serde(rename = "algorithms")]
    algorithm_ids: Vec<String>,
    #[serde(rename = "boards")]
    board_count: u32,
    #[serde(rename = "max_depth")]
    max_depth: u32,
    #[serde(rename = "metric")]
    metric: String,
}

impl Record for ExperimentSettings {
    fn encode(&self) -> String {
        let json = SettingsJson {
            version: VERSION,
            algorithm_ids: self.algorithm_ids.clone(),
            board_count: self.board_count,
            max_depth: self.max_depth,
            metric: self.metric.name().into(),
        };
        serde_json::to_string(&json).expect("every key is a string")
    }

    fn decode(text: &str) -> Option<Self> {
        let json: SettingsJson = serde_json::from_str(text).ok()?;
        if json.version != VERSION {
            return None;
        }
        Some(ExperimentSettings {
            algorithm_ids: json.algorithm_ids,
            board_count: json.board_count.min(MAX_BOARD_COUNT),
            max_depth: json.max_depth.min(MAX_DEPTH),
            metric: CostMetric::from_name(&json.metric)?,
        })
    }

    fn merge(base: Option<&Self>, local: Self, stored: Self) -> Self {
        ExperimentSettings {
            algorithm_ids: merge_value(base.map(|base| &base.algorithm_ids), local.algorithm_ids, stored.algorithm_ids),
            board_count: merge_value(base.map(|base| &base.board_count), local.board_count, stored.board_count),
            max_depth: merge_value(base.map(|base| &base.max_depth), local.max_depth, stored.max_depth),
            metric: merge_value(base.map(|base| &base.metric), local.metric, stored.metric),
        }
    }
}
