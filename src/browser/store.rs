//! Owns one app's state, dispatches its actions and drives its background work.

use super::notifier::Notifier;
use super::scheduler;
use super::subscription::{Subscribers, Subscription};
use crate::i18n::Lang;
use crate::state::{Action, AppState};
use crate::task::Task;
use std::cell::{Cell, Ref, RefCell};
use std::rc::{Rc, Weak};

/// The interval between progress renders during a long search.
const PROGRESS_MILLIS: f64 = 120.0;

thread_local! {
    static HAS_PANICKED: Cell<bool> = const { Cell::new(false) };
    static STORES: RefCell<Vec<Weak<Shared>>> = RefCell::default();
}

/// Stops every store from changing or saving its state, which a panic may have left inconsistent.
pub fn halt_all() {
    HAS_PANICKED.set(true);
}

pub(super) fn is_halted() -> bool {
    HAS_PANICKED.get()
}

fn list_stores() -> Vec<Store> {
    STORES.with_borrow_mut(|stores| {
        stores.retain(|store| store.strong_count() > 0);
        stores.iter().filter_map(Weak::upgrade).map(Store).collect()
    })
}

/// Resumes the background work of every store, after a Python job that they may be waiting for has changed.
pub(super) fn wake_all() {
    for store in list_stores() {
        if !is_halted() {
            store.start_work();
            store.notify_listeners();
        }
    }
}

/// Returns the language of the page's first app.
pub(super) fn read_page_lang() -> Lang {
    list_stores().first().map(|store| store.read().lang()).unwrap_or_default()
}

type Watcher = Rc<dyn Fn(&Store)>;

struct Shared {
    state: RefCell<AppState>,
    subscribers: Subscribers,
    watchers: RefCell<Vec<Watcher>>,
    is_task_running: Cell<bool>,
    is_visible: Cell<bool>,
    /// The number of page API calls that are awaiting background work.
    waiter_count: Cell<u32>,
    /// Wakes those calls while there is no work, as when the state is waiting for Python.
    change_notifier: Notifier,
}

#[derive(Clone)]
pub struct Store(Rc<Shared>);

impl PartialEq for Store {
    fn eq(&self, other: &Store) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Store {
    pub fn new(state: AppState) -> Store {
        let store = Store(Rc::new(Shared {
            state: state.into(),
            subscribers: Subscribers::default(),
            watchers: RefCell::default(),
            is_task_running: false.into(),
            is_visible: true.into(),
            waiter_count: 0.into(),
            change_notifier: Notifier::default(),
        }));
        STORES.with_borrow_mut(|stores| stores.push(Rc::downgrade(&store.0)));
        store.start_work();
        store
    }

    /// Borrows the state. The borrow must not be held across a dispatch or an await.
    pub fn read(&self) -> Ref<'_, AppState> {
        self.0.state.borrow()
    }

    /// Returns a subscription that calls `on_change` after a change to the features that it depends on.
    pub fn subscribe(&self, on_change: Box<dyn Fn()>) -> Rc<Subscription> {
        self.0.subscribers.add(on_change)
    }

    /// Calls `watcher` after each change, until the store is closed.
    pub fn watch(&self, watcher: impl Fn(&Store) + 'static) {
        self.0.watchers.borrow_mut().push(Rc::new(watcher));
    }

    /// Removes all listeners and stops background work, when the app is unmounted.
    pub fn close(&self) {
        self.0.subscribers.clear();
        self.0.watchers.take();
        self.0.is_visible.set(false);
    }

    pub fn dispatch(&self, action: impl Into<Action>) {
        self.dispatch_action(action.into());
    }

    fn dispatch_action(&self, action: Action) {
        if !is_halted() {
            self.0.state.borrow_mut().update(action);
            self.start_work();
            self.notify_listeners();
        }
    }

    /// Calls [`AppState::flush_records`], and renders only if that changes the storage error.
    pub fn flush_records(&self) {
        let previous_error = self.read().records().error();
        self.0.state.borrow_mut().flush_records();
        if previous_error != self.read().records().error() {
            self.notify_listeners();
        }
    }

    pub fn is_visible(&self) -> bool {
        self.0.is_visible.get()
    }

    /// Sets whether the app is in the viewport. Outside it, the app neither searches nor plays.
    pub fn set_visible(&self, is_visible: bool) {
        if self.0.is_visible.replace(is_visible) != is_visible && !is_halted() {
            self.start_work();
            self.notify_listeners();
        }
    }

    /// Runs background work, even outside the viewport, until `is_waiting` returns `false`.
    pub async fn wait_while(&self, is_waiting: impl Fn(&AppState) -> bool) {
        self.0.waiter_count.update(|count| count + 1);
        self.start_work();
        self.notify_listeners();
        while !is_halted() && is_waiting(&self.read()) {
            if self.should_work() {
                scheduler::yield_now().await;
            } else {
                self.0.change_notifier.wait_for_change(self.0.change_notifier.revision()).await;
            }
        }
        self.0.waiter_count.update(|count| count - 1);
    }

    fn notify_listeners(&self) {
        self.0.change_notifier.notify();
        self.0.subscribers.notify(&self.0.state);
        let watchers = self.0.watchers.borrow().clone();
        for watcher in &watchers {
            watcher(self);
        }
    }

    fn should_work(&self) -> bool {
        !is_halted() && (self.is_visible() || self.0.waiter_count.get() > 0) && self.read().has_work()
    }

    /// Runs one slice synchronously, so that a short search ends before the next render, and schedules the rest.
    fn start_work(&self) {
        if self.0.is_task_running.get() || !self.should_work() {
            return;
        }
        self.0.state.borrow_mut().run_slice(scheduler::start_time_slice());
        self.0.is_task_running.set(true);
        wasm_bindgen_futures::spawn_local(self.clone().run_background_work());
    }

    async fn run_background_work(self) {
        let mut last_render_time = scheduler::now();
        while self.should_work() {
            scheduler::yield_now().await;
            let was_searching = self.read().explorer().is_searching();
            self.0.state.borrow_mut().run_slice(scheduler::start_time_slice());
            let needs_render = !self.read().has_work() || was_searching != self.read().explorer().is_searching();
            if needs_render || scheduler::now() - last_render_time > PROGRESS_MILLIS {
                last_render_time = scheduler::now();
                self.notify_listeners();
            }
        }
        self.0.is_task_running.set(false);
    }
}
