//! The list of problem types, and the enums and macros that dispatch on it.

use super::graph::Graph;
use super::python::PythonProblem;
use super::{BuiltinHeuristic, Heuristic, ProblemDefinition, ProblemMetadata, StateSpace, ValidationError};
use crate::search::{SearchConfig, StateId, Timeline};
use std::rc::Rc;

/// Defines [`ProblemKind`], [`AnyProblem`] and the dispatch macros. `$d` must be a `$` token, for the nested macros.
macro_rules! problems {
    ($d:tt $($kind:ident: $definition:ty = $public_name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
        pub enum ProblemKind { $(#[strum(serialize = $public_name)] $kind),* }

        /// A problem of any kind. Cloning is cheap.
        #[derive(Clone, Debug, PartialEq)]
        pub enum AnyProblem { $($kind(Rc<$definition>)),* }

        $(impl From<$definition> for AnyProblem {
            fn from(problem: $definition) -> AnyProblem {
                AnyProblem::$kind(Rc::new(problem))
            }
        })*

        impl AnyProblem {
            pub fn kind(&self) -> ProblemKind {
                match self { $(AnyProblem::$kind(_) => ProblemKind::$kind),* }
            }
        }

        /// Evaluates `body` with `problem` bound to the concrete problem, so that other modules can dispatch their own
        /// traits.
        macro_rules! with_problem {
            ($d any_problem:expr, $d problem:ident => $d body:expr) => {
                match $d any_problem { $($crate::problems::AnyProblem::$kind($d problem) => $d body),* }
            };
        }

        /// Evaluates `body` with `name` as an alias of the problem type for `problem_kind`.
        macro_rules! with_kind {
            ($d problem_kind:expr, $d name:ident => $d body:expr) => {
                match $d problem_kind {
                    $($crate::problems::ProblemKind::$kind => {
                        type $d name = $definition;
                        $d body
                    }),*
                }
            };
        }

        pub(crate) use {with_kind, with_problem};
    };
}

problems! { $
    Puzzle: crate::problems::puzzle::Puzzle = "puzzle",
    Graph: crate::problems::graph::Graph = "graph",
    ConditionalPuzzle: crate::problems::conditional_puzzle::ConditionalPuzzle = "conditional_puzzle",
    Family: crate::problems::family::Family = "family",
    Salesman: crate::problems::salesman::Salesman = "salesman",
    Monkey: crate::problems::monkey::Monkey = "monkey",
    Missionaries: crate::problems::missionaries::Missionaries = "missionaries",
    Queens: crate::problems::queens::Queens = "queens",
    Algebra: crate::problems::algebra::Algebra = "algebra",
    Jugs: crate::problems::jugs::Jugs = "jugs",
    Maze: crate::problems::maze::Maze = "maze",
    Python: crate::problems::python::PythonProblem = "python",
}

impl ProblemKind {
    pub fn metadata(self) -> ProblemMetadata {
        with_kind!(self, Definition => Definition::metadata())
    }

    pub fn heuristics(self) -> &'static [BuiltinHeuristic] {
        self.metadata().heuristics
    }
}

impl AnyProblem {
    pub fn definition(&self) -> Rc<dyn ProblemDefinition> {
        with_problem!(self, problem => problem.clone())
    }

    pub fn state_space(&self) -> Result<Rc<dyn StateSpace>, ValidationError> {
        self.definition().state_space()
    }

    /// Returns the name of `state` in scenario files and reports.
    pub fn name(&self, state: StateId) -> String {
        self.definition().name(state)
    }

    /// Returns the name of `state` in tables and narration.
    pub fn short_name(&self, state: StateId) -> String {
        self.definition().short_name(state)
    }

    /// Returns the problem if it is written in Python.
    pub fn python(&self) -> Option<&Rc<PythonProblem>> {
        match self {
            AnyProblem::Python(problem) => Some(problem),
            _ => None,
        }
    }

    /// Returns the underlying graph of a graph or salesman problem.
    pub fn graph(&self) -> Option<&Rc<Graph>> {
        match self {
            AnyProblem::Graph(graph) => Some(graph),
            AnyProblem::Salesman(salesman) => Some(salesman.graph()),
            _ => None,
        }
    }

    /// Returns the underlying graph if its vertices are the search states.
    pub fn state_graph(&self) -> Option<&Rc<Graph>> {
        if self.kind().metadata().states_are_positions { self.graph() } else { None }
    }

    /// Applies `edit` to the underlying graph. Does nothing if there is none.
    pub fn edit_graph<E>(&mut self, edit: impl FnOnce(&mut Graph) -> Result<(), E>) -> Result<(), E> {
        match self {
            AnyProblem::Graph(graph) => edit(Rc::make_mut(graph)),
            AnyProblem::Salesman(salesman) => Rc::make_mut(salesman).edit(edit),
            _ => Ok(()),
        }
    }

    /// Starts a search. A built-in `heuristic` must be one of [`ProblemKind::heuristics`].
    pub fn start_search(
        &self,
        heuristic: impl Into<Heuristic>,
        config: SearchConfig,
    ) -> Result<Box<dyn Timeline>, ValidationError> {
        self.definition().start_search(self, heuristic.into(), config)
    }
}
