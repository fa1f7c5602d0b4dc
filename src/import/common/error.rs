//! Errors from parsing text as a graph.

use super::{InputFormat, MAX_DEPTH};
use crate::i18n::{Lang, Message};
use crate::problems::graph::{MAX_EDGES, MAX_NAME_LENGTH, MAX_VERTICES};
use crate::search::{Cost, CostError};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message().text(Lang::En))]
pub struct ParseError {
    /// The 1-based line number. `None` if the error concerns the entire text.
    pub line: Option<usize>,
    pub kind: ParseErrorKind,
}

/// Returns a function that attaches `line` to an error kind, for use with `map_err`.
pub fn at_line(line: usize) -> impl Fn(ParseErrorKind) -> ParseError {
    move |kind| ParseError { line: Some(line), kind }
}

impl From<ParseErrorKind> for ParseError {
    fn from(kind: ParseErrorKind) -> ParseError {
        ParseError { line: None, kind }
    }
}

/// The type of a file that is not text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum BinaryFileKind {
    Workbook,
    #[strum(serialize = "picture")]
    Image,
    Document,
    Archive,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ParseErrorKind {
    InvalidQuotes,
    /// The line matches no statement syntax.
    InvalidStatement,
    /// Space-separated words that may be one name or several fields.
    AmbiguousSpaces(String),
    /// A hyphenated word that may be one name or two.
    AmbiguousHyphen(String),
    /// A vertex and a number: an edge that lacks either its cost or its second vertex.
    IncompleteEdge {
        name: String,
        number: String,
    },
    /// A first word that may be a keyword or a vertex name.
    AmbiguousKeyword(String),
    Cost {
        error: CostError,
        found: String,
    },
    BlankName,
    NameTooLong,
    UnknownVertex(String),
    Duplicate(String),
    MissingH(String),
    ConflictingH {
        name: String,
        first: Cost,
        line: usize,
    },
    TooManyVertices,
    TooManyEdges,

    BinaryFile(BinaryFileKind),
    NotUnicode,
    Empty,
    TooLarge {
        megabytes: usize,
    },
    TooManyLines(usize),
    TooDeep,
    NoEdges,
    /// An empty cell where the other rows have a cost.
    MissingCost,
    /// A number whose separator may be a thousands separator or a decimal separator.
    AmbiguousDigitSeparator(String),
    InvalidCoordinate(String),
    InvalidBoolean(String),
    WidthMismatch {
        found: usize,
        expected: usize,
    },
    NoMatrix,
    /// The 1-based column and the text of an unexpected token.
    Unexpected(usize, String),
    UnexpectedEnd,
    /// The XML or DOT parser's error message.
    Syntax(String),
    InvalidSuccessors(String),
    UnsupportedXml,
    MissingField(&'static str),
    Unsupported(String),
    UnknownIndex(String),
    /// The maximum side length.
    InvalidMazeSize(u16),
    /// Moving AI's list of starts and goals.
    ProblemList,
    /// A table of h values or positions, with no graph to apply it to.
    NoGraph,
    /// A vertex table none of whose names is in the graph. Holds its first name.
    NoMatchingVertices(String),
    /// Files imported together that are not one graph and its vertex tables.
    MultipleGraphs,
    /// The text does not resemble the format that the user selected.
    NotInFormat(InputFormat),
    /// Several readings account for the text and give different problems.
    Ambiguous,
    /// An error that only one reader reports.
    FormatSpecific(Message),
}

/// Returns the first 40 characters of `text`, with an ellipsis if it is longer.
pub fn truncate_text(text: &str) -> String {
    let mut chars = text.chars();
    let prefix: String = chars.by_ref().take(40).collect();
    prefix + chars.next().map_or("", |_| "…")
}

impl ParseError {
    pub fn message(&self) -> Message {
        let with_name = |key, name: &str| Message::new(key).with("name", truncate_text(name));
        let message = match &self.kind {
            ParseErrorKind::InvalidQuotes => Message::new("graph_text.quotes"),
            ParseErrorKind::InvalidStatement => Message::new("graph_text.shape"),
            ParseErrorKind::AmbiguousSpaces(name) => with_name("graph_text.spaces", name),
            ParseErrorKind::AmbiguousHyphen(name) => with_name("graph_text.hyphen", name),
            ParseErrorKind::IncompleteEdge { name, number } => {
                with_name("graph_text.lone_number", name).with("number", truncate_text(number))
            }
            ParseErrorKind::AmbiguousKeyword(name) => with_name("graph_text.keyword_or_city", name),
            ParseErrorKind::Cost { error: CostError::NotANumber, found } => with_name("graph_text.not_a_number", found),
            ParseErrorKind::Cost { error, found } => error.message(&truncate_text(found)),
            ParseErrorKind::BlankName => Message::new("error.blank_name"),
            ParseErrorKind::NameTooLong => Message::new("error.long_name").count(MAX_NAME_LENGTH),
            ParseErrorKind::UnknownVertex(name) => with_name("graph_text.unknown_city", name),
            ParseErrorKind::Duplicate(name) => with_name("error.repeated_name", name),
            ParseErrorKind::MissingH(name) => with_name("graph_text.no_h", name),
            ParseErrorKind::ConflictingH { name, first, line } => {
                with_name("graph_text.second_h", name).with("h", first).with("line", line)
            }
            ParseErrorKind::TooManyVertices => Message::new("graph_text.too_many_cities").count(MAX_VERTICES),
            ParseErrorKind::TooManyEdges => Message::new("graph_text.too_many_roads").count(MAX_EDGES),
            ParseErrorKind::BinaryFile(kind) => Message::from_variant("import.foreign", *kind),
            ParseErrorKind::NotUnicode => Message::new("import.not_unicode"),
            ParseErrorKind::Empty => Message::new("error.empty_file"),
            ParseErrorKind::TooLarge { megabytes } => Message::new("error.file_too_large").count(*megabytes),
            ParseErrorKind::TooManyLines(limit) => Message::new("import.too_many_lines").count(*limit),
            ParseErrorKind::TooDeep => Message::new("import.too_deep").count(MAX_DEPTH),
            ParseErrorKind::NoEdges => Message::new("import.no_roads"),
            ParseErrorKind::MissingCost => Message::new("import.no_cost"),
            ParseErrorKind::AmbiguousDigitSeparator(found) => with_name("import.grouping", found),
            ParseErrorKind::InvalidCoordinate(found) => with_name("import.coordinate", found),
            ParseErrorKind::InvalidBoolean(found) => with_name("import.yes_or_no", found),
            ParseErrorKind::WidthMismatch { found, expected } => {
                Message::new("import.width").count(*found).with("expected", expected)
            }
            ParseErrorKind::NoMatrix => Message::new("import.no_matrix"),
            ParseErrorKind::Unexpected(column, found) => {
                let error = Message::new("error.at_text").with("line", self.line.unwrap_or(1)).with("column", column);
                return error.with_message("cause", with_name("import.unexpected", found));
            }
            ParseErrorKind::UnexpectedEnd => Message::new("import.ends_early"),
            ParseErrorKind::Syntax(reason) => {
                Message::new("import.syntax").with("reason", reason.chars().take(120).collect::<String>())
            }
            ParseErrorKind::InvalidSuccessors(name) => with_name("import.no_successors", name),
            ParseErrorKind::UnsupportedXml => Message::new("import.other_xml"),
            ParseErrorKind::MissingField(field) => Message::new("error.missing_field").with("field", field),
            ParseErrorKind::Unsupported(found) => with_name("import.unsupported", found),
            ParseErrorKind::UnknownIndex(index) => with_name("import.unknown_index", index),
            ParseErrorKind::InvalidMazeSize(limit) => Message::new("import.maze_side").count(*limit),
            ParseErrorKind::ProblemList => Message::new("import.problem_list"),
            ParseErrorKind::NoGraph => Message::new("import.no_graph"),
            ParseErrorKind::NoMatchingVertices(name) => with_name("import.none_known", name),
            ParseErrorKind::NotInFormat(format) => Message::new("import.not_in_format")
                .with_message("format", Message::from_variant("import.form", *format)),
            ParseErrorKind::Ambiguous => Message::new("import.ambiguous"),
            ParseErrorKind::FormatSpecific(message) => message.clone(),
            ParseErrorKind::MultipleGraphs => Message::new("import.second_graph"),
        };
        match self.line {
            Some(line) => Message::new("graph_text.at_line").with("line", line).with_message("cause", message),
            None => message,
        }
    }
}
