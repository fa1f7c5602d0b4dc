use super::*;
use crate::i18n::Lang;
use crate::narration::test_fixtures;
use crate::narration::test_fixtures::Sample;
use crate::scenario::Scenario;
use crate::search::{Algorithm, SuccessorOutcome};
use serde_json::json;

fn entry_texts(cell: &Cell) -> Vec<&str> {
    cell.entries.iter().map(|entry| entry.text.as_str()).collect()
}

fn entry_nodes(cell: &Cell) -> Vec<NodeId> {
    cell.entries.iter().map(|entry| entry.node).collect()
}

#[test]
fn romania_table_matches_exam_format() {
    let sample = Sample::example("romania");
    let table = StepTable::new(sample.narrator(), Lang::En);
    assert_eq!(table.header(), ["Step", "Popped", "OPEN (f)", "CLOSED"]);
    let row = &table.rows(1..2, 2)[0];
    assert_eq!((entry_texts(&row.open), row.open.omitted_count), (vec!["Sibiu(393)", "Timisoara(447)"], 1));
    assert_eq!(entry_texts(&row.closed), ["Arad"]);
    let markdown = table.export(TableFormat::Markdown).text;
    assert!(markdown.contains("| 1 | Arad | Sibiu(393), Timisoara(447), Zerind(449) | Arad |\n"), "{markdown}");
    assert!(table.rows(7..20, 5).is_empty());
}

#[test]
fn any_row_range_matches_a_full_replay() {
    for (sample, case) in test_fixtures::all().iter().zip(0..) {
        let run = &*sample.run;
        let table = StepTable::new(sample.narrator(), Lang::Zh);
        let first = case % table.row_count();
        let max_entries = case as usize % 4;
        let window = table.rows(first..first + 5, max_entries);
        let mut closed: Vec<NodeId> = Vec::new();
        for (step, full_row) in sample.steps().zip(table.rows(0..u32::MAX, usize::MAX)) {
            closed.extend(
                (run.counts(step.previous()).selected..run.counts(step).selected)
                    .map(|row| run.closed_node(row as usize)),
            );
            for successor in run.successors(step) {
                let reopens = matches!(
                    successor.outcome,
                    SuccessorOutcome::Reopens(_) | SuccessorOutcome::Replaces(_) | SuccessorOutcome::ImprovesOnOpen(_)
                );
                closed.retain(|&node| {
                    !(table.reopens_closed() && reopens && run.state(node) == successor.state && !successor.is_goal)
                });
            }
            let open = run.open_rows(step, 0..usize::MAX);
            assert_eq!((&entry_nodes(&full_row.open), &entry_nodes(&full_row.closed)), (&open, &closed));
            let Some(row) = window.iter().find(|row| row.step == step) else { continue };
            let hidden = closed.len().saturating_sub(max_entries);
            assert_eq!(row.open.entries, full_row.open.entries[..max_entries.min(open.len())]);
            assert_eq!(row.closed.entries, full_row.closed.entries[hidden..]);
            assert_eq!(
                (row.open.omitted_count, row.closed.omitted_count),
                (open.len().saturating_sub(max_entries), hidden)
            );
        }
    }
}

fn sample_with_vertex(name: &str) -> Sample {
    let problem = json!({
        "kind": "graph", "nodes": [{"name": name}, {"name": "G"}], "edges": [{"from": name, "to": "G"}],
        "starts": [name], "goals": ["G"],
    });
    let scenario = json!({"version": 1, "problem": problem, "strategy": {"kind": "ucs"}});
    Sample::of(Scenario::from_json(&scenario.to_string()).unwrap())
}

fn export_with_vertex(name: &str, format: TableFormat) -> String {
    StepTable::new(sample_with_vertex(name).narrator(), Lang::En).export(format).text
}

#[test]
fn names_are_escaped() {
    let name = "[<b>&\"|\\_%#{}~^$\nx";
    let markdown = export_with_vertex(name, TableFormat::Markdown);
    assert!(markdown.contains(r#"| 1 | \[\<b\>\&\"\|\\\_%\#\{\}\~\^\$ x | G(1) |"#), "{markdown}");
    let latex = export_with_vertex(name, TableFormat::Latex);
    let escaped = concat!(
        r"1 & {[}\textless{}b\textgreater{}\&\textquotedbl{}\textbar{}\textbackslash{}",
        r"\_\%\#\{\}\textasciitilde{}\textasciicircum{}\$ x & G(1) &"
    );
    assert!(latex.contains(escaped), "{latex}");
    assert!(!latex.contains("ctex") && export_with_vertex("北京", TableFormat::Latex).contains("ctex"));
    for (name, expected) in [(name, name), ("=1+1", "'=1+1"), ("@A", "'@A"), ("a,b", "a,b")] {
        let text = export_with_vertex(name, TableFormat::Csv);
        let row = csv::Reader::from_reader(text.as_bytes()).records().nth(1).unwrap().unwrap();
        assert_eq!(row, vec!["1", expected, "G(1)", expected]);
    }
}

#[test]
fn long_run_reports_truncated_export_and_inexact_counts() {
    let mut scenario = Sample::example("lecture-bfs").scenario;
    let crate::problems::AnyProblem::Puzzle(puzzle) = &mut scenario.problem else { unreachable!() };
    let puzzle = std::rc::Rc::make_mut(puzzle);
    puzzle.start = puzzle.start.swapped(0, 1);
    scenario.strategy.algorithm = Algorithm::Ucs;
    scenario.max_selected = 3_000;
    let sample = Sample::of(scenario);
    let table = StepTable::new(sample.narrator(), Lang::En);
    let Export { text, rows_written, rows_total } = table.export(TableFormat::Markdown);
    let entries = |rows| (0..rows).map(|step| (sample.run.counts(Step(step)).open + step) as usize).sum::<usize>();
    assert!(entries(rows_written) <= MAX_EXPORTED_ENTRIES && entries(rows_written + 1) > MAX_EXPORTED_ENTRIES);
    assert_eq!(rows_total, 3_001);
    assert!(text.lines().last().unwrap().contains(&format!("{rows_written} of 3,001")));

    let omission_text = |step| table.rows(step..step + 1, 4)[0].closed.omission_message().unwrap().text(Lang::En);
    assert_eq!([omission_text(2_000), omission_text(3_000)], ["1,996 more", "up to 2,996 more"]);
}
