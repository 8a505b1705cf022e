//! Geometry.

mod volume;

use crate::material::texture::Textures;
use crate::material::{Material, Shader};
use glam::{Vec2, Vec3, Vec4};
use motorcade_ga::GeometryError;
use std::sync::Arc;

/// Geometry in an entity's own space. As a component it is shared: `Arc<Mesh>`.
///
/// ```
/// # use motorcade_model::{Mesh, Shape};
/// let (head, handle) = (Shape::Sphere { radius: 0.2 }, Shape::Cylinder { radius: 0.05, height: 1.0 });
/// let mut mace = Mesh { primitives: vec![head.primitive(8)?, handle.primitive(8)?] };
/// mace.primitives[0].material.metallic = 1.0;
/// assert_ne!(mace.primitives[0].material, mace.primitives[1].material);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// The pieces, each with one material.
    pub primitives: Vec<Primitive>,
}

/// Points, lines or triangles with one material.
///
/// Attributes are shared, because files often index one large vertex array from many primitives.
///
/// ```
/// # use glam::Vec3;
/// # use motorcade_model::*;
/// let positions = [Vec3::ZERO, Vec3::X, Vec3::ONE, Vec3::Y].into();
/// let sail = Primitive { positions, indices: [0, 1, 2, 0, 2, 3].into(), ..Primitive::default() };
/// assert_eq!(sail.validate(), Ok(()));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Primitive {
    /// How `indices` group into shapes.
    pub topology: Topology,
    /// The vertices.
    pub positions: Arc<[Vec3]>,
    /// One normal a vertex, or none for flat shading.
    pub normals: Arc<[Vec3]>,
    /// Two sets of texture coordinates, each with one pair a vertex or none.
    pub uvs: [Arc<[Vec2]>; 2],
    /// One linear colour and alpha a vertex, which multiply the base colour, or none.
    pub colors: Arc<[Vec4]>,
    /// The vertices of each shape in turn. Front faces wind anticlockwise.
    pub indices: Arc<[u32]>,
    /// The joints that move each vertex when the entity has a skin.
    pub influences: Option<Arc<Influences>>,
    /// Displacements that the entity's morph weights mix in.
    pub morph_targets: Vec<MorphTarget>,
    /// How the surface looks.
    pub material: Material,
    /// The images that vary the material across the surface.
    pub textures: Textures,
    /// A user's own WGSL, which has the last word on the material.
    pub shader: Option<Shader>,
}

impl Primitive {
    /// Checks that normals, morphs and influences have one entry a vertex, and that the indices make whole
    /// shapes of those vertices. Coordinates and colours that do not fit are left out, with a warning, by
    /// whatever draws or saves them.
    pub fn validate(&self) -> Result<(), MeshError> {
        self.validate_attributes()?;
        self.validate_indices(self.indices.iter().copied().max())
    }

    /// Gives it a plain surface with these linear colours, one a vertex, in place of its material and textures.
    pub fn paint(&mut self, colors: impl IntoIterator<Item = Vec3>) {
        self.colors = colors.into_iter().map(|color| color.extend(1.0)).collect();
        self.material = Material { double_sided: self.material.double_sided, ..Material::default() };
        (self.textures, self.shader) = Default::default();
    }

    /// Checks the lengths of its attributes, but not its indices.
    pub fn validate_attributes(&self) -> Result<(), MeshError> {
        let vertices = self.positions.len();
        let fits = |attribute: &[Vec3]| attribute.is_empty() || attribute.len() == vertices;
        if !fits(&self.normals) {
            return Err(MeshError::NormalCount { normals: self.normals.len(), vertices });
        }
        for (target, MorphTarget { positions, normals }) in self.morph_targets.iter().enumerate() {
            if let Some(misfit) = [positions, normals].into_iter().find(|attribute| !fits(attribute)) {
                return Err(MeshError::DisplacementCount { target, displacements: misfit.len(), vertices });
            }
        }
        if let Some(&Influences { per_vertex, ref joints, ref weights }) = self.influences.as_deref() {
            let (joints, weights) = (joints.len(), weights.len());
            if per_vertex == 0 || joints != weights || per_vertex.checked_mul(vertices) != Some(joints) {
                return Err(MeshError::InfluenceCount { joints, weights, per_vertex, vertices });
            }
        }
        Ok(())
    }

    /// The caller finds the highest index, so that a list which many primitives share is searched only once.
    pub fn validate_indices(&self, highest: Option<u32>) -> Result<(), MeshError> {
        let (indices, vertices) = (self.indices.len(), self.positions.len());
        let per_shape = self.topology.indices_per_shape();
        match highest {
            Some(index) if index as usize >= vertices => Err(MeshError::IndexOutOfRange { index, vertices }),
            _ if !indices.is_multiple_of(per_shape) => Err(MeshError::PartialShape { indices, per_shape }),
            _ => Ok(()),
        }
    }
}

