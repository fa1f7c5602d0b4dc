//! JSON for the monkey and bananas problem.

use super::{JsonCodec, JsonCursor, ReadResult};
use crate::problems::monkey::Monkey;
use crate::scenario::ScenarioErrorKind;
use crate::scenario::json_cursor::excerpt;
use serde::Serialize;

#[derive(Serialize)]
#[serde(tag = "kind", rename = "monkey")]
struct MonkeyJson {
    #[serde(rename = "places")]
    location_count: u8,
    #[serde(rename = "monkey")]
    monkey_location: &'static str,
    #[serde(rename = "box")]
    box_location: &'static str,
    #[serde(rename = "bananas")]
    bananas_location: &'static str,
}

impl JsonCodec for Monkey {
    const FIELDS: &'static [&'static str] = &["kind", "places", "monkey", "box", "bananas"];

    fn read(field: JsonCursor) -> ReadResult<Monkey> {
        let location_count =
            field.read_optional("places", |field| field.as_u32_in(Monkey::LOCATION_COUNTS))?.unwrap_or(3) as u8;
        let location_names = &Monkey::LOCATION_NAMES[..usize::from(location_count)];
        let read_location = |key| {
            let field = field.require_field(key)?;
            let name = field.as_str()?;
            match location_names.iter().position(|location_name| location_name.eq_ignore_ascii_case(name.trim())) {
                Some(index) => Ok(index as u8),
                None => Err(field
                    .error(ScenarioErrorKind::UnknownValue { value: excerpt(name), known: location_names.to_vec() })),
            }
        };
        Ok(Monkey {
            location_count,
            monkey: read_location("monkey")?,
            box_location: read_location("box")?,
            bananas: read_location("bananas")?,
        })
    }

    fn to_json(&self) -> impl Serialize {
        MonkeyJson {
            location_count: self.location_count,
            monkey_location: Monkey::location_name(self.monkey),
            box_location: Monkey::location_name(self.box_location),
            bananas_location: Monkey::location_name(self.bananas),
        }
    }
}
