//! A short reference of what each pane's text must define, and what it can call.

use super::pane_editor::use_example_trace;
use crate::state::code::{CodeAction, CodePane};
use crate::ui::context::use_app;
use crate::ui::widgets::render_button;
use yew::prelude::*;

/// Each entry is Python, and the locale key of its description.
type Entries = &'static [(&'static str, &'static str)];

const SEARCH_ENTRIES: Entries = &[
    ("def search(problem)", "code.interface.search"),
    ("problem.initial_state()", "code.interface.initial_state"),
    ("problem.successors(state)", "code.interface.expand"),
    ("problem.is_goal(state)", "code.interface.is_goal"),
    ("problem.heuristic(state)", "code.interface.estimate"),
];

const HEURISTIC_ENTRIES: Entries = &[
    ("def heuristic(state, problem)", "code.interface.heuristic"),
    ("problem.goal, .width, .height", "code.interface.puzzle"),
    ("problem.goals, .position(name)", "code.interface.graph"),
    ("problem.goal, .is_wall(x, y)", "code.interface.maze"),
];

const PROBLEM_ENTRIES: Entries = &[
    ("def initial_state()", "code.interface.state"),
    ("def successors(state)", "code.interface.successors"),
    ("def is_goal(state)", "code.interface.is_goal"),
    ("def heuristic(state)", "code.interface.own_heuristic"),
    ("def format_state(state)", "code.interface.format_state"),
];

#[derive(Properties, PartialEq)]
pub struct Props {
    pub pane: CodePane,
}

#[component]
pub fn Interface(&Props { pane }: &Props) -> Html {
    let app = use_app();
    let (entries, note) = match pane {
        CodePane::Heuristic => (HEURISTIC_ENTRIES, "code.interface.heuristic_note"),
        CodePane::Problem => (PROBLEM_ENTRIES, "code.interface.problem_note"),
        CodePane::Search | CodePane::Trace => (SEARCH_ENTRIES, "code.interface.search_note"),
    };
    html! {
        <>
            <dl class="sl-code-interface">
                for &(code, description) in entries { <dt>{code}</dt><dd>{app.t(description)}</dd> }
            </dl>
            <p class="sl-hint">{app.t(note)}</p>
            <p class="sl-hint">{app.t("code.interface.keys")}</p>
        </>
    }
}

#[component]
pub fn TraceFormat() -> Html {
    let app = use_app();
    let example = use_example_trace();
    html! {
        <>
            <p class="sl-hint">{app.t("code.trace.format")}</p>
            if app.embed_config().may_change(CodePane::Trace.permission()) {
                <div>
                    {render_button(
                        app.t("code.trace.use_example"), app.action_callback(CodeAction::SetText(example.clone()))
                    )}
                </div>
            }
            <pre>{example.to_string()}</pre>
        </>
    }
}
