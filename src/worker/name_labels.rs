//! Order-maintenance labels: integers that order a growing set of names, as the page's ranks will order all of them.

use crate::search::StateId;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::ops::Bound::{Excluded, Unbounded};

#[derive(Clone, Copy, Default)]
struct Entry {
    label: u128,
    /// The one-based position in the order of insertion.
    age: usize,
    /// The number of insertions that led to this one, each next to its newer neighbour: positive if ascending.
    run_length: i64,
}

#[derive(Default)]
pub struct NameLabels {
    by_name: BTreeMap<String, (StateId, Entry)>,
    by_state: FxHashMap<StateId, u128>,
    is_exhausted: bool,
}

impl NameLabels {
    /// Returns the label of `state`, whose unique name is `name`. It may be wrong once [`NameLabels::is_exhausted`].
    pub fn assign_label(&mut self, state: StateId, name: &str) -> u128 {
        if let Some(&label) = self.by_state.get(&state) {
            return label;
        }
        let below = self.by_name.range::<str, _>((Unbounded, Excluded(name))).next_back();
        let above = self.by_name.range::<str, _>((Excluded(name), Unbounded)).next();
        let below = below.map_or_default(|(_, (_, entry))| *entry);
        let above = above.map_or(Entry { label: u128::MAX, ..Entry::default() }, |(_, (_, entry))| *entry);
        let run_length = if below.age > above.age { below.run_length.max(0) + 1 } else { above.run_length.min(0) - 1 };
        // Halving the gap would use one bit for each name of a monotonic run. This uses log n bits for n names.
        let gap = above.label.saturating_sub(below.label);
        let step = gap / (u128::from(run_length.unsigned_abs()) + 1);
        self.is_exhausted |= step == 0;
        let label = if run_length > 0 { below.label + step } else { above.label - step };
        let entry = Entry { label, age: self.by_name.len() + 1, run_length };
        self.by_name.insert(name.into(), (state, entry));
        self.by_state.insert(state, label);
        label
    }

    /// Whether a name had no unused label between its neighbours.
    pub fn is_exhausted(&self) -> bool {
        self.is_exhausted
    }

    /// Spaces the labels evenly. Every label that was returned before is then invalid.
    pub fn relabel(&mut self) {
        let step = u128::MAX / (self.by_name.len() as u128 + 1);
        for ((state, entry), rank) in self.by_name.values_mut().zip(1..) {
            entry.label = rank * step;
            self.by_state.insert(*state, entry.label);
        }
        self.is_exhausted = false;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Labels `names`, checks their order, and returns the number of times that the labels were exhausted.
    fn count_relabels(names: &[String]) -> usize {
        let mut labels = NameLabels::default();
        let mut relabel_count = 0;
        for (name, index) in names.iter().zip(0..) {
            labels.assign_label(StateId(index), name);
            if labels.is_exhausted() {
                labels.relabel();
                relabel_count += 1;
            }
        }
        let mut labelled: Vec<_> =
            names.iter().zip(0..).map(|(name, index)| (name, labels.assign_label(StateId(index), name))).collect();
        labelled.sort();
        assert!(labelled.is_sorted_by(|a, b| a.1 < b.1));
        relabel_count
    }

    #[test]
    fn monotonic_names_need_no_relabelling() {
        let mut names: Vec<String> = (0..20_000).map(|number| format!("{number:06}")).collect();
        assert_eq!(count_relabels(&names), 0);
        names.reverse();
        assert_eq!(count_relabels(&names), 0);
    }

    #[test]
    fn converging_names_keep_their_order() {
        let names: Vec<String> =
            (0..500).flat_map(|number| [number, 999 - number]).map(|number| format!("{number:03}")).collect();
        assert!(count_relabels(&names) > 0);
    }
}
