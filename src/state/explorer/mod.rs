//! One run of a scenario with its playback position, selection and views.
//!
//! The Explore tab has one [`Explorer`], and the Compare tab has one for each run. An explorer knows nothing of
//! documents, tabs or storage.

mod action;
mod playback;
mod player;
mod progress;
mod run;
mod selection;
mod settings;
mod state_overlay;
mod summary;
mod theorems;
mod update;
mod user_search;
mod view_model;

pub use action::{ExplorerAction, ExplorerEvent};
pub use player::{Player, SPEEDS, StepUnit};
pub use progress::describe_progress;
pub use run::Run;
pub use selection::{Quiz, SelectionState, SelectionTarget};
pub use settings::{ExclusiveExpansions, ExplorerMode, ExplorerSettings, View};
pub use state_overlay::StateOverlay;
pub use summary::{RunSummary, SuggestedAction};
pub use view_model::FigureKind;

use crate::analysis::{Guarantee, HeuristicClass};
use crate::narration::{LineStep, Narrator, Procedure};
use crate::problems::ProblemMetadata;
use crate::problems::graph::Graph;
use crate::python::JobHandle;
use crate::scenario::{self, Scenario, ScenarioError};
use crate::search::{Frame, FrameData, Timeline};
use crate::state::space_enumeration::SpaceEnumeration;
use crate::task::Task;
use std::cell::OnceCell;
use std::rc::Rc;
use theorems::TheoremState;
use user_search::UserSearchState;

/// Identifies one frame of one run of an explorer. Views use it as a cache key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FrameId {
    pub run_id: u32,
    step: u32,
    line_index: Option<usize>,
    is_last: bool,
    /// Whether the comparison of a user's search has finished, which adds marks to the frame.
    has_comparison: bool,
}

/// # Examples
///
/// ```
/// use searchlab::scenario::Example;
/// use searchlab::state::{Explorer, ExplorerAction};
/// use searchlab::task::Task;
///
/// let mut explorer = Explorer::new(Example::find("romania").unwrap().load_scenario().unwrap());
/// explorer.run_to_completion();
/// explorer.update(ExplorerAction::StepForward);
/// assert_eq!(explorer.position(), (1, 6));
/// ```
pub struct Explorer {
    scenario: Scenario,
    /// Incremented each time a run starts.
    run_id: u32,
    run: Result<Run, ScenarioError>,
    heuristic_class: HeuristicClass,
    guarantee: Option<Guarantee>,
    pseudocode: Option<Procedure>,
    /// Whether the state space is small enough to draw. It is computed when first needed.
    has_drawable_state_space: OnceCell<bool>,
    frame_data: FrameData,
    /// Whether background work has made progress that the current frame does not reflect.
    is_frame_stale: bool,
    /// The line steps of the current step. Empty unless stepping by line.
    line_steps: Vec<LineStep>,
    theorems: TheoremState,
    enumeration: SpaceEnumeration,
    quiz: Option<Quiz>,
    pub(super) player: Player,
    pub(super) selection: SelectionState,
    pub(super) settings: ExplorerSettings,
    pub(super) exclusive_expansions: Option<ExclusiveExpansions>,
}

impl Explorer {
    /// Starts the search of `scenario`, at step 0.
    pub fn new(mut scenario: Scenario) -> Explorer {
        let run = Run::start(&mut scenario);
        Explorer::with_run(scenario, run)
    }

    /// Creates an explorer for `timeline`, a run of `scenario` that has ended, without repeating the search.
    pub fn from_timeline(scenario: Scenario, timeline: Rc<dyn Timeline>) -> Explorer {
        Explorer::with_run(scenario, Ok(Run::from_timeline(timeline)))
    }

    fn with_run(scenario: Scenario, run: Result<Run, ScenarioError>) -> Explorer {
        let mut explorer = Explorer {
            settings: ExplorerSettings::new(scenario.problem.kind()),
            scenario,
            run_id: 0,
            run,
            heuristic_class: HeuristicClass::Unknown,
            guarantee: None,
            pseudocode: None,
            has_drawable_state_space: OnceCell::new(),
            frame_data: FrameData::default(),
            is_frame_stale: false,
            line_steps: Vec::new(),
            theorems: TheoremState::default(),
            enumeration: SpaceEnumeration::default(),
            quiz: None,
            player: Player::default(),
            selection: SelectionState::default(),
            exclusive_expansions: None,
        };
        explorer.begin_run();
        explorer.refresh_frame();
        explorer
    }

