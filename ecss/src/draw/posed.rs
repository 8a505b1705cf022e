//! Morphing and skinning on the CPU, for renderers that draw only rigid shapes.

use crate::error::SceneError;
use crate::scene::Scene;
use crate::spatial::{Posture, SceneGeometry, SceneSkinning, with_posture};
use glam::{DAffine3, DVec3, Vec3};
use hecs::Entity;
use motorcade_model::{MeshError, Primitive, Topology};
use motorcade_motion::skin::HeatMap;
use std::sync::Arc;

/// What a renderer needs to draw the deformed meshes of a [`Scene`], in their own colours or as a heat map.
///
/// ```
/// use motorcade_ecss::{HeatMap, Scene, SceneDrawing, Skinning};
///
/// let mut scene = Scene::new();
/// scene.set_heat_map(Some(HeatMap::against(Skinning::pga())));
/// assert!(scene.heat_map().is_some());
/// scene.set_heat_map(None);
/// assert!(scene.heat_map().is_none());
/// ```
pub trait SceneDrawing {
    /// A rigid copy of each primitive of `entity`'s mesh as it is now morphed and skinned, with the
    /// transform that takes that copy to world space. Under a [heat map](Self::set_heat_map), those
    /// that are skinned have its colours in place of their own.
    fn posed_primitives(&self, entity: Entity) -> Result<Vec<(Primitive, DAffine3)>, SceneError>;

    /// The heat map that skinned meshes are drawn with, if any.
    fn heat_map(&self) -> Option<&HeatMap>;

    /// Draws skinned meshes with this heat map, or with their own materials again.
    fn set_heat_map(&mut self, heat_map: Option<HeatMap>);

    /// The colour that `heat_map` gives each vertex of `entity`'s mesh, primitive by primitive.
    fn heat_colors(&self, entity: Entity, heat_map: &HeatMap) -> Result<Vec<Vec<Vec3>>, SceneError>;
}

impl SceneDrawing for Scene {
    fn posed_primitives(&self, entity: Entity) -> Result<Vec<(Primitive, DAffine3)>, SceneError> {
        with_posture(self, entity, |mesh, posture| {
            let posed = mesh.primitives.iter().map(|primitive| pose(primitive, &posture));
            let mut posed = posed.collect::<Result<Vec<_>, _>>()?;
            if let Some(heat_map) = self.heat_map().filter(|_| !posture.joints.is_empty()) {
                let heated = posed.iter_mut().zip(self.heat_colors(entity, heat_map)?).zip(&mesh.primitives);
                for (((posed, _), colors), _) in heated.filter(|(_, rest)| posture.skins(rest)) {
                    posed.paint(colors);
                }
            }
            Ok(posed)
        })
    }

    fn heat_map(&self) -> Option<&HeatMap> {
        self.resource()
    }

    fn set_heat_map(&mut self, heat_map: Option<HeatMap>) {
        self.set_resource(heat_map);
    }

    fn heat_colors(&self, entity: Entity, heat_map: &HeatMap) -> Result<Vec<Vec<Vec3>>, SceneError> {
        let distances = self.skinning_distances(entity, &self.skinning_of(entity), &heat_map.against)?;
        let hottest = heat_map.hottest * self.skin_size(entity)?;
        let colors =
            |distances: Vec<f64>| distances.iter().map(|far| HeatMap::color(far / hottest)).collect();
        Ok(distances.into_iter().map(colors).collect())
    }
}

pub(super) fn mirrors(transform: &DAffine3) -> bool {
    transform.matrix3.determinant() < 0.0
}

fn pose(primitive: &Primitive, posture: &Posture) -> Result<(Primitive, DAffine3), MeshError> {
    primitive.validate()?;
    let vertices = posture.deform(primitive)?;
    let (mut origin, mut world) = (DVec3::ZERO, posture.world);
    if posture.skins(primitive) {
        // Skinned vertices are in world space. Measured from nearby, they keep their detail in f32.
        origin = vertices.positions.first().copied().unwrap_or_default();
        world = DAffine3::from_translation(origin);
    }
    let posed = Primitive {
        positions: vertices.positions.iter().map(|&point| (point - origin).as_vec3()).collect(),
        normals: vertices.normals.into(),
        indices: outward_indices(primitive, posture.joints),
        influences: None,
        morph_targets: vec![],
        ..primitive.clone()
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
