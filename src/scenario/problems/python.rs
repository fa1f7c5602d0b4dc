//! JSON for a problem written in Python.

use super::{JsonCodec, JsonCursor, ReadResult};
use crate::problems::python::PythonProblem;
use crate::python::Source;
use crate::scenario::user_code::read_source;
use serde::Serialize;

#[derive(Serialize)]
#[serde(tag = "kind", rename = "python")]
struct PythonProblemJson<'a> {
    #[serde(rename = "source")]
    source: &'a Source,
}

impl JsonCodec for PythonProblem {
    const FIELDS: &'static [&'static str] = &["kind", "source"];

    fn read(field: JsonCursor) -> ReadResult<PythonProblem> {
        read_source(field.require_field("source")?).map(PythonProblem::new)
    }

    fn to_json(&self) -> impl Serialize {
        PythonProblemJson { source: &self.source }
    }
}
