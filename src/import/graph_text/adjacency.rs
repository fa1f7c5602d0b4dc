//! Parses an adjacency list. Each line has a vertex (its head), an optional h value or position, and the vertex's successors.
//!
//! ```text
//! A: B 3, C 4
//! B -> C(2), D(5)
//! C,12,A:4,D:1
//! D, 3, 4, A, 5, C, 1
//! ```

use super::directive::{Keyword, is_directive};
use super::edge_line::NameSet;
use super::header_detection::find_title_lines;
use super::lexer::{Delimiter, Line, Word, ambiguous_comma_error, can_join, join_words, tokenize_line};
use super::read::apply_directive;
use crate::i18n::Message;
use crate::import::common::{
    EdgeListing, GraphBuilder, InputFormat, ParseError, ParseErrorKind, at_line, numbered_lines, parse_coordinate,
};
use crate::import::reader::Support;
use crate::problems::graph::Position;
use crate::problems::text_input;
use crate::search::Cost;
use rustc_hash::FxHashSet;

/// The number of lines that format detection examines.
const SAMPLE_SIZE: usize = 200;

/// Properties of the entire list that determine how each line is parsed.
#[derive(Default)]
pub struct ListSyntax {
    heads: NameSet,
    /// Whether the vertex names are numbers, and so look like costs.
    is_numbered: bool,
    /// Whether commas separate the successors, so that a name may contain spaces.
    has_commas: bool,
    pub has_decimal_commas: bool,
    /// Whether every second number is a cost, although no delimiter marks it.
    has_bare_pairs: bool,
}

impl ListSyntax {
    pub fn new(heads: impl Iterator<Item = String>, has_commas: bool) -> ListSyntax {
        let heads: NameSet = heads.collect();
        let is_numbered = heads.iter().all(|head| text_input::parse_u32(head).is_some());
        ListSyntax { heads, is_numbered, has_commas, has_decimal_commas: false, has_bare_pairs: false }
    }

    fn is_cost(&self, words: &[Word], has_brackets: bool) -> bool {
        match words {
            [name, cost, ..] if self.is_numbered => {
                self.has_bare_pairs
                    || matches!(cost.before, Delimiter::Colon | Delimiter::Equals)
                    || self.has_commas && cost.before == Delimiter::Space
                    || has_brackets && name.before >= Delimiter::Colon
            }
            // A word after a colon is a cost, even if it is not a valid number.
            [_, cost, rest @ ..] => {
                cost.is_numeric() || rest.len() != 1 && cost.before == Delimiter::Colon && !has_brackets
            }
            _ => false,
        }
    }

    /// Returns the number of `words` in the first name.
    fn name_length(&self, words: &[Word]) -> usize {
        const MAX_NAME_WORDS: usize = 8;
        let words = &words[..words.len().min(MAX_NAME_WORDS)];
        let joinable_words =
            words.chunk_by(|first, second| can_join(first, second) && !second.is_numeric()).next().unwrap_or(words);
        let known = (1..=joinable_words.len())
            .rev()
            .find(|&length| self.heads.contains(&join_words(&joinable_words[..length])));
        known.unwrap_or(if self.has_commas && joinable_words[0].text.chars().count() > 1 {
            joinable_words.len()
        } else {
            1
        })
    }

    /// Parses `words` into successor names and their optional costs. `text` is the source of `words`.
    pub fn parse_successors(
        &self,
        mut words: &[Word],
        text: &str,
    ) -> Result<Vec<(String, Option<Cost>)>, ParseErrorKind> {
        let mut successors = Vec::new();
        let has_brackets = text.contains(['(', '（']);
        while !words.is_empty() {
            let length = self.name_length(words);
            let name = join_words(&words[..length]);
            if words[0].is_numeric() && !self.is_numbered && !self.heads.contains(&name) {
                return Err(ParseErrorKind::InvalidStatement);
            }
            let (cost, rest) = match &words[length..] {
                rest if !self.is_cost(&words[length - 1..], has_brackets) => (None, rest),
                [integer_part, digits, rest @ ..] if digits.before == Delimiter::DigitComma && !self.is_numbered => {
                    let decimal = text_input::parse_cost(&format!("{}.{}", integer_part.text, digits.text));
                    let decimal = decimal.ok().filter(|_| self.has_decimal_commas);
                    (Some(decimal.ok_or_else(|| ambiguous_comma_error(integer_part, digits))?), rest)
                }
                rest => (Some(rest[0].cost()?), &rest[1..]),
            };
            successors.push((name, cost));
            words = rest;
        }
        Ok(successors)
    }
}

