//! JSON for the algebra problem: two expressions and the allowed laws.

use super::{JsonCodec, JsonCursor, ReadResult};
use crate::problems::ProblemDefinition;
use crate::problems::algebra::{Algebra, Endpoint};
use crate::search::Named;
use serde::Serialize;

#[derive(Serialize)]
#[serde(tag = "kind", rename = "algebra")]
struct AlgebraJson {
    #[serde(rename = "start")]
    start: String,
    #[serde(rename = "goal")]
    goal: String,
    #[serde(rename = "laws")]
    laws: Vec<&'static str>,
}

impl JsonCodec for Algebra {
    const FIELDS: &'static [&'static str] = &["kind", "start", "goal", "laws"];

    fn read(field: JsonCursor) -> ReadResult<Algebra> {
        let start = field.require_field("start")?;
        let goal = field.require_field("goal")?;
        let laws = field.read_optional("laws", |field| field.read_array(100, |law| law.as_named()))?;
        Algebra::new(start.as_str()?, goal.as_str()?, laws.as_deref().unwrap_or(&Algebra::DEFAULT_LAWS)).map_err(
            |(endpoint, message)| match endpoint {
                Endpoint::Start => start.custom_error(message),
                Endpoint::Target => goal.custom_error(message),
            },
        )
    }

    fn to_json(&self) -> impl Serialize {
        AlgebraJson {
            start: self.name(self.endpoint_state(Endpoint::Start)),
            goal: self.name(self.endpoint_state(Endpoint::Target)),
            laws: self.laws().iter().map(|law| law.name()).collect(),
        }
    }
}
