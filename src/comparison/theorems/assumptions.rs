//! The theorems' assumptions that a run can violate.

use super::{AnalyzedRun, format_distance};
use crate::i18n::{Message, format_count};
use crate::search::{Algorithm, Cost, Node, NodeId, OnOpen, Step};

/// An optimal path of cost `g` that `step` discarded in favour of the more expensive node `retained`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LostPath {
    pub step: Step,
    pub retained: NodeId,
    pub g: Cost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AssumptionViolation {
    /// h > h* at this node.
    Overestimate(Node),
    /// h ≤ h* at this node, but not once it is weighted.
    Weight(Node),
    /// f > g + h* at this node, where f is not g + h.
    HighF(Node),
    NeverReopens(LostPath),
    DropsOnOpen(LostPath),
    /// Duplicates are compared by something other than g.
    PrefersHigherCost(LostPath),
    DepthBound(NodeId),
    EarlyGoalTest,
    /// Nodes are not selected in order of g + h.
    Order,
    /// The search with the other heuristic discarded a cheaper path.
    OtherDrops,
}

impl AssumptionViolation {
    /// Classifies `node`, which is on an optimal path and has f > f*(S).
    pub(super) fn from_high_f(analyzed: &AnalyzedRun, node: Node) -> AssumptionViolation {
        let algorithm = analyzed.algorithm();
        let is_too_high = analyzed.h_star.get(node.state).is_some_and(|exact| node.h > exact);
        if is_too_high && (algorithm.supports_weight() || node.g.checked_add(node.h) == Some(analyzed.f(&node))) {
            AssumptionViolation::Overestimate(node)
        } else if algorithm.supports_weight() {
            AssumptionViolation::Weight(node)
        } else {
            AssumptionViolation::HighF(node)
        }
    }

    /// Returns the node that exhibits the violation.
    pub fn node(self) -> Option<NodeId> {
        match self {
            AssumptionViolation::Overestimate(node)
            | AssumptionViolation::Weight(node)
            | AssumptionViolation::HighF(node) => Some(node.id),
            AssumptionViolation::NeverReopens(lost)
            | AssumptionViolation::DropsOnOpen(lost)
            | AssumptionViolation::PrefersHigherCost(lost) => Some(lost.retained),
            AssumptionViolation::DepthBound(id) => Some(id),
            AssumptionViolation::EarlyGoalTest | AssumptionViolation::Order | AssumptionViolation::OtherDrops => None,
        }
    }

    pub(super) fn message(self, analyzed: &AnalyzedRun) -> Message {
        let config = analyzed.run.config();
        let high = |key, node: Node| {
            let message = Message::new(key).with("g", node.g).with("h", node.h).with("f", analyzed.f(&node));
            message
                .with("h_star", format_distance(analyzed.h_star.get(node.state)))
                .with("weight", config.strategy.weight)
        };
        let lost = |key, LostPath { step, retained, g }| {
            let message = Message::new(key).with("step", format_count(step.0)).with("g", g);
            message.with("kept", analyzed.run.path_info(retained, step.previous()).g)
        };
        // With a consistent h, such a search closes every state by an optimal path.
        let is_caused_by_h = matches!(analyzed.algorithm(), Algorithm::Astar | Algorithm::AstarFm)
            && config.strategy.weight <= Cost::ONE
            && config.rules.on_open != OnOpen::Drop;
        let message = match self {
            AssumptionViolation::Overestimate(node) => high("theory.violation.overestimate", node),
            AssumptionViolation::Weight(node) => high("theory.violation.weight", node),
            AssumptionViolation::HighF(node) => high("theory.violation.high_f", node),
            AssumptionViolation::NeverReopens(path) if is_caused_by_h => lost("theory.violation.inconsistent", path),
            AssumptionViolation::NeverReopens(path) => lost("theory.violation.never_reopens", path),
            AssumptionViolation::DropsOnOpen(path) => lost("theory.violation.drops_on_open", path),
            AssumptionViolation::PrefersHigherCost(path) => lost("theory.violation.prefers_suboptimal", path),
            AssumptionViolation::DepthBound(_) => Message::new("theory.violation.bound"),
            AssumptionViolation::EarlyGoalTest => Message::new("theory.violation.early_goal"),
            AssumptionViolation::Order => Message::new("theory.violation.order"),
            AssumptionViolation::OtherDrops => Message::new("theory.violation.other_drops"),
        };
        message.with("name", self.node().map(|id| analyzed.name(id)).unwrap_or_default())
    }
}
