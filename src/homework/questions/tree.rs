//! Asks for the search tree.
//!
//! Each answer row is a step: the selected node, the number of the step that generated it (0 for a start), and then
//! the name and value of each successor that it adds to OPEN.

use super::{AnswerOverlay, Form, QuestionContext, Task, open_closed, order};
use crate::homework::trace_grading::{AnswerEntry, AnswerStep, AnswerTrace, SearchVariant, Stepper, TraceDetail};
use crate::homework::{Answer, Grade, ParsedName, QuestionError, StateNameParser, parse_number};
use crate::i18n::{Lang, Message};
use crate::search::OnOpen;

/// The number of cells per successor: name and value.
pub const CELLS_PER_SUCCESSOR: usize = 2;
/// The number of cells in a row that precede its successors.
pub const HEADER_CELL_COUNT: usize = 2;

/// A node of the student's tree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AnswerNode {
    pub name: String,
    pub value: String,
    /// The index of the parent, which precedes this node.
    pub parent: Option<usize>,
    /// The number of the step that generated the node.
    pub generated_at: usize,
    /// The answer row that selects the node.
    pub selected_in_row: Option<usize>,
}

/// Returns the nodes of the tree in `answer`. `initial_open` is the initial OPEN, as in [`open_closed`].
pub fn parse_nodes(answer: &Answer, initial_open: &[String]) -> Vec<AnswerNode> {
    let create_node = |cells: &[String], parent, generated_at| AnswerNode {
        name: cells[0].clone(),
        value: cells.get(1).cloned().unwrap_or_default(),
        parent,
        generated_at,
        selected_in_row: None,
    };
    let mut nodes: Vec<AnswerNode> =
        initial_open.chunks(open_closed::CELLS_PER_ENTRY).map(|cells| create_node(cells, None, 0)).collect();
    for (row, cells) in answer.0.iter().enumerate() {
        let is_selected = |node: &AnswerNode| {
            node.selected_in_row.is_none()
                && node.name == answer.cell(row, 0)
                && node.generated_at.to_string() == answer.cell(row, 1)
        };
        // The student typed every name except a start's, which they may have copied in another format.
        let is_start =
            |node: &AnswerNode| node.selected_in_row.is_none() && node.generated_at == 0 && answer.cell(row, 1) == "0";
        let parent = nodes.iter().position(is_selected).or_else(|| nodes.iter().position(is_start));
        if let Some(parent) = parent {
            nodes[parent].selected_in_row = Some(row);
        }
        nodes.extend(
            cells
                .get(HEADER_CELL_COUNT..)
                .unwrap_or_default()
                .chunks(CELLS_PER_SUCCESSOR)
                .map(|cells| create_node(cells, parent, row + 1)),
        );
    }
    nodes
}

/// Appends a step that selects `node`.
pub fn select_node(answer: &mut Answer, node: &AnswerNode) {
    answer.0.push(vec![node.name.clone(), node.generated_at.to_string()]);
}

pub struct Tree {
    max_score: u32,
}

impl Tree {
    pub fn instantiate(context: &mut QuestionContext) -> Result<Tree, QuestionError> {
        Ok(Tree { max_score: open_closed::compute_max_score(&*context.run_tabulated_search()?) })
    }

    /// Parses `answer`. The student's OPEN is the leaves of the tree, except those that a later duplicate replaced.
    fn parse_trace(variant: &SearchVariant, answer: &Answer) -> AnswerTrace {
        let mut parser = StateNameParser::new(variant.problem());
        let nodes =
            parse_nodes(answer, &Stepper::new(variant).as_ref().map(open_closed::format_open).unwrap_or_default());
        let mut entries: Vec<AnswerEntry> = Vec::new();
        for node in &nodes {
            let parent = node.parent.and_then(|parent| entries[parent].state);
            entries.push(AnswerEntry {
                state: parser.parse_state(&node.name),
                value: parse_number(&node.value),
                parent,
            });
        }
        let replaces = variant.scenario.search_config().is_ok_and(|config| config.rules.on_open == OnOpen::Replace);
        let mut open = open_closed::list_initial_open(variant);
        let parse_step = |row: usize| {
            let selected_entry =
                nodes.iter().position(|node| node.selected_in_row == Some(row)).map(|index| entries[index]);
            if let Some(selected_entry) = selected_entry {
                selected_entry.remove_from(&mut open);
            }
            let children = nodes.iter().zip(&entries).filter(|(node, _)| node.generated_at == row + 1);
            for (_, &child) in children.filter(|(node, _)| !(node.name.trim().is_empty() && node.value.is_empty())) {
                open.retain(|old| !replaces || old.state != child.state);
                open.push(child);
            }
            let name = ParsedName { text: answer.text(row).into(), state: parser.parse_state(answer.text(row)) };
            AnswerStep { name, selected_entry, open: open.clone() }
        };
        AnswerTrace { detail: TraceDetail::Tree, steps: (0..answer.0.len()).map(parse_step).collect() }
    }
}

impl Task for Tree {
    fn prompt(&self, variant: &SearchVariant) -> Message {
        Message::new("hw.prompt.tree").with("value", <&str>::from(variant.scenario.strategy.algorithm.key()))
    }

    fn form(&self, _: &SearchVariant, _: &Answer, _: Lang) -> Form {
        Form::Tree
    }

    fn answer_key(&self, variant: &SearchVariant) -> Answer {
        let Some(mut stepper) = Stepper::new(variant) else { return Answer::default() };
        let name = |state| variant.problem().short_name(state);
        let next_row = || {
            let (entry, _) = stepper.select_next()?;
            let children = stepper.list_successors().into_iter().filter(|successor| successor.2);
            let head = [name(entry.state), stepper.run().open_interval(entry.id).generated_at.0.to_string()];
            Some(head.into_iter().chain(children.flat_map(|(to, value, _)| [name(to), value.to_string()])).collect())
        };
        Answer(std::iter::from_fn(next_row).collect())
    }

    fn grade(&self, variant: &SearchVariant, answer: &Answer) -> Grade {
        Tree::parse_trace(variant, answer).grade(variant, self.max_score)
    }

    fn build_overlay(&self, variant: &SearchVariant, answer: &Answer) -> AnswerOverlay {
        open_closed::build_overlay(&Tree::parse_trace(variant, answer))
    }

    fn next_hint(&self, variant: &SearchVariant, answer: &Answer) -> Option<Message> {
        order::hint_next_node(variant, &Tree::parse_trace(variant, answer))
    }
}
