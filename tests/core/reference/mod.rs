//! A reference implementation of the OPEN/CLOSED search, written from the published rules alone. It uses lists and
//! linear scans, and takes a snapshot at each step.

pub mod depth_first_and_frontier;
pub mod formula;
pub mod problem;
mod report;
pub mod rules;

use problem::{Edge, ONE, Problem, to_millionths};
use rules::Rules;
use searchlab::search::{NodeId, SelectionOutcome, Status, SuccessorOutcome};
use serde_json::Value;
use std::cmp::Ordering;

#[derive(Clone)]
pub struct Node {
    pub state: String,
    pub parent: Option<usize>,
    pub operator: Option<u32>,
    pub depth: u32,
    pub g: u64,
    pub h: u64,
    /// The value of the f formula under ordered search.
    f: i64,
    pub is_goal: bool,
    pub status: Status,
}

/// One iteration of the loop.
pub struct ReferenceStep {
    pub node: usize,
    pub selection: SelectionOutcome,
    pub successors: Vec<(Node, SuccessorOutcome)>,
}

/// The state of the search between steps.
pub struct Snapshot {
    pub nodes: Vec<Node>,
    pub open: Vec<usize>,
    pub solutions: Vec<usize>,
}

pub struct Reference<'a> {
    scenario: &'a Value,
    algorithm: &'a str,
    problem: Problem<'a>,
    rules: Rules<'a>,
    nodes: Vec<Node>,
    /// The best selected node of each state.
    closed: Vec<usize>,
    solutions: Vec<usize>,
    f_m: i64,
    peak_open: usize,
    is_complete: bool,
    /// Whether a rule on duplicates has discarded a path whose last state is not also earlier on it.
    has_discarded_path: bool,
    pub steps: Vec<ReferenceStep>,
    pub snapshots: Vec<Snapshot>,
}

impl<'a> Reference<'a> {
    /// Runs `scenario`. Returns `None` if its rules are incompatible.
    pub fn run(scenario: &'a Value) -> Option<Self> {
        let mut search = Reference {
            scenario,
            algorithm: scenario["strategy"]["kind"].as_str().unwrap(),
            problem: Problem::from_scenario(scenario),
            rules: Rules::from_scenario(scenario)?,
            nodes: Vec::new(),
            closed: Vec::new(),
            solutions: Vec::new(),
            f_m: 0,
            peak_open: 0,
            is_complete: true,
            has_discarded_path: false,
            steps: Vec::new(),
            snapshots: Vec::new(),
        };
        search.search();
        Some(search)
    }

    fn search(&mut self) {
        for start in self.problem.starts() {
            self.insert(self.create_node(start));
        }
        if self.rules.goal_test != "selection" {
            self.solutions.extend(self.nodes.iter().position(|node| node.is_goal));
        }
        loop {
            let nodes = self.nodes.clone();
            let solutions = self.solutions.clone();
            self.snapshots.push(Snapshot { nodes, open: self.open(), solutions });
            if self.open().is_empty() || !self.solutions.is_empty() && self.scenario["all_solutions"] != true {
                return;
            }
            let within_budget = self.scenario["max_selected"] != self.selected_count();
            let Some(node) = within_budget.then(|| self.choose_node()).flatten() else {
                self.is_complete = false;
                return;
            };
            let selection = self.close_node(node);
            let successors = if selection == SelectionOutcome::Expanded { self.expand(node) } else { Vec::new() };
            self.steps.push(ReferenceStep { node, selection, successors });
        }
    }

    fn create_node(&self, state: String) -> Node {
        let h = self.problem.h(&state);
        let is_goal = self.problem.goals().contains(&state);
        self.with_f(Node {
            state,
            parent: None,
            operator: None,
            depth: 0,
            g: 0,
            h,
            f: 0,
            is_goal,
            status: Status::Open,
        })
    }

    fn with_f(&self, node: Node) -> Node {
        let look_up_name = |name: &str| match name {
            "g" => node.g,
            "d" => u64::from(node.depth) * ONE,
            "h" => node.h,
            _ => self.problem.estimate(name, &node.state),
        };
        Node { f: self.scenario["strategy"]["f"].as_str().map_or(0, |f| formula::evaluate(f, &look_up_name)), ..node }
    }

    fn create_child(&self, parent: usize, edge: Edge) -> Node {
        let depth = self.nodes[parent].depth + 1;
        let g = self.nodes[parent].g + edge.cost;
        self.with_f(Node { parent: Some(parent), operator: Some(edge.operator), depth, g, ..self.create_node(edge.to) })
    }

    fn insert(&mut self, node: Node) {
        self.nodes.push(node);
        self.peak_open = self.peak_open.max(self.nodes.iter().filter(|node| node.status == Status::Open).count());
    }

    fn selected_count(&self) -> usize {
        self.steps.iter().filter(|record| record.selection != SelectionOutcome::Skipped).count()
    }

