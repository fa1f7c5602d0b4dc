//! Serializes JSON in a layout that is easy to edit by hand.

use crate::search::Cost;
use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;
use serde_json::value::RawValue;
use std::io::{self, Write};

/// The whitespace inside one array or object.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// One indented line for each item.
    Multiline,
    /// One line, with a space after each comma and colon.
    SingleLine,
    /// No whitespace, at this or any deeper level.
    Compact,
}

/// Chooses the layout of an array or object. `depth` is 0 for the root, and `key` is empty unless it is a field's
/// value.
pub type LayoutRule = fn(depth: usize, key: &str) -> Layout;

/// Serializes `value` with the whitespace that `layout_rule` chooses.
///
/// Every file format uses this one serializer type, so a `Serialize` impl that they share is compiled once.
pub fn to_json_text(value: &impl Serialize, layout_rule: LayoutRule) -> String {
    let formatter = LayoutFormatter { layout_rule, containers: Vec::new(), key: String::new(), is_in_key: false };
    let mut serializer = serde_json::Serializer::with_formatter(Vec::new(), formatter);
    value.serialize(&mut serializer).expect("every key is a string, and writing to a Vec cannot fail");
    String::from_utf8(serializer.into_inner()).expect("serde_json writes UTF-8")
}

/// The `skip_serializing_if` predicate of a flag that is off by default.
pub fn is_false(flag: &bool) -> bool {
    !flag
}

/// Serializes a cost with all its digits, which `f64` would not preserve.
pub struct ExactCost(pub Cost);

impl Serialize for ExactCost {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        to_raw_number(self.0.to_string()).serialize(serializer)
    }
}

/// Serializes a float without an exponent or a trailing `.0`.
pub struct Decimal(pub f64);

impl Serialize for Decimal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        to_raw_number(self.0.to_string()).serialize(serializer)
    }
}

/// Returns `None` if `digits` spells infinity or NaN, which `serde_json` also writes as null.
fn to_raw_number(digits: String) -> Option<Box<RawValue>> {
    RawValue::from_string(digits).ok()
}

/// An array or object that is being written.
struct Container {
    layout: Layout,
    has_items: bool,
}

struct LayoutFormatter {
    layout_rule: LayoutRule,
    /// The unclosed containers, outermost first.
    containers: Vec<Container>,
    /// The key of the current item, which is empty in an array.
    key: String,
    is_in_key: bool,
}

impl LayoutFormatter {
    fn is_compact(&self) -> bool {
        self.containers.last().is_some_and(|container| container.layout == Layout::Compact)
    }

    fn write_line_break<W: ?Sized + Write>(&self, writer: &mut W) -> io::Result<()> {
        writer.write_all(b"\n")?;
        self.containers.iter().try_for_each(|_| writer.write_all(b"  "))
    }

    fn open_container<W: ?Sized + Write>(&mut self, writer: &mut W, bracket: &[u8]) -> io::Result<()> {
        let layout =
            if self.is_compact() { Layout::Compact } else { (self.layout_rule)(self.containers.len(), &self.key) };
        self.containers.push(Container { layout, has_items: false });
        writer.write_all(bracket)
    }

    fn close_container<W: ?Sized + Write>(&mut self, writer: &mut W, bracket: &[u8]) -> io::Result<()> {
        if let Some(Container { layout: Layout::Multiline, has_items: true }) = self.containers.pop() {
            self.write_line_break(writer)?;
        }
        writer.write_all(bracket)
    }

    fn begin_item<W: ?Sized + Write>(&mut self, writer: &mut W, is_first: bool) -> io::Result<()> {
        self.key.clear();
        let container = self.containers.last_mut().expect("an item is inside a container");
        container.has_items = true;
        if !is_first {
            writer.write_all(b",")?;
        }
        match container.layout {
            Layout::Multiline => self.write_line_break(writer),
            Layout::SingleLine if !is_first => writer.write_all(b" "),
            Layout::SingleLine | Layout::Compact => Ok(()),
        }
    }
}

impl Formatter for LayoutFormatter {
    fn begin_array<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.open_container(writer, b"[")
    }

    fn end_array<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.close_container(writer, b"]")
    }

    fn begin_array_value<W: ?Sized + Write>(&mut self, writer: &mut W, is_first: bool) -> io::Result<()> {
        self.begin_item(writer, is_first)
    }

    fn begin_object<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.open_container(writer, b"{")
    }

    fn end_object<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.close_container(writer, b"}")
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, writer: &mut W, is_first: bool) -> io::Result<()> {
        self.is_in_key = true;
        self.begin_item(writer, is_first)
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.is_in_key = false;
        writer.write_all(if self.is_compact() { b":" } else { b": " })
    }

    fn write_string_fragment<W: ?Sized + Write>(&mut self, writer: &mut W, fragment: &str) -> io::Result<()> {
        if self.is_in_key {
            self.key.push_str(fragment);
        }
        // The reader treats an unescaped U+FFFD as an encoding error.
        for (index, part) in fragment.split(char::REPLACEMENT_CHARACTER).enumerate() {
            if index > 0 {
                writer.write_all(b"\\ufffd")?;
            }
            writer.write_all(part.as_bytes())?;
        }
        Ok(())
    }
}
