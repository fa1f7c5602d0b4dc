//! The effective branching factor.

use crate::search::RunOutcome;

/// Returns b* for the nodes generated and the solution's depth in `outcome`, or `None` unless the run is solved.
pub fn outcome_branching_factor(outcome: &RunOutcome) -> Option<f64> {
    branching_factor(outcome.totals.generated, outcome.solution()?.depth)
}

/// Returns the b for which `nodes` + 1 = 1 + b + … + b^`depth`.
///
/// Returns `None` at depth 0, and for fewer nodes than a path of that depth has.
pub fn branching_factor(nodes: u64, depth: u32) -> Option<f64> {
    if depth == 0 || nodes < depth.into() {
        return None;
    }
    let nodes = nodes as f64;
    let depth = f64::from(depth);
    // Computed in terms of b − 1, which retains its precision at any depth.
    let tree = |excess: f64| (1.0 + excess) * (depth * excess.ln_1p()).exp_m1() / excess;
    let (mut low, mut high) = (0.0, nodes);
    for _ in 0..80 {
        let middle = f64::midpoint(low, high);
        (low, high) = if tree(middle) < nodes { (middle, high) } else { (low, middle) };
    }
    Some(1.0 + low)
}
