//! The text that a user's code gives a state or an action, in the forms that the views show.

use unicode_width::UnicodeWidthChar;

/// The maximum size of the text on a card. A wide character takes two columns.
pub const MAX_CARD_COLUMNS: usize = 32;
pub const MAX_CARD_LINES: usize = 12;
/// The maximum length of a name in a table or a sentence, in characters.
pub const MAX_SHORT_NAME_CHARS: usize = 48;
const TAB_COLUMNS: usize = 4;

/// Returns `text` on one line of at most `max_chars` characters. `/` separates its lines, as it does a board's rows.
pub fn format_single_line(text: &str, max_chars: usize) -> String {
    let collapse_spaces = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    let joined = text.trim().lines().map(collapse_spaces).collect::<Vec<_>>().join("/").replace(char::is_control, "�");
    if joined.chars().count() <= max_chars {
        return joined;
    }
    joined.chars().take(max_chars - 1).chain(['…']).collect()
}

/// The lines of a card, for a monospace font.
#[derive(Debug, PartialEq, Eq)]
pub struct CardLines {
    /// At least one. Spaces are no-break spaces, which an exported SVG file does not collapse.
    pub lines: Vec<String>,
    /// The width of the widest line.
    pub column_count: usize,
}

/// Returns `line` truncated to [`MAX_CARD_COLUMNS`], with its width.
fn format_card_line(line: &str) -> (String, usize) {
    let mut chars: Vec<char> = Vec::new();
    let mut column_count = 0;
    let count_columns = |c: char| c.width().unwrap_or(1);
    // A character may have no width, so the columns alone do not bound the length.
    for c in line.trim_end().chars().take(4 * MAX_CARD_COLUMNS) {
        let (c, repeat_count) = match c {
            '\t' => ('\u{A0}', TAB_COLUMNS - column_count % TAB_COLUMNS),
            ' ' => ('\u{A0}', 1),
            c if c.is_control() => ('�', 1),
            c => (c, 1),
        };
        chars.extend(std::iter::repeat_n(c, repeat_count));
        column_count += repeat_count * count_columns(c);
    }
    if column_count > MAX_CARD_COLUMNS {
        while column_count >= MAX_CARD_COLUMNS {
            column_count -= chars.pop().map_or(column_count, count_columns);
        }
        chars.push('…');
        column_count += 1;
    }
    (chars.into_iter().collect(), column_count)
}

impl CardLines {
    /// Splits `text` into lines, and replaces what exceeds the size of a card with an ellipsis.
    pub fn new(text: &str) -> CardLines {
        let mut lines: Vec<&str> = text.lines().take(MAX_CARD_LINES + 1).collect();
        if lines.len() > MAX_CARD_LINES {
            lines.splice(MAX_CARD_LINES - 1.., ["…"]);
        } else if lines.is_empty() {
            lines.push("");
        }
        let (lines, widths): (Vec<String>, Vec<usize>) = lines.into_iter().map(format_card_line).unzip();
        CardLines { lines, column_count: widths.into_iter().max().unwrap_or_default() }
    }
}
