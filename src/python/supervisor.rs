//! Supervises one job in the sandbox's worker: checks the worker's messages, which are untrusted, and enforces the
//! limits that the worker cannot enforce from inside.

use super::{InvalidUpdate, JobHandle, JobUpdate, Limit, PythonFailure, limits};
use crate::i18n::{Lang, Message};

/// The maximum size of one update. Decoding it can take ten times as much memory.
pub const MAX_UPDATE_BYTES: usize = 16_000_000;
const MAX_UPDATE_COUNT: u32 = 200_000;
/// The maximum size of an encoded failure, whose text the page displays.
const MAX_FAILURE_BYTES: usize = 500_000;
const MAX_CRASH_DETAIL_CHARACTERS: usize = 200;

/// The time that the worker has to report a time limit itself, which gives the line that was running.
const LIMIT_GRACE_MILLIS: f64 = 2_500.0;
/// The time that a job which is no longer needed has to end, which saves starting another worker.
const ABANDON_GRACE_MILLIS: f64 = 1_000.0;
/// A longer interval between two ticks means that the computer slept or the page was blocked or throttled.
const MAX_TICK_MILLIS: f64 = 1_000.0;

/// A message from the worker during a job.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WorkerMessage {
    /// The worker has received the job.
    Started,
    /// An encoded [`JobUpdate`].
    Update(Vec<u8>),
    /// An update of more than [`MAX_UPDATE_BYTES`], which was not read.
    OversizedUpdate,
    /// The worker can take another job.
    Idle,
    /// The worker had an uncaught error with this text.
    Crashed(String),
    Invalid,
}

/// What must happen to the worker next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WorkerAction {
    /// It is still running the job.
    Wait,
    /// The job has finished, and the worker can take another.
    Reuse,
    /// The job has finished or is abandoned, and the worker must be terminated.
    Replace,
    /// Code that an earlier job left running kept the worker from starting this job, which needs a new worker.
    ReplaceAndRequeue,
}

pub struct JobSupervisor {
    job: JobHandle,
    /// The language of the causes in [`PythonFailure::Runtime`].
    lang: Lang,
    is_worker_reused: bool,
    has_started: bool,
    elapsed_millis: f64,
    silent_millis: f64,
    abandoned_millis: f64,
    update_count: u32,
    memory_bytes: u64,
    output_character_count: usize,
}

/// Returns an estimate of the memory that the page needs for the records of `update`, apart from their text.
fn estimate_record_bytes(update: &JobUpdate) -> u64 {
    let table_entry_count = update.actions.len() + update.estimates.len() + update.problem_estimates.len();
    let list_item_count = update.edges.len() + update.expansions.len();
    128 * update.states.len() as u64 + 40 * table_entry_count as u64 + 24 * list_item_count as u64
}

fn is_failure_oversized(update: &JobUpdate) -> bool {
    let Some(end) = &update.end else { return false };
    !postcard::to_vec(&(&end.failure, &end.return_location)).is_ok_and(|bytes| bytes.len() <= MAX_FAILURE_BYTES)
}

impl JobSupervisor {
    /// Supervises `job`, which was just sent to a worker. `is_worker_reused` is `true` if that has run another job.
    pub fn new(job: JobHandle, lang: Lang, is_worker_reused: bool) -> JobSupervisor {
        JobSupervisor {
            job,
            lang,
            is_worker_reused,
            has_started: false,
            elapsed_millis: 0.0,
            silent_millis: 0.0,
            abandoned_millis: 0.0,
            update_count: 0,
            memory_bytes: 0,
            output_character_count: 0,
        }
    }

    pub fn job(&self) -> &JobHandle {
        &self.job
    }

