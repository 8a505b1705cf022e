//! What is drawn of a scene that has no mesh, such as a motion capture take.

use super::visibility::Layers;
use crate::components::{Armatures, Skin};
use crate::error::SceneError;
use crate::scene::Scene;
use glam::{DAffine3, DVec3, Vec3};
use hecs::Entity;
use motorcade_model::{Camera, Light, Mesh, Primitive};
use std::collections::HashSet;
use std::sync::{Arc, LazyLock};

/// An octahedron from the origin to +y, which is widest near its start.
const CORNERS: [Vec3; 6] = [
    Vec3::ZERO,
    Vec3::Y,
    Vec3::new(1.0, 0.15, 0.0),
    Vec3::new(0.0, 0.15, -1.0),
    Vec3::new(-1.0, 0.15, 0.0),
    Vec3::new(0.0, 0.15, 1.0),
];

/// The link from a joint to its child, in a scene that has no mesh to show instead.
///
/// ```
/// # use motorcade_ecss::{Bone, Scene};
/// # use motorcade_ga::{Transform, pga::Motor};
/// let mut scene = Scene::new();
/// let hip = scene.spawn(Motor::from_translation([0.0_f32, 1.0, 0.0]))?;
/// let knee = scene.spawn_child(hip, Motor::from_translation([0.0_f32, -0.5, 0.0]))?;
/// scene.update();
/// let thigh = Bone::all(&scene)?[0];
/// assert_eq!((thigh.joints, thigh.ends()[1].y), ([hip, knee], 0.5));
/// # Ok::<(), motorcade_ecss::SceneError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bone {
    /// The parent and the child.
    pub joints: [Entity; 2],
    /// What takes [`Bone::mesh`] to the world.
    pub world: DAffine3,
}

impl Bone {
    /// The bones that are not hidden, as of the scene's last update, or none if any entity has a mesh.
    ///
    /// The joints are those of the scene's skins. With no skin, they are all entities but cameras and lights.
    pub fn all(scene: &Scene) -> Result<Vec<Self>, SceneError> {
        if scene.components().query::<&Arc<Mesh>>().iter().next().is_some() {
            return Ok(vec![]);
        }
        let mut links = vec![];
        for joints in linked_joints(scene)? {
            let [parent, child] =
                joints.map(|joint| scene.world(joint).map_err(|cause| scene.with_path(joint, cause)));
            let (parent, child) = (parent?, child?);
            if let Some(at) = [parent, child].iter().position(|world| !world.as_affine3a().is_finite()) {
                return Err(scene.with_path(joints[at], SceneError::NotFinite(joints[at])));
            }
            let along = child.translation - parent.translation;
            links.extend((along.length() > 0.0).then_some((joints, parent, along)));
        }
        let mean_length = links.iter().map(|(.., along)| along.length()).sum::<f64>() / links.len() as f64;
        let bone = |(joints, parent, along): ([Entity; 2], DAffine3, DVec3)| {
            // It rolls with its parent. No rig lays a bone along this direction, where the roll would jump.
            let (axis, aside) = (along.normalize(), parent.matrix3 * DVec3::new(0.83, 0.07, 0.55));
            let x = axis.cross(aside).try_normalize().unwrap_or_else(|| axis.any_orthonormal_vector());
            let radius = 0.12 * along.length().min(1.5 * mean_length);
            Self {
                joints,
                world: DAffine3::from_cols(radius * x, along, radius * x.cross(axis), parent.translation),
            }
        };
        Ok(links.into_iter().map(bone).collect())
    }

    /// The shape that all bones share.
    pub fn mesh() -> &'static Arc<Mesh> {
        static MESH: LazyLock<Arc<Mesh>> = LazyLock::new(|| {
            let faces = [[2, 3], [3, 4], [4, 5], [5, 2]].into_iter().flat_map(|[a, b]| [0, b, a, 1, a, b]);
            Primitive { positions: CORNERS.into(), indices: faces.collect(), ..Primitive::default() }
                .into_mesh([0.85, 0.78, 0.62])
        });
        &MESH
    }

    /// Where its two joints are.
    pub fn ends(&self) -> [DVec3; 2] {
        [self.world.translation, self.world.translation + self.world.matrix3.y_axis]
    }

    /// Its mesh's vertices in the world.
    pub fn corners(&self) -> [DVec3; 6] {
        CORNERS.map(|corner| self.world.transform_point3(corner.as_dvec3()))
    }
}

/// Each joint that is not hidden, after the nearest joint above it.
fn linked_joints(scene: &Scene) -> Result<Vec<[Entity; 2]>, SceneError> {
    let (mut skins, mut armatures) =
        (scene.components().query::<&Skin>(), scene.components().query::<&Armatures>());
    let skins = skins.iter().chain(armatures.iter().flat_map(|armatures| &armatures.0));
    let skinned: HashSet<Entity> = skins.flat_map(|skin| skin.joints.iter().copied()).collect();
    let is_joint = |entity| match skinned.is_empty() {
        true => !scene.components().satisfies::<hecs::Or<&Camera, &Light>>(entity),
        false => skinned.contains(&entity),
    };
    // For each depth on the way down, the nearest joint at or above it.
    let (mut nearest, mut links, mut layers) = (vec![], vec![], Layers::new(scene));
    for (entity, depth) in scene.depth_first(None)? {
        nearest.truncate(depth);
        let above: Option<Entity> = nearest.last().copied().flatten();
        let joint = (is_joint(entity) && layers.of(entity).is_some()).then_some(entity);
        links.extend(above.zip(joint).map(<[Entity; 2]>::from));
        nearest.push(joint.or(above));
    }
    Ok(links)
}
