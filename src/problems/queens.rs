//! N queens, placed a row at a time. A state is the list of their columns.

use super::definition::unit_edge;
use super::{BuiltinHeuristic, Naming, ProblemDefinition, ProblemMetadata, StateSpace, ValidationError, packed_list};
use crate::i18n::Message;
use crate::search::{Cost, Edge, Operator, StateId};
use std::ops::RangeInclusive;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Queens {
    /// Within [`Queens::SIZES`].
    pub size: u32,
}

impl Queens {
    pub const SIZES: RangeInclusive<u32> = 1..=20;

    /// Returns the zero-based column of each queen in `state`, from the top row down.
    pub fn columns(state: StateId) -> impl Iterator<Item = usize> + Clone {
        packed_list::unpack(state)
    }

    /// Returns `true` if a queen in `state` attacks the square at `row` and `column`. `row` must be below all queens.
    pub fn is_attacked(state: StateId, row: usize, column: usize) -> bool {
        Queens::columns(state)
            .enumerate()
            .any(|(queen_row, queen_column)| queen_column == column || queen_column.abs_diff(column) == row - queen_row)
    }
}

impl ProblemDefinition for Queens {
    fn metadata() -> ProblemMetadata {
        let heuristics = &[BuiltinHeuristic::QueensLeft, BuiltinHeuristic::Exact, BuiltinHeuristic::Zero];
        ProblemMetadata {
            naming: Naming::Long,
            has_equal_cost_solutions: true,
            ..ProblemMetadata::new("queens", heuristics)
        }
    }

    fn state_space(self: Rc<Self>) -> Result<Rc<dyn StateSpace>, ValidationError> {
        Ok(self)
    }

    fn name(&self, state: StateId) -> String {
        format!("({})", Queens::columns(state).map(|column| (column + 1).to_string()).collect::<Vec<_>>().join(","))
    }

    fn describe_operators(&self) -> Vec<Message> {
        vec![Message::new("queens.operators").count(self.size)]
    }

    fn describe_operator(&self, operator: Operator) -> Option<Message> {
        Some(Message::new("queens.column").count(operator.0 + 1))
    }

    fn edge_label(&self, operator: Operator) -> Option<Message> {
        Some(Message::verbatim(operator.0 + 1))
    }

    fn consistency_factor(&self, _: BuiltinHeuristic) -> Option<u32> {
        Some(1)
    }
}

impl StateSpace for Queens {
    fn starts(&self) -> Vec<StateId> {
        vec![packed_list::EMPTY]
    }

    fn is_goal(&self, state: StateId) -> bool {
        Queens::columns(state).count() == self.size as usize
    }

    fn successors(&self, state: StateId) -> Vec<Edge<StateId>> {
        let row = Queens::columns(state).count();
        let safe_columns = (0..self.size as usize).filter(|&column| !Queens::is_attacked(state, row, column));
        safe_columns.map(|column| unit_edge(packed_list::append(state, column), column)).collect()
    }

    fn estimate(&self, _: BuiltinHeuristic, state: StateId) -> Cost {
        Cost::from_integer(self.size - Queens::columns(state).count() as u32)
    }

    /// An expansion tests each column against each queen, and yields about one successor.
    fn work_unit_nanos(&self) -> u32 {
        2 * self.size * self.size
    }
}
