//! Images on the GPU, with their mipmaps, and samplers.

use crate::assets::cache::Cache;
use crate::device::cover::{cover, covering};
use crate::device::gpu::Gpu;
use crate::error::RenderError;
use crate::shaders;
use image::{ImageBuffer, Rgba, imageops};
use motorcade_model::{Filter, Image, ImageError, Sampler, Texture, Wrap};
use std::collections::HashMap;
use wgpu::{BindingResource, TextureFormat, TextureUsages, TextureView};

const MAX_DECODED_BYTES: u64 = 2 << 30;

/// What an image's bytes mean.
#[derive(Clone, Copy)]
pub(crate) enum Content {
    /// Colours in sRGB.
    Colors,
    /// Plain numbers, such as roughness.
    Numbers,
}

const FORMATS: [TextureFormat; 2] = [TextureFormat::Rgba8UnormSrgb, TextureFormat::Rgba8Unorm];

#[derive(Default)]
pub(crate) struct TextureCache {
    /// For each kind of [`Content`]. `None` marks an image that has been warned of.
    images: [Cache<Option<TextureView>>; 2],
    halvers: [Option<wgpu::RenderPipeline>; 2],
    samplers: HashMap<Sampler, wgpu::Sampler>,
    blank: Option<TextureView>,
    /// The size of the images held, without their mipmaps.
    bytes: u64,
}

impl TextureCache {
    /// The texture's image, or `None`, with a warning, if that is missing or broken.
    pub fn image(
        &mut self,
        gpu: &Gpu,
        texture: &Texture,
        content: Content,
        warnings: &mut Vec<String>,
    ) -> Result<Option<TextureView>, RenderError> {
        if let Some(view) = self.images[content as usize].get(&texture.image) {
            return Ok(view);
        }
        let view = match self.upload(gpu, &texture.image, content, warnings) {
            Err(RenderError::Image(error)) if !matches!(error, ImageError::Size { .. }) => {
                warnings.push(error.to_string());
                None
            }
            other => Some(other?),
        };
        Ok(self.images[content as usize].insert(&texture.image, view))
    }

    /// What is bound where there is no texture. No shader reads it.
    pub fn blank(&mut self, gpu: &Gpu) -> TextureView {
        let make = || gpu.texture("no image", FORMATS[1], TextureUsages::TEXTURE_BINDING, [1, 1], [1, 1]);
        self.blank.get_or_insert_with(make).clone()
    }

    pub fn sampler(&mut self, gpu: &Gpu, sampler: Sampler) -> wgpu::Sampler {
        self.samplers.entry(sampler).or_insert_with(|| gpu.device.create_sampler(&describe(sampler))).clone()
    }

    pub fn sweep(&mut self) {
        self.images.iter_mut().for_each(Cache::sweep);
        let held = self.images.iter().flat_map(Cache::values).flatten().map(TextureView::texture);
        self.bytes = held.map(|texture| bytes_of([texture.width(), texture.height()])).sum();
    }

    fn upload(
        &mut self,
        gpu: &Gpu,
        image: &Image,
        content: Content,
        warnings: &mut Vec<String>,
    ) -> Result<TextureView, RenderError> {
        let whole = image.size().map_err(RenderError::Image)?;
        if self.bytes + bytes_of(whole) > MAX_DECODED_BYTES {
            return Err(RenderError::TooManyPixels(image.name().into()));
        }
        let mut pixels = image.rgba().map_err(RenderError::Image)?;
        let limit = gpu.device.limits().max_texture_dimension_2d;
        let size @ [width, height] = whole.map(|side| side.min(limit));
        if size != whole
            && let Some(large) = ImageBuffer::<Rgba<u8>, _>::from_raw(whole[0], whole[1], &*pixels)
        {
            warnings.push(format!("{} is shrunk to {width}x{height} pixels to fit the device", image.name()));
            pixels = imageops::thumbnail(&large, width, height).into_raw().into();
        }
        self.bytes += bytes_of(size);

        let (format, levels) = (FORMATS[content as usize], width.max(height).ilog2() + 1);
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
        let view = gpu.texture("image", format, usage, size, [levels, 1]);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * width), ..Default::default() };
        gpu.queue.write_texture(view.texture().as_image_copy(), &pixels, layout, view.texture().size());
        self.make_mipmaps(gpu, view.texture(), content);
        Ok(view)
    }

    /// Each level is the one above at half the size. The GPU averages colours in linear light.
    fn make_mipmaps(&mut self, gpu: &Gpu, texture: &wgpu::Texture, content: Content) {
        let sampler = Sampler { wrap: [Wrap::Clamp; 2], mipmaps: None, ..Sampler::default() };
        let sampler = self.sampler(gpu, sampler);
        let halver = self.halvers[content as usize].get_or_insert_with(|| {
            let module = shaders::compile(gpu, "halve", &[include_str!("../shaders/halve.wgsl")]);
            covering(gpu, &module, None, (Some(texture.format().into()), None, 1))
        });
        let level = |base_mip_level| {
            texture.create_view(&wgpu::TextureViewDescriptor {
                base_mip_level,
                mip_level_count: Some(1),
                ..Default::default()
            })
        };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        for below in 1..texture.mip_level_count() {
            let above = [BindingResource::TextureView(&level(below - 1)), BindingResource::Sampler(&sampler)];
            cover(&mut encoder, &level(below), halver, &gpu.bind(&halver.get_bind_group_layout(0), above));
        }
        gpu.queue.submit([encoder.finish()]);
    }
}

fn bytes_of([width, height]: [u32; 2]) -> u64 {
    4 * u64::from(width) * u64::from(height)
}

fn describe(Sampler { wrap, magnify, minify, mipmaps }: Sampler) -> wgpu::SamplerDescriptor<'static> {
    let [address_mode_u, address_mode_v] = wrap.map(|wrap| match wrap {
        Wrap::Repeat => wgpu::AddressMode::Repeat,
        Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
        Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
    });
    let [mag_filter, min_filter] = [magnify, minify].map(|filter| match filter {
        Filter::Nearest => wgpu::FilterMode::Nearest,
        Filter::Linear => wgpu::FilterMode::Linear,
    });
    let smooth = Some(Filter::Linear);
    wgpu::SamplerDescriptor {
        address_mode_u,
        address_mode_v,
        mag_filter,
        min_filter,
        mipmap_filter: if mipmaps == smooth {
            wgpu::MipmapFilterMode::Linear
        } else {
            wgpu::MipmapFilterMode::Nearest
        },
        // A quarter rounds to the first level, and unlike zero it still counts as minifying.
        lod_max_clamp: if mipmaps.is_some() { 32.0 } else { 0.25 },
        anisotropy_clamp: if [Some(magnify), Some(minify), mipmaps] == [smooth; 3] { 8 } else { 1 },
        ..Default::default()
    }
}
