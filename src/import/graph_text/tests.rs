use super::*;
use crate::i18n::Lang;
use crate::import::common::ParseErrorKind;
use crate::problems::graph::{Graph, GraphEdge, MAX_VERTICES, Position, Vertex, VertexId};
use crate::search::Cost;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

fn parse_graph(text: &str) -> Graph {
    read(text, &Graph::default()).unwrap_or_else(|error| panic!("{text}: {error:?}"))
}

/// Parses `text` and serializes it again, on one line.
fn normalize(text: &str) -> String {
    write(&parse_graph(text), Lang::En).lines().filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" / ")
}

fn assert_all_parse_as(expected: &str, texts: &[&str]) {
    for text in texts {
        assert_eq!(normalize(text), expected, "{text}");
    }
}

#[test]
fn parses_edge_syntax_variants() {
    assert_all_parse_as(
        "A B 3",
        &["A B 3", "A,B,3", "A\tB\t3", "A-B 3", "A - B: 3", "A<->B=3", "A—B 3", "A B, 3", "A, B 3"],
    );
    assert_all_parse_as(
        "A B 3",
        &["\u{FEFF}A B 3 # far\r\n\r\n", "('A', 'B', 3),", "A-B(3)", "A;B;3.0", "| A | B | 3 |", "A: B 3"],
    );
    assert_all_parse_as("A -> B 3", &["A -> B 3", "A->B:3", "A→B 3", "B <- A 3", "A－》B　３", "A --> B, 3", "A=>B 3"]);
    assert_all_parse_as("A B 1", &["A B", "A-B", "A,B,", "A -- B"]);
    assert_all_parse_as(
        "北京 天津 120",
        &["北京，天津，１２０", "北京——天津：120", "北京-天津 120。", "北京、天津、120"],
    );
    assert_all_parse_as("1 2 5", &["1 2 5", "1,2,5", "1-2 5", "1 - 2, 5", "\"1\"-2 5"]);
    assert_all_parse_as(
        "\"New York\" Boston 5",
        &["New York, Boston, 5", "New York\tBoston\t5", "“New York” Boston 5", "New York - Boston 5"],
    );
    assert_all_parse_as("\"Gate 1\" \"Gate 2\" 5", &["Gate 1, Gate 2, 5"]);
    assert_all_parse_as("Xi'an \"C#\" 1", &["Xi'an C#"]);
    assert_all_parse_as("A C 3 / A B 4", &["AC 3, AB 4", "AC=3，AB=4。", "AC 3\nAB: 4"]);
    assert_all_parse_as(
        "start: S0 / goal: Sg / S0 Sg 1",
        &["初始节点：S0\n目标节点：Sg\nS0 Sg", "起始状态 S0\n目标状态 Sg\nS0 Sg"],
    );
    assert_all_parse_as("A", &["A", "A\nA", "```text\nA\n```"]);
}

#[test]
fn skips_titles_but_never_edges() {
    for title in
        ["Romania roads", "Roads to Sibiu (km)", "罗马尼亚地图", "from to cost", "Map 2024 \"draft", "Road map 2024\n"]
    {
        let builder = parse(&format!("{title}\nArad Sibiu 140\nSibiu Fagaras 99")).unwrap();
        assert_eq!((builder.graph.vertices.len(), builder.warnings.iter().count()), (3, 1), "{title}");
    }
    assert_all_parse_as(
        "Arad Zerind 1 / Arad Sibiu 140",
        &["Arad Zerind\nArad Sibiu 140", "// km\n% km\nArad Zerind\n\nArad Sibiu 140"],
    );
    assert_all_parse_as("A B 1 / C D 3", &["A B\nC D 3"]);
    for invalid_line in ["Zerind Arad x", "New York Arad 3"] {
        assert_eq!(
            parse(&format!("{invalid_line}\nArad Sibiu 140")).err().and_then(|error| error.line),
            Some(1),
            "{invalid_line}"
        );
    }
}

#[test]
fn a_hyphen_may_belong_to_a_name() {
    assert_all_parse_as(
        "\"Cluj-Napoca\" Arad 1",
        &["Cluj-Napoca Arad 1", "Cluj-Napoca Arad", "Cluj-Napoca\nCluj-Napoca - Arad"],
    );
    assert_all_parse_as("\"Cluj-Napoca\" Arad 2 / Iasi \"Cluj-Napoca\" 1", &["Cluj-Napoca-Arad 2\nIasi Cluj-Napoca"]);
}

