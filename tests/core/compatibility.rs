//! Links, standalone HTML and the library: round trips, and samples that every later release must open.
//!
//! Never change a file in `tests/stored/`. When a format gains something, add a sample.

use crate::generators::Random;
use crate::problems::samples::GENERATORS;
use crate::to_json_text;
use searchlab::export::link_codec::DecodeError;
use searchlab::export::snapshot::{Snapshot, parse_native_scenario};
use searchlab::export::standalone_html::AppSource;
use searchlab::export::{link_codec, standalone_html};
use searchlab::i18n::Lang;
use searchlab::scenario::{EXAMPLES, Scenario};
use searchlab::search::{Algorithm, Named};
use searchlab::state::storage::{MemoryStorage, Storage};
use searchlab::state::{Action, AppState, LinkDetail, ShareAction, UrlParams, library};
use searchlab::task::Task;
use serde_json::json;
use std::collections::BTreeMap;
use std::rc::Rc;

fn apply_action(action: Action) -> AppState {
    let mut state = AppState::new(Lang::En);
    state.update(action);
    assert_eq!(state.notice(), None);
    state
}

#[test]
fn scenario_round_trips_through_link_standalone_html_and_autosave() {
    let generated = (0..150).filter_map(|seed| {
        let random = &mut Random::new(seed);
        let scenario_json = match seed % 4 {
            0 => json!({"version": 1, "problem": random.pick(&GENERATORS)(random), "strategy": {"kind": "bfs"}}),
            kind => {
                let problem = if kind == 1 { random.generate_puzzle() } else { random.generate_graph() };
                random.generate_scenario(problem)
            }
        };
        Scenario::from_json(&to_json_text(&scenario_json)).ok()
    });
    let scenarios: Vec<_> = generated.chain(EXAMPLES.iter().map(|example| example.load_scenario().unwrap())).collect();
    assert!(scenarios.len() > 120);
    let app = AppSource { script: "void 0".into(), styles: String::new(), asset_scripts: Vec::new() };
    for scenario in scenarios {
        let sender = apply_action(Action::Open(scenario.clone()));
        let link = sender.to_link_fragment(&sender.localized_view_params(), LinkDetail::Full).unwrap();
        assert!(link.strip_prefix("s=").unwrap().chars().all(|c| c.is_ascii_alphanumeric()));
        assert_eq!(apply_action(Action::Navigate(UrlParams::parse(&link))).scenario(), &scenario);
        assert_eq!(Snapshot::from_json(&sender.to_autosave()).unwrap().scenario.as_ref(), Some(&scenario));
        assert_eq!(parse_native_scenario(&standalone_html::write(&app, "", Lang::En, &link)), Some(Ok(scenario)));
    }
}

#[test]
fn corrupted_payload_never_decodes_to_other_text() {
    let text = read_fixture("scenario-1.json");
    let encoded = link_codec::encode(&text);
    let random = &mut Random::new(1);
    for offset in 0..encoded.len() {
        assert_eq!(link_codec::decode(&encoded[..offset], 9_999), Err(DecodeError::Truncated), "{offset}");
        let changed = format!(
            "{}{}{}",
            &encoded[..offset],
            random.pick(&['A', 'Q', '7', '0', '-', '文']),
            &encoded[offset + 1..]
        );
        assert!(link_codec::decode(&changed, 9_999).ok().is_none_or(|other| other == text), "{changed}");
    }
}

#[test]
fn unpacking_stops_at_its_limit() {
    let encoded = link_codec::encode(&"0".repeat(5_000));
    assert_eq!(link_codec::decode(&encoded, 5_000).map(|text| text.len()), Ok(5_000));
    assert_eq!(link_codec::decode(&encoded, 4_999), Err(DecodeError::TooLarge { limit: 4_999 }));
}

