//! The table under the stack: the iterations of iterative deepening, or the incumbents of branch and bound.

use crate::i18n::format_count;
use crate::search::{Cost, Frame};
use crate::state::ExplorerAction;
use crate::ui::context::use_app;
use crate::ui::hooks::use_whole_row_height;
use crate::ui::widgets::{ROW_HEIGHT, use_virtual_rows};
use yew::prelude::*;

/// The maximum row count that is rendered without virtual scrolling.
const MAX_UNVIRTUALIZED_ROWS: usize = 100;

/// Returns the last step that the table covers. At the end of the recording, that is the search's final step.
fn get_last_step(frame: Frame) -> u64 {
    let is_end = frame.last_completed_step() == frame.run.step_count();
    if is_end { frame.run.total_step_count() } else { frame.last_completed_step().0.into() }
}

pub fn count_rows(frame: Frame, last_step: u64) -> usize {
    match frame.run.iterations() {
        [] => frame.run.incumbents().partition_point(|incumbent| incumbent.step <= last_step),
        iterations => iterations.partition_point(|iteration| iteration.earlier_step_count < last_step.max(1)),
    }
}

/// Returns `(initial_step, step_count, bound_or_cost)` for the row at `index`.
fn get_row(frame: Frame, index: usize) -> (u64, u64, Cost) {
    match frame.run.iterations().get(index) {
        Some(&iteration) => (
            iteration.earlier_step_count + 1,
            frame.run.iteration_step_count(iteration).min(get_last_step(frame) - iteration.earlier_step_count),
            iteration.bound,
        ),
        None => {
            let incumbent = frame.run.incumbents()[index];
            (incumbent.step, incumbent.step, incumbent.cost)
        }
    }
}

#[component]
pub fn IterationTable() -> Html {
    let app = use_app();
    let container = use_node_ref();
    use_whole_row_height(&container, ROW_HEIGHT);
    let explorer = app.explorer();
    let frame = explorer.frame();
    let can_seek = !explorer.hides_future();
    let row_count = frame.map_or(0, |frame| count_rows(frame, get_last_step(frame)));
    let window =
        use_virtual_rows(row_count, ROW_HEIGHT, MAX_UNVIRTUALIZED_ROWS, (row_count, Some(row_count.saturating_sub(1))));
    let [title, headings @ ..] = if explorer.scenario().strategy.algorithm.is_iterative() {
        ["list.rounds", "list.round", "list.steps", "stack.column.bound"]
    } else {
        ["list.bests", "list.number", "list.found_at", "compare.column.cost"]
    };
    let rows = window.rows.clone().filter_map(|index| {
        let (first_step, step_count, bound_or_cost) = get_row(frame?, index);
        let onclick =
            can_seek.then(|| app.action_callback(ExplorerAction::Seek(first_step.try_into().unwrap_or(u32::MAX))));
        Some(html! {
            <tr key={index} class={classes!((index + 1 == row_count).then_some("sl-current"))}
                aria-rowindex={(index + 2).to_string()} {onclick}>
                <td>{format_count(index as u64 + 1)}</td>
                <td class="sl-number">{format_count(step_count)}</td>
                <td class="sl-number">{bound_or_cost.to_string()}</td>
            </tr>
        })
    });
    html! {
        <div ref={container} class="sl-list">
            <div class="sl-heading"><h2>{app.t(title)}</h2><span>{format_count(row_count as u64)}</span></div>
            <div ref={&window.scroller} class="sl-scroll" onscroll={&window.onscroll} tabindex="0" role="group"
                aria-label={app.t(title)}>
                <table aria-label={app.t(title)} aria-rowcount={(row_count + 1).to_string()}>
                    <thead>
                        <tr aria-rowindex="1">
                            for (column, heading) in headings.into_iter().enumerate() {
                                <th scope="col" class={classes!((column > 0).then_some("sl-number"))}>
                                    {app.t(heading)}
                                </th>
                            }
                        </tr>
                    </thead>
                    {window.render_body(rows)}
                </table>
            </div>
        </div>
    }
}
