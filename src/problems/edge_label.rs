//! The text of an edge that has both an action and a cost.

use crate::search::Cost;

/// The number of characters at which a label truncates its action.
const MAX_ACTION_CHARS: usize = 14;

/// Returns `east (3)` for `action` and `cost`. The default cost of 1 is omitted, unless there is no action.
pub fn format_edge_label(action: Option<&str>, cost: Cost) -> String {
    let Some(action) = action.map(str::trim).filter(|action| !action.is_empty()) else { return cost.to_string() };
    let mut chars = action.chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut label: String = chars.by_ref().take(MAX_ACTION_CHARS).collect();
    label.extend(chars.next().map(|_| '…'));
    if cost == Cost::ONE { label } else { format!("{label} ({cost})") }
}
