//! Locale tables for English and Chinese in each textbook's vocabulary, and messages that can be rendered in any.

mod lang;
mod locale;
mod message;
mod substitution;
mod vocabulary;

pub use lang::Lang;
pub use locale::Locale;
pub use message::{Message, Span, format_count};
pub use vocabulary::Vocabulary;

/// Maps locale keys to their texts.
type Table = rustc_hash::FxHashMap<String, String>;

pub(crate) fn is_han(character: char) -> bool {
    ('\u{4E00}'..='\u{9FFF}').contains(&character)
}
