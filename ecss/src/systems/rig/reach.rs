//! Inverse kinematics on entities.

use super::{RigError, target_in_parent};
use crate::error::SceneError;
use crate::scene::Scene;
use crate::schedule::{Clock, System, SystemResult};
use glam::DAffine3;
use hecs::Entity;
use motorcade_ga::{Matrix, Parts, QuatTransform, Representation, Transform};
use motorcade_motion::solve::{
    ChainError, Effort, Goal, Joint, Outcome, PosedLink, ReachSolver, from_similarity, reach, rigid_pose,
    to_affine,
};
use std::collections::HashMap;

/// The system that bends a line of joints until its tip reaches a target.
///
/// Each step starts from the pose that the joints have, so it refines a clip or its own last answer.
/// It gives the tip an [`Outcome`], which says whether the target was in reach.
///
/// ```
/// use glam::DVec3;
/// use motorcade_ecss::rig::{Joint, Outcome, Reach};
/// use motorcade_ecss::{Scene, Schedule};
/// use motorcade_ga::{Transform, pga::Motor};
///
/// let (mut scene, bone) = (Scene::new(), Motor::from_translation(DVec3::Y));
/// let shoulder = scene.spawn(Motor::<f64>::identity())?;
/// let elbow = scene.spawn_child(shoulder, bone)?;
/// let hand = scene.spawn_child(elbow, bone)?;
/// let cup = scene.spawn(Motor::from_translation(DVec3::ONE))?;
///
/// let joints = [(shoulder, Joint::FREE), (elbow, Joint::hinge(DVec3::X, 0.0..=2.5))];
/// Schedule::new().add("reach", Reach::new(&scene, joints, hand, cup)?).step(&mut scene, 0.1)?;
/// assert!(scene.components().get::<&Outcome>(hand)?.reached);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Reach {
    /// What the tip reaches for.
    pub target: Entity,
    /// Whether the tip takes the target's orientation as well as its position.
    pub turns: bool,
    /// The solver's settings.
    pub effort: Effort,
    tip: Entity,
    /// Each joint, with the rest pose that its limits are measured from.
    joints: HashMap<Entity, (Joint, Parts<f64>)>,
}

impl Reach {
    /// Reaches for the position of `target` with `tip`. The `joints` are among the tip and its ancestors,
    /// and their limits are measured from their present poses. Entities between them stay as they are.
    pub fn new(
        scene: &Scene,
        joints: impl IntoIterator<Item = (Entity, Joint)>,
        tip: Entity,
        target: Entity,
    ) -> Result<Self, RigError> {
        let mut reach = Self { target, turns: false, effort: Effort::default(), tip, joints: HashMap::new() };
        for (entity, joint) in joints {
            if reach.joints.insert(entity, (joint, Parts::default())).is_some() {
                return Err(RigError::NotInChain(entity));
            }
        }
        let links = reach.links(scene)?;
        for (entity, now) in &links {
            reach.joints.entry(*entity).and_modify(|(_, rest)| *rest = *now);
        }
        PosedLink::chain::<QuatTransform<f64>>(&reach.posed(&links))?;
        target_in_parent(scene, links[0].0, target)?;
        Ok(reach)
    }

    /// The same, for the target's orientation too.
    pub fn turning(self) -> Self {
        Self { turns: true, ..self }
    }

    /// Solves in `T` and poses the joints. It is a compile error unless `T` holds every similarity.
    pub fn apply<T: Representation>(&self, scene: &mut Scene) -> Result<Outcome, RigError> {
        self.step(scene, reach::<T>)
    }

    fn step(&self, scene: &mut Scene, solve: ReachSolver) -> Result<Outcome, RigError> {
        let links = self.links(scene)?;
        let target = target_in_parent(scene, links[0].0, self.target)?;
        let world_from_base = scene.transform_between(scene.parent(links[0].0)?, None)?;
        let goal = match self.turns {
            true => Goal::Pose(rigid_pose(target).ok_or(SceneError::Flat(self.target))?),
            false => Goal::Position(target.translation),
        };
        let in_base = |last: Outcome| Outcome {
            distance: last.distance / world_from_base.matrix3.x_axis.length(),
            ..last
        };
        let last = scene.components().get::<&Outcome>(self.tip).ok().map(|last| in_base(*last));
        let (locals, outcome) = solve(&self.posed(&links), goal, self.effort, last)?;
        let miss = locals.iter().product::<DAffine3>().translation - target.translation;
        let outcome = Outcome { distance: world_from_base.transform_vector3(miss).length(), ..outcome };
        for ((entity, _), local) in links.iter().zip(locals) {
            if self.joints.contains_key(entity) {
                scene.rotate_and_move(*entity, local)?;
            }
        }
        scene.insert(self.tip, (outcome,))?;
        Ok(outcome)
    }

    /// The entities from the highest joint down to the tip, with their local transforms.
    fn links(&self, scene: &Scene) -> Result<Vec<(Entity, Parts<f64>)>, RigError> {
        let (mut line, mut missing) = (vec![], self.joints.len());
        for entity in [self.tip].into_iter().chain(scene.ancestors(self.tip)?) {
            line.push(entity);
            missing -= usize::from(self.joints.contains_key(&entity));
            if missing == 0 {
                break;
            }
        }
        if missing > 0 {
            let mut strays = self.joints.clone();
            line.iter().for_each(|entity| _ = strays.remove(entity));
            return Err(RigError::NotInChain(strays.into_keys().min().expect("one is missing")));
        }
        let read = |(link, entity)| match self.local(scene, entity) {
            Ok(local) => Ok((entity, local.normalize().to_parts())),
            Err(cause) => Err(ChainError::Link { link, cause: cause.to_string() }.into()),
        };
        line.into_iter().rev().enumerate().map(read).collect()
    }

    /// A tip that is no joint is never rewritten and carries no link, so its stretch does not matter.
    fn local(&self, scene: &Scene, entity: Entity) -> Result<QuatTransform<f64>, SceneError> {
        let local = scene.local(entity);
        if local.is_ok() || entity != self.tip || self.joints.contains_key(&entity) {
            return local;
        }
        let stretched = to_affine(scene.local::<Matrix<f64>>(entity)?);
        rigid_pose(stretched).map(from_similarity).ok_or(SceneError::Flat(entity))
    }

    fn posed(&self, links: &[(Entity, Parts<f64>)]) -> Vec<PosedLink> {
        let posed = |&(entity, now): &(Entity, Parts<f64>)| {
            let (joint, rest) = self.joints.get(&entity).copied().unwrap_or((Joint::FIXED, now));
            PosedLink { joint, rest, now }
        };
        links.iter().map(posed).collect()
    }
}

impl System for Reach {
    fn run(&mut self, scene: &mut Scene, _: Clock) -> SystemResult {
        Ok(self.step(scene, scene.system().solvers().reach).map(drop)?)
    }
}
