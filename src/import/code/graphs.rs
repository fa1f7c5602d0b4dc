//! Finds the variables that could be the graph, and reads each.

use super::costs::combine_costs;
use super::edges::EdgeReader;
use super::names::{has_kind, has_word, infer_direction, is_graph_name, is_maze_name};
use super::program::Program;
use super::schema::{Schema, has_row_indices};
use super::value::{ParseResult, Value, create_computed_error};
use super::variable::Variable;
use super::{MAX_CANDIDATES, VariableInfo, create_variable_choice, list_companions};
use crate::i18n::Message;
use crate::import::adjacency_matrix::MatrixBuilder;
use crate::import::column_kind::{ColumnKind, parse_boolean};
use crate::import::common::{EdgeListing, InputFormat};
use crate::import::merge_arcs::make_undirected;
use crate::import::reader::{Choice, Content, Reading, Support};
use crate::import::table::edge_direction;
use rustc_hash::FxHashSet;

/// A variable that could be the graph, with its readings.
pub struct GraphCandidate<'p, 'a> {
    pub info: &'p VariableInfo<'p, 'a>,
    pub readings: Vec<Reading>,
}

/// Returns `true` for a list such as `[(0, 1), (0, -1)]`.
fn is_offset_list(value: &Value) -> bool {
    let is_offset = |item: &Value| matches!(item.as_scalars().as_deref(), Some(["-1", "0"] | ["0", "-1"]));
    value.items().is_some_and(|items| items.len() > 2 && items.iter().any(is_offset))
}

/// Returns `true` if the name or the structure of a variable shows that it is a graph, and not other data of a program.
fn is_evidently_graph(info: &VariableInfo) -> bool {
    let variable = info.variable;
    if !variable.edge_calls.is_empty() || variable.class.is_some() {
        return true;
    }
    // The neighbours of a cell in a maze solver, or their offsets.
    if variable.scope > 0 && variable.value.check_literal().is_err() || is_offset_list(&variable.value) {
        return false;
    }
    if is_graph_name(&variable.name) {
        return true;
    }
    let items = variable.value.items().unwrap_or_default();
    let pairs = variable.value.pairs().unwrap_or_default();
    let is_cost_name = has_kind(&variable.name, ColumnKind::Cost);
    let is_weighted_edge =
        |edge: &Value| matches!(edge.items(), Some([from, _, cost, ..]) if !from.is_number() && cost.is_number());
    match info.schema {
        _ if variable.check_literal().is_err() && variable.scope > 0 => false,
        Some(Schema::Matrix) => items.len() > 2,
        Some(Schema::Edges) if pairs.is_empty() => {
            items.iter().all(|edge| is_weighted_edge(edge) || edge.pairs().is_some())
        }
        Some(Schema::Edges) => is_cost_name || pairs.iter().all(|(_, cost)| cost.is_number()),
        _ => {
            let keys: FxHashSet<&str> = pairs.iter().filter_map(|(key, _)| key.as_scalar()).collect();
            let mut is_key = |value: &Value| value.as_scalar().is_some_and(|name| keys.contains(name));
            is_cost_name || pairs.iter().any(|(_, successors)| successors.find(&mut is_key).is_some())
        }
    }
}

/// Returns the variable that the program fills as a graph when it runs, if there is one.
pub fn find_computed_graph<'p, 'a>(infos: &[VariableInfo<'p, 'a>]) -> Option<&'p Variable<'a>> {
    let variables = infos.iter().map(|info| info.variable);
    let is_computed_graph = |variable: &&Variable| {
        (is_graph_name(&variable.name) || variable.class.is_some()) && variable.check_literal().is_err()
    };
    let mut computed = variables.clone().filter(is_computed_graph);
    (variables.clone().find(|variable| variable.computed_edge_call.is_some()))
        .or_else(|| computed.clone().find(|variable| variable.computed_line.is_some()))
        .or_else(|| computed.find(|variable| variable.scope == 0))
}

/// Returns whether calling `function` on `variable` adds a directed edge, or `None` if the text does not show that.
fn infer_call_direction(program: &Program, variable: &Variable, function: &str) -> Option<bool> {
    let stated = infer_direction(function).filter(|_| !has_word(function, "arc")).or(variable.is_directed);
    match program.find_edge_function(function) {
        Some(definition) => definition.and_then(|definition| definition.is_directed()).or(stated),
        None => {
            // As in networkx, where the directed class has another name.
            let is_plain_graph = matches!(variable.class, Some("Graph" | "MultiGraph")) && function != "connect";
            stated
                .or(infer_direction(function))
                .or((is_plain_graph && !program.defines_edge_function()).then_some(false))
        }
    }
}

struct VariableReader<'p, 'a> {
    program: &'p Program<'a>,
    info: &'p VariableInfo<'p, 'a>,
    vertices: Option<&'p Variable<'a>>,
    /// The direction that the variable's class or a `directed` flag states.
    is_directed: Option<bool>,
}

