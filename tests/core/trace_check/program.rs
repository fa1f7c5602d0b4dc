//! A search as a student writes it, in floating point, with a list as its frontier. It shares no code with the checker.

use super::{MAX_EXPANSIONS, create_limit_ending, create_returned_ending, create_trace};
use searchlab::problems::Evaluator;
use searchlab::scenario::Scenario;
use searchlab::search::{Algorithm, Ancestors, GoalTest, OnClosed, OnOpen, StateId};
use searchlab::trace::{Misconception, Trace};
use std::collections::{HashMap, HashSet};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    Tree,
    TreeWithCycleCheck,
    MarkOnPush,
    MarkOnPop,
    /// Like `MarkOnPop`, but pushes only unvisited successors.
    FilteredMarkOnPop,
    DecreaseKey,
    /// Pushes a successor if it improves on a table, and may or may not skip each stale entry.
    BestTable,
    BestTableOnPop,
}

#[derive(Clone, Copy, Debug)]
pub struct Program {
    pub style: Style,
    pub tests_on_generation: bool,
    /// Whether the path comes from a table of parents by state, instead of from the nodes.
    pub uses_parent_table: bool,
    pub bug: Option<Misconception>,
}

#[derive(Clone)]
struct Entry {
    path: Vec<StateId>,
    g: f64,
    priority: f64,
}

/// Returns `true` if h is consistent on every edge of a graph. The heuristics of the other test problems may not be.
fn is_consistent(scenario: &Scenario) -> bool {
    let Some(graph) = scenario.problem.graph() else { return false };
    let space = scenario.problem.state_space().unwrap();
    let evaluator = Evaluator::new(&scenario.problem, &scenario.effective_heuristic()).unwrap();
    let h = |state| evaluator.h(state).unwrap();
    (0..graph.vertices.len() as u128)
        .map(StateId)
        .all(|state| space.successors(state).iter().all(|edge| h(state) <= edge.cost.saturating_add(h(edge.to))))
}

/// Returns the correct programs for the algorithm and the textbook of `scenario`.
pub fn list_correct_programs(scenario: &Scenario) -> Vec<Program> {
    use Style::*;
    let rules = scenario.search_config().unwrap().rules;
    let reopens = matches!(rules.on_closed, OnClosed::Reopen | OnClosed::Redirect);
    let styles = match scenario.strategy.algorithm {
        _ if rules.on_closed == OnClosed::Ignore && rules.ancestors == Ancestors::Keep => vec![Tree],
        _ if rules.on_closed == OnClosed::Ignore => vec![TreeWithCycleCheck],
        Algorithm::Bfs => vec![MarkOnPush, MarkOnPop, FilteredMarkOnPop, BestTable],
        Algorithm::Dfs if reopens => vec![BestTable, BestTableOnPop],
        Algorithm::Dfs if rules.on_open == OnOpen::Drop => vec![MarkOnPop, FilteredMarkOnPop, MarkOnPush],
        Algorithm::Dfs => vec![MarkOnPop, FilteredMarkOnPop],
        Algorithm::Greedy if reopens => vec![BestTable, BestTableOnPop],
        Algorithm::Greedy => vec![MarkOnPush, MarkOnPop, FilteredMarkOnPop, DecreaseKey],
        _ if is_consistent(scenario) || scenario.strategy.algorithm == Algorithm::Ucs => {
            vec![MarkOnPop, FilteredMarkOnPop, DecreaseKey, BestTable, BestTableOnPop]
        }
        _ if rules.on_closed == OnClosed::Redirect => vec![],
        _ if reopens => vec![BestTable, BestTableOnPop],
        _ => vec![MarkOnPop, FilteredMarkOnPop, DecreaseKey],
    };
    let tests_on_generation = rules.goal_test != GoalTest::Selection;
    let create_programs = |style| {
        let program = Program { style, tests_on_generation, uses_parent_table: false, bug: None };
        let has_one_parent = matches!(style, MarkOnPush | DecreaseKey | BestTable);
        std::iter::once(program).chain(has_one_parent.then_some(Program { uses_parent_table: true, ..program }))
    };
    styles.into_iter().flat_map(create_programs).collect()
}

impl Program {
    fn has_bug(&self, bug: Misconception) -> bool {
        self.bug == Some(bug)
    }

    /// Returns the priority of a node of `algorithm`. The lowest is removed first.
    fn compute_priority(&self, algorithm: Algorithm, depth: usize, g: f64, h: f64) -> f64 {
        let depth = depth as f64;
        match (self.bug, algorithm) {
            (Some(Misconception::StackForQueue), _) => -depth,
            (Some(Misconception::QueueForStack | Misconception::UnsortedOpen), _) | (_, Algorithm::Bfs) => depth,
            (Some(Misconception::HighestFirst), _) => -(g + h),
            (Some(Misconception::OnlyG), _) => g,
            (Some(Misconception::AddedG), _) => g + h,
            (Some(Misconception::OnlyH), _) | (_, Algorithm::Greedy) => h,
            (_, Algorithm::Dfs) => -depth,
            _ => g + h,
        }
    }