    /// Returns the displayed key of `node`.
    pub fn key(&self, node: &Node) -> i64 {
        let key = match self.algorithm {
            "ordered" => return node.f,
            "bfs" | "dfs" => u64::from(node.depth) * ONE,
            "ucs" => node.g,
            "greedy" | "local_best" => node.h,
            _ => node.g + node.h * to_millionths(&self.scenario["strategy"]["weight"], ONE) / ONE,
        };
        key as i64
    }

    fn compare_ties(&self, a: usize, b: usize) -> Ordering {
        let (x, y) = (&self.nodes[a], &self.nodes[b]);
        let mut orders = self.rules.ties.iter().map(|&tie| match tie {
            "goal" => y.is_goal.cmp(&x.is_goal),
            "name" => self.problem.name_order(&x.state).cmp(&self.problem.name_order(&y.state)),
            "low_g" => x.g.cmp(&y.g),
            "high_g" => y.g.cmp(&x.g),
            "oldest" => a.cmp(&b),
            _ => b.cmp(&a),
        });
        orders.find(|order| order.is_ne()).unwrap_or(a.cmp(&b))
    }

    fn open(&self) -> Vec<usize> {
        let mut open: Vec<usize> = (0..self.nodes.len()).filter(|&id| self.nodes[id].status == Status::Open).collect();
        open.sort_by(|&a, &b| {
            let (x, y) = (&self.nodes[a], &self.nodes[b]);
            let by_key = match self.algorithm {
                "dfs" => y.depth.cmp(&x.depth),
                "local_best" => y.depth.cmp(&x.depth).then(x.h.cmp(&y.h)),
                _ => self.key(x).cmp(&self.key(y)),
            };
            by_key.then_with(|| self.compare_ties(a, b))
        });
        open
    }

    fn choose_node(&mut self) -> Option<usize> {
        let open = self.open();
        if self.algorithm == "manual" {
            let pick = self.scenario["strategy"]["picks"].get(self.steps.len())?;
            let (name, occurrence) = if pick.is_array() { (&pick[0], pick[1].as_u64().unwrap()) } else { (pick, 1) };
            return open.into_iter().filter(|&id| *name == self.nodes[id].state).nth(occurrence as usize - 1);
        }
        if self.algorithm == "astar_fm" {
            let below = open.iter().copied().filter(|&id| self.key(&self.nodes[id]) < self.f_m);
            if let Some(id) = below.min_by(|&a, &b| self.nodes[a].g.cmp(&self.nodes[b].g).then(self.compare_ties(a, b)))
            {
                return Some(id);
            }
            self.f_m = self.key(&self.nodes[open[0]]);
        }
        Some(open[0])
    }

    fn is_better(&self, node: &Node, duplicate: &Node) -> bool {
        self.duplicate_rank(node) < self.duplicate_rank(duplicate)
            && (self.algorithm != "ordered" || node.g <= duplicate.g)
    }

    fn duplicate_rank(&self, node: &Node) -> i64 {
        match self.algorithm {
            "bfs" | "dfs" | "local_best" => node.depth.into(),
            "ordered" => node.f,
            _ => node.g as i64,
        }
    }

    fn on_closed(&self, state: &str) -> Option<usize> {
        self.closed.iter().copied().find(|&id| self.nodes[id].state == state)
    }

    /// Steps 3 to 5 of the published algorithm: moves node `id` from OPEN to CLOSED.
    fn close_node(&mut self, id: usize) -> SelectionOutcome {
        let duplicate = self.on_closed(&self.nodes[id].state);
        if duplicate.is_some() && matches!(self.rules.on_closed, "drop" | "skip") {
            self.nodes[id].status = Status::Skipped;
            self.has_discarded_path |= !self.closes_loop(&self.nodes[id]);
            return SelectionOutcome::Skipped;
        }
        self.nodes[id].status = Status::Closed(self.selected_count() as u32 + 1);
        if self.nodes[id].is_goal {
            self.solutions.push(id);
            return SelectionOutcome::Goal;
        }
        if duplicate.is_none_or(|duplicate| self.is_better(&self.nodes[id], &self.nodes[duplicate])) {
            self.closed.retain(|&other| Some(other) != duplicate);
            self.closed.push(id);
        }
        if self.scenario["strategy"]["depth_bound"] == self.nodes[id].depth {
            SelectionOutcome::AtBound
        } else {
            SelectionOutcome::Expanded
        }
    }

