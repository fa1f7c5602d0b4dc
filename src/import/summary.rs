//! The summary of an import, as rows of a heading's locale key and a message.

use crate::i18n::{Message, format_count};
use crate::import::common::{GraphBuilder, InputFormat};
use crate::problems::maze::{Connectivity, Maze, Terrain};
use crate::problems::puzzle::Puzzle;

pub type Summary = Vec<(&'static str, Message)>;

pub fn summarize_maze(maze: &Maze) -> Summary {
    let free_count = maze.grid.cells().iter().filter(|&&terrain| terrain != Terrain::WALL).count();
    let size = Message::new("import.maze_size").with("width", maze.grid.width()).with("height", maze.grid.height());
    let moves = if maze.connectivity == Connectivity::Eight { "import.eight_moves" } else { "import.four_moves" };
    vec![("import.cells", size.count(free_count)), ("import.moves", Message::new(moves))]
}

pub fn summarize_puzzle(puzzle: &Puzzle) -> Summary {
    let shape = puzzle.start.shape();
    vec![("import.cells", Message::verbatim(format!("{} × {}", shape.rows(), shape.columns())))]
}

pub fn summarize_edges(builder: &GraphBuilder) -> Summary {
    let edges = &builder.graph.edges;
    let direction = match edges.iter().filter(|edge| edge.is_directed).count() {
        0 => Message::new("import.all_two_way"),
        directed_count if directed_count == edges.len() => Message::new("import.all_one_way"),
        directed_count => Message::new("import.some_one_way").count(directed_count),
    };
    let costs = edges.iter().map(|edge| edge.cost);
    let range = costs.clone().min().zip(costs.max()).map(|(min_cost, max_cost)| {
        let default_source = Message::new(if builder.format == InputFormat::Matrix {
            "import.origin.cells"
        } else {
            "import.origin.roads"
        });
        let range = Message::new("import.cost_range").with("least", min_cost).with("most", max_cost);
        ("import.costs", range.with_message("origin", builder.cost_source.clone().unwrap_or(default_source)))
    });
    let vertices = ("import.cities", Message::verbatim(format_count(builder.graph.vertices.len() as u64)));
    let count = Message::new("import.road_count").count(edges.len()).with_message("direction", direction);
    [vertices, ("import.roads", count)].into_iter().chain(range).collect()
}

fn describe_coverage(count: usize, source: &Option<Message>, empty_key: &'static str) -> Message {
    let source = source.clone().unwrap_or(Message::new("import.origin.beside"));
    Message::new(if count == 0 { empty_key } else { "import.for_cities" }).count(count).with_message("origin", source)
}

pub fn summarize_h(builder: &GraphBuilder) -> (&'static str, Message) {
    (
        "import.h",
        describe_coverage(
            builder.graph.vertex_ids().filter(|&id| builder.has_h(id)).count(),
            &builder.h_source,
            "import.no_h",
        ),
    )
}

pub fn summarize_positions(builder: &GraphBuilder) -> (&'static str, Message) {
    let positioned_count = builder.graph.vertices.iter().filter(|vertex| vertex.position.is_some()).count();
    ("import.positions", describe_coverage(positioned_count, &builder.position_source, "import.laid_out"))
}
