//! The text of each pseudocode line, and its short form in the flowchart.

use super::structure::{Form, ProcedureBuilder};
use super::{Branch, Line, Role, Stage, specialized_procedures};
use crate::i18n::Message;
use crate::narration::{duplicate_measure, join_sentences};
use crate::search::{Algorithm, Cost, GoalTest, Measure, OnOpen, SuccessorOrder, Tie};

impl ProcedureBuilder<'_> {
    fn algorithm(&self) -> Algorithm {
        self.config.strategy.algorithm
    }

    /// Whether OPEN is a plain queue or stack, with no tie rule to describe.
    fn is_list(&self) -> bool {
        matches!(self.algorithm(), Algorithm::Bfs | Algorithm::Dfs)
            && self.config.rules.effective_ties() == [Tie::Oldest]
    }

    /// Whether n is the first node of OPEN, because another line orders OPEN.
    fn takes_first(&self) -> bool {
        match self.form {
            Form::Graphsearch | Form::Greedy => !matches!(self.algorithm(), Algorithm::AstarFm | Algorithm::Manual),
            _ => self.is_list(),
        }
    }

    /// Formats the key of OPEN, with its formula if it has one.
    fn format_key(&self) -> String {
        if let Some(f) = self.config.strategy.formula() {
            return format!("f = {f}");
        }
        match (self.algorithm().key(), self.config.strategy.weight) {
            (Measure::F, Cost::ONE) => "f = g + h".into(),
            (Measure::F, weight) => format!("f = g + {weight}h"),
            (measure, _) => <&str>::from(measure).into(),
        }
    }

    /// Describes the first node of OPEN, and the order of OPEN.
    fn describe_order(&self) -> [Message; 2] {
        let keys = match self.algorithm() {
            Algorithm::Bfs => ["pseudocode.which.shallowest", "pseudocode.order.shallowest"],
            Algorithm::Dfs => ["pseudocode.which.deepest", "pseudocode.order.deepest"],
            Algorithm::LocalBest => ["pseudocode.which.local", "pseudocode.order.local"],
            Algorithm::Manual => ["pseudocode.which.hand", "pseudocode.order.hand"],
            _ => ["pseudocode.which.lowest", "pseudocode.order.lowest"],
        };
        // Ordered search gives the formula in step 6a.
        let key = if self.form == Form::Ordered { "f".into() } else { self.format_key() };
        keys.map(|text| Message::new(text).with("key", &key))
    }

    fn describe_ties(&self) -> Message {
        let ties =
            self.config.rules.effective_ties().into_iter().map(|tie| Message::from_variant("pseudocode.tie", tie));
        Message::new("pseudocode.ties").with_all("ties", ties.collect(), "pseudocode.then")
    }

    /// Returns the text of the line with `role`, and its flowchart text if it has one.
    fn line_messages(&self, role: Role) -> (Message, Option<Message>) {
        let rules = &self.config.rules;
        let form = self.form;
        let line_and_chart = |line, chart| (Message::new(line), Some(Message::new(chart)));
        let line_only = |line| (Message::new(line), None);
        if let Some([line, chart]) = specialized_procedures::keys(self.config, role) {
            return line_and_chart(line, chart);
        }
        let ends_loop = matches!(form, Form::BreadthFirst | Form::DepthFirst);
        match role {
            Role::Start => match form {
                Form::Graphsearch => line_and_chart("pseudocode.start_graph", "chart.start_graph"),
                Form::UniformCost => line_and_chart("pseudocode.start_g", "chart.start"),
                Form::Ordered | Form::Greedy => line_and_chart("pseudocode.start_key", "chart.start"),
                _ => line_and_chart("pseudocode.start", "chart.start"),
            },
            Role::StartIsGoal => line_and_chart("pseudocode.start_is_goal", "chart.start_is_goal"),
            Role::EmptyClosed => line_and_chart("pseudocode.empty_closed", "chart.empty_closed"),
            Role::OpenIsEmpty if self.config.all_solutions => line_and_chart("pseudocode.empty_stop", "chart.empty"),
            Role::OpenIsEmpty => line_and_chart("pseudocode.empty_fail", "chart.empty"),
            Role::Take if self.takes_first() => line_and_chart("pseudocode.take_first", "chart.take_first"),
            Role::Take => line_and_chart("pseudocode.take", "chart.take"),
            Role::Choose => line_and_chart("pseudocode.choose", "chart.take"),
            Role::Close => line_only("pseudocode.close"),
            Role::BelowFm => line_and_chart("pseudocode.below_f_m", "chart.below_f_m"),
            Role::Skip => line_and_chart("pseudocode.skip", "chart.skip"),
            Role::IsGoal if self.config.expands_goals => {
                line_and_chart("pseudocode.record_goal_continue", "chart.record_goal_continue")
            }
            Role::IsGoal if self.config.all_solutions => line_and_chart("pseudocode.record_goal", "chart.record_goal"),
            Role::IsGoal => line_and_chart("pseudocode.is_goal", "chart.is_goal"),
            Role::AtBound => line_and_chart("pseudocode.at_bound", "chart.at_bound"),
            Role::NoGoalTest => line_only("pseudocode.no_goal_test"),
            Role::NoBound => line_only("pseudocode.no_bound"),
            Role::Expand => match (form, self.expands_without_ancestors()) {
                (Form::Graphsearch, true) => line_and_chart("pseudocode.expand_graph_less", "chart.expand_less"),
                (Form::Graphsearch, false) => line_and_chart("pseudocode.expand_graph", "chart.expand"),
                (Form::Greedy, _) => line_and_chart("pseudocode.expand_h", "chart.expand"),
                (_, true) => line_and_chart("pseudocode.expand_less", "chart.expand_less"),
                (_, false) => line_and_chart("pseudocode.expand", "chart.expand"),
            },
            Role::NoSuccessors => line_and_chart("pseudocode.no_successors", "chart.no_successors"),
            Role::Evaluate => line_only("pseudocode.evaluate"),
            Role::Ancestors => line_and_chart("pseudocode.ancestors", "chart.ancestors"),
            Role::New => match self.algorithm() {
                _ if form == Form::Graphsearch => line_and_chart("pseudocode.new", "chart.new"),
                _ if form == Form::UniformCost => line_and_chart("pseudocode.new_g", "chart.new"),
                Algorithm::Bfs if self.is_list() => line_and_chart("pseudocode.new_back", "chart.new_back"),
                Algorithm::Dfs | Algorithm::LocalBest => line_and_chart("pseudocode.new_front", "chart.new_front"),
                _ => line_and_chart("pseudocode.new", "chart.new"),
            },
            Role::Duplicates if self.updates_duplicates() => {
                line_and_chart("pseudocode.duplicates_better", "chart.duplicates_better")
            }
            Role::Duplicates if !self.treats_duplicates_alike() => line_only("pseudocode.duplicates"),
            Role::Duplicates if rules.on_open == OnOpen::Drop => {
                line_and_chart("pseudocode.duplicates_dropped", "chart.duplicates_dropped")
            }
            Role::Duplicates => line_and_chart("pseudocode.duplicates_kept", "chart.duplicates_kept"),
            Role::OnClosed => (
                Message::from_variant("pseudocode.on_closed", rules.on_closed),
                Some(Message::from_variant("chart.on_closed", rules.on_closed)),
            ),
            Role::OnOpen => (
                Message::from_variant("pseudocode.on_open", rules.on_open),
                Some(Message::from_variant("chart.on_open", rules.on_open)),
            ),
            Role::NewValue => line_only("pseudocode.new_value"),
            Role::NewPointer => line_only("pseudocode.new_pointer"),
            Role::BackToOpen => line_only("pseudocode.back_to_open"),
            Role::Propagate if self.updates_duplicates() => {
                line_and_chart("pseudocode.pass_on_closed", "chart.pass_on")
            }
            Role::Propagate => line_and_chart("pseudocode.pass_on", "chart.pass_on"),
            Role::ChildIsGoal => match (rules.goal_test == GoalTest::Generation, ends_loop) {
                (true, true) => line_and_chart("pseudocode.generated_goal_else", "chart.generated_goal"),
                (true, false) => line_and_chart("pseudocode.generated_goal", "chart.generated_goal"),
                (false, true) => line_and_chart("pseudocode.child_goal_else", "chart.child_goal"),
                (false, false) => line_and_chart("pseudocode.child_goal", "chart.child_goal"),
            },

            Role::Reorder => line_and_chart("pseudocode.reorder", "chart.reorder"),
            _ => line_and_chart("pseudocode.repeat", "chart.repeat"),
        }
    }

    /// Adds every argument that `text` may reference.
    fn with_arguments(&self, text: Message) -> Message {
        let [which, order] = self.describe_order();
        text.with("head", self.head())
            .with("bound", self.config.strategy.depth_bound.unwrap_or_default())
            .with("width", self.config.strategy.width)
            .with("symbol", <&str>::from(self.algorithm().key()))
            .with("formula", self.format_key())
            .with_message("which", which)
            .with_message("order", order)
            .with_message("better", self.describe_improvement_test())
    }

    /// Describes the condition under which a successor improves on its duplicate.
    fn describe_improvement_test(&self) -> Message {
        match duplicate_measure(self.algorithm()) {
            _ if self.algorithm() == Algorithm::Ordered => Message::new("pseudocode.better.ordered"),
            Measure::Depth => Message::new("pseudocode.better.depth"),
            measure => Message::new("pseudocode.better.value").with("symbol", <&str>::from(measure)),
        }
    }

    pub fn describe_line(&self, role: Role) -> Message {
        let order = self.config.rules.successor_order;
        let note = match role {
            _ if self.algorithm() == Algorithm::Manual && role != Role::Expand => None,
            Role::Take if self.algorithm().is_stack_based() || self.algorithm().prunes_open() => None,
            Role::PruneOpen => Some(self.describe_ties()),
            Role::Take | Role::Choose if !self.takes_first() => Some(self.describe_ties()),
            Role::Reorder if self.takes_first() => Some(self.describe_ties()),
            Role::Expand if order == SuccessorOrder::Reversed => Some(Message::new("pseudocode.reversed")),
            Role::Expand if order == SuccessorOrder::ByName => Some(Message::new("pseudocode.by_name")),
            _ => None,
        };
        join_sentences(std::iter::once(self.with_arguments(self.line_messages(role).0)).chain(note))
    }

    fn branch(&self, role: Role) -> Option<Branch> {
        specialized_procedures::branch(self.algorithm(), role).or(match role {
            Role::OpenIsEmpty if self.config.all_solutions => Some(Branch::Stop),
            Role::OpenIsEmpty => Some(Branch::Failure),
            Role::IsGoal if self.config.expands_goals => None,
            Role::IsGoal if self.config.all_solutions => Some(Branch::Repeat),
            Role::StartIsGoal | Role::IsGoal | Role::ChildIsGoal => Some(Branch::Success),
            Role::Skip | Role::AtBound | Role::NoSuccessors => Some(Branch::Repeat),
            _ => None,
        })
    }

    /// Groups `lines` into flowchart stages. The lines that process successors form one stage, as in the textbooks.
    pub fn build_stages(&self, lines: &[Line]) -> Vec<Stage> {
        let starts_stage = |role| {
            use Role::*;
            matches!(role, Expand | Take | Choose | Reorder | Repeat | Backtrack | LocalMinimum | Meet)
        };
        let is_action = |role| self.branch(role).is_none() && !matches!(role, Role::NoGoalTest | Role::NoBound);
        let mut stages = Vec::new();
        let mut start = 0;
        for group in
            lines.chunk_by(|line, next| is_action(line.role) && is_action(next.role) && !starts_stage(next.role))
        {
            let lines = start..start + group.len();
            start = lines.end;
            let parts: Vec<_> =
                group.iter().filter_map(|line| Some(self.with_arguments(self.line_messages(line.role).1?))).collect();
            if !parts.is_empty() {
                stages.push(Stage { lines, texts: parts, branch: self.branch(group[0].role) });
            }
        }
        stages
    }
}
