//! The full state space of a small problem, with the search overlaid.

mod render;

use super::context::{AppContext, use_app};
use super::hooks::{Gesture, use_gestures, use_size, use_viewport};
use super::problems::measure_name;
use super::python_status::PythonStatus;
use super::state_thumbnail::measure_thumbnail;
use super::svg;
use crate::i18n::Message;
use crate::layout::state_index::StateIndex;
use crate::layout::state_space::{Detail, MARGIN, MAX_DRAWN, StateSpaceLayout};
use crate::layout::viewport::Viewport;
use crate::layout::{Point, Rect, Size};
use crate::problems::{AnyProblem, StateGraph};
use crate::state::{Explorer, ExplorerAction};
use render::Renderer;
use yew::prelude::*;

const MAX_ZOOM: f64 = 200.0;

/// Returns the problem of `explorer` with all its states. The run of a Python problem knows only those that it reached.
fn find_whole_problem(explorer: &Explorer) -> Result<&AnyProblem, Message> {
    let problem = &explorer.scenario().problem;
    match explorer.enumeration().result() {
        _ if problem.python().is_none() => Ok(problem),
        Some(enumerated) => Ok(&enumerated.problem),
        None => Err(explorer.enumeration().describe_status()),
    }
}

/// Enumerates and lays out the state space of `explorer`, or returns the reason why it cannot be drawn.
fn lay_out_state_space(explorer: &Explorer) -> Result<StateSpaceLayout, Message> {
    let problem = find_whole_problem(explorer)?;
    let graph = StateGraph::enumerate(problem.state_space().map_err(|error| error.message())?, MAX_DRAWN);
    let graph = graph.ok_or_else(|| Message::new("space.too_large").count(MAX_DRAWN))?;
    let measure_short_name = |state| measure_name(&problem.short_name(state));
    Ok(StateSpaceLayout::new(graph, &|state| measure_thumbnail(problem, state), &measure_short_name))
}

#[component]
pub fn SpaceView() -> Html {
    let app = use_app();
    let canvas = use_node_ref();
    let state_index = use_mut_ref(StateIndex::default);
    let size = use_size(&canvas);
    let explorer = app.explorer();
    let problem = &explorer.scenario().problem;
    let frame_id = explorer.frame_id();
    let whole_problem = find_whole_problem(&explorer);
    let layout = use_memo(whole_problem.clone().cloned(), |_| lay_out_state_space(&explorer));
    let pan_zoom = use_viewport(problem.clone(), Viewport::default);
    pan_zoom.set_size(size);
    let zoomed_size = Size::new(size.width * pan_zoom.zoom(), size.height * pan_zoom.zoom());
    let scene = use_memo((whole_problem.clone().cloned(), zoomed_size), |_| {
        (*layout).as_ref().ok().map(|layout| layout.build_scene(zoomed_size))
    });
    use_memo(frame_id.run_id, |_| state_index.take());
    let overlays = use_memo(frame_id, |_| explorer.state_overlay(&mut state_index.borrow_mut()));
    let renderer = (*layout)
        .as_ref()
        .ok()
        .zip((*scene).as_ref())
        .zip(whole_problem.ok())
        .map(|((layout, scene), problem)| Renderer::new(&app, problem, &layout.graph, scene, &overlays));
    let origin = Point::new(MARGIN, MARGIN);
    use_memo(frame_id, |_| {
        renderer
            .as_ref()
            .and_then(Renderer::current_position)
            .map(|position| pan_zoom.scroll_into_view(position + origin))
    });

    use_gestures(&canvas, app.scroll_mode(), {
        let app = app.clone();
        let pan_zoom = pan_zoom.clone();
        let layout = layout.clone();
        let overlays = overlays.clone();
        Callback::from(move |gesture| {
            let find_state = |target: Option<(_, usize)>| (*layout).as_ref().ok()?.graph.states.get(target?.1).copied();
            match gesture {
                Gesture::Hover(target) => app.set_hovered_state(find_state(target)),
                Gesture::Tap { target, .. } => {
                    let overlay =
                        overlays.statuses.iter().find(|overlay| Some(overlay.node.state) == find_state(target));
                    app.dispatch(overlay.map_or(ExplorerAction::Select(None), |overlay| {
                        ExplorerAction::Activate(overlay.click_target())
                    }));
                }
                _ => pan_zoom.handle_gesture(gesture, MAX_ZOOM),
            }
        })
    });
    let summary = (*layout).as_ref().map(|layout| {
        Message::new("space.size")
            .count(layout.graph.states.len())
            .with("arcs", crate::i18n::format_count(layout.graph.edges.len() as u64))
    });
    let view = pan_zoom.get().scaled_visible_rect();
    html! {
        <div class={classes!("sl-picture", explorer.awaits_pick().then_some("sl-choosing"))}>
            <div ref={canvas} class="sl-canvas" role="img" aria-label={app.t("view.space")}
                data-fit={(renderer.is_some() && pan_zoom.zoom() <= 1.0).then_some("whole")}>
                <svg class="sl-drawing" viewBox={svg::format_view_box(size)}>
                    <g transform={svg::format_translate(pan_zoom.get().offset + origin)}>
                        {renderer.filter(|_| size.width > 0.0).map(
                            |renderer| renderer.render(Rect { min: view.min - origin, max: view.max - origin })
                        )}
                    </g>
                </svg>
            </div>
            {match summary {
                Ok(summary) => html!(
                    <>
                        <p class="sl-space-summary">{app.format_message(summary)}</p>
                        {pan_zoom.render_buttons(&app, MAX_ZOOM)}
                    </>
                ),
                Err(_) if let Some(job) = explorer.enumeration().job() => {
                    html!(<div class="sl-empty"><PythonStatus job={job.clone()} /></div>)
                }
                Err(error) => html!(<p class="sl-empty">{app.render_message(error)}</p>),
            }}
        </div>
    }
}

/// Returns the size and the SVG content for export, at the smallest candidate size at which names fit, if any.
pub fn render_figure(app: &AppContext) -> Option<(Size, Html)> {
    let explorer = app.explorer();
    let layout = lay_out_state_space(&explorer).ok()?;
    let problem = find_whole_problem(&explorer).ok()?;
    let sizes = [1.0, 1.4, 2.0, 3.0].map(|factor| Size::new(1140.0 * factor, 700.0 * factor.sqrt()));
    let size = sizes.into_iter().find(|&size| layout.position_states(size).detail != Detail::Dots);
    let scene = layout.build_scene(size.unwrap_or(sizes[0]));
    let overlay = explorer.state_overlay(&mut StateIndex::default());
    let content = Renderer::new(app, problem, &layout.graph, &scene, &overlay).render(scene.bounds);
    Some((scene.bounds.size(), html!(<g transform={svg::format_translate(scene.bounds.min * -1.0)}>{content}</g>)))
}
