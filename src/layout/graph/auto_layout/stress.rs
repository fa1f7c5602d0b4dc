//! Lowers stress by stochastic gradient descent, after Zheng, Pawar and Goodman: pair after pair is
//! moved toward its ideal distance, by steps that shrink.

use crate::layout::Point;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// Two vertices and their ideal distance.
#[derive(Clone, Copy)]
pub struct Term {
    pub a: usize,
    pub b: usize,
    pub ideal: f64,
}

/// A point within half a unit of the origin, along each axis.
pub fn jitter(rng: &mut Pcg32) -> Point {
    let mut coordinate = || f64::from(rng.next_u32()) / f64::from(u32::MAX) - 0.5;
    Point::new(coordinate(), coordinate())
}

/// The stress of one pair.
pub fn pair_stress(offset: Point, ideal: f64) -> f64 {
    (offset.length() / ideal - 1.0).powi(2)
}

/// Returns `rounds` step sizes that decay geometrically from `first` to `last`.
pub fn compute_step_sizes(first: f64, last: f64, rounds: i32) -> impl Iterator<Item = f64> {
    let ratio = (last / first).powf(f64::from(rounds - 1).recip());
    (0..rounds).map(move |round| first * ratio.powi(round))
}

/// The move of `position` toward its ideal distance from `other`. A step of ideal² or more goes all the way.
pub fn displacement(position: Point, other: Point, ideal: f64, step: f64) -> Point {
    let offset = other - position;
    offset * ((1.0 - ideal / offset.length().max(1e-9)) * (step / (ideal * ideal)).min(1.0))
}

/// Moves the vertices that have no pin.
pub fn relax(points: &mut [Point], pins: &[Option<Point>], terms: &mut [Term], rng: &mut Pcg32) {
    let longest = terms.iter().map(|term| term.ideal).fold(1.0, f64::max);
    let rounds = (6000 / terms.len().max(1)).clamp(30, 300);
    for step in compute_step_sizes(longest * longest, 0.01, rounds as i32) {
        for index in 1..terms.len() {
            terms.swap(index, rng.next_u32() as usize % (index + 1));
        }
        for &Term { a, b, ideal } in terms.iter() {
            let displacement = displacement(points[a], points[b], ideal, step);
            match (pins[a], pins[b]) {
                (None, None) => {
                    (points[a], points[b]) = (points[a] + displacement * 0.5, points[b] - displacement * 0.5)
                }
                (None, Some(_)) => points[a] = points[a] + displacement,
                (Some(_), None) => points[b] = points[b] - displacement,
                (Some(_), Some(_)) => {}
            }
        }
    }
}
