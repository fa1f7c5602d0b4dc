//! The input file of a command: a scenario, or a graph in any supported import format.

use super::error_in_file;
use super::input_file::{InputFile, InputText};
use crate::export::snapshot::parse_native_scenario;
use crate::i18n::{Lang, Message};
use crate::import::common::{InputFormat, ParseErrorKind, WarningKind};
use crate::import::{Candidate, EdgeDirection, FileError, GRAPH_FILE_ID, Import, ImportContext, ImportOptions};
use crate::scenario::{MAX_FILE_BYTES, Scenario, ScenarioOverrides, describe_scenario_error};
use crate::search::Named;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use encoding_rs::Encoding;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct InputArgs {
    /// A scenario file, a problem in any format that the web app imports, or - for standard input
    #[arg(value_name = "FILE")]
    pub file: PathBuf,
    /// Start state: a board, node or cell; repeat the option for multiple nodes
    #[arg(long = "start", value_name = "S")]
    start: Vec<String>,
    /// Goal state: a board, node or cell; repeat the option for multiple nodes
    #[arg(long = "goal", value_name = "G")]
    goal: Vec<String>,
    /// Read h values from this table of nodes and values
    #[arg(long = "h-file", value_name = "FILE")]
    h_file: Option<PathBuf>,
    /// Read positions from this table of nodes and coordinates
    #[arg(long = "positions", value_name = "FILE")]
    positions: Option<PathBuf>,
    /// Encoding of files that are not Unicode, such as gbk, big5 or windows-1252
    #[arg(long = "encoding", value_name = "NAME", default_value = "utf-8", value_parser = parse_encoding)]
    pub encoding: &'static Encoding,
    /// How to interpret the file: a format such as roads (edge list), neighbours (adjacency list), matrix, maze or
    /// board, or a choice listed in a message; can be repeated
    #[arg(long = "read-as", value_name = "READING")]
    read_as: Vec<String>,
    /// Make every edge undirected (two_way), or directed from the node named first (one_way)
    #[arg(long = "direction", value_name = "DIRECTION", default_value = "as_written")]
    #[arg(value_parser = named_value_parser(EdgeDirection::all()))]
    direction: EdgeDirection,
    /// Keep only the lowest-cost edge among duplicates
    #[arg(long = "merge-roads")]
    merge_edges: bool,
    /// Treat names that differ only in case as the same node
    #[arg(long = "merge-names")]
    merge_names: bool,
}

fn parse_encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or("use a name such as gbk, big5 or windows-1252")
}

pub fn named_value_parser<T: Named + Send + Sync>(values: &'static [T]) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values.iter().map(|value| value.name())).try_map(|name| T::from_name(&name).ok_or(name))
}

pub fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Returns the options that select `candidate`.
fn format_candidate_options(candidate: &Candidate) -> String {
    let ids = candidate.ids.iter();
    let is_plain = |id: &str| id.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | ':' | '.' | '-'));
    let options = ids.map(|id| if is_plain(id) { format!("--read-as {id}") } else { format!("--read-as {id:?}") });
    options.collect::<Vec<_>>().join(" ")
}

fn describe_candidate(key: &'static str, candidate: &Candidate) -> Message {
    let option = format_candidate_options(candidate);
    Message::new(key).with("option", option).with_message("description", candidate.description.clone())
}

fn describe_file_error(FileError { name, error, candidates }: FileError) -> Message {
    // `--read-as` selects the graph's sheet by its name, which `InputFile::add_sheet_hint` lists.
    let is_graph_ambiguous = candidates.iter().any(|candidate| candidate.ids.iter().any(|id| id == GRAPH_FILE_ID));
    let message = match error.kind {
        ParseErrorKind::NotUnicode => Message::new("import.encoding_hint").with_message("cause", error.message()),
        ParseErrorKind::Ambiguous if !is_graph_ambiguous => {
            let options = candidates.iter().map(|candidate| describe_candidate("import.candidate_option", candidate));
            Message::new("import.ambiguous_option").with_message("cause", error.message()).with_all(
                "options",
                options.collect(),
                "import.join_lines",
            )
        }
        _ => error.message(),
    };
    error_in_file(Path::new(&name), message)
}

