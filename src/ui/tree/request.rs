//! Translates an explorer's settings into a request for the tree's layout.

use crate::i18n::Locale;
use crate::layout::tree::{DroppedSuccessors, Request, Vertices};
use crate::search::Frame;
use crate::state::{Explorer, StepUnit};
use crate::ui::state_thumbnail::measure_thumbnail;

pub fn select_dropped_successors(explorer: &Explorer) -> DroppedSuccessors {
    match (explorer.settings().shows_dropped_successors, explorer.player().step_unit) {
        (true, _) => DroppedSuccessors::All,
        (false, StepUnit::Line) => DroppedSuccessors::Current,
        (false, _) => DroppedSuccessors::None,
    }
}

/// Calls `lay_out` with the current frame of `explorer` and its request. Returns `None` if there is no frame.
pub fn with_request<T>(
    explorer: &Explorer,
    locale: Locale,
    vertices: Vertices,
    lay_out: impl FnOnce(Frame, &Request) -> T,
) -> Option<T> {
    let problem = &explorer.scenario().problem;
    let request = Request {
        vertices,
        dropped_successors: select_dropped_successors(explorer),
        untried: explorer.quiz().is_some(),
        focus: explorer.selection().focus,
        folded: &explorer.selection().collapsed,
        problem,
        locale,
        measure_thumbnail: &|state| measure_thumbnail(problem, state),
    };
    Some(lay_out(explorer.frame()?, &request))
}
