//! Plain rows: count lines, sections, matrices, vertex tables, and the choices that they leave open.

use super::*;

fn format_as(text: &str, id: &str) -> String {
    format_graph(&import_as(text, &[id]).unwrap())
}

/// Asserts that `text` is ambiguous, and that each id selects its graph.
fn assert_choices(text: &str, choices: [(&str, &str); 2]) {
    assert_eq!(list_candidates(text).len(), 2, "{text}");
    for (id, expected) in choices {
        assert_eq!(format_as(text, id), expected, "{id}: {text}");
    }
}

fn list_positions(text: &str) -> Vec<(f64, f64)> {
    let result = import_text(text);
    graph(&result).vertices.iter().map(|vertex| vertex.position.map(|point| (point.x, -point.y)).expect(text)).collect()
}

#[test]
fn count_line_is_not_an_edge() {
    assert_all_import_as("1 2 1 / 2 3 1 / 3 4 1", &["4 3\n1 2\n2 3\n3 4", "4\n1 2\n2 3\n3 4", "4\n3\n1 2\n2 3\n3 4"]);
    assert_all_import_as("start: 1 / 1 2 5 / 2 3 4 / 3 4 1", &["4 3 1\n1 2 5\n2 3 4\n3 4 1"]);
    assert_all_import_as("start: 1 / goal: 3 / 1 2 5 / 2 3 4 / 4", &["4 2\n1 2 5\n2 3 4\n1 3"]);
    assert_eq!(format_as("4 3\n1 2\n2 3\n1 4", "no_counts"), "4 3 1 / 1 2 1 / 2 3 1 / 1 4 1");
    assert_choices("4 2\n1 2\n2 3", [("counts", "1 2 1 / 2 3 1 / 4"), ("no_counts", "4 2 1 / 1 2 1 / 2 3 1")]);
    assert!(refusal("4 9\n1 2 5\n2 3 4\n3 4 1").starts_with("Line 1: “4 9” looks like a count"));
}

#[test]
fn edges_in_both_directions_are_not_doubled() {
    assert_all_import_as("A B 4 / B C 3", &["A,B,4\nB,A,4\nB,C,3\nC,B,3", "from to cost\nA B 4\nB A 4\nB C 3\nC B 3"]);
    assert_choices("A B 3\nB A 3\nB C 1", [("directed", "A B 3 / B -> C 1"), ("undirected", "A B 3 / B C 1")]);
    assert_choices("A B 3\nB A 4", [("directed", "A -> B 3 / B -> A 4"), ("undirected", "A B 3 / B A 4")]);
}

#[test]
fn direction_columns_are_used() {
    assert_all_import_as(
        "A -> B 3 / B C 1",
        &["from,to,cost,direction\nA,B,3,one-way\nB,C,1,both", "from,to,cost,two_way\nA,B,3,no\nB,C,1,yes"],
    );
}

#[test]
fn networkx_attributes_give_the_costs() {
    assert_all_import_as("A B 3 / B C 4", &["A B {'weight': 3}\nB C {'color': 'red', 'weight': 4.0}"]);
    assert!(refusal("A B {'km': 3, 'time': 4}").contains("Either “km” or “time”"));
}

#[test]
fn hash_starts_a_comment_only_outside_data() {
    assert_all_import_as(
        "S \"#1\" 1 / \"#1\" G 2",
        &["S #1 1\n#1 G 2", "S,#1,1\n#1,G,2", "\"S\",\"#1\",1\n\"#1\",\"G\",2"],
    );
    assert_all_import_as("A B 1 / B C 2", &["#from,to,cost\nA,B,1\nB,C,2", "A B 1 #far\n# A C 9\nB C 2"]);
    assert_choices("A B 1\n#1 B 2", [("hash_names", "A B 1 / \"#1\" B 2"), ("hash_comments", "A B 1")]);
}

