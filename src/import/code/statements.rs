//! Splits a program into statements, and tracks the functions, loops and branches that enclose each.

use super::lexer::{Dialect, TokenKind};
use super::names::classify_endpoint;
use super::parser::{Group, Parser};
use super::value::{ParseResult, Value, ValueKind, create_error};
use crate::i18n::Message;

/// Where a statement is.
#[derive(Clone, Copy, Default)]
pub struct Context {
    /// The 1-based index of the enclosing function, or 0 outside any.
    pub scope: usize,
    /// The number of loops and branches around the statement within its function.
    pub branch_depth: usize,
}

pub enum Statement<'a> {
    /// `a = b = value`. A declaration's type is removed from its target.
    Assignment {
        targets: Vec<Value<'a>>,
        value: Value<'a>,
    },
    /// A compound assignment to this target, or its deletion.
    Mutation(Value<'a>),
    Expression(Value<'a>),
    Return(Value<'a>),
    /// A literal that stands alone in a text of data, such as a JSON document.
    Document(Value<'a>),
    /// The start of the function whose body has the context's scope.
    Function {
        name: &'a str,
        parameters: Vec<&'a str>,
    },
    /// The variables of a loop.
    Binding(Vec<&'a str>),
}

pub struct StatementParser<'a> {
    parser: Parser<'a>,
    dialect: Dialect,
    /// The open blocks, each with the indentation of its header.
    blocks: Vec<(usize, Context)>,
    /// The context that a header gives to the next block or statement, in a language with braces.
    pending: Option<Context>,
    indent: usize,
    function_count: usize,
    is_document: bool,
}

fn list_parameters<'a>(arguments: &[Value<'a>], keywords: &[(Value<'a>, Value<'a>)]) -> Vec<&'a str> {
    let mut parameters: Vec<&Value> = arguments.iter().chain(keywords.iter().map(|(key, _)| key)).collect();
    parameters.truncate(16);
    let get_name = |parameter: &Value<'a>| match parameter.kind {
        ValueKind::Text(std::borrow::Cow::Borrowed(name)) => Some(name),
        _ => parameter.last_operand().root_name(),
    };
    parameters
        .into_iter()
        .filter_map(get_name)
        .filter(|&name| !matches!(name, "self" | "int" | "char" | "string"))
        .collect()
}

/// Returns `true` for a line such as `A B 3` or `A,B,3`, which is data and not code.
fn is_edge_row(value: &Value) -> bool {
    matches!(&value.kind, ValueKind::List(cells) | ValueKind::Computed(cells)
        if cells.len() == 3 && cells[2].is_number())
}

impl<'a> StatementParser<'a> {
    pub fn new(text: &'a str, dialect: Dialect) -> StatementParser<'a> {
        let parser = Parser::new(text, dialect);
        let is_document = parser.is_at('{') || parser.is_at('[');
        StatementParser {
            parser,
            dialect,
            blocks: Vec::new(),
            pending: None,
            indent: 0,
            function_count: 0,
            is_document,
        }
    }

    fn open_block(&mut self, context: Context) {
        if self.dialect == Dialect::Python {
            self.blocks.push((self.indent, context))
        } else {
            self.pending = Some(context)
        }
    }

    fn open_function(&mut self, header: &Value<'a>) -> Option<(Statement<'a>, Context)> {
        let ValueKind::Call(call) = &header.find(&mut |value| matches!(value.kind, ValueKind::Call(_)))?.kind else {
            return None;
        };
        self.function_count += 1;
        let context = Context { scope: self.function_count, branch_depth: 0 };
        self.open_block(context);
        let parameters = list_parameters(&call.arguments, &call.keywords);
        Some((Statement::Function { name: call.name, parameters }, context))
    }

    /// Parses the header of a loop or branch after its `keyword`, and returns the variables that it binds.
    fn parse_branch_header(&mut self, keyword: &str, context: Context) -> ParseResult<Vec<&'a str>> {
        let mut operands = Vec::new();
        if self.dialect == Dialect::Python {
            while self.parser.token.indent.is_none() && !self.parser.is_at(':') {
                operands.push(self.parser.parse_expression(0)?);
                if !self.parser.consume(',') {
                    break;
                }
            }
        } else if self.parser.is_at('(') {
            let Group { items, pairs } = self.parser.parse_group(0)?;
            operands.extend(pairs.into_iter().map(|(key, _)| key).chain(items).take(1));
        }
        let header = Value::new(0, ValueKind::Computed(operands));
        let mut names = Vec::new();
        header.find(&mut |value| {
            if let ValueKind::Name(name) | ValueKind::Text(std::borrow::Cow::Borrowed(name)) = value.kind {
                names.push(name);
            }
            names.pop_if(|name| matches!(*name, "in" | "of")).is_some()
        });
        let is_unconditional = names.first() == Some(&"__name__") || matches!(keyword, "try" | "with" | "class");
        self.open_block(Context { branch_depth: context.branch_depth + usize::from(!is_unconditional), ..context });
        Ok(if keyword == "for" { names } else { Vec::new() })
    }

