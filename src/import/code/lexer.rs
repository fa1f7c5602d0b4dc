//! Splits Python, JSON, JavaScript, C, C++ and Java into tokens. Any text has a tokenization.

use crate::problems::text_input::normalize_char;
use std::borrow::Cow;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// Blocks are indented, and `//` is an operator.
    Python,
    /// An unquoted key is a string.
    JavaScript,
    /// C, C++, Java, or data without any statement that shows its language.
    Other,
}

impl Dialect {
    pub fn detect(text: &str) -> Dialect {
        let detect_line = |line: &str| {
            let (word, rest) = line.trim().split_once(' ')?;
            let code = rest.split('#').next().unwrap_or_default().trim_end();
            match word {
                "def" => Some(Dialect::Python),
                "class" | "for" | "while" | "if" | "with" if code.ends_with(':') => Some(Dialect::Python),
                "for" if !code.starts_with('(') && code.contains(" in ") && code.contains(':') => Some(Dialect::Python),
                "const" | "let" | "var" | "function" => Some(Dialect::JavaScript),
                "#include" | "#define" | "public" | "int" | "void" => Some(Dialect::Other),
                _ => None,
            }
        };
        text.lines().find_map(detect_line).unwrap_or(Dialect::Other)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum TokenKind<'a> {
    /// An identifier, or several joined by dots.
    Word(&'a str),
    Number(&'a str),
    Text(Cow<'a, str>),
    /// A bracket or separator, or `=` for an assignment.
    Symbol(char),
    /// An assignment such as `+=`.
    CompoundAssignment,
    /// Any other operator.
    Operator,
    /// An f-string, or a string with an invalid escape sequence.
    OpaqueText,
    UnclosedQuote,
    Define,
    End,
}

#[derive(Clone)]
pub struct Token<'a> {
    pub kind: TokenKind<'a>,
    pub line: u32,
    pub offset: usize,
    /// The width of the indentation, if this is the first token of a logical line.
    pub indent: Option<usize>,
}

#[derive(Clone)]
pub struct Lexer<'a> {
    text: &'a str,
    dialect: Dialect,
    offset: usize,
    line: u32,
}

fn is_word_char(symbol: char) -> bool {
    symbol.is_alphanumeric() || matches!(normalize_char(symbol), '_' | '.' | '$' | '∞')
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, dialect: Dialect) -> Lexer<'a> {
        Lexer { text, dialect, offset: 0, line: 1 }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    fn advance(&mut self, byte_count: usize) -> &'a str {
        let skipped = &self.rest()[..byte_count];
        self.line += skipped.bytes().filter(|&byte| byte == b'\n').count() as u32;
        self.offset += byte_count;
        skipped
    }

    /// Skips whitespace and comments. Returns the indentation if that reaches a new logical line.
    fn skip_trivia(&mut self) -> Option<usize> {
        let mut indent = (self.offset == 0).then_some(0);
        loop {
            let whitespace = self.advance(self.rest().len() - self.rest().trim_start().len());
            if let Some((_, indentation)) = whitespace.rsplit_once('\n') {
                indent = Some(indentation.len());
            }
            let rest = self.rest();
            let is_line_comment = rest.starts_with(['#', '＃']) && !rest.starts_with("#define ")
                || rest.starts_with("//") && (self.dialect != Dialect::Python || indent.is_some())
                || indent.is_some()
                    && (rest.starts_with('%') && self.dialect != Dialect::Python || rest.starts_with("```"));
            if is_line_comment {
                self.advance(rest.find('\n').unwrap_or(rest.len()));
            } else if rest.starts_with("/*") {
                self.advance(rest.find("*/").map_or(rest.len(), |end| end + 2));
            } else if rest.starts_with("\\\n") {
                self.advance(2);
            } else {
                return indent;
            }
        }
    }

