//! The reader of pasted traces.

use super::load_example;
use crate::parse_scenario;
use searchlab::scenario::{EXAMPLES, Scenario};
use searchlab::search::Step;
use searchlab::trace::read_text;
use serde_json::json;

/// Returns the short names of the states in `text`, or the error.
fn read_names(scenario: &Scenario, text: &str) -> String {
    match read_text(scenario, text) {
        Ok(trace) => {
            trace.expansions.iter().map(|&state| scenario.problem.short_name(state)).collect::<Vec<_>>().join(";")
        }
        Err(error) => error.to_string(),
    }
}

/// Checks that each of `cases`, a text and the start of its result, is read as expected.
fn assert_results<'a>(scenario: &Scenario, cases: impl IntoIterator<Item = (&'a str, &'a str)>) {
    let results = cases.into_iter().map(|(text, expected)| (text, read_names(scenario, text), expected));
    let is_expected =
        |actual: &str, expected: &str| actual == expected || expected.contains(':') && actual.starts_with(expected);
    let failures: Vec<_> = results.filter(|(_, actual, expected)| !is_expected(actual, expected)).collect();
    assert!(failures.is_empty(), "{failures:#?}");
}

fn assert_all_read(scenario: &Scenario, expected: &str, texts: &[&str]) {
    assert_results(scenario, texts.iter().map(|&text| (text, expected)));
}

/// Returns a scenario whose graph is a path through `names`.
fn create_chain(names: &[&str]) -> Scenario {
    let nodes: Vec<_> = names.iter().map(|name| json!({"name": name})).collect();
    let edges: Vec<_> = names.array_windows().map(|[from, to]| json!({"from": from, "to": to})).collect();
    let problem =
        json!({"kind": "graph", "nodes": nodes, "edges": edges, "starts": [names[0]], "goals": [names.last()]});
    parse_scenario(&json!({"version": 1, "problem": problem, "strategy": {"kind": "bfs"}}))
}

#[test]
fn names_are_read_in_any_notation() {
    assert_all_read(
        &create_chain(&["Arad", "Sibiu", "Rimnicu Vilcea", "Bucharest"]),
        "Arad;Sibiu;Rimnicu Vilcea",
        &[
            "Arad\nSibiu\nRimnicu Vilcea\n",
            "\u{FEFF}Arad\r\n\r\nSibiu \r\n  Rimnicu  Vilcea\r\n",
            "Arad\rSibiu\rRimnicu Vilcea",
            "ARAD\nsibiu\nRIMNICU_VILCEA",
            "arad\nsibiu\nRimnicuVilcea",
            "\"Arad\"\n'Sibiu'\n“Rimnicu Vilcea”",
            "1: Arad\n2: Sibiu\n3: Rimnicu Vilcea",
            "1. Arad\n2) Sibiu\n#3 Rimnicu Vilcea",
            "[0] Arad\n[1] Sibiu\n[2] Rimnicu Vilcea",
            "Expanding Arad f=366\nExpanding Sibiu f=393\nExpanding Rimnicu Vilcea f=413",
            "Step 1: Arad (g=0, h=366)\nStep 2: Sibiu (g=140, h=253)\nStep 3: Rimnicu Vilcea, f(n) = 220 + 193 = 413",
            "Arad(366)\nSibiu [393]\nRimnicu Vilcea: 413.5",
            "Developing Arad\nDeveloping Sibiu\nDeveloping Rimnicu Vilcea",
            "[INFO] pop: Arad\n[INFO] pop: Sibiu\n[INFO] pop: Rimnicu Vilcea",
            "Node{name='Arad', g=0}\nNode{name='Sibiu', g=140, parent=Arad}\nNode{name='Rimnicu Vilcea', g=220}",
            "Expanding Arad\nExpanding Sibiu from Arad\nExpanding Rimnicu Vilcea from Sibiu",
            "Arad: Sibiu\nSibiu: Arad, Rimnicu Vilcea\nRimnicu Vilcea: Sibiu, Bucharest",
            "step,city,f\n1,Arad,366\n2,Sibiu,393\n3,Rimnicu Vilcea,413",
            "A* search from Arad to Bucharest\n=====\nArad\nSibiu\nRimnicu Vilcea",
            "Homework 2 by Ana\nArad -> Bucharest\nArad\nSibiu\nRimnicu Vilcea",
            "Start: Arad\nGoal: Bucharest\nArad\nSibiu\nRimnicu Vilcea",
            "Start: Arad\nSibiu\nRimnicu Vilcea",
            "# my trace\nArad\nOPEN: [Sibiu]\nSibiu\nOPEN: [Rimnicu Vilcea]\nRimnicu Vilcea",
            "Arad\nSibiu\nRimnicu Vilcea\nPath: Arad -> Sibiu -> Rimnicu Vilcea\nCost: 3\nExpanded 3 nodes",
            "Arad\nSibiu\nRimnicu Vilcea\nGoal reached!\nSolution:\nArad\nSibiu\nRimnicu Vilcea\nBucharest",
            "Arad\nSibiu\nRimnicu Vilcea\nNodes expanded: 3\n\nProcess finished with exit code 0",
            "Arad, Sibiu, Rimnicu Vilcea",
            "Arad Sibiu Rimnicu Vilcea",
            "\u{1B}[1;32mArad\u{1B}[0m 1e+06\nSibiu 3.93E+02\nRimnicu Vilcea f=1e+06",
            "Expanded arad:366, Sibiu=393, Rimnicu Vilcea: 413",
            "Arad->Sibiu → Rimnicu Vilcea",
            "Expansion order: ['Arad', 'Sibiu', 'Rimnicu Vilcea']",
            "Arad f=366, Sibiu f=393,\nRimnicu Vilcea f=413",
            "Ａｒａｄ，Sibiu、Rimnicu　Vilcea。",
            "第1步：扩展节点 Arad\n第2步：扩展节点 Sibiu\n第3步：扩展节点 Rimnicu Vilcea\n路径：Arad→Sibiu",
        ],
    );
    assert_all_read(
        &create_chain(&["北京", "南京", "上海"]),
        "北京;南京",
        &["北京\n南京", "北京→南京", "北京南京", "正在扩展北京，f=3\n正在扩展南京，f=4\n找到目标"],
    );
}

