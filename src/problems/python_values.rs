//! The states, actions and parameters of each built-in problem, as users' Python sees them.

use super::algebra::Endpoint;
use super::conditional_puzzle::GoalCondition;
use super::graph::{EdgeId, Graph, VertexId};
use super::jugs::decode_volumes;
use super::maze::{Cell, GridMove};
use super::missionaries::RiverState;
use super::monkey::{Monkey, MonkeyState};
use super::puzzle::{Board, Move, Shape};
use super::queens::Queens;
use super::{AnyProblem, StateGraph};
use crate::i18n::Lang;
use crate::python::Value;
use crate::search::{Edge, Named, StateId};

/// The number of states among which [`decode_state`] looks for a value that it cannot decode directly.
const MAX_SCANNED_STATES: usize = 20_000;

type Parameters = Vec<(&'static str, Value)>;

fn encode_board(shape: Shape, state: StateId) -> Value {
    Value::from_items(Board::from_state(shape, state).tiles().iter().copied())
}

fn encode_cell(cell: Cell) -> Value {
    Value::from_pair(cell.x, cell.y)
}

fn encode_vertex(graph: &Graph, vertex: VertexId) -> Value {
    graph.vertex(vertex).name.as_str().into()
}

fn encode_river_state(RiverState { left, has_boat }: RiverState) -> Value {
    Value::from_items([left.missionaries, left.cannibals, has_boat.into()])
}

/// Returns the value of `state`. Distinct states have distinct values.
pub fn encode_state(problem: &AnyProblem, state: StateId) -> Value {
    match problem {
        AnyProblem::Puzzle(puzzle) => encode_board(puzzle.start.shape(), state),
        AnyProblem::ConditionalPuzzle(puzzle) => encode_board(puzzle.start.shape(), state),
        AnyProblem::Maze(_) => encode_cell(Cell::from_state(state)),
        AnyProblem::Salesman(salesman) => {
            Value::from_items(salesman.visited_vertices(state).map(|vertex| encode_vertex(salesman.graph(), vertex)))
        }
        AnyProblem::Monkey(_) => {
            let MonkeyState { monkey, is_on_box, box_location, has_bananas } = MonkeyState::from_state(state);
            let [monkey, the_box] = [monkey, box_location].map(|location| Monkey::location_name(location).into());
            Value::Tuple(vec![monkey, u8::from(is_on_box).into(), the_box, u8::from(has_bananas).into()])
        }
        AnyProblem::Missionaries(_) => encode_river_state(RiverState::from_state(state)),
        AnyProblem::Queens(_) => Value::from_items(Queens::columns(state).map(|column| Value::from_count(column + 1))),
        AnyProblem::Jugs(_) => Value::from_items(decode_volumes(state)),
        AnyProblem::Graph(_) | AnyProblem::Family(_) | AnyProblem::Algebra(_) | AnyProblem::Python(_) => {
            problem.name(state).into()
        }
    }
}

/// Returns the state whose value is `value`, if there is one.
pub fn decode_state(problem: &AnyProblem, value: &Value) -> Option<StateId> {
    let read_integers = || value.as_items()?.iter().map(Value::as_index).collect::<Option<Vec<u32>>>();
    let decode_board = |shape| {
        let tiles: Vec<String> = read_integers()?.iter().map(u32::to_string).collect();
        Some(Board::parse(&tiles.join(" "), Some(shape)).ok()?.state())
    };
    let is_match = |&state: &StateId| encode_state(problem, state) == *value;
    let candidate = match problem {
        AnyProblem::Puzzle(puzzle) => decode_board(puzzle.start.shape()),
        AnyProblem::ConditionalPuzzle(puzzle) => decode_board(puzzle.start.shape()),
        AnyProblem::Graph(graph) => graph.find_vertex(value.as_text()?).map(VertexId::state),
        AnyProblem::Family(family) => family.people.find(value.as_text()?).map(|row| StateId(row as u128)),
        AnyProblem::Maze(maze) => {
            let [x, y] = read_integers()?[..] else { return None };
            let cell = Cell { x: x.try_into().ok()?, y: y.try_into().ok()? };
            maze.grid.is_free(cell).then(|| cell.state())
        }
        AnyProblem::Algebra(algebra) if is_match(&algebra.endpoint_state(Endpoint::Target)) => {
            Some(algebra.endpoint_state(Endpoint::Target))
        }
        _ => {
            let space = problem.state_space().ok()?;
            let mut graph = StateGraph::new(space.clone(), MAX_SCANNED_STATES);
            while !graph.advance(u32::MAX) {}
            space.goals().into_iter().flatten().chain(graph.states).find(is_match)
        }
    };
    candidate.filter(is_match)
}

/// Returns the action of `edge`. Those of one state need not be distinct.
pub fn encode_action(problem: &AnyProblem, edge: &Edge<StateId>) -> Value {
    let definition = problem.definition();
    let operator = edge.operator;
    match problem {
        AnyProblem::Puzzle(_) | AnyProblem::ConditionalPuzzle(_) => Move::from_operator(operator).name().into(),
        AnyProblem::Maze(_) => GridMove::all().get(operator.0 as usize).map(|grid_move| grid_move.name()).into(),
        AnyProblem::Graph(graph) => match &graph.edges[EdgeId::from_operator(operator).index()].action {
            Some(action) => action.as_str().into(),
            None => problem.name(edge.to).into(),
        },
        AnyProblem::Family(_) | AnyProblem::Salesman(_) | AnyProblem::Algebra(_) => {
            definition.path_element_name(edge.to).into()
        }
        AnyProblem::Missionaries(_) => {
            let load = RiverState::from_state(StateId(operator.0.into())).left;
            Value::from_pair(load.missionaries, load.cannibals)
        }
        AnyProblem::Queens(_) => Value::from_count(operator.0 + 1),
        AnyProblem::Monkey(_) | AnyProblem::Jugs(_) | AnyProblem::Python(_) => {
            definition.describe_operator(operator).map(|message| message.text(Lang::En)).into()
        }
    }
}

fn list_board_parameters(shape: Shape, goal: Value) -> Parameters {
    vec![("goal", goal), ("width", Value::from_count(shape.columns())), ("height", Value::from_count(shape.rows()))]
}

fn encode_positions(graph: &Graph) -> Value {
    Value::from_items(graph.vertices.iter().map(|vertex| {
        let position = vertex.position.map(|point| Value::from_pair(Value::Float(point.x), Value::Float(point.y)));
        Value::from_pair(vertex.name.as_str(), position)
    }))
}

/// Returns the attributes of the `problem` object. `builtin_space.py` derives methods from `positions`, `distances`,
/// `ages` and `cells`.
pub fn list_parameters(problem: &AnyProblem) -> Parameters {
    match problem {
        AnyProblem::Puzzle(puzzle) => {
            list_board_parameters(puzzle.goal.shape(), encode_state(problem, puzzle.goal.state()))
        }
        AnyProblem::ConditionalPuzzle(puzzle) => {
            let shape = puzzle.start.shape();
            let pattern = match &puzzle.goal {
                GoalCondition::Pattern(cells) => Value::from_items(cells.iter().copied()),
                GoalCondition::Every(..) => Value::None,
            };
            [list_board_parameters(shape, pattern), vec![("condition", puzzle.goal.to_text(shape).into())]].concat()
        }
        AnyProblem::Graph(graph) => {
            let goals = Value::from_items(graph.goals.iter().map(|&goal| encode_vertex(graph, goal)));
            let goal = if let [goal] = graph.goals[..] { encode_vertex(graph, goal) } else { goals.clone() };
            vec![("goals", goals), ("goal", goal), ("positions", encode_positions(graph))]
        }
        AnyProblem::Maze(maze) => vec![
            ("goal", maze.goal.map(encode_cell).into()),
            ("width", maze.grid.width().into()),
            ("height", maze.grid.height().into()),
            ("directions", Value::from_count(maze.connectivity.count())),
            ("cells", Value::Bytes(maze.grid.cells().iter().map(|terrain| terrain.cost()).collect())),
        ],
        AnyProblem::Salesman(salesman) => {
            let graph = salesman.graph();
            let pairs = graph.vertex_ids().flat_map(|from| graph.vertex_ids().map(move |to| (from, to)));
            let distances = pairs.filter_map(|(from, to)| {
                let cost = graph.edges[salesman.find_cheapest_edge(from, to)?.index()].cost;
                Some(Value::from_pair(Value::from_pair(encode_vertex(graph, from), encode_vertex(graph, to)), cost))
            });
            vec![
                ("cities", Value::from_items(graph.vertex_ids().map(|vertex| encode_vertex(graph, vertex)))),
                ("distances", Value::from_items(distances)),
                ("positions", encode_positions(graph)),
            ]
        }
        AnyProblem::Family(family) => {
            let people = family.people.rows().iter();
            let ages = people.map(|person| Value::from_pair(person.name.as_str(), Value::from_count(person.age)));
            vec![("ages", Value::from_items(ages)), ("condition", family.age.to_string().into())]
        }
        AnyProblem::Monkey(monkey) => vec![
            ("locations", Value::from_items((0..monkey.location_count).map(Monkey::location_name))),
            ("bananas", Monkey::location_name(monkey.bananas).into()),
        ],
        AnyProblem::Missionaries(river) => vec![
            ("missionaries", river.total.missionaries.into()),
            ("cannibals", river.total.cannibals.into()),
            ("boat_capacity", river.boat_capacity.into()),
            ("goal", Value::from_items([0_u8; 3])),
        ],
        AnyProblem::Queens(queens) => vec![("size", Value::from_count(queens.size))],
        AnyProblem::Algebra(algebra) => vec![
            ("goal", encode_state(problem, algebra.endpoint_state(Endpoint::Target))),
            ("laws", Value::from_items(algebra.laws().iter().map(|law| law.name()))),
        ],
        AnyProblem::Jugs(jugs) => vec![("capacities", Value::from_pair(jugs.a, jugs.b)), ("goal", jugs.goal.into())],
        AnyProblem::Python(_) => Vec::new(),
    }
}
