//! The straight-line heuristic: the distance to the nearest goal, times the minimum cost per unit length of any edge.
//! The result is exact in integers, so rounding cannot make it overestimate.

use super::kd_tree::{KdTree, Point, squared_distance};
use super::{Graph, VertexId};
use crate::problems::ValidationError;
use crate::search::Cost;
use std::cell::{Cell, OnceCell};
use std::cmp::Ordering;
use std::rc::Rc;

#[inline(always)]
fn approximate_squared_distance(a: Point, b: Point) -> f64 {
    let (dx, dy) = ((a.0 - b.0) as f64, (a.1 - b.1) as f64);
    dx * dx + dy * dy
}

/// The ratio of a cost to a length.
#[derive(Clone, Copy)]
struct Ratio {
    cost: u64,
    squared_length: u128,
}

impl Ratio {
    fn compare(&self, other: &Ratio) -> Ordering {
        let cross = |a: &Ratio, b: &Ratio| {
            let (low, high) = u128::from(a.cost).pow(2).carrying_mul(b.squared_length, 0);
            (high, low)
        };
        cross(self, other).cmp(&cross(other, self))
    }
}

pub struct StraightLine {
    points: Rc<[Point]>,
    goals: Vec<Point>,
    /// Indexes `goals`. Built on first use, so that calling only [`StraightLine::factor`] is cheap.
    goal_tree: OnceCell<Box<KdTree>>,
    /// The minimum over all edges. `None` if every edge has length 0, in which case h is 0.
    min_ratio: Option<Ratio>,
    factor: f64,
    /// Caches h by vertex. Empty unless there are several goals.
    cache: Vec<Cell<Option<Cost>>>,
}

impl StraightLine {
    pub fn new(graph: &Graph) -> Result<StraightLine, ValidationError> {
        let millionths = |value: f64| (value * 1e6).round() as i64;
        let points = graph.vertices.iter().map(|vertex| {
            let position = vertex.position.ok_or_else(|| ValidationError::NoPosition(vertex.name.clone()))?;
            Ok((millionths(position.x), millionths(position.y)))
        });
        let points: Rc<[Point]> = points.collect::<Result<_, ValidationError>>()?;
        let ratios = graph.edges.iter().map(|edge| Ratio {
            cost: edge.cost.millionths(),
            squared_length: squared_distance(points[edge.from.index()], points[edge.to.index()]),
        });
        let min_ratio = ratios.filter(|ratio| ratio.squared_length > 0).min_by(Ratio::compare);
        let factor =
            min_ratio.map_or(0.0, |min_ratio| min_ratio.cost as f64 / (min_ratio.squared_length as f64).sqrt());
        Ok(StraightLine { points, goals: Vec::new(), goal_tree: OnceCell::new(), min_ratio, factor, cache: Vec::new() }
            .with_goals(&graph.goals))
    }

    /// Returns the heuristic for the same graph with other `goals`.
    pub fn with_goals(&self, goals: &[VertexId]) -> StraightLine {
        StraightLine {
            points: self.points.clone(),
            goals: goals.iter().map(|goal| self.points[goal.index()]).collect(),
            goal_tree: OnceCell::new(),
            cache: vec![Cell::new(None); if goals.len() > 1 { self.points.len() } else { 0 }],
            ..*self
        }
    }

    /// Returns the approximate factor by which distances are multiplied, for display.
    pub fn factor(&self) -> f64 {
        self.factor
    }

    #[inline(always)]
    pub fn h(&self, vertex: VertexId) -> Cost {
        match self.goals[..] {
            [goal] => self.scale_distance(self.points[vertex.index()], goal),
            _ => self.h_among_goals(vertex),
        }
    }

    #[inline(never)]
    fn h_among_goals(&self, vertex: VertexId) -> Cost {
        let cache = self.cache.get(vertex.index());
        let h = cache.and_then(Cell::get).unwrap_or_else(|| self.compute_h(self.points[vertex.index()]));
        if let Some(entry) = cache {
            entry.set(Some(h));
        }
        h
    }

    fn compute_h(&self, from: Point) -> Cost {
        let nearest = self.goal_tree.get_or_init(|| Box::new(KdTree::new(self.goals.clone()))).find_nearest(from);
        nearest.map_or(Cost::ZERO, |nearest| self.scale_distance(from, nearest))
    }

    /// Returns h at `from`, whose nearest goal is at `goal`.
    #[inline(always)]
    fn scale_distance(&self, from: Point, goal: Point) -> Cost {
        // The relative error of the float is a few times 10⁻¹⁶. If that leaves the floor ambiguous, use exact
        // arithmetic.
        let estimate = self.factor * approximate_squared_distance(from, goal).sqrt();
        let (low, high) = ((estimate * (1.0 - 1e-14)).floor(), estimate * (1.0 + 1e-14));
        Cost::from_millionths(if high < low + 1.0 {
            low as i64 as u64
        } else {
            self.find_exact_h(from, goal, low, high)
        })
    }

    /// Returns the exact h in millionths, by binary search between `low` and `high`.
    #[cold]
    fn find_exact_h(&self, from: Point, goal: Point, low: f64, high: f64) -> u64 {
        let (mut low, mut high) = (low as u64, high as u64);
        let Some(min_ratio) = self.min_ratio else { return 0 };
        let squared_length = squared_distance(from, goal);
        while low < high {
            let cost = high - (high - low) / 2;
            if (Ratio { cost, squared_length }).compare(&min_ratio).is_le() {
                low = cost;
            } else {
                high = cost - 1;
            }
        }
        low
    }
}
