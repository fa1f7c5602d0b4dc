//! The editor and the renderer of the monkey and bananas problem.

use super::{
    AppContext, ProblemView, StateTransition, measure_captioned, render_captioned, render_number_field,
    replace_problem_callback,
};
use crate::layout::{Point, Rect, Size};
use crate::problems::ProblemDefinition;
use crate::problems::monkey::{Monkey, MonkeyState};
use crate::search::StateId;
use crate::ui::svg;
use crate::ui::widgets::render_select;
use yew::prelude::*;

const LOCATION_SPACING: f64 = 34.0;
const FLOOR_Y: f64 = 54.0;
const BOX_SIZE: Size = Size::new(17.0, 13.0);

fn location_x(location: u8) -> f64 {
    LOCATION_SPACING * (f64::from(location) + 0.5)
}

/// Renders the monkey with its feet at the origin.
fn render_monkey() -> Html {
    html! {
        <>
            <path class="sl-limbs" d="M-3-5q-6 1-5.5-4.5t-2-4M-2-4v3.5M2-4v3.5M2-10l5-3M-2-10l-2.5 3" />
            <ellipse class="sl-fur" cy="-7.5" rx="3.8" ry="5" />
            <path class="sl-fur"
                d={svg::format_dots([Point::new(0.0, -16.0)], 4.6) + &svg::format_dots(
                    [-5.0, 5.0].map(|x| Point::new(x, -16.5)), 1.8
                )} />
            <ellipse class="sl-skin" cy="-15.4" rx="3.2" ry="3" />
            <path class="sl-eyes" d="M-1.3-16.6v.4M1.3-16.6v.4M-1.2-14.2q1.2 1 2.4 0" />
        </>
    }
}

impl Monkey {
    fn scene_size(&self) -> Size {
        Size::new(LOCATION_SPACING * f64::from(self.location_count), FLOOR_Y + 12.0)
    }

    /// Returns the positions of the monkey's feet, the centre of the box and the stalk of the bananas in `state`.
    fn compute_object_positions(&self, state: StateId) -> [Point; 3] {
        let scene = MonkeyState::from_state(state);
        let feet = match scene {
            MonkeyState { is_on_box: true, .. } => {
                Point::new(location_x(scene.monkey) + 3.0, FLOOR_Y - BOX_SIZE.height)
            }
            _ => Point::new(
                location_x(scene.monkey) - if scene.monkey == scene.box_location { 8.5 } else { 0.0 },
                FLOOR_Y,
            ),
        };
        let stalk = if scene.has_bananas {
            feet + Point::new(9.0, -16.0)
        } else {
            Point::new(location_x(self.bananas) + 6.0, 6.0)
        };
        [feet, Point::new(location_x(scene.box_location) + 6.0, FLOOR_Y - BOX_SIZE.height / 2.0), stalk]
    }
}

impl ProblemView for Monkey {
    fn render_editor(&self, app: &AppContext) -> Html {
        let problem = *self;
        let render_location_select = |label, current: u8, update: fn(Monkey, u8) -> Monkey| {
            let locations = (0..problem.location_count).map(|location| {
                (location, Monkey::location_name(location).into(), Monkey::location_name(location).into())
            });
            render_select(
                app.t(label),
                locations,
                &current,
                replace_problem_callback(app, move |location| update(problem, location)),
            )
        };
        html! {
            <>
                <div class="sl-row sl-even">
                    {render_location_select(
                        "monkey.monkey", problem.monkey, |problem, monkey| Monkey { monkey, ..problem }
                    )}
                    {render_location_select(
                        "monkey.box", problem.box_location, |problem, box_location| Monkey {
                            box_location, ..problem
                        }
                    )}
                    {render_location_select(
                        "monkey.bananas", problem.bananas, |problem, bananas| Monkey { bananas, ..problem }
                    )}
                </div>
                {render_number_field(
                    app,
                    "monkey.places",
                    (problem.location_count, Monkey::LOCATION_COUNTS),
                    move |location_count| problem.resized(location_count as u8)
                )}
            </>
        }
    }

    fn measure_state(&self, state: StateId) -> Size {
        measure_captioned(self.scene_size(), &self.name(state))
    }

    fn render_state(&self, state: StateId, _: Option<StateId>) -> Html {
        self.render_transition(StateTransition::at_rest(state))
    }

    fn render_transition(&self, StateTransition { from, to, fraction }: StateTransition) -> Html {
        let size = self.scene_size();
        let before = self.compute_object_positions(from);
        let after = self.compute_object_positions(to);
        let [feet, box_centre, stalk] = [0, 1, 2].map(|index| before[index].lerp(after[index], fraction));
        let is_climbing = MonkeyState::from_state(from).is_on_box != MonkeyState::from_state(to).is_on_box;
        let jump_offset = Point::new(0.0, if is_climbing { -24.0 * fraction * (1.0 - fraction) } else { 0.0 });
        let scene = html! {
            <>
                <path class="sl-outline"
                    d={format!(
                        "M0 1H{0}M0 {FLOOR_Y}H{0}M{1} 1v5",
                        svg::format_coordinate(size.width),
                        svg::format_coordinate(location_x(self.bananas) + 6.0)
                    )} />
                for location in 0..self.location_count {
                    <text class="sl-site-label" x={svg::format_coordinate(location_x(location))}
                        y={svg::format_coordinate(size.height - 1.5)}>{Monkey::location_name(location)}</text>
                }
                {svg::render_rect("sl-wood", Rect::from_center_size(box_centre, BOX_SIZE), 1.0)}
                <g transform={svg::format_translate(feet + jump_offset)}>{render_monkey()}</g>
                <path class="sl-bananas" transform={svg::format_translate(stalk)}
                    d="M0 0q-7 3-6 10q5-3 6-10q-3 6 0 12q3-6 0-12q1 7 6 10q1-7-6-10z" />
            </>
        };
        render_captioned(size, scene, &self.name(to))
    }
}
