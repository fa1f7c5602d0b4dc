//! Grading each submission against the version that it answered, with later corrections.

use super::gradebook::{create_homework, create_perfect_submission, grade_files, parse_csv_rows};
use super::{create_assignment, create_student};
use crate::command_line::run_program;
use searchlab::homework::class_results::{ClassResults, RejectionReason};
use searchlab::homework::versions::{KeyDecisions, VersionHistory};
use searchlab::homework::{Answer, Assignment, InstanceGenerator, Submission};
use searchlab::i18n::Lang;
use serde_json::{Value, json};
use std::rc::Rc;

const TEXT: &str = "Which is optimal?";

/// Returns a multiple choice whose `options` are separated by `|`, with `!` before each correct one.
fn create_choice(text: &str, options: &str) -> Value {
    let numbered = (1..).zip(options.split('|'));
    let correct: Vec<u32> = numbered.filter(|(_, option)| option.starts_with('!')).map(|(number, _)| number).collect();
    let options: Vec<&str> = options.split('|').map(|option| option.trim_start_matches('!')).collect();
    json!({"ask": "choice", "text": text, "options": options, "correct": correct})
}

fn create_version(text: &str, options: &str) -> Rc<Assignment> {
    create_assignment(&[create_choice(text, options)])
}

/// Returns a submission to `version` for each option of its first question, from the students `{prefix}0` and up.
fn submit_each_option(version: &Rc<Assignment>, prefix: &str, option_count: usize) -> Vec<Submission> {
    let submit_option = |option| {
        let mut submission = create_perfect_submission(version, create_student(format!("{prefix}{option}")));
        submission.answers[0] = Answer::from_selection([option]);
        submission
    };
    (0..option_count).map(submit_option).collect()
}

/// Returns `submission` as release 0.1 would have written it.
fn to_legacy(mut submission: Submission) -> Submission {
    for fingerprint in &mut submission.fingerprints {
        fingerprint.truncate(5);
    }
    submission
}

/// Grades `submissions` by `versions`, oldest first. `is_reworded` is the instructor's decision on question 1.
fn grade_class(versions: &[&Rc<Assignment>], submissions: &[Submission], is_reworded: Option<bool>) -> ClassResults {
    let mut earlier: Vec<Rc<Assignment>> = versions.iter().copied().cloned().collect();
    let current = earlier.pop().unwrap();
    let by_question = is_reworded.map(|decision| (0, decision)).into_iter().collect();
    let history = VersionHistory { earlier, current, is_current_published: true };
    let mut class = ClassResults::from_history(history, KeyDecisions { by_question, ..KeyDecisions::default() });
    for submission in submissions {
        class.add_file(submission.student.id(), Ok(submission.to_json()));
    }
    while class.has_work() {
        class.advance();
    }
    class
}

