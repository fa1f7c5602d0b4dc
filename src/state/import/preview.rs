//! The files in the import dialog, the user's choices about them, and the problem that they give.

use super::InputFile;
use crate::export::snapshot::parse_native_scenario;
use crate::i18n::{Lang, Message};
use crate::import::common::{InputFormat, ParseErrorKind};
use crate::import::{Candidate, FileError, Import, ImportContext, ImportFile, ImportOptions, ImportResult};
use crate::problems::graph::Graph;
use crate::scenario::{Scenario, ScenarioOverrides, describe_scenario_error};
use crate::search::Named;
use std::rc::Rc;

#[derive(Clone, Copy)]
pub struct PreviewContext<'a> {
    /// The scenario to which vertex tables apply if they come without a graph.
    pub scenario: &'a Scenario,
    pub lang: Lang,
}

/// Readings that give different problems, of which the user must select one.
#[derive(Clone)]
pub struct Ambiguity {
    pub candidates: Vec<Candidate>,
    pub selected_index: Option<usize>,
}

#[derive(Clone)]
pub struct PreviewState {
    /// Never empty.
    pub files: Vec<InputFile>,
    /// The index of the file whose text is displayed.
    pub displayed_index: usize,
    pub options: ImportOptions,
    pub(super) overrides: ScenarioOverrides,
    /// In the order in which they arose. Only the last can lack a selection.
    pub ambiguities: Vec<Ambiguity>,
    import: Option<Import>,
    /// `Err(None)` means that there is no text yet, or that a candidate must be selected.
    pub result: Result<Rc<ImportResult>, Option<Message>>,
    pub(super) error_kind: Option<ParseErrorKind>,
    error_file_index: Option<usize>,
    /// Reports what became of the text that was added last.
    pub notice: Option<Message>,
}

impl PreviewState {
    pub(super) fn new(files: Vec<InputFile>, context: PreviewContext) -> PreviewState {
        let mut preview = PreviewState {
            files,
            displayed_index: 0,
            options: ImportOptions::default(),
            overrides: ScenarioOverrides::default(),
            ambiguities: Vec::new(),
            import: None,
            result: Err(None),
            error_kind: None,
            error_file_index: None,
            notice: None,
        };
        preview.parse_files(context);
        preview.display_error_or(preview.main_file_index().unwrap_or_default());
        preview
    }

    pub fn displayed_file(&self) -> &InputFile {
        &self.files[self.displayed_index]
    }

    /// Displays the file that has an error, or else the one at `index`.
    pub(super) fn display_error_or(&mut self, index: usize) {
        self.displayed_index = self.error_file_index.unwrap_or(index).min(self.files.len() - 1);
    }

    /// Returns the index of the file that contains the problem. `None` if there is an error or only vertex tables.
    pub fn main_file_index(&self) -> Option<usize> {
        self.result.as_ref().ok().filter(|result| !result.format.is_vertex_table())?;
        self.import.as_ref().map(Import::main_file_index)
    }

    /// Returns the readings that are less well supported than the current one, except those listed as candidates.
    pub fn alternatives(&self) -> Vec<&Candidate> {
        let is_listed = |alternative: &Candidate| {
            let mut candidates = self.ambiguities.iter().flat_map(|ambiguity| &ambiguity.candidates);
            candidates.any(|other| other.file_index == alternative.file_index && other.ids == alternative.ids)
        };
        self.import.iter().flat_map(Import::alternatives).filter(|alternative| !is_listed(alternative)).collect()
    }

    /// Returns the format in which the displayed file is read, or else the one that was requested for it.
    pub fn displayed_format(&self) -> Option<InputFormat> {
        let Some(import) = &self.import else {
            return self.displayed_file().requested_ids.iter().find_map(|id| InputFormat::from_name(id));
        };
        // `selected_ids` lists the main file first, and then the others in order.
        let position = match self.main_file_index() {
            Some(main_index) if main_index == self.displayed_index => 0,
            Some(main_index) if main_index > self.displayed_index => self.displayed_index + 1,
            _ => self.displayed_index,
        };
        import.selected_ids().iter().filter_map(|id| InputFormat::from_name(id)).nth(position)
    }

    /// Returns `true` if a distance matrix gives no h yet, because the graph has no goal.
    pub fn needs_goal_for_h(&self) -> bool {
        let is_h_matrix = |id: &String| id == InputFormat::HMatrix.name();
        self.graph().is_some_and(|graph| graph.goals.is_empty())
            && self.import.iter().flat_map(Import::selected_ids).any(is_h_matrix)
    }

    /// Returns `true` if the files give a problem that holds all their data.
    pub fn can_accept(&self) -> bool {
        self.result.is_ok() && !self.needs_goal_for_h()
    }

    /// Returns `true` if the files give a problem, or will once a candidate is selected.
    pub(super) fn is_readable(&self) -> bool {
        self.result.is_ok() || self.error_kind == Some(ParseErrorKind::Ambiguous)
    }

    fn graph(&self) -> Option<&Rc<Graph>> {
        self.result.as_ref().ok()?.scenario.problem.graph()
    }

