//! Chooses a candidate for each of many boxes so that none overlap, at a low total penalty.
//!
//! Each box greedily takes its best free candidate. Then a box with a high penalty may displace others from a
//! better one, if the total is lower once they have moved.

use crate::layout::Rect;
use crate::layout::graph::obstacles::CELL_SIZE;
use crate::layout::graph::spatial_index::SpatialGrid;
use crate::sort::CompactSort;

/// The minimum gap between two boxes.
const SPACING: f64 = 2.0;
/// The maximum number of boxes for which displacement is attempted.
const MAX_ITEMS_TO_IMPROVE: usize = 400;
const PASSES: usize = 3;
const MAX_DISPLACED: usize = 3;
/// A box with no more than this penalty stays where it is.
const ACCEPTABLE_PENALTY: f64 = 1.5;

pub trait PlacementCandidates {
    const MAX_CANDIDATES: usize;

    fn count(&self) -> usize;
    /// A candidate and its own penalty, which never falls from one candidate to the next. `None` after the last.
    fn candidate(&self, item: usize, candidate: usize) -> Option<(Rect, f64)>;
    /// Returns the additional penalty for the obstacles under `rect`.
    fn collision_penalty(&self, item: usize, rect: Rect) -> f64;
    /// The penalty for leaving a box out.
    fn omission_penalty(&self, item: usize) -> f64;
}

#[derive(Clone, Copy)]
struct Placement {
    rect: Option<Rect>,
    penalty: f64,
}

pub struct LabelSolver<'a, C> {
    candidates: &'a C,
    placements: Vec<Placement>,
    occupied: SpatialGrid<usize>,
    /// The collisions of each candidate of each item, once known. Empty if displacement is disabled.
    collision_penalty: Vec<Option<f64>>,
}

impl<C: PlacementCandidates> LabelSolver<'_, C> {
    pub fn solve(candidates: &C) -> Vec<Option<Rect>> {
        let count = candidates.count();
        let improved = if count <= MAX_ITEMS_TO_IMPROVE { count } else { 0 };
        let mut solver = LabelSolver {
            candidates,
            placements: vec![Placement { rect: None, penalty: 0.0 }; count],
            occupied: SpatialGrid::new(CELL_SIZE),
            collision_penalty: vec![None; improved * C::MAX_CANDIDATES],
        };
        for item in 0..count {
            solver.assign_greedily(item);
        }
        for _ in 0..PASSES {
            if (0..improved).filter(|&item| solver.improve(item)).count() == 0 {
                break;
            }
        }
        solver.placements.into_iter().map(|placement| placement.rect).collect()
    }

    fn set_placement(&mut self, item: usize, placement: Placement) {
        if let Some(rect) = std::mem::replace(&mut self.placements[item], placement).rect {
            self.occupied.remove(rect, item);
        }
        if let Some(rect) = placement.rect {
            self.occupied.insert(rect, item);
        }
    }

    fn omitted(&self, item: usize) -> Placement {
        Placement { rect: None, penalty: self.candidates.omission_penalty(item) }
    }

    fn blockers(&self, item: usize, rect: Rect) -> impl Iterator<Item = usize> {
        let rect = rect.inflate(SPACING);
        let blocks = move |other: usize| self.placements[other].rect.is_some_and(|occupied| occupied.overlaps(rect));
        self.occupied.near(rect).filter(move |&other| other != item && blocks(other))
    }

    fn collision_penalty(&mut self, item: usize, candidate: usize, rect: Rect) -> f64 {
        let compute = || self.candidates.collision_penalty(item, rect);
        self.collision_penalty
            .get_mut(item * C::MAX_CANDIDATES + candidate)
            .map_or_else(compute, |known| *known.get_or_insert_with(compute))
    }

    /// Moves a box to its best free candidate.
    fn assign_greedily(&mut self, item: usize) {
        let mut best = self.omitted(item);
        for candidate in 0.. {
            let Some((rect, base_penalty)) =
                self.candidates.candidate(item, candidate).filter(|&(_, base_penalty)| base_penalty < best.penalty)
            else {
                break;
            };
            if self.blockers(item, rect).next().is_none() {
                let penalty = base_penalty + self.collision_penalty(item, candidate, rect);
                if penalty < best.penalty {
                    best = Placement { rect: Some(rect), penalty };
                }
            }
        }
        self.set_placement(item, best);
    }

    fn improve(&mut self, item: usize) -> bool {
        let mut improved = false;
        for candidate in 0.. {
            let current_penalty = self.placements[item].penalty;
            let Some((rect, base_penalty)) = self.candidates.candidate(item, candidate) else { break };
            let may_improve = base_penalty < current_penalty && current_penalty > ACCEPTABLE_PENALTY;
            if !may_improve {
                break;
            }
            let penalty = base_penalty + self.collision_penalty(item, candidate, rect);
            improved |= penalty < current_penalty && self.try_displace(item, rect, penalty);
        }
        improved
    }

    /// Moves `item` to `rect` and displaces the boxes there, if that lowers the total penalty.
    fn try_displace(&mut self, item: usize, rect: Rect, penalty: f64) -> bool {
        let mut displaced: Vec<usize> = self.blockers(item, rect).collect();
        displaced.compact_sort();
        displaced.dedup();
        if displaced.len() > MAX_DISPLACED {
            return false;
        }
        let before: Vec<_> = displaced.iter().chain([&item]).map(|&moved| (moved, self.placements[moved])).collect();
        for &other in displaced.iter() {
            self.set_placement(other, self.omitted(other));
        }
        self.set_placement(item, Placement { rect: Some(rect), penalty });
        for &other in displaced.iter() {
            self.assign_greedily(other);
        }
        let gain: f64 = before.iter().map(|&(moved, old)| old.penalty - self.placements[moved].penalty).sum();
        let is_better = gain > 1e-6;
        if !is_better {
            for (moved, old) in before {
                self.set_placement(moved, old);
            }
        }
        is_better
    }
}
