//! Replays a solution move by move: an enlarged view of the problem above the states of the path.

use super::narration::render_summary;
use crate::i18n::Message;
use crate::layout::{Point, Size};
use crate::search::{NodeId, StateId, Timeline};
use crate::state::ExplorerAction;
use crate::ui::context::{AppContext, use_app};
use crate::ui::hooks::{use_size, use_transition};
use crate::ui::problems::{StateTransition, get_problem_view};
use crate::ui::svg;
use crate::ui::tree::{measure_card, render_plain_card};
use std::cmp::Ordering;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
struct SceneProps {
    state: StateId,
}

/// An enlarged `state`, animated from the previously rendered state. An instance is valid for one run.
#[component]
fn Scene(&SceneProps { state }: &SceneProps) -> Html {
    let app = use_app();
    let previous_state = use_mut_ref(|| state);
    let explorer = app.explorer();
    let problem = &explorer.scenario().problem;
    let from = *use_memo(state, |&state| previous_state.replace(state));
    let fraction = use_transition(state, explorer.player().transition_ms() * 2.0);
    let thumbnail_size = get_problem_view(problem).measure_state(state);
    let size = Size::new(thumbnail_size.width.max(60.0) + 6.0, thumbnail_size.height.max(57.0) + 6.0);
    html! {
        <>
            <svg class="sl-drawing sl-scene" viewBox={svg::format_view_box(size)} role="img"
                aria-label={problem.short_name(state)}>
                <g transform={svg::format_translate(size.half())}>
                    {get_problem_view(problem).render_transition(StateTransition { from, to: state, fraction })}
                </g>
            </svg>
            <p class="sl-scene-note">
                {get_problem_view(problem).get_replay_note(state).map(|note| app.render_message(&note))}</p>
        </>
    }
}

/// Renders the states of `path` around `current_index` that fit in `width` pixels.
fn render_path_strip(app: &AppContext, run: &dyn Timeline, path: &[NodeId], current_index: usize, width: f64) -> Html {
    let explorer = app.explorer();
    let problem = &explorer.scenario().problem;
    let caption = |id: NodeId| ["g = ".to_owned(), run.path_info(id, run.step_count()).g.to_string()];
    let size = |id: NodeId| measure_card(problem, run.state(id), &caption(id).concat());
    let nearby = &path[current_index.saturating_sub(6)..path.len().min(current_index + 7)];
    let count = ((width / (nearby.iter().map(|&id| size(id).width).fold(0.0, f64::max) + 26.0)) as usize).max(1);
    let first = current_index.saturating_sub(count / 2).min(path.len().saturating_sub(count));
    let render_card = |path_index: usize| {
        let id = path[path_index];
        let inner_size = size(id);
        let outer_size = Size::new(inner_size.width + 4.0, inner_size.height + 4.0);
        let from = path_index.checked_sub(1).map(|from| run.state(path[from]));
        let status_class = match path_index.cmp(&current_index) {
            Ordering::Less => "sl-closed sl-on-path",
            Ordering::Equal => "sl-solution",
            Ordering::Greater => "sl-unseen",
        };
        html! {
            <li key={path_index}>
                <button aria-current={(path_index == current_index).then_some("step")}
                    onclick={app.action_callback(ExplorerAction::Seek(path_index as u32))}>
                    <svg class="sl-drawing" width={svg::format_coordinate(outer_size.width)}
                        viewBox={svg::format_view_box(outer_size)} role="img"
                        aria-label={app.format_message(
                            Message::new("replay.after").count(path_index).with("name", run.node_name(id)),
                        )}>
                        <g class={classes!("sl-card", status_class)}
                            transform={svg::format_translate(Point::default() + outer_size.half())}>
                            {render_plain_card(problem, (run.state(id), from), &caption(id).concat())}
                        </g>
                    </svg>
                </button>
            </li>
        }
    };
    html!(<ol class="sl-strip">{for (first..path.len().min(first + count)).map(render_card)}</ol>)
}

/// Renders a button that shows the solution at `index`. If `index` is `None`, it is disabled but remains focusable.
fn render_solution_button(app: &AppContext, label: &'static str, index: Option<usize>) -> Html {
    html! {
        <button class="sl-button" aria-disabled={index.is_none().then_some("true")}
            onclick={index.map(|index| app.action_callback(ExplorerAction::ShowSolution(index)))}>
            {app.t(label)}
        </button>
    }
}

#[component]
pub fn SolutionView() -> Html {
    let app = use_app();
    let node = use_node_ref();
    let width = use_size(&node).width;
    let explorer = app.explorer();
    let run = explorer.run().ok();
    let solution_index = explorer.player().solution_index;
    let path = use_memo((explorer.frame_id().run_id, explorer.replayed_goal()), |(_, goal)| {
        run.zip(*goal).map(|(run, goal)| run.timeline().path(goal, run.timeline().step_count())).unwrap_or_default()
    });
    let current_index = explorer.position().0 as usize;
    let content = match (run, path.get(current_index)) {
        (Some(run), Some(&id)) => {
            let run = run.timeline();
            let count = run.solutions().len();
            let next_index = Some(solution_index + 1).filter(|&index| index < count);
            html! {
                <>
                    if count > 1 {
                        <div class="sl-row sl-centred sl-solution-picker">
                            {render_solution_button(&app, "replay.previous", solution_index.checked_sub(1))}
                            {app.format_message(
                                Message::new("replay.which").with("index", solution_index + 1).count(count),
                            )}
                            {render_solution_button(&app, "replay.next", next_index)}
                        </div>
                    }
                    {get_problem_view(&explorer.scenario().problem).render_map().unwrap_or_else(|| html! {
                        <Scene key={explorer.frame_id().run_id} state={run.state(id)} />
                    })}
                    {render_path_strip(&app, run, &path, current_index, width)}
                </>
            }
        }
        _ => match run
            .and_then(|run| explorer.summarize_run(run).filter(|_| !run.is_searching() && !explorer.hides_result()))
        {
            Some(result) => html!(<div class="sl-no-solution">{render_summary(&app, &result)}</div>),
            None => html!(<p class="sl-no-solution">{app.t("replay.none_yet")}</p>),
        },
    };
    html!(<div ref={node} class="sl-replay">{content}</div>)
}
