//! A language together with a textbook's vocabulary.

use super::{Lang, Vocabulary};

/// Selects the text of every locale key. A [`Lang`] converts to its locale with the standard vocabulary.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Locale {
    pub lang: Lang,
    pub vocabulary: Vocabulary,
}

impl From<Lang> for Locale {
    fn from(lang: Lang) -> Locale {
        Locale { lang, vocabulary: Vocabulary::Standard }
    }
}

impl Locale {
    /// Returns the text for `key`, or `None` if the language has no such key.
    pub fn find_text(self, key: &str) -> Option<&'static str> {
        self.vocabulary.changed_texts(self.lang).get(key).or_else(|| self.lang.table().get(key)).map(String::as_str)
    }

    /// Returns the text for `key`, which must take no arguments.
    pub fn text(self, key: &str) -> &'static str {
        let text = self.find_text(key);
        debug_assert!(text.is_some(), "no text for {key}");
        text.unwrap_or("…")
    }

    /// Returns the text for the enum variant `value`, whose key is `group.name`.
    pub fn label(self, group: &str, value: impl Into<&'static str>) -> &'static str {
        self.text(&format!("{group}.{}", value.into()))
    }
}
