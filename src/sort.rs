//! Stable sorting with a small code size, for lists outside hot paths.
//!
//! The standard sort is monomorphized for each element type and comparator, at several kilobytes each. These functions
//! sort indices through a `dyn` comparator, so the wasm binary contains the sort once.

use std::cmp::Ordering;

pub trait CompactSort<T> {
    fn compact_sort_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    fn compact_sort_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.compact_sort_by(|a, b| key(a).cmp(&key(b)));
    }

    fn compact_sort(&mut self)
    where
        T: Ord,
    {
        self.compact_sort_by(T::cmp);
    }
}

impl<T> CompactSort<T> for [T] {
    fn compact_sort_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        let sources = sort_indices(self.len(), &mut |a, b| compare(&self[a], &self[b]));
        permute(sources, &mut |a, b| self.swap(a, b));
    }
}

/// Returns, for each position in sorted order, the index of the item that belongs there.
#[inline(never)]
fn sort_indices(count: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_by(|&a, &b| compare(a, b));
    sources
}

#[inline(never)]
fn permute(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for first in 0..sources.len() {
        let mut index = first;
        while sources[index] != first {
            let source = std::mem::replace(&mut sources[index], index);
            swap(index, source);
            index = source;
        }
        sources[index] = index;
    }
}

#[cfg(test)]
mod tests {
    use super::CompactSort;

    #[test]
    fn matches_standard_stable_sort() {
        for length in 0..60u32 {
            let mut actual: Vec<_> = (0..length).map(|index| ((index * index + length) * 7 % 11, index)).collect();
            let mut expected = actual.clone();
            actual.compact_sort_by_key(|pair| pair.0);
            expected.sort_by_key(|pair| pair.0);
            assert_eq!(actual, expected);
        }
    }
}
