//! The page's supervision of Python jobs: untrusted messages, the watchdog, and the guard against reruns.

use searchlab::i18n::Lang;
use searchlab::python::supervisor::{JobSupervisor, WorkerAction, WorkerMessage};
use searchlab::python::{
    self, ExpansionRecord, Job, JobEnd, JobHandle, JobKind, JobUpdate, Limit, PythonException, PythonFailure,
    SuccessorsRecord, limits,
};
use searchlab::search::StateId;
use searchlab::state::rerun_guard::{MAX_RECORD_COUNT, RerunGuard};
use searchlab::state::storage::{MemoryStorage, Storage, StorageError};
use std::rc::Rc;

const TICK_MILLIS: f64 = 100.0;

fn request_job(name: &str) -> JobHandle {
    python::request_job(Job { kind: JobKind::Search, scenario: name.into() })
}

/// Returns a job and its supervisor, after a reused worker has started it.
fn start_job(name: &str) -> (JobHandle, JobSupervisor) {
    let job = request_job(name);
    let mut supervisor = JobSupervisor::new(job.clone(), Lang::En, true);
    assert_eq!(supervisor.receive_message(WorkerMessage::Started), WorkerAction::Wait);
    (job, supervisor)
}

fn encode_update(update: &JobUpdate) -> WorkerMessage {
    WorkerMessage::Update(update.to_bytes())
}

fn encode_expansions(count: usize) -> WorkerMessage {
    let expansions = vec![ExpansionRecord { state: StateId(0), line: 3 }; count];
    encode_update(&JobUpdate { expansions, ..JobUpdate::default() })
}

fn encode_end(failure: Option<PythonFailure>) -> WorkerMessage {
    encode_update(&JobUpdate { end: Some(JobEnd { failure, ..JobEnd::default() }), ..JobUpdate::default() })
}

fn create_exception(text: String) -> PythonFailure {
    PythonFailure::Exception(PythonException { type_name: "ValueError".into(), text, traceback: Vec::new() })
}

/// Ticks, after each tick sending `message` if there is one, and returns the first action and its time in seconds.
fn tick_until_action(supervisor: &mut JobSupervisor, message: Option<&WorkerMessage>) -> (WorkerAction, f64) {
    for tick_count in 1..1_000 {
        let action = supervisor.tick(TICK_MILLIS);
        if action != WorkerAction::Wait {
            return (action, f64::from(tick_count) * TICK_MILLIS / 1_000.0);
        }
        if let Some(message) = message {
            assert_eq!(supervisor.receive_message(message.clone()), WorkerAction::Wait);
        }
    }
    panic!("the watchdog did not act in 100 seconds");
}

#[test]
fn a_worker_is_reused_unless_it_ran_out_of_memory_or_crashed() {
    let cases = [
        (None, WorkerAction::Reuse),
        (Some(create_exception("x".into())), WorkerAction::Reuse),
        (Some(PythonFailure::Limit(Limit::Stall, None)), WorkerAction::Reuse),
        (Some(PythonFailure::Limit(Limit::Memory, None)), WorkerAction::Replace),
        (Some(PythonFailure::Runtime("fatal".into())), WorkerAction::Replace),
    ];
    for (failure, expected_action) in cases {
        let (job, mut supervisor) = start_job(&format!("{failure:?}"));
        assert_eq!(supervisor.receive_message(encode_end(failure.clone())), WorkerAction::Wait);
        assert!(job.is_finished());
        assert_eq!(job.failure(), failure.as_ref());
        assert_eq!(supervisor.receive_message(WorkerMessage::Idle), expected_action);
    }
}

#[test]
fn a_silent_worker_is_terminated_and_the_partial_trace_is_kept() {
    let (job, mut supervisor) = start_job("silent");
    supervisor.receive_message(encode_expansions(2));
    let (action, seconds) = tick_until_action(&mut supervisor, None);
    assert_eq!(action, WorkerAction::Replace);
    assert!((1.0..3.0).contains(&(seconds - f64::from(limits::MAX_STALL_SECONDS))), "{seconds}");
    assert_eq!(job.failure(), Some(&PythonFailure::Limit(Limit::Stall, None)));
    assert_eq!(job.result().unwrap().expansions.len(), 2);
}

