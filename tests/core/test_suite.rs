//! The test suite of a user's search. A built-in search answers its jobs in place of a Python program.

use searchlab::i18n::{Lang, Message};
use searchlab::python::{
    self, ExpansionRecord, JobEnd, JobHandle, JobUpdate, Limit, PythonException, PythonFailure, ReturnedPath,
    SearchProgram, SourceFile, SourceLocation, TracebackFrame,
};
use searchlab::scenario::{Example, Scenario, ScenarioCheck, UserSearch, UserSource};
use searchlab::search::{
    Algorithm, Ancestors, GoalTest, Named, OnClosed, OnOpen, SelectionOutcome, Step, Strategy, Textbook,
};
use searchlab::task::Task;
use searchlab::trace::Misconception;
use searchlab::trace::suite::{CaseOrigin, CaseStatus, FailureKind, SuiteTrigger, TestCase, TestSuite};

/// Returns Romania with a Python search. Jobs are cached by their text, so each run needs its own `program_name`.
fn create_scenario(program_name: &str, reference: Option<Algorithm>) -> Scenario {
    let mut scenario = Example::find("romania").unwrap().load_scenario().unwrap();
    scenario.strategy = Strategy::new(reference.unwrap_or(Algorithm::Astar));
    scenario.set_max_selected(Some(200));
    let source = UserSource::Python(SearchProgram::new(program_name));
    Scenario { user_search: Some(UserSearch { source, has_reference: reference.is_some() }), ..scenario }
}

fn create_suite(scenario: &Scenario, trigger: SuiteTrigger) -> TestSuite {
    TestSuite::new(scenario, Message::verbatim("Romania"), trigger).unwrap()
}

/// Answers `job` as a program would that is the job's reference after `modify`.
fn answer_job(job: &JobHandle, modify: impl Fn(&mut Scenario)) {
    let mut scenario = Scenario { user_search: None, ..Scenario::from_json(&job.job().scenario).unwrap() };
    modify(&mut scenario);
    let run = scenario.run().unwrap();
    let records = (1..=run.step_count().0).filter_map(|step| run.step_record(Step(step)));
    let expansions: Vec<_> = records
        .filter(|record| record.outcome == SelectionOutcome::Expanded)
        .map(|record| ExpansionRecord { state: run.state(record.node), line: 1 })
        .collect();
    let returned = run.solutions().first().map_or(ReturnedPath::NoSolution, |&goal| {
        ReturnedPath::States(run.path(goal, run.step_count()).into_iter().map(|id| run.state(id)).collect())
    });
    let end = if run.is_complete() {
        JobEnd { returned: Some(returned), ..JobEnd::default() }
    } else {
        JobEnd {
            failure: Some(PythonFailure::Limit(Limit::Expansions(expansions.len() as u32), None)),
            ..JobEnd::default()
        }
    };
    job.apply_update(JobUpdate { expansions, end: Some(end), ..JobUpdate::default() }).unwrap();
}

/// Finishes `suite`, and returns the number of jobs that it passed to `answer`.
fn finish_suite(suite: &mut TestSuite, answer: impl Fn(&JobHandle)) -> usize {
    let mut job_count = 0;
    loop {
        suite.run_to_completion();
        if suite.is_finished() {
            return job_count;
        }
        answer(&python::take_next_job().expect("a suite without work waits for a job"));
        job_count += 1;
    }
}

fn run_suite(scenario: &Scenario, modify: impl Fn(&mut Scenario)) -> TestSuite {
    let mut suite = create_suite(scenario, SuiteTrigger::User);
    finish_suite(&mut suite, |job| answer_job(job, &modify));
    suite
}

fn describe_cases(suite: &TestSuite, include: impl Fn(&TestCase) -> bool) -> Vec<String> {
    suite.cases().iter().filter(|case| include(case)).map(|case| case.describe().text(Lang::En)).collect()
}

fn describe_failures(suite: &TestSuite) -> Vec<String> {
    describe_cases(suite, |case| case.failure().is_some())
}

#[test]
fn every_reference_passes_its_own_suite() {
    for &textbook in Textbook::all() {
        for &algorithm in Algorithm::all() {
            let is_duplicate = textbook != Textbook::default() && !algorithm.varies_by_textbook();
            if is_duplicate || matches!(algorithm, Algorithm::Manual | Algorithm::Bidirectional) {
                continue;
            }
            let suite = run_suite(&Scenario { textbook, ..create_scenario("", Some(algorithm)) }, |_| {});
            let is_not_passed =
                |case: &TestCase| case.status != CaseStatus::Passed && case.origin != CaseOrigin::CurrentProblem;
            assert_eq!(describe_cases(&suite, is_not_passed), [""; 0], "{textbook:?} {algorithm:?}");
            assert_eq!(describe_failures(&suite), [""; 0], "{textbook:?} {algorithm:?}");
            assert!(suite.passed_count() >= 8, "{textbook:?} {algorithm:?}");
        }
    }
}

