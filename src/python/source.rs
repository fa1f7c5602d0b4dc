//! Source text as a scenario holds it.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Deref;
use std::rc::Rc;

/// Immutable text that is cheap to clone, so that each undo step can share it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Source(Rc<str>);

impl Deref for Source {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl From<&str> for Source {
    fn from(text: &str) -> Source {
        Source(text.into())
    }
}

impl From<String> for Source {
    fn from(text: String) -> Source {
        Source(text.into())
    }
}

impl Serialize for Source {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}

/// Identifies one of a scenario's sources.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SourceFile {
    Search,
    Heuristic,
    Problem,
    /// The entry of [`SearchProgram::files`] with this name.
    Module(String),
}

impl SourceFile {
    /// The file name that tracebacks show.
    pub fn name(&self) -> &str {
        match self {
            SourceFile::Search => "search",
            SourceFile::Heuristic => "heuristic",
            SourceFile::Problem => "problem",
            SourceFile::Module(name) => name,
        }
    }
}

/// A user's search algorithm.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchProgram {
    pub source: Source,
    /// The name of the function to call.
    pub function: String,
    /// The modules that `source` may import, by file name.
    pub files: BTreeMap<String, Source>,
}

impl SearchProgram {
    pub const DEFAULT_FUNCTION: &str = "search";

    pub fn new(source: impl Into<Source>) -> SearchProgram {
        SearchProgram { source: source.into(), function: Self::DEFAULT_FUNCTION.into(), files: BTreeMap::new() }
    }
}

/// The result of running source, attached to that source. It is not part of the document, so all bindings are equal.
#[derive(Clone)]
pub struct Binding<T>(pub Option<T>);

impl<T> Default for Binding<T> {
    fn default() -> Self {
        Binding(None)
    }
}

impl<T> PartialEq for Binding<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> Eq for Binding<T> {}

impl<T> fmt::Debug for Binding<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.0.is_some() { "Bound" } else { "Unbound" })
    }
}
