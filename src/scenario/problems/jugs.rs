//! JSON for the water jugs problem.

use super::{JsonCodec, JsonCursor, ReadResult};
use crate::problems::jugs::Jugs;
use serde::Serialize;

#[derive(Serialize)]
#[serde(tag = "kind", rename = "jugs")]
struct JugsJson {
    #[serde(rename = "a")]
    capacity_a: u8,
    #[serde(rename = "b")]
    capacity_b: u8,
    #[serde(rename = "goal")]
    goal: u8,
}

impl JsonCodec for Jugs {
    const FIELDS: &'static [&'static str] = &["kind", "a", "b", "goal"];

    fn read(field: JsonCursor) -> ReadResult<Jugs> {
        let read_litres = |key| Ok(field.require_field(key)?.as_u32_in(Jugs::LITRES)? as u8);
        Ok(Jugs { a: read_litres("a")?, b: read_litres("b")?, goal: read_litres("goal")? })
    }

    fn to_json(&self) -> impl Serialize {
        JugsJson { capacity_a: self.a, capacity_b: self.b, goal: self.goal }
    }
}
