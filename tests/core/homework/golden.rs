//! Version 1 files, which every release must read and grade identically. Never change them to pass a test.
//!
//! `tests/components` runs this in wasm too.

use searchlab::homework::class_results::ClassResults;
use searchlab::homework::{Assignment, InstanceGenerator, Student};
use std::rc::Rc;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

fn load_assignment() -> Rc<Assignment> {
    Assignment::from_json(include_str!("v1/assignment.json")).unwrap().into()
}

#[test]
fn generated_instances_match_the_version_1_fingerprints() {
    let assignment = load_assignment();
    let format_line = |id: &str| {
        let instances = InstanceGenerator::new(&assignment, &Student::new(id, "").unwrap()).finish().unwrap();
        format!("{id} {}\n", instances.iter().map(|instance| instance.base_fingerprint()).collect::<Vec<_>>().join(" "))
    };
    let expected = include_str!("v1/fingerprints.txt");
    assert_eq!(expected.lines().map(|line| format_line(line.split(' ').next().unwrap())).collect::<String>(), expected);
}

#[test]
fn version_1_submissions_get_the_stored_grades() {
    let mut class = ClassResults::new(load_assignment());
    class.add_file("file", Ok(include_str!("v1/hand-in.json").into()));
    class.add_file("codes", Ok(include_str!("v1/codes.txt").into()));
    while class.has_work() {
        class.advance();
    }
    assert_eq!(class.rejected(), []);
    let format_line = |graded: &searchlab::homework::class_results::GradedSubmission| {
        let points: Vec<String> = graded.points.iter().map(ToString::to_string).collect();
        format!("{} {}\n", graded.submission.student.id(), points.join(" "))
    };
    assert_eq!(class.graded().map(format_line).collect::<String>(), include_str!("v1/marks.txt"));
}
