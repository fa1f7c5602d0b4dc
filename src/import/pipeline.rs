//! Combines the imported files into one problem: a graph with vertex tables, vertex tables for the current graph, a
//! maze or a sliding puzzle.

use super::graph_import::{GraphImport, ImportResult, with_heuristic};
use super::reader::{Content, Reading, Source};
use super::selection::{Selection, select_reading};
use super::validation::ImportOptions;
use super::{normalize_text, summary};
use crate::i18n::Message;
use crate::import::common::{InputFormat, ParseError, ParseErrorKind, WarningKind, Warnings};
use crate::problems::maze::Connectivity;
use crate::problems::{AnyProblem, BuiltinHeuristic};
use crate::scenario::{Scenario, ScenarioError, ScenarioOverrides};
use crate::search::Algorithm;
use std::borrow::Cow;
use std::rc::Rc;

/// The requested id that marks a file as the graph, of which the other files are tables.
pub const GRAPH_FILE_ID: &str = "graph";

#[derive(Clone, Copy)]
pub struct ImportFile<'a> {
    pub name: &'a str,
    pub text: &'a str,
    /// The format name and choices that the user has selected, such as the [`Candidate::ids`] of a candidate.
    pub requested_ids: &'a [String],
}

impl<'a> ImportFile<'a> {
    pub fn new(name: &'a str, text: &'a str) -> ImportFile<'a> {
        ImportFile { name, text, requested_ids: &[] }
    }
}

#[derive(Default)]
pub struct ImportContext<'a> {
    /// The scenario to which vertex tables apply if they come without a graph.
    pub current_scenario: Option<&'a Scenario>,
    /// The starts and goals that the user has named. A reading that lacks them is no candidate.
    pub endpoints: ScenarioOverrides,
}

/// A reading of a file that the user can select.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub file_index: usize,
    /// The [`ImportFile::requested_ids`] that select it.
    pub ids: Vec<String>,
    pub description: Message,
    /// What the file gives under this reading, with default options.
    pub result: Option<Rc<ImportResult>>,
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("{name}: {error}")]
pub struct FileError {
    pub name: String,
    pub error: ParseError,
    /// The competing readings if the error is [`ParseErrorKind::Ambiguous`].
    pub candidates: Vec<Candidate>,
}

impl FileError {
    fn new(name: &str, error: impl Into<ParseError>) -> FileError {
        FileError { name: name.into(), error: error.into(), candidates: Vec::new() }
    }
}

#[derive(Clone)]
enum ImportedProblem {
    Graph(Box<GraphImport>),
    Other(InputFormat, AnyProblem, Warnings),
}

impl ImportedProblem {
    /// Returns the problem that `content` in `format` gives. A vertex table is applied to `target`.
    fn new(
        format: InputFormat,
        content: Content,
        name: &str,
        target: Option<&GraphImport>,
    ) -> Result<ImportedProblem, ParseError> {
        Ok(match content {
            Content::Graph(table) if table.format.is_vertex_table() => {
                let mut import = target.ok_or(ParseErrorKind::NoGraph)?.clone();
                import.add_table(name, *table)?;
                ImportedProblem::Graph(import.into())
            }
            Content::Graph(builder) => ImportedProblem::Graph(GraphImport::new(*builder).into()),
            Content::Problem(problem, warnings) => ImportedProblem::Other(format, problem, warnings),
        })
    }

    fn resolve(&self, options: ImportOptions, endpoints: &ScenarioOverrides) -> Result<ImportResult, ScenarioError> {
        let (format, problem, mut warnings) = match self {
            ImportedProblem::Graph(import) => return import.resolve(options, endpoints),
            ImportedProblem::Other(format, problem, warnings) => (*format, problem, warnings.clone()),
        };
        let (heuristic, summary) = match problem {
            AnyProblem::Maze(maze) if maze.connectivity == Connectivity::Eight => {
                (BuiltinHeuristic::Octile, summary::summarize_maze(maze))
            }
            AnyProblem::Maze(maze) => (BuiltinHeuristic::Manhattan, summary::summarize_maze(maze)),
            AnyProblem::Puzzle(puzzle) => (BuiltinHeuristic::Manhattan, summary::summarize_puzzle(puzzle)),
            _ => (BuiltinHeuristic::Zero, Vec::new()),
        };
        if !endpoints.goals.is_empty() {
            warnings.remove(WarningKind::DefaultGoal);
        }
        let scenario = endpoints.apply(with_heuristic(Scenario::new(problem.clone(), Algorithm::Astar), heuristic))?;
        Ok(ImportResult { format, scenario, warnings, summary, has_positions: false, likely_goal: None })
    }
}

