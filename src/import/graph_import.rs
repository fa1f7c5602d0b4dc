//! Builds a scenario from an imported graph and its vertex tables.

use super::summary::{self, Summary};
use super::validation::{ImportOptions, validate_edges, validate_vertex_values};
use crate::i18n::Message;
use crate::import::common::{GraphBuilder, InputFormat, ParseError, ParseErrorKind, Warnings, fold_name};
use crate::problems::graph::Graph;
use crate::problems::salesman::Salesman;
use crate::problems::{AnyProblem, BuiltinHeuristic};
use crate::scenario::{Scenario, ScenarioError, ScenarioOverrides};
use crate::search::{Algorithm, Cost};
use rustc_hash::FxHashSet;
use std::borrow::Cow;
use std::rc::Rc;

#[derive(Clone)]
pub struct GraphImport {
    pub builder: GraphBuilder,
    tables: Vec<GraphBuilder>,
    /// The scenario that `tables` apply to, if no file contains a graph.
    base_scenario: Option<Scenario>,
}

#[derive(Debug)]
pub struct ImportResult {
    /// The format of the graph's file, or else of the first table.
    pub format: InputFormat,
    pub scenario: Scenario,
    pub warnings: Warnings,
    pub summary: Summary,
    /// Whether the files contain positions.
    pub has_positions: bool,
    /// The only vertex whose h is 0, if the graph has no goal.
    pub likely_goal: Option<String>,
}

/// Selects `heuristic` in `scenario`, switching to A* if its algorithm uses no heuristic.
pub fn with_heuristic(mut scenario: Scenario, heuristic: BuiltinHeuristic) -> Scenario {
    if !scenario.strategy.algorithm.supports_heuristic() {
        scenario.set_strategy(scenario.strategy.with_algorithm(Algorithm::Astar));
    }
    if !scenario.uses_heuristic(heuristic) {
        scenario.set_heuristic(heuristic.into());
    }
    scenario
}

/// Converts a distance matrix to an h table: each vertex's distance to the nearest goal of `graph`. Returns any other
/// `table` unchanged.
fn select_h_column<'a>(table: &'a GraphBuilder, graph: &Graph) -> Cow<'a, GraphBuilder> {
    if table.format != InputFormat::HMatrix {
        return Cow::Borrowed(table);
    }
    let goal_names: FxHashSet<String> = graph.goals.iter().map(|&goal| fold_name(&graph.vertex(goal).name)).collect();
    let is_goal: Vec<bool> =
        table.graph.vertices.iter().map(|vertex| goal_names.contains(&fold_name(&vertex.name))).collect();
    let mut distances: Vec<Option<Cost>> = is_goal.iter().map(|is_goal| is_goal.then_some(Cost::ZERO)).collect();
    for edge in &table.graph.edges {
        let directions = [(edge.from, edge.to), (edge.to, edge.from)];
        for &(from, to) in &directions[..if edge.is_directed { 1 } else { 2 }] {
            if is_goal[to.index()] {
                let distance = &mut distances[from.index()];
                *distance = Some(distance.map_or(edge.cost, |known| known.min(edge.cost)));
            }
        }
    }
    let mut column = table.clone();
    for (id, distance) in table.graph.vertex_ids().zip(distances) {
        if let Some(distance) = distance {
            column.set_h(id, distance, 0).expect("a distance matrix has no h values of its own");
        }
    }
    Cow::Owned(column)
}

impl GraphImport {
    pub fn new(builder: GraphBuilder) -> GraphImport {
        GraphImport { builder, tables: Vec::new(), base_scenario: None }
    }

    /// Starts an import that adds vertex tables to the graph of `scenario`. Returns `None` if its problem has no graph.
    pub fn from_scenario(scenario: &Scenario) -> Option<GraphImport> {
        Some(GraphImport {
            builder: GraphBuilder::from_graph(scenario.problem.graph()?),
            tables: Vec::new(),
            base_scenario: Some(scenario.clone()),
        })
    }

    fn is_salesman(&self) -> bool {
        self.builder.format == InputFormat::Tsplib
            || self
                .base_scenario
                .as_ref()
                .is_some_and(|base_scenario| matches!(base_scenario.problem, AnyProblem::Salesman(_)))
    }

