//! The cells of a maze.

use crate::i18n::Message;
use crate::problems::text_input;
use crate::problems::text_input::normalize_char;
use crate::search::StateId;
use std::fmt;

pub const MAX_SIDE: u16 = 1024;

/// Zero-based coordinates, from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    pub x: u16,
    pub y: u16,
}

impl Cell {
    pub fn from_state(state: StateId) -> Cell {
        Cell { x: (state.0 >> 16) as u16, y: state.0 as u16 }
    }

    /// States sort by x, and then by y.
    #[inline(always)]
    pub fn state(self) -> StateId {
        StateId((u32::from(self.x) << 16 | u32::from(self.y)).into())
    }

    /// Returns the cell offset by `(dx, dy)`. Negative coordinates wrap to values outside any grid.
    #[inline(always)]
    pub fn offset(self, (dx, dy): (i16, i16)) -> Cell {
        Cell { x: self.x.wrapping_add_signed(dx), y: self.y.wrapping_add_signed(dy) }
    }

    /// Parses `text` such as `3,4`, `(3, 4)` or `3 4`.
    pub fn parse(text: &str) -> Option<Cell> {
        let parts = text
            .split(|c: char| c.is_whitespace() || ",;()[]".contains(normalize_char(c)))
            .filter(|part| !part.is_empty());
        let numbers: Vec<u16> =
            parts.take(3).map(|part| text_input::parse_u32(part)?.try_into().ok()).collect::<Option<_>>()?;
        if let [x, y] = numbers[..] { Some(Cell { x, y }) } else { None }
    }

    /// Returns the cells on the line to `end`. Consecutive cells share a side, so a wall along them has no diagonal
    /// gap.
    pub fn line_to(self, end: Cell) -> impl Iterator<Item = Cell> {
        let (dx, dy) = (u32::from(self.x.abs_diff(end.x)), u32::from(self.y.abs_diff(end.y)));
        std::iter::successors(Some(self), move |&current| {
            let (moved_x, moved_y) = (u32::from(current.x.abs_diff(self.x)), u32::from(current.y.abs_diff(self.y)));
            let is_horizontal = (2 * moved_x + 1) * dy < (2 * moved_y + 1) * dx;
            let step =
                if is_horizontal { (end.x.cmp(&current.x) as i16, 0) } else { (0, end.y.cmp(&current.y) as i16) };
            (current != end).then(|| current.offset(step))
        })
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.x, self.y)
    }
}

/// A wall, or the cost of entering a cell, from 1 to 9.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terrain(u8);

impl Terrain {
    pub const WALL: Terrain = Terrain(0);
    pub const FREE: Terrain = Terrain(1);

    /// Parses `symbol`: `#` is a wall, `.` costs 1, and a digit is the cost.
    pub fn from_char(symbol: char) -> Option<Terrain> {
        match normalize_char(symbol) {
            '#' => Some(Terrain::WALL),
            '.' => Some(Terrain::FREE),
            digit @ '1'..='9' => Some(Terrain(digit as u8 - b'0')),
            _ => None,
        }
    }

    pub fn to_char(self) -> char {
        char::from(b"#.23456789"[usize::from(self.0)])
    }

    /// Returns the cost of entering the cell, or 0 for a wall.
    #[inline(always)]
    pub fn cost(self) -> u8 {
        self.0
    }
}

/// The width and height are between 1 and [`MAX_SIDE`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    width: u16,
    height: u16,
    cells: Vec<Terrain>,
}

impl Grid {
    pub fn from_fn(width: u16, height: u16, terrain: impl FnMut(Cell) -> Terrain) -> Grid {
        let cells = (0..height).flat_map(|y| (0..width).map(move |x| Cell { x, y }));
        Grid { width, height, cells: cells.map(terrain).collect() }
    }

    pub fn width(&self) -> u16 {
        self.width
    }

    pub fn height(&self) -> u16 {
        self.height
    }

    /// Returns the cells in row-major order.
    pub fn cells(&self) -> &[Terrain] {
        &self.cells
    }

    #[inline(always)]
    pub fn contains(&self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    /// Returns the index of `cell` in [`Grid::cells`]. `cell` must be inside the grid.
    #[inline(always)]
    pub fn index(&self, cell: Cell) -> usize {
        usize::from(cell.y) * usize::from(self.width) + usize::from(cell.x)
    }

    /// Returns the terrain of `cell`. Cells outside the grid are walls.
    #[inline(always)]
    pub fn terrain(&self, cell: Cell) -> Terrain {
        if self.contains(cell) { self.cells[self.index(cell)] } else { Terrain::WALL }
    }

    /// Returns the 3×3 block centred on `cell`, or `None` if `cell` is on the border.
    #[inline(always)]
    pub(super) fn neighbourhood(&self, cell: Cell) -> Option<[&[Terrain; 3]; 3]> {
        if !(1..self.width - 1).contains(&cell.x) {
            return None;
        }
        let left = self.index(cell) - 1;
        let width = usize::from(self.width);
        let row = |first: usize| self.cells.get(first..)?.first_chunk();
        Some([row(left.wrapping_sub(width))?, row(left)?, row(left + width)?])
    }

    #[inline(always)]
    pub fn is_free(&self, cell: Cell) -> bool {
        self.terrain(cell) != Terrain::WALL
    }

    /// Returns `cell` if it is a valid start or goal: inside the grid and not a wall.
    pub fn check_endpoint(&self, cell: Cell) -> Result<Cell, Message> {
        let last = Cell { x: self.width - 1, y: self.height - 1 };
        let error = Message::new(if self.contains(cell) { "maze.in_wall" } else { "maze.outside" });
        if self.is_free(cell) { Ok(cell) } else { Err(error.with("cell", cell).with("last", last)) }
    }

    pub(super) fn set(&mut self, cell: Cell, terrain: Terrain) {
        if self.contains(cell) {
            let index = self.index(cell);
            self.cells[index] = terrain;
        }
    }

    pub(super) fn max_cost(&self) -> u8 {
        self.cells.iter().map(|terrain| terrain.0).fold(1, u8::max)
    }
}
