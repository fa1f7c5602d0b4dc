//! The import preview: candidates, added files and pastes, encodings, drafts, links, and the omissions of an export.

use crate::driver::Driver;
use searchlab::export::graph::GraphFormat;
use searchlab::i18n::Lang;
use searchlab::import::common::InputFormat;
use searchlab::import::{EdgeDirection, Encoding, ImportOptions, graph_text};
use searchlab::problems::{AnyProblem, BuiltinHeuristic};
use searchlab::state::import::{ImportAction, InputFile, PreviewState, list_export_omissions};
use searchlab::state::{Action, LinkDetail, UrlParams};

const EDGES: &str = "A B 3\nB C 4";
const H_TABLE: &str = "A 6\nB 4\nC 0";
const GRAPH_WITH_H: &str = "goal: C / A B 3 / B C 4 / h(A) = 6 / h(B) = 4";
/// Either 0 or 1 may be the wall.
const BINARY_GRID: &str = "0 0 0 1 0\n1 1 0 1 0\n0 0 0 0 0\n0 1 1 1 0";

impl Driver {
    fn dispatch_import(&mut self, action: ImportAction) -> &mut Driver {
        self.dispatch(Action::Import(action))
    }

    fn paste_text(&mut self, text: &str) -> &mut Driver {
        self.dispatch_import(ImportAction::OpenFiles(vec![InputFile::from_pasted_text(text)]))
    }

    fn choose_file(&mut self, name: &str, text: &str) -> &mut Driver {
        self.dispatch_import(ImportAction::OpenFiles(vec![InputFile::new(Some(name.into()), Ok(text.into()))]))
    }

    fn type_import_text(&mut self, text: &str) -> &mut Driver {
        self.dispatch_import(ImportAction::SetText(text.into()))
    }

    fn preview(&self) -> &PreviewState {
        self.0.import_state().preview.as_ref().expect("the preview is open")
    }

    fn list_preview_texts(&self) -> Vec<&str> {
        self.preview().files.iter().map(|file| file.text.as_deref().unwrap()).collect()
    }

    fn previewed_problem(&self) -> &AnyProblem {
        &self.preview().result.as_ref().expect("the preview has a result").scenario.problem
    }

    /// Formats the previewed graph as the text editor does, on one line.
    fn format_previewed_graph(&self) -> String {
        let text = graph_text::write(self.previewed_problem().graph().unwrap(), Lang::En);
        text.lines().filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" / ")
    }

    fn format_preview_error(&self) -> String {
        self.preview().result.as_ref().unwrap_err().as_ref().unwrap().text(Lang::En)
    }
}

fn create_driver() -> Driver {
    Driver::open_example("romania")
}

#[test]
fn candidate_can_be_selected_changed_and_survives_an_edit() {
    let select = |candidate_index| ImportAction::SelectCandidate { ambiguity_index: 0, candidate_index };
    let driver = &mut create_driver();
    driver.paste_text(BINARY_GRID).dispatch_import(ImportAction::Accept);
    let candidates = driver.preview().ambiguities[0].candidates.clone();
    assert!(candidates.len() > 1 && driver.preview().result.is_err());
    for (index, candidate) in candidates.iter().enumerate().rev() {
        driver.dispatch_import(select(index));
        assert_eq!(driver.preview().ambiguities[0].selected_index, Some(index));
        assert_eq!(*driver.previewed_problem(), candidate.result.as_ref().unwrap().scenario.problem);
    }
    driver.type_import_text("0 0 ?").type_import_text(BINARY_GRID);
    assert_eq!(driver.preview().ambiguities[0].selected_index, Some(0));
    driver.dispatch_import(ImportAction::Accept);
    assert_eq!(driver.0.scenario().problem, candidates[0].result.as_ref().unwrap().scenario.problem);
}

#[test]
fn requested_format_applies_to_one_file_and_can_be_cleared() {
    let driver = &mut create_driver();
    driver.paste_text(EDGES).paste_text(H_TABLE);
    assert_eq!(driver.preview().displayed_format(), Some(InputFormat::H));
    driver.dispatch_import(ImportAction::SetReading { file_index: 1, ids: vec!["positions".into()] });
    assert!(driver.format_preview_error().starts_with("Text 2: "));
    driver.dispatch_import(ImportAction::SetReading { file_index: 1, ids: Vec::new() });
    driver.dispatch_import(ImportAction::DisplayFile(0));
    assert_eq!(driver.preview().displayed_format(), Some(InputFormat::EdgeList));
    assert_eq!(driver.format_previewed_graph(), GRAPH_WITH_H);
}