struct AdjacencyList<'a> {
    titles: Vec<(usize, &'a str)>,
    /// The line number, text and tokens of each row.
    rows: Vec<(usize, &'a str, Line<'a>)>,
    directives: Vec<(usize, Line<'a>)>,
    syntax: ListSyntax,
}

/// Returns the number of words in the name of the head vertex of `line`.
fn head_length(line: &Line) -> usize {
    let field = line.words.chunk_by(can_join).next().unwrap_or_default();
    let is_delimited = line.words.get(field.len()).map_or(line.end, |next| next.before) != Delimiter::Space;
    let is_first_edge = field.len() > 1
        && line.words.get(field.len()).is_some_and(|next| next.is_numeric())
        && line.words[field.len()].before == Delimiter::Colon;
    if is_delimited && !is_first_edge && !field[1..].iter().any(Word::is_numeric) { field.len() } else { 1 }
}

impl AdjacencyList<'_> {
    fn parse(text: &str, max_lines: usize) -> Result<AdjacencyList<'_>, ParseError> {
        let mut rows = Vec::new();
        let mut directives = Vec::new();
        let mut titles = find_title_lines(text);
        for (line_number, text) in numbered_lines(text).filter(|line| !titles.contains(line)).take(max_lines) {
            match tokenize_line(text).map_err(at_line(line_number))? {
                line if line.words.is_empty() => {}
                line if is_directive(&line) => directives.push((line_number, line)),
                line => rows.push((line_number, text, line)),
            }
        }
        // Among numbered vertices, a first line that starts with words and not with a number is a title.
        if let [(line_number, title, first), others @ ..] = rows.as_slice()
            && others.len() > 1
            && first.words.iter().take(2).all(|word| !word.is_numeric())
            && first.words.get(1).is_none_or(|word| word.before == Delimiter::Space)
            && others.iter().all(|(.., line)| line.words.iter().all(Word::is_numeric))
        {
            titles.push((*line_number, title));
            rows.remove(0);
        }
        let is_comma = |word: &Word| matches!(word.before, Delimiter::Comma | Delimiter::DigitComma);
        let has_commas = rows.iter().any(|(.., line)| line.words.iter().any(is_comma));
        let mut syntax =
            ListSyntax::new(rows.iter().map(|(.., line)| join_words(&line.words[..head_length(line)])), has_commas);
        syntax.has_decimal_commas = text.contains(';');
        // If the vertices are lettered up to g or i, `h:` starts a vertex's row and not a directive.
        if ["g", "i"].iter().any(|&name| syntax.heads.contains(name)) {
            let lines = numbered_lines(text).take(max_lines).filter(|(_, text)| text.trim_start().starts_with("h:"));
            for (line_number, text) in
                lines.filter(|line| !rows.iter().any(|row| row.0 == line.0)).take(1).collect::<Vec<_>>()
            {
                directives.retain(|directive| directive.0 != line_number);
                rows.push((line_number, text, tokenize_line(text).map_err(at_line(line_number))?));
                syntax.heads.insert("h".into());
            }
        }
        Ok(AdjacencyList { titles, rows, directives, syntax })
    }

    /// Splits `line` into its head vertex, its values (none, h, or x and y), and the words of its successors.
    fn split_row<'a>(&self, line: &'a Line) -> (String, &'a [Word<'a>], &'a [Word<'a>]) {
        let (head, rest) = line.words.split_at(head_length(line));
        let is_value = |word: &&Word| {
            word.is_numeric() && !self.syntax.is_numbered && !self.syntax.heads.contains(word.text.as_ref())
        };
        let has_decimal_comma = matches!(rest, [first, second, ..] if second.before == Delimiter::DigitComma
            && (self.syntax.has_decimal_commas || first.before == Delimiter::Space));
        let (values, rest) =
            rest.split_at(rest.iter().take(if has_decimal_comma { 1 } else { 2 }).take_while(is_value).count());
        (join_words(head), values, rest)
    }
}

