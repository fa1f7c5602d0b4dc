//! Explains why a step selected its node rather than another.

use super::{Narrator, describe_measure, key_terms};
use crate::i18n::{Message, format_count};
use crate::search::{Algorithm, Cost, Measure, Node, NodeId, Step, Tie};

/// The maximum size of OPEN that is scanned for a tied node.
const MAX_COMPARED_NODES: u32 = 5_000;

/// The primary order of OPEN during one step, before any tie rule.
#[derive(Clone, Copy, PartialEq)]
enum SelectionCriterion {
    Shallowest,
    Deepest,
    DeepestThenH,
    ShallowestThenH,
    /// The deepest, and then the first listed.
    Untried,
    LowestKey,
    /// Some node is below this f_m, so the least g among such nodes wins.
    Below(Cost),
    Manual,
}

impl SelectionCriterion {
    fn is_tie(self, chosen: &Node, other: &Node) -> bool {
        match self {
            SelectionCriterion::Shallowest | SelectionCriterion::Deepest | SelectionCriterion::LowestKey => {
                chosen.key == other.key
            }
            SelectionCriterion::DeepestThenH | SelectionCriterion::ShallowestThenH => {
                (chosen.depth, chosen.key) == (other.depth, other.key)
            }
            SelectionCriterion::Below(f_m) => other.key < f_m && chosen.g == other.g,
            SelectionCriterion::Manual | SelectionCriterion::Untried => false,
        }
    }
}

