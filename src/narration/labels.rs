//! The problem-specific names of states, nodes, operators and successors.

use super::{Narrator, join_list, join_with_and};
use crate::i18n::Message;
use crate::problems::Naming;
use crate::search::{NodeId, Operator, StateId, Status, Step, Successor};

impl Narrator<'_> {
    /// Returns the short name of `state`.
    pub fn format_state(&self, state: StateId) -> String {
        self.problem.short_name(state)
    }

    /// Describes `operator`. Returns `None` if the problem describes a path by its states.
    pub fn describe_operator(&self, operator: Operator) -> Option<Message> {
        self.problem.definition().describe_operator(operator)
    }

    pub(super) fn naming(&self) -> Naming {
        self.problem.kind().metadata().naming
    }

    /// Describes the move of the blank that generates `successor`. Returns `None` unless states are boards.
    fn describe_blank_move(&self, successor: &Successor) -> Option<Message> {
        if self.naming() != Naming::Boards {
            return None;
        }
        self.describe_operator(successor.operator)
    }

    /// Returns `true` if state names are long, so that a node is identified by its row of CLOSED.
    fn uses_closed_number(&self) -> bool {
        self.naming() != Naming::Short
    }

    /// Returns the name of node `id` at `step`. In English it may begin with a lowercase letter.
    pub fn describe_node(&self, id: NodeId, step: Step) -> Message {
        let node = self.run.node(id, step);
        match node.status {
            Status::Closed(row) if self.uses_closed_number() => Message::new("narration.numbered").count(row),
            _ => Message::verbatim(self.format_state(node.state)),
        }
    }

    /// Returns the name of `successor`, or the move that generates it.
    pub(super) fn describe_successor(&self, successor: &Successor) -> Message {
        self.describe_blank_move(successor).unwrap_or_else(|| Message::verbatim(self.format_state(successor.state)))
    }

    /// Describes `successors` as the subject of a sentence.
    pub(super) fn describe_subject(&self, successors: &[&Successor]) -> Message {
        let names = successors.iter().map(|successor| self.describe_successor(successor)).collect();
        match self.naming() {
            Naming::Boards => Message::new("narration.boards")
                .count(successors.len())
                .with_message("moves", join_list(names, "narration.or")),
            _ => Message::new("narration.cities").with_message("names", join_with_and(names)),
        }
    }

    /// Describes the insertion of `successors` into OPEN, each with its key.
    pub(super) fn describe_insertions(&self, successors: &[&Successor]) -> Message {
        let describe_each =
            |describe: &dyn Fn(&Successor) -> Message| successors.iter().map(|successor| describe(successor)).collect();
        let message = match self.naming() {
            Naming::Boards => {
                let describe_move = |item: &Successor| {
                    Message::new("narration.move_gives")
                        .with_message("move", self.describe_successor(item))
                        .with_message("value", self.describe_key(item.key))
                };
                Message::new(if successors.len() == 2 { "narration.two_boards_join" } else { "narration.boards_join" })
                    .with_message("list", join_list(describe_each(&describe_move), "narration.and_clause"))
            }
            _ => Message::new("narration.cities_join").with_message(
                "list",
                join_with_and(describe_each(&|item| self.with_key(self.describe_successor(item), item.key))),
            ),
        };
        message.count(successors.len())
    }

    /// Describes dropping `successor` as equal to `ancestor`, if its name alone would be ambiguous.
    pub(super) fn describe_return_move(&self, successor: &Successor, ancestor: Message) -> Option<Message> {
        let operator = self.describe_blank_move(successor)?;
        Some(Message::new("narration.move_returns").with_message("move", operator).with_message("node", ancestor))
    }
}
