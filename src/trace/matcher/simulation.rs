//! Runs one search model along a trace: at each step the trace names the state, and the model must allow it.
//!
//! `selection` removes nodes from OPEN, `expansion` adds them, and `termination` checks how the trace ends.

use super::indexed_trace::{IndexedTrace, StateIndex};
use super::open_list::{OpenList, Presence};
use super::search_model::{SearchModel, SimulatedNode};
use crate::search::{Algorithm, Cost, GoalTest, NodeId};
use crate::trace::LoopOverride;
use crate::trace::choice_points::ChoicePoints;
use std::rc::Rc;

/// What a simulation knows about one state.
#[derive(Clone, Copy, Default)]
pub struct StateStatus {
    /// Its best node on CLOSED.
    pub closed: Option<NodeId>,
    /// Its newest required node, which may have left OPEN.
    pub latest: Option<NodeId>,
    /// The one-based number of its last expansion, or 0.
    pub expansion_number: u32,
    pub is_generated: bool,
    /// The number of its nodes in [`Simulation::current_path`].
    pub path_count: u32,
}

/// The limits of the depth-first and frontier families.
pub struct Bounds {
    /// A node this deep is not expanded.
    pub depth: Option<u32>,
    /// A node with a higher f is pruned.
    pub f: Cost,
    /// The next iteration's bound: the lowest pruned f, or the depth bound plus one if a node has reached it.
    pub next: Option<Cost>,
    /// The depth of the last selected node, and the number of consecutive selections at that depth.
    pub layer: (u32, u32),
}

/// How a simulation resolves a choice that the trace does not reveal.
pub enum ChoiceMode {
    /// Follows one sequence of choices, so that the caller can enumerate all.
    Exact(ChoicePoints),
    /// Takes the first option, and then treats every node that might depend on the choice as optional.
    Relaxed,
}

pub struct Simulation {
    pub model: Rc<SearchModel>,
    pub trace: Rc<IndexedTrace>,
    pub nodes: Vec<SimulatedNode>,
    /// Indexed by node: the best duplicate on OPEN when the node was generated.
    pub previous_duplicates: Vec<Option<NodeId>>,
    pub statuses: Vec<StateStatus>,
    pub open: OpenList,
    /// The path to the last node whose ancestors were checked, indexed by depth.
    pub current_path: Vec<NodeId>,
    pub bounds: Bounds,
    /// The greatest key selected so far, which is the f_m of modified A*.
    pub f_m: Cost,
    /// The goals that were generated under an early goal test, or selected without ending the search.
    pub solutions: Vec<NodeId>,
    /// The number of expansions of the trace that have been matched.
    pub position: usize,
    pub selected_count: u32,
    pub work_done: usize,
    pub choice_mode: ChoiceMode,
    /// Whether the simulation has passed a choice with several options.
    pub is_ambiguous: bool,
    /// Whether optional nodes cannot cover all the other options of some choice.
    pub has_uncovered_choice: bool,
}

impl Simulation {
    /// Returns the simulation of `model` with the start nodes on OPEN.
    pub fn new(model: Rc<SearchModel>, trace: Rc<IndexedTrace>, choice_mode: ChoiceMode) -> Simulation {
        let mut bounds = Bounds { depth: model.config.strategy.depth_bound, f: Cost::MAX, next: None, layer: (0, 0) };
        bounds.next = match model.algorithm() {
            Algorithm::Iddfs => Some(Cost::ZERO),
            Algorithm::IdaStar => {
                trace.starts.iter().map(|&start| model.create_node(&trace, start, None, Cost::ZERO).key).min()
            }
            _ => None,
        };
        let mut simulation = Simulation {
            nodes: Vec::new(),
            previous_duplicates: Vec::new(),
            statuses: vec![StateStatus::default(); trace.states.len()],
            open: OpenList::default(),
            current_path: Vec::new(),
            bounds,
            f_m: Cost::ZERO,
            solutions: Vec::new(),
            position: 0,
            selected_count: 0,
            work_done: 1 + trace.states.len() / 16,
            choice_mode,
            is_ambiguous: false,
            has_uncovered_choice: false,
            model,
            trace,
        };
        if !simulation.start_next_iteration() {
            simulation.insert_starts();
        }
        simulation
    }

