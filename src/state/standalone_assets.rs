//! Selects the assets that a standalone HTML file includes.

use super::code::CodePane;
use super::{Tab, UrlParams};
use crate::export::standalone_html::Asset;
use crate::scenario::{CodeDrafts, Scenario};

/// Returns the assets of a file that opens `scenario` with `view_params`.
///
/// A draft counts as code, and so does the starter code of an open Code tab, since the reader can run both.
pub fn select_assets(scenario: &Scenario, view_params: &UrlParams) -> &'static [Asset] {
    let CodeDrafts { search, heuristic, problem, trace } = CodeDrafts::from_latest(scenario);
    let open_pane = (view_params.tab == Some(Tab::Code)).then(|| view_params.pane.unwrap_or_default());
    let has_python = search.is_some() || heuristic.is_some() || problem.is_some();
    if has_python || open_pane.is_some_and(|pane| pane != CodePane::Trace) {
        &[Asset::Editor, Asset::Python]
    } else if trace.is_some() || open_pane.is_some() {
        &[Asset::Editor]
    } else {
        &[]
    }
}
