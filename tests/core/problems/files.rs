//! Parsing of problems, and the causes and locations in error messages.

use super::{expect_error_message, load_example_problem};
use searchlab::i18n::Lang;
use searchlab::problems::family::FamilyTable;
use searchlab::scenario::{Example, ScenarioOverrides, describe_scenario_error};
use serde_json::json;

#[test]
fn errors_report_their_cause_and_location() {
    let person = |name: &str, children: &[&str]| json!({"name": name, "age": 1, "children": children});
    let vertices: Vec<_> = (0..26).map(|index| json!({"name": index.to_string()})).collect();
    for (example, changes, expected_parts) in [
        ("queens", json!({"size": 21}), ["problem.size", "from 1 to 20"]),
        ("queens", json!({"sise": 8}), ["sise", "size"]),
        ("monkey", json!({"box": "d"}), ["problem.box", "a, b, c"]),
        ("missionaries", json!({"cannibals": 4}), ["outnumber", "start"]),
        ("jugs", json!({"goal": 5}), ["jug A", "exceeds the capacity"]),
        ("missionaries", json!({"boat": 0}), ["problem.boat", "from 1 to 20"]),
        ("family", json!({"people": [person("A", &["B"])]}), ["problem.people[0]", "“B” has no row"]),
        (
            "family",
            json!({"people": [person("A", &["B"]), person("B", &["A"])]}),
            ["problem.people[1]", "own ancestor"],
        ),
        ("family", json!({"people": [person("A", &["B", "B"]), person("B", &[])]}), ["problem.people[0]", "already"]),
        ("family", json!({"goal": "old"}), ["problem.goal", "age = 57"]),
        ("top-row", json!({"goal": "row 4 <= 5"}), ["problem.goal", "not name a row or column"]),
        ("top-row", json!({"goal": "row 1 <= 1"}), ["No board", "too few"]),
        ("top-row", json!({"goal": "1 ? 1/? ? ?/? ? ?"}), ["problem.goal", "has tile 1 at both"]),
        ("salesman", json!({"start": "Z"}), ["problem.start", "“Z”"]),
        ("salesman", json!({"nodes": vertices, "edges": [], "start": "0"}), ["at most 25", "26"]),
        ("algebra", json!({"start": "(A + B"}), ["problem.start", "not closed"]),
        ("algebra", json!({"goal": "A^2"}), ["Character 2", "“^”"]),
        ("algebra", json!({"goal": "A/(B - B)"}), ["problem.goal", "divides by zero"]),
        ("algebra", json!({"start": "(".repeat(100_000)}), ["problem.start", "200"]),
        ("algebra", json!({"start": "A".repeat(17)}), ["problem.start", "at most 16"]),
        ("maze", json!({"rows": ["..", "."]}), ["problem.rows[1]", "the first row has 2"]),
        ("maze", json!({"rows": [".x"]}), ["problem.rows[0]", "“x” at character 2"]),
        ("maze", json!({"rows": [".".repeat(1025)]}), ["problem.rows[0]", "1,024"]),
        ("maze", json!({"start": [7, 1]}), ["problem.start", "(7,1) is a wall"]),
        ("maze", json!({"goal": [20, 0]}), ["problem.goal", "to (19,11)"]),
        ("maze", json!({"goal": null}), ["no goal", "cell"]),
    ] {
        let message = expect_error_message(&load_example_problem(example, changes));
        assert!(expected_parts.iter().all(|part| message.contains(part)), "{message}");
    }
}

#[test]
fn family_table_parser_accepts_common_notations() {
    let expected = FamilyTable::parse("A 47: B, C\nB 20\nC 18").unwrap();
    for text in [
        "A 47 (B, C)\r\n\r\nB 20\r\nC 18\r\n",
        "家族表\n姓名\t年龄\t儿子\nA\t４７\tB、C\nB\t20岁\t\nC\t18\t",
        "name,age,children\nA,47,\"B,C\"\nB,20,\nC,18,\n,,",
        "A：47；B，C\nB：20\nC：18",
    ] {
        assert_eq!(FamilyTable::parse(text).as_ref(), Ok(&expected), "{text}");
    }
    assert_eq!(FamilyTable::parse(&expected.to_text()), Ok(expected));
    let error = |text| FamilyTable::parse(text).unwrap_err().text(Lang::En);
    assert!(error("A: B\nB 20").starts_with("Line 1: “A” must be followed by an age"));
    assert!(error("A 1\n\nA 2").starts_with("Line 3: “A” has two rows"));
}

#[test]
fn overrides_replace_the_start_and_goal() {
    let run_with_overrides = |example: &str, start: &str, goal: &str| {
        let [starts, goals] = [start, goal].map(|text| text.split_terminator('\n').map(String::from).collect());
        let scenario = ScenarioOverrides { starts, goals, ..ScenarioOverrides::default() }
            .apply(Example::find(example).unwrap().load_scenario().unwrap());
        let path = |scenario: searchlab::scenario::Scenario| {
            crate::report(&*scenario.run().unwrap(), false)["path"].to_string()
        };
        scenario.map_or_else(|error| describe_scenario_error(&error).text(Lang::En), path)
    };
    assert_eq!(run_with_overrides("maze", "0,0", "(1, 0)"), r#"["(0,0)","(1,0)"]"#);
    assert_eq!(run_with_overrides("family", "B2", "96"), r#"["B2","E1","G1"]"#);
    assert!(run_with_overrides("maze", "7,1", "").contains("--start"));
    assert!(run_with_overrides("queens", "", "8").contains("--goal"));
}
