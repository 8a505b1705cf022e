//! Constraints on one entity.

use super::{RigError, target_in_parent};
use crate::error::SceneError;
use crate::scene::Scene;
use crate::schedule::{Clock, System, SystemResult};
use glam::{DAffine3, DVec3};
use hecs::Entity;
use motorcade_ga::{Matrix, QuatTransform, Representation};
use motorcade_motion::solve::{AimSolver, ChainError, FollowSolver, aim, follow, rigid_pose, to_affine};

/// The system that turns an entity where it stands, to point at another.
///
/// ```
/// use glam::DVec3;
/// use motorcade_ecss::{Scene, Schedule, rig::Aim, update_transforms};
/// use motorcade_ga::{Transform, pga::Motor};
///
/// let mut scene = Scene::new();
/// let eye = scene.spawn(Motor::<f64>::identity())?;
/// let fly = scene.spawn(Motor::from_translation(DVec3::X))?;
/// Schedule::new().add("aim", Aim::new(eye, fly)).add("transforms", update_transforms).step(&mut scene, 0.1)?;
/// assert!(scene.world(eye)?.transform_vector3(DVec3::NEG_Z).abs_diff_eq(DVec3::X, 1e-6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aim {
    /// What turns.
    pub entity: Entity,
    /// What it points at.
    pub target: Entity,
    /// The axis that points, in the entity's own space.
    pub forward: DVec3,
    /// An axis of the entity's, and the direction in the world that it leans towards.
    /// With none, or when that is straight ahead, the entity takes the shortest rotation.
    pub up: Option<(DVec3, DVec3)>,
    /// The seconds that it takes to close all but 1/e of the gap. Zero closes it at once.
    pub lag: f64,
}

impl Aim {
    /// Points the −z axis of `entity` at `target` and keeps +y up, as a camera or a light needs.
    pub fn new(entity: Entity, target: Entity) -> Self {
        Self { entity, target, forward: DVec3::NEG_Z, up: Some((DVec3::Y, DVec3::Y)), lag: 0.0 }
    }

    /// Takes a step of this many `seconds`, computed in `T`. A target at the entity's origin turns nothing.
    pub fn apply<T: Representation>(&self, scene: &mut Scene, seconds: f64) -> Result<(), RigError> {
        self.step(scene, seconds, aim::<T>)
    }

    fn step(&self, scene: &mut Scene, seconds: f64, solve: AimSolver) -> Result<(), RigError> {
        let axes = self.up.into_iter().flat_map(<[DVec3; 2]>::from).chain([self.forward]);
        if axes.map(DVec3::try_normalize).any(|axis| axis.is_none()) {
            return Err(ChainError::Setting("an aim's axes must be finite and not zero").into());
        }
        let (fraction, local) = (fraction(self.lag, seconds)?, local_of(scene, self.entity)?);
        let target = target_in_parent(scene, self.entity, self.target)?.translation;
        let Some(ahead) = (target - local.translation).try_normalize() else { return Ok(()) };
        let own = |axis| local.transform_vector3(axis).try_normalize().ok_or(SceneError::Flat(self.entity));

        let mut up = None;
        if let Some((own_up, world_up)) = self.up {
            let parent_from_world = scene.transform_between(None, scene.parent(self.entity)?)?;
            up = Some([own(own_up)?, parent_from_world.transform_vector3(world_up).normalize()]);
        }
        let matrix3 = solve([own(self.forward)?, ahead], up, fraction) * local.matrix3;
        Ok(scene.rotate_and_move(self.entity, DAffine3 { matrix3, ..local })?)
    }
}

/// The system that carries an entity along with another, wherever the two are in the tree.
///
/// The entity keeps its own scale. With a `lag`, it trails behind along the screw between the two poses.
///
/// ```
/// use glam::{DAffine3, DVec3};
/// use motorcade_ecss::{Scene, Schedule, rig::Follow, update_transforms};
/// use motorcade_ga::{Transform, pga::Motor};
///
/// let mut scene = Scene::new();
/// let car = scene.spawn(Motor::from_translation(DVec3::X))?;
/// let camera = scene.spawn(Motor::<f64>::identity())?;
/// let chase = Follow { offset: DAffine3::from_translation(DVec3::Z), ..Follow::new(camera, car) };
/// Schedule::new().add("chase", chase).add("transforms", update_transforms).step(&mut scene, 0.1)?;
/// assert_eq!(scene.world(camera)?.translation, DVec3::X + DVec3::Z);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Follow {
    /// What moves.
    pub entity: Entity,
    /// What it follows.
    pub target: Entity,
    /// Where it belongs, in the target's space.
    pub offset: DAffine3,
    /// Whether it takes the orientation as well as the position.
    pub turns: bool,
    /// The seconds that it takes to close all but 1/e of the gap. Zero closes it at once.
    pub lag: f64,
}

impl Follow {
    /// Gives `entity` the position and orientation of `target`.
    pub fn new(entity: Entity, target: Entity) -> Self {
        Self { entity, target, offset: DAffine3::IDENTITY, turns: true, lag: 0.0 }
    }

    /// Takes a step of this many `seconds`, computed in `T`.
    pub fn apply<T: Representation>(&self, scene: &mut Scene, seconds: f64) -> Result<(), RigError> {
        self.step(scene, seconds, follow::<T>)
    }

    fn step(&self, scene: &mut Scene, seconds: f64, solve: FollowSolver) -> Result<(), RigError> {
        if !self.offset.is_finite() {
            return Err(ChainError::Setting("a follower's offset must be finite").into());
        }
        let (fraction, local) = (fraction(self.lag, seconds)?, local_of(scene, self.entity)?);
        let goal = target_in_parent(scene, self.entity, self.target)? * self.offset;
        let pose = |frame: DAffine3, entity| match self.turns {
            true => rigid_pose(frame).ok_or(SceneError::Flat(entity)),
            false => Ok(DAffine3::from_translation(frame.translation)),
        };
        let (from, to) = (pose(local, self.entity)?, pose(goal, self.target)?);
        let (moved, own_scale) = (solve(from, to, fraction), from.matrix3.transpose() * local.matrix3);
        Ok(scene.rotate_and_move(self.entity, moved * DAffine3::from_mat3(own_scale))?)
    }
}

impl System for Aim {
    fn run(&mut self, scene: &mut Scene, clock: Clock) -> SystemResult {
        Ok(self.step(scene, clock.delta, scene.system().solvers().aim)?)
    }
}

impl System for Follow {
    fn run(&mut self, scene: &mut Scene, clock: Clock) -> SystemResult {
        Ok(self.step(scene, clock.delta, scene.system().solvers().follow)?)
    }
}

/// How much of the gap a step closes. The gap decays as e^(−t / lag), whatever the frame rate.
fn fraction(lag: f64, seconds: f64) -> Result<f64, RigError> {
    if !(lag >= 0.0 && seconds >= 0.0 && seconds.is_finite()) {
        return Err(ChainError::Setting("a lag and a step must be zero or more seconds").into());
    }
    Ok(if lag == 0.0 { 1.0 } else { -(-seconds / lag).exp_m1() })
}

/// A similarity is read by its parts, so that a matrix rewritten on every frame gathers no shear.
fn local_of(scene: &Scene, entity: Entity) -> Result<DAffine3, SceneError> {
    let similarity = scene.local::<QuatTransform<f64>>(entity).map(to_affine);
    similarity.or_else(|_| scene.local::<Matrix<f64>>(entity).map(to_affine))
}
