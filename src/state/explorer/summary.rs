//! The text below the main view: the narration of the current step, and the result of the run.

use super::user_search::describe_failure;
use super::{Explorer, Run};
use crate::analysis::Optimality;
use crate::i18n::{Message, format_count};
use crate::narration::Narrator;
use crate::narration::outcome::describe_truncation;
use crate::problems::{Naming, ProblemKind};
use crate::scenario::describe_scenario_error;
use crate::search::{Algorithm, Interruption, MAX_STACK, NODE_CAP, NodeId, RunOutcome, RunStatus, Strategy};

/// A longer path is abbreviated to its first and last four items.
const MAX_DISPLAYED_PATH_LENGTH: usize = 12;

/// An action that is offered with a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SuggestedAction {
    Replay,
    Continue,
    RaiseBound(u32),
    WidenBeam(u32),
}

#[derive(Clone, Debug, PartialEq)]
pub struct RunSummary {
    pub outcome: RunOutcome,
    pub message: Message,
    /// Whether the run is solved, and is not a user's search that is known to be wrong.
    pub is_success: bool,
    pub suggestions: Vec<SuggestedAction>,
}

/// Returns the `label` of each node of `path`, abbreviated if it is long.
fn label_path(path: &[NodeId], label: &dyn Fn(&NodeId) -> Message) -> Vec<Message> {
    let label_all = |ids: &[NodeId]| ids.iter().map(label).collect::<Vec<_>>();
    if path.len() <= MAX_DISPLAYED_PATH_LENGTH {
        label_all(path)
    } else {
        [label_all(&path[..4]), vec![Message::verbatim("…")], label_all(&path[path.len() - 4..])].concat()
    }
}

/// Describes the path to `goal` by its operators if they have names, and otherwise by its states. A graph's path has its
/// states and cost, followed by any actions.
fn describe_path(narrator: &Narrator, goal: NodeId, outcome: &RunOutcome) -> Message {
    let run = narrator.run;
    let end = run.step_count();
    let path = run.path(goal, end);
    let path_info = run.path_info(goal, end);
    let operator = |&id: &NodeId| narrator.describe_operator(run.operator(id, end)?);
    let state = |id: &NodeId| Message::verbatim(narrator.problem.definition().path_element_name(run.state(*id)));
    let is_graph = narrator.problem.kind() == ProblemKind::Graph;
    if !is_graph && operator(&goal).is_some() {
        let key = if outcome.has_terminated() { "result.moves" } else { "result.moves_so_far" };
        let labels = label_path(&path[1..], &|id| operator(id).unwrap_or_else(|| state(id)));
        return Message::new(key).count(path_info.depth).with_all("path", labels, "join.list");
    }
    let key = if outcome.has_terminated() { "result.path" } else { "result.path_so_far" };
    let states = Message::new(key).with("cost", path_info.g).with_all("path", label_path(&path, &state), "join.path");
    if !is_graph || path.iter().all(|id| operator(id).is_none()) {
        return states;
    }
    let actions = label_path(&path[1..], &|id| operator(id).unwrap_or_else(|| Message::verbatim("–")));
    Message::joined(
        vec![states, Message::new("result.actions").with_all("path", actions, "join.list")],
        "join.sentences",
    )
}

/// Returns why the run of `strategy` has no solution or did not terminate, and what the user can do about it.
/// Returns `None` if `outcome` needs no explanation.
fn explain_status(outcome: &RunOutcome, strategy: &Strategy) -> Option<(Message, Option<SuggestedAction>)> {
    let totals = outcome.totals;
    let uses_stack = strategy.algorithm.is_stack_based();
    Some(match outcome.status {
        RunStatus::Solved(_) => return None,
        RunStatus::Interrupted { reason, .. } => match reason {
            Interruption::AwaitingPick | Interruption::Error => return None,
            Interruption::Suspended => {
                (Message::new("result.stopped").count(totals.selected), Some(SuggestedAction::Continue))
            }
            Interruption::WorkLimit => {
                let key = if uses_stack { "result.stack.budget" } else { "result.budget" };
                (Message::new(key).count(totals.selected), Some(SuggestedAction::Continue))
            }
            Interruption::MemoryLimit if uses_stack => (Message::new("result.stack.full").count(MAX_STACK), None),
            Interruption::MemoryLimit => (Message::new("result.full").count(NODE_CAP), None),
        },
        RunStatus::Exhausted if uses_stack => (Message::new("result.stack.exhausted"), None),
        RunStatus::Exhausted => (Message::new("result.exhausted"), None),
        // No node was cut off by depth or pruned, so the problem's size limit is the cause.
        RunStatus::Cutoff if totals.at_bound == 0 => (Message::new("result.size_limit"), None),
        RunStatus::Cutoff if strategy.algorithm == Algorithm::HillClimbing => (Message::new("result.stuck"), None),
        RunStatus::Cutoff if strategy.algorithm == Algorithm::Beam => (
            Message::new("result.pruned").count(totals.pruned),
            Some(SuggestedAction::WidenBeam(strategy.width.saturating_mul(2))),
        ),
        RunStatus::Cutoff => {
            let bound = strategy.depth_bound?;
            let message = Message::new("result.cutoff").count(totals.at_bound).with("bound", format_count(bound));
            (message, Some(SuggestedAction::RaiseBound(bound.saturating_add(1))))
        }
    })
}

