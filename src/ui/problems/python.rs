//! The view of a problem written in Python: each state is the text that its code formats.

use super::ProblemView;
use crate::layout::{Point, Size};
use crate::problems::ProblemDefinition;
use crate::problems::python::PythonProblem;
use crate::problems::python::source_summary::SourceSummary;
use crate::problems::python::state_text::CardLines;
use crate::search::StateId;
use crate::state::Action;
use crate::state::code::CodePane;
use crate::ui::context::{AppContext, use_app};
use crate::ui::python_status::PythonStatus;
use crate::ui::setup::render_edit_code_button;
use crate::ui::svg;
use crate::ui::widgets::{Severity, render_button, render_callout, render_placeholder};
use yew::prelude::*;

/// An upper bound on the width of a character of `.sl-state-text`.
const COLUMN_WIDTH: f64 = 7.9;
const LINE_HEIGHT: f64 = 16.0;
const PADDING: Size = Size::new(4.0, 2.0);

fn measure_lines(card: &CardLines) -> Size {
    let width = card.column_count as f64 * COLUMN_WIDTH + 2.0 * PADDING.width;
    Size::new(width, card.lines.len() as f64 * LINE_HEIGHT + 2.0 * PADDING.height)
}

pub fn measure_state_text(text: &str) -> Size {
    measure_lines(&CardLines::new(text))
}

/// Renders `text` as left-aligned lines, in a block that is centred on the origin.
pub fn render_state_text(text: &str) -> Html {
    let card = CardLines::new(text);
    let origin = PADDING.half() * 2.0 - measure_lines(&card).half();
    let render_line = |(index, line): (usize, String)| {
        svg::render_text("sl-state-text", origin + Point::new(0.0, (index as f64 + 0.5) * LINE_HEIGHT), line)
    };
    card.lines.into_iter().enumerate().map(render_line).collect()
}

/// The "Convert to graph" button, with the progress or the error of the conversion. It is empty unless the document's
/// problem is written in Python.
#[component]
pub fn ConvertToGraph() -> Html {
    let app = use_app();
    let state = app.state();
    if state.scenario().problem.python().is_none() || !state.embed_config().may_open() {
        return render_placeholder();
    }
    let conversion = state.graph_conversion();
    html! {
        <div class="sl-conversion">
            <div title={app.t("conversion.hint")}>
                {render_button(app.t("conversion.convert"), app.action_callback(Action::ConvertToGraph))}
            </div>
            if let Some(job) = conversion.job() { <PythonStatus job={job.clone()} /> }
            if let Some(error) = conversion.error() {
                <div role="alert">{render_callout(Severity::Warning, app.render_message(error))}</div>
            }
        </div>
    }
}

impl ProblemView for PythonProblem {
    fn render_editor(&self, app: &AppContext) -> Html {
        let SourceSummary { description, first_lines } = SourceSummary::new(&self.source);
        html! {
            <>
                <div class="sl-source-preview">
                    if !description.is_empty() { <p class="sl-hint">{description}</p> }
                    for line in first_lines { <code>{line}</code> }
                </div>
                <div class="sl-problem-buttons">
                    {render_edit_code_button(app, CodePane::Problem)}
                    <ConvertToGraph />
                </div>
            </>
        }
    }

    fn measure_state(&self, state: StateId) -> Size {
        measure_state_text(&self.name(state))
    }

    fn render_state(&self, state: StateId, _parent_state: Option<StateId>) -> Html {
        render_state_text(&self.name(state))
    }
}
