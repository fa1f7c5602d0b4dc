//! Edits of a scenario. Each yields a scenario that can be serialized and parsed again.

use crate::i18n::Message;
use crate::layout::graph;
use crate::problems::graph::{Graph, GraphEdit, Position};
use crate::problems::puzzle::{Board, Move, Puzzle, Shape};
use crate::problems::python::PythonHeuristic;
use crate::problems::{AnyProblem, BuiltinHeuristic, Heuristic};
use crate::scenario::python_analysis::find_user_heuristic;
use crate::scenario::{CodeDrafts, Preset, Scenario, UserSearch, UserSource};
use crate::search::{Algorithm, Ancestors, Cost, Formula, Named, OnClosed, OnOpen, Overrides, Textbook};
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum BoardSide {
    Start,
    Goal,
}

impl BoardSide {
    pub fn select_board(self, puzzle: &Puzzle) -> Board {
        match self {
            BoardSide::Start => puzzle.start,
            BoardSide::Goal => puzzle.goal,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Edit {
    /// Sets one board. If its shape differs, the other board is replaced with one of that shape.
    Board(BoardSide, Board),
    Resize(Shape),
    Moves([Move; 4]),
    Graph(GraphEdit),
    /// Replaces the graph with one from the text editor, or with an empty one.
    ReplaceGraph(Graph),
    AutoLayout,
    /// Replaces the problem with another of the same type.
    Problem(AnyProblem),
    /// Like `Problem`, but begins a new document, so that the library keeps the draft of the replaced problem.
    NewProblem(AnyProblem),
    /// Selects a built-in algorithm, in place of a user's search if there is one.
    Algorithm(Algorithm),
    /// Selects a user's search. The algorithm that it replaces becomes its reference.
    UserSearch(UserSource),
    /// Sets the algorithm with which a user's search is compared.
    Reference(Option<Algorithm>),
    Heuristic(BuiltinHeuristic),
    /// Sets a custom formula for h.
    HFormula(Formula),
    PythonHeuristic(PythonHeuristic),
    /// Sets the formula for f in ordered search.
    FFormula(Formula),
    Preset(Preset),
    DepthBound(Option<u32>),
    Weight(Cost),
    BeamWidth(u32),
    Textbook(Textbook),
    Rules(Overrides),
    AllSolutions(bool),
    MaxSelected(u32),
    /// Removes an explicit `max_selected`.
    DefaultLimits,
}

/// Creates a puzzle of `shape` whose start is five random moves from the ordered board.
fn create_shuffled_puzzle(shape: Shape, moves: [Move; 4]) -> Puzzle {
    let solved = Puzzle { start: Board::ordered(shape), goal: Board::ordered(shape), moves };
    Puzzle { start: solved.shuffle(5, 1).board, ..solved }
}

/// Stores the automatic layout in `graph` if any vertex has no position, so that edits do not move the other vertices.
fn store_positions(graph: &mut Graph) {
    if graph.vertices.iter().any(|vertex| vertex.position.is_none()) {
        let positions = graph::positions(graph);
        for (vertex, position) in graph.vertices.iter_mut().zip(positions) {
            vertex.position = Some(Position::from(position));
        }
    }
}

/// Sets or clears the tree search overrides in `rules`. Only those rules enumerate every acyclic path.
fn set_tree_rules(rules: &mut Overrides, is_enabled: bool) {
    rules.ancestors = is_enabled.then_some(Ancestors::Drop);
    rules.on_open = is_enabled.then_some(OnOpen::KeepBoth);
    rules.on_closed = is_enabled.then_some(OnClosed::Ignore);
}

/// Selects `algorithm` in `scenario`. If an uninformed search had no heuristic, it gets the user's or the default one.
fn select_algorithm(scenario: &mut Scenario, algorithm: Algorithm) {
    if !scenario.strategy.algorithm.supports_heuristic() && scenario.selected_heuristic() == BuiltinHeuristic::Zero {
        let lacks_default = scenario.problem.python().is_some_and(|problem| !problem.declares_heuristic());
        let default_heuristic =
            if lacks_default { BuiltinHeuristic::Zero } else { scenario.problem.kind().heuristics()[0] };
        scenario.set_heuristic(find_user_heuristic(scenario).unwrap_or(default_heuristic.into()));
    }
    if scenario.all_solutions && !scenario.strategy.algorithm.uses_open_closed() {
        set_tree_rules(&mut scenario.rules, true);
    }
    scenario.set_strategy(scenario.strategy.with_algorithm(algorithm));
}

impl Edit {
    /// Returns `true` if the edit changes only vertex positions, which affect only the straight-line heuristic.
    pub(super) fn only_moves_vertices(&self) -> bool {
        matches!(self, Edit::Graph(GraphEdit::MoveVertex { .. }) | Edit::AutoLayout)
    }

    /// Returns `true` if the user typically repeats the edit in small increments to watch the result change.
    pub(super) fn is_tuning(&self) -> bool {
        matches!(
            self,
            Edit::Problem(AnyProblem::Maze(_))
                | Edit::NewProblem(_)
                | Edit::Weight(_)
                | Edit::BeamWidth(_)
                | Edit::FFormula(_)
                | Edit::HFormula(_)
        )
    }

    /// Returns `true` if the edit discards the whole problem, so that its result is a different document.
    pub(super) fn begins_document(&self) -> bool {
        matches!(self, Edit::NewProblem(_)) || matches!(self, Edit::ReplaceGraph(graph) if graph.vertices.is_empty())
    }

    /// Returns the code that the edit selects.
    fn to_selected_code(&self) -> CodeDrafts {
        let mut code = CodeDrafts::default();
        match self {
            Edit::PythonHeuristic(python) => code.heuristic = Some(python.source.clone()),
            Edit::UserSearch(UserSource::Python(program)) => code.search = Some(program.clone()),
            Edit::UserSearch(UserSource::Trace(text)) => code.trace = Some(text.clone()),
            Edit::Problem(AnyProblem::Python(problem)) => code.problem = Some(problem.source.clone()),
            _ => {}
        }
        code
    }

    /// Applies the edit to `scenario`. Code that the scenario no longer runs stays in its drafts.
    pub(super) fn apply(self, scenario: &mut Scenario) -> Result<(), Message> {
        let code = self.to_selected_code().or(CodeDrafts::from_latest(scenario));
        self.apply_to_settings(scenario)?;
        code.store_in(scenario);
        Ok(())
    }

    fn apply_to_settings(self, scenario: &mut Scenario) -> Result<(), Message> {
        let preset = Preset::all().iter().copied().find(|preset| preset.is_applied(scenario));
        let problem_kind = scenario.problem.kind();
        if !self.only_moves_vertices() {
            scenario.strategy.picks.clear();
        }
        match self {
            Edit::Algorithm(algorithm) => {
                scenario.user_search = None;
                select_algorithm(scenario, algorithm);
            }
            Edit::UserSearch(source) => {
                let has_reference = scenario.user_search.as_ref().is_none_or(|search| search.has_reference);
                scenario.user_search = Some(UserSearch { source, has_reference });
            }
            Edit::Reference(algorithm) => {
                if let Some(search) = &mut scenario.user_search {
                    search.has_reference = algorithm.is_some();
                }
                // A file without a reference is read as uniform-cost search.
                select_algorithm(scenario, algorithm.unwrap_or(Algorithm::Ucs));
            }
            Edit::Heuristic(heuristic) => scenario.set_heuristic(heuristic.into()),
            Edit::HFormula(h) => {
                let heuristic = Heuristic::Formula(h);
                problem_kind.bind_h(&heuristic).map_err(|error| error.message())?;
                scenario.set_heuristic(heuristic);
            }
            Edit::PythonHeuristic(python) => scenario.set_heuristic(Heuristic::Python(python)),
            Edit::FFormula(f) => {
                problem_kind.bind_f(&f).map_err(|error| error.message())?;
                scenario.strategy.f = Some(f);
            }
            Edit::Preset(preset) => *scenario = preset.apply(Scenario { all_solutions: false, ..scenario.clone() }),
            Edit::DepthBound(bound) => scenario.strategy.depth_bound = bound,
            Edit::Weight(weight) => scenario.strategy.weight = weight,
            Edit::BeamWidth(width) => scenario.strategy.width = width.max(1),
            Edit::Textbook(textbook) => {
                scenario.textbook = textbook;
                scenario.rules = Overrides::default();
                set_tree_rules(&mut scenario.rules, scenario.all_solutions);
                if let Some(preset) = preset {
                    scenario.rules = preset.rules(textbook, scenario.all_solutions);
                }
            }
            Edit::Rules(rules) => scenario.rules = rules,
            Edit::AllSolutions(all_solutions) => {
                scenario.all_solutions = all_solutions;
                set_tree_rules(&mut scenario.rules, all_solutions);
            }
            Edit::MaxSelected(max_selected) => scenario.set_max_selected(Some(max_selected)),
            Edit::DefaultLimits => scenario.set_max_selected(None),
            Edit::Problem(other) | Edit::NewProblem(other) if other.kind() == problem_kind => scenario.problem = other,
            edit => match &mut scenario.problem {
                AnyProblem::Puzzle(puzzle) => edit.apply_to_puzzle(Rc::make_mut(puzzle)),
                other => other.edit_graph(|graph| edit.apply_to_graph(graph))?,
            },
        }
        if scenario.uses_heuristic(BuiltinHeuristic::StraightLine)
            && let AnyProblem::Graph(graph) = &mut scenario.problem
            && graph.vertices.iter().any(|vertex| vertex.position.is_none())
        {
            store_positions(Rc::make_mut(graph));
        }
        scenario.set_strategy(scenario.strategy.with_algorithm(scenario.strategy.algorithm));
        scenario.strategy.f = scenario.strategy.formula();
        // A preset's rules belong to its f. If they remained, its early goal test would silently affect the next
        // search.
        if preset.is_some_and(|preset| scenario.strategy != preset.strategy())
            && !Preset::all().iter().any(|preset| preset.is_applied(scenario))
        {
            scenario.rules = Overrides::default();
        }
        // Only an inapplicable `redirect` can invalidate the configuration, and `reopen` is the closest valid rule.
        if scenario.search_config().is_err() {
            scenario.rules.on_closed = Some(OnClosed::Reopen);
        }
        Ok(())
    }

    fn apply_to_puzzle(self, puzzle: &mut Puzzle) {
        match self {
            Edit::Board(side, board) => {
                if board.shape() != puzzle.start.shape() {
                    puzzle.start = board;
                    puzzle.goal = Board::ordered(board.shape());
                }
                match side {
                    BoardSide::Start => puzzle.start = board,
                    BoardSide::Goal => puzzle.goal = board,
                }
            }
            Edit::Resize(shape) => *puzzle = create_shuffled_puzzle(shape, puzzle.moves),
            Edit::Moves(moves) => puzzle.moves = moves,
            _ => {}
        }
    }

    fn apply_to_graph(self, graph: &mut Graph) -> Result<(), Message> {
        let edit = match self {
            Edit::ReplaceGraph(replacement) => {
                // Vertices from the text editor keep no position, so the layout is recomputed with each new edge.
                *graph = replacement;
                return Ok(());
            }
            Edit::AutoLayout => GraphEdit::SetPositions(graph::compute_fresh_positions(graph)),
            Edit::Graph(edit) => {
                store_positions(graph);
                edit
            }
            _ => return Ok(()),
        };
        graph.apply(edit).map_err(|error| error.message())
    }
}