    /// Replaces the run with a new one for `scenario`. The player keeps its target step.
    pub(super) fn restart(&mut self, mut scenario: Scenario) {
        self.run = Run::start(&mut scenario);
        if scenario.problem != self.scenario.problem || scenario.needs_python() {
            self.has_drawable_state_space.take();
        }
        self.scenario = scenario;
        self.begin_run();
    }

    /// Replaces the scenario with one that has the same run, such as one whose vertices have moved. If the run
    /// needs Python, only the code drafts may differ.
    pub(super) fn set_equivalent_scenario(&mut self, scenario: Scenario) {
        if self.scenario.needs_python() {
            self.scenario.code = scenario.code;
        } else {
            self.scenario = scenario;
        }
    }

    /// The Python job that the run is waiting for, or that it repeats.
    pub fn job(&self) -> Option<&JobHandle> {
        match &self.run {
            Err(error) if error.job().is_some() => error.job(),
            _ => self.scenario.job.0.as_ref(),
        }
    }

    pub fn is_awaiting_python(&self) -> bool {
        self.run().is_err_and(ScenarioError::is_awaiting_python)
    }

    /// Returns `true` if the run must start again, because its Python job has finished or has been queued again.
    fn should_retry(&self) -> bool {
        self.run().is_err_and(ScenarioError::should_retry) || self.job().is_some_and(JobHandle::is_replaced)
    }

    /// Resets what belongs to the previous run, and does one unit of work, which completes a small search.
    fn begin_run(&mut self) {
        let scenario = &self.scenario;
        self.run_id += 1;
        self.theorems.restart();
        self.enumeration = self.run.as_ref().map(|_| SpaceEnumeration::for_run(scenario)).unwrap_or_default();
        let config = scenario.search_config().ok().filter(|_| scenario.user_search.is_none());
        self.pseudocode = config.map(|config| Procedure::new(&config, scenario.textbook));
        self.set_heuristic_class(HeuristicClass::classify(&scenario.problem, scenario.effective_heuristic()));
        let selected = self.selection.selected.filter(|target| !matches!(target, SelectionTarget::Node(_)));
        self.selection = SelectionState { selected, ..SelectionState::default() };
        self.player.solution_index = 0;
        self.player.move_count = 0;
        self.player.is_playing = false;
        self.reset_quiz(self.quiz.is_some());
        if self.settings.view == View::Graph && !self.available_views().any(|view| view == View::Graph) {
            self.settings.view = View::Tree;
        }
        // A shared run has ended, but may have ended with an error.
        self.is_frame_stale = true;
        if self.is_searching() {
            self.advance();
        }
        self.finish_slice();
    }

    /// Starts predict mode with an empty score if `is_enabled`, and otherwise ends it.
    pub(super) fn reset_quiz(&mut self, is_enabled: bool) {
        self.quiz = (is_enabled && self.supports_prediction()).then(Quiz::default);
    }

    pub(super) fn set_heuristic_class(&mut self, heuristic_class: HeuristicClass) {
        let config = self.scenario.search_config().ok();
        let problem = self.enumeration.result().map_or(&self.scenario.problem, |enumerated| &enumerated.problem);
        self.guarantee = config.map(|config| Guarantee::new(problem, &config, &heuristic_class));
        self.heuristic_class = heuristic_class;
    }

    /// The whole state space, if the problem or the heuristic is written in Python.
    pub fn enumeration(&self) -> &SpaceEnumeration {
        &self.enumeration
    }

    /// The Python job for which the theorem checks wait, or that has failed.
    pub fn theorem_job(&self) -> Option<&JobHandle> {
        self.theorems.job()
    }

    pub(super) fn set_mode(&mut self, mode: ExplorerMode) {
        self.settings.mode = mode;
        self.refresh_theorem_results();
    }

