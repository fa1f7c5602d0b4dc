//! The list of readers.

use super::common::InputFormat;
use super::reader::{Reader, Reading, Source};
use super::{aispace, board, code, cs188, dot, graphml, maze, mermaid, moving_ai, prolog, table, tsplib};

/// The readers of formats with a signature, in the order in which the signatures are tested.
static SIGNATURE_READERS: &[&dyn Reader] = &[
    &code::NotebookReader,
    &graphml::GraphMlReader,
    &aispace::AispaceReader,
    // Graph description languages.
    &mermaid::MermaidReader,
    &dot::DotReader,
    &cs188::Cs188Reader,
    &prolog::PrologReader,
    // Benchmark formats.
    &moving_ai::MovingAiReader,
    &tsplib::TsplibReader,
    // Source code comes last, since any of the others may contain what looks like an assignment.
    &code::CodeReader,
];

/// The readers of plain rows, all of which are tried. Of two errors on one line, the earlier reader's is reported.
static ROW_READERS: &[&dyn Reader] = &[
    &maze::MazeReader,
    &board::BoardReader,
    // Graphs and vertex tables.
    &table::TableReader,
];

/// Returns every reading of `source`. A signature is ignored if the user has selected a format of plain rows that its
/// reader does not produce.
pub fn collect_readings(source: &Source) -> Vec<Reading> {
    if let Some(reader) = SIGNATURE_READERS.iter().find(|reader| reader.has_signature(source.text)) {
        let readings = reader.read(source);
        let is_missing = |&format: &InputFormat| {
            source.is_requested(format) && readings.iter().all(|reading| reading.format != format)
        };
        if !InputFormat::TABULAR.iter().any(is_missing) {
            return readings;
        }
    }
    ROW_READERS.iter().flat_map(|reader| reader.read(source)).collect()
}