fn format_totals(class: &ClassResults) -> String {
    class.graded().map(|graded| graded.total().to_string()).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_replaced_option_leaves_each_student_the_key_of_their_version() {
    let old = create_version(TEXT, "Greedy|!Uniform cost|Depth-first");
    let new = create_version(TEXT, "Greedy|Beam|!Depth-first");
    let submissions = [submit_each_option(&old, "a", 3), submit_each_option(&new, "b", 3)].concat();
    let class = grade_class(&[&old, &new], &submissions, None);
    assert_eq!(format_totals(&class), "0 10 0 0 0 10");
    let rows = parse_csv_rows(&class);
    assert_eq!(rows[0][8..], ["Version", "Maximum points"]);
    assert_eq!(rows[2][8..], ["1", "10"]);
    assert_eq!(rows[6][8..], ["2", "10"]);
}

#[test]
fn only_corrections_carry_across() {
    let old = create_version(TEXT, "Greedy|!Unifrom cost|Depth-first");
    let submissions = submit_each_option(&old, "a", 3);
    // The revision; the totals if the old version is given too; whether the instructor is asked; the totals without it.
    for (text, options, expected, is_uncertain, expected_alone) in [
        (TEXT, "!Greedy|Unifrom cost|Depth-first", "10 0 0", false, "10 0 0"),
        (TEXT, "Depth-first|Greedy|!Unifrom cost", "0 10 0", false, "0 10 0"),
        (TEXT, "!Depth-first|Greedy|Unifrom cost", "0 0 10", false, "0 0 10"),
        (TEXT, "Greedy|!Lowest cost first|Beam", "0 10 0", false, "0 10 0"),
        ("Pick the best.", "Greedy|!Unifrom cost|Depth-first", "0 10 0", false, "0 10 0"),
        (TEXT, "!greedy.|Uniform-cost|Depth-first", "10 0 0", false, ""),
        (TEXT, "!Greedy|Unifrom cost|Beam", "10 0 0", false, ""),
        (TEXT, "!Greedy|Unifrom cost|Depth-first|Beam", "10 0 0", false, ""),
        (TEXT, "Greedy|!Depth-first", "0 10 0", false, ""),
        (TEXT, "!A*|Unifrom cost|Depth-first", "0 10 0", true, ""),
        (TEXT, "Greedy|Beam|!Depth-first", "0 10 0", true, ""),
        ("Which algorithm is optimal?", "!Greedy|Unifrom cost|Depth-first", "10 0 0", true, "10 0 0"),
    ] {
        let new = create_version(text, options);
        let class = grade_class(&[&old, &new], &submissions, None);
        assert_eq!(format_totals(&class), expected, "{options}");
        assert_eq!(!class.count_key_changes().is_empty(), is_uncertain, "{options}");
        let class = grade_class(&[&new], &submissions, None);
        assert_eq!(format_totals(&class), expected_alone, "{options}");
        assert_eq!(class.graded().len() + class.rejected().len(), 3);
        assert!(
            class.rejected().iter().all(|rejected| rejected.reason.message().text(Lang::En).contains("is not loaded"))
        );
    }
}

#[test]
fn a_negated_or_different_question_keeps_its_key() {
    let old = create_version("Is BFS complete?", "!Yes|No");
    for text in ["Is DFS complete?", "Is BFS not complete?", "Is BFS incomplete?"] {
        let new = create_version(text, "Yes|!No");
        assert_eq!(format_totals(&grade_class(&[&old, &new], &submit_each_option(&old, "a", 2), None)), "10 0");
        assert_eq!(grade_class(&[&new], &submit_each_option(&old, "a", 2), None).rejected().len(), 2);
    }
}

#[test]
fn the_instructor_decides_an_uncertain_key_change() {
    let old = create_version(TEXT, "!Greedy|Lowest cost first");
    let submissions = submit_each_option(&old, "a", 2);
    let reworded = create_version(TEXT, "Greedy|!Uniform cost");
    assert_eq!(format_totals(&grade_class(&[&old, &reworded], &submissions, Some(true))), "0 10");
    assert_eq!(format_totals(&grade_class(&[&reworded], &submissions, Some(true))), "0 10");
    let replaced = create_version("Which is optimal with costs?", "Greedy|!Lowest cost first");
    assert_eq!(format_totals(&grade_class(&[&old, &replaced], &submissions, Some(false))), "10 0");
}

#[test]
fn a_correction_survives_a_later_replacement() {
    let versions =
        ["!Greedy|A*|Beam", "Greedy|!A*|Beam", "Greedy|DFS|!UCS"].map(|options| create_version(TEXT, options));
    let class = grade_class(&versions.each_ref(), &submit_each_option(&versions[0], "a", 3), None);
    assert_eq!(format_totals(&class), "0 10 0");
}

#[test]
fn swapped_questions_keep_their_keys_and_take_their_own_points() {
    let mut first = create_choice("Is BFS complete?", "!Yes|No");
    let second = create_choice("Is DFS complete?", "Yes|!No");
    let old = create_assignment(&[first.clone(), second.clone()]);
    first["points"] = 30.into();
    let new = create_assignment(&[second, first]);
    let submissions =
        [create_perfect_submission(&old, create_student(1)), create_perfect_submission(&new, create_student(2))];
    let rows = parse_csv_rows(&grade_class(&[&old, &new], &submissions, None));
    assert_eq!(rows[0][2..5], ["Q1", "Q2", "Total (out of 40)"]);
    assert_eq!([&rows[1][2..5], &rows[2][2..5]], [["30", "10", "40"], ["10", "30", "40"]]);
    assert_eq!(grade_class(&[&new], &submissions[..1], None).graded().len(), 0);
}

#[test]
fn versions_with_other_problems_and_question_counts_share_a_class() {
    let old = create_homework(7);
    let mut new = Assignment::clone(&create_homework(8));
    new.questions[1].points = 8;
    new.questions.push(new.questions[0].clone());
    let new = Rc::new(new);
    let rows = parse_csv_rows(&grade_class(
        &[&old, &new],
        &[create_perfect_submission(&old, create_student(1)), create_perfect_submission(&new, create_student(2))],
        None,
    ));
    assert_eq!(rows[0][2..7], ["Q1 (out of 10)", "Q2 (out of 8)", "Q3 (out of 10)", "Total", "Percent"]);
    assert_eq!([&rows[1][2..7], &rows[2][2..7]], [["10", "8", "", "18", "100"], ["10", "8", "10", "28", "100"]]);
}

#[test]
fn a_change_beyond_the_sampled_part_of_a_search_is_another_version() {
    let [old, new] = [9, 10].map(|goal_row| {
        let rows = vec![".".repeat(11); 11];
        let problem = json!({"kind": "maze", "rows": rows, "start": [0, 0], "goal": [goal_row, 10]});
        create_assignment(&[json!({"ask": "path", "problem": problem, "strategy": {"kind": "bfs"}})])
    });
    let submissions = [create_perfect_submission(&old, create_student(1))];
    assert_eq!(
        to_legacy(create_perfect_submission(&new, create_student(1))).fingerprints,
        to_legacy(submissions[0].clone()).fingerprints
    );
    assert_eq!(format_totals(&grade_class(&[&old, &new], &submissions, None)), "10");
    assert!(matches!(
        grade_class(&[&new], &submissions, None).rejected()[0].reason,
        RejectionReason::OtherVersion { .. }
    ));
}

#[test]
fn a_legacy_submission_is_counted_unless_its_versions_disagree() {
    let old = create_version(TEXT, "Greedy|!A*|Beam");
    let submissions: Vec<Submission> = submit_each_option(&old, "a", 3).into_iter().map(to_legacy).collect();
    assert_eq!(format_totals(&grade_class(&[&old], &submissions, None)), "0 10 0");
    let corrected = create_version(TEXT, "!Greedy|A*|Beam");
    assert_eq!(format_totals(&grade_class(&[&old, &corrected], &submissions, None)), "10 0 0");
    let class = grade_class(&[&old, &create_version(TEXT, "Greedy|DFS|!UCS")], &submissions, None);
    assert_eq!(format_totals(&class), "0");
    let message = class.rejected()[0].reason.message().text(Lang::En);
    assert!(message.contains("10 in version 1; 0 in version 2"), "{message}");
}

#[test]
fn a_saved_answer_matches_a_corrected_question_but_not_a_changed_one() {
    let instantiate_question = |text, options| {
        InstanceGenerator::new(&create_version(text, options), &create_student(1)).finish().unwrap().remove(0)
    };
    let stored = instantiate_question(TEXT, "Greedy|!A*|Beam").fingerprint();
    assert!(instantiate_question("Pick one.", "!Greedy|A*|Beam").matches_fingerprint(&stored));
    assert!(instantiate_question(TEXT, "Greedy|!A* search|Beam").matches_fingerprint(&stored));
    assert!(instantiate_question(TEXT, "Greedy|!A*|Beam").matches_fingerprint(&stored[..5]));
    assert!(!instantiate_question(TEXT, "!A*|Greedy|Beam").matches_fingerprint(&stored));
    assert!(!instantiate_question(TEXT, "Greedy|DFS|!UCS").matches_fingerprint(&stored));
    for suffix in [":", ":é123", "/", ":0000", "/00000000"] {
        assert!(
            !instantiate_question(TEXT, "Greedy|!A*|Beam").matches_fingerprint(&format!("{}{suffix}", &stored[..5]))
        );
    }
}

#[test]
fn a_final_submission_supersedes_an_unfinished_one_in_either_order() {
    let version = create_version(TEXT, "Greedy|!A*");
    let unfinished = create_perfect_submission(&version, create_student(1));
    let submitted = Submission { is_final: true, answers: vec![Answer::from_selection([0])], ..unfinished.clone() };
    let mut files = [("draft", unfinished.to_json()), ("final", submitted.to_json())];
    for _ in 0..2 {
        let class = grade_files(&version, &files);
        assert_eq!(class.graded().next().unwrap().file, "final");
        assert!(class.rejected()[0].reason.message().text(Lang::En).starts_with("Unsubmitted work from 1"));
        files.reverse();
    }
}

#[test]
fn the_command_line_takes_earlier_versions_and_decisions() {
    let directory = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("grade-versions");
    std::fs::create_dir_all(&directory).unwrap();
    let write_file = |name: &str, text: String| {
        std::fs::write(directory.join(name), text).unwrap();
        directory.join(name).display().to_string()
    };
    let old = create_version(TEXT, "Greedy|!A*|Beam");
    let old_path = write_file("old.json", old.to_json());
    let new_path = write_file("new.json", create_version(TEXT, "Greedy|DFS|!UCS").to_json());
    let other_path = write_file("other.json", Assignment { id: "other".into(), ..(*old).clone() }.to_json());
    let submission_path = write_file("s1.json", create_perfect_submission(&old, create_student("s1")).to_json());
    let run_grade = |options: &[&str]| {
        let output = run_program("grade", &[&[new_path.as_str(), &submission_path], options].concat(), b"", "C");
        (output.status.code(), String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
    };
    let (status, csv, errors) = run_grade(&[]);
    assert!(status == Some(0) && !csv.contains("\"s1\"") && errors.contains("--earlier FILE"), "{csv}{errors}");
    let (_, csv, errors) = run_grade(&["--earlier", &old_path, &old_path]);
    assert!(csv.contains(r#""s1","",10,10,100"#) && errors.contains("--reworded 1"), "{csv}{errors}");
    assert_eq!(csv.lines().count(), 2);
    let (_, csv, _) = run_grade(&["--earlier", &old_path, "--reworded", "1"]);
    assert!(csv.contains(r#""s1","",0,0,0"#), "{csv}");
    let (status, _, errors) = run_grade(&["--earlier", &other_path]);
    assert!(status == Some(2) && errors.contains("its ID is “other”"), "{errors}");
}

#[test]
fn the_stored_form_of_a_choice_fingerprint_never_changes() {
    let submission = create_perfect_submission(&create_version(TEXT, "Greedy|!A*|Beam"), create_student(1));
    assert_eq!(submission.fingerprints, ["ca779:ebc38768b54fc2135f3d"]);
}
