//! The traits that a feature implements to have its state stored.

/// A value that a user authored, in the form in which it is stored.
pub trait Record: Clone + PartialEq {
    /// Returns the stored text. It must carry a format version.
    fn encode(&self) -> String;

    /// Parses `text`, which this or any earlier release encoded. Returns `None` for any other text.
    fn decode(text: &str) -> Option<Self>;

    /// Combines this tab's `local` value with the `stored` value that another tab wrote, losing neither's changes.
    ///
    /// `base` is the value from which `local` was edited, or `None` if this tab has never read or written the key.
    fn merge(base: Option<&Self>, local: Self, stored: Self) -> Self;
}

/// Feature state that [`RecordStore::sync`](super::RecordStore::sync) keeps equal to one stored record.
pub trait Persistent {
    type Record: Record;

    /// Returns the binding that names the storage key.
    fn binding_mut(&mut self) -> &mut Binding<Self::Record>;

    /// Returns the current value, or `None` while there is nothing to store.
    ///
    /// It is called twice for most actions, so large data belongs behind an `Rc`.
    fn to_record(&self) -> Option<Self::Record>;

    /// Replaces the current value with `record`, which contains another tab's changes.
    fn apply_record(&mut self, record: Self::Record);
}

/// A storage key, and what this tab last read from it or wrote to it.
pub struct Binding<R> {
    pub(super) key: String,
    /// The feature's value after the last sync.
    pub(super) base: Option<R>,
    /// The stored text after the last sync.
    pub(super) text: Option<String>,
}

impl<R> Binding<R> {
    /// Creates a binding that has not read `key`. Its first sync merges the feature's value with any stored one.
    pub fn new(key: String) -> Binding<R> {
        Binding { key, base: None, text: None }
    }

    pub fn key(&self) -> &str {
        &self.key
    }

    /// Returns `true` if this tab has read or written a record under the key.
    pub fn has_record(&self) -> bool {
        self.base.is_some()
    }
}

/// Merges one field: returns `local` if this tab changed it from `base`, and otherwise `stored`.
pub fn merge_value<T: PartialEq>(base: Option<&T>, local: T, stored: T) -> T {
    if base == Some(&local) { stored } else { local }
}

/// Merges a list: applies to `stored` the removals and insertions that turned `base` into `local`.
///
/// An item that both tabs edited appears in both versions.
pub fn merge_list<T: Clone + PartialEq>(base: &[T], local: Vec<T>, stored: Vec<T>) -> Vec<T> {
    if stored == base || stored == local {
        return local;
    }
    let mut removed: Vec<&T> = base.iter().collect();
    let mut inserted = Vec::new();
    for (index, item) in local.into_iter().enumerate() {
        match removed.iter().position(|&base_item| *base_item == item) {
            Some(position) => drop(removed.remove(position)),
            None => inserted.push((index, item)),
        }
    }
    let mut merged = stored;
    for item in removed {
        if let Some(position) = merged.iter().position(|stored_item| stored_item == item) {
            merged.remove(position);
        }
    }
    for (index, item) in inserted {
        merged.insert(index.min(merged.len()), item);
    }
    merged
}

#[cfg(test)]
mod tests {
    use super::merge_list;

    fn merge_letters(base: &str, local: &str, stored: &str) -> String {
        let base: Vec<char> = base.chars().collect();
        merge_list(&base, local.chars().collect(), stored.chars().collect()).into_iter().collect()
    }

    #[test]
    fn merge_list_applies_the_changes_of_both_tabs() {
        assert_eq!(merge_letters("ab", "ba", "ab"), "ba");
        assert_eq!(merge_letters("ab", "ab", "abc"), "abc");
        assert_eq!(merge_letters("ab", "abx", "aby"), "abxy");
        assert_eq!(merge_letters("abc", "ac", "abcd"), "acd");
        assert_eq!(merge_letters("ab", "aX", "aY"), "aXY");
        assert_eq!(merge_letters("aa", "a", "aab"), "ab");
    }
}
