//! Parses XML into a tree of elements. Custom entities are not expanded, and external resources are not loaded.

use super::common::{MAX_DEPTH, ParseError, ParseErrorKind, at_line};
use super::{MAX_MARKUP_BYTES, check_size};
use crate::problems::text_input::find_first_content_line;
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

#[derive(Default)]
pub struct Element {
    /// The name in lower case, without its namespace prefix.
    pub name: String,
    pub line: usize,
    /// The text directly inside the element.
    pub text: String,
    pub children: Vec<Element>,
    attributes: Vec<(String, String)>,
}

impl Element {
    fn from_tag(tag: &BytesStart, line: usize) -> Result<Element, ParseErrorKind> {
        let mut attributes = Vec::new();
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(|error| to_syntax_error(&error))?;
            let value = unescape(&attribute.value).map_err(|error| to_syntax_error(&error))?;
            attributes.push((attribute.key.into_inner().into(), value.into_owned()));
        }
        Ok(Element { name: tag.local_name().into_inner().to_lowercase(), line, attributes, ..Element::default() })
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    pub fn require_attribute(&self, name: &'static str) -> Result<&str, ParseError> {
        self.attribute(name).ok_or_else(|| at_line(self.line)(ParseErrorKind::MissingField(name)))
    }

    pub fn children_named(&self, name: &str) -> impl Iterator<Item = &Element> {
        self.children.iter().filter(move |child| child.name.eq_ignore_ascii_case(name))
    }

    /// Returns this element and all the elements inside it, in document order.
    pub fn descendants(&self) -> impl Iterator<Item = &Element> {
        let mut pending = vec![self];
        std::iter::from_fn(move || pending.pop().inspect(|element| pending.extend(element.children.iter().rev())))
    }
}

fn to_syntax_error(error: &dyn std::fmt::Display) -> ParseErrorKind {
    ParseErrorKind::Syntax(error.to_string())
}

/// Returns `true` if `text` begins with a tag, and not with a table cell such as `<start>,A`.
pub fn is_xml(text: &str) -> bool {
    let line = find_first_content_line(text);
    line.starts_with('<') && (line.ends_with('>') || line.starts_with("<?") || !line.contains(','))
}

/// Returns the [`Element::name`] of the root, without parsing the rest of `text`.
pub fn find_root_name(text: &str) -> Option<String> {
    let mut reader = Reader::from_str(text);
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) | Event::Empty(tag) => return Some(tag.local_name().into_inner().to_lowercase()),
            Event::Eof => return None,
            _ => {}
        }
    }
}

/// Returns a nameless element whose children are the top-level elements of `text`.
pub fn parse_document(text: &str) -> Result<Element, ParseError> {
    let mut reader = Reader::from_str(check_size(text, MAX_MARKUP_BYTES)?);
    reader.config_mut().expand_empty_elements = true;
    let mut current = Element::default();
    let mut ancestors = Vec::new();
    let mut line = 1;
    let mut counted_bytes = 0;
    let mut line_at_offset = |offset: u64| {
        let offset = (offset as usize).clamp(counted_bytes, text.len());
        line += text.as_bytes()[counted_bytes..offset].iter().filter(|&&byte| byte == b'\n').count();
        counted_bytes = offset;
        line
    };
    loop {
        let line = line_at_offset(reader.buffer_position());
        let event = reader
            .read_event()
            .map_err(|error| at_line(line_at_offset(reader.error_position()))(to_syntax_error(&error)))?;
        match event {
            Event::Start(_) if ancestors.len() == MAX_DEPTH => return Err(at_line(line)(ParseErrorKind::TooDeep)),
            Event::Start(tag) => {
                let element = Element::from_tag(&tag, line).map_err(at_line(line))?;
                ancestors.push(std::mem::replace(&mut current, element));
            }
            Event::End(_) => {
                let element = std::mem::replace(&mut current, ancestors.pop().unwrap_or_default());
                current.children.push(element);
            }
            Event::Eof if ancestors.is_empty() => return Ok(current),
            Event::Eof => return Err(at_line(line)(ParseErrorKind::UnexpectedEnd)),
            Event::Text(text) => current.text += &text,
            Event::CData(text) => current.text += &text,
            Event::GeneralRef(name) => {
                current.text +=
                    &unescape(&format!("&{};", &*name)).map_err(|error| at_line(line)(to_syntax_error(&error)))?;
            }
            _ => {}
        }
    }
}
