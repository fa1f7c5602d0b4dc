//! A running or finished search, with the overview that is computed once for all its steps.

use super::user_search::UserSearchState;
use crate::layout::overview::Overview;
use crate::scenario::{Scenario, ScenarioError};
use crate::search::{NO_BUDGET, StopReason, Timeline};
use crate::task::{Task, WORK_UNIT};
use crate::trace::UserRun;
use std::rc::Rc;

pub struct Run {
    /// Shared only once the search has ended.
    timeline: Rc<dyn Timeline>,
    is_stopped: bool,
    overview: Option<Overview>,
    user_search: Option<Box<UserSearchState>>,
}

impl Run {
    /// Binds `scenario` to the result of its Python job, if it has one, and starts its search.
    pub(super) fn start(scenario: &mut Scenario) -> Result<Run, ScenarioError> {
        *scenario = scenario.bind_partial_search()?;
        let Some(user_run) = UserRun::from_scenario(scenario)? else {
            return Ok(Run::from_timeline(scenario.start_bound()?.into()));
        };
        let run = Run::from_timeline(user_run.start(scenario)?.into());
        Ok(Run { user_search: Some(Box::new(UserSearchState::new(scenario, user_run))), ..run })
    }

    pub(super) fn from_timeline(timeline: Rc<dyn Timeline>) -> Run {
        Run { timeline, is_stopped: false, overview: None, user_search: None }
    }

    pub fn timeline(&self) -> &dyn Timeline {
        &*self.timeline
    }

    /// Returns the overview, which is computed in the background after the search ends or is stopped.
    pub fn overview(&self) -> Option<&Overview> {
        self.overview.as_ref().filter(|overview| overview.is_ready())
    }

    pub fn is_searching(&self) -> bool {
        self.timeline.stop_reason().is_none() && !self.is_stopped
    }

    pub(super) fn user_search(&self) -> Option<&UserSearchState> {
        self.user_search.as_deref()
    }

    /// Returns `true` if a user's search has yet to be compared with its reference, and has not been stopped.
    pub fn is_comparing(&self) -> bool {
        !self.is_stopped && self.user_search().is_some_and(UserSearchState::is_comparing)
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    /// Returns twice the number of selected nodes if the search has reached `max_selected` or the work limit.
    pub(super) fn doubled_limit(&self) -> Option<u32> {
        if self.timeline.stop_reason() != Some(StopReason::Budget) {
            return None;
        }
        let doubled = (2 * self.timeline.totals().selected).max(1);
        Some(u32::try_from(doubled).unwrap_or(NO_BUDGET))
    }

    pub(super) fn stop(&mut self) {
        self.is_stopped |= self.is_searching();
    }

    /// Resumes the search, with `max_selected` as its new limit if that is given.
    pub(super) fn resume(&mut self, max_selected: Option<u32>) {
        if let Some(max_selected) = max_selected
            && let Some(timeline) = Rc::get_mut(&mut self.timeline)
        {
            timeline.set_budget(max_selected);
        }
        self.is_stopped = false;
        self.overview = None;
    }
}

impl Task for Run {
    fn has_work(&self) -> bool {
        self.overview().is_none()
    }

    fn advance(&mut self) {
        if self.is_searching()
            && let Some(timeline) = Rc::get_mut(&mut self.timeline)
        {
            timeline.advance(WORK_UNIT);
        } else if self.is_comparing()
            && let Some(user_search) = &mut self.user_search
        {
            user_search.advance_comparison(&*self.timeline);
        } else {
            let run = &*self.timeline;
            self.overview.get_or_insert_with(|| Overview::new(run)).advance(run, WORK_UNIT);
        }
    }
}
