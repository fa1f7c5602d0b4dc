//! Static bounds of a formula, derived from the bounds of its terms without evaluating any state.

use super::HeuristicClass;
use crate::problems::{AnyProblem, BuiltinHeuristic, Heuristic, ProblemKind, Term};
use crate::search::{Cost, Formula, Operation};

/// Bounds on a value that depends on the state alone. `None` is no bound.
#[derive(Clone, Copy, Default)]
pub struct Bounds {
    constant: Option<Cost>,
    /// The value is at most this multiple of h*.
    factor: Option<Cost>,
    /// Along an edge the value decreases by at most this multiple of the edge's cost.
    slope: Option<Cost>,
    is_non_negative: bool,
}

impl Bounds {
    fn constant(value: Cost) -> Bounds {
        Bounds {
            constant: Some(value),
            factor: (value <= Cost::ZERO).then_some(Cost::ZERO),
            slope: Some(Cost::ZERO),
            is_non_negative: value >= Cost::ZERO,
        }
    }

    /// Creates the bounds of a non-negative heuristic with this `factor` and `slope`.
    fn from_limits(factor: Option<u32>, slope: Option<u32>) -> Bounds {
        Bounds {
            constant: None,
            factor: factor.map(Cost::from_integer),
            slope: slope.map(Cost::from_integer),
            is_non_negative: true,
        }
    }

    fn from_class(class: &HeuristicClass) -> Bounds {
        match class {
            HeuristicClass::Zero => Bounds::constant(Cost::ZERO),
            _ => Bounds::from_limits(class.is_admissible().then_some(1), class.is_consistent().then_some(1)),
        }
    }

    /// Returns the proved bounds of `term`. For an h that is 0 at the goals, a slope is also a factor.
    fn from_term(problem: &AnyProblem, term: Term) -> Bounds {
        let slope = match term {
            Term::Named(BuiltinHeuristic::Zero) => return Bounds::constant(Cost::ZERO),
            Term::Named(BuiltinHeuristic::Exact) => Some(1),
            Term::Named(named) => problem.definition().consistency_factor(named),
            _ => None,
        };
        Bounds::from_limits(slope, slope)
    }

    /// Returns the bounds of `operation` applied to `a` and `b`, or `None` on overflow.
    ///
    /// Puzzle moves cost 1 and are reversible, so there a slope also bounds an increase, and is preserved by rounding.
    fn combine(operation: Operation, a: Bounds, b: Bounds, kind: ProblemKind) -> Option<Bounds> {
        if let (Some(a), Some(b)) = (a.constant, b.constant) {
            return operation.apply(a, b).map(Bounds::constant);
        }
        let on_puzzle = |slope: Option<Cost>| slope.filter(|_| kind == ProblemKind::Puzzle);
        let sum = |a: Option<Cost>, b: Option<Cost>| a?.checked_add(b?);
        let greater = |a: Option<Cost>, b: Option<Cost>| Some(a?.max(b?));
        let are_both_non_negative = a.is_non_negative && b.is_non_negative;
        let (factor, slope, is_non_negative) = match operation {
            Operation::Add => (sum(a.factor, b.factor), sum(a.slope, b.slope), are_both_non_negative),
            Operation::Subtract => (a.factor.filter(|_| b.is_non_negative), on_puzzle(sum(a.slope, b.slope)), false),
            Operation::Max => {
                (greater(a.factor, b.factor), greater(a.slope, b.slope), a.is_non_negative || b.is_non_negative)
            }
            Operation::Min => {
                (a.factor.into_iter().chain(b.factor).min(), greater(a.slope, b.slope), are_both_non_negative)
            }
            Operation::Multiply => {
                match a.constant.map(|multiplier| (multiplier, b)).or(b.constant.map(|multiplier| (multiplier, a))) {
                    Some((multiplier, other)) if multiplier >= Cost::ZERO => {
                        // A bound is rounded up, as the negative of a product that is rounded down.
                        let negated = Cost::ZERO.checked_sub(multiplier)?;
                        let scaled = |bound: Option<Cost>| Some(bound?.checked_mul(negated)?.abs());
                        (scaled(other.factor), on_puzzle(scaled(other.slope)), are_both_non_negative)
                    }
                    _ => (None, None, are_both_non_negative),
                }
            }
        };
        Some(Bounds { constant: None, factor, slope, is_non_negative })
    }

