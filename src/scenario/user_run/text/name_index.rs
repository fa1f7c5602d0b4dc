//! Finds a state by its name, in the notations that other programs use for it.
//!
//! A large or infinite space cannot be listed, so the index holds the starts and the successors of the states read so
//! far. It enumerates a part of the space only if a name is not among those.

use super::tokens::{Token, TokenKind, normalize_line, tokenize};
use crate::problems::{AnyProblem, ProblemDefinition, StateSpace};
use crate::scenario::user_run::states::enumerate_states;
use crate::search::StateId;
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

/// A name with more tokens is recognized only if it is written exactly, alone on its line.
const MAX_NAME_TOKENS: usize = 200;

/// The states whose names match the first `token_count` tokens of some text equally well.
pub struct NameMatch {
    pub token_count: usize,
    /// Not empty.
    pub states: Vec<StateId>,
    pub has_exact_case: bool,
}

/// How closely text matches a name, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Similarity {
    SamePunctuation,
    SameBrackets,
    SameWords,
    /// `RimnicuVilcea` for `Rimnicu Vilcea`, or `331` for `(3,3,1)`.
    Concatenated,
}

pub struct NameIndex {
    definition: Rc<dyn ProblemDefinition>,
    space: Rc<dyn StateSpace>,
    /// The number of words in a name, if the problem decodes names itself. The index is then empty.
    decoded_word_count: Option<usize>,
    /// Whether no further state can be added.
    is_complete: bool,
    added: FxHashSet<StateId>,
    expanded: FxHashSet<StateId>,
    by_exact_name: FxHashMap<Rc<str>, StateId>,
    /// The names that `by_signature` lacks. A trace of exact names never needs them.
    unsigned_names: Vec<(Rc<str>, StateId)>,
    /// Keyed by the concatenation of a name's significant tokens, in lower case.
    by_signature: FxHashMap<String, Vec<(Rc<str>, StateId)>>,
    max_signature_length: usize,
    /// Whether a name contains a number, so that a number in a line may be a mistyped state.
    pub has_numeric_names: bool,
    /// Whether a name contains a letter.
    pub has_alphabetic_names: bool,
    /// Whether the start's name is in brackets, and is not an expression.
    has_tuple_names: bool,
}

fn append_lowercase(signature: &mut String, token: &Token) {
    signature.extend(token.text.chars().flat_map(char::to_lowercase));
}

/// Returns `tokens` from the first significant one to the last.
fn trim_tokens<'a, 'b>(tokens: &'a [Token<'b>]) -> &'a [Token<'b>] {
    let start = tokens.iter().position(Token::is_significant).unwrap_or(tokens.len());
    &tokens[start..tokens.iter().rposition(Token::is_significant).map_or(start, |end| end + 1)]
}

/// Compares the trimmed tokens `text` and `name`, which have the same signature. Returns their similarity and whether
/// their letter case differs, or `None` if `text` does not denote `name`.
fn compare_tokens(text: &[Token], name: &[Token]) -> Option<(Similarity, bool)> {
    let are_alike = |is_compared: fn(&&Token) -> bool| {
        let describe =
            |token: &Token| (token.kind, if token.is_significant() { token.text.chars().count() } else { 0 });
        text.iter().filter(is_compared).map(describe).eq(name.iter().filter(is_compared).map(describe))
    };
    let [text_words, name_words] = [text, name].map(|tokens| tokens.iter().filter(|token| token.is_significant()));
    let has_kind = |tokens: &[Token], kind| tokens.iter().any(|token| token.kind == kind);
    let has_brackets = |tokens: &[Token]| tokens.iter().any(Token::is_bracket);
    let is_numeric = name_words.clone().all(Token::is_number);
    let similarity = if are_alike(|_| true) {
        Similarity::SamePunctuation
    } else if has_kind(text, TokenKind::Separator) && !has_kind(name, TokenKind::Separator) && !is_numeric {
        return None;
    } else if are_alike(|token| token.is_significant() || token.is_bracket()) {
        Similarity::SameBrackets
    } else if has_kind(name, TokenKind::Symbol) || has_brackets(text) && !has_brackets(name) {
        // Brackets give an expression its meaning, and they delimit the items of a list.
        return None;
    } else if are_alike(|token| token.is_significant()) {
        Similarity::SameWords
    } else if text.len() == 1 && name_words.clone().all(|word| !word.is_number() || word.text.len() == 1) {
        Similarity::Concatenated
    } else {
        return None;
    };
    let [text_chars, name_chars] = [text_words, name_words].map(|words| words.flat_map(|word| word.text.chars()));
    Some((similarity, text_chars.ne(name_chars)))
}

impl NameIndex {
    /// `space` must be that of `problem`.
    pub fn new(problem: &AnyProblem, space: Rc<dyn StateSpace>) -> NameIndex {
        let definition = problem.definition();
        let starts = space.starts();
        let start_name = starts.first().map(|&start| definition.name(start)).unwrap_or_default();
        let start_tokens = tokenize(&start_name);
        let word_count = start_tokens.iter().filter(|token| token.is_significant()).count();
        let decoded_word_count = definition.parse_name(&start_name).map(|_| word_count);
        let mut index = NameIndex {
            definition,
            space,
            decoded_word_count,
            is_complete: decoded_word_count.is_some() || problem.state_graph().is_some(),
            added: FxHashSet::default(),
            expanded: FxHashSet::default(),
            by_exact_name: FxHashMap::default(),
            unsigned_names: Vec::new(),
            by_signature: FxHashMap::default(),
            max_signature_length: 0,
            has_numeric_names: false,
            has_alphabetic_names: false,
            has_tuple_names: start_name.starts_with(['(', '[', '{'])
                && start_tokens.iter().all(|token| token.kind != TokenKind::Symbol),
        };
        let vertices = problem.state_graph().into_iter().flat_map(|graph| graph.vertex_ids());
        for state in starts.into_iter().chain(vertices.map(|vertex| vertex.state())) {
            index.add_state(state);
        }
        index
    }