#[test]
fn a_worker_that_keeps_sending_is_terminated_at_the_job_limit() {
    let (job, mut supervisor) = start_job("endless");
    let (action, seconds) = tick_until_action(&mut supervisor, Some(&encode_expansions(1)));
    assert_eq!(action, WorkerAction::Replace);
    assert!((1.0..3.0).contains(&(seconds - f64::from(limits::MAX_JOB_SECONDS))), "{seconds}");
    assert_eq!(job.failure(), Some(&PythonFailure::Limit(Limit::Time, None)));
}

#[test]
fn a_worker_that_never_becomes_idle_is_terminated_and_the_result_is_kept() {
    let (job, mut supervisor) = start_job("never idle");
    supervisor.receive_message(encode_end(None));
    let (action, seconds) = tick_until_action(&mut supervisor, Some(&encode_expansions(1)));
    assert_eq!((action, job.failure()), (WorkerAction::Replace, None));
    assert!(seconds < 10.0, "{seconds}");
}

#[test]
fn an_hour_of_sleep_does_not_trigger_the_watchdog() {
    let (job, mut supervisor) = start_job("sleep");
    assert_eq!(supervisor.tick(3_600_000.0), WorkerAction::Wait);
    assert!(!job.is_finished());
}

#[test]
fn an_abandoned_or_stopped_job_has_a_second_to_end() {
    let (job, mut supervisor) = start_job("abandoned");
    drop(job);
    assert_eq!(tick_until_action(&mut supervisor, None), (WorkerAction::Replace, 1.1));
    assert!(!supervisor.job().is_finished(), "a failure must not be cached");

    let (job, mut supervisor) = start_job("stopped");
    job.cancel();
    assert_eq!(tick_until_action(&mut supervisor, Some(&encode_expansions(1))), (WorkerAction::Replace, 1.1));

    let (job, mut supervisor) = start_job("stopped near its end");
    job.cancel();
    assert_eq!(supervisor.tick(500.0), WorkerAction::Wait);
    supervisor.receive_message(encode_end(None));
    assert_eq!(supervisor.receive_message(WorkerMessage::Idle), WorkerAction::Reuse);
    assert_eq!(job.failure(), Some(&PythonFailure::Stopped));
}

#[test]
fn a_job_is_not_failed_for_code_that_an_earlier_job_left_running() {
    let job = request_job("next");
    let mut supervisor = JobSupervisor::new(job.clone(), Lang::En, true);
    assert_eq!(tick_until_action(&mut supervisor, None).0, WorkerAction::ReplaceAndRequeue);
    let mut supervisor = JobSupervisor::new(job.clone(), Lang::En, true);
    assert_eq!(supervisor.receive_message(encode_end(None)), WorkerAction::ReplaceAndRequeue);
    assert!(!job.is_finished());
    let mut supervisor = JobSupervisor::new(job.clone(), Lang::En, false);
    assert_eq!(tick_until_action(&mut supervisor, None).0, WorkerAction::Replace);
    assert!(job.is_finished());
}

#[test]
fn an_invalid_message_ends_the_job() {
    let successors = vec![SuccessorsRecord { state_index: 7, edge_count: 1 }];
    let messages = [
        WorkerMessage::Invalid,
        WorkerMessage::Started,
        WorkerMessage::Idle,
        WorkerMessage::Update(vec![0xFF; 9]),
        encode_update(&JobUpdate { successors, ..JobUpdate::default() }),
        encode_end(Some(create_exception("x".repeat(1_000_000)))),
    ];
    for (index, message) in messages.into_iter().enumerate() {
        let (job, mut supervisor) = start_job(&format!("invalid {index}"));
        assert_eq!(supervisor.receive_message(message), WorkerAction::Replace, "{index}");
        assert!(job.failure().unwrap().to_string().contains("invalid message"), "{index}");
    }
}

