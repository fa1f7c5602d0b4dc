//! Each format, as people really type and save it.

use super::*;
use searchlab::import::common::{BinaryFileKind, InputFormat, ParseErrorKind};
use searchlab::import::{MAX_LINES, MAX_MARKUP_BYTES, reject_binary_file};

const TRIANGLE: &str = "A B 3 / A C 4.5 / B C 1200";

#[test]
fn edge_lists() {
    assert_all_import_as(
        TRIANGLE,
        &[
            "A B 3\nA C 4.5\nB C 1200\nEND OF INPUT",
            "A,B,3\nA,C,4.5\nB,C,\"1,200\"",
            "\u{FEFF}From;To;Cost\r\nA;B;3\r\nA;C;4,5\r\nB;C;1.200,0\r\n;;\r\n",
            "sep=;\nRoads of Atlantis;;\n;;\n SOURCE ; Target ; distance (km) \nA;B;3\n\n# far\nA;C;4,5\nB;C;1 200\n\
             Total;;1207,5",
            "起点\t终点\t距离（公里）\nA\tB\t3\nA\tC\t4.5\nB\tC\t1,200",
            "起点，终点，代价\nA，B，３\nA，C，４．５\nB，C，１２００",
            "km,note,city2,city1\n3,,B,A\n4.5,\"steep, wet\",C,A\n1200,,C,B",
            "u v w\nA B 3\nA-C 4.5\nB - C: 1200",
            "Stadt,Nachbar,Entfernung\nA,B,3\nA,C,4.5\nB,C,1200",
            "3 3\nA B 3\nA C 4.5\nB C 1200",
            "0 A B 3\n1 A C 4.5\n2 B C 1200",
            "| from | to | cost |\n|---|---|--:|\n| A | B | 3 |\n| A | C | 4.5 |\n| B | C | 1200 |",
            "```csv\n,from,to,weight\n0,A,B,3\n1,A,C,4.5\n2,B,C,1.2E+3\n```",
            "Roads of Atlantis\nA-B 3\nA-C 4.5\nB-C 1200",
            "\t\tfrom\tto\tcost\n\t\tA\tB\t3\n\t\tA\tC\t4.5\n\t\tB\tC\t1200",
            "('A', 'B', 3),\n('A', 'C', 4.5),\n('B', 'C', 1200),",
            "A, \"B\", 3\rA, \"C\", 4.5\rB, \"C\", 1200",
        ],
    );
    assert_all_import_as(
        "A -> B 3 / B -> C 2",
        &["A->B:3\nB->C:2", "A->B,3\nB->C,2", "from,to,cost,directed\nA,B,3,yes\nB,C,2,TRUE"],
    );
    assert_all_import_as("A B 3", &["A B 3", "A,B,3", "A-B 3", "A B, 3", "from,to,cost\nA,B,3"]);
    assert_all_import_as("北京 天津 120", &["北京，天津，１２０", "城市1,城市2,里程\n北京,天津,120"]);
    assert_all_import_as(
        "\"São Paulo\" \"New York\" 5 / \"New York\" Iași 2",
        &["São Paulo,New York,5\nNew York,Iași,2", "Sa\u{303}o Paulo\tNew York\t5\nNew York\tIas\u{326}i\t2"],
    );
    assert_all_import_as(
        "1 2 5 / 2 3 4 / 3 1 2",
        &["1 2 5\n2 3 4\n3 1 2", "1,2,5\n2,3,4\n3,1,2", "3 3\n1 2 5\n2 3 4\n3 1 2"],
    );
    assert_all_import_as("u v 1 / v w 1 / u w 1", &["u v\nv w\nu w", "u,v\nv,w\nu,w", "source,target\nu,v\nv,w\nu,w"]);
    assert_all_import_as(
        "start: A / goal: B / A B 3 / h(A) = 2",
        &["A,B,3\nstart: A\ngoal: B\nh(A) = 2", "from,to,cost,h,role\nA,B,3\nA,,,2,start\nB,,,0,goal"],
    );
    assert_all_import_as("A B 3 / h(A) = 2", &["from,to,cost\nA,B,3\n\ncity,h(n)\nA,2\nB,0"]);
}