/// Returns how well an adjacency list explains `text`, or `None` if it does not resemble one.
///
/// It is confirmed by a line that cannot be an edge, even a mistyped one: one with several successors, or with a colon
/// and none. Lines like `A: B 3` alone are consistent with a list of edges too.
pub fn assess_resemblance(text: &str) -> Option<Support> {
    let list = AdjacencyList::parse(text, SAMPLE_SIZE).ok()?;
    let mut branching_rows = 0;
    let mut arrow_rows = 0;
    let mut delimited_rows = 0;
    let mut weighted_count = 0;
    let mut unweighted_count = 0;
    let mut known = 0;
    for (_, text, line) in &list.rows {
        let (_, values, words) = list.split_row(line);
        let is_delimited =
            words.first().map_or(line.end, |first| first.before) >= Delimiter::Colon && values.is_empty();
        let has_pairs =
            words.windows(2).filter(|pair| pair[1].before == Delimiter::Colon && pair[1].is_numeric()).count() > 1;
        // Numbers with no delimiter that distinguishes costs from vertices are table columns.
        let is_unambiguous = is_delimited || has_pairs || !list.syntax.is_numbered;
        let successors = list.syntax.parse_successors(words, text).ok().filter(|_| is_unambiguous).unwrap_or_default();
        let costs = successors.iter().filter(|(_, cost)| cost.is_some()).count();
        let is_uniform = costs == 0 || costs == successors.len();
        // `1 -> 2 8` is also an edge with a cost.
        let is_arrow_edge = line.has_connector()
            && list.syntax.is_numbered
            && matches!(words, [_, last] if last.before == Delimiter::Space);
        arrow_rows += usize::from(is_arrow_edge);
        branching_rows +=
            usize::from(successors.len() > 1 && is_uniform && !is_arrow_edge || !values.is_empty() && costs > 0);
        delimited_rows += usize::from(is_delimited || has_pairs);
        weighted_count += costs;
        unweighted_count += successors.len() - costs;
        known += successors.iter().filter(|(name, _)| list.syntax.heads.contains(name)).count();
    }
    let is_delimited = delimited_rows * 2 > list.rows.len();
    let is_consistent =
        (weighted_count == 0 || unweighted_count == 0) && known > 0 && list.syntax.heads.len() == list.rows.len();
    let has_head_colon = |(_, text, line): &(usize, &str, Line)| {
        let after_head = line.words.get(head_length(line)).map_or(line.end, |word| word.before);
        after_head == Delimiter::Colon
            && text.split_once([':', '：']).is_some_and(|(_, rest)| rest.is_empty() || rest.starts_with(' '))
    };
    if branching_rows > 0 {
        let is_confirmed = is_delimited && (weighted_count == 0 || weighted_count > unweighted_count) || is_consistent;
        is_confirmed.then_some(Support::Confirmed)
    } else if arrow_rows > 0 {
        let lacks_cost = list.rows.iter().any(|(.., line)| line.words.len() == 2);
        (is_consistent && lacks_cost).then_some(Support::Consistent)
    } else if is_consistent && list.rows.iter().all(has_head_colon) {
        let has_empty_row = list.rows.iter().any(|(.., line)| line.words.len() == head_length(line));
        Some(if has_empty_row { Support::Confirmed } else { Support::Consistent })
    } else {
        None
    }
}

