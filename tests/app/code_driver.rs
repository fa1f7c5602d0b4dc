//! Drives the Code tab, and answers its Python jobs in place of the sandbox.

use crate::driver::Driver;
use searchlab::i18n::Lang;
use searchlab::python::{ExpansionRecord, JobEnd, JobUpdate};
use searchlab::state::code::{CodeAction, CodePane, LineMarks, read_text};
use searchlab::state::import::{ImportAction, InputFile};
use searchlab::state::library::list_entries;
use searchlab::state::storage::MemoryStorage;
use searchlab::state::{Action, AppState, UrlParams, find_visible_explorer};
use searchlab::task::Task;
use std::cell::Cell;
use std::rc::Rc;

/// A search whose text does not matter to the test.
pub const OWN_SEARCH: &str = "def search(problem):\n    return None\n";

thread_local! {
    /// In milliseconds since 1970.
    static TIME: Cell<f64> = const { Cell::new(1.8e12) };
}

pub fn advance_clock(millis: f64) {
    TIME.set(TIME.get() + millis);
}

/// Opens `address` in an app with empty storage, whose clock moves only by [`advance_clock`].
pub fn open_address(address: &str) -> Driver {
    let state = AppState::new(Lang::En).with_shared_storage(Rc::new(MemoryStorage::default()), || TIME.get());
    let mut driver = Driver(state);
    driver.dispatch(Action::Navigate(UrlParams::parse(address)));
    driver
}

pub fn open_romania() -> Driver {
    open_address("example=romania&tab=code")
}

impl Driver {
    pub fn editor_text(&self) -> String {
        let file = self.0.code_state().visible_file(self.0.scenario());
        read_text(self.0.scenario(), &file, self.0.lang()).to_string()
    }

    pub fn set_text(&mut self, text: &str) -> &mut Driver {
        self.dispatch(CodeAction::SetText(text.into()))
    }

    /// Appends `text` to the editor's, one character every 100 ms.
    pub fn type_text(&mut self, text: &str) -> &mut Driver {
        for character in text.chars() {
            advance_clock(100.0);
            self.set_text(&format!("{}{character}", self.editor_text()));
        }
        self
    }

    pub fn show_pane(&mut self, pane: CodePane) -> &mut Driver {
        self.dispatch(CodeAction::ShowPane(pane))
    }

    /// Drops a file for each `(name, text)`.
    pub fn drop_files(&mut self, files: &[(&str, &str)]) -> &mut Driver {
        let files = files.iter().map(|&(name, text)| InputFile::new(Some(name.into()), Ok(text.into())));
        self.dispatch(Action::Import(ImportAction::OpenFiles(files.collect())))
    }

    pub fn format_notice(&self) -> String {
        self.0.notice().map(|notice| notice.text(Lang::En)).unwrap_or_default()
    }

    /// Returns the scenario file of each library entry.
    pub fn list_library_files(&mut self) -> Vec<String> {
        self.0.flush_records();
        let entries = list_entries(self.0.records(), self.0.document());
        entries.iter().map(|entry| entry.snapshot.scenario.as_ref().unwrap().to_json()).collect()
    }

    pub fn line_marks(&self) -> LineMarks {
        let file = self.0.code_state().visible_file(self.0.scenario());
        LineMarks::new(self.0.scenario(), find_visible_explorer(&self.0), &file)
    }

    /// Finishes the visible run's job with `end`, after it has expanded the graph vertices `names` at `line`.
    pub fn finish_job(&mut self, names: &[&str], line: u32, end: JobEnd) -> &mut Driver {
        let expansions = self.find_states(names).into_iter().map(|state| ExpansionRecord { state, line }).collect();
        let update = JobUpdate { expansions, output: "printed\n".into(), end: Some(end), ..JobUpdate::default() };
        find_visible_explorer(&self.0).job().unwrap().apply_update(update).unwrap();
        self.0.run_to_completion();
        self
    }

    pub fn find_states(&self, names: &[&str]) -> Vec<searchlab::search::StateId> {
        let graph = find_visible_explorer(&self.0).graph().unwrap();
        let find_vertex = |name: &&str| graph.vertex_ids().find(|id| graph.vertices[id.index()].name == *name);
        names.iter().map(|name| find_vertex(name).unwrap().state()).collect()
    }
}