#[test]
fn adjacency_lists() {
    assert_all_import_as(
        TRIANGLE,
        &[
            "A: B 3, C 4.5\nB: A 3, C 1200\nC: A 4.5, B 1200",
            "A -> B(3), C(4.5)\nB -> A(3), C(1200)\nC -> A(4.5), B(1200)",
            "A: (B,3), (C,4.5)\nB: (A,3), (C,1200)\nC: (A,4.5), (B,1200)",
            "A,B:3,C:4.5\nB,A:3,C:1200\nC,A:4.5,B:1200",
            "undir,es,city,remark\nB:3,C:4.5,A,far\n,C:1200,B,near",
            "A B:3 C:4.5\nB A:3 C:1200\nC A:4.5 B:1200",
            "A;B;3;C;4,5\nB;A;3;C;1200\nC;A;4,5;B;1200",
            "A B 3 C 4.5\nB A 3 C 1200\nC A 4.5 B 1200",
            "node,neighbours\nA,\"B:3, C:4.5\"\nB,\"A:3, C:1200\"\nC,\"A:4.5, B:1200\"",
            "邻接表\nA：B ３，C 4.5\nB：A 3，C 1200\nC：A 4.5，B 1200",
        ],
    );
    assert_all_import_as(
        "A -> B 1 / A -> C 1 / B -> C 1",
        &["A: B, C\nB: C\nC:", "A B C\nB C", "A,B,C\nB,C,\nC,,", "A -> B, C\nB -> C"],
    );
    assert_all_import_as(
        "1 -> 2 5 / 1 -> 3 7 / 2 -> 3 1",
        &["1: 2 5, 3 7\n2: 3 1", "1: 2(5) 3(7)\n2: 3(1)", "1 2:5 3:7\n2 3:1"],
    );
    assert_all_import_as("1 -> 2 1 / 1 -> 3 1 / 2 -> 3 1", &["1: 2 3\n2: 3", "1: 2,3\n2: 3"]);
    assert_all_import_as(
        "start: S / goal: H / S -> H 2 / S -> \"New York\" 1 / H -> S 4 / h(S) = 2",
        &["start: S\ngoal: H\nS: H 2, New York 1\nH: S 4\nh(S) = 2"],
    );
    assert_all_import_as(
        "S -> A 1 / S -> G 9 / A -> G 2 / h(S) = 3 / h(A) = 2",
        &["S,3,A:1,G:9\nA,2,G:2\nG,0", "S 3 A 1 G 9\nA 2 G 2\nG 0"],
    );
}

#[test]
fn matrices() {
    assert_all_import_as(
        "A B 3 / A C 4.5 / C D 7",
        &[
            ",A,B,C,D\nA,0,3,4.5,0\nB,3,0,0,0\nC,4.5,0,0,7\nD,0,0,7,0",
            "Distances\n\ncity;a;b;c;d;remark\nA;-;3;4,5;-;x y\nB;3;-;inf;∞\nC;4,5;−1;-;7\nD;;INF;7;-\n\
             Total;7,5;3;11,5;7",
            "\tA\tB\tC\tD\nA\t\t3\t4.5\nB\t3\nC\t4.5\t\t\t7\nD\t\t\t7",
            "   A  B  C    D\nA  0  3  4.5  -1\nB  3  0  -1   -1\nC 4.5 -1  0   7\nD -1 -1  7    0",
            ",A,B,C,D\nA,0,3,4.5,-\nB,,0,-,-\nC,,,0,7\nD,,,,0",
            ",A,B,C,D\nA,0\nB,3,0\nC,4.5,-,0\nD,-,-,7,0",
            "A B C\nB 3\nC 4.5 -\nD - - 7",
            "A B C D\nA 0 3 4.5 -\nB 0 - -\nC 0 7\nD 0",
            "A,B,C,D\n0,3,4.5,0\n3,0,0,0\n4.5,0,0,7\n0,0,7,0",
            "A 0 3 4.5 0\nB 3 0 0 0\nC 4.5 0 0 7\nD 0 0 7 0",
            "A\nB 3\nC 4.5 -\nD - - 7",
            ",A,B,C,D\nA,0,3,4.5,9999\nB,3,0,9999,9999\nC,4.5,9999,0,7\nD,9999,9999,7,0",
            "names = ['A', 'B', 'C', 'D']\nm = [[0, 3, 4.5, inf],\n [3, 0, inf, float('inf')],\n [4.5, 0, 0, 7],\n [0, \
             0, 7, 0]]",
        ],
    );
    assert_all_import_as(
        "0 1 1 / 0 2 4 / 1 2 2",
        &["0 1 4\n1 0 2\n4 2 0", "3\n0 1 4\n1 0 2\n4 2 0", "[[0,1,4],[1,0,2],[4,2,0]]", "0\n1 0\n4 2 0"],
    );
    assert_all_import_as("1 2 5 / 2 3 6", &[",1,2,3\n1,0,5,0\n2,5,0,6\n3,0,6,0", "1 2 3\n1 0 5 0\n2 5 0 6\n3 0 6 0"]);
    assert_all_import_as("A B 3 / h(A) = 2", &[",A,B,h\nA,0,3,2\nB,3,0,0"]);
    assert_all_import_as("A -> B 1 / B -> C 2", &[",A,B,C\nA,0,1,0\nB,0,0,2\nC,0,0,0"]);
}