    /// Reads the files, and again with each selected candidate for as long as they are ambiguous.
    fn read_files(&mut self, names: &[String], scenario: &Scenario) -> Result<Import, FileError> {
        let context = ImportContext { current_scenario: Some(scenario), ..ImportContext::default() };
        let mut requested_ids: Vec<Vec<String>> = self.files.iter().map(InputFile::collect_requested_ids).collect();
        loop {
            let files = self.files.iter().zip(names).zip(&requested_ids).map(|((file, name), requested_ids)| {
                ImportFile { name, text: file.text.as_deref().unwrap_or_default(), requested_ids }
            });
            let mut error = match Import::read(&files.collect::<Vec<_>>(), &context) {
                Err(error) if !error.candidates.is_empty() => error,
                result => return result,
            };
            let candidates = std::mem::take(&mut error.candidates);
            let selected_index = candidates.iter().position(|Candidate { file_index, ids, .. }| {
                self.files[*file_index].selected_candidates.contains(ids)
                    && ids.iter().any(|id| !requested_ids[*file_index].contains(id))
            });
            if let Some(candidate) = selected_index.map(|index| &candidates[index]) {
                requested_ids[candidate.file_index].extend(candidate.ids.iter().cloned());
            }
            self.ambiguities.push(Ambiguity { candidates, selected_index });
            if selected_index.is_none() {
                return Err(error);
            }
        }
    }

    pub(super) fn parse_files(&mut self, context: PreviewContext) {
        self.ambiguities.clear();
        self.import = None;
        self.error_kind = None;
        self.error_file_index = None;
        self.notice = None;
        let has_several_files = self.files.len() > 1;
        let names = self.files.iter().enumerate().map(|(index, file)| {
            if has_several_files || file.name.is_some() { file.describe(index).text(context.lang) } else { "".into() }
        });
        let names: Vec<String> = names.collect();
        // A scenario reaches the preview only if it was typed there and has an error.
        let read_error = self.files.iter().enumerate().find_map(|(index, file)| match &file.text {
            Ok(text) => Some((index, parse_native_scenario(text)?.err()?)),
            Err(error) => Some((index, error.clone())),
        });
        let (index, message) = match read_error {
            Some(error) => error,
            None => match self.read_files(&names, context.scenario) {
                Ok(import) => {
                    self.import = Some(import);
                    self.resolve_scenario();
                    return;
                }
                Err(FileError { name, error, .. }) => {
                    self.error_kind = Some(error.kind.clone());
                    (names.iter().position(|other| *other == name).unwrap_or_default(), error.message())
                }
            },
        };
        self.error_file_index = Some(index);
        self.result = Err(match self.error_kind {
            Some(ParseErrorKind::Ambiguous) => None,
            Some(ParseErrorKind::Empty) if names[index].is_empty() => None,
            _ if has_several_files => {
                Some(Message::new("error.at_field").with("field", &names[index]).with_message("cause", message))
            }
            _ => Some(message),
        });
    }

    pub(super) fn resolve_scenario(&mut self) {
        let Some(import) = &self.import else { return };
        let resolve = |starts: &[String], goals: &[String]| {
            let endpoints = ScenarioOverrides { starts: starts.into(), goals: goals.into(), ..Default::default() };
            let result = import.resolve(self.options, &endpoints)?;
            match result.likely_goal {
                Some(goal) => import.resolve(self.options, &ScenarioOverrides { goals: vec![goal], ..endpoints }),
                None => Ok(result),
            }
        };
        // A selected start or goal that the text lacks is kept, since the next edit may restore it.
        let ScenarioOverrides { starts, goals, .. } = &self.overrides;
        let result = resolve(starts, goals)
            .or_else(|_| resolve(starts, &[]))
            .or_else(|_| resolve(&[], goals))
            .or_else(|_| resolve(&[], &[]));
        self.result = result.map(Rc::new).map_err(|error| Some(describe_scenario_error(&error)));
    }

    pub(super) fn select_candidate(&mut self, ambiguity_index: usize, candidate_index: usize) {
        let Some(ambiguity) = self.ambiguities.get(ambiguity_index) else { return };
        for (index, candidate) in ambiguity.candidates.iter().enumerate() {
            let selected = &mut self.files[candidate.file_index].selected_candidates;
            selected.retain(|ids| *ids != candidate.ids);
            selected.extend((index == candidate_index).then(|| candidate.ids.clone()));
        }
    }

    /// Parses the files after one was decoded again. A selected start or goal whose name changed keeps its index.
    pub(super) fn parse_decoded_files(&mut self, context: PreviewContext) {
        let previous_graph = self.graph().cloned();
        self.parse_files(context);
        let Some((previous_graph, graph)) = previous_graph.zip(self.graph().cloned()) else { return };
        if previous_graph.vertices.len() != graph.vertices.len() {
            return;
        }
        for name in self.overrides.starts.iter_mut().chain(&mut self.overrides.goals) {
            if let (Some(id), None) = (previous_graph.find_vertex(name), graph.find_vertex(name)) {
                name.clone_from(&graph.vertex(id).name);
            }
        }
        self.resolve_scenario();
    }
}
