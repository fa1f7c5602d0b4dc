//! Adds the h values, positions, starts and goals that other variables hold to a graph.

use super::names::{has_word, is_h_name};
use super::schema::Schema;
use super::value::{ParseResult, Value, ValueKind, create_error};
use super::{MAX_CANDIDATES, VariableInfo, create_variable_choice};
use crate::i18n::Message;
use crate::import::column_kind::ColumnKind;
use crate::import::common::{GraphBuilder, InputFormat, ParseErrorKind, WarningKind};
use crate::import::reader::{Choice, Content, Reading, Support};
use crate::problems::text_input::parse_number;
use crate::search::Cost;

/// Words in the names of tables that have a number for each vertex, but are not h.
const OTHER_TABLE_WORDS: &str = "population populations visited color colors colour colours degree degrees indegree index \
                                 indices idx id ids order level levels depth expected area elevation g parent parents";

/// Returns the keys and values of a dictionary, or of a list of pairs.
fn list_entries<'v, 'a>(value: &'v Value<'a>) -> impl Iterator<Item = (&'v Value<'a>, &'v Value<'a>)> {
    let items = value.items().unwrap_or_default().iter();
    let pairs = items.filter_map(|item| if let Some([key, value]) = item.items() { Some((key, value)) } else { None });
    value.pairs().unwrap_or_default().iter().map(|(key, value)| (key, value)).chain(pairs)
}

/// Reads a table of h or of positions. A plain list has one number for each vertex of `graph`, by index.
pub fn read_table(info: &VariableInfo, graph: Option<&GraphBuilder>) -> ParseResult<GraphBuilder> {
    let value = &info.variable.value;
    info.variable.check_literal()?;
    let is_positions = info.schema == Some(Schema::Positions);
    let mut table = GraphBuilder::new(if is_positions { InputFormat::Positions } else { InputFormat::H });
    let set_h = |table: &mut GraphBuilder, name: &str, h: &Value| {
        let vertex = h.with_line(table.get_or_add_vertex(name))?;
        // A dead end's h may be written as infinite.
        let cost = if h.name()?.eq_ignore_ascii_case("inf") { Cost::MAX_INPUT } else { h.to_cost()? };
        h.with_line(table.set_h(vertex, cost, h.line as usize))
    };
    if is_positions {
        table.position_source = info.describe_source();
        for (key, point) in list_entries(value) {
            let vertex = key.to_vertex(&mut table)?;
            let position = point
                .to_position()
                .unwrap_or_else(|| point.fail(ParseErrorKind::InvalidCoordinate(key.name()?.into())))?;
            point.with_line(table.set_position(vertex, position))?;
        }
        return Ok(table);
    }
    table.h_source = info.describe_source();
    if info.schema == Some(Schema::Numbers) {
        list_entries(value).try_for_each(|(key, h)| set_h(&mut table, key.name()?, h))?;
        return Ok(table);
    }
    let items = value.items().unwrap_or_default();
    let vertices = graph.map_or(&[][..], |graph| &graph.graph.vertices);
    let is_numbered = graph.is_some_and(|graph| (0..items.len()).all(|index| graph.find(&index.to_string()).is_some()));
    if items.len() != vertices.len() || items.iter().any(Value::is_container) || !is_numbered && !info.has_indexed_graph
    {
        return Err(create_error(value.line, Message::new("import.code.h_shape").with("name", &info.id)));
    }
    for (index, (h, vertex)) in items.iter().zip(vertices).enumerate() {
        set_h(&mut table, &if is_numbered { index.to_string() } else { vertex.name.clone() }, h)?;
    }
    Ok(table)
}

/// Returns `true` if the name of a variable says that it is h, and it is a table rather than an algorithm's workspace.
pub fn is_named_h(info: &VariableInfo) -> bool {
    let variable = info.variable;
    let is_filled = !variable.value.is_empty_container() || variable.scope == 0 && variable.computed_line.is_some();
    is_h_name(&variable.name)
        && variable.value.is_container()
        && is_filled
        && (variable.scope == 0
            || variable.value.check_literal().is_ok()
            || info.schema == Some(Schema::Numbers) && variable.value.pairs().is_some_and(|pairs| pairs.len() > 1))
}

/// Returns how plausibly the table of numbers in `info`, whose name does not say what it is, is h for `graph`.
fn rate_unnamed_table(info: &VariableInfo, graph: &GraphBuilder) -> Option<Support> {
    let entries = || list_entries(&info.variable.value);
    let count_entries = |predicate: &dyn Fn(f64) -> bool| {
        entries().filter(|(_, value)| value.as_scalar().and_then(parse_number).is_some_and(predicate)).count()
    };
    let known_count = entries().filter(|(key, _)| key.as_scalar().is_some_and(|key| graph.find(key).is_some())).count();
    if 2 * known_count < entries().count() || count_entries(&|h| h > 0.0) == 0 || info.variable.check_literal().is_err()
    {
        return None;
    }
    let could_have_goal = count_entries(&|h| h == 0.0) > 0 || known_count < graph.graph.vertices.len();
    let is_plausible = could_have_goal && !has_word(&info.variable.name, OTHER_TABLE_WORDS);
    Some(if is_plausible { Support::Consistent } else { Support::OnRequest })
}

