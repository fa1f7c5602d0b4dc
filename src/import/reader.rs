//! The interface between a format's reader and the selection of a reading.

use super::common::{GraphBuilder, InputFormat, ParseError, Warnings};
use crate::i18n::Message;
use crate::problems::AnyProblem;

/// One file, with what is known about it from outside its text.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    /// The content, in NFC with `\n` line endings.
    pub text: &'a str,
    /// The format names and [`Choice`] ids that the user has selected.
    pub requested_ids: &'a [String],
    /// The graph to which the file applies if it is a vertex table.
    pub target: Option<&'a GraphBuilder>,
    /// Whether the file must be a vertex table for `target`. Readings of other formats are then discarded.
    pub expects_table: bool,
}

impl Source<'_> {
    /// Returns `true` if the user has selected `format`, so that a reader can skip its test of resemblance.
    pub fn is_requested(&self, format: InputFormat) -> bool {
        self.requested_ids.iter().any(|id| id == <&str>::from(format))
    }

    /// Returns `true` if the target graph has a vertex called `name`.
    pub fn is_vertex(&self, name: &str) -> bool {
        self.target.is_some_and(|target| target.find(name).is_some())
    }
}

/// Parses one format, or a family of formats with the same syntax.
pub trait Reader: Sync {
    /// Returns `true` if `text` has a header or syntax that only this format has. No other reader is then tried.
    fn has_signature(&self, _text: &str) -> bool {
        false
    }

    /// Returns every reading of `source`, or nothing if it does not resemble the format.
    ///
    /// A successful reading accounts for all the data in the text. Where the text leaves something open, there is one
    /// reading for each possibility, with a [`Choice`] that tells it from the others.
    fn read(&self, source: &Source) -> Vec<Reading>;
}

#[derive(Clone)]
pub enum Content {
    /// A graph or a vertex table.
    Graph(Box<GraphBuilder>),
    /// A maze or a sliding puzzle.
    Problem(AnyProblem, Warnings),
}

/// One resolution of an ambiguity within a format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    /// The value of `--read-as` that selects it, such as `thousands` or `h:estimate`.
    pub id: String,
    pub description: Message,
}

impl Choice {
    pub fn new(id: impl Into<String>, description: Message) -> Choice {
        Choice { id: id.into(), description }
    }
}

/// How well a reading explains a text. Only the best-supported readings compete.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Support {
    /// It contradicts a stated convention of the format, so it applies only if the user selects it.
    OnRequest,
    /// It accounts for all the data.
    Consistent,
    /// It also explains a regularity that would otherwise be a coincidence, such as tiles that form a permutation.
    Confirmed,
}

/// One interpretation of a text, or the error that it ran into.
#[derive(Clone)]
pub struct Reading {
    pub format: InputFormat,
    pub choices: Vec<Choice>,
    pub support: Support,
    pub content: Result<Content, ParseError>,
}

impl Reading {
    pub fn new(format: InputFormat, content: Result<Content, ParseError>) -> Reading {
        Reading { format, choices: Vec::new(), support: Support::Consistent, content }
    }

    /// Creates the reading of a graph or vertex table. Its format is that of the builder, or `format` after an error.
    pub fn from_graph(format: InputFormat, result: Result<GraphBuilder, ParseError>) -> Reading {
        let format = result.as_ref().map_or(format, |builder| builder.format);
        Reading::new(format, result.map(|builder| Content::Graph(builder.into())))
    }

    pub fn with_choice(mut self, choice: Choice) -> Reading {
        self.choices.push(choice);
        self
    }

    pub fn with_support(self, support: Support) -> Reading {
        Reading { support, ..self }
    }

    /// Returns the values of `--read-as` that select this reading: its format's name, then its choices' ids.
    pub(super) fn ids(&self) -> impl Iterator<Item = &str> {
        std::iter::once(self.format.into()).chain(self.choices.iter().map(|choice| choice.id.as_str()))
    }

    pub(super) fn describe(&self) -> Message {
        let mut parts = vec![Message::from_variant("import.form", self.format)];
        parts.extend(self.choices.iter().map(|choice| choice.description.clone()));
        Message::joined(parts, "import.join")
    }
}
