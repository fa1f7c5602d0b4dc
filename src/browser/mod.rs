//! Bindings to the browser: scheduling, storage, files, the URL, course sites and the page API.

pub mod api;
pub mod assets;
pub mod autosave;
pub mod base_url;
pub mod download;
pub mod file_input;
pub mod history;
pub mod lms;
mod notifier;
pub mod python;
mod reload_journal;
pub mod scheduler;
pub mod standalone_export;
pub mod storage;
mod store;
pub mod submissions;
mod subscription;
pub mod svg_export;

pub use store::{Store, halt_all};
pub use subscription::Subscription;
