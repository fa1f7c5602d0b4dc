//! Assignment files, the generator's guarantees, and the SCORM package.

use super::{create_assignment, create_assignment_json, create_student, instantiate_question};
use searchlab::homework::generate::ProblemFamily;
use searchlab::homework::questions::{CANDIDATE_ALGORITHMS, QuestionKind};
use searchlab::homework::{
    Answer, Assignment, BUILTIN_ASSIGNMENTS, FeasibilityCheck, InstanceGenerator, ProblemSource, Question,
    QuestionError, Student, Submission, graph_layout, scorm,
};
use searchlab::i18n::Lang;
use searchlab::problems::AnyProblem;
use searchlab::scenario::{EXAMPLES, Scenario, describe_scenario_error};
use searchlab::search::{Algorithm, Named, Step, Strategy, SuccessorOutcome};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::rc::Rc;

#[test]
fn builtin_assignments_are_feasible_in_both_languages_and_fit_scorm() {
    for assignment in BUILTIN_ASSIGNMENTS.map(|builtin| Rc::new(builtin.to_assignment())) {
        assert_eq!(Assignment::from_json(&assignment.to_json()).as_ref(), Ok(&*assignment));
        assert_eq!(assignment.points(), 100);
        assert!(!assignment.title.en.is_empty() && !assignment.title.zh.is_empty());
        for (index, question) in assignment.questions.iter().enumerate() {
            assert_eq!(FeasibilityCheck::new(question).finish().err(), None, "question {index} of {}", assignment.id);
            assert_eq!(question.text.en.is_empty(), question.text.zh.is_empty());
        }
        let max_length = assignment.estimate_state_length().unwrap();
        let mut keys = BTreeSet::new();
        for seed in 0..40 {
            let student = Student::new(&format!("{seed:0100}"), &"名".repeat(100)).unwrap();
            let instances = InstanceGenerator::new(&assignment, &student).finish().unwrap();
            let answers = instances.iter().map(|instance| instance.answer_key()).collect();
            let submission = Submission { answers, ..Submission::new(&assignment.id, student, &instances) };
            assert!(scorm::measure_length(&submission.to_json()) <= max_length);
            keys.insert(format!("{:?}", submission.answers));
            for (instance, lang) in instances.iter().zip([Lang::En, Lang::Zh].into_iter().cycle()) {
                let rules = instance.rules().into_iter().map(|rule| rule.1);
                let messages = rules
                    .chain(instance.solution_steps())
                    .chain(instance.hints(&instance.answer_key()))
                    .chain([instance.prompt()]);
                assert!(messages.map(|message| message.text(lang)).all(|text| !text.contains(['{', '«'])));
            }
        }
        assert_eq!(keys.len(), 40);
    }
}

#[test]
fn generated_graphs_satisfy_their_limits_differ_and_are_legible_on_a_phone() {
    let mut keys = Vec::new();
    let mut widths = Vec::new();
    for seed in 0..120 {
        let nodes = 5 + seed % 8;
        let instance =
            instantiate_question(&json!({"ask": "audit", "generate": {"kind": "graph", "nodes": nodes}}), seed);
        let AnyProblem::Graph(graph) = &instance.scenario().unwrap().problem else { panic!("no graph") };
        let layout = graph_layout::build_layout(graph, &vec!["h = 12".to_owned(); graph.vertices.len()], 350.0);
        widths.push((layout.scene.bounds.size().width * layout.magnification) as u32);
        assert_eq!(graph.vertices.len(), nodes as usize);
        assert!(layout.scene.is_legible(), "{nodes} nodes, seed {seed}");
        assert!(layout.scene.has_all_costs(), "{nodes} nodes, seed {seed}");

        let generate = json!({"kind": "graph", "h": "inconsistent", "steps": [6, 8], "depth": [4, 5],
            "must_reopen": true, "no_ties": true});
        let instance = instantiate_question(
            &json!({"ask": "order", "generate": generate, "strategy": {"kind": "astar", "heuristic": "table"}}),
            seed / 4,
        );
        let run = instance.scenario().unwrap().run().unwrap();
        let steps = || (0..=run.step_count().0).map(Step);
        assert!(
            (6..=8).contains(&run.step_count().0)
                && (4..=5).contains(&run.path_info(run.solutions()[0], run.step_count()).depth)
        );
        assert!(
            steps()
                .flat_map(|step| run.successors(step))
                .any(|successor| matches!(successor.outcome, SuccessorOutcome::Reopens(_)))
        );
        for step in steps().filter(|&step| step < run.step_count()) {
            let keys: Vec<_> = run.open_rows(step, 0..2).into_iter().map(|id| run.node(id, step).key).collect();
            assert!(keys.len() < 2 || keys[0] < keys[1]);
        }
        keys.push(instance.answer_key());
    }
    let too_wide: Vec<_> = widths.iter().enumerate().filter(|(_, width)| **width > 356).collect();
    assert!(too_wide.is_empty(), "{too_wide:?}");
    keys.dedup();
    assert_eq!(keys.len(), 30);
}

