//! Groups keystrokes into undo steps.

use super::EditorFile;

/// A longer pause ends an undo step.
const MAX_PAUSE_MILLIS: u64 = 1500;
/// A larger change of length is a paste or the deletion of a selection, which is an undo step of its own.
const MAX_KEYSTROKE_BYTES: usize = 16;

/// The most recent change of an editor's text.
#[derive(Clone, Debug)]
pub(super) struct TextChange {
    file: EditorFile,
    /// In milliseconds since 1970.
    time: u64,
    is_bulk: bool,
    changes_line_count: bool,
}

impl TextChange {
    /// Describes the replacement of `old_text` with `new_text` in `file`, at `time`.
    pub fn new(file: EditorFile, old_text: &str, new_text: &str, time: u64) -> TextChange {
        let count_line_breaks = |text: &str| text.bytes().filter(|&byte| byte == b'\n').count();
        let added_line_count = count_line_breaks(new_text) as isize - count_line_breaks(old_text) as isize;
        // Enter also inserts the indentation, however deep that is.
        let is_large = old_text.len().abs_diff(new_text.len()) > MAX_KEYSTROKE_BYTES && added_line_count != 1;
        TextChange { file, time, is_bulk: is_large, changes_line_count: added_line_count != 0 }
    }

    /// Returns `true` if this change belongs to the undo step of `previous`, the change before it.
    pub fn continues(&self, previous: &TextChange) -> bool {
        self.file == previous.file
            && self.time.saturating_sub(previous.time) <= MAX_PAUSE_MILLIS
            && !(self.is_bulk || previous.is_bulk || self.changes_line_count)
    }
}
