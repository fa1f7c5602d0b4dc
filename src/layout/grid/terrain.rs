//! The hatching of cells that cost more than 1. A pattern stays visible over any fill.

use super::Segment;
use crate::layout::{Point, Rect};
use crate::problems::maze::{Grid, Terrain};

/// A range of costs with one pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TerrainLevel {
    Low,
    Medium,
    High,
}

impl TerrainLevel {
    /// Returns `None` for a wall or a cost of 1.
    pub fn from_terrain(terrain: Terrain) -> Option<TerrainLevel> {
        TerrainLevel::from_cost(terrain.cost())
    }

    fn from_cost(cost: u8) -> Option<TerrainLevel> {
        match cost {
            0 | 1 => None,
            2 | 3 => Some(TerrainLevel::Low),
            4..=6 => Some(TerrainLevel::Medium),
            _ => Some(TerrainLevel::High),
        }
    }

    /// Returns each level that occurs in `grid`, with its costs that occur, in increasing order.
    pub fn list_levels(grid: &Grid) -> Vec<(TerrainLevel, Vec<u8>)> {
        let cost_mask = grid.cells().iter().fold(0u16, |mask, terrain| mask | 1 << terrain.cost());
        let costs: Vec<u8> = (2..=9).filter(|cost| cost_mask >> cost & 1 == 1).collect();
        let groups = costs.chunk_by(|&low, &high| TerrainLevel::from_cost(low) == TerrainLevel::from_cost(high));
        groups.filter_map(|costs| Some((TerrainLevel::from_cost(costs[0])?, costs.to_vec()))).collect()
    }

    /// Returns the hatch lines of `square`. They continue those of an adjacent square of the same level.
    pub fn compute_hatching(self, square: Rect) -> Vec<Segment> {
        let side = square.size().width;
        let lines_per_side = if self == TerrainLevel::Low { 1 } else { 2 } * if side < 20.0 { 1 } else { 2 };
        let mut segments = Vec::new();
        for index in 1..2 * lines_per_side {
            // The line on which x + y is `sum`.
            let sum = side * f64::from(index) / f64::from(lines_per_side);
            let (low, high) = ((sum - side).max(0.0), sum.min(side));
            segments.push([Point::new(low, high), Point::new(high, low)]);
            if self == TerrainLevel::High {
                segments.push([Point::new(side - low, high), Point::new(side - high, low)]);
            }
        }
        segments.into_iter().map(|segment| segment.map(|point| square.min + point)).collect()
    }
}
