//! A search variant in one implementation style, resolved to the values that a simulation reads.

use super::indexed_trace::{IndexedTrace, StateIndex};
use super::style::{SkipRule, Style};
use crate::search::{
    Algorithm, Ancestors, Cost, Measure, NodeId, NodeOrder, NodeScore, OnClosed, OnOpen, PathInfo, SearchConfig,
    SortKeyInputs, Tie, improves_on_duplicate,
};
use crate::trace::{KeyOverride, LoopOverride, SearchVariant, TiePolicy};

/// The sort key of a node without its tie-breakers. The lowest is selected first.
pub type Rank = [u64; 2];

/// The sort key of a node with its tie-breakers and its id.
pub type Priority = [u64; crate::search::MAX_WORDS];

/// The order of OPEN before ties are broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpenOrdering {
    LowestKey,
    HighestKey,
    Shallowest,
    ShallowestThenKey,
    Deepest,
    DeepestThenKey,
}

#[derive(Clone, Copy)]
pub struct SimulatedNode {
    pub state: StateIndex,
    /// Its g is the value that the program computes, which a key override may distort.
    pub path_info: PathInfo,
    /// The sum of the edge costs on the path.
    pub cost: Cost,
    pub key: Cost,
    /// Whether an edge cost on the path has no exact binary floating-point representation.
    pub has_rounded_cost: bool,
}

pub struct SearchModel {
    pub variant: SearchVariant,
    /// The variant's configuration, with the style's duplicate rules.
    pub config: SearchConfig,
    pub style: Style,
    pub ordering: OpenOrdering,
    rank_order: NodeOrder,
    pub priority_order: NodeOrder,
}

impl SearchModel {
    pub fn new(variant: SearchVariant, mut config: SearchConfig, style: Style) -> SearchModel {
        config.rules.on_open = style.on_open;
        config.rules.on_closed = style.on_closed;
        if matches!(variant.loop_override, LoopOverride::NoCycleCheck | LoopOverride::StartNotMarked) {
            config.rules.ancestors = Ancestors::Keep;
        }
        let algorithm = config.strategy.algorithm;
        let ordering = match (variant.key_override, algorithm) {
            (KeyOverride::Stack, _) => OpenOrdering::Deepest,
            (KeyOverride::Queue, _) => OpenOrdering::Shallowest,
            (KeyOverride::Highest, _) => OpenOrdering::HighestKey,
            (KeyOverride::Newest, _) | (_, Algorithm::LocalBest | Algorithm::HillClimbing) => {
                OpenOrdering::DeepestThenKey
            }
            (_, Algorithm::Bfs) => OpenOrdering::Shallowest,
            (_, Algorithm::Beam) => OpenOrdering::ShallowestThenKey,
            _ if algorithm == Algorithm::Dfs || algorithm.is_stack_based() => OpenOrdering::Deepest,
            _ => OpenOrdering::LowestKey,
        };
        // `to_sort_key_inputs` inverts the depth or the key for the orderings that no algorithm has.
        let layout_algorithm = match ordering {
            OpenOrdering::LowestKey => algorithm,
            OpenOrdering::HighestKey => Algorithm::Ordered,
            OpenOrdering::Shallowest | OpenOrdering::Deepest => Algorithm::Dfs,
            OpenOrdering::ShallowestThenKey | OpenOrdering::DeepestThenKey => Algorithm::LocalBest,
        };
        // With free ties, a goal at the front of OPEN shows that the search can end. Under branch and bound, selecting
        // tied goals by descending g can leave any of them as the incumbent.
        let ties = match variant.tie_policy {
            TiePolicy::ByRules => config.rules.effective_ties(),
            TiePolicy::Any if algorithm == Algorithm::BranchAndBound => vec![Tie::Goal, Tie::HighG],
            TiePolicy::Any => vec![Tie::Goal],
        };
        SearchModel {
            rank_order: NodeOrder::with_ties(layout_algorithm, &[], 0),
            priority_order: NodeOrder::with_ties(layout_algorithm, &ties, u128::BITS),
            variant,
            config,
            style,
            ordering,
        }
    }

    pub fn algorithm(&self) -> Algorithm {
        self.config.strategy.algorithm
    }

    pub fn has_free_ties(&self) -> bool {
        self.variant.tie_policy == TiePolicy::Any
    }

    /// Returns `true` if the order of OPEN, or a bound on f, depends on g.
    pub fn key_uses_g(&self) -> bool {
        match self.variant.key_override {
            KeyOverride::OnlyH | KeyOverride::Stack | KeyOverride::Queue => false,
            KeyOverride::Sum => true,
            _ => matches!(self.algorithm().key(), Measure::G | Measure::F),
        }
    }

    /// Returns `true` if the g of a node can affect later expansions.
    pub fn depends_on_g(&self) -> bool {
        let compares_duplicates = match self.style.on_closed {
            OnClosed::Reopen | OnClosed::Redirect => true,
            OnClosed::Ignore => matches!(self.style.on_open, OnOpen::AddIfBetter | OnOpen::Replace),
            OnClosed::Drop | OnClosed::Skip => false,
        };
        self.key_uses_g() || compares_duplicates && !self.algorithm().compares_depth()
    }

