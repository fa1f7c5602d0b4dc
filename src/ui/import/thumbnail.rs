//! A thumbnail of the graph, maze or puzzle in the import preview.

use crate::layout::{Point, Rect, Size};
use crate::problems::AnyProblem;
use crate::problems::puzzle::Puzzle;
use crate::ui::context::use_app;
use crate::ui::graph::render_static_graph;
use crate::ui::problems::render_maze_thumbnail;
use crate::ui::puzzle::{board_size, render_board};
use crate::ui::svg;
use crate::ui::widgets::render_placeholder;
use yew::prelude::*;

const SIZE: Size = Size::new(340.0, 230.0);
/// The limit on vertices plus edges. A larger graph takes too long to lay out and render for a thumbnail.
const MAX_ELEMENTS: usize = 20_000;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub problem: AnyProblem,
}

/// Renders the start board and the goal board, with an arrow between them.
fn render_puzzle(puzzle: &Puzzle) -> (Rect, Html) {
    let size = board_size(puzzle.start.shape());
    let offset = Point::new(size.width / 2.0 + 12.0, 0.0);
    let content = html! {
        <>
            <g transform={svg::format_translate(offset * -1.0)}>{render_board(&puzzle.start, None, 1.0)}</g>
            {svg::render_text("sl-operator", Point::default(), "→")}
            <g transform={svg::format_translate(offset)}>{render_board(&puzzle.goal, None, 1.0)}</g>
        </>
    };
    (Rect::from_center_size(Point::default(), Size::new(2.0 * size.width + 24.0, size.height)).inflate(10.0), content)
}

#[component]
pub fn Thumbnail(Props { problem }: &Props) -> Html {
    let app = use_app();
    let thumbnail = use_memo(problem.clone(), |problem| match problem {
        AnyProblem::Maze(maze) => Some(render_maze_thumbnail(maze, SIZE)),
        AnyProblem::Puzzle(puzzle) => Some(render_puzzle(puzzle)),
        problem => {
            let graph = problem.graph()?;
            (graph.vertices.len() + graph.edges.len() <= MAX_ELEMENTS).then(|| {
                (Rect { min: Point::default(), max: SIZE.half() * 2.0 }, render_static_graph(graph, None, &[], SIZE))
            })
        }
    });
    let Some((bounds, content)) = &*thumbnail else { return render_placeholder() };
    html! {
        <svg class="sl-drawing sl-thumbnail" viewBox={svg::format_view_box(bounds.size())} role="img"
            aria-label={app.translate_value("problem", problem.kind())}>
            <g transform={svg::format_translate(bounds.min * -1.0)}>{content.clone()}</g>
        </svg>
    }
}
