//! Virtual scrolling: renders only the visible rows of a table of any length.

use crate::ui::hooks::use_size;
use std::ops::Range;
use web_sys::Element;
use yew::prelude::*;

/// The height of a header or a single-line row. It matches the style sheet.
pub const ROW_HEIGHT: f64 = 24.0;
/// Browsers limit the height of an element, so the scroll position of a taller table is scaled to this range.
const MAX_HEIGHT: f64 = 8_000_000.0;
/// The number of rows rendered beyond each edge of the viewport.
const OVERSCAN_ROWS: usize = 6;

#[derive(Clone, PartialEq)]
pub struct RowWindow {
    pub scroller: NodeRef,
    pub rows: Range<usize>,
    pub onscroll: Callback<Event>,
    top_spacer_height: f64,
    bottom_spacer_height: f64,
}

impl RowWindow {
    /// Renders `rows` between two spacer rows that take up the height of the omitted rows.
    pub fn render_body(&self, rows: impl Iterator<Item = Html>) -> Html {
        let render_spacer = |height: f64| {
            (height >= 1.0).then(
                || html!(<tr class="sl-spacer" aria-hidden="true"><td height={(height as u32).to_string()} /></tr>),
            )
        };
        html!(
            <tbody>{render_spacer(self.top_spacer_height)}<>{for rows}</>{render_spacer(self.bottom_spacer_height)}
                </tbody>
        )
    }
}

/// Returns the rows to render of a table with a header and `row_count` rows of `row_height`.
///
/// A table of at most `max_unvirtualized_rows` is rendered in full. Whenever `follow` changes, the row whose index
/// it contains is scrolled into view.
#[hook]
pub fn use_virtual_rows<K: PartialEq + 'static>(
    row_count: usize,
    row_height: f64,
    max_unvirtualized_rows: usize,
    follow: (K, Option<usize>),
) -> RowWindow {
    let scroller = use_node_ref();
    let force_update = use_force_update();
    let viewport_height = (use_size(&scroller).height - ROW_HEIGHT).max(row_height);
    // `offset` is the scroll position in the full table; `last_scroll_top` is the element's last known `scrollTop`.
    let offset = use_mut_ref(|| 0.0f64);
    let last_scroll_top = use_mut_ref(|| 0);
    let total_height = row_count as f64 * row_height;
    let scroll_ratio =
        if total_height > MAX_HEIGHT { (total_height - viewport_height) / (MAX_HEIGHT - viewport_height) } else { 1.0 };
    use_memo((follow, viewport_height), |&((_, row), _)| {
        row.map(|row| {
            offset.replace_with(|offset| {
                offset.max((row + 1) as f64 * row_height - viewport_height).min(row as f64 * row_height)
            })
        })
    });
    // A fully rendered table may have taller rows, so the browser clamps its scroll position.
    let top = if row_count <= max_unvirtualized_rows {
        *offset.borrow()
    } else {
        offset.borrow().min(total_height - viewport_height).max(0.0)
    };
    {
        let scroller = scroller.clone();
        let last_scroll_top = last_scroll_top.clone();
        use_effect(move || {
            let target_scroll_top = (top / scroll_ratio).round() as i32;
            if let Some(scroller) =
                scroller.cast::<Element>().filter(|_| *last_scroll_top.borrow() != target_scroll_top)
            {
                scroller.set_scroll_top(target_scroll_top);
                last_scroll_top.replace(scroller.scroll_top());
            }
        });
    }
    let onscroll = Callback::from(move |event: Event| {
        let scroll_top = event.target_unchecked_into::<Element>().scroll_top();
        if last_scroll_top.replace(scroll_top) != scroll_top {
            offset.replace(f64::from(scroll_top) * scroll_ratio);
            force_update.force_update();
        }
    });
    if row_count <= max_unvirtualized_rows {
        return RowWindow { scroller, rows: 0..row_count, onscroll, top_spacer_height: 0.0, bottom_spacer_height: 0.0 };
    }
    let first_visible_row = (top / row_height) as usize;
    let overscan = OVERSCAN_ROWS.min(first_visible_row).min((top / scroll_ratio / row_height) as usize);
    let rows = first_visible_row - overscan
        ..(((top + viewport_height) / row_height) as usize + 1 + OVERSCAN_ROWS).min(row_count);
    let top_spacer_height = (top / scroll_ratio - (top - rows.start as f64 * row_height)).max(0.0);
    let bottom_spacer_height = if rows.end == row_count {
        0.0
    } else {
        total_height.min(MAX_HEIGHT) - top_spacer_height - rows.len() as f64 * row_height
    };
    RowWindow { scroller, rows, onscroll, top_spacer_height, bottom_spacer_height }
}