#[test]
fn tables_of_h_and_of_positions() {
    let with = |table| {
        import_texts(&["A,New York,3\nNew York,C,4", table], ImportOptions::default())
            .unwrap_or_else(|error| panic!("{table}: {error}"))
    };
    for table in [
        "A 6.5\nNew York 4\nC 0\nEND OF INPUT",
        "city,h\nA,6.5\nnew york,4\nC,0",
        "Estimates\n节点;启发值\nA;6,5\nNew York;4\nC;0",
        "A: 6.5\nNew York: 4\nC: 0",
        "h(A) = 6.5\nh(New York) = 4\nh(C) = 0",
        "City\tDistance to C\nA\t6.5\nNew York\t4\nC\t0",
        "heuristic = {'A': 6.5, 'New York': 4, 'C': 0}",
        "{\"A\": 6.5, \"New York\": 4, \"C\": 0}",
    ] {
        let read = with(table);
        assert_eq!(
            format_graph(&read),
            "A \"New York\" 3 / \"New York\" C 4 / h(A) = 6.5 / h(\"New York\") = 4",
            "{table}"
        );
        assert_eq!(read.likely_goal.as_deref(), Some("C"));
    }
    for table in [
        "A 0 0\n\"New York\" 3 1\nC 7 -2",
        "y,x,name\n0,0,A\n1,3,New York\n-2,7,C",
        "A (0,0)\n\"New York\" (3, 1)\nC (7,-2)",
        "pos = {'A': (0, 0), 'New York': (3, 1), 'C': (7, -2)}",
    ] {
        let positions: Vec<_> =
            graph(&with(table)).vertices.iter().map(|vertex| vertex.position.map(|point| (point.x, point.y))).collect();
        assert_eq!(positions, [Some((0.0, 0.0)), Some((3.0, -1.0)), Some((7.0, 2.0))], "{table}");
    }
    let north = with("city,lat,lon\nA,60,10\nNew York,60,12\nC,60,14");
    assert_eq!(graph(&north).vertices[2].position.map(|point| (point.x, point.y)), Some((7.0, -60.0)));
    assert!(refusal("A 6\nB 4").contains("Open its graph first"));
}

