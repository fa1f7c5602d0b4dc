//! Persistent key-value storage. `browser::storage` implements it with Web Storage.

use crate::i18n::{Lang, Message};
use std::cell::RefCell;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message().text(Lang::En))]
pub enum StorageError {
    /// Access is denied, as in a sandboxed frame or with cookies disabled.
    Blocked,
    Full,
    /// The key holds a record that this release cannot read, and so must not overwrite.
    NewerRecord,
}

impl StorageError {
    pub fn message(self) -> Message {
        match self {
            StorageError::Blocked => Message::new("storage.blocked"),
            StorageError::Full => Message::new("storage.full"),
            StorageError::NewerRecord => Message::new("storage.newer_record"),
        }
    }
}

/// A string store that other tabs may change at any time. Give each record its own key, and do not store an index.
pub trait Storage {
    /// Returns the value of `key`, or `None` if it is missing or the storage is blocked.
    fn get(&self, key: &str) -> Option<String>;

    /// Stores `text` under `key`. On error, `key` keeps its previous value.
    fn set(&self, key: &str, text: &str) -> Result<(), StorageError>;

    fn remove(&self, key: &str);

    /// Returns the keys that start with `prefix`, in unspecified order.
    fn keys(&self, prefix: &str) -> Vec<String>;
}

/// In-memory storage, which is lost when the program exits.
#[derive(Default)]
pub struct MemoryStorage(RefCell<BTreeMap<String, String>>);

impl Storage for MemoryStorage {
    fn get(&self, key: &str) -> Option<String> {
        self.0.borrow().get(key).cloned()
    }

    fn set(&self, key: &str, text: &str) -> Result<(), StorageError> {
        self.0.borrow_mut().insert(key.into(), text.into());
        Ok(())
    }

    fn remove(&self, key: &str) {
        self.0.borrow_mut().remove(key);
    }

    fn keys(&self, prefix: &str) -> Vec<String> {
        self.0.borrow().keys().filter(|key| key.starts_with(prefix)).cloned().collect()
    }
}
