//! The first-visit screen, the side panels, and the goal summary.

use crate::driver::Driver;
use crate::persistence::FallibleStorage;
use searchlab::i18n::Lang;
use searchlab::layout::Size;
use searchlab::problems::GoalSummary;
use searchlab::search::Algorithm;
use searchlab::state::{Action, AppState, Aside, Edit, ExplorerAction, LayoutAction, Pane, Tab, UrlParams, View};
use std::rc::Rc;

const LAPTOP: Size = Size::new(1366.0, 768.0);
const TABLET: Size = Size::new(1024.0, 768.0);
const EMBED: Size = Size::new(640.0, 420.0);
const PHONE: Size = Size::new(390.0, 844.0);

/// Returns whether the setup panel and the details panel are visible at `size`.
fn get_open_panels(driver: &Driver, size: Size) -> (bool, bool) {
    let panes = driver.0.view_settings().resolve_panes(size, driver.0.embed_config());
    (panes.shows_setup, panes.shows_details)
}

#[test]
fn welcome_is_shown_only_without_a_link() {
    for (address, expected) in [
        ("", true),
        ("lang=zh&theme=dark", true),
        ("example=lecture-ordered", false),
        ("step=2", false),
        ("embed=1", false),
        ("tab=compare", false),
        ("view=nonsense", false),
    ] {
        assert_eq!(Driver::navigate(address).0.view_settings().shows_welcome, expected, "{address}");
    }
}

#[test]
fn welcome_is_not_shown_to_a_visitor_with_saved_work() {
    let storage = Rc::<FallibleStorage>::default();
    let open_tab = || {
        let mut driver = Driver(AppState::new(Lang::En).with_shared_storage(storage.clone(), || 1e12));
        driver.dispatch(Action::Navigate(UrlParams::default()));
        driver
    };
    let mut first_tab = open_tab();
    assert!(first_tab.0.view_settings().shows_welcome);
    first_tab.apply_edit(Edit::Algorithm(Algorithm::Bfs)).0.flush_records();
    assert!(!open_tab().0.view_settings().shows_welcome);
}

#[test]
fn welcome_ends_at_the_first_step_or_edit_and_does_not_return() {
    let actions: [Action; 4] = [
        ExplorerAction::TogglePlay.into(),
        ExplorerAction::StepForward.into(),
        Action::Edit(Edit::Algorithm(Algorithm::Bfs)),
        Action::SetTab(Tab::Compare),
    ];
    for action in actions {
        let driver = &mut Driver::navigate("");
        assert!(driver.dispatch(Action::SetLang(Lang::Zh)).0.view_settings().shows_welcome);
        assert_eq!(get_open_panels(driver, LAPTOP), (true, false));
        driver.dispatch(action).dispatch(Action::SetTab(Tab::Explore)).dispatch(ExplorerAction::Seek(0));
        assert!(!driver.0.view_settings().shows_welcome);
        assert_eq!(get_open_panels(driver, LAPTOP), (true, true));
    }
}

#[test]
fn panels_follow_the_screen_size_until_the_user_chooses() {
    let driver = &mut Driver::navigate("example=romania");
    let list_panels = |driver: &Driver| [LAPTOP, TABLET, PHONE].map(|size| get_open_panels(driver, size));
    assert_eq!(list_panels(driver), [(true, true), (true, false), (false, false)]);
    driver.dispatch(Action::SetAside(Aside::Tables));
    assert_eq!(list_panels(driver), [(true, true), (false, true), (false, true)]);
    driver.dispatch(Action::Layout(LayoutAction::Open(Pane::Setup)));
    assert_eq!(list_panels(driver), [(true, true), (true, true), (true, false)]);
    driver.dispatch(Action::Layout(LayoutAction::Collapse(Pane::Setup)));
    assert_eq!(list_panels(driver), [(false, true), (false, true), (false, false)]);
}

#[test]
fn a_maximized_pane_applies_only_in_a_tab_that_has_it() {
    let driver = &mut Driver::navigate("example=romania");
    driver.dispatch(Action::Layout(LayoutAction::Maximize(Some(Pane::Details))));
    assert_eq!(get_open_panels(driver, TABLET), (false, true));
    driver.dispatch(Action::Navigate(UrlParams::parse("tab=compare")));
    assert_eq!(driver.0.view_settings().resolve_panes(TABLET, driver.0.embed_config()).maximized, None);
}

#[test]
fn an_embed_opens_the_panel_that_its_author_chose() {
    for (params, expected_panels, expected_aside) in [
        ("", (false, false), Aside::Steps),
        ("&panels=none", (false, false), Aside::Steps),
        ("&panels=lists,controls", (false, true), Aside::Tables),
        ("&panels=lists&aside=theory", (false, true), Aside::Tables),
        ("&panels=setup", (true, false), Aside::Steps),
        ("&aside=flowchart", (false, true), Aside::Flowchart),
    ] {
        let driver = Driver::navigate(&format!("example=romania&embed=1{params}"));
        assert_eq!(get_open_panels(&driver, EMBED), expected_panels, "{params}");
        assert_eq!(driver.0.view_settings().aside, expected_aside, "{params}");
    }
}

#[test]
fn state_space_view_is_listed_only_if_it_can_be_drawn() {
    let lists_state_space = |state: &AppState| state.explorer().available_views().any(|view| view == View::StateSpace);
    let driver = &mut Driver::navigate("example=lecture-ordered");
    assert!(!lists_state_space(&driver.0));
    assert!(lists_state_space(&driver.dispatch(Action::Navigate(UrlParams::parse("example=jugs"))).0));
}

#[test]
fn goal_summary_names_the_goal() {
    for (example, expected) in [
        ("romania", "Bucharest"),
        ("top-row", "row 1 all ≤ 5"),
        ("jugs", "2 L in A"),
        ("queens", "8 queens, no attacks"),
    ] {
        let summary = GoalSummary::from_problem(&Driver::open_example(example).0.scenario().problem);
        let Some(GoalSummary::Text(message)) = summary else { panic!("{example} has no goal text") };
        assert_eq!(message.text(Lang::En), expected);
    }
}