#[test]
fn dictionaries() {
    assert_all_import_as(
        TRIANGLE,
        &[
            r#"{"A": {"B": 3, "C": 4.5}, "B": {"A": 3, "C": 1200}, "C": {"A": 4.5, "B": 1200}}"#,
            "import heapq\n\ngraph = {  # km\n 'A': [('B', 3), ('C', 4.5)],\n 'B': [('A', 3), ('C', \
             1200)],\n 'C': [['A', 4.5], ['B', 1200]],\n}\ndef f(n):\n  seen = [x for x in n]\n  return n",
            "romania_map = UndirectedGraph(dict(A=dict(B=3, C=4.5), B=dict(C=1200)))",
            "edges = [('A', 'B', 3), ('A', 'C', 4.5), ('B', 'C', {'weight': 1200})]",
            "costs = {('A', 'B'): 3, ('A', 'C'): 4.5, ('B', 'C'): 1200}",
            r#"{"directed": false, "nodes": [{"id": "A"}, {"id": "B"}], "links": [{"source": "A", "target": "B", "weight": 3},
            {"source": "A", "target": "C", "weight": 4.5}, {"source": "B", "target": "C", "weight": 1200}]}"#,
            "const g = {A: {B: {weight: 3}, C: {weight: 4.5}}, B: {A: 3, C: 1200}, C: {A: 4.5, B: 1200}};",
            "图 = {‘A’：{‘B’：3，‘C’：4.5}，‘B’：{‘A’：3，‘C’：1200}，‘C’：{‘A’：4.5，‘B’：1200}}",
        ],
    );
    assert_all_import_as(
        "start: S / goal: G / S -> G 1 / h(S) = 1",
        &[
            "graph = {'S': ['G'], 'G': []}\nh = {'S': 1, 'G': 0}\nstart = 'S'\ngoal = 'G'",
            r#"{"graph": {"S": {"G": 1}}, "heuristics": {"S": 1, "G": 0}, "start": "S", "goals": ["G"]}"#,
        ],
    );
    assert_all_import_as("0 -> 1 1 / 0 -> 2 1 / 1 -> 2 1", &["{0: [1, 2], 1: [2], 2: set()}"]);
    assert_all_import_as("Xi'an -> é北 1", &[r"{'Xi\'an': ['\xe9\u5317']}"]);
}

