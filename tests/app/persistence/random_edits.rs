//! Seeded random edits on every tab of the app, with reloads, restarts and late storage events, in one browser tab
//! and in two. `ROUNDS=20` runs twenty times as many seeds.

use super::{BrowserTab, FallibleStorage};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use searchlab::comparison::SearchSettings;
use searchlab::homework::generate::ProblemFamily;
use searchlab::homework::questions::QuestionKind;
use searchlab::homework::{Assignment, Feedback, InstanceGenerator, LocalizedText, Question, Student, Submission};
use searchlab::problems::graph::GraphEdit;
use searchlab::problems::{BuiltinHeuristic, Heuristic};
use searchlab::search::{Algorithm, Cost};
use searchlab::state::compare::CompareAction;
use searchlab::state::heuristics::HeuristicsAction;
use searchlab::state::homework::{
    AnswerEdit, AttemptAction, EditorAction, GradingAction, HomeworkAction, Pane, StudentAction,
};
use searchlab::state::{Action, Edit, ShareAction, Tab};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

const SEED_COUNT: u64 = 6;
const OPERATION_COUNT: u32 = 60;
const QUESTION_COUNT: usize = 3;
const STUDENT_ID: &str = "2027001";

/// A document's scenario file, compared runs and second heuristic.
type DocumentContent = (String, Vec<SearchSettings>, Heuristic);

/// What has been authored, and so must be found.
#[derive(Default)]
struct Expected {
    /// Documents that were current in a tab when it opened another or was closed.
    documents: Vec<DocumentContent>,
    board_count: Option<u32>,
    question_texts: BTreeSet<String>,
    answers: BTreeMap<usize, String>,
    graded_student_ids: BTreeSet<String>,
}

fn create_assignment(id: &str, question_count: usize) -> Rc<Assignment> {
    let questions =
        vec![Question::with_defaults(QuestionKind::Order, Algorithm::Bfs, ProblemFamily::GRAPH); question_count];
    let title = LocalizedText::default();
    let note = LocalizedText::default();
    Rc::new(Assignment { id: id.into(), title, note, feedback: Feedback::None, questions })
}

impl BrowserTab {
    fn show_pane(&mut self, pane: Pane) -> &mut BrowserTab {
        self.dispatch(Action::SetTab(Tab::Homework)).dispatch_homework(HomeworkAction::Show(pane))
    }

    fn read_document(&mut self) -> DocumentContent {
        let previous_tab = self.state().view_settings().tab;
        self.dispatch(Action::SetTab(Tab::Compare));
        let state = self.state();
        let content = (
            state.scenario().to_json(),
            state.compare_state().run_list.run_settings(),
            state.heuristics_state().second_heuristic(),
        );
        self.dispatch(Action::SetTab(previous_tab));
        content
    }

    fn show_draft(&mut self) -> &mut BrowserTab {
        if self.show_pane(Pane::Editor).state().homework().editor.is_none() {
            self.dispatch_editor(EditorAction::Resume("draft".into()));
        }
        self
    }

    fn show_answers(&mut self) -> &mut BrowserTab {
        if self.show_pane(Pane::Answer).state().homework().attempt().is_none() {
            self.dispatch_homework(HomeworkAction::Student(StudentAction::Open(create_assignment(
                "answered",
                QUESTION_COUNT,
            ))));
        }
        if self.state().homework().attempt().is_none() {
            self.dispatch_homework(HomeworkAction::Student(StudentAction::SignIn {
                id: STUDENT_ID.into(),
                name: "Student".into(),
            }));
        }
        self
    }

    fn show_class(&mut self) -> &mut BrowserTab {
        if self.show_pane(Pane::Grading).state().homework().grading.class.is_none() {
            self.dispatch_homework(HomeworkAction::Grading(GradingAction::UseAssignment(create_assignment(
                "graded", 1,
            ))));
        }
        self
    }
}

/// Opens a tab on a new imported graph, whose goal is named after `serial_number`.
fn open_tab_with_graph(storage: &Rc<FallibleStorage>, serial_number: u32) -> BrowserTab {
    let mut tab = BrowserTab::open(storage, "");
    tab.import_graph(&format_graph(serial_number));
    tab
}

fn format_graph(serial_number: u32) -> String {
    format!("S A 1\nA G{serial_number} 2\nstart: S\ngoal: G{serial_number}")
}

