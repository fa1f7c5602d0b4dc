//! The pseudocode of a search configuration, as numbered lines and flowchart stages.

mod depth_first_line_steps;
mod line_steps;
mod line_text;
mod specialized_procedures;
mod structure;
#[cfg(test)]
mod tests;

pub use line_steps::LineStep;

use crate::i18n::Message;
use crate::search::{SearchConfig, Textbook};
use std::ops::Range;

/// What a line does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Start,
    StartIsGoal,
    EmptyClosed,
    OpenIsEmpty,
    /// Chooses n and moves it to CLOSED.
    Take,
    /// The two halves of [`Role::Take`], where the course numbers them separately.
    Choose,
    Close,
    /// The exception that `astar_fm` makes to the line above.
    BelowFm,
    Skip,
    IsGoal,
    AtBound,
    /// A placeholder that preserves the numbering when the rules omit the goal test or the bound.
    NoGoalTest,
    NoBound,
    Expand,
    NoSuccessors,
    Evaluate,
    Ancestors,
    New,
    /// Duplicates on OPEN and on CLOSED alike.
    Duplicates,
    OnClosed,
    OnOpen,
    NewValue,
    NewPointer,
    BackToOpen,
    Propagate,
    ChildIsGoal,
    Reorder,
    Repeat,
    // Stack-based algorithms only.
    Backtrack,
    NewIteration,
    Prune,
    /// Keeps the best of a layer.
    PruneOpen,
    LocalMinimum,
    /// Whether the best meeting of two frontiers is final.
    HaveMet,
    Meet,
}

impl Role {
    /// Each step begins at the first of these that the procedure has.
    const HEADS: [Role; 3] = [Role::Backtrack, Role::HaveMet, Role::OpenIsEmpty];
}

/// The target of a test whose condition is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Branch {
    Success,
    Failure,
    /// The end of a search for all solutions.
    Stop,
    /// Back to [`Procedure::head`].
    Repeat,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Such as `6`, `6c` or `6c ii`. Empty for a rule that the course's procedure lacks, set inside its step.
    pub number: String,
    /// 0 for a step, 1 and 2 for its parts.
    pub indent: u8,
    pub text: Message,
    /// The number of the top-level step that contains this line.
    pub step: usize,
    role: Role,
}

/// Consecutive lines that form one flowchart box. Each stage leads to the next, and the last back to the head.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stage {
    pub lines: Range<usize>,
    /// The phrases in the box. Each begins a new row.
    pub texts: Vec<Message>,
    /// Set for a test.
    pub branch: Option<Branch>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Procedure {
    pub lines: Vec<Line>,
    pub stages: Vec<Stage>,
}

impl Procedure {
    pub fn new(config: &SearchConfig, textbook: Textbook) -> Procedure {
        let builder = structure::ProcedureBuilder::new(config, textbook);
        let lines = builder.build_lines();
        Procedure { stages: builder.build_stages(&lines), lines }
    }

    /// Returns the index of the line at which each step begins.
    pub fn head(&self) -> usize {
        self.line(&Role::HEADS)
    }

    fn find(&self, role: Role) -> Option<usize> {
        self.lines.iter().position(|line| line.role == role)
    }

    /// Returns the index of the line for the first of `roles` that the procedure has.
    fn line(&self, roles: &[Role]) -> usize {
        let line = roles.iter().find_map(|&role| self.find(role));
        debug_assert!(line.is_some(), "no line for {roles:?}");
        line.unwrap_or_default()
    }
}
