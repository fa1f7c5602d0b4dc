//! Links and embeds, as their recipient sees them.

use crate::driver::Driver;
use searchlab::comparison::SearchSettings;
use searchlab::export::link_codec;
use searchlab::i18n::Lang;
use searchlab::problems::graph::{GraphEdit, VertexId};
use searchlab::problems::{BuiltinHeuristic, ProblemKind};
use searchlab::scenario::Example;
use searchlab::search::{Algorithm, Textbook};
use searchlab::state::compare::CompareAction;
use searchlab::state::{
    Action, AppState, Aside, Edit, ExplorerAction, LinkDetail, MAX_LINK_BYTES, ShareAction, StepUnit, Tab, UrlParams,
    View,
};

fn build_link(driver: &Driver) -> String {
    driver.0.to_link_fragment(&driver.0.localized_view_params(), LinkDetail::Full).unwrap()
}

fn format_notice(driver: &Driver) -> String {
    driver.0.notice().map(|notice| notice.text(Lang::En)).unwrap_or_default()
}

#[test]
fn link_restores_the_current_view() {
    let sender = &mut Driver::open_example("china");
    sender
        .dispatch(Action::SetLang(Lang::Zh))
        .dispatch(ExplorerAction::SetView(View::MapAndTree))
        .dispatch(Action::SetAside(Aside::Flowchart));
    sender
        .dispatch(ExplorerAction::SetStepUnit(StepUnit::Line))
        .dispatch(ExplorerAction::Seek(2))
        .dispatch(ExplorerAction::StepForward)
        .dispatch(ExplorerAction::StepForward);
    for detail in [LinkDetail::Full, LinkDetail::ByName] {
        let reader = Driver::navigate(&sender.0.to_link_fragment(&sender.0.localized_view_params(), detail).unwrap());
        assert_eq!(
            (reader.format_screen(), reader.0.localized_view_params()),
            (sender.format_screen(), sender.0.localized_view_params())
        );
        assert!(reader.0.document().is_unmodified_example() && !reader.0.history().can_undo());
    }
    assert_eq!(
        Driver::navigate(&format!("{}&step=1&lang=en", build_link(sender))).0.localized_view_params().step,
        Some(1)
    );
}

#[test]
fn a_link_holds_the_runs_of_a_comparison_and_its_step() {
    let sender = &mut Driver::open_example("romania");
    let greedy = SearchSettings {
        textbook: Textbook::Aima3,
        ..SearchSettings::new(Algorithm::Greedy, BuiltinHeuristic::StraightLine)
    };
    sender.dispatch(Action::SetTab(Tab::Compare)).dispatch(Action::Compare(CompareAction::AddRun));
    sender.dispatch(Action::Compare(CompareAction::SetRun(0, greedy))).dispatch(ExplorerAction::Seek(2));
    let reader = Driver::navigate(&build_link(sender));
    assert_eq!(reader.0.compare_state().run_list.run_settings(), sender.0.compare_state().run_list.run_settings());
    assert_eq!((reader.0.view_settings().tab, reader.0.compare_state().playback().position().0), (Tab::Compare, 2));
}

#[test]
fn link_survives_chat_apps_and_editors() {
    let sender = &mut Driver::open_example("romania");
    let link = build_link(sender.apply_edit(Edit::Algorithm(Algorithm::Ucs)).dispatch(ExplorerAction::Seek(3)));
    let (head, tail) = link.split_at(70);
    for mangled in [
        link.to_lowercase(),
        link.replace('=', "%3D"),
        format!("{link})."),
        format!("{link}，请在周五前完成"),
        format!("{link}%20thanks"),
        format!("{link}?from=groupmessage&isappinstalled=0"),
        format!("{head}\r\n  {tail}"),
        format!("{head}%0A{tail}"),
        format!("{head}\u{200B}{tail}"),
        format!("from=chat&amp;amp;{link}"),
    ] {
        let reader = Driver::navigate(&mangled);
        assert_eq!(
            (format_notice(&reader), reader.format_screen()),
            (String::new(), sender.format_screen()),
            "{mangled}"
        );
    }
    assert_eq!(Driver::navigate("example=romania&amp;step=3").step(), 3);
}

