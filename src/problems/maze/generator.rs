//! Seeded maze generation. It uses only 32-bit integers from PCG, so every platform generates the same maze.

use super::space::OFFSETS;
use super::{Cell, Grid, Maze, Terrain};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use std::collections::VecDeque;
use std::rc::Rc;

/// The percentage of a perfect maze's remaining inner walls that [`MazeKind::Loops`] removes.
const LOOP_PERCENT: u32 = 20;
const SCATTERED_WALL_PERCENT: u32 = 28;
/// The cost of each eighth of the range of the noise, as a symbol of [`Terrain::from_char`].
const TERRAIN_SYMBOLS: [char; 8] = ['.', '.', '.', '.', '3', '5', '9', '9'];

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum MazeKind {
    /// Exactly one path joins any two free cells.
    Perfect,
    Loops,
    Scattered,
    /// Regions of higher cost, and no walls.
    Terrain,
}

fn sample_below(rng: &mut Pcg32, bound: u32) -> u32 {
    rng.next_u32() % bound
}

/// Carves a spanning tree of the cells with two even coordinates, by randomized depth-first search.
fn generate_perfect_maze(width: u16, height: u16, rng: &mut Pcg32) -> Grid {
    let mut grid = Grid::from_fn(width, height, |_| Terrain::WALL);
    let mut stack = vec![Cell::default()];
    grid.set(Cell::default(), Terrain::FREE);
    while let Some(&cell) = stack.last() {
        // If a side is even, a passage into its last row or column has no cell beyond it, and is a dead end.
        let passages = OFFSETS[..4].iter().map(|&offset| (cell.offset(offset), cell.offset(offset).offset(offset)));
        let candidates: Vec<(Cell, Cell)> = passages
            .filter(|&(passage, next)| grid.contains(passage) && !grid.is_free(passage) && !grid.is_free(next))
            .collect();
        if candidates.is_empty() {
            stack.pop();
            continue;
        }
        let (passage, next) = candidates[sample_below(rng, candidates.len() as u32) as usize];
        grid.set(passage, Terrain::FREE);
        if grid.contains(next) {
            grid.set(next, Terrain::FREE);
            stack.push(next);
        }
    }
    grid
}

fn add_loops(grid: &Grid, rng: &mut Pcg32) -> Grid {
    Grid::from_fn(grid.width(), grid.height(), |cell| {
        let is_passage = cell.x % 2 != cell.y % 2;
        if is_passage && sample_below(rng, 100) < LOOP_PERCENT { Terrain::FREE } else { grid.terrain(cell) }
    })
}

/// Removes the fewest walls that connect `start` to `goal` by straight moves, found by 0-1 breadth-first search.
fn connect_cells(grid: &mut Grid, start: Cell, goal: Cell) {
    let mut parents = vec![None; grid.cells().len()];
    parents[grid.index(start)] = Some(start);
    let mut queue = VecDeque::from([start]);
    while let Some(cell) = queue.pop_front() {
        for next in OFFSETS[..4].iter().map(|&offset| cell.offset(offset)) {
            if grid.contains(next) && parents[grid.index(next)].is_none() {
                parents[grid.index(next)] = Some(cell);
                if grid.is_free(next) { queue.push_front(next) } else { queue.push_back(next) }
            }
        }
    }
    let mut cell = goal;
    grid.set(start, Terrain::FREE);
    while cell != start {
        grid.set(cell, Terrain::FREE);
        cell = parents[grid.index(cell)].unwrap_or(start);
    }
}

/// Generates costs from value noise: random values on a coarse lattice, interpolated bilinearly.
fn generate_terrain(width: u16, height: u16, rng: &mut Pcg32) -> Grid {
    let spacing = u32::from(width.max(height) / 10).clamp(3, 32);
    let lattice_width = u32::from(width) / spacing + 2;
    let lattice_size = lattice_width * (u32::from(height) / spacing + 2);
    let lattice: Vec<u32> = (0..lattice_size).map(|_| sample_below(rng, 256)).collect();
    Grid::from_fn(width, height, |cell| {
        let (x, y) = (u32::from(cell.x), u32::from(cell.y));
        let interpolate_row = |row: u32| {
            let index = (row * lattice_width + x / spacing) as usize;
            lattice[index] * (spacing - x % spacing) + lattice[index + 1] * (x % spacing)
        };
        let sum =
            interpolate_row(y / spacing) * (spacing - y % spacing) + interpolate_row(y / spacing + 1) * (y % spacing);
        Terrain::from_char(TERRAIN_SYMBOLS[(sum / (spacing * spacing) / 32) as usize]).unwrap_or(Terrain::FREE)
    })
}

/// Returns a solvable maze with the size and moves of `template`. Its cells, start and goal depend only on `kind`,
/// `seed` and that size.
pub fn generate_maze(template: &Maze, kind: MazeKind, seed: u32) -> Maze {
    let (width, height) = (template.grid.width(), template.grid.height());
    let rng = &mut Pcg32::new(seed.into(), 1);
    let (start, mut goal) = match kind {
        MazeKind::Perfect | MazeKind::Loops => (Cell::default(), Cell { x: width - 1, y: height - 1 }),
        MazeKind::Scattered | MazeKind::Terrain => {
            (Cell { x: width / 8, y: height / 3 }, Cell { x: width - 1 - width / 8, y: height - 1 - height / 3 })
        }
    };
    let grid = match kind {
        MazeKind::Perfect => generate_perfect_maze(width, height, rng),
        MazeKind::Loops => add_loops(&generate_perfect_maze(width, height, rng), rng),
        MazeKind::Scattered => {
            let mut grid = Grid::from_fn(width, height, |_| {
                if sample_below(rng, 100) < SCATTERED_WALL_PERCENT { Terrain::WALL } else { Terrain::FREE }
            });
            connect_cells(&mut grid, start, goal);
            grid
        }
        MazeKind::Terrain => generate_terrain(width, height, rng),
    };
    // The last corner of a carved maze is a wall if both sides are even.
    if !grid.is_free(goal) {
        goal.x -= 1;
    }
    Maze { grid: Rc::new(grid), start: Some(start), goal: Some(goal), ..*template }
}
