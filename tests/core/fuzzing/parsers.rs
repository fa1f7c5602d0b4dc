//! Fuzz targets and their seeds. Accepted input is also passed to its first consumer.

use super::fuzz;
use searchlab::export::graph::GraphFormat;
use searchlab::export::link_codec;
use searchlab::export::snapshot::Snapshot;
use searchlab::homework::entry::FileError;
use searchlab::homework::{
    Assignment, BUILTIN_ASSIGNMENTS, FeasibilityCheck, InstanceGenerator, Student, Submission, archive, scorm,
};
use searchlab::i18n::{Lang, Message};
use searchlab::import::common::InputFormat;
use searchlab::import::{EdgeDirection, Import, ImportContext, ImportFile, ImportOptions, graph_text};
use searchlab::problems::ProblemKind;
use searchlab::problems::algebra::Algebra;
use searchlab::problems::conditional_puzzle::GoalCondition;
use searchlab::problems::family::{Family, FamilyTable};
use searchlab::problems::graph::Graph;
use searchlab::problems::puzzle::Board;
use searchlab::scenario::{EXAMPLES, Scenario, ScenarioOverrides, describe_scenario_error};
use searchlab::search::Named;
use searchlab::state::UrlParams;

fn render_message(message: Message) -> String {
    assert!(!message.text(Lang::Zh).is_empty());
    message.text(Lang::En)
}

/// Checks that `scenario` round-trips through JSON, and runs a few steps of its search.
fn exercise_scenario(scenario: &Scenario) {
    let saved = scenario.to_json();
    if !saved.contains(char::REPLACEMENT_CHARACTER) {
        assert_eq!(Scenario::from_json(&saved).map(|read| read.problem), Ok(scenario.problem.clone()));
    }
    if let Ok(mut run) = scenario.start() {
        run.advance(20);
    }
}

fn build_current_scenario() -> Scenario {
    Scenario::new(graph_text::read("A B 1", &Graph::default()).unwrap().into(), searchlab::search::Algorithm::Ucs)
}

fn import(text: &str) -> Result<String, String> {
    let pick = |salt: usize, count: usize| (text.len() / salt) % count;
    let form =
        InputFormat::TABULAR.get(pick(7, 40)).copied().filter(|_| text.contains('?') && !text.starts_with("<?xml"));
    let requested_ids: Vec<String> = form.iter().map(|format| format.name().into()).collect();
    let context = ImportContext { current_scenario: Some(&build_current_scenario()), ..ImportContext::default() };
    let import = Import::read(&[ImportFile { name: "file", text, requested_ids: &requested_ids }], &context);
    let import = import.map_err(|failure| render_message(failure.error.message()))?;
    let direction = EdgeDirection::all()[pick(1, 3)];
    let options = ImportOptions {
        direction,
        merges_duplicate_edges: pick(3, 2) == 0,
        merges_names: pick(6, 2) == 0,
        flips_positions: true,
    };
    let read = import.resolve(options, &ScenarioOverrides::default()).unwrap();
    exercise_scenario(&read.scenario);
    read.scenario.problem.graph().inspect(|map| drop(GraphFormat::all()[pick(1, 4)].write(map, Lang::En)));
    read.warnings
        .iter()
        .map(|note| note.message())
        .chain(read.summary.into_iter().map(|fact| fact.1))
        .for_each(|message| drop(render_message(message)));
    Ok(read.warnings.iter().map(|note| note.kind.name()).chain([read.format.name()]).collect())
}

#[test]
fn boards() {
    let seeds = [
        "2 8 3/1 6 4/7 0 5",
        "283164705",
        "[[1,2],[3,_]]",
        "１，２，３\n４，５，０",
        "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 0",
    ];
    fuzz("boards", 3000, &seeds, |text| {
        let board = Board::parse(text, None).map_err(|error| render_message(error.message()))?;
        assert_eq!(Board::parse(&board.name(), None), Ok(board));
        Ok(String::new())
    });
}

#[test]
fn formulas() {
    let seeds =
        ["g + 2h", "d + max(W, P, 0.5 × (P + 3S))", "-d", "ｇ＋ｍｉｎ（h，linear_conflict）", "f(n) = g(n) + h(n)"];
    fuzz("formulas", 3000, &seeds, |text| {
        let formula = ProblemKind::Puzzle.parse_f(text).map_err(|error| render_message(error.message()))?;
        assert!(ProblemKind::Puzzle.parse_f(&formula.to_string()).is_ok());
        Ok(ProblemKind::Graph.parse_h(text).err().map(|error| render_message(error.message())).unwrap_or_default())
    });
}

