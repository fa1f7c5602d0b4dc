//! Reads the states of one line by their names.

use super::annotations::{Annotation, is_value_symbol, match_annotation, measure_numbering};
use super::error::LineError;
use super::keywords::{Keyword, find_keyword};
use super::line::LineContent;
use super::name_index::{NameIndex, NameMatch};
use super::tokens::{Token, TokenKind, normalize_line, tokenize};
use crate::search::StateId;
use rustc_hash::{FxHashMap, FxHashSet};

/// The number of lines from which the words that a program prints beside every state are learned.
const SAMPLE_LINE_COUNT: usize = 64;

/// The maximum number of tokens of the unlabelled values that follow a tuple.
const MAX_VALUE_TOKENS: usize = 16;

pub struct NamedStateReader {
    pub index: NameIndex,
    /// The words that occur in at least half of the sampled lines.
    common_words: FxHashSet<String>,
    has_number_column: bool,
}

fn find_common_words<'a>(lines: impl Iterator<Item = &'a str>) -> FxHashSet<String> {
    let sample: Vec<&str> = lines.take(SAMPLE_LINE_COUNT).collect();
    if let [_] = sample[..] {
        return ["to", "到"].map(String::from).into_iter().collect();
    }
    let mut line_counts: FxHashMap<String, usize> = FxHashMap::default();
    for line in &sample {
        let line = normalize_line(line);
        let words: FxHashSet<&str> =
            tokenize(&line).iter().filter(|token| !token.is_number()).map(|token| token.text).collect();
        for word in words {
            *line_counts.entry(word.into()).or_default() += 1;
        }
    }
    line_counts
        .into_iter()
        .filter(|&(_, count)| count >= 2 && 2 * count >= sample.len())
        .map(|(word, _)| word)
        .collect()
}

/// Returns the text of `line` from `tokens[0]` to the end of its list item.
fn quote_item<'a>(line: &'a str, tokens: &[Token]) -> &'a str {
    let is_in_brackets = line[..tokens[0].offset].trim_end().ends_with(['(', '[', '{']) && tokens[0].is_number();
    let is_end = |token: &&Token| token.is_bracket() || token.kind == TokenKind::Separator && !is_in_brackets;
    line[tokens[0].offset..tokens.iter().find(is_end).map_or(line.len(), |end| end.offset)].trim()
}

/// Removes the keys from `x=3, y=4`.
fn remove_coordinate_keys<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let is_key_at = |index: usize| {
        matches!(tokens[index].text, "x" | "y")
            && tokens.get(index + 1).is_some_and(|next| next.kind == TokenKind::Assign)
    };
    let is_kept = |&index: &usize| !is_key_at(index) && !(index > 0 && is_key_at(index - 1));
    (0..tokens.len()).filter(is_kept).map(|index| tokens[index]).collect()
}

