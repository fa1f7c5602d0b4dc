//! An append-only vector that grows by fixed-size chunks. Unlike a `Vec` it never copies its items, which would block
//! the page, and never allocates twice the memory that it needs.

use std::ops::{Index, IndexMut};

pub const CHUNK_SIZE: usize = 512;

pub struct ChunkedVec<T> {
    /// The last chunk is padded with default values.
    chunks: Vec<Box<[T; CHUNK_SIZE]>>,
    len: usize,
}

impl<T> Default for ChunkedVec<T> {
    fn default() -> Self {
        ChunkedVec { chunks: Vec::new(), len: 0 }
    }
}

impl<T: Default> ChunkedVec<T> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) {
        let index = self.len;
        if index.is_multiple_of(CHUNK_SIZE) {
            self.add_chunk();
        }
        self[index] = item;
        self.len = index + 1;
    }

    /// Returns the unused part of the last chunk. Write to it, then call [`ChunkedVec::commit_spare`].
    pub fn spare_capacity(&mut self) -> &mut [T] {
        self.chunks.get_mut(self.len / CHUNK_SIZE).map_or(&mut [], |chunk| &mut chunk[self.len % CHUNK_SIZE..])
    }

    pub fn commit_spare(&mut self, count: usize) {
        self.len += count;
    }

    #[cold]
    fn add_chunk(&mut self) {
        let chunk: Box<[T]> = std::iter::repeat_with(T::default).take(CHUNK_SIZE).collect();
        self.chunks.extend(chunk.try_into().ok());
    }

    /// Returns the first `count` items in chunks, each with the index of its first item.
    pub fn chunks(&self, count: usize) -> impl Iterator<Item = (usize, &[T])> {
        (0..count)
            .step_by(CHUNK_SIZE)
            .zip(&self.chunks)
            .map(move |(first, chunk)| (first, &chunk[..CHUNK_SIZE.min(count - first)]))
    }

    /// As [`slice::partition_point`].
    pub fn partition_point(&self, is_before: impl Fn(&T) -> bool) -> usize {
        let Some(chunk) = self.chunks.partition_point(|chunk| is_before(&chunk[0])).checked_sub(1) else { return 0 };
        let first = chunk * CHUNK_SIZE;
        first + self.chunks[chunk][..CHUNK_SIZE.min(self.len - first)].partition_point(is_before)
    }
}

impl<T> Index<usize> for ChunkedVec<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        &self.chunks[index / CHUNK_SIZE][index % CHUNK_SIZE]
    }
}

impl<T> IndexMut<usize> for ChunkedVec<T> {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.chunks[index / CHUNK_SIZE][index % CHUNK_SIZE]
    }
}