#[test]
fn expressions() {
    fuzz("expressions", 2000, &["(AB + CD)/BC", "A/C + D/B", "2(x − y) × 3", "（A＋B）／C"], |text| {
        let algebra =
            Algebra::new(text, "A/C + D/B", &Algebra::DEFAULT_LAWS).map_err(|(_, cause)| render_message(cause))?;
        algebra.find_counterexample().map(render_message);
        exercise_scenario(&Scenario::new(algebra.into(), searchlab::search::Algorithm::Bfs));
        Ok(String::new())
    });
}

#[test]
fn goal_conditions() {
    let shape = Board::parse("123804765", None).unwrap().shape();
    fuzz("conditions", 3000, &["row 1 <= 5", "1 2 3/? ? ?/? ? ?", "column 2 > 3"], |text| {
        Family::parse_goal(text);
        GoalCondition::parse(text, shape).map(|_| String::new()).map_err(render_message)
    });
}

#[test]
fn family_tables() {
    fuzz("families", 2000, &["A 47 B1 B2\nB1 77 C\nB2 52\nC 27"], |text| {
        FamilyTable::parse(text).map(|_| String::new()).map_err(render_message)
    });
}

#[test]
fn scenarios() {
    let seeds: Vec<String> = EXAMPLES.iter().map(|example| example.load_scenario().unwrap().to_json()).collect();
    fuzz("scenarios", 1500, &seeds, |text| {
        let scenario = Scenario::from_json(text).map_err(|error| render_message(describe_scenario_error(&error)))?;
        exercise_scenario(&scenario);
        Ok(scenario.problem.kind().name().into())
    });
}

fn snapshot() -> String {
    let scenario = EXAMPLES[0].load_scenario().unwrap().to_json();
    format!(
        r#"{{"snapshot":1,"scenario":{scenario},"show":"step=3","runs":[{{"strategy":{{"kind":"dfs"}}}}],"time":5}}"#
    )
}

#[test]
fn links() {
    let seeds = [
        format!("s={}&step=2", link_codec::encode(&snapshot())),
        "example=romania&lang=zh&embed=1&panels=lists%2Csetup&speed=2".into(),
    ];
    fuzz("links", 2000, &seeds, |text| {
        let address = UrlParams::parse(text);
        assert_eq!(UrlParams::parse(&address.to_string()), UrlParams { error: None, ..address.clone() });
        address.error.map(render_message).map_or(Ok(String::new()), Err)
    });
}

#[test]
fn snapshots() {
    fuzz("snapshots", 1000, &[snapshot()], |text| {
        Snapshot::from_json(text).map(|_| String::new()).map_err(render_message)
    });
}

#[test]
fn graph_text() {
    let seeds = [
        "Title\nstart: A\ngoal G, B\nA B 3\nB->G:2 # far\n\"New York\"\nCluj-Napoca A\nh(A) = 4, h(B) = 1",
        "起点：北京\n北京，天津，１２０",
    ];
    fuzz("graph text", 2000, &seeds, |text| {
        let graph = graph_text::read(text, &Graph::default()).map_err(|error| render_message(error.message()))?;
        assert_eq!(graph_text::read(&graph_text::write(&graph, Lang::En), &graph).as_ref(), Ok(&graph));
        Ok(String::new())
    });
}

#[test]
fn tables() {
    let seeds = [
        "sep=;\nRoads\nfrom;to;km;one way\nA;B;2,5;yes\n\"B\";C;1.200,5;no\nTotal;;3\n\ncity;h;lat;lon;role\n\
         A;3;40;116;start",
        ",A,B,C,h\nA,0,3,inf,2\nB,3,0,9999,1\nC,-,1,0,0",
        "A B C\nB 3\nC 4 5",
        "3\n0 1 4\n1 0 2\n4 2 0\nEND",
        "A 0 3 4\nB 0 5\nC 0",
        "v,h,es,undir\nArad,366,Sibiu:140,Zerind:75\nSibiu,253\nZerind,374",
        "start: A\nA: B 3, C(4)\nB -> (A,3), (C,1)\nh: A 2\ng: A 1",
        "1: 2 3\n2: 1\n3:",
        "A: 4\nB = 0",
        "A (1, 2)\nb (3,4)",
        "0 1 2 5.5\n1 2 3 6\n2 3 1 7",
        "Nodes:\n1: (4,2)\n2: (7,3)\nEdges:\n(1,2): 6\nOrigin:\n1\nDestinations:\n2; 1",
        "A, 0, 0\nB, 3, 4\nA, B, 5\nA 5\nB 0",
        "3 2\n1 10 20\n2 30 40\n3 5 5\n1 2 5\n2 3 4",
        "4 3 1\n1 2 5\n2 3 5\n3 4 1\n4",
        "3\n1 3\n0 1 9999\n1 0 2\n9999 2 0\n3 2 0",
        "S\nG A\nS: A,1 G,3\nA: G,2\nG:",
        "A, 0, 0, B, 5\nB, 3, 4, A, 5",
        "A B {'weight': 3}\nB C {}",
        "S;#1;1.200\n#1;G;9,5\n#S;G;1",
        "| u | v | w |\n|--|---|--|\n| A | a | 3 |\n| A | a | 4 |",
    ];
    fuzz("tables", 1500, &seeds, import);
}

