//! Selectors that derive the views' data from the state.

use super::{Explorer, ExplorerMode, Run, SelectionTarget, View};
use crate::analysis::Optimality;
use crate::comparison::TheoremResult;
use crate::export::step_table::StepTable;
use crate::i18n::{Locale, Message};
use crate::layout::graph::Marks;
use crate::layout::overview::Overview;
use crate::layout::state_index::StateIndex;
use crate::layout::state_space::MAX_DRAWN;
use crate::problems::{AnyProblem, BuiltinHeuristic, Heuristic, StateGraph};
use crate::search::{Algorithm, Cost, OpenOrder, StateId, Step};
use crate::state::heuristics::select_checked_heuristic;
use crate::trace::{ReferenceSolution, TraceComparison};

/// The content of an exported or printed figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum FigureKind {
    Map,
    Tree,
    Graph,
    Space,
    #[strum(serialize = "whole_run")]
    Overview,
    Flowchart,
}

impl Explorer {
    /// Returns `true` if `state` is hovered, selected or a theorem's witness, so that every view highlights it.
    pub fn is_highlighted(&self, state: StateId) -> bool {
        self.selection.hovered == Some(state) || self.selected_state() == Some(state) || self.theorems.is_witness(state)
    }

    pub fn selected_state(&self) -> Option<StateId> {
        match self.selection.selected? {
            SelectionTarget::Node(id) => Some(self.frame()?.run.state(id)),
            SelectionTarget::Vertex(vertex) => self.graph().map(|_| vertex.state()),
            SelectionTarget::Edge(_) => None,
        }
    }

    /// Returns `true` if this run has expanded `state` and the run that it is compared with has not.
    pub fn is_expanded_only_by_this_run(&self, state: StateId) -> bool {
        self.exclusive_expansions.as_ref().is_some_and(|expansions| expansions.contains(state))
    }

    /// The algorithm by whose key and lists the views label the run. For a user's search, it is derived from the
    /// reference.
    pub fn displayed_algorithm(&self) -> Algorithm {
        match self.run() {
            Ok(run) => run.timeline().config().strategy.algorithm,
            Err(_) => self.scenario.resolved_algorithm(),
        }
    }

    /// Returns `false` if no rule determines the next node: in a manual search or a user's search.
    pub fn supports_prediction(&self) -> bool {
        self.scenario.strategy.algorithm != Algorithm::Manual && self.scenario.user_search.is_none()
    }

    /// The comparison of a user's search with its reference. `None` without a reference, or until it has finished.
    pub fn comparison(&self) -> Option<&TraceComparison> {
        self.user_search()?.comparison()
    }

    pub fn is_comparing(&self) -> bool {
        self.run().is_ok_and(Run::is_comparing)
    }

    /// The step that shows the first difference: its own, or the last if the expansion is missing.
    pub fn first_difference_step(&self) -> Option<Step> {
        Some(Step(self.comparison()?.first_difference?).min(self.frame()?.run.step_count()))
    }

    /// The one-based line of a user's source or pasted trace for the current step. At the end of the run, it is the
    /// line that returned or failed.
    pub fn source_line(&self) -> Option<u32> {
        let shows_end = self.frame()?.is_last() || self.replayed_goal().is_some();
        self.user_search()?.find_source_line(self.step(), shows_end)
    }

    /// The cost of the solution of a user's search.
    pub fn user_path_cost(&self) -> Option<Cost> {
        let run = self.user_search().and(self.frame())?.run;
        Some(run.path_info(*run.solutions().first()?, run.step_count()).g)
    }

    /// Returns `true` if a user's search is wrong, and its solution costs more than the reference's.
    pub fn has_costlier_path(&self) -> bool {
        self.user_search().zip(self.user_path_cost()).is_some_and(|(user_search, cost)| user_search.is_costlier(cost))
    }

    /// The reference's solution if it differs from the user's, and whether it is guaranteed to be optimal.
    pub fn reference_solution(&self) -> Option<(&ReferenceSolution, bool)> {
        let is_optimal = self.guarantee.is_some_and(|guarantee| guarantee.optimality == Optimality::Optimal);
        Some((self.user_search()?.other_solution()?, is_optimal))
    }

    fn shows_frame(&self) -> bool {
        self.settings.mode.shows_search() && self.replayed_goal().is_none()
    }

    /// The path of [`Explorer::reference_solution`] if the last step is displayed, and otherwise an empty one.
    pub fn visible_reference_path(&self) -> &[StateId] {
        let is_visible = self.shows_frame() && self.frame().is_some_and(|frame| frame.is_last());
        self.reference_solution().filter(|_| is_visible).map_or(&[], |(solution, _)| &solution.path)
    }

    /// Returns the states that the reference expected at the first difference, if that or a later step is displayed.
    pub fn iter_expected_states(&self) -> impl Iterator<Item = StateId> {
        let is_visible = self.shows_frame() && self.first_difference_step().is_some_and(|step| step <= self.step());
        self.user_search().filter(|_| is_visible).into_iter().flat_map(|search| search.iter_expected_states())
    }

    pub(super) fn shows_theorems(&self) -> bool {
        self.settings.mode == ExplorerMode::Interactive { shows_theorems: true }
            && self.run.is_ok()
            && self.quiz.is_none()
    }

