//! Geometry and its materials.

use glam::{Vec3, Vec4};
use std::sync::Arc;

/// Geometry in an entity's own space. As a component it is shared: `Arc<Mesh>`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// The pieces, each with one material.
    pub primitives: Vec<Primitive>,
}

/// Points, lines or triangles with one material.
///
/// Attributes are shared, because files often index one large vertex array from many primitives.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Primitive {
    /// How `indices` group into shapes.
    pub topology: Topology,
    /// The vertices.
    pub positions: Arc<[Vec3]>,
    /// One normal a vertex, or none for flat shading.
    pub normals: Arc<[Vec3]>,
    /// The vertices of each shape in turn. Front faces wind anticlockwise.
    pub indices: Arc<[u32]>,
    /// The joints that move each vertex when the entity has a skin.
    pub influences: Option<Arc<Influences>>,
    /// Displacements that the entity's morph weights mix in.
    pub morph_targets: Vec<MorphTarget>,
    /// How the surface looks.
    pub material: Material,
}

/// The shape that a primitive's indices describe. Import unrolls strips, loops and fans.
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

/// The joints and weights of every vertex, `per_vertex` of each in turn. A vertex's weights sum to one.
#[derive(Clone, Debug, PartialEq)]
pub struct Influences {
    /// How many joints each vertex lists.
    pub per_vertex: usize,
    /// Indices into the skin's joints.
    pub joints: Vec<u16>,
    /// The share of each joint.
    pub weights: Vec<f32>,
}

/// A displacement of each vertex. An empty list displaces nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MorphTarget {
    /// Added to the positions.
    pub positions: Arc<[Vec3]>,
    /// Added to the normals.
    pub normals: Arc<[Vec3]>,
}

/// How a surface looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    /// Linear red, green, blue and alpha.
    pub base_color: Vec4,
    /// Show the base colour as it is, with no lighting.
    pub unlit: bool,
    /// Draw back faces too.
    pub double_sided: bool,
}

impl Default for Material {
    fn default() -> Self {
        Self { base_color: Vec4::ONE, unlit: false, double_sided: false }
    }
}
