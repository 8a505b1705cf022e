//! Figures that are not elements: arrows, paths, frames, screws and skeletons.

use super::Figure;
use super::elements::nearest_on_line;
use super::pen::Pen;
use crate::error::SceneError;
use crate::scene::Scene;
use glam::{DAffine3, DQuat, DVec3, Vec3};
use hecs::Entity;
use motorcade_ga::pga::{Motor, ScrewMotion};
use motorcade_ga::{Coefficients, Element, Float, GeometryError, Matrix, Representation, Transform};
use std::collections::{HashMap, HashSet};

/// An arrow between two positions.
///
/// ```
/// # use motorcade_ecss::SceneGeometry;
/// # use glam::DVec3;
/// # use motorcade_ecss::{Scene, sketch::{Arrow, Sketch}};
/// # let mut scene = Scene::new();
/// let mut sketch = Sketch::new(&mut scene, 3.0)?;
/// sketch.draw(&mut scene, "up", Arrow { from: DVec3::ZERO, to: DVec3::Y }, [0.1, 0.8, 0.1])?;
/// scene.update();
/// assert_eq!(scene.bounds()?.unwrap().max.y, 1.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arrow {
    /// Its tail.
    pub from: DVec3,
    /// Its tip.
    pub to: DVec3,
}

impl Figure for Arrow {
    fn trace(&self, pen: &mut Pen) -> Result<(), GeometryError> {
        pen.arrow(&[self.from, self.to]);
        Ok(())
    }
}

/// The path through some `Vec3` or `DVec3` positions in turn.
///
/// ```
/// # use motorcade_ecss::SceneGeometry;
/// # use glam::DVec3;
/// # use motorcade_ecss::{Scene, sketch::{Polyline, Sketch}};
/// # let mut scene = Scene::new();
/// let mut sketch = Sketch::new(&mut scene, 3.0)?;
/// let trail = [DVec3::ZERO, DVec3::X, DVec3::ONE];
/// sketch.draw(&mut scene, "trail", Polyline(&trail), [1.0; 3])?;
/// scene.update();
/// assert!(scene.bounds()?.unwrap().max.abs_diff_eq(DVec3::ONE, 2.0 * sketch.stroke));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Polyline<'a, V>(pub &'a [V]);

impl<V: Copy + Into<DVec3>> Figure for Polyline<'_, V> {
    fn trace(&self, pen: &mut Pen) -> Result<(), GeometryError> {
        pen.path(&self.0.iter().map(|&point| point.into()).collect::<Vec<_>>());
        Ok(())
    }
}

/// Where a transform puts the origin and the axes: x is red, y green and z blue.
/// At a scale of one, an axis is a sixth of the reach long.
///
/// ```
/// # use motorcade_ecss::SceneGeometry;
/// # use glam::DVec3;
/// # use motorcade_ecss::{Scene, sketch::{Frame, Sketch}};
/// # let mut scene = Scene::new();
/// # use motorcade_ga::{Transform, pga::Motor};
/// let mut sketch = Sketch::new(&mut scene, 3.0)?;
/// sketch.draw(&mut scene, "hand", Frame::of(Motor::from_translation(DVec3::X)), [1.0; 3])?;
/// scene.update();
/// assert_eq!(scene.bounds()?.unwrap().max, DVec3::new(1.5, 0.5, 0.5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame(pub DAffine3);

impl Frame {
    /// The frame of a transform in any algebra, taken as if normalised, as a scene takes it.
    pub fn of(transform: impl Representation) -> Self {
        Self(transform.cast::<f64>().normalize().to_matrix().into())
    }
}

impl Figure for Frame {
    fn trace(&self, pen: &mut Pen) -> Result<(), GeometryError> {
        const COLORS: [[f32; 3]; 3] = [[0.85, 0.04, 0.04], [0.05, 0.6, 0.05], [0.04, 0.15, 0.9]];

        let (origin, color) = (self.0.translation, pen.color);
        pen.finely(|pen| pen.point(origin));
        for (axis, color) in DVec3::AXES.into_iter().zip(COLORS) {
            pen.color = Vec3::from(color);
            pen.arrow(&[origin, self.0.transform_point3(axis * pen.reach / 6.0)]);
        }
        pen.color = color;
        Ok(())
    }
}

/// The axis of a transform's rigid motion, and a helix round it that turns and slides as far as the motion does.
/// The identity has no axis, and draws nothing.
///
/// ```
/// # use motorcade_ecss::SceneGeometry;
/// # use glam::DVec3;
/// # use motorcade_ecss::{Scene, sketch::{Screw, Sketch}};
/// # let mut scene = Scene::new();
/// # use motorcade_ga::{Transform, pga::Motor};
/// let mut sketch = Sketch::new(&mut scene, 3.0)?;
/// let bolt = Motor::from_translation(DVec3::Y) * Motor::from_axis_angle(DVec3::Y, 2.0);
/// sketch.draw(&mut scene, "bolt", Screw(bolt), [1.0, 0.6, 0.1])?;
/// scene.update();
/// // The axis runs along y, as far as the sketch reaches.
/// assert_eq!(scene.bounds()?.unwrap().max.y, 3.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Screw<T>(pub T);