    /// Adds the vertex `table` from the file `name`.
    pub fn add_table(&mut self, name: &str, mut table: GraphBuilder) -> Result<(), ParseError> {
        if !self.builder.shares_vertex_with(&table) {
            return Err(ParseErrorKind::NoMatchingVertices(table.graph.vertices[0].name.clone()).into());
        } else if self.is_salesman() && (table.has_any_h() || table.format == InputFormat::HMatrix) {
            return Err(ParseErrorKind::NoGraph.into());
        }
        let source = (!name.is_empty()).then(|| Message::verbatim(name));
        table.h_source = source.clone();
        table.position_source = source;
        self.tables.push(table);
        Ok(())
    }

    pub fn resolve(
        &self,
        options: ImportOptions,
        endpoints: &ScenarioOverrides,
    ) -> Result<ImportResult, ScenarioError> {
        let mut builder = self.builder.clone();
        let is_new_graph = self.base_scenario.is_none();
        if is_new_graph {
            builder = validate_edges(builder, options);
        }
        let problem = endpoints
            .apply(Scenario::new(self.build_problem(std::mem::take(&mut builder.graph)), Algorithm::Ucs))?
            .problem;
        let graph = problem.graph().cloned().unwrap_or_default();
        // Releases the other reference, so that the graph is not cloned.
        drop(problem);
        builder.graph = Rc::unwrap_or_clone(graph);
        // The goals come first, since they select the column of a distance matrix.
        let tables: Vec<Cow<GraphBuilder>> =
            self.tables.iter().map(|table| select_h_column(table, &builder.graph)).collect();
        for table in &tables {
            builder.merge_vertex_values(table);
        }
        let is_given = |has_values: fn(&GraphBuilder) -> bool| {
            tables.iter().any(|table| has_values(table)) || is_new_graph && has_values(&self.builder)
        };
        let has_h = is_given(GraphBuilder::has_any_h);
        let has_positions = is_given(GraphBuilder::has_any_position);
        if options.flips_positions && has_positions {
            for position in builder.graph.vertices.iter_mut().filter_map(|vertex| vertex.position.as_mut()) {
                position.y = 0.0 - position.y;
            }
        }
        if has_h || is_new_graph {
            builder.graph.adopt_h_table();
        }
        validate_vertex_values(&mut builder);

        let is_zero = |&id: &_| has_h && builder.has_h(id) && builder.graph.vertex(id).h == Cost::ZERO;
        let likely_goal = match builder.graph.vertex_ids().filter(is_zero).take(2).collect::<Vec<_>>()[..] {
            [vertex] if builder.graph.goals.is_empty() => Some(builder.graph.vertex(vertex).name.clone()),
            _ => None,
        };
        let mut summary_rows = if is_new_graph { summary::summarize_edges(&builder) } else { Summary::new() };
        if !has_h && self.tables.iter().any(|table| table.format == InputFormat::HMatrix) {
            summary_rows.push(("import.h", Message::new("import.h_awaits_goal")));
        } else if has_h || is_new_graph && !self.is_salesman() {
            summary_rows.push(summary::summarize_h(&builder));
        }
        if has_positions || is_new_graph {
            summary_rows.push(summary::summarize_positions(&builder));
        }
        let format = match self.tables.first() {
            Some(table) if !is_new_graph => table.format,
            _ => self.builder.format,
        };
        let scenario = self.build_scenario(builder.graph, has_h);
        Ok(ImportResult {
            format,
            scenario,
            warnings: builder.warnings,
            summary: summary_rows,
            has_positions,
            likely_goal,
        })
    }

    fn build_problem(&self, graph: Graph) -> AnyProblem {
        if self.is_salesman() { Salesman::new(graph).into() } else { graph.into() }
    }

    /// Builds the scenario for `graph`, with A* if a heuristic is available and uniform-cost search otherwise.
    fn build_scenario(&self, graph: Graph, has_h: bool) -> Scenario {
        let heuristic = if has_h && graph.has_h_table() {
            Some(BuiltinHeuristic::Table)
        } else if self.base_scenario.is_some() {
            None
        } else if self.is_salesman() {
            Some(BuiltinHeuristic::SpanningTree)
        } else if graph.vertices.iter().all(|vertex| vertex.position.is_some()) {
            Some(BuiltinHeuristic::StraightLine)
        } else {
            None
        };
        let problem = self.build_problem(graph);
        let mut scenario = match self.base_scenario.clone() {
            Some(scenario) => Scenario { problem, ..scenario },
            None => Scenario::new(problem, Algorithm::Ucs),
        };
        scenario.strategy.picks.clear();
        match heuristic {
            Some(heuristic) => with_heuristic(scenario, heuristic),
            None => scenario,
        }
    }
}
