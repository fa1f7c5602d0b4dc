//! A state or edge that is a counterexample, with a button that navigates to it.

use crate::layout::Size;
use crate::problems::AnyProblem;
use crate::problems::graph::{EdgeId, VertexId};
use crate::problems::puzzle::Board;
use crate::search::{Operator, StateId};
use crate::state::{Action, BoardSide, Edit, ExplorerAction, SelectionTarget, Tab};
use crate::ui::context::AppContext;
use crate::ui::widgets::{render_button, render_toggle};
use crate::ui::{state_thumbnail, svg};
use yew::prelude::*;

#[derive(Clone, Copy)]
pub struct Counterexample {
    pub state: StateId,
    /// The operator and target state, if the counterexample is an edge from `state`.
    pub edge: Option<(Operator, StateId)>,
}

impl From<StateId> for Counterexample {
    fn from(state: StateId) -> Counterexample {
        Counterexample { state, edge: None }
    }
}

/// Renders a thumbnail of `state`. It is hidden from screen readers, because the adjacent text names the board.
fn render_board(problem: &AnyProblem, state: StateId, from: Option<StateId>) -> Html {
    let thumbnail_size = state_thumbnail::measure_thumbnail(problem, state);
    let size = Size::new(thumbnail_size.width + 4.0, thumbnail_size.height + 4.0);
    html! {
        <svg class="sl-drawing" width={svg::format_coordinate(size.width)} height={svg::format_coordinate(size.height)}
            viewBox={svg::format_view_box(size)} aria-hidden="true">
            <g transform={svg::format_translate(size.half())}>{state_thumbnail::render_thumbnail(problem, state, from)}
                </g>
        </svg>
    }
}

/// Renders `description` with the counterexample's thumbnails and its navigation button.
pub fn render_counterexample(
    app: &AppContext,
    description: Html,
    Counterexample { state, edge }: Counterexample,
) -> Html {
    let scenario = app.scenario();
    let explorer = app.explorer();
    let heuristics_state = app.heuristics_state();
    let problem = heuristics_state.problem();
    let action = match &scenario.problem {
        AnyProblem::Puzzle(puzzle) => Some(match Board::from_state(puzzle.goal.shape(), state) {
            start if start == puzzle.start => {
                render_button(app.t("heuristics_tab.watch"), app.action_callback(Action::SetTab(Tab::Explore)))
            }
            start => render_button(
                app.t("heuristics_tab.load"),
                app.action_callback(Action::Edit(Edit::Board(BoardSide::Start, start))),
            ),
        }),
        AnyProblem::Graph(_) => {
            let target = edge.map_or(SelectionTarget::Vertex(VertexId::from_state(state)), |(operator, _)| {
                SelectionTarget::Edge(EdgeId::from_operator(operator))
            });
            let is_marked = explorer.selection().selected == Some(target);
            Some(render_toggle(
                app.t("heuristics_tab.mark"),
                is_marked,
                app.action_callback(ExplorerAction::Select((!is_marked).then_some(target))),
            ))
        }
        _ => None,
    };
    let boards = (!explorer.problem_metadata().states_are_positions).then(|| {
        let next = edge.map(|(_, to)| html!(<><span class="sl-then" />{render_board(problem, to, Some(state))}</>));
        html!(<div class="sl-witness-boards">{render_board(problem, state, None)}{next}</div>)
    });
    html!(<div class="sl-witness"><div class="sl-witness-words">{description}{action}</div>{boards}</div>)
}
