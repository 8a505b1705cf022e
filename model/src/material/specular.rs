//! The specular-glossiness model, converted to the metallic-roughness one that is drawn.

use super::image::{Image, ImageError};
use glam::{Vec3, Vec4};
use image::RgbaImage;
use rayon::prelude::*;
use std::sync::Arc;

/// The fraction of light that a surface of no metal reflects head on.
const DIELECTRIC: f32 = 0.04;

/// A surface, or one point of it. The colours are linear.
#[derive(Clone, Copy, PartialEq)]
pub struct Specular {
    pub diffuse: Vec4,
    pub specular: Vec3,
    pub glossiness: f32,
}

/// A file's numbers are finite.
impl Eq for Specular {}

impl Specular {
    /// The base colour, metalness and roughness that scatter and reflect as much light.
    ///
    /// With base colour b and the fraction u that is no metal, a surface scatters d = b u and reflects
    /// s = 0.04 u + b (1 − u). Their sum gives b, and then 0.04 u² − (s + d) u + d = 0. There is one u for
    /// all three channels, so the brightest decide it.
    pub fn to_metallic_roughness(self) -> (Vec4, f32, f32) {
        let (diffuse, reflected) =
            (self.diffuse.clamp(Vec4::ZERO, Vec4::ONE), self.specular.clamp(Vec3::ZERO, Vec3::ONE));
        let s = reflected.max_element();
        let scattered = diffuse.truncate() * (1.0 - s) / (1.0 - DIELECTRIC);
        let d = scattered.max_element();
        let root = ((s + d).powi(2) - 4.0 * DIELECTRIC * d).max(0.0).sqrt();
        let u = if s <= DIELECTRIC { 1.0 } else { (2.0 * d / (s + d + root)).min(1.0) };
        let base = scattered + (reflected - DIELECTRIC * u).max(Vec3::ZERO);
        (base.min(Vec3::ONE).extend(diffuse.w), 1.0 - u, 1.0 - self.glossiness.clamp(0.0, 1.0))
    }

    pub fn to_bits(self) -> [u32; 8] {
        bytemuck::cast([self.diffuse.to_array(), self.specular.extend(self.glossiness).to_array()])
    }
}

/// One of the two images of the metallic-roughness model.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Map {
    BaseColor,
    MetallicRoughness,
}

/// An image that is made, when it is wanted, from those of a specular-glossiness material.
#[derive(PartialEq, Eq)]
pub struct Converted {
    pub factors: Specular,
    pub diffuse: Option<Arc<Image>>,
    /// With the glossiness in alpha.
    pub specular: Arc<Image>,
    pub map: Map,
}

impl Converted {
    /// The size of whichever image has more pixels.
    pub fn size(&self) -> Result<[u32; 2], ImageError> {
        let (first, second) =
            (self.specular.size()?, self.diffuse.as_ref().map_or(Ok([1, 1]), |image| image.size())?);
        Ok(std::cmp::max_by_key(first, second, |[width, height]| width * height))
    }

    pub fn pixels(&self) -> Result<RgbaImage, ImageError> {
        let size @ [width, height] = self.size()?;
        let specular = nearest(&self.specular, size)?;
        let diffuse = self.diffuse.as_ref().map(|image| nearest(image, size)).transpose()?;
        let mut pixels = RgbaImage::new(width, height);
        pixels.par_chunks_mut(4 * width as usize).enumerate().for_each(|(y, row)| {
            for (x, pixel) in row.as_chunks_mut::<4>().0.iter_mut().enumerate() {
                let specular = specular(x, y);
                let point = Specular {
                    diffuse: self.factors.diffuse
                        * diffuse.as_ref().map_or(Vec4::ONE, |diffuse| diffuse(x, y)),
                    specular: self.factors.specular * specular.truncate(),
                    glossiness: self.factors.glossiness * specular.w,
                };
                let (color, metallic, roughness) = point.to_metallic_roughness();
                let channels = match self.map {
                    Map::BaseColor => color.truncate().map(to_srgb).extend(color.w),
                    Map::MetallicRoughness => Vec4::new(1.0, roughness, metallic, 1.0),
                };
                *pixel = channels.to_array().map(|channel| (255.0 * channel + 0.5) as u8);
            }
        });
        Ok(pixels)
    }
}

/// The linear colour and the alpha of an sRGB image, at each pixel of one of this size.
fn nearest(image: &Image, size: [u32; 2]) -> Result<impl Fn(usize, usize) -> Vec4 + Sync, ImageError> {
    let (own, pixels) = (image.size()?.map(|side| side as usize), image.rgba()?);
    let linear: [f32; 256] = std::array::from_fn(|byte| from_srgb(byte as f32 / 255.0));
    Ok(move |x, y| {
        let scaled = |at: usize, axis: usize| (2 * at + 1) * own[axis] / (2 * size[axis] as usize);
        let [red, green, blue, alpha] = pixels.as_chunks::<4>().0[scaled(y, 1) * own[0] + scaled(x, 0)];
        Vec3::from([red, green, blue].map(|byte| linear[usize::from(byte)])).extend(f32::from(alpha) / 255.0)
    })
}

fn from_srgb(encoded: f32) -> f32 {
    if encoded <= 0.04045 { encoded / 12.92 } else { ((encoded + 0.055) / 1.055).powf(2.4) }
}

fn to_srgb(linear: f32) -> f32 {
    if linear <= 0.003_130_8 { 12.92 * linear } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
}
