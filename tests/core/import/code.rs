//! Data inside programs, notebooks and JSON.

use super::{assert_all_import_as, format_graph, import_as, import_text, list_candidates, refusal};
use searchlab::import::is_searchlab_json;
use searchlab::problems::AnyProblem;
use searchlab::problems::maze::Cell;
use serde_json::json;

const TWO_WAY: &str = "A B 3 / B C 4";
const ONE_WAY: &str = "A -> B 3 / B -> C 4";
const GRAPH: &str = "graph = {'A': {'B': 3}, 'B': {'C': 4}, 'C': {}}\n";
const CALLS: &str = "g.add_edge('A', 'B', 3)\ng.add_edge('B', 'C', weight=4)\n";

fn format_reading(text: &str, ids: &[&str]) -> String {
    format_graph(&import_as(text, ids).unwrap())
}

fn create_notebook(cells: &[(&str, &str)]) -> String {
    let cells: Vec<_> = cells.iter().map(|(kind, source)| json!({"cell_type": kind, "source": [source]})).collect();
    json!({"cells": cells, "metadata": {"language_info": {"version": "3.12"}}}).to_string()
}

#[test]
fn reads_literals_among_unrelated_code() {
    assert_all_import_as(
        ONE_WAY,
        &[
            "\"\"\"It's a lab: graph = {\"\"\"\nimport heapq\ndef ucs(graph, start, goal):\n    cost = {start: 0}\n    \
             neighbors = [(start + 1, 2), (goal // 2, 3)]\n    for v, w in graph[start].items():\n        \
             cost[v] = w\n    print(f\"{cost['A']}\", sorted(cost, key=lambda v: v[1:]))\n\
             def main() -> None:\n    graph = {'A': {'B': 3}, 'B': {'C': 4}}\n    ucs(graph, 'A', 'C')\n",
            "class Map:\n    def __init__(self):\n        self.roads: dict = {'A': [('B', 3)], 'B': [('C', 4)]}",
            "if __name__ == '__main__':\n    g = Graph({'A': {'B': 3}, 'B': {'C': 4}})",
            "g = {}\ng['A'] = {'B': 9}\ng['B'] = {}\ng['B']['C'] = 4\ng['A']['B'] = 3",
            "g = defaultdict(list)\ng['A'].append(('B', 3))\ng['B'].append(('C', 4))",
            "FAR = 4\ngraph = {'A': {'B': 3}, 'B': {'C': FAR}}\nmoves = [(0, 1), (1, 0), (0, -1)]",
            "problem = Problem('Lab', {'A', 'B', 'C'}, [Arc('A', 'B', 3), Arc('B', 'C', 4)])",
            "G = nx.DiGraph()\narcs = [('A', 'B', 3), ('B', 'C', 4)]\nG.add_weighted_edges_from(arcs)",
            "G = nx.DiGraph()\nes = [('A', 'B', 3), ('B', 'C', 4)]\nfor u, v, w in es:\n    G.add_edge(u, v, weight=w)",
        ],
    );
}

#[test]
fn takes_the_direction_of_calls_from_the_class_or_the_definition() {
    let class = "class Graph:\n    def add_edge(self, u, v, weight):\n        self.adj[u].append((v, weight))\n";
    let reverse = "self.adj[v].append((u, weight))\n";
    assert_all_import_as(
        ONE_WAY,
        &[
            &format!("g = nx.DiGraph()\n{CALLS}"),
            &format!("g = Graph(directed=True)\n{CALLS}"),
            &format!("{class}g = Graph()\n{CALLS}"),
        ],
    );
    assert_all_import_as(
        TWO_WAY,
        &[
            &format!("g = Graph()\n{CALLS}"),
            &format!("{class}        {reverse}g = Graph()\n{CALLS}"),
            "void addEdge(int u, int v, int w) {\n adj[u].push_back({v, w});\n adj[v].push_back({u, w});\n}\n\
             int main()\n{\n addEdge('A', 'B', 3);\n addEdge('B', 'C', 4);\n}",
        ],
    );
    for text in [CALLS.into(), format!("{class}        if self.both:\n            {reverse}g = Graph()\n{CALLS}")] {
        assert_eq!(list_candidates(&text), ["dictionary two_way", "dictionary one_way"]);
        assert_eq!(format_reading(&text, &["one_way"]), ONE_WAY);
    }
}

