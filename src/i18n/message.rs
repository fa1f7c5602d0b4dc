//! Language-independent messages. They are translated when rendered, so they follow a change of language.
//!
//! In a locale file, `{name}` is a placeholder and `«…»` marks bold text. Arguments are not scanned for either, so user
//! input is never interpreted as markup.

use super::{Locale, is_han};
use std::borrow::Cow;
use std::fmt::Display;

#[derive(Clone, Debug, PartialEq, Eq)]
enum Argument {
    Text(String),
    /// Messages, and the locale key of their separator.
    Joined(Vec<Message>, &'static str),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    key: Cow<'static, str>,
    arguments: Vec<(&'static str, Argument)>,
    is_singular: bool,
}

/// A run of text with one style.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub text: String,
    pub is_bold: bool,
}

impl Message {
    pub fn new(key: &'static str) -> Message {
        Message { key: key.into(), arguments: Vec::new(), is_singular: false }
    }

    /// Returns the message for the enum variant `value`, whose key is `group.name`.
    pub fn from_variant(group: &str, value: impl Into<&'static str>) -> Message {
        Message { key: format!("{group}.{}", value.into()).into(), ..Message::new("") }
    }

    /// Returns a message that renders as `text` in every language, such as a name.
    pub fn verbatim(text: impl Display) -> Message {
        Message::new("join.item").with("item", text)
    }

    /// Returns the error message that `found` is not an integer in `range`.
    pub fn out_of_range(range: &std::ops::RangeInclusive<u32>, found: impl Display) -> Message {
        Message::new("error.out_of_range").with("found", found).with("least", range.start()).count(*range.end())
    }

    /// Returns `messages` separated by the text of `separator_key`.
    pub fn joined(messages: Vec<Message>, separator_key: &'static str) -> Message {
        Message::new("join.item").with_all("item", messages, separator_key)
    }

    pub fn with(mut self, name: &'static str, value: impl Display) -> Message {
        self.arguments.push((name, Argument::Text(value.to_string())));
        self
    }

    /// Sets `{n}`, with its digits grouped. For 1, the key `KEY.one` is used where a language has it.
    pub fn count(mut self, n: impl TryInto<u64>) -> Message {
        let n = n.try_into().unwrap_or_default();
        self.is_singular = n == 1;
        self.with("n", format_count(n))
    }

    pub fn with_message(self, name: &'static str, message: Message) -> Message {
        self.with_all(name, vec![message], "join.list")
    }

    pub fn with_all(mut self, name: &'static str, messages: Vec<Message>, separator_key: &'static str) -> Message {
        self.arguments.push((name, Argument::Joined(messages, separator_key)));
        self
    }

    pub fn text(&self, locale: impl Into<Locale>) -> String {
        self.spans(locale).into_iter().map(|span| span.text).collect()
    }

    pub fn spans(&self, locale: impl Into<Locale>) -> Vec<Span> {
        let mut spans = Vec::new();
        self.write(locale.into(), false, &mut spans);

        spans
    }

    fn write(&self, locale: Locale, mut is_bold: bool, spans: &mut Vec<Span>) {
        let singular_text = if self.is_singular { locale.find_text(&format!("{}.one", self.key)) } else { None };
        let mut rest = singular_text.unwrap_or_else(|| locale.text(&self.key));
        let is_outer_bold = is_bold;
        while let Some((offset, delimiter)) = rest.match_indices(['{', '«', '»']).next() {
            push_span(spans, &rest[..offset], is_bold);
            rest = &rest[offset + delimiter.len()..];
            if delimiter == "{" {
                let (name, after) = rest.split_once('}').unwrap_or((rest, ""));
                self.write_argument(name, locale, is_bold, spans);
                rest = after;
            } else {
                is_bold = is_outer_bold || delimiter == "«";
            }
        }
        push_span(spans, rest, is_bold);
    }

    fn write_argument(&self, name: &str, locale: Locale, is_bold: bool, spans: &mut Vec<Span>) {
        match self.arguments.iter().find(|(argument_name, _)| *argument_name == name) {
            Some((_, Argument::Text(text))) => push_span(spans, text, is_bold),
            Some((_, Argument::Joined(messages, separator_key))) => {
                for (index, message) in messages.iter().enumerate() {
                    let separator = if index > 0 { locale.text(separator_key) } else { "" };
                    push_span(spans, separator, is_bold);
                    message.write(locale, is_bold, spans);
                }
            }
            None => debug_assert!(false, "{} lacks the argument {name}", self.key),
        }
    }
}

/// Removes a space between two Han characters where `text` joins the end of `spans`, and returns the rest of `text`.
/// Chinese templates put spaces around placeholders for Latin names, but a name may also be Chinese.
fn trim_space_between_han<'a>(spans: &mut [Span], text: &'a str) -> &'a str {
    let Some(last) = spans.last_mut().map(|span| &mut span.text) else { return text };
    if text.starts_with(is_han) && last.strip_suffix(' ').is_some_and(|before| before.ends_with(is_han)) {
        last.pop();
    }
    text.strip_prefix(' ').filter(|after| after.starts_with(is_han) && last.ends_with(is_han)).unwrap_or(text)
}

fn push_span(spans: &mut Vec<Span>, text: &str, is_bold: bool) {
    let text = trim_space_between_han(spans, text);
    if text.is_empty() {
        return;
    }
    match spans.last_mut() {
        Some(last) if last.is_bold == is_bold => last.text.push_str(text),
        _ => spans.push(Span { text: text.into(), is_bold }),
    }
}

/// Formats `n` with a comma as the thousands separator, which both languages use.
pub fn format_count(n: impl Into<u64>) -> String {
    match n.into() {
        n @ ..1000 => n.to_string(),
        n => format!("{},{:03}", format_count(n / 1000), n % 1000),
    }
}