impl Narrator<'_> {
    /// Returns f_m after `step` of `astar_fm`.
    ///
    /// f_m cannot rise while OPEN has a node with a lower f, so an ancestor of the last selected node set it.
    fn compute_f_m(&self, step: Step) -> Cost {
        let path = self.run.step_record(step).into_iter().flat_map(|record| self.run.path_to_root(record.node, step));
        path.map(|id| self.run.node(id, step).key).max().unwrap_or_default()
    }

    fn determine_criterion(&self, chosen: &Node, before: Step) -> SelectionCriterion {
        match self.algorithm() {
            Algorithm::Bfs => SelectionCriterion::Shallowest,
            Algorithm::Dfs => SelectionCriterion::Deepest,
            Algorithm::LocalBest | Algorithm::HillClimbing => SelectionCriterion::DeepestThenH,
            Algorithm::Beam => SelectionCriterion::ShallowestThenH,
            Algorithm::Backtracking | Algorithm::Iddfs | Algorithm::IdaStar | Algorithm::BranchAndBound => {
                SelectionCriterion::Untried
            }
            Algorithm::Ucs | Algorithm::Greedy | Algorithm::Astar | Algorithm::Ordered | Algorithm::Bidirectional => {
                SelectionCriterion::LowestKey
            }
            Algorithm::AstarFm => match self.compute_f_m(before) {
                f_m if chosen.key < f_m => SelectionCriterion::Below(f_m),
                _ => SelectionCriterion::LowestKey,
            },
            Algorithm::Manual => SelectionCriterion::Manual,
        }
    }

    /// Returns the first other node on OPEN at `before` that ties with `chosen` under `criterion`.
    fn find_tied_node(&self, chosen: &Node, criterion: SelectionCriterion, before: Step) -> Option<Node> {
        let size = self.run.counts(before).open;
        if size > MAX_COMPARED_NODES {
            return None;
        }
        let row_count = if matches!(criterion, SelectionCriterion::Below(_)) { size as usize } else { 2 };
        let others = self.run.open_rows(before, 0..row_count).into_iter().filter(|&id| id != chosen.id);
        others.map(|id| self.run.node(id, before)).find(|other| criterion.is_tie(chosen, other))
    }

    /// Describes the tie rule that orders `winner` before `loser`.
    fn describe_tie_rule(&self, winner: &Node, loser: &Node) -> Message {
        let distinguishes = |tie: &Tie| match tie {
            Tie::Goal => winner.is_goal != loser.is_goal,
            Tie::Name => winner.state != loser.state,
            Tie::LowG | Tie::HighG => winner.g != loser.g,
            Tie::Oldest | Tie::Newest => true,
        };
        let tie = self.run.config().rules.effective_ties().into_iter().find(distinguishes).unwrap_or(Tie::Oldest);
        Message::from_variant("narration.tie", tie).with("winner", winner.g).with("loser", loser.g)
    }

    /// Returns a name for `other` that distinguishes it from `node`.
    fn describe_other_node(&self, other: &Node, node: &Node, step: Step) -> Message {
        if other.state == node.state {
            Message::new("narration.duplicate").with("name", self.format_state(other.state))
        } else {
            self.describe_node(other.id, step)
        }
    }

    /// Explains why `step` selected node `id`, which the message calls "it".
    pub(super) fn explain_selection(&self, id: NodeId, step: Step) -> Message {
        Message::new("narration.reason").with_message("reason", self.list_selection_reasons(id, step).swap_remove(0))
    }

    /// Returns one or two versions of the clause that explains why `step` selected node `id`, the longer one first.
    pub(super) fn list_selection_reasons(&self, id: NodeId, step: Step) -> Vec<Message> {
        let before = step.previous();
        let chosen = self.run.node(id, before);
        let criterion = self.determine_criterion(&chosen, before);
        let is_queue =
            criterion == SelectionCriterion::Shallowest && self.run.config().rules.effective_ties() == [Tie::Oldest];
        let is_alone = self.run.counts(before).open == 1;
        let tied_node = if is_queue || is_alone { None } else { self.find_tied_node(&chosen, criterion, before) };
        let choose_message =
            |unique_key, tied_key| Message::new(if tied_node.is_some() { tied_key } else { unique_key });
        let message = match criterion {
            SelectionCriterion::Below(f_m) => {
                choose_message("narration.why.below", "narration.why.below_tied").with("f_m", f_m).with("g", chosen.g)
            }
            SelectionCriterion::Untried if self.run.config().rules.prefers_newest() => Message::new("stack.why_newest"),
            SelectionCriterion::Untried => Message::new("stack.why"),
            _ if is_alone => Message::new("narration.why.alone"),
            _ if is_queue => Message::new("narration.why.queue"),
            SelectionCriterion::Shallowest => {
                choose_message("narration.why.shallowest", "narration.why.shallowest_tied")
            }
            SelectionCriterion::Deepest => choose_message("narration.why.deepest", "narration.why.deepest_tied"),
            _ if self.algorithm() == Algorithm::HillClimbing => {
                choose_message("narrow.why_climb", "narration.why.lowest_tied")
            }
            SelectionCriterion::ShallowestThenH => {
                choose_message("narrow.why_beam", "narration.why.local_tied").with("depth", format_count(chosen.depth))
            }
            SelectionCriterion::DeepestThenH => choose_message("narration.why.local", "narration.why.local_tied")
                .with("depth", format_count(chosen.depth)),
            SelectionCriterion::LowestKey => choose_message("narration.why.lowest", "narration.why.lowest_tied"),
            SelectionCriterion::Manual => Message::new("narration.why.hand"),
        };
        let message = message.with_message("value", self.describe_key(chosen.key));
        let terms = key_terms::describe_key_terms(self, &chosen).filter(|_| criterion == SelectionCriterion::LowestKey);
        let message_with_terms = terms.map(|terms| {
            let message = if is_alone {
                Message::new("narration.why.alone_terms")
            } else {
                choose_message("narration.why.lowest_terms", "narration.why.lowest_tied_terms")
            };
            message.with("symbol", <&str>::from(self.algorithm().key())).with_message("terms", terms)
        });
        let add_tie = |message: Message| match &tied_node {
            Some(tied_node) => {
                let rival = if self.hides_next_node {
                    Message::new("narration.another_node")
                } else {
                    self.describe_other_node(tied_node, &chosen, before)
                };
                message.with_message("rival", rival).with_message("rule", self.describe_tie_rule(&chosen, tied_node))
            }
            None => message,
        };
        message_with_terms.into_iter().chain([message]).map(add_tie).collect()
    }

    /// Explains why `step` did not select `guess`, which must be on OPEN before that step.
    ///
    /// If `step` did select `guess`, explains the selection instead.
    pub fn explain_wrong_guess(&self, guess: NodeId, step: Step) -> Message {
        let Some(record) = self.run.step_record(step) else { return Message::new("narration.not.no_pass") };
        if record.node == guess {
            return Message::new("narration.not.right").with_message("why", self.explain_selection(guess, step));
        }
        let before = step.previous();
        let chosen = self.run.node(record.node, before);
        let guess = self.run.node(guess, before);
        let compare = |key, measure, get_value: fn(&Node) -> Cost| {
            Message::new(key)
                .with_message("yours", describe_measure(measure, get_value(&guess)))
                .with_message("value", describe_measure(measure, get_value(&chosen)))
        };
        let by_key = |key| compare(key, self.algorithm().key(), |node| node.key);
        let by_depth = |key| compare(key, Measure::Depth, |node| Cost::from_integer(node.depth));
        let by_g = |key| compare(key, Measure::G, |node| node.g);
        let criterion = self.determine_criterion(&chosen, before);
        let message = match criterion {
            SelectionCriterion::Manual => Message::new("narration.not.hand"),
            SelectionCriterion::Below(f_m) if guess.key >= f_m => by_key("narration.not.above_f_m").with("f_m", f_m),
            SelectionCriterion::Below(f_m) if guess.g != chosen.g => by_g("narration.not.below_f_m").with("f_m", f_m),
            SelectionCriterion::Below(f_m) => by_g("narration.not.below_tied").with("f_m", f_m),
            _ if criterion.is_tie(&chosen, &guess) => by_key("narration.not.tied"),
            SelectionCriterion::Shallowest => by_depth("narration.not.deeper"),
            SelectionCriterion::ShallowestThenH if guess.depth != chosen.depth => by_depth("narration.not.deeper"),
            SelectionCriterion::Deepest | SelectionCriterion::DeepestThenH | SelectionCriterion::Untried
                if guess.depth != chosen.depth =>
            {
                by_depth("narration.not.shallower")
            }
            SelectionCriterion::Untried if self.run.config().rules.prefers_newest() => Message::new("stack.not_newest"),
            SelectionCriterion::Untried => Message::new("stack.not_next"),
            _ => by_key("narration.not.higher"),
        };
        message
            .with_message("guess", self.describe_node(guess.id, before))
            .with_message("node", self.describe_other_node(&chosen, &guess, before))
            .with_message("rule", self.describe_tie_rule(&chosen, &guess))
    }
}
