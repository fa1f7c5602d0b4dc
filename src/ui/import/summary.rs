//! The import summary: facts about the parsed input, warnings with their fixes, and the start and goal selectors.

use super::callbacks::import_callback;
use super::thumbnail::Thumbnail;
use crate::i18n::Message;
use crate::import::common::{Warning, WarningKind};
use crate::import::{EdgeDirection, ImportOptions, ImportResult};
use crate::problems::graph::{Graph, VertexId};
use crate::problems::maze::{Cell, Maze};
use crate::problems::puzzle::{Board, Puzzle};
use crate::problems::{AnyProblem, Heuristic};
use crate::scenario::Scenario;
use crate::search::Named;
use crate::state::import::{ImportAction, PreviewState};
use crate::ui::context::AppContext;
use crate::ui::graph::render_vertex_select;
use crate::ui::widgets::{Field, Severity, render_callout, render_checkbox, render_select};
use std::rc::Rc;
use yew::prelude::*;

fn render_option(
    app: &AppContext,
    preview: &PreviewState,
    label: &'static str,
    is_on: bool,
    toggled: ImportOptions,
) -> Html {
    render_checkbox(app.t(label), is_on, import_callback(app, preview, move |_| ImportAction::SetOptions(toggled)))
}

fn render_warning(app: &AppContext, preview: &PreviewState, warning: &Warning) -> Html {
    let options = preview.options;
    let is_undirected = options.direction == EdgeDirection::Undirected;
    let direction = if is_undirected { EdgeDirection::AsWritten } else { EdgeDirection::Undirected };
    let fix = match warning.kind {
        WarningKind::Asymmetric | WarningKind::UnmergedArcs => {
            Some(("import.make_two_way", is_undirected, ImportOptions { direction, ..options }))
        }
        WarningKind::DuplicateEdge => Some((
            "import.merge_roads",
            options.merges_duplicate_edges,
            ImportOptions { merges_duplicate_edges: !options.merges_duplicate_edges, ..options },
        )),
        WarningKind::SimilarNames => Some((
            "import.merge_names",
            options.merges_names,
            ImportOptions { merges_names: !options.merges_names, ..options },
        )),
        _ => None,
    };
    let severity = if warning.kind.is_likely_error() && !fix.is_some_and(|(_, is_on, _)| is_on) {
        Severity::Warning
    } else {
        Severity::Info
    };
    let fix = fix.map(|(label, is_on, toggled)| render_option(app, preview, label, is_on, toggled));
    html! {
        <li key={warning.kind.name()}>
            {render_callout(severity, html!(<><p>{app.render_message(&warning.message())}</p>{fix}</>))}
        </li>
    }
}

fn render_graph_options(app: &AppContext, preview: &PreviewState, result: &ImportResult, graph: &Rc<Graph>) -> Html {
    let options = preview.options;
    let render_endpoint = |label, selected: &[VertexId], action: fn(String) -> ImportAction| {
        let callback_graph = graph.clone();
        render_vertex_select(
            app,
            graph,
            label,
            selected,
            import_callback(app, preview, move |vertex| action(callback_graph.vertex(vertex).name.clone())),
        )
    };
    let directions = EdgeDirection::all().iter().map(|&direction| {
        (direction, direction.name().into(), app.translate_value("import.direction", direction).into())
    });
    let set_direction = import_callback(app, preview, move |direction| {
        ImportAction::SetOptions(ImportOptions { direction, ..options })
    });
    html! {
        <div class="sl-row sl-even">
            {render_endpoint("map.start", &graph.starts, ImportAction::SetStart)}
            if let AnyProblem::Graph(_) = result.scenario.problem {
                {render_endpoint("map.goal", &graph.goals, ImportAction::SetGoal)}
            }
            if !result.format.is_vertex_table() {
                {render_select(app.t("import.direction_title"), directions, &options.direction, set_direction)}
            }
        </div>
    }
}

