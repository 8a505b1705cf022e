//! The scene's world transforms on the GPU. An instance is a slot among them.

use crate::shaders::Wgsl;
use std::sync::LazyLock;

pub(crate) struct Worlds {
    /// In order, from slot 0. There is at least one.
    pub chunks: Vec<Chunk>,
    /// Declares a chunk's binding, and `fn place` as `shaders/place.wgsl` does.
    pub place: Wgsl,
}

/// The transforms of as many slots as one storage binding holds, or fewer.
pub(crate) struct Chunk {
    pub first_slot: u32,
    pub buffer: wgpu::Buffer,
}

pub(crate) static PLACE_BY_MATRIX: LazyLock<Wgsl> =
    LazyLock::new(|| Wgsl(include_str!("../shaders/place.wgsl").into()));

impl Worlds {
    /// The chunk that holds a slot, and its place there.
    pub fn find(&self, slot: u32) -> (usize, u32) {
        let chunk = self.chunks.partition_point(|chunk| chunk.first_slot <= slot) - 1;
        (chunk, slot - self.chunks[chunk].first_slot)
    }
}
