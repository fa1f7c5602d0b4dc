//! A JSON value with its path from the root, so that errors can report their location.

use super::{Expected, ScenarioError, ScenarioErrorKind};
pub use crate::problems::text_input::excerpt;
use crate::problems::{Heuristic, ProblemKind, text_input};
use crate::search::{Cost, FormulaErrorKind, Named};
use serde_json::Value;

pub type ReadResult<T> = Result<T, ScenarioError>;

#[derive(Clone, Copy)]
enum PathSegment<'a> {
    Root,
    Key(&'a JsonCursor<'a>, &'a str),
    Index(&'a JsonCursor<'a>, usize),
}

#[derive(Clone, Copy)]
pub struct JsonCursor<'a> {
    pub value: &'a Value,
    segment: PathSegment<'a>,
}

impl<'a> JsonCursor<'a> {
    pub fn root(value: &'a Value) -> Self {
        JsonCursor { value, segment: PathSegment::Root }
    }

    fn path(&self) -> String {
        match self.segment {
            PathSegment::Root => String::new(),
            PathSegment::Key(JsonCursor { segment: PathSegment::Root, .. }, key) => key.into(),
            PathSegment::Key(parent, key) => format!("{}.{key}", parent.path()),
            PathSegment::Index(parent, index) => format!("{}[{index}]", parent.path()),
        }
    }

    pub fn error(&self, error_kind: ScenarioErrorKind) -> ScenarioError {
        ScenarioError::at_field(&self.path(), error_kind)
    }

    pub fn type_error(&self, expected: Expected) -> ScenarioError {
        self.error(ScenarioErrorKind::WrongType { expected, found: excerpt(&self.value.to_string()) })
    }

    /// Fails unless this is an object whose keys are all in `known`.
    pub fn deny_unknown_fields(&self, known: &[&'static str]) -> ReadResult<()> {
        let object = self.value.as_object().ok_or_else(|| self.type_error(Expected::Object))?;
        match object.keys().find(|key| !known.contains(&key.as_str())) {
            Some(key) => {
                Err(self.error(ScenarioErrorKind::UnknownField { field: excerpt(key), known: known.to_vec() }))
            }
            None => Ok(()),
        }
    }

    /// Returns the field `key`, or `None` if it is missing or null.
    pub fn get(&self, key: &'static str) -> Option<JsonCursor<'_>> {
        let value = self.value.get(key).filter(|value| !value.is_null())?;
        Some(self.child(key, value))
    }

    /// Returns the cursor of `value`, which is the field `key` of this object.
    pub fn child<'b>(&'b self, key: &'b str, value: &'b Value) -> JsonCursor<'b> {
        JsonCursor { value, segment: PathSegment::Key(self, key) }
    }

    pub fn require_field(&self, key: &'static str) -> ReadResult<JsonCursor<'_>> {
        if !self.value.is_object() {
            return Err(self.type_error(Expected::Object));
        }
        self.get(key).ok_or_else(|| self.error(ScenarioErrorKind::MissingField(key)))
    }

    pub fn read_optional<T>(
        &self,
        key: &'static str,
        read: impl FnOnce(JsonCursor) -> ReadResult<T>,
    ) -> ReadResult<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// Reads the optional field `key` as a cost. Null is an error, because many programs write it for a missing value,
    /// which must not silently become the default.
    pub fn read_optional_cost(&self, key: &'static str) -> ReadResult<Option<Cost>> {
        self.value.get(key).map(|value| self.child(key, value).as_cost()).transpose()
    }

    pub fn read_array<T>(&self, limit: usize, mut read: impl FnMut(JsonCursor) -> ReadResult<T>) -> ReadResult<Vec<T>> {
        let items = self.value.as_array().ok_or_else(|| self.type_error(Expected::List))?;
        if items.len() > limit {
            return Err(self.error(ScenarioErrorKind::TooMany { limit }));
        }
        items
            .iter()
            .enumerate()
            .map(|(index, value)| read(JsonCursor { value, segment: PathSegment::Index(self, index) }))
            .collect()
    }

    pub fn as_str(self) -> ReadResult<&'a str> {
        self.value.as_str().ok_or_else(|| self.type_error(Expected::Text))
    }

    pub fn as_bool(self) -> ReadResult<bool> {
        self.value.as_bool().ok_or_else(|| self.type_error(Expected::Boolean))
    }

    pub fn as_u32(self) -> ReadResult<u32> {
        self.value.as_f64().and_then(text_input::to_exact_u32).ok_or_else(|| self.type_error(Expected::WholeNumber))
    }

    pub fn as_cost(self) -> ReadResult<Cost> {
        let number = self.value.as_f64().ok_or_else(|| self.type_error(Expected::Number))?;
        Cost::from_f64(number)
            .map_err(|error| self.error(ScenarioErrorKind::Cost { error, found: self.value.to_string() }))
    }

    pub fn as_named<T: Named>(self) -> ReadResult<T> {
        find_by_name(self.as_str()?, T::all()).map_err(|error_kind| self.error(error_kind))
    }
}

/// Returns the element of `values` called `name`, ignoring case.
pub fn find_by_name<T: Named>(name: &str, values: &[T]) -> Result<T, ScenarioErrorKind> {
    let found = values.iter().copied().find(|value| value.name().eq_ignore_ascii_case(name.trim()));
    found.ok_or_else(|| ScenarioErrorKind::UnknownValue {
        value: excerpt(name),
        known: values.iter().map(|value| value.name()).collect(),
    })
}

/// Parses `text` as the name of a built-in heuristic of `problem`, or as a formula.
pub fn parse_heuristic(text: &str, problem: ProblemKind) -> Result<Heuristic, ScenarioErrorKind> {
    problem.parse_h(text).or_else(|error| match error.kind {
        // A single unknown word is more likely a misspelt name than a formula.
        FormulaErrorKind::UnknownName { .. } if error.found == text.trim() => {
            find_by_name(text, problem.heuristics()).map(Heuristic::Named)
        }
        _ => Err(ScenarioErrorKind::Formula(error)),
    })
}
