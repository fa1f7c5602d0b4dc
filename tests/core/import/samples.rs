//! Files as courses really keep them, through the command line.

use super::*;
use crate::command_line::{expect_error, expect_report, run_program};
use crate::read_shared_file;
use serde_json::json;

fn format_shared_path(name: &str) -> String {
    format!("../shared/{name}")
}

#[test]
#[ignore = "needs ../shared"]
fn each_sample_has_its_counts_and_its_shortest_path() {
    for (name, counts, ends, cost) in [
        ("samples/edgelist-kassel.txt", (21, 28), &["--start", "Bremen", "--goal", "Kassel"][..], json!(297)),
        ("samples/edgelist-kassel.txt", (21, 28), &["--start", "London", "--goal", "Kassel"], json!(null)),
        ("samples/adjlist-romania.csv", (20, 23), &["--start", "Arad", "--goal", "Bucharest"], json!(418)),
        ("samples/matrix-romania.csv", (20, 23), &["--start", "Arad", "--goal", "Bucharest"], json!(418)),
        ("samples/matrix-romania.csv", (20, 23), &["--start", "Fagaras", "--goal", "Sibiu"], json!(null)),
        (
            "samples/matrix-romania.csv",
            (20, 23),
            &["--start", "Fagaras", "--goal", "Sibiu", "--direction", "two_way"],
            json!(99),
        ),
        ("samples/cities.dot", (13, 21), &["--start", "Buffalo", "--goal", "New York"], json!(414)),
        ("samples/aispace-tree.xml", (12, 11), &[], json!(28.5)),
    ] {
        let text = read_shared_file(name);
        let path = format_shared_path(name);
        let read = import_text(&text);
        assert_eq!((graph(&read).vertices.len(), graph(&read).edges.len()), counts, "{name}");
        assert_eq!(expect_report(&[&[path.as_str()], ends].concat(), b"")["cost"], cost, "{name}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn warns_about_the_three_asymmetric_edges() {
    let text = read_shared_file("samples/matrix-romania.csv");
    assert!(
        format_warnings(&import_text(&text))
            .ends_with(": Bucharest → Fagaras 211; Hirsova → Eforie 86; Sibiu → Fagaras 99")
    );
}

#[test]
#[ignore = "needs ../shared"]
fn h_comes_from_a_second_file() {
    let roads = format_shared_path("samples/edgelist-kassel.txt");
    let h = format_shared_path("samples/edgelist-kassel-h.txt");
    let arguments = [&roads, "--start", "Bremen", "--goal", "Kassel", "--tables", "--h-file", &h];
    assert_eq!(expect_report(&arguments, b"")["open"][0], json!([["Bremen", 200]]));
    let checked = run_program("check", &[&roads, "--goal", "Munich", "--h-file", &h], b"", "C");
    assert!(String::from_utf8(checked.stdout).unwrap().starts_with("{\"admissible\":false"));
    assert!(String::from_utf8(checked.stderr).unwrap().contains("may be for a different goal: h(Munich) = 200"));
}

#[test]
#[ignore = "needs ../shared"]
fn oldenburg_is_read_from_its_two_files() {
    let nodes = read_shared_file("data/OL.cnode.txt");
    let edges = read_shared_file("data/OL.cedge.txt");
    let read = import_texts(&[&nodes, &edges], ImportOptions::default()).unwrap();
    assert_eq!((graph(&read).vertices.len(), graph(&read).edges.len()), (6105, 7035));
    assert!(format_warnings(&read).starts_with("6 edges are duplicated") && read.warnings.iter().count() == 1);
    let run = |more: &[&str]| {
        expect_report(&[&["../shared/data/OL.cedge.txt", "--start", "0", "--goal", "6104"], more].concat(), b"")
    };
    let (blind, informed) = (run(&[]), run(&["--positions", "../shared/data/OL.cnode.txt"]));
    assert_eq!((&blind["cost"], &informed["cost"]), (&json!(7586.521572), &json!(7586.521572)));
    assert!(informed["counts"]["expanded"].as_u64() < blind["counts"]["expanded"].as_u64());
}

#[test]
fn a_file_that_is_not_unicode_needs_its_encoding() {
    let text = "起点,终点,距离\r\n北京,天津,120\r\n";
    let arguments = ["-", "--start", "北京", "--goal", "天津"];
    let gbk = encoding_rs::GBK.encode(text).0;
    assert!(expect_error(&arguments, &gbk, "C").contains("--encoding gbk"));
    assert_eq!(expect_report(&[&arguments[..], &["--encoding", "GBK"]].concat(), &gbk)["cost"], 120);
    let excel: Vec<u8> =
        format!("\u{FEFF}{}", text.replace(',', "\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(expect_report(&arguments, &excel)["cost"], 120);
    assert!(expect_error(&["-"], b"PK\x03\x04xl/workbook.xml", "C").contains("CSV UTF-8"));
}

#[test]
fn converts_between_formats() {
    let convert = |arguments: &[&str], input: &[u8]| run_program("convert", arguments, input, "C").stdout;
    let python = convert(&["static/examples/romania.json", "--to", "python"], b"");
    assert_eq!(
        expect_report(&["-", "--tables"], &convert(&["-"], &python)),
        expect_report(&["static/examples/romania.json", "--tables"], b"")
    );
}

#[test]
#[ignore = "needs ../shared"]
fn tsplib_gives_the_published_optima() {
    let burma = format_shared_path("data/burma14.tsp");
    let text = read_shared_file("data/gr17.tsp");
    assert_eq!(expect_report(&[&burma], b"")["cost"], 3323);
    // Finding this tour takes millions of nodes, so it is only measured.
    let (read, tour) = (import_text(&text), [1, 4, 13, 7, 8, 6, 17, 14, 15, 3, 11, 10, 2, 5, 9, 12, 16, 1]);
    let map = read.scenario.problem.graph().unwrap();
    let legs = map.directed_edges().filter(|(from, to, _)| tour.windows(2).any(|leg| leg == [from.0 + 1, to.0 + 1]));
    assert_eq!((map.edges.len(), legs.map(|leg| map.edges[leg.2.index()].cost.floor()).sum()), (136, 2085u64));
}

#[test]
#[ignore = "needs ../shared"]
fn a_maze_has_the_costs_of_its_benchmark() {
    for (name, every) in [("data/arena.map", 1), ("data/orz100d.map", 300)] {
        let map = read_shared_file(name);
        let problems = read_shared_file(&format!("{name}.scen"));
        let import = Import::read(&[ImportFile::new(name, &map)], &Default::default()).unwrap();
        let rows: Vec<Vec<&str>> =
            problems.lines().skip(1).step_by(every).map(|row| row.split('\t').collect()).collect();
        assert!(rows.len() > 5);
        for row in rows {
            let [starts, goals] = [4, 6].map(|x| vec![format!("{},{}", row[x], row[x + 1])]);
            let read = import.resolve(
                ImportOptions::default(),
                &ScenarioOverrides { starts, goals, ..ScenarioOverrides::default() },
            );
            let cost = crate::report(&*read.unwrap().scenario.run().unwrap(), false)["cost"].as_f64().unwrap();
            let optimum: f64 = row[8].parse().unwrap();
            assert!((cost - optimum).abs() <= optimum * 1e-5, "{row:?}: {cost}");
        }
    }
    let arena = format_shared_path("data/arena.map");
    assert_eq!(expect_report(&[&arena, "--start", "1,12", "--goal", "1,10"], b"")["cost"], 2);
    assert!(expect_error(&[&format!("{arena}.scen")], b"", "C").contains("Open the .map file"));
}