#[test]
fn point_may_separate_thousands() {
    assert_choices("S;A;1.200\nA;G;900", [("thousands", "S A 1200 / A G 900"), ("decimal", "S A 1.2 / A G 900")]);
    assert_all_import_as("S A 1200 / A G 2.5", &["S;A;1.200\nA;G;2,5"]);
    assert_all_import_as("S A 1.2 / A G 2.5", &["S;A;1.200\nA;G;2.5"]);
    assert_all_import_as("S A 1.414 / A G 120", &["S,A,1.414\nA,G,120"]);
    assert!(refusal("A B 1\nB C 0.0000001").starts_with("Line 2: 0.0000001 would be rounded to 0"));
}

#[test]
fn sentinel_may_be_a_cost() {
    assert_choices("0 5 999\n5 0 2\n999 2 0", [("no_edge", "0 1 5 / 1 2 2"), ("cost", "0 1 5 / 0 2 999 / 1 2 2")]);
    assert_all_import_as("A B 999 / B C 2", &[",A,B,C\nA,0,999,0\nB,999,0,2\nC,0,2,0"]);
    let text = "0 5 9999\n5 0 2\n9999 2 0";
    assert_all_import_as("0 1 5 / 1 2 2", &[text]);
    assert_eq!(format_as(text, "cost"), "0 1 5 / 0 2 9999 / 1 2 2");
}

#[test]
fn matrix_may_have_endpoints_and_h() {
    assert_all_import_as(
        "start: A / goal: C / A B 1 / B C 2 / h(A) = 3 / h(B) = 2",
        &["start: A\ngoal: C\n,A,B,C\nA,0,1,0\nB,1,0,2\nC,0,2,0\nh,3,2,0"],
    );
    assert_all_import_as("start: 1 / goal: 3 / 1 2 1 / 1 3 4 / 2 3 2", &["3\n1 3\n0 1 4\n1 0 2\n4 2 0"]);
    assert_choices(
        "3\n1 2\n0 1 4\n1 0 2\n4 2 0",
        [
            ("first:0", "start: 1 / goal: 2 / 0 1 1 / 0 2 4 / 1 2 2"),
            ("first:1", "start: 1 / goal: 2 / 1 2 1 / 1 3 4 / 2 3 2"),
        ],
    );
}

#[test]
fn first_row_of_a_symmetric_matrix_is_not_a_header() {
    assert_all_import_as("0 1 3 / 0 2 8 / 0 3 7 / 2 3 8", &["Graph for lab 3\n0 3 8 7\n3 0 0 0\n8 0 0 8\n7 0 8 0"]);
    assert_choices(
        "0 1 2 3\n1 0 5 0\n2 5 0 6\n3 0 6 0",
        [("labels", "1 2 5 / 2 3 6"), ("no_labels", "0 1 1 / 0 2 2 / 0 3 3 / 1 2 5 / 2 3 6")],
    );
}

#[test]
fn irregular_matrix_is_refused() {
    assert!(refusal("0 2 0 7\n2 0 3\n0 3 0 4\n7 0 4 0").starts_with("Line 2: This row of the matrix has 3 values"));
    let square = "5 2 3 4\n2 5 6 7\n3 6 8 9\n4 7 9 3";
    assert!(refusal(square).contains("on the diagonal"));
    assert_eq!(graph(&import_as(square, &["matrix"]).unwrap()).edges.len(), 10);
}

#[test]
fn sections_give_positions_and_h() {
    for text in [
        "节点：\nA 10 20\nB 30 40\nC 60 80\n边：\nA B 5\nB C 5",
        "A, 10, 20\nB, 30, 40\nC, 60, 80\nA, B, 5\nB, C, 5",
        "name,x,y\nA,10,20\nB,30,40\nC,60,80\nfrom,to,cost\nA,B,5\nB,C,5",
        "3 2\n1 10 20\n2 30 40\n3 60 80\n1 2 5\n2 3 5",
        "# nodes\n1 10 20\n2 30 40\n3 60 80\n# edges\n1 2 5\n2 3 5",
        "1 10 20\n2 30 40\n3 60 80\n\n1 2 5\n2 3 5",
        "A, 10, 20, B, 5\nB, 30, 40, A, 5, C, 5\nC, 60, 80, B, 5",
    ] {
        assert_eq!(list_positions(text), [(10.0, 20.0), (30.0, 40.0), (60.0, 80.0)], "{text}");
        assert_eq!(graph(&import_text(text)).edges.len(), 2, "{text}");
    }
    assert_all_import_as(
        "A B 5 / B C 5 / h(A) = 7 / h(B) = 3",
        &["A B 5\nB C 5\nA 7\nB 3\nC 0", "[edges]\nA B 5\nB C 5\n[heuristics]\nA 7\nB 3"],
    );
    assert!(refusal("Nodes:\nA 1 2 3\nB 4 5 6\nEdges:\nA B 1").starts_with("Line 2: The columns"));
}

