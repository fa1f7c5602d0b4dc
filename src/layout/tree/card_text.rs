//! The text that a node's card shows.

use super::Content;
use crate::i18n::Locale;
use crate::layout::node_style::NodeStyle;
use crate::search::{Cost, Frame, Measure, Named, SelectionOutcome, Status, Successor, SuccessorOutcome};

/// An absent part is empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CardText {
    /// The state's name, if it is short enough to stand beside a dot.
    pub name: String,
    /// The name of the value by which the algorithm orders nodes, such as "f".
    pub symbol: String,
    pub value: String,
    /// The sum that gives the value, such as "2+3".
    pub terms: String,
    /// A special status, such as the reason why the node was discarded.
    pub note: String,
    /// The action or the cost of the edge from the parent.
    pub edge_label: String,
    pub expansion_number: Option<u32>,
    /// Whether the expansion number is marked as being on the solution path.
    pub is_on_solution: bool,
}

impl CardText {
    /// Returns the text of `content` in `frame`, without a name and an edge label.
    pub fn new(frame: Frame, content: &Content, locale: Locale) -> CardText {
        let note = find_note_key(frame, content).map_or("", |key| locale.text(key)).to_owned();
        if let Content::Dropped(Successor { outcome: SuccessorOutcome::Ancestor(_), .. }) = content {
            return CardText { note, ..CardText::default() };
        }
        let strategy = &frame.run.config().strategy;
        let measure = strategy.algorithm.key();
        let [g, h, value] = content.values().map(Cost::to_short_string);
        let terms = match measure {
            Measure::F if strategy.algorithm.supports_f() => String::new(),
            Measure::F if strategy.weight == Cost::ONE => format!("{g}+{h}"),
            Measure::F => format!("{g}+{}×{h}", strategy.weight),
            _ => String::new(),
        };
        let expansion_number = match content.node().map(|node| node.status) {
            Some(Status::Closed(number)) => Some(number),
            _ => None,
        };
        CardText { symbol: measure.name().into(), value, terms, note, expansion_number, ..CardText::default() }
    }

    /// Returns the value as an equation, such as "f = 2+3 = 5". It is empty if the card has no value.
    pub fn format_equation(&self) -> String {
        let parts = [&self.symbol, &self.terms, &self.value].map(String::as_str);
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" = ")
    }
}

/// Returns the locale key of the special status of `content`, if it has one.
fn find_note_key(frame: Frame, content: &Content) -> Option<&'static str> {
    let algorithm = frame.run.config().strategy.algorithm;
    Some(match content {
        Content::Dropped(successor) => match successor.outcome {
            SuccessorOutcome::Ancestor(_) => "tree.ancestor",
            SuccessorOutcome::DuplicateOnOpen(_) => "tree.on_open",
            SuccessorOutcome::DuplicateOnClosed(_) => "tree.on_closed",
            _ => "tree.no_better",
        },
        Content::Node(node) => match node.status {
            Status::Skipped => "tree.skipped",
            Status::Replaced => "tree.replaced",
            Status::Pruned => "node_style.pruned",
            _ if NodeStyle::from_node(frame, node) == NodeStyle::Best => NodeStyle::Best.legend_key(algorithm)?,
            Status::Open if algorithm.is_stack_based() => "node_style.untried",
            Status::Closed(_)
                if frame.run.step_record(frame.run.open_interval(node.id).removed_at?)?.outcome
                    == SelectionOutcome::AtBound =>
            {
                "tree.at_bound"
            }
            _ => return None,
        },
    })
}
