//! The OPEN and CLOSED tables, or their stack-based equivalents, and the counters.

mod columns;
mod iterations;
mod table;

use super::context::use_app;
use super::hooks::set_pixel_properties;
use super::widgets::ROW_HEIGHT;
use crate::i18n::format_count;
use crate::search::{Algorithm, DisplayedCounts, Frame, OnClosed, Totals};
use crate::state::node_list::List;
use iterations::IterationTable;
use table::NodeTable;
use web_sys::Element;
use yew::prelude::*;

/// Animates the newly selected node from the top of OPEN to its row in CLOSED.
#[component]
fn MovingRow() -> Html {
    let app = use_app();
    let node = use_node_ref();
    let explorer = app.explorer();
    let rows = explorer.frame().map_or(0, |frame| frame.counts().selected);
    let transition_ms = explorer.player().transition_ms();
    let previous_rows = use_mut_ref(|| rows);
    let has_grown = *use_memo(rows, |&rows| previous_rows.replace(rows) + 1 == rows && transition_ms > 0.0);
    use_effect_with((node.clone(), rows), move |(node, _)| {
        let Some(lists) = node.cast::<Element>().and_then(|node| node.parent_element()) else { return };
        let bounds = lists.get_bounding_client_rect();
        let zoom = bounds.width() / f64::from(lists.client_width().max(1));
        let bottom_offset =
            |selector| Some(lists.query_selector(selector).ok()??.get_bounding_client_rect().bottom() - bounds.top());
        if let (Some(from), Some(to)) = (bottom_offset("th"), bottom_offset(".sl-current")) {
            set_pixel_properties(node, &[("--from", from / zoom), ("--to", to / zoom - ROW_HEIGHT)]);
        }
    });
    let name = explorer
        .frame()
        .zip(explorer.narrator())
        .and_then(|(frame, narrator)| Some(narrator.format_state(frame.run.state(frame.current()?))));
    html! {
        <div key={rows} ref={node} class="sl-traveller" aria-hidden="true" data-name={name.filter(|_| has_grown)} />
    }
}

/// Returns the locale key of the panel's title for `algorithm`.
fn get_panel_title_key(algorithm: Algorithm) -> &'static str {
    if algorithm.is_stack_based() { "list.stack" } else { "panel.lists" }
}

#[component]
pub fn Lists() -> Html {
    let app = use_app();
    let section = use_node_ref();
    let algorithm = app.explorer().displayed_algorithm();
    let frontier_lists = List::frontier_lists(&app.explorer());
    let has_iteration_table = algorithm.is_iterative() || algorithm == Algorithm::BranchAndBound;
    // The table heights depend on the totals of the entire run, so the layout does not shift during playback.
    let row_counts = app.explorer().frame().filter(|_| !app.explorer().hides_future()).map_or((1, 1), |frame| {
        let Totals { peak_open, selected, .. } = frame.run.totals();
        let lower_row_count =
            if has_iteration_table { iterations::count_rows(frame, u64::MAX) as u64 } else { selected };
        (peak_open.clamp(3, 9), lower_row_count.clamp(3, 7) as u32)
    });
    use_effect_with((section.clone(), row_counts), |(section, (open, closed))| {
        let height = |rows: &u32| f64::from(rows + 2) * ROW_HEIGHT + 4.0;
        set_pixel_properties(section, &[("--open-height", height(open)), ("--closed-height", height(closed))]);
    });
    html! {
        <section ref={section} class="sl-lists" aria-label={app.t(get_panel_title_key(algorithm))}>
            for &list in frontier_lists { <NodeTable {list} /> }
            if has_iteration_table { <IterationTable /> } else { <NodeTable list={List::Closed} /> }
            if frontier_lists == [List::Open(None)] && !algorithm.is_stack_based() { <MovingRow /> }
        </section>
    }
}

#[component]
pub fn Counters() -> Html {
    let app = use_app();
    let explorer = app.explorer();
    let algorithm = explorer.displayed_algorithm();
    let counts = explorer.frame().map(Frame::counts).unwrap_or_default();
    let DisplayedCounts { selected, expanded, generated, pruned } = match explorer.frame() {
        Some(frame) if frame.data.progress.is_none() => DisplayedCounts::from_step(frame.run, frame.step()),
        _ => counts.into(),
    };
    let select_key = |default_key, stack_key| if algorithm.is_stack_based() { stack_key } else { default_key };
    // The same counters are listed at every step, so that the panel keeps its height.
    let can_skip = algorithm.uses_open_closed()
        && explorer.frame().is_some_and(|frame| frame.run.config().rules.on_closed == OnClosed::Skip);
    let counters = [
        Some(("count.selected", select_key("count.selected.means", "count.stack.selected"), selected)),
        Some(("count.expanded", "count.expanded.means", expanded)),
        Some(("count.generated", select_key("count.generated.means", "count.stack.generated"), generated)),
        (can_skip || counts.skipped > 0).then_some(("count.skipped", "count.skipped.means", counts.skipped.into())),
        algorithm.prunes().then_some(("count.pruned", "count.pruned.means", pruned)),
    ];
    html! {
        <section class="sl-counters" aria-label={app.t("count.title")}>
            <dl>
                for (name, description, count) in counters.into_iter().flatten() {
                    <div title={app.t(description)}>
                        <dt>{app.t(name)}</dt>
                        <dd>{format_count(count)}</dd>
                    </div>
                }
            </dl>
        </section>
    }
}