/// The parsed files, before any [`ImportOptions`] are applied.
#[derive(Clone)]
pub struct Import {
    problem: ImportedProblem,
    main_file_index: usize,
    /// The format name and choices of each file's reading.
    selected_ids: Vec<String>,
    alternatives: Vec<Candidate>,
}

/// One file after normalization.
struct NormalizedFile<'a> {
    index: usize,
    file: ImportFile<'a>,
    text: Cow<'a, str>,
}

impl<'a> NormalizedFile<'a> {
    fn new(index: usize, file: ImportFile<'a>) -> Result<NormalizedFile<'a>, FileError> {
        let text = normalize_text(file.text).map_err(|error| FileError::new(file.name, error))?;
        Ok(NormalizedFile { index, file, text })
    }

    fn create_candidate(&self, reading: Reading, target: Option<&GraphImport>) -> Candidate {
        let ids = reading.ids().map(String::from).collect();
        let description = reading.describe();
        let problem =
            reading.content.and_then(|content| ImportedProblem::new(reading.format, content, self.file.name, target));
        let result = problem.ok().and_then(|problem| problem.resolve(Default::default(), &Default::default()).ok());
        Candidate { file_index: self.index, ids, description, result: result.map(Rc::new) }
    }

    /// Reads the file by itself. A vertex table is applied to `target`, and `expects_table` rules out anything else.
    fn read(
        &self,
        target: Option<&GraphImport>,
        expects_table: bool,
        endpoints: &ScenarioOverrides,
    ) -> Result<Import, FileError> {
        let name = self.file.name;
        let source = Source {
            text: &self.text,
            requested_ids: self.file.requested_ids,
            target: target.map(|target| &target.builder),
            expects_table,
        };
        // Also rules out a vertex table that has no graph to apply to.
        let is_viable = |format: InputFormat, content: &Content| {
            let problem = ImportedProblem::new(format, content.clone(), name, target);
            problem.is_ok_and(|problem| problem.resolve(ImportOptions::default(), endpoints).is_ok())
        };
        let create_candidates = |readings: Vec<Reading>| {
            readings.into_iter().map(|reading| self.create_candidate(reading, target)).collect()
        };
        match select_reading(&source, &is_viable) {
            Selection::Unique(reading, others) => {
                let selected_ids = reading.ids().map(String::from).collect();
                let problem =
                    reading.content.and_then(|content| ImportedProblem::new(reading.format, content, name, target));
                let mut alternatives: Vec<Candidate> = create_candidates(others);
                alternatives.retain(|alternative| alternative.result.is_some());
                Ok(Import {
                    problem: problem.map_err(|error| FileError::new(name, error))?,
                    main_file_index: self.index,
                    selected_ids,
                    alternatives,
                })
            }
            Selection::Ambiguous(readings) => Err(FileError {
                candidates: create_candidates(readings),
                ..FileError::new(name, ParseErrorKind::Ambiguous)
            }),
            Selection::Failed(error) => Err(FileError::new(name, error)),
        }
    }
}

impl Import {
    /// Parses `files`: one problem with any number of vertex tables, or only tables for the current scenario.
    ///
    /// # Errors
    ///
    /// Returns the first error, or the candidates if the files can be read in ways that give different problems.
    pub fn read(files: &[ImportFile], context: &ImportContext) -> Result<Import, FileError> {
        let files = files.iter().enumerate().map(|(index, &file)| NormalizedFile::new(index, file));
        let files = files.collect::<Result<Vec<_>, _>>()?;
        let current = context.current_scenario.and_then(GraphImport::from_scenario);
        if let [file] = files.as_slice() {
            return file.read(current.as_ref(), false, &context.endpoints);
        }
        let is_marked = |file: &NormalizedFile| file.file.requested_ids.iter().any(|id| id == GRAPH_FILE_ID);
        let has_marked_file = files.iter().any(is_marked);
        let mut imports = Vec::new();
        // Each error with the size of its main file. The largest file is the likeliest to be the graph.
        let mut errors = Vec::new();
        for main_file in files.iter().filter(|file| is_marked(file) || !has_marked_file) {
            match main_file.read(None, false, &context.endpoints) {
                Err(error) if error.error.kind == ParseErrorKind::NoGraph => {}
                Err(error) => errors.push(((false, main_file.text.len()), error)),
                Ok(import) => {
                    let edge_count = import.graph().map_or(usize::MAX, |graph| graph.builder.graph.edges.len());
                    match import.with_tables(files.iter().filter(|file| file.index != main_file.index)) {
                        Ok(import) => imports.push(import),
                        Err(error) => errors.push(((true, edge_count), error)),
                    }
                }
            }
        }
        if imports.len() > 1 {
            let candidates =
                imports.iter().map(|import| import.to_main_file_candidate(files[import.main_file_index].file));
            let error = FileError::new(files[0].file.name, ParseErrorKind::Ambiguous);
            return Err(FileError { candidates: candidates.collect(), ..error });
        }
        if let Some(import) = imports.pop() {
            return Ok(import);
        }
        if let Some((_, error)) = errors.into_iter().rev().max_by_key(|(rank, _)| *rank) {
            return Err(error);
        }
        let first_name = files.first().map_or("", |file| file.file.name);
        let current = current.ok_or_else(|| FileError::new(first_name, ParseErrorKind::NoGraph))?;
        Import::from_graph(current).with_tables(files.iter())
    }

