//! A virtually scrolled table of nodes.

use super::columns::Column;
use crate::layout::node_style::NodeStyle;
use crate::search::{Direction, Frame, Node};
use crate::state::ExplorerAction;
use crate::state::node_list::List;
use crate::ui::context::{AppContext, use_app};
use crate::ui::hooks::{use_repeated_click_filter, use_whole_row_height};
use crate::ui::widgets::{ROW_HEIGHT, use_virtual_rows};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

/// The maximum row count that is rendered without virtual scrolling, which allows printing and in-page search.
const MAX_UNVIRTUALIZED_ROWS: usize = 100;
/// Rows of OPEN are fetched in batches of this size, because each fetch scans every node.
const FETCH_BATCH_SIZE: usize = 128;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub list: List,
}

/// Moves the focus to the previous or next row on ArrowUp or ArrowDown.
fn move_row_focus(event: KeyboardEvent) {
    let row = event.target_unchecked_into::<Element>().closest("tbody tr").ok().flatten();
    let next = match event.key().as_str() {
        "ArrowDown" => row.and_then(|row| row.next_element_sibling()),
        "ArrowUp" => row.and_then(|row| row.previous_element_sibling()),
        _ => None,
    };
    if let Some(button) = next.and_then(|row| row.query_selector("button").ok()?) {
        event.prevent_default();
        let _ = button.unchecked_ref::<HtmlElement>().focus();
    }
}

/// Splits a long board `name` between its middle rows. Returns `None` if it is short or has a single row.
fn split_board_name(name: &str) -> Option<String> {
    if name.len() <= 22 {
        return None;
    }
    let breaks: Vec<usize> = name.match_indices('/').map(|(offset, _)| offset + 1).collect();
    let (first, second) = name.split_at(*breaks.get(breaks.len() / 2)?);
    Some(format!("{first}\n{second}"))
}

fn render_row(
    app: &AppContext,
    frame: Frame,
    columns: &[Column],
    node: Node,
    (index, is_tab_stop): (usize, bool),
    onclick: Callback<MouseEvent>,
) -> Html {
    let explorer = app.explorer();
    let problem = explorer.scenario().problem.kind();
    let is_closed = columns[0] == Column::Number;
    let is_reopened = is_closed && frame.is_reopened(node.id);
    let is_new = || frame.data.successors.iter().any(|successor| successor.node == Some(node.id));
    let style = NodeStyle::from_node(frame, &node);
    let conditional_classes = [
        (frame.current() == Some(node.id), "sl-current"),
        (!is_closed && is_new(), "sl-new"),
        (frame.changes().iter().take(1000).any(|change| change.node == node.id), "sl-changed"),
        (is_reopened, "sl-reopened"),
        (matches!(style, NodeStyle::Best | NodeStyle::Dropped), style.class()),
        (explorer.is_highlighted(node.state), "sl-marked"),
    ];
    let render_cell = |column: &Column| {
        if *column != Column::State {
            let class = if column.is_numeric(problem) || *column == Column::Number { "sl-number" } else { "sl-text" };
            let text = column.format_cell(frame, problem, &node);
            let title =
                column.value(&node).map(|full_text| full_text.to_string()).filter(|full_text| *full_text != text);
            return html!(<td {class} {title}>{text}</td>);
        }
        let name = explorer.scenario().problem.short_name(node.state);
        let wrapped_name =
            split_board_name(&name).filter(|_| problem.metadata().naming == crate::problems::Naming::Boards);
        html! {
            <td class={classes!("sl-state", wrapped_name.is_some().then_some("sl-long"))} title={name.clone()}>
                <button tabindex={if is_tab_stop { "0" } else { "-1" }}>{wrapped_name.unwrap_or(name)}</button>
                if is_reopened { <span class="sl-tag">{app.t("list.reopened")}</span> }
            </td>
        }
    };
    html! {
        <tr key={node.id.index()} class={classes!(conditional_classes.map(|(applies, class)| applies.then_some(class)))}
            aria-rowindex={(index + 2).to_string()}
            {onclick} onmouseenter={app.action_callback(ExplorerAction::Hover(Some(node.state)))}>
            {for columns.iter().map(render_cell)}
        </tr>
    }
}

#[component]
pub fn NodeTable(&Props { list }: &Props) -> Html {
    let app = use_app();
    let container = use_node_ref();
    use_whole_row_height(&container, ROW_HEIGHT);
    let explorer = app.explorer();
    let frame = explorer.frame();
    let scenario = explorer.scenario();
    let row_count = frame.map_or(0, |frame| list.len(frame));
    let is_open = matches!(list, List::Open(_));
    let followed_row = if is_open { 0 } else { row_count.saturating_sub(1) };
    let window =
        use_virtual_rows(row_count, ROW_HEIGHT, MAX_UNVIRTUALIZED_ROWS, (explorer.frame_id(), Some(followed_row)));
    let rows = window.rows.clone();
    let order = explorer.open_order();
    let click_filter = use_repeated_click_filter();
    let fetched =
        rows.start / FETCH_BATCH_SIZE * FETCH_BATCH_SIZE..rows.end.next_multiple_of(FETCH_BATCH_SIZE).min(row_count);
    let ids = use_memo((explorer.frame_id(), list, fetched.clone(), order), |_| {
        frame.map(|frame| list.fetch_rows(frame, fetched.clone(), order)).unwrap_or_default()
    });

    let problem = scenario.problem.kind();
    let algorithm = explorer.displayed_algorithm();
    let columns = Column::for_list(list, algorithm, problem);
    let title = list.title_key(algorithm);
    let size = app.format_message(list.size_message(algorithm, order).count(row_count));
    let is_backward = list == List::Open(Some(Direction::Backward));
    let tab_stop = followed_row.clamp(rows.start, rows.end.max(1) - 1);
    let rendered_rows = rows.filter_map(|index| {
        let frame = frame?;
        let id = *ids.get(index - fetched.start)?;
        let onclick = click_filter.wrap_handler(app.action_callback(ExplorerAction::Activate(id)));
        Some(render_row(&app, frame, &columns, frame.node(id), (index, index == tab_stop), onclick))
    });
    html! {
        <div ref={container}
            class={classes!(
                "sl-list",
                (is_open && explorer.awaits_pick()).then_some("sl-choosing"),
                is_backward.then_some("sl-backward"),
            )}>
            <div class="sl-heading"><h2>{app.t(title)}</h2><span>{size}</span></div>
            <div ref={&window.scroller} class="sl-scroll" onscroll={&window.onscroll} onkeydown={move_row_focus}
                onmouseleave={app.action_callback(ExplorerAction::Hover(None))}>
                <table aria-label={app.t(title)} aria-rowcount={(row_count + 1).to_string()}>
                    <thead>
                        <tr aria-rowindex="1">
                            for column in &columns {
                                <th scope="col" class={classes!(column.is_numeric(problem).then_some("sl-number"))}>
                                    {column.heading(&app, problem)}
                                </th>
                            }
                        </tr>
                    </thead>
                    {window.render_body(rendered_rows)}
                </table>
            </div>
        </div>
    }
}
