//! [`Storage`] implemented by `localStorage` and `sessionStorage`.

pub use crate::state::storage::{Storage, StorageError};
use gloo::utils::window;

/// Prefixes each key, since a course site on the same origin uses the same storage.
const PREFIX: &str = "searchlab.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StorageArea {
    /// Shared by all tabs, and persistent.
    Local,
    /// Private to one tab, and retained across a reload.
    Session,
}

impl StorageArea {
    fn open(self) -> Option<web_sys::Storage> {
        match self {
            StorageArea::Local => window().local_storage(),
            StorageArea::Session => window().session_storage(),
        }
        .ok()?
    }
}

impl Storage for StorageArea {
    fn get(&self, key: &str) -> Option<String> {
        self.open()?.get_item(&format!("{PREFIX}{key}")).ok()?
    }

    fn set(&self, key: &str, text: &str) -> Result<(), StorageError> {
        let storage = self.open().ok_or(StorageError::Blocked)?;
        storage.set_item(&format!("{PREFIX}{key}"), text).map_err(|_| StorageError::Full)
    }

    fn remove(&self, key: &str) {
        if let Some(storage) = self.open() {
            let _ = storage.remove_item(&format!("{PREFIX}{key}"));
        }
    }

    fn keys(&self, prefix: &str) -> Vec<String> {
        let Some(storage) = self.open() else { return Vec::new() };
        let all = (0..storage.length().unwrap_or_default()).filter_map(|index| storage.key(index).ok()?);
        all.filter_map(|key| key.strip_prefix(PREFIX).filter(|key| key.starts_with(prefix)).map(String::from)).collect()
    }
}
