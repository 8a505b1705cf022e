//! Meshes: their primitives and morph targets.

use super::accessors::{Element, are_finite};
use super::document::{Attributes, Mode, Shape};
use super::influences::{Joined, Set};
use super::json::{Finite, Whole};
use super::sharing::{Subset, Subsets};
use super::{Arrays, Import, address, document, influences, normals, once};
use crate::formats::error::{At, Fault, Result, look_up, read_each, require};
use crate::material::Look;
use crate::mesh::{Mesh, MorphTarget, Primitive, Topology};
use glam::{Vec2, Vec3, Vec4};
use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::sync::Arc;

/// A mesh, with what a node needs to know to use it.
#[derive(Default)]
pub struct ImportedMesh {
    pub geometry: Arc<Mesh>,
    /// The default weight of each morph target.
    pub weights: Vec<f32>,
    pub highest_joint: Option<u16>,
    /// One for each primitive of the geometry.
    pub origins: Vec<PrimitiveOrigin>,
}

/// Where a primitive came from.
pub struct PrimitiveOrigin {
    /// Its index in its mesh, in the file.
    pub index: usize,
    /// The vertices that it kept, unless it has them all.
    pub subset: Option<Subset>,
}

/// A mesh that is not `used` is left unread and empty. `shared` has the positions that several primitives read.
pub fn read(
    import: &mut Import,
    looks: &[Look],
    used: &[bool],
    shared: &HashSet<Whole>,
) -> Result<Vec<ImportedMesh>> {
    let document = import.document;
    let mut reader = Reader {
        import,
        looks,
        shared,
        shapes: HashMap::new(),
        influences: HashMap::new(),
        subsets: Subsets::default(),
        made: Arrays::default(),
    };
    let read = |(index, (mesh, &is_used))| match is_used {
        true => reader.mesh(index, mesh).at(format_args!("meshes[{index}]")),
        false => Ok(ImportedMesh::default()),
    };
    document.meshes.iter().zip(used).enumerate().map(read).collect()
}

/// The weights that a mesh or a node gives, or else the defaults, of which there is one for each morph target.
pub fn morph_weights(
    import: &mut Import,
    place: impl Display,
    given: Option<&[Finite]>,
    defaults: &[f32],
) -> Vec<f32> {
    // Exporters leave an empty list behind, or the weights of targets that they have removed.
    let given = given.filter(|_| !defaults.is_empty()).unwrap_or_default();
    let (count, targets) = (given.len(), defaults.len());
    if count != 0 && count != targets {
        import
            .warnings
            .push(format!("repaired: {place}: {count} weights do not match {targets} morph targets"));
    }
    let mut weights = defaults.to_vec();
    weights.iter_mut().zip(given).for_each(|(weight, given)| *weight = given.to_f32());
    weights
}

struct Reader<'a, 'b> {
    import: &'a mut Import<'b>,
    looks: &'a [Look],
    shared: &'a HashSet<Whole>,
    shapes: HashMap<(Mode, Order), Shapes>,
    influences: HashMap<Vec<Set>, Joined>,
    subsets: Subsets,
    /// The arrays that were repaired or converted.
    made: Arrays,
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
    fn mesh(&mut self, index: usize, source: &document::Mesh) -> Result<ImportedMesh> {
        let place = format!("meshes[{index}]");
        let counts = || source.primitives.iter().map(|primitive| primitive.targets.len());
        let targets = counts().max().unwrap_or(0);
        if counts().any(|count| count != targets && count != 0) {
            self.import.warnings.push(format!(
                "{place}: its primitives differ in their number of morph targets, and each takes the first weights"
            ));
        }
        let weights = morph_weights(self.import, &place, source.weights.as_deref(), &vec![0.0; targets]);

        let (mut primitives, mut origins, mut highest_joint) = (Vec::new(), Vec::new(), None);
        for (index, source) in source.primitives.iter().enumerate() {
            let read =
                self.primitive(source, &place, &mut highest_joint).at(format_args!("primitives[{index}]"))?;
            if let Some((primitive, subset)) = read {
                primitives.push(primitive);
                origins.push(PrimitiveOrigin { index, subset });
            } else {
                self.import.warnings.push(format!("left out: {place}: primitives[{index}], which is empty"));
            }
        }
        Ok(ImportedMesh { geometry: Arc::new(Mesh { primitives }), weights, highest_joint, origins })
    }

    /// `None` for a primitive with no positions, which the specification says to skip, or with no whole shape.
    fn primitive(
        &mut self,
        source: &document::Primitive,
        mesh: &str,
        highest_joint: &mut Option<u16>,
    ) -> Result<Option<(Primitive, Option<Subset>)>> {
        let Some(&stored) = source.attributes.get("POSITION") else { return Ok(None) };
        let positions: Arc<[Vec3]> = self.import.accessors.read(stored).at("POSITION")?;
        let vertices = positions.len();
        let order =
            source.indices.map_or(Order::AsStored { vertices }, |accessor| Order::Indexed { accessor });
        let make = || shapes(self.import, mesh, source.mode, order);
        let Shapes { topology, indices, highest_index } =
            once(&mut self.shapes, (source.mode, order), make).at("indices")?.clone();
        if indices.is_empty() {
            return Ok(None);
        }
        let Look { material, textures } = self.look(source, mesh);
        let attributes = &source.attributes;
        let mut primitive = Primitive {
            topology,
            positions,
            normals: self.decoration(attributes, "NORMAL", vertices, |reader, accessor| {
                Ok(reader.import.accessors.read_unchecked(accessor)?.0)
            }),
            uvs: ["TEXCOORD_0", "TEXCOORD_1"].map(|name| {
                self.decoration(attributes, name, vertices, |reader, accessor| {
                    reader.finite(accessor, "texture coordinates", Vec2::ZERO)
                })
            }),
            colors: self.decoration(attributes, "COLOR_0", vertices, Self::colors),
            indices,
            influences: None,
            morph_targets: read_each(&source.targets, "targets", |target| {
                self.morph_target(target, vertices)
            })?,
            material,
            textures,
            shader: None,
        };
        primitive.validate_indices(highest_index)?;

        let sets = influences::find_sets(attributes)?;
        if !sets.is_empty() {
            let joined =
                once(&mut self.influences, sets.clone(), || influences::join(self.import, &sets, vertices))?;
            primitive.influences = Some(Arc::clone(&joined.influences));
            *highest_joint = joined.highest_joint.max(*highest_joint);
        }
        primitive.validate_attributes()?;

        let is_shared = self.shared.contains(&stored);
        let subset = if is_shared { self.subsets.trim(&mut primitive, self.import.decoded)? } else { None };
        self.repair_normals(&mut primitive, mesh)?;
        Ok(Some((primitive, subset)))
    }

