//! DOT, GraphML, Mermaid, Prolog and CS188 test cases.

use super::*;
use searchlab::problems::graph::{EdgeId, GraphEdit, VertexId};
use searchlab::scenario::Scenario;
use searchlab::state::Explorer;
use searchlab::task::Task;

fn assert_all_refused(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let message = refusal(text);
        assert!(message.contains(expected), "{message}\n{text}");
    }
}

fn format_selected(text: &str, id: &str) -> String {
    format_graph(&import_as(text, &[id]).unwrap())
}

fn list_positions(text: &str) -> Vec<(f64, f64)> {
    let result = import_text(text);
    graph(&result)
        .vertices
        .iter()
        .filter_map(|vertex| vertex.position)
        .map(|position| (position.x, position.y))
        .collect()
}

#[test]
fn dot_node_lists() {
    assert_all_import_as(
        "a -> b 3 / a -> c 3",
        &["digraph { a -> b, c [label=3] }", "digraph { a -> b:n, c:p:s [label=3], }"],
    );
    assert_all_import_as("a -> c 1 / b -> c 1 / h(a) = 2 / h(b) = 2", &["digraph { a, b [h=2]; a, b -> c }"]);
}

#[test]
fn dot_labels() {
    assert_all_import_as(
        r#""A & B" -> Köln 35 / h("A & B") = 4"#,
        &[
            "digraph { a [label=<A &amp; B<br/>h=4>]; b [label=<K&ouml;ln>]; a -> b [label=<<b>3</b>5>] }",
            r#"digraph { a [label="A &#38; " + "B\nh(a) = 4"]; a -> Köln [label="cost: 35"] }"#,
            r#"digraph { a [label="{<in> A & B|h=4}"] a [shape=Mrecord]; a:in -> Köln [label=" 35 "] }"#,
            r#"digraph { node [shape=record]; a [label="<f0> h=4|A & B"]; a -> Köln [label="(35)"] }"#,
            "digraph { a [label=<<table><tr><td>A &amp; B</td><td>h=4</td></tr></table>>]; a -> Köln [km=35] }",
        ],
    );
    assert_all_import_as(r#""<a>" -> "b|c" 1"#, &[r#"digraph { 0 [label="<a>"]; 1 [label="b|c"]; 0 -> 1 }"#]);
    assert_all_refused(&[("digraph {\na -> b [label=\"east 3\"] }", "Line 2: “east 3” is not a number")]);
}

#[test]
fn dot_updates_repeated_edges() {
    assert_all_import_as(
        "a b 5",
        &[
            "strict graph { a -- b [label=3]; b -- a [label=5] }",
            "strict graph { a -- b [label=5]; edge [label=9]; a -- b [color=red] }",
            "graph { a -- b [key=k, label=3]; a -- b [key=k, label=5] }",
        ],
    );
    assert_all_import_as("a -> b 3 / b -> a 5", &["strict digraph { a -> b [label=3]; b -> a [label=5] }"]);
}

#[test]
fn dot_reopened_subgraphs() {
    assert_all_import_as("a b 4", &["graph { subgraph s { edge [label=4] } subgraph s { a -- b } }"]);
    assert_all_refused(&[("graph { subgraph s { a }\nb -- subgraph s { c } }", "Line 2: A subgraph is used")]);
}

#[test]
fn cost_attribute_is_a_choice_unless_priority_settles_it() {
    let ranked = "graph { a -- b [weight=1, label=3] }";
    assert_all_import_as("a b 3", &[ranked]);
    assert_eq!(format_selected(ranked, "cost:weight"), "a b 1");
    let mixed = "graph { a -- b [label=3]; b -- c [weight=4] }";
    assert_eq!(list_candidates(mixed), ["dot cost:label", "dot cost:weight", "dot cost:any"]);
    assert_eq!(format_selected(mixed, "cost:any"), "a b 3 / b c 4");
    assert_eq!(list_candidates("graph { a -- b [km=3, time=4] }"), ["dot cost:km", "dot cost:time"]);
    assert_all_import_as("a b 3", &["graph { a -- b [km=3, time=3] }"]);
    assert_all_refused(&[("graph { a -- b [label=3, weight=1]\nb -- c [label=x, weight=1] }", "Line 2")]);
}

fn create_graphml(keys: &str, edge_default: &str, content: &str) -> String {
    format!("<?xml version='1.0'?>\n<graphml>{keys}\n<graph edgedefault='{edge_default}'>\n{content}</graph></graphml>")
}

#[test]
fn graphml_keys_and_directions() {
    let text = create_graphml(
        "<key id='w' for='edge' attr.name='weight'><default>2</default></key><key id='d1' attr.name='h' for='node'/>\
         <key id='d2' for='node' attr.name='label'/><key id='x' attr.name='x'/><key id='y' attr.name='y'/>",
        "undirected",
        "<data key='goal'>c</data><edge source='0' target='b'/>\
         <node id='0'><data key='d2'>R&amp;D</data><data key='d1'>4.0</data><data key='role'>start</data>\
         <data key='x'>1</data><data key='y'>2</data></node><node id='b'/><node id='c'/>\
         <edge source='b' target='c' directed='true'><data key='w'>3.5</data></edge>",
    );
    assert_all_import_as(r#"start: "R&D" / goal: c / "R&D" b 2 / b -> c 3.5 / h("R&D") = 4"#, &[&text]);
    assert_eq!(list_positions(&text), [(1.0, -2.0)]);
    let content = "<node id='a'/><node id='b'/><edge source='a' target='b'><data key='capacity'>7</data></edge>";
    assert_eq!(
        list_candidates(&create_graphml("", "directed", content)),
        ["graphml cost:capacity", "graphml cost:none"]
    );
}

#[test]
fn graphml_from_yed() {
    let create_node = |id: &str, label: &str| {
        format!(
            "<node id='{id}'><data key='d6'><y:ShapeNode><y:Geometry x='10' y='20' width='30' height='30'/>\
             <y:NodeLabel x='5'>{label}<y:LabelModel/></y:NodeLabel></y:ShapeNode></data></node>"
        )
    };
    let create_edge = |source_arrow: &str, target_arrow: &str| {
        format!(
            "<edge source='n0' target='n1'><data key='d10'><y:PolyLineEdge><y:Arrows source='{source_arrow}' \
             target='{target_arrow}'/><y:EdgeLabel>6</y:EdgeLabel></y:PolyLineEdge></data></edge>"
        )
    };
    let group = format!("<node id='group'><graph>{}</graph></node>", create_node("n1", "G"));
    let edges = [create_edge("none", "none"), create_edge("none", "standard"), create_edge("standard", "none")];
    let text = create_graphml("", "directed", &(create_node("n0", "S\nh=5") + &group + &edges.concat()));
    assert_all_import_as("S G 6 / S -> G 6 / G -> S 6 / h(S) = 5", &[&text]);
    assert_eq!(list_positions(&text), [(25.0, 35.0); 2]);
}

#[test]
fn graphml_errors() {
    let create_text = |content| create_graphml("", "directed", content);
    assert_all_refused(&[
        (&create_text("<node id='a'/><edge source='a' target='z'/>"), "Line 4: No node has the ID “z”"),
        (&create_text("<node id='a'/><node id='a'/>"), "Line 4: “a” appears more than once"),
        (&create_text("<hyperedge/>"), "Line 4: Hyperedges"),
        (&create_text("</graph><graph>"), "Line 4: A second graph"),
    ]);
}

#[test]
fn mermaid_links() {
    let assert_links = |expected: &str, links: &[&str]| {
        for link in links {
            assert_all_import_as(expected, &[&format!("graph LR\n  A {link} B"), &format!("flowchart TD;A{link} B;")]);
        }
    };
    assert_links(
        "A -> B 2.5",
        &[
            "-->|2.5|",
            "---> |\"2.5\"|",
            "-- 2.5 -->",
            "--2.5-->",
            "== 2.5 ==>",
            "-. 2.5 .->",
            "-..->|2.5|",
            "--o|2.5|",
            "-- \"2.5\" --x",
        ],
    );
    assert_links("A B 3", &["---|3|", "-- 3 ---", "===|3|", "-.-|3|", "<-->|3|", "<-- 3 -->"]);
    assert_links("A / B", &["~~~"]);
    assert_all_import_as(
        "A -> C 2 / B -> C 2 / C D 1",
        &["graph TD\nA & B -->|2| C --- D", "graph TD\nA & B e1@-->|2| C\ne1@{ animate: true }\nC o--o D"],
    );
}

#[test]
fn mermaid_shapes_and_styles() {
    let shapes = [
        "[S h=4]",
        "((S<br/>h=4))",
        "([\"S (h=4)\"]):::hot",
        "{S, h=4}",
        "[/S h=4\\]",
        ">S h=4]",
        "[(#83; h=4)]",
        "@{ shape: circle, label: \"S h=4\" }",
    ];
    for shape in shapes {
        assert_all_import_as("S -> G 1 / h(S) = 4", &[&format!("flowchart LR\nn-1{shape} --> G")]);
    }
    assert_all_import_as(
        "A -> B 1",
        &[
            "---\ntitle: T\n---\n%% comment\ngraph TD\nsubgraph one [One]\ndirection LR\nA-->B\nend\nstyle A fill:#f9f\nclass A,B hot;",
            "# Notes\n\n```mermaid\ngraph\nA --> B\n```\nThe end.",
            "graph LR\n{ A -> B }",
        ],
    );
}

#[test]
fn mermaid_errors() {
    let document = "```mermaid\ngraph LR\nA-->B\n```\n```mermaid\ngraph LR\nA-->C\n```";
    assert_eq!(list_candidates(document), ["mermaid flowchart:1", "mermaid flowchart:2"]);
    assert_all_refused(&[
        ("graph LR\nA --> B\nB -> C", "Line 3: Unexpected “-> C”"),
        ("Title\n```mermaid\ngraph LR\nA[open --> B\nC[x]\n```", "Line 4"),
        ("graph LR\nsubgraph S\nA\nend\nB --> S", "Line 5: A subgraph is used"),
        ("```mermaid\ngraph LR\nA-->B\n```\n| A | 3 |", "Line 5: This data is outside"),
    ]);
}

#[test]
fn prolog_facts() {
    assert_all_import_as(
        r#"start: a / goal: "St John's" / a -> b 3 / b -> "St John's" 4.5 / h(a) = 6"#,
        &[
            "% map\n:- dynamic arc/3.\nstart(a). goal('St John''s').\n/* x(1). */ arc(a,b,3).\narc(b,'St John''s',4.5).\n\
             h(a,6). h(_,0).\npath(X,X,0).\npath(X,Y,C) :- arc(X,Z,D), path(Z,Y,E), C is D+E.\nfact(0,1).\nfact(N,F) :- F is N.",
            "next(a,[b-3]).\nnext(b,[(\"St John's\",4.5)]).\ninitial_state(a).\nis_goal(\"St John's\").\n\
             heuristic(a,\"St John's\",6).\nheuristic(a,b,2).",
        ],
    );
    assert_all_import_as("1 -> 2 1", &["s(1, 2).", "domains\nn = integer\npredicates\ns(n,n)\nclauses\ns(1,2)."]);
}

#[test]
fn prolog_symmetry() {
    for rules in [
        "road(X,Y,C) :- road(Y,X,C).",
        "move(X,Y,C) :- road(X,Y,C) ; road(Y,X,C).",
        "near(X,Y) :- road(X,Y,_).\nnear(X,Y) :- road(Y,X,_).",
        "go(X,Y) :- (road(X,Z,_) ; road(Z,X,_)), go(Z,Y).",
        "arc(X,Y,C) :- road(X,Y,C).\nboth(X,Y,C) :- (arc(X,Y,C) ; arc(Y,X,C)).",
    ] {
        assert_all_import_as("a b 3", &[&format!("road(a,b,3).\n{rules}")]);
    }
    for rules in [
        "mutual(X,Y) :- road(X,Y,_), road(Y,X,_).",
        "city(X) :- road(X,_,_) ; road(_,X,_).",
        "before(X,Y) :- road(Y,X,_).",
    ] {
        assert_all_import_as("a -> b 3", &[&format!("road(a,b,3).\n{rules}")]);
    }
}

#[test]
fn prolog_choices_and_errors() {
    let facts = "road(a,b,3).\nrail(b,c,4).\n";
    assert_eq!(list_candidates(facts), ["prolog edges:road/3", "prolog edges:rail/3", "prolog edges:all"]);
    assert_all_import_as("a -> b 3 / b -> c 4", &[&format!("{facts}move(X,Y,C) :- road(X,Y,C) ; rail(X,Y,C).")]);
    assert_eq!(list_candidates("e(a,b).\nscore(a,4)."), ["prolog h:score/2", "prolog h:none"]);
    assert_all_refused(&[
        ("road(Arad, Sibiu, 140).", "Line 1: “Arad” is a variable"),
        ("road(a,b,1).\nroad(b,C,2).", "Line 2: “C” is a variable"),
        ("road(a,b,1)\nroad(b,c,2).", "Line 2: Unexpected “road”"),
        ("road(a,b,1).\nrail(b,c,far).", "Line 2: “far” is not a number"),
        ("arc(1,2).\narc(X,Y) :- Y is X+1.", "Line 2: This rule computes edges"),
        ("road(a,b,1).\nmove(X,Y,C) :- road(X,Y,D), C is 2*D.", "Line 2: This rule computes edges"),
        ("s(X,Y) :- Y is X+1.", "This program has no edge facts"),
    ]);
}

fn create_cs188_test(key: &str, block: &str, rest: &str) -> String {
    format!(
        "# A test\nclass: \"GraphSearchTest\"\ndiagram: \"\"\"\n*A --> [G]\n\"\"\"\n{key}: \"\"\"\n{block}\n\"\"\"\n{rest}"
    )
}

#[test]
fn cs188_graphs() {
    let block = "start_state: A\ngoal_states: G H\nA 0:A->G G 2.5\nA Down H";
    let text = create_cs188_test("graph", block, "heuristic: \"\"\"\nA 1.0\nG 0\nH 0\n\"\"\"");
    assert_all_import_as(
        "start: A / goal: G, H / A -> G 2.5  # action: \"0:A->G\" / A -> H 1  # action: Down / h(A) = 1",
        &[&text],
    );
    assert_all_import_as(
        "start: A / goal: G, H / A -> G 2.5  # action: \"0:A->G\" / A -> H 1  # action: Down",
        &[block],
    );
    assert_all_refused(&[
        (&create_cs188_test("graph", "start_state: A\nA G", ""), "Line 8: An edge of a CS188 graph"),
        (&create_cs188_test("layout", "%P.%", "costFn: \"lambda pos: 2\""), "Line 9: costFn"),
        ("class: \"PacmanSearchTest\"\nlayoutName: \"mediumMaze\"", "Open the .lay file"),
    ]);
}

#[test]
fn cs188_layouts() {
    let layout = "%%%%%\n%P .%\n%%%%%";
    let text = create_cs188_test("layout", layout, "heuristic: \"manhattanHeuristic\"");
    assert_eq!(import_text(&text).scenario.problem, import_text(layout).scenario.problem);
}

const GRAPH_WITH_ACTIONS: &str = "start_state: A\ngoal_states: G\nA walk B 5\nA ride B 2\nB east G 1";

fn list_actions(graph: &Graph) -> Vec<&str> {
    graph.edges.iter().map(|edge| edge.action.as_deref().map_or("", String::as_str)).collect()
}

#[test]
fn actions_survive_saving_and_editing() {
    let result = import_text(GRAPH_WITH_ACTIONS);
    assert_eq!(list_actions(graph(&result)), ["walk", "ride", "east"]);
    let json = result.scenario.to_json();
    assert_eq!(Scenario::from_json(&json).unwrap().problem, result.scenario.problem);
    assert!(Scenario::from_json(&json.replace("\"walk\"", "\" \"")).is_err());
    assert!(!import_text("A B 1").scenario.to_json().contains("action"));

    let mut edited = graph_text::read("B -> Z 7\nA -> B 2\nA -> Z 9", graph(&result)).unwrap();
    assert_eq!(list_actions(&edited), ["east", "ride", ""]);
    edited.apply(GraphEdit::ReverseEdge(EdgeId(0))).unwrap();
    edited.apply(GraphEdit::DeleteVertex(VertexId(0))).unwrap();
    assert_eq!(list_actions(&edited), ["east"]);
}

#[test]
fn solution_names_its_actions() {
    let mut explorer = Explorer::new(import_text(GRAPH_WITH_ACTIONS).scenario);
    explorer.run_to_completion();
    let summary = explorer.summarize_run(explorer.run().unwrap()).unwrap().message.text(Lang::En);
    assert!(summary.contains("cost 3") && summary.contains("A → B → G. Actions: ride, east."), "{summary}");
}
