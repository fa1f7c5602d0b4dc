//! The strip below the picture, which draws OPEN as the queue or stack that it is.

mod entry;
mod motion;
mod row;

use super::context::use_app;
use super::hooks::use_size;
use super::state_card::{NAME_CARD_HEIGHT, StateCard};
use super::widgets::render_placeholder;
use crate::layout::Size;
use crate::search::NodeId;
use crate::state::node_list::List;
use crate::state::open_queue::NodeQueue;
use row::QueueRow;
use yew::prelude::*;

/// A narrower strip has a narrower heading and lower cards.
const MIN_WIDE_WIDTH: f64 = 600.0;
/// The heights to which cards are reduced if they stay legible, in a wide and in a narrow strip.
const PREFERRED_CARD_HEIGHTS: [f64; 2] = [56.0, 48.0];
/// The heights above which a card is replaced by the state's name, in a wide and in a narrow strip.
const MAX_CARD_HEIGHTS: [f64; 2] = [78.0, 63.0];

#[component]
pub fn OpenQueue() -> Html {
    let app = use_app();
    let is_visible = NodeQueue::new(&app.explorer(), List::Open(None)).is_some();
    if is_visible { html!(<QueueStrip />) } else { render_placeholder() }
}

#[component]
fn QueueStrip() -> Html {
    let app = use_app();
    let section = use_node_ref();
    let is_narrow = use_size(&section).width < MIN_WIDE_WIDTH;
    let explorer = app.explorer();
    let lists = List::frontier_lists(&explorer);
    // The start state determines the height, so that it is constant during a run.
    let start =
        explorer.frame().filter(|frame| frame.run.root_count() > 0).map(|frame| frame.run.state(NodeId::new(0)));
    let fit_height = |heights: [f64; 2]| {
        let max_size = Size::new(f64::INFINITY, heights[usize::from(is_narrow)]);
        let card = StateCard::new(&explorer.scenario().problem, start?, max_size, 1.0);
        Some(card.size.height).filter(|&height| height > NAME_CARD_HEIGHT)
    };
    let picture_height = fit_height(PREFERRED_CARD_HEIGHTS).or_else(|| fit_height(MAX_CARD_HEIGHTS));
    // Two lists are side by side if they have pictures, which do not fit in a narrow strip.
    let picture_height = picture_height.filter(|_| lists.len() == 1 || !is_narrow);
    let class = classes!(
        "sl-open-queue",
        is_narrow.then_some("sl-queue-narrow"),
        picture_height.is_none().then_some("sl-queue-names"),
    );
    html! {
        <section ref={section} {class} aria-label={app.t("open_queue.title")}>
            for &list in lists { <QueueRow {list} card_height={picture_height.unwrap_or(NAME_CARD_HEIGHT)} /> }
        </section>
    }
}