    fn look(&mut self, source: &document::Primitive, mesh: &str) -> Look {
        let found = source.material.map(|Whole(index)| look_up(self.looks, index, "material"));
        let warn = |fault: Fault| self.import.warnings.push(format!("left out: {mesh}: {}", fault.cause));
        found.and_then(|found| found.map_err(warn).ok()).cloned().unwrap_or_default()
    }

    fn morph_target(&mut self, target: &Attributes, vertices: usize) -> Result<MorphTarget> {
        let positions = target.get("POSITION").map(|&accessor| self.import.accessors.read(accessor));
        Ok(MorphTarget {
            positions: positions.transpose().at("POSITION")?.unwrap_or_default(),
            normals: self.decoration(target, "NORMAL", vertices, |reader, accessor| {
                reader.finite(accessor, "displacements of normals", Vec3::ZERO)
            }),
        })
    }

    /// An attribute that only drawing needs. It is empty if there is none, or, with a warning, if it is unreadable.
    fn decoration<T>(
        &mut self,
        attributes: &Attributes,
        name: &str,
        vertices: usize,
        read: fn(&mut Self, Whole) -> Result<Arc<[T]>>,
    ) -> Arc<[T]> {
        let Some(&index) = attributes.get(name) else { return Arc::default() };
        let accessor = look_up(&self.import.document.accessors, index.0, "accessor");
        let fitting = accessor.map(|accessor| accessor.count.0).and_then(|count| {
            require!(
                count == vertices,
                "accessors[{}] has a count of {count} for {vertices} vertices",
                index.0
            );
            read(self, index)
        });
        fitting.unwrap_or_else(|fault| {
            self.import.warnings.push(format!("left out: {name}: {}", fault.cause));
            Arc::default()
        })
    }

    /// The accessor's elements, with `neutral` for each that is not finite.
    fn finite<T: Element>(&mut self, accessor: Whole, things: &'static str, neutral: T) -> Result<Arc<[T]>> {
        let (array, is_finite) = self.import.accessors.read_unchecked::<T>(accessor)?;
        if is_finite {
            return Ok(array);
        }
        self.made.once((things, [address(&array), 0, 0]), || {
            self.import.decoded.spend::<T>(array.len())?;
            let warning = format!("repaired: accessors[{}]: {things} that are NaN or infinite", accessor.0);
            self.import.warnings.push(warning);
            let is_finite = |element: T| are_finite(bytemuck::cast_slice(&[element]));
            Ok(array.iter().map(|&element| if is_finite(element) { element } else { neutral }).collect())
        })
    }

    fn colors(&mut self, accessor: Whole) -> Result<Arc<[Vec4]>> {
        if self.import.document.accessors[accessor.0].shape != Shape::Vec3 {
            return self.finite(accessor, "colours", Vec4::ONE);
        }
        let rgb = self.finite(accessor, "colours", Vec3::ONE)?;
        self.made.once(("with alpha", [address(&rgb), 0, 0]), || {
            self.import.decoded.spend::<Vec4>(rgb.len())?;
            Ok(rgb.iter().map(|rgb| rgb.extend(1.0)).collect())
        })
    }

    fn repair_normals(&mut self, primitive: &mut Primitive, mesh: &str) -> Result<()> {
        let Primitive { normals, positions, indices, .. } = &*primitive;
        if normals.is_empty() {
            return Ok(());
        }
        primitive.normals =
            self.made.once(("normals", [address(normals), address(positions), address(indices)]), || {
                if normals::are_directions(normals) {
                    return Ok(Arc::clone(normals));
                }
                self.import.decoded.spend::<Vec3>(normals.len())?;
                self.import.warnings.push(format!("repaired: {mesh}: {}", normals::REPAIRED));
                Ok(normals::repaired(primitive).collect())
            })?;
        Ok(())
    }
}

/// Unrolls strips, loops and fans into plain lists.
fn shapes(import: &mut Import, mesh: &str, mode: Mode, order: Order) -> Result<Shapes> {
    let v: Arc<[u32]> = match order {
        Order::Indexed { accessor } => import.accessors.read(accessor)?,
        Order::AsStored { vertices } => {
            import.decoded.spend::<u32>(vertices)?;
            (0..vertices as u32).collect()
        }
    };
    let n = v.len();
    let (topology, mut indices) = match mode {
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
    let surplus = indices.len() % topology.indices_per_shape();
    if surplus > 0 {
        import
            .warnings
            .push(format!("left out: {mesh}: the last {surplus} of {n} indices, which make no whole shape"));
        import.decoded.spend::<u32>(n)?;
        indices = indices[..n - surplus].into();
    }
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
