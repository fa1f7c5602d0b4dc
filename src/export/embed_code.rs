//! The HTML that an instructor pastes into a course site.

use super::standalone_html::escape_html;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum EmbedFormat {
    /// The only format that no course site's sanitizer removes.
    #[default]
    Iframe,
    Element,
}

/// A size in pixels. If `width` is `None`, the embed fills its container.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EmbedSize {
    pub width: Option<u32>,
    pub height: u32,
}

pub fn format_iframe(link: &str, title: &str, EmbedSize { width, height }: EmbedSize) -> String {
    let width = width.map_or("100%".into(), |width| width.to_string());
    let link = escape_html(link);
    let title = escape_html(title);
    format!(
        "<iframe src=\"{link}\" title=\"{title}\" width=\"{width}\" height=\"{height}\" loading=\"lazy\" \
         style=\"max-width: 100%; border: 0\"></iframe>"
    )
}

/// Returns a `<search-lab>` element that opens `fragment`, and a tag that loads `script`. `fallback` is displayed until
/// the script runs, and permanently if scripts are blocked.
pub fn format_element(script: &str, fragment: &str, fallback: &str, EmbedSize { width, height }: EmbedSize) -> String {
    let width = width.map(|width| format!(r#" style="max-width: {width}px""#)).unwrap_or_default();
    let [script, fragment, fallback] = [script, fragment, fallback].map(escape_html);
    format!(
        "<script defer src=\"{script}\"></script>\n\
         <search-lab height=\"{height}\"{width} address=\"{fragment}\">{fallback}</search-lab>"
    )
}
