//! Reads a graph from Prolog facts. Rules are inspected for what they say about the edges, and never run.

mod facts;
mod rules;
mod syntax;

use super::common::{GraphBuilder, InputFormat, ParseError, ParseErrorKind, WarningKind, at_line};
use super::reader::{Choice, Reader, Reading, Source, Support};
use super::{MAX_MARKUP_BYTES, check_size};
use crate::i18n::Message;
use facts::{Predicate, Role, create_message_error, group_facts, reject_variable};
use rules::{RuleSummary, Signature, modifies_edges};
use rustc_hash::FxHashSet;
use syntax::{Clause, Token, TokenKind, parse_clauses, tokenize};

/// The maximum number of predicates that are offered by themselves for the edges, and for h.
const MAX_CANDIDATES: usize = 4;
/// The number of tokens within which the first clause's head must end.
const MAX_SIGNATURE_TOKENS: usize = 1000;

/// Returns the clauses of `text` and their first line, skipping the declaration sections of Turbo Prolog.
fn skip_declarations(text: &str) -> (&str, usize) {
    let is_word = |token: &Token, words: &[&str]| words.iter().any(|word| token.text.eq_ignore_ascii_case(word));
    let mut tokens = tokenize(text, 1).map_while(Result::ok);
    if tokens.next().is_some_and(|token| is_word(&token, &["domains", "predicates"]))
        && let Some(section) = tokens.find(|token| is_word(token, &["clauses"]))
    {
        return (text.splitn(section.line + 1, '\n').nth(section.line).unwrap_or_default(), section.line + 1);
    }
    (text, 1)
}

fn join_names(predicates: &[&Predicate]) -> String {
    predicates.iter().map(|predicate| predicate.signature.0).collect::<Vec<_>>().join(", ")
}

/// The predicates that hold the edges, the choice that selects them, and its support.
type EdgeOption<'a> = (Vec<&'a Predicate<'a>>, Option<Choice>, Support);

struct Program<'a> {
    clauses: &'a [Clause<'a>],
    predicates: Vec<Predicate<'a>>,
    rules: RuleSummary<'a>,
}

