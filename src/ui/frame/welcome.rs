//! The first-visit screen: the start, the goal, one sentence and one button.

use crate::i18n::Message;
use crate::problems::GoalSummary;
use crate::search::NodeId;
use crate::state::{DialogKind, ExplorerAction};
use crate::ui::context::use_app;
use crate::ui::framed_thumbnail::render_framed_thumbnail;
use crate::ui::share::show_dialog_callback;
use crate::ui::state_thumbnail::{measure_thumbnail, render_explained_thumbnail, render_thumbnail};
use crate::ui::widgets::{Icon, render_placeholder};
use yew::prelude::*;

#[component]
pub fn Welcome() -> Html {
    let app = use_app();
    let explorer = app.explorer();
    let problem = &explorer.scenario().problem;
    let (Some(frame), Some(GoalSummary::State(goal))) = (explorer.frame(), GoalSummary::from_problem(problem)) else {
        return render_placeholder();
    };
    let start = frame.node(NodeId::new(0));
    let size = measure_thumbnail(problem, goal);
    let start_thumbnail = render_explained_thumbnail(problem, &explorer.scenario().selected_heuristic(), start.state);
    let start_caption = Message::new("welcome.start").with("h", start.h.to_short_string());
    html! {
        <div class="sl-welcome">
            <h2>{app.t("welcome.title")}</h2>
            <p>{app.t("welcome.sentence")}</p>
            <div class="sl-welcome-boards">
                <figure role="img" aria-label={problem.short_name(start.state)}>
                    {render_framed_thumbnail("sl-open", size, start_thumbnail)}
                </figure>
                {Icon::Next.render()}
                <figure role="img" aria-label={problem.short_name(goal)}>
                    {render_framed_thumbnail("sl-solution", size, render_thumbnail(problem, goal, None))}
                </figure>
                <p>{app.render_message(&start_caption)}</p>
                <p>{app.t("side.goal")}</p>
            </div>
            <button class="sl-button sl-primary" onclick={app.action_callback(ExplorerAction::TogglePlay)}>
                {app.t("welcome.play")}
            </button>
            <button class="sl-link" onclick={show_dialog_callback(&app, DialogKind::Lessons)}>
                {app.t("welcome.course")}
            </button>
        </div>
    }
}
