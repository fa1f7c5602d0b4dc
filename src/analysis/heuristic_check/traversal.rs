//! Resumable evaluation of a heuristic over the states and edges of a problem.

use super::accumulator::Accumulator;
use super::report::{ConsistencyViolation, HeuristicSample, Scope};
use crate::problems::graph::Graph;
use crate::problems::puzzle::{MoveTable, Puzzle};
use crate::problems::{Distances, Evaluator, ValidationError};
use crate::search::{Cost, NodeId, Operator, StateId, Timeline};
use std::rc::Rc;

pub enum TraversalKind {
    /// Each vertex, and then each edge.
    Graph { graph: Rc<Graph>, h_star: Rc<Distances>, is_goal: Vec<bool>, h: Vec<Cost> },
    /// Each state of the enumerated state graph, and then each edge.
    Enumerated { h_star: Rc<Distances>, h: Vec<Cost> },
    /// Each board that can be solved, nearest first.
    Boards { move_table: MoveTable, h_star: Rc<Distances> },
    /// The same, to the end of the layer in which the count exceeds `min_state_count`.
    NearGoal { move_table: MoveTable, run: Box<dyn Timeline>, min_state_count: usize, depth: u32 },
}

impl TraversalKind {
    pub fn from_graph(graph: &Rc<Graph>, h_star: Rc<Distances>) -> TraversalKind {
        let mut is_goal = vec![false; graph.vertices.len()];
        for goal in &graph.goals {
            is_goal[goal.index()] = true;
        }
        TraversalKind::Graph { graph: graph.clone(), h_star, is_goal, h: Vec::new() }
    }

    pub fn near_goal(puzzle: &Puzzle, min_state_count: usize) -> TraversalKind {
        TraversalKind::NearGoal {
            move_table: MoveTable::new(puzzle.goal.shape()),
            run: Puzzle::enumerate_from(puzzle.goal),
            min_state_count,
            depth: 0,
        }
    }
}

pub struct Traversal {
    pub kind: TraversalKind,
    pub checker: Checker,
    pub processed_count: usize,
}

pub struct Checker {
    pub first: Evaluator,
    pub second: Option<Evaluator>,
    pub accumulator: Accumulator,
}

impl Checker {
    #[inline]
    fn h(&self, state: StateId) -> Result<Cost, Overflow> {
        self.first.h(state).ok_or(Overflow)
    }

    #[inline]
    fn check_state(
        &mut self,
        state: StateId,
        h_star: Option<Cost>,
        is_goal: bool,
    ) -> Result<HeuristicSample, Overflow> {
        let sample = HeuristicSample { state, h: self.h(state)?, h_star };
        let second = self.second.as_ref().map(|second| second.h(state).ok_or(Overflow)).transpose()?;
        self.accumulator.record_state(sample, is_goal, second);
        Ok(sample)
    }

    /// Checks one edge for consistency. `h_star` is called only for a violation.
    #[inline]
    fn check_edge(
        &mut self,
        [(state, h), (to, h_to)]: [(StateId, Cost); 2],
        cost: Cost,
        operator: Operator,
        h_star: impl Fn() -> Option<Cost>,
    ) {
        if h.saturating_sub(h_to) > cost {
            self.accumulator.record_violation(ConsistencyViolation::Edge {
                from: HeuristicSample { state, h, h_star: h_star() },
                to,
                h_to,
                cost,
                operator,
            });
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{}", ValidationError::Overflow)]
pub struct Overflow;

impl From<Overflow> for ValidationError {
    fn from(_: Overflow) -> ValidationError {
        ValidationError::Overflow
    }
}

impl Traversal {
    /// Advances by about `work` units. Returns the examined scope once the traversal has ended.
    pub fn advance(&mut self, work: u32) -> Result<Option<Scope>, Overflow> {
        // A state or an edge costs about four units of search work.
        for _ in 0..=work / 4 {
            if let Some(scope) = self.step()? {
                return Ok(Some(scope));
            }
            self.processed_count += 1;
        }
        Ok(None)
    }

    #[inline]
    fn step(&mut self) -> Result<Option<Scope>, Overflow> {
        let Traversal { kind, checker, processed_count } = self;
        match kind {
            TraversalKind::Graph { h_star, is_goal, h, .. } if *processed_count < is_goal.len() => {
                let state = StateId(*processed_count as u128);
                h.push(checker.check_state(state, h_star.get(state), is_goal[*processed_count])?.h);
            }
            TraversalKind::Graph { graph, h_star, h, .. } => {
                let index = *processed_count - h.len();
                let Some(edge) = graph.edges.get(index) else { return Ok(Some(Scope::AllStates)) };
                let [from, to] = [edge.from, edge.to].map(|vertex| (vertex.state(), h[vertex.index()]));
                for ends in [[from, to], [to, from]].into_iter().take(if edge.is_directed { 1 } else { 2 }) {
                    checker.check_edge(ends, edge.cost, Operator(index as u32), || h_star.get(ends[0].0));
                }
            }
            TraversalKind::Enumerated { h_star, h } => {
                let Some(state_graph) = h_star.state_graph() else { return Ok(Some(Scope::NotEnumerated)) };
                if let Some(&state) = state_graph.states.get(*processed_count) {
                    h.push(
                        checker
                            .check_state(
                                state,
                                h_star.get(state),
                                state_graph.goals.binary_search(processed_count).is_ok(),
                            )?
                            .h,
                    );
                } else {
                    let Some(arc) = state_graph.edges.get(*processed_count - h.len()) else {
                        return Ok(Some(Scope::AllStates));
                    };
                    let ends = [arc.from, arc.to].map(|index| (state_graph.states[index], h[index]));
                    checker.check_edge(ends, arc.cost, arc.operator, || h_star.get(ends[0].0));
                }
            }
            TraversalKind::Boards { move_table, h_star } => {
                let Some((state, moves)) = h_star.nth_nearest(*processed_count) else {
                    return Ok(Some(Scope::AllStates));
                };
                let source = (state, checker.check_state(state, Some(moves), *processed_count == 0)?.h);
                // Every move joins an even layer to an odd one, so this visits each once and checks both directions.
                if moves.floor() % 2 == 0 && checker.accumulator.needs_edges_from(moves.saturating_sub(Cost::ONE)) {
                    for (direction, next) in move_table.successors(state) {
                        let target = (next, checker.h(next)?);
                        checker.check_edge([source, target], Cost::ONE, direction.operator(), || Some(moves));
                        checker.check_edge([target, source], Cost::ONE, direction.opposite().operator(), || {
                            h_star.get(next)
                        });
                    }
                }
            }
            TraversalKind::NearGoal { move_table, run, min_state_count, depth } => {
                while run.counts(run.step_count()).nodes as usize <= *processed_count {
                    if run.advance(64).is_some() && run.counts(run.step_count()).nodes as usize <= *processed_count {
                        return Ok(Some(Scope::AllStates));
                    }
                }
                let state = run.state(NodeId::new(*processed_count));
                let path_info = run.path_info(NodeId::new(*processed_count), run.step_count());
                if *processed_count >= *min_state_count && path_info.depth > *depth {
                    return Ok(Some(Scope::NearGoal(*depth)));
                }
                *depth = path_info.depth;
                let source = (state, checker.check_state(state, Some(path_info.g), *processed_count == 0)?.h);
                for (direction, next) in move_table.successors(state) {
                    checker.check_edge([source, (next, checker.h(next)?)], Cost::ONE, direction.operator(), || {
                        Some(path_info.g)
                    });
                }
            }
        }
        Ok(None)
    }
}
