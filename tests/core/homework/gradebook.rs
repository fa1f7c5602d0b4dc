//! Grading a class: which entries are counted, which are rejected and why, and the CSV.

use super::{create_assignment, create_student};
use searchlab::homework::class_results::{ClassResults, RejectionReason, Selections};
use searchlab::homework::entry::FileError;
use searchlab::homework::{Answer, Assignment, InstanceGenerator, Misconception, Student, Submission};
use searchlab::i18n::Lang;
use serde_json::json;
use std::rc::Rc;

pub(super) fn create_homework(nodes: u32) -> Rc<Assignment> {
    let generate = json!({"kind": "graph", "nodes": nodes, "steps": [6, 7], "depth": [3, 4]});
    let choice = json!({"ask": "choice", "points": 5, "text": "?", "options": ["a", "b"], "correct": [2]});
    create_assignment(&[json!({"ask": "path", "generate": generate, "strategy": {"kind": "ucs"}}), choice])
}

pub(super) fn create_perfect_submission(assignment: &Rc<Assignment>, student: Student) -> Submission {
    let instances = InstanceGenerator::new(assignment, &student).finish().unwrap();
    Submission {
        answers: instances.iter().map(|instance| instance.answer_key()).collect(),
        ..Submission::new(&assignment.id, student, &instances)
    }
}

pub(super) fn grade_files(assignment: &Rc<Assignment>, files: &[(&str, String)]) -> ClassResults {
    let mut class = ClassResults::new(assignment.clone());
    for (name, text) in files {
        class.add_file(name, Ok(text.clone()));
    }
    while class.has_work() {
        class.advance();
    }
    class
}

pub(super) fn parse_csv_rows(class: &ClassResults) -> Vec<Vec<String>> {
    let text = class.to_csv(Lang::En);
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).from_reader(text.strip_prefix('\u{FEFF}').unwrap().as_bytes());
    reader.records().map(|row| row.unwrap().iter().map(String::from).collect()).collect()
}

#[test]
fn every_entry_is_graded_or_listed_despite_invalid_ones() {
    let assignment = create_homework(8);
    let correct = create_perfect_submission(&assignment, create_student("a1"));
    let mut blank = create_perfect_submission(&assignment, create_student("A1"));
    blank.answers[0] = Answer::default();
    let code = create_perfect_submission(&assignment, create_student(2)).to_code();
    let files = [
        ("cut.json", correct.to_json()[..90].into()),
        ("first.json", blank.to_json()),
        ("second.json", format!("\u{FEFF}{}\r\n", correct.to_json())),
        ("other.json", Submission { assignment_id: "week-2".into(), ..correct.clone() }.to_json()),
        ("older.json", create_perfect_submission(&create_homework(7), create_student(3)).to_json()),
        ("essay.txt", "Dear Professor".into()),
        ("empty.json", String::new()),
        ("chat", format!("李四：{}\n{} 收到请回复\n王五 {}", &code[..60], code[60..].to_lowercase(), &code[..70])),
        ("scored.json", correct.to_json().replacen('{', "{\"score\": 15,", 1)),
    ];
    let mut class = grade_files(&assignment, &files);
    let list_counted = |class: &ClassResults| {
        class.graded().map(|entry| format!("{} {}", entry.file, entry.total())).collect::<Vec<_>>()
    };
    assert_eq!(list_counted(&class), ["chat #1 15", "first.json 5"]);
    let rejected: Vec<_> =
        class.rejected().iter().map(|entry| (entry.file.as_str(), entry.reason.message().text(Lang::En))).collect();
    let expected = [
        ("cut.json", "damaged"),
        ("second.json", "“first.json” is counted, with a score of 5; this one would score 15"),
        ("other.json", "another assignment (week-2)"),
        ("older.json", "question 1 differs"),
        ("essay.txt", "not a Searchlab submission"),
        ("empty.json", "not a Searchlab submission"),
        ("chat #2", "incomplete"),
        ("scored.json", "score"),
    ];
    assert_eq!(rejected.len(), expected.len());
    for ((file, message), (name, expected_text)) in rejected.iter().zip(expected) {
        assert!(*file == name && message.contains(expected_text), "{file}: {message}");
    }
    assert_eq!(parse_csv_rows(&class).len(), 1 + 2 + 8);
    let RejectionReason::Duplicate { graded, .. } = &class.rejected()[1].reason else {
        panic!("expected a second submission")
    };
    let entries = [(graded.submission.student.key(), graded.entry_id.clone())].into();
    class.set_selections(Selections { entries, ..Selections::default() });
    assert_eq!(list_counted(&class), ["chat #1 15", "second.json 15"]);
    let is_first_superseded = |reason: &RejectionReason| match reason {
        RejectionReason::Duplicate { counted, graded } => counted.0 == "second.json" && graded.file == "first.json",
        _ => false,
    };
    assert!(class.rejected().iter().any(|rejected| is_first_superseded(&rejected.reason)));
    class.add_file("gone.json", Err(FileError::Unreadable("no such file".into())));
    class.advance();
    assert_eq!(class.progress(), (11, 11));
}

