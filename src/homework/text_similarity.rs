//! Text comparisons that distinguish a reworded multiple-choice question or option from a replaced one.

use super::LocalizedText;
use super::questions::choice::Options;
use crate::problems::text_input::normalize_char;

const YES_OR_NO: [&str; 12] = ["yes", "no", "true", "false", "是", "否", "不是", "对", "错", "不对", "正确", "错误"];
const NEGATIONS: [&str; 12] = ["not", "no", "never", "cannot", "t", "except", "without", "不", "非", "无", "没", "未"];
/// In a shorter word, one changed letter often gives another term, as in BFS and DFS.
const MIN_TYPO_WORD_LENGTH: usize = 6;

/// Returns `text` in lower case and half width, without whitespace or a final full stop.
///
/// Stored fingerprints depend on the result, so it must never change.
pub fn normalize_text(text: &str) -> String {
    let characters = text.trim().trim_end_matches(['.', '。']).chars().map(normalize_char);
    characters.filter(|character| !character.is_whitespace()).map(|character| character.to_ascii_lowercase()).collect()
}

/// Returns `true` if `options` are all yes/no or true/false, so that only the text identifies the question.
pub fn is_yes_or_no(options: &Options) -> bool {
    let is_listed = |text: &str| YES_OR_NO.contains(&normalize_text(text).as_str());
    options.texts.iter().all(|(text, _)| is_listed(&text.en) || is_listed(&text.zh))
}

/// Splits `text` into lower-case ASCII words and single other characters, omitting sentence punctuation.
fn split_tokens(text: &str) -> Vec<String> {
    let mut tokens: Vec<String> = Vec::new();
    let mut is_in_word = false;
    for character in text.chars().map(normalize_char) {
        let is_word_character = character.is_ascii_alphanumeric();
        match tokens.last_mut() {
            Some(word) if is_in_word && is_word_character => word.push(character.to_ascii_lowercase()),
            _ if character.is_whitespace() || "?,:;、".contains(character) => {}
            // A hyphen or a full stop after a word is punctuation. Next to a number it is a sign or a decimal point.
            Some(word) if is_in_word && "-.".contains(character) && is_long_word(word, 2) => {}
            _ => tokens.push(character.to_ascii_lowercase().into()),
        }
        is_in_word = is_word_character;
    }
    tokens
}

fn is_long_word(token: &str, min_length: usize) -> bool {
    token.len() >= min_length && token.bytes().all(|byte| byte.is_ascii_alphabetic())
}

/// Returns `true` if the tokens are equal, or are long words one insertion, substitution or transposition apart.
fn is_same_token(first: &str, second: &str) -> bool {
    if first == second {
        return true;
    }
    let (shorter, longer) = if first.len() <= second.len() { (first, second) } else { (second, first) };
    if !is_long_word(longer, MIN_TYPO_WORD_LENGTH) || !is_long_word(shorter, 1) {
        return false;
    }
    let prefix_length = shorter.bytes().zip(longer.bytes()).take_while(|(left, right)| left == right).count();
    match (&shorter.as_bytes()[prefix_length..], &longer.as_bytes()[prefix_length..]) {
        // A first letter may be a negating prefix, as in "acyclic".
        _ if prefix_length == 0 => false,
        (rest, [_, longer_rest @ ..]) if rest == longer_rest => true,
        ([_, rest @ ..], [_, longer_rest @ ..]) if rest == longer_rest => true,
        ([a, b, rest @ ..], [c, d, longer_rest @ ..]) => a == d && b == c && rest == longer_rest,
        _ => false,
    }
}

/// Returns `true` if `is_same` holds in every language that both `old` and `new` have, and there is such a language.
fn compare_languages(old: &LocalizedText, new: &LocalizedText, is_same: impl Fn(&[String], &[String]) -> bool) -> bool {
    let mut shared = vec![(&old.en, &new.en), (&old.zh, &new.zh)];
    shared.retain(|(old, new)| !old.is_empty() && !new.is_empty());
    !shared.is_empty() && shared.iter().all(|(old, new)| is_same(&split_tokens(old), &split_tokens(new)))
}

/// Returns `true` if `old` and `new` differ at most in case, spacing, punctuation, typos or an added translation.
pub fn is_equal_ignoring_typos(old: &LocalizedText, new: &LocalizedText) -> bool {
    compare_languages(old, new, |old, new| {
        old.len() == new.len() && old.iter().zip(new).all(|(old, new)| is_same_token(old, new))
    })
}

/// Returns `true` if, apart from typos, `new` only adds words to `old` or only removes some, and none is a negation.
pub fn is_clarification(old: &LocalizedText, new: &LocalizedText) -> bool {
    compare_languages(old, new, |old, new| {
        let count_negations = |tokens: &[String]| tokens.iter().filter(|token| NEGATIONS.contains(&&***token)).count();
        let (shorter, longer) = if old.len() <= new.len() { (old, new) } else { (new, old) };
        let mut remaining = longer.iter();
        count_negations(old) == count_negations(new)
            && shorter.iter().all(|token| remaining.any(|other| is_same_token(token, other)))
    })
}
