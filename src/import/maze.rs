//! Reads a maze that is drawn in characters, or given as a grid of 0 and 1.

use super::reader::{Choice, Content, Reader, Reading, Source, Support};
use crate::i18n::Message;
use crate::import::common::{InputFormat, ParseError, ParseErrorKind, Warnings, at_line, numbered_lines};
use crate::problems::maze::{Cell, Connectivity, Grid, MAX_SIDE, Maze, Terrain};
use crate::problems::text_input::{normalize_char, parse_u32};
use std::rc::Rc;

const WALL_SYMBOLS: [char; 5] = ['#', '%', '█', '■', 'X'];
const START_SYMBOLS: [char; 3] = ['S', 'A', 'P'];
const GOAL_SYMBOLS: [char; 3] = ['G', 'B', 'E'];
const SEPARATORS: [char; 4] = [' ', ',', ';', '\t'];
/// The maximum number of title and size lines above the grid.
const MAX_HEADER_LINES: usize = 4;

/// The symbols of one row, with its line number.
pub type GridRow = (usize, Vec<char>);

/// What the symbols of a grid mean.
#[derive(Clone, Copy, PartialEq)]
enum Legend {
    /// Walls are drawn, and a digit is a terrain's cost.
    Drawn,
    /// `P` is the start and a single `.` is the goal. Ghosts and capsules are free cells.
    Pacman,
    Binary {
        wall: char,
    },
}

enum CellKind {
    Terrain(Terrain),
    Start,
    Goal,
}

fn is_marker(symbol: char) -> bool {
    START_SYMBOLS.contains(&symbol) || GOAL_SYMBOLS.contains(&symbol)
}

impl Legend {
    fn classify(self, symbol: char) -> Option<CellKind> {
        Some(match (self, symbol) {
            (Legend::Binary { wall }, '0' | '1') => {
                CellKind::Terrain(if symbol == wall { Terrain::WALL } else { Terrain::FREE })
            }
            (Legend::Pacman, '.') => CellKind::Goal,
            (Legend::Pacman, 'G' | 'o' | '1'..='4') => CellKind::Terrain(Terrain::FREE),
            _ if START_SYMBOLS.contains(&symbol) => CellKind::Start,
            _ if GOAL_SYMBOLS.contains(&symbol) => CellKind::Goal,
            (Legend::Binary { .. }, _) => return None,
            _ if WALL_SYMBOLS.contains(&symbol) => CellKind::Terrain(Terrain::WALL),
            (_, ' ' | '.' | '_' | '·' | '□' | '0' | '1') => CellKind::Terrain(Terrain::FREE),
            _ => CellKind::Terrain(Terrain::from_char(symbol)?),
        })
    }
}

/// Builds the maze in `rows`. In a drawing, a short row ends in free cells, since editors remove trailing spaces.
fn build_maze(rows: &[GridRow], legend: Legend) -> Result<Maze, ParseError> {
    let width = rows.iter().map(|(_, symbols)| symbols.len()).max().unwrap_or_default();
    if let Some((line, _)) = rows
        .iter()
        .enumerate()
        .find_map(|(y, row)| (y.max(row.1.len().saturating_sub(1)) >= MAX_SIDE.into()).then_some(row))
    {
        return Err(at_line(*line)(ParseErrorKind::InvalidMazeSize(MAX_SIDE)));
    }
    let allows_short_rows = rows.iter().any(|(_, symbols)| symbols.contains(&' '));
    let mut cells = vec![Terrain::FREE; width * rows.len()];
    let mut starts = Vec::new();
    let mut goals = Vec::new();
    for (y, (line, symbols)) in rows.iter().enumerate() {
        let expected = rows[0].1.len();
        if symbols.len() != expected && !allows_short_rows {
            let message = Message::new("import.maze.row_width").count(symbols.len()).with("expected", expected);
            return Err(at_line(*line)(ParseErrorKind::FormatSpecific(message)));
        }
        for (x, &symbol) in symbols.iter().enumerate() {
            let cell = Cell { x: x as u16, y: y as u16 };
            match legend.classify(symbol) {
                Some(CellKind::Terrain(terrain)) => cells[y * width + x] = terrain,
                Some(CellKind::Start) => starts.push((*line, cell)),
                Some(CellKind::Goal) => goals.push((*line, cell)),
                None => {
                    let message = Message::new("import.maze.symbol").with("symbol", symbol).with("column", x + 1);
                    return Err(at_line(*line)(ParseErrorKind::FormatSpecific(message)));
                }
            }
        }
    }
    let second_goal_key = if legend == Legend::Pacman { "import.maze.second_food" } else { "import.maze.second_goal" };
    for (markers, key) in [(&starts, "import.maze.second_start"), (&goals, second_goal_key)] {
        if let Some(&(line, _)) = markers.get(1) {
            return Err(at_line(line)(ParseErrorKind::FormatSpecific(Message::new(key))));
        }
    }
    let grid =
        Grid::from_fn(width as u16, rows.len() as u16, |cell| cells[usize::from(cell.y) * width + usize::from(cell.x)]);
    let [start, goal] = [starts, goals].map(|markers| markers.first().map(|&(_, cell)| cell));
    Ok(Maze { grid: Rc::new(grid), start, goal, connectivity: Connectivity::Four, move_order: Default::default() })
}

