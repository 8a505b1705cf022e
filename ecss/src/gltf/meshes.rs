//! Meshes: their primitives and morph targets.

use super::accessors::Element;
use super::document::{self, Attributes, Mode, Shape};
use super::influences::{self, Joined, Set};
use super::json::{Finite, Whole};
use super::{Import, once};
use crate::file::error::{At, Result, look_up, read_each, require};
use crate::material::Look;
use crate::{Mesh, MorphTarget, Primitive, Topology};
use glam::{Vec3, Vec4};
use std::collections::HashMap;
use std::sync::Arc;

/// A mesh, with what a node needs to know to use it.
pub struct ImportedMesh {
    pub geometry: Arc<Mesh>,
    /// The default weight of each morph target.
    pub weights: Vec<f32>,
    pub highest_joint: Option<u16>,
}

pub fn read(import: &mut Import, looks: &[Look]) -> Result<Vec<ImportedMesh>> {
    let document = import.document;
    let mut reader =
        Reader { import, looks, shapes: HashMap::new(), influences: HashMap::new(), colors: HashMap::new() };
    read_each(&document.meshes, "meshes", |mesh| reader.mesh(mesh))
}

/// The weights that a mesh or a node gives, or else the defaults, of which there is one for each morph target.
pub fn morph_weights(given: Option<&[Finite]>, defaults: &[f32]) -> Result<Vec<f32>> {
    // Exporters leave an empty list behind, or the weights of targets that they have removed.
    let Some(given) = given.filter(|given| !given.is_empty() && !defaults.is_empty()) else {
        return Ok(defaults.to_vec());
    };
    require!(
        given.len() == defaults.len(),
        "{} weights do not match {} morph targets",
        given.len(),
        defaults.len()
    );
    Ok(given.iter().copied().map(Finite::to_f32).collect())
}

struct Reader<'a, 'b> {
    import: &'a mut Import<'b>,
    looks: &'a [Look],
    shapes: HashMap<(Mode, Order), Shapes>,
    influences: HashMap<Vec<Set>, Joined>,
    /// Colours that were stored without alpha, by their accessor.
    colors: HashMap<Whole, Arc<[Vec4]>>,
}

/// The order in which a primitive takes its vertices.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Order {
    Indexed { accessor: Whole },
    AsStored { vertices: usize },
}

#[derive(Clone)]
struct Shapes {
    topology: Topology,
    indices: Arc<[u32]>,
    highest_index: Option<u32>,
}

impl Reader<'_, '_> {
    fn mesh(&mut self, source: &document::Mesh) -> Result<ImportedMesh> {
        let counts = || source.primitives.iter().map(|primitive| primitive.targets.len());
        let targets = counts().max().unwrap_or(0);
        require!(
            counts().all(|count| count == targets || count == 0),
            "the primitives' morph targets differ in number"
        );
        let weights = morph_weights(source.weights.as_deref(), &vec![0.0; targets])?;

        let mut highest_joint = None;
        let primitives =
            read_each(&source.primitives, "primitives", |source| self.primitive(source, &mut highest_joint))?;
        let geometry = Arc::new(Mesh { primitives: primitives.into_iter().flatten().collect() });
        Ok(ImportedMesh { geometry, weights, highest_joint })
    }

    /// `None` for a primitive with no positions, which the specification says to skip.
    fn primitive(
        &mut self,
        source: &document::Primitive,
        highest_joint: &mut Option<u16>,
    ) -> Result<Option<Primitive>> {
        let positions = self.vectors(&source.attributes, "POSITION")?;
        let vertices = positions.len();
        if vertices == 0 {
            return Ok(None);
        }
        let order =
            source.indices.map_or(Order::AsStored { vertices }, |accessor| Order::Indexed { accessor });
        let shapes = once(&mut self.shapes, (source.mode, order), || shapes(self.import, source.mode, order));
        let Shapes { topology, indices, highest_index } = shapes.at("indices")?.clone();
        let Look { material, textures } = match source.material {
            Some(Whole(index)) => look_up(self.looks, index, "material")?.clone(),
            None => Look::default(),
        };
        let mut primitive = Primitive {
            topology,
            positions,
            normals: self.vectors(&source.attributes, "NORMAL")?,
            uvs: ["TEXCOORD_0", "TEXCOORD_1"].map(|name| self.decoration(source, name, vertices, Self::any)),
            colors: self.decoration(source, "COLOR_0", vertices, Self::colors),
            indices,
            influences: None,
            morph_targets: read_each(&source.targets, "targets", |target| self.morph_target(target))?,
            material,
            textures,
            shader: None,
        };
        primitive.validate_indices(highest_index)?;

        let sets = influences::find_sets(&source.attributes)?;
        if !sets.is_empty() {
            let joined =
                once(&mut self.influences, sets.clone(), || influences::join(self.import, &sets, vertices))?;
            primitive.influences = Some(Arc::clone(&joined.influences));
            *highest_joint = joined.highest_joint.max(*highest_joint);
        }
        primitive.validate_attributes()?;
        Ok(Some(primitive))
    }

