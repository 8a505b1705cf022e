//! A scene's hierarchy on the GPU, and the steps of one update.

use super::layout::lay_out;
use super::page::Page;
use super::pipelines::{Binding, Job, Pipeline, Pipelines};
use super::source::Source;
use crate::compute::worlds::{Chunk, PLACE_BY_MATRIX, Worlds};
use crate::device::gpu::Gpu;
use crate::error::RenderError;
use motorcade_ecss::{Offload, OffloadResult};
use motorcade_ga::Matrix;
use std::ops::Range;
use wgpu::{Buffer, BufferUsages};

pub(crate) struct Composer {
    gpu: Gpu,
    source: Source,
    pipelines: Pipelines,
    identity: Buffer,
    pages: Vec<Page>,
    /// Every page's dispatches. It is emptied when a buffer or the pipeline is replaced.
    jobs: Vec<Job>,
}

impl Composer {
    pub(super) fn new(gpu: &Gpu, source: Source) -> Result<Self, RenderError> {
        gpu.checked(|| {
            Ok(Self {
                gpu: gpu.clone(),
                pipelines: Pipelines::new(gpu, &source)?,
                identity: gpu.upload("identity", BufferUsages::STORAGE, &source.identity)?,
                source,
                pages: vec![],
                jobs: vec![],
            })
        })
    }

    /// The world transforms where they lie, if that is on `gpu`.
    pub fn worlds(&self, gpu: &Gpu) -> Option<Worlds> {
        let place = self.source.place();
        let chunk = |page: &Page| Chunk {
            first_slot: page.slots.start as u32,
            buffer: if place.is_some() { page.worlds.clone() } else { page.matrices.clone() },
        };
        (self.gpu == *gpu).then(|| Worlds {
            chunks: self.pages.iter().map(chunk).collect(),
            place: place.unwrap_or(&PLACE_BY_MATRIX).clone(),
        })
    }

    fn page_of(&self, slot: u32) -> usize {
        self.pages.partition_point(|page| page.slots.end <= slot as usize)
    }

    /// Uploads a record for each slot, and has `kernel` put its numbers where they belong in `target`.
    /// That is one copy however scattered the slots are.
    fn scatter(
        &self,
        kernel: &Pipeline,
        target: fn(&Page) -> (Binding, &Buffer),
        slots: &[u32],
        numbers: &[f32],
    ) -> Result<(), RenderError> {
        let (gpu, sizes, count) = (&self.gpu, self.pipelines.sizes, numbers.len() / slots.len());
        let mut by_page = vec![vec![]; self.pages.len()];
        for (&slot, numbers) in slots.iter().zip(numbers.chunks_exact(count)) {
            let page = self.page_of(slot);
            by_page[page].push(slot - self.pages[page].slots.start as u32);
            by_page[page].extend_from_slice(bytemuck::cast_slice(numbers));
        }

        // A record is no larger than a cell, so those of one page fit in a binding.
        let (mut jobs, words_per_workgroup) = (vec![], sizes.nodes_per_tile * (1 + count));
        for (page, records) in self.pages.iter().zip(&by_page) {
            for records in records.chunks(words_per_workgroup.saturating_mul(sizes.tiles_per_dispatch)) {
                let uploaded = gpu.upload("changed transforms", BufferUsages::STORAGE, records)?;
                let buffers = [(Binding::Links, &page.links), target(page), (Binding::Records, &uploaded)];
                let buffers = buffers.map(|(binding, buffer)| (binding, buffer.as_entire_buffer_binding()));
                jobs.push(kernel.job(gpu, records.len().div_ceil(words_per_workgroup), &buffers));
            }
        }
        kernel.run(gpu, &jobs);
        Ok(())
    }
}

impl Offload for Composer {
    fn lay_out(&mut self, parents: &[u32]) -> OffloadResult<Vec<u32>> {
        // Free the old buffers before making the new ones.
        (self.jobs, self.pages) = (vec![], vec![]);
        let (gpu, (order, plans)) = (&self.gpu, lay_out(parents, self.pipelines.sizes));
        self.pages =
            gpu.checked(|| plans.into_iter().map(|plan| Page::new(gpu, &self.source, plan)).collect())?;
        Ok(order)
    }

    fn write(&mut self, slots: &[u32], coefficients: &[f32]) -> OffloadResult {
        let write = || {
            self.scatter(&self.pipelines.write, |page| (Binding::Locals, &page.locals), slots, coefficients)
        };
        Ok(self.gpu.checked(write)?)
    }

    fn write_stretched(&mut self, slots: &[u32], matrices: &[Matrix]) -> OffloadResult {
        let gpu = &self.gpu.clone();
        if self.pipelines.write_stretched.is_none() {
            self.pipelines = gpu.checked(|| Ok(self.pipelines.with_stretch(gpu, &self.source)))?;
            self.jobs.clear();
        }
        Ok(gpu.checked(|| {
            for &slot in slots {
                let page = self.page_of(slot);
                if self.pages[page].make_room_for_stretch(gpu)? {
                    self.jobs.clear();
                }
            }
            let kernel = self.pipelines.write_stretched.as_ref().expect("it was compiled above");
            let numbers = bytemuck::cast_slice(matrices);
            self.scatter(kernel, |page| (Binding::StretchedLocals, &page.stretched_locals), slots, numbers)
        })?)
    }

    fn compose(&mut self) -> OffloadResult {
        let Self { gpu, pipelines: Pipelines { compose, .. }, identity, pages, jobs, .. } = self;
        Ok(gpu.checked(|| {
            if jobs.is_empty() {
                let of_page =
                    |(index, page): (usize, &Page)| page.jobs(gpu, compose, &pages[..index], identity);
                jobs.extend(pages.iter().enumerate().flat_map(of_page));
            }
            compose.run(gpu, jobs);
            Ok(())
        })?)
    }

    fn read(&self, slots: Range<usize>) -> OffloadResult<Vec<Matrix>> {
        let mut matrices = Vec::with_capacity(slots.len());
        self.gpu
            .checked(|| self.pages.iter().try_for_each(|page| page.read(&self.gpu, &slots, &mut matrices)))?;
        Ok(matrices)
    }
}
