//! The assignments that ship with the app.

use super::Assignment;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BuiltinAssignment(&'static str);

pub const BUILTIN_ASSIGNMENTS: [BuiltinAssignment; 3] = [
    BuiltinAssignment(include_str!("../../static/assignments/blind-search.json")),
    BuiltinAssignment(include_str!("../../static/assignments/heuristic-search.json")),
    BuiltinAssignment(include_str!("../../static/assignments/astar-theory.json")),
];

impl BuiltinAssignment {
    pub fn to_assignment(self) -> Assignment {
        Assignment::from_json(self.0).expect("a built-in assignment is valid JSON")
    }
}
