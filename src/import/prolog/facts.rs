//! Classifies a program's predicates by their facts, and adds the facts to a graph.

use super::rules::Signature;
use super::syntax::{Clause, Compound, Term, Token, TokenKind, format_term, split_brackets, split_term};
use crate::i18n::Message;
use crate::import::column_kind::ColumnKind;
use crate::import::common::{
    GraphBuilder, ParseError, ParseErrorKind, WarningKind, at_line, parse_coordinate, parse_cost, truncate_text,
};
use crate::problems::graph::{Position, VertexId};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Edge,
    Vertex,
    Start,
    Goal,
    H,
    /// A number for each node, under a name that does not say whether it is h.
    VertexValue,
    Position,
    Other,
}

/// A predicate with at least one fact.
pub struct Predicate<'a> {
    pub signature: Signature<'a>,
    pub role: Role,
    pub facts: Vec<&'a Compound<'a>>,
}

pub fn create_message_error(key: &'static str, name: &str) -> ParseErrorKind {
    ParseErrorKind::FormatSpecific(Message::new(key).with("name", truncate_text(name)))
}

fn is_number(term: Term) -> bool {
    matches!(term, [number] | [Token { text: "-", .. }, number] if number.kind == TokenKind::Number)
}

fn is_list(term: Term) -> bool {
    term.first().is_some_and(|token| token.text == "[")
}

fn find_variable<'a>(fact: &Compound<'a>) -> Option<&'a Token<'a>> {
    fact.arguments.iter().copied().flatten().find(|token| token.kind == TokenKind::Variable)
}

/// Returns the role of the predicate whose first fact without variables is `fact`.
fn classify(fact: &Compound) -> Role {
    let name = fact.name.strip_prefix("is_").unwrap_or(fact.name);
    let kind = match name.trim_end_matches(|symbol: char| symbol.is_ascii_digit()) {
        "init" => Some(ColumnKind::From),
        "final" | "final_state" | "isGoal" | "finish" => Some(ColumnKind::To),
        "coord" | "coordinate" | "at" => Some(ColumnKind::Position),
        name => ColumnKind::from_name(name),
    };
    match (kind, &fact.arguments[..]) {
        (_, [first, ..]) if is_list(first) => Role::Other,
        (Some(ColumnKind::From), [_]) => Role::Start,
        (Some(ColumnKind::To), [_]) => Role::Goal,
        (Some(ColumnKind::Name), [_]) => Role::Vertex,
        (_, [] | [_]) => Role::Other,
        (Some(ColumnKind::H), [_, _] | [_, _, _]) => Role::H,
        (Some(ColumnKind::Position | ColumnKind::Name), [_, x, y]) if is_number(x) && is_number(y) => Role::Position,
        (_, [node, value]) if !is_number(node) && is_number(value) => Role::VertexValue,
        _ => Role::Edge,
    }
}

/// Groups the facts among `clauses` by predicate, in order of appearance.
pub fn group_facts<'a>(clauses: &'a [Clause<'a>]) -> Vec<Predicate<'a>> {
    let mut predicates: Vec<Predicate> = Vec::new();
    let mut indices = FxHashMap::default();
    // `h(a, 3) :- !.` is also a fact.
    for Clause { head, .. } in
        clauses.iter().filter(|clause| matches!(clause.body, [] | [Token { text: "!" | "true", .. }]))
    {
        let index = *indices.entry(head.signature()).or_insert(predicates.len());
        if index == predicates.len() {
            predicates.push(Predicate { signature: head.signature(), role: Role::Other, facts: Vec::new() });
        }
        predicates[index].facts.push(head);
    }
    for predicate in &mut predicates {
        predicate.role = predicate
            .facts
            .iter()
            .find(|fact| find_variable(fact).is_none())
            .map_or(Role::Other, |fact| classify(fact));
    }
    predicates
}

/// Fails if `fact` has a variable, which is usually a name with a capital letter.
pub fn reject_variable(fact: &Compound) -> Result<(), ParseError> {
    find_variable(fact).map_or(Ok(()), |variable| {
        Err(at_line(variable.line)(create_message_error("import.prolog.variable", variable.text)))
    })
}

/// Returns the successors that the edge `fact` lists, each with its cost.
fn list_successors<'a>(fact: &Compound<'a>) -> Option<Vec<(Term<'a>, Option<Term<'a>>)>> {
    let parse_item = |item: Term<'a>| {
        let inner = split_brackets(item).filter(|(_, rest)| rest.is_empty()).map_or(item, |(inner, _)| inner);
        match split_term(inner, &[",", "-", "/", ":"])[..] {
            [to @ [_]] => Some((to, None)),
            [cost, to] if is_number(cost) && !is_number(to) => Some((to, Some(cost))),
            [to, cost] => Some((to, Some(cost))),
            _ => None,
        }
    };
    match fact.arguments[..] {
        [_, list] if is_list(list) => match split_brackets(list)? {
            ([], []) => Some(Vec::new()),
            (items, []) => split_term(items, &[","]).into_iter().map(parse_item).collect(),
            _ => None,
        },
        [_, to] => Some(vec![(to, None)]),
        [from, cost, to] if is_number(cost) && !is_number(to) && !is_number(from) => Some(vec![(to, Some(cost))]),
        [from, to, cost] if is_number(from) || !is_number(to) => Some(vec![(to, Some(cost))]),
        _ => None,
    }
}

