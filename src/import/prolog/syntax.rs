//! Splits Prolog text into clauses. Operators are not parsed: a term is a slice of tokens with balanced brackets.

use crate::i18n::Message;
use crate::import::common::{MAX_DEPTH, ParseError, ParseErrorKind, at_line, truncate_text};

#[derive(Clone, Copy, PartialEq)]
pub enum TokenKind {
    Atom,
    Variable,
    Number,
    Symbol,
    /// The full stop that ends a clause.
    End,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: TokenKind,
    /// The source text, with any quotes.
    pub text: &'a str,
    pub line: usize,
}

pub type Term<'a> = &'a [Token<'a>];

/// A name with arguments, such as the head of a clause.
pub struct Compound<'a> {
    pub name: &'a str,
    pub arguments: Vec<Term<'a>>,
    pub line: usize,
}

pub struct Clause<'a> {
    pub head: Compound<'a>,
    /// Empty for a fact.
    pub body: Term<'a>,
}

/// Returns the byte length of the quoted text at the start of `text`, in which `quote` is escaped or doubled.
fn scan_quoted(text: &str, quote: u8) -> Option<usize> {
    let mut offset = 1;
    loop {
        match text.as_bytes().get(offset..).filter(|rest| !rest.is_empty())? {
            [b'\\', ..] => offset += 2,
            [first, second, ..] if [*first, *second] == [quote; 2] => offset += 2,
            [first, ..] if *first == quote => return Some(offset + 1),
            _ => offset += 1,
        }
    }
}

fn scan_number(text: &str) -> usize {
    let is_end = |&(offset, symbol): &(usize, char)| match symbol {
        '.' => !text[offset + 1..].starts_with(|next: char| next.is_ascii_digit()),
        '+' | '-' => !text[..offset].ends_with(['e', 'E']),
        _ => !symbol.is_alphanumeric() && symbol != '_',
    };
    text.char_indices().find(is_end).map_or(text.len(), |(offset, _)| offset)
}

/// Returns the kind and byte length of the first token of `text`. Whitespace and comments have no kind.
/// Returns `None` for an unterminated quote or comment.
fn scan_token(text: &str) -> Option<(Option<TokenKind>, usize)> {
    let scan = |predicate: fn(char) -> bool| text.find(|symbol| !predicate(symbol)).unwrap_or(text.len());
    let first = text.chars().next()?;
    let (kind, length) = match first {
        _ if first.is_whitespace() => return Some((None, scan(char::is_whitespace))),
        _ if ["%", "#!", "```"].iter().any(|prefix| text.starts_with(prefix)) => {
            return Some((None, scan(|symbol| symbol != '\n')));
        }
        _ if text.starts_with("/*") => return Some((None, text[2..].find("*/")? + 4)),
        _ if let Some(literal) = text.strip_prefix("0'") => (TokenKind::Number, 2 + literal.chars().next()?.len_utf8()),
        '\'' | '"' => (TokenKind::Atom, scan_quoted(text, first as u8)?),
        '0'..='9' => (TokenKind::Number, scan_number(text)),
        _ if first.is_alphabetic() || first == '_' => {
            let kind = if first.is_uppercase() || first == '_' { TokenKind::Variable } else { TokenKind::Atom };
            (kind, scan(|symbol| symbol.is_alphanumeric() || symbol == '_'))
        }
        '.' => (TokenKind::End, 1),
        _ if text.starts_with("=..") => (TokenKind::Symbol, 3),
        _ => (TokenKind::Symbol, scan(|symbol| "+-*\\^<>=:?@#&".contains(symbol)).max(first.len_utf8())),
    };
    Some((Some(kind), length))
}

/// Returns the tokens of `rest`, which begins on `line`.
pub fn tokenize(mut rest: &str, mut line: usize) -> impl Iterator<Item = Result<Token<'_>, ParseError>> {
    std::iter::from_fn(move || {
        while !rest.is_empty() {
            let Some((kind, length)) = scan_token(rest) else {
                rest = "";
                return Some(Err(at_line(line)(ParseErrorKind::UnexpectedEnd)));
            };
            let text;
            (text, rest) = rest.split_at(length);
            let token = kind.map(|kind| Ok(Token { kind, text, line }));
            line += text.matches('\n').count();
            if token.is_some() {
                return token;
            }
        }
        None
    })
}