/// Why a [`Primitive`] cannot be made, drawn or deformed.
///
/// ```
/// # use glam::Vec3;
/// # use motorcade_model::*;
/// let positions = [Vec3::ZERO, Vec3::X, Vec3::Y].into();
/// let counted_from_one = Primitive { positions, indices: [1, 2, 3].into(), ..Primitive::default() };
/// assert_eq!(counted_from_one.validate(), Err(MeshError::IndexOutOfRange { index: 3, vertices: 3 }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message says what its fields count")]
pub enum MeshError {
    #[error("index {index} is out of range for {vertices} vertices")]
    IndexOutOfRange { index: u32, vertices: usize },
    #[error("{indices} indices do not make whole shapes of {per_shape}")]
    PartialShape { indices: usize, per_shape: usize },
    #[error("{normals} normals do not match {vertices} vertices")]
    NormalCount { normals: usize, vertices: usize },
    #[error("morph target {target} has {displacements} displacements for {vertices} vertices")]
    DisplacementCount { target: usize, displacements: usize, vertices: usize },
    #[error("{joints} joints and {weights} weights do not make {per_vertex} for each of {vertices} vertices")]
    InfluenceCount { joints: usize, weights: usize, per_vertex: usize, vertices: usize },
    #[error("a vertex follows joint {joint}, but the skin's joint count is {joints}")]
    JointOutOfRange { joint: u16, joints: usize },
    #[error("vertex {vertex} follows no joint")]
    Jointless { vertex: usize },
    #[error("vertex {vertex} has no position: {cause}")]
    NoPosition { vertex: usize, cause: GeometryError },
    #[error("the shape's {0} must be positive and finite")]
    Length(&'static str),
    #[error("the number of segments must be from {least} to {most}, not {count}")]
    SegmentCount { count: u32, least: u32, most: u32 },
    #[error("points and lines have no faces: this needs triangles")]
    NotTriangles,
    #[error("the morph target joins its vertices in another way: two surfaces need the same cells")]
    OtherShapes,
}

/// The shape that a primitive's indices describe. Import unrolls strips, loops and fans.
///
/// ```
/// # use glam::Vec3;
/// # use motorcade_model::*;
/// let ends = Primitive { positions: [Vec3::ZERO, Vec3::X].into(), indices: [0, 1].into(), ..Primitive::default() };
/// assert!(ends.validate().is_err());
/// assert!(Primitive { topology: Topology::Lines, ..ends }.validate().is_ok());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Topology {
    /// One index a point.
    Points,
    /// Two indices a line.
    Lines,
    /// Three indices a triangle.
    #[default]
    Triangles,
}

impl Topology {
    /// How many indices make one shape.
    pub fn indices_per_shape(self) -> usize {
        match self {
            Self::Points => 1,
            Self::Lines => 2,
            Self::Triangles => 3,
        }
    }
}

/// The joints and weights of every vertex, `per_vertex` of each in turn. A vertex's weights sum to one.
///
/// ```
/// # use motorcade_model::Influences;
/// let elbow = Influences { per_vertex: 2, joints: vec![0, 0, 0, 1], weights: vec![1.0, 0.0, 0.5, 0.5] };
/// assert!(elbow.of_vertex(0).eq([(0, 1.0)]));
/// assert!(elbow.of_vertex(1).eq([(0, 0.5), (1, 0.5)]));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Influences {
    /// How many joints each vertex lists.
    pub per_vertex: usize,
    /// Indices into the skin's joints.
    pub joints: Vec<u16>,
    /// The weight of each joint.
    pub weights: Vec<f32>,
}

impl Influences {
    /// Replaces `ranked` with the joints of one vertex, heaviest first, and weights that sum to one.
    ///
    /// Weights stored in f32 miss one by up to 1e-7, which would shift a vertex far from the origin.
    pub fn ranked(&self, vertex: usize, ranked: &mut Vec<(u16, f64)>) {
        ranked.clear();
        ranked.extend(self.of_vertex(vertex).map(|(joint, weight)| (joint, f64::from(weight))));
        let total: f64 = ranked.iter().map(|(_, weight)| weight).sum();
        if total != 0.0 {
            ranked.iter_mut().for_each(|(_, weight)| *weight /= total);
        }
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    }

    /// Each joint that has some weight, as often as it is listed.
    pub fn in_use(&self) -> impl Iterator<Item = u16> {
        self.joints.iter().zip(&self.weights).filter(|&(_, &weight)| weight != 0.0).map(|(&joint, _)| joint)
    }

    /// The joints that move one vertex, with their weights. Those of no weight are left out.
    ///
    /// # Panics
    /// If there is no such vertex.
    pub fn of_vertex(&self, vertex: usize) -> impl Iterator<Item = (u16, f32)> {
        let slots = vertex * self.per_vertex..(vertex + 1) * self.per_vertex;
        slots.map(|slot| (self.joints[slot], self.weights[slot])).filter(|&(_, weight)| weight != 0.0)
    }
}

/// A displacement of each vertex. An empty list displaces nothing.
///
/// ```
/// # use glam::Vec3;
/// # use motorcade_model::*;
/// let raised = MorphTarget { positions: [Vec3::Y].into(), ..MorphTarget::default() };
/// let point = Primitive { positions: [Vec3::X].into(), morph_targets: vec![raised], ..Primitive::default() };
/// let halfway = point.positions[0] + 0.5 * point.morph_targets[0].positions[0];
/// assert_eq!(halfway.to_array(), [1.0, 0.5, 0.0]);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MorphTarget {
    /// Added to the positions.
    pub positions: Arc<[Vec3]>,
    /// Added to the normals.
    pub normals: Arc<[Vec3]>,
}
