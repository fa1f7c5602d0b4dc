//! The decorative picture of an example's run, drawn by the renderers of the views at its size on screen.

use super::python_thumbnail::render_python_thumbnail;
use super::thumbnail_queue::ThumbnailQueue;
use crate::layout::state_index::StateIndex;
use crate::layout::{Point, Size};
use crate::scenario::Example;
use crate::search::StateId;
use crate::state::gallery::{ExamplePreview, find_python_endpoints};
use crate::state::{Explorer, View};
use crate::ui::context::{AppContext, use_app};
use crate::ui::hooks::{use_intersection_observer, use_size};
use crate::ui::problems::get_problem_view;
use crate::ui::state_card::StateCard;
use crate::ui::{graph, state_thumbnail, svg, tree};
use std::cell::RefCell;
use std::rc::Rc;
use yew::prelude::*;

const PADDING: f64 = 8.0;
const MAX_STATE_SCALE: f64 = 1.25;
/// A state is enlarged only while its card takes at most this fraction of the width.
const MAX_ENLARGED_WIDTH_FRACTION: f64 = 0.5;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub example: Example,
    pub queue: ThumbnailQueue,
}

fn render_map(explorer: &Explorer, size: Size) -> Option<Html> {
    match explorer.editable_graph() {
        Some(map) => Some(graph::render_static_graph(
            map,
            explorer.graph_overlay(&mut StateIndex::default()).as_ref(),
            &[],
            size,
        )),
        None => get_problem_view(&explorer.scenario().problem).render_map_thumbnail(explorer, size),
    }
}

fn render_state_and_tree(app: &AppContext, state: StateId, size: Size) -> Html {
    let explorer = app.explorer();
    let problem = &explorer.scenario().problem;
    let max_size = Size::new(size.width - 2.0 * PADDING, size.height - 2.0 * PADDING);
    let fitting_scale =
        MAX_ENLARGED_WIDTH_FRACTION * size.width / state_thumbnail::measure_thumbnail(problem, state).width;
    let card = StateCard::new(problem, state, max_size, fitting_scale.clamp(1.0, MAX_STATE_SCALE));
    let is_tree_below = size.height - card.size.height > size.width - card.size.width;
    let (card_centre, tree_origin) = if is_tree_below {
        (Point::new(size.half().x, PADDING + card.size.half().y), Point::new(0.0, PADDING + card.size.height))
    } else {
        (Point::new(PADDING + card.size.half().x, size.half().y), Point::new(PADDING + card.size.width, 0.0))
    };
    let tree_size = Size::new(size.width - tree_origin.x, size.height - tree_origin.y);
    html! {
        <>
            {card.render("sl-unseen", card_centre, || state_thumbnail::render_thumbnail(problem, state, None))}
            <g transform={svg::format_translate(tree_origin)}>{tree::render_tree_thumbnail(app, tree_size, false)}</g>
        </>
    }
}

fn render_preview(app: &AppContext, featured_state: Option<StateId>, size: Size) -> Option<Html> {
    match featured_state {
        Some(state) => Some(render_state_and_tree(app, state, size)),
        None if app.explorer().settings().view == View::Map => render_map(&app.explorer(), size),
        None => tree::render_tree_thumbnail(app, size, true),
    }
}

/// The style sheet sets its size, so loading moves nothing. The search starts when it first enters the viewport.
#[component]
pub fn Thumbnail(Props { example, queue }: &Props) -> Html {
    let app = use_app();
    let container = use_node_ref();
    let size = use_size(&container);
    let is_requested = use_mut_ref(|| false);
    let preview = use_state(|| None);
    let request_preview = {
        let (example, queue, preview) = (*example, queue.clone(), preview.setter());
        let onready = Callback::from(move |ready: ExamplePreview| {
            let featured_state = ready.featured_state();
            preview.set(Some((Rc::new(RefCell::new(ready.explorer)), featured_state)));
        });
        Callback::from(move |is_visible: bool| {
            if is_visible && !is_requested.replace(true) {
                queue.request_preview(example, onready.clone());
            }
        })
    };
    let python_endpoints = find_python_endpoints(*example);
    use_intersection_observer(&container, preview.is_none() && python_endpoints.is_none(), request_preview);
    let content = match (python_endpoints, preview.as_ref()) {
        _ if size.width <= 0.0 => None,
        (Some(endpoints), _) => Some(render_python_thumbnail(endpoints, size)),
        (None, preview) => preview.and_then(|(explorer, featured_state)| {
            render_preview(&app.with_detached_explorer(explorer.clone()), *featured_state, size)
        }),
    };
    html! {
        <span ref={container} class="sl-gallery-thumbnail" aria-hidden="true" inert=true>
            if let Some(content) = content { <svg class="sl-drawing">{content}</svg> }
        </span>
    }
}
