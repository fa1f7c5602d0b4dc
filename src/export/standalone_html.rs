//! Exports the app as one HTML file, optionally with an initial URL fragment.

use crate::i18n::Lang;

/// `./dev package` fills in the same template for `dist/searchlab.html`.
const TEMPLATE: &str = include_str!("../../static/standalone.html");
const FRAGMENT_ATTRIBUTE: &str = r#"<div id="sl-root" data-address=""#;

/// A part of the app that is downloaded on first use, and that the single HTML file includes only if it is needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asset {
    Editor,
    Python,
}

impl Asset {
    /// Returns the `AssetName` of `static/boot.d.ts`.
    pub fn name(self) -> &'static str {
        match self {
            Asset::Editor => "editor",
            Asset::Python => "python",
        }
    }
}

/// The source of the running app, which `browser::standalone_export` provides.
pub struct AppSource {
    pub script: String,
    pub styles: String,
    /// The scripts of the included assets.
    pub asset_scripts: Vec<String>,
}

/// Escapes `text` for use in an HTML element or a double-quoted attribute.
pub fn escape_html(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Returns a page that starts as the app does at `#fragment`, and loads no other file.
pub fn write(app: &AppSource, title: &str, lang: Lang, fragment: &str) -> String {
    let fill_line = |line: &str| match line.trim() {
        "STYLES" => app.styles.clone(),
        "ASSETS" => app.asset_scripts.iter().map(|script| format!("<script>{script}</script>")).collect(),
        "SCRIPT" => app.script.clone(),
        title_line if title_line.starts_with("<title>") => format!("<title>{}</title>", escape_html(title)),
        root if root.starts_with("<html") => line.replace("\"en\"", &format!("\"{}\"", lang.tag())),
        _ => line.replace(FRAGMENT_ATTRIBUTE, &format!("{FRAGMENT_ATTRIBUTE}{}", escape_html(fragment))),
    };
    TEMPLATE.lines().map(|line| fill_line(line) + "\n").collect()
}

/// Returns the fragment in a `page` produced by [`write`], which may be empty. Returns `None` for any other text.
pub fn extract_fragment(page: &str) -> Option<String> {
    let (_, rest) =
        page.trim_start_matches('\u{FEFF}').trim_start().strip_prefix('<')?.split_once(FRAGMENT_ATTRIBUTE)?;
    Some(rest.split('"').next()?.replace("&amp;", "&"))
}
