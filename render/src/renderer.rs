//! From a scene and a view to a picture.

use crate::gpu::Gpu;
use crate::lighting::Lighting;
use crate::meshes::{GpuPrimitive, MeshCache};
use crate::pipelines::{Pipelines, Style};
use crate::target::{Target, sample_count, tile_size};
use crate::{Picture, RenderError, View};
use glam::{DMat4, DVec3};
use motorcade_ecss::{DrawList, Layer, Render, Scene};
use motorcade_ga::Matrix;
use std::ops::Range;

/// Draws scenes into pictures. Keep one for many frames: it caches meshes and pipelines.
pub struct Renderer {
    gpu: Gpu,
    resources: Resources,
    stats: FrameStats,
}

/// The work that went into a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FrameStats {
    /// Instanced draw calls in one pass over the scene.
    pub draws: usize,
    /// Primitives that those calls drew, counting every copy.
    pub instances: usize,
    /// Bytes of vertices and indices sent to the GPU.
    pub uploaded_bytes: u64,
    /// Bytes of vertices and indices kept there for later frames.
    pub cached_bytes: u64,
}

impl Renderer {
    /// The sRGB colour of pixels where nothing is drawn, unless the scene has a background.
    pub const BACKGROUND: [u8; 3] = [42, 48, 60];

    /// The most lights that can be visible at once.
    pub const MAX_LIGHTS: usize = 256;

    /// Opens the machine's best graphics adapter. `WGPU_BACKEND` narrows the choice.
    pub fn new() -> Result<Self, RenderError> {
        let gpu = Gpu::open(|limits| limits)?;
        let resources = gpu.checked(|| Ok(Resources::new(&gpu)))?;
        Ok(Self { gpu, resources, stats: FrameStats::default() })
    }

    /// The adapter's name and graphics API, for people to read.
    pub fn adapter(&self) -> String {
        let info = self.gpu.adapter.get_info();
        format!("{} on {}", info.name, info.backend)
    }

    /// The work that went into the last picture.
    pub fn stats(&self) -> FrameStats {
        self.stats
    }

    /// Draws every visible entity that has a mesh, where the scene's last update left it.
    pub fn render(
        &mut self,
        scene: &Scene,
        view: &View,
        width: u32,
        height: u32,
    ) -> Result<Picture, RenderError> {
        self.draw(scene, &DrawList::new(scene, view, [width, height])?)
    }
}

impl Render for Renderer {
    type Frame = Picture;
    type Error = RenderError;

    fn draw(&mut self, _: &Scene, list: &DrawList) -> Result<Picture, RenderError> {
        let Self { gpu, resources, stats } = self;
        let mut picture = Picture::new(list.size[0], list.size[1])?;
        let drawn = gpu.checked(|| {
            let frame = resources.prepare(gpu, list)?;
            resources.draw(gpu, &frame, list, &mut picture)?;
            Ok(frame)
        });
        // After a fault, anything made since the last good frame may be invalid.
        let frame = drawn.inspect_err(|_| resources.clear())?;

        resources.meshes.sweep();
        *stats = FrameStats {
            draws: frame.draws.len(),
            instances: frame.draws.iter().map(|draw| draw.instances.len()).sum(),
            uploaded_bytes: std::mem::take(&mut resources.meshes.uploaded_bytes),
            cached_bytes: resources.meshes.resident_bytes(),
        };
        Ok(picture)
    }
}

/// What lasts on the GPU from one frame to the next.
struct Resources {
    samples: u32,
    pipelines: Pipelines,
    meshes: MeshCache,
    target: Option<Target>,
}

impl Resources {
    fn new(gpu: &Gpu) -> Self {
        let samples = sample_count(&gpu.adapter);
        let pipelines = Pipelines::new(&gpu.device, samples);
        Self { samples, pipelines, meshes: MeshCache::default(), target: None }
    }

    fn clear(&mut self) {
        self.pipelines.clear();
        self.meshes = MeshCache::default();
        self.target = None;
    }

