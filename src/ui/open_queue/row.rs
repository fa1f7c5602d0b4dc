//! One list of the OPEN strip: its heading, the entries that fit, and the count of the rest.

use super::entry::{EntryView, ListOption, MeasuredEntry, TAG_HEIGHT, TOP_MARGIN};
use super::motion::{Snapshot, use_motion_history};
use crate::i18n::{Message, format_count};
use crate::layout::Size;
use crate::layout::open_queue::{EntryMotion, QueueLayout, arrange_entries, compute_max_entry_count};
use crate::problems::AnyProblem;
use crate::search::{Direction, Named};
use crate::state::node_list::List;
use crate::state::open_queue::{EntryTag, NodeQueue, QueueEntry};
use crate::state::{ExplorerAction, FrameId};
use crate::ui::context::use_app;
use crate::ui::hooks::{set_pixel_properties, use_repeated_click_filter, use_size};
use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering};
use yew::prelude::*;

/// The space for the button that counts the entries that do not fit.
const OVERFLOW_WIDTH: f64 = 58.0;

/// Makes element ids unique among the apps on a page.
static ROW_COUNT: AtomicU32 = AtomicU32::new(0);

/// The user's position in the list. It returns to the front in each new frame.
#[derive(Clone, Copy, Default, PartialEq)]
struct Cursor {
    frame_id: FrameId,
    first_visible_index: usize,
    active_index: usize,
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub list: List,
    pub card_height: f64,
}

/// Lays out those of `entries`, the first of `remaining_count`, that fit in `size`.
fn create_snapshot(problem: &AnyProblem, entries: &[QueueEntry], remaining_count: usize, size: Size) -> Snapshot {
    let max_size = Size::new(size.width - OVERFLOW_WIDTH, size.height);
    let mut entries: Vec<_> = entries.iter().map(|&entry| MeasuredEntry::new(problem, entry, max_size)).collect();
    let widths: Vec<f64> = entries.iter().map(|entry| entry.width).collect();
    let positions = arrange_entries(&widths, remaining_count, size.width, OVERFLOW_WIDTH);
    entries.truncate(positions.len());
    let layout = QueueLayout {
        entries: entries.iter().map(|measured| measured.entry.node.id).zip(positions).collect(),
        has_overflow: entries.len() < remaining_count,
    };
    Snapshot { layout, entries }
}

/// Returns `cursor` after the key `key`, or `None` if the key does not move it.
fn move_cursor(cursor: Cursor, key: &str, visible_count: usize, total_count: usize) -> Option<Cursor> {
    let last_index = total_count.checked_sub(1)?;
    let active_index = match key {
        "ArrowLeft" | "ArrowUp" => cursor.active_index.saturating_sub(1),
        "ArrowRight" | "ArrowDown" => (cursor.active_index + 1).min(last_index),
        "Home" => 0,
        "End" => last_index,
        _ => return None,
    };
    let is_visible = (cursor.first_visible_index..cursor.first_visible_index + visible_count).contains(&active_index);
    let first_visible_index = if is_visible { cursor.first_visible_index } else { active_index };
    Some(Cursor { first_visible_index, active_index, ..cursor })
}

