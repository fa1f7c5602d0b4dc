//! One workload, prepared for both Searchlab and the baseline. Each returns the cost of every query, or −1 for no path.

use crate::SLICE_WORK;
use crate::baseline::{GraphBaseline, MazeBaseline, PuzzleBaseline};
use searchlab::problems::AnyProblem;
use searchlab::problems::graph::{CsrGraph, GraphHeuristic, StraightLine, VertexId};
use searchlab::problems::maze::{Cell, Maze};
use searchlab::problems::puzzle::{Board, Puzzle};
use searchlab::scenario::Scenario;
use searchlab::search::{Algorithm, Timeline};
use std::rc::Rc;
use wasm_bindgen::prelude::wasm_bindgen;

type Solver = Box<dyn Fn(usize) -> Option<f64>>;

#[wasm_bindgen]
pub struct Workload {
    query_count: usize,
    engine_solver: Solver,
    baseline_solver: Solver,
}

fn run_to_cost(mut run: Box<dyn Timeline>) -> Option<f64> {
    while run.advance(SLICE_WORK).is_none() {}
    assert!(run.is_complete());
    let path = run.path(*run.solutions().first()?, run.step_count());
    path.last().map(|&goal| run.path_info(goal, run.step_count()).g.to_f64())
}

#[wasm_bindgen]
impl Workload {
    /// A query is a start board, the indices of a start and a goal vertex, or two cells.
    #[wasm_bindgen(constructor)]
    pub fn new(scenario: &str, queries: Vec<String>) -> Self {
        let scenario = Scenario::from_json(scenario).unwrap();
        let config = scenario.search_config().unwrap();
        let heuristic = scenario.heuristic;
        let is_informed = config.strategy.algorithm == Algorithm::Astar;
        let (engine_solver, baseline_solver): (Solver, Solver) = match scenario.problem {
            AnyProblem::Puzzle(puzzle) => {
                let parse_puzzle = |start: &String| Puzzle { start: Board::parse(start, None).unwrap(), ..*puzzle };
                let puzzles: Rc<[Puzzle]> = queries.iter().map(parse_puzzle).collect();
                let baseline_inputs = puzzles.clone();
                let solve = match config.strategy.algorithm {
                    Algorithm::Astar => PuzzleBaseline::astar,
                    Algorithm::IdaStar => PuzzleBaseline::idastar,
                    _ => PuzzleBaseline::bfs,
                };
                (
                    Box::new(move |query| run_to_cost(puzzles[query].search(heuristic, config.clone()).unwrap())),
                    Box::new(move |query| solve(&PuzzleBaseline::new(&baseline_inputs[query]))),
                )
            }
            AnyProblem::Graph(graph) => {
                let vertices = queries.iter().flat_map(|query| query.split(' '));
                let endpoints: Rc<[VertexId]> = vertices.map(|vertex| VertexId(vertex.parse().unwrap())).collect();
                let baseline_inputs = endpoints.clone();
                let solve = if is_informed { GraphBaseline::astar } else { GraphBaseline::dijkstra };
                let line = StraightLine::new(&graph).unwrap();
                let baseline = GraphBaseline::new(&graph, &line);
                let network = CsrGraph::new(graph);
                let engine_solver = move |query: usize| {
                    let (start, goal) = ([endpoints[2 * query]], [endpoints[2 * query + 1]]);
                    let estimate = if is_informed {
                        GraphHeuristic::StraightLine(line.with_goals(&goal))
                    } else {
                        GraphHeuristic::Zero
                    };
                    run_to_cost(network.search_between(&start, &goal, estimate, config.clone()))
                };
                (
                    Box::new(engine_solver),
                    Box::new(move |query| solve(&baseline, baseline_inputs[2 * query], baseline_inputs[2 * query + 1])),
                )
            }
            AnyProblem::Maze(maze) => {
                let endpoints =
                    queries.iter().flat_map(|query| query.split(' ')).map(|cell| Cell::parse(cell).unwrap());
                let endpoints: Rc<[Cell]> = endpoints.collect();
                let baseline = MazeBaseline::new(&maze);
                let baseline_inputs = endpoints.clone();
                let engine_solver = move |query: usize| {
                    let maze = Maze {
                        start: Some(endpoints[2 * query]),
                        goal: Some(endpoints[2 * query + 1]),
                        ..Maze::clone(&maze)
                    };
                    run_to_cost(AnyProblem::from(maze).start_search(heuristic, config.clone()).unwrap())
                };
                (
                    Box::new(engine_solver),
                    Box::new(move |query| baseline.astar(baseline_inputs[2 * query], baseline_inputs[2 * query + 1])),
                )
            }
            other => panic!("the baseline does not support {:?}", other.kind()),
        };
        Self { query_count: queries.len(), engine_solver, baseline_solver }
    }

    pub fn run(&self, use_engine: bool) -> Vec<f64> {
        let solver = if use_engine { &self.engine_solver } else { &self.baseline_solver };
        (0..self.query_count).map(|query| solver(query).unwrap_or(-1.0)).collect()
    }
}
