//! Reads, writes and validates a scenario's strategy and rule overrides.

use super::json_cursor::{JsonCursor, ReadResult, parse_heuristic};
use super::json_writer::ExactCost;
use super::user_code::read_source;
use super::{Expected, Scenario, ScenarioError, ScenarioErrorKind};
use crate::problems::puzzle::Board;
use crate::problems::python::PythonHeuristic;
use crate::problems::{AnyProblem, BuiltinHeuristic, Heuristic, Naming, ProblemKind, Term};
use crate::python::Source;
use crate::search::{Algorithm, Cost, DEFAULT_WIDTH, Formula, NODE_CAP, Named, Overrides, Pick, Strategy};
use serde::Serialize;

pub fn read(field: JsonCursor, problem: ProblemKind) -> ReadResult<(Strategy, Heuristic)> {
    field.deny_unknown_fields(&["kind", "heuristic", "f", "depth_bound", "weight", "width", "picks"])?;
    let algorithm: Algorithm = field.require_field("kind")?.as_named()?;
    let options = [
        ("heuristic", algorithm.supports_heuristic()),
        ("f", algorithm.supports_f()),
        ("depth_bound", algorithm.supports_depth_bound()),
        ("weight", algorithm.supports_weight()),
        ("width", algorithm.supports_width()),
        ("picks", algorithm.supports_picks()),
    ];
    for (option, is_supported) in options {
        if !is_supported {
            reject_option(field, option, algorithm)?;
        }
    }
    let read_formula = |field: JsonCursor| {
        problem.parse_f(field.as_str()?).map_err(|error| field.error(ScenarioErrorKind::Formula(error)))
    };
    let read_width =
        |field: JsonCursor| field.as_u32().ok().filter(|&width| width > 0).ok_or(field.type_error(Expected::Width));
    let strategy = Strategy {
        algorithm,
        f: algorithm.supports_f().then(|| read_formula(field.require_field("f")?)).transpose()?,
        depth_bound: field.read_optional("depth_bound", |field| field.as_u32())?,
        weight: field.read_optional("weight", |field| field.as_cost())?.unwrap_or(Cost::ONE),
        width: field.read_optional("width", read_width)?.unwrap_or(DEFAULT_WIDTH),
        picks: field
            .read_optional("picks", |field| field.read_array(NODE_CAP, |item| read_pick(item, problem)))?
            .unwrap_or_default(),
    };
    let heuristic = field.read_optional("heuristic", |field| {
        if field.value.is_object() {
            field.deny_unknown_fields(&["python"])?;
            return Ok(Heuristic::Python(PythonHeuristic::new(read_source(field.require_field("python")?)?)));
        }
        parse_heuristic(field.as_str()?, problem).map_err(|error_kind| field.error(error_kind))
    })?;
    // On a graph, the `h` of an f formula defaults to the h table.
    let f_uses_h = strategy
        .f
        .iter()
        .flat_map(|f| problem.bind_f(f))
        .any(|f| f.inputs().any(|term| term == Term::ScenarioHeuristic));
    let default_heuristic =
        if f_uses_h && problem == ProblemKind::Graph { BuiltinHeuristic::Table } else { BuiltinHeuristic::Zero };
    Ok((strategy, heuristic.unwrap_or(default_heuristic.into())))
}

/// Fails if `field` has the key `option`, which `algorithm` does not support.
fn reject_option(field: JsonCursor, option: &'static str, algorithm: Algorithm) -> ReadResult<()> {
    match field.get(option) {
        Some(value) => Err(value.error(ScenarioErrorKind::UnsupportedOption { option, algorithm })),
        None => Ok(()),
    }
}

/// Reads a state name, or `[name, n]` for the state's nth entry on OPEN.
fn read_pick(field: JsonCursor, problem: ProblemKind) -> ReadResult<Pick> {
    let (name, ordinal) = match field.value.as_array().map(Vec::as_slice) {
        Some([name, ordinal]) => (name.as_str(), ordinal.as_u64().and_then(|ordinal| u32::try_from(ordinal).ok())),
        _ => (field.value.as_str(), Some(1)),
    };
    let (Some(name), Some(ordinal @ 1..)) = (name, ordinal) else { return Err(field.type_error(Expected::Pick)) };
    let board = if problem.metadata().naming == Naming::Boards { Board::parse(name, None).ok() } else { None };
    Ok(Pick { state: board.map_or_else(|| name.into(), |board| board.name()), entry: ordinal - 1 })
}

pub fn read_rules(field: JsonCursor, algorithm: Algorithm) -> ReadResult<Overrides> {
    const RULES: [&str; 6] = ["goal_test", "successor_order", "ancestors", "on_open", "on_closed", "ties"];
    field.deny_unknown_fields(&RULES)?;
    for rule in RULES {
        if !algorithm.uses_open_closed() && rule != "successor_order" {
            reject_option(field, rule, algorithm)?;
        }
    }
    Ok(Overrides {
        goal_test: field.read_optional("goal_test", |field| field.as_named())?,
        successor_order: field.read_optional("successor_order", |field| field.as_named())?,
        ancestors: field.read_optional("ancestors", |field| field.as_named())?,
        on_open: field.read_optional("on_open", |field| field.as_named())?,
        on_closed: field.read_optional("on_closed", |field| field.as_named())?,
        ties: field.read_optional("ties", |field| field.read_array(100, |tie| tie.as_named()))?,
    })
}