impl Explorer {
    /// Returns the narration of the current step, line or move, or the error if the scenario cannot run.
    pub fn narration(&self) -> Message {
        let (Some(frame), Some(narrator)) = (self.frame(), self.narrator()) else {
            return self.run().err().map_or(Message::verbatim(""), describe_scenario_error);
        };
        let Some(id) = self.replayed_node() else {
            return self
                .line_step()
                .map_or_else(|| narrator.describe_step(frame.step()), |line_step| line_step.sentence.clone());
        };
        let run = frame.run;
        let end = run.step_count();
        let (move_count, total_moves) = self.position();
        let path_info = run.path_info(id, end);
        let name = |id| narrator.problem.definition().path_element_name(run.state(id));
        let Some(parent) = path_info.parent else {
            return Message::new("replay.start").with("name", name(id)).count(total_moves);
        };
        let message = match run.operator(id, end).and_then(|operator| narrator.describe_operator(operator)) {
            Some(action) if narrator.problem.kind() == ProblemKind::Graph => {
                Message::new("replay.action").with("from", name(parent)).with_message("action", action)
            }
            Some(operator) => {
                let is_sliding_puzzle = self.problem_metadata().naming == Naming::Boards;
                Message::new(if is_sliding_puzzle { "replay.move" } else { "replay.operator" })
                    .with_message("operator", operator)
            }
            None => Message::new("replay.road").with("from", name(parent)),
        };
        let cost = path_info.g.saturating_sub(run.path_info(parent, end).g);
        let message = message.count(move_count).with("to", name(id)).with("cost", cost).with("g", path_info.g);
        let mut sentences = vec![message];
        if move_count == total_moves {
            sentences.push(Message::new("replay.arrived"));
        }
        Message::joined(sentences, "join.sentences")
    }

    /// Returns the pseudocode line to highlight: the current one, or else the most relevant one for the current step.
    pub fn highlighted_line(&self) -> Option<usize> {
        let frame = self.frame()?;
        let pseudocode = self.pseudocode()?;
        Some(self.line_step().map_or_else(|| pseudocode.main_line(frame.run, frame.step()), |line_step| line_step.line))
    }

    /// Returns the result if the run is stopped, its last frame is displayed, or its solution is being replayed.
    pub fn summary(&self) -> Option<RunSummary> {
        let frame = self.frame()?;
        let run = self.run().ok()?;
        if let Some(goal) = self.replayed_goal() {
            let outcome = RunOutcome::from_run(run.timeline());
            return Some(RunSummary {
                outcome,
                message: self.describe_solution(goal, &outcome)?,
                is_success: self.is_success(&outcome),
                suggestions: Vec::new(),
            });
        }
        if frame.is_last() || run.is_stopped() { self.summarize_run(run) } else { None }
    }

    /// Returns the result of `run`, which is not searching, regardless of the current step.
    pub fn summarize_run(&self, run: &Run) -> Option<RunSummary> {
        let outcome = RunOutcome::from_run(run.timeline());
        if matches!(outcome.status, RunStatus::Interrupted { reason: Interruption::AwaitingPick, .. }) {
            return None;
        }
        let mut messages = Vec::new();
        let mut suggestions = Vec::new();
        if !self.hides_result()
            && let Some(solutions) = self.describe_solutions(run, &outcome)
        {
            messages.push(solutions);
            suggestions.push(SuggestedAction::Replay);
        }
        if run.timeline().has_discarded_paths() {
            messages.push(Message::new("result.discarded_paths"));
        }
        let is_at_limit = matches!(outcome.status, RunStatus::Interrupted { reason: Interruption::WorkLimit, .. });
        if let Some(explanation) = run.user_search().and_then(|user_search| user_search.explain_ending(run.timeline()))
        {
            messages.push(explanation);
        } else if let Some(failure) = self.scenario().python_failure().filter(|_| is_at_limit) {
            // The limit is the last step that the job recorded.
            messages.push(describe_failure(failure));
        } else if let Some((explanation, suggestion)) = explain_status(&outcome, &run.timeline().config().strategy) {
            messages.push(explanation);
            suggestions.extend(suggestion);
        }
        messages.extend(describe_truncation(&outcome));
        let message = Message::joined(messages, "join.sentences");
        Some(RunSummary { outcome, message, is_success: self.is_success(&outcome), suggestions })
    }

