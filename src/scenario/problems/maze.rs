//! JSON for a maze, whose grid is a list of text rows.

use super::{JsonCodec, JsonCursor, ReadResult};
use crate::i18n::Message;
use crate::problems::maze::{Cell, Connectivity, Grid, MAX_SIDE, Maze, MoveOrder, Terrain};
use crate::scenario::json_cursor::excerpt;
use serde::Serialize;
use std::rc::Rc;

fn read_grid(field: JsonCursor) -> ReadResult<Grid> {
    let mut width = None;
    let rows = field.read_array(MAX_SIDE.into(), |row| {
        let symbols = row.as_str()?.chars().take(usize::from(MAX_SIDE) + 1).enumerate();
        let symbol_error = |index: usize, symbol| {
            row.custom_error(Message::new("maze.bad_mark").with("found", symbol).count(index + 1))
        };
        let cells: Vec<Terrain> = symbols
            .map(|(index, symbol)| Terrain::from_char(symbol).ok_or_else(|| symbol_error(index, symbol)))
            .collect::<ReadResult<_>>()?;
        if !(1..=MAX_SIDE.into()).contains(&cells.len()) {
            return Err(row.custom_error(Message::new("maze.sides").count(MAX_SIDE)));
        }
        let expected_width = *width.get_or_insert(cells.len());
        if cells.len() != expected_width {
            return Err(
                row.custom_error(Message::new("maze.ragged").count(cells.len()).with("expected", expected_width))
            );
        }
        Ok(cells)
    })?;
    let width = width.ok_or_else(|| field.custom_error(Message::new("maze.sides").count(MAX_SIDE)))?;
    Ok(Grid::from_fn(width as u16, rows.len() as u16, |cell| rows[usize::from(cell.y)][usize::from(cell.x)]))
}

/// Reads a start or goal in `grid`, given as `[x, y]` or as a cell name.
fn read_endpoint(field: JsonCursor, grid: &Grid) -> ReadResult<Cell> {
    let text = field.value.as_str().map_or_else(|| field.value.to_string(), String::from);
    let cell = Cell::parse(&text)
        .ok_or_else(|| field.custom_error(Message::new("maze.bad_cell").with("found", excerpt(&text))))?;
    grid.check_endpoint(cell).map_err(|message| field.custom_error(message))
}

fn read_move_order(field: JsonCursor) -> ReadResult<MoveOrder> {
    let text = field.as_str()?;
    MoveOrder::parse(text)
        .ok_or_else(|| field.custom_error(Message::new("grid.invalid_move_order").with("found", excerpt(text))))
}

#[derive(Serialize)]
#[serde(tag = "kind", rename = "maze")]
struct MazeJson {
    #[serde(rename = "rows")]
    rows: Vec<String>,
    #[serde(rename = "start", skip_serializing_if = "Option::is_none")]
    start: Option<[u16; 2]>,
    #[serde(rename = "goal", skip_serializing_if = "Option::is_none")]
    goal: Option<[u16; 2]>,
    #[serde(rename = "moves")]
    move_count: usize,
    #[serde(rename = "move_order", skip_serializing_if = "Option::is_none")]
    move_order: Option<String>,
}

impl JsonCodec for Maze {
    const FIELDS: &'static [&'static str] = &["kind", "rows", "start", "goal", "moves", "move_order"];

    fn read(field: JsonCursor) -> ReadResult<Maze> {
        let grid = read_grid(field.require_field("rows")?)?;
        let moves = field.read_optional("moves", |field| match field.as_u32()? {
            4 => Ok(Connectivity::Four),
            8 => Ok(Connectivity::Eight),
            found => Err(field.custom_error(Message::new("maze.bad_moves").with("found", found))),
        })?;
        let [start, goal] = ["start", "goal"].map(|key| field.read_optional(key, |field| read_endpoint(field, &grid)));
        let connectivity = moves.unwrap_or(Connectivity::Four);
        let move_order = field.read_optional("move_order", read_move_order)?.unwrap_or_default();
        Ok(Maze { grid: Rc::new(grid), start: start?, goal: goal?, connectivity, move_order })
    }

    fn to_json(&self) -> impl Serialize {
        let rows = self.grid.cells().chunks(self.grid.width().into());
        MazeJson {
            rows: rows.map(|row| row.iter().map(|terrain| terrain.to_char()).collect()).collect(),
            start: self.start.map(|cell| [cell.x, cell.y]),
            goal: self.goal.map(|cell| [cell.x, cell.y]),
            move_count: self.connectivity.count(),
            move_order: (self.move_order != MoveOrder::default()).then(|| self.move_order.to_string()),
        }
    }
}
