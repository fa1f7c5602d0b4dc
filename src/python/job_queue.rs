//! The queue of jobs that wait for the sandbox, and the cache of finished ones. All apps on a page share them.

use super::{InvalidUpdate, Job, JobEnd, JobResult, JobUpdate, PythonFailure};
use rustc_hash::FxHashMap;
use siphasher::sip128::SipHasher13;
use std::cell::{OnceCell, RefCell};
use std::collections::VecDeque;
use std::fmt;
use std::rc::{Rc, Weak};

/// The limits on finished jobs that are kept although nothing holds them, so that undo does not run Python again.
const MAX_CACHED_JOBS: usize = 64;
const MAX_CACHED_RECORDS: usize = 1_000_000;

struct JobState {
    job: Job,
    digest: u128,
    is_explicit: bool,
    partial_result: RefCell<JobResult>,
    result: OnceCell<Rc<JobResult>>,
    /// The job that [`retry_job`] started in place of this one.
    replacement: OnceCell<JobHandle>,
}

/// Keeps a job, and later its result, alive. An unfinished job is abandoned when its last handle is dropped.
#[derive(Clone)]
pub struct JobHandle(Rc<JobState>);

impl PartialEq for JobHandle {
    fn eq(&self, other: &JobHandle) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for JobHandle {}

impl fmt::Debug for JobHandle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "JobHandle({:032x})", self.digest())
    }
}

#[derive(Default)]
struct JobQueue {
    by_digest: FxHashMap<u128, Weak<JobState>>,
    waiting: VecDeque<Weak<JobState>>,
    /// Oldest first.
    finished: VecDeque<JobHandle>,
    listener: Option<Rc<dyn Fn()>>,
}

thread_local! {
    static QUEUE: RefCell<JobQueue> = RefCell::default();
}

impl JobHandle {
    pub fn job(&self) -> &Job {
        &self.0.job
    }

    /// A hash of the job, which is the same after a reload.
    pub fn digest(&self) -> u128 {
        self.0.digest
    }

    /// Whether the user asked for this job through [`retry_job`], so that it runs even if it failed before.
    pub fn is_explicit(&self) -> bool {
        self.0.is_explicit
    }

    /// Returns `None` until the job has finished.
    pub fn result(&self) -> Option<&Rc<JobResult>> {
        self.0.result.get()
    }

    pub fn is_finished(&self) -> bool {
        self.result().is_some()
    }

    pub fn failure(&self) -> Option<&PythonFailure> {
        self.result()?.failure()
    }

    /// Returns `true` once [`retry_job`] has been called on this job. Its holders should then request it again.
    pub fn is_replaced(&self) -> bool {
        self.0.replacement.get().is_some()
    }

    /// Returns `true` if this is the only handle of the job.
    pub fn is_abandoned(&self) -> bool {
        Rc::strong_count(&self.0) == 1
    }

    /// Adds `update` to the result, and finishes the job if it is the last. Does nothing to a finished job.
    pub fn apply_update(&self, mut update: JobUpdate) -> Result<(), InvalidUpdate> {
        if self.is_finished() {
            return Ok(());
        }
        let end = update.end.take();
        self.0.partial_result.borrow_mut().apply(update)?;
        if let Some(end) = end {
            self.finish(end);
        }
        Ok(())
    }

    /// Finishes the job with `failure` and what it has recorded so far. Does nothing to a finished job.
    pub fn fail(&self, failure: PythonFailure) {
        self.finish(JobEnd { failure: Some(failure), ..JobEnd::default() });
    }

    /// Stops the job at the user's request.
    pub fn cancel(&self) {
        self.fail(PythonFailure::Stopped);
        notify_listener();
    }

    fn finish(&self, end: JobEnd) {
        if self.is_finished() {
            return;
        }
        self.0.result.get_or_init(|| Rc::new(JobResult { end, ..self.0.partial_result.take() }));
        QUEUE.with_borrow_mut(|JobQueue { finished, .. }| {
            finished.push_back(self.clone());
            while finished.len() > MAX_CACHED_JOBS
                || finished.len() > 1 && finished.iter().map(JobHandle::size).sum::<usize>() > MAX_CACHED_RECORDS
            {
                finished.pop_front();
            }
        });
    }

    /// The approximate memory use, in records.
    fn size(&self) -> usize {
        const BYTES_PER_RECORD: usize = 100;
        self.job().scenario.len() / BYTES_PER_RECORD + self.result().map_or(0, |result| result.record_count())
    }
}

fn notify_listener() {
    if let Some(listener) = QUEUE.with_borrow(|queue| queue.listener.clone()) {
        listener();
    }
}

fn enqueue(job: Job, digest: u128, is_explicit: bool) -> JobHandle {
    let state = Rc::new(JobState {
        job,
        digest,
        is_explicit,
        partial_result: RefCell::default(),
        result: OnceCell::new(),
        replacement: OnceCell::new(),
    });
    QUEUE.with_borrow_mut(|queue| {
        queue.by_digest.retain(|_, job| job.strong_count() > 0);
        queue.by_digest.insert(digest, Rc::downgrade(&state));
        queue.waiting.push_back(Rc::downgrade(&state));
    });
    notify_listener();
    JobHandle(state)
}

/// Returns the handle of an equal job that is waiting, running or finished, and otherwise queues `job`.
pub fn request_job(job: Job) -> JobHandle {
    let digest = SipHasher13::new().hash(&job.to_bytes()).as_u128();
    match QUEUE.with_borrow(|queue| queue.by_digest.get(&digest).and_then(Weak::upgrade)) {
        Some(state) => JobHandle(state),
        None => enqueue(job, digest, false),
    }
}

/// Queues the job of `handle` again, as an explicit one, and stops it first if it is unfinished.
pub fn retry_job(handle: &JobHandle) -> JobHandle {
    let mut latest = handle;
    while let Some(replacement) = latest.0.replacement.get() {
        latest = replacement;
    }
    latest.fail(PythonFailure::Stopped);
    let replacement = enqueue(latest.job().clone(), latest.digest(), true);
    latest.0.replacement.get_or_init(|| replacement).clone()
}

/// Removes the oldest job that is still needed from the queue.
pub fn take_next_job() -> Option<JobHandle> {
    QUEUE.with_borrow_mut(|queue| {
        let mut jobs = std::iter::from_fn(|| queue.waiting.pop_front()).filter_map(|job| job.upgrade()).map(JobHandle);
        jobs.find(|job| !job.is_finished())
    })
}

/// Calls `listener` whenever a job is queued or cancelled. The app's state may be borrowed then, so `listener` must
/// only schedule work.
pub fn set_request_listener(listener: impl Fn() + 'static) {
    QUEUE.with_borrow_mut(|queue| queue.listener = Some(Rc::new(listener)));
}
