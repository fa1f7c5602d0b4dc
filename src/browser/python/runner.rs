//! Starts the runtime on first need, and runs one job at a time.

use super::sandbox::Sandbox;
use super::window_name_storage::WindowNameStorage;
use crate::browser::assets::{Asset, load_asset};
use crate::browser::notifier::Notifier;
use crate::browser::storage::StorageArea;
use crate::browser::{scheduler, store};
use crate::i18n::Message;
use crate::python::supervisor::{JobSupervisor, WorkerAction, WorkerMessage};
use crate::python::{self, JobHandle, PythonFailure};
use crate::state::rerun_guard::RerunGuard;
use gloo::timers::callback::Interval;
use gloo::utils::document;
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use wasm_bindgen_futures::spawn_local;

const WATCHDOG_TICK_MILLIS: u32 = 200;
/// The watchdog's clock runs at this rate in a hidden tab, whose worker may get little processor time.
const HIDDEN_CLOCK_RATE: f64 = 0.25;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum RuntimeStatus {
    #[default]
    NotStarted,
    /// With the downloaded fraction, from 0 to 1.
    Downloading(f64),
    Starting,
    Ready,
}

struct RunningJob {
    supervisor: JobSupervisor,
    _watchdog_timer: Interval,
}

struct Runner {
    status: RuntimeStatus,
    /// `Some` if `status` is `Ready`.
    sandbox: Option<Sandbox>,
    pending_jobs: VecDeque<JobHandle>,
    running_job: Option<RunningJob>,
    rerun_guard: RerunGuard,
}

thread_local! {
    static RUNNER: RefCell<Runner> = RefCell::new(Runner::new());
    static STATUS_NOTIFIER: Rc<Notifier> = Rc::default();
    static IS_UPDATE_SCHEDULED: Cell<bool> = const { Cell::new(false) };
}

impl Runner {
    fn new() -> Runner {
        Runner {
            status: RuntimeStatus::NotStarted,
            sandbox: None,
            pending_jobs: VecDeque::new(),
            running_job: None,
            rerun_guard: RerunGuard::load(vec![
                Rc::new(StorageArea::Local),
                Rc::new(StorageArea::Session),
                Rc::new(WindowNameStorage),
            ]),
        }
    }

    /// Takes the newly requested jobs, and drops the pending ones that were stopped or abandoned.
    fn collect_jobs(&mut self) {
        while let Some(job) = python::take_next_job() {
            if self.rerun_guard.is_blocked(&job) {
                job.fail(PythonFailure::NotRerun);
            } else {
                self.pending_jobs.push_back(job);
            }
        }
        for job in &self.pending_jobs {
            if job.failure() == Some(&PythonFailure::Stopped) && !job.is_replaced() {
                self.rerun_guard.insert_job(job);
            }
        }
        self.pending_jobs.retain(|job| !job.is_finished() && !job.is_abandoned());
    }

    fn start_next_job(&mut self) {
        if self.running_job.is_some() || self.pending_jobs.is_empty() {
            return;
        }
        let Some(sandbox) = &mut self.sandbox else {
            self.start_runtime();
            return;
        };
        let Some(job) = self.pending_jobs.pop_front() else { return };
        self.rerun_guard.insert_job(&job);
        let supervisor = JobSupervisor::new(job, store::read_page_lang(), sandbox.has_run_job());
        sandbox.run_job(supervisor.job().job());
        self.running_job = Some(RunningJob { supervisor, _watchdog_timer: start_watchdog_timer() });
    }

    fn start_runtime(&mut self) {
        if self.status == RuntimeStatus::NotStarted {
            self.status = RuntimeStatus::Downloading(0.0);
            spawn_local(async {
                let result = load_sandbox().await;
                RUNNER.with_borrow_mut(|runner| runner.finish_start(result));
                schedule_update();
            });
        }
    }

    fn finish_start(&mut self, result: Result<Sandbox, Message>) {
        match result {
            Ok(sandbox) => {
                self.status = RuntimeStatus::Ready;
                self.sandbox = Some(sandbox);
            }
            Err(cause) => {
                self.status = RuntimeStatus::NotStarted;
                for job in self.pending_jobs.drain(..) {
                    job.fail(PythonFailure::Runtime(cause.text(store::read_page_lang())));
                }
            }
        }
    }

