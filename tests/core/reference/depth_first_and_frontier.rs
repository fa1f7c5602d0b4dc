//! Reference implementations of the depth-first and frontier algorithms, in textbook form: recursion, lists and
//! sorting.

use super::problem::{Edge, ONE, Problem};
use searchlab::search::SelectionOutcome;
use serde_json::Value;
use std::collections::BTreeMap;

/// A path and its cost.
pub type Route = (Vec<String>, u64);

#[derive(Debug, Default, PartialEq)]
pub struct Trace {
    /// For each step, the path to its node and the outcome of selecting it.
    pub steps: Vec<(Vec<String>, SelectionOutcome)>,
    pub solutions: Vec<Route>,
    pub bounds: Vec<u64>,
    pub generated: u64,
    pub pruned: u64,
    pub outcome: &'static str,
}

struct Search<'a> {
    json: &'a Value,
    algorithm: &'a str,
    problem: Problem<'a>,
    trace: Trace,
    /// The lowest bound on f or depth that would admit a node that was cut off.
    next_bound: Option<u64>,
}

/// Why a search stops early.
enum Stop {
    Goal,
    Budget,
}

pub fn compute_trace(json: &Value) -> Trace {
    let algorithm = json["strategy"]["kind"].as_str().unwrap();
    let mut search =
        Search { json, algorithm, problem: Problem::from_scenario(json), trace: Trace::default(), next_bound: None };
    let stop = match algorithm {
        "hill_climbing" if json["textbook"] == "mit6034" => search.climb_with_backtracking(search.starts()),
        "hill_climbing" => search.climb(),
        "beam" => search.search_beam(),
        "bidirectional" => search.search_bidirectional(),
        _ => search.search_depth_first(),
    };
    let outcome = match stop {
        _ if !search.trace.solutions.is_empty() => "found",
        Err(_) => "limit",
        Ok(()) if search.next_bound.is_some() => "cutoff",
        Ok(()) => "exhausted",
    };
    Trace { outcome, ..search.trace }
}

fn last_state((path, _): &Route) -> &String {
    path.last().unwrap()
}

fn extend_route((path, g): &Route, edge: &Edge) -> Route {
    ([&path[..], std::slice::from_ref(&edge.to)].concat(), g + edge.cost)
}

