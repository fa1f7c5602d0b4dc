//! The positions of the entries of the OPEN strip, and their motion between two frames.

use crate::search::NodeId;

/// The horizontal space between two entries.
const ENTRY_GAP: f64 = 13.0;
/// No entry is narrower, so that its tag fits below it.
pub const MIN_ENTRY_WIDTH: f64 = 38.0;

/// Returns an upper bound on the number of entries that fit in `available_width`. It is at least 1.
pub fn compute_max_entry_count(available_width: f64) -> usize {
    (available_width / (MIN_ENTRY_WIDTH + ENTRY_GAP)) as usize + 1
}

/// Returns the x coordinates of the leading entries that fit, given their `widths`. The first is always included.
///
/// Unless all `total_count` entries fit in `available_width`, `overflow_width` of it is left free for their count.
pub fn arrange_entries(widths: &[f64], total_count: usize, available_width: f64, overflow_width: f64) -> Vec<f64> {
    let full_width = widths.iter().map(|width| width + ENTRY_GAP).sum::<f64>() - ENTRY_GAP;
    let is_complete = widths.len() == total_count && full_width <= available_width;
    let limit = if is_complete { f64::INFINITY } else { available_width - overflow_width };
    let mut positions = Vec::new();
    let mut x = 0.0;
    for width in widths {
        if x + width > limit && !positions.is_empty() {
            break;
        }
        positions.push(x);
        x += width + ENTRY_GAP;
    }
    positions
}

/// The visible entries of one frame.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct QueueLayout {
    /// Each entry's node and x coordinate, front first.
    pub entries: Vec<(NodeId, f64)>,
    /// Whether more entries follow the visible ones.
    pub has_overflow: bool,
}

/// How an entry gets from the previous frame to this one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EntryMotion {
    None,
    /// The entry stays visible, and moves from `from_x`.
    Slide {
        from_x: f64,
    },
    /// The node is added to the list.
    Insert,
    /// The node is removed from the list.
    Remove,
    /// The node advances from the overflow into view.
    Reveal,
    /// The node is displaced into the overflow.
    Hide,
}

impl QueueLayout {
    fn find_x(&self, id: NodeId) -> Option<f64> {
        self.entries.iter().find(|entry| entry.0 == id).map(|entry| entry.1)
    }

    /// Returns the motion of node `id` from `previous` to this layout, of which at least one shows it.
    ///
    /// `is_listed` tells whether the node is in the list now, and `is_new` whether the current step added it.
    pub fn find_motion(&self, previous: &QueueLayout, id: NodeId, is_listed: bool, is_new: bool) -> EntryMotion {
        match (previous.find_x(id), self.find_x(id)) {
            (Some(from_x), Some(x)) if from_x == x => EntryMotion::None,
            (Some(from_x), Some(_)) => EntryMotion::Slide { from_x },
            (_, None) if is_listed => EntryMotion::Hide,
            (_, None) => EntryMotion::Remove,
            (None, Some(x)) => {
                let precedes_old_entry =
                    self.entries.iter().any(|entry| entry.1 > x && previous.find_x(entry.0).is_some());
                if previous.has_overflow && !is_new && !precedes_old_entry {
                    EntryMotion::Reveal
                } else {
                    EntryMotion::Insert
                }
            }
        }
    }
}
