//! Converts text to LaTeX source.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// A table with more columns than this is set in a smaller font, so that its numbers fit the page.
pub const MAX_NORMAL_SIZE_COLUMNS: usize = 5;
/// A state name of up to this many character cells fits on one line of the narrowest column that holds states.
const MAX_UNBROKEN_WIDTH: usize = 14;
/// The last character of Latin Extended-A. pdfLaTeX can typeset the letters up to it with the T1 font encoding.
const LAST_T1_LETTER: char = '\u{17F}';

/// The non-ASCII symbols of the locale files, state names and formulas, with their math-mode source.
const MATH_SYMBOLS: [(char, &str); 29] = [
    ('∞', r"\infty"),
    ('←', r"\leftarrow"),
    ('→', r"\rightarrow"),
    ('↑', r"\uparrow"),
    ('↓', r"\downarrow"),
    ('↔', r"\leftrightarrow"),
    ('⇄', r"\rightleftharpoons"),
    ('≤', r"\leq"),
    ('≥', r"\geq"),
    ('≠', r"\neq"),
    ('≈', r"\approx"),
    ('−', "-"),
    ('×', r"\times"),
    ('÷', r"\div"),
    ('·', r"\cdot"),
    ('√', r"\surd"),
    ('†', r"\dagger"),
    ('ε', r"\varepsilon"),
    ('Δ', r"\Delta"),
    ('′', "'"),
    ('₀', "_0"),
    ('₁', "_1"),
    ('₂', "_2"),
    ('₃', "_3"),
    ('ₘ', "_m"),
    ('ᵈ', "^d"),
    ('⁹', "^9"),
    ('²', "^2"),
    ('³', "^3"),
];

/// Returns the text-mode source of `c`, or `None` if `c` needs no command.
fn find_text_command(c: char) -> Option<&'static str> {
    Some(match c {
        '\\' => r"\textbackslash{}",
        '~' => r"\textasciitilde{}",
        '^' => r"\textasciicircum{}",
        '`' => r"\textasciigrave{}",
        '<' => r"\textless{}",
        '>' => r"\textgreater{}",
        '|' => r"\textbar{}",
        '"' => r"\textquotedbl{}",
        '–' => r"\textendash{}",
        '—' => r"\textemdash{}",
        '…' => r"\ldots{}",
        '‘' => r"\textquoteleft{}",
        '’' => r"\textquoteright{}",
        '“' => r"\textquotedblleft{}",
        '”' => r"\textquotedblright{}",
        '\u{A0}' => "~",
        _ => return None,
    })
}

/// Returns LaTeX source that typesets `text` literally. Control characters become spaces.
pub fn escape_text(text: &str) -> String {
    let mut output = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' | '%' | '$' | '#' | '_' | '{' | '}' => output.extend(['\\', c]),
            // Braces stop these from being parsed as arguments of a preceding `\\`, and from forming ligatures.
            '[' | ']' | '*' | '-' | '\'' => output.extend(['{', c, '}']),
            _ if c.is_control() => output.push(' '),
            _ if let Some(command) = find_text_command(c) => output.push_str(command),
            _ if let Some((_, source)) = MATH_SYMBOLS.iter().find(|symbol| symbol.0 == c) => {
                output.extend([r"\(", source, r"\)"])
            }
            _ => output.push(c),
        }
    }
    output
}

/// Returns LaTeX source for the table entry `entry`: a state name, optionally followed by a parenthesised value or
/// remark. A short name cannot break, and a large board is one box with a line for each row.
pub fn format_state_name(entry: &str) -> String {
    let (name, suffix) = entry.split_at(entry.rfind(['(', '（']).unwrap_or(entry.len()));
    let (name, separator) = name.strip_suffix(' ').map_or((name, ""), |name| (name, " "));
    let escape_unbroken = |text: &str| escape_text(text).replace(' ', "~");
    let is_board = name.contains(' ') && name.contains('/');
    let source = if name.width() <= MAX_UNBROKEN_WIDTH {
        escape_unbroken(name)
    } else if is_board {
        let rows: Vec<String> = name.split_inclusive('/').map(|row| escape_unbroken(row.trim_start())).collect();
        format!(r"\shortstack[l]{{{}}}", rows.join(r"\\"))
    } else {
        escape_text(name)
    };
    format!("{source}{separator}{}", escape_text(suffix))
}

/// Returns the preamble line that `source` needs for its characters, with the engine unless it is pdfLaTeX.
pub fn select_font_package(source: &str) -> &'static str {
    if source.chars().any(|c| c.width() == Some(2)) {
        r"\usepackage{ctex} (XeLaTeX)"
    } else if source.chars().any(|c| c > LAST_T1_LETTER) {
        r"\usepackage{fontspec} (XeLaTeX)"
    } else {
        r"\usepackage[T1]{fontenc}"
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symbols_become_commands() {
        assert_eq!(escape_text("←∞ h₂ ≤ 1–2"), r"\(\leftarrow\)\(\infty\) h\(_2\) \(\leq\) 1\textendash{}2");
    }

    #[test]
    fn boards_have_no_break_point() {
        assert_eq!(format_state_name("283 164 7_5(4)"), r"283~164~7\_5(4)");
        assert_eq!(format_state_name("283 164 7_5 (skipped)"), r"283~164~7\_5 (skipped)");
        assert_eq!(
            format_state_name("1 2 3 4/5 6 7 8/9 10 11 12/13 14 _ 15(1)"),
            r"\shortstack[l]{1~2~3~4/\\5~6~7~8/\\9~10~11~12/\\13~14~\_~15}(1)"
        );
        assert_eq!(format_state_name("Newcastle upon Tyne(7)"), "Newcastle upon Tyne(7)");
    }

    #[test]
    fn font_package_covers_the_characters() {
        let engines = ["Iași", "Zürich", "北京"].map(select_font_package);
        assert_eq!(
            engines,
            [r"\usepackage{fontspec} (XeLaTeX)", r"\usepackage[T1]{fontenc}", r"\usepackage{ctex} (XeLaTeX)"]
        );
    }
}