impl Search<'_> {
    fn sort_edges(&self, mut edges: Vec<Edge>) -> Vec<Edge> {
        let textbook_order = (self.json["textbook"] == "mit6034").then_some("by_name");
        match self.json["rules"]["successor_order"].as_str().or(textbook_order) {
            Some("reversed") => edges.reverse(),
            Some("by_name") => edges.sort_by_key(|edge| self.problem.name_order(&edge.to)),
            _ => {}
        }
        edges
    }

    fn successors(&self, route: &Route) -> Vec<Route> {
        self.sort_edges(self.problem.edges(last_state(route))).iter().map(|edge| extend_route(route, edge)).collect()
    }

    fn starts(&self) -> Vec<Route> {
        self.problem.starts().into_iter().map(|start| (vec![start], 0)).collect()
    }

    fn h(&self, route: &Route) -> u64 {
        self.problem.h(last_state(route))
    }

    fn check_budget(&self) -> Result<(), Stop> {
        let selected = self.trace.steps.iter().filter(|step| step.1 != SelectionOutcome::Skipped).count();
        if self.json["max_selected"] == selected { Err(Stop::Budget) } else { Ok(()) }
    }

    fn search_depth_first(&mut self) -> Result<(), Stop> {
        let mut bound = match self.algorithm {
            "iddfs" => Some(0),
            "ida_star" => self.starts().iter().map(|start| self.h(start)).min(),
            _ => return self.starts().iter().try_for_each(|start| self.visit(start, 0)),
        };
        while let Some(current_bound) = bound {
            self.trace.bounds.push(current_bound);
            self.in_visit_order(self.starts()).iter().try_for_each(|start| self.visit(start, current_bound))?;
            bound = self.next_bound.take();
        }
        Ok(())
    }

    /// The depth-limited search of `aima4` pushes `siblings` on a stack, so it visits the last one first.
    fn in_visit_order(&self, mut siblings: Vec<Route>) -> Vec<Route> {
        if self.algorithm == "iddfs" && self.json["textbook"] == "aima4" {
            siblings.reverse();
        }
        siblings
    }

    fn visit(&mut self, route @ (path, g): &Route, bound: u64) -> Result<(), Stop> {
        self.check_budget()?;
        let f = g + self.h(route);
        let depth = path.len() as u64 - 1;
        self.trace.generated += u64::from(depth > 0);
        let selection = match self.algorithm {
            "ida_star" if f > bound => SelectionOutcome::Skipped,
            "branch_and_bound" if self.trace.solutions.iter().any(|best| f >= best.1) => SelectionOutcome::Skipped,
            _ if self.problem.goals().contains(last_state(route)) => SelectionOutcome::Goal,
            "iddfs" if depth * ONE == bound => SelectionOutcome::AtBound,
            _ if self.json["strategy"]["depth_bound"] == depth => SelectionOutcome::AtBound,
            _ => SelectionOutcome::Expanded,
        };
        self.trace.steps.push((path.clone(), selection));
        match selection {
            SelectionOutcome::Skipped => {
                self.trace.pruned += 1;
                self.next_bound = Some(self.next_bound.map_or(f, |min_value| min_value.min(f)));
            }
            SelectionOutcome::AtBound => self.next_bound = Some(bound + ONE),
            SelectionOutcome::Goal if self.algorithm == "branch_and_bound" => {
                self.trace.solutions = vec![route.clone()]
            }
            SelectionOutcome::Goal => {
                self.trace.solutions.push(route.clone());
                return if self.json["all_solutions"] == true { Ok(()) } else { Err(Stop::Goal) };
            }
            SelectionOutcome::Expanded => {
                let prunes_only_parent = self.algorithm == "ida_star" && self.json["problem"]["kind"] == "puzzle";
                let excluded = if prunes_only_parent { &path[path.len().saturating_sub(2)..] } else { &path[..] };
                let checks_cycles = self.algorithm != "iddfs" || self.json["textbook"] != "aima3";
                let next = self.in_visit_order(self.successors(route));
                next.iter()
                    .filter(|next| !checks_cycles || !excluded.contains(last_state(next)))
                    .try_for_each(|next| self.visit(next, bound))?;
            }
        }
        Ok(())
    }

    /// Selects the last node of `route`, and returns its successors that are not on CLOSED.
    fn select(&mut self, route: &Route) -> Result<Vec<Route>, Stop> {
        if self.problem.goals().contains(last_state(route)) {
            self.trace.steps.push((route.0.clone(), SelectionOutcome::Goal));
            self.trace.solutions.push(route.clone());
            return Err(Stop::Goal);
        }
        self.trace.steps.push((route.0.clone(), SelectionOutcome::Expanded));
        let is_closed = |next: &Route| self.trace.steps.iter().any(|(path, _)| path.last() == Some(last_state(next)));
        Ok(self.successors(route).into_iter().filter(|next| !is_closed(next)).collect())
    }

    fn keep_best(&mut self, layer: &mut Vec<Route>, keep_count: usize) {
        layer.sort_by_key(|route| self.h(route));
        for _ in layer.drain(keep_count.min(layer.len())..) {
            self.trace.pruned += 1;
            self.next_bound = Some(0);
        }
    }

    fn climb(&mut self) -> Result<(), Stop> {
        let mut starts = self.starts();
        starts.sort_by_key(|route| self.h(route));
        for start in starts {
            let mut next = vec![start];
            while !next.is_empty() {
                self.check_budget()?;
                self.keep_best(&mut next, 1);
                let current = next.remove(0);
                next = self.select(&current)?;
                self.trace.generated += next.len() as u64;
                if next.iter().all(|route| self.h(route) >= self.h(&current)) {
                    self.keep_best(&mut next, 0);
                }
            }
        }
        Ok(())
    }

    /// Tries each of `siblings` in order of h, with all its descendants before the next.
    fn climb_with_backtracking(&mut self, mut siblings: Vec<Route>) -> Result<(), Stop> {
        siblings.sort_by_key(|sibling| self.h(sibling));
        for sibling in siblings {
            self.check_budget()?;
            self.select(&sibling)?;
            let mut children = self.successors(&sibling);
            children.retain(|child| !sibling.0.contains(last_state(child)));
            self.trace.generated += children.len() as u64;
            self.climb_with_backtracking(children)?;
        }
        Ok(())
    }

    fn search_beam(&mut self) -> Result<(), Stop> {
        let mut layer = self.starts();
        let mut width = usize::MAX;
        while !layer.is_empty() {
            self.check_budget()?;
            self.keep_best(&mut layer, width);
            let mut next: Vec<Route> = Vec::new();
            while !layer.is_empty() {
                self.check_budget()?;
                for route in self.select(&layer.remove(0))? {
                    if layer.iter().chain(&next).all(|other| last_state(other) != last_state(&route)) {
                        self.trace.generated += 1;
                        next.push(route);
                    }
                }
            }
            layer = next;
            width = self.json["strategy"]["width"].as_u64().unwrap() as usize;
        }
        Ok(())
    }

    fn predecessors(&self, route: &Route) -> Vec<Route> {
        if self.json["problem"]["kind"] == "puzzle" {
            return self.successors(route);
        }
        let edges_from = |from: String| {
            let edges = self.problem.edges(&from).into_iter().filter(|edge| edge.to == *last_state(route));
            edges.map(move |edge| Edge { to: from.clone(), ..edge })
        };
        let mut edges: Vec<Edge> = self.problem.vertex_names().into_iter().flat_map(edges_from).collect();
        edges.sort_by_key(|edge| edge.operator);
        self.sort_edges(edges).iter().map(|edge| extend_route(route, edge)).collect()
    }

    fn search_bidirectional(&mut self) -> Result<(), Stop> {
        let mut goals = self.problem.goals();
        if goals.len() > 1 {
            goals.sort_by_key(|goal| self.problem.vertex_names().iter().position(|vertex| vertex == goal));
        }
        // The best path to each state in each direction, and OPEN, oldest first.
        let mut best_routes: [BTreeMap<String, Route>; 2] = Default::default();
        let mut open: Vec<(usize, Route)> = Vec::new();
        let mut best: Option<Route> = None;
        let mut candidates: Vec<(usize, Route)> = self.starts().into_iter().map(|route| (0, route)).collect();
        candidates.extend(goals.into_iter().map(|goal| (1, (vec![goal], 0))));
        loop {
            for (direction, route) in candidates {
                if best_routes[direction].get(last_state(&route)).is_some_and(|existing| existing.1 <= route.1) {
                    continue;
                }
                self.trace.generated += u64::from(route.0.len() > 1);
                open.retain(|(other_direction, existing)| {
                    *other_direction != direction || last_state(existing) != last_state(&route)
                });
                open.push((direction, route.clone()));
                best_routes[direction].insert(last_state(&route).clone(), route.clone());
                if let [Some(forward_route), Some(backward_route)] =
                    best_routes.each_ref().map(|best_routes| best_routes.get(last_state(&route)))
                    && best.as_ref().is_none_or(|best| forward_route.1 + backward_route.1 < best.1)
                {
                    best = Some((
                        forward_route.0.iter().chain(backward_route.0.iter().rev().skip(1)).cloned().collect(),
                        forward_route.1 + backward_route.1,
                    ));
                }
            }
            let min_value = |direction| {
                open.iter().filter(|(other_direction, _)| *other_direction == direction).map(|(_, route)| route.1).min()
            };
            let lower_bound = min_value(0).zip(min_value(1)).map(|(forward, backward_g)| forward + backward_g);
            if lower_bound.is_none_or(|lower_bound| best.as_ref().is_some_and(|best| lower_bound >= best.1)) {
                self.trace.solutions.extend(best);
                return Ok(());
            }
            self.check_budget()?;
            let (direction, route) = open.remove((0..open.len()).min_by_key(|&index| open[index].1.1).unwrap());
            let next = if direction == 0 { self.successors(&route) } else { self.predecessors(&route) };
            candidates = next.into_iter().map(|route| (direction, route)).collect();
            self.trace.steps.push((route.0, SelectionOutcome::Expanded));
        }
    }
}
