//! Version 1 assignments keep their instances and keys, and version 2 uses the textbook variants.
//!
//! `v1/textbook-variants/grades.txt` holds the grades that release 0.1.0 gives. Never change it to pass a test.

use super::create_student;
use searchlab::homework::class_results::ClassResults;
use searchlab::homework::questions::QuestionKind;
use searchlab::homework::{Assignment, AssignmentInstance, FeasibilityCheck, InstanceGenerator};
use searchlab::i18n::Lang;

const ASSIGNMENT_V1: &str = include_str!("v1/textbook-variants/assignment.json");
/// The indices of the `order` questions on fixed graphs, for `aima3`, `aima4` and `mit6034`.
const FIXED_QUESTIONS: [usize; 3] = [0, 7, 14];

fn load_as_version(version: u32) -> Assignment {
    Assignment::from_json(&ASSIGNMENT_V1.replace("\"version\": 1", &format!("\"version\": {version}"))).unwrap()
}

fn generate_assignment_instance(assignment: Assignment) -> AssignmentInstance {
    InstanceGenerator::new(&assignment.into(), &create_student(1)).finish().unwrap()
}

fn list_fixed_keys(assignment: Assignment) -> [String; 3] {
    let instances = generate_assignment_instance(assignment);
    FIXED_QUESTIONS.map(|index| instances[index].answer_key().text(0).replace(", ", ""))
}

#[test]
fn version_1_submissions_keep_their_grades() {
    let mut class = ClassResults::new(load_as_version(1).into());
    for (index, line) in include_str!("v1/textbook-variants/submissions.jsonl").lines().enumerate() {
        class.add_file(&index.to_string(), Ok(line.into()));
    }
    while class.has_work() {
        class.advance();
    }
    let mut grades = String::new();
    for graded in class.graded() {
        let points: Vec<String> = graded.points.iter().map(ToString::to_string).collect();
        grades += &format!("{} {}\n", graded.submission.student.id(), points.join(" "));
    }
    assert_eq!(grades, include_str!("v1/textbook-variants/grades.txt"));
}

#[test]
fn keys_depend_on_the_version_and_survive_saving() {
    for (version, expected) in [(1, ["SSBSBDCSBDG", "SSEBSEDABG", "SA"]), (2, ["SSBSBSDCSBSBDBG", "SSBESBDG", "SABG"])]
    {
        let assignment = load_as_version(version);
        assert_eq!(Assignment::from_json(&assignment.to_json()).unwrap(), assignment);
        assert_eq!(list_fixed_keys(assignment), expected);
    }
}

#[test]
fn version_2_questions_are_answerable_and_state_their_rules() {
    let assignment = load_as_version(2);
    for question in assignment.questions.iter().filter(|question| question.question_type.kind() == QuestionKind::Order)
    {
        assert!(FeasibilityCheck::new(question).finish().is_ok());
    }
    let instances = generate_assignment_instance(assignment);
    assert!(instances.iter().all(|instance| instance.grade(&instance.answer_key()).is_perfect()));
    let expected_rules = ["no cycle check", "the last successor is popped before the first", "with backtracking"];
    for (index, expected) in FIXED_QUESTIONS.into_iter().zip(expected_rules) {
        let rules = instances[index].rules().into_iter().map(|(_, value)| value);
        let statement: String =
            rules.chain(instances[index].strategy()).map(|message| message.text(Lang::En)).collect();
        assert!(statement.contains(expected), "{statement}");
    }
}

#[test]
fn a_later_version_is_rejected() {
    let error = Assignment::from_json(&ASSIGNMENT_V1.replace("\"version\": 1", "\"version\": 3")).unwrap_err();
    let message = searchlab::scenario::describe_scenario_error(&error).text(Lang::En);
    assert!(message.contains("format version 3, but this Searchlab reads version 2"), "{message}");
}
