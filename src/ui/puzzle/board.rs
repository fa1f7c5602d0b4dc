//! An editable board. Tapping a tile next to the blank slides it; any other tile is selected, to swap with another.

use crate::i18n::Message;
use crate::layout::Point;
use crate::problems::puzzle::{Board, Move};
use crate::state::BoardSide;
use crate::ui::context::use_app;
use crate::ui::hooks::{Gesture, Hit, ScrollMode, use_gestures, use_size};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub side: BoardSide,
    pub board: Board,
    pub onchange: Callback<Board>,
}

fn focus_cell(grid: &NodeRef, cell: usize) {
    let selector = format!("[data-hit='{}']", Hit::Tile.format_attribute(cell));
    let tile = grid.cast::<Element>().and_then(|grid| grid.query_selector(&selector).ok()?);
    tile.inspect(|tile| drop(tile.unchecked_ref::<HtmlElement>().focus()));
}

#[component]
pub fn BoardEditor(&Props { side, board, ref onchange }: &Props) -> Html {
    let app = use_app();
    let grid = use_node_ref();
    let shape = board.shape();
    let size = use_size(&grid);
    // The selection stores its board, so that any other change of the board clears it.
    let selection = use_state_eq(|| None);
    let drop_target = use_state_eq(|| None);
    let cursor = use_state_eq(|| 0);
    let selected_cell =
        selection.filter(|&(selection_board, _)| selection_board == board).map(|(_, cell): (Board, usize)| cell);
    let select_cell = {
        let selection = selection.setter();
        move |cell: Option<usize>| selection.set(cell.map(|cell| (board, cell)))
    };
    let swap = {
        let edit = onchange.reform(move |(a, b)| board.swapped(a, b));
        let select_cell = select_cell.clone();
        move |a: usize, b: usize| {
            select_cell(None);
            edit.emit((a, b));
        }
    };
    let find_cell_at = move |position: Point| {
        let x_fraction = position.x / size.width;
        let y_fraction = position.y / size.height;
        let is_inside = (0.0..1.0).contains(&x_fraction) && (0.0..1.0).contains(&y_fraction);
        is_inside.then(|| {
            (y_fraction * shape.rows() as f64) as usize * shape.columns()
                + (x_fraction * shape.columns() as f64) as usize
        })
    };
    let ongesture = {
        let select_cell = select_cell.clone();
        let swap = swap.clone();
        let drop_target = drop_target.setter();
        Callback::from(move |gesture| match gesture {
            Gesture::Tap { target: Some((_, cell)), .. } => match selected_cell {
                Some(selected_cell) => swap(selected_cell, cell),
                None if shape.distance(cell, board.blank_cell()) == 1 => swap(cell, board.blank_cell()),
                None => select_cell(Some(cell)),
            },
            Gesture::Drag { position, source: Some((_, cell)), .. } => {
                select_cell(Some(cell));
                drop_target.set(find_cell_at(position));
            }
            Gesture::Drop { position, source: Some((_, cell)) } => {
                drop_target.set(None);
                swap(cell, position.and_then(find_cell_at).unwrap_or(cell));
            }
            _ => {}
        })
    };
    use_gestures(&grid, ScrollMode::WheelOnly, ongesture);

    let onkeydown = {
        let grid = grid.clone();
        move |event: KeyboardEvent| {
            let Some((_, cell)) = Hit::from_event(&event).filter(|_| !(event.ctrl_key() || event.meta_key())) else {
                return;
            };
            let key = event.key();
            let arrow = ["ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown"].iter().position(|arrow| *arrow == key);
            let typed_tile = if key == "_" { Some(0) } else { key.parse::<u8>().ok() };
            match (arrow, typed_tile.filter(|&tile| usize::from(tile) < shape.cell_count())) {
                (Some(arrow), _) => focus_cell(&grid, shape.neighbour(cell, Move::LURD[arrow]).unwrap_or(cell)),
                (_, Some(tile)) => {
                    swap(cell, board.cell_of(tile));
                    focus_cell(&grid, (cell + 1).min(shape.cell_count() - 1));
                }
                _ if key == "Enter" && event.shift_key() => select_cell(Some(cell)),
                _ if key == "Escape" && selected_cell.is_some() => select_cell(None),
                _ => return,
            }
            event.prevent_default();
        }
    };
    let render_tile = |cell: usize| {
        let tile = board.tiles()[cell];
        let (row, column) = shape.coordinates(cell);
        let cursor = cursor.clone();
        let name = Message::new(if tile == 0 { "puzzle.blank_at" } else { "puzzle.tile_at" });
        html! {
            <button
                class={classes!((tile == 0).then_some("sl-blank"), (*drop_target == Some(cell)).then_some("sl-over"))}
                data-hit={Hit::Tile.format_attribute(cell)} aria-pressed={(selected_cell == Some(cell)).to_string()}
                aria-label={app.format_message(name.with("tile", tile).with("row", row + 1).with("column", column + 1))}
                tabindex={if cell == (*cursor).min(shape.cell_count() - 1) { "0" } else { "-1" }}
                onfocus={move |_| cursor.set(cell)}>
                if tile != 0 { {tile} }
            </button>
        }
    };
    html! {
        <div class="sl-field">
            <span>{app.translate_value("side", side)}</span>
            <div ref={grid} class="sl-board" role="group" aria-label={app.translate_value("side", side)}
                title={app.t("puzzle.hint")} {onkeydown}>
                for row in 0..shape.rows() {
                    <div>{for (0..shape.columns()).map(|column| render_tile(row * shape.columns() + column))}</div>
                }
            </div>
        </div>
    }
}
