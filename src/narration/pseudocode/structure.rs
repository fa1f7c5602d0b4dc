//! Which lines a procedure has, and how they are numbered.

use super::{Line, Role, specialized_procedures};
use crate::search::{Algorithm, Ancestors, GoalTest, OnClosed, OnOpen, SearchConfig, Textbook};

/// The course's procedures, each with its own numbering, and one for other books.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Graphsearch,
    BreadthFirst,
    DepthFirst,
    UniformCost,
    Ordered,
    Greedy,
    Plain,
    /// An algorithm that ignores the textbook rules.
    Specialized,
}

pub struct ProcedureBuilder<'a> {
    pub config: &'a SearchConfig,
    pub form: Form,
}

impl ProcedureBuilder<'_> {
    pub fn new(config: &SearchConfig, textbook: Textbook) -> ProcedureBuilder<'_> {
        let form = match (textbook, config.strategy.algorithm) {
            (_, algorithm) if !algorithm.uses_open_closed() => Form::Specialized,
            (Textbook::Graphsearch, _) => Form::Graphsearch,
            (Textbook::Nilsson | Textbook::NilssonTree, algorithm) => match algorithm {
                Algorithm::Bfs => Form::BreadthFirst,
                Algorithm::Dfs | Algorithm::LocalBest => Form::DepthFirst,
                Algorithm::Ucs => Form::UniformCost,
                Algorithm::Greedy => Form::Greedy,
                _ => Form::Ordered,
            },
            _ => Form::Plain,
        };
        ProcedureBuilder { config, form }
    }

    /// Whether this is step 6c of ordered search as the course has it.
    pub fn updates_duplicates(&self) -> bool {
        let rules = &self.config.rules;
        self.form == Form::Ordered
            && rules.on_open == OnOpen::Replace
            && matches!(rules.on_closed, OnClosed::Reopen | OnClosed::Redirect)
    }

    /// Whether duplicates on OPEN and on CLOSED are handled identically, whatever their values.
    pub fn treats_duplicates_alike(&self) -> bool {
        matches!(
            (self.config.rules.on_open, self.config.rules.on_closed),
            (OnOpen::Drop, OnClosed::Drop) | (OnOpen::KeepBoth, OnClosed::Ignore | OnClosed::Skip)
        )
    }

    /// Whether ancestors are left out on the line that expands n, not on one of their own.
    pub fn expands_without_ancestors(&self) -> bool {
        self.config.rules.ancestors == Ancestors::Drop && matches!(self.form, Form::Graphsearch | Form::Ordered)
    }

    fn applies(&self, role: Role) -> bool {
        let SearchConfig { rules, strategy, .. } = self.config;
        let on_selection = rules.goal_test == GoalTest::Selection;
        match role {
            Role::IsGoal => on_selection,
            Role::StartIsGoal | Role::ChildIsGoal | Role::NoGoalTest => !on_selection,
            Role::AtBound => strategy.depth_bound.is_some() || strategy.algorithm == Algorithm::Iddfs,
            Role::NewIteration => strategy.algorithm.is_iterative(),
            Role::Prune => strategy.algorithm.prunes(),
            Role::NoBound => strategy.depth_bound.is_none(),
            Role::BelowFm => strategy.algorithm == Algorithm::AstarFm,
            // `drop` lets no duplicate of a node on CLOSED onto OPEN, so only one that was already there is skipped.
            Role::Skip if rules.on_closed == OnClosed::Drop => {
                matches!(rules.on_open, OnOpen::KeepBoth | OnOpen::AddIfBetter)
            }
            Role::Skip => rules.on_closed.skips(),
            Role::Ancestors => rules.ancestors == Ancestors::Drop && !self.expands_without_ancestors(),
            Role::Duplicates => self.form == Form::Ordered || self.treats_duplicates_alike(),
            Role::OnClosed | Role::OnOpen => !self.updates_duplicates() && !self.treats_duplicates_alike(),
            Role::NewValue | Role::NewPointer => self.updates_duplicates(),
            Role::BackToOpen => self.updates_duplicates() && rules.on_closed == OnClosed::Reopen,
            Role::Propagate => rules.on_closed == OnClosed::Redirect,
            // These two procedures end with their goal test, which includes the jump to the loop head.
            Role::Repeat => on_selection || !matches!(self.form, Form::BreadthFirst | Form::DepthFirst),
            _ => true,
        }
    }

    /// Returns the candidate lines of each step. The first that applies has the step's number.
    #[rustfmt::skip]
    fn steps(&self) -> &'static [&'static [Role]] {
        use Role::*;
        match self.form {
            Form::Graphsearch => &[
                &[Start, StartIsGoal], &[EmptyClosed], &[OpenIsEmpty], &[Take, BelowFm, Skip],
                &[IsGoal, NoGoalTest, AtBound], &[Expand],
                &[New, Duplicates, OnClosed, OnOpen, Propagate, ChildIsGoal], &[Reorder], &[Repeat],
            ],
            Form::BreadthFirst => &[
                &[Start, StartIsGoal], &[OpenIsEmpty], &[Take, Skip, IsGoal], &[Expand, NoSuccessors],
                &[New, Ancestors, Duplicates, OnClosed, OnOpen], &[ChildIsGoal, Repeat],
            ],
            Form::DepthFirst => &[
                &[Start, StartIsGoal], &[OpenIsEmpty], &[Take, Skip, IsGoal], &[AtBound, NoBound],
                &[Expand, New, Ancestors, Duplicates, OnClosed, OnOpen], &[ChildIsGoal, Repeat],
            ],
            Form::UniformCost => &[
                &[Start, StartIsGoal], &[OpenIsEmpty], &[Take, Skip], &[IsGoal, NoGoalTest], &[Expand, NoSuccessors],
                &[New, Ancestors, Duplicates, OnClosed, OnOpen, Propagate, ChildIsGoal], &[Repeat],
            ],
            Form::Ordered => &[
                &[Start, StartIsGoal], &[OpenIsEmpty], &[Choose, BelowFm], &[Close, Skip], &[IsGoal, NoGoalTest],
                &[
                    Expand, Evaluate, New, Duplicates, OnClosed, OnOpen,
                    NewValue, NewPointer, BackToOpen, Propagate, ChildIsGoal,
                ],
                &[Repeat],
            ],
            Form::Greedy => &[
                &[Start, StartIsGoal], &[OpenIsEmpty], &[Take, Skip], &[IsGoal, NoGoalTest], &[NoSuccessors], &[Expand],
                &[New, Ancestors, Duplicates, OnClosed, OnOpen, ChildIsGoal, Reorder], &[Repeat],
            ],
            Form::Specialized => specialized_procedures::steps(self.config.strategy.algorithm),
            Form::Plain => &[
                &[Start, StartIsGoal], &[OpenIsEmpty], &[Take, BelowFm], &[Skip], &[IsGoal], &[AtBound],
                &[Expand, Ancestors, Duplicates, OnClosed, OnOpen, New, Propagate], &[ChildIsGoal], &[Repeat],
            ],
        }
    }

    /// Returns the number and indent of the line at `index` within `step`.
    fn format_number(&self, step: usize, index: u8, role: Role) -> (String, u8) {
        let letter = || (format!("{step}{}", char::from(b'a' + index - 1)), 1);
        match (self.form, role) {
            _ if index == 0 => (step.to_string(), 0),
            (_, Role::StartIsGoal | Role::BelowFm | Role::Skip | Role::ChildIsGoal) => (String::new(), 1),
            (Form::Plain | Form::Specialized, _) | (Form::Ordered, Role::Evaluate | Role::New | Role::Duplicates) => {
                letter()
            }
            (Form::Ordered, _) => (format!("{step}c {}", "i".repeat(usize::from(index) - 3)), 2),
            _ => (String::new(), 1),
        }
    }

    /// Returns the number of the step at which the loop begins.
    pub fn head(&self) -> usize {
        1 + self.steps().iter().take_while(|roles| !Role::HEADS.contains(&roles[0])).count()
    }

    pub fn build_lines(&self) -> Vec<Line> {
        let select_applicable =
            |roles: &&[Role]| roles.iter().copied().filter(|&role| self.applies(role)).collect::<Vec<_>>();
        let mut lines = Vec::new();
        for (roles, step) in self.steps().iter().map(select_applicable).filter(|roles| !roles.is_empty()).zip(1..) {
            for (role, index) in roles.into_iter().zip(0..) {
                let (number, indent) = self.format_number(step, index, role);
                lines.push(Line { number, indent, text: self.describe_line(role), step, role });
            }
        }
        lines
    }
}