impl<'a> Program<'a> {
    fn filter_by_role(&self, role: Role) -> Vec<&Predicate<'a>> {
        self.predicates.iter().filter(|predicate| predicate.role == role).collect()
    }

    /// Fails if a rule adds edges to `edge_predicates` that are not facts, or changes theirs.
    fn reject_computed_edges(&self, edge_predicates: &[&Predicate]) -> Result<(), ParseError> {
        let create_error = |line, name| Err(at_line(line)(create_message_error("import.prolog.rule", name)));
        for Predicate { signature, .. } in edge_predicates {
            if let Some(&line) = self.rules.computed.get(signature) {
                return create_error(line, signature.0);
            }
        }
        let signatures: Vec<Signature> =
            edge_predicates.iter().take(MAX_CANDIDATES).map(|predicate| predicate.signature).collect();
        let rule = self.clauses.iter().find(|clause| modifies_edges(clause, &signatures));
        rule.map_or(Ok(()), |rule| create_error(rule.head.line, rule.head.name))
    }

    /// Returns the first rule that computes h. A rule that only looks up facts of h, or gives 0, does not.
    fn find_h_rule(&self) -> Option<&Clause<'a>> {
        let is_table = |predicate: &&Predicate| matches!(predicate.role, Role::H | Role::VertexValue);
        let table_names: FxHashSet<&str> =
            self.predicates.iter().filter(is_table).map(|predicate| predicate.signature.0).collect();
        self.clauses.iter().find(|Clause { head, body }| {
            let is_h = matches!(head.name.trim_end_matches(|c: char| c.is_ascii_digit()), "h" | "heuristic");
            let is_zero = matches!(body, [_, Token { text: "is" | "=", .. }, Token { text: "0", .. }])
                || matches!(head.arguments.last(), Some([Token { text: "0", .. }]));
            let is_lookup = body.iter().any(|token| table_names.contains(token.text))
                && body.iter().all(|token| token.text != "is");
            is_h && head.arguments.len() > 1 && body.len() > 1 && !is_zero && !is_lookup
        })
    }

    fn build_graph(
        &self,
        edge_predicates: &[&Predicate],
        h_predicate: Option<&Predicate>,
    ) -> Result<GraphBuilder, ParseError> {
        self.reject_computed_edges(edge_predicates)?;
        let mut builder = GraphBuilder::new(InputFormat::Prolog);
        let [vertices, starts, goals, positions] =
            [Role::Vertex, Role::Start, Role::Goal, Role::Position].map(|role| self.filter_by_role(role));
        let used = [&vertices, edge_predicates, &starts, &goals, &positions, h_predicate.as_slice()].concat();
        for predicate in &used {
            predicate.add_facts(&mut builder, self.rules.symmetric.contains(&predicate.signature))?;
        }
        let is_unused = |predicate: &&Predicate| match predicate.role {
            Role::Edge => edge_predicates.len() == 1 && predicate.signature != edge_predicates[0].signature,
            Role::H | Role::VertexValue => h_predicate.is_none_or(|used| used.signature != predicate.signature),
            role => role == Role::Other && !self.rules.computed.contains_key(&predicate.signature),
        };
        for predicate in self.predicates.iter().filter(is_unused) {
            builder.warnings.add_text(WarningKind::Unused, predicate.signature.0);
        }
        let describe_source = |predicates: &[&Predicate]| {
            Some(Message::new("import.origin.variable").with("name", join_names(predicates)))
        };
        builder.cost_source = describe_source(edge_predicates);
        builder.h_source = describe_source(h_predicate.as_slice());
        builder.position_source = describe_source(&positions);
        Ok(builder)
    }

    /// Returns each set of predicates that may hold the edges, with its choice if there are several.
    fn list_edge_options(&self) -> Result<Vec<EdgeOption<'_>>, ParseError> {
        let mut candidates = self.filter_by_role(Role::Edge);
        // A single fact with rules is the base case of a procedure, such as `factorial(0, 1)`.
        let is_procedure = |predicate: &&Predicate| {
            predicate.facts.len() == 1 && self.rules.computed.contains_key(&predicate.signature)
        };
        if !candidates.iter().all(is_procedure) {
            candidates.retain(|predicate| !is_procedure(predicate));
        }
        if candidates.is_empty() {
            let has_rules = |predicate: &&Predicate| self.rules.computed.contains_key(&predicate.signature);
            self.predicates
                .iter()
                .filter(|predicate| !has_rules(predicate))
                .try_for_each(|predicate| reject_variable(predicate.facts[0]))?;
            return Err(ParseErrorKind::FormatSpecific(Message::new("import.prolog.no_edges")).into());
        } else if candidates.len() == 1 {
            return Ok(vec![(candidates, None, Support::Consistent)]);
        }
        let forwards_all = |(head, goals): (&Signature, &Vec<Signature>)| {
            candidates.iter().all(|predicate| predicate.signature == *head || goals.contains(&predicate.signature))
        };
        let is_union = candidates.len() <= MAX_CANDIDATES && self.rules.forwarded.iter().any(forwards_all);
        let create_choice = |id: &str, predicates: &[&Predicate]| {
            Some(Choice::new(
                format!("edges:{id}"),
                Message::new("import.prolog.edges").with("name", join_names(predicates)),
            ))
        };
        let mut options = Vec::new();
        for &predicate in candidates.iter().take(MAX_CANDIDATES) {
            let (name, arity) = predicate.signature;
            let support = if is_union { Support::OnRequest } else { Support::Consistent };
            options.push((vec![predicate], create_choice(&format!("{name}/{arity}"), &[predicate]), support));
        }
        options.push((candidates.clone(), create_choice("all", &candidates), Support::Consistent));
        Ok(options)
    }

    /// Returns each predicate that may hold h, with its choice if there are several possibilities.
    fn list_h_options(&self) -> Vec<(Option<&Predicate<'a>>, Option<Choice>)> {
        let named = self.filter_by_role(Role::H);
        let is_named = !named.is_empty();
        let candidates = if is_named { named } else { self.filter_by_role(Role::VertexValue) };
        if candidates.len() == usize::from(is_named) {
            return vec![(candidates.first().copied(), None)];
        }
        let options = candidates.into_iter().take(MAX_CANDIDATES).map(|predicate| {
            let (name, arity) = predicate.signature;
            (
                Some(predicate),
                Some(Choice::new(format!("h:{name}/{arity}"), Message::new("import.prolog.h").with("name", name))),
            )
        });
        options
            .chain((!is_named).then(|| (None, Some(Choice::new("h:none", Message::new("import.prolog.no_h"))))))
            .collect()
    }
}

