//! Reads the messages of `channel.py`. The user's code can forge them, so each function returns `None` if its input is
//! malformed.

use super::marshal::Reader;
use super::{HeuristicSource, Recorder};
use crate::python::{
    EdgeRecord, ExpansionRecord, InterfaceError, InterfaceErrorKind, Limit, PythonException, PythonFailure, SourceFile,
    SourceLocation, StateRecord, TracebackFrame, Value,
};
use crate::search::{Cost, Named, StateId};

const STATE: u32 = 0;
const ACTION: u32 = 1;
const SUCCESSORS: u32 = 2;
const ESTIMATE: u32 = 3;
const EXPANSION: u32 = 4;
const OUTPUT: u32 = 5;
const FAILURE: u32 = 6;
const PAYLOAD: u32 = 7;

const EDGE_FIELD_COUNT: u32 = 3;

/// Passes the events of `message` to `recorder`, and returns the payload that ends it. `find_state` converts an index.
pub fn read_message(message: &[u8], recorder: &Recorder, find_state: impl Fn(u32) -> Option<StateId>) -> Option<Value> {
    let mut reader = Reader(message);
    reader.read_length()?;
    loop {
        match reader.read_index()? {
            STATE => {
                let text = reader.read_text()?.into();
                recorder.push_state(StateRecord { text, is_goal: reader.read_value()?.as_index()? != 0 });
            }
            ACTION => recorder.push_action(reader.read_text()?.into()),
            SUCCESSORS => {
                let state_index = reader.read_index()?;
                let edge_count = reader.read_length()? / EDGE_FIELD_COUNT;
                let edges: Vec<_> = (0..edge_count).map(|_| read_edge(&mut reader)).collect::<Option<_>>()?;
                recorder.set_successors(state_index, &edges).ok()?;
            }
            ESTIMATE => {
                let heuristics = [HeuristicSource::Problem, HeuristicSource::Strategy];
                let heuristic = *heuristics.get(reader.read_index()? as usize)?;
                let state = find_state(reader.read_index()?)?;
                recorder.set_estimate(heuristic, state, reader.read_value()?.as_number()?);
            }
            EXPANSION => {
                let state = find_state(reader.read_index()?)?;
                recorder.push_expansion(ExpansionRecord { state, line: reader.read_index()? });
            }
            OUTPUT => recorder.push_output(&reader.read_text()?),
            FAILURE => recorder.fail(read_failure(&reader.read_value()?)?),
            PAYLOAD => return reader.read_value(),
            _ => return None,
        }
    }
}

fn read_edge(reader: &mut Reader<'_>) -> Option<EdgeRecord> {
    let action_index = reader.read_index()?;
    let target_index = reader.read_index()?;
    let cost = Cost::from_f64(reader.read_value()?.as_number()?).ok()?;
    Some(EdgeRecord { target_index, action_index, cost })
}

/// Splits a tuple that begins with a name.
pub fn split_name(value: &Value) -> Option<(&str, &[Value])> {
    let (name, fields) = value.as_items()?.split_first()?;
    Some((name.as_text()?, fields))
}

pub fn read_location(value: &Value) -> Option<SourceLocation> {
    let (file_name, [line]) = split_name(value)? else { return None };
    let file = match file_name {
        "<search>" => SourceFile::Search,
        "<heuristic>" => SourceFile::Heuristic,
        "<problem>" => SourceFile::Problem,
        _ => SourceFile::Module(file_name.into()),
    };
    Some(SourceLocation { file, line: line.as_index()?.max(1) })
}

fn read_frame(value: &Value) -> Option<TracebackFrame> {
    let [location, Value::Text(function)] = value.as_items()? else { return None };
    Some(TracebackFrame { location: read_location(location)?, function: function.clone() })
}

fn read_failure(value: &Value) -> Option<PythonFailure> {
    use Value::{Text, Tuple};
    Some(match split_name(value)? {
        ("exception", [Text(type_name), Text(text), Tuple(frames)]) => PythonFailure::Exception(PythonException {
            type_name: type_name.clone(),
            text: text.clone(),
            traceback: frames.iter().map(read_frame).collect::<Option<_>>()?,
        }),
        ("interface", [Text(kind), Text(subject), Text(state), Text(value), location]) => {
            PythonFailure::Interface(Box::new(InterfaceError {
                kind: InterfaceErrorKind::all().iter().copied().find(|known| known.name() == kind)?,
                subject: subject.clone(),
                state: state.clone(),
                value: value.clone(),
                location: read_location(location),
            }))
        }
        ("limit", [Text(name), count, location]) => {
            let limit = match name.as_str() {
                "memory" => Limit::Memory,
                "recursion" => Limit::Recursion,
                "output" => Limit::Output,
                "expansions" => Limit::Expansions(count.as_index()?),
                _ => return None,
            };
            PythonFailure::Limit(limit, read_location(location))
        }
        _ => return None,
    })
}
