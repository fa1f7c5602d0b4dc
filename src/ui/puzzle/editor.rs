//! The sliding-tile puzzle section of the setup panel.

use super::board::BoardEditor;
use crate::i18n::Message;
use crate::problems::puzzle::{Board, MAX_ENUMERABLE_CELLS, Move, Puzzle, Shape};
use crate::problems::{AnyProblem, text_input};
use crate::search::Named;
use crate::state::{Action, BoardSide, Edit};
use crate::ui::context::{AppContext, use_app};
use crate::ui::hooks::focus_in_app;
use crate::ui::widgets::{
    Field, FieldKind, Icon, Severity, render_button, render_callout, render_placeholder, render_select, render_toggle,
};
use yew::prelude::*;

const MAX_SHUFFLE: u32 = 1000;

fn render_solvability(app: &AppContext, puzzle: &Puzzle, distance: Option<u32>) -> Html {
    if puzzle.is_solvable() {
        let message = match distance {
            Some(0) => Message::new("puzzle.solved"),
            Some(moves) => Message::new("puzzle.distance").count(moves),
            None => Message::new("puzzle.solvable"),
        };
        return render_callout(Severity::Success, app.render_message(&message));
    }
    let has_even_width = puzzle.start.shape().columns().is_multiple_of(2);
    let explanation = Message::new(if has_even_width { "puzzle.unsolvable_rows" } else { "puzzle.unsolvable" });
    let explanation = explanation.with("start", puzzle.start.parity_count()).with("goal", puzzle.goal.parity_count());
    let (a, b) = puzzle.find_parity_swap();
    let tiles = puzzle.start.tiles();
    let label = app.format_message(Message::new("puzzle.repair").with("a", tiles[a]).with("b", tiles[b]));
    let repair = app.action_callback(Action::Edit(Edit::Board(BoardSide::Start, puzzle.start.swapped(a, b))));
    render_callout(
        Severity::Error,
        html!(<><p role="status">{app.render_message(&explanation)}</p>{render_button(label, repair)}</>),
    )
}

fn render_size_selects(app: &AppContext, shape: Shape) -> Html {
    let render_dimension_select = |label, current: usize, resize: fn(Shape, usize) -> Option<Shape>| {
        let lengths = (2..=current.max(5)).filter_map(|length| Some((resize(shape, length)?, length.to_string())));
        let options = lengths.map(|(shape, text)| (shape, text.clone().into(), text.into()));
        render_select(app.t(label), options, &shape, app.edit_callback(Edit::Resize))
    };
    html! {
        <div class="sl-row sl-even">
            {render_dimension_select("puzzle.rows", shape.rows(), |shape, rows| Shape::new(rows, shape.columns()))}
            {render_dimension_select(
                "puzzle.columns", shape.columns(), |shape, columns| Shape::new(shape.rows(), columns)
            )}
        </div>
    }
}

pub fn render_move_order(app: &AppContext, moves: [Move; 4], onchange: Callback<[Move; 4]>) -> Html {
    let render_item = |index: usize| {
        let mut reordered = moves;
        let name = app.translate_value("puzzle.move", moves[index]);
        match index {
            0 => reordered.rotate_left(1),
            _ => reordered.swap(index - 1, index),
        }
        let label = app.format_message(
            Message::new(if index == 0 { "puzzle.move_last" } else { "puzzle.move_earlier" }).with("move", name),
        );
        html! {
            <button key={moves[index].name()} class="sl-button" data-move={moves[index].name()}
                aria-label={label.clone()} title={label}
                onclick={onchange.reform(move |_| reordered)}>
                {Icon::Up.render()}
            </button>
        }
    };
    let names = moves.map(|direction| Message::from_variant("puzzle.move", direction)).into();
    html! {
        <div class="sl-field">
            <span>{app.format_message(Message::new("puzzle.moves").with_all("moves", names, "join.list"))}</span>
            <div class="sl-row sl-even">{for (0..4).map(render_item)}</div>
        </div>
    }
}

