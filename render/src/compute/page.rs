//! The buffers for a range of slots. Each fits in one storage binding.

use super::layout::{Dispatch, PagePlan, Tile};
use super::pipelines::{Binding, Job, Pipeline};
use super::source::{BLOCK, Source};
use crate::device::gpu::Gpu;
use crate::error::RenderError;
use motorcade_ga::Matrix;
use std::ops::Range;
use wgpu::{Buffer, BufferUsages};

pub(super) struct Page {
    pub slots: Range<usize>,
    pub links: Buffer,
    pub locals: Buffer,
    /// It has room for every slot once the page has had a stretch, and until then for one.
    pub stretched_locals: Buffer,
    /// World transforms as cells: the trunk's, or all if the vertex shader applies them.
    pub worlds: Buffer,
    pub matrices: Buffer,
    tiles: Buffer,
    dispatches: Vec<Dispatch>,
}

impl Page {
    pub fn new(gpu: &Gpu, source: &Source, plan: PagePlan) -> Result<Self, RenderError> {
        let len = plan.links.len();
        let kept = if source.place().is_some() { len } else { plan.trunk.max(1) };
        Ok(Self {
            slots: plan.first_slot..plan.first_slot + len,
            links: gpu.upload("links", BufferUsages::STORAGE, &plan.links)?,
            locals: storage(gpu, "locals", len.next_multiple_of(BLOCK) * source.count * size_of::<f32>())?,
            stretched_locals: storage(gpu, "stretched locals", size_of::<Matrix>())?,
            worlds: storage(gpu, "world transforms", kept * source.cell_bytes())?,
            matrices: storage(gpu, "world matrices", len * size_of::<Matrix>())?,
            tiles: gpu.upload("tiles", BufferUsages::STORAGE, &plan.tiles)?,
            dispatches: plan.dispatches,
        })
    }

    /// Returns whether that took a new buffer.
    pub fn make_room_for_stretch(&mut self, gpu: &Gpu) -> Result<bool, RenderError> {
        let too_small = self.stretched_locals.size() < self.matrices.size();
        if too_small {
            self.stretched_locals = storage(gpu, "stretched locals", self.matrices.size() as usize)?;
        }
        Ok(too_small)
    }

    /// The dispatches that compose this page. `earlier` are the pages before it, and `identity` is the
    /// cell that the world itself hangs from.
    pub fn jobs(&self, gpu: &Gpu, compose: &Pipeline, earlier: &[Self], identity: &Buffer) -> Vec<Job> {
        let job = |Dispatch { tiles, parent_page, .. }: &Dispatch| {
            let other_page =
                parent_page.and_then(|page| earlier.get(page)).map_or(identity, |page| &page.worlds);
            let bytes = |tiles: usize| (tiles * size_of::<Tile>()) as u64;
            let size = wgpu::BufferSize::new(bytes(tiles.len()));
            let buffers = [
                (Binding::Links, self.links.as_entire_buffer_binding()),
                (Binding::Locals, self.locals.as_entire_buffer_binding()),
                (Binding::StretchedLocals, self.stretched_locals.as_entire_buffer_binding()),
                (
                    Binding::Tiles,
                    wgpu::BufferBinding { buffer: &self.tiles, offset: bytes(tiles.start), size },
                ),
                (Binding::OtherPage, other_page.as_entire_buffer_binding()),
                (Binding::Worlds, self.worlds.as_entire_buffer_binding()),
                (Binding::MatrixRows, self.matrices.as_entire_buffer_binding()),
            ];
            compose.job(gpu, tiles.len(), &buffers)
        };
        self.dispatches.iter().map(job).collect()
    }

    /// Waits for the matrices of those `slots` that are in this page, and appends them to `out`.
    pub fn read(&self, gpu: &Gpu, slots: &Range<usize>, out: &mut Vec<Matrix>) -> Result<(), RenderError> {
        let offset = |slot: usize| {
            ((slot.clamp(self.slots.start, self.slots.end) - self.slots.start) * size_of::<Matrix>()) as u64
        };
        let (start, size) = (offset(slots.start), offset(slots.end) - offset(slots.start));
        if size == 0 {
            return Ok(());
        }
        let copy = gpu.buffer("matrices read back", BufferUsages::MAP_READ, size)?;
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.copy_buffer_to_buffer(&self.matrices, start, &copy, 0, size);
        gpu.queue.submit([encoder.finish()]);
        out.extend(
            gpu.read(&copy)?.chunks_exact(size_of::<Matrix>()).map(bytemuck::pod_read_unaligned::<Matrix>),
        );
        Ok(())
    }
}

fn storage(gpu: &Gpu, what: &'static str, bytes: usize) -> Result<Buffer, RenderError> {
    gpu.buffer(what, BufferUsages::STORAGE | BufferUsages::COPY_SRC, bytes as u64)
}
