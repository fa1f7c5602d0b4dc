//! The state and the heuristic that the "Why h" panel explains.

use super::{Explorer, SelectionTarget};
use crate::i18n::Message;
use crate::problems::{Heuristic, Term};
use crate::search::{Cost, Node, NodeId, StateId, Status};

pub struct ExplanationSubject {
    /// `h`, or the variable of an f formula that uses a heuristic by its name instead.
    pub symbol: &'static str,
    pub heuristic: Heuristic,
    pub state: StateId,
    /// `None` for a selected vertex, and in the replay of a solution.
    pub node: Option<Node>,
    /// Says which node or state this is.
    pub caption: Message,
}

impl ExplanationSubject {
    /// Returns the selected node or vertex of `explorer`, or else the node last removed from OPEN, or else the start.
    /// Returns `None` if the search uses no heuristic. The result never depends on a later step.
    pub fn new(explorer: &Explorer) -> Option<ExplanationSubject> {
        let frame = explorer.frame().filter(|_| explorer.settings().mode.shows_search())?;
        let (symbol, heuristic) = find_used_heuristic(explorer)?;
        let describe_node = |id, default_key| {
            let node = frame.node(id);
            let caption = match node.status {
                Status::Closed(number) => Message::new("explanation.node").count(number),
                _ => Message::new(default_key),
            };
            (node.state, Some(node), caption)
        };
        let latest_node = frame.current().or_else(|| Some(frame.run.step_record(frame.last_completed_step())?.node));
        let (state, node, caption) = match (explorer.replayed_node(), explorer.selection().selected, latest_node) {
            (Some(id), ..) => (frame.run.state(id), None, Message::new("explanation.current")),
            (_, Some(SelectionTarget::Node(id)), _) if frame.exists(id) => describe_node(id, "explanation.selected"),
            (_, Some(SelectionTarget::Vertex(_)), _) if let Some(state) = explorer.selected_state() => {
                (state, None, Message::new("explanation.selected"))
            }
            (.., Some(id)) => describe_node(id, "explanation.current"),
            _ => describe_node(Some(NodeId::new(0)).filter(|&id| frame.exists(id))?, "explanation.start"),
        };
        Some(ExplanationSubject { symbol, heuristic, state, node, caption })
    }

    /// Returns the value of the heuristic if the search has stored it.
    pub fn stored_value(&self) -> Option<Cost> {
        self.node.filter(|_| self.symbol == "h").map(|node| node.h)
    }
}

/// Returns the symbol and the definition of the heuristic on which the order of the search depends.
fn find_used_heuristic(explorer: &Explorer) -> Option<(&'static str, Heuristic)> {
    let scenario = explorer.scenario();
    let heuristic = explorer.displayed_heuristic()?;
    let kind = scenario.problem.kind();
    let Some(f) = scenario.strategy.formula() else { return Some(("h", heuristic)) };
    let terms: Vec<Term> = kind.bind_f(&f).ok()?.inputs().collect();
    if terms.contains(&Term::ScenarioHeuristic) {
        return Some(("h", heuristic));
    }
    let term = terms.into_iter().find(|term| matches!(term, Term::Named(_) | Term::Sequence))?;
    let (symbol, _) = kind.f_variables().into_iter().find(|variable| variable.1 == term)?;
    Some((symbol, if let Term::Named(builtin) = term { builtin.into() } else { kind.parse_h(symbol).ok()? }))
}
