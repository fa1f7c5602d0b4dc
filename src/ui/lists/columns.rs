//! The columns of the node tables and the contents of their cells.

use crate::problems::{Naming, ProblemKind};
use crate::search::{Algorithm, Cost, Frame, Measure, Named, Node, NodeId, Status};
use crate::state::node_list::List;
use crate::ui::context::AppContext;

#[derive(Clone, Copy, PartialEq)]
pub enum Column {
    Number,
    State,
    Parent,
    /// The number of untried successors of a node on the stack.
    Untried,
    Value(Measure),
}

impl Column {
    /// Returns the columns of `list`, with the sort key last. With unit edge costs, g equals the depth and is omitted.
    pub fn for_list(list: List, algorithm: Algorithm, problem: ProblemKind) -> Vec<Column> {
        let values: &[Measure] = match (list, algorithm.key()) {
            (List::Closed, key) => &[key],
            (_, Measure::F) => &[Measure::G, Measure::H, Measure::F],
            (_, Measure::H) if algorithm.compares_depth() => &[Measure::Depth, Measure::H],
            (_, Measure::H) => &[Measure::G, Measure::H],
            (_, Measure::Depth) if !problem.metadata().has_unit_costs => &[Measure::G, Measure::Depth],
            (_, key) => &[key],
        };
        let mut columns = Vec::new();
        if list == List::Closed {
            columns.push(Column::Number);
        }
        columns.push(Column::State);
        columns.push(if list == List::Stack { Column::Untried } else { Column::Parent });
        columns.extend(values.iter().copied().map(Column::Value));
        columns
    }

    pub fn heading(self, app: &AppContext, problem: ProblemKind) -> &'static str {
        match self {
            Column::Number => app.t("list.number"),
            Column::State => app.t(if problem == ProblemKind::Graph { "list.node" } else { "list.state" }),
            Column::Untried => app.t("list.untried"),
            Column::Parent => app.t("list.parent"),
            Column::Value(Measure::Depth) => app.t("list.depth"),
            Column::Value(measure) => measure.name(),
        }
    }

    /// Returns `true` if the column holds numbers. If state names are long, a parent is shown as its CLOSED row number.
    pub fn is_numeric(self, problem: ProblemKind) -> bool {
        matches!(self, Column::Value(_) | Column::Untried)
            || self == Column::Parent && problem.metadata().naming != Naming::Short
    }

    pub fn value(self, node: &Node) -> Option<Cost> {
        let Column::Value(measure) = self else { return None };
        Some(match measure {
            Measure::Depth => Cost::from_integer(node.depth),
            Measure::G => node.g,
            Measure::H => node.h,
            Measure::F => node.key,
        })
    }

    /// Returns the text of this column's cell for `node`. It does not apply to `Column::State`.
    pub fn format_cell(self, frame: Frame, problem: ProblemKind, node: &Node) -> String {
        let closed_row_number =
            |node: &Node| if let Status::Closed(row) = node.status { row.to_string() } else { String::new() };
        match (self, node.parent) {
            (Column::Number, _) => closed_row_number(node),
            (Column::Untried, _) => {
                let record = frame.run.open_interval(node.id).removed_at.and_then(|step| frame.run.step_record(step));
                let children = record.into_iter().flat_map(|record| record.children).map(NodeId::new);
                children.filter(|&id| frame.exists(id) && frame.node(id).status == Status::Open).count().to_string()
            }
            (Column::Parent, None) => "–".into(),
            (Column::Parent, Some(parent)) if self.is_numeric(problem) => closed_row_number(&frame.node(parent)),
            (Column::Parent, Some(parent)) => frame.run.node_name(parent),
            _ => self.value(node).map(Cost::to_short_string).unwrap_or_default(),
        }
    }
}