    fn prepare(&mut self, gpu: &Gpu, list: &DrawList) -> Result<Frame, RenderError> {
        let (mut matrices, mut draws) = (Vec::new(), Vec::new());
        for batch in &list.batches {
            let first = matrices.len();
            matrices.extend(batch.instances.iter().map(|&world| measured_from(list.view.eye(), world)));
            let loaded = self.meshes.get(gpu, &self.pipelines.uniform_layout, &batch.mesh)?;
            for (primitive, buffers) in batch.mesh.primitives.iter().zip(loaded.iter()) {
                let Some(buffers) = buffers else { continue };
                draws.push(Draw {
                    layer: batch.layer,
                    pipeline: self.pipelines.get(&gpu.device, Style::of(primitive, batch.mirrored)),
                    buffers: buffers.clone(),
                    indices: 0..primitive.indices.len() as u32,
                    instances: first as u32..matrices.len() as u32,
                });
            }
        }
        let matrices = gpu.upload("instances", wgpu::BufferUsages::VERTEX, &matrices)?;
        let lighting = gpu.uniform("lights", &self.pipelines.uniform_layout, Lighting::of(list)?)?;
        Ok(Frame { matrices, lighting, draws })
    }

    fn draw(
        &mut self,
        gpu: &Gpu,
        frame: &Frame,
        list: &DrawList,
        picture: &mut Picture,
    ) -> Result<(), RenderError> {
        let DrawList { view, size, background, .. } = *list;
        let tile = tile_size(size);
        self.target.take_if(|target| target.size != tile);
        let target = self.target.get_or_insert_with(|| Target::new(&gpu.device, tile, self.samples));

        for y in (0..size[1]).step_by(tile[1] as usize) {
            for x in (0..size[0]).step_by(tile[0] as usize) {
                let rotation = DMat4::from_mat3(view.view_from_world().matrix3);
                let camera = [view.tile(size, [x, y], tile).clip_from_view(tile), rotation];
                let camera = camera.map(|matrix| matrix.as_mat4());
                let camera = gpu.uniform("cameras", &self.pipelines.uniform_layout, camera)?;

                let mut encoder = gpu.device.create_command_encoder(&Default::default());
                // Each layer has a pass, and so a depth buffer, of its own. An empty scene still needs one.
                let mut layers = frame.draws.chunk_by(|one, next| one.layer == next.layer);
                let lowest = layers.next().unwrap_or_default();
                frame.record(&mut target.begin(&mut encoder, Some(background.color)), &camera, lowest);
                layers.for_each(|layer| frame.record(&mut target.begin(&mut encoder, None), &camera, layer));
                target.finish(gpu, encoder, picture, [x, y])?;
            }
        }
        Ok(())
    }
}

/// A scene's draw calls, ready for any render pass.
struct Frame {
    matrices: wgpu::Buffer,
    lighting: wgpu::BindGroup,
    draws: Vec<Draw>,
}

/// One primitive, drawn once for each of a range of the frame's matrices.
struct Draw {
    layer: Layer,
    pipeline: wgpu::RenderPipeline,
    buffers: GpuPrimitive,
    indices: Range<u32>,
    instances: Range<u32>,
}

impl Frame {
    fn record(&self, pass: &mut wgpu::RenderPass, camera: &wgpu::BindGroup, draws: &[Draw]) {
        pass.set_bind_group(0, camera, &[]);
        pass.set_bind_group(2, &self.lighting, &[]);
        for Draw { pipeline, buffers, indices, instances, .. } in draws {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(1, &buffers.material, &[]);
            pass.set_vertex_buffer(0, buffers.positions.slice(..));
            pass.set_vertex_buffer(1, buffers.normals.slice(..));
            pass.set_vertex_buffer(2, self.matrices.slice(..));
            pass.set_index_buffer(buffers.indices.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(indices.clone(), 0, instances.clone());
        }
    }
}

/// The same transform in a world whose origin is the eye. Subtracting here, in f64, spares the
/// shader from adding small vertices to large translations and rounding them away.
fn measured_from(eye: DVec3, mut world: Matrix) -> Matrix {
    for (row, eye) in world.rows.iter_mut().zip(eye.to_array()) {
        row[3] = (f64::from(row[3]) - eye) as f32;
    }
    world
}