#[test]
fn short_names_are_distinguished_from_annotations() {
    assert_all_read(
        &create_chain(&["A", "F", "A'", "H", "G"]),
        "A;F;A';H",
        &[
            "A F A' H",
            "a f a' h",
            "A* search\nA\nF\nA'\nH",
            "A f=1\nF f=2 g=1\nA' h=3\nH g:4",
            "A: 1\nF: 2\nA': 3\nH: 4",
        ],
    );
    assert_all_read(&create_chain(&["S", "A", "G"]), "S;A;G", &["SAG", "S-A-G", "S to A to G"]);
    assert_all_read(
        &create_chain(&["Start", "Open", "Goal"]),
        "Start;Open;Goal",
        &["start\nopen\ngoal", "Start Open Goal"],
    );
    assert_all_read(
        &create_chain(&["0", "5", "2", "1"]),
        "0;5;2",
        &[
            "0\n5\n2",
            "0 5 2",
            "[0, 5, 2]",
            "1: 0\n2: 5\n3: 2",
            "1 0\n2 5\n3 2",
            "0(1)\n5(2)\n2(77)",
            "Step 1: node 0 f=1\nStep 2: node 5 f=2\nStep 3: node 2 f=1\nNodes expanded: 3",
        ],
    );
}

#[test]
fn boards_are_read_in_any_notation() {
    assert_all_read(
        &load_example("lecture-ordered"),
        "283 164 7_5;283 1_4 765",
        &[
            "2 8 3/1 6 4/7 0 5\n2 8 3/1 0 4/7 6 5",
            "283164705\n283104765",
            "283 164 7_5\n283 1_4 765",
            "283_164_7x5\n283-104-765",
            "[2, 8, 3, 1, 6, 4, 7, 0, 5]\n(2, 8, 3, 1, None, 4, 7, 6, 5)",
            "[[2, 8, 3], [1, 6, 4], [7, 0, 5]]\n{{2,8,3},{1,0,4},{7,6,5}}",
            "2 8 3\n1 6 4\n7 0 5\n\n2 8 3\n1 0 4\n7 6 5\n",
            "283\n164\n7*5\n283\n1.4\n765",
            "2 8 3\n1 6 4\n7   5\n\n2 8 3\n1   4\n7 6 5",
            "2\t8\t3\n1\t6\t4\n7\t\t5\n2\t8\t3\n1\t\t4\n7\t6\t5",
            "+---+---+---+\n| 2 | 8 | 3 |\n| 1 | 6 | 4 |\n| 7 |   | 5 |\n+---+---+---+\n|2|8|3|\n|1|0|4|\n|7|6|5|",
            "[[2 8 3]\n [1 6 4]\n [7 0 5]]\n[[2 8 3]\n [1 0 4]\n [7 6 5]]",
            "Step 1: f=4\n2 8 3\n1 6 4\n7 0 5\n-----\nMove: up\nStep 2: f=4\n2 8 3  g=1\n1 0 4  h=3\n7 6 5",
            "1:\n2 8 3\n1 6 4\n7 0 5\n2:\n2 8 3\n1 0 4\n7 6 5",
            "8-puzzle solver\nStart:\n283\n164\n705\nGoal:\n123\n804\n765\n283\n164\n705\n283\n104\n765",
            "1: 283164705 f=4\n2: 283104765 f=4\nSolved in 5 moves",
            "1 2 8 3 1 6 4 7 0 5\n2 2 8 3 1 0 4 7 6 5",
            "step,board,f\n1,283164705,4\n2,283104765,4",
            "Expanding (4, [2, 8, 3, 1, 6, 4, 7, 0, 5])\nExpanding (4, [2, 8, 3, 1, 0, 4, 7, 6, 5])",
            "283164705, 283104765",
            "2 8 3/1 6 4/7 0 5 -> 2 8 3/1 0 4/7 6 5",
            "２８３１６４７０５\n【２，８，３，１，０，４，７，６，５】",
        ],
    );
    let fifteen = parse_scenario(&json!({"version": 1, "strategy": {"kind": "bfs"},
        "problem": {"kind": "puzzle", "start": "123456789abcde0f", "goal": "123456789abcdef0"}}));
    assert_all_read(
        &fifteen,
        "1 2 3 4/5 6 7 8/9 10 11 12/13 14 _ 15",
        &[
            "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15",
            "123456789ABCDE0F",
            " 1  2  3  4\n 5  6  7  8\n 9 10 11 12\n13 14    15",
            "1 2 3 4/5 6 7 8/9 10 11 12/13 14 _ 15",
        ],
    );
}

