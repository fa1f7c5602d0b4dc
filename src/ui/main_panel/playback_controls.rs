//! Play, step, scrub and speed.

use crate::i18n::{Message, format_count};
use crate::search::Named;
use crate::state::{ExplorerAction, SPEEDS, StepUnit};
use crate::ui::context::use_app;
use crate::ui::hooks::use_size;
use crate::ui::widgets::{Icon, Menu, Slider, render_icon_button, render_named_select, render_select};
use yew::prelude::*;

/// Below this width, the less common controls move into a menu.
const MIN_INLINE_WIDTH: f64 = 660.0;

#[derive(Properties, PartialEq)]
pub struct Props {
    /// `(current_step, last_step)`, if several runs share the timeline.
    #[prop_or_default]
    pub shared_position: Option<(u32, u32)>,
    /// Markers that are rendered over the slider.
    #[prop_or_default]
    pub markers: Option<Html>,
}

#[component]
pub fn PlaybackControls(Props { shared_position, markers }: &Props) -> Html {
    let app = use_app();
    let container = use_node_ref();
    let size = use_size(&container);
    let explorer = app.explorer();
    let player = explorer.player();
    let (step, visible_end) = match *shared_position {
        Some((step, end)) => (step, Some(end)),
        None => (explorer.position().0, explorer.visible_end()),
    };
    // While the end is hidden, the slider reaches one step ahead.
    let end = visible_end.unwrap_or(step + 1);
    let end_label = visible_end.map_or_else(|| "?".into(), format_count);
    let is_replay = shared_position.is_none() && explorer.replayed_goal().is_some();
    let oninput = app.map_callback(|step: f64| ExplorerAction::Seek(step as u32));
    let speeds =
        SPEEDS.iter().enumerate().map(|(index, speed)| (index, speed.to_string().into(), format!("{speed}×").into()));
    let (can_go_back, can_go_forward) = match shared_position {
        Some(_) => (step > 0, step < end),
        None => (!explorer.is_at_start(), !explorer.is_at_end()),
    };
    let position_label = Message::new(if is_replay { "playback.move_of" } else { "playback.step_of" })
        .count(step)
        .with("end", &end_label);
    let render_step_button = |icon, label, is_enabled, action| {
        render_icon_button(icon, app.t(label), is_enabled, app.action_callback(action))
    };
    let jump_buttons = html! {
        <div class="sl-row sl-jump-buttons">
            {render_step_button(Icon::First, "playback.first", can_go_back, ExplorerAction::Seek(0))}
            {render_step_button(Icon::Last, "playback.last", can_go_forward, ExplorerAction::Seek(u32::MAX))}
        </div>
    };
    let set_step_unit = app.map_callback(ExplorerAction::SetStepUnit);
    // A user's search has no pseudocode, so stepping by line is the same as by node.
    let has_lines = explorer.scenario().user_search.is_none();
    let units: Vec<_> = StepUnit::all().iter().copied().filter(|&unit| has_lines || unit != StepUnit::Line).collect();
    let step_unit = Some(player.step_unit).filter(|unit| units.contains(unit)).unwrap_or(StepUnit::Node);
    let shows_welcome = app.view_settings().shows_welcome;
    let secondary_controls = html! {
        <>
            if !shows_welcome { {jump_buttons} }
            if !is_replay && shared_position.is_none() && !shows_welcome {
                {render_named_select(&app, ("playback.unit", "unit"), &units, step_unit, set_step_unit)}
            }
            {render_select(
                app.t("playback.speed"), speeds, &player.speed_index, app.map_callback(ExplorerAction::SetSpeed)
            )}
        </>
    };
    html! {
        <div ref={container} class="sl-playback-controls" role="group" aria-label={app.t("playback.title")}>
            <div class="sl-row">
                {render_step_button(Icon::Back, "playback.back", can_go_back, ExplorerAction::StepBack)}
                <button class="sl-button sl-primary" aria-disabled={(!can_go_back && !can_go_forward).then_some("true")}
                    onclick={app.action_callback(ExplorerAction::TogglePlay)}>
                    {app.t(if player.is_playing { "playback.pause" } else { "playback.play" })}
                </button>
                {render_step_button(Icon::Forward, "playback.forward", can_go_forward, ExplorerAction::StepForward)}
            </div>
            <div class="sl-scrubber">
                <div class="sl-track">
                    <Slider label={app.t("playback.step")} value={f64::from(step)} max={f64::from(end)}
                        value_text={app.format_message(position_label)} {oninput} />
                    {markers.clone()}
                </div>
                <span class="sl-position" data-label={app.t("playback.step")}>
                    {format_count(step)}
                    {" / "}
                    {end_label}
                </span>
            </div>
            if size.width < MIN_INLINE_WIDTH {
                <Menu label={app.t("workspace.playback_options")} icon={Icon::Speed}>{secondary_controls}</Menu>
            } else {
                <div class="sl-row sl-unlabelled">{secondary_controls}</div>
            }
        </div>
    }
}
