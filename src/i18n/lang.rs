//! The locale files: one flat JSON file per area and language.

use super::{Locale, Table};
use std::sync::OnceLock;

macro_rules! files {
    ($lang:literal) => {
        files!($lang:
            "assets", "code", "compare", "comparison", "errors", "examples", "explanation", "forms", "gallery", "graph",
            "graph_text", "graph_view", "grid", "heuristic_check", "heuristics", "homework", "homework_ui", "import",
            "import_code", "import_formats", "import_preview", "import_tables", "lessons", "narration", "open_queue",
            "page", "problems", "pseudocode", "puzzle", "python", "python_errors", "python_problem", "sandbox",
            "search", "share", "strategies", "suite", "terms", "trace", "tree", "user_run", "workspace"
        )
    };
    ($lang:literal: $($area:literal),*) => {
        &[$(include_str!(concat!("../../static/locales/", $lang, "/", $area, ".json"))),*]
    };
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
pub enum Lang {
    #[default]
    #[strum(serialize = "en")]
    En,
    #[strum(serialize = "zh")]
    Zh,
}

impl Lang {
    /// Parses a language tag or a POSIX locale, such as `zh-CN` or `en_GB.UTF-8`.
    pub fn from_tag(tag: &str) -> Option<Lang> {
        match tag.split(['-', '_', '.']).next()?.to_ascii_lowercase().as_str() {
            "en" => Some(Lang::En),
            "zh" => Some(Lang::Zh),
            _ => None,
        }
    }

    /// Returns the value of the HTML `lang` attribute, which selects the glyph variants of Chinese characters.
    pub fn tag(self) -> &'static str {
        match self {
            Lang::En => "en",
            Lang::Zh => "zh-CN",
        }
    }

    pub fn other(self) -> Lang {
        match self {
            Lang::En => Lang::Zh,
            Lang::Zh => Lang::En,
        }
    }

    pub fn table(self) -> &'static Table {
        static TABLES: [OnceLock<Table>; 2] = [OnceLock::new(), OnceLock::new()];
        let files: &[&str] = match self {
            Lang::En => files!("en"),
            Lang::Zh => files!("zh"),
        };
        let parse = |file: &&str| serde_json::from_str::<Table>(file).expect("a locale file is flat JSON");
        TABLES[self as usize].get_or_init(|| files.iter().flat_map(parse).collect())
    }

    /// Returns the text for `key` in the standard vocabulary. It must take no arguments.
    pub fn text(self, key: &str) -> &'static str {
        Locale::from(self).text(key)
    }

    /// Returns the text for the enum variant `value` in the standard vocabulary. Its key is `group.name`.
    pub fn label(self, group: &str, value: impl Into<&'static str>) -> &'static str {
        Locale::from(self).label(group, value)
    }
}
