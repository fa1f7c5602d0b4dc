//! The Code tab: an editor beside the run of what it holds.

mod console;
mod diagnosis;
mod editor;
mod file_bar;
mod interface;
mod page;
mod pane_editor;
mod settings;

pub use page::CodePage;
