//! The style of a node other than the current one, shared by all views.

use crate::search::{Algorithm, Direction, Frame, Node, Status};

/// The variant name is the CSS class. A state with several nodes takes the first of their styles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr, strum::VariantArray)]
#[strum(prefix = "sl-", serialize_all = "kebab-case")]
pub enum NodeStyle {
    /// The best solution or meeting so far.
    Best,
    /// On OPEN, or on the stack of a stack-based algorithm.
    Open,
    BackOpen,
    Closed,
    BackClosed,
    Dropped,
    /// Not generated yet.
    #[default]
    Unseen,
}

impl NodeStyle {
    pub fn from_node(frame: Frame, node: &Node) -> NodeStyle {
        let algorithm = frame.run.config().strategy.algorithm;
        let is_forward = frame.run.direction(node.id) == Direction::Forward;
        let best = frame.run.incumbent_at(frame.last_completed_step()).filter(|_| algorithm != Algorithm::IdaStar);
        match node.status {
            Status::Skipped | Status::Replaced | Status::Pruned => NodeStyle::Dropped,
            Status::PathOnly => NodeStyle::Unseen,
            _ if best.is_some_and(|best| [best.node, best.backward_node].contains(&Some(node.id))) => NodeStyle::Best,
            Status::Open if algorithm.is_stack_based() => NodeStyle::Unseen,
            Status::Closed(_) if frame.is_on_stack(node) => NodeStyle::Open,
            Status::Open if is_forward => NodeStyle::Open,
            Status::Open => NodeStyle::BackOpen,
            Status::Closed(_) if is_forward => NodeStyle::Closed,
            Status::Closed(_) => NodeStyle::BackClosed,
        }
    }

    pub fn class(self) -> &'static str {
        self.into()
    }

    /// Returns the locale key of the legend entry, or `None` if `algorithm` never shows this style.
    pub fn legend_key(self, algorithm: Algorithm) -> Option<&'static str> {
        let is_bidirectional = algorithm == Algorithm::Bidirectional;
        Some(match self {
            NodeStyle::Open if algorithm.is_stack_based() => "node_style.stack",
            NodeStyle::Closed if algorithm.is_stack_based() => "node_style.finished",
            NodeStyle::Open if is_bidirectional => "node_style.forward",
            NodeStyle::Open => "legend.open",
            NodeStyle::Closed => "legend.closed",
            NodeStyle::BackOpen if is_bidirectional => "node_style.backward",
            NodeStyle::Best if is_bidirectional => "node_style.meeting",
            NodeStyle::Best if algorithm == Algorithm::BranchAndBound => "node_style.best",
            NodeStyle::Dropped if algorithm.prunes() => "node_style.pruned",
            _ => return None,
        })
    }
}
