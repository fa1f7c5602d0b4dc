//! The import dialog: parses files and pasted text, and previews the result until the user accepts or cancels it.

mod add_files;
mod export_omissions;
mod input_file;
mod preview;

pub use export_omissions::list_export_omissions;
pub use input_file::InputFile;
pub use preview::{Ambiguity, PreviewState};

use super::Document;
use super::document::precompute_layout;
use super::persistence::RecordStore;
use super::unparsed_text::{self, ImportDraft};
use crate::export::graph::GraphFormat;
use crate::i18n::Lang;
use crate::import::{Encoding, ImportOptions};
use crate::scenario::Scenario;
use preview::PreviewContext;
use std::rc::Rc;

/// The size above which a draft is kept only in memory, so that it cannot fill the storage.
const MAX_STORED_DRAFT_BYTES: usize = 500_000;

#[derive(Clone, Debug)]
pub enum ImportAction {
    /// Opens the files that are in a Searchlab format, and previews the others. An open preview keeps its files.
    OpenFiles(Vec<InputFile>),
    /// Opens the preview on the text that was last typed or pasted there and never opened.
    StartTyping,
    /// Replaces the preview with the next older draft, and makes the preview's text the oldest draft.
    RestoreEarlierDraft,
    DisplayFile(usize),
    /// Removes the displayed file, unless it is the only one. Its unsaved text becomes an earlier draft.
    RemoveFile,
    /// Moves the displayed file's text to the end of the file before it.
    AppendToPreviousFile,
    /// Replaces the displayed file's text.
    SetText(String),
    /// Replaces the text of the file at `file_index` with its bytes decoded in `encoding`.
    SetDecodedText {
        file_index: usize,
        encoding: Encoding,
        text: Rc<str>,
    },
    /// Requests the format and choices `ids` for the file at `file_index`. With no `ids`, its reading is detected.
    SetReading {
        file_index: usize,
        ids: Vec<String>,
    },
    SelectCandidate {
        ambiguity_index: usize,
        candidate_index: usize,
    },
    SetOptions(ImportOptions),
    SetStart(String),
    SetGoal(String),
    Accept,
    Cancel,
    /// Shows or hides the graph as text for another program.
    Export(Option<GraphFormat>),
    /// Dispatched before and after work that blocks the page for a noticeable time.
    SetBusy(bool),
}

#[derive(Default)]
pub struct ImportState {
    pub preview: Option<PreviewState>,
    /// The last preview that was cancelled with unsaved text, with its files and options.
    cancelled_preview: Option<PreviewState>,
    /// The stored drafts other than the preview's own, newest first.
    earlier_drafts: Vec<ImportDraft>,
    pub export_format: Option<GraphFormat>,
    pub is_busy: bool,
}

/// Returns the unsaved texts of `preview`. A single unedited paste that cannot be read is still on the clipboard.
fn collect_draft(preview: &PreviewState) -> ImportDraft {
    match preview.files.as_slice() {
        [file] if !file.is_edited && !preview.is_readable() => Vec::new(),
        files => files.iter().filter_map(InputFile::unsaved_text).map(String::from).collect(),
    }
}

fn restore_draft(draft: &[String], context: PreviewContext) -> PreviewState {
    let texts = if draft.is_empty() { &[String::new()] } else { draft };
    let files = texts.iter().map(|text| InputFile { is_edited: true, ..InputFile::from_pasted_text(text) });
    PreviewState::new(files.collect(), context)
}

impl ImportState {
    pub fn has_earlier_draft(&self) -> bool {
        !self.earlier_drafts.is_empty()
    }