#[test]
fn equivalent_student_ids_give_the_same_instances() {
    let assignment = Rc::new(BUILTIN_ASSIGNMENTS[0].to_assignment());
    let list_fingerprints = |id| {
        Submission::new(
            "",
            create_student(id),
            &InstanceGenerator::new(&assignment, &create_student(id)).finish().unwrap(),
        )
        .fingerprints
    };
    assert_eq!(list_fingerprints(" ｓ００7 "), list_fingerprints("S007"));
    assert_ne!(list_fingerprints("S07"), list_fingerprints("S007"));
}

#[test]
fn an_infeasible_question_returns_the_specific_error() {
    let graph = json!({"kind": "graph"});
    let bfs = json!({"kind": "bfs"});
    let deep_puzzle = json!({"kind": "puzzle", "start": "283164705", "goal": "123804765"});
    let find_error =
        |question: Value| FeasibilityCheck::new(&create_assignment(&[question]).questions[0]).finish().err();
    let unsatisfiable = json!({"kind": "graph", "must_reopen": true});
    assert_eq!(
        find_error(json!({"ask": "order", "generate": unsatisfiable, "strategy": bfs})),
        Some(QuestionError::TooStrict)
    );
    assert_eq!(find_error(json!({"ask": "audit", "problem": deep_puzzle})), Some(QuestionError::NeedsGraph));
    assert_eq!(find_error(json!({"ask": "solvable", "generate": graph})), Some(QuestionError::NeedsPuzzle));
    assert_eq!(find_error(json!({"ask": "order", "strategy": bfs})), Some(QuestionError::NeedsProblem));
    assert_eq!(
        find_error(json!({"ask": "lists", "problem": deep_puzzle, "strategy": bfs})),
        Some(QuestionError::OpenTooLarge { limit: 14 })
    );
    assert_eq!(
        find_error(json!({"ask": "order", "problem": deep_puzzle, "strategy": {"kind": "dfs"}})),
        Some(QuestionError::TooManySteps { limit: 60 })
    );
    let open = json!({"ask": "count", "of": "expanded", "problem": deep_puzzle, "strategy": bfs, "ties": "open"});
    assert_eq!(find_error(open), Some(QuestionError::TooManyOrders { limit: 200 }));
    assert_eq!(
        find_error(json!({"ask": "choice", "text": "?", "options": ["a", "b"], "correct": []})),
        Some(QuestionError::NoCorrectOption)
    );
}

#[test]
fn a_file_error_includes_its_location() {
    let format_error = |text: &str| describe_scenario_error(&Assignment::from_json(text).unwrap_err()).text(Lang::En);
    for (question, location) in [
        (json!({"ask": "oder"}), "questions[0].ask"),
        (json!({"ask": "audit", "generate": {"kind": "graph", "nodes": 40}}), "questions[0].generate.nodes"),
        (json!({"ask": "audit", "generate": {"kind": "graph", "steps": [7, 5]}}), "questions[0].generate.steps"),
        (
            json!({"ask": "order", "generate": {"kind": "graph"}, "strategy": {"kind": "a-star"}}),
            "questions[0].strategy.kind",
        ),
        (json!({"ask": "choice", "options": ["a"], "correct": [0]}), "questions[0].correct[0]"),
        (json!({"ask": "audit", "point": 3}), "point"),
    ] {
        assert!(
            format_error(&create_assignment_json(std::slice::from_ref(&question))).contains(location),
            "{question}"
        );
    }
    assert!(
        format_error(&create_assignment_json(&[]).replace("\"generator\":1", "\"generator\":2")).contains("generator")
    );
}

