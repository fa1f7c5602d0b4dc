//! Random numbers and digests that are identical on every platform and in every release.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use std::ops::RangeInclusive;

/// Returns the 64-bit FNV-1a hash of `texts`, each terminated by 0xFF, which never occurs in UTF-8.
pub fn compute_digest(texts: impl IntoIterator<Item = impl AsRef<str>>) -> u64 {
    let hash_byte = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
    texts
        .into_iter()
        .fold(0xCBF2_9CE4_8422_2325, |hash, text| text.as_ref().bytes().chain([0xFF]).fold(hash, hash_byte))
}

pub struct SeededRng(Pcg32);

impl SeededRng {
    pub fn new(seed: &[&str]) -> SeededRng {
        SeededRng(Pcg32::new(compute_digest(seed), compute_digest(seed.iter().rev())))
    }

    pub fn sample_range(&mut self, range: RangeInclusive<u32>) -> u32 {
        range.start() + self.0.next_u32() % (range.end().saturating_sub(*range.start()) + 1)
    }

    /// Returns a random index below `length`, or 0 if `length` is 0.
    pub fn sample_index(&mut self, length: usize) -> usize {
        self.sample_range(0..=length.saturating_sub(1) as u32) as usize
    }

    /// Returns `true` with probability 1 / `denominator`.
    pub fn sample_one_in(&mut self, denominator: usize) -> bool {
        self.sample_index(denominator) == 0
    }

    pub fn choose<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.sample_index(items.len())).copied()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.sample_index(last + 1));
        }
    }
}