#[test]
fn keys_and_points_can_be_corrected_after_submission() {
    let assignment = create_homework(8);
    let corrected = assignment
        .to_json()
        .replace("\"correct\": [2]", "\"correct\": [1]")
        .replace("\"points\": 10", "\"points\": 20");
    let class = grade_files(
        &Assignment::from_json(&corrected).unwrap().into(),
        &[("a", create_perfect_submission(&assignment, create_student(1)).to_json())],
    );
    assert_eq!(parse_csv_rows(&class)[1][2..6], ["20", "0", "20", "80"]);
}

#[test]
fn the_csv_keeps_names_and_ids_as_text() {
    let assignment = create_homework(8);
    let students = [("007", "张三"), ("202612345678901", "=1+1"), ("12", "O\"Neil, Pat"), ("=A1", "@x"), ("1E5", "-")];
    let files = students
        .map(|(id, name)| ("=file", create_perfect_submission(&assignment, Student::new(id, name).unwrap()).to_json()));
    let rows = parse_csv_rows(&grade_files(&assignment, &files));
    assert_eq!(
        rows[0],
        [
            "Student ID",
            "Name",
            "Q1 (out of 10)",
            "Q2 (out of 5)",
            "Total (out of 15)",
            "Percent",
            "Likely mistakes",
            "File",
            "Reason not counted"
        ]
    );
    assert_eq!(rows[1], ["=\"007\"", "张三", "10", "5", "15", "100", "", "'=file", ""]);
    let rest: Vec<String> = rows[2..].iter().map(|row| row[..2].join(" ")).collect();
    assert_eq!(rest, ["12 O\"Neil, Pat", "=\"1E5\" '-", "=\"202612345678901\" '=1+1", "'=A1 '@x"]);
}

#[test]
fn the_most_frequent_misconception_is_listed_first() {
    let assignment = create_homework(8);
    let create_file = |id: u32| {
        let mut submission = create_perfect_submission(&assignment, create_student(id));
        let instance = &InstanceGenerator::new(&assignment, &submission.student).finish().unwrap()[0];
        let order = super::simulated_students::run_by_rules(instance.scenario().unwrap()).order();
        if id < 7 {
            submission.answers[0].set(0, 0, order.concat());
        }
        ("", submission.to_code())
    };
    assert_eq!(
        grade_files(&assignment, &Vec::from_iter((0..10).map(create_file))).count_diagnoses(),
        [(&(0, vec![Misconception::OrderAsPath]), 7)]
    );
}

#[test]
fn the_command_line_grades_files_directories_and_zips_like_the_library() {
    let assignment = create_homework(8);
    let directory = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("grade");
    std::fs::create_dir_all(directory.join("class")).unwrap();
    let write_file = |name: &str, bytes: &[u8]| {
        std::fs::write(directory.join(name), bytes).unwrap();
        directory.join(name).display().to_string()
    };
    let file = write_file("week.json", assignment.to_json().as_bytes());
    let first = create_perfect_submission(&assignment, create_student("01")).to_json();
    let second = create_perfect_submission(&assignment, create_student("02")).to_code();
    let utf16: Vec<u8> = "\u{FEFF}".encode_utf16().chain(first.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let path_in_directory = write_file("class/01.json", &utf16);
    // A SCORM package is an ordinary zip, so its page can contain a code.
    let zip = write_file(
        "all.zip",
        &searchlab::homework::scorm::build_package(&assignment, Lang::En, &format!("<p>{second}</p>")).unwrap(),
    );
    let class = directory.join("class").display().to_string();
    let broken = write_file("broken.zip", b"PK");
    let output = crate::command_line::run_program("grade", &[&file, &class, &zip, &broken], b"", "C");
    let csv = String::from_utf8(output.stdout).unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(0));
    assert!(
        csv.starts_with(
            &grade_files(&assignment, &[(&path_in_directory, first), ("index.html", second)]).to_csv(Lang::En)
        ),
        "{csv}"
    );
    for name in ["imsmanifest.xml", "broken.zip"] {
        assert!(csv.contains(name) && errors.contains(name), "{name}");
    }
    for (arguments, expected_error) in
        [([&*path_in_directory, &file], "assignment file first"), ([&file, "no-such-file"], "no-such-file")]
    {
        let output = crate::command_line::run_program("grade", &arguments, b"", "C");
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
        assert!(String::from_utf8(output.stderr).unwrap().contains(expected_error));
    }
}

#[test]
fn a_quoted_code_is_read_and_file_manager_metadata_is_ignored() {
    let assignment = create_homework(8);
    let code = create_perfect_submission(&assignment, create_student(1)).to_code();
    let quoted: String =
        code.as_bytes().chunks(60).map(|line| format!(">> {}\n", str::from_utf8(line).unwrap())).collect();
    let class = grade_files(&assignment, &[("mail", quoted), ("class/.DS_Store", "\0".into())]);
    assert_eq!((class.graded().len(), class.rejected()), (1, &[][..]));
}

#[test]
fn a_submission_in_a_code_fence_is_graded_like_its_file() {
    let assignment = create_homework(8);
    let file = create_perfect_submission(&assignment, create_student(1)).to_json();
    let [plain, fenced] =
        [file.clone(), format!("```json\n{file}\n```")].map(|text| grade_files(&assignment, &[("work", text)]));
    assert_eq!((fenced.graded().len(), parse_csv_rows(&fenced)), (1, parse_csv_rows(&plain)));
}
