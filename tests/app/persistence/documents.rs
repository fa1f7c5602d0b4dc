//! Imported graphs, analysis settings, saving under a name, the resume offer, and unparsed text.

use super::{BrowserTab, FallibleStorage};
use searchlab::comparison::{CostMetric, SearchSettings};
use searchlab::problems::{BuiltinHeuristic, Heuristic, ProblemKind};
use searchlab::search::Algorithm;
use searchlab::state::code::CodeAction;
use searchlab::state::compare::CompareAction;
use searchlab::state::heuristics::HeuristicsAction;
use searchlab::state::homework::{AnswerEdit, AttemptAction, HomeworkAction};
use searchlab::state::import::ImportAction;
use searchlab::state::storage::StorageError;
use searchlab::state::{Action, Edit, LinkDetail, ShareAction, Tab, UrlParams, unparsed_text};
use std::rc::Rc;

const GRAPH_TEXT: &str = "P Q 3\nQ R 4\nstart: P\ngoal: R";

impl BrowserTab {
    fn save_as(&mut self, name: &str) -> &mut BrowserTab {
        self.dispatch(Action::Share(ShareAction::SaveAs(name.into())))
    }

    fn set_algorithm(&mut self, algorithm: Algorithm) -> &mut BrowserTab {
        self.dispatch(Action::Edit(Edit::Algorithm(algorithm)))
    }

    fn accept_resume_offer(&mut self) -> &mut BrowserTab {
        let key = self.state().library().resume_offer().unwrap().key.clone();
        self.dispatch(Action::Share(ShareAction::Open(key)))
    }

    /// Returns each entry's name and algorithm, newest first. A draft's name starts with `*`.
    fn describe_entries(&self) -> Vec<String> {
        let snapshots = self.list_entries().into_iter().map(|entry| entry.snapshot);
        let descriptions = snapshots.map(|snapshot| {
            let marker = if snapshot.is_draft { "*" } else { "" };
            format!("{marker}{} {:?}", snapshot.name.unwrap_or_default(), snapshot.scenario.unwrap().strategy.algorithm)
        });
        descriptions.collect()
    }
}

