//! The search representation of a maze.

use super::{Cell, Connectivity, Grid, Terrain};
use crate::problems::{BuiltinHeuristic, StateSpace};
use crate::search::{Cost, Edge, Operator, Problem, StateId};
use std::rc::Rc;

/// The offset of each direction, in operator order. Diagonal `4 + i` lies between directions `i` and `(i + 1) % 4`.
pub const OFFSETS: [(i16, i16); 8] = [(-1, 0), (0, -1), (1, 0), (0, 1), (-1, -1), (1, -1), (1, 1), (-1, 1)];

/// The lowest bit of each byte.
const BYTE_LOW_BITS: u64 = u64::MAX / 255;

const STRAIGHT: u64 = Cost::ONE.millionths();
/// √2 in millionths. It is rounded up, so the straight line never overestimates.
pub const DIAGONAL: u64 = 1_414_214;

pub struct MazeSpace {
    pub grid: Rc<Grid>,
    pub start: Cell,
    pub goal: Cell,
    pub moves: Connectivity,
    /// The result of [`super::MoveOrder::build_sequence_table`], which makes every move order equally fast.
    pub move_sequences: [u32; 256],
    pub heuristic: BuiltinHeuristic,
}

/// A cell, with the direction of the incoming move packed into the high bits of `y`.
#[derive(Clone, Copy, Default)]
pub struct PackedCell(Cell);

impl PackedCell {
    const Y_BITS: u32 = 12;
    /// The direction of a start state. It disables parent pruning.
    const NO_DIRECTION: usize = 8;

    #[inline(always)]
    fn new(cell: Cell, direction: usize) -> PackedCell {
        PackedCell(Cell { y: cell.y | (direction as u16) << PackedCell::Y_BITS, ..cell })
    }

    fn without_direction(cell: Cell) -> PackedCell {
        PackedCell::new(cell, PackedCell::NO_DIRECTION)
    }

    #[inline(always)]
    fn cell(self) -> Cell {
        Cell { y: self.0.y % (1 << PackedCell::Y_BITS), ..self.0 }
    }

    #[inline(always)]
    fn direction(self) -> usize {
        usize::from(self.0.y >> PackedCell::Y_BITS)
    }
}

/// Indexed by incoming direction: a bit mask of the moves to the parent cell and to the cells that share a side with
/// it.
const PRUNED_MOVES: [u8; 16] = [0x64, 0xC8, 0x91, 0x32, 0x4C, 0x89, 0x13, 0x26, 0, 0, 0, 0, 0, 0, 0, 0];

impl MazeSpace {
    /// Returns the costs of the neighbours of `cell`, in the order of [`OFFSETS`]. A wall is 0.
    #[inline(always)]
    fn neighbour_costs(&self, cell: Cell) -> [u8; 8] {
        match self.grid.neighbourhood(cell) {
            Some([up, middle, dy]) => {
                let cost = Terrain::cost;
                [
                    cost(middle[0]),
                    cost(up[1]),
                    cost(middle[2]),
                    cost(dy[1]),
                    cost(up[0]),
                    cost(up[2]),
                    cost(dy[2]),
                    cost(dy[0]),
                ]
            }
            None => self.neighbour_costs_at_border(cell),
        }
    }

    #[inline(never)]
    fn neighbour_costs_at_border(&self, cell: Cell) -> [u8; 8] {
        OFFSETS.map(|offset| self.grid.terrain(cell.offset(offset)).cost())
    }

    /// Returns `heuristic` at `cell`: the distance to the goal if every cell were free with cost 1.
    #[inline(always)]
    fn distance(&self, heuristic: BuiltinHeuristic, cell: Cell) -> Cost {
        let (dx, dy) = (u64::from(cell.x.abs_diff(self.goal.x)), u64::from(cell.y.abs_diff(self.goal.y)));
        Cost::from_millionths(match heuristic {
            BuiltinHeuristic::Manhattan => STRAIGHT * (dx + dy),
            BuiltinHeuristic::Octile => STRAIGHT * dx.max(dy) + (DIAGONAL - STRAIGHT) * dx.min(dy),
            BuiltinHeuristic::StraightLine => ((dx * dx + dy * dy) * STRAIGHT * STRAIGHT).isqrt(),
            _ => 0,
        })
    }
}