#[test]
fn leading_lines_name_the_start_and_goals() {
    assert_all_import_as(
        "start: A / goal: C / A B 1 / B C 2",
        &["Origin: A\nDestination: C\nA B 1\nB C 2", "A\nC\nA B 1\nB C 2"],
    );
    assert_all_import_as("start: S / goal: G, H / S -> G 1 / S -> H 3", &["S\nG H\nS: G,1 H,3\nG:\nH:"]);
    assert_choices(
        "A C\nA B 1\nB C 2",
        [("start_goal", "start: A / goal: C / A B 1 / B C 2"), ("first_edge", "A C 1 / A B 1 / B C 2")],
    );
}

#[test]
fn bare_numbers_may_be_costs_or_neighbours() {
    assert_all_import_as("0 -> 2 7 / 0 -> 1 2", &["第二次作业\n0: 2(7), 1(2)\n1:\n2:"]);
    assert_all_import_as("1 -> 2 8 / 3 -> 1 2", &["1 -> 2 8\n3 -> 1 2"]);
    assert_choices(
        "1: 2 5 3 7\n2:\n3:",
        [("pairs", "1 -> 2 5 / 1 -> 3 7"), ("no_costs", "1 -> 2 1 / 1 -> 5 1 / 1 -> 3 1 / 1 -> 7 1")],
    );
}

#[test]
fn h_may_be_a_bare_row_or_a_matrix() {
    let import_h = |table| import_texts(&["A B 3\nB C 4\ngoal: C", table], ImportOptions::default());
    for table in ["7 4 0", "h\n7\n4\n0", "A,B,C\n7,4,0", "0 3 7\n3 0 4\n7 4 0", ",A,B,C\nA,0,3,7\nB,,0,4\nC,,,0"] {
        let result = import_h(table).unwrap_or_else(|error| panic!("{table}: {error}"));
        assert_eq!(format_graph(&result), "goal: C / A B 3 / B C 4 / h(A) = 7 / h(B) = 4", "{table}");
    }
    assert!(import_h("7 4").unwrap_err().contains("for 2 nodes, but the graph has 3"));
}

#[test]
fn count_line_that_is_also_a_new_weighted_edge_is_a_choice() {
    for text in ["3;2;1\n1;0;3\n1;2;2", "3 2 1\n1 2 5\n1 3 4"] {
        let candidates = list_candidates(text);
        for expected in ["roads counts", "roads no_counts"] {
            assert!(candidates.iter().any(|ids| ids == expected), "{text}: {candidates:?}");
        }
    }
}

#[test]
fn comment_between_numbered_edges_does_not_turn_them_into_coordinates() {
    let candidates = list_candidates("0, 2, 492\n1, 4, 293\n# version 2\n2, 3, 421\n0, 1, 5");
    assert!(candidates.iter().any(|ids| ids.contains("no_sections")), "{candidates:?}");
}

#[test]
fn last_two_names_are_the_start_and_the_goal() {
    assert_eq!(format_graph(&import_text("A B 5\nB C 1\nA\nC")), "start: A / goal: C / A B 5 / B C 1");
}

#[test]
fn count_of_rows_precedes_an_adjacency_list_whose_leaves_have_no_row() {
    let result = import_text("2\nmill ford 7 dam 3\nford weir 4 keep 2");
    assert_eq!((graph(&result).vertices.len(), graph(&result).edges.len()), (5, 4));
}