fn count_symbols(rows: &[GridRow], predicate: impl Fn(char) -> bool) -> usize {
    rows.iter().flat_map(|(_, symbols)| symbols).filter(|&&symbol| predicate(symbol)).count()
}

/// Returns `true` if `rows` could be the adjacency matrix of an undirected graph.
fn is_symmetric_matrix(rows: &[GridRow]) -> bool {
    let symbol_at = |row: usize, column: usize| rows[row].1[column];
    let is_symmetric_row = |row: usize| (0..row).all(|column| symbol_at(row, column) == symbol_at(column, row));
    rows.iter().all(|(_, symbols)| symbols.len() == rows.len())
        && (0..rows.len()).all(|row| symbol_at(row, row) == '0' && is_symmetric_row(row))
}

/// Returns `true` if the outer cells of `rows` are all 1, apart from the start and the goal.
fn has_border_of_ones(rows: &[GridRow]) -> bool {
    let is_wall = |symbol: &char| *symbol != '0';
    let is_outer_row = |index: usize| index == 0 || index + 1 == rows.len();
    rows.iter().enumerate().all(|(index, (_, symbols))| {
        symbols.iter().all(is_wall)
            || !is_outer_row(index) && symbols.first().into_iter().chain(symbols.last()).all(is_wall)
    })
}