fn to_state_edge(Edge { to, cost, operator }: Edge<PackedCell>) -> Edge<StateId> {
    Edge { to: to.cell().state(), cost, operator }
}

impl Problem for MazeSpace {
    type State = PackedCell;
    type PathCost = Cost;
    const RANKED: bool = true;
    const NAME_BITS: u32 = u32::BITS;

    fn starts(&self) -> Vec<PackedCell> {
        vec![PackedCell::without_direction(self.start)]
    }

    fn goals(&self) -> Option<Vec<PackedCell>> {
        Some(vec![PackedCell::without_direction(self.goal)])
    }

    #[inline(always)]
    fn is_goal(&self, state: PackedCell) -> bool {
        state.cell() == self.goal
    }

    fn successors(&self, state: PackedCell) -> impl Iterator<Item = Edge<PackedCell>> {
        self.pruned_successors(PackedCell::without_direction(state.cell())).1
    }

    #[inline(always)]
    fn pruned_successors(&self, state: PackedCell) -> (usize, impl Iterator<Item = Edge<PackedCell>>) {
        let cell = state.cell();
        let direction = state.direction();
        // One byte per direction.
        let costs = u64::from_le_bytes(self.neighbour_costs(cell));
        let is_free = (costs + 0x7F * BYTE_LOW_BITS) >> 7 & BYTE_LOW_BITS;
        let free = (is_free.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32;
        let straight = free % 16;
        let diagonal =
            if self.moves == Connectivity::Eight { free >> 4 & straight & (straight >> 1 | straight << 3) } else { 0 };
        let legal_moves = straight | diagonal << 4;

        let pruned_moves = legal_moves & u32::from(PRUNED_MOVES[direction]);
        // After a straight move, the parent reaches each side cell diagonally if the corner cell behind it is free.
        // With unit costs that is cheaper, so those successors are pruned too.
        let corners = if direction < 4 && costs == is_free { pruned_moves >> 4 } else { 0 };
        let sides = corners | corners << 1 | corners >> 3;
        let directions = legal_moves & !(pruned_moves | sides & 15);
        let count = directions.count_ones();
        let mut sequence = self.move_sequences[usize::from(directions as u8)];
        let next = move |_| {
            let direction = sequence as usize % 8;
            sequence >>= 4;
            let length = if direction < 4 { STRAIGHT } else { DIAGONAL };
            let cost = Cost::from_millionths(length * (costs >> (8 * direction) & 0xFF));
            Edge {
                to: PackedCell::new(cell.offset(OFFSETS[direction]), direction),
                cost,
                operator: Operator(direction as u32),
            }
        };
        (legal_moves.count_ones() as usize, (0..count).map(next))
    }

    fn typical_cost(&self) -> Option<Cost> {
        Some(Cost::ONE)
    }

    #[inline(always)]
    fn h(&self, state: PackedCell) -> Cost {
        self.distance(self.heuristic, state.cell())
    }

    fn work_unit_nanos(&self) -> u32 {
        if self.heuristic == BuiltinHeuristic::StraightLine { 10 } else { 5 }
    }

    fn integer_h_bound(&self) -> Option<u32> {
        None
    }

    #[inline(always)]
    fn id(&self, state: PackedCell) -> StateId {
        state.cell().state()
    }

    fn name_order(&self, state: PackedCell) -> u128 {
        state.cell().state().0
    }

    fn name(&self, state: StateId) -> String {
        Cell::from_state(state).to_string()
    }

    fn rank_count(&self) -> usize {
        self.grid.cells().len()
    }

    #[inline(always)]
    fn rank(&self, state: PackedCell) -> usize {
        self.grid.index(state.cell())
    }
}

impl StateSpace for MazeSpace {
    fn starts(&self) -> Vec<StateId> {
        vec![self.start.state()]
    }

    fn goals(&self) -> Option<Vec<StateId>> {
        Some(vec![self.goal.state()])
    }

    fn is_goal(&self, state: StateId) -> bool {
        state == self.goal.state()
    }

    fn successors(&self, state: StateId) -> Vec<Edge<StateId>> {
        Problem::successors(self, PackedCell::without_direction(Cell::from_state(state))).map(to_state_edge).collect()
    }

    fn estimate(&self, heuristic: BuiltinHeuristic, state: StateId) -> Cost {
        self.distance(heuristic, Cell::from_state(state))
    }
}