impl NamedStateReader {
    /// `lines` are those of the whole trace.
    pub fn new<'a>(index: NameIndex, lines: impl Iterator<Item = &'a str>, has_number_column: bool) -> Self {
        NamedStateReader { index, common_words: find_common_words(lines), has_number_column }
    }

    pub fn read_line(&mut self, raw_line: &str) -> Result<LineContent, LineError> {
        if let Some(state) = self.index.find_exact_name(raw_line.trim()) {
            return Ok(self.accept_single_state(state));
        }
        let line = normalize_line(raw_line);
        let mut tokens = tokenize(&line);
        if !self.index.has_alphabetic_names {
            tokens = remove_coordinate_keys(&tokens);
        }
        let result = self.read_tokens(&line, &tokens);
        if result.is_err() && self.index.add_enumerated_states() { self.read_tokens(&line, &tokens) } else { result }
    }

    fn accept_single_state(&mut self, state: StateId) -> LineContent {
        self.index.add_successors(state);
        LineContent { states: vec![state], ..LineContent::default() }
    }

    fn read_tokens(&mut self, line: &str, tokens: &[Token]) -> Result<LineContent, LineError> {
        let Some(first) = tokens.iter().position(Token::is_significant) else { return Ok(LineContent::default()) };
        let numbering_length = measure_numbering(tokens);
        let is_whole_line = |found: &NameMatch| !tokens[first + found.token_count..].iter().any(Token::is_significant);
        let whole_line = self.index.match_name(tokens, first).filter(is_whole_line);
        if let Some(&[state]) = whole_line.as_ref().map(|found| &found.states[..]) {
            // The consecutive numbers are then the first parts of the names.
            self.has_number_column &= !tokens[0].is_number();
            return Ok(self.accept_single_state(state));
        }
        let skipped_count = numbering_length.max(usize::from(self.has_number_column && tokens[0].is_number()));
        let content = self.scan(line, &tokens[skipped_count..])?;
        // In `3: f=7`, the number is the state.
        if content.states.is_empty() && skipped_count > 0 && self.index.has_numeric_names {
            return Ok(self.scan(line, tokens).unwrap_or(content));
        }
        Ok(content)
    }

    /// Returns the name at `tokens[index]`, unless `annotation` is a better reading of the same tokens.
    fn find_name(&mut self, tokens: &[Token], index: usize, annotation: Option<Annotation>) -> Option<NameMatch> {
        let found = tokens[index].is_significant().then(|| self.index.match_name(tokens, index))??;
        let next = tokens.get(index + found.token_count).map_or("", |token| token.text);
        let first = tokens[index].text;
        let is_name = match annotation {
            // `Arad=5` and `G: 5` are states with their values, but `g: 5` and `G=5` are only values.
            Some(Annotation::Skip(length)) if is_value_symbol(first) => {
                found.token_count >= length || next == ":" && found.has_exact_case
            }
            Some(Annotation::Skip(length)) => {
                found.token_count >= length || matches!(next, ":" | "=") && (found.has_exact_case || first.len() > 1)
            }
            Some(Annotation::Rest) if find_keyword(first).is_none() => true,
            Some(Annotation::Keyword(_) | Annotation::Rest) => {
                !matches!(next, ":" | "=")
                    || found.token_count > 1
                    || tokens.get(index + 2).is_some_and(Token::is_number)
            }
            None => true,
        };
        is_name.then_some(found)
    }

    /// Returns `true` if the number `tokens[index]`, which is not part of a name, cannot be a mistyped state.
    fn is_stray_value(&self, tokens: &[Token], index: usize) -> bool {
        let previous = tokens[..index].iter().rfind(|token| token.kind != TokenKind::Separator);
        let is_bracketed = previous.is_some_and(|previous| previous.kind == TokenKind::Open);
        let follows_brackets = tokens[..index].iter().rev().take(MAX_VALUE_TOKENS).find(|token| token.is_bracket());
        let follows_tuple = follows_brackets.is_some_and(|bracket| bracket.kind == TokenKind::Close);
        let precedes_tuple = tokens[index + 1..].iter().find(|token| token.kind != TokenKind::Separator);
        let precedes_tuple = precedes_tuple.is_some_and(|next| next.kind == TokenKind::Open);
        match (self.index.has_numeric_names, self.index.has_tuple_names()) {
            (false, _) => true,
            (true, true) => follows_tuple || precedes_tuple,
            (true, false) => is_bracketed && index > 1,
        }
    }

    fn scan(&mut self, line: &str, tokens: &[Token]) -> Result<LineContent, LineError> {
        let mut content = LineContent::default();
        let mut unmatched_index = None;
        let mut unknown_text: Option<String> = None;
        let mut has_keyword = false;
        let mut index = 0;
        while let Some(token) = tokens.get(index) {
            let annotation = match_annotation(&tokens[index..], !content.states.is_empty());
            // In `4(12)`, 12 is a value even if it is also a name.
            let is_value = token.is_number() && !content.states.is_empty() && self.index.has_numeric_names;
            let is_value = is_value && !self.index.has_tuple_names() && self.is_stray_value(tokens, index);
            if !is_value && let Some(NameMatch { token_count, states, .. }) = self.find_name(tokens, index, annotation)
            {
                let [state] = states[..] else {
                    return Err(LineError::Ambiguous { text: quote_item(line, &tokens[index..]).into(), states });
                };
                self.index.add_successors(state);
                content.states.push(state);
                index += token_count;
                continue;
            }
            match annotation {
                Some(Annotation::Skip(length)) => index += length - 1,
                Some(Annotation::Rest) => break,
                Some(Annotation::Keyword(keyword)) => content.note_keyword(keyword),
                None if token.kind != TokenKind::Word => {}
                None => {
                    unmatched_index.get_or_insert(index);
                    let is_ignorable = if token.is_number() {
                        self.is_stray_value(tokens, index)
                    } else {
                        !self.index.has_alphabetic_names || self.common_words.contains(token.text)
                    };
                    if !is_ignorable {
                        unknown_text.get_or_insert_with(|| quote_item(line, &tokens[index..]).into());
                    }
                }
            }
            has_keyword |= annotation.is_some();
            if matches!(content.keyword, Some(Keyword::Path | Keyword::Remark)) {
                return Ok(LineContent { keyword: content.keyword, ..LineContent::default() });
            }
            index += 1;
        }
        let is_count = content.keyword == Some(Keyword::Plural) && tokens.last().is_some_and(Token::is_number);
        if is_count && content.states.len() <= 1 && unknown_text.is_some() == content.states.is_empty() {
            return Ok(LineContent::default());
        }
        // A line without a state is ignored only if none of its words can be a mistyped name.
        let can_be_name = |&index: &usize| match tokens[index].is_number() {
            true => !has_keyword,
            false => self.index.has_alphabetic_names,
        };
        let unmatched = unmatched_index.filter(|index| content.states.is_empty() && can_be_name(index));
        match unknown_text.or(unmatched.map(|index| quote_item(line, &tokens[index..]).into())) {
            Some(_) if content.keyword == Some(Keyword::Goal) => Ok(content),
            Some(text) => Err(LineError::UnknownName { text, state_count: content.states.len() }),
            None => Ok(content),
        }
    }
}