    /// Applies `action`, whose files are in no Searchlab format. A table of values applies to `document`.
    ///
    /// Returns the document to open if `action` accepts the preview.
    pub(super) fn update(
        &mut self,
        action: ImportAction,
        document: &Document,
        lang: Lang,
        records: &mut RecordStore,
    ) -> Option<Document> {
        let context = PreviewContext { scenario: &document.scenario, lang };
        match action {
            ImportAction::Export(format) => self.export_format = format,
            ImportAction::SetBusy(is_busy) => self.is_busy = is_busy,
            ImportAction::Accept => return self.accept(document, records),
            ImportAction::Cancel => {
                let preview = self.preview.take().filter(|preview| !collect_draft(preview).is_empty());
                self.cancelled_preview = preview.or(self.cancelled_preview.take());
            }
            ImportAction::OpenFiles(files) if files.is_empty() => {}
            ImportAction::OpenFiles(files) if self.preview.is_none() => {
                self.show_preview(PreviewState::new(files, context), records)
            }
            ImportAction::StartTyping => {
                let preview = match self.cancelled_preview.take() {
                    Some(mut preview) => {
                        preview.parse_files(context);
                        preview
                    }
                    None => {
                        let drafts = unparsed_text::load_import_drafts(records);
                        restore_draft(drafts.first().map_or(&[], Vec::as_slice), context)
                    }
                };
                self.show_preview(preview, records);
            }
            ImportAction::RestoreEarlierDraft => {
                let preview = self.preview.as_mut().filter(|_| !self.earlier_drafts.is_empty())?;
                self.earlier_drafts.push(collect_draft(preview));
                *preview = restore_draft(&self.earlier_drafts.remove(0), context);
                self.earlier_drafts.retain(|draft| !draft.is_empty());
                self.cancelled_preview = None;
                self.store_drafts(records);
            }
            action => {
                let preview = self.preview.as_mut()?;
                if matches!(action, ImportAction::RemoveFile)
                    && preview.files.len() > 1
                    && let Some(text) = preview.displayed_file().unsaved_text()
                {
                    self.earlier_drafts.insert(0, vec![text.into()]);
                }
                preview.update(action, context);
                self.store_drafts(records);
            }
        }
        None
    }

    fn show_preview(&mut self, preview: PreviewState, records: &mut RecordStore) {
        let draft = collect_draft(&preview);
        self.earlier_drafts = unparsed_text::load_import_drafts(records);
        self.earlier_drafts.retain(|earlier| *earlier != draft);
        self.cancelled_preview.take_if(|cancelled| collect_draft(cancelled) == draft);
        self.preview = Some(preview);
        self.store_drafts(records);
    }

    fn store_drafts(&self, records: &mut RecordStore) {
        let mut drafts: Vec<ImportDraft> = self.preview.iter().map(collect_draft).collect();
        drafts.retain(|draft| (1..=MAX_STORED_DRAFT_BYTES).contains(&draft.iter().map(String::len).sum()));
        drafts.extend(self.earlier_drafts.iter().cloned());
        unparsed_text::store_import_drafts(records, drafts);
    }

    fn accept(&mut self, current: &Document, records: &mut RecordStore) -> Option<Document> {
        let result = self.preview.take_if(|preview| preview.can_accept())?.result.ok()?;
        self.store_drafts(records);
        let is_value_table = result.format.is_vertex_table();
        let scenario = precompute_layout(
            Rc::try_unwrap(result).map_or_else(|shared| shared.scenario.clone(), |owned| owned.scenario),
        );
        Some(if is_value_table {
            Document { scenario, is_edited: true, ..current.clone() }
        } else {
            // The textbook belongs to the user's course, so importing a graph keeps it.
            Document::new_draft(Scenario { textbook: current.scenario.textbook, ..scenario })
        })
    }
}

impl PreviewState {
    /// Applies `action` if it concerns the files or options of an open preview.
    fn update(&mut self, action: ImportAction, context: PreviewContext) {
        match action {
            ImportAction::OpenFiles(files) => self.add_files(files, context),
            ImportAction::AppendToPreviousFile => self.append_to_previous_file(context),
            ImportAction::DisplayFile(index) => self.displayed_index = index.min(self.files.len() - 1),
            ImportAction::RemoveFile if self.files.len() > 1 => {
                self.files.remove(self.displayed_index);
                self.parse_files(context);
                self.display_error_or(self.displayed_index.saturating_sub(1));
            }
            ImportAction::SetText(text) => {
                self.files[self.displayed_index].set_text(&text);
                self.parse_files(context);
            }
            ImportAction::SetDecodedText { file_index, encoding, text } => {
                let Some(file) = self.files.get_mut(file_index) else { return };
                file.encoding = encoding;
                file.text = Ok(text);
                self.parse_decoded_files(context);
                self.display_error_or(file_index);
            }
            ImportAction::SetReading { file_index, ids } => {
                let Some(file) = self.files.get_mut(file_index) else { return };
                file.requested_ids = ids;
                file.is_graph = false;
                file.selected_candidates.clear();
                self.parse_files(context);
            }
            ImportAction::SelectCandidate { ambiguity_index, candidate_index } => {
                self.select_candidate(ambiguity_index, candidate_index);
                self.parse_files(context);
                self.display_error_or(self.displayed_index);
            }
            ImportAction::SetOptions(options) => {
                self.options = options;
                self.resolve_scenario();
            }
            ImportAction::SetStart(name) => {
                self.overrides.starts = vec![name];
                self.resolve_scenario();
            }
            ImportAction::SetGoal(name) => {
                self.overrides.goals = vec![name];
                self.resolve_scenario();
            }
            _ => {}
        }
    }
}