#[test]
fn the_package_contains_the_manifest_and_the_page_or_is_rejected_as_too_large() {
    let mut builtin = BUILTIN_ASSIGNMENTS[1].to_assignment();
    builtin.title.en = "<A & B>\u{7}".into();
    let bytes = scorm::build_package(&builtin, Lang::En, "the page").unwrap();
    let archive = rawzip::ZipArchive::from_slice(&bytes).unwrap();
    let mut entries = archive.entries();
    let mut files = Vec::new();
    while let Some(entry) = entries.next_entry().unwrap() {
        let text =
            miniz_oxide::inflate::decompress_to_vec(archive.get_entry(entry.wayfinder()).unwrap().data()).unwrap();
        files.push([entry.file_path().as_ref().to_vec(), text].map(|bytes| String::from_utf8(bytes).unwrap()));
    }
    assert_eq!((files[0][0].as_str(), &files[1]), ("imsmanifest.xml", &["index.html", "the page"].map(String::from)));
    assert!(files[0][1].contains("<title>&lt;A &amp; B&gt; </title>"));

    let lists = json!({"ask": "lists", "generate": {"kind": "puzzle", "steps": [8, 12]}, "strategy": {"kind": "bfs"}});
    let large = create_assignment(&[json!({"ask": "solvable", "generate": {"kind": "puzzle"}}), lists]);
    assert_eq!(scorm::build_package(&large, Lang::En, "").map_err(|error| error.largest_question), Err(1));
}

/// Uses every example, and therefore every kind of problem and strategy, as a fixed problem.
#[test]
fn every_example_is_graded_or_rejected_with_a_message() {
    let mut kinds = BTreeSet::new();
    let mut strategies = BTreeSet::new();
    for example in EXAMPLES {
        let scenario = example.load_scenario().unwrap();
        let others = [Algorithm::Astar, Algorithm::Dfs].map(|algorithm| Scenario {
            strategy: Strategy::new(algorithm),
            all_solutions: false,
            ..scenario.clone()
        });
        for (scenario, &question_kind) in [scenario]
            .iter()
            .chain(&others)
            .flat_map(|scenario| QuestionKind::all().iter().map(move |question_kind| (scenario, question_kind)))
        {
            let default_question = Question::with_defaults(question_kind, Algorithm::Astar, ProblemFamily::GRAPH);
            let question = Question { source: ProblemSource::Fixed, scenario: scenario.clone(), ..default_question };
            let case = format!("{question_kind:?} of {} by {:?}", example.name, scenario.strategy.algorithm);
            match FeasibilityCheck::new(&question).finish() {
                Ok(instance) => {
                    assert!(instance.grade(&instance.answer_key()).is_perfect(), "{case}: {:?}", instance.answer_key());
                    assert_eq!(instance.grade(&Answer::default()).earned, 0, "{case}");
                    assert!(!instance.grade(&Answer::from_rows(["(9,9) ?", "-1"])).is_perfect(), "{case}");
                    let messages = instance
                        .rules()
                        .into_iter()
                        .flat_map(|(name, value)| [name, value])
                        .chain(instance.solution_steps());
                    assert!(messages.map(|message| message.text(Lang::Zh)).all(|text| !text.is_empty()), "{case}");
                    if question_kind == QuestionKind::Order {
                        kinds.insert(scenario.problem.kind().name());
                        strategies.insert(scenario.strategy.algorithm.name());
                    }
                }
                Err(error) if scenario.needs_python() => assert_eq!(error, QuestionError::UserCode, "{case}"),
                Err(error) => {
                    let needs_open = matches!(question_kind, QuestionKind::OpenClosed | QuestionKind::Tree)
                        && !scenario.strategy.algorithm.uses_open_closed();
                    assert!(
                        !needs_open || error == QuestionError::NeedsOpen(scenario.strategy.algorithm),
                        "{case}: {error:?}"
                    );
                    assert!(!error.message().text(Lang::En).is_empty());
                }
            }
        }
    }
    assert!(kinds.len() >= 8 && strategies.len() >= 11, "{kinds:?} {strategies:?}");
}

#[test]
fn every_practice_topic_is_feasible() {
    for (&question_kind, family) in QuestionKind::all()
        .iter()
        .flat_map(|question_kind| [(question_kind, ProblemFamily::GRAPH), (question_kind, ProblemFamily::PUZZLE)])
    {
        for algorithm in CANDIDATE_ALGORITHMS.into_iter().filter(|_| question_kind != QuestionKind::Choice) {
            assert_eq!(
                FeasibilityCheck::new(&Question::with_defaults(question_kind, algorithm, family)).finish().err(),
                None,
                "{question_kind:?} {algorithm:?} {family:?}"
            );
        }
    }
}

#[test]
fn assignment_with_a_replacement_character_in_a_vertex_name_round_trips() {
    let problem = json!({"kind": "graph", "nodes": [{"name": "\u{FFFD}"}]});
    let json = super::create_assignment_json(&[json!({"ask": "range", "problem": problem})]);
    let assignment = Assignment::from_json(&json.replace('\u{FFFD}', "\\ufffd")).unwrap();
    assert_eq!(Assignment::from_json(&assignment.to_json()), Ok(assignment));
}