    /// Returns `true` if a successor is compared with its ancestors. The other rules for CLOSED discard them anyway.
    pub fn checks_ancestors(&self) -> bool {
        let admits_closed_states = self.style.on_closed == OnClosed::Ignore || self.algorithm() == Algorithm::Ordered;
        self.config.rules.ancestors == Ancestors::Drop && admits_closed_states
    }

    /// Returns `true` if later expansions can depend on which of two tied nodes of one state is selected first, because
    /// their ancestors differ. They cannot if every tied node is selected before any child.
    pub fn depends_on_ancestors(&self, trace: &IndexedTrace) -> bool {
        let is_layered = match self.ordering {
            OpenOrdering::Shallowest => true,
            OpenOrdering::LowestKey => {
                let is_by_g = self.algorithm() == Algorithm::Ucs && self.variant.key_override == KeyOverride::None;
                is_by_g && !trace.has_zero_cost_edge
            }
            _ => false,
        };
        self.checks_ancestors() && !is_layered
    }

    /// Returns the node of `state` that an edge of `edge_cost` from `parent` leads to, or a start node.
    pub fn create_node(
        &self,
        trace: &IndexedTrace,
        state: StateIndex,
        parent: Option<(NodeId, &SimulatedNode)>,
        edge_cost: Cost,
    ) -> SimulatedNode {
        /// The millionths in 1/64, of which every six-digit decimal with a finite binary expansion is a multiple.
        const BINARY_UNIT: u64 = 15_625;
        let key_override = self.variant.key_override;
        let mut h = trace.state(state).h;
        let mut node = SimulatedNode {
            state,
            path_info: PathInfo::ROOT,
            cost: Cost::ZERO,
            key: Cost::ZERO,
            has_rounded_cost: false,
        };
        let mut parent_g = Cost::ZERO;
        if let Some((parent_id, parent)) = parent {
            let parent_h = trace.state(parent.state).h;
            parent_g = parent.path_info.g;
            let g = match key_override {
                KeyOverride::AccumulatedG => parent_g.saturating_add(parent_h).saturating_add(edge_cost),
                KeyOverride::EdgeAsG => edge_cost,
                KeyOverride::DepthAsG => parent_g.saturating_add(Cost::ONE),
                _ => parent_g.saturating_add(edge_cost),
            };
            node.path_info = PathInfo { parent: Some(parent_id), depth: parent.path_info.depth + 1, g };
            node.cost = parent.cost.saturating_add(edge_cost);
            node.has_rounded_cost = parent.has_rounded_cost || !edge_cost.millionths().is_multiple_of(BINARY_UNIT);
            match key_override {
                KeyOverride::AccumulatedKey => {
                    node.key = parent.key.saturating_add(edge_cost).saturating_add(h);
                    return node;
                }
                KeyOverride::ParentH => h = parent_h,
                _ => {}
            }
        }
        let PathInfo { depth, g, .. } = node.path_info;
        let key = self.config.strategy.key(depth, g, h).or_else(|| trace.evaluate_formula(state, node.path_info));
        node.key = self.variant.compute_value(trace.state(state).id, [key.unwrap_or(Cost::MAX), g, h], parent_g);
        node
    }

    /// Returns `true` if `candidate` is strictly better than `duplicate`, a node of the same state.
    pub fn improves_on(&self, candidate: &SimulatedNode, duplicate: &SimulatedNode) -> bool {
        let to_score = |node: &SimulatedNode| {
            NodeScore::new(node.path_info, (self.algorithm() == Algorithm::Ordered).then_some(node.key))
        };
        improves_on_duplicate(self.algorithm(), to_score(candidate), to_score(duplicate))
    }

    /// Returns `true` if `node` is skipped on selection when `closed` is the best node of its state on CLOSED.
    pub fn skips_duplicate(&self, node: &SimulatedNode, closed: &SimulatedNode) -> bool {
        match self.style.skip_rule {
            SkipRule::Never => false,
            SkipRule::IfClosed => true,
            SkipRule::UnlessBetter => !self.improves_on(node, closed),
        }
    }

    /// Returns the rank and the priority of `node`, which has `id`. Only modified A* reads `f_m`.
    pub fn compute_sort_keys(
        &self,
        trace: &IndexedTrace,
        id: NodeId,
        node: &SimulatedNode,
        f_m: Cost,
    ) -> (Rank, Priority) {
        let inputs = self.to_sort_key_inputs(trace, id, node);
        let f_m = (self.algorithm() == Algorithm::AstarFm && self.ordering == OpenOrdering::LowestKey).then_some(f_m);
        let [first_word, second_word, _age] = self.rank_order.priority(&inputs, f_m);
        ([first_word, second_word], self.priority_order.priority(&inputs, f_m))
    }

    fn to_sort_key_inputs(&self, trace: &IndexedTrace, id: NodeId, node: &SimulatedNode) -> SortKeyInputs {
        let PathInfo { depth, g, .. } = node.path_info;
        let is_shallowest_first = matches!(self.ordering, OpenOrdering::Shallowest | OpenOrdering::ShallowestThenKey);
        SortKeyInputs {
            id,
            depth: if is_shallowest_first { !depth } else { depth },
            g,
            key: match self.ordering {
                OpenOrdering::HighestKey => Cost::ZERO.checked_sub(node.key).unwrap_or(Cost::MAX),
                _ => node.key,
            },
            is_goal: trace.state(node.state).is_goal,
            name: if self.priority_order.uses_name { trace.name_order(node.state) } else { 0 },
        }
    }
}
