//! What moves the vertices of a mesh.

use glam::DAffine3;
use hecs::Entity;
use std::sync::Arc;

/// A component that mixes in its entity's morph targets, one weight each.
///
/// ```
/// # use motorcade_ecss::{MorphWeights, Primitive, Scene, SceneGeometry};
/// # use motorcade_ga::{Transform, pga::Motor};
/// # let (mut scene, here) = (Scene::new(), Motor::<f32>::identity());
/// let sheet = |z: f32| Primitive::surface([1, 1], move |u, v| [u, v, z]);
/// let rising = sheet(0.0)?.with_morph_to(&sheet(4.0)?)?.into_mesh([1.0; 3]);
/// scene.spawn_with(None, here, (rising, MorphWeights(vec![0.25])))?;
/// scene.update();
/// assert_eq!(scene.bounds()?.unwrap().max.z, 1.0);
/// # Ok::<(), motorcade_ecss::SceneError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MorphWeights(pub Vec<f32>);

/// A component that makes joints move its entity's mesh. As in glTF, the entity's own transform then does not.
///
/// ```
/// # use glam::{DAffine3, DVec3};
/// # use motorcade_ecss::{Scene, SceneGeometry, Skin};
/// # use motorcade_ga::{Transform, pga::Motor};
/// # let (mut scene, here) = (Scene::new(), Motor::<f32>::identity());
/// // The elbow was bound at a height of 1, and is now at 3.
/// let elbow = scene.spawn(Motor::from_translation(DVec3::Y * 3.0))?;
/// let skin = Skin { joints: [elbow].into(), inverse_binds: [DAffine3::from_translation(-DVec3::Y)].into() };
/// let sleeve = scene.spawn_with(None, here, (skin,))?;
/// scene.update();
/// assert_eq!(scene.joint_matrices(sleeve)?[0].translation.y, 2.0);
/// # Ok::<(), motorcade_ecss::SceneError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Skin {
    /// The entities that the mesh's influences index.
    pub joints: Arc<[Entity]>,
    /// For each joint, the transform from the mesh's space to the joint's.
    pub inverse_binds: Arc<[DAffine3]>,
}
