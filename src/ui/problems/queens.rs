//! N queens.

use super::{AppContext, ProblemView, StateTransition, render_number_field};
use crate::layout::{Point, Rect, Size};
use crate::problems::queens::Queens;
use crate::search::StateId;
use crate::state::Edit;
use crate::ui::svg;
use crate::ui::widgets::render_checkbox;
use yew::prelude::*;

/// The path data of a queen in a square of side 10.
const CROWN: &str = "m1.8 8.6-1-5.6 2.5 2.4 1.7-4 1.7 4 2.5-2.4-1 5.6z";

impl Queens {
    /// Renders `state` with the last queen highlighted at `opacity`, and a dot on each square where `is_highlighted`.
    fn render_board(&self, state: StateId, opacity: f64, is_marked: impl Fn(usize, usize) -> bool) -> Html {
        let size = self.size as usize;
        let placed = Queens::columns(state).count();
        let squares = || (0..size).flat_map(|row| (0..size).map(move |column| (row, column)));
        let corner = |(row, column): (usize, usize)| Point::new(10.0 * column as f64, 10.0 * row as f64);
        let dark = squares()
            .filter(|(row, column)| (row + column) % 2 == 1)
            .map(|square| format!("M{}h10v10h-10z", svg::format_point(corner(square))));
        let crowns: Vec<String> = Queens::columns(state)
            .enumerate()
            .map(|square| format!("M{}{CROWN}", svg::format_point(corner(square))))
            .collect();
        let dots = squares()
            .filter(|&(row, column)| row >= placed && is_marked(row, column))
            .map(|square| corner(square) + Point::new(5.0, 5.0));
        let thumbnail_size = self.measure_state(state);
        let bottom_right = corner((size, size));
        html! {
            <g
                transform={format!(
                    "{} scale({})", svg::format_translate(
                        thumbnail_size.half() * -1.0
                    ), thumbnail_size.width / bottom_right.x
                )}>
                {svg::render_rect("sl-sheet-of-paper", Rect { min: Point::default(), max: bottom_right }, 0.0)}
                <path class="sl-dark-squares" d={dark.collect::<String>()} />
                <path class="sl-barred" d={svg::format_dots(dots, 1.0)} />
                <path class="sl-ink" d={crowns[..placed.saturating_sub(1)].concat()} />
                <path class="sl-latest" d={crowns.last().cloned()} opacity={svg::format_coordinate(opacity)} />
            </g>
        }
    }
}

impl ProblemView for Queens {
    fn render_editor(&self, app: &AppContext) -> Html {
        let finds_all_solutions = app.scenario().all_solutions;
        html! {
            <>
                {render_number_field(app, "queens.size", (self.size, Queens::SIZES), |size| Queens { size })}
                if app.scenario().strategy.algorithm.supports_all_solutions() {
                    {render_checkbox(
                        app.t("queens.all"),
                        finds_all_solutions,
                        app.edit_callback(move |_| Edit::AllSolutions(!finds_all_solutions))
                    )}
                }
            </>
        }
    }

    fn measure_state(&self, _: StateId) -> Size {
        let thumbnail_size = (14.0 * f64::from(self.size)).min(40.0 + 4.0 * f64::from(self.size));
        Size::new(thumbnail_size, thumbnail_size)
    }

    fn min_thumbnail_scale(&self) -> f64 {
        0.4
    }

    fn render_state(&self, state: StateId, _: Option<StateId>) -> Html {
        self.render_board(state, 1.0, |_, _| false)
    }

    fn render_transition(&self, StateTransition { to, fraction, .. }: StateTransition) -> Html {
        self.render_board(to, fraction, |row, column| Queens::is_attacked(to, row, column))
    }
}
