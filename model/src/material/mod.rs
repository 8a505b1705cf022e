//! How surfaces look: glTF's metallic-roughness model, and users' own shaders.

pub(crate) mod image;
pub(crate) mod specular;
pub(crate) mod texture;

use glam::{Vec3, Vec4};
use std::sync::Arc;
use texture::Textures;

/// The numbers of a surface in glTF's metallic-roughness model. The default is matt, white and opaque.
///
/// A primitive's [`Textures`] and vertex colours multiply them.
///
/// ```
/// use glam::Vec4;
/// use motorcade_model::{Alpha, Material};
///
/// let gold = Material { base_color: Vec4::new(1.0, 0.77, 0.34, 1.0), metallic: 1.0, roughness: 0.3, ..Material::default() };
/// let glass = Material { base_color: Vec4::new(0.6, 0.8, 1.0, 0.25), alpha: Alpha::Blend, ..Material::default() };
/// assert!(gold.alpha == Alpha::Opaque && glass.metallic == 0.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    /// Linear red, green, blue and alpha.
    pub base_color: Vec4,
    /// 0 for paint or plastic, and 1 for bare metal, whose reflections take the base colour.
    pub metallic: f32,
    /// 0 for a mirror finish, and 1 for a matt one.
    pub roughness: f32,
    /// The light that the surface gives off, in linear red, green and blue. It lights nothing else.
    pub emissive: Vec3,
    /// What the base colour's alpha does.
    pub alpha: Alpha,
    /// Show the base colour as it is, with no lighting.
    pub unlit: bool,
    /// Draw back faces too.
    pub double_sided: bool,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            base_color: Vec4::ONE,
            metallic: 0.0,
            roughness: 1.0,
            emissive: Vec3::ZERO,
            alpha: Alpha::Opaque,
            unlit: false,
            double_sided: false,
        }
    }
}

/// All that a file's material becomes.
#[derive(Clone, Default)]
pub(crate) struct Look {
    pub material: Material,
    pub textures: Textures,
}

/// What the alpha of a [`Material`] does.
///
/// ```
/// # use motorcade_model::{Alpha, Material};
/// // Leaves are cut out by their texture's alpha, so they need no sorting.
/// let leaves = Material { alpha: Alpha::Mask(0.5), double_sided: true, ..Material::default() };
/// assert_eq!(Material::default().alpha, Alpha::Opaque);
/// assert_ne!(leaves.alpha, Alpha::Blend);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Alpha {
    /// Nothing.
    #[default]
    Opaque,
    /// It cuts the surface away wherever it is below this value.
    Mask(f32),
    /// It says how much of what lies behind is covered.
    Blend,
}

/// A user's own WGSL, which may change a surface at each pixel before it is lit.
///
/// It defines `fn material(surface: Surface) -> Surface`. The manual's page on rendering lists the fields.
///
/// ```
/// use motorcade_model::{Primitive, Shader};
///
/// let stripes = Shader::new(
///     "fn material(surface: Surface) -> Surface {
///          var striped = surface;
///          striped.color.r *= step(0.5, fract(4.0 * surface.position.y));
///          return striped;
///      }",
/// );
/// let flag = Primitive { shader: Some(stripes), ..Primitive::surface([1, 1], |u, v| [u, v, 0.0])? };
/// assert_eq!(flag.shader.unwrap().parameters, [0.0; 4]);
/// # Ok::<(), motorcade_model::MeshError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Shader {
    /// The text. A renderer compiles each different one once.
    pub source: Arc<str>,
    /// Any four numbers, such as the time. The text reads them as `surface.parameters`.
    pub parameters: [f32; 4],
}

impl Shader {
    /// A shader whose parameters are zero. Its text is checked when it is first drawn.
    pub fn new(source: impl Into<Arc<str>>) -> Self {
        Self { source: source.into(), parameters: [0.0; 4] }
    }
}
