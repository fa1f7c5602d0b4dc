//! Modal dialogs and their actions.

use std::rc::Rc;

/// Text that the browser may have failed to download, copy or open. A dialog displays it for manual copying.
#[derive(Clone, Debug, PartialEq)]
pub struct CopyFallback {
    pub destination: ExportDestination,
    pub text: Rc<str>,
}

/// The intended destination of exported text.
#[derive(Clone, Debug, PartialEq)]
pub enum ExportDestination {
    /// A download with this file name.
    File(String),
    Clipboard,
    NewTab,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DialogKind {
    Link,
    Embed,
    Library,
    Lessons,
}

#[derive(Clone, Debug)]
pub enum ShareAction {
    Show(Option<DialogKind>),
    SaveAs(String),
    /// Opens the library entry with this key.
    Open(String),
    Delete(String),
    DismissWarning,
    DismissResumeOffer,
    /// Resets an embed to its initial state.
    Reset,
}

#[derive(Default)]
pub struct Dialogs {
    pub open: Option<DialogKind>,
    /// Displayed on top of the dialog that caused it, if any.
    pub copy_fallback: Option<CopyFallback>,
}
