//! Converts DOT's escaped strings, record labels and HTML labels to plain text.

use crate::import::attributed::label::{decode_entities, strip_tags};

/// `\N` is not expanded in a longer text, which bounds the size of the result.
const MAX_EXPANDED_BYTES: usize = 2000;

/// Resolves the escape sequences in a name or label. `\N` expands to `id`.
pub fn unescape(text: &str, id: &str) -> String {
    let mut unescaped = String::new();
    let mut chars = text.chars();
    while let Some(symbol) = chars.next() {
        match if symbol == '\\' { chars.next() } else { None } {
            Some('n' | 'l' | 'r') => unescaped.push('\n'),
            Some('N') if unescaped.len() < MAX_EXPANDED_BYTES => unescaped.push_str(id),
            Some('\n') => {}
            escaped => unescaped.push(escaped.unwrap_or(symbol)),
        }
    }
    unescaped
}

/// Puts each field of a record's `label` on its own line, and removes the port names.
fn flatten_record(label: &str) -> String {
    let mut text = String::new();
    let mut is_port = false;
    let mut chars = label.chars();
    while let Some(symbol) = chars.next() {
        match symbol {
            '\\' => text.extend([symbol].into_iter().chain(chars.next())),
            '<' | '>' => is_port = symbol == '<',
            '{' | '|' | '}' => text.push('\n'),
            _ if is_port => {}
            _ => text.push(symbol),
        }
    }
    text
}

/// Returns the text that Graphviz displays for `label` on the node `id`.
pub fn to_plain_text(label: &str, id: &str, is_record: bool) -> String {
    let text = match label.strip_prefix('<').and_then(|html| html.strip_suffix('>')) {
        Some(html) if is_record => strip_tags(html).replace(['{', '|', '}'], "\n"),
        Some(html) => strip_tags(html),
        // The parser has escaped a leading `<`, which here begins a port name.
        None if is_record => {
            let label = if label.starts_with("\\<") { &label[1..] } else { label };
            unescape(&flatten_record(label), id)
        }
        None => unescape(label, id),
    };
    decode_entities(&text, &['&'])
}