impl Predicate<'_> {
    /// Adds the facts to `builder` according to the role. Edges are two-way if `is_symmetric`.
    pub fn add_facts(&self, builder: &mut GraphBuilder, is_symmetric: bool) -> Result<(), ParseError> {
        let h_goal = self.select_h_goal(builder)?;
        for fact in &self.facts {
            // `h(_, 0).` states the default.
            if self.role == Role::H
                && fact.arguments.last().is_some_and(|h| format_term(h) == "0")
                && find_variable(fact).is_some()
            {
                continue;
            }
            reject_variable(fact)?;
            if h_goal.as_ref().is_none_or(|goal| *goal == format_term(fact.arguments[1])) {
                self.add_fact(builder, fact, is_symmetric).map_err(at_line(fact.line))?;
            }
        }
        Ok(())
    }

    /// Returns the goal whose estimates apply, if the facts have the form `h(Node, Goal, Estimate)`.
    fn select_h_goal(&self, builder: &GraphBuilder) -> Result<Option<String>, ParseError> {
        if self.role != Role::H || self.signature.1 != 3 {
            return Ok(None);
        }
        let mut targets =
            self.facts.iter().filter(|fact| find_variable(fact).is_none()).map(|fact| format_term(fact.arguments[1]));
        let first = targets.next();
        match builder.graph.goals[..] {
            [goal] => Ok(Some(builder.graph.vertex(goal).name.clone())),
            [] if targets.all(|target| Some(&target) == first.as_ref()) => Ok(first),
            _ => Err(at_line(self.facts[0].line)(create_message_error("import.prolog.h_goal", self.signature.0))),
        }
    }

    fn add_fact(&self, builder: &mut GraphBuilder, fact: &Compound, is_symmetric: bool) -> Result<(), ParseErrorKind> {
        let name = format_term(fact.arguments[0]);
        let argument = |index: usize| format_term(fact.arguments[index]);
        let vertex: VertexId = match (self.role, builder.find(&name)) {
            (Role::H | Role::VertexValue | Role::Position, None) => {
                builder.warnings.add_text(WarningKind::UnknownVertex, &name);
                return Ok(());
            }
            _ => builder.get_or_add_vertex(&name)?,
        };
        match self.role {
            Role::Edge => {
                for (to, cost) in
                    list_successors(fact).ok_or_else(|| create_message_error("import.prolog.edge", fact.name))?
                {
                    let to = builder.get_or_add_vertex(&format_term(to))?;
                    let cost = cost.map(|cost| parse_cost(&format_term(cost))).transpose()?;
                    builder.add_edge([vertex, to], cost, !is_symmetric, fact.line)?;
                }
                Ok(())
            }
            Role::Start => builder.add_start(vertex),
            Role::Goal => builder.add_goal(vertex),
            Role::H | Role::VertexValue => {
                builder.set_h(vertex, parse_cost(&argument(fact.arguments.len() - 1))?, fact.line)
            }
            Role::Position => builder.set_position(
                vertex,
                Position { x: parse_coordinate(&argument(1))?, y: -parse_coordinate(&argument(2))? },
            ),
            Role::Vertex | Role::Other => Ok(()),
        }
    }
}
