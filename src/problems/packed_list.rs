//! Packs a short list of small integers, such as visited vertices or queens' columns, into a [`StateId`].

use crate::search::StateId;

pub const MAX_ITEMS: usize = 25;
const BITS_PER_ITEM: usize = 5;

/// Returns the bit offset of the item at `index`. The first item has the highest bits, so states sort
/// lexicographically.
fn bit_offset(index: usize) -> usize {
    BITS_PER_ITEM * (MAX_ITEMS - 1 - index)
}

pub const EMPTY: StateId = StateId(0);

pub fn unpack(state: StateId) -> impl Iterator<Item = usize> + Clone {
    (0..MAX_ITEMS)
        .map_while(move |index| ((state.0 >> bit_offset(index)) as usize % (1 << BITS_PER_ITEM)).checked_sub(1))
}

/// Returns `state` with `item` appended. The list must have fewer than [`MAX_ITEMS`] items, and `item` must be below
/// 31.
pub fn append(state: StateId, item: usize) -> StateId {
    StateId(state.0 | (item as u128 + 1) << bit_offset(unpack(state).count()))
}