#[test]
fn invalid_link_reports_an_error_and_preserves_the_document() {
    let link = build_link(&Driver::open_example("romania"));
    let encode_link = |json: &str| format!("s={}", link_codec::encode(json));
    for (invalid_link, reason) in [
        (link[..link.len() - 1].into(), "incomplete"),
        ("s=".into(), "incomplete"),
        (format!("{}{}", &link[..99], link[99..].replace('A', "B")), "damaged"),
        (link.replacen("s=1", "s=2", 1), "newer"),
        (encode_link(r#"{"snapshot": 2}"#), "newer"),
        (encode_link(r#"{"snapshot": 1}"#), "damaged"),
        (encode_link("[1, 2"), "damaged"),
        (encode_link(r#"{"snapshot": 1, "scenario": {"version": 1}}"#), "problem"),
        (encode_link(&" ".repeat(MAX_LINK_BYTES + 1)), "1,000,000"),
        ("panels=list".into(), "lists, procedure"),
        ("view=map".into(), "is not available"),
    ] {
        let driver = &mut Driver::open_example("lecture-bfs");
        let before =
            driver.apply_edit(Edit::Algorithm(Algorithm::Ucs)).dispatch(ExplorerAction::Seek(2)).format_screen();
        driver.dispatch(Action::Navigate(UrlParams::parse(&invalid_link)));
        assert!(format_notice(driver).contains(reason), "{invalid_link}: {}", format_notice(driver));
        assert_eq!(driver.format_screen(), before);
    }
}

#[test]
fn oversized_scenario_has_no_link() {
    let vertex = |n: u64| format!(r#"{{"name": "{:x}"}}"#, n.wrapping_mul(0x9E37_79B9_7F4A_7C15));
    let nodes = (0..2_000).map(vertex).collect::<Vec<_>>().join(",");
    let driver = Driver::load_scenario(&format!(
        r#"{{"version": 1, "problem": {{"kind": "graph", "nodes": [{nodes}]}}, "strategy": {{"kind": "bfs"}}}}"#
    ));
    assert_eq!(driver.0.to_link_fragment(&UrlParams::default(), LinkDetail::Full), None);
}

#[test]
fn embed_permits_only_the_allowed_edits() {
    let five_cities = Example::find("five-cities").unwrap();
    let changes = [
        ("problem", Action::Edit(Edit::Graph(GraphEdit::SetGoals(vec![VertexId(3)])))),
        ("problem", Action::Adjust(Edit::Graph(GraphEdit::DeleteVertex(VertexId(3))))),
        ("strategy", Action::Edit(Edit::Algorithm(Algorithm::Bfs))),
        ("strategy", Action::Edit(Edit::Heuristic(BuiltinHeuristic::StraightLine))),
        ("strategy", Action::Edit(Edit::Weight(searchlab::search::Cost::from_integer(2)))),
        ("rules", Action::Edit(Edit::Textbook(Textbook::Aima3))),
        ("rules", Action::Edit(Edit::AllSolutions(true))),
        ("problem,strategy,rules", Action::OpenExample(five_cities)),
        ("problem,strategy,rules", Action::Open(five_cities.load_scenario().unwrap())),
        ("problem,strategy,rules", Action::SwitchProblem(ProblemKind::Puzzle)),
    ];
    for allow in ["none", "problem", "strategy", "rules", "problem,strategy,rules"] {
        for (required_permissions, action) in &changes {
            let driver = &mut Driver::navigate(&format!("example=romania&embed=1&allow={allow}"));
            let before = driver.0.scenario().clone();
            let is_changed = *driver.dispatch(action.clone()).0.scenario() != before;
            assert_eq!(
                (is_changed, format_notice(driver).contains("locked")),
                (allow.contains(required_permissions), !is_changed),
                "{allow}: {action:?}"
            );
        }
    }
}

#[test]
fn host_page_bypasses_embed_permissions() {
    let driver =
        &mut Driver::navigate("example=romania&embed=1&allow=strategy&panels=procedure,setup&step=2&autoplay=1");
    assert_eq!((driver.0.view_settings().aside, driver.dispatch(ExplorerAction::Tick).step()), (Aside::Steps, 3));
    let five_cities = Example::find("five-cities").unwrap().load_scenario().unwrap();
    driver
        .dispatch(Action::FromHost(Action::Open(five_cities.clone()).into()))
        .apply_edit(Edit::Algorithm(Algorithm::Bfs));
    assert_eq!(driver.dispatch(Action::Undo).dispatch(Action::Undo).0.scenario(), &five_cities);
    driver.dispatch(Action::Share(ShareAction::Reset));
    assert_eq!((driver.0.matches_url(), driver.step(), driver.0.embed_config().may_open()), (true, 2, false));
}

#[test]
fn a_reload_keeps_a_readers_change_and_the_authors_limits() {
    let author = Driver::open_example("romania");
    let embed = author.0.to_link_fragment(&UrlParams::parse("embed=1&allow=strategy"), LinkDetail::Full).unwrap();
    let autosave = Driver::navigate(&embed).apply_edit(Edit::Algorithm(Algorithm::Ucs)).0.to_autosave();
    let driver = &mut Driver(AppState::new(Lang::En));
    driver
        .dispatch(Action::NavigateWithAutosave(UrlParams::parse(&embed), autosave))
        .apply_edit(Edit::Textbook(Textbook::Aima3));
    assert_eq!(
        (driver.0.scenario().strategy.algorithm, driver.0.scenario().textbook),
        (Algorithm::Ucs, Textbook::Nilsson)
    );
    assert!(!driver.0.matches_url());
}
