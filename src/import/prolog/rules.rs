//! Finds what a program's rules say about its edges, without running them.

use super::syntax::{Clause, Compound, Term, Token, TokenKind, parse_compound, split_brackets, split_term};
use rustc_hash::{FxHashMap, FxHashSet};

/// A predicate's name and arity.
pub type Signature<'a> = (&'a str, usize);

impl<'a> Compound<'a> {
    pub fn signature(&self) -> Signature<'a> {
        (self.name, self.arguments.len())
    }

    /// Returns the argument at `index` if it is a named variable.
    fn variable(&self, index: usize) -> Option<&'a str> {
        let [Token { kind: TokenKind::Variable, text, .. }] = self.arguments.get(index)? else { return None };
        (!text.starts_with('_')).then_some(text)
    }

    fn endpoint_variables(&self) -> Option<[&'a str; 2]> {
        Some([self.variable(0)?, self.variable(1)?])
    }
}

/// Returns the alternatives of the disjunction `body`, which may be in parentheses.
fn split_alternatives<'a>(body: Term<'a>) -> Vec<Term<'a>> {
    match split_brackets(body) {
        Some((inner, [])) if body[0].text == "(" => split_term(inner, &[";"]),
        _ => split_term(body, &[";"]),
    }
}

/// Returns the goal of `alternative` if it has only one, apart from cuts and inequalities of variables, and that goal
/// relates the same two nodes as `head` and supplies its other arguments.
fn find_forwarded_goal<'a>(head: &Compound, alternative: Term<'a>) -> Option<Compound<'a>> {
    let mut goals = split_term(alternative, &[","]);
    goals.retain(|goal| match goal {
        [only] => only.text != "!",
        [_, operator, Token { kind: TokenKind::Variable, .. }] => !matches!(operator.text, "\\=" | "\\=="),
        _ => true,
    });
    let [goal] = goals[..] else { return None };
    let (goal, []) = parse_compound(goal)? else { return None };
    let [from, to] = head.endpoint_variables()?;
    let has_same_cost = head.arguments.len() == 2 || head.variable(2).is_some() && head.variable(2) == goal.variable(2);
    let is_unweighted = goal.arguments.len() == 2 && matches!(head.arguments[2..], [[Token { text: "1", .. }]]);
    ([[from, to], [to, from]].contains(&goal.endpoint_variables()?) && (has_same_cost || is_unweighted)).then_some(goal)
}

/// Returns the compounds anywhere in `term` that have two variables as their first arguments, with their offsets.
fn find_goals<'a>(term: Term<'a>) -> impl Iterator<Item = (usize, Compound<'a>, [&'a str; 2])> {
    (0..term.len()).filter_map(move |offset| {
        let (goal, _) = parse_compound(&term[offset..])?;
        let variables = goal.endpoint_variables()?;
        Some((offset, goal, variables))
    })
}

#[derive(Default)]
pub struct RuleSummary<'a> {
    /// The predicates that some rule follows in both directions.
    pub symmetric: FxHashSet<Signature<'a>>,
    /// For each head, the predicates whose edges it passes on unchanged.
    pub forwarded: FxHashMap<Signature<'a>, Vec<Signature<'a>>>,
    /// The line of each head's first rule that does more than pass on edges.
    pub computed: FxHashMap<Signature<'a>, usize>,
}

impl<'a> RuleSummary<'a> {
    pub fn new(clauses: &[Clause<'a>]) -> RuleSummary<'a> {
        let mut summary = RuleSummary::default();
        // Each head with a predicate that it follows in one direction only, and whether that is backward.
        let mut traversals = FxHashSet::default();
        for Clause { head, body } in clauses.iter().filter(|clause| !clause.body.is_empty()) {
            summary.find_symmetric_disjunctions(body);
            for alternative in split_alternatives(body) {
                match find_forwarded_goal(head, alternative) {
                    Some(goal) => summary.forwarded.entry(head.signature()).or_default().push(goal.signature()),
                    None => drop(summary.computed.entry(head.signature()).or_insert(head.line)),
                }
                let Some([source, _]) = head.endpoint_variables() else { continue };
                let goals = find_goals(alternative).filter(|(_, _, variables)| variables.contains(&source));
                let directions: FxHashSet<_> =
                    goals.map(|(_, goal, [_, to])| (goal.signature(), to == source)).collect();
                for &(goal, is_backward) in
                    directions.iter().filter(|&&(goal, is_backward)| !directions.contains(&(goal, !is_backward)))
                {
                    traversals.insert((head.signature(), goal, is_backward));
                }
            }
        }
        for &(head, goal, is_backward) in &traversals {
            if is_backward && (head == goal || traversals.contains(&(head, goal, false))) {
                summary.symmetric.insert(goal);
            }
        }
        let mut pending: Vec<Signature> = summary.symmetric.iter().copied().collect();
        while let Some(head) = pending.pop() {
            pending.extend(
                summary.forwarded.get(&head).into_iter().flatten().filter(|&&goal| summary.symmetric.insert(goal)),
            );
        }
        summary
    }

    /// Records each predicate that occurs in `body` as `edge(X, Y) ; edge(Y, X)`.
    fn find_symmetric_disjunctions(&mut self, body: Term<'a>) {
        for (offset, goal, [from, to]) in find_goals(body) {
            if let Some((_, [Token { text: ";", .. }, rest @ ..])) = parse_compound(&body[offset..])
                && let Some((next, _)) = parse_compound(rest)
                && next.signature() == goal.signature()
                && next.endpoint_variables() == Some([to, from])
            {
                self.symmetric.insert(goal.signature());
            }
        }
    }
}

/// Returns `true` if `rule` derives an edge from one of `edge_predicates` between the same two nodes, but filters it or
/// changes its cost.
pub fn modifies_edges(rule: &Clause, edge_predicates: &[Signature]) -> bool {
    const SUCCESSOR_NAMES: [&str; 10] =
        ["arc", "edge", "move", "s", "succ", "successor", "next", "link", "road", "step"];
    let Some([from, to]) = rule.head.endpoint_variables() else { return false };
    let is_modified = |alternative| {
        find_forwarded_goal(&rule.head, alternative).is_none()
            && find_goals(alternative).any(|(_, goal, variables)| {
                edge_predicates.contains(&goal.signature()) && [[from, to], [to, from]].contains(&variables)
            })
    };
    SUCCESSOR_NAMES.contains(&rule.head.name)
        && rule.head.arguments.len() <= 3
        && split_alternatives(rule.body).into_iter().any(is_modified)
}
