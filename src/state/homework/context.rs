//! What the homework feature may read and change outside itself.

use crate::homework::Assignment;
use crate::i18n::{Lang, Message};
use crate::scenario::Scenario;
use crate::state::persistence::RecordStore;

pub(in crate::state) struct HomeworkContext<'a> {
    pub records: &'a mut RecordStore,
    /// The scenario of the other tabs, from which a question can be created.
    pub scenario: &'a Scenario,
    pub lang: Lang,
    /// The message that explains why the last action failed.
    pub notice: &'a mut Option<Message>,
}

#[derive(Default)]
pub(super) struct IdGenerator {
    id_count: u32,
}

impl IdGenerator {
    /// Returns a unique id from the clock of `records`, to seed a practice question or to identify an assignment.
    pub fn generate_id(&mut self, records: &RecordStore) -> String {
        self.id_count += 1;
        Assignment::generate_id(&format!("{} {}", (records.clock())(), self.id_count))
    }
}
