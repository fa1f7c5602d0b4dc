//! Nothing is guessed in silence, and each remedy does what it says.

use super::*;
use searchlab::import::EdgeDirection;

fn with(text: &str, options: ImportOptions) -> String {
    format_graph(&import_texts(&[text], options).unwrap())
}

#[test]
fn a_clean_file_has_no_warnings() {
    for text in ["from,to,cost\nA,B,3\nB,C,4", "A B\nB C", ",A,B\nA,0,3\nB,3,0", "{'A': {'B': 3}, 'B': {'A': 3}}"] {
        assert_eq!(format_warnings(&import_text(text)), "", "{text}");
    }
}

#[test]
fn a_matrix_that_is_not_symmetric_is_directed_by_default() {
    let text = ",A,B,C\nA,0,3,4\nB,3,0,7\nC,0,6,0";
    assert_eq!(format_graph(&import_text(text)), "A B 3 / A -> C 4 / B -> C 7 / C -> B 6");
    assert!(format_warnings(&import_text(text)).ends_with("directed: A → C 4; B → C 7, reverse 6"));
    assert_eq!(
        with(text, ImportOptions { direction: EdgeDirection::Undirected, ..ImportOptions::default() }),
        "A B 3 / A C 4 / B C 6"
    );
}

#[test]
fn duplicate_edges_and_similar_names_remain_until_merged() {
    let text = "Arad Sibiu 5\nArad Sibiu 3\nsibiu Iasi 2";
    let warning_text = format_warnings(&import_text(text));
    assert!(
        warning_text.contains("duplicated: Arad – Sibiu (lines 1, 2)")
            && warning_text.contains("different nodes: Sibiu / sibiu"),
        "{warning_text}"
    );
    assert_eq!(format_graph(&import_text(text)), "Arad Sibiu 5 / Arad Sibiu 3 / sibiu Iasi 2");
    assert_eq!(
        with(text, ImportOptions { merges_duplicate_edges: true, merges_names: true, ..ImportOptions::default() }),
        "Arad Sibiu 3 / Sibiu Iasi 2"
    );
    assert_eq!(
        with(
            "A B 1\nA B 3\nB -> A 2",
            ImportOptions {
                direction: EdgeDirection::Directed,
                merges_duplicate_edges: true,
                ..ImportOptions::default()
            }
        ),
        "A -> B 1 / B -> A 2"
    );
}

#[test]
fn warns_about_missing_and_extra_h_values() {
    let warning_text = format_warnings(
        &import_texts(&["A B 1\nB C 1\nC D 1\ngoal: D", "A 3\nb 2\nZ 9\nD 1"], ImportOptions::default()).unwrap(),
    );
    for expected in [
        "not in the graph and was skipped: Z",
        "so h = 0 is used: C",
        "a different goal: h(D) = 1",
        "and spacing: b = B",
    ] {
        assert!(warning_text.contains(expected), "{warning_text}");
    }
}

#[test]
fn warns_about_skipped_lines_and_assumptions() {
    for (text, expected) in [
        ("Roads of Atlantis\nA B 3\nB C 4\nEND OF INPUT", "Roads of Atlantis (line 1); END OF INPUT (line 4)"),
        ("A B 3\nB C", "costs 1: B – C (line 2)"),
        ("from,to,km,minutes\nA,B,3,9", "Not used: minutes"),
        ("Ｓｉｂｉｕ,New York,1\nSibiu,NewYork.,2", "Ｓｉｂｉｕ / Sibiu; New York / NewYork."),
        ("{'A': {'B': 1, 'C': None}}", "None is read as “no edge”"),
        ("A;B;1,200", "decimal separator: 1,200"),
        ("A B 1\nB C 1\nX Y 1", "the one containing: X"),
        ("graph { 0 [label=A] 1 [label=A] 0 -- 1 }", "share a label: A"),
    ] {
        assert!(
            format_warnings(&import_text(text)).contains(expected),
            "{text}: {}",
            format_warnings(&import_text(text))
        );
    }
}

#[test]
fn successors_keep_the_order_in_which_they_were_listed() {
    let read = import_text("{'A': ['B', 'C'], 'B': ['C', 'A'], 'C': ['A', 'B']}");
    assert_eq!(format_graph(&read), "A -> B 1 / A C 1 / B C 1 / B -> A 1");
    assert!(format_warnings(&read).contains("pairs of directed edges: A – B"));
}