#[test]
fn dictionaries() {
    let seeds = [
        "import math\ng = {'A': {'B': 3}, 'B': [('A', 3), (2, 'C')], u'C': set([])}\nh = dict(A=1, B=float('inf'))\n\
         pos = {'A': (0, 1)}\nstart = 'A'",
        r#"{"directed": true, "nodes": [{"id": "\u5317", "x": 1, "y": 2, "h": 3}, {"id": "B"}], "links": [{"source": 0, "target": 1, "weight": 2}], "goals": ["B"]}"#,
        "names = ['A', 'B']\nm = [[0, 1], [inf, 0]]",
        "[('A', 'B', 3), ('B', 'C')]",
        "{'A': 1, 'b': 0}",
    ];
    fuzz("dictionaries", 1000, &seeds, import);
}

#[test]
fn programs() {
    let seeds = [
        "class G:\n  def add_edge(s, u, v):\n    s.a[u].append(v)\ng = Graph()\ng.add_edge('A', 'B', w=3)\nh = {}\n\
         h['A'] = 2\nfor v in h: print(f'{v}')",
        "adj = {'A': ['B']}\ncosts = {('A', 'B'): 3}",
        "p = P([Arc('A', 'B', 3)], start='A')",
        "#define M 999\nint g[2][2] = {{0, M}, {1, 0}}; /* c */",
        "int[][] w = new int[2][2];\nw[0] = new int[]{0, 5};\nw[1] = new int[]{5, 0};",
        "maze = [[0, 0, 1], [1, 0, 0], [0, 0, 0]]\nstart = (0, 1)",
        "board = [[1, 2, 3], [4, 0, 5], [6, 7, 8]]",
        r#"{"cells": [{"cell_type": "code", "source": ["%time\n", "g = {'A': ['B']}"]}]}"#,
    ];
    fuzz("programs", 1000, &seeds, import);
}

#[test]
fn dot() {
    let seeds = [
        "strict digraph G { node [h=1]; 0 [label=\"S\\nh=1\", pos=\"1,2!\", start=1] 1 [label=<<b>G</b>> goal=true]\n\
         /* c */ 0:n -> {1, 北} -> x [label=3][dir=back]; subgraph s { edge [label=2] a -> b } rankdir=LR }",
        "strict graph { node [shape=record]; a [label=\"{<f> A|h=1}\" + \"\"]; a -- b, c [label=<&#51;>] b -- a [km=2] }",
    ];
    fuzz("DOT", 800, &seeds, import);
}

#[test]
fn graphml() {
    let seeds = ["<graphml><key id='w' for='edge' attr.name='weight'><default>2</default></key>\n\
         <graph edgedefault='directed'><node id='a'><data key='h'>1</data><data key='g'><y:Geometry x='1' y='2'/>\
         <y:NodeLabel>北</y:NodeLabel></data></node><node id='g'><graph><node id='b'/></graph></node>\n\
         <edge source='a' target='b' directed='false'><data key='w'>3</data></edge></graph></graphml>"];
    fuzz("GraphML", 1000, &seeds, import);
}

#[test]
fn mermaid() {
    let seeds = [
        "graph LR\nA((\"北<br>h=2\")) & B[/b/]:::c -->|3| C -. 2 .-> D; subgraph s\nD e@<==> E@{ label: \"#35;\" }\nend",
        "Title\n```mermaid\n---\na: b\n---\n%% c\nflowchart TD\nA -- 1 --- B ~~~ C\nstyle A fill:red\n```",
    ];
    fuzz("Mermaid", 1500, &seeds, import);
}

#[test]
fn prolog() {
    let seeds = [
        ":- dynamic e/3. % c\ne(a,'北''s',2.5). /* c */ e(b,a,1).\nstart(a). goal(b). h(a,b,1). pos(a,1,-2).\n\
         m(X,Y,C) :- (e(X,Y,C) ; e(Y,X,C)), !.",
        "n(a,[b-1,(c,2),[d,3]]).\nn(b,[]).\nh(a,3).\nv(a,3).",
    ];
    fuzz("Prolog", 1500, &seeds, import);
}

#[test]
fn cs188() {
    let seeds = [
        "class: \"T\"\ngraph: \"\"\"\nstart_state: A\ngoal_states: G B\nA go G 2.0\nA 北 B\n\"\"\"\nheuristic: \"\"\"\nA 1\n\"\"\"",
        "class: \"T\"\n# c\nlayout: \"\"\"\n%%%%\n%P.%\n%%%%\n\"\"\"",
    ];
    fuzz("CS188", 1000, &seeds, import);
}

