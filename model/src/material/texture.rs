//! Images wrapped onto surfaces.

use super::image::Image;
use glam::{Affine2, Vec2};
use std::sync::Arc;

/// The textures of one primitive. Each multiplies what its [`Material`](crate::Material) says.
///
/// ```
/// # use motorcade_model::*;
/// # let image = Image::from_fn(1, 1, |_, _| [255; 4])?;
/// // One image may hold occlusion in red, and roughness and metalness in green and blue.
/// let packed = Some(Texture::new(image).into());
/// let textures = Textures { occlusion: packed.clone(), metallic_roughness: packed, ..Textures::default() };
/// assert_eq!(textures.all().iter().flatten().count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Textures {
    /// Colour in sRGB, and alpha.
    pub base_color: Option<Arc<Texture>>,
    /// Given-off light, in sRGB.
    pub emissive: Option<Arc<Texture>>,
    /// Roughness in green, and metalness in blue.
    pub metallic_roughness: Option<Arc<Texture>>,
    /// The normal, with red to the image's right, green to its top and blue out of the surface.
    pub normal: Option<Arc<Texture>>,
    /// In red, the fraction of ambient light that reaches the surface.
    pub occlusion: Option<Arc<Texture>>,
}

impl Textures {
    /// All five, in the order of the fields.
    pub fn all(&self) -> [Option<&Texture>; 5] {
        [&self.base_color, &self.emissive, &self.metallic_roughness, &self.normal, &self.occlusion]
            .map(Option::as_deref)
    }
}

/// An image, and how it is laid on a surface. The coordinates (0, 0) are its top left, and (1, 1) its bottom right.
///
/// ```
/// use glam::Vec2;
/// use motorcade_model::{Image, Primitive, Texture};
///
/// let checks = Image::from_fn(2, 2, |x, y| if x == y { [255; 4] } else { [0, 0, 0, 255] })?;
/// let mut board = Primitive::surface([1, 1], |u, v| [u, 0.0, -v])?;
/// board.uvs[0] = board.positions.iter().map(|point| Vec2::new(point.x, point.z)).collect();
/// board.textures.base_color = Some(Texture { scale: Vec2::splat(4.0), ..Texture::new(checks) }.into());
/// let image_from_uv = board.textures.base_color.unwrap().image_from_uv();
/// assert_eq!(image_from_uv.transform_point2(Vec2::ONE), Vec2::splat(4.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Texture {
    /// The picture, which textures may share.
    pub image: Arc<Image>,
    /// How it is read between its pixels and beyond its edges.
    pub sampler: Sampler,
    /// Which of the primitive's two sets of coordinates it follows.
    pub uv_set: usize,
    /// The coordinates are first multiplied by this.
    pub scale: Vec2,
    /// They are then turned anticlockwise, as the image is seen, by this many radians.
    pub rotation: f32,
    /// This is added last.
    pub offset: Vec2,
    /// For a normal or occlusion texture, how much effect it has: 0 for none and 1 for all.
    pub strength: f32,
}

impl Texture {
    /// A smooth, repeating texture that follows the first set of coordinates as they are.
    pub fn new(image: impl Into<Arc<Image>>) -> Self {
        Self {
            image: image.into(),
            sampler: Sampler::default(),
            uv_set: 0,
            scale: Vec2::ONE,
            rotation: 0.0,
            offset: Vec2::ZERO,
            strength: 1.0,
        }
    }

    /// With the scale and offset of a file whose v points up. Ours is v′ = 1 − v, so 1 − (s v + o) = s v′ + (1 − s − o).
    pub(crate) fn with_v_up(self, scale: Vec2, offset: Vec2) -> Self {
        Self {
            scale,
            offset: Vec2::new(offset.x, 1.0 - scale.y - offset.y).clamp(Vec2::MIN, Vec2::MAX),
            ..self
        }
    }

    /// From a vertex's coordinates to the image's. The angle is negated because v points down.
    pub fn image_from_uv(&self) -> Affine2 {
        Affine2::from_scale_angle_translation(self.scale, -self.rotation, self.offset)
    }
}

/// How a [`Texture`] is read. The default is smooth and repeats.
///
/// ```
/// # use motorcade_model::*;
/// # let image = Image::from_fn(1, 1, |_, _| [255; 4])?;
/// let pixel_art = Sampler { magnify: Filter::Nearest, mipmaps: None, ..Sampler::default() };
/// let sprite = Texture { sampler: pixel_art, ..Texture::new(image) };
/// assert_eq!(sprite.sampler.wrap, [Wrap::Repeat; 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sampler {
    /// Beyond the left and right edges, and beyond the top and bottom ones.
    pub wrap: [Wrap; 2],
    /// Where the image's pixels are larger than the picture's.
    pub magnify: Filter,
    /// Where they are smaller.
    pub minify: Filter,
    /// Between the halved copies of the image that stop it from sparkling afar. `None` uses no such copies.
    pub mipmaps: Option<Filter>,
}

impl Default for Sampler {
    fn default() -> Self {
        let smooth = Filter::Linear;
        Self { wrap: [Wrap::Repeat; 2], magnify: smooth, minify: smooth, mipmaps: Some(smooth) }
    }
}

/// What lies beyond the edge of a [`Texture`].
///
/// ```
/// # use motorcade_model::*;
/// # let image = Image::from_fn(1, 1, |_, _| [255; 4])?;
/// // A frieze runs on sideways, but not up or down.
/// let mut frieze = Texture::new(image);
/// frieze.sampler.wrap[1] = Wrap::Clamp;
/// assert_eq!(frieze.sampler.wrap, [Wrap::Repeat, Wrap::Clamp]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// The image again.
    Repeat,
    /// Its mirror image.
    Mirror,
    /// The pixels of its edge.
    Clamp,
}

/// What lies between two samples.
///
/// ```
/// # use motorcade_model::*;
/// # let image = Image::from_fn(1, 1, |_, _| [255; 4])?;
/// // The squares of a board stay sharp from near, and smooth from afar.
/// let mut board = Texture::new(image);
/// board.sampler.magnify = Filter::Nearest;
/// assert_eq!(board.sampler.minify, Filter::Linear);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Filter {
    /// The nearer one.
    Nearest,
    /// A mix of both.
    Linear,
}
