//! The JSON representation of each problem type.

mod algebra;
mod family;
mod jugs;
mod maze;
mod missionaries;
mod monkey;
mod puzzle;
mod python;
mod queens;
mod salesman;

use super::json_cursor::{JsonCursor, ReadResult};
use super::{ScenarioErrorKind, graph};
use crate::i18n::Message;
use crate::problems::graph::Graph;
use crate::problems::{AnyProblem, ProblemKind, with_kind, with_problem};
use crate::search::Named;
use serde::{Serialize, Serializer};
use std::ops::RangeInclusive;

trait JsonCodec: Sized {
    /// The allowed field names, including `kind`.
    const FIELDS: &'static [&'static str];
    fn read(field: JsonCursor) -> ReadResult<Self>;
    /// Returns the `problem` object, whose first field is `kind`.
    fn to_json(&self) -> impl Serialize;
}

pub fn read(field: JsonCursor) -> ReadResult<AnyProblem> {
    if field.get("kind").is_none() {
        // `kind` may be misspelt, and an unknown-field error is then more helpful than a missing-field error.
        let mut known: Vec<&str> = Vec::new();
        for &name in ProblemKind::all().iter().flat_map(|&kind| with_kind!(kind, Definition => Definition::FIELDS)) {
            if !known.contains(&name) {
                known.push(name);
            }
        }
        field.deny_unknown_fields(&known)?;
    }
    let kind: ProblemKind = field.require_field("kind")?.as_named()?;
    with_kind!(kind, Definition => {
        field.deny_unknown_fields(Definition::FIELDS)?;
        Definition::read(field).map(AnyProblem::from)
    })
}

/// Serializes a problem of any type.
pub struct ProblemJson<'a>(pub &'a AnyProblem);

impl Serialize for ProblemJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        with_problem!(self.0, problem => problem.to_json().serialize(serializer))
    }
}

impl JsonCursor<'_> {
    fn custom_error(&self, message: Message) -> super::ScenarioError {
        self.error(ScenarioErrorKind::Custom(message))
    }

    fn as_u32_in(self, range: RangeInclusive<u32>) -> ReadResult<u32> {
        let found = self.as_u32()?;
        if range.contains(&found) { Ok(found) } else { Err(self.custom_error(Message::out_of_range(&range, found))) }
    }
}

impl JsonCodec for Graph {
    const FIELDS: &'static [&'static str] = graph::FIELDS;

    fn read(field: JsonCursor) -> ReadResult<Graph> {
        graph::read(field)
    }

    fn to_json(&self) -> impl Serialize {
        graph::GraphJson::new(self)
    }
}