fn read_program(text: &str) -> Result<Vec<Reading>, ParseError> {
    let (text, first_line) = skip_declarations(check_size(text, MAX_MARKUP_BYTES)?);
    let tokens = tokenize(text, first_line).collect::<Result<Vec<_>, _>>()?;
    let clauses = parse_clauses(&tokens)?;
    let program = Program { clauses: &clauses, predicates: group_facts(&clauses), rules: RuleSummary::new(&clauses) };
    let h_rule = program.find_h_rule();
    let mut readings = Vec::new();
    for (edge_predicates, edge_choice, support) in program.list_edge_options()? {
        if let Some(rule) = h_rule {
            let mut reading = Reading::from_graph(InputFormat::Prolog, program.build_graph(&edge_predicates, None));
            reading.choices.extend(edge_choice);
            readings.extend(reading.with_support(support).refuse_computed_h(rule.head.line));
            continue;
        }
        for (h_predicate, h_choice) in program.list_h_options() {
            let mut reading =
                Reading::from_graph(InputFormat::Prolog, program.build_graph(&edge_predicates, h_predicate));
            reading.choices.extend(edge_choice.clone().into_iter().chain(h_choice));
            // An error in one predicate must not cause another to be used silently.
            let is_decisive = reading.content.is_err() && support != Support::OnRequest;
            readings.push(reading.with_support(if is_decisive { Support::Confirmed } else { support }));
        }
    }
    Ok(readings)
}

pub struct PrologReader;

impl Reader for PrologReader {
    /// Tests whether the first clause is a directive, a fact or a rule.
    fn has_signature(&self, text: &str) -> bool {
        let (text, _) = skip_declarations(text);
        let tokens: Vec<Token> = tokenize(text, 1).map_while(Result::ok).take(MAX_SIGNATURE_TOKENS).collect();
        let is_fact_end = |[bracket, end]: &[Token; 2]| bracket.text == ")" && end.kind == TokenKind::End;
        match (syntax::parse_compound(&tokens), &tokens[..]) {
            // A method call such as `f(x).y` continues on the same line.
            (Some((_, [Token { kind: TokenKind::End, line, .. }, rest @ ..])), _) => {
                rest.first().is_none_or(|next| next.line > *line) || rest.array_windows().any(is_fact_end)
            }
            (Some((_, [Token { text: ":-", .. }, ..])), _) => true,
            // The first fact lacks its full stop.
            (Some((head, [next, rest @ ..])), _) => {
                next.text == head.name
                    && syntax::split_brackets(rest)
                        .is_some_and(|(_, after)| after.first().is_some_and(|token| token.kind == TokenKind::End))
            }
            (None, [Token { text: ":-" | "?-", .. }, Token { kind: TokenKind::Atom, .. }, ..]) => true,
            _ => false,
        }
    }

    fn read(&self, source: &Source) -> Vec<Reading> {
        read_program(source.text).unwrap_or_else(|error| vec![Reading::new(InputFormat::Prolog, Err(error))])
    }
}