impl Token<'_> {
    /// Returns 1 for an opening bracket, −1 for a closing one, and otherwise 0.
    pub fn depth_change(&self) -> isize {
        isize::from(matches!(self.text, "(" | "[" | "{")) - isize::from(matches!(self.text, ")" | "]" | "}"))
    }

    fn create_syntax_error(&self) -> ParseError {
        let message = Message::new("import.prolog.syntax").with("found", truncate_text(self.text));
        at_line(self.line)(ParseErrorKind::FormatSpecific(message))
    }
}

/// Splits `term` at each of `separators` that is outside all brackets.
pub fn split_term<'a>(term: Term<'a>, separators: &[&str]) -> Vec<Term<'a>> {
    let mut depth = 0;
    let is_separator = |token: &Token| {
        depth += token.depth_change();
        depth == 0 && separators.contains(&token.text)
    };
    term.split(is_separator).collect()
}

/// Returns the tokens inside the bracket that begins `term`, and those after its closing bracket.
pub fn split_brackets<'a>(term: Term<'a>) -> Option<(Term<'a>, Term<'a>)> {
    let mut depth = 0;
    let end = term.iter().position(|token| {
        depth += token.depth_change();
        depth <= 0
    })?;
    Some((term.get(1..end)?, &term[end + 1..]))
}

/// Parses the compound that begins `term`, and returns it with the tokens after it.
pub fn parse_compound<'a>(term: Term<'a>) -> Option<(Compound<'a>, Term<'a>)> {
    let [Token { kind: TokenKind::Atom, text: name, line }, Token { text: "(", .. }, ..] = *term else { return None };
    let (arguments, rest) = split_brackets(&term[1..])?;
    Some((Compound { name, arguments: split_term(arguments, &[","]), line }, rest))
}

/// Returns the text of `term` without spaces or quotes.
pub fn format_term(term: Term) -> String {
    let mut text = String::new();
    for token in term {
        match token.text.get(..1) {
            Some(quote @ ("'" | "\"")) => {
                let inner = &token.text[1..token.text.len() - 1];
                text +=
                    &inner.replace(&quote.repeat(2), quote).replace(&format!("\\{quote}"), quote).replace("\\\\", "\\");
            }
            _ => text += token.text,
        }
    }
    text
}

fn check_brackets(clause: Term) -> Result<(), ParseError> {
    let mut open_brackets = Vec::new();
    for token in clause {
        match token.depth_change() {
            1 if open_brackets.len() == MAX_DEPTH => return Err(at_line(token.line)(ParseErrorKind::TooDeep)),
            1 => open_brackets.push(token),
            -1 if open_brackets.pop().is_none() => return Err(token.create_syntax_error()),
            _ => {}
        }
    }
    open_brackets.pop().map_or(Ok(()), |bracket| Err(at_line(bracket.line)(ParseErrorKind::UnexpectedEnd)))
}

/// Returns the clauses whose heads have arguments. Directives, queries and grammar rules are skipped.
pub fn parse_clauses<'a>(tokens: Term<'a>) -> Result<Vec<Clause<'a>>, ParseError> {
    let mut clauses = Vec::new();
    for clause in tokens.split(|token| token.kind == TokenKind::End) {
        check_brackets(clause)?;
        match (parse_compound(clause), clause) {
            (Some((head, body @ [])), _) => clauses.push(Clause { head, body }),
            (Some((head, [Token { text: ":-" | "<-", .. }, body @ ..])), _) => clauses.push(Clause { head, body }),
            (Some((_, [Token { text: "-->", .. }, ..])), _) => {}
            (None, [] | [Token { text: ":-" | "?-", .. }, ..] | [Token { kind: TokenKind::Atom, .. }]) => {}
            (None, [_, Token { text: ":-" | "-->", .. }, ..]) => {}
            (Some((_, [unexpected, ..])), _) | (None, [unexpected, ..]) => return Err(unexpected.create_syntax_error()),
        }
    }
    Ok(clauses)
}