    pub fn next_token(&mut self) -> Token<'a> {
        let indent = self.skip_trivia();
        let line = self.line;
        let offset = self.offset;
        Token { kind: self.read_kind(), line, offset, indent }
    }

    fn read_kind(&mut self) -> TokenKind<'a> {
        let rest = self.rest();
        let mut symbols = rest.chars().map(normalize_char);
        let (Some(first), Some(raw_first)) = (symbols.next(), rest.chars().next()) else { return TokenKind::End };
        let second = symbols.next().unwrap_or(' ');
        if first.is_ascii_digit() || matches!(first, '-' | '+' | '.') && second.is_ascii_digit() {
            let mut previous = 'e';
            let is_end = |symbol: char| {
                let is_sign = matches!(normalize_char(symbol), '-' | '+') && matches!(previous, 'e' | 'E');
                previous = symbol;
                !is_sign && !is_word_char(symbol)
            };
            let number = self.advance(rest.find(is_end).unwrap_or(rest.len()));
            let has_type_suffix = !number.starts_with("0x") && number.ends_with(['f', 'F', 'L']);
            return TokenKind::Number(&number[..number.len() - usize::from(has_type_suffix)]);
        }
        if is_word_char(first) && first != '.' {
            let word = self.advance(rest.find(|symbol| !is_word_char(symbol)).unwrap_or(rest.len()));
            return match word {
                "u" | "r" if self.rest().starts_with(['"', '\'']) => self.read_string(),
                "f" if self.rest().starts_with(['"', '\'']) => {
                    self.read_string();
                    TokenKind::OpaqueText
                }
                _ => TokenKind::Word(word),
            };
        }
        let (byte_count, kind) = match (first, second) {
            ('"' | '\'' | '‘' | '`', _) => return self.read_string(),
            ('#', _) => ("#define".len(), TokenKind::Define),
            _ if ["==", "!=", "<=", ">=", "=>", ":=", "::"].iter().any(|operator| rest.starts_with(operator)) => {
                (2, TokenKind::Operator)
            }
            _ if rest.starts_with("->") => (2, TokenKind::Symbol('.')),
            ('+' | '-' | '*' | '/' | '|' | '&' | '%', _) if rest[raw_first.len_utf8()..].starts_with('=') => {
                (raw_first.len_utf8() + 1, TokenKind::CompoundAssignment)
            }
            ('(' | ')' | '[' | ']' | '{' | '}' | ',' | ':' | ';' | '=' | '.', _) => {
                (raw_first.len_utf8(), TokenKind::Symbol(first))
            }
            _ => (raw_first.len_utf8(), TokenKind::Operator),
        };
        self.advance(byte_count);
        kind
    }

    fn read_string(&mut self) -> TokenKind<'a> {
        let rest = self.rest();
        let is_triple = rest.starts_with("\"\"\"") || rest.starts_with("'''");
        let opener = self.advance(if is_triple { 3 } else { rest.chars().next().map_or(0, char::len_utf8) });
        let closer = match opener {
            "‘" => "’",
            "“" => "”",
            _ => opener,
        };
        let body = self.rest();
        let mut is_escaped = false;
        let end = body.char_indices().find(|&(offset, symbol)| {
            let is_end = !is_escaped && (body[offset..].starts_with(closer) || symbol == '\n' && !is_triple);
            is_escaped = symbol == '\\' && !is_escaped;
            is_end
        });
        let raw = self.advance(end.map_or(body.len(), |(offset, _)| offset));
        if !self.rest().starts_with(closer) {
            return TokenKind::UnclosedQuote;
        }
        self.advance(closer.len());
        let text = if raw.contains('\\') { unescape(raw).map(Cow::Owned) } else { Some(raw.into()) };
        text.map_or(TokenKind::OpaqueText, TokenKind::Text)
    }
}

/// Resolves the escape sequences in `raw`. Python's are the same as JSON's, except for `\'` and `\xe9`.
fn unescape(raw: &str) -> Option<String> {
    let mut json = String::from('"');
    let mut chars = raw.chars();
    while let Some(c) = chars.next() {
        match (c, if c == '\\' { chars.next() } else { None }) {
            (_, Some('\n')) => {}
            (_, Some('\'')) => json.push('\''),
            (_, Some('x')) => json.push_str("\\u00"),
            (_, Some(escaped)) => json.extend([c, escaped]),
            ('"', None) => json.push_str("\\\""),
            ('\n', None) => json.push_str("\\n"),
            (_, None) => json.push(c),
        }
    }
    serde_json::from_str(&(json + "\"")).ok()
}

/// Calls `is_match` with each key of the JSON object in `text` and whether its value is an object, until it returns
/// `true`. Nested keys are skipped, and `text` need not be valid.
pub fn has_top_level_key(text: &str, is_match: &mut dyn FnMut(&str, bool) -> bool) -> bool {
    let mut lexer = Lexer::new(text.trim_start_matches('\u{FEFF}'), Dialect::Other);
    if lexer.next_token().kind != TokenKind::Symbol('{') {
        return false;
    }
    let mut depth = 1usize;
    while depth > 0 {
        match lexer.next_token().kind {
            TokenKind::Symbol('{' | '[') => depth += 1,
            TokenKind::Symbol('}' | ']') => depth -= 1,
            TokenKind::Text(key) if depth == 1 => {
                let mut lookahead = lexer.clone();
                if lookahead.next_token().kind == TokenKind::Symbol(':')
                    && is_match(&key, lookahead.next_token().kind == TokenKind::Symbol('{'))
                {
                    return true;
                }
            }
            TokenKind::End => break,
            _ => {}
        }
    }
    false
}
