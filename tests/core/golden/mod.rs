//! Asserts that files, links and exports do not change by a byte.
//!
//! Each line of a `.txt` file here holds a name and the digest of one output. After a deliberate change to an output,
//! copy the file that the failure names over the expected one.
//!
//! The digests equal those of release 0.1, except that assignment files are now version 2, the step table of a run
//! that reaches its limit has a note, and LaTeX has unbreakable boards and commands for symbols.

use searchlab::export::embed_code::{EmbedSize, format_element, format_iframe};
use searchlab::export::graph::GraphFormat;
use searchlab::export::step_table::{StepTable, TableFormat};
use searchlab::homework::{Assignment, BUILTIN_ASSIGNMENTS, Submission, scorm};
use searchlab::i18n::Lang;
use searchlab::narration::Narrator;
use searchlab::problems::AnyProblem;
use searchlab::scenario::{EXAMPLES, Scenario};
use searchlab::search::Named;
use searchlab::state::{Action, AppState, LinkDetail};
use siphasher::sip::SipHasher13;
use std::path::Path;

const LANGUAGES: [Lang; 2] = [Lang::En, Lang::Zh];
/// The node limit of the runs whose step tables are exported.
const MAX_SELECTED: u32 = 200;

#[derive(Default)]
struct Digests(String);

impl Digests {
    fn add(&mut self, name: &str, output: impl AsRef<[u8]>) {
        self.0 += &format!("{name} {:016x}\n", SipHasher13::new().hash(output.as_ref()));
    }

    #[track_caller]
    fn assert_matches_file(self, file_name: &str) {
        let expected_path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/core/golden").join(file_name);
        let expected = std::fs::read_to_string(expected_path).unwrap_or_default();
        if self.0 != expected {
            let actual_path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(file_name);
            std::fs::write(&actual_path, &self.0).unwrap();
            let changed: Vec<_> = self.0.lines().filter(|line| !expected.contains(line)).collect();
            panic!("{} differs from the expected digests; changed lines: {changed:#?}", actual_path.display());
        }
    }
}

/// Returns the examples, and scenarios that have the optional fields and unusual values.
fn load_scenarios() -> Vec<(String, Scenario)> {
    let examples = EXAMPLES.iter().map(|example| (example.name.into(), example.load_scenario().unwrap()));
    let edge_cases = include_str!("edge_cases.jsonl").lines().enumerate();
    let edge_cases = edge_cases.map(|(index, json)| (format!("edge-case-{index}"), Scenario::from_json(json).unwrap()));
    examples.chain(edge_cases).collect()
}

fn load_assignments() -> Vec<(String, Assignment)> {
    let files = [include_str!("../homework/v1/assignment.json"), include_str!("edge_case_assignment.json")];
    let assignments = BUILTIN_ASSIGNMENTS.map(|builtin| builtin.to_assignment()).into_iter();
    let assignments = assignments.chain(files.map(|json| Assignment::from_json(json).unwrap()));
    assignments.map(|assignment| (assignment.id.clone(), assignment)).collect()
}

fn create_link(scenario: &Scenario, lang: Lang) -> String {
    let mut state = AppState::new(lang);
    state.update(Action::Open(scenario.clone()));
    state.to_link_fragment(&state.localized_view_params(), LinkDetail::Full).unwrap()
}

#[test]
fn scenario_files_are_unchanged() {
    let mut digests = Digests::default();
    for (name, scenario) in load_scenarios() {
        digests.add(&name, scenario.to_json());
    }
    digests.assert_matches_file("scenarios.txt");
}

#[test]
fn links_and_embed_code_are_unchanged() {
    let mut digests = Digests::default();
    let sizes = [EmbedSize { width: None, height: 600 }, EmbedSize { width: Some(800), height: 480 }];
    for (name, scenario) in load_scenarios() {
        let links = LANGUAGES.map(|lang| create_link(&scenario, lang));
        digests.add(&format!("{name} link"), links.concat());
        let fragment = format!("{}&embed=1", links[0]);
        let title = format!("<\"{name}\">");
        let iframes = sizes.map(|size| format_iframe(&format!("index.html#{fragment}"), &title, size));
        digests.add(&format!("{name} iframe"), iframes.concat());
        let elements = sizes.map(|size| format_element("searchlab.js", &fragment, &title, size));
        digests.add(&format!("{name} element"), elements.concat());
    }
    digests.assert_matches_file("links.txt");
}

#[test]
fn graph_exports_are_unchanged() {
    let mut digests = Digests::default();
    for (name, scenario) in load_scenarios() {
        let AnyProblem::Graph(graph) = &scenario.problem else { continue };
        for format in GraphFormat::all() {
            digests.add(&format!("{name} {}", format.name()), LANGUAGES.map(|lang| format.write(graph, lang)).concat());
        }
    }
    digests.assert_matches_file("graphs.txt");
}

#[test]
fn step_tables_are_unchanged() {
    let mut digests = Digests::default();
    for example in EXAMPLES.iter().filter(|example| !example.needs_python()) {
        let mut scenario = example.load_scenario().unwrap();
        scenario.max_selected = scenario.max_selected.min(MAX_SELECTED);
        let run = scenario.run().unwrap();
        let narrator = Narrator::for_scenario(&*run, &scenario);
        for &format in TableFormat::all() {
            let tables = LANGUAGES.map(|lang| StepTable::new(narrator, lang).export(format).text);
            digests.add(&format!("{} {}", example.name, format.extension()), tables.concat());
        }
    }
    digests.assert_matches_file("step_tables.txt");
}

#[test]
fn homework_files_and_scorm_packages_are_unchanged() {
    let mut digests = Digests::default();
    for (name, assignment) in load_assignments() {
        digests.add(&format!("{name} json"), assignment.to_json());
        // A package holds the manifest and the page. An assignment whose answers may be too long has no package.
        if let [Ok(english), Ok(chinese)] = LANGUAGES.map(|lang| scorm::build_package(&assignment, lang, "<html>")) {
            digests.add(&format!("{name} scorm"), [english, chinese].concat());
        }
    }
    let submission = Submission::from_json(include_str!("../homework/v1/hand-in.json")).unwrap();
    digests.add("submission json", submission.to_json());
    digests.add("submission code", submission.to_code());
    digests.assert_matches_file("homework.txt");
}
