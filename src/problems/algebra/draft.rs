//! The two expressions while they are being edited.

use super::{Algebra, Endpoint, Law};
use crate::i18n::Message;
use crate::problems::ProblemDefinition;

/// A start and a target that are each valid. Together they may have too many atoms, because a user can replace only one
/// expression at a time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AlgebraDraft {
    start: String,
    target: String,
}

impl AlgebraDraft {
    pub fn new(algebra: &Algebra) -> AlgebraDraft {
        AlgebraDraft { start: algebra.name(algebra.start), target: algebra.name(algebra.target) }
    }

    pub fn text(&self, endpoint: Endpoint) -> &str {
        if endpoint == Endpoint::Start { &self.start } else { &self.target }
    }

    /// Replaces the expression at `endpoint` with `text`, unless `text` is invalid whatever the other expression is.
    pub fn set_text(&mut self, endpoint: Endpoint, text: &str) -> Result<(), Message> {
        Algebra::new(text, text, &[]).map_err(|(_, error)| error)?;
        *if endpoint == Endpoint::Start { &mut self.start } else { &mut self.target } = text.into();
        Ok(())
    }

    /// Returns the problem with both expressions and `laws`, or the reason why the expressions cannot be combined.
    pub fn to_problem(&self, laws: &[Law]) -> Result<Algebra, Message> {
        Algebra::new(&self.start, &self.target, laws).map_err(|(_, error)| error)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn expressions_are_validated_together_in_either_order() {
        let edits = [(Endpoint::Start, "(pq + rs + tu)/v"), (Endpoint::Target, "pq/v + (rs + tu)/v")];
        for [first, second] in [edits, [edits[1], edits[0]]] {
            let mut draft = AlgebraDraft::new(&Algebra::new("(AB + CD)/BC", "A/C + D/B", &[]).unwrap());
            draft.set_text(first.0, first.1).unwrap();
            assert!(draft.to_problem(&[]).is_err());
            assert!(draft.set_text(second.0, "p +").is_err());
            draft.set_text(second.0, second.1).unwrap();
            assert_eq!(draft.to_problem(&[]).ok(), Algebra::new(edits[0].1, edits[1].1, &[]).ok());
            assert_eq!(draft.to_problem(&[]).unwrap().find_counterexample(), None);
        }
    }
}
