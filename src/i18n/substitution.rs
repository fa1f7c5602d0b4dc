//! Replaces terms in a template, and adjusts the articles, capitals and spaces around them.

use super::is_han;

/// Words after which a replacement takes no article of its own, as in "the forward frontier".
const MODIFIERS: [&str; 14] = [
    "a", "an", "the", "each", "either", "its", "their", "your", "forward", "backward", "empty", "peak", "max",
    "largest",
];

/// Words that a replacement modifies, so that it takes no article, as in "frontier nodes".
const MODIFIED_NOUNS: [&str; 6] = ["node", "nodes", "entry", "entries", "size", "order"];

/// Returns `template` with each `(term, replacement)` of `terms` applied to whole words outside placeholders.
///
/// A lowercase term also matches when capitalized. At one position the longest term wins, and among equals the last.
/// A replacement that starts with "the" loses it in a label, and where the sentence already has a modifier.
pub(super) fn substitute_terms<'a>(template: &str, terms: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    // Most templates have no term, and this filter spares them the scan below.
    let terms: Vec<_> = terms.filter(|(term, _)| template.contains(term.get(1..).unwrap_or(term))).collect();
    if terms.is_empty() {
        return template.into();
    }
    let mut output = String::new();
    let mut rest = template;
    while let Some(first) = rest.chars().next() {
        let matches = terms.iter().filter(|(term, _)| starts_with_term(rest, term));
        if let Some((term, replacement)) = matches.max_by_key(|(term, _)| term.len()) {
            let is_capitalized = !rest.starts_with(term);
            rest = &rest[term.len()..];
            let is_name = term.starts_with(char::is_uppercase);
            let needs_capital = is_capitalized || is_name && is_sentence_start(&output);
            append_replacement(&mut output, replacement, rest, needs_capital);
            if output.ends_with(is_han) {
                rest = rest.strip_prefix(' ').filter(|after| after.starts_with(is_han)).unwrap_or(rest);
            }
            continue;
        }
        let token_length = match first {
            '{' => rest.find('}').unwrap_or(rest.len()),
            _ if is_word_character(first) => rest.find(|next| !is_word_character(next)).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        output.push_str(&rest[..token_length]);
        rest = &rest[token_length..];
    }
    output
}

fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

fn starts_with_term(text: &str, term: &str) -> bool {
    let Some((prefix, after)) = text.split_at_checked(term.len()) else { return false };
    let splits_word = term.ends_with(is_word_character) && after.starts_with(is_word_character);
    !splits_word && (prefix == term || prefix == capitalize(term))
}

fn capitalize(text: &str) -> String {
    let mut text = text.to_owned();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

/// Returns `text` without the spaces, quotation marks and bold markers at its end.
fn trim_markup(text: &str) -> &str {
    text.trim_end_matches([' ', '«', '»', '“'])
}

fn is_sentence_start(text_before: &str) -> bool {
    trim_markup(text_before).chars().next_back().is_none_or(|last| ".?!".contains(last))
}

/// Appends `replacement` to `output`, in agreement with `output` and with the `rest` of the template.
fn append_replacement(output: &mut String, replacement: &str, rest: &str, needs_capital: bool) {
    let text_before = trim_markup(output);
    let word_range = text_before.trim_end_matches(is_word_character).len()..text_before.len();
    let previous_word = output[word_range.clone()].to_ascii_lowercase();
    let next_word = rest.strip_prefix(' ').and_then(|after| after.split(|next| !is_word_character(next)).next());
    let is_label = text_before.is_empty() && next_word.is_none_or(str::is_empty);
    let omits_article = is_label
        || MODIFIERS.contains(&previous_word.as_str())
        || next_word.is_some_and(|word| MODIFIED_NOUNS.contains(&word));
    let replacement = replacement.strip_prefix("the ").filter(|_| omits_article).unwrap_or(replacement);

    if matches!(previous_word.as_str(), "a" | "an") {
        let suffix = if replacement.starts_with(['a', 'e', 'i', 'o', 'u']) { "n" } else { "" };
        output.replace_range(word_range.start + 1..word_range.end, suffix);
    }
    // Chinese has spaces around a Latin term, but not around its Chinese replacement.
    if replacement.starts_with(is_han) && output.strip_suffix(' ').is_some_and(|before| before.ends_with(is_han)) {
        output.pop();
    }
    output.push_str(&if needs_capital { capitalize(replacement) } else { replacement.into() });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn english_replacements_get_articles_and_capitals() {
        let terms = [
            ("OPEN", "the frontier"),
            ("CLOSED", "the explored set"),
            ("on CLOSED", "in the explored set"),
            ("blind", "uninformed"),
        ];
        for (template, expected) in [
            ("OPEN", "Frontier"),
            ("OPEN ({key})", "Frontier ({key})"),
            ("OPEN, forward", "Frontier, forward"),
            ("{who} is added to OPEN.", "{who} is added to the frontier."),
            ("«No solution.» OPEN is empty.", "«No solution.» The frontier is empty."),
            ("Sort it: OPEN is a queue.", "Sort it: the frontier is a queue."),
            ("If the forward OPEN is empty", "If the forward frontier is empty"),
            ("Click an OPEN node.", "Click a frontier node."),
            ("On CLOSED: discard", "In the explored set: discard"),
            ("from CLOSED to OPEN", "from the explored set to the frontier"),
            ("A blind search. Blind search", "An uninformed search. Uninformed search"),
            ("Open {blind} blindly, REOPEN", "Open {blind} blindly, REOPEN"),
        ] {
            assert_eq!(substitute_terms(template, terms.into_iter()), expected);
        }
    }

    #[test]
    fn chinese_replacements_have_no_spaces() {
        let terms = [("OPEN", "边界"), ("OPEN 表", "边界")];
        for (template, expected) in [
            ("把 S 放入 OPEN 表，计算 f。", "把 S 放入边界，计算 f。"),
            ("通往 OPEN 节点的路径", "通往边界节点的路径"),
            ("从 OPEN 表取出 «{node}»。", "从边界取出 «{node}»。"),
        ] {
            assert_eq!(substitute_terms(template, terms.into_iter()), expected);
        }
    }
}