    /// Returns the next statement, or `None` at the end of the text.
    pub fn parse_next(&mut self) -> ParseResult<Option<(Statement<'a>, Context)>> {
        loop {
            let is_python = self.dialect == Dialect::Python;
            if let Some(indent) = self.parser.token.indent.filter(|_| is_python) {
                self.indent = indent;
                while self.blocks.pop_if(|(header_indent, _)| *header_indent >= indent).is_some() {}
            }
            let context = self.pending.take().or(self.blocks.last().map(|block| block.1)).unwrap_or_default();
            let statement = match self.parser.token.kind {
                TokenKind::End => return Ok(None),
                TokenKind::Symbol('{' | '[') if self.is_document && self.blocks.is_empty() => {
                    Statement::Document(self.parser.parse_expression(0)?)
                }
                TokenKind::Symbol(')' | ']' | '}' | ':') if self.is_document && self.blocks.is_empty() => {
                    self.parser.create_invalid().check_literal()?;
                    return Ok(None);
                }
                TokenKind::Symbol('{') if !is_python => {
                    self.parser.advance();
                    self.blocks.push((0, context));
                    continue;
                }
                TokenKind::Symbol(',' | ':' | ';' | '=' | ')' | ']' | '}') | TokenKind::CompoundAssignment => {
                    if self.parser.advance().kind == TokenKind::Symbol('}') && !is_python {
                        self.blocks.pop();
                    }
                    continue;
                }
                TokenKind::Word(
                    keyword @ ("for" | "while" | "do" | "if" | "elif" | "else" | "switch" | "try" | "except" | "catch"
                    | "with" | "class"),
                ) => {
                    self.parser.advance();
                    Statement::Binding(self.parse_branch_header(keyword, context)?)
                }
                TokenKind::Word(keyword @ ("def" | "return" | "del" | "delete")) => {
                    self.parser.advance();
                    if self.parser.token.indent.is_some() {
                        continue;
                    }
                    let value = self.parser.parse_expression(0)?;
                    match keyword {
                        "def" => match self.open_function(&value) {
                            None => continue,
                            function => return Ok(function),
                        },
                        "return" => Statement::Return(value),
                        _ => Statement::Mutation(value),
                    }
                }
                TokenKind::Define => {
                    self.parser.advance();
                    let name = self.parser.advance();
                    let (TokenKind::Word(word), None) = (name.kind, self.parser.token.indent) else { continue };
                    let targets = vec![Value::new(name.line, ValueKind::Name(word))];
                    Statement::Assignment { targets, value: self.parser.parse_expression(0)? }
                }
                _ => {
                    let statement = self.parse_simple_statement()?;
                    if let Statement::Expression(header) = &statement
                        && !is_python
                        && self.parser.is_at('{')
                        && let Some(function) = self.open_function(header)
                    {
                        return Ok(Some(function));
                    }
                    if let Statement::Expression(value) = &statement
                        && !is_python
                        && self.blocks.is_empty()
                        && is_edge_row(value)
                    {
                        return Err(create_error(value.line, Message::new("import.code.plain_row")));
                    }
                    self.is_document &= matches!(statement, Statement::Expression(_));
                    statement
                }
            };
            return Ok(Some((statement, context)));
        }
    }

    /// Parses an expression, or several on one line as a tuple if `allows_tuple`.
    fn parse_tuple(&mut self, allows_tuple: bool) -> ParseResult<Value<'a>> {
        let first = self.parser.parse_expression(0)?;
        if !allows_tuple || !self.parser.is_at(',') {
            return Ok(first);
        }
        let mut items = vec![first];
        while self.parser.consume(',') && self.parser.token.indent.is_none() {
            items.push(self.parser.parse_expression(0)?);
        }
        Ok(if items.len() == 1 { items.remove(0) } else { Value::new(items[0].line, ValueKind::List(items)) })
    }

    fn parse_simple_statement(&mut self) -> ParseResult<Statement<'a>> {
        let mut value = self.parse_tuple(true)?;
        // A type annotation.
        if matches!(value.last_operand().kind, ValueKind::Name(name) if !matches!(name, "public" | "private" | "default"))
            && self.parser.consume(':')
            && self.parser.token.indent.is_none()
        {
            let mut annotation = self.parser.parse_expression(0)?;
            // The directive `start: A` of the text format.
            if !self.parser.is_at('=')
                && self.blocks.is_empty()
                && value.root_name().and_then(classify_endpoint).is_some()
            {
                if let ValueKind::Name(name) = annotation.kind {
                    annotation.kind = ValueKind::Text(name.into());
                }
                return Ok(Statement::Assignment { targets: vec![value], value: annotation });
            }
        }
        if self.parser.token.kind == TokenKind::CompoundAssignment {
            self.parser.advance();
            self.parser.parse_expression(0)?;
            return Ok(Statement::Mutation(value));
        }
        let mut targets = Vec::new();
        let mut is_declaration = false;
        while self.parser.consume('=') || targets.is_empty() && self.parser.is_at_nested_braces() {
            // The commas of `map<char, int> h` do not make a tuple.
            let last = value.items().and_then(<[_]>::last).unwrap_or(&value);
            if let ValueKind::Computed(_) = last.kind {
                is_declaration = true;
                value = Value::new(last.line, ValueKind::Name(last.last_operand().root_name().unwrap_or_default()));
            }
            targets.push(value);
            value = self.parse_tuple(!is_declaration)?;
        }
        Ok(if targets.is_empty() { Statement::Expression(value) } else { Statement::Assignment { targets, value } })
    }
}