impl VariableReader<'_, '_> {
    /// Reads the variable as `schema`. `default_direction` applies to the edges whose direction the text does not show.
    fn read_once<'f>(
        &self,
        schema: Option<Schema>,
        default_direction: bool,
        cost_field: Option<&'f str>,
    ) -> ParseResult<(EdgeReader<'f>, Option<MatrixBuilder>)> {
        let variable = self.info.variable;
        variable.check_literal()?;
        let mut reader = EdgeReader::new(cost_field);
        if let Some(vertices) = self.vertices {
            reader.read_vertex_list(vertices.value.items().unwrap_or_default())?;
        }
        variable.vertex_calls.iter().try_for_each(|arguments| reader.read_vertex_call(arguments))?;
        let rows = variable.value.items().unwrap_or_default();
        match schema {
            Some(Schema::Matrix) if variable.edge_calls.is_empty() => {
                let matrix_builder = reader.read_matrix(rows)?;
                return Ok((reader, Some(matrix_builder)));
            }
            Some(Schema::Matrix) => return Err(create_computed_error(variable.edge_calls[0].edge.line)),
            Some(Schema::Successors) => reader.read_adjacency(&variable.value)?,
            Some(Schema::IndexedSuccessors) => reader.read_indexed_adjacency(rows)?,
            Some(Schema::Edges) => {
                reader.read_edge_list(&variable.value, self.is_directed.unwrap_or(default_direction))?
            }
            _ => {}
        }
        for calls in variable.edge_calls.chunk_by(|first, second| first.function == second.function) {
            let is_directed =
                infer_call_direction(self.program, variable, calls[0].function).unwrap_or(default_direction);
            calls
                .iter()
                .try_for_each(|call| reader.read_edge(&call.edge, None, call.is_directed.unwrap_or(is_directed)))?;
        }
        if variable.replaces_edges {
            reader.keep_last_costs();
        }
        reader.merge_mirrored_edges(self.is_directed.is_none() && variable.edge_calls.is_empty());
        if self.is_directed == Some(false) && reader.builder.listing == EdgeListing::Successors {
            make_undirected(&mut reader.builder);
        }
        Ok((reader, None))
    }

    /// Returns one reading for each field that could hold the costs.
    fn read_costs(&self, schema: Option<Schema>, default_direction: bool) -> Vec<Reading> {
        let to_reading = |result: ParseResult<(EdgeReader, _)>| {
            Reading::from_graph(InputFormat::Dictionary, result.map(|(reader, _)| reader.builder))
        };
        let mut result = self.read_once(schema, default_direction, None);
        let fields = match result {
            Ok((reader, Some(matrix_builder))) => return matrix_builder.into_readings(reader.builder),
            Ok((ref mut reader, None)) if !reader.cost_fields.is_empty() => std::mem::take(&mut reader.cost_fields),
            _ => return vec![to_reading(result)],
        };
        let rank = |field: &str| match field {
            "weight" | "cost" => 2,
            _ => usize::from(ColumnKind::from_name(field).is_some()),
        };
        let best_rank = fields.iter().map(|field| rank(field)).max().unwrap_or_default();
        let mut readings = Vec::new();
        if best_rank == 0 {
            readings
                .push(to_reading(result).with_choice(Choice::new("cost:none", Message::new("import.code.no_costs"))));
        } else {
            drop(result);
        }
        for field in &fields {
            let mut reading = to_reading(self.read_once(schema, default_direction, Some(field)));
            if fields.len() > 1 || best_rank == 0 {
                reading = reading.with_choice(create_variable_choice("cost", "import.code.cost_choice", field));
            }
            readings.push(if rank(field) < best_rank { reading.with_support(Support::OnRequest) } else { reading });
        }
        readings
    }

    /// Returns one reading for each direction that the text allows. `computed` is the graph that the program builds.
    fn read_directions(&self, schema: Option<Schema>, computed: Option<&Variable>) -> Vec<Reading> {
        let variable = self.info.variable;
        let is_open = |function| infer_call_direction(self.program, variable, function).is_none();
        let mut calls = variable.edge_calls.chunk_by(|first, second| first.function == second.function);
        let mut direction = Some(false);
        if calls.any(|calls| calls.iter().any(|call| call.is_directed.is_none()) && is_open(calls[0].function)) {
            direction = None;
        } else if let Some(computed) = computed.filter(|_| schema == Some(Schema::Edges) && self.is_directed.is_none())
        {
            // The program presumably builds its graph from this list.
            direction = match computed.computed_edge_call {
                Some((function, true)) => infer_call_direction(self.program, computed, function),
                Some((_, false)) => {
                    return vec![Reading::from_graph(
                        InputFormat::Dictionary,
                        computed.check_literal().and(Err(create_computed_error(computed.value.line))),
                    )];
                }
                None => None,
            };
        }
        if let Some(is_directed) = direction {
            return self.read_costs(schema, is_directed);
        }
        let choices = [(false, "two_way", "import.code.two_way"), (true, "one_way", "import.code.one_way")];
        let read_choice = |(is_directed, id, key)| {
            let readings = self.read_costs(schema, is_directed).into_iter();
            readings.map(move |reading| reading.with_choice(Choice::new(id, Message::new(key))))
        };
        choices.into_iter().flat_map(read_choice).collect()
    }
}

