//! The goal, shown beside the narration while the setup panel is collapsed.

use crate::problems::GoalSummary;
use crate::ui::context::use_app;
use crate::ui::framed_thumbnail::render_framed_thumbnail;
use crate::ui::state_thumbnail::{measure_thumbnail, render_thumbnail};
use crate::ui::widgets::render_placeholder;
use yew::prelude::*;

#[component]
pub fn Goal() -> Html {
    let app = use_app();
    let scenario = app.scenario();
    let problem = &scenario.problem;
    let content = match GoalSummary::from_problem(problem) {
        Some(GoalSummary::State(state)) => {
            let thumbnail = render_thumbnail(problem, state, None);
            html! {
                <div role="img" aria-label={problem.short_name(state)}>
                    {render_framed_thumbnail("sl-solution", measure_thumbnail(problem, state), thumbnail)}
                </div>
            }
        }
        Some(GoalSummary::Text(text)) => html!(<b>{app.render_message(&text)}</b>),
        None => return render_placeholder(),
    };
    html!(<div class="sl-goal"><span>{app.t("side.goal")}</span>{content}</div>)
}
