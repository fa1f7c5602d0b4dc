//! The editor of a sliding-tile puzzle whose goal is a condition.

use super::{AppContext, ProblemView, StateTransition, puzzle, render_number_field, replace_problem_callback};
use crate::i18n::Message;
use crate::layout::Size;
use crate::problems::conditional_puzzle::{ConditionalPuzzle, GoalCondition, Line};
use crate::problems::numeric_condition::{ComparisonOperator, NumericCondition};
use crate::problems::puzzle::Board;
use crate::search::{Named, StateId};
use crate::state::{BoardSide, Edit};
use crate::ui::puzzle::{BoardEditor, MIN_BOARD_SCALE, board_size, render_move_order};
use crate::ui::widgets::{Field, FieldKind, render_button_group, render_named_select, render_select};
use yew::prelude::*;

fn format_line_name(line: Line) -> Message {
    match line {
        Line::Row(row) => Message::new("conditional.row").count(row + 1),
        Line::Column(column) => Message::new("conditional.column").count(column + 1),
    }
}

/// Renders the goal condition as a board. In a pattern, each cell is a button that toggles it between free and fixed.
fn render_goal_board(app: &AppContext, puzzle: &ConditionalPuzzle) -> Html {
    let shape = puzzle.start.shape();
    let render_cell = |cell: usize| match &puzzle.goal {
        GoalCondition::Every(line, comparison) if line.contains(shape, cell) => {
            html!(<span class="sl-fixed">{app.translate_value("sign", comparison.operator)}{comparison.value}</span>)
        }
        GoalCondition::Every(..) => html!(<span>{"?"}</span>),
        GoalCondition::Pattern(cells) => {
            let (row, column) = shape.coordinates(cell);
            let key = ["conditional.free_at", "puzzle.blank_at", "puzzle.tile_at"]
                [cells[cell].map_or(0, |tile| 1 + usize::from(tile > 0))];
            let label = Message::new(key)
                .with("tile", cells[cell].unwrap_or_default())
                .with("row", row + 1)
                .with("column", column + 1);
            let toggled =
                ConditionalPuzzle { goal: GoalCondition::from_toggled_pattern(cells, shape, cell), ..*puzzle };
            html! {
                <button class={classes!(cells[cell].map(|tile| if tile == 0 { "sl-blank" } else { "sl-fixed" }))}
                    aria-label={app.format_message(label)}
                    onclick={replace_problem_callback(app, move |_| toggled.clone())}>
                    {cells[cell].map_or("?".into(), |tile| if tile == 0 { String::new() } else { tile.to_string() })}
                </button>
            }
        }
    };
    html! {
        <div class="sl-field">
            <span>{app.translate_value("side", BoardSide::Goal)}</span>
            <div class="sl-board sl-pattern" role="group" aria-label={app.translate_value("side", BoardSide::Goal)}>
                for row in 0..shape.rows() {
                    <div>{for (0..shape.columns()).map(|column| render_cell(row * shape.columns() + column))}</div>
                }
            </div>
        </div>
    }
}

fn render_line_condition(
    app: &AppContext,
    &ConditionalPuzzle { start, moves, .. }: &ConditionalPuzzle,
    line: Line,
    comparison: NumericCondition,
) -> Html {
    let build_puzzle =
        move |line, comparison| ConditionalPuzzle { start, moves, goal: GoalCondition::Every(line, comparison) };
    let name = |line| AttrValue::from(app.format_message(format_line_name(line)));
    let lines = Line::all(start.shape()).map(|line| (line, name(line), name(line)));
    let set_sign = replace_problem_callback(app, move |sign| {
        build_puzzle(line, NumericCondition { operator: sign, ..comparison })
    });
    let tiles = (comparison.value, 0..=start.shape().cell_count() as u32);
    html! {
        <div class="sl-row sl-condition">
            {render_select(
                app.t("conditional.every"),
                lines,
                &line,
                replace_problem_callback(app, move |line| build_puzzle(line, comparison))
            )}
            {render_named_select(app, ("sign.title", "sign"), ComparisonOperator::all(), comparison.operator, set_sign)}
            {render_number_field(
                app, "conditional.number", tiles, move |value| build_puzzle(
                    line, NumericCondition { value, ..comparison }
                )
            )}
        </div>
    }
}

impl ProblemView for ConditionalPuzzle {
    fn render_editor(&self, app: &AppContext) -> Html {
        let &ConditionalPuzzle { start, moves, .. } = self;
        let shape = self.start.shape();
        let problem = self.clone();
        let set_start = move |board| problem.with_start(board);
        let onchange = replace_problem_callback(app, set_start.clone());
        let commit_start = app.parse_callback(move |text| {
            Ok(Edit::Problem(set_start(Board::parse(text, Some(shape)).map_err(|error| error.message())?).into()))
        });
        let commit_goal = app.parse_callback(move |text| {
            Ok(Edit::Problem(ConditionalPuzzle { start, moves, goal: GoalCondition::parse(text, shape)? }.into()))
        });
        let forms = [
            ("conditional.by_line", GoalCondition::small_top_row(shape)),
            ("conditional.by_pattern", GoalCondition::ordered_top_row(shape)),
        ];
        let forms = forms.map(|(label, default_goal)| {
            let is_selected = std::mem::discriminant(&default_goal) == std::mem::discriminant(&self.goal);
            let goal = if is_selected { self.goal.clone() } else { default_goal };
            (
                app.t(label),
                is_selected,
                replace_problem_callback(app, move |_| ConditionalPuzzle { start, moves, goal: goal.clone() }),
            )
        });
        let goal = self.goal.clone();
        html! {
            <>
                <div class={classes!("sl-boards", (shape.columns() > 4).then_some("sl-stacked"))}>
                    <BoardEditor side={BoardSide::Start} board={start} {onchange} />
                    {render_goal_board(app, self)}
                </div>
                {render_button_group("sl-segments", app.t("conditional.form"), forms)}
                if let GoalCondition::Every(line, comparison) = self.goal {
                    {render_line_condition(app, self, line, comparison)}
                } else {
                    <p class="sl-hint">{app.t("conditional.hint")}</p>
                }
                <details class="sl-more">
                    <summary>{app.t("conditional.more")}</summary>
                    <Field label={app.translate_value("side.typed", BoardSide::Start)} kind={FieldKind::Multiline}
                        value={start.format_with(" ", " / ", "_")} commit={commit_start} />
                    <Field label={app.translate_value("side.typed", BoardSide::Goal)} kind={FieldKind::Multiline}
                        value={self.goal.to_text(shape)} commit={commit_goal} />
                    {render_move_order(
                        app,
                        moves,
                        replace_problem_callback(
                            app, move |moves| ConditionalPuzzle { start, moves, goal: goal.clone() }
                        )
                    )}
                </details>
            </>
        }
    }

    fn measure_state(&self, _: StateId) -> Size {
        board_size(self.start.shape())
    }

    fn min_thumbnail_scale(&self) -> f64 {
        MIN_BOARD_SCALE
    }

    fn render_state(&self, state: StateId, from: Option<StateId>) -> Html {
        puzzle::render_thumbnail(self.start.shape(), state, from)
    }

    fn render_transition(&self, motion: StateTransition) -> Html {
        puzzle::render_move(self.start.shape(), motion)
    }
}