/// Applies one random operation to `tab`. `serial_number` makes what it authors unique.
fn apply_operation(tab: &mut BrowserTab, expected: &mut Expected, rng: &mut Pcg32, serial_number: u32) {
    let text = format!("T{serial_number}");
    match rng.next_u32() % 13 {
        0 => {
            let vertex = tab.state().explorer().editable_graph().unwrap().vertex_ids().next().unwrap();
            tab.dispatch(Action::SetTab(Tab::Explore));
            tab.dispatch(Action::Edit(Edit::Graph(GraphEdit::Rename { vertex, name: text })));
        }
        1 => {
            expected.documents.push(tab.read_document());
            tab.import_graph(&format_graph(serial_number));
        }
        2 => drop(tab.dispatch(Action::Share(ShareAction::SaveAs(String::new())))),
        3 => {
            let mut run = SearchSettings::new(Algorithm::Astar, BuiltinHeuristic::Table);
            run.strategy.weight = Cost::from_integer(serial_number);
            tab.dispatch(Action::SetTab(Tab::Compare)).dispatch(Action::Compare(CompareAction::SetRun(1, run)));
        }
        4 => {
            let heuristic = [BuiltinHeuristic::Exact, BuiltinHeuristic::Table][serial_number as usize % 2];
            tab.dispatch(Action::SetTab(Tab::Heuristics))
                .dispatch(Action::Heuristics(HeuristicsAction::CompareWith(heuristic.into())));
        }
        5 => {
            tab.dispatch(Action::Compare(CompareAction::SetBoardCount(serial_number)));
            expected.board_count = Some(serial_number);
        }
        6 => {
            let mut question = Question::with_defaults(QuestionKind::Order, Algorithm::Bfs, ProblemFamily::GRAPH);
            question.text.en.clone_from(&text);
            tab.show_draft()
                .dispatch_editor(EditorAction::Add(QuestionKind::Order))
                .dispatch_editor(EditorAction::Replace(question.into()));
            expected.question_texts.insert(text);
        }
        7 => {
            let question_index = rng.next_u32() as usize % QUESTION_COUNT;
            let answer_edit = AnswerEdit::Type { row: 0, column: 0, text: text.clone() };
            tab.show_answers().dispatch_homework(HomeworkAction::Attempt(AttemptAction::GoToQuestion(question_index)));
            tab.dispatch_homework(HomeworkAction::Attempt(AttemptAction::Edit(answer_edit)));
            expected.answers.insert(question_index, text);
        }
        8 => {
            let student = Student::new(&text, "").unwrap();
            let instances = InstanceGenerator::new(&create_assignment("graded", 1), &student).finish().ok().unwrap();
            let code = Submission::new("graded", student, &instances).to_code();
            tab.show_class()
                .dispatch_homework(HomeworkAction::Grading(GradingAction::AddFiles(vec![(text.clone(), Ok(code))])));
            expected.graded_student_ids.insert(text);
        }
        9 => drop(tab.dispatch(Action::SyncStorage)),
        10 | 11 => {
            let before = tab.read_document();
            assert_eq!(tab.reload().read_document(), before);
        }
        _ => {
            expected.documents.push(tab.read_document());
            *tab = open_tab_with_graph(&tab.shared_storage, serial_number);
        }
    }
}

fn assert_everything_is_stored(storage: &Rc<FallibleStorage>, expected: &Expected) {
    let mut tab = BrowserTab::open(storage, "");
    let mut documents = Vec::new();
    for entry in tab.list_entries() {
        documents.push(tab.dispatch(Action::Share(ShareAction::Open(entry.key))).read_document());
    }
    for document in &expected.documents {
        assert!(documents.contains(document), "missing from the library: {document:?}");
    }
    assert_eq!(tab.state().compare_state().experiment.board_count, expected.board_count.unwrap_or(50));

    let draft = tab.show_draft().open_draft();
    let question_texts: BTreeSet<_> = draft.questions[1..].iter().map(|question| question.text.en.clone()).collect();
    assert_eq!(question_texts, expected.question_texts);
    assert_eq!(draft.questions.len(), 1 + question_texts.len());

    let work = tab.show_answers().state().homework().attempt().unwrap().work.clone();
    let answers = work.answers.iter().map(|answer| answer.text(0).to_owned()).enumerate();
    assert_eq!(answers.filter(|(_, text)| !text.is_empty()).collect::<BTreeMap<_, _>>(), expected.answers);

    let class = tab.show_class().state().homework().grading.class.as_ref().unwrap();
    let student_ids: BTreeSet<_> = class.graded().map(|graded| graded.submission.student.id().to_owned()).collect();
    assert_eq!(student_ids, expected.graded_student_ids);
}

fn run_random_edits(tab_count: u32) {
    let round_count = std::env::var("ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    for seed in 0..SEED_COUNT * round_count {
        println!("seed {seed}");
        let mut rng = Pcg32::new(seed, tab_count.into());
        let storage = Rc::default();
        BrowserTab::open(&storage, "")
            .show_pane(Pane::Editor)
            .dispatch_editor(EditorAction::Open(create_assignment("draft", 1)));
        let mut tabs: Vec<_> = (0..tab_count).map(|index| open_tab_with_graph(&storage, index)).collect();
        let mut expected = Expected::default();
        for serial_number in 100..100 + OPERATION_COUNT {
            let tab = &mut tabs[(rng.next_u32() % tab_count) as usize];
            apply_operation(tab, &mut expected, &mut rng, serial_number);
        }
        expected.documents.extend(tabs.iter_mut().map(BrowserTab::read_document));
        assert_everything_is_stored(&storage, &expected);
    }
}

#[test]
fn one_tab_loses_nothing() {
    run_random_edits(1);
}

#[test]
fn two_tabs_lose_nothing() {
    run_random_edits(2);
}