#[test]
fn refuses_data_that_only_running_the_program_would_give() {
    for (text, line) in [
        (format!("{GRAPH}for u in graph:\n    graph[u]['A'] = 1"), 3),
        (format!("def mirror(graph):\n    graph[v][u] = graph[u][v]\n{GRAPH}"), 2),
        (format!("{GRAPH}del graph['B']"), 2),
        (format!("{GRAPH}graph = mirror(graph)"), 2),
        (format!("{GRAPH}h = {{v: estimate(v) for v in graph}}"), 2),
        (format!("g = Graph()\n{CALLS}g.add_edge(last, 'D', 1)"), 4),
        (format!("g = Graph()\n{CALLS}g.remove_edge('A', 'B')"), 4),
        ("graph = {'A': {'B': 3},\n 'B': {'C': 2 * 2}}".into(), 2),
        ("import json\ngraph = json.load(open('map.json'))".into(), 2),
    ] {
        let message = refusal(&text);
        assert!(message.starts_with(&format!("Line {line}: This data is built")), "{text}: {message}");
    }
}

#[test]
fn combines_successors_with_separate_costs() {
    let successors = "graph = {'A': ['B'], 'B': ['C'], 'C': []}\n";
    let costs = ["{('A', 'B'): 3, ('B', 'C'): 4}", "{'A': {'B': 3}, 'B': {'C': 4}}", "{'A': [3], 'B': [4]}"];
    for costs in costs {
        assert_all_import_as(ONE_WAY, &[&format!("{successors}costs = {costs}")]);
    }
    assert!(refusal(&format!("{successors}costs = {{('A', 'B'): 3}}")).contains("exactly one cost for each edge"));
}

#[test]
fn offers_each_variable_that_could_be_the_graph_or_h() {
    let two_graphs = format!("{GRAPH}graph = {{'A': {{'C': 1}}}}");
    assert_eq!(list_candidates(&two_graphs), ["dictionary graph:graph", "dictionary graph:graph:2"]);
    let table = "{'A': 6, 'B': 4, 'C': 0}";
    let two_tables = format!("{GRAPH}h1 = {table}\nh2 = {{'A': 1}}");
    assert_eq!(list_candidates(&two_tables), ["dictionary h:h1", "dictionary h:h2"]);
    assert_eq!(list_candidates(&format!("{GRAPH}t = {table}")), ["dictionary h:t", "dictionary h:none"]);
    assert_all_import_as(ONE_WAY, &[&format!("{GRAPH}population = {table}")]);
    assert_eq!(format_reading(&two_tables, &["h:h1"]), format!("{ONE_WAY} / h(A) = 6 / h(B) = 4"));
}

#[test]
fn reads_brace_matrices() {
    assert_all_import_as(
        TWO_WAY,
        &[
            "#include <stdio.h>\n#define N 3\n#define M 10000\nchar names[N] = {'A', 'B', 'C'};\nint g[N][N] =\n\
             {{0, 3, M}, /* A */\n {3, 0, 4}, // B\n {M, 4, 0}};\n\
             int main() { for (int i = 0; i < N; i++) { d[i] = g[0][i]; } }",
            "public class Lab {\n static String[] cities = {\"A\", \"B\", \"C\"};\n int[][] w = new int[][] {\n\
             {0, 3, Integer.MAX_VALUE}, {3, 0, 4}, {Integer.MAX_VALUE, 4, 0}};\n}",
        ],
    );
    assert!(refusal("int graph[3][3] = {{0, 1, 2, 5},\n{1, 0},\n{2, 3, 0}};").starts_with("Line 1: "));
}

