//! The textbook setting selects the vocabulary of the page's text, and changes neither users' text nor reports.

use crate::driver::Driver;
use searchlab::export::step_table::TableFormat;
use searchlab::i18n::{Lang, Locale, Vocabulary};
use searchlab::search::{Named, Textbook};
use searchlab::state::{Edit, ExplorerAction};
use std::collections::BTreeSet;

fn list_locales() -> impl Iterator<Item = Locale> {
    Lang::all().iter().flat_map(|&lang| Vocabulary::all().iter().map(move |&vocabulary| Locale { lang, vocabulary }))
}

fn list_texts(locale: Locale) -> impl Iterator<Item = (&'static str, &'static str)> {
    locale.lang.table().keys().map(move |key| (key.as_str(), locale.text(key)))
}

fn has_own_list_names(locale: &Locale) -> bool {
    !matches!(locale.vocabulary, Vocabulary::Standard | Vocabulary::Nilsson)
}

fn format_narration(driver: &Driver) -> String {
    driver.0.explorer().narration().text(driver.0.locale())
}

#[test]
fn each_textbook_names_the_lists() {
    for (textbook, english, chinese) in [
        (Textbook::Nilsson, ["OPEN", "CLOSED"], ["OPEN 表", "CLOSED 表"]),
        (Textbook::CostTree, ["OPEN", "CLOSED"], ["OPEN 表", "CLOSED 表"]),
        (Textbook::Aima3, ["Frontier", "Explored set"], ["边缘集", "探索集"]),
        (Textbook::Aima4, ["Frontier", "Reached (popped)"], ["边界", "已达集（已取出）"]),
        (Textbook::Cs188, ["Fringe", "Closed set"], ["边缘集", "闭集"]),
        (Textbook::Mit6034, ["Agenda", "Extended set"], ["议程表", "已扩展集"]),
        (Textbook::Poole, ["Frontier", "Explored set"], ["边界", "已探索集"]),
    ] {
        for (lang, expected) in [(Lang::En, english), (Lang::Zh, chinese)] {
            let locale = Locale { lang, vocabulary: textbook.vocabulary() };
            assert_eq!(["list.open", "list.closed"].map(|key| locale.text(key)), expected);
        }
    }
}

#[test]
fn other_textbooks_never_say_open_or_closed() {
    for locale in list_locales().filter(has_own_list_names) {
        for (key, text) in list_texts(locale) {
            assert!(!text.contains("OPEN") && !text.contains("CLOSED"), "{locale:?} {key}: {text}");
        }
    }
}

#[test]
fn every_vocabulary_keeps_the_placeholders() {
    let list_placeholders = |text: &'static str| {
        text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0)).collect::<BTreeSet<_>>()
    };
    for locale in list_locales() {
        for (key, text) in list_texts(locale) {
            assert_eq!(list_placeholders(text), list_placeholders(locale.lang.text(key)), "{locale:?} {key}");
        }
    }
}

#[test]
fn substituted_sentences_are_grammatical() {
    let english_faults = [
        "the the ",
        "a the ",
        "an the ",
        "forward the ",
        "backward the ",
        "either the ",
        "each the ",
        "peak the ",
        "an frontier",
        "an fringe",
        "a agenda",
        "a uninformed",
        "parent parent",
        "already already",
        "set set",
        "  ",
    ];
    let chinese_faults = ["父父", "集表", "集 表", "边界表", "表表", "已已", "的的", "  "];
    for locale in list_locales() {
        let faults = if locale.lang == Lang::En { &english_faults[..] } else { &chinese_faults };
        for (key, text) in list_texts(locale) {
            let standard_text = locale.lang.text(key);
            for fault in faults {
                let has_fault = |text: &str| text.to_lowercase().contains(fault);
                assert!(!has_fault(text) || has_fault(standard_text), "{locale:?} {key}: {text}");
            }
            let has_lowercase_sentence = |text: &str| {
                text.split(". ").skip(1).any(|sentence| sentence.trim_start_matches('«').starts_with("the "))
            };
            assert!(!has_lowercase_sentence(text), "{locale:?} {key}: {text}");
            assert!(!text.starts_with("the ") || standard_text.starts_with(char::is_lowercase), "{key}: {text}");
        }
    }
}

#[test]
fn vocabulary_files_name_only_existing_vocabularies_and_keys() {
    for (lang, file) in [
        (Lang::En, include_str!("../../static/vocabularies/en.json")),
        (Lang::Zh, include_str!("../../static/vocabularies/zh.json")),
    ] {
        for rule in serde_json::from_str::<Vec<serde_json::Value>>(file).unwrap() {
            let list_strings = |field: &str| {
                rule[field].as_array().into_iter().flatten().map(|value| value.as_str().unwrap()).collect::<Vec<_>>()
            };
            for name in list_strings("vocabularies") {
                assert!(Vocabulary::all().iter().any(|vocabulary| vocabulary.name() == name), "{name}");
            }
            for prefix in list_strings("key_prefixes") {
                assert!(lang.table().keys().any(|key| key.starts_with(prefix)), "{lang:?} {prefix}");
            }
            for key in rule["texts"].as_object().into_iter().flat_map(|texts| texts.keys()) {
                assert!(lang.table().contains_key(key), "{lang:?} {key}");
            }
        }
    }
}

#[test]
fn narration_and_step_table_follow_the_textbook() {
    let mut driver = Driver::open_example("romania");
    for (textbook, expected, [open, closed]) in [
        (Textbook::Nilsson, "The start node, Arad, is on OPEN with f = 366.", ["OPEN (f)", "CLOSED"]),
        (Textbook::Aima3, "The start node, Arad, is on the frontier with f = 366.", ["Frontier (f)", "Explored set"]),
        (Textbook::Cs188, "The start node, Arad, is on the fringe with f = 366.", ["Fringe (f)", "Closed set"]),
        (Textbook::Mit6034, "The start node, Arad, is on the agenda with f = 366.", ["Agenda (f)", "Extended set"]),
    ] {
        driver.apply_edit(Edit::Textbook(textbook)).dispatch(ExplorerAction::Seek(0));
        assert_eq!(format_narration(&driver), expected);
        let table = driver.0.explorer().step_table(driver.0.locale()).unwrap().export(TableFormat::Csv).text;
        assert!(table.lines().next().unwrap().ends_with(&format!("{open:?},{closed:?}")), "{table}");
    }
}

#[test]
fn a_node_named_open_keeps_its_name() {
    let driver = Driver::load_scenario(
        r#"{"version": 1, "textbook": "aima4", "strategy": {"kind": "ucs"},
            "problem": {"kind": "graph", "nodes": [{"name": "OPEN"}, {"name": "B"}],
                "edges": [{"from": "OPEN", "to": "B", "cost": 1}], "starts": ["OPEN"], "goals": ["B"]}}"#,
    );
    assert_eq!(format_narration(&driver), "The start node, OPEN, is on the frontier with g = 0.");
}

#[test]
fn homework_tab_ignores_the_documents_textbook() {
    let mut driver = Driver::navigate("example=romania&tab=homework");
    driver.apply_edit(Edit::Textbook(Textbook::Cs188));
    assert_eq!(driver.0.locale().vocabulary, Vocabulary::Standard);
}
