//! Drives an `AppState` by actions, and formats what it displays.

use searchlab::i18n::Lang;
use searchlab::scenario::{Example, Scenario};
use searchlab::search::{Frame, NodeId};
use searchlab::state::{Action, AppState, Edit, ExplorerAction, UrlParams};
use searchlab::task::Task;

pub struct Driver(pub AppState);

impl Driver {
    pub fn open_example(example: &str) -> Driver {
        let mut driver = Driver(AppState::new(Lang::En));
        driver.dispatch(Action::OpenExample(Example::find(example).unwrap()));
        driver
    }

    pub fn navigate(address: &str) -> Driver {
        let mut driver = Driver(AppState::new(Lang::En));
        driver.dispatch(Action::Navigate(UrlParams::parse(address)));
        driver
    }

    pub fn load_scenario(json: &str) -> Driver {
        let mut driver = Driver(AppState::new(Lang::En));
        driver.dispatch(Action::Open(Scenario::from_json(json).unwrap()));
        driver
    }

    /// Applies `action` and completes the background work.
    pub fn dispatch(&mut self, action: impl Into<Action>) -> &mut Driver {
        self.0.update(action);
        self.0.run_to_completion();
        self
    }

    pub fn apply_edit(&mut self, edit: Edit) -> &mut Driver {
        self.dispatch(Action::Edit(edit))
    }

    pub fn seek_end(&mut self) -> &mut Driver {
        self.dispatch(ExplorerAction::Seek(u32::MAX))
    }

    /// Clicks on the first entry of that name on OPEN.
    pub fn pick_node(&mut self, name: &str) -> &mut Driver {
        let frame = self.frame();
        let id = frame.open_rows(0..usize::MAX).into_iter().find(|&id| frame.run.node_name(id) == name).unwrap();
        self.dispatch(ExplorerAction::Activate(id))
    }

    pub fn frame(&self) -> Frame<'_> {
        self.0.explorer().frame().unwrap()
    }

    pub fn step(&self) -> u32 {
        self.0.explorer().position().0
    }

    fn format_rows(&self, ids: impl IntoIterator<Item = NodeId>) -> String {
        let row = |id| format!("{} {}", self.frame().run.node_name(id), self.frame().node(id).key);
        ids.into_iter().map(row).collect::<Vec<_>>().join(", ")
    }

    pub fn format_open(&self) -> String {
        self.format_rows(self.frame().open_rows(0..usize::MAX))
    }

    pub fn format_closed(&self) -> String {
        self.format_rows((0..self.frame().counts().selected as usize).map(|row| self.frame().run.closed_node(row)))
    }

    pub fn format_result(&self) -> String {
        self.0.explorer().summary().map(|summary| summary.message.text(Lang::En)).unwrap_or_default()
    }

    /// Formats the narration, the tables and the counts.
    pub fn format_screen(&self) -> String {
        let message = [Lang::En, Lang::Zh].map(|lang| self.0.explorer().narration().text(lang));
        format!(
            "{} | {} | {:?} | {:?} | {message:?}",
            self.format_open(),
            self.format_closed(),
            self.frame().counts(),
            self.0.explorer().highlighted_line()
        )
    }
}

pub fn format_puzzle_scenario(start: &str, goal: &str, strategy: &str) -> String {
    let problem = format!(r#"{{"kind": "puzzle", "start": "{start}", "goal": "{goal}"}}"#);
    format!(r#"{{"version": 1, "problem": {problem}, "strategy": {strategy}}}"#)
}
