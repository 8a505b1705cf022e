//! The textures that are drawn into, and the way back from them to the CPU.

use crate::gpu::Gpu;
use crate::{Picture, RenderError};
use glam::Vec3;
use wgpu::{TextureFormat, TextureUsages};

pub(crate) const COLOUR: TextureFormat = TextureFormat::Rgba8UnormSrgb;
pub(crate) const DEPTH: TextureFormat = TextureFormat::Depth32Float;

/// Every device has textures this wide. Larger pictures are drawn in tiles, which also bounds
/// the GPU memory that they need.
const MAX_TILE_SIDE: u32 = 2048;

/// Samples per pixel: four where the adapter can, or else one.
pub(crate) fn sample_count(adapter: &wgpu::Adapter) -> u32 {
    let has_four = |format| adapter.get_texture_format_features(format).flags.sample_count_supported(4);
    if has_four(COLOUR) && has_four(DEPTH) { 4 } else { 1 }
}

/// The size of the fewest equal tiles that cover a picture.
pub(crate) fn tile_size(picture: [u32; 2]) -> [u32; 2] {
    picture.map(|side| side.div_ceil(side.div_ceil(MAX_TILE_SIDE)))
}

pub(crate) struct Target {
    pub size: [u32; 2],
    colour: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
    depth: wgpu::TextureView,
    readback: wgpu::Buffer,
    bytes_per_row: u32,
}

impl Target {
    pub fn new(device: &wgpu::Device, size: [u32; 2], samples: u32) -> Self {
        let [width, height] = size;
        let texture = |label, format, sample_count, usage| {
            let texture = device.create_texture(&wgpu::TextureDescriptor {
                label: Some(label),
                size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: TextureUsages::RENDER_ATTACHMENT | usage,
                view_formats: &[],
            });
            texture.create_view(&Default::default())
        };
        let bytes_per_row = (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        Self {
            size,
            colour: texture("colour", COLOUR, 1, TextureUsages::COPY_SRC),
            multisampled: (samples > 1)
                .then(|| texture("colour samples", COLOUR, samples, TextureUsages::empty())),
            depth: texture("depth", DEPTH, samples, TextureUsages::empty()),
            readback: device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("readback"),
                size: u64::from(bytes_per_row * height),
                usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
                mapped_at_creation: false,
            }),
            bytes_per_row,
        }
    }

    /// Starts a pass with nothing in the way. It draws on a fresh `background`, or else over the last pass.
    pub fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        background: Option<Vec3>,
    ) -> wgpu::RenderPass<'a> {
        let load = background.map_or(wgpu::LoadOp::Load, |color| {
            let [r, g, b] = color.as_dvec3().to_array();
            wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 })
        });
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: self.multisampled.as_ref().unwrap_or(&self.colour),
                resolve_target: self.multisampled.as_ref().and(Some(&self.colour)),
                depth_slice: None,
                ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.depth,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(0.0),
                    store: wgpu::StoreOp::Discard,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }

    /// Runs the encoder's commands, waits, and copies the result into `picture` at `corner`.
    pub fn finish(
        &self,
        gpu: &Gpu,
        mut encoder: wgpu::CommandEncoder,
        picture: &mut Picture,
        corner: [u32; 2],
    ) -> Result<(), RenderError> {
        let texture = self.colour.texture();
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(self.bytes_per_row), ..Default::default() };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &self.readback, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        gpu.queue.submit([encoder.finish()]);

        // A failure to map shows below, when the range is asked for.
        self.readback.map_async(wgpu::MapMode::Read, .., drop);
        gpu.device.poll(wgpu::PollType::wait_indefinitely()).map_err(RenderError::device)?;
        let bytes = self.readback.get_mapped_range(..).map_err(RenderError::device)?;
        let rows = bytes.chunks(self.bytes_per_row as usize);
        picture.paste(corner, rows.map(|row| &row.as_chunks().0[..self.size[0] as usize]));
        drop(bytes);
        self.readback.unmap();
        Ok(())
    }
}
