//! Built-in and formula heuristics, and the variables that formulas may use for each problem.

use super::ProblemKind;
use super::python::PythonHeuristic;
use crate::search::{Formula, FormulaError, FormulaErrorKind, Named, Program};
use std::fmt;

/// A predefined heuristic. Each problem supports a subset; see [`ProblemKind::heuristics`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
pub enum BuiltinHeuristic {
    #[default]
    #[strum(serialize = "zero")]
    Zero,
    /// h*. Where h* is infinite, 1 more than the maximum finite h*.
    #[strum(serialize = "exact")]
    Exact,
    #[strum(serialize = "misplaced")]
    Misplaced,
    #[strum(serialize = "misplaced_with_blank")]
    MisplacedWithBlank,
    #[strum(serialize = "manhattan")]
    Manhattan,
    #[strum(serialize = "linear_conflict")]
    LinearConflict,
    /// P + 3S.
    #[strum(serialize = "nilsson")]
    Nilsson,
    #[strum(serialize = "table")]
    Table,
    #[strum(serialize = "straight_line")]
    StraightLine,
    #[strum(serialize = "octile")]
    Octile,
    #[strum(serialize = "cheapest_edge")]
    CheapestEdge,
    #[strum(serialize = "spanning_tree")]
    SpanningTree,
    /// M + C − 2B.
    #[strum(serialize = "people_left")]
    PeopleLeft,
    #[strum(serialize = "queens_left")]
    QueensLeft,
    #[strum(serialize = "unmatched")]
    Unmatched,
    /// The `heuristic` function of a problem written in Python.
    #[strum(serialize = "problem")]
    Problem,
}

/// The heuristic function h of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Heuristic {
    Named(BuiltinHeuristic),
    /// A user-defined formula. Negative values are clamped to 0.
    Formula(Formula),
    Python(PythonHeuristic),
}

impl Heuristic {
    /// Returns `true` if this is `heuristic`, or a formula that refers to it for problems of `kind`.
    pub fn depends_on(&self, kind: ProblemKind, heuristic: BuiltinHeuristic) -> bool {
        kind.bind_h(self).is_ok_and(|h| h.inputs().any(|term| term == Term::Named(heuristic)))
    }

    /// Returns an equivalent formula, in the lecture notation (W, P, S) where there is one. Python has none, and gives 0.
    pub fn to_formula(&self) -> Formula {
        Formula::from_static(match self {
            Heuristic::Formula(formula) => return formula.clone(),
            Heuristic::Named(BuiltinHeuristic::Zero) | Heuristic::Python(_) => "0",
            Heuristic::Named(BuiltinHeuristic::Misplaced) => "W",
            Heuristic::Named(BuiltinHeuristic::Manhattan) => "P",
            Heuristic::Named(BuiltinHeuristic::Nilsson) => "P + 3S",
            Heuristic::Named(builtin) => builtin.name(),
        })
    }
}

impl From<BuiltinHeuristic> for Heuristic {
    fn from(heuristic: BuiltinHeuristic) -> Heuristic {
        Heuristic::Named(heuristic)
    }
}

impl PartialEq<BuiltinHeuristic> for Heuristic {
    fn eq(&self, heuristic: &BuiltinHeuristic) -> bool {
        *self == Heuristic::Named(*heuristic)
    }
}

/// Formats the heuristic as in a scenario file.
impl fmt::Display for Heuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Heuristic::Named(heuristic) => f.write_str(heuristic.name()),
            Heuristic::Formula(formula) => formula.fmt(f),
            Heuristic::Python(_) => f.write_str("python"),
        }
    }
}

/// The meaning of a variable in a formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    G,
    Depth,
    /// The variable `h` in an f formula: the scenario's heuristic.
    ScenarioHeuristic,
    Named(BuiltinHeuristic),
    /// Nilsson's S.
    Sequence,
    /// The value of a [`Heuristic::Python`].
    Python,
}

const PATH_VARIABLES: &[(&str, Term)] = &[("g", Term::G), ("d", Term::Depth), ("depth", Term::Depth)];

impl ProblemKind {
    fn state_variables(self) -> impl Iterator<Item = (&'static str, Term)> {
        let letters = self.metadata().formula_variables;
        letters.iter().copied().chain(self.heuristics().iter().map(|&builtin| (builtin.name(), Term::Named(builtin))))
    }

    /// Returns one variable name per term, for an f formula if `in_f` and for an h formula otherwise. Omits `zero` and
    /// `nilsson`.
    pub fn list_suggested_variables(self, in_f: bool) -> Vec<&'static str> {
        let variables = if in_f { self.f_variables() } else { self.state_variables().collect() };
        let is_first = |term: Term, index: usize| variables[..index].iter().all(|earlier| earlier.1 != term);
        let is_hidden = |term| matches!(term, Term::Named(BuiltinHeuristic::Zero | BuiltinHeuristic::Nilsson));
        (0..variables.len())
            .filter(|&index| is_first(variables[index].1, index) && !is_hidden(variables[index].1))
            .map(|index| variables[index].0)
            .collect()
    }

    /// Returns the variables that an f formula may use.
    pub fn f_variables(self) -> Vec<(&'static str, Term)> {
        PATH_VARIABLES.iter().copied().chain([("h", Term::ScenarioHeuristic)]).chain(self.state_variables()).collect()
    }

    /// Returns the variables that an h formula may use.
    pub fn h_variables(self) -> Vec<(&'static str, Term)> {
        let table = (self == ProblemKind::Graph).then_some(("h", Term::Named(BuiltinHeuristic::Table)));
        table.into_iter().chain(self.state_variables()).collect()
    }

    pub fn bind_f(self, f: &Formula) -> Result<Program<Term>, FormulaError> {
        let variables = self.f_variables();
        f.bind(|name| resolve_variable(&variables, name))
    }

    pub fn bind_h(self, heuristic: &Heuristic) -> Result<Program<Term>, FormulaError> {
        let variables = self.h_variables();
        match heuristic {
            Heuristic::Named(heuristic) => Ok(Program::from_input(Term::Named(*heuristic))),
            Heuristic::Python(_) => Ok(Program::from_input(Term::Python)),
            Heuristic::Formula(h) => h.bind(|name| match resolve_variable(PATH_VARIABLES, name) {
                Ok(_) => Err(FormulaErrorKind::DependsOnPath),
                Err(_) => resolve_variable(&variables, name),
            }),
        }
    }

    /// Parses `text` as an f formula, and checks that all its variables are defined.
    pub fn parse_f(self, text: &str) -> Result<Formula, FormulaError> {
        Formula::parse(text).and_then(|f| self.bind_f(&f).map(|_| f))
    }

    /// Parses `text` as a built-in heuristic's name (case-insensitive), or as a formula whose variables are all
    /// defined.
    pub fn parse_h(self, text: &str) -> Result<Heuristic, FormulaError> {
        let heuristic = match self.heuristics().iter().find(|builtin| builtin.name().eq_ignore_ascii_case(text.trim()))
        {
            Some(&builtin) => Heuristic::Named(builtin),
            None => Heuristic::Formula(Formula::parse(text)?),
        };
        self.bind_h(&heuristic).map(|_| heuristic)
    }
}

fn resolve_variable(variables: &[(&'static str, Term)], name: &str) -> Result<Term, FormulaErrorKind> {
    let found = variables.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    found
        .map(|&(_, term)| term)
        .ok_or_else(|| FormulaErrorKind::UnknownName { known: variables.iter().map(|name| name.0).collect() })
}