#[test]
fn the_number_and_total_size_of_updates_are_bounded() {
    let output = encode_update(&JobUpdate { output: "字".repeat(30_000), ..JobUpdate::default() });
    let cases = [
        (output, "output limit"),
        (encode_update(&JobUpdate { actions: vec!["x".repeat(10_000_000)], ..JobUpdate::default() }), "memory limit"),
        (WorkerMessage::OversizedUpdate, "memory limit"),
        (encode_expansions(0), "invalid message"),
    ];
    for (index, (message, expected_text)) in cases.into_iter().enumerate() {
        let (job, mut supervisor) = start_job(&format!("bounded {index}"));
        let mut actions = (0..1_000_000).map(|_| supervisor.receive_message(message.clone()));
        assert_eq!(actions.find(|&action| action != WorkerAction::Wait), Some(WorkerAction::Replace));
        assert!(job.failure().unwrap().to_string().contains(expected_text), "{index}");
    }
}

struct BlockedStorage;

impl Storage for BlockedStorage {
    fn get(&self, _key: &str) -> Option<String> {
        None
    }

    fn set(&self, _key: &str, _text: &str) -> Result<(), StorageError> {
        Err(StorageError::Blocked)
    }

    fn remove(&self, _key: &str) {}

    fn keys(&self, _prefix: &str) -> Vec<String> {
        Vec::new()
    }
}

/// Returns the guard of a page that has just loaded, whose preferred storage is blocked.
fn load_guard(fallback_storage: &Rc<MemoryStorage>) -> RerunGuard {
    RerunGuard::load(vec![Rc::new(BlockedStorage), fallback_storage.clone()])
}

#[test]
fn only_a_job_that_did_not_end_normally_is_blocked_after_a_reload() {
    let cases = [
        (None, false),
        (Some(create_exception("x".into())), false),
        (Some(PythonFailure::Limit(Limit::Expansions(50), None)), false),
        (Some(PythonFailure::Limit(Limit::Expansions(limits::DEFAULT_MAX_EXPANSIONS), None)), true),
        (Some(PythonFailure::Limit(Limit::Stall, None)), true),
        (Some(PythonFailure::Limit(Limit::Memory, None)), true),
        (Some(PythonFailure::Runtime("crash".into())), true),
        (Some(PythonFailure::Stopped), true),
    ];
    for (failure, is_blocked) in cases {
        let storage = Rc::default();
        let mut guard = load_guard(&storage);
        let (job, mut supervisor) = start_job(&format!("{failure:?}"));
        guard.insert_job(&job);
        assert!(load_guard(&storage).is_blocked(&job), "the tab may crash during the job");
        supervisor.receive_message(encode_end(failure.clone()));
        guard.release_job(&job);
        assert_eq!(load_guard(&storage).is_blocked(&job), is_blocked, "{failure:?}");
        assert!(!load_guard(&storage).is_blocked(&python::retry_job(&job)));
    }
}

#[test]
fn a_job_that_another_open_tab_starts_is_not_blocked() {
    let storage = Rc::default();
    let guard = load_guard(&storage);
    let job = request_job("shared");
    load_guard(&storage).insert_job(&job);
    assert!(!guard.is_blocked(&job));
}

#[test]
fn the_oldest_records_are_evicted() {
    let storage = Rc::default();
    let jobs: Vec<JobHandle> = (0..MAX_RECORD_COUNT + 2).map(|index| request_job(&index.to_string())).collect();
    for job in &jobs {
        load_guard(&storage).insert_job(job);
    }
    let guard = load_guard(&storage);
    let unblocked_indices: Vec<usize> = (0..jobs.len()).filter(|&index| !guard.is_blocked(&jobs[index])).collect();
    assert_eq!(unblocked_indices, [0, 1]);
}
