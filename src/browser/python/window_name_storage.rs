//! [`Storage`] in `window.name`, which survives a reload even where Web Storage is blocked.

use crate::browser::storage::{Storage, StorageError};
use gloo::utils::window;
use std::collections::BTreeMap;

/// The name is this prefix, and then a `KEY=VALUE;` for each entry. Keys and values contain neither separator.
const NAME_PREFIX: &str = "searchlab:";

pub(super) struct WindowNameStorage;

/// Returns `None` if the window has a name of its own, which links and forms may target.
fn read_entries() -> Option<BTreeMap<String, String>> {
    let name = window().name().ok()?;
    let text = if name.is_empty() { "" } else { name.strip_prefix(NAME_PREFIX)? };
    let entries = text.split(';').filter_map(|entry| entry.split_once('='));
    Some(entries.map(|(key, value)| (key.into(), value.into())).collect())
}

fn write_entries(entries: &BTreeMap<String, String>) -> Result<(), StorageError> {
    let prefix = if entries.is_empty() { "" } else { NAME_PREFIX };
    let name = entries.iter().fold(prefix.to_string(), |name, (key, value)| name + key + "=" + value + ";");
    window().set_name(&name).map_err(|_| StorageError::Blocked)
}

impl Storage for WindowNameStorage {
    fn get(&self, key: &str) -> Option<String> {
        read_entries()?.remove(key)
    }

    fn set(&self, key: &str, text: &str) -> Result<(), StorageError> {
        let mut entries = read_entries().ok_or(StorageError::Blocked)?;
        entries.insert(key.into(), text.into());
        write_entries(&entries)
    }

    fn remove(&self, key: &str) {
        if let Some(mut entries) = read_entries()
            && entries.remove(key).is_some()
        {
            let _ = write_entries(&entries);
        }
    }

    fn keys(&self, prefix: &str) -> Vec<String> {
        read_entries().unwrap_or_default().into_keys().filter(|key| key.starts_with(prefix)).collect()
    }
}