    fn terminate_sandbox(&mut self) {
        self.sandbox = None;
        self.status = RuntimeStatus::NotStarted;
    }

    /// Passes an event to the running job's supervisor through `handle_event`, and does what that decides.
    fn supervise_job(&mut self, handle_event: impl FnOnce(&mut JobSupervisor) -> WorkerAction) {
        let Some(RunningJob { supervisor, .. }) = &mut self.running_job else { return };
        let was_finished = supervisor.job().is_finished();
        let action = handle_event(supervisor);
        let has_just_finished = !was_finished && supervisor.job().is_finished();
        if !has_just_finished && action == WorkerAction::Wait {
            return;
        }
        schedule_update();
        self.rerun_guard.release_job(supervisor.job());
        match action {
            WorkerAction::Wait => return,
            WorkerAction::ReplaceAndRequeue => self.pending_jobs.push_front(supervisor.job().clone()),
            WorkerAction::Reuse | WorkerAction::Replace => {}
        }
        self.running_job = None;
        if action != WorkerAction::Reuse {
            self.terminate_sandbox();
            self.start_runtime();
        }
    }

    fn receive_message(&mut self, message: WorkerMessage) {
        if self.running_job.is_some() {
            self.supervise_job(|supervisor| supervisor.receive_message(message));
        } else if self.sandbox.is_some() {
            // Only code that an earlier job left running can send a message now.
            self.terminate_sandbox();
            schedule_update();
        }
    }
}

fn start_watchdog_timer() -> Interval {
    let mut previous_time = scheduler::now();
    Interval::new(WATCHDOG_TICK_MILLIS, move || {
        let time = scheduler::now();
        let interval_millis = (time - previous_time) * if document().hidden() { HIDDEN_CLOCK_RATE } else { 1.0 };
        previous_time = time;
        RUNNER.with_borrow_mut(|runner| runner.supervise_job(|supervisor| supervisor.tick(interval_millis)));
    })
}

async fn load_sandbox() -> Result<Sandbox, Message> {
    let asset = load_asset(Asset::Python, |fraction| set_status(RuntimeStatus::Downloading(fraction))).await?;
    set_status(RuntimeStatus::Starting);
    Sandbox::start(asset, |message| RUNNER.with_borrow_mut(|runner| runner.receive_message(message))).await
}

fn set_status(status: RuntimeStatus) {
    RUNNER.with_borrow_mut(|runner| runner.status = status);
    STATUS_NOTIFIER.with(|notifier| notifier.notify());
}

/// Starts the next job and wakes whatever waits for one. That happens in a microtask, when no state is borrowed.
fn schedule_update() {
    if IS_UPDATE_SCHEDULED.replace(true) {
        return;
    }
    spawn_local(async {
        IS_UPDATE_SCHEDULED.set(false);
        if store::is_halted() {
            return;
        }
        RUNNER.with_borrow_mut(|runner| {
            runner.collect_jobs();
            runner.start_next_job();
        });
        STATUS_NOTIFIER.with(|notifier| notifier.notify());
        store::wake_all();
    });
}

/// Makes the page run the Python jobs that are requested. Call it once, when the page loads.
pub fn install_runner() {
    // The rerun guard must read its records now.
    RUNNER.with(|_| {});
    python::set_request_listener(schedule_update);
}

pub fn read_status() -> RuntimeStatus {
    RUNNER.with_borrow(|runner| runner.status)
}

/// Returns a number that changes whenever the runtime's status changes or a job is queued or finishes.
pub fn read_status_revision() -> u32 {
    STATUS_NOTIFIER.with(|notifier| notifier.revision())
}

/// Waits until [`read_status_revision`] differs from `seen_revision`.
pub async fn wait_for_status_change(seen_revision: u32) {
    STATUS_NOTIFIER.with(Rc::clone).wait_for_change(seen_revision).await;
}

/// Waits until `job` has finished.
pub async fn wait_for_job(job: &JobHandle) {
    while !job.is_finished() {
        wait_for_status_change(read_status_revision()).await;
    }
}
