//! Reads mazes and sliding puzzles that are written as nested lists or as lists of strings.

use super::names::{has_word, is_graph_name, is_maze_name};
use super::value::{ParseResult, Value, ValueKind, create_error};
use super::variable::Variable;
use super::{MAX_CANDIDATES, VariableInfo, create_variable_choice};
use crate::i18n::Message;
use crate::import::board::create_puzzle_reading;
use crate::import::column_kind::ColumnKind;
use crate::import::common::{InputFormat, Warnings};
use crate::import::maze::{GridRow, read_grid};
use crate::import::reader::{Choice, Content, Reading, Support};
use crate::problems::AnyProblem;
use crate::problems::maze::{Cell, Maze};
use crate::problems::puzzle::Board;

/// The most tiles that are tried as a board.
const MAX_TILE_COUNT: usize = 144;

/// Returns the rows of `value` if it is a list of strings, a list of lists of symbols, or a string of several lines.
pub fn to_grid_rows(value: &Value) -> Option<Vec<GridRow>> {
    if let ValueKind::Text(text) = &value.kind {
        let lines = (value.line as usize..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
        let indent = lines.clone().map(|(_, line)| line.len() - line.trim_start_matches(' ').len()).min()?;
        let rows: Vec<GridRow> = lines.map(|(number, line)| (number, line[indent..].chars().collect())).collect();
        return (rows.len() > 1).then_some(rows);
    }
    let to_row = |row: &Value| {
        let symbols = match &row.kind {
            ValueKind::Text(text) => text.chars().collect(),
            _ => row.items()?.iter().map(|cell| cell.as_scalar()?.parse().ok()).collect::<Option<Vec<char>>>()?,
        };
        Some((row.line as usize, symbols))
    };
    value.items().filter(|rows| rows.len() > 1)?.iter().map(to_row).collect()
}

/// Returns the board that `variable` holds as rows of tiles or, if its name says that it is one, as a flat list.
pub fn to_board(variable: &Variable, is_endpoint: bool) -> Option<Board> {
    let is_named = is_endpoint || has_word(&variable.name, "board puzzle state tiles");
    let rows = variable.value.items().filter(|rows| rows.len() <= MAX_TILE_COUNT && !is_graph_name(&variable.name))?;
    let format_tile = |tile: &Value| {
        let tile = tile.as_scalar().filter(|tile| tile.len() < 5)?;
        Some(if matches!(tile.trim(), "" | "None" | "null" | "-1") { "0" } else { tile }.to_string())
    };
    let format_row =
        |row: &[Value]| Some(row.iter().take(MAX_TILE_COUNT).map(format_tile).collect::<Option<Vec<_>>>()?.join(" "));
    let text = match format_row(rows) {
        Some(text) if is_named => text,
        _ => rows.iter().map(|row| format_row(row.items()?)).collect::<Option<Vec<_>>>()?.join("\n"),
    };
    Board::parse(&text, None).ok().filter(|board| board.shape().cell_count() >= if is_named { 4 } else { 9 })
}

/// Returns one reading for each pair of a board that could be the start and one that could be the goal.
pub fn read_boards(infos: &[VariableInfo]) -> Vec<Reading> {
    let boards =
        infos.iter().filter(|info| info.is_board).filter_map(|info| Some((info, to_board(info.variable, true)?)));
    let (mut goals, mut starts): (Vec<_>, Vec<_>) =
        boards.partition(|(info, _)| has_word(&info.variable.name, "goal target final end solved 目标"));
    if starts.is_empty() {
        // A goal alone is no problem.
        goals.clear();
    } else if starts.iter().any(|(info, _)| info.endpoint.is_some()) {
        starts.retain(|(info, _)| info.endpoint.is_some());
    }
    if let Some((excess, _)) = starts.get(MAX_CANDIDATES).or(goals.get(MAX_CANDIDATES)) {
        return vec![Reading::new(InputFormat::Board, Err(excess.create_excess_error()))];
    }
    let mut readings = Vec::new();
    for (start_info, start) in &starts {
        let mut matching: Vec<_> = goals.iter().filter(|(_, goal)| goal.shape() == start.shape()).map(Some).collect();
        if matching.is_empty() {
            matching.push(None);
        }
        for goal in &matching {
            let mut reading = create_puzzle_reading(*start, goal.map(|(_, goal)| *goal), Warnings::default());
            reading.support = Support::Consistent;
            if let Err(error) =
                start_info.variable.check_literal().and(goal.map_or(Ok(()), |(info, _)| info.variable.check_literal()))
            {
                reading.content = Err(error);
            }
            if starts.len() > 1 {
                reading =
                    reading.with_choice(create_variable_choice("start", "import.code.start_choice", &start_info.id));
            }
            if let Some((goal_info, _)) = goal.filter(|_| matching.len() > 1) {
                reading = reading.with_choice(create_variable_choice("goal", "import.code.goal_choice", &goal_info.id));
            }
            readings.push(reading);
        }
    }
    readings
}

/// Returns the line and the two coordinates of the start or the goal, if the variables agree on them.
fn find_coordinates(infos: &[VariableInfo], kind: ColumnKind) -> Option<(u32, [u16; 2])> {
    let to_coordinates = |info: &VariableInfo| match info.variable.value.as_scalars()?[..] {
        [first, second] => Some((info.variable.value.line, [first.parse().ok()?, second.parse().ok()?])),
        _ => None,
    };
    let mut points = infos.iter().filter(|info| info.endpoint == Some(kind)).filter_map(to_coordinates);
    points.next().filter(|first| points.all(|other| other.1 == first.1))
}

fn set_endpoints(mut maze: Maze, points: [Option<(u32, [u16; 2])>; 2], is_row_first: bool) -> ParseResult<Maze> {
    for (endpoint, point) in [&mut maze.start, &mut maze.goal].into_iter().zip(points) {
        let Some((line, [first, second])) = point else { continue };
        let cell = if is_row_first { Cell { x: second, y: first } } else { Cell { x: first, y: second } };
        if !maze.grid.is_free(cell) {
            return Err(create_error(
                line,
                Message::new("import.code.blocked_cell").with("cell", format!("({first}, {second})")),
            ));
        }
        *endpoint = Some(cell);
    }
    Ok(maze)
}

/// Returns the readings of the grid in `info`, with the start and goal that other variables give as `(row, column)`.
pub fn read_maze(info: &VariableInfo, infos: &[VariableInfo], is_requested: bool) -> Vec<Reading> {
    let rows = to_grid_rows(&info.variable.value).unwrap_or_default();
    let is_named = is_maze_name(&info.variable.name);
    let mut readings = read_grid(&rows, &Warnings::default(), is_requested || is_named);
    if readings.is_empty() {
        return readings;
    }
    if is_named && readings.iter().all(|reading| reading.support == Support::OnRequest) {
        readings.iter_mut().for_each(|reading| reading.support = Support::Consistent);
    }
    let points = [ColumnKind::From, ColumnKind::To].map(|kind| find_coordinates(infos, kind));
    let mut result = Vec::new();
    for mut reading in readings {
        reading.support = reading.support.min(Support::Consistent);
        reading.content = info.variable.check_literal().and(reading.content);
        let Ok(Content::Problem(AnyProblem::Maze(maze), warnings)) = &reading.content else {
            result.push(reading);
            continue;
        };
        let [row_first, x_first] = [true, false].map(|is_row_first| {
            let maze = set_endpoints(Maze::clone(maze), points, is_row_first);
            Reading { content: maze.map(|maze| Content::Problem(maze.into(), warnings.clone())), ..reading.clone() }
        });
        result.push(row_first);
        if points.iter().flatten().any(|(_, [first, second])| first != second) {
            result.push(
                x_first
                    .with_choice(Choice::new("x_y", Message::new("import.code.x_y")))
                    .with_support(Support::OnRequest),
            );
        }
    }
    // The digit under the start or the goal is not the wall.
    if result.iter().any(|reading| reading.content.is_ok() && reading.support != Support::OnRequest) {
        result.retain(|reading| reading.content.is_ok());
    }
    result
}
