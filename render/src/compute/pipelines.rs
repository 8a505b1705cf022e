//! The entry points of hierarchy.wgsl, compiled for one device.

use super::layout::{PARENT_BITS, Sizes, Tile};
use super::source::{BLOCK, Source};
use crate::device::gpu::Gpu;
use crate::error::RenderError;
use crate::shaders;

/// The most lanes in a workgroup. A link's eight bits for a level allow 256, but with fewer, more tiles
/// fit in a GPU's workgroup memory at once. This many was fastest on an H100.
const LARGEST_TILE: usize = 200;

/// The bindings of hierarchy.wgsl, in order.
#[derive(Clone, Copy)]
pub(super) enum Binding {
    Links,
    Locals,
    StretchedLocals,
    Tiles,
    OtherPage,
    Worlds,
    MatrixRows,
    Records,
}

pub(super) struct Pipelines {
    pub sizes: Sizes,
    pub compose: Pipeline,
    pub write: Pipeline,
    /// Compiled at the first stretch.
    pub write_stretched: Option<Pipeline>,
}

impl Pipelines {
    pub fn new(gpu: &Gpu, source: &Source) -> Result<Self, RenderError> {
        let sizes = sizes(gpu, source.cell_bytes());
        if sizes.nodes_per_tile == 0 || sizes.tiles_per_dispatch == 0 {
            return Err(RenderError::device("it has no compute shaders, or none with room for this algebra"));
        }
        let shader = shaders::compile(gpu, "hierarchy", &[&source.hierarchy(sizes.nodes_per_tile, false)]);
        Ok(Self {
            sizes,
            compose: Pipeline::new(gpu, &shader, "compose_tiles"),
            write: Pipeline::new(gpu, &shader, "write_locals"),
            write_stretched: None,
        })
    }

    /// The same kernels, with the branches for matrices.
    pub fn with_stretch(&self, gpu: &Gpu, source: &Source) -> Self {
        let shader =
            shaders::compile(gpu, "hierarchy", &[&source.hierarchy(self.sizes.nodes_per_tile, true)]);
        Self {
            sizes: self.sizes,
            compose: Pipeline::new(gpu, &shader, "compose_tiles"),
            write: self.write.clone(),
            write_stretched: Some(Pipeline::new(gpu, &shader, "write_stretched_locals")),
        }
    }
}

fn sizes(gpu: &Gpu, cell_bytes: usize) -> Sizes {
    let (limits, binding) = (gpu.device.limits(), gpu.binding_limit());
    let slots_per_page = (binding / cell_bytes as u64).min(1 << PARENT_BITS) as usize / BLOCK * BLOCK;
    let lanes = limits.max_compute_invocations_per_workgroup.min(limits.max_compute_workgroup_size_x);
    let cells = limits.max_compute_workgroup_storage_size as usize / cell_bytes;
    Sizes {
        nodes_per_tile: LARGEST_TILE.min(lanes as usize).min(cells).min(slots_per_page),
        slots_per_page,
        tiles_per_dispatch: limits.max_compute_workgroups_per_dimension as usize,
        tile_alignment: (limits.min_storage_buffer_offset_alignment as usize).div_ceil(size_of::<Tile>()),
    }
}

#[derive(Clone)]
pub(super) struct Pipeline(wgpu::ComputePipeline);

/// One dispatch, ready to run.
pub(super) struct Job {
    bindings: wgpu::BindGroup,
    workgroups: u32,
}

impl Pipeline {
    fn new(gpu: &Gpu, shader: &wgpu::ShaderModule, entry_point: &str) -> Self {
        Self(gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(entry_point),
            layout: None,
            module: shader,
            entry_point: Some(entry_point),
            compilation_options: wgpu::PipelineCompilationOptions {
                constants: &[],
                // Every cell is written before it is read.
                zero_initialize_workgroup_memory: false,
            },
            cache: None,
        }))
    }

    pub fn job(&self, gpu: &Gpu, workgroups: usize, buffers: &[(Binding, wgpu::BufferBinding)]) -> Job {
        let entries = buffers.iter().map(|(binding, buffer)| wgpu::BindGroupEntry {
            binding: *binding as u32,
            resource: wgpu::BindingResource::Buffer(buffer.clone()),
        });
        let bindings = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("hierarchy"),
            layout: &self.0.get_bind_group_layout(0),
            entries: &entries.collect::<Vec<_>>(),
        });
        Job { bindings, workgroups: workgroups as u32 }
    }

    /// Starts `jobs`, one after another.
    pub fn run(&self, gpu: &Gpu, jobs: &[Job]) {
        // A driver resets a GPU that stays in one submission for seconds, as a very long chain would.
        for jobs in jobs.chunks(256) {
            let mut encoder = gpu.device.create_command_encoder(&Default::default());
            let mut pass = encoder.begin_compute_pass(&Default::default());
            pass.set_pipeline(&self.0);
            for job in jobs {
                pass.set_bind_group(0, &job.bindings, &[]);
                pass.dispatch_workgroups(job.workgroups, 1, 1);
            }
            drop(pass);
            gpu.queue.submit([encoder.finish()]);
        }
    }
}