#[test]
fn an_early_goal_test_is_shown_on_three_nodes_and_named() {
    let scenario = create_scenario("early", Some(Algorithm::Astar));
    let suite = run_suite(&scenario, |scenario| scenario.rules.goal_test = Some(GoalTest::Generation));
    let failures = describe_failures(&suite);
    assert_eq!(failures[0], "Goal first reached by a costly edge: cost 10, expected 3");
    assert!(failures.contains(&"Romania: cost 450, expected 418".into()), "{failures:?}");
    assert_eq!(suite.cases()[suite.find_smallest_failure().unwrap()].describe().text(Lang::En), failures[0]);
    assert_eq!(suite.find_likely_mistakes(), [Misconception::StoppedAtGeneration]);
    let (passed_count, total) = (suite.passed_count(), suite.cases().len());
    assert_eq!(passed_count + failures.len(), total);
    assert_eq!(suite.describe_progress().text(Lang::En), format!("Tests: {passed_count} of {total} pass"));
}

#[test]
fn each_bug_is_named_first() {
    type Modify = fn(&mut Scenario);
    let bugs: [(Algorithm, Misconception, Modify); 7] = [
        (Algorithm::Bfs, Misconception::StackForQueue, |s| s.strategy = Strategy::new(Algorithm::Dfs)),
        (Algorithm::Dfs, Misconception::QueueForStack, |s| s.strategy = Strategy::new(Algorithm::Bfs)),
        (Algorithm::Astar, Misconception::OnlyG, |s| s.strategy = Strategy::new(Algorithm::Ucs)),
        (Algorithm::Astar, Misconception::NotReopened, |s| s.rules.on_closed = Some(OnClosed::Drop)),
        (Algorithm::Bfs, Misconception::LateGoalTest, |s| s.rules.goal_test = Some(GoalTest::Selection)),
        (Algorithm::Ucs, Misconception::MarkedOnGeneration, |s| s.rules.on_open = Some(OnOpen::Drop)),
        (Algorithm::Dfs, Misconception::NoVisitedSet, |s| {
            s.rules.ancestors = Some(Ancestors::Keep);
            s.rules.on_open = Some(OnOpen::KeepBoth);
            s.rules.on_closed = Some(OnClosed::Ignore);
        }),
    ];
    for (algorithm, mistake, modify) in bugs {
        let suite = run_suite(&create_scenario(mistake.name(), Some(algorithm)), modify);
        assert_eq!(suite.find_likely_mistakes().first(), Some(&mistake), "{:?}", describe_failures(&suite));
        let smallest = &suite.cases()[suite.find_smallest_failure().unwrap()];
        assert!(smallest.scenario.problem.graph().unwrap().vertices.len() <= 6, "{mistake:?}");
    }
}

#[test]
fn a_program_for_another_textbook_is_recognized() {
    let suite = run_suite(&create_scenario("cs188", Some(Algorithm::Astar)), |s| s.textbook = Textbook::Cs188);
    assert!(suite.find_matching_textbooks().contains(&Textbook::Cs188));
}

#[test]
fn a_failing_random_graph_is_reduced_and_still_fails() {
    let scenario = create_scenario("reduced", Some(Algorithm::Astar));
    let original_cases = create_suite(&scenario, SuiteTrigger::User).cases().to_vec();
    let suite = run_suite(&scenario, |scenario| scenario.strategy = Strategy::new(Algorithm::Ucs));
    let count_vertices = |case: &TestCase| case.scenario.problem.graph().unwrap().vertices.len();
    let pairs = suite.cases().iter().zip(&original_cases);
    let pairs: Vec<_> =
        pairs.filter(|(case, _)| case.origin == CaseOrigin::Random && case.failure().is_some()).collect();
    assert!(pairs.len() >= 3);
    for (case, original) in pairs {
        assert!(count_vertices(case) < count_vertices(original), "{}", case.describe().text(Lang::En));
        assert!(case.title().text(Lang::En).ends_with("(reduced)"));
        assert!(case.failure().unwrap().likely_mistakes.contains(&Misconception::OnlyG));
    }
}

