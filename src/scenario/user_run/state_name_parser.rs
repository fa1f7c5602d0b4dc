//! Parses the state names that a student types, for a problem of any kind.

use crate::problems::puzzle::{Board, Puzzle};
use crate::problems::text_input::normalize_char;
use crate::problems::{AnyProblem, StateSpace};
use crate::search::{Cost, StateId};
use std::rc::Rc;

/// The maximum number of states parsed from one list.
const MAX_NAMES: usize = 400;

/// One item of a typed list. `state` is `None` if `text` names no state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParsedName {
    pub text: String,
    pub state: Option<StateId>,
}

/// How text is compared with a name. The modes are tried in this order.
#[derive(Clone, Copy, PartialEq)]
enum MatchMode {
    Exact,
    IgnoreCase,
    /// `3 3 1` for `(3, 3, 1)`.
    IgnorePunctuation,
}

/// For a problem other than a graph, only the start states and the successors of parsed states are recognized.
pub struct StateNameParser {
    problem: AnyProblem,
    known_names: Vec<(Vec<char>, StateId)>,
    space: Option<Rc<dyn StateSpace>>,
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;:./|\\-<>=~→⇒⇨⟶➔➜➝➡⮕·()[]{}《》〉\"'`‘’“”\u{200B}\u{FE0F}".contains(c)
}

/// Returns the length of the annotation at the start of `text`, as after the name in `S(12)` or `A [f = 7]`.
fn measure_annotation(text: &[char]) -> Option<usize> {
    let open = text.iter().position(|c| *c != ' ').filter(|&index| matches!(text[index], '(' | '['))?;
    let close = open + 1 + text[open + 1..].iter().position(|c| "()[]".contains(*c))?;
    (matches!(text[close], ')' | ']') && text[open..close].iter().any(char::is_ascii_digit)).then_some(close + 1)
}

/// Returns `true` if `word` is list syntax to skip: the next item's `item_number`, or a connective such as "to".
fn is_filler(word: &[char], item_number: usize) -> bool {
    let word = String::from_iter(word).to_lowercase();
    word == item_number.to_string() || ["to", "then", "and", "到", "然后"].contains(&word.as_str())
}

fn normalize_chars(text: &str) -> Vec<char> {
    text.split_whitespace().collect::<Vec<_>>().join(" ").chars().map(normalize_char).collect()
}

/// Returns the number of characters that `name` matches at the start of `text`, or `None` if it does not match.
fn match_prefix(text: &[char], name: &[char], mode: MatchMode) -> Option<usize> {
    let is_significant = |c: &char| mode != MatchMode::IgnorePunctuation || !is_separator(*c);
    let mut rest = text.iter().enumerate().filter(|(_, c)| is_significant(c));
    let length = name.iter().filter(|c| is_significant(c)).try_fold(0, |_, expected| {
        let (index, c) = rest.next()?;
        (c == expected || mode != MatchMode::Exact && c.to_lowercase().eq(expected.to_lowercase())).then_some(index + 1)
    });
    length.filter(|&length| length > 0)
}

/// Parses a list of boards. Boards need no separator, so the tiles are split by the number of cells.
fn parse_boards(puzzle: &Puzzle, text: &[char]) -> Vec<ParsedName> {
    let shape = puzzle.goal.shape();
    let words = text.split(|&c| is_separator(c)).filter(|word| !word.is_empty());
    let tiles: Vec<String> = match shape.cell_count() {
        ..=10 => words.flatten().map(char::to_string).collect(),
        _ => words.map(String::from_iter).collect(),
    };
    let parse_board = |tiles: &[String]| {
        let board = Board::parse(&tiles.join(" "), Some(shape)).ok().filter(|board| board.shape() == shape);
        ParsedName {
            text: board.map_or_else(|| tiles.concat(), |board| board.to_compact_string()),
            state: board.map(|board| board.state()),
        }
    };
    tiles.chunks(shape.cell_count()).take(MAX_NAMES).map(parse_board).collect()
}

impl StateNameParser {
    pub fn new(problem: &AnyProblem) -> StateNameParser {
        let mut parser =
            StateNameParser { problem: problem.clone(), known_names: Vec::new(), space: problem.state_space().ok() };
        match problem {
            AnyProblem::Graph(graph) => {
                parser.register_states(graph.vertex_ids().map(|vertex| vertex.state()).collect())
            }
            _ => parser.register_states(parser.starts()),
        }
        parser
    }

    pub fn starts(&self) -> Vec<StateId> {
        self.space.iter().flat_map(|space| space.starts()).collect()
    }

    /// Returns each successor of `from` with its cost, in listed order and before any pruning rule.
    pub fn successors(&self, from: StateId) -> Vec<(StateId, Cost)> {
        self.space.iter().flat_map(|space| space.successors(from)).map(|edge| (edge.to, edge.cost)).collect()
    }

