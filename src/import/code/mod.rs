//! Imports the data in JSON, in a notebook, or in Python, JavaScript, C, C++ or Java source. Nothing is executed.
//!
//! `lexer`, `parser` and `statements` parse the text, and `program` collects its variables. `graphs`, `costs`,
//! `vertex_values` and `grids` then return one reading for each way in which the variables make a problem.

mod costs;
mod edges;
mod functions;
mod graphs;
mod grids;
mod lexer;
mod literals;
mod names;
mod notebook;
mod parser;
mod program;
mod schema;
mod signature;
mod statements;
mod value;
mod variable;
mod vertex_values;

pub use lexer::has_top_level_key;
pub use notebook::NotebookReader;

use super::column_kind::ColumnKind;
use crate::i18n::Message;
use crate::import::common::{InputFormat, ParseError, ParseErrorKind, truncate_text};
use crate::import::reader::{Choice, Reader, Reading, Source, Support};
use names::{classify_endpoint, has_word, is_graph_name, is_maze_name};
use program::Program;
use rustc_hash::FxHashMap;
use schema::{Schema, is_name_number_pairs};
use value::{ParseResult, Value, ValueKind, create_error};
use variable::Variable;

/// The maximum number of variables that may compete for one role. It bounds the number of readings.
const MAX_CANDIDATES: usize = 16;

/// A variable, with what its name and structure show.
struct VariableInfo<'p, 'a> {
    variable: &'p Variable<'a>,
    /// The name, with a suffix such as `:2` if an earlier variable has it too.
    id: String,
    schema: Option<Schema>,
    endpoint: Option<ColumnKind>,
    is_grid: bool,
    is_board: bool,
    /// Whether the program has a graph whose vertices have indices, so that a list can hold a value for each.
    has_indexed_graph: bool,
}

impl VariableInfo<'_, '_> {
    fn describe_source(&self) -> Option<Message> {
        let name = &self.variable.name;
        (!name.is_empty()).then(|| Message::new("import.origin.variable").with("name", name))
    }

    fn create_excess_error(&self) -> ParseError {
        create_error(self.variable.value.line, Message::new("import.code.too_many_candidates").count(MAX_CANDIDATES))
    }

    fn is_graph(&self) -> bool {
        self.schema.is_some_and(Schema::has_edges) || !self.variable.edge_calls.is_empty()
    }
}

fn create_variable_choice(role: &str, message_key: &'static str, name: &str) -> Choice {
    Choice::new(format!("{role}:{name}"), Message::new(message_key).with("name", truncate_text(name)))
}

/// Returns the variables that may describe `graph`: all but those in a group with another graph.
fn list_companions<'p, 'a>(infos: &'p [VariableInfo<'p, 'a>], graph: &VariableInfo) -> Vec<&'p VariableInfo<'p, 'a>> {
    let graph_groups: rustc_hash::FxHashSet<usize> =
        infos.iter().filter(|info| info.is_graph()).filter_map(|info| info.variable.group).collect();
    let is_companion = |info: &&VariableInfo| {
        info.variable.group.is_none_or(|group| Some(group) == graph.variable.group || !graph_groups.contains(&group))
    };
    infos.iter().filter(is_companion).collect()
}

/// Returns `true` for an object such as `{"graph": …, "h": …}`, whose keys are not vertices.
fn is_wrapper(value: &Value) -> bool {
    let is_problem_entry = |(key, value): &(Value, Value)| {
        let key = key.as_scalar().unwrap_or_default();
        let has_edges = || Schema::infer(key, value).is_some_and(Schema::has_edges) && !is_name_number_pairs(value);
        let is_nested_list = value.items().and_then(<[_]>::first).is_some_and(Value::is_container);
        key.len() > 2
            && (ColumnKind::from_name(key) == Some(ColumnKind::Neighbours) || has_word(key, "matrix"))
            && (has_edges()
                && value.pairs().is_none_or(|pairs| {
                    pairs
                        .iter()
                        .all(|(_, entry)| entry.find_field(ColumnKind::Cost).is_none_or(|cost| !cost.is_number()))
                })
                || is_wrapper(value))
            || is_maze_name(key) && grids::to_grid_rows(value).is_some_and(|rows| rows.len() > 2 && rows[0].1.len() > 2)
            || classify_endpoint(key).is_some()
                && is_nested_list
                && grids::to_board(&Variable::new("", value.clone(), 0), false).is_some()
    };
    value.pairs().is_some_and(|pairs| pairs.len() < 32 && pairs.iter().any(is_problem_entry))
}

/// Adds `variable` to `flattened`, or its entries if it is a wrapper.
fn flatten_wrapper<'a>(variable: Variable<'a>, group: usize, flattened: &mut Vec<Variable<'a>>) {
    let is_wrapper = variable.edge_calls.is_empty() && is_wrapper(&variable.value);
    match variable.value.kind {
        ValueKind::Map(map) if is_wrapper => {
            for (key, value) in map.pairs {
                let mut entry = Variable::new(key.as_scalar().unwrap_or_default(), value, variable.scope);
                entry.group = Some(group);
                entry.computed_line = variable.computed_line;
                flatten_wrapper(entry, group, flattened);
            }
        }
        _ => flattened.push(variable),
    }
}