/// Returns `true` if `text` has rows like `1: 2 5 3 7`, whose numbers may be successors, or pairs of a successor and a
/// cost. They are successors if every such edge is also listed in reverse.
pub fn may_have_bare_pairs(text: &str) -> bool {
    let Ok(list) = AdjacencyList::parse(text, SAMPLE_SIZE) else { return false };
    let is_bare = |words: &[Word]| {
        words.len().is_multiple_of(2) && words.iter().skip(1).all(|word| word.before == Delimiter::Space)
    };
    if !list.syntax.is_numbered || !list.rows.iter().all(|(.., line)| is_bare(list.split_row(line).2)) {
        return false;
    }
    let mut arcs = FxHashSet::default();
    for (.., line) in &list.rows {
        arcs.extend(line.words[1..].iter().map(|word| (line.words[0].text.as_ref(), word.text.as_ref())));
    }
    // In a sample of a longer list, the reverse edge may be in a row that is not examined.
    let is_sample = numbered_lines(text).nth(SAMPLE_SIZE).is_some();
    arcs.iter().any(|&(from, to)| !arcs.contains(&(to, from)) && (!is_sample || list.syntax.heads.contains(to)))
}

/// Parses `text`. If `has_bare_pairs`, every second number after a numbered head is a cost.
pub fn read(text: &str, has_bare_pairs: bool) -> Result<GraphBuilder, ParseError> {
    let mut list = AdjacencyList::parse(text, usize::MAX)?;
    list.syntax.has_bare_pairs = has_bare_pairs;
    let mut builder = GraphBuilder::new(InputFormat::AdjacencyList);
    builder.listing = EdgeListing::Successors;
    for &(line_number, line) in &list.titles {
        builder.warnings.add_skipped_line(line_number, line);
    }
    for (line_number, _, line) in &list.rows {
        builder.get_or_add_vertex(&list.split_row(line).0).map_err(at_line(*line_number))?;
    }
    let has_positions = list.rows.first().is_some_and(|(.., line)| list.split_row(line).1.len() == 2);
    for &(line_number, text, ref line) in &list.rows {
        let (name, values, words) = list.split_row(line);
        let mut add = || {
            if line.open_bracket_count > 0 {
                return Err(ParseErrorKind::FormatSpecific(Message::new("import.table.unclosed_bracket")));
            }
            let from = builder.get_or_add_vertex(&name)?;
            match (values, has_positions) {
                ([], _) => {}
                ([h], false) => builder.set_h(from, h.cost()?, line_number)?,
                // The list's y axis points up.
                ([x, y], true) => builder
                    .set_position(from, Position { x: parse_coordinate(&x.text)?, y: -parse_coordinate(&y.text)? })?,
                _ => return Err(ParseErrorKind::FormatSpecific(Message::new("import.table.row_values"))),
            }
            let successors = list.syntax.parse_successors(words, text)?;
            // `A -> B -> C` is a linked list of successors only if each has one row. Otherwise it may be a path.
            let is_chain = words.iter().skip(1).any(|word| {
                matches!(word.before, Delimiter::Link(_)) && (list.syntax.is_numbered || !word.is_numeric())
            });
            let has_row = |(to, _): &(String, _)| list.syntax.heads.contains(to);
            if is_chain
                && line.words.get(head_length(line)).is_some_and(|word| matches!(word.before, Delimiter::Link(_)))
                && (list.syntax.heads.len() < list.rows.len() || !successors.iter().all(has_row))
            {
                return Err(ParseErrorKind::FormatSpecific(Message::new("import.table.chain")));
            }
            successors.into_iter().try_for_each(|(to, cost)| {
                let to = builder.get_or_add_vertex(&to)?;
                builder.add_edge([from, to], cost, true, line_number)
            })
        };
        add().map_err(at_line(line_number))?;
    }
    for (line_number, line) in &list.directives {
        let keyword = Keyword::from_line(line).unwrap_or(Keyword::H);
        apply_directive(&mut builder, keyword, line, *line_number).map_err(at_line(*line_number))?;
    }
    Ok(builder)
}