#[test]
fn without_a_reference_only_the_path_is_checked() {
    let suite = run_suite(&create_scenario("any", None), |s| s.strategy = Strategy::new(Algorithm::Dfs));
    assert_eq!(suite.passed_count(), suite.cases().len());

    let mut suite = create_suite(&create_scenario("returns None", None), SuiteTrigger::User);
    finish_suite(&mut suite, |job| {
        let end = JobEnd { returned: Some(ReturnedPath::NoSolution), ..JobEnd::default() };
        job.apply_update(JobUpdate { end: Some(end), ..JobUpdate::default() }).unwrap();
    });
    let passed = describe_cases(&suite, |case| case.status == CaseStatus::Passed);
    assert_eq!(passed, ["No solution", "A cycle and no solution"]);
    assert_eq!(suite.cases()[0].failure().unwrap().kind, FailureKind::MissedSolution);
}

fn create_exception(function: &str) -> PythonFailure {
    let frame =
        TracebackFrame { location: SourceLocation { file: SourceFile::Search, line: 3 }, function: function.into() };
    PythonFailure::Exception(PythonException {
        type_name: "NameError".into(),
        text: "x".into(),
        traceback: vec![frame],
    })
}

#[test]
fn a_failure_that_would_repeat_skips_the_other_cases() {
    let failures = [
        (create_exception("<module>"), 1),
        (PythonFailure::Limit(Limit::Stall, None), 1),
        (PythonFailure::Limit(Limit::Time, None), 2),
        (PythonFailure::Stopped, 0),
    ];
    for (failure, failure_count) in failures {
        let scenario = create_scenario(&format!("{failure:?}"), Some(Algorithm::Astar));
        let mut suite = create_suite(&scenario, SuiteTrigger::User);
        assert_eq!(finish_suite(&mut suite, |job| job.fail(failure.clone())), failure_count.max(1));
        assert_eq!(describe_failures(&suite).len(), failure_count);
        let skipped = describe_cases(&suite, |case| case.status == CaseStatus::Skipped);
        assert_eq!(skipped.len() + failure_count, suite.cases().len());
    }

    let mut suite = create_suite(&create_scenario("raises", Some(Algorithm::Astar)), SuiteTrigger::User);
    let job_count = finish_suite(&mut suite, |job| job.fail(create_exception("search")));
    assert_eq!(describe_failures(&suite).len(), suite.cases().len());
    assert!(job_count < 150, "{job_count}");
}

#[test]
fn only_the_user_repeats_a_stopped_job() {
    let scenario = create_scenario("stopped", Some(Algorithm::Astar));
    finish_suite(&mut create_suite(&scenario, SuiteTrigger::User), JobHandle::cancel);
    let mut suite = create_suite(&scenario, SuiteTrigger::Automatic);
    assert_eq!(finish_suite(&mut suite, |_| {}), 0);
    assert_eq!(suite.passed_count(), 0);
    let suite = run_suite(&scenario, |_| {});
    assert_eq!(suite.passed_count(), suite.cases().len());
}

#[test]
fn a_waiting_suite_has_no_work_and_its_job_is_abandoned_with_it() {
    let mut suite = create_suite(&create_scenario("dropped", Some(Algorithm::Astar)), SuiteTrigger::User);
    suite.run_to_completion();
    assert!(!suite.has_work() && !suite.is_finished());
    let job = python::take_next_job().unwrap();
    assert!(!job.is_abandoned());
    drop(suite);
    assert!(job.is_abandoned());
}

#[test]
fn a_depth_bound_adds_cases_on_both_sides_of_it() {
    let mut scenario = create_scenario("off by one", Some(Algorithm::Dfs));
    scenario.strategy.depth_bound = Some(10);
    for (bound, title) in [(9, "A goal at the depth bound"), (11, "A goal beyond the depth bound")] {
        scenario.user_search = create_scenario(title, Some(Algorithm::Dfs)).user_search;
        let suite = run_suite(&scenario, |scenario| scenario.strategy.depth_bound = Some(bound));
        assert!(describe_failures(&suite).iter().any(|failure| failure.starts_with(title)), "{title}");
        assert_eq!(suite.find_likely_mistakes()[0], Misconception::OffByOne);
    }
}

#[test]
fn each_designed_h_is_admissible_and_only_one_is_inconsistent() {
    let suite = create_suite(&create_scenario("", Some(Algorithm::Astar)), SuiteTrigger::User);
    for case in suite.cases().iter().filter(|case| case.origin == CaseOrigin::Designed) {
        let scenario = Scenario { user_search: None, ..case.scenario.clone() };
        let title = case.title().text(Lang::En);
        let report = serde_json::to_value(ScenarioCheck::new(&scenario).unwrap().finish().unwrap()).unwrap();
        assert_eq!(report["admissible"], true, "{title}");
        assert_eq!(report["consistent"], title != "An inconsistent h", "{title}");
    }
}