    pub(super) fn is_frame_stale(&self) -> bool {
        self.is_frame_stale
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// Returns the problem's graph if its vertices are the search states.
    pub fn graph(&self) -> Option<&Rc<Graph>> {
        self.scenario.problem.state_graph()
    }

    /// Returns the graph to draw and edit, even if its vertices are not the search states.
    pub fn editable_graph(&self) -> Option<&Rc<Graph>> {
        self.scenario.problem.graph()
    }

    pub fn problem_metadata(&self) -> ProblemMetadata {
        self.scenario.problem.kind().metadata()
    }

    pub fn run(&self) -> Result<&Run, &ScenarioError> {
        self.run.as_ref()
    }

    fn user_search(&self) -> Option<&UserSearchState> {
        self.run().ok()?.user_search()
    }

    pub fn is_searching(&self) -> bool {
        self.run().is_ok_and(Run::is_searching)
    }

    /// Returns the current frame, or `None` if the scenario cannot run.
    pub fn frame(&self) -> Option<Frame<'_>> {
        Some(Frame { run: self.run().ok()?.timeline(), data: &self.frame_data })
    }

    pub fn frame_id(&self) -> FrameId {
        let is_last = self.frame().is_some_and(Frame::is_last);
        let has_comparison = self.comparison().is_some();
        FrameId {
            run_id: self.run_id,
            step: self.step().0,
            line_index: self.player.line_index,
            is_last,
            has_comparison,
        }
    }

    pub fn narrator(&self) -> Option<Narrator<'_>> {
        let narrator = Narrator::for_scenario(self.run().ok()?.timeline(), &self.scenario);
        let source_lines = self.user_search().map(UserSearchState::source_lines);
        Some(narrator.with_hidden_next_node(self.quiz.is_some()).with_source_lines(source_lines))
    }

    /// Returns the current line step, or `None` unless stepping by line.
    pub fn line_step(&self) -> Option<&LineStep> {
        self.line_steps.get(self.player.line_index?)
    }

    pub fn heuristic_class(&self) -> &HeuristicClass {
        &self.heuristic_class
    }

    /// What the algorithm guarantees. A user's search has no guarantee.
    pub fn guarantee(&self) -> Option<Guarantee> {
        self.guarantee.filter(|_| self.scenario.user_search.is_none())
    }

    pub fn pseudocode(&self) -> Option<&Procedure> {
        self.pseudocode.as_ref()
    }

    pub fn player(&self) -> &Player {
        &self.player
    }

    pub fn settings(&self) -> &ExplorerSettings {
        &self.settings
    }

    pub fn selection(&self) -> &SelectionState {
        &self.selection
    }

    /// Returns the quiz state, which is `Some` in predict mode.
    pub fn quiz(&self) -> Option<&Quiz> {
        self.quiz.as_ref()
    }
}

/// The work is the search, its comparison if it is a user's, its overview, the theorem checks if they are visible.
impl Task for Explorer {
    fn has_work(&self) -> bool {
        self.should_retry()
            || self.run().is_ok_and(Run::has_work)
            || self.enumeration.has_work()
            || self.shows_theorems() && self.theorems.has_work()
    }

    fn advance(&mut self) {
        if self.should_retry() {
            self.restart(self.scenario.clone());
            return;
        }
        match &mut self.run {
            Ok(run) if run.has_work() => {
                let was_searching = run.is_searching();
                let was_comparing = run.is_comparing();
                run.advance();
                self.is_frame_stale |= was_comparing && !run.is_comparing();
                let is_frame_final = self.frame_data.step == self.player.target_step && run.is_searching();
                self.is_frame_stale |= was_searching && !is_frame_final;
            }
            _ if self.enumeration.has_work() => {
                self.enumeration.advance();
                if let Some(enumerated) = self.enumeration.result() {
                    self.set_heuristic_class(enumerated.heuristic_class.clone());
                }
            }
            _ => {
                self.theorems.advance(&self.scenario);
                self.refresh_theorem_results();
            }
        }
    }

    fn finish_slice(&mut self) {
        if !std::mem::take(&mut self.is_frame_stale) {
            return;
        }
        if let Some(error) = self.run().ok().and_then(|run| scenario::find_run_error(run.timeline())) {
            self.run = Err(error);
        }
        self.refresh_frame();
    }
}