#[test]
fn an_imported_graph_is_offered_after_a_restart() {
    let storage = Rc::default();
    let imported = BrowserTab::open(&storage, "").import_graph(GRAPH_TEXT).state().scenario().to_json();
    assert!(imported.contains(r#""name": "Q""#));
    let mut restarted = BrowserTab::open(&storage, "");
    assert_eq!(restarted.accept_resume_offer().state().scenario().to_json(), imported);
    assert_eq!((restarted.state().library().resume_offer(), restarted.list_entries().len()), (None, 1));
}

#[test]
fn the_resume_offer_appears_only_on_the_default_page_and_the_edited_example() {
    let storage = Rc::default();
    assert_eq!(BrowserTab::open(&storage, "").state().library().resume_offer(), None);
    BrowserTab::open(&storage, "example=romania").set_algorithm(Algorithm::Bfs);
    for (address, expected) in
        [("", true), ("example=romania", true), ("example=maze", false), ("example=romania&embed=1", false)]
    {
        assert_eq!(
            BrowserTab::open(&storage, address).state().library().resume_offer().is_some(),
            expected,
            "{address}"
        );
    }
    let mut tab = BrowserTab::open(&storage, "");
    assert!(tab.reload().state().library().resume_offer().is_some());
    tab.dispatch(Action::Share(ShareAction::DismissResumeOffer));
    assert_eq!(tab.reload().state().library().resume_offer(), None);
}

#[test]
fn closing_a_stale_tab_does_not_make_its_draft_the_latest() {
    let storage = Rc::default();
    let mut stale = BrowserTab::open(&storage, "example=romania");
    stale.set_algorithm(Algorithm::Bfs);
    BrowserTab::open(&storage, "").accept_resume_offer().set_algorithm(Algorithm::Dfs);
    stale.driver.0.flush_records();
    assert_eq!(stale.describe_entries(), ["* Dfs", "* Bfs"]);
}

#[test]
fn compared_runs_and_the_second_heuristic_survive_a_reload_on_another_tab_and_a_restart() {
    let storage = Rc::default();
    let mut tab = BrowserTab::open(&storage, "example=lecture-ordered&tab=compare");
    assert!(tab.reload().list_entries().is_empty(), "the default runs are not a draft");
    let second_heuristic = Heuristic::from(BuiltinHeuristic::LinearConflict);
    tab.dispatch(Action::Compare(CompareAction::SetRun(
        1,
        SearchSettings::new(Algorithm::Greedy, BuiltinHeuristic::Manhattan),
    )))
    .dispatch(Action::Compare(CompareAction::AddRun))
    .dispatch(Action::Heuristics(HeuristicsAction::CompareWith(second_heuristic.clone())));
    let expected = (tab.state().compare_state().run_list.run_settings(), second_heuristic);
    let read_settings = |tab: &mut BrowserTab| {
        tab.dispatch(Action::SetTab(Tab::Compare));
        (tab.state().compare_state().run_list.run_settings(), tab.state().heuristics_state().second_heuristic())
    };
    assert_eq!(expected.0.len(), 3);
    assert_eq!(read_settings(tab.dispatch(Action::SetTab(Tab::Explore)).reload()), expected);
    tab.dispatch(Action::SwitchProblem(ProblemKind::Graph));
    assert_eq!(read_settings(&mut tab).0.len(), 2);
    assert_eq!(read_settings(tab.dispatch(Action::Undo)), expected);
    assert_eq!(read_settings(BrowserTab::open(&storage, "").accept_resume_offer()), expected);
    assert_eq!(tab.list_entries().len(), 1);
}

#[test]
fn a_link_to_a_comparison_is_not_a_draft_and_holds_no_storage_key() {
    let mut author = BrowserTab::open(&Rc::default(), "example=romania&tab=compare");
    author.dispatch(Action::Compare(CompareAction::AddRun)).save_as("Private");
    let link = author.state().to_link_fragment(&author.state().localized_view_params(), LinkDetail::Full).unwrap();
    let json = UrlParams::parse(&link).payload.unwrap().json;
    assert!(!json.contains("Private") && !json.contains("kept."), "{json}");
    let mut reader = BrowserTab::open(&Rc::default(), &link);
    assert_eq!(reader.reload().state().compare_state().run_list.run_settings().len(), 3);
    assert!(reader.list_entries().is_empty());
}

#[test]
fn experiment_settings_from_two_tabs_survive_a_restart() {
    let storage = Rc::default();
    let address = "tab=compare&part=experiment";
    let mut first = BrowserTab::open(&storage, address);
    let mut second = BrowserTab::open(&storage, address);
    first
        .dispatch(Action::Compare(CompareAction::SetBoardCount(10)))
        .dispatch(Action::Compare(CompareAction::ToggleAlgorithm(0)));
    second.dispatch(Action::Compare(CompareAction::SetMaxDepth(8)));
    second.dispatch(Action::Compare(CompareAction::SetMetric(CostMetric::Generated)));
    let restarted = BrowserTab::open(&storage, address);
    let experiment = &restarted.state().compare_state().experiment;
    assert_eq!((experiment.board_count, experiment.max_depth, experiment.metric), (10, 8, CostMetric::Generated));
    assert_eq!(experiment.selected_algorithms().map(|(index, _)| index).collect::<Vec<_>>(), [1, 2]);
}

#[test]
fn saving_with_an_empty_name_never_overwrites() {
    let mut tab = BrowserTab::open(&Rc::default(), "");
    tab.import_graph(GRAPH_TEXT).set_algorithm(Algorithm::Bfs).save_as("").set_algorithm(Algorithm::Dfs).save_as("  ");
    tab.reload().set_algorithm(Algorithm::Greedy).save_as("");
    assert_eq!(tab.describe_entries(), ["Graph 3 Greedy", "Graph 2 Dfs", "Graph 1 Bfs"]);
}

#[test]
fn saving_under_the_same_name_replaces_the_entry_after_a_reload() {
    let mut tab = BrowserTab::open(&Rc::default(), "example=romania");
    tab.save_as("Week").reload().set_algorithm(Algorithm::Bfs).save_as("Week");
    assert_eq!(tab.describe_entries(), ["Week Bfs"]);
    tab.set_algorithm(Algorithm::Dfs).reload().save_as("Week");
    assert_eq!(tab.describe_entries(), ["Week Dfs"]);
}

#[test]
fn saving_with_full_storage_keeps_the_stored_entries_until_it_succeeds() {
    let storage = Rc::<FallibleStorage>::default();
    let mut tab = BrowserTab::open(&storage, "example=romania");
    tab.save_as("Week").set_algorithm(Algorithm::Bfs);
    storage.error.set(Some(StorageError::Full));
    tab.set_algorithm(Algorithm::Dfs).save_as("Week");
    assert_eq!(BrowserTab::open(&storage, "").describe_entries(), ["*Week Bfs", "Week Astar"]);
    storage.error.set(None);
    tab.dispatch(Action::SyncStorage);
    assert_eq!(BrowserTab::open(&storage, "").describe_entries(), ["Week Dfs"]);
}

#[test]
fn text_typed_in_the_import_dialog_is_kept_until_it_is_opened() {
    let storage = Rc::default();
    let read_dialog_text = |tab: &mut BrowserTab| {
        tab.dispatch(Action::Import(ImportAction::StartTyping));
        tab.state().import_state().preview.as_ref().unwrap().files[0].text.clone().unwrap()
    };
    let mut tab = BrowserTab::open(&storage, "");
    assert_eq!(&*read_dialog_text(&mut tab), "");
    tab.dispatch(Action::Import(ImportAction::SetText(GRAPH_TEXT.into())))
        .dispatch(Action::Import(ImportAction::Cancel));
    let mut restarted = BrowserTab::open(&storage, "");
    assert_eq!(&*read_dialog_text(&mut restarted), GRAPH_TEXT);
    assert_eq!(&*read_dialog_text(restarted.dispatch(Action::Import(ImportAction::Accept))), "");
}

#[test]
fn graph_text_with_an_error_is_restored_only_for_its_graph() {
    let storage = Rc::default();
    let load_text = |tab: &BrowserTab| {
        unparsed_text::load_graph_text(tab.state().records(), tab.state().explorer().editable_graph().unwrap())
    };
    BrowserTab::open(&storage, "example=romania").dispatch(Action::SetUnparsedGraphText(Some("A B -".into())));
    assert_eq!(load_text(&BrowserTab::open(&storage, "example=romania")).as_deref(), Some("A B -"));
    assert_eq!(load_text(&BrowserTab::open(&storage, "example=five-cities")), None);
}

#[test]
fn a_practice_answer_survives_a_restart() {
    let storage = Rc::default();
    let read_work = |tab: &BrowserTab| tab.state().homework().attempt().unwrap().work.clone();
    let mut tab = BrowserTab::open(&storage, "tab=homework");
    tab.dispatch_homework(HomeworkAction::Attempt(AttemptAction::Edit(AnswerEdit::Type {
        row: 0,
        column: 0,
        text: "S A".into(),
    })));
    assert_eq!(read_work(&tab).answers[0].text(0), "S A");
    assert_eq!(read_work(&BrowserTab::open(&storage, "tab=homework")), read_work(&tab));
}

#[test]
fn a_link_with_code_offers_the_edits_of_an_earlier_visit() {
    let mut author = BrowserTab::open(&Rc::default(), "example=romania&tab=code");
    author.dispatch(Action::Code(CodeAction::SetText("# exercise".into())));
    let link = author.state().to_link_fragment(&author.state().localized_view_params(), LinkDetail::Full).unwrap();
    let storage = Rc::default();
    let mut first_visit = BrowserTab::open(&storage, &link);
    assert_eq!(first_visit.state().library().resume_offer(), None);
    first_visit.dispatch(Action::Code(CodeAction::SetText("# answer".into())));
    first_visit.dispatch(Action::EndAdjusting);
    assert!(BrowserTab::open(&storage, &link).accept_resume_offer().state().scenario().to_json().contains("# answer"));
}