/// Adds the starts or the goals. If the variables disagree, none is added, and the user names them.
fn add_endpoints(builder: &mut GraphBuilder, companions: &[&VariableInfo], kind: ColumnKind) -> ParseResult<()> {
    let mut selected: Option<(&Value, Vec<&str>)> = None;
    for info in companions.iter().filter(|info| info.endpoint == Some(kind) && info.variable.computed_line.is_none()) {
        let value = &info.variable.value;
        let Some(names) = value.as_scalars().filter(|names| !names.is_empty()) else { continue };
        if let Some(&unknown) = names.iter().find(|name| builder.find(name).is_none()) {
            // A number, a blank or a local variable may have nothing to do with the graph.
            let is_text =
                value.find(&mut |value| matches!(&value.kind, ValueKind::Text(text) if !text.is_empty())).is_some();
            if (is_text || info.variable.group.is_some()) && info.variable.scope == 0 && info.variable.name != "end" {
                return value.fail(ParseErrorKind::UnknownVertex(unknown.into()));
            }
        } else if selected.as_ref().is_some_and(|(_, earlier)| *earlier != names) {
            builder.warnings.add_text(WarningKind::Unused, &info.variable.name);
            return Ok(());
        } else {
            selected = Some((value, names));
        }
    }
    let Some((value, names)) = selected else { return Ok(()) };
    for name in names {
        let vertex = value.with_line(builder.get_or_add_vertex(name))?;
        value.with_line(if kind == ColumnKind::From { builder.add_start(vertex) } else { builder.add_goal(vertex) })?;
    }
    Ok(())
}

/// Refuses `readings` if the function that returns on `h_line` is their only source of h. Positions are another source.
pub fn check_h_function(readings: Vec<Reading>, h_line: Option<u32>) -> Vec<Reading> {
    let has_h_source = |reading: &Reading| matches!(&reading.content, Ok(Content::Graph(builder)) if builder.has_any_h() || builder.has_any_position());
    match h_line {
        Some(line) if !readings.iter().any(has_h_source) => {
            readings.into_iter().flat_map(|reading| reading.refuse_computed_h(line as usize)).collect()
        }
        _ => readings,
    }
}

/// Returns `reading` with the values in `companions`, once for each variable that could be h.
pub fn add_vertex_values(mut reading: Reading, companions: &[&VariableInfo]) -> Vec<Reading> {
    let Ok(Content::Graph(builder)) = &mut reading.content else { return vec![reading] };
    let is_in_graph = |info: &VariableInfo, builder: &GraphBuilder| {
        list_entries(&info.variable.value)
            .any(|(key, _)| key.as_scalar().is_some_and(|key| builder.find(key).is_some()))
    };
    let mut position_tables = companions.iter().filter(|info| info.schema == Some(Schema::Positions));
    let positions = position_tables.find(|info| info.variable.check_literal().is_ok() && is_in_graph(info, builder));
    let result = positions
        .map_or(Ok(()), |info| read_table(info, None).map(|table| builder.merge_vertex_values(&table)))
        .and_then(|()| add_endpoints(builder, companions, ColumnKind::From))
        .and_then(|()| add_endpoints(builder, companions, ColumnKind::To));
    if let Err(error) = result {
        return vec![Reading { content: Err(error), ..reading }];
    }

    let mut named: Vec<&VariableInfo> = companions.iter().copied().filter(|info| is_named_h(info)).collect();
    // A table for other vertices belongs to another graph.
    if named.iter().any(|info| is_in_graph(info, builder)) {
        named.retain(|info| info.schema != Some(Schema::Numbers) || is_in_graph(info, builder));
    }
    let has_h = !named.is_empty() || builder.has_any_h();
    let mut tables: Vec<(&VariableInfo, Support)> = named.iter().map(|&info| (info, Support::Consistent)).collect();
    for &info in companions.iter().filter(|info| info.schema == Some(Schema::Numbers) && !is_named_h(info)) {
        if let Some(support) = rate_unnamed_table(info, builder) {
            tables.push((info, if has_h { Support::OnRequest } else { support }));
            if support == Support::OnRequest || has_h {
                builder.warnings.add_text(WarningKind::Unused, &info.variable.name);
            }
        }
    }
    if let Some((excess, _)) = tables.get(MAX_CANDIDATES) {
        return vec![Reading { content: Err(excess.create_excess_error()), ..reading }];
    }
    let builder = if tables.is_empty() {
        return vec![reading];
    } else {
        std::mem::replace(&mut **builder, GraphBuilder::new(InputFormat::Dictionary))
    };
    let create_reading = |result, support: Support| Reading {
        choices: reading.choices.clone(),
        support: support.min(reading.support),
        ..Reading::from_graph(reading.format, result)
    };
    let mut readings = Vec::new();
    for &(info, support) in &tables {
        let result = read_table(info, Some(&builder)).map(|table| {
            let mut builder = builder.clone();
            builder.merge_vertex_values(&table);
            builder
        });
        if result.is_ok() || support != Support::OnRequest {
            readings.push(create_reading(result, support).with_choice(create_variable_choice(
                "h",
                "import.code.h_choice",
                &info.id,
            )));
        }
    }
    // Leaving out the only table is not worth offering if its name says that it is h.
    if named.is_empty() || readings.iter().any(|reading| reading.content.is_err()) {
        let support = if named.is_empty() { Support::Consistent } else { Support::OnRequest };
        readings.push(
            create_reading(Ok(builder), support).with_choice(Choice::new("h:none", Message::new("import.code.no_h"))),
        );
    } else if let [only] = &mut readings[..] {
        only.choices.pop();
    }
    readings
}