    fn register_states(&mut self, states: Vec<StateId>) {
        for state in states {
            if !self.known_names.iter().any(|(_, known_state)| *known_state == state) {
                let mut names = vec![self.problem.short_name(state), self.problem.name(state)];
                names.dedup();
                self.known_names.extend(names.iter().map(|name| (normalize_chars(name), state)));
            }
        }
    }

    /// Returns the length and state of the longest name that starts `text` and whose length satisfies `can_end_at`.
    fn find_longest_name(
        &self,
        text: &[char],
        modes: &[MatchMode],
        can_end_at: impl Fn(usize) -> bool,
    ) -> Option<(usize, StateId)> {
        let find_longest = |&mode: &MatchMode| {
            let lengths =
                self.known_names.iter().filter_map(|(name, state)| Some((match_prefix(text, name, mode)?, *state)));
            lengths.filter(|&(length, _)| can_end_at(length)).max_by_key(|&(length, _)| length)
        };
        modes.iter().find_map(find_longest)
    }

    /// Parses a `word` such as `SAB`. Returns `None` unless it consists entirely of names.
    fn parse_concatenated_names(&self, mut word: &[char]) -> Option<Vec<StateId>> {
        let mut states = Vec::new();
        while !word.is_empty() {
            let (length, state) = self.find_longest_name(word, &[MatchMode::Exact, MatchMode::IgnoreCase], |_| true)?;
            states.push(state);
            word = &word[length..];
        }
        Some(states)
    }

    fn has_tuples(&self) -> bool {
        self.known_names.first().is_some_and(|(name, _)| name.first() == Some(&'('))
    }

    /// Returns the tuple, such as `(3,4)`, that starts `text`, if names are tuples. It need not name a state.
    fn find_leading_tuple<'a>(&self, text: &'a [char]) -> Option<&'a [char]> {
        if text.first() != Some(&'(') || !self.has_tuples() {
            return None;
        }
        let end = 1 + text.iter().skip(1).position(|&c| c == '(' || c == ')')?;
        (text[end] == ')').then(|| &text[..=end])
    }

    /// Parses the list in `text`. `S,A,B`, `s a b`, `S→A→B`, `S、A、B` and `SAB` are equivalent.
    pub fn parse_list(&mut self, text: &str) -> Vec<ParsedName> {
        use MatchMode::*;
        let text = normalize_chars(text);
        if let AnyProblem::Puzzle(puzzle) = &self.problem {
            return parse_boards(puzzle, &text);
        }
        let mut rest = &text[..];
        let mut names = Vec::new();
        while !rest.is_empty() && names.len() < MAX_NAMES {
            let can_end_at = |end: usize| is_separator(rest[end - 1]) || rest.get(end).is_none_or(|&c| is_separator(c));
            let starts_with_separator = is_separator(rest[0]);
            let modes =
                if starts_with_separator { &[Exact, IgnoreCase][..] } else { &[Exact, IgnoreCase, IgnorePunctuation] };
            let word = &rest[..rest.iter().position(|&c| is_separator(c)).unwrap_or(rest.len())];
            let tuple = self.find_leading_tuple(rest).unwrap_or_default();
            let (length, states) = match self.find_longest_name(rest, modes, can_end_at) {
                Some((length, state)) => {
                    let annotation_length = if self.has_tuples() { None } else { measure_annotation(&rest[length..]) };
                    (length + annotation_length.unwrap_or_default(), Some(vec![state]))
                }
                None if !tuple.is_empty() => {
                    names.push(ParsedName { text: tuple.iter().collect(), state: None });
                    (tuple.len(), Some(Vec::new()))
                }
                None if is_filler(word, names.len() + 1) => (word.len(), Some(Vec::new())),
                None => (word.len().max(1), self.parse_concatenated_names(word)),
            };
            if states.is_none() {
                names.push(ParsedName { text: word.iter().collect(), state: None });
            }
            for state in states.into_iter().flatten() {
                names.push(ParsedName { text: self.problem.short_name(state), state: Some(state) });
                if !matches!(self.problem, AnyProblem::Graph(_)) {
                    self.register_states(self.successors(state).into_iter().map(|edge| edge.0).collect());
                }
            }
            rest = &rest[length..];
        }
        names.truncate(MAX_NAMES);
        names
    }

    /// Returns the state that `text` names, or `None` unless it names exactly one.
    pub fn parse_state(&mut self, text: &str) -> Option<StateId> {
        match self.parse_list(text)[..] {
            [ParsedName { state, .. }] => state,
            _ => None,
        }
    }

    pub fn parse_states(&mut self, text: &str) -> Vec<StateId> {
        self.parse_list(text).into_iter().filter_map(|name| name.state).collect()
    }
}