    /// Classifies the value as a heuristic, which is clamped at 0.
    fn to_class(self) -> HeuristicClass {
        let at_most_one = |bound: Option<Cost>| bound.is_some_and(|bound| bound <= Cost::ONE);
        match self.factor {
            Some(Cost::ZERO) => HeuristicClass::Zero,
            // Any factor makes it 0 at the goal.
            Some(_) if at_most_one(self.slope) => HeuristicClass::Consistent,
            factor if at_most_one(factor) => HeuristicClass::ProvedAdmissible,
            _ => HeuristicClass::Unknown,
        }
    }
}

/// Classifies `heuristic` on `problem` by proof alone. The result is never `Inadmissible`.
pub fn classify(problem: &AnyProblem, heuristic: &Heuristic) -> HeuristicClass {
    let kind = problem.kind();
    let bounds = kind.bind_h(heuristic).ok().and_then(|h| {
        h.fold(
            Bounds::constant,
            |term| Some(Bounds::from_term(problem, term)),
            |op, a, b| Bounds::combine(op, a, b, kind),
        )
    });
    bounds.unwrap_or_default().to_class()
}

/// Returns `true` if `a` is proved to be at least `b` at every state from which a goal is reachable.
pub fn dominates(problem: &AnyProblem, a: &Heuristic, b: &Heuristic) -> bool {
    use BuiltinHeuristic::*;
    const CHAINS: [&[BuiltinHeuristic]; 3] =
        [&[Misplaced, Manhattan, LinearConflict], &[Misplaced, Manhattan, Nilsson], &[Misplaced, MisplacedWithBlank]];
    let comes_after = |chain: &&[BuiltinHeuristic]| chain.iter().skip_while(|&low| b != low).any(|high| a == high);
    a == b || classify(problem, b) == HeuristicClass::Zero || CHAINS.iter().any(comes_after)
}

/// The proved form of an f formula.
pub enum FormulaShape {
    Depth,
    /// g plus a non-negative h of this class.
    Sum(HeuristicClass),
    Other,
}

/// A subexpression of f: a function of the state, optionally added to g or to the depth.
#[derive(Clone, Copy, Default)]
struct FormulaTerm {
    path: Option<Term>,
    remainder: Bounds,
}

impl FormulaShape {
    /// Derives the form of `f` on `problem`. `selected_class` classifies the heuristic that `f` calls `h`.
    pub fn from_formula(problem: &AnyProblem, f: &Formula, selected_class: &HeuristicClass) -> FormulaShape {
        let kind = problem.kind();
        let from_bounds = |remainder| FormulaTerm { path: None, remainder };
        let part = |term| match term {
            Term::G | Term::Depth => {
                let path = if kind.metadata().has_unit_costs { Term::G } else { term };
                FormulaTerm { path: Some(path), remainder: Bounds::constant(Cost::ZERO) }
            }
            Term::ScenarioHeuristic => from_bounds(Bounds::from_class(selected_class)),
            Term::Named(named) if kind != ProblemKind::Puzzle => {
                from_bounds(Bounds::from_class(&HeuristicClass::classify(problem, named)))
            }
            _ => from_bounds(Bounds::from_term(problem, term)),
        };
        let combine = |operation, a: FormulaTerm, b: FormulaTerm| {
            let path = match (a.path, b.path, operation) {
                (None, None, _) => None,
                (path, None, Operation::Add) | (None, path, Operation::Add) => path,
                _ => return None,
            };
            Some(FormulaTerm { path, remainder: Bounds::combine(operation, a.remainder, b.remainder, kind)? })
        };
        let number = |value| from_bounds(Bounds::constant(value));
        match kind.bind_f(f).ok().and_then(|f| f.fold(number, |term| Some(part(term)), combine)) {
            Some(FormulaTerm { path: Some(Term::G), remainder }) if remainder.is_non_negative => {
                FormulaShape::Sum(remainder.to_class())
            }
            Some(FormulaTerm { path: Some(Term::Depth), remainder }) if remainder.constant.is_some() => {
                FormulaShape::Depth
            }
            _ => FormulaShape::Other,
        }
    }
}