#[test]
fn tuples_are_read_in_any_notation() {
    let maze = parse_scenario(&json!({"version": 1, "strategy": {"kind": "bfs"},
        "problem": {"kind": "maze", "rows": ["...", ".#.", "..."], "start": [0, 0], "goal": [2, 2]}}));
    assert_all_read(
        &maze,
        "(0,0);(1,0);(0,1)",
        &[
            "(0, 0)\n(1, 0)\n(0, 1)",
            "0 0\n1 0\n0 1",
            "0,0\n1,0\n0,1",
            "[0,0] [1,0] [0,1]",
            "（0，0）→（1，0）→（0，1）",
            "1: (0, 0) f=4\n2: (1, 0) f=4\n3: (0, 1) f=4\nDone.",
            "1 (0,0) 4\n2 (1,0) 4\n3 (0,1) 4",
            "1 0 0\n2 1 0\n3 0 1",
            "java.awt.Point[x=0,y=0]\njava.awt.Point[x=1,y=0]\njava.awt.Point[x=0,y=1]",
        ],
    );
    assert_results(
        &maze,
        [("(0,0)\n(1,1)", "Line 2, column 2: “1,1” is not"), ("0 0\n1 0 2", "Line 2, column 5: “2” is not")],
    );
    assert_all_read(
        &load_example("missionaries"),
        "(3,3,1);(3,1,0)",
        &["[3, 3, 1]\n[3, 1, 0]", "331\n310", "3 3 1, 3 1 0"],
    );
    let queens = load_example("queens");
    assert_all_read(&queens, "();(1);(1,3)", &["[]\n[1]\n[1, 3]", "() (1) (1,3)"]);
    assert_results(&queens, [("()\n(1)\n(1,2)", "Line 3, column 2: “1,2” is not")]);
}

#[test]
fn every_example_reads_its_own_names() {
    for scenario in EXAMPLES.iter().map(|example| example.load_scenario().unwrap()) {
        let Ok(run) = (Scenario { max_selected: 200, ..scenario.clone() }).run() else { continue };
        let states: Vec<_> =
            (1..=run.step_count().0).map(|step| run.state(run.step_record(Step(step)).unwrap().node)).collect();
        let names: Vec<String> = states.iter().map(|&state| scenario.problem.name(state)).collect();
        let labelled =
            names.iter().zip(1..).map(|(name, step)| format!("{step}: Expanding {} f=7\n", name.to_uppercase()));
        for text in [names.join("\n"), labelled.collect()] {
            assert_eq!(read_text(&scenario, &text).map(|trace| trace.expansions), Ok(states.clone()), "{text}");
        }
    }
}