    fn from_graph(import: GraphImport) -> Import {
        let problem = ImportedProblem::Graph(import.into());
        Import { problem, main_file_index: 0, selected_ids: Vec::new(), alternatives: Vec::new() }
    }

    /// Starts an import that adds vertex tables to the graph of `scenario`. Returns `None` if its problem has no graph.
    pub fn from_scenario(scenario: &Scenario) -> Option<Import> {
        GraphImport::from_scenario(scenario).map(Import::from_graph)
    }

    fn graph(&self) -> Option<&GraphImport> {
        if let ImportedProblem::Graph(import) = &self.problem { Some(import) } else { None }
    }

    fn with_tables<'a>(mut self, files: impl Iterator<Item = &'a NormalizedFile<'a>>) -> Result<Import, FileError> {
        for file in files {
            let target = self.graph().ok_or_else(|| FileError::new(file.file.name, ParseErrorKind::MultipleGraphs))?;
            let table = file.read(Some(target), true, &ScenarioOverrides::default())?;
            self.problem = table.problem;
            self.selected_ids.extend(table.selected_ids);
            self.alternatives.extend(table.alternatives);
        }
        Ok(self)
    }

    /// Adds the vertex table in `file`.
    pub fn with_table(self, file: ImportFile) -> Result<Import, FileError> {
        self.with_tables([NormalizedFile::new(0, file)?].iter())
    }

    fn to_main_file_candidate(&self, main_file: ImportFile) -> Candidate {
        Candidate {
            file_index: self.main_file_index,
            ids: main_file.requested_ids.iter().cloned().chain([GRAPH_FILE_ID.into()]).collect(),
            description: Message::new("import.graph_file").with("name", main_file.name),
            result: self.resolve(Default::default(), &Default::default()).ok().map(Rc::new),
        }
    }

    /// Returns the index of the file that contains the problem, or 0 if none does.
    pub fn main_file_index(&self) -> usize {
        self.main_file_index
    }

    /// Returns the format name and the choice ids of each file's reading.
    pub fn selected_ids(&self) -> &[String] {
        &self.selected_ids
    }

    /// Returns the other readings that give a different problem. They are less well supported, or were not requested.
    pub fn alternatives(&self) -> &[Candidate] {
        &self.alternatives
    }

    /// Applies `options` and builds the scenario. Only the starts and goals of `endpoints` are used.
    pub fn resolve(
        &self,
        options: ImportOptions,
        endpoints: &ScenarioOverrides,
    ) -> Result<ImportResult, ScenarioError> {
        let endpoints = ScenarioOverrides {
            starts: endpoints.starts.clone(),
            goals: endpoints.goals.clone(),
            ..ScenarioOverrides::default()
        };
        self.problem.resolve(options, &endpoints)
    }
}
