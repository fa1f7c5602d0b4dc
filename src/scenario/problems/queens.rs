//! JSON for the n-queens problem.

use super::{JsonCodec, JsonCursor, ReadResult};
use crate::problems::queens::Queens;
use serde::Serialize;

#[derive(Serialize)]
#[serde(tag = "kind", rename = "queens")]
struct QueensJson {
    #[serde(rename = "size")]
    size: u32,
}

impl JsonCodec for Queens {
    const FIELDS: &'static [&'static str] = &["kind", "size"];

    fn read(field: JsonCursor) -> ReadResult<Queens> {
        Ok(Queens { size: field.require_field("size")?.as_u32_in(Queens::SIZES)? })
    }

    fn to_json(&self) -> impl Serialize {
        QueensJson { size: self.size }
    }
}