fn read_variable<'p, 'a>(
    program: &'p Program<'a>,
    infos: &'p [VariableInfo<'p, 'a>],
    info: &'p VariableInfo<'p, 'a>,
) -> Vec<Reading> {
    let variable = info.variable;
    let companions = list_companions(infos, info);
    let rows = variable.value.items().unwrap_or_default();
    let is_vertex_list = |other: &&&VariableInfo| {
        let items = other.variable.value.items().unwrap_or_default();
        other.schema == Some(Schema::Vertices)
            && other.variable.check_literal().is_ok()
            && match info.schema {
                Some(Schema::Matrix | Schema::IndexedSuccessors) => items.len() == rows.len(),
                _ => {
                    other.variable.name.is_empty()
                        || ColumnKind::from_name(&other.variable.name) == Some(ColumnKind::Name)
                        || matches!(other.variable.name.as_str(), "names" | "labels")
                        || items[0].pairs().is_some()
                }
            }
    };
    let get_flag = |other: &&VariableInfo| {
        let flag = other
            .variable
            .value
            .as_scalar()
            .filter(|_| ColumnKind::from_name(&other.variable.name) == Some(ColumnKind::Directed));
        parse_boolean(flag?).ok()
    };
    let reader = VariableReader {
        program,
        info,
        vertices: companions.iter().find(is_vertex_list).map(|other| other.variable),
        is_directed: variable
            .is_directed
            .or(companions.iter().find_map(get_flag))
            .or(infer_direction(&variable.name).filter(|_| info.schema == Some(Schema::Edges))),
    };
    let computed = find_computed_graph(infos).filter(|computed| !std::ptr::eq(*computed, variable));
    let mut readings = reader.read_directions(info.schema.filter(|schema| schema.has_edges()), computed);
    if info.schema == Some(Schema::Edges)
        && reader.is_directed.is_none()
        && computed.is_none()
        && variable.edge_calls.is_empty()
    {
        readings = readings.into_iter().flat_map(edge_direction::resolve).collect();
    }
    let is_named_edges = has_word(&variable.name, "edge edges arcs links roads");
    if info.schema == Some(Schema::Edges)
        && !rows.is_empty()
        && is_graph_name(&variable.name)
        && !is_named_edges
        && has_row_indices(rows)
    {
        let create_choice = |id, key| Choice::new(id, Message::new(key));
        readings
            .iter_mut()
            .for_each(|reading| reading.choices.push(create_choice("rows:edges", "import.code.rows_edges")));
        let others = reader.read_costs(Some(Schema::IndexedSuccessors), true).into_iter();
        readings.extend(
            others.map(|reading| reading.with_choice(create_choice("rows:successors", "import.code.rows_successors"))),
        );
    }
    for reading in &mut readings {
        if let Ok(Content::Graph(builder)) = &mut reading.content {
            builder.cost_source = info.describe_source();
        }
    }
    readings
}

/// Returns the variables that could be the graph. One that only might be counts if nothing else does.
pub fn collect_graphs<'p, 'a>(
    program: &'p Program<'a>,
    infos: &'p [VariableInfo<'p, 'a>],
) -> ParseResult<Vec<GraphCandidate<'p, 'a>>> {
    let has_edges = |info: &&VariableInfo| {
        !info.variable.edge_calls.is_empty()
            || info.schema.is_some_and(Schema::has_edges)
                && !info.is_board
                && !(is_maze_name(&info.variable.name) && info.is_grid)
    };
    let mut selected: Vec<&VariableInfo> =
        infos.iter().filter(has_edges).filter(|info| is_evidently_graph(info)).collect();
    if selected.is_empty()
        && !infos.iter().any(|info| info.is_board || info.is_grid && is_maze_name(&info.variable.name))
    {
        let has_grid = infos.iter().any(|info| {
            info.is_grid
                && info.schema.is_none()
                && info.variable.value.items().is_some_and(|rows| rows[0].is_container())
        });
        if let Some(computed) = find_computed_graph(infos).filter(|_| !has_grid) {
            computed.check_literal()?;
        }
        let is_unrelated = |info: &&VariableInfo| {
            is_offset_list(&info.variable.value)
                || has_word(&info.variable.name, "directions dirs moves offsets deltas actions")
        };
        selected.extend(infos.iter().filter(has_edges).filter(|info| !is_unrelated(info)));
    }
    if let Some(excess) = selected.get(MAX_CANDIDATES) {
        return Err(excess.create_excess_error());
    }
    let to_candidate = |info| GraphCandidate { info, readings: read_variable(program, infos, info) };
    let mut candidates: Vec<GraphCandidate> = selected.into_iter().map(to_candidate).collect();
    combine_costs(&mut candidates, infos);
    Ok(candidates)
}