    pub fn receive_message(&mut self, message: WorkerMessage) -> WorkerAction {
        match message {
            WorkerMessage::Started if !self.has_started => {
                self.has_started = true;
                self.silent_millis = 0.0;
                WorkerAction::Wait
            }
            _ if !self.has_started && self.is_worker_reused => WorkerAction::ReplaceAndRequeue,
            WorkerMessage::Update(bytes) => match self.apply_update(&bytes) {
                Ok(()) => WorkerAction::Wait,
                Err(failure) => self.fail_job(failure),
            },
            WorkerMessage::OversizedUpdate => self.fail_job(PythonFailure::Limit(Limit::Memory, None)),
            WorkerMessage::Idle if self.job.is_finished() => match self.job.failure() {
                // Wasm memory never shrinks, and a crashed interpreter cannot be used again.
                Some(PythonFailure::Limit(Limit::Memory, _) | PythonFailure::Runtime(_)) => WorkerAction::Replace,
                _ => WorkerAction::Reuse,
            },
            WorkerMessage::Crashed(text) => {
                let detail: String = text.chars().take(MAX_CRASH_DETAIL_CHARACTERS).collect();
                let cause = Message::new("sandbox.crashed").with("detail", detail);
                self.fail_job(PythonFailure::Runtime(cause.text(self.lang)))
            }
            WorkerMessage::Started | WorkerMessage::Idle | WorkerMessage::Invalid => {
                self.fail_job(self.describe_invalid_message())
            }
        }
    }

    /// Advances the watchdog by `interval_millis`, the time since the previous tick, and checks the time limits.
    pub fn tick(&mut self, interval_millis: f64) -> WorkerAction {
        let interval_millis = interval_millis.clamp(0.0, MAX_TICK_MILLIS);
        self.elapsed_millis += interval_millis;
        self.silent_millis += interval_millis;
        self.abandoned_millis = if self.job.is_abandoned() { self.abandoned_millis + interval_millis } else { 0.0 };

        let is_stopped = self.job.failure() == Some(&PythonFailure::Stopped);
        if self.abandoned_millis > ABANDON_GRACE_MILLIS || is_stopped && self.elapsed_millis > ABANDON_GRACE_MILLIS {
            return WorkerAction::Replace;
        }
        let exceeds = |millis: f64, seconds: u32| millis > f64::from(seconds) * 1_000.0 + LIMIT_GRACE_MILLIS;
        if exceeds(self.silent_millis, limits::MAX_STALL_SECONDS) {
            if !self.has_started && self.is_worker_reused {
                return WorkerAction::ReplaceAndRequeue;
            }
            return self.fail_job(PythonFailure::Limit(Limit::Stall, None));
        }
        if exceeds(self.elapsed_millis, limits::MAX_JOB_SECONDS) {
            return self.fail_job(PythonFailure::Limit(Limit::Time, None));
        }
        WorkerAction::Wait
    }

    fn apply_update(&mut self, bytes: &[u8]) -> Result<(), PythonFailure> {
        self.update_count += 1;
        if self.update_count > MAX_UPDATE_COUNT {
            return Err(self.describe_invalid_message());
        }
        // The updates of a finished job are ignored, and must not keep the worker alive.
        if self.job.is_finished() {
            return Ok(());
        }
        self.silent_millis = 0.0;
        let update = JobUpdate::from_bytes(bytes).filter(|update| !is_failure_oversized(update));
        let update = update.ok_or_else(|| self.describe_invalid_message())?;

        self.memory_bytes += bytes.len() as u64 + estimate_record_bytes(&update);
        if self.memory_bytes > u64::from(limits::MAX_MEMORY_MEGABYTES) * 1_000_000 {
            return Err(PythonFailure::Limit(Limit::Memory, None));
        }
        self.output_character_count += update.output.chars().count();
        if self.output_character_count > limits::MAX_OUTPUT_CHARACTERS as usize {
            return Err(PythonFailure::Limit(Limit::Output, None));
        }
        self.job.apply_update(update).map_err(|InvalidUpdate| self.describe_invalid_message())
    }

    fn describe_invalid_message(&self) -> PythonFailure {
        PythonFailure::Runtime(Message::new("sandbox.invalid_message").text(self.lang))
    }

    fn fail_job(&self, failure: PythonFailure) -> WorkerAction {
        self.job.fail(failure);
        WorkerAction::Replace
    }
}
