//! The narration of the current step, followed by the result, the search progress or a prediction prompt.

use crate::i18n::Message;
use crate::state::{Action, Edit, ExplorerAction, RunSummary, SuggestedAction, describe_progress};
use crate::ui::context::{AppContext, use_app};
use crate::ui::hooks::use_peak_height;
use crate::ui::widgets::{Severity, render_button, render_callout};
use yew::prelude::*;

pub fn render_summary(app: &AppContext, summary: &RunSummary) -> Html {
    let render_remedy = |remedy: &SuggestedAction| match *remedy {
        SuggestedAction::Replay => {
            render_button(app.t("result.replay"), app.action_callback(ExplorerAction::ShowSolution(0)))
        }
        SuggestedAction::Continue => {
            render_button(app.t("result.continue"), app.action_callback(ExplorerAction::ContinueSearch))
        }
        SuggestedAction::WidenBeam(width) => render_button(
            app.format_message(Message::new("result.widen").count(width)),
            app.action_callback(Action::Edit(Edit::BeamWidth(width))),
        ),
        SuggestedAction::RaiseBound(bound) => render_button(
            app.format_message(Message::new("result.raise").count(bound)),
            app.action_callback(Action::Edit(Edit::DepthBound(Some(bound)))),
        ),
    };
    let severity = if summary.is_success { Severity::Success } else { Severity::Warning };
    html! {
        <div class="sl-result">
            {render_callout(severity, app.render_message(&summary.message))}
            {for summary.suggestions.iter().map(render_remedy)}
        </div>
    }
}

fn render_prompt(app: &AppContext) -> Option<Html> {
    let explorer = app.explorer();
    let Some(quiz) = explorer.quiz() else {
        let is_mid_step = explorer.displayed_algorithm().supports_picks()
            && explorer.line_step().is_some_and(|line_step| !line_step.ends);
        let key =
            if explorer.awaits_pick() { Some("predict.by_hand") } else { is_mid_step.then_some("predict.step_on") };
        return key.map(|key| render_callout(Severity::Info, app.t(key).into()));
    };
    let score = (quiz.answer_count > 0)
        .then(|| Message::new("predict.score").with("right", quiz.correct_count).count(quiz.answer_count));
    let question = explorer.awaits_pick().then(|| {
        Message::new(if explorer.scenario().strategy.algorithm.is_stack_based() {
            "predict.ask_untried"
        } else {
            "predict.ask"
        })
    });
    let (severity, messages) = match &quiz.error_feedback {
        Some(explanation) => (Severity::Error, [Some(Message::new("predict.miss")), Some(explanation.clone()), None]),
        None if quiz.was_correct => (Severity::Success, [Some(Message::new("predict.hit")), question, score]),
        None => (Severity::Info, [question, score, None]),
    };
    let messages: Vec<Message> = messages.into_iter().flatten().collect();
    if messages.is_empty() {
        return None;
    }
    Some(render_callout(severity, app.render_message(&Message::joined(messages, "join.sentences"))))
}

#[derive(Properties, PartialEq)]
pub struct Props {
    /// Whether another component reports an error, and a failure of a user's code.
    pub has_diagnosis: bool,
}

#[component]
pub fn Narration(&Props { has_diagnosis }: &Props) -> Html {
    let app = use_app();
    let explorer = app.explorer();
    let container = use_node_ref();
    let content = use_node_ref();
    use_peak_height(&container, &content, (explorer.frame_id().run_id, app.locale));
    let run = explorer.run().ok();
    let cache_key =
        (explorer.frame_id(), explorer.replayed_node(), run.map(|run| (run.is_searching(), run.is_stopped())));
    let narration = use_memo((cache_key, explorer.quiz().is_some(), explorer.guarantee()), |_| {
        (explorer.narration(), explorer.summary())
    });
    let (sentence, result) = &*narration;
    // The diagnosis or `PythonStatus` reports a failure of the code.
    let result = result.as_ref().filter(|result| {
        explorer.scenario().python_failure().is_none() || !has_diagnosis && result.outcome.solution().is_some()
    });
    // At one step per second or faster, a screen reader would fall behind.
    let is_readable = !explorer.player().is_playing || explorer.player().tick_ms() > 1000.0;
    html! {
        <div ref={container} class="sl-narration">
            <div ref={content} aria-live={if is_readable && !explorer.is_searching() { "polite" } else { "off" }}
                aria-atomic="true">
                <p class="sl-sentence">if run.is_some() || !has_diagnosis { {app.render_message(sentence)} }</p>
                {render_prompt(&app)}
                {result.map(|result| render_summary(&app, result))}
            </div>
            if let Some((message, fraction)) = describe_progress(&explorer) {
                <div class="sl-result">
                    <progress key={fraction.is_some().to_string()} aria-label={app.t("main_panel.searching")}
                        value={fraction.map(|fraction| fraction.to_string())} />
                    <span>{app.render_message(&message)}</span>
                    {render_button(app.t("main_panel.stop"), app.action_callback(ExplorerAction::StopSearch))}
                </div>
            }
        </div>
    }
}
