//! The inputs and outputs of [`CodeState::update`](super::CodeState::update).

use super::{CodePane, ConsoleTab, EditorFile};
use crate::problems::Heuristic;
use crate::python::Source;
use crate::scenario::Scenario;
use crate::search::{Algorithm, Textbook};
use crate::state::import::InputFile;

#[derive(Clone, Debug)]
pub enum CodeAction {
    /// Shows the Code tab at this pane.
    ShowPane(CodePane),
    ShowFile(EditorFile),
    /// Shows a file with the caret on its one-based line.
    ShowLine(EditorFile, u32),
    ShowConsoleTab(ConsoleTab),
    ShowScreen(CodeScreen),
    /// Plays the run of the test case with this index, or that of the document for `None`.
    ShowTestCase(Option<usize>),
    /// Seeks to the first difference from the reference, or to the end if there is none.
    SeekResult,

    /// Replaces the text of the visible editor, after a keystroke or a paste.
    SetText(Source),
    ResetToStarter,
    /// Creates an empty helper file with this name, unless it exists, and shows it.
    AddHelperFile(String),
    RemoveHelperFile(String),
    /// Opens Python files in their editors, and any other file as the trace.
    OpenFiles(Vec<InputFile>),

    /// Chooses the search among the functions of the Search pane.
    SetFunction(String),
    /// Sets the reference, or the algorithm that runs in a pane without one. `None` means no reference.
    SetAlgorithm(Option<Algorithm>),
    SetHeuristic(Heuristic),
    SetTextbook(Textbook),

    Run,
    Stop,
}

/// The half of the tab that a narrow screen shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum CodeScreen {
    #[default]
    Editor,
    Result,
}

/// What the owner of the document must do after an action.
pub(in crate::state) enum CodeRequest {
    /// Replace the document's scenario. `is_typing` leaves the undo step open for a change that continues it.
    Edit {
        scenario: Box<Scenario>,
        is_typing: bool,
        continues_undo_step: bool,
    },
    /// Begin a new document with this scenario, so that the library keeps the code that it has replaced.
    Fork(Box<Scenario>),
    /// Replace the document's scenario, and run its Python again even if an equal job has a result.
    Run(Box<Scenario>),
    Stop,
    SeekResult,
}
