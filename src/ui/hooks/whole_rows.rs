//! Keeps a scrolling table or list from showing part of a row.

use super::{set_pixel_properties, use_size};
use gloo::events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

/// Set on a row that the header or the edge of the scroll container cuts. The style sheet hides such a row.
const PARTIAL_ATTRIBUTE: &str = "data-partial";
/// Absorbs the rounding of fractional coordinates, in pixels.
const TOLERANCE: f64 = 1.5;

/// The vertical extent of the area in which rows are visible, in client coordinates.
struct RowViewport {
    top: f64,
    bottom: f64,
    /// The CSS zoom, which client coordinates include and scroll offsets do not.
    zoom: f64,
}

fn measure_viewport(scroller: &Element) -> RowViewport {
    let rect = scroller.get_bounding_client_rect();
    let zoom =
        rect.height().max(1.0) / f64::from(scroller.unchecked_ref::<web_sys::HtmlElement>().offset_height().max(1));
    let header = scroller.query_selector("thead th").ok().flatten();
    RowViewport {
        top: header.map_or(rect.top(), |header| header.get_bounding_client_rect().bottom().max(rect.top())),
        bottom: rect.top() + f64::from(scroller.client_height()) * zoom,
        zoom,
    }
}

fn list_rows(scroller: &Element) -> Vec<Element> {
    let Ok(rows) = scroller.query_selector_all("tbody tr:not(.sl-spacer), li") else { return Vec::new() };
    (0..rows.length()).filter_map(|index| rows.get(index)?.dyn_into().ok()).collect()
}

/// Returns the rows of `scroller`, each with `true` if it crosses an edge of `viewport`. A row taller than half of the
/// viewport is exempt, since hiding it could leave nothing to read.
fn classify_rows(scroller: &Element, viewport: &RowViewport) -> Vec<(Element, bool)> {
    let is_partial = |row: &Element| {
        let rect = row.get_bounding_client_rect();
        let crosses = |edge: f64| rect.top() + TOLERANCE < edge && edge < rect.bottom() - TOLERANCE;
        (crosses(viewport.top) || crosses(viewport.bottom)) && rect.height() <= (viewport.bottom - viewport.top) / 2.0
    };
    list_rows(scroller).into_iter().map(|row| (row.clone(), is_partial(&row))).collect()
}

fn mark_partial_rows(scroller: &Element) {
    for (row, is_partial) in classify_rows(scroller, &measure_viewport(scroller)) {
        let _ = row.toggle_attribute_with_force(PARTIAL_ATTRIBUTE, is_partial);
    }
}

/// Scrolls `node` so that its first row matching `selector` is visible, and so that a row starts under the header.
/// `--end-padding` extends the scroll range if the end of the table would prevent that.
pub fn scroll_to_whole_row(node: &NodeRef, selector: &str) {
    let Some(scroller) = node.cast::<Element>() else { return };
    let Ok(Some(target)) = scroller.query_selector(selector) else { return };
    let viewport = measure_viewport(&scroller);
    let target = target.get_bounding_client_rect();
    let min_top = viewport.top + (target.bottom() - viewport.bottom).max(0.0) - TOLERANCE;
    let rows = list_rows(&scroller);
    let mut row_tops = rows.iter().map(|row| row.get_bounding_client_rect().top());
    let first_top = row_tops.find(|&top| top >= min_top).map_or(target.top(), |top| top.min(target.top()));
    let table_bottom = rows.last().map_or(first_top, |row| row.get_bounding_client_rect().bottom());
    let scroll_top = f64::from(scroller.scroll_top()) + (first_top - viewport.top) / viewport.zoom;
    let end_padding = (viewport.bottom - viewport.top - (table_bottom - first_top)) / viewport.zoom;
    set_pixel_properties(node, &[("--end-padding", if scroll_top < 1.0 { 0.0 } else { end_padding.max(0.0).ceil() })]);
    scroller.set_scroll_top(scroll_top.round() as i32);
}

/// Hides the partly visible rows of the table or list in `scroller`, after each render, scroll and resize.
#[hook]
pub fn use_whole_rows(scroller: &NodeRef) {
    use_size(scroller);
    let scroller = scroller.clone();
    use_effect(move || {
        let listener = scroller.cast::<Element>().map(|scroller| {
            mark_partial_rows(&scroller);
            EventListener::new(&scroller.clone(), "scroll", move |_| mark_partial_rows(&scroller))
        });
        move || drop(listener)
    });
}