fn describe_variables<'p, 'a>(variables: &'p [Variable<'a>]) -> Vec<VariableInfo<'p, 'a>> {
    let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
    let describe = |variable: &'p Variable<'a>| {
        let name = variable.name.as_str();
        let count = counts.entry(name).or_default();
        *count += usize::from(
            variable.value.is_container() && !variable.value.is_empty_container() || !variable.edge_calls.is_empty(),
        );
        let id = match (name, *count) {
            ("", count) => count.to_string(),
            (_, 0 | 1) => name.into(),
            (_, count) => format!("{name}:{count}"),
        };
        let endpoint = classify_endpoint(name);
        let is_grid = !is_graph_name(name) && grids::to_grid_rows(&variable.value).is_some();
        let is_board = grids::to_board(variable, endpoint.is_some()).is_some();
        VariableInfo {
            variable,
            id,
            schema: Schema::infer(name, &variable.value),
            endpoint,
            is_grid,
            is_board,
            has_indexed_graph: false,
        }
    };
    let mut infos: Vec<VariableInfo> = variables.iter().map(describe).collect();
    let has_indexed_graph =
        infos.iter().any(|info| matches!(info.schema, Some(Schema::Matrix | Schema::IndexedSuccessors)));
    infos.iter_mut().for_each(|info| info.has_indexed_graph = has_indexed_graph);
    infos
}

/// Returns the readings of a text without a problem: one for each table of h, or else for a table of positions.
fn read_vertex_tables(infos: &[VariableInfo]) -> ParseResult<Vec<Reading>> {
    let list_tables = |predicate: &dyn Fn(&VariableInfo) -> bool| -> Vec<&VariableInfo> {
        infos.iter().filter(|info| predicate(info)).take(MAX_CANDIDATES).collect()
    };
    let mut tables = list_tables(&|info| info.schema == Some(Schema::Numbers) && vertex_values::is_named_h(info));
    for schema in [Schema::Numbers, Schema::Positions] {
        if tables.is_empty() {
            tables = list_tables(&|info| {
                info.schema == Some(schema) && (info.variable.scope == 0 || info.variable.check_literal().is_ok())
            });
        }
    }
    let read_table = |info: &&VariableInfo| {
        let format = if info.schema == Some(Schema::Numbers) { InputFormat::H } else { InputFormat::Positions };
        let reading = Reading::from_graph(format, vertex_values::read_table(info, None));
        if tables.len() > 1 {
            reading.with_choice(create_variable_choice("h", "import.code.h_choice", &info.id))
        } else {
            reading
        }
    };
    if !tables.is_empty() {
        return Ok(tables.iter().map(read_table).collect());
    }
    if let Some(info) = infos.iter().find(|info| {
        info.schema == Some(Schema::Vertices)
            && info.variable.value.find(&mut |value| value.pairs().is_some()).is_some()
    }) {
        info.variable.check_literal()?;
        let mut reader = edges::EdgeReader::new(None);
        reader.read_vertex_list(info.variable.value.items().unwrap_or_default())?;
        reader.builder.format = if reader.builder.has_any_h() { InputFormat::H } else { InputFormat::Positions };
        return Ok(vec![Reading::from_graph(InputFormat::Positions, Ok(reader.builder))]);
    }
    let could_be_data = |info: &&VariableInfo| {
        info.variable.scope == 0 && (info.variable.value.is_container() || is_maze_name(&info.variable.name))
    };
    infos.iter().filter(could_be_data).try_for_each(|info| info.variable.check_literal())?;
    Err(ParseErrorKind::FormatSpecific(Message::new("import.code.no_data")).into())
}

