//! Renders the missionaries and cannibals problem: the river, its two banks and the boat.

use super::{AppContext, ProblemView, StateTransition, measure_captioned, render_captioned, render_number_field};
use crate::layout::{Point, Rect, Size};
use crate::problems::ProblemDefinition;
use crate::problems::missionaries::{Group, Missionaries, RiverState};
use crate::search::StateId;
use crate::ui::svg;
use yew::prelude::*;

const FIGURE_SPACING: f64 = 10.0;
const RIVER_WIDTH: f64 = 40.0;
const HEIGHT: f64 = 38.0;
/// A group larger than this is drawn as one figure and a count.
const MAX_FIGURES: u8 = 5;

/// Path data relative to the figure's base. The two figures differ in shape as well as in colour.
const MISSIONARY: &str = "m-4.2 0 4.2-11.5 4.2 11.5zm4.2-9.6a2.6 2.6 0 1 1 .1 0z";
const CANNIBAL: &str = "m-3 0v-4h-1.2v-4.8h8.4v4.8h-1.2v4h-2.2v-3h-1.6v3z\
    m3-9.4a2.6 2.6 0 0 1-2.4-3.6l-1-2.6 2.4 1.2 1-2.2 1 2.2 2.4-1.2-1 2.6a2.6 2.6 0 0 1-2.4 3.6z";

/// Renders `party` from `x` in `direction` (1 or -1), with missionaries in the upper row and cannibals in the lower.
fn render_party(party: Group, x: f64, direction: f64, max_figures: u8) -> Html {
    let render_row = |class: &'static str, figure: &str, count: u8, y: f64| {
        let position = |index: f64| Point::new(x + direction * FIGURE_SPACING * (index + 0.5), y);
        let figures = (0..if count > max_figures { 1 } else { count })
            .map(|index| format!("M{}{figure}", svg::format_point(position(index.into()))));
        html! {
            <>
                <path {class} d={figures.collect::<String>()} />
                if count > max_figures {
                    {svg::render_text("sl-site-label", position(1.7) - Point::new(0.0, 6.0), count)}
                }
            </>
        }
    };
    html!(
        <>{render_row("sl-missionary", MISSIONARY, party.missionaries, 16.0)}
            {render_row("sl-cannibal", CANNIBAL, party.cannibals, 34.0)}</>
    )
}

impl Missionaries {
    /// Returns the number of figures that fit in one row of a bank.
    fn figures_per_row(&self) -> u8 {
        let largest_group = self.total.missionaries.max(self.total.cannibals).max(2);
        if largest_group <= MAX_FIGURES { largest_group } else { 3 }
    }

    fn river_size(&self) -> Size {
        Size::new(2.0 * (FIGURE_SPACING * f64::from(self.figures_per_row()) + 2.0) + RIVER_WIDTH, HEIGHT)
    }
}

impl ProblemView for Missionaries {
    fn render_editor(&self, app: &AppContext) -> Html {
        let &Missionaries { total: all, boat_capacity: boat } = self;
        let with_party = move |all| Missionaries { total: all, boat_capacity: boat };
        html! {
            <>
                <div class="sl-row sl-even sl-top">
                    {render_number_field(
                        app,
                        "missionaries.missionaries",
                        (all.missionaries, Self::GROUP_SIZES),
                        move |count| with_party(Group { missionaries: count as u8, ..all })
                    )}
                    {render_number_field(
                        app,
                        "missionaries.cannibals",
                        (all.cannibals, Self::GROUP_SIZES),
                        move |count| with_party(Group { cannibals: count as u8, ..all })
                    )}
                </div>
                {render_number_field(
                    app, "missionaries.boat", (boat, Self::BOAT_CAPACITIES), move |boat| Missionaries {
                        total: all, boat_capacity: boat as u8
                    }
                )}
            </>
        }
    }

    fn measure_state(&self, state: StateId) -> Size {
        measure_captioned(self.river_size(), &self.name(state))
    }

    fn render_state(&self, state: StateId, _: Option<StateId>) -> Html {
        self.render_transition(StateTransition::at_rest(state))
    }

    fn render_transition(&self, StateTransition { from, to, fraction }: StateTransition) -> Html {
        let size = self.river_size();
        let before = RiverState::from_state(from);
        let after = RiverState::from_state(to);
        let (left_edge, right_edge) = ((size.width - RIVER_WIDTH) / 2.0, (size.width + RIVER_WIDTH) / 2.0);
        let destination_party = |bank: RiverState| if after.has_boat { bank.left } else { self.other_bank(bank.left) };
        let passengers = destination_party(after)
            .checked_sub(destination_party(before))
            .filter(|_| fraction < 1.0 && before.has_boat != after.has_boat);
        let at_destination = if passengers.is_some() { destination_party(before) } else { destination_party(after) };
        let (left, right) =
            if after.has_boat { (at_destination, self.other_bank(after.left)) } else { (after.left, at_destination) };
        let boat_position =
            |bank: RiverState| Point::new(if bank.has_boat { left_edge + 12.0 } else { right_edge - 12.0 }, 34.0);
        let boat = boat_position(before).lerp(boat_position(after), fraction);
        let river = html! {
            <>
                {svg::render_rect(
                    "sl-water", Rect { min: Point::new(left_edge, 0.0), max: Point::new(right_edge, HEIGHT) }, 2.0
                )}
                {render_party(left, left_edge - 1.0, -1.0, self.figures_per_row())}
                {render_party(right, right_edge + 1.0, 1.0, self.figures_per_row())}
                <g transform={svg::format_translate(boat - Point::new(0.0, 9.0))}>
                    <g transform="translate(-7 -20) scale(.6)">
                        {passengers.map(|passengers| render_party(passengers, 0.0, 1.0, 3))}</g>
                    <path class="sl-wood" d="M-11 0h22l-4 6h-14z" />
                </g>
            </>
        };
        render_captioned(size, river, &self.name(to))
    }
}
