//! The "Why h" panel: a figure and a sentence that derive the heuristic's value for one state.

mod boards;
mod grid_offset;
mod state_pair;
mod tour;

use super::context::{AppContext, use_app};
use super::hooks::use_size;
use super::state_card::NAME_CARD_HEIGHT;
use super::state_thumbnail::measure_thumbnail;
use super::svg;
use super::widgets::render_placeholder;
use crate::i18n::Message;
use crate::layout::Size;
use crate::problems::explanation::{
    HeuristicBreakdown, describe_heuristic_value, find_primary_heuristic, find_single_goal,
};
use crate::problems::{AnyProblem, Evaluator};
use crate::search::Cost;
use crate::state::explanation_subject::ExplanationSubject;
use std::cell::OnceCell;
use yew::prelude::*;

const FIGURE_HEIGHT: f64 = 120.0;
/// The height of a figure whose states are names.
const NAME_FIGURE_HEIGHT: f64 = 48.0;
const MAX_FIGURE_WIDTH: f64 = 300.0;
/// The height of the caption below a state.
const CAPTION_HEIGHT: f64 = 18.0;

#[component]
pub fn HeuristicExplanation() -> Html {
    let app = use_app();
    let is_visible = ExplanationSubject::new(&app.explorer()).is_some();
    if is_visible { html!(<ExplanationPanel />) } else { render_placeholder() }
}

/// Returns the SVG content of the figure for `subject`, and its height, which is the same for every state of a run.
fn render_figure(app: &AppContext, problem: &AnyProblem, subject: &ExplanationSubject, width: f64) -> (Html, f64) {
    let size = Size::new(width, FIGURE_HEIGHT);
    let captions = [app.format_message(subject.caption.clone()), app.t("explanation.goal").into()];
    let content = match HeuristicBreakdown::new(problem, &subject.heuristic, subject.state) {
        Some(HeuristicBreakdown::Tiles(tiles)) => boards::render_boards(app, &tiles, captions, size),
        Some(HeuristicBreakdown::TourEdges(edges)) => {
            problem.graph().map(|graph| tour::render_tour_edges(graph, &edges, size))
        }
        Some(HeuristicBreakdown::GridOffset { from, goal, .. }) => find_primary_heuristic(problem, &subject.heuristic)
            .map(|heuristic| grid_offset::render_grid_offset([from, goal], heuristic, captions[1].clone(), size)),
        breakdown => {
            let goal = match breakdown {
                Some(HeuristicBreakdown::StraightLine { goal, .. }) => Some(goal.state()),
                _ => find_single_goal(problem),
            };
            let is_name = measure_thumbnail(problem, subject.state).height <= NAME_CARD_HEIGHT;
            let size = if is_name { Size::new(width, NAME_FIGURE_HEIGHT) } else { size };
            return (state_pair::render_state_pair(problem, subject, goal, captions, size), size.height);
        }
    };
    content.map_or((Html::default(), 0.0), |content| (content, size.height))
}

/// Formats f for `subject` if the search multiplies h by a `weight` other than 1.
fn format_weighted_f(subject: &ExplanationSubject, weight: Cost) -> Option<String> {
    (weight != Cost::ONE).then(|| match subject.node {
        Some(node) => {
            let [g, h, f] = [node.g, node.h, node.key].map(Cost::to_short_string);
            format!("f = g + w × h = {g} + {weight} × {h} = {f}")
        }
        None => format!("f = g + {weight} × h"),
    })
}

#[component]
fn ExplanationPanel() -> Html {
    let app = use_app();
    let figure = use_node_ref();
    let width = use_size(&figure).width.min(MAX_FIGURE_WIDTH);
    let explorer = app.explorer();
    // Built only if needed, because it may compute h*.
    let evaluator = use_memo((explorer.frame_id().run_id, explorer.enumeration().is_pending()), |_| OnceCell::new());
    let Some(subject) = ExplanationSubject::new(&explorer) else { return render_placeholder() };

    let scenario = explorer.scenario();
    let problem = &scenario.problem;
    let get_evaluator = || evaluator.get_or_init(|| Evaluator::new(problem, &subject.heuristic).ok()).as_ref();
    let h = subject.stored_value().or_else(|| get_evaluator()?.h(subject.state));
    if h.is_none() && scenario.needs_python() {
        return render_placeholder();
    }
    let h = h.unwrap_or(Cost::MAX);
    let title = Message::new("explanation.title").with("symbol", subject.symbol).with("h", h.to_short_string());
    let title = app.format_message(title);
    let sentence = describe_heuristic_value(problem, &subject.heuristic, subject.state, h, get_evaluator);
    let (content, height) =
        if width > 0.0 { render_figure(&app, problem, &subject, width) } else { Default::default() };
    html! {
        <section class="sl-explanation" aria-label={title.clone()}>
            <h2>{title}</h2>
            <div ref={figure} class="sl-explanation-figure">
                <svg class="sl-drawing" role="img" aria-label={problem.short_name(subject.state)}
                    width={svg::format_coordinate(width)} height={svg::format_coordinate(height)}>
                    {content}
                </svg>
            </div>
            <p class="sl-explanation-sentence">{sentence.map(|sentence| app.render_message(&sentence))}</p>
            if let Some(text) = format_weighted_f(&subject, scenario.strategy.weight) {
                <p class="sl-explanation-weight">{text}</p>
            }
        </section>
    }
}
