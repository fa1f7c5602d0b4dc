//! Baseline implementations on the `pathfinding` crate, optimized with packed states, h by table lookup and no
//! allocation.

use pathfinding::prelude::{astar, bfs, dijkstra, idastar};
use searchlab::problems::graph::{Graph, StraightLine, VertexId};
use searchlab::problems::maze::{Cell, Maze};
use searchlab::problems::puzzle::{Move, Puzzle};
use std::hash::{Hash, Hasher};

/// `tiles` has four bits per cell. The other fields are derived from it, so only `tiles` is hashed and compared.
#[derive(Clone, Copy, Eq)]
struct State {
    tiles: u64,
    blank: u8,
    h: u8,
}

impl PartialEq for State {
    fn eq(&self, other: &State) -> bool {
        self.tiles == other.tiles
    }
}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.tiles);
    }
}

pub struct PuzzleBaseline {
    start: State,
    goal: u64,
    neighbours: [Vec<u8>; 16],
    /// Manhattan distances to the goal, indexed by tile, then cell.
    distance: [[u8; 16]; 16],
}

impl PuzzleBaseline {
    pub fn new(Puzzle { start, goal, .. }: &Puzzle) -> PuzzleBaseline {
        let shape = start.shape();
        let pack = |tiles: &[u8]| tiles.iter().rfold(0, |packed, &tile| packed << 4 | u64::from(tile));
        let list_neighbours =
            |cell| Move::LURD.iter().filter_map(|&to| Some(shape.neighbour(cell, to)? as u8)).collect();
        let row = |tile: usize| std::array::from_fn(|cell| shape.distance(cell, goal.cell_of(tile as u8)) as u8);
        let distance: [[u8; 16]; 16] = std::array::from_fn(|tile| if tile == 0 { [0; 16] } else { row(tile) });
        let h = start.tiles().iter().enumerate().map(|(cell, &tile)| distance[usize::from(tile)][cell]).sum();
        let start = State { tiles: pack(start.tiles()), blank: start.blank_cell() as u8, h };
        PuzzleBaseline { start, goal: pack(goal.tiles()), neighbours: std::array::from_fn(list_neighbours), distance }
    }

    fn successors(&self, State { tiles, blank, h }: State) -> impl Iterator<Item = State> {
        self.neighbours[usize::from(blank % 16)].iter().map(move |&from| {
            let tile = tiles >> (4 * from) & 15;
            let distance = &self.distance[tile as usize];
            let h = h + distance[usize::from(blank % 16)] - distance[usize::from(from % 16)];
            State { tiles: tiles ^ tile << (4 * from) ^ tile << (4 * blank), blank: from, h }
        })
    }

    pub fn bfs(&self) -> Option<f64> {
        let path = bfs(&self.start, |&state| self.successors(state), |state| state.tiles == self.goal);
        path.map(|path| (path.len() - 1) as f64)
    }

    pub fn astar(&self) -> Option<f64> {
        let successors = |&state: &State| self.successors(state).map(|next| (next, 1u32));
        let found = astar(&self.start, successors, |state| state.h.into(), |state| state.tiles == self.goal);
        found.map(|(_, cost)| cost.into())
    }

    pub fn idastar(&self) -> Option<f64> {
        let successors = |&state: &State| self.successors(state).map(|next| (next, 1u32));
        let found = idastar(&self.start, successors, |state| state.h.into(), |state| state.tiles == self.goal);
        found.map(|(_, cost)| cost.into())
    }
}

/// Costs are in millionths.
pub struct GraphBaseline {
    edge_offsets: Vec<usize>,
    edges: Vec<(u32, u64)>,
    /// Scaled so that a distance is an admissible h.
    points: Vec<(f64, f64)>,
}

impl GraphBaseline {
    pub fn new(graph: &Graph, line: &StraightLine) -> GraphBaseline {
        let mut edges: Vec<_> = graph.directed_edges().collect();
        edges.sort_by_key(|edge| edge.0);
        let scale = line.factor() * 1e6;
        let positions = graph.vertices.iter().filter_map(|vertex| vertex.position);
        GraphBaseline {
            edge_offsets: (0..=graph.vertices.len())
                .map(|vertex| edges.partition_point(|edge| edge.0.index() < vertex))
                .collect(),
            edges: edges
                .iter()
                .map(|(_, to, edge_id)| (to.0, graph.edges[edge_id.index()].cost.millionths()))
                .collect(),
            points: positions.map(|position| (position.x * scale, position.y * scale)).collect(),
        }
    }

    fn successors(&self, vertex: u32) -> impl Iterator<Item = (u32, u64)> {
        self.edges[self.edge_offsets[vertex as usize]..self.edge_offsets[vertex as usize + 1]].iter().copied()
    }

    pub fn dijkstra(&self, start: VertexId, goal: VertexId) -> Option<f64> {
        dijkstra(&start.0, |&vertex| self.successors(vertex), |&vertex| vertex == goal.0)
            .map(|(_, cost)| cost as f64 / 1e6)
    }

    pub fn astar(&self, start: VertexId, goal: VertexId) -> Option<f64> {
        let (goal_x, goal_y) = self.points[goal.index()];
        let h = |&vertex: &u32| {
            let (x, y) = self.points[vertex as usize];
            ((x - goal_x).powi(2) + (y - goal_y).powi(2)).sqrt() as u64
        };
        astar(&start.0, |&vertex| self.successors(vertex), h, |&vertex| vertex == goal.0)
            .map(|(_, cost)| cost as f64 / 1e6)
    }
}

/// An 8-connected grid whose free cells cost 1, in millionths. A border of walls makes bounds checks unnecessary.
pub struct MazeBaseline {
    is_free: Vec<bool>,
    width: u32,
}

impl MazeBaseline {
    const DIAGONAL: u64 = 1_414_214;

    pub fn new(Maze { grid, .. }: &Maze) -> MazeBaseline {
        let row = |y| (0..grid.width() + 2).map(move |x| grid.is_free(Cell { x, y }.offset((-1, -1))));
        MazeBaseline { is_free: (0..grid.height() + 2).flat_map(row).collect(), width: u32::from(grid.width()) + 2 }
    }

    pub fn astar(&self, start: Cell, goal: Cell) -> Option<f64> {
        let [start, goal] = [start, goal].map(|cell| (u32::from(cell.y) + 1) * self.width + u32::from(cell.x) + 1);
        let is_free = |cell: u32| self.is_free[cell as usize];
        let successors = |&cell: &u32| {
            let neighbours = [cell - 1, cell - self.width, cell + 1, cell + self.width];
            let mut edges = [(0, 0); 8];
            let mut count = 0;
            for (direction, to) in neighbours.into_iter().enumerate().filter(|&(_, to)| is_free(to)) {
                let next_neighbour = neighbours[(direction + 1) % 4];
                let diagonal = to + next_neighbour - cell;
                edges[count % 8] = (to, 1_000_000);
                edges[(count + 1) % 8] = (diagonal, MazeBaseline::DIAGONAL);
                count += 1 + usize::from(is_free(next_neighbour) && is_free(diagonal));
            }
            edges.into_iter().take(count)
        };
        let (goal_x, goal_y) = (goal % self.width, goal / self.width);
        let h = |&cell: &u32| {
            let (dx, dy) = ((cell % self.width).abs_diff(goal_x), (cell / self.width).abs_diff(goal_y));
            1_000_000 * u64::from(dx.abs_diff(dy)) + MazeBaseline::DIAGONAL * u64::from(dx.min(dy))
        };
        astar(&start, successors, h, |&cell| cell == goal).map(|(_, cost)| cost as f64 / 1e6)
    }
}
