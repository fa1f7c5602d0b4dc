//! Simulates students independently of the grader, by running modified scenarios or by selecting nodes manually.

use searchlab::homework::{Answer, Misconception};
use searchlab::problems::BuiltinHeuristic;
use searchlab::scenario::Scenario;
use searchlab::search::*;

/// A finished search, and the value that the student wrote beside each node.
pub struct StudentSolution {
    pub run: Box<dyn Timeline>,
    value: fn(&dyn Timeline, Node) -> Cost,
}

fn get_key(_: &dyn Timeline, node: Node) -> Cost {
    node.key
}

fn compute_last_edge_key(run: &dyn Timeline, node: Node) -> Cost {
    node.key.saturating_sub(node.parent.map_or(Cost::ZERO, |parent| run.path_info(parent, run.step_count()).g))
}

fn list_open(run: &dyn Timeline, step: Step) -> Vec<Node> {
    run.open_rows(step, 0..1000).into_iter().map(|id| run.node(id, step)).collect()
}

/// Runs `scenario`, selecting the node with the lowest `rank`. Ties go to a goal if the rules say so, then the oldest.
fn run_with_ranking<K: Ord>(scenario: &Scenario, rank: impl Fn(&dyn Timeline, Node) -> K) -> Box<dyn Timeline> {
    let mut run = scenario.start().unwrap();
    let goal_first = run.config().rules.ties.contains(&Tie::Goal);
    while run.stop_reason().is_none() {
        let order = |&node: &Node| (rank(&*run, node), !(goal_first && node.is_goal), node.id);
        match list_open(&*run, run.step_count()).into_iter().min_by_key(order) {
            Some(node) => run.expand_node(node.id),
            None => {
                run.finish();
            }
        }
    }
    run
}

/// Returns a run for every way of breaking ties, or `None` if there are more than `max_count`.
pub fn run_all_tie_orders(scenario: &Scenario, max_count: usize) -> Option<Vec<StudentSolution>> {
    let mut unfinished = vec![Vec::new()];
    let mut solutions = Vec::new();
    while let Some(selections) = unfinished.pop() {
        let mut run = scenario.start().unwrap();
        for &node in &selections {
            run.expand_node(node);
        }
        let open = if run.stop_reason().is_some() { Vec::new() } else { list_open(&*run, run.step_count()) };
        let tied = open.iter().filter(|node| node.key == open[0].key);
        unfinished.extend(tied.map(|node| [&selections[..], &[node.id]].concat()));
        if open.is_empty() {
            solutions.push(StudentSolution { run, value: get_key });
        }
        if solutions.len() > max_count {
            return None;
        }
    }
    Some(solutions)
}

pub fn run_by_rules(scenario: &Scenario) -> StudentSolution {
    StudentSolution { run: scenario.run().unwrap(), value: get_key }
}

