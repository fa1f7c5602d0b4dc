//! The panes of the Code tab, their files and their console tabs.

use crate::python::SourceFile;
use crate::python::limits::{MAX_SOURCE_BYTES, MAX_TRACE_BYTES};
use crate::state::Permission;
use strum::{IntoStaticStr, VariantArray};

/// What the user writes in the Code tab.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum CodePane {
    #[default]
    #[strum(serialize = "search")]
    Search,
    #[strum(serialize = "heuristic")]
    Heuristic,
    #[strum(serialize = "problem")]
    Problem,
    /// The states that a program in any language expanded.
    #[strum(serialize = "trace")]
    Trace,
}

impl CodePane {
    /// The permission that an embed must grant for the pane's text to be edited.
    pub fn permission(self) -> Permission {
        if self == CodePane::Problem { Permission::Problem } else { Permission::Strategy }
    }

    /// The maximum size of one text.
    pub fn max_bytes(self) -> usize {
        if self == CodePane::Trace { MAX_TRACE_BYTES } else { MAX_SOURCE_BYTES }
    }

    /// Returns `true` if the pane holds a search that is compared with a reference algorithm.
    pub fn has_reference(self) -> bool {
        matches!(self, CodePane::Search | CodePane::Trace)
    }

    /// The tabs below the pane's editor.
    pub fn console_tabs(self) -> &'static [ConsoleTab] {
        match self {
            CodePane::Search => &[ConsoleTab::Tests, ConsoleTab::Output, ConsoleTab::Interface],
            CodePane::Heuristic => &[ConsoleTab::Properties, ConsoleTab::Output, ConsoleTab::Interface],
            CodePane::Problem => &[ConsoleTab::Output, ConsoleTab::Interface],
            CodePane::Trace => &[ConsoleTab::Format],
        }
    }
}

/// A tab below the editor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum ConsoleTab {
    Tests,
    /// Whether the heuristic is admissible and consistent.
    Properties,
    /// The printed text and the traceback.
    Output,
    /// The functions that the code defines and calls.
    Interface,
    /// An example of a trace.
    Format,
}

/// Identifies one editable text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EditorFile {
    pub pane: CodePane,
    /// The name of a helper file of the search, or `None` for the pane's main text.
    pub helper_name: Option<String>,
}

impl From<CodePane> for EditorFile {
    fn from(pane: CodePane) -> EditorFile {
        EditorFile { pane, helper_name: None }
    }
}

impl From<&SourceFile> for EditorFile {
    fn from(file: &SourceFile) -> EditorFile {
        match file {
            SourceFile::Search => CodePane::Search.into(),
            SourceFile::Heuristic => CodePane::Heuristic.into(),
            SourceFile::Problem => CodePane::Problem.into(),
            SourceFile::Module(name) => EditorFile { pane: CodePane::Search, helper_name: Some(name.clone()) },
        }
    }
}