#[test]
fn a_title_stays_text_in_a_single_file() {
    let app = AppSource { script: "start()".into(), styles: "p {}".into(), asset_scripts: Vec::new() };
    let page = standalone_html::write(&app, "</title><script>SCRIPT", Lang::Zh, "step=1&x=\"");
    assert!(
        page.contains("<title>&lt;/title&gt;&lt;script&gt;SCRIPT</title>") && page.contains("<html lang=\"zh-CN\"")
    );
    assert!(page.contains(r#"data-address="step=1&amp;x=&quot;""#));
    assert!(parse_native_scenario(&page).unwrap().unwrap_err().text(Lang::En).contains("no setup"));
}

fn read_fixture(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/stored/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn load_sample_scenario() -> Scenario {
    Scenario::from_json(&read_fixture("scenario-1.json")).unwrap()
}

#[test]
fn stored_scenario_is_parsed_unchanged() {
    let report = crate::report(&*load_sample_scenario().run().unwrap(), false);
    assert_eq!((&report["path"], &report["cost"]), (&json!(["北京", "A \"B\"", "G"]), &3.5.into()));
}

#[test]
fn stored_links_open_as_they_did() {
    for (name, expected_params) in [
        ("link-1.txt", "view=both&aside=flowchart&by=line&speed=2&step=2&line=1&lang=zh&dropped=1"),
        ("link-1-comparison.txt", "tab=compare&view=map&step=1&lang=en&trees=1"),
        ("link-1-embed.txt", "view=tree&step=1&lang=en"),
    ] {
        let mut state = apply_action(Action::Navigate(UrlParams::parse(&read_fixture(name))));
        state.run_to_completion();
        assert_eq!(
            (state.scenario(), state.localized_view_params().to_string().as_str()),
            (&load_sample_scenario(), expected_params)
        );
        if name.contains("comparison") {
            let runs = state.compare_state().run_list.run_settings();
            let runs: Vec<_> = runs.iter().map(|run| (run.strategy.algorithm, run.textbook.name())).collect();
            assert_eq!(runs, [(Algorithm::Greedy, "aima3"), (Algorithm::Dfs, "nilsson"), (Algorithm::Ucs, "cs188")]);
        }
        if name.contains("embed") {
            let embed_config = state.embed_config();
            assert_eq!(format!("{} {}", embed_config.regions, embed_config.permissions), "lists,controls strategy");
            assert!(state.view_settings().is_embedded && state.explorer().player().is_playing);
        }
    }
    let by_name = apply_action(Action::Navigate(UrlParams::parse(&read_fixture("link-1-example.txt"))));
    assert_eq!((by_name.document().file_stem(), by_name.explorer().position().0), ("romania", 3));
}

#[test]
fn stored_autosaves_and_pages_open_as_they_did() {
    // The first release's autosave was a bare scenario.
    for (name, step) in [("scenario-1.json", 0), ("autosave-1.json", 2)] {
        let state = apply_action(Action::NavigateWithAutosave(UrlParams::default(), read_fixture(name)));
        assert_eq!((state.scenario(), state.explorer().position().0), (&load_sample_scenario(), step));
        assert!(state.document().is_draft());
    }
    assert_eq!(parse_native_scenario(&read_fixture("page-1.html")), Some(Ok(load_sample_scenario())));
}

#[test]
fn stored_library_opens_unchanged() {
    let storage = Rc::new(MemoryStorage::default());
    for (key, text) in serde_json::from_str::<BTreeMap<String, String>>(&read_fixture("shelf-1.json")).unwrap() {
        storage.set(key.strip_prefix("searchlab.").unwrap(), &text).unwrap();
    }
    let mut state = AppState::new(Lang::En).with_shared_storage(storage, || 0.0);
    let entries = library::list_entries(state.records(), state.document());
    let listed: Vec<_> =
        entries.iter().map(|entry| (entry.snapshot.name.as_deref(), entry.snapshot.is_draft)).collect();
    assert_eq!(listed, [(None, true), (Some("第三周"), false)]);
    for entry in &entries {
        state.update(Action::Share(ShareAction::Open(entry.key.clone())));
        state.flush_records();
        assert_eq!((state.scenario(), library::list_entry_keys(state.records()).len()), (&load_sample_scenario(), 2));
    }
}
