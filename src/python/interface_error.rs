//! The ways in which a user's code can violate the interface of a problem, a heuristic or a search.

use super::SourceLocation;
use crate::i18n::Message;
use serde::{Deserialize, Serialize};

/// `static/python/searchlab/` reports each kind by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum InterfaceErrorKind {
    MissingFunction,
    NoFunctions,
    NoInitial,
    Signature,
    UnhashableStart,
    UnhashableState,
    NotIterable,
    MalformedSuccessor,
    SwappedSuccessor,
    InvalidCost,
    NegativeCost,
    LargeCost,
    InvalidEstimate,
    ForeignState,
    InapplicableAction,
    InvalidResult,
    Input,
}

/// The texts are the arguments of the message of `kind`, and are empty if it does not use them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct InterfaceError {
    pub kind: InterfaceErrorKind,
    /// The name of a function, or the expected form of `value`.
    pub subject: String,
    pub state: String,
    pub value: String,
    pub location: Option<SourceLocation>,
}

impl InterfaceError {
    pub fn message(&self) -> Message {
        Message::from_variant("python_error.interface", self.kind)
            .with("subject", &self.subject)
            .with("state", &self.state)
            .with("value", &self.value)
    }
}
