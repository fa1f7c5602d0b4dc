//! The textbooks' vocabularies, which `static/vocabularies/` defines as changes to the locale files.
//!
//! Only templates are changed, never a message's arguments, so a node that the user names "OPEN" keeps its name.

use super::substitution::substitute_terms;
use super::{Lang, Table};
use serde::Deserialize;
use std::sync::OnceLock;
use strum::VariantArray;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Vocabulary {
    /// The text of the locale files: OPEN and CLOSED.
    #[default]
    Standard,
    /// OPEN and CLOSED, with arcs.
    Nilsson,
    /// Frontier and explored set.
    Aima3,
    /// Frontier and reached. Reached includes the frontier, so CLOSED is only the part of it that has been popped.
    Aima4,
    /// Fringe and closed set.
    Cs188,
    /// Agenda and extended set.
    Mit6034,
    /// Frontier and explored set, with arcs.
    Poole,
}

/// One element of a vocabulary file. Where rules conflict, the later one takes precedence.
#[derive(Deserialize)]
struct Rule {
    /// The names of the vocabularies that have this rule.
    vocabularies: Vec<String>,
    /// The prefixes of the keys to which `terms` applies. If empty, it applies to every key.
    #[serde(default)]
    key_prefixes: Vec<String>,
    /// Maps each standard term to its replacement.
    #[serde(default)]
    terms: Table,
    /// Maps locale keys to texts that replace the standard ones. Terms are then substituted in them too.
    #[serde(default)]
    texts: Table,
}

impl Rule {
    fn applies_to(&self, key: &str) -> bool {
        self.key_prefixes.is_empty() || self.key_prefixes.iter().any(|prefix| key.starts_with(prefix))
    }
}

impl Vocabulary {
    /// Returns the texts of `lang` that differ from the standard vocabulary. They are built on first use.
    pub(super) fn changed_texts(self, lang: Lang) -> &'static Table {
        const VOCABULARY_COUNT: usize = Vocabulary::VARIANTS.len();
        static TABLES: [[OnceLock<Table>; VOCABULARY_COUNT]; 2] =
            [const { [const { OnceLock::new() }; VOCABULARY_COUNT] }; 2];
        TABLES[lang as usize][self as usize].get_or_init(|| build_changed_texts(lang.table(), &self.load_rules(lang)))
    }

    fn load_rules(self, lang: Lang) -> Vec<Rule> {
        let file = match lang {
            Lang::En => include_str!("../../static/vocabularies/en.json"),
            Lang::Zh => include_str!("../../static/vocabularies/zh.json"),
        };
        let mut rules: Vec<Rule> = serde_json::from_str(file).expect("a vocabulary file is an array of rules");
        rules.retain(|rule| rule.vocabularies.iter().any(|name| name == <&str>::from(self)));
        rules
    }
}

fn build_changed_texts(standard_texts: &Table, rules: &[Rule]) -> Table {
    let mut changed_texts = Table::default();
    for (key, standard_text) in standard_texts {
        let text = rules.iter().rev().find_map(|rule| rule.texts.get(key)).unwrap_or(standard_text);
        let terms = rules.iter().filter(|rule| rule.applies_to(key)).flat_map(|rule| &rule.terms);
        let text = substitute_terms(text, terms.map(|(term, replacement)| (term.as_str(), replacement.as_str())));
        if text != *standard_text {
            changed_texts.insert(key.clone(), text);
        }
    }
    changed_texts
}