    /// Starts the next iteration of iterative deepening or IDA*. Returns `false` if there is none.
    pub fn start_next_iteration(&mut self) -> bool {
        match (self.model.algorithm(), self.bounds.next.take()) {
            (Algorithm::Iddfs, Some(bound)) => self.bounds.depth = Some(bound.floor() as u32),
            (Algorithm::IdaStar, Some(bound)) => self.bounds.f = bound,
            _ => return false,
        }
        self.insert_starts();
        true
    }

    fn insert_starts(&mut self) {
        for index in 0..self.trace.starts.len() {
            let node = self.model.create_node(&self.trace, self.trace.starts[index], None, Cost::ZERO);
            self.insert_node(node, Presence::Required);
        }
    }

    /// Adds `node` to OPEN, and applies an early goal test.
    pub fn insert_node(&mut self, node: SimulatedNode, presence: Presence) {
        let id = NodeId::new(self.nodes.len());
        let previous_duplicate = self.find_on_open(node.state);
        self.nodes.push(node);
        self.previous_duplicates.push(previous_duplicate);
        self.push_open(id, presence);
        let status = self.status_mut(node.state);
        status.is_generated = true;
        if presence == Presence::Required {
            status.latest = Some(id);
        }
        if self.model.config.rules.goal_test != GoalTest::Selection && self.is_goal(id) {
            self.solutions.push(id);
        }
    }

    /// Inserts node `id` into OPEN with `presence`, or updates its position there.
    pub fn push_open(&mut self, id: NodeId, presence: Presence) {
        let node = self.node(id);
        self.open.insert(id, node.state, presence, self.model.compute_sort_keys(&self.trace, id, &node, self.f_m));
    }

    /// Returns the newest required node of `state` on OPEN, which is its best unless the rules keep all duplicates.
    pub fn find_on_open(&mut self, state: StateIndex) -> Option<NodeId> {
        let mut latest = self.status(state).latest;
        while let Some(id) = latest.filter(|&id| self.open.presence(id) != Some(Presence::Required)) {
            latest = self.previous_duplicates[id.index()];
        }
        self.status_mut(state).latest = latest;
        latest
    }

    /// Returns an index below `option_count`. `is_covered` is whether optional nodes can stand for the other options.
    pub fn choose(&mut self, option_count: usize, is_covered: bool) -> usize {
        if option_count < 2 {
            return 0;
        }
        self.is_ambiguous = true;
        match &mut self.choice_mode {
            ChoiceMode::Exact(choice_points) => choice_points.choose(option_count),
            ChoiceMode::Relaxed => {
                self.has_uncovered_choice |= !is_covered;
                0
            }
        }
    }

    pub fn is_relaxed(&self) -> bool {
        matches!(self.choice_mode, ChoiceMode::Relaxed)
    }

    /// Returns `true` if duplicates are compared by a g that depends on a choice which this simulation has relaxed.
    pub fn has_uncertain_g(&self) -> bool {
        self.is_relaxed() && self.is_ambiguous && self.model.depends_on_g() && !self.model.key_uses_g()
    }

    /// Returns `true` if the goal test succeeds on node `id`.
    pub fn is_goal(&self, id: NodeId) -> bool {
        let node = self.node(id);
        let is_untested = self.model.variant.loop_override == LoopOverride::StartNotTested && node.path_info.depth == 0;
        self.trace.state(node.state).is_goal && !is_untested
    }

    /// Returns `true` if the search continues after it has selected a goal.
    pub fn continues_after_goal(&self) -> bool {
        self.model.config.all_solutions || self.model.algorithm() == Algorithm::BranchAndBound
    }

    /// Returns the goals that an early goal test may have stopped at. They are empty unless the search has stopped.
    pub fn list_generated_goals(&self) -> &[NodeId] {
        match self.solutions.as_slice() {
            _ if self.continues_after_goal() => &[],
            [first, ..] if !self.model.has_free_ties() => std::slice::from_ref(first),
            goals => goals,
        }
    }

    pub fn node(&self, id: NodeId) -> SimulatedNode {
        self.nodes[id.index()]
    }

    pub fn status(&self, state: StateIndex) -> StateStatus {
        self.statuses[state as usize]
    }

    pub fn status_mut(&mut self, state: StateIndex) -> &mut StateStatus {
        &mut self.statuses[state as usize]
    }
}
