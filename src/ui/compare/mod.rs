//! The Compare tab.

mod differences;
mod experiment;
mod results;
mod run_column;
mod run_view;
mod side_by_side;
mod strategy_table;

use super::context::{AppContext, use_app};
use super::widgets::render_button_group;
use crate::browser::scheduler;
use crate::search::Named;
use crate::state::Action;
use crate::state::compare::{CompareAction, ComparePart};
use yew::prelude::*;

fn compare_action_callback<E>(app: &AppContext, action: CompareAction) -> Callback<E> {
    app.action_callback(Action::Compare(action))
}

fn compare_map_callback<E>(app: &AppContext, action: impl Fn(E) -> CompareAction + 'static) -> Callback<E> {
    app.map_callback(move |event| Action::Compare(action(event)))
}

#[component]
pub fn ComparePage() -> Html {
    let app = use_app();
    let compare_state = app.compare_state();
    let current_part = compare_state.part;
    let show_callback = |part| compare_action_callback(&app, CompareAction::Show(part, scheduler::now));
    let parts = ComparePart::all()
        .iter()
        .map(|&part| (app.translate_value("compare.part", part), part == current_part, show_callback(part)));
    html! {
        <main class="sl-tab-page sl-compare">
            <div class="sl-compare-bar">
                {render_button_group("sl-tabs", app.t("compare.parts"), parts)}
                if current_part == ComparePart::SideBySide { {side_by_side::render_toolbar(&app)} }
            </div>
            {match current_part {
                ComparePart::SideBySide => side_by_side::render_side_by_side(&app),
                ComparePart::StrategyBenchmark => strategy_table::render_strategy_table(&app),
                ComparePart::Experiment => experiment::render_experiment(&app),
            }}
        </main>
    }
}