/// Returns the searches of students who each apply one misconception throughout.
pub fn run_with_misconceptions(scenario: &Scenario) -> Vec<(Misconception, StudentSolution)> {
    let rules = scenario.search_config().unwrap().rules;
    let algorithm = scenario.strategy.algorithm;
    let mut pinned = Scenario { max_selected: 20, ..scenario.clone() };
    pinned.rules = Overrides {
        goal_test: Some(rules.goal_test),
        successor_order: Some(rules.successor_order),
        ancestors: Some(rules.ancestors),
        on_open: Some(rules.on_open),
        on_closed: Some(rules.on_closed),
        ties: Some(rules.ties.clone()),
    };
    let mut solutions = Vec::new();
    let mut inject = |misconception, applies: bool, change: &dyn Fn(&mut Scenario)| {
        let mut changed = pinned.clone();
        change(&mut changed);
        if let Ok(run) = changed.run()
            && applies
        {
            solutions.push((misconception, StudentSolution { run, value: get_key }));
        }
    };
    let tests_on_selection = rules.goal_test == GoalTest::Selection;
    inject(Misconception::StoppedAtGeneration, tests_on_selection, &|scenario| {
        scenario.rules.goal_test = Some(GoalTest::Generation)
    });
    inject(Misconception::NoUpdate, rules.on_open == OnOpen::Replace, &|scenario| {
        scenario.rules.on_open = Some(OnOpen::Drop)
    });
    inject(Misconception::NotReopened, rules.on_closed == OnClosed::Reopen, &|scenario| {
        scenario.rules.on_closed = Some(OnClosed::Drop)
    });
    inject(Misconception::Reopened, rules.on_closed == OnClosed::Drop, &|scenario| {
        scenario.rules.on_closed = Some(OnClosed::Reopen)
    });
    inject(Misconception::TieOrder, true, &|scenario| scenario.rules.ties = Some(vec![Tie::Newest]));
    inject(Misconception::SuccessorOrder, true, &|scenario| {
        scenario.rules.successor_order = Some(SuccessorOrder::Reversed)
    });
    inject(Misconception::OnlyH, algorithm == Algorithm::Astar, &|scenario| {
        scenario.strategy.algorithm = Algorithm::Greedy
    });
    inject(Misconception::CountedBlank, scenario.heuristic == BuiltinHeuristic::Misplaced, &|scenario| {
        scenario.heuristic = BuiltinHeuristic::MisplacedWithBlank
    });
    if let Some(bound) = scenario.strategy.depth_bound {
        inject(Misconception::OffByOne, true, &|scenario| scenario.strategy.depth_bound = Some(bound - 1));
        inject(Misconception::OffByOne, true, &|scenario| scenario.strategy.depth_bound = Some(bound + 1));
    }
    if matches!(algorithm, Algorithm::Astar | Algorithm::Ucs)
        && rules.ties.iter().all(|tie| matches!(tie, Tie::Goal | Tie::Oldest))
    {
        solutions.push((
            Misconception::LastEdge,
            StudentSolution { run: run_with_ranking(&pinned, compute_last_edge_key), value: compute_last_edge_key },
        ));
        let newest =
            |run: &dyn Timeline, node: Node| (std::cmp::Reverse(run.open_interval(node.id).generated_at), node.key);
        solutions.push((
            Misconception::NewestChildren,
            StudentSolution { run: run_with_ranking(&pinned, newest), value: get_key },
        ));
    }
    solutions.retain(|(_, solution)| solution.run.stop_reason() != Some(StopReason::Budget));
    solutions
}

impl StudentSolution {
    fn steps(&self) -> impl Iterator<Item = (Step, StepRecord)> {
        (1..=self.run.step_count().0).map(|step| (Step(step), self.run.step_record(Step(step)).unwrap()))
    }

    fn entry(&self, node: Node) -> Vec<String> {
        let parent = node.parent.map(|parent| self.run.node_name(parent)).unwrap_or_default();
        vec![self.run.node_name(node.id), (self.value)(&*self.run, node).to_string(), parent]
    }

    /// Returns the names of the selected nodes, ending with the goal whether or not it was selected.
    pub fn order(&self) -> Vec<String> {
        let selected = self
            .steps()
            .filter(|(_, record)| matches!(record.outcome, SelectionOutcome::Expanded | SelectionOutcome::AtBound));
        let nodes = selected.map(|(_, record)| record.node).chain(self.run.solutions().first().copied());
        nodes.map(|id| self.run.node_name(id)).collect()
    }

    /// Returns the answer to a `question_type` question, in a canonical form.
    pub fn answer(&self, question_type: &str) -> Answer {
        let run = &*self.run;
        let end = self.run.step_count();
        let row = |(step, record): (Step, StepRecord)| {
            let mut head = vec![run.node_name(record.node)];
            let mut entries: Vec<Vec<String>> = match question_type {
                "lists" if record.outcome == SelectionOutcome::Goal => Vec::new(),
                "lists" => list_open(run, step).into_iter().map(|node| self.entry(node)).collect(),
                _ => {
                    head.push(run.open_interval(record.node).generated_at.0.to_string());
                    record.children.map(|id| self.entry(run.node(NodeId::new(id), step))[..2].to_vec()).collect()
                }
            };
            entries.sort();
            [head, entries.concat()].concat()
        };
        match (question_type, run.solutions().first()) {
            ("order", _) => Answer::from_rows([self.order().join(", ")]),
            ("count", _) => Answer::from_rows([run.counts(end).generated]),
            ("path", None) => Answer::default(),
            ("path", Some(&goal)) => {
                let names: Vec<String> = run.path(goal, end).into_iter().map(|id| run.node_name(id)).collect();
                Answer::from_rows([names.join("→"), run.path_info(goal, end).g.to_string()])
            }
            _ => Answer(self.steps().map(row).collect()),
        }
    }
}
