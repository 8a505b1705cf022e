//! The figure's walk, with every joint composed by an answer.

use crate::answers::{cga::answer07, dual_quaternions::answer05, matrices::answer01, pga::answer06};
use kit::{Cga, Quat, Vec3};
use motorcade::ecss::Spawn;
use motorcade::ecss::{Instance, Placement, Pose};
use motorcade::glam::{DAffine3, DVec3};
use motorcade::prelude::{Animation, Model, Scene, SceneError};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Representation {
    /// Lesson 1
    Matrix,
    /// Lesson 5
    Dualquat,
    /// Lesson 6
    Pga,
    /// Lesson 7
    Cga,
}

pub struct Walk {
    figure: Model,
    clip: Animation,
    pub instance: Instance,
    representation: Representation,
}

impl Walk {
    pub fn spawn(scene: &mut Scene, representation: Representation) -> Result<Self, SceneError> {
        let figure = motorcade::builtin::figure();
        // The scene gets the joints with no parents, so only the answer holds the figure together.
        let mut loose = figure.clone();
        loose.nodes.iter_mut().for_each(|node| node.parent = None);
        let clip = Animation::new(&figure, &figure.clips[0])?.looped();
        Ok(Self { instance: loose.spawn(scene)?, figure, clip, representation })
    }

    pub fn pose(&self, scene: &mut Scene, time: f64) -> Result<(), SceneError> {
        let mut pose = self.figure.rest_pose();
        self.clip.sample(time, &mut pose);
        match self.representation {
            Representation::Matrix => {
                use answer01::{apply_to_point, compose, translation};
                self.compose(
                    &mut pose,
                    |r, t| compose(translation(t), r.to_matrix()),
                    compose,
                    apply_to_point,
                )
            }
            Representation::Dualquat => {
                self.compose(&mut pose, answer05::from_parts, answer05::compose, answer05::apply)
            }
            Representation::Pga => {
                use answer06::{apply, point, position, translator, turn_about};
                let motor = |r, t| {
                    let (axis, angle) = axis_and_angle(r);
                    translator(t) * turn_about(point(Vec3::ZERO) & point(axis), angle)
                };
                self.compose(&mut pose, motor, |a, b| a * b, |m, p| position(apply(m, point(p))))
            }
            Representation::Cga => {
                use answer07::{point, position, translator};
                let [e23, e31, e12] = ["e23", "e31", "e12"].map(Cga::blade);
                let versor =
                    |r: Quat, t| translator(t) * (Cga::scalar(r.w) - e23 * r.x - e31 * r.y - e12 * r.z);
                self.compose(&mut pose, versor, |a, b| a * b, |v, p| position(v * point(p) * v.reverse()))
            }
        }
        self.instance.set_pose(scene, &pose)
    }

    /// Turns each local transform of `pose` into a world transform, by way of a `T`.
    fn compose<T: Copy>(
        &self,
        pose: &mut Pose,
        from_parts: impl Fn(Quat, Vec3) -> T,
        compose: impl Fn(T, T) -> T,
        apply: impl Fn(T, Vec3) -> Vec3,
    ) {
        let mut worlds = Vec::new();
        for (node, placement) in self.figure.nodes.iter().zip(&mut pose.locals) {
            let (_, r, t) = placement.to_affine().to_scale_rotation_translation();
            let local = from_parts(Quat { w: r.w, x: r.x, y: r.y, z: r.z }, Vec3::new(t.x, t.y, t.z));
            let world = node.parent.map_or(local, |parent| compose(worlds[parent], local));
            worlds.push(world);

            let moved = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z].map(|p| apply(world, p));
            let [origin, x, y, z] = moved.map(|p| DVec3::new(p.x, p.y, p.z));
            *placement = Placement::Matrix(DAffine3::from_cols(x - origin, y - origin, z - origin, origin));
        }
    }
}

fn axis_and_angle(r: Quat) -> (Vec3, f64) {
    let sine = r.vector().length();
    (if sine > 0.0 { r.vector() / sine } else { Vec3::Z }, 2.0 * sine.atan2(r.w))
}
