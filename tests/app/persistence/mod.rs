//! Whatever a user authored survives a reload, a restart, a stale tab and failing storage.

mod assignment_drafts;
mod compatibility;
mod documents;
mod random_edits;

use crate::driver::Driver;
use searchlab::homework::Assignment;
use searchlab::i18n::Lang;
use searchlab::state::homework::{EditorAction, HomeworkAction};
use searchlab::state::import::{ImportAction, InputFile};
use searchlab::state::library::LibraryEntry;
use searchlab::state::storage::{MemoryStorage, Storage, StorageError};
use searchlab::state::{Action, AppState, UrlParams, library};
use std::cell::Cell;
use std::rc::Rc;

/// Storage whose writes fail while `error` is set.
#[derive(Default)]
pub struct FallibleStorage {
    memory: MemoryStorage,
    pub error: Cell<Option<StorageError>>,
}

impl Storage for FallibleStorage {
    fn get(&self, key: &str) -> Option<String> {
        self.memory.get(key)
    }

    fn set(&self, key: &str, text: &str) -> Result<(), StorageError> {
        self.error.get().map_or_else(|| self.memory.set(key, text), Err)
    }

    fn remove(&self, key: &str) {
        self.memory.remove(key);
    }

    fn keys(&self, prefix: &str) -> Vec<String> {
        self.memory.keys(prefix)
    }
}

/// A clock that advances by one millisecond at each reading.
fn read_clock() -> f64 {
    thread_local!(static TIME: Cell<f64> = const { Cell::new(1.8e12) });
    TIME.replace(TIME.get() + 1.0)
}

/// One browser tab. It receives no storage events unless a test sends `Action::SyncStorage`.
struct BrowserTab {
    driver: Driver,
    shared_storage: Rc<FallibleStorage>,
    tab_storage: Rc<MemoryStorage>,
}

impl BrowserTab {
    fn open(shared_storage: &Rc<FallibleStorage>, address: &str) -> BrowserTab {
        let mut tab = BrowserTab::create(shared_storage, Rc::default());
        tab.dispatch(Action::Navigate(UrlParams::parse(address)));
        tab
    }

    fn create(shared_storage: &Rc<FallibleStorage>, tab_storage: Rc<MemoryStorage>) -> BrowserTab {
        let state = AppState::new(Lang::En)
            .with_shared_storage(shared_storage.clone(), read_clock)
            .with_tab_storage(tab_storage.clone());
        BrowserTab { driver: Driver(state), shared_storage: shared_storage.clone(), tab_storage }
    }

    /// Reloads without the `pagehide` flush, as after a crash.
    fn reload(&mut self) -> &mut BrowserTab {
        let autosave = self.state().to_autosave();
        *self = BrowserTab::create(&self.shared_storage, self.tab_storage.clone());
        self.dispatch(Action::NavigateWithAutosave(UrlParams::default(), autosave))
    }

    fn state(&self) -> &AppState {
        &self.driver.0
    }

    fn dispatch(&mut self, action: Action) -> &mut BrowserTab {
        self.driver.dispatch(action);
        self
    }

    fn dispatch_homework(&mut self, action: HomeworkAction) -> &mut BrowserTab {
        self.dispatch(Action::Homework(action))
    }

    fn dispatch_editor(&mut self, action: EditorAction) -> &mut BrowserTab {
        self.dispatch_homework(HomeworkAction::Editor(action))
    }

    fn import_graph(&mut self, text: &str) -> &mut BrowserTab {
        self.dispatch(Action::Import(ImportAction::OpenFiles(vec![InputFile::from_pasted_text(text)])));
        self.dispatch(Action::Import(ImportAction::Accept))
    }

    fn open_draft(&self) -> Rc<Assignment> {
        self.state().homework().editor.as_ref().unwrap().draft.clone()
    }

    fn list_entries(&self) -> Vec<LibraryEntry> {
        library::list_entries(self.state().records(), self.state().document())
    }
}