#[component]
pub fn PuzzleEditor() -> Html {
    let app = use_app();
    let is_text_mode = use_state(|| false);
    let shuffle_moves = use_state(|| 8);
    let boards = use_node_ref();
    use_effect_with((boards.clone(), *is_text_mode), |(boards, is_text_mode)| {
        if *is_text_mode {
            focus_in_app(boards, &[".sl-setup textarea"]);
        }
    });
    let puzzle = match &app.scenario().problem {
        AnyProblem::Puzzle(puzzle) => Some(puzzle.clone()),
        _ => None,
    };
    let distance = *use_memo(puzzle.clone(), |puzzle| puzzle.as_ref()?.find_solution_length());
    let Some(puzzle) = puzzle else { return render_placeholder() };
    let shape = puzzle.start.shape();

    let shuffle = {
        let app = app.clone();
        let puzzle = puzzle.clone();
        let moves = shuffle_moves.clone();
        Callback::from(move |_| {
            let shuffled = puzzle.shuffle(*moves, js_sys::Math::random().to_bits());
            app.dispatch(Action::Edit(Edit::Board(BoardSide::Start, shuffled.board)));
            if shuffled.moves < *moves {
                app.dispatch(Action::SetNotice(Some(Message::new("puzzle.farthest").count(shuffled.moves))));
            }
        })
    };
    let set_moves = {
        let moves = shuffle_moves.setter();
        Callback::from(move |text: String| match text_input::parse_u32(&text) {
            Some(count) if count <= MAX_SHUFFLE => {
                moves.set(count);
                None
            }
            _ => Some(Message::new("puzzle.bad_moves").count(MAX_SHUFFLE)),
        })
    };
    let render_board_field = |side: BoardSide| {
        let parse = move |text: &str| Board::parse(text, Some(shape)).map_err(|error| error.message());
        // The first four tiles of a partially typed board may form a valid 2×2 board, so the preview keeps the shape.
        let preview = app.parse_callback(move |text| match parse(text)? {
            board if board.shape() == shape => Ok(Edit::Board(side, board)),
            board => Err(Message::new("puzzle.other_shape").with("shape", board.shape())),
        });
        html! {
            <Field label={app.translate_value("side.typed", side)} kind={FieldKind::Multiline}
                value={side.select_board(&puzzle).format_with(" ", " / ", "_")}
                commit={app.parse_callback(move |text| Ok(Edit::Board(side, parse(text)?)))} {preview} />
        }
    };
    let shows_text_fields = *is_text_mode;
    html! {
        <>
            <div ref={boards} class={classes!("sl-boards", (shape.columns() > 4).then_some("sl-stacked"))}>
                for &side in BoardSide::all() {
                    <BoardEditor {side} board={side.select_board(&puzzle)}
                        onchange={app.edit_callback(move |board| Edit::Board(side, board))} />
                }
            </div>
            <div class="sl-row sl-even">
                {render_button(app.t("puzzle.shuffle"), shuffle)}
                {render_toggle(
                    app.t("puzzle.type"),
                    shows_text_fields,
                    Callback::from(move |_| is_text_mode.set(!shows_text_fields))
                )}
            </div>
            if shows_text_fields {
                {render_board_field(BoardSide::Start)}
                {render_board_field(BoardSide::Goal)}
            }
            {render_solvability(&app, &puzzle, distance)}
            <details class="sl-more">
                <summary>{app.t("puzzle.more")}</summary>
                {render_size_selects(&app, shape)}
                <Field
                    label={app.t(
                        if shape.cell_count() <= MAX_ENUMERABLE_CELLS { "puzzle.exact_moves" } else {
                            "puzzle.random_moves"
                        }
                    )}
                    kind={FieldKind::Number} value={shuffle_moves.to_string()} commit={set_moves} />
                {render_move_order(&app, puzzle.moves, app.edit_callback(Edit::Moves))}
                <p class="sl-hint">{app.t("puzzle.hint")}</p>
            </details>
        </>
    }
}