    /// Steps 6 and 7 of the published algorithm: generates the successors of node `id` and applies redirections.
    fn expand(&mut self, id: usize) -> Vec<(Node, SuccessorOutcome)> {
        let mut edges = self.problem.edges(&self.nodes[id].state);
        match self.rules.successor_order {
            "reversed" => edges.reverse(),
            "by_name" => edges.sort_by_key(|edge| self.problem.name_order(&edge.to)),
            _ => {}
        }
        let mut successors = Vec::new();
        for edge in edges {
            let child = self.create_child(id, edge);
            let outcome = self.classify(&child);
            successors.push((child.clone(), outcome));
            if let SuccessorOutcome::Replaces(duplicate) = outcome {
                self.nodes[duplicate.index()].status = Status::Replaced;
                self.has_discarded_path |= !self.closes_loop(&self.nodes[duplicate.index()]);
            }
            self.has_discarded_path |= !outcome.is_generated() && !self.closes_loop(&child);
            if outcome.is_generated() {
                if child.is_goal && self.rules.goal_test != "selection" && self.solutions.is_empty() {
                    self.solutions.push(self.nodes.len());
                }
                self.insert(child);
            }
            if self.rules.goal_test == "generation" && !self.solutions.is_empty() {
                break;
            }
        }
        for (child, outcome) in &mut successors {
            match *outcome {
                SuccessorOutcome::Redirects(duplicate) if child.g < self.nodes[duplicate.index()].g => {
                    self.redirect(child.clone())
                }
                // An earlier redirection in this step has given the duplicate an equally cheap path.
                SuccessorOutcome::Redirects(duplicate) => *outcome = SuccessorOutcome::NoBetterThanClosed(duplicate),
                _ => {}
            }
        }
        successors
    }

    fn path_to_root(&self, from: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(from, |&id| self.nodes[id].parent)
    }

    fn closes_loop(&self, node: &Node) -> bool {
        self.path_to_root(node.parent).any(|ancestor| self.nodes[ancestor].state == node.state)
    }

    fn classify(&self, child: &Node) -> SuccessorOutcome {
        let is_duplicate = |id: &usize| self.nodes[*id].state == child.state;
        let improves_on = |duplicate: NodeId| self.is_better(child, &self.nodes[duplicate.index()]);
        if let ("drop", Some(ancestor)) = (self.rules.ancestors, self.path_to_root(child.parent).find(is_duplicate)) {
            return SuccessorOutcome::Ancestor(NodeId::new(ancestor));
        }
        let closed_outcome = match (self.on_closed(&child.state).map(NodeId::new), self.rules.on_closed) {
            (None, _) => SuccessorOutcome::New,
            (Some(duplicate), "ignore" | "skip") => SuccessorOutcome::Repeats(duplicate),
            (Some(duplicate), "drop") => return SuccessorOutcome::DuplicateOnClosed(duplicate),
            (Some(duplicate), "reopen") if improves_on(duplicate) => SuccessorOutcome::Reopens(duplicate),
            (Some(duplicate), "redirect") if improves_on(duplicate) => return SuccessorOutcome::Redirects(duplicate),
            (Some(duplicate), _) => return SuccessorOutcome::NoBetterThanClosed(duplicate),
        };
        let on_open =
            (0..self.nodes.len()).rev().filter(is_duplicate).filter(|&id| self.nodes[id].status == Status::Open);
        let improves_on_all = on_open.clone().map(NodeId::new).all(improves_on);
        // The reported duplicate is the best one, or the newest if duplicates are not compared.
        let rank = |&id: &usize| (self.rules.on_open != "keep_both").then(|| self.duplicate_rank(&self.nodes[id]));
        match (on_open.min_by_key(rank).map(NodeId::new), self.rules.on_open) {
            (Some(duplicate), "keep_both") if closed_outcome == SuccessorOutcome::New => {
                SuccessorOutcome::Repeats(duplicate)
            }
            (None, _) | (_, "keep_both") => closed_outcome,
            (Some(duplicate), "drop") => SuccessorOutcome::DuplicateOnOpen(duplicate),
            (Some(duplicate), "add_if_better") if improves_on_all => SuccessorOutcome::ImprovesOnOpen(duplicate),
            (Some(duplicate), "replace") if improves_on(duplicate) => SuccessorOutcome::Replaces(duplicate),
            (Some(duplicate), _) => SuccessorOutcome::NoBetterThanOpen(duplicate),
        }
    }

    fn redirect(&mut self, first: Node) {
        let mut updates = vec![first];
        while let Some(lowest) = (0..updates.len()).min_by_key(|&index| updates[index].g) {
            let update = updates.remove(lowest);
            let is_live_duplicate = |node: &Node| node.state == update.state && node.status != Status::Replaced;
            let Some(id) = self.nodes.iter().position(is_live_duplicate).filter(|&id| update.g < self.nodes[id].g)
            else {
                continue;
            };
            self.nodes[id] = Node { status: self.nodes[id].status, ..update };
            if self.nodes[id].status != Status::Open {
                updates.extend(
                    self.problem.edges(&self.nodes[id].state).into_iter().map(|edge| self.create_child(id, edge)),
                );
            }
        }
    }
}
