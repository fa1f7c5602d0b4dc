//! Collects a job's answers, sends them to the page, and enforces the time limits.

use super::{Environment, HeuristicSource};
use crate::python::limits::{MAX_JOB_SECONDS, MAX_RECORDED_BYTES, MAX_STALL_SECONDS};
use crate::python::{
    EdgeRecord, ExpansionRecord, InvalidUpdate, JobEnd, JobUpdate, Limit, PythonFailure, ReturnedPath, SourceLocation,
    SpaceTable, StateRecord, SuccessorsRecord,
};
use crate::search::{Cost, StateId};
use rustc_hash::FxHashMap;
use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;

/// The interval between updates, each of which also tells the page that the worker is responsive.
const FLUSH_INTERVAL_MILLIS: f64 = 100.0;

/// The size at which an update is sent early, well below the maximum that the page accepts.
const FLUSH_BYTES: usize = 2_000_000;

/// The approximate memory use of a state or an edge on the page, apart from its name.
const RECORD_BYTES: usize = 32;

/// Converts the result of a heuristic. It is rounded down, so that an admissible heuristic stays admissible, and
/// clamped to the range of costs.
fn convert_estimate(value: f64) -> Cost {
    let millionths = value.clamp(0.0, Cost::MAX_INPUT.to_f64()) * Cost::ONE.millionths() as f64;
    // A float that is a few ULPs below a decimal stands for that decimal.
    let tolerance = (millionths * 8.0 * f64::EPSILON).clamp(1e-6, 0.5);
    Cost::from_millionths((millionths + tolerance) as u64)
}

pub struct Recorder {
    environment: Rc<dyn Environment>,
    space: RefCell<SpaceTable>,
    /// Indexed by [`HeuristicSource`].
    estimates: [RefCell<FxHashMap<StateId, Cost>>; 2],
    traced_states: RefCell<Vec<StateId>>,
    pending: RefCell<JobUpdate>,
    end: RefCell<JobEnd>,
    selected_count: Cell<u32>,
    recorded_bytes: Cell<usize>,
    flushed_bytes: Cell<usize>,
    is_usable: Cell<bool>,
    has_progressed: Cell<bool>,
    progress_millis: Cell<f64>,
    flush_millis: Cell<f64>,
    deadline_millis: Cell<f64>,
}

impl Recorder {
    pub fn new(environment: Rc<dyn Environment>) -> Rc<Recorder> {
        let now = environment.read_clock_millis();
        Rc::new(Recorder {
            environment,
            space: RefCell::default(),
            estimates: Default::default(),
            traced_states: RefCell::default(),
            pending: RefCell::default(),
            end: RefCell::default(),
            selected_count: Cell::new(0),
            recorded_bytes: Cell::new(0),
            flushed_bytes: Cell::new(0),
            is_usable: Cell::new(true),
            has_progressed: Cell::new(true),
            progress_millis: Cell::new(now),
            flush_millis: Cell::new(now),
            deadline_millis: Cell::new(now + f64::from(MAX_JOB_SECONDS) * 1e3),
        })
    }