fn read_program(source: &Source) -> ParseResult<Vec<Reading>> {
    let mut program = Program::parse(source.text)?;
    let mut variables = Vec::new();
    for (index, variable) in std::mem::take(&mut program.variables).into_iter().enumerate() {
        if !variable.is_consumed {
            flatten_wrapper(variable, index, &mut variables);
        }
    }
    let infos = describe_variables(&variables);
    let graphs = graphs::collect_graphs(&program, &infos)?;
    let mut problems: Vec<(&VariableInfo, Vec<Reading>)> = Vec::new();
    let has_named_graph = graphs.iter().any(|graph| !graph.info.is_grid);
    for graph in graphs {
        let companions = list_companions(&infos, graph.info);
        let readings =
            graph.readings.into_iter().flat_map(|reading| vertex_values::add_vertex_values(reading, &companions));
        let h_line = program.computed_h_line.filter(|_| !graph.info.is_grid);
        problems.push((graph.info, vertex_values::check_h_function(readings.collect(), h_line)));
    }
    let has_named_maze = infos.iter().any(|info| info.is_grid && is_maze_name(&info.variable.name));
    let is_maze_requested = source.is_requested(InputFormat::Maze);
    for info in infos.iter().filter(|info| info.is_grid && !info.is_board) {
        if is_maze_name(&info.variable.name)
            || !has_named_graph && !has_named_maze && !info.variable.name.is_empty()
            || infos.len() == 1
        {
            let readings = grids::read_maze(info, &infos, is_maze_requested);
            match problems.iter().position(|(other, _)| std::ptr::eq(*other, info)) {
                Some(index) => problems[index].1.extend(readings),
                None if readings.is_empty() => {}
                None if problems.len() == MAX_CANDIDATES => return Err(info.create_excess_error()),
                None => problems.push((info, readings)),
            }
        }
    }
    let has_rivals = problems.len() > 1;
    let mut readings = grids::read_boards(&infos);
    for (info, own_readings) in problems {
        let choice = has_rivals.then(|| create_variable_choice("graph", "import.code.graph_choice", &info.id));
        let is_readable = |reading: &Reading| reading.content.is_ok() && reading.format == InputFormat::Maze;
        let is_maze = own_readings.iter().any(is_readable);
        for mut reading in own_readings {
            reading.choices.splice(0..0, choice.clone());
            // Data that cannot be read must not yield to another variable or to a reading without it.
            if reading.content.is_err()
                && reading.support == Support::Consistent
                && !is_maze
                && reading.format != InputFormat::Maze
            {
                reading.support = Support::Confirmed;
            }
            readings.push(reading);
        }
    }
    if readings.is_empty() { read_vertex_tables(&infos) } else { Ok(readings) }
}

pub struct CodeReader;

impl Reader for CodeReader {
    fn has_signature(&self, text: &str) -> bool {
        signature::is_code(text)
    }

    fn read(&self, source: &Source) -> Vec<Reading> {
        read_program(source).unwrap_or_else(|error| vec![Reading::new(InputFormat::Dictionary, Err(error))])
    }
}
