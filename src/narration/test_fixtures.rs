//! Runs under many combinations of rules, for the tests of everything that puts one into words.

use super::Narrator;
use crate::problems::graph::{Graph, GraphEdge, Vertex, VertexId};
use crate::problems::{AnyProblem, BuiltinHeuristic};
use crate::scenario::{Example, Scenario, ScenarioOverrides};
use crate::search::{Algorithm, Cost, Formula, GoalTest, Named, Pick, Step, Textbook, Timeline};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use std::rc::Rc;

pub struct Sample {
    pub scenario: Scenario,
    pub run: Box<dyn Timeline>,
}

impl Sample {
    pub fn of(scenario: Scenario) -> Sample {
        Sample { run: scenario.run().unwrap(), scenario }
    }

    pub fn example(name: &str) -> Sample {
        Sample::of(Example::find(name).unwrap().load_scenario().unwrap())
    }

    pub fn narrator(&self) -> Narrator<'_> {
        Narrator::for_scenario(&*self.run, &self.scenario)
    }

    pub fn steps(&self) -> impl Iterator<Item = Step> + use<> {
        (0..=self.run.step_count().0).map(Step)
    }
}

struct ScenarioGenerator(Pcg32);

impl ScenarioGenerator {
    fn below(&mut self, limit: u32) -> u32 {
        self.0.next_u32() % limit
    }

    fn any<T: Named>(&mut self) -> T {
        T::all()[self.below(T::all().len() as u32) as usize]
    }

    /// Generates a graph with self-loops, parallel edges, zero-cost edges, many ties and a misleading h.
    fn graph(&mut self) -> AnyProblem {
        let create_vertex =
            |name: char| Vertex { name: name.into(), position: None, h: Cost::from_integer(self.below(4).pow(2)) };
        let vertices = ('A'..='H').map(create_vertex).collect();
        let edges = (0..8 + self.below(14)).map(|_| GraphEdge {
            from: VertexId(self.below(7)),
            to: VertexId(self.below(8)),
            cost: Cost::from_integer(self.below(5)),
            is_directed: self.below(2) == 0,
            action: None,
        });
        let edges = edges.collect();
        let starts = (0..=self.below(5) / 4).map(VertexId).collect();
        let goals = vec![VertexId(if self.below(20) == 0 { 0 } else { 7 })];
        AnyProblem::Graph(Rc::new(Graph { vertices, edges, starts, h_goals: goals.clone(), goals, ..Graph::default() }))
    }

    fn scenario(
        &mut self,
        textbook: Textbook,
        kind: Algorithm,
        goal_test: Option<GoalTest>,
        randomizes_rules: bool,
    ) -> Scenario {
        let mut scenario = match self.below(6) {
            0 => Example::find("lecture-ordered").unwrap().load_scenario().unwrap(),
            _ => Scenario { heuristic: BuiltinHeuristic::Table, ..Scenario::new(self.graph(), kind) },
        };
        scenario.textbook = textbook;
        scenario.rules.goal_test = goal_test;
        scenario.max_selected = 14;
        scenario.strategy.algorithm = kind;
        if kind.supports_f() {
            let f = ["−d", "f = g + 2h", "max(d, h) − g"][self.below(3) as usize];
            scenario.strategy.f = Formula::parse(f).ok();
        }
        scenario.strategy.depth_bound = (kind.supports_depth_bound() && self.below(2) == 0).then(|| self.below(5));
        if randomizes_rules {
            let rules = &mut scenario.rules;
            rules.ancestors = Some(self.any());
            rules.successor_order = Some(self.any());
            rules.on_open = Some(self.any());
            rules.on_closed = Some(self.any());
            rules.ties = Some((0..self.below(4)).map(|_| self.any()).collect());
            scenario.all_solutions = self.below(4) == 0;
            if kind.supports_weight() {
                scenario.strategy.weight = Cost::from_integer(self.below(3));
            }
        }
        if scenario.search_config().is_err() {
            scenario.rules.on_closed = None;
        }
        while kind.supports_picks() && scenario.strategy.picks.len() < 6 {
            let run = scenario.run().unwrap();
            let Some(&last) = run.open_rows(run.step_count(), 0..usize::MAX).last() else { break };
            scenario.strategy.picks.push(Pick { state: run.node_name(last), entry: 0 });
        }
        scenario
    }
}

/// Returns a search for all descendants aged 50 or more, which expands goals. It has a depth limit if `kind` takes one.
fn family_query(textbook: Textbook, kind: Algorithm) -> Scenario {
    let family = Example::find("family").unwrap().load_scenario().unwrap();
    let adjustments = ScenarioOverrides { goals: vec!["age >= 50".into()], ..ScenarioOverrides::default() };
    let problem = adjustments.apply(family).unwrap().problem;
    let mut scenario = Scenario { textbook, all_solutions: true, ..Scenario::new(problem, kind) };
    scenario.strategy.depth_bound = kind.supports_depth_bound().then_some(2);
    scenario
}

/// Every textbook, strategy and goal test, as it is and with other rules overridden, then many runs that redirect.
pub fn all() -> Vec<Sample> {
    let mut generator = ScenarioGenerator(Pcg32::new(1, 1));
    let mut scenarios = Vec::new();
    for &textbook in Textbook::all() {
        for &kind in Algorithm::all().iter().filter(|kind| kind.uses_open_closed()) {
            for goal_test in GoalTest::all().iter().copied().map(Some).chain([None]) {
                scenarios.extend(
                    [false, true, true]
                        .map(|randomizes_rules| generator.scenario(textbook, kind, goal_test, randomizes_rules)),
                );
            }
        }
    }
    for (textbook, kind) in [(Textbook::Graphsearch, Algorithm::Astar), (Textbook::Nilsson, Algorithm::AstarFm)] {
        scenarios.extend((0..400).map(|_| generator.scenario(textbook, kind, None, false)));
    }
    for &textbook in Textbook::all() {
        scenarios.extend([Algorithm::Bfs, Algorithm::Dfs, Algorithm::Astar].map(|kind| family_query(textbook, kind)));
    }
    scenarios.into_iter().map(Sample::of).collect()
}

/// Runs of the strategies that take no textbook's rules.
pub fn others() -> Vec<Sample> {
    let mut generator = ScenarioGenerator(Pcg32::new(2, 1));
    let mut samples = Vec::new();
    for &kind in Algorithm::all().iter().filter(|kind| !kind.uses_open_closed()) {
        for _ in 0..80 {
            let mut scenario =
                Scenario { max_selected: 30, ..generator.scenario(Textbook::Nilsson, kind, None, false) };
            scenario.rules.successor_order = Some(generator.any());
            scenario.all_solutions = kind.supports_all_solutions() && generator.below(2) == 0;
            scenario.strategy.width = 1 + generator.below(3);
            samples.push(Sample::of(scenario));
        }
    }
    samples.push(Sample::of(family_query(Textbook::Nilsson, Algorithm::Backtracking)));
    let variants = [
        (Textbook::Aima3, Algorithm::Iddfs),
        (Textbook::Aima4, Algorithm::Iddfs),
        (Textbook::Mit6034, Algorithm::HillClimbing),
    ];
    for (textbook, kind) in variants {
        samples.extend((0..40).map(|_| Sample::of(generator.scenario(textbook, kind, None, false))));
    }
    samples
}