    /// The states of a Python problem. Drop the result before recording anything.
    pub fn space(&self) -> Ref<'_, SpaceTable> {
        self.space.borrow()
    }

    /// Accounts for a record of `byte_count` bytes that is about to be added.
    fn count_bytes(&self, byte_count: usize) {
        if self.recorded_bytes.get() - self.flushed_bytes.get() > FLUSH_BYTES {
            self.flush(None);
        }
        self.recorded_bytes.update(|bytes| bytes + byte_count);
    }

    /// Records the next state of a Python problem.
    pub fn push_state(&self, record: StateRecord) -> StateId {
        self.count_bytes(RECORD_BYTES + record.text.len());
        self.pending.borrow_mut().states.push(record.clone());
        self.space.borrow_mut().push_state(record)
    }

    /// Records the next action of a Python problem.
    pub fn push_action(&self, label: String) {
        self.count_bytes(RECORD_BYTES + label.len());
        self.pending.borrow_mut().actions.push(label.clone());
        self.space.borrow_mut().push_action(label);
    }

    /// See [`SpaceTable::set_successors`].
    pub fn set_successors(&self, state_index: u32, edges: &[EdgeRecord]) -> Result<(), InvalidUpdate> {
        self.space.borrow_mut().set_successors(state_index, edges)?;
        self.count_bytes(RECORD_BYTES * edges.len());
        let mut pending = self.pending.borrow_mut();
        pending.successors.push(SuccessorsRecord { state_index, edge_count: edges.len() as u32 });
        pending.edges.extend_from_slice(edges);
        Ok(())
    }

    /// Records that `heuristic` returned `value` at `state`. A negative value is 0, and infinity is
    /// [`Cost::MAX_INPUT`].
    pub fn set_estimate(&self, heuristic: HeuristicSource, state: StateId, value: f64) {
        let estimate = convert_estimate(value);
        self.estimates[heuristic as usize].borrow_mut().insert(state, estimate);
        self.count_bytes(RECORD_BYTES);
        let mut pending = self.pending.borrow_mut();
        match heuristic {
            HeuristicSource::Problem => pending.problem_estimates.push((state, estimate)),
            HeuristicSource::Strategy => pending.estimates.push((state, estimate)),
        }
    }

    pub(super) fn find_estimate(&self, heuristic: HeuristicSource, state: StateId) -> Option<Cost> {
        self.estimates[heuristic as usize].borrow().get(&state).copied()
    }

    /// Records an expansion by a user's search.
    pub fn push_expansion(&self, record: ExpansionRecord) {
        self.record_progress();
        self.count_bytes(RECORD_BYTES);
        self.traced_states.borrow_mut().push(record.state);
        self.pending.borrow_mut().expansions.push(record);
    }

    /// Records that a user's search returned `path` at `location`.
    pub fn set_returned(&self, path: ReturnedPath, location: Option<SourceLocation>) {
        if let ReturnedPath::States(states) = &path {
            self.traced_states.borrow_mut().extend(states.iter().rev().skip(1));
        }
        let mut end = self.end.borrow_mut();
        end.returned = Some(path);
        end.return_location = location;
    }

    pub(super) fn traced_count(&self) -> usize {
        self.traced_states.borrow().len()
    }

    /// Removes the states that a user's search has expanded, or that its path leaves.
    pub(super) fn take_traced_states(&self) -> Vec<StateId> {
        self.traced_states.take()
    }

    pub fn push_output(&self, text: &str) {
        self.pending.borrow_mut().output.push_str(text);
    }

    /// Records that every value of the first `count` selections of the built-in search has been recorded.
    pub(super) fn raise_selected_count(&self, count: u32) {
        self.selected_count.update(|previous| previous.max(count));
    }

    /// Fails the job, unless it has already failed.
    pub fn fail(&self, failure: PythonFailure) {
        if matches!(failure, PythonFailure::Limit(Limit::Memory, _) | PythonFailure::Runtime(_)) {
            self.is_usable.set(false);
        }
        self.end.borrow_mut().failure.get_or_insert(failure);
    }

    pub fn has_failed(&self) -> bool {
        self.end.borrow().failure.is_some()
    }

    /// Whether optional work can follow. A failed allocation may have left the interpreter's tables inconsistent.
    pub(super) fn is_interpreter_usable(&self) -> bool {
        self.is_usable.get()
    }

    /// Restarts the interval of [`Limit::Stall`].
    pub(super) fn record_progress(&self) {
        self.has_progressed.set(true);
    }

    /// Sends an update if one is due, and fails the job at `location` if it has exceeded a limit on time or memory.
    pub fn poll(&self, location: Option<SourceLocation>) {
        let now = self.environment.read_clock_millis();
        if self.has_progressed.take() {
            self.progress_millis.set(now);
        }
        if self.environment.take_memory_failure() || self.recorded_bytes.get() > MAX_RECORDED_BYTES {
            self.fail(PythonFailure::Limit(Limit::Memory, location));
        } else if now - self.progress_millis.get() > f64::from(MAX_STALL_SECONDS) * 1e3 {
            self.fail(PythonFailure::Limit(Limit::Stall, location));
        } else if now > self.deadline_millis.get() {
            self.fail(PythonFailure::Limit(Limit::Time, location));
        }
        if now - self.flush_millis.get() >= FLUSH_INTERVAL_MILLIS {
            self.flush_millis.set(now);
            self.flush(None);
        }
    }

    pub(super) fn flush(&self, end: Option<JobEnd>) {
        self.flushed_bytes.set(self.recorded_bytes.get());
        self.environment.post(JobUpdate { selected_count: self.selected_count.get(), end, ..self.pending.take() });
    }

    /// Runs `work` as if the job had not failed, for at most `seconds` and until shortly after the job's deadline.
    /// A failure of `work` does not fail the job.
    pub(super) fn run_optional(&self, seconds: f64, work: impl FnOnce()) {
        const GRACE_MILLIS: f64 = 500.0;
        let job_failure = self.end.borrow_mut().failure.take();
        let job_deadline = self.deadline_millis.get();
        let deadline = self.environment.read_clock_millis() + seconds * 1e3;
        self.deadline_millis.set(deadline.min(job_deadline + GRACE_MILLIS));
        self.record_progress();
        work();
        self.deadline_millis.set(job_deadline);
        self.end.borrow_mut().failure = job_failure;
    }

    /// Runs `work` in a job that has not failed, and returns whether it succeeded. Its failure fails the job only if
    /// the interpreter is no longer usable.
    pub(super) fn run_speculatively(&self, work: impl FnOnce()) -> bool {
        work();
        let has_succeeded = !self.has_failed();
        self.end.borrow_mut().failure.take_if(|_| self.is_interpreter_usable());
        self.record_progress();
        has_succeeded
    }

    /// Sends the last update.
    pub(super) fn finish(&self) {
        self.flush(Some(self.end.take()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn estimates_round_down_without_float_noise() {
        for (value, expected) in [
            (0.3, "0.3"),
            (0.1 + 0.7, "0.8"),
            (4.35, "4.35"),
            (1234567.1, "1234567.1"),
            (2.0_f64.sqrt(), "1.414213"),
            (0.9999999, "0.999999"),
            (999_999_999.0, "999999999"),
            (-2.5, "0"),
            (f64::NEG_INFINITY, "0"),
            (f64::INFINITY, "1000000000"),
        ] {
            assert_eq!(convert_estimate(value).to_string(), expected);
        }
    }
}
