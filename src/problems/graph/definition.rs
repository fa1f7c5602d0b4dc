//! The [`ProblemDefinition`] and [`StateSpace`] implementations of [`Graph`].

use super::{CsrGraph, EdgeId, Graph, VertexId};
use crate::i18n::Message;
use crate::problems::{
    AnyProblem, BuiltinHeuristic, Heuristic, ProblemDefinition, ProblemMetadata, StateSpace, ValidationError,
};
use crate::search::{Cost, Edge, Operator, SearchConfig, StateId, Timeline};
use std::rc::Rc;

impl ProblemDefinition for Graph {
    fn metadata() -> ProblemMetadata {
        let heuristics =
            &[BuiltinHeuristic::Table, BuiltinHeuristic::StraightLine, BuiltinHeuristic::Exact, BuiltinHeuristic::Zero];
        ProblemMetadata {
            has_unit_costs: false,
            has_map: true,
            states_are_positions: true,
            ..ProblemMetadata::new("romania", heuristics)
        }
    }

    fn state_space(self: Rc<Self>) -> Result<Rc<dyn StateSpace>, ValidationError> {
        Ok(self)
    }

    fn indexed_state_space(self: Rc<Self>) -> Result<Rc<dyn StateSpace>, ValidationError> {
        CsrGraph::new(self).to_state_space()
    }

    fn contains_state(&self, state: StateId) -> Option<bool> {
        Some(state.0 < self.vertices.len() as u128)
    }

    fn name(&self, state: StateId) -> String {
        self.vertex(VertexId::from_state(state)).name.clone()
    }

    fn describe_operators(&self) -> Vec<Message> {
        vec![Message::new("map.operators")]
    }

    fn describe_operator(&self, operator: Operator) -> Option<Message> {
        self.edges.get(EdgeId::from_operator(operator).index())?.action.as_ref().map(Message::verbatim)
    }

    fn edge_label(&self, operator: Operator) -> Option<Message> {
        Some(Message::verbatim(self.edges.get(EdgeId::from_operator(operator).index())?.label()))
    }

    fn cost_range(&self) -> (Cost, Cost) {
        let costs = self.edges.iter().map(|edge| edge.cost);
        (costs.clone().min().unwrap_or(Cost::ONE), costs.max().unwrap_or(Cost::ONE))
    }

    fn default_heuristic(&self) -> Option<BuiltinHeuristic> {
        Some(if self.has_h_table() && !self.is_h_table_stale() {
            BuiltinHeuristic::Table
        } else if self.vertices.iter().all(|vertex| vertex.position.is_some()) {
            BuiltinHeuristic::StraightLine
        } else {
            BuiltinHeuristic::Zero
        })
    }

    fn memory_size(&self) -> usize {
        1 + self.vertices.len() + self.edges.len()
    }

    fn start_search(
        self: Rc<Self>,
        _: &AnyProblem,
        heuristic: Heuristic,
        config: SearchConfig,
    ) -> Result<Box<dyn Timeline>, ValidationError> {
        CsrGraph::new(self).search(heuristic, config)
    }
}

/// Used to enumerate a small graph. Searches use [`CsrGraph`].
impl StateSpace for Graph {
    fn starts(&self) -> Vec<StateId> {
        self.starts.iter().map(|vertex| vertex.state()).collect()
    }

    fn is_goal(&self, state: StateId) -> bool {
        self.goals.contains(&VertexId::from_state(state))
    }

    fn successors(&self, state: StateId) -> Vec<Edge<StateId>> {
        let to_edge = |(_, to, edge): (_, VertexId, EdgeId)| Edge {
            to: to.state(),
            cost: self.edges[edge.index()].cost,
            operator: Operator(edge.0),
        };
        self.directed_edges().filter(|(from, ..)| from.state() == state).map(to_edge).collect()
    }
}