    pub fn state_count(&self) -> usize {
        self.added.len()
    }

    fn add_state(&mut self, state: StateId) {
        if !self.added.insert(state) {
            return;
        }
        let mut names = vec![self.definition.name(state), self.definition.short_name(state)];
        names.dedup();
        for name in names.into_iter().map(Rc::<str>::from) {
            self.has_alphabetic_names |= name.contains(char::is_alphabetic);
            self.has_numeric_names |=
                name.split(|c: char| !c.is_alphanumeric()).any(|word| word.starts_with(char::is_numeric));
            self.by_exact_name.entry(name.clone()).or_insert(state);
            self.unsigned_names.push((name, state));
        }
    }

    /// Makes the successors of `state` known.
    pub fn add_successors(&mut self, state: StateId) {
        if self.decoded_word_count.is_none() && self.expanded.insert(state) {
            for edge in self.space.successors(state) {
                self.add_state(edge.to);
            }
        }
    }

    /// Makes the states near the start known. Returns `false` if that cannot add any.
    pub fn add_enumerated_states(&mut self) -> bool {
        if std::mem::replace(&mut self.is_complete, true) {
            return false;
        }
        for state in enumerate_states(self.space.clone()) {
            self.add_state(state);
        }
        true
    }

    pub fn find_exact_name(&self, text: &str) -> Option<StateId> {
        self.by_exact_name.get(text).copied()
    }

    fn update_signatures(&mut self) {
        for (name, state) in self.unsigned_names.drain(..) {
            let mut signature = String::new();
            for token in tokenize(&normalize_line(&name)).iter().filter(|token| token.is_significant()) {
                append_lowercase(&mut signature, token);
            }
            self.max_signature_length = self.max_signature_length.max(signature.len());
            self.by_signature.entry(signature).or_default().push((name, state));
        }
    }

    /// Returns the best states whose names have `signature`, which is that of `text`.
    fn find_by_signature(&self, signature: &str, text: &[Token]) -> Option<(Vec<StateId>, bool)> {
        let compare = |(name, state): &(Rc<str>, StateId)| {
            Some((compare_tokens(text, trim_tokens(&tokenize(&normalize_line(name))))?, *state))
        };
        let matches: Vec<_> = self.by_signature.get(signature)?.iter().filter_map(compare).collect();
        let best @ (_, differs_in_case) = matches.iter().map(|&(score, _)| score).min()?;
        let mut states: Vec<StateId> = matches.iter().filter(|entry| entry.0 == best).map(|entry| entry.1).collect();
        states.dedup();
        Some((states, !differs_in_case))
    }

    /// Returns the longest name that starts `tokens`. If `ignores_joiners`, `_`, `-`, `/` and `.` separate its words.
    fn match_longest(&self, tokens: &[Token], ignores_joiners: bool, must_close: bool) -> Option<NameMatch> {
        let mut signature = String::new();
        let mut text: Vec<Token> = Vec::new();
        let mut longest = None;
        for (index, token) in tokens.iter().enumerate().take(MAX_NAME_TOKENS) {
            if ignores_joiners && matches!(token.text, "_" | "-" | "/" | ".") {
                continue;
            }
            text.push(*token);
            if !token.is_significant() {
                continue;
            }
            append_lowercase(&mut signature, token);
            let next = tokens[index + 1..].iter().find(|token| token.kind != TokenKind::Separator);
            let can_end = !must_close || next.is_some_and(|next| next.kind == TokenKind::Close);
            let found = match self.decoded_word_count {
                Some(word_count) => {
                    let words: Vec<&str> =
                        text.iter().filter(|token| token.is_significant()).map(|token| token.text).collect();
                    if words.len() > word_count || text.iter().any(Token::is_bracket) {
                        break;
                    }
                    let state = (words.len() == word_count).then(|| self.definition.parse_name(&words.join(" ")));
                    state.flatten().map(|state| (vec![state], true))
                }
                None if signature.len() > self.max_signature_length => break,
                None => self.find_by_signature(&signature, &text),
            };
            if let Some((states, has_exact_case)) = found.filter(|_| can_end) {
                longest = Some(NameMatch { token_count: index + 1, states, has_exact_case });
            }
        }
        longest
    }

    /// Returns the longest name that starts at `tokens[index]`, which must be significant.
    pub fn match_name(&mut self, tokens: &[Token], index: usize) -> Option<NameMatch> {
        self.update_signatures();
        // A part of a tuple must not be read as a shorter tuple.
        let must_close =
            self.has_tuple_names && tokens[..index].last().is_some_and(|last| last.kind == TokenKind::Open);
        let tokens = &tokens[index..];
        let literal = self.match_longest(tokens, false, must_close);
        let may_have_joiners = tokens[0].kind == TokenKind::Word
            && tokens.iter().take(MAX_NAME_TOKENS).any(|token| token.kind == TokenKind::Symbol);
        let joined = may_have_joiners.then(|| self.match_longest(tokens, true, must_close)).flatten();
        joined.into_iter().chain(literal).max_by_key(|found| found.token_count)
    }

    pub fn has_tuple_names(&self) -> bool {
        self.has_tuple_names
    }
}
