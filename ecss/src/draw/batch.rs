//! A scene's meshes, grouped so that copies take one draw.

use crate::{Entity, Layer, Mesh, MorphWeights, Primitive, Scene, SceneError, Skin, Topology};
use glam::{Affine3A, DAffine3, DVec3};
use motorcade_ga::Matrix;
use std::collections::HashMap;
use std::sync::Arc;

/// The copies of one mesh in a [`DrawList`](crate::DrawList) that have the same layer and handedness.
#[derive(Clone, Debug)]
pub struct Batch {
    /// It is drawn over lower layers.
    pub layer: Layer,
    /// A rigid mesh: morphs and skins have been applied.
    pub mesh: Arc<Mesh>,
    /// A mirror turns anticlockwise triangles clockwise, and a draw has only one winding.
    pub mirrored: bool,
    /// The entity that each copy belongs to.
    pub entities: Vec<Entity>,
    /// The world transform of each copy.
    pub instances: Vec<Matrix>,
}

/// Groups the entities that `layer_of` gives a layer, lowest layer first.
pub(super) fn gather(
    scene: &Scene,
    layer_of: impl Fn(Entity) -> Option<Layer>,
) -> Result<Vec<Batch>, SceneError> {
    let mut batches = Batches::default();
    let matrices = scene.gpu_matrices();
    let mut query = scene.components().query::<(Entity, &Arc<Mesh>, Option<&MorphWeights>, Option<&Skin>)>();
    for (entity, mesh, weights, skin) in &mut query {
        let Some(layer) = layer_of(entity) else { continue };
        let world = matrices[scene.slot(entity)?];
        let weights = weights.map_or(&[][..], |weights| &weights.0);
        if skin.is_none() && weights.iter().all(|&weight| weight == 0.0) {
            batches.add(entity, layer, mesh, world)?;
            continue;
        }
        let joints = scene.joint_matrices(entity)?;
        for primitive in &mesh.primitives {
            let (posed, world) = pose(primitive, weights, &joints, world)?;
            batches.add(entity, layer, &Arc::new(Mesh { primitives: vec![posed] }), world)?;
        }
    }
    batches.list.sort_by_key(|batch| batch.layer);
    Ok(batches.list)
}

/// A list in order of first use, so that a scene always gives the same picture.
#[derive(Default)]
struct Batches {
    list: Vec<Batch>,
    places: HashMap<(Layer, *const Mesh, bool), usize>,
}

impl Batches {
    fn add(
        &mut self,
        entity: Entity,
        layer: Layer,
        mesh: &Arc<Mesh>,
        world: Matrix,
    ) -> Result<(), SceneError> {
        // In f64, because the cube of a small scale underflows f32.
        let wide = widen(world);
        if !wide.is_finite() {
            return Err(SceneError::NotFinite(entity));
        }
        let mirrored = mirrors(&wide);
        let place = *self.places.entry((layer, Arc::as_ptr(mesh), mirrored)).or_insert_with(|| {
            self.list.push(Batch {
                layer,
                mesh: mesh.clone(),
                mirrored,
                entities: vec![],
                instances: vec![],
            });
            self.list.len() - 1
        });
        self.list[place].entities.push(entity);
        self.list[place].instances.push(world);
        Ok(())
    }
}

pub(super) fn widen(matrix: Matrix) -> DAffine3 {
    Affine3A::from(matrix).as_daffine3()
}

fn mirrors(transform: &DAffine3) -> bool {
    transform.matrix3.determinant() < 0.0
}

/// A rigid copy of a primitive as it is now morphed and skinned, and its world transform.
fn pose(
    primitive: &Primitive,
    weights: &[f32],
    joints: &[DAffine3],
    mut world: Matrix,
) -> Result<(Primitive, Matrix), SceneError> {
    primitive.validate()?;
    let vertices = primitive.deform(weights, joints)?;
    let mut origin = DVec3::ZERO;
    if primitive.influences.is_some() && !joints.is_empty() {
        // Skinned vertices are in world space. Measured from nearby, they keep their detail in f32.
        origin = vertices.positions.first().map_or(origin, |first| first.as_vec3().as_dvec3());
        world = Affine3A::from_translation(origin.as_vec3()).into();
    }
    let posed = Primitive {
        topology: primitive.topology,
        positions: vertices.positions.iter().map(|&point| (point - origin).as_vec3()).collect(),
        normals: vertices.normals.into(),
        indices: outward_indices(primitive, joints),
        material: primitive.material,
        ..Primitive::default()
    };
    Ok((posed, world))
}

/// The primitive's indices, with the triangles that mostly follow mirrored joints wound back to
/// anticlockwise. It goes by triangle because a rig may mirror one limb to make the other.
fn outward_indices(primitive: &Primitive, joints: &[DAffine3]) -> Arc<[u32]> {
    let signs: Vec<_> = joints.iter().map(|joint| if mirrors(joint) { -1.0 } else { 1.0 }).collect();
    let may_flip = primitive.topology == Topology::Triangles && signs.contains(&-1.0);
    let Some(influences) = primitive.influences.as_ref().filter(|_| may_flip) else {
        return primitive.indices.clone();
    };
    let handedness = |vertex: u32| -> f32 {
        let joints = influences.of_vertex(vertex as usize);
        joints.map(|(joint, weight)| weight * signs[usize::from(joint)]).sum()
    };
    let outward = |&[a, b, c]: &[u32; 3]| {
        if handedness(a) + handedness(b) + handedness(c) < 0.0 { [a, c, b] } else { [a, b, c] }
    };
    primitive.indices.as_chunks().0.iter().flat_map(outward).collect()
}
