//! The OPEN/CLOSED table that students write in exams, with one row per completed step.

use crate::export::step_table::{Cell, Row, TableFormat};
use crate::i18n::{Message, format_count};
use crate::layout::Size;
use crate::search::NodeId;
use crate::state::{Action, ExplorerAction};
use crate::ui::context::{AppContext, use_app};
use crate::ui::hooks::{scroll_to_whole_row, set_pixel_properties, use_size, use_whole_rows};
use crate::ui::widgets::{ROW_HEIGHT as HEADER_HEIGHT, TableExport, use_virtual_rows};
use yew::prelude::*;

/// The maximum row count at which rows have their natural height. In a longer table, all rows have one height.
const MAX_UNCLIPPED_ROWS: usize = 60;
/// The height of a line in a cell, and the vertical padding of a row. Both match the style sheet.
const LINE_HEIGHT: f64 = 20.0;
const ROW_PADDING: f64 = 6.0;
/// Longer state names get rows of four lines, unless the table is wide.
const MAX_SHORT_NAME_LENGTH: usize = 12;

/// Returns the number of lines in a fixed-height row, and how many entries fit in one of its cells, in a table of
/// `width` pixels whose state names have `name_length` bytes.
fn compute_cell_capacity(width: f64, name_length: usize) -> (usize, usize) {
    let entries_per_line = ((width - 200.0) / (name_length as f64 * 6.0 + 50.0)) as usize;
    let line_count = if name_length > MAX_SHORT_NAME_LENGTH && entries_per_line < 4 { 4 } else { 2 };
    // Two cells share each line, and the count of omitted entries needs space too.
    (line_count, (entries_per_line * line_count / 2).saturating_sub(2).max(1))
}

fn render_cell(app: &AppContext, cell: &Cell, is_omitted_first: bool) -> Html {
    let omitted = cell
        .omission_message()
        .map(|omitted| html!(<><span class="sl-left-out">{app.format_message(omitted)}</span>{" "}</>));
    let entries = cell.entries.iter().map(|entry| {
        html! {
            <><span class={classes!(entry.is_new.then_some("sl-new"))}><bdi dir="ltr">{&entry.text}</bdi></span>{" "}</>
        }
    });
    html!(<td><div>if is_omitted_first { {omitted}{for entries} } else { {for entries}{omitted} }</div></td>)
}

fn render_row(app: &AppContext, row: &Row, is_current: bool) -> Html {
    html! {
        <tr key={row.step.0} class={classes!(is_current.then_some("sl-current"))}
            aria-rowindex={(row.step.0 + 2).to_string()}
            onclick={app.action_callback(ExplorerAction::Seek(row.step.0))}>
            <th scope="row">{format_count(row.step.0)}</th>
            <td><div>{row.selected.as_ref().map_or("–", |entry| &entry.text)}</div></td>
            {render_cell(app, &row.open, false)}
            {render_cell(app, &row.closed, true)}
        </tr>
    }
}

fn export_callback(app: &AppContext) -> Callback<TableFormat, Option<String>> {
    let app = app.clone();
    Callback::from(move |format| {
        let export = app.explorer().step_table(app.locale)?.export(format);
        if export.rows_written < export.rows_total {
            let notice = Message::new("table.cut").count(export.rows_written);
            app.dispatch(Action::SetNotice(Some(notice.with("all", format_count(export.rows_total)))));
        }
        Some(export.text)
    })
}

#[component]
pub fn StepTableView() -> Html {
    let app = use_app();
    let container = use_node_ref();
    let explorer = app.explorer();
    let table = explorer.step_table(app.locale);
    let step = explorer.frame().map_or(0, |frame| frame.last_completed_step().0);
    let row_count = table.map_or(0, |table| table.row_count()) as usize;
    let is_unclipped = row_count <= MAX_UNCLIPPED_ROWS;
    let Size { width, height } = use_size(&container);
    // In some problems a name grows with the depth, so the last generated node is measured too.
    let name_length = explorer.frame().map_or(0, |frame| {
        let last_index = (frame.run.counts(frame.run.step_count()).nodes as usize).saturating_sub(1);
        [0, last_index].into_iter().map(|index| frame.run.node_name(NodeId::new(index)).len()).max().unwrap_or_default()
    });
    let (line_count, entry_capacity) = compute_cell_capacity(width, name_length);
    let row_height = line_count as f64 * LINE_HEIGHT + ROW_PADDING;
    let window = use_virtual_rows(
        row_count,
        row_height,
        MAX_UNCLIPPED_ROWS,
        (line_count, (!is_unclipped).then_some(step as usize)),
    );
    use_effect_with((container.clone(), height, row_height), |&(ref container, height, row_height)| {
        let visible_row_count = ((height - HEADER_HEIGHT) / row_height).floor().max(1.0);
        let whole_rows_height = HEADER_HEIGHT + visible_row_count * row_height;
        set_pixel_properties(
            container,
            &[("--whole-rows-height", whole_rows_height), ("--cell-height", row_height - ROW_PADDING)],
        );
    });
    let max_entries = if is_unclipped { 200 } else { entry_capacity };
    let rows = use_memo(
        (explorer.frame_id().run_id, window.rows.clone(), max_entries, app.locale, explorer.open_order()),
        |(_, rows, ..)| {
            table.map(|table| table.rows(rows.start as u32..rows.end as u32, max_entries)).unwrap_or_default()
        },
    );
    let layout_key = (explorer.frame_id().run_id, row_count, step, width, height);
    use_effect_with((window.scroller.clone(), layout_key, is_unclipped), |(scroller, _, is_unclipped)| {
        if *is_unclipped {
            scroll_to_whole_row(scroller, ".sl-current");
        }
    });
    use_whole_rows(&window.scroller);
    html! {
        <div class={classes!("sl-step-table", (!is_unclipped).then_some("sl-clipped"))}>
            <div ref={container} class="sl-step-rows">
                <div ref={&window.scroller} class="sl-scroll" onscroll={&window.onscroll} tabindex="0" role="group"
                    aria-label={app.t("view.table")}>
                    if let Some(table) = table {
                        <table aria-label={app.t("view.table")} aria-rowcount={(row_count + 1).to_string()}>
                            <thead>
                                <tr aria-rowindex="1">
                                    for heading in table.header() { <th scope="col">{heading}</th> }
                                </tr>
                            </thead>
                            {window.render_body(rows.iter().map(|row| render_row(&app, row, row.step.0 == step)))}
                        </table>
                    }
                </div>
            </div>
            if table.is_some() { <TableExport file_suffix="steps" write={export_callback(&app)} /> }
        </div>
    }
}
