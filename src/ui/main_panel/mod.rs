//! The main panel: the current view, OPEN, the narration and the playback controls.

mod export;
mod goal;
mod legend;
mod narration;
mod playback_controls;
mod solution;
mod step_table;

pub use playback_controls::PlaybackControls;

use super::context::{AppContext, use_app};
use super::frame::{Welcome, render_maximize_button};
use super::hooks::use_size;
use super::inspector::Inspector;
use super::open_queue::OpenQueue;
use super::problems::get_problem_view;
use super::python_status::PythonStatus;
use super::setup::AlgorithmCaption;
use super::state_space::SpaceView;
use super::tree::TreeView;
use super::widgets::{ToolbarSlot, render_button_group, render_named_select, render_toggle};
use crate::layout::tree::Vertices;
use crate::state::{ExplorerAction, Pane, Region, View, VisiblePanes};
use yew::prelude::*;

/// Below this width of the panel, a drop-down list replaces the view tabs.
const MIN_TABS_WIDTH: f64 = 730.0;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub panes: VisiblePanes,
    /// The diagnosis of a user's code, which also reports its errors. It is shown above the playback controls.
    #[prop_or_default]
    pub children: Option<Html>,
}

#[derive(Properties, PartialEq)]
struct StageProps {
    panes: VisiblePanes,
    has_diagnosis: bool,
}

fn render_view_selector(app: &AppContext, width: f64) -> Html {
    let explorer = app.explorer();
    let view = explorer.settings().view;
    let views: Vec<View> = explorer.available_views().collect();
    if width < MIN_TABS_WIDTH {
        let onselect = app.map_callback(ExplorerAction::SetView);
        let select = render_named_select(app, ("view.title", "view"), &views, view, onselect);
        return html!(<div class="sl-view-select sl-unlabelled">{select}</div>);
    }
    let tabs = views
        .into_iter()
        .map(|tab| (app.translate_value("view", tab), tab == view, app.action_callback(ExplorerAction::SetView(tab))));
    render_button_group("sl-tabs", app.t("view.title"), tabs)
}

fn render_pictures(app: &AppContext, view: View) -> Html {
    html! {
        <div class={classes!("sl-pictures", legend::get_path_class(&app.explorer()))} data-view={<&str>::from(view)}>
            if matches!(view, View::Map | View::MapAndTree) {
                {get_problem_view(&app.explorer().scenario().problem).render_map()}
            }
            if view == View::StateSpace { <SpaceView /> }
            if matches!(view, View::Tree | View::MapAndTree | View::Graph) {
                <TreeView vertices={if view == View::Graph { Vertices::States } else { Vertices::Nodes }} />
            }
            if view == View::Table { <step_table::StepTableView /> }
            if view == View::Solution { <solution::SolutionView /> }
        </div>
    }
}

/// Everything of the main panel above the playback controls.
#[component]
fn Stage(&StageProps { panes, has_diagnosis }: &StageProps) -> Html {
    let app = use_app();
    let bar = use_node_ref();
    let bar_size = use_size(&bar);
    let toolbar_container = use_node_ref();
    let toolbar_slot = use_state_eq(ToolbarSlot::default);
    use_effect_with((toolbar_container.clone(), toolbar_slot.setter()), |(container, toolbar_slot)| {
        toolbar_slot.set(ToolbarSlot(container.cast()));
    });
    let export = use_state(|| None);
    let set_export = {
        let export = export.setter();
        Callback::from(move |job| export.set(job))
    };
    let explorer = app.explorer();
    let view = explorer.settings().view;
    // Two pictures side by side each keep their own toolbar, as does a picture in an embed that hides the bar.
    let has_shared_toolbar = view != View::MapAndTree && app.embed_config().regions.contains(Region::Views);
    let toolbar_slot = if has_shared_toolbar { (*toolbar_slot).clone() } else { ToolbarSlot::default() };
    let is_blocked_by_python = explorer.run().is_err_and(|error| error.job().is_some());
    let toggle_predict = app.action_callback(ExplorerAction::TogglePredict);
    html! {
        <>
            <div ref={bar} class="sl-bar">
                {render_view_selector(&app, bar_size.width)}
                <div class="sl-modes">
                    <div ref={toolbar_container} class="sl-toolbar-slot" />
                    if explorer.supports_prediction() && view != View::Solution {
                        {render_toggle(app.t("main_panel.predict"), explorer.quiz().is_some(), toggle_predict)}
                    }
                    <export::ExportMenu onchoose={set_export.reform(Some)} />
                    {render_maximize_button(&app, Pane::Main)}
                </div>
            </div>
            <div class="sl-caption-row">
                if !panes.shows_setup { <AlgorithmCaption /> }
                <legend::Legend />
            </div>
            if let Some(headline) = explorer.headline() { <p class="sl-headline">{app.render_message(&headline)}</p> }
            <ContextProvider<ToolbarSlot> context={toolbar_slot}>
                {render_pictures(&app, view)}
            </ContextProvider<ToolbarSlot>>
            <export::Figure job={*export} ondone={set_export.reform(|()| None)} />
            <div class="sl-commentary">
                if !matches!(view, View::Table | View::Solution) { <OpenQueue /> }
                <div class="sl-narration-row" hidden={is_blocked_by_python && !has_diagnosis}>
                    <narration::Narration {has_diagnosis} />
                    // A map marks the goal itself.
                    if !panes.shows_setup && !matches!(view, View::Map | View::MapAndTree) { <goal::Goal /> }
                </div>
                if !panes.shows_details { <Inspector /> }
                if let Some(job) = explorer.job() && !has_diagnosis { <PythonStatus job={job.clone()} /> }
            </div>
        </>
    }
}

#[component]
pub fn MainPanel(Props { panes, children }: &Props) -> Html {
    let app = use_app();
    let shows_welcome = app.view_settings().shows_welcome;
    html! {
        <main class="sl-main-panel">
            if shows_welcome { <Welcome /> } else { <Stage panes={*panes} has_diagnosis={children.is_some()} /> }
            if let Some(diagnosis) = children { {diagnosis.clone()} }
            <PlaybackControls />
        </main>
    }
}
