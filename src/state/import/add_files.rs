//! Adds files and pasted text to an open preview, without discarding text that exists nowhere else.

use super::InputFile;
use super::preview::{PreviewContext, PreviewState};
use crate::i18n::Message;
use crate::import::common::{ParseErrorKind, WarningKind};

/// Appends `continuation` to `text`, without its first line if that repeats the header of `text`.
fn concatenate_texts(text: &str, continuation: &str) -> String {
    let header = text.lines().next().unwrap_or_default().trim();
    let is_header = header.starts_with(|c: char| c != '#') && header.ends_with(|c: char| c.is_alphabetic() || c == ')');
    let rows = match continuation.split_once('\n') {
        Some((first_line, rows)) if is_header && first_line.trim() == header => rows,
        _ => continuation,
    };
    format!("{}\n{rows}", text.trim_end_matches(['\r', '\n']))
}

impl PreviewState {
    /// Returns a preview of `files` with this one's options, start and goal.
    fn with_files(&self, files: Vec<InputFile>, context: PreviewContext) -> PreviewState {
        let mut preview = self.clone();
        preview.files = files;
        preview.parse_files(context);
        preview.display_error_or(preview.files.len() - 1);
        preview
    }

    /// Returns a preview with `added_files` after this one's. A file replaces an unedited one of the same name,
    /// unless they are readable only together.
    fn with_added_files(&self, added_files: &[InputFile], context: PreviewContext) -> PreviewState {
        let preview = self.combine_files(added_files, true, context);
        if preview.is_readable() || preview.files.len() == self.files.len() + added_files.len() {
            return preview;
        }
        let side_by_side = self.combine_files(added_files, false, context);
        if side_by_side.is_readable() { side_by_side } else { preview }
    }

    fn combine_files(
        &self,
        added_files: &[InputFile],
        replaces_same_name: bool,
        context: PreviewContext,
    ) -> PreviewState {
        let mut files = self.files.clone();
        if let Some(index) = self.main_file_index() {
            files[index].is_graph = true;
        }
        for added in added_files {
            let is_replaced = |file: &InputFile| file.name.is_some() && file.name == added.name && !file.is_edited;
            match files.iter_mut().find(|file| replaces_same_name && is_replaced(file)) {
                Some(file) => *file = InputFile { is_graph: file.is_graph, ..added.clone() },
                None => files.push(added.clone()),
            }
        }
        let preview = self.with_files(files.clone(), context);
        if preview.is_readable() || self.main_file_index().is_none() {
            return preview;
        }
        // A table of numbers may have been read as a graph while it was alone.
        for file in &mut files {
            file.is_graph = false;
        }
        let unmarked = self.with_files(files, context);
        if unmarked.is_readable() { unmarked } else { preview }
    }

    /// Returns a preview in which `continuation` is appended to the text of the file at `index`.
    fn with_appended_text(&self, index: usize, continuation: &str, context: PreviewContext) -> Option<PreviewState> {
        let mut files = self.files.clone();
        let text = concatenate_texts(files[index].editable_text()?, continuation);
        files[index].set_text(&text);
        let mut preview = self.with_files(files, context);
        preview.display_error_or(index);
        preview.notice = Some(Message::new("import.appended"));
        Some(preview)
    }

    /// Returns `true` if the files give a problem, and each vertex table has exactly the graph's vertices.
    fn has_complete_tables(&self) -> bool {
        let mismatches = [WarningKind::UnknownVertex, WarningKind::MissingH, WarningKind::MissingPosition];
        self.result.as_ref().is_ok_and(|result| mismatches.iter().all(|&kind| result.warnings.get(kind).is_none()))
    }

    /// Returns a preview in which `text` continues the problem's text, if that is readable and adds to the problem.
    fn continue_problem(&self, text: &str, context: PreviewContext) -> Option<PreviewState> {
        let preview = self.with_appended_text(self.main_file_index().unwrap_or(self.displayed_index), text, context)?;
        let is_continuation = match (&self.result, &preview.result) {
            (Ok(before), Ok(after)) => {
                before.format == after.format && before.scenario.problem != after.scenario.problem
            }
            _ => preview.is_readable(),
        };
        is_continuation.then_some(preview)
    }

    /// Adds pasted text as a vertex table or as more rows of the problem. Text that is neither is kept as another file.
    fn add_pasted_text(&mut self, text: &str, context: PreviewContext) {
        if self.files.iter().any(|file| file.text.as_deref() == Ok(text)) {
            self.notice = Some(Message::new("import.already_pasted"));
            return;
        }
        let pasted = [InputFile::from_pasted_text(text)];
        let separate = self.with_added_files(&pasted, context);
        // Rows such as `3 4 5` can be edges or positions. Only a table that is no graph by itself may be incomplete.
        let is_table = separate.has_complete_tables()
            || separate.is_readable() && PreviewState::new(pasted.into(), context).main_file_index().is_none();
        *self = if is_table { separate } else { self.continue_problem(text, context).unwrap_or(separate) };
    }

    /// Adds `files`. Another problem replaces files that are unedited, and otherwise stays beside them with an error.
    pub(super) fn add_files(&mut self, files: Vec<InputFile>, context: PreviewContext) {
        let has_unsaved_text = self.files.iter().any(|file| file.unsaved_text().is_some());
        let is_empty = |file: &InputFile| !file.text.as_ref().is_ok_and(|text| !text.trim().is_empty());
        if self.files.iter().all(is_empty) {
            *self = PreviewState::new(files, context);
        } else if let [InputFile { name: None, text: Ok(text), .. }] = files.as_slice() {
            self.add_pasted_text(text, context);
        } else {
            let names = self.files.iter().filter_map(|file| file.name.as_ref()).map(Message::verbatim).collect();
            *self = self.with_added_files(&files, context);
            if !self.is_readable() && !has_unsaved_text && self.error_kind != Some(ParseErrorKind::NotUnicode) {
                let replacement = PreviewState::new(files, context);
                if replacement.main_file_index().is_some() || !replacement.ambiguities.is_empty() {
                    *self = replacement;
                    self.notice = Some(Message::new("import.replaced").with_all("names", names, "join.list"));
                }
            }
        }
    }

    /// Moves the text of the displayed file to the end of the file before it.
    pub(super) fn append_to_previous_file(&mut self, context: PreviewContext) {
        let index = self.displayed_index;
        let (Some(text), Some(previous_index)) = (self.displayed_file().editable_text(), index.checked_sub(1)) else {
            return;
        };
        let mut remaining = self.clone();
        remaining.files.remove(index);
        if let Some(preview) = remaining.with_appended_text(previous_index, text, context) {
            *self = preview;
        }
    }
}