#[component]
pub fn QueueRow(&Props { list, card_height }: &Props) -> Html {
    let app = use_app();
    let track = use_node_ref();
    let width = use_size(&track).width;
    let row_number = *use_memo((), |()| ROW_COUNT.fetch_add(1, Ordering::Relaxed));
    let click_filter = use_repeated_click_filter();
    let stored_cursor = use_state_eq(Cursor::default);
    use_effect_with((track.clone(), card_height), |(track, card_height)| {
        set_pixel_properties(track, &[("height", TOP_MARGIN + card_height + TAG_HEIGHT)]);
    });

    let explorer = app.explorer();
    let scenario = explorer.scenario();
    let frame_id = explorer.frame_id();
    let queue = NodeQueue::new(&explorer, list);
    let total_count = queue.map_or(0, NodeQueue::node_count);
    let cursor =
        if stored_cursor.frame_id == frame_id { *stored_cursor } else { Cursor { frame_id, ..Cursor::default() } };
    let offset = cursor.first_visible_index.min(total_count);
    let indices = offset..offset + if width > 0.0 { compute_max_entry_count(width) } else { 0 };
    // Each fetch scans the nodes. The last step of a running search gains a successor, and so a next node.
    let has_next_step = queue.is_some_and(|queue| queue.frame.step() < queue.frame.run.step_count());
    let entries = use_memo((frame_id, has_next_step, list, queue.map(|queue| queue.order), indices.clone()), |_| {
        queue.map(|queue| queue.fetch_entries(indices)).unwrap_or_default()
    });
    let snapshot =
        Rc::new(create_snapshot(&scenario.problem, &entries, total_count - offset, Size::new(width, card_height)));
    let (history, onanimationend) = use_motion_history(frame_id, snapshot.clone(), explorer.player());

    let visible_count = snapshot.entries.len();
    let active_index = cursor.active_index.clamp(offset, offset + visible_count.saturating_sub(1));
    let cursor = Cursor { active_index, ..cursor };
    let active_node = snapshot.entries.get(active_index - offset).map(|measured| measured.entry.node);
    let format_element_id = |index: usize| format!("sl-queue-{row_number}-{index}");
    let direction = if let List::Open(Some(direction)) = list { direction } else { Direction::Forward };
    let render_entry = |measured: &MeasuredEntry, x: f64, option: Option<ListOption>| {
        let QueueEntry { node, tag } = measured.entry;
        let motion = history.previous.as_ref().map_or(EntryMotion::None, |previous| {
            let is_listed = queue.is_some_and(|queue| queue.contains(node.id));
            snapshot.layout.find_motion(&previous.layout, node.id, is_listed, tag == Some(EntryTag::New))
        });
        html! {
            <EntryView key={node.id.index()} measured={measured.clone()} {direction} {card_height} {x} {motion}
                is_odd_frame={history.is_odd_frame} {option} />
        }
    };
    let mut rendered_entries = Vec::new();
    for (index, (measured, &(id, x))) in (offset..).zip(snapshot.entries.iter().zip(&snapshot.layout.entries)) {
        let onclick = click_filter.wrap_handler(app.action_callback(ExplorerAction::Activate(id)));
        let is_active = index == active_index;
        let option = ListOption { element_id: format_element_id(index), index, total_count, is_active, onclick };
        rendered_entries.push(render_entry(measured, x, Some(option)));
    }
    if let Some(previous) = &history.previous {
        for (measured, &(id, x)) in previous.entries.iter().zip(&previous.layout.entries) {
            if snapshot.layout.entries.iter().all(|entry| entry.0 != id) {
                rendered_entries.push(render_entry(measured, x, None));
            }
        }
    }

    let onkeydown = {
        let app = app.clone();
        let stored_cursor = stored_cursor.clone();
        Callback::from(move |event: KeyboardEvent| {
            let key = event.key();
            if event.alt_key() || event.ctrl_key() || event.meta_key() {
                return;
            }
            if let Some(moved) = move_cursor(cursor, &key, visible_count, total_count) {
                event.prevent_default();
                stored_cursor.set(moved);
            } else if let Some(node) = active_node.filter(|_| key == "Enter" || key == " ") {
                event.prevent_default();
                app.dispatch(ExplorerAction::Activate(node.id));
            }
        })
    };
    // A click leaves the focus where it is, so that the arrow keys still step through the run.
    let onmousedown = Callback::from(|event: MouseEvent| event.prevent_default());
    let hidden_count = total_count - offset - visible_count;
    let show_next_page = move |_| {
        let index = if hidden_count > 0 { offset + visible_count } else { 0 };
        stored_cursor.set(Cursor { frame_id, first_visible_index: index, active_index: index });
    };
    let algorithm = explorer.displayed_algorithm();
    let title = app.t(list.title_key(algorithm));
    let structure = match queue {
        _ if offset > 0 => Some(Message::new("open_queue.from_position").count(offset + 1)),
        queue => queue.map(|queue| Message::new(queue.structure_key()).with("key", algorithm.key().name())),
    };
    html! {
        <div class="sl-queue-row">
            <div class="sl-queue-heading">
                <p><b>{title}</b>{" "}<span class="sl-queue-count">{format_count(total_count as u64)}</span></p>
                <p class="sl-queue-structure">{structure.map(|structure| app.format_message(structure))}</p>
            </div>
            <div ref={track} class="sl-queue-track" {onmousedown}
                onmouseleave={app.action_callback(ExplorerAction::Hover(None))}>
                <div class="sl-queue-entries" role={if visible_count > 0 { "listbox" } else { "group" }} tabindex="0"
                    aria-label={title} aria-orientation={active_node.map(|_| "horizontal")}
                    aria-activedescendant={active_node.map(|_| format_element_id(active_index))}
                    {onkeydown} {onanimationend}>
                    {for rendered_entries}
                </div>
                if total_count == 0 {
                    <p class="sl-queue-empty">{app.t("open_queue.empty")}</p>
                } else if visible_count > 0 && visible_count < total_count {
                    <button class="sl-queue-overflow" tabindex="-1" onclick={show_next_page}>
                        if hidden_count > 0 {
                            {app.format_message(Message::new("open_queue.more").count(hidden_count))}
                        } else {
                            {app.t("open_queue.to_front")}
                        }
                    </button>
                }
            </div>
        </div>
    }
}