/// Returns the command-line option that resolves a warning of `kind`, like its checkbox in the import preview.
fn suggest_option(kind: WarningKind) -> Option<&'static str> {
    match kind {
        WarningKind::Asymmetric => Some("--direction two_way"),
        WarningKind::DuplicateEdge => Some("--merge-roads"),
        WarningKind::SimilarNames => Some("--merge-names"),
        _ => None,
    }
}

impl InputArgs {
    /// Returns `(scenario, is_imported)`, where `is_imported` means that the file is a graph rather than a scenario.
    /// Prints import warnings to standard error in `lang`.
    pub fn load_scenario(&self, lang: Lang) -> Result<(Scenario, bool), Message> {
        let input = InputFile::read(&self.file, self.encoding, &self.read_as)?;
        let mut sheet_ids = input.sheet_ids.clone();
        let overrides =
            ScenarioOverrides { starts: self.start.clone(), goals: self.goal.clone(), ..ScenarioOverrides::default() };
        let options = ImportOptions {
            direction: self.direction,
            merges_duplicate_edges: self.merge_edges,
            merges_names: self.merge_names,
            ..ImportOptions::default()
        };
        let tables = [("--h-file", &self.h_file), ("--positions", &self.positions)];
        let tables: Vec<(&str, &PathBuf)> =
            tables.into_iter().filter_map(|(option, path)| Some((option, path.as_ref()?))).collect();
        let parsed_scenario = parse_native_scenario(&input.texts[0].text);
        let is_imported = parsed_scenario.is_none();
        let mut import = if let Some(result) = parsed_scenario {
            let scenario = result.map_err(|cause| error_in_file(&self.file, cause))?;
            if options != ImportOptions::default() || !self.read_as.is_empty() && tables.is_empty() {
                return Err(error_in_file(&self.file, Message::new("import.not_for_scenarios")));
            }
            let Some((option, _)) = tables.first() else {
                return overrides
                    .apply(scenario)
                    .map(|scenario| (scenario, false))
                    .map_err(|error| describe_scenario_error(&error));
            };
            Import::from_scenario(&scenario)
                .ok_or_else(|| error_in_file(Path::new(option), Message::new("import.only_for_graphs")))?
        } else {
            let files: Vec<_> = input.texts.iter().map(InputText::as_import_file).collect();
            Import::read(&files, &ImportContext { current_scenario: None, endpoints: overrides.clone() })
                .map_err(|error| input.add_sheet_hint(describe_file_error(error)))?
        };
        for (_, path) in tables {
            // A format name applies to the main file, and a choice to any file that offers it.
            let mut requested_ids = self.read_as.clone();
            requested_ids.retain(|id| InputFormat::from_name(id).is_none());
            let table = InputFile::read(path, self.encoding, &requested_ids)?;
            for text in &table.texts {
                let result = import.with_table(text.as_import_file());
                import = result.map_err(|error| table.add_sheet_hint(describe_file_error(error)))?;
            }
            sheet_ids.extend(table.sheet_ids);
        }
        if let Some(id) = self.read_as.iter().find(|id| !import.selected_ids().contains(id) && !sheet_ids.contains(id))
        {
            let message =
                Message::new("import.unknown_reading").with("name", id).with("ids", import.selected_ids().join(", "));
            return Err(input.add_sheet_hint(error_in_file(&self.file, message)));
        }
        let imported = import.resolve(options, &overrides).map_err(|error| describe_scenario_error(&error))?;
        let is_unusual_format =
            self.read_as.is_empty() && matches!(imported.format, InputFormat::AdjacencyList | InputFormat::Matrix);
        let print_warning = |message| eprintln!("searchlab: {}", error_in_file(&self.file, message).text(lang));
        if is_unusual_format {
            let format_name = Message::from_variant("import.form", imported.format);
            print_warning(Message::new("import.read_as_form").with_message("form", format_name));
        }
        if self.read_as.is_empty() {
            let has_same_format = |other: &&Candidate| other.ids.first() == import.selected_ids().first();
            for alternative in import.alternatives().iter().filter(has_same_format) {
                print_warning(describe_candidate("import.other_reading", alternative));
            }
        }
        for warning in imported.warnings.iter() {
            print_warning(match suggest_option(warning.kind) {
                Some(option) if options == ImportOptions::default() => {
                    Message::new("import.with_option").with_message("note", warning.message()).with("option", option)
                }
                _ => warning.message(),
            });
        }
        Ok((imported.scenario, is_imported))
    }
}