pub fn read_all_solutions(field: JsonCursor, algorithm: Algorithm) -> ReadResult<bool> {
    match field.as_bool()? {
        true if !algorithm.supports_all_solutions() => {
            Err(field.error(ScenarioErrorKind::AllSolutionsUnsupported(algorithm)))
        }
        all_solutions => Ok(all_solutions),
    }
}

#[derive(Serialize)]
pub struct StrategyJson<'a> {
    #[serde(rename = "kind")]
    algorithm: &'static str,
    #[serde(rename = "f", skip_serializing_if = "Option::is_none")]
    f: Option<String>,
    #[serde(rename = "heuristic", skip_serializing_if = "Option::is_none")]
    heuristic: Option<HeuristicJson<'a>>,
    #[serde(rename = "depth_bound", skip_serializing_if = "Option::is_none")]
    depth_bound: Option<u32>,
    #[serde(rename = "weight", skip_serializing_if = "Option::is_none")]
    weight: Option<ExactCost>,
    #[serde(rename = "width", skip_serializing_if = "Option::is_none")]
    width: Option<u32>,
    #[serde(rename = "picks", skip_serializing_if = "Option::is_none")]
    picks: Option<Vec<PickJson<'a>>>,
}

impl StrategyJson<'_> {
    pub fn new(scenario: &Scenario) -> StrategyJson<'_> {
        let strategy = &scenario.strategy;
        let algorithm = strategy.algorithm;
        let heuristic = match &scenario.python_heuristic {
            Some(python) => HeuristicJson::Python { source: &python.source },
            None => HeuristicJson::Text(scenario.h_formula.as_ref().map_or(scenario.heuristic.name(), Formula::text)),
        };
        StrategyJson {
            algorithm: algorithm.name(),
            f: strategy.formula().map(|f| f.text().into()),
            heuristic: algorithm.supports_heuristic().then_some(heuristic),
            depth_bound: strategy.depth_bound,
            weight: (strategy.weight != Cost::ONE).then_some(ExactCost(strategy.weight)),
            width: algorithm.supports_width().then_some(strategy.width),
            picks: algorithm.supports_picks().then(|| strategy.picks.iter().map(PickJson::new).collect()),
        }
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum HeuristicJson<'a> {
    /// A built-in heuristic's name, or a formula.
    Text(&'a str),
    Python {
        #[serde(rename = "python")]
        source: &'a Source,
    },
}

#[derive(Serialize)]
#[serde(untagged)]
enum PickJson<'a> {
    /// The first entry on OPEN of the state with this name.
    First(&'a str),
    /// A state's name, and the one-based ordinal of its entry on OPEN.
    Nth(&'a str, u32),
}

impl PickJson<'_> {
    fn new(pick: &Pick) -> PickJson<'_> {
        match pick.entry {
            0 => PickJson::First(&pick.state),
            entry => PickJson::Nth(&pick.state, entry + 1),
        }
    }
}

#[derive(Serialize)]
pub struct RulesJson {
    #[serde(rename = "goal_test", skip_serializing_if = "Option::is_none")]
    goal_test: Option<&'static str>,
    #[serde(rename = "successor_order", skip_serializing_if = "Option::is_none")]
    successor_order: Option<&'static str>,
    #[serde(rename = "ancestors", skip_serializing_if = "Option::is_none")]
    ancestors: Option<&'static str>,
    #[serde(rename = "on_open", skip_serializing_if = "Option::is_none")]
    on_open: Option<&'static str>,
    #[serde(rename = "on_closed", skip_serializing_if = "Option::is_none")]
    on_closed: Option<&'static str>,
    #[serde(rename = "ties", skip_serializing_if = "Option::is_none")]
    ties: Option<Vec<&'static str>>,
}

impl RulesJson {
    pub fn new(rules: &Overrides) -> RulesJson {
        RulesJson {
            goal_test: rules.goal_test.map(Named::name),
            successor_order: rules.successor_order.map(Named::name),
            ancestors: rules.ancestors.map(Named::name),
            on_open: rules.on_open.map(Named::name),
            on_closed: rules.on_closed.map(Named::name),
            ties: rules.ties.as_ref().map(|ties| ties.iter().map(|tie| tie.name()).collect()),
        }
    }
}

impl Scenario {
    /// Sets `strategy`, and drops the rules and options that it does not support. A default node limit becomes the new
    /// algorithm's default.
    pub fn set_strategy(&mut self, strategy: Strategy) {
        if self.explicit_max_selected().is_none() {
            self.max_selected = strategy.algorithm.default_budget();
        }
        self.rules = self.rules.supported_by(strategy.algorithm);
        self.all_solutions &= strategy.algorithm.supports_all_solutions();
        self.strategy = strategy;
    }

    /// Rejects an unsolvable puzzle if the algorithm stores only its current path, and so could not exhaust the space.
    pub(super) fn check_solvability(&self) -> Result<(), ScenarioError> {
        let is_unsolvable = matches!(&self.problem, AnyProblem::Puzzle(puzzle) if !puzzle.is_solvable());
        if is_unsolvable && self.strategy.algorithm.stores_single_path() {
            return Err(ScenarioError::at_field("", ScenarioErrorKind::Unsolvable));
        }
        Ok(())
    }
}