    fn morph_target(&mut self, target: &Attributes) -> Result<MorphTarget> {
        Ok(MorphTarget {
            positions: self.vectors(target, "POSITION")?,
            normals: self.vectors(target, "NORMAL")?,
        })
    }

    /// Empty if there is no such attribute.
    fn vectors(&mut self, attributes: &Attributes, name: &str) -> Result<Arc<[Vec3]>> {
        attributes
            .get(name)
            .map_or(Ok(Arc::default()), |&accessor| self.import.accessors.read(accessor).at(name))
    }

    /// An attribute that only drawing needs. It is empty if there is none, or, with a warning, if it is faulty.
    fn decoration<T>(
        &mut self,
        source: &document::Primitive,
        name: &str,
        vertices: usize,
        read: fn(&mut Self, Whole) -> Result<Arc<[T]>>,
    ) -> Arc<[T]> {
        let Some(&index) = source.attributes.get(name) else { return Arc::default() };
        let accessor = look_up(&self.import.document.accessors, index.0, "accessor");
        let fitting = accessor.map(|accessor| accessor.count.0).and_then(|count| {
            require!(count == vertices, "it has a count of {count} for {vertices} vertices");
            read(self, index)
        });
        fitting.unwrap_or_else(|fault| {
            self.import.warnings.push(format!("not drawn: {name}: {}", fault.cause));
            Arc::default()
        })
    }

    fn any<T: Element>(&mut self, accessor: Whole) -> Result<Arc<[T]>> {
        self.import.accessors.read(accessor)
    }

    fn colors(&mut self, accessor: Whole) -> Result<Arc<[Vec4]>> {
        if self.import.document.accessors[accessor.0].shape != Shape::Vec3 {
            return self.any(accessor);
        }
        let with_alpha = || {
            let rgb: Arc<[Vec3]> = self.import.accessors.read(accessor)?;
            self.import.decoded.spend::<Vec4>(rgb.len())?;
            Ok(rgb.iter().map(|rgb| rgb.extend(1.0)).collect())
        };
        once(&mut self.colors, accessor, with_alpha).cloned()
    }
}

/// Unrolls strips, loops and fans into plain lists.
fn shapes(import: &mut Import, mode: Mode, order: Order) -> Result<Shapes> {
    let v: Arc<[u32]> = match order {
        Order::Indexed { accessor } => import.accessors.read(accessor)?,
        Order::AsStored { vertices } => {
            import.decoded.spend::<u32>(vertices)?;
            (0..vertices as u32).collect()
        }
    };
    let n = v.len();
    let (topology, indices) = match mode {
        Mode::Points => (Topology::Points, v),
        Mode::Lines => (Topology::Lines, v),
        Mode::Triangles => (Topology::Triangles, v),
        Mode::LineLoop => (Topology::Lines, unroll(import, n, |i| [v[i], v[(i + 1) % n]])?),
        Mode::LineStrip => (Topology::Lines, unroll(import, n - 1, |i| [v[i], v[i + 1]])?),
        Mode::TriangleStrip => {
            // Every second triangle swaps two corners, so that all wind the same way.
            let triangle = |i: usize| [v[i], v[i + 1 + i % 2], v[i + 2 - i % 2]];
            (Topology::Triangles, unroll(import, n.saturating_sub(2), triangle)?)
        }
        Mode::TriangleFan => {
            (Topology::Triangles, unroll(import, n.saturating_sub(2), |i| [v[i + 1], v[i + 2], v[0]])?)
        }
    };
    Ok(Shapes { topology, highest_index: indices.iter().copied().max(), indices })
}

fn unroll<const N: usize>(
    import: &Import,
    count: usize,
    shape: impl Fn(usize) -> [u32; N],
) -> Result<Arc<[u32]>> {
    import.decoded.spend::<[u32; N]>(count)?;
    Ok((0..count * N).map(|corner| shape(corner / N)[corner % N]).collect())
}