#[test]
fn dot() {
    assert_all_import_as(
        TRIANGLE,
        &[
            "graph { A -- B [label=3]; A -- C [label=\"4.5\"] B -- C [label=1200] }",
            "// roads\n\
             STRICT Graph \"my map\" {\n rankdir=LR\n edge [weight=3]\n /* - */ A:n -- B:p:s\n subgraph cluster { edge [weight=4.5] A -- C }\n B -- C [color=red][weight=1200, label=far]\n}",
            "digraph { edge [dir=both]; 0 [label=A] 1 [label=<<b>B</b>>] 2 [label=\"C\"]; 0 -> 1 [cost=3, \
             label=9] 0 -> 2 [cost=4.5] 1 -> 2 [cost=1200] }",
        ],
    );
    assert_all_import_as(
        "北京 -> 天津 1 / 北京 -> 济南 1 / 天津 -> 南京 1 / 济南 -> 南京 1",
        &[
            "digraph 图 { 北京 -> {天津 济南} -> 南京 }",
            "digraph { 北京 -> {天津, 济南}; {rank=same; 天津; 济南} -> 南京 }",
        ],
    );
    assert_all_import_as(
        "S -> G 2 / h(S) = 2",
        &[r#"digraph { S [label="S\nh=2"]; G [label="\N (h = 0)"]; S -> G [label=2] }"#],
    );
}

fn aispace(name: &str, cost: &str) -> String {
    let node =
        |name, index, kind| format!("<NODE><NAME>{name}</NAME><INDEX>{index}</INDEX><TYPE>{kind}</TYPE></NODE>\n");
    let edge = format!("<EDGE><STARTINDEX>7</STARTINDEX><ENDINDEX>2</ENDINDEX>\n<COST>{cost}</COST></EDGE>");
    format!("<SEARCH><GRAPH>\n{}{}{edge}</GRAPH></SEARCH>", node(name, 7, "START"), node("G", 2, "GOAL"))
}

#[test]
fn xml() {
    assert_all_import_as(
        "start: \"a<b北\" / goal: G / \"a<b北\" -> G 2",
        &[&aispace("a&lt;b&#x5317;", "2.0"), &aispace("<![CDATA[a<b北]]>", " 2 ")],
    );
    let bomb = format!("<!DOCTYPE SEARCH [<!ENTITY a SYSTEM \"absent.txt\">]>{}", aispace("&a;", "2"));
    assert!(refusal(&bomb).starts_with("Line 2: Syntax error"));
}

#[test]
fn errors_report_their_line() {
    for (text, expected) in [
        ("from,to,cost\nA,B,3\n\nB,C,far", "Line 4: “far” is not a number"),
        ("A,B,3\nB,C,\nC,D,1\nD,E,1", "Line 2: The cost of this edge is empty"),
        ("from,to,cost\nA,B,#N/A", "Line 2: “#N/A” is not a number"),
        ("A B 3\nB C x\nC D 4", "Line 2: “x” is not a number"),
        ("A B 3\nB C 4 5\nC D 4", "Line 2: Write one edge"),
        ("A\tB\t1,200\nB\tC\t5", "Line 1: The separator in “1,200”"),
        ("from,to,cost\nA,B,2,5", "Line 2: Found 4 values"),
        ("from,to,cost\nA,B,-2", "Line 2: -2 is negative"),
        (",A,B,C\nA,0,1,2\nB,1,0,n/a\nC,2,3,0", "Line 3: “n/a” is not a number"),
        ("A: B 3, C 4\nB: A 3, C:far", "Line 2: “far” is not a number"),
        ("{'A': {'B': 3},\n 'B': {'C': 'far'}}", "Line 2: “far” is not a number"),
        ("{'A': {'B': 3},\n 'A': {'C': 1}}", "Line 2: “A” appears more than once"),
        ("g = {'A': {'B': 3}\n 'B': {}}", "Line 2, column 2"),
        ("g = {'A': {'B': 3}", "Unexpected end"),
        ("graph {\n A -- B [label=3]\n B -- C [label=\"4 km\"]\n}", "Line 3: “4 km” is not a number"),
        ("graph {\n A -- B\n B -- [label=3]\n}", "Line 3: Syntax error"),
        (&aispace("S", "far"), "Line 5: “far” is not a number"),
        (&aispace("G", "1"), "Line 3: “G” appears more than once"),
        ("<gexf></gexf>", "neither GraphML nor AIspace XML"),
        ("<?xml version=\"1.0\"?><svg></svg>", "from an image"),
        ("A,B,3\n\u{FFFD}\u{FFFD},B,4", "Line 2: The file is not Unicode"),
        (" \n", "empty"),
        ("from,to,cost\n", "No graph was found"),
    ] {
        let message = refusal(text);
        assert!(message.contains(expected), "{text}: {message}");
    }
}

#[test]
fn rejects_input_over_a_limit() {
    for (opening, nested) in [("", "["), ("g = ", "{'a': "), ("graph ", "{"), ("<SEARCH>", "<a>")] {
        assert!(
            refusal(&format!("{opening}{}", nested.repeat(100_000))).contains("nested at most 32 levels deep"),
            "{nested}"
        );
    }
    assert!(refusal(&"\n".repeat(MAX_LINES + 1)).contains("at most 2,000,000 lines"));
    assert!(refusal(&format!("<SEARCH>{}", " ".repeat(MAX_MARKUP_BYTES))).contains("limit of 10 MB"));
    let many: String = (0..1001).map(|node| format!("n{node} ")).collect();
    assert!(refusal(&format!("graph {{ {{{many}}} -- {{{many}}} }}")).contains("at most 1,000,000 edges"));
    assert!(refusal("DIMENSION: 4000000000\nEDGE_WEIGHT_TYPE: EUC_2D").contains("at most"));
}

#[test]
fn detects_binary_files() {
    for (bytes, kind) in [
        (&b"PK\x03\x04..[Content_Types].xml..xl/workbook.xml"[..], BinaryFileKind::Workbook),
        (b"PK\x03\x04..[Content_Types].xml..ppt/slides", BinaryFileKind::Document),
        (b"\x89PNG\r\n", BinaryFileKind::Image),
        (b"\x1F\x8B\x08", BinaryFileKind::Archive),
    ] {
        assert_eq!(reject_binary_file(bytes), Err(ParseErrorKind::BinaryFile(kind)));
    }
    assert_eq!(reject_binary_file(b"BM PK 3\nPK BM 4"), Ok(()));
}

#[test]
fn tabular_format_can_be_forced() {
    let text = "0 1 4\n1 0 2\n4 2 0";
    assert_eq!(format_graph(&import_as(text, &["roads", "undirected"]).unwrap()), "0 1 4 / 1 0 2 / 4 2 0");
    assert_eq!(import_text(text).format, InputFormat::Matrix);
}
