//! Selects the one reading of a file that accounts for its data, or reports the candidates or the closest error.

use super::common::{InputFormat, ParseError, ParseErrorKind};
use super::reader::{Content, Reading, Source, Support};
use super::readers::collect_readings;
use super::validation::{ImportOptions, validate_edges};
use crate::search::Named;

pub enum Selection {
    /// The successful reading, and the other successful ones, which the user may select instead.
    Unique(Box<Reading>, Vec<Reading>),
    /// Successful readings that give different problems.
    Ambiguous(Vec<Reading>),
    Failed(ParseError),
}

/// Returns `true` if `first` and `second` give the same problem or the same table.
fn is_equivalent(first: &Reading, second: &Reading) -> bool {
    match (&first.content, &second.content) {
        (Ok(Content::Graph(first)), Ok(Content::Graph(second))) => {
            let [first_graph, second_graph] =
                [first, second].map(|builder| validate_edges(builder.as_ref().clone(), ImportOptions::default()).graph);
            first.format.is_vertex_table() == second.format.is_vertex_table() && first_graph == second_graph
        }
        (Ok(Content::Problem(first, _)), Ok(Content::Problem(second, _))) => first == second,
        _ => false,
    }
}

/// Returns `true` for a graph without edges. Any list of words reads as one, so it yields to every other reading.
fn is_edgeless_graph(reading: &Reading) -> bool {
    matches!(&reading.content, Ok(Content::Graph(builder))
        if builder.graph.edges.is_empty() && !reading.format.is_vertex_table())
}

/// Keeps the readings that satisfy `predicate`, unless none does.
fn narrow(readings: &mut Vec<&Reading>, predicate: impl Fn(&Reading) -> bool) {
    let matching: Vec<&Reading> = readings.iter().copied().filter(|reading| predicate(reading)).collect();
    if !matching.is_empty() {
        *readings = matching;
    }
}

/// Returns the error of the reading that got furthest into the text. One that concerns the entire text arises at its end.
fn find_closest_error(readings: &[&Reading]) -> Option<ParseError> {
    let errors = readings.iter().filter_map(|reading| reading.content.as_ref().err());
    let progress = |error: &&ParseError| match error.kind {
        ParseErrorKind::NoEdges => 0,
        _ => error.line.unwrap_or(usize::MAX),
    };
    errors.rev().max_by_key(progress).cloned()
}

/// Reads `source`. `is_viable` tests whether a reading gives a problem with the start and goal that the user has named.
pub fn select_reading(source: &Source, is_viable: &dyn Fn(InputFormat, &Content) -> bool) -> Selection {
    let mut readings = collect_readings(source);
    for reading in &mut readings {
        if matches!(&reading.content, Ok(Content::Graph(builder)) if builder.graph.vertices.is_empty()) {
            reading.content = Err(ParseErrorKind::NoEdges.into());
        }
    }
    let mut candidates: Vec<&Reading> = readings.iter().collect();
    if source.expects_table {
        candidates.retain(|reading| reading.format.is_vertex_table());
        if candidates.is_empty() {
            return Selection::Failed(ParseErrorKind::MultipleGraphs.into());
        }
    }
    let mut has_request = false;
    for id in source.requested_ids {
        let is_selected = |reading: &Reading| reading.ids().any(|own_id| own_id == id);
        if candidates.iter().any(|reading| is_selected(reading)) {
            has_request = true;
            candidates.retain(|reading| is_selected(reading));
        } else if let Some(format) = InputFormat::from_name(id) {
            return Selection::Failed(ParseErrorKind::NotInFormat(format).into());
        }
    }
    if !has_request {
        candidates.retain(|reading| reading.support != Support::OnRequest);
    }
    narrow(&mut candidates, |reading| reading.support != Support::OnRequest);
    // The rows of a maze with an error would otherwise open as isolated vertices.
    if candidates.iter().any(|reading| reading.format == InputFormat::Maze) {
        candidates.retain(|reading| !is_edgeless_graph(reading));
    }
    // A text with a confirmed structure and an error in it must not be taken for something else.
    let is_confirmed_error = |reading: &Reading| reading.support == Support::Confirmed && reading.content.is_err();
    narrow(&mut candidates, |reading| reading.content.is_ok() || is_confirmed_error(reading));
    narrow(&mut candidates, |reading| !is_edgeless_graph(reading));
    if candidates.len() > 1 {
        narrow(&mut candidates, |reading| {
            reading.content.as_ref().is_ok_and(|content| is_viable(reading.format, content))
                || is_confirmed_error(reading)
        });
    }
    narrow(&mut candidates, |reading| reading.support == Support::Confirmed);

    let mut distinct: Vec<&Reading> = Vec::new();
    for &reading in candidates.iter().filter(|reading| reading.content.is_ok()) {
        if !distinct.iter().any(|earlier| is_equivalent(earlier, reading)) {
            distinct.push(reading);
        }
    }
    match distinct[..] {
        [] => Selection::Failed(find_closest_error(&candidates).unwrap_or(ParseErrorKind::NoEdges.into())),
        [selected] => {
            let index = readings.iter().position(|reading| std::ptr::eq(reading, selected)).unwrap_or_default();
            let selected = readings.remove(index);
            readings.retain(|reading| {
                reading.content.is_ok()
                    && !is_edgeless_graph(reading)
                    && (reading.format.is_vertex_table() || !source.expects_table)
                    && !is_equivalent(reading, &selected)
            });
            Selection::Unique(selected.into(), readings)
        }
        _ => Selection::Ambiguous(distinct.into_iter().cloned().collect()),
    }
}
