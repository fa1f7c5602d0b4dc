//! JSON for the missionaries and cannibals problem.

use super::{JsonCodec, JsonCursor, ReadResult};
use crate::problems::missionaries::{Group, Missionaries};
use serde::Serialize;

#[derive(Serialize)]
#[serde(tag = "kind", rename = "missionaries")]
struct MissionariesJson {
    #[serde(rename = "missionaries")]
    missionary_count: u8,
    #[serde(rename = "cannibals")]
    cannibal_count: u8,
    #[serde(rename = "boat")]
    boat_capacity: u8,
}

impl JsonCodec for Missionaries {
    const FIELDS: &'static [&'static str] = &["kind", "missionaries", "cannibals", "boat"];

    fn read(field: JsonCursor) -> ReadResult<Missionaries> {
        let read_count = |key| Ok(field.require_field(key)?.as_u32_in(Missionaries::GROUP_SIZES)? as u8);
        let total = Group { missionaries: read_count("missionaries")?, cannibals: read_count("cannibals")? };
        Ok(Missionaries {
            total,
            boat_capacity: field.require_field("boat")?.as_u32_in(Missionaries::BOAT_CAPACITIES)? as u8,
        })
    }

    fn to_json(&self) -> impl Serialize {
        MissionariesJson {
            missionary_count: self.total.missionaries,
            cannibal_count: self.total.cannibals,
            boat_capacity: self.boat_capacity,
        }
    }
}