fn render_maze_endpoints(app: &AppContext, preview: &PreviewState, maze: &Maze) -> Html {
    let render_endpoint = |label, cell: Option<Cell>, action: fn(String) -> ImportAction| {
        let grid = maze.grid.clone();
        let set = import_callback(app, preview, action);
        let commit = Callback::from(move |text: String| {
            let cell = Cell::parse(&text).ok_or_else(|| Message::new("import.cell_hint"));
            cell.and_then(|cell| grid.check_endpoint(cell)).map(|cell| set.emit(cell.to_string())).err()
        });
        html! {
            <Field label={app.t(label)} value={cell.map(|cell| cell.to_string()).unwrap_or_default()} placeholder="x,y"
                {commit} />
        }
    };
    html! {
        <div class="sl-row sl-even">
            {render_endpoint("map.start", maze.start, ImportAction::SetStart)}
            {render_endpoint("map.goal", maze.goal, ImportAction::SetGoal)}
        </div>
    }
}

fn render_puzzle_endpoints(app: &AppContext, preview: &PreviewState, puzzle: &Puzzle) -> Html {
    let render_endpoint = |label, board: Board, action: fn(String) -> ImportAction| {
        let set = import_callback(app, preview, action);
        let commit = Callback::from(move |text: String| {
            Board::parse(&text, Some(board.shape())).map(|_| set.emit(text)).err().map(|error| error.message())
        });
        html!(<Field label={app.t(label)} value={board.format_with(" ", " / ", "0")} {commit} />)
    };
    html! {
        <div class="sl-row sl-even">
            {render_endpoint("side.start", puzzle.start, ImportAction::SetStart)}
            {render_endpoint("side.goal", puzzle.goal, ImportAction::SetGoal)}
        </div>
    }
}

/// Returns the name of the algorithm of `scenario`, and that of its heuristic if it uses one.
fn describe_algorithm(scenario: &Scenario) -> Message {
    let algorithm = scenario.strategy.algorithm;
    let heuristic = algorithm.supports_heuristic().then(|| match scenario.selected_heuristic() {
        Heuristic::Named(builtin) => Message::from_variant("heuristic", builtin),
        Heuristic::Formula(formula) => Message::verbatim(formula),
        Heuristic::Python(_) => Message::new("python.heuristic"),
    });
    Message::joined(
        [Message::from_variant("strategy", algorithm)].into_iter().chain(heuristic).collect(),
        "import.join",
    )
}

pub fn render_summary(app: &AppContext, preview: &PreviewState, result: &ImportResult) -> Html {
    let graph = result.scenario.problem.graph();
    let flipped = ImportOptions { flips_positions: !preview.options.flips_positions, ..preview.options };
    html! {
        <>
            <div class="sl-import-summary">
                <dl>
                    <dt>{app.t("import.format")}</dt><dd>{app.translate_value("import.form", result.format)}</dd>
                    for (heading, fact) in &result.summary {
                        <dt>{app.t(heading)}</dt><dd>{app.render_message(fact)}</dd>
                    }
                    <dt>{app.t("setup.strategy")}</dt>
                    <dd>{app.render_message(&describe_algorithm(&result.scenario))}</dd>
                </dl>
                <div>
                    <Thumbnail problem={result.scenario.problem.clone()} />
                    if result.has_positions {
                        {render_option(app, preview, "import.flip", preview.options.flips_positions, flipped)}
                    }
                </div>
            </div>
            if let Some(graph) = graph { {render_graph_options(app, preview, result, graph)} }
            if let AnyProblem::Maze(maze) = &result.scenario.problem { {render_maze_endpoints(app, preview, maze)} }
            if let AnyProblem::Puzzle(puzzle) = &result.scenario.problem {
                {render_puzzle_endpoints(app, preview, puzzle)}
            }
            if preview.needs_goal_for_h() { {render_callout(Severity::Warning, app.t("import.needs_goal").into())} }
            <ul class="sl-import-notes">
                {for result.warnings.iter().map(|warning| render_warning(app, preview, warning))}
            </ul>
        </>
    }
}