#[test]
fn pasted_graph_and_h_table_combine_in_either_order() {
    for [first, second] in [[EDGES, H_TABLE], [H_TABLE, EDGES]] {
        assert_eq!(create_driver().paste_text(first).paste_text(second).format_previewed_graph(), GRAPH_WITH_H);
    }
}

#[test]
fn second_paste_continues_the_graph() {
    for (first, second, expected) in [
        (EDGES, "C D 5", "A B 3 / B C 4 / C D 5"),
        ("from,to,cost\nA,B,3\n", "B,C,4\n", "A B 3 / B C 4"),
        ("from,to,cost\r\nA,B,3\r\n", "from,to,cost\r\nB,C,4\r\n", "A B 3 / B C 4"),
        ("1 2 7\n2 3 8", "3 4 9\n4 5 6", "1 2 7 / 2 3 8 / 3 4 9 / 4 5 6"),
        ("graph = {'A': {'B': 3},", "'B': {'A': 3}}", "A B 3"),
        (EDGES, EDGES, "A B 3 / B C 4"),
    ] {
        let driver = &mut create_driver();
        assert_eq!(driver.paste_text(first).paste_text(second).format_previewed_graph(), expected);
        assert!(driver.preview().notice.is_some(), "{second}");
    }
}

#[test]
fn text_that_cannot_be_combined_is_kept_until_it_is_removed() {
    const DOT: &str = "graph { X -- Y [label=2] }";
    let driver = &mut create_driver();
    assert_eq!(driver.paste_text(EDGES).choose_file("other.dot", DOT).list_preview_texts(), [EDGES, DOT]);
    assert!(driver.preview().result.is_err());
    driver.dispatch_import(ImportAction::DisplayFile(0)).dispatch_import(ImportAction::RemoveFile);
    assert_eq!(driver.format_previewed_graph(), "X Y 2");
    assert_eq!(driver.choose_file("edges.txt", EDGES).list_preview_texts(), [EDGES]);
    assert!(driver.preview().notice.as_ref().unwrap().text(Lang::En).contains("replaces other.dot"));
}

#[test]
fn numeric_table_added_to_a_graph_gives_positions() {
    let driver = &mut create_driver();
    driver.choose_file("edges.txt", "1 2 7\n2 3 8\n3 1 9").paste_text("1 10 20\n2 30 40\n3 50 70");
    assert!(driver.preview().result.as_ref().unwrap().has_positions);
    assert_eq!(driver.previewed_problem().graph().unwrap().edges.len(), 3);
    driver.dispatch_import(ImportAction::AppendToPreviousFile);
    assert_eq!(driver.previewed_problem().graph().unwrap().edges.len(), 6);
}

#[test]
fn encoding_applies_to_one_file_and_keeps_the_start_and_direction() {
    let set_text =
        |file_index, encoding, text: &str| ImportAction::SetDecodedText { file_index, encoding, text: text.into() };
    let options = ImportOptions { direction: EdgeDirection::Directed, ..ImportOptions::default() };
    let driver = &mut create_driver();
    driver.choose_file("edges.csv", "\u{FFFD},B,3").dispatch_import(set_text(0, Encoding::Latin1, "Ä,B,3"));
    driver.dispatch_import(ImportAction::SetStart("Ä".into())).dispatch_import(ImportAction::SetOptions(options));
    driver.dispatch_import(set_text(0, Encoding::Cp1251, "Д,B,3")).choose_file("h.csv", "\u{FFFD},2\nB,0");
    assert_eq!(driver.preview().displayed_index, 1);
    driver.dispatch_import(set_text(1, Encoding::Gbk, "Д,2\nB,0"));
    assert_eq!(driver.format_previewed_graph(), "start: Д / goal: B / Д -> B 3 / h(Д) = 2");
    let encodings: Vec<Encoding> = driver.preview().files.iter().map(|file| file.encoding).collect();
    assert_eq!(encodings, [Encoding::Cp1251, Encoding::Gbk]);
}

#[test]
fn cancelled_preview_is_restored_with_its_start() {
    let driver = &mut create_driver();
    driver.paste_text(EDGES).paste_text(H_TABLE).dispatch_import(ImportAction::SetStart("B".into()));
    driver.dispatch_import(ImportAction::Cancel).paste_text("A B -1").dispatch_import(ImportAction::Cancel);
    driver.dispatch_import(ImportAction::StartTyping);
    assert_eq!(driver.format_previewed_graph(), format!("start: B / {GRAPH_WITH_H}"));
}

