//! Parses a Moving AI benchmark map as a maze with eight moves and no corner cutting.

use crate::import::common::{InputFormat, ParseError, ParseErrorKind, Warnings, at_line, content_lines};
use crate::import::reader::{Content, Reader, Reading, Source};
use crate::problems::maze::{Connectivity, Grid, MAX_SIDE, Maze, Terrain};
use crate::problems::text_input;
use std::rc::Rc;

fn is_map(text: &str) -> bool {
    content_lines(text).next().is_some_and(|(_, line)| line.split_whitespace().eq(["type", "octile"]))
}

/// Returns `true` if `text` is a `.scen` file, which lists the problems for a map.
fn is_problem_list(text: &str) -> bool {
    let mut lines = content_lines(text).map(|(_, line)| line);
    lines.next().is_some_and(|line| line.starts_with("version"))
        && lines.next().is_some_and(|line| line.contains(".map"))
}

/// Water cannot be entered from land, so it is a wall like trees.
fn parse_terrain(symbol: char) -> Result<Terrain, ParseErrorKind> {
    match symbol {
        '.' | 'G' | 'S' => Ok(Terrain::FREE),
        '@' | 'O' | 'T' | 'W' => Ok(Terrain::WALL),
        _ => Err(ParseErrorKind::Unsupported(symbol.into())),
    }
}

fn read_map(text: &str) -> Result<Maze, ParseError> {
    let mut lines = content_lines(text).skip(1);
    let header: Vec<(usize, &str)> = lines.by_ref().take_while(|&(_, line)| line != "map").take(8).collect();
    let parse_side = |key: &'static str| {
        let (line_number, value) = header
            .iter()
            .find_map(|&(line_number, line)| Some((line_number, line.strip_prefix(key)?)))
            .ok_or(ParseErrorKind::MissingField(key))?;
        let side = text_input::parse_u32(value).and_then(|side| u16::try_from(side).ok());
        side.filter(|side| (1..=MAX_SIDE).contains(side))
            .ok_or_else(|| at_line(line_number)(ParseErrorKind::InvalidMazeSize(MAX_SIDE)))
    };
    let height = parse_side("height")?;
    let width = parse_side("width")?;
    let expected = usize::from(width);
    let mut cells = Vec::new();
    for _ in 0..height {
        let (line_number, row) = lines.next().ok_or(ParseErrorKind::UnexpectedEnd)?;
        let found = row.chars().count();
        if found != expected {
            return Err(at_line(line_number)(ParseErrorKind::WidthMismatch { found, expected }));
        }
        for symbol in row.chars() {
            cells.push(parse_terrain(symbol).map_err(at_line(line_number))?);
        }
    }
    if let Some((line_number, line)) = lines.next() {
        return Err(at_line(line_number)(ParseErrorKind::Unsupported(line.into())));
    }
    let grid = Grid::from_fn(width, height, |cell| cells[usize::from(cell.y) * expected + usize::from(cell.x)]);
    Ok(Maze {
        grid: Rc::new(grid),
        start: None,
        goal: None,
        connectivity: Connectivity::Eight,
        move_order: Default::default(),
    })
}

pub struct MovingAiReader;

impl Reader for MovingAiReader {
    fn has_signature(&self, text: &str) -> bool {
        is_map(text) || is_problem_list(text)
    }

    fn read(&self, source: &Source) -> Vec<Reading> {
        let maze = if is_map(source.text) { read_map(source.text) } else { Err(ParseErrorKind::ProblemList.into()) };
        vec![Reading::new(InputFormat::MovingAi, maze.map(|maze| Content::Problem(maze.into(), Warnings::default())))]
    }
}
