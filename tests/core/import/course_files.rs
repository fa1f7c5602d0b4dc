//! File structures that occur in course repositories.

use super::{assert_all_import_as, format_graph, import_as, import_text, list_candidates, refusal};

#[test]
fn computed_h_is_refused_unless_omitted_on_request() {
    for (text, line) in [
        ("arc(a,b,3).\nh(N,H) :- (N == a -> H is 2 ; H is 0).", 2),
        ("arc(a,b,3).\nsld(a,1).\nheuristic(N,H) :- sld(N,D), H is 2*D.", 3),
        ("graph = {'a': {'b': 3}}\ndef heuristic(n):\n    if n == 'a':\n        return 2\n    return 0", 4),
        ("graph = {'a': {'b': 3}}\ndef h(n, goal):\n    return abs(ord(n) - ord(goal))", 3),
    ] {
        let message = refusal(text);
        assert!(message.starts_with(&format!("Line {line}: This code computes h")), "{message}");
        assert_eq!(format_graph(&import_as(text, &["h:none"]).unwrap()), "a -> b 3");
    }
}

#[test]
fn h_lookups_and_zero_h_are_accepted() {
    assert_all_import_as(
        "a -> b 3",
        &["arc(a,b,3).\nh(_,H) :- H is 0.", "graph = {'a': {'b': 3}}\ndef heuristic(n):\n    return 0"],
    );
    assert_all_import_as(
        "a -> b 3 / h(a) = 2",
        &[
            "arc(a,b,3).\nh(a,2).\nheuristic([N|_],H) :- h(N,H).",
            "graph = {'a': {'b': 3}}\ndef heuristic(n):\n    H = {'a': 2, 'b': 0}\n    return H[n]",
        ],
    );
}

#[test]
fn partly_mirrored_edge_list_in_code_is_ambiguous() {
    let text = "edges = [('A', 'B', 1), ('B', 'C', 2), ('C', 'B', 2)]";
    assert_eq!(list_candidates(text).len(), 2);
    assert_eq!(format_graph(&import_as(text, &["undirected"]).unwrap()), "A B 1 / B C 2");
}

#[test]
fn unclosed_bracket_in_adjacency_list_is_refused() {
    for text in ["not: a, graph (", "A: B(3), C(4\nB: C(1)"] {
        assert!(refusal(text).starts_with("Line 1:"), "{text}");
    }
    assert_all_import_as("A -> \"B (\" 1 / A -> C 1", &["A: \"B (\", C # ("]);
}

#[test]
fn dash_may_precede_cost() {
    assert_all_import_as("Ash Elm 7 / Elm \"Red Oak\" 8", &["Ash - Elm - 7\nElm   - Red Oak - 8"]);
    refusal("Ash - Elm - Oak");
    refusal("1 - 2 - 3");
}

#[test]
fn quoting_every_cell_preserves_the_graph() {
    let quote_line = |line: &str| format!("\"{}\"\n", line.replace(',', "\",\""));
    for text in [
        "# nodes: name, x, y\nAsh, 1, 2\nElm, 5, 8\nOak, 3, 1\n# edges: from, to, km\nAsh, Elm, 18\nElm, Oak, 9",
        "Ash,1,2\nElm,5,8\nOak,3,1\nAsh,Elm,18\nElm,Oak,9",
        "Ash, 0, 0, Red Oak, 5, Elm, 9\nRed Oak, 3, 4, Ash, 5\nElm, 9, 4, Ash, 9",
    ] {
        let quoted: String = text.lines().map(quote_line).collect();
        assert_eq!(super::graph(&import_text(&quoted)), super::graph(&import_text(text)), "{quoted}");
    }
}

#[test]
fn block_counts_are_not_vertices() {
    let edges = "A B 5\nB C 3\n";
    let h_rows = "A 4\nB 1\nC 0\n";
    assert_all_import_as(
        "A B 5 / B C 3 / h(A) = 4 / h(B) = 1",
        &[&format!("2\n{edges}3\n{h_rows}"), &format!("{edges}3\n{h_rows}"), &format!("3\n{h_rows}2\n{edges}")],
    );
    assert_all_import_as(
        "start: A / goal: C / A B 5 / B C 3 / h(A) = 4 / h(B) = 1",
        &[&format!("A*\nA\nC\n2\n{edges}3\n{h_rows}")],
    );
    assert_all_import_as("start: A / goal: C / A B 5 / B C 3", &[&format!("BFS\nA\nC\n2\n{edges}")]);
    refusal(&format!("{edges}7\n{h_rows}"));
}

#[test]
fn untitled_positions_may_precede_titled_arcs() {
    assert_all_import_as("Ash -> Elm 7", &["Ash 1 2\nElm 3 4\nArcs:\nAsh Elm 7"]);
}

#[test]
fn chain_is_a_successor_list_only_if_each_vertex_has_one_row() {
    for text in ["A -> B -> C", "S -> A -> G\nS -> B -> G", "A - B - C\nC - D"] {
        assert!(refusal(text).contains("could be a path"), "{text}");
    }
    assert_all_import_as("0 1 1 / 0 2 1", &["0 -> 1 -> 2\n1 -> 0\n2 -> 0"]);
}
