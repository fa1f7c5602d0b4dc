//! The syntax tree of an expression.

use crate::i18n::Message;
use crate::import::column_kind::ColumnKind;
use crate::import::common::{ParseError, ParseErrorKind, at_line, looks_numeric, truncate_text};
use rustc_hash::FxHashMap;
use std::borrow::Cow;

pub type ParseResult<T> = Result<T, ParseError>;

#[derive(Clone, Debug)]
pub struct Value<'a> {
    pub line: u32,
    /// Whether the source has the name of a constant here.
    pub is_named_constant: bool,
    pub kind: ValueKind<'a>,
}

#[derive(Clone, Debug)]
pub enum ValueKind<'a> {
    Text(Cow<'a, str>),
    /// A number, or a word such as `None` or `inf`.
    Bare(&'a str),
    /// A list, a tuple, a set or a brace initializer.
    List(Vec<Value<'a>>),
    Map(Box<Map<'a>>),
    /// A variable, or a dotted path.
    Name(&'a str),
    Call(Box<Call<'a>>),
    /// A container and a subscript.
    Index(Box<[Value<'a>; 2]>),
    /// The operands of any other expression.
    Computed(Vec<Value<'a>>),
    /// A syntax error, with the source from there on and its 1-based column.
    Invalid(&'a str, u32),
}

#[derive(Clone, Debug, Default)]
pub struct Map<'a> {
    pub pairs: Vec<(Value<'a>, Value<'a>)>,
    /// The index of each key among the first `indexed_count` pairs. Filled by the first assignment to an entry.
    indices: FxHashMap<String, usize>,
    indexed_count: usize,
}

#[derive(Clone, Debug)]
pub struct Call<'a> {
    pub receiver: Option<Value<'a>>,
    pub name: &'a str,
    pub arguments: Vec<Value<'a>>,
    pub keywords: Vec<(Value<'a>, Value<'a>)>,
}

impl<'a> Map<'a> {
    /// Returns the value for the scalar `key`, which is added as an empty map if it is missing.
    pub fn get_or_insert(&mut self, key: &Value<'a>) -> Option<&mut Value<'a>> {
        for (index, (key, _)) in self.pairs.iter().enumerate().skip(self.indexed_count) {
            self.indices.extend(key.to_key().map(|key| (key, index)));
        }
        let index = *self.indices.entry(key.to_key()?).or_insert(self.pairs.len());
        if index == self.pairs.len() {
            self.pairs.push((key.clone(), Value::from_pairs(key.line, Vec::new())));
        }
        self.indexed_count = self.pairs.len();
        Some(&mut self.pairs[index].1)
    }
}

/// Returns the error for data on `line` that only running the program would produce.
pub fn create_computed_error(line: u32) -> ParseError {
    create_error(line, Message::new("import.code.computed"))
}

pub fn create_error(line: u32, message: Message) -> ParseError {
    at_line(line as usize)(ParseErrorKind::FormatSpecific(message))
}

impl<'a> Value<'a> {
    pub fn new(line: u32, kind: ValueKind<'a>) -> Value<'a> {
        Value { line, is_named_constant: false, kind }
    }

    pub fn from_pairs(line: u32, pairs: Vec<(Value<'a>, Value<'a>)>) -> Value<'a> {
        Value::new(line, ValueKind::Map(Map { pairs, ..Map::default() }.into()))
    }

    pub fn fail<T>(&self, kind: ParseErrorKind) -> ParseResult<T> {
        self.with_line(Err(kind))
    }

    /// Attaches this value's line number to the error in `result`.
    pub fn with_line<T>(&self, result: Result<T, ParseErrorKind>) -> ParseResult<T> {
        result.map_err(at_line(self.line as usize))
    }

    pub fn as_scalar(&self) -> Option<&str> {
        match &self.kind {
            ValueKind::Text(text) => Some(text),
            ValueKind::Bare(word) => Some(word),
            _ => None,
        }
    }

    /// Returns the text of a scalar, or an error for anything else.
    pub fn name(&self) -> ParseResult<&str> {
        let found = if self.pairs().is_some() { "{…}" } else { "[…]" };
        self.as_scalar().map_or_else(|| self.fail(ParseErrorKind::InvalidSuccessors(found.into())), Ok)
    }

    /// Returns a string that identifies a scalar or a tuple of scalars as a dictionary key.
    fn to_key(&self) -> Option<String> {
        Some(self.as_scalars()?.join("\0"))
    }

    /// Returns the scalars in a list, or the value itself if it is a scalar.
    pub fn as_scalars(&self) -> Option<Vec<&str>> {
        self.items().unwrap_or(std::slice::from_ref(self)).iter().map(Value::as_scalar).collect()
    }

    pub fn items(&self) -> Option<&[Value<'a>]> {
        if let ValueKind::List(items) = &self.kind { Some(items) } else { None }
    }

    pub fn pairs(&self) -> Option<&[(Value<'a>, Value<'a>)]> {
        if let ValueKind::Map(map) = &self.kind { Some(&map.pairs) } else { None }
    }

    pub fn is_container(&self) -> bool {
        matches!(self.kind, ValueKind::List(_) | ValueKind::Map(_))
    }

    pub fn is_empty_container(&self) -> bool {
        self.items().is_some_and(<[_]>::is_empty) || self.pairs().is_some_and(<[_]>::is_empty)
    }

    pub fn is_number(&self) -> bool {
        matches!(self.kind, ValueKind::Bare(word) if looks_numeric(word))
    }

    pub fn find_field(&self, kind: ColumnKind) -> Option<&Value<'a>> {
        let has_kind = |key: &Value| key.as_scalar().and_then(ColumnKind::from_name) == Some(kind);
        self.pairs()?.iter().take(16).find(|(key, _)| has_kind(key)).map(|(_, value)| value)
    }

    /// Returns the first node of this tree, in source order, that satisfies `predicate`.
    pub fn find<'v>(&'v self, predicate: &mut dyn FnMut(&'v Value<'a>) -> bool) -> Option<&'v Value<'a>> {
        if predicate(self) {
            return Some(self);
        }
        let (first, items, pairs): (Option<&Value>, &[Value], &[(Value, Value)]) = match &self.kind {
            ValueKind::List(items) | ValueKind::Computed(items) => (None, items, &[]),
            ValueKind::Index(operands) => (None, &operands[..], &[]),
            ValueKind::Map(map) => (None, &[], &map.pairs),
            ValueKind::Call(call) => (call.receiver.as_ref(), &call.arguments, &call.keywords),
            _ => return None,
        };
        let entries = pairs.iter().flat_map(|(key, value)| [key, value]);
        first.into_iter().chain(items).chain(entries).find_map(|child| child.find(predicate))
    }

    /// Returns an error for the first part of this value that is not a literal.
    pub fn check_literal(&self) -> ParseResult<()> {
        let Some(defect) = self.find(&mut |value| !value.is_container() && value.as_scalar().is_none()) else {
            return Ok(());
        };
        match defect.kind {
            ValueKind::Invalid(rest, column) => {
                let found: String = rest.chars().take_while(|&symbol| symbol != '\n').take(50).collect();
                defect.fail(ParseErrorKind::Unexpected(column as usize, found.trim_end().into()))
            }
            ValueKind::Name(name) => {
                Err(create_error(defect.line, Message::new("import.code.variable").with("name", truncate_text(name))))
            }
            _ => Err(create_computed_error(defect.line)),
        }
    }

    /// Returns the variable that this expression subscripts or calls a method of: `g` for `g['A'].get('B')`.
    pub fn root_name(&self) -> Option<&'a str> {
        match &self.kind {
            ValueKind::Name(name) => Some(name),
            ValueKind::Index(operands) => operands[0].root_name(),
            ValueKind::Call(call) => call.receiver.as_ref()?.root_name(),
            _ => None,
        }
    }

    /// Returns the last operand, which is the declared name in `final int X` or `int g[4][4]`.
    pub fn last_operand(&self) -> &Value<'a> {
        if let ValueKind::Computed(operands) = &self.kind { operands.last().unwrap_or(self) } else { self }
    }
}