#[test]
fn xml() {
    let node = "<NODE><NAME>S&amp;</NAME><INDEX>0</INDEX><XPOS>1</XPOS><YPOS>2</YPOS><TYPE>START</TYPE><HEURISTICVALUE>3</HEURISTICVALUE></NODE>";
    let edge = "<EDGE><STARTINDEX>0</STARTINDEX><ENDINDEX><![CDATA[0]]></ENDINDEX><COST>2</COST></EDGE>";
    fuzz(
        "XML",
        2000,
        &[format!("<?xml version=\"1.0\"?>\n<SEARCH><!-- a comment --><GRAPH>{node}\n{edge}</GRAPH></SEARCH>")],
        import,
    );
}

#[test]
fn benchmarks() {
    let seeds = [
        "TYPE: TSP\nDIMENSION: 3\nEDGE_WEIGHT_TYPE: GEO\nNODE_COORD_SECTION\n1 16.47 96.10\n2 16.47 94.44\n\
         3 20.09 92.54\nEOF",
        "DIMENSION: 2\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: FULL_MATRIX\nEDGE_WEIGHT_SECTION\n0 1\n2 0\n\
         DISPLAY_DATA_SECTION\n1 0 0\n2 1 1",
        "type octile\nheight 2\nwidth 3\nmap\n.T.\n@..",
    ];
    fuzz("TSPLIB and Moving AI", 800, &seeds, import);
}

#[test]
fn assignments() {
    fuzz("assignments", 1000, &BUILTIN_ASSIGNMENTS.map(|ready| ready.to_assignment().to_json()), |text| {
        let assignment =
            Assignment::from_json(text).map_err(|error| render_message(describe_scenario_error(&error)))?;
        assignment.questions.iter().take(1).for_each(|question| drop(FeasibilityCheck::new(question).advance()));
        Ok(String::new())
    });
}

#[test]
fn submissions() {
    let student = Student::new("2024001", "李雷").unwrap();
    let instance_sets = BUILTIN_ASSIGNMENTS
        .map(|ready| InstanceGenerator::new(&ready.to_assignment().into(), &student).finish().ok().unwrap());
    let submissions = instance_sets.iter().zip(["0", "1", "2"]).map(|(instances, id)| Submission {
        answers: instances.iter().map(|instance| instance.answer_key()).collect(),
        ..Submission::new(id, student.clone(), instances)
    });
    let mut seeds: Vec<String> = submissions.clone().map(|submission| submission.to_json()).collect();
    seeds.extend(submissions.take(1).map(|submission| format!("Here is mine: {}", submission.to_code())));
    fuzz("hand-ins", 400, &seeds, |text| {
        let submission = Submission::from_text(text).ok_or("no hand-in")?;
        let instances =
            &instance_sets[submission.assignment_id.parse::<usize>().unwrap_or_default() % instance_sets.len()];
        let marks = instances.iter().zip(&submission.answers).map(|(instance, answer)| {
            instance.hints(answer).into_iter().for_each(|hint| drop(render_message(hint)));
            instance.grade(answer) == instance.grade(&instance.answer_key())
        });
        Ok(marks.map(|is_right| if is_right { 'r' } else { 'w' }).collect())
    });
}

/// Each character of the input represents one byte.
#[test]
fn archives() {
    let page = format!("<p>{}", include_str!("../homework/v1/codes.txt").lines().next().unwrap());
    let package = scorm::build_package(&BUILTIN_ASSIGNMENTS[0].to_assignment(), Lang::En, &page).ok().unwrap();
    fuzz("archives", 500, &[package.into_iter().map(char::from).collect::<String>()], |text| {
        let bytes: Vec<u8> = text.chars().map(|c| c as u8).collect();
        let files = archive::read_files("class.zip", &bytes, bytes.len() as u64, archive::Decoders::NATIVE).into_iter();
        // The manifest is no submission.
        let files = files.filter(|(name, text)| name != "imsmanifest.xml" || *text != Err(FileError::NotASubmission));
        files.map(|(_, text)| text.map(|_| "file").map_err(|error| render_message(error.message()))).collect()
    });
}

/// The input is the XML of a sheet's rows, since a mutation of the archive only fails its checksum.
#[test]
fn workbooks() {
    use crate::import::workbooks::{build_workbook, convert_first_sheet, format_edge_row};
    let rows = format_edge_row(1, "A", "B", "<c><f>1+2</f><v>3</v></c>")
        + &format_edge_row(3, "B", "C", r#"<c s="0"><v>1.125</v></c>"#);
    fuzz("workbooks", 500, &[rows], |rows| import(&convert_first_sheet(&build_workbook(rows))?));
}