    /// Runs the program on `scenario`. `choose` returns an index below its argument, for each tie and successor order.
    pub fn run(&self, scenario: &Scenario, choose: &mut dyn FnMut(usize) -> usize) -> Trace {
        use Misconception::*;
        let space = scenario.problem.state_space().unwrap();
        let evaluator = Evaluator::new(&scenario.problem, &scenario.effective_heuristic()).unwrap();
        let h = |state| evaluator.h(state).unwrap().to_f64();
        let algorithm = scenario.strategy.algorithm;
        let depth_bound =
            scenario.strategy.depth_bound.map(|bound| bound as usize + usize::from(self.has_bug(OffByOne)));
        let style = match self.bug {
            Some(MarkedOnGeneration) => Style::MarkOnPush,
            Some(NoVisitedSet) => Style::Tree,
            Some(NotReopened) => Style::MarkOnPop,
            Some(Reopened) => Style::BestTable,
            _ => self.style,
        };
        let tests_on_generation =
            self.tests_on_generation != matches!(self.bug, Some(StoppedAtGeneration | LateGoalTest));
        let starts = space.starts();
        let mut frontier: Vec<Entry> = Vec::new();
        let mut visited = HashSet::new();
        let mut best_g: HashMap<StateId, f64> = HashMap::new();
        let mut parents: HashMap<StateId, StateId> = HashMap::new();
        let mut expansions = Vec::new();
        for &start in &starts {
            if tests_on_generation && space.is_goal(start) && !self.has_bug(StartNotTested) {
                return create_trace(expansions, create_returned_ending(Some(vec![start])));
            }
            let priority = self.compute_priority(algorithm, 0, 0.0, h(start));
            frontier.push(Entry { path: vec![start], g: 0.0, priority });
            if style != Style::BestTableOnPop && !self.has_bug(StartNotMarked) {
                best_g.insert(start, 0.0);
            }
        }
        let mut path = 'search: loop {
            let Some(min_priority) = frontier.iter().map(|entry| entry.priority).reduce(f64::min) else {
                return create_trace(expansions, create_returned_ending(None));
            };
            let tied: Vec<usize> =
                (0..frontier.len()).filter(|&index| frontier[index].priority == min_priority).collect();
            let entry = frontier.remove(tied[choose(tied.len())]);
            let state = *entry.path.last().unwrap();
            let is_skipped = match style {
                Style::MarkOnPop | Style::FilteredMarkOnPop | Style::DecreaseKey => {
                    !visited.insert(state) && !self.has_bug(KeptDuplicates)
                }
                Style::BestTable => entry.g > best_g[&state] && choose(2) == 0,
                Style::BestTableOnPop => best_g.get(&state).is_some_and(|&g| g <= entry.g),
                _ => false,
            };
            if is_skipped {
                expansions.extend(self.has_bug(ExpandedSkipped).then_some(state));
                continue;
            }
            if style == Style::BestTableOnPop {
                best_g.insert(state, entry.g);
            }
            if !tests_on_generation && space.is_goal(state) {
                expansions.extend(self.has_bug(ExpandedGoal).then_some(state));
                break entry.path;
            }
            if depth_bound.is_some_and(|bound| entry.path.len() > bound) {
                continue;
            }
            if expansions.len() >= MAX_EXPANSIONS {
                return create_trace(expansions, create_limit_ending());
            }
            expansions.push(state);
            let mut edges = space.successors(state);
            while !edges.is_empty() {
                let edge = edges.remove(choose(edges.len()));
                let cost =
                    if algorithm.compares_depth() || self.has_bug(IgnoredCosts) { 1.0 } else { edge.cost.to_f64() };
                let g = match self.bug {
                    Some(AccumulatedH) => entry.priority + cost,
                    Some(LastEdge) => cost,
                    _ => entry.g + cost,
                };
                let is_better = best_g.get(&edge.to).is_none_or(|&best| g < best);
                let is_pushed = match style {
                    Style::Tree | Style::MarkOnPop | Style::BestTableOnPop => true,
                    Style::TreeWithCycleCheck => !entry.path.contains(&edge.to),
                    Style::MarkOnPush => !best_g.contains_key(&edge.to),
                    Style::FilteredMarkOnPop => !visited.contains(&edge.to),
                    Style::DecreaseKey => is_better && !visited.contains(&edge.to),
                    Style::BestTable => is_better,
                };
                let writes_parent = match self.bug {
                    Some(OverwrittenParent) => !expansions.contains(&edge.to),
                    Some(ParentNotUpdated) => !parents.contains_key(&edge.to),
                    _ => is_pushed,
                };
                if writes_parent && !starts.contains(&edge.to) {
                    parents.insert(edge.to, state);
                }
                if !is_pushed {
                    continue;
                }
                let path = [&entry.path[..], &[edge.to]].concat();
                if tests_on_generation && space.is_goal(edge.to) {
                    break 'search path;
                }
                if style == Style::DecreaseKey {
                    frontier.retain(|other| other.path.last() != Some(&edge.to));
                }
                if style != Style::BestTableOnPop {
                    best_g.insert(edge.to, g);
                }
                let estimate = h(if self.has_bug(ParentH) { state } else { edge.to });
                frontier.push(Entry {
                    priority: self.compute_priority(algorithm, path.len() - 1, g, estimate),
                    path,
                    g,
                });
            }
        };
        if self.uses_parent_table || matches!(self.bug, Some(OverwrittenParent | ParentNotUpdated)) {
            path =
                std::iter::successors(path.last().copied(), |state| parents.get(state).copied()).take(1_000).collect();
            path.reverse();
        }
        match self.bug {
            Some(ReversedPath) => path.reverse(),
            Some(MissingGoal) => path.truncate(1.max(path.len() - 1)),
            Some(OrderAsPath) => path = [&expansions[..], &path[path.len() - 1..]].concat(),
            _ => {}
        }
        create_trace(expansions, create_returned_ending(Some(path)))
    }
}
