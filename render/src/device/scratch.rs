//! Buffers for what changes every frame.

use crate::device::gpu::Gpu;
use crate::error::RenderError;
use bytemuck::Pod;
use wgpu::{Buffer, BufferUsages};

/// Hands out its buffers in turn. A frame like the last one therefore makes none.
#[derive(Default)]
pub(crate) struct Scratch {
    buffers: Vec<Buffer>,
    used: usize,
}

impl Scratch {
    /// Starts a frame. The queue finishes the last one before it writes over anything.
    pub fn rewind(&mut self) {
        self.buffers.truncate(self.used);
        self.used = 0;
    }

    /// A buffer that starts with `items`, and is exactly their size if there are any.
    pub fn upload<T: Pod>(
        &mut self,
        gpu: &Gpu,
        what: &'static str,
        usage: BufferUsages,
        items: &[T],
    ) -> Result<Buffer, RenderError> {
        let (bytes, usage) = (bytemuck::cast_slice(items), usage | BufferUsages::COPY_DST);
        // An empty buffer cannot be bound.
        let size = if bytes.is_empty() { 16 } else { bytes.len() as u64 };
        if !self.buffers.get(self.used).is_some_and(|buffer| (buffer.size(), buffer.usage()) == (size, usage))
        {
            let replaced = self.used..self.buffers.len().min(self.used + 1);
            self.buffers.splice(replaced, [gpu.buffer(what, usage, size)?]);
        }
        let buffer = self.buffers[self.used].clone();
        self.used += 1;
        gpu.queue.write_buffer(&buffer, 0, bytes);
        Ok(buffer)
    }
}