/// Returns `true` if the start or the goal of `maze` has no free neighbour.
fn has_enclosed_endpoint(maze: &Maze) -> bool {
    let is_enclosed = |cell: Cell| {
        [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter().all(|offset| !maze.grid.is_free(cell.offset(offset)))
    };
    maze.start.into_iter().chain(maze.goal).any(is_enclosed)
}

/// Returns the readings of `rows` as a maze, or nothing if they do not resemble one and `is_requested` is `false`.
///
/// `warnings` are attached to each reading. A grid of 0 and 1 has two readings, since either digit may be the wall.
pub fn read_grid(rows: &[GridRow], warnings: &Warnings, is_requested: bool) -> Vec<Reading> {
    let create_reading = |maze: Result<Maze, ParseError>, support| {
        let content = maze.map(|maze| Content::Problem(maze.into(), warnings.clone()));
        Reading::new(InputFormat::Maze, content).with_support(support)
    };
    let cell_count = count_symbols(rows, |_| true);
    let marker_count = count_symbols(rows, is_marker);
    let digit_count = count_symbols(rows, |symbol| matches!(symbol, '0' | '1'));
    if digit_count + marker_count == cell_count && digit_count > 0 && marker_count <= 2 {
        let is_large_enough = rows.len() >= 3 && rows[0].1.len() >= 3;
        let mazes = ['1', '0'].map(|wall| build_maze(rows, Legend::Binary { wall }));
        if !is_requested && (!is_large_enough || marker_count == 0 && mazes[0].is_err()) {
            return Vec::new();
        }
        let support = match marker_count {
            0 if is_symmetric_matrix(rows) => Support::OnRequest,
            2 => Support::Confirmed,
            _ => Support::Consistent,
        };
        let is_enclosed = mazes.each_ref().map(|maze| maze.as_ref().is_ok_and(has_enclosed_endpoint));
        let excludes_zero_walls = has_border_of_ones(rows) || is_enclosed == [false, true];
        let supports = [
            if is_enclosed == [true, false] && !excludes_zero_walls { Support::OnRequest } else { support },
            if excludes_zero_walls { Support::OnRequest } else { support },
        ];
        let create_choice = |wall: char| {
            Choice::new(format!("wall:{wall}"), Message::new("import.maze.wall_digit").with("digit", wall))
        };
        let readings = mazes.into_iter().zip(supports).zip(['1', '0']);
        return readings
            .map(|((maze, support), wall)| create_reading(maze, support).with_choice(create_choice(wall)))
            .collect();
    }
    let drawn_count =
        count_symbols(rows, |symbol| WALL_SYMBOLS.contains(&symbol) || matches!(symbol, '.' | '_' | '·' | '□'));
    let visible_count = count_symbols(rows, |symbol| symbol != ' ');
    if rows.is_empty()
        || !is_requested && (rows.len() < 2 || 3 * drawn_count < 2 * (visible_count - marker_count).max(3))
    {
        return Vec::new();
    }
    let is_pacman = count_symbols(rows, |symbol| symbol == 'P') > 0 && count_symbols(rows, |symbol| symbol == '%') > 0;
    vec![create_reading(build_maze(rows, if is_pacman { Legend::Pacman } else { Legend::Drawn }), Support::Consistent)]
}

/// Returns the symbols of `line` if each stands alone between separators. An empty cell of a spreadsheet is a space.
fn split_separated_cells(line: &str) -> Option<Vec<char>> {
    let separator = SEPARATORS[1..].iter().copied().find(|&separator| line.contains(separator));
    let cells: Vec<&str> = match separator {
        Some(separator) => line.split(separator).map(|cell| cell.trim().trim_matches('"')).collect(),
        None => line.split_whitespace().collect(),
    };
    let to_symbol = |cell: &str| if cell.is_empty() { Some(' ') } else { cell.parse().ok() };
    cells.into_iter().map(to_symbol).collect()
}

/// Returns `true` if `line` has a word of two or more letters that are not symbols of a maze.
fn is_title(line: &str) -> bool {
    line.chars().filter(|&symbol| symbol.is_alphabetic() && Legend::Pacman.classify(symbol).is_none()).count() >= 2
}

/// Returns the numbers of `line` if it could state the size of the grid below it.
fn parse_size_line(line: &str) -> Option<Vec<u32>> {
    let numbers =
        line.split(SEPARATORS).filter(|word| !word.is_empty()).take(3).map(parse_u32).collect::<Option<Vec<_>>>()?;
    let is_row_of_digits = line.chars().all(|symbol| matches!(symbol, '0' | '1') || SEPARATORS.contains(&symbol));
    // `11` and `10 10` are sizes, while `1110111` and `0 1` are rows.
    let is_plausible = |number: &u32| (2..=MAX_SIDE.into()).contains(number);
    let is_short = numbers.len() == 2 || line.trim().len() <= 2 || !is_row_of_digits;
    (numbers.len() <= 2 && numbers.iter().all(is_plausible) && is_short).then_some(numbers)
}

pub struct MazeReader;

impl Reader for MazeReader {
    fn read(&self, source: &Source) -> Vec<Reading> {
        let is_blank = |line: &str| line.chars().all(|symbol| SEPARATORS.contains(&symbol));
        // Text that is too long or too wide for a maze is cut just past the limit, where it gets its error.
        let max_line_length = 4 * usize::from(MAX_SIDE) + 4;
        let mut lines: Vec<(usize, String)> = numbered_lines(source.text)
            .skip_while(|(_, line)| is_blank(line))
            .filter(|(_, line)| !line.is_empty())
            .take(usize::from(MAX_SIDE) + MAX_HEADER_LINES + 1)
            .map(|(number, line)| (number, line.chars().take(max_line_length).map(normalize_char).collect()))
            .collect();
        while lines.pop_if(|(_, line)| is_blank(line)).is_some() {}

        let mut warnings = Warnings::default();
        let title_count = lines.iter().take(MAX_HEADER_LINES - 1).take_while(|(_, line)| is_title(line)).count();
        for (number, title) in lines.drain(..title_count) {
            warnings.add_skipped_line(number, &title);
        }
        let size = lines.first().and_then(|(_, line)| parse_size_line(line));
        let lines = &lines[usize::from(size.is_some())..];
        let separated: Option<Vec<GridRow>> =
            lines.iter().map(|(number, line)| Some((*number, split_separated_cells(line)?))).collect();
        // Spaces beyond the last visible column are padding.
        let visible_width = lines.iter().map(|(_, line)| line.trim_end().chars().count()).max().unwrap_or_default();
        let split_characters = |(number, line): &(usize, String)| (*number, line.chars().take(visible_width).collect());
        let rows = separated.unwrap_or_else(|| lines.iter().map(split_characters).collect());
        let height = rows.len() as u32;
        let width = rows.iter().map(|(_, symbols)| symbols.len() as u32).max().unwrap_or_default();
        let matches_size = |size: &Vec<u32>| *size == [height, width] || *size == [width, height] || *size == [height];
        if !size.as_ref().is_none_or(matches_size) {
            return Vec::new();
        }
        read_grid(&rows, &warnings, source.is_requested(InputFormat::Maze))
    }
}