#[test]
fn later_draft_does_not_overwrite_an_earlier_one() {
    let driver = &mut create_driver();
    driver.paste_text(EDGES).paste_text(H_TABLE).dispatch_import(ImportAction::Cancel).paste_text("X Y 1");
    assert_eq!(driver.dispatch_import(ImportAction::RestoreEarlierDraft).list_preview_texts(), [EDGES, H_TABLE]);
    driver.dispatch_import(ImportAction::Accept).dispatch_import(ImportAction::StartTyping);
    assert_eq!(driver.list_preview_texts(), ["X Y 1"]);
    assert!(!driver.0.import_state().has_earlier_draft());
}

#[test]
fn incomplete_scenario_stays_in_the_text_field() {
    let driver = &mut create_driver();
    driver.dispatch_import(ImportAction::StartTyping).type_import_text(r#"{"version": 1, "prob"#);
    assert!(driver.format_preview_error().starts_with("Line 1"));
}

#[test]
fn pasted_link_opens_at_its_step_and_can_be_undone() {
    let sender = &mut Driver::open_example("five-cities");
    sender.seek_end();
    let fragment = sender.0.to_link_fragment(&sender.0.localized_view_params(), LinkDetail::Full).unwrap();
    let link = format!(" https://example.edu/searchlab/#{fragment}\n");
    let driver = &mut create_driver();
    assert_eq!(driver.paste_text(&link).format_screen(), sender.format_screen());
    assert_eq!(driver.dispatch(Action::Undo).0.scenario(), create_driver().0.scenario());
    driver.dispatch_import(ImportAction::StartTyping).type_import_text(&link);
    assert!(driver.0.import_state().preview.is_none() && driver.0.scenario() == sender.0.scenario());
    assert!(driver.paste_text(&link[..link.len() / 2]).0.notice().is_some());
}

#[test]
fn pasted_link_does_not_bypass_the_permissions_of_an_embed() {
    let driver = &mut create_driver();
    driver.dispatch(Action::Navigate(UrlParams::parse("example=romania&embed=1&allow=strategy")));
    driver.paste_text("https://example.edu/#example=china");
    assert_eq!(driver.0.scenario(), create_driver().0.scenario());
}

#[test]
fn sheets_of_a_workbook_combine() {
    let sheets = InputFile::from_workbook("book.xlsx", include_bytes!("../core/import/graph-and-h.xlsx"));
    let driver = &mut create_driver();
    driver.dispatch_import(ImportAction::OpenFiles(sheets));
    assert_eq!(driver.preview().displayed_file().name.as_deref(), Some("book.xlsx [edges]"));
    assert!(driver.dispatch_import(ImportAction::Accept).0.scenario().uses_heuristic(BuiltinHeuristic::Table));
}

#[test]
fn distance_matrix_gives_h_once_the_goal_is_selected() {
    let driver = &mut create_driver();
    driver.paste_text(EDGES).paste_text(",A,B,C\nA,0,2,6\nB,2,0,4\nC,6,4,0");
    assert!(driver.dispatch_import(ImportAction::Accept).preview().needs_goal_for_h());
    assert_eq!(driver.dispatch_import(ImportAction::SetGoal("C".into())).format_previewed_graph(), GRAPH_WITH_H);
    assert!(!driver.preview().needs_goal_for_h());
}

#[test]
fn export_lists_what_its_format_cannot_hold() {
    let format_omissions = |problem: &AnyProblem, format| -> String {
        list_export_omissions(problem, format).iter().map(|omission| omission.text(Lang::En)).collect()
    };
    let romania = create_driver().0.scenario().problem.clone();
    assert_eq!(format_omissions(&romania, GraphFormat::Csv), "");
    assert!(format_omissions(&romania, GraphFormat::EdgeList).contains("positions"));
    assert!(
        format_omissions(&Driver::open_example("salesman").0.scenario().problem, GraphFormat::Dot)
            .contains("plain graph")
    );
    let mut graph = romania.graph().unwrap().as_ref().clone();
    graph.set_goals(graph.starts.clone());
    assert!(format_omissions(&graph.into(), GraphFormat::Python).contains("h values are not exported"));
}

#[test]
fn table_with_the_file_name_of_its_graph_does_not_replace_it() {
    let driver = &mut create_driver();
    assert_eq!(
        driver.choose_file("data.txt", EDGES).choose_file("data.txt", H_TABLE).format_previewed_graph(),
        GRAPH_WITH_H
    );
}

#[test]
fn removed_paste_can_be_restored() {
    let driver = &mut create_driver();
    driver.paste_text(EDGES).paste_text(H_TABLE).dispatch_import(ImportAction::RemoveFile);
    assert_eq!(driver.list_preview_texts(), [EDGES]);
    assert_eq!(driver.dispatch_import(ImportAction::RestoreEarlierDraft).list_preview_texts(), [H_TABLE]);
}
