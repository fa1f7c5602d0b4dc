//! A student's identity.

use super::file_format::MAX_ID_LENGTH;
use crate::problems::text_input::normalize_char;

/// The maximum length of a student's id or name, in characters.
pub const MAX_STUDENT_FIELD_LENGTH: usize = MAX_ID_LENGTH;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Student {
    id: String,
    name: String,
}

impl Student {
    /// Returns `None` if `id` is blank, or if `id` or `name` exceeds [`MAX_STUDENT_FIELD_LENGTH`] characters.
    pub fn new(id: &str, name: &str) -> Option<Student> {
        let is_visible = |c: &char| !c.is_control() && !matches!(c, '\u{200B}'..='\u{200F}' | '\u{FEFF}' | '\u{FFFD}');
        let id: String = id.chars().filter(is_visible).map(normalize_char).filter(|c| !c.is_whitespace()).collect();
        let name: String = name.trim().chars().filter(is_visible).collect();
        let is_within_limit = |text: &str| text.chars().count() <= MAX_STUDENT_FIELD_LENGTH;
        (!id.is_empty() && is_within_limit(&id) && is_within_limit(&name)).then_some(Student { id, name })
    }

    /// Returns the id, in half-width characters and without whitespace.
    pub fn id(&self) -> &str {
        &self.id
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns the id in upper case, which identifies the student and seeds their instances.
    pub fn key(&self) -> String {
        self.id.to_ascii_uppercase()
    }
}
