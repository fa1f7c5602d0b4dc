//! Tells source code and JSON from plain rows.

use crate::import::graph_text::directive::Keyword;
use crate::problems::text_input::trim_content_line;

fn is_identifier_char(symbol: char) -> bool {
    symbol.is_alphanumeric() || matches!(symbol, '_' | '.')
}

/// Returns `true` if `text` starts with an identifier and an opening parenthesis.
fn starts_with_call(text: &str) -> bool {
    text.starts_with(|symbol: char| symbol.is_ascii_alphabetic())
        && text.trim_start_matches(is_identifier_char).starts_with('(')
}

/// Returns `true` if `line` assigns a bracketed literal, a long string or the result of a call to a variable.
fn is_assignment(line: &str) -> bool {
    let Some((left, value)) = line.split_once('=') else { return false };
    let name = left.split(':').next().unwrap_or_default().trim();
    let value = value.trim_start();
    if !name.starts_with(|symbol: char| symbol.is_alphabetic() || symbol == '_') {
        return false;
    }
    let name = ["const ", "let ", "var "].iter().find_map(|word| name.strip_prefix(word)).unwrap_or(name);
    if !name.chars().all(is_identifier_char) {
        let is_declaration = name.chars().all(|symbol| is_identifier_char(symbol) || " \t[]<>,*&+'\"".contains(symbol));
        return is_declaration
            && (value.starts_with('{')
                || value.starts_with("new ")
                || name.ends_with(']') && (value.is_empty() || value.starts_with('[')));
    }
    // `start = [A, B]` is a directive of the text format.
    if Keyword::from_word(name).is_some() && name.len() > 1 {
        return starts_nested_list(value);
    }
    value.starts_with(['{', '[', '｛'])
        || value.starts_with("\"\"\"")
        || value.starts_with("'''")
        || value.starts_with("((")
        || starts_with_call(value.trim_start_matches("new "))
}

/// A line such as `[A, B, 3]` is an edge in the text format.
fn starts_nested_list(line: &str) -> bool {
    let inside = line.strip_prefix('[').map(str::trim_start);
    inside.is_some_and(|inside| {
        inside.is_empty() || inside.starts_with(['[', '(', '{', '#']) || inside.starts_with("\"#")
    })
}

/// Returns `true` for a definition, or a call that adds edges. A Prolog fact ends in a period.
fn is_statement(line: &str) -> bool {
    let callee = line.split('(').next().unwrap_or_default();
    let adds_edges =
        || ["add_edge", "addEdge", "AddEdge", "add_weighted_edges"].iter().any(|name| callee.contains(name));
    line.strip_prefix("def ").is_some_and(starts_with_call) && line.ends_with(':')
        || starts_with_call(line) && adds_edges() && !line.ends_with('.')
        || line.ends_with("{{") && line.contains('>')
}

/// Returns `true` if `text` starts with a literal, or has a line that only a program has.
pub fn is_code(text: &str) -> bool {
    let mut lines = text.lines().filter_map(trim_content_line);
    lines.clone().next().is_some_and(|line| line.starts_with(['{', '｛']) || starts_nested_list(line))
        || text.starts_with("#include")
        || lines.any(|line| is_assignment(line) || is_statement(line))
}
