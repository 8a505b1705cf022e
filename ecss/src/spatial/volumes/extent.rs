//! Boxes measured once for a primitive, which then bound it in any pose without touching a vertex.

use super::bounds::Bounds;
use super::box_tree::BoxTree;
use super::straying::Regions;
use crate::spatial::posture::Posture;
use glam::{DVec3, Vec3};
use motorcade_ga::GeometryError;
use motorcade_model::{Mesh, MeshError, Primitive};
use motorcade_motion::skin::Skinning;
use std::collections::hash_map::{Entry, HashMap};
use std::sync::{Arc, OnceLock, Weak};

/// The extents of each mesh in use, by its address.
///
/// While a `Weak` points to a mesh, it cannot be changed in place and its address cannot be reused.
#[derive(Default)]
pub(super) struct Extents {
    meshes: HashMap<usize, Measured>,
    ever_measured: u64,
}

/// A mesh that has been measured.
pub(super) struct Measured {
    mesh: Weak<Mesh>,
    /// Unlike its address, no later mesh gets this.
    pub number: u64,
    pub primitives: Vec<Extent>,
}

impl Extents {
    /// Measures `mesh`, if it is new.
    pub fn measure(&mut self, mesh: &Arc<Mesh>) -> Result<&Measured, MeshError> {
        Ok(match self.meshes.entry(Arc::as_ptr(mesh).addr()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let primitives = mesh.primitives.iter().map(Extent::new).collect::<Result<_, _>>()?;
                self.ever_measured += 1;
                entry.insert(Measured { mesh: Arc::downgrade(mesh), number: self.ever_measured, primitives })
            }
        })
    }

    /// The extents of a mesh that has been measured.
    pub fn of(&self, mesh: &Arc<Mesh>) -> &[Extent] {
        &self.meshes[&Arc::as_ptr(mesh).addr()].primitives
    }

    pub fn forget_dropped_meshes(&mut self) {
        self.meshes.retain(|_, measured| measured.mesh.strong_count() > 0);
    }
}

/// Boxes in the mesh's own space, around the vertices that a primitive's indices use.
pub(super) struct Extent {
    rest: Bounds,
    /// Around each morph target's displacements.
    morphs: Vec<Bounds>,
    /// Around the vertices that each joint moves. `None` if a vertex is no average of its joints.
    joints: Option<Vec<Bounds>>,
    /// Built when the primitive is first skinned by a method that is not linear.
    regions: OnceLock<Regions>,
    /// Built when a ray first reaches the primitive.
    triangles: OnceLock<BoxTree<usize>>,
}

impl Extent {
    fn new(primitive: &Primitive) -> Result<Self, MeshError> {
        primitive.validate()?;
        let around = |vectors: &[Vec3]| {
            used_vertices(primitive).try_fold(Bounds::EMPTY, |bounds, vertex| {
                match vectors.get(vertex).copied().unwrap_or_default() {
                    vector if vector.is_finite() => Ok(bounds.including(vector.as_dvec3())),
                    _ => Err(MeshError::NoPosition { vertex, cause: GeometryError::NotFinite }),
                }
            })
        };
        Ok(Self {
            rest: around(&primitive.positions)?,
            morphs: primitive
                .morph_targets
                .iter()
                .map(|target| around(&target.positions))
                .collect::<Result<_, _>>()?,
            joints: joint_boxes(primitive),
            regions: OnceLock::new(),
            triangles: OnceLock::new(),
        })
    }

    /// A box in world space around the primitive that this was measured from.
    pub fn posed(&self, primitive: &Primitive, posture: &Posture) -> Result<Bounds, MeshError> {
        // A morphed vertex is v + Σ wᵢ dᵢ, and there is a box around each term.
        let morphed = |rest: Bounds| {
            let terms = self.morphs.iter().zip(posture.weights);
            terms.fold(rest, |sum, (morph, &weight)| sum.plus(morph.scaled(DVec3::splat(weight.into()))))
        };
        if !posture.skins(primitive) {
            return Ok(self
                .rest
                .occupied()
                .map_or(Bounds::EMPTY, |rest| morphed(rest).transformed(&posture.world)));
        }
        let joints = self.joints.as_ref().filter(|boxes| boxes.len() <= posture.joints.len());
        let reach = posture.skinning.as_ref().and_then(Skinning::reach);
        let (Some(joints), Some(reach), Some(influences)) = (joints, reach, &primitive.influences) else {
            // Skinning each vertex serves any weights and any method, and names a joint that the skin lacks.
            let positions = posture.positions(primitive)?;
            return Ok(Bounds::around(used_vertices(primitive).map(|vertex| positions[vertex])));
        };
        if !posture.skinning.as_ref().is_some_and(Skinning::is_linear) {
            let regions = self.regions.get_or_init(|| Regions::new(primitive, influences));
            return Ok(regions.posed(posture.joints, reach, morphed));
        }
        // A skinned vertex is an average of where its joints take it, so a box around those places holds it.
        let moved = joints.iter().zip(posture.joints);
        let moved = moved.filter_map(|(rest, joint)| Some(morphed(rest.occupied()?).transformed(joint)));
        // The average is rounded, and may land a hair outside.
        Ok(moved.reduce(Bounds::union).map_or(Bounds::EMPTY, Bounds::widened))
    }

    /// The triangles at rest of the primitive that this was measured from.
    pub fn triangles(&self, primitive: &Primitive) -> &BoxTree<usize> {
        self.triangles.get_or_init(|| {
            let around = |triangle| Bounds::around(rest_corners(primitive, triangle));
            BoxTree::new((0..primitive.indices.len() / 3).map(|triangle| (triangle, around(triangle))))
        })
    }
}

pub(super) fn rest_corners(primitive: &Primitive, triangle: usize) -> [DVec3; 3] {
    primitive.indices.as_chunks().0[triangle].map(|index| primitive.positions[index as usize].as_dvec3())
}

fn used_vertices(primitive: &Primitive) -> impl Iterator<Item = usize> {
    primitive.indices.iter().map(|&index| index as usize)
}

fn joint_boxes(primitive: &Primitive) -> Option<Vec<Bounds>> {
    let influences = primitive.influences.as_deref()?;
    let mut boxes = vec![];
    for vertex in used_vertices(primitive) {
        let mut weights = influences.of_vertex(vertex).map(|(_, weight)| weight).peekable();
        if weights.peek().is_none() || !weights.all(|weight| weight > 0.0) {
            return None;
        }
        for joint in influences.of_vertex(vertex).map(|(joint, _)| usize::from(joint)) {
            boxes.resize(boxes.len().max(joint + 1), Bounds::EMPTY);
            boxes[joint] = boxes[joint].including(primitive.positions[vertex].as_dvec3());
        }
    }
    Some(boxes)
}