#[test]
fn each_state_has_its_line() {
    let read_lines = |name, text| read_text(&load_example(name), text).unwrap().lines;
    assert_eq!(read_lines("romania", "My trace\n\nArad, Sibiu\r\n\r\nFagaras"), [3, 3, 5]);
    assert_eq!(read_lines("lecture-bfs", "283\n164\n705\n\n283\n104\n765"), [1, 5]);
}

#[test]
fn error_names_the_line_and_the_cause() {
    assert_results(
        &load_example("romania"),
        [
            ("Arad\nSibu\nFagaras", "Line 2, column 1: “Sibu” is not a known state of this problem."),
            ("Ard\nSibiu", "Line 1, column 1: “Ard” is not"),
            ("My run\nArd\nSibiu", "Line 2, column 1: “Ard” is not"),
            ("My run\nArd\nSibu\nFagars", "Line 2, column 1: “Ard” is not"),
            ("Arad\nSibiu\nFagars", "Line 3, column 1: “Fagars” is not"),
            ("Arad, Sibu, Fagaras", "Line 1, column 7: “Sibu” is not"),
            ("Expanding Arad\nExpanding Sibu\nExpanding Sibu", "Line 2, column 11: “Sibu” is not"),
            ("Arad\nNew Sibiu", "Line 2, column 1: “New Sibiu” is not"),
            ("Arad\n15", "Line 2, column 1: “15” is not"),
            ("Arad\nSibiu\nArad Sibiu Fagaras", "Line 3, column 1: It names both Arad and Sibiu"),
            ("A\0r\0a\0d\0", "Line 1, column 1: The text is not in the expected encoding."),
            (" \n# nothing", "The trace names no state. List the expanded states, one on each line."),
        ],
    );
    assert_results(
        &create_chain(&["S", "ab", "AB"]),
        [("S\nAb", "Line 2, column 1: “Ab” matches several states: ab, AB."), ("1: S\n2: AB\n3: ab", "S;AB;ab")],
    );
    assert_results(
        &load_example("lecture-bfs"),
        [
            ("283164705\n28310476", "Line 2, column 1: It has 8 tiles, but a board has 9"),
            ("283164705\n283104766", "Line 2, column 1: "),
            ("283164705, 28310476", "Line 1, column 1: It has 17 tiles"),
            ("283\n164\n705\n283\n104", "Line 4, column 1: The board that begins here has too few rows."),
            ("283\n164\n75\n", "Line 3, column 1: A row of this board is one tile short."),
        ],
    );
}

#[test]
fn size_is_limited() {
    let chain = create_chain(&["S", "G"]);
    assert_eq!(read_text(&chain, &"S\n".repeat(500_000)).unwrap().expansions.len(), 500_000);
    assert_eq!(
        read_names(&chain, &"S\n".repeat(500_001)),
        "Line 500001, column 1: A trace is limited to 500,000 states."
    );
    assert_eq!(read_names(&chain, &" ".repeat(20_000_001)), "A trace is limited to 20 MB.");
}

#[test]
fn random_text_never_panics() {
    let pieces = [
        "Arad",
        "283164705",
        "2 8 3",
        "(",
        ")",
        "[]",
        "1",
        "-",
        "-1",
        "=",
        ":",
        "f",
        "x",
        "#",
        ",",
        "\n",
        "\n",
        " ",
        "'",
        "步",
        "Goal",
        "é",
        "->",
        "_",
        "0",
        ".",
        "\t",
        "A*",
        "nodes",
    ];
    let mut random = crate::generators::Random::new(1);
    let mut success_count = 0;
    for scenario in ["romania", "lecture-bfs", "maze", "queens", "jugs"].map(load_example) {
        for _ in 0..600 {
            let text: String = (0..random.below(12)).map(|_| random.pick(&pieces)).collect();
            success_count += usize::from(read_text(&scenario, &text).is_ok());
        }
    }
    assert!((10..2_000).contains(&success_count), "{success_count}");
}
