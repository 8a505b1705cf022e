//! Where a scene's vertices end up, after morphing, skinning and the world transform.

use crate::error::SceneError;
use crate::scene::Scene;
use glam::{DAffine3, DVec3};
use hecs::Entity;
use motorcade_model::{Mesh, MeshError, Primitive};
use motorcade_motion::skin::{Skinning, Vertices};
use std::sync::Arc;

/// A component that mixes in its entity's morph targets, one weight each.
///
/// ```
/// # use motorcade_ecss::{MorphWeights, Primitive, Scene};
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
/// # use motorcade_ecss::{Scene, Skin};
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

impl Skin {
    fn push_matrices(&self, scene: &Scene, matrices: &mut Vec<DAffine3>) -> Result<(), SceneError> {
        for (&joint, &bind) in self.joints.iter().zip(&*self.inverse_binds) {
            matrices.push(scene.world(joint)? * bind);
        }
        Ok(())
    }
}

/// All that takes an entity's vertices to world space.
pub(crate) struct Posture<'a> {
    pub world: DAffine3,
    pub weights: &'a [f32],
    pub joints: &'a [DAffine3],
    /// Only an entity with a skin looks its method up.
    pub skinning: Option<Skinning>,
}

impl<'a> Posture<'a> {
    /// The caller lends the list of `joints`, so that one can serve many entities.
    pub fn new(
        scene: &Scene,
        entity: Entity,
        weights: Option<&'a MorphWeights>,
        skin: Option<&Skin>,
        joints: &'a mut Vec<DAffine3>,
    ) -> Result<Self, SceneError> {
        let world = scene.world(entity)?;
        joints.clear();
        if let Some(skin) = skin {
            skin.push_matrices(scene, joints)?;
        }
        let skinning = skin.map(|_| scene.skinning_of(entity));
        Ok(Self { world, weights: weights.map_or(&[], |weights| &weights.0), joints, skinning })
    }

    pub fn is_finite(&self) -> bool {
        let weights_are_finite = self.weights.iter().all(|weight| weight.is_finite());
        self.world.is_finite() && weights_are_finite && self.joints.iter().all(DAffine3::is_finite)
    }

    pub fn skins(&self, primitive: &Primitive) -> bool {
        !self.joints.is_empty() && primitive.influences.is_some()
    }

    pub fn deforms(&self, primitive: &Primitive) -> bool {
        self.skins(primitive) || self.weights.iter().any(|&weight| weight != 0.0)
    }

    /// The vertices after morphing and skinning. Only those that are skinned are in world space.
    pub fn deform(&self, primitive: &Primitive) -> Result<Vertices, MeshError> {
        self.skinning.clone().unwrap_or_default().deform(primitive, self.weights, self.joints)
    }

    /// The vertices in world space.
    pub fn positions(&self, primitive: &Primitive) -> Result<Vec<DVec3>, MeshError> {
        let mut positions = self.deform(primitive)?.positions;
        if !self.skins(primitive) {
            positions.iter_mut().for_each(|position| *position = self.world.transform_point3(*position));
        }
        Ok(positions)
    }
}

impl Scene {
    /// Each joint's world transform times its inverse bind, or nothing if `entity` has no [`Skin`].
    pub fn joint_matrices(&self, entity: Entity) -> Result<Vec<DAffine3>, SceneError> {
        self.slot(entity)?;
        let mut matrices = vec![];
        if let Ok(skin) = self.components().get::<&Skin>(entity) {
            skin.push_matrices(self, &mut matrices)?;
        }
        Ok(matrices)
    }

    /// Calls `visit` with the world position of each vertex of `entity`'s mesh, primitive by primitive.
    pub fn for_each_vertex(&self, entity: Entity, mut visit: impl FnMut(DVec3)) -> Result<(), SceneError> {
        self.with_posture(entity, |mesh, posture| {
            for primitive in &mesh.primitives {
                if posture.deforms(primitive) {
                    posture.positions(primitive)?.into_iter().for_each(&mut visit);
                } else {
                    let rest = primitive.positions.iter();
                    rest.for_each(|position| visit(posture.world.transform_point3(position.as_dvec3())));
                }
            }
            Ok(())
        })
    }

    /// The world positions of each primitive of `entity`'s mesh, if it were skinned by `method`.
    pub fn positions_under(&self, entity: Entity, method: &Skinning) -> Result<Vec<Vec<DVec3>>, SceneError> {
        self.with_posture(entity, |mesh, posture| {
            let posture = Posture { skinning: Some(method.clone()), ..posture };
            mesh.primitives.iter().map(|primitive| Ok(posture.positions(primitive)?)).collect()
        })
    }

    /// What `job` makes of `entity`'s mesh, or the default if it has none.
    pub(crate) fn with_posture<T: Default>(
        &self,
        entity: Entity,
        job: impl FnOnce(&Mesh, Posture) -> Result<T, SceneError>,
    ) -> Result<T, SceneError> {
        self.slot(entity)?;
        let Ok(mesh) = self.components().get::<&Arc<Mesh>>(entity) else { return Ok(T::default()) };
        let weights = self.components().get::<&MorphWeights>(entity).ok();
        let skin = self.components().get::<&Skin>(entity).ok();
        job(&mesh, Posture::new(self, entity, weights.as_deref(), skin.as_deref(), &mut vec![])?)
    }
}