    pub(super) fn refresh_theorem_results(&mut self) {
        let step = if self.shows_theorems() { self.frame().map(|frame| frame.last_completed_step()) } else { None };
        self.theorems.check_step(step);
    }

    /// Returns the result of each theorem at the current step, or a message that says why there is none.
    pub fn theorem_results(&self) -> Result<&[TheoremResult], Message> {
        if self.quiz.is_some() {
            return Err(Message::new("theory_panel.predicting"));
        }
        if self.run.is_err() {
            return Err(self.narration());
        }
        self.theorems.results()
    }

    pub fn highlighted_theorem(&self) -> Option<usize> {
        self.theorems.highlighted_index
    }

    /// Returns the heuristic whose values the graph view displays, if any.
    pub fn displayed_heuristic(&self) -> Option<Heuristic> {
        let algorithm = self.scenario.strategy.algorithm;
        let heuristic = select_checked_heuristic(&self.scenario);
        let is_used =
            algorithm.supports_heuristic() && !(algorithm.supports_picks() && heuristic == BuiltinHeuristic::Zero);
        (is_used || !self.settings.mode.shows_search()).then(|| self.enumeration.complete_heuristic(heuristic))
    }

    /// Returns the views that can show this run. Only an OPEN/CLOSED algorithm builds the search graph G.
    pub fn available_views(&self) -> impl Iterator<Item = View> {
        View::for_problem(self.scenario().problem.kind()).iter().copied().filter(|&view| match view {
            View::Graph => self.displayed_algorithm().uses_open_closed(),
            // The current view stays listed, and explains why it is empty.
            View::StateSpace => self.settings.view == view || self.can_draw_state_space(),
            _ => true,
        })
    }

    fn can_draw_state_space(&self) -> bool {
        if self.scenario.problem.python().is_some() {
            return !self.enumeration.is_too_large();
        }
        *self.has_drawable_state_space.get_or_init(|| {
            self.scenario.problem.state_space().is_ok_and(|space| StateGraph::enumerate(space, MAX_DRAWN).is_some())
        })
    }

    /// Returns the caption above the view: the current bound or the incumbent solution.
    pub fn headline(&self) -> Option<Message> {
        if matches!(self.settings.view, View::Solution | View::Table) {
            return None;
        }
        let frame = self.frame()?;
        let starts_iteration = frame.run.iteration_at(frame.step())
            != frame.run.iteration_at(frame.last_completed_step())
            && frame.current().is_some();
        self.narrator()?.describe_headline(if starts_iteration { frame.step() } else { frame.last_completed_step() })
    }

    /// Returns the figures that can be exported from the current view. The list is never empty.
    pub fn exportable_figures(&self) -> Vec<FigureKind> {
        let overview_or = |figure| if self.shows_overview() { FigureKind::Overview } else { figure };
        match (self.settings.view, self.problem_metadata().has_map) {
            (View::MapAndTree, _) => vec![FigureKind::Map, overview_or(FigureKind::Tree)],
            (View::Map | View::Solution | View::Table, true) => vec![FigureKind::Map],
            (View::StateSpace, _) => vec![FigureKind::Space],
            (View::Graph, _) => vec![overview_or(FigureKind::Graph)],
            _ => vec![overview_or(FigureKind::Tree)],
        }
    }

    /// Returns the run's overview, or `None` while it is being computed or would reveal future steps.
    pub fn overview(&self) -> Option<&Overview> {
        if self.hides_future() { None } else { self.run().ok()?.overview() }
    }

    /// Returns the order in which every view lists OPEN. In predict mode, priority order would reveal the answer.
    pub fn open_order(&self) -> OpenOrder {
        if self.quiz.is_some() { OpenOrder::Generation } else { OpenOrder::Priority }
    }

    /// Returns the step table in `locale`, or `None` while the scenario cannot run.
    pub fn step_table(&self, locale: impl Into<Locale>) -> Option<StepTable<'_>> {
        let table = StepTable::new(self.narrator()?, locale).with_open_order(self.open_order());
        Some(if self.hides_future() { table.with_last_step(self.frame()?.last_completed_step()) } else { table })
    }

    pub fn shows_overview(&self) -> bool {
        self.settings.shows_overview && self.overview().is_some()
    }

    /// Returns the search overlay for the graph view. `state_index` must not have been used with another run.
    pub fn graph_overlay(&self, state_index: &mut StateIndex) -> Option<Marks> {
        if let AnyProblem::Salesman(salesman) = &self.scenario().problem {
            let (path, is_solution) = self.current_path();
            return Some(Marks::from_tour(salesman, &path, is_solution));
        }
        let graph = self.graph()?;
        if !self.settings.mode.shows_search() {
            return Some(Marks::none(graph));
        }
        Some(match (self.frame(), self.replayed_node()) {
            (Some(frame), Some(end)) => Marks::from_solution(graph, frame.run, end),
            (Some(frame), None) => Marks::from_frame(graph, frame, state_index).with_reference(
                graph,
                self.visible_reference_path(),
                self.iter_expected_states(),
            ),
            (None, _) => Marks::none(graph),
        })
    }
}
