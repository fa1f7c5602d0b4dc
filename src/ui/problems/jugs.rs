//! Renders the two jugs side by side, with heights proportional to their capacities.

use super::{AppContext, ProblemView, StateTransition, measure_captioned, render_captioned, render_number_field};
use crate::layout::{Point, Rect, Size};
use crate::problems::ProblemDefinition;
use crate::problems::jugs::{Jugs, decode_volumes};
use crate::search::StateId;
use crate::ui::svg;
use yew::prelude::*;

const THUMBNAIL_SIZE: Size = Size { width: 48.0, height: 34.0 };
const JUG_WIDTH: f64 = 20.0;

impl ProblemView for Jugs {
    fn render_editor(&self, app: &AppContext) -> Html {
        let jugs = *self;
        html! {
            <>
                <div class="sl-row sl-even sl-top">
                    {render_number_field(app, "jugs.a", (jugs.a, Self::LITRES), move |a| Jugs { a: a as u8, ..jugs })}
                    {render_number_field(app, "jugs.b", (jugs.b, Self::LITRES), move |b| Jugs { b: b as u8, ..jugs })}
                </div>
                {render_number_field(
                    app, "jugs.goal", (jugs.goal, Self::LITRES), move |goal| Jugs { goal: goal as u8, ..jugs }
                )}
            </>
        }
    }

    fn measure_state(&self, state: StateId) -> Size {
        measure_captioned(THUMBNAIL_SIZE, &self.name(state))
    }

    fn render_state(&self, state: StateId, _: Option<StateId>) -> Html {
        self.render_transition(StateTransition::at_rest(state))
    }

    fn render_transition(&self, StateTransition { from, to, fraction }: StateTransition) -> Html {
        let surface_y = |litres: u8| THUMBNAIL_SIZE.height * (1.0 - f64::from(litres) / f64::from(self.a.max(self.b)));
        let render_jug = |index: usize, capacity: u8, left: f64| {
            let surface = |state| Point::new(left, surface_y(decode_volumes(state)[index]));
            let top = surface_y(capacity);
            let bottom_right = Point::new(left + JUG_WIDTH, THUMBNAIL_SIZE.height);
            let outline = [
                Point::new(left, top),
                Point::new(left, bottom_right.y),
                bottom_right,
                Point::new(bottom_right.x, top),
            ];
            html! {
                <>
                    {svg::render_rect(
                        "sl-water", Rect { min: surface(from).lerp(surface(to), fraction), max: bottom_right }, 0.0
                    )}
                    <path class="sl-stroke" d={svg::format_polyline(outline)} />
                </>
            }
        };
        render_captioned(
            THUMBNAIL_SIZE,
            html!(<>{render_jug(0, self.a, 1.0)}{render_jug(1, self.b, THUMBNAIL_SIZE.width - JUG_WIDTH - 1.0)}</>),
            &self.name(to),
        )
    }
}
