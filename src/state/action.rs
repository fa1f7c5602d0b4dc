//! The actions that a user, a URL or a host page can dispatch.

use super::code::CodeAction;
use super::compare::CompareAction;
use super::heuristics::HeuristicsAction;
use super::import::ImportAction;
use super::{Aside, CopyFallback, Edit, ExplorerAction, LayoutAction, ShareAction, Tab, Theme, UrlParams};
use crate::i18n::{Lang, Message};
use crate::problems::ProblemKind;
use crate::scenario::{Example, Scenario};

#[derive(Clone, Debug)]
pub enum Action {
    Edit(Edit),
    /// An edit within a drag or a typing sequence. Consecutive ones form a single undo step.
    Adjust(Edit),
    EndAdjusting,
    Undo,
    Redo,
    Open(Scenario),
    /// Opens the file `name`. `text` is its content or the read error.
    OpenFile {
        name: String,
        text: Result<String, Message>,
    },
    Import(ImportAction),
    OpenExample(Example),
    /// Opens an example as the guided course shows it.
    OpenLesson(Example),
    SwitchProblem(ProblemKind),
    /// Opens the Python problem of the document as an explicit graph.
    ConvertToGraph,
    Navigate(UrlParams),
    /// Navigates to a URL and restores the autosave that was stored for it.
    NavigateWithAutosave(UrlParams, String),
    /// An action from the host page, which bypasses the embed's permissions.
    FromHost(Box<Action>),
    /// Another tab has changed the storage.
    SyncStorage,

    Explore(ExplorerAction),
    Compare(CompareAction),
    Heuristics(HeuristicsAction),
    Code(CodeAction),
    Homework(super::homework::HomeworkAction),
    Share(ShareAction),

    SetLang(Lang),
    SetTheme(Theme),
    SetTab(Tab),
    Layout(LayoutAction),
    ToggleNotes,
    SetAside(Aside),
    ToggleTextEditor,
    /// The graph text editor's content while it has a syntax error, or `None` once it parses.
    SetUnparsedGraphText(Option<String>),
    SetProjector(bool),
    SetCopyFallback(Option<CopyFallback>),
    SetNotice(Option<Message>),
}

impl Action {
    /// Returns `true` for the high-frequency actions, which neither read nor change a stored record.
    pub(super) fn is_transient(&self) -> bool {
        match self {
            Action::Explore(action) | Action::Compare(CompareAction::Explore(_, action)) => {
                matches!(action, ExplorerAction::Tick | ExplorerAction::Hover(_) | ExplorerAction::Seek(_))
            }
            action => matches!(action, Action::Adjust(_) | Action::Code(CodeAction::SetText(_))),
        }
    }
}

impl From<ExplorerAction> for Action {
    fn from(action: ExplorerAction) -> Action {
        Action::Explore(action)
    }
}

impl From<CodeAction> for Action {
    fn from(action: CodeAction) -> Action {
        Action::Code(action)
    }
}
