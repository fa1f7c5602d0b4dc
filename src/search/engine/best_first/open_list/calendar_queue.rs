//! A calendar queue: a ring of slots for the next range of keys, each an unordered linked list of nodes. If keys
//! increase steadily, as on a road map, the heap holds only the current slot, and nothing if that slot has one node.

use crate::search::{Cost, NodeId};

const SLOT_COUNT: usize = 16_384;
/// The maximum range of the ring, as a multiple of the typical edge cost.
const SPAN_IN_EDGES: u64 = 8;

pub struct CalendarQueue {
    /// A key's slot is its millionths shifted by this.
    shift: u32,
    /// The ring covers the slots `base..base + SLOT_COUNT`.
    base: u64,
    /// The number of non-empty slots.
    len: u32,
    occupied_bits: [u64; SLOT_COUNT / 64],
    /// The newest node of each slot.
    nodes: Box<[Option<NodeId>; SLOT_COUNT]>,
}

impl CalendarQueue {
    pub fn new(typical_cost: Cost) -> CalendarQueue {
        let shift = (typical_cost.millionths() * SPAN_IN_EDGES / SLOT_COUNT as u64).max(1).ilog2();
        CalendarQueue { shift, base: 0, len: 0, occupied_bits: [0; _], nodes: Box::new([None; SLOT_COUNT]) }
    }

    #[inline(always)]
    pub fn slot(&self, millionths: u64) -> u64 {
        millionths >> self.shift
    }

    /// Pushes `id` and returns the previous head of its slot, which the caller must link to. Fails if `key` is out of
    /// range.
    #[inline(always)]
    pub fn try_push(&mut self, key: Cost, id: NodeId) -> Result<Option<NodeId>, ()> {
        let slot = self.slot(key.millionths());
        if slot.wrapping_sub(self.base) >= SLOT_COUNT as u64 {
            return Err(());
        }
        let index = slot as usize % SLOT_COUNT;
        let older = self.nodes[index].replace(id);
        self.occupied_bits[index / 64] |= 1 << (index % 64);
        self.len += u32::from(older.is_none());
        Ok(older)
    }

    /// Removes the first non-empty slot up to `last`, and returns its number and head node. Advances `base` to that
    /// slot, or to `last` if there is none.
    #[inline(always)]
    pub fn pop_up_to(&mut self, last: u64) -> Option<(u64, NodeId)> {
        let mut slot = self.base;
        while self.len > 0 && slot <= last {
            // The occupancy bits of the next 64 slots, which may span two words.
            let word = |offset: usize| self.occupied_bits[(slot as usize / 64 + offset) % (SLOT_COUNT / 64)];
            let upcoming_bits = word(0) >> (slot % 64) | word(1) << 1 << (63 - slot % 64);
            if upcoming_bits == 0 {
                slot += 64;
                continue;
            }
            slot += u64::from(upcoming_bits.trailing_zeros());
            if slot <= last {
                let index = slot as usize % SLOT_COUNT;
                self.occupied_bits[index / 64] &= !(1 << (index % 64));
                self.base = slot;
                self.len -= 1;
                return Some((slot, self.nodes[index].take()?));
            }
        }
        self.base = self.base.max(last);
        None
    }
}