    fn is_success(&self, outcome: &RunOutcome) -> bool {
        outcome.solution().is_some() && self.comparison().is_none_or(|comparison| comparison.passes())
    }

    /// Returns the solution of `run`, or under `all_solutions` their number and least cost. `None` if it found none.
    fn describe_solutions(&self, run: &Run, outcome: &RunOutcome) -> Option<Message> {
        let timeline = run.timeline();
        let goals = timeline.solutions();
        if !timeline.config().all_solutions {
            return self.describe_solution(*goals.first()?, outcome);
        }
        let mut costs = goals.iter().map(|&goal| timeline.path_info(goal, timeline.step_count()).g);
        let min_cost = costs.clone().min()?;
        let key = if !outcome.has_terminated() {
            "result.all_so_far"
        } else if costs.all(|cost| cost == min_cost) {
            "result.all_alike"
        } else {
            "result.all"
        };
        let mut sentences = vec![Message::new(key).count(goals.len()).with("cost", min_cost)];
        if self.may_have_goals_beyond_goals(run) {
            sentences.push(Message::new("result.goals_end"));
        }
        Some(Message::joined(sentences, "join.sentences"))
    }

    /// Returns `true` if one of the first 100 goals of `run` was not expanded but might lead to another goal.
    fn may_have_goals_beyond_goals(&self, run: &Run) -> bool {
        if run.timeline().config().expands_goals {
            return false;
        }
        let Ok(space) = self.scenario().problem.state_space() else { return false };
        let has_successors = |&goal: &NodeId| !space.successors(run.timeline().state(goal)).is_empty();
        let goals = self.graph().map(|graph| graph.goals.len()).or_else(|| Some(space.goals()?.len()));
        goals != Some(1) && run.timeline().solutions().iter().take(100).any(has_successors)
    }

    fn describe_solution(&self, goal: NodeId, outcome: &RunOutcome) -> Option<Message> {
        let narrator = self.narrator()?;
        if let Some(user_search) = self.user_search() {
            let (run, definition) = (narrator.run, narrator.problem.definition());
            let label = |id: &NodeId| Message::verbatim(definition.path_element_name(run.state(*id)));
            let path = run.path(goal, run.step_count());
            // A path of long names would not fit.
            let labels = (self.problem_metadata().naming == Naming::Short).then(|| label_path(&path, &label));
            return Some(user_search.describe_solution(run.path_info(goal, run.step_count()), labels));
        }
        let optimality = self.guarantee?.optimality;
        let mut sentences = vec![describe_path(&narrator, goal, outcome)];
        if narrator.run.solutions().first() == Some(&goal) {
            sentences.extend(self.describe_optimality(&narrator, optimality, outcome));
        }
        Some(Message::joined(sentences, "join.sentences"))
    }

    /// Describes what `optimality` guarantees for the first solution of the run, given its `outcome`.
    fn describe_optimality(
        &self,
        narrator: &Narrator,
        optimality: Optimality,
        outcome: &RunOutcome,
    ) -> Option<Message> {
        if !outcome.has_terminated() {
            let is_branch_and_bound = narrator.run.config().strategy.algorithm == Algorithm::BranchAndBound;
            return is_branch_and_bound.then(|| Message::new("result.stack.so_far"));
        }
        if self.problem_metadata().has_equal_cost_solutions {
            return None;
        }
        match optimality {
            Optimality::Optimal if narrator.run.reached_size_limit() => {
                Some(Message::new("result.optimal_within_size_limit"))
            }
            Optimality::Optimal => Some(Message::new("result.cheapest")),
            Optimality::FewestEdges => Some(Message::new("result.fewest_arcs")),
            Optimality::NotGuaranteed(_) => Some(Message::new("result.no_promise")),
        }
    }
}