#[test]
fn reads_starts_goals_and_h() {
    let assert_directives = |edges: &str, lines: &[&str], expected: &str| {
        for line in lines {
            assert_all_parse_as(expected, &[&format!("{line}\n{edges}")]);
        }
    };
    let tables =
        ["h A 4\nh B 2", "h A=4 B=2", "h(A) = 4, h(B) = 2", "H: A 4, B 2", "H A 4\nｈ（B）＝２\nh A 4", "h A:4 B:2"];
    assert_directives("A B 3", &tables, "A B 3 / h(A) = 4 / h(B) = 2");
    let endpoint_lines =
        ["start A\ngoal B A", "START: A\nGoal B\ngoals = {A}", "起点：A\n目标 B，A", "起始 A\n终点：B、A"];
    assert_directives("A B 3", &endpoint_lines, "start: A / goal: B, A / A B 3");
    assert_directives(
        "1 2 3",
        &["goal 1 2\nh 1 2 2 1", "goal 1,2\nh(1)=2 h(2)=1"],
        "goal: 1, 2 / 1 2 3 / h(1) = 2 / h(2) = 1",
    );
    assert_directives(
        "New York, B",
        &["start New York\nh New York 4"],
        "start: \"New York\" / \"New York\" B 1 / h(\"New York\") = 4",
    );
}

#[test]
fn a_keyword_may_be_a_vertex_name() {
    assert_all_parse_as("A H 1 / H - G 4 / h(H) = 2", &["A H 1\nH G 4\nh H 2"]);
    assert_all_parse_as(
        "a h 1 / h - g 4 / h(h) = 2",
        &["a h 1\nh-g 4\nh(h) = 2", "a h 1\n\"h\" g 4\nh: h 2", "a h 1\nh - g 4\nh h=2"],
    );
    assert_all_parse_as(
        "start: start / goal: goal / start - A 3 / A goal 2",
        &["start A 3\nA goal 2\nstart start\ngoal: goal"],
    );
    for text in ["a h 1\nh g 4", "a g 1\nh g 4", "A G 1\nH G 4", "A H 1\nH A 0", "start A 3\nstart A"] {
        let error = read(text, &Graph::default()).unwrap_err();
        assert!(matches!(error, ParseError { line: Some(2), kind: ParseErrorKind::AmbiguousKeyword(_) }), "{text}");
    }
}

#[test]
fn errors_report_line_and_cause() {
    for (line, expected) in [
        ("A B -3", "-3 is negative"),
        ("A->B=-3", "-3 is negative"),
        ("h A=-1", "-1 is negative"),
        ("A B 1e10", "too large"),
        ("A B x", "“x” is not a number"),
        ("A,B,#N/A", "“#N/A” is not a number"),
        ("A-B x", "“x” is not a number"),
        ("A -> B 3km", "“3km” is not a number"),
        ("A -> B 1,200", "“1,200” is not a number"),
        ("A-B 1,5", "“1,5” is not a number"),
        ("h B 1,200", "“1,200” is not a number"),
        ("A -> B x", "“B x” could be"),
        ("A B 3, B C 4", "“A B 3” could be"),
        ("A B - 3", "“A B” could be"),
        ("A-B-C 3", "“A-B-C” could be"),
        ("A 3", "“A 3” could be"),
        ("A B 3 4", "one edge per line"),
        ("A -> B -> C", "one edge per line"),
        ("A ->", "one edge per line"),
        ("\"A B 3", "quote"),
        ("\" \" A 3", "name cannot be empty"),
        ("goal Z", "“Z” is not a node"),
        ("h Z 4", "“Z” is not a node"),
        ("h B", "“B” has no"),
        ("start B B", "“B” appears more than once"),
        ("h A 5", "Line 2 already sets h(A) = 4"),
    ] {
        let error = read(&format!("A B 1\nh A 4\n\n{line}"), &Graph::default()).expect_err(line);
        let message = error.message().text(Lang::En);
        assert!(message.starts_with("Line 4: ") && message.contains(expected), "{line}: {message}");
        assert!(error.message().text(Lang::Zh).starts_with("第 4 行："));
    }
}

#[test]
fn rejects_too_many_vertices() {
    let text: String = (0..=MAX_VERTICES).map(|vertex| format!("c{vertex}\n")).collect();
    assert_eq!(
        read(&text, &Graph::default()),
        Err(ParseError { line: Some(MAX_VERTICES + 1), kind: ParseErrorKind::TooManyVertices })
    );
}