impl<T: Representation> Figure for Screw<T> {
    fn trace(&self, pen: &mut Pen) -> Result<(), GeometryError> {
        match Motor::from_parts(self.0.normalize().to_parts()).screw_motion() {
            Err(GeometryError::NoMotion) => Ok(()),
            motion => motion?.trace(pen),
        }
    }
}

impl<F: Float> Figure for ScrewMotion<F> {
    fn trace(&self, pen: &mut Pen) -> Result<(), GeometryError> {
        /// The helix takes a few steps, and one for each tenth of a radian up to this many.
        const MOST_STEPS: f64 = 4096.0;

        let ScrewMotion::<f64> { axis, angle, slide } = self.map_coefficients(F::to_f64);
        let (middle, direction) = nearest_on_line(axis.normalize()?, pen.centre)?;
        let arm = direction.any_orthonormal_vector() * pen.reach / 8.0;
        let steps = (10.0 * angle.abs()).min(MOST_STEPS) as u32 + 16;
        let helix = (0..=steps).map(|step| {
            let fraction = f64::from(step) / f64::from(steps) - 0.5;
            middle + direction * slide * fraction + DQuat::from_axis_angle(direction, angle * fraction) * arm
        });
        pen.arrow(&helix.collect::<Vec<_>>());
        axis.trace(pen)
    }
}

/// A dot at each joint and a bone to its parent, in world space.
///
/// It reads the local transforms as they are now, and needs no update.
///
/// ```
/// # use motorcade_ecss::SceneGeometry;
/// # use glam::DVec3;
/// # use motorcade_ecss::{Scene, sketch::{Skeleton, Sketch}};
/// # let mut scene = Scene::new();
/// # use motorcade_ga::{Transform, pga::Motor};
/// let hip = scene.spawn(Motor::<f64>::identity())?;
/// scene.spawn_child(hip, Motor::from_translation(DVec3::Y * 2.0))?;
/// let bones = Skeleton::of(&scene, hip)?;
/// Sketch::new(&mut scene, 3.0)?.draw(&mut scene, "bones", bones, [1.0; 3])?;
/// scene.update();
/// assert_eq!(scene.bounds()?.unwrap().max.y.round(), 2.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Skeleton {
    joints: Vec<DVec3>,
    bones: Vec<[DVec3; 2]>,
}

impl Skeleton {
    /// The skeleton whose joints are `root` and everything below it.
    pub fn of(scene: &Scene, root: Entity) -> Result<Self, SceneError> {
        Self::of_joints(scene, &scene.depth_first(root)?.map(|(joint, _)| joint).collect::<Vec<_>>())
    }

    /// The skeleton of just these joints, such as a [`Skin`](crate::Skin)'s.
    pub fn of_joints(scene: &Scene, joints: &[Entity]) -> Result<Self, SceneError> {
        let worlds = worlds(scene, joints)?;
        let (at, members) = (|joint| worlds[&joint].translation, HashSet::<&Entity>::from_iter(joints));
        let mut bones = vec![];
        for &joint in joints {
            let parent = scene.parent(joint)?.filter(|parent| members.contains(parent));
            bones.extend(parent.map(|parent| [at(parent), at(joint)]));
        }
        Ok(Self { joints: joints.iter().map(|&joint| at(joint)).collect(), bones })
    }
}

/// The world transforms of `joints` and their ancestors, each worked out once.
fn worlds(scene: &Scene, joints: &[Entity]) -> Result<HashMap<Entity, DAffine3>, SceneError> {
    let mut worlds = HashMap::new();
    for &joint in joints {
        let line = [joint].into_iter().chain(scene.ancestors(joint)?);
        let unknown: Vec<_> = line.take_while(|entity| !worlds.contains_key(entity)).collect();
        for entity in unknown.into_iter().rev() {
            let above = scene.parent(entity)?.map_or(DAffine3::IDENTITY, |parent| worlds[&parent]);
            worlds.insert(entity, above * DAffine3::from(scene.local::<Matrix<f64>>(entity)?));
        }
    }
    Ok(worlds)
}

impl Figure for Skeleton {
    fn trace(&self, pen: &mut Pen) -> Result<(), GeometryError> {
        self.bones.iter().for_each(|bone| pen.path(bone));
        pen.finely(|pen| self.joints.iter().for_each(|&joint| pen.point(joint)));
        Ok(())
    }
}