#[test]
fn reads_node_link_json_with_indices() {
    let create_json = |target: usize| {
        let links = json!([{"source": 0, "target": 1, "value": 3}, {"source": 1, "target": target, "value": 4}]);
        json!({"version": 2, "nodes": [{"name": "A"}, {"name": "B"}, {"name": "C"}], "links": links}).to_string()
    };
    assert!(!is_searchlab_json(&create_json(2)));
    assert_all_import_as(TWO_WAY, &[&create_json(2)]);
    assert!(refusal(&create_json(3)).contains('3'));
    let numeric_labels = r#"{"nodes": [{"name": "1"}, {"name": "2"}], "links": [{"source": 0, "target": 1}]}"#;
    assert_all_import_as("1 2 1", &[numeric_labels]);
    assert_all_import_as(
        TWO_WAY,
        &[&create_json(2).replace(":0,", ":\"0\",").replace(":1,", ":\"1\",").replace(":2,", ":\"2\",")],
    );
    let two_costs = r#"[{"from": "A", "to": "B", "km": 3, "time": 9}]"#;
    assert_eq!(list_candidates(two_costs), ["dictionary cost:km", "dictionary cost:time"]);
}

#[test]
fn reads_the_code_cells_of_a_notebook() {
    let mut cells = vec![("markdown", "graph = {'X': ['Y']}"), ("code", "!pip install (x\n"), ("code", GRAPH)];
    assert!(!is_searchlab_json(&create_notebook(&cells)));
    assert_all_import_as(ONE_WAY, &[&create_notebook(&cells)]);
    cells.push(("code", "n = input()\ngraph[n] = {}"));
    assert!(refusal(&create_notebook(&cells)).starts_with("Cell 4: Line 2: This data is built"));
}

#[test]
fn reads_mazes_and_boards() {
    for text in [
        "maze = [[0, 0, 0], [1, 1, 0], [0, 0, 0]]\nstart = (0, 0)\ngoal = (2, 1)",
        "rows = ['S..', '##.', '.G.']",
        "maze = \"\"\"\n  S..\n  ##.\n  .G.\n\"\"\"",
    ] {
        let AnyProblem::Maze(maze) = import_text(text).scenario.problem else { panic!("no maze: {text}") };
        assert_eq!([maze.start, maze.goal], [Some(Cell { x: 0, y: 0 }), Some(Cell { x: 1, y: 2 })]);
        assert!(!maze.grid.is_free(Cell { x: 0, y: 1 }));
    }
    let text = "goal = [[1, 2, 3], [8, 0, 4], [7, 6, 5]]\nstart = [[2, 8, 3], [1, 6, 4], [7, 0, 5]]";
    let AnyProblem::Puzzle(puzzle) = import_text(text).scenario.problem else { panic!("no puzzle") };
    assert_eq!(puzzle.start.tiles(), [2, 8, 3, 1, 6, 4, 7, 0, 5]);
    assert_eq!(puzzle.goal.tiles(), [1, 2, 3, 8, 0, 4, 7, 6, 5]);
}

#[test]
fn counts_an_edge_once_if_the_program_does() {
    assert_all_import_as(
        TWO_WAY,
        &[
            "edges = [('A', 'B', 3), ('B', 'A', 3), ('B', 'C', 4), ('C', 'B', 4)]",
            &format!("g = nx.Graph()\ng.add_edge('A', 'B', weight=1)\n{CALLS}"),
        ],
    );
}

#[test]
fn reads_calls_that_fill_an_empty_adjacency_list() {
    let definition = "graph = [[] for i in range(3)]\ndef addedge(x, y, cost):\n    graph[x].append((y, cost))\n";
    assert_all_import_as("0 -> 1 3", &[&format!("{definition}addedge(0, 1, 3)")]);
}

#[test]
fn does_not_drop_plain_rows_beside_code() {
    assert!(refusal(&format!("{GRAPH}C D 5")).starts_with("Line 2: This line looks like an edge"));
    assert_all_import_as(&format!("start: A / goal: C / {ONE_WAY}"), &[&format!("{GRAPH}start: A\ngoal: C")]);
}
