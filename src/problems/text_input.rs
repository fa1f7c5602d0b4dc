//! Parses user input, including the full-width characters of Chinese input methods.

pub use crate::search::normalize_char;
use crate::search::{Cost, CostError};

/// Parses `text` as a finite number.
pub fn parse_number(text: &str) -> Option<f64> {
    let text: String = text.chars().map(normalize_char).collect();
    text.trim().parse().ok().filter(|value: &f64| value.is_finite())
}

/// Parses `text` as an edge cost or a heuristic value.
pub fn parse_cost(text: &str) -> Result<Cost, CostError> {
    Cost::from_f64(parse_number(text).ok_or(CostError::NotANumber)?)
}

/// Parses `text` as a non-negative integer.
pub fn parse_u32(text: &str) -> Option<u32> {
    parse_number(text).and_then(to_exact_u32)
}

/// Converts `value` to a `u32`. Returns `None` if it has a fractional part or is out of range.
pub fn to_exact_u32(value: f64) -> Option<u32> {
    let integer = value as u32;
    (f64::from(integer) == value).then_some(integer)
}

/// Returns `true` if `text` starts with a comment prefix. Code fences count, since pasted Markdown has them.
pub fn is_comment(text: &str) -> bool {
    ["#", "＃", "//", "%", "```"].iter().any(|prefix| text.starts_with(prefix))
}

/// Returns `line` trimmed, or `None` if it is blank or a comment.
pub fn trim_content_line(line: &str) -> Option<&str> {
    let line = line.trim();
    if line.is_empty() || is_comment(line) { None } else { Some(line) }
}

/// Returns the first line of `text` that is neither blank nor a comment, or `""` if there is none.
pub fn find_first_content_line(text: &str) -> &str {
    text.trim_start_matches('\u{FEFF}').lines().find_map(trim_content_line).unwrap_or_default()
}

/// Truncates `text` to 40 characters, for quoting in a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_full_width_numbers() {
        assert_eq!(parse_cost("　１２０。５ ").unwrap().to_string(), "120.5");
        assert_eq!(parse_cost("−3"), Err(CostError::Negative));
        assert_eq!(parse_cost("inf"), Err(CostError::NotANumber));
        assert_eq!(
            (parse_u32("５"), parse_u32("5.5"), parse_u32("-1"), parse_u32("1e10")),
            (Some(5), None, None, None)
        );
    }
}