#[test]
fn renaming_preserves_vertex_order_and_positions() {
    let mut previous = parse_graph("A B 1\nB C 1");
    previous
        .vertices
        .iter_mut()
        .zip(0..)
        .for_each(|(vertex, x)| vertex.position = Some(Position { x: x.into(), y: 0.0 }));
    let describe_positions = |text| {
        let vertices = read(text, &previous).unwrap().vertices.into_iter();
        vertices
            .map(|vertex| format!("{}{:?}", vertex.name, vertex.position.map(|position| position.x as u8)))
            .collect::<Vec<_>>()
    };
    assert_eq!(describe_positions("D C 1\nB A 1"), ["ASome(0)", "BSome(1)", "CSome(2)", "DNone"]);
    assert_eq!(describe_positions("C Bern 1\nBern A 1"), ["ASome(0)", "BernSome(1)", "CSome(2)"]);
    assert_eq!(describe_positions("X Y 1\nA C 1"), ["ASome(0)", "CSome(2)", "XNone", "YNone"]);
}

#[test]
fn h_table_remains_associated_with_its_goals() {
    let is_stale_after = |texts: &[&str]| {
        let edit = |graph, text| read(&format!("A B 1\nB C 1\n{text}"), &graph).unwrap();
        texts.iter().fold(Graph::default(), edit).is_h_table_stale()
    };
    assert!(is_stale_after(&["goal C\nh A 2", "goal\nh A 2", "goal B\nh A 2", "goal B\nh A 3"]));
    assert!(!is_stale_after(&["goal C\nh A 2", "goal B\nh A 2", "goal C\nh A 2"]));
    assert!(!is_stale_after(&["h A 2", "goal B\nh A 2"]));
    assert!(!is_stale_after(&["goal C\nh A 2", "goal B\nh A 2", "goal B", "goal B\nh A 1"]));
    assert!(!is_stale_after(&["goal C\nh A 2", "goal A\nh C 7"]));
}

const FRAGMENTS: [&str; 44] = [
    "A", "B", "h", "H", "ｈ", "g", "start", "Goal", "起点", "北京", "1", "20", "３", "1e3", ".", " ", " ", " ", "\n",
    "\n", "\r", "\t", ",", "，", "-", "—", "->", "<", "→", ":", "=", "(", ")", "#", "\"", "“", "'", "\\", "<b>&\"",
    "\u{FEFF}", "\0", "😀", "\u{301}", "_",
];

fn generate_text(rng: &mut Pcg32, max_fragments: u32) -> String {
    (0..=rng.next_u32() % max_fragments).map(|_| FRAGMENTS[rng.next_u32() as usize % FRAGMENTS.len()]).collect()
}

#[test]
fn random_graphs_round_trip() {
    let mut rng = Pcg32::new(1, 1);
    for lang in [Lang::En, Lang::Zh].repeat(2000) {
        let mut graph = Graph::default();
        for name in [(); 5].map(|()| generate_text(&mut rng, 3)).into_iter().chain(["Z".into()]) {
            if !name.trim().is_empty() && graph.find_vertex(&name).is_none() {
                let h = Cost::from_millionths((rng.next_u32() % 2 * rng.next_u32()).into());
                graph.vertices.push(Vertex { name, position: Some(Position { x: h.to_f64(), y: 0.0 }), h });
            }
        }
        let mut random_below = |limit: usize| rng.next_u32() % limit as u32;
        for _ in 0..random_below(6) {
            let [from, to] = [(); 2].map(|()| VertexId(random_below(graph.vertices.len())));
            graph.edges.push(GraphEdge {
                from,
                to,
                cost: Cost::from_integer(random_below(3)),
                is_directed: random_below(2) == 0,
                action: None,
            });
        }
        [graph.starts, graph.goals, graph.h_goals] =
            [(); 3].map(|()| graph.vertex_ids().filter(|_| random_below(3) == 0).collect());
        let text = write(&graph, lang);
        assert_eq!(read(&text, &graph), Ok(graph), "{text}");
    }
}

#[test]
fn random_text_yields_a_graph_or_an_error() {
    let mut rng = Pcg32::new(2, 1);
    let mut previous = Graph::default();
    for _ in 0..30_000 {
        let text = format!("A B 1\n{}", generate_text(&mut rng, 10));
        match read(&text, &previous) {
            Ok(graph) => {
                assert_eq!(read(&write(&graph, Lang::En), &graph).as_ref(), Ok(&graph), "{text}");
                previous = graph;
            }
            Err(error) => assert!(error.line > Some(1) && !error.message().text(Lang::Zh).is_empty(), "{text}"),
        }
    }
}
