//! How far each algebra's matrices are from the reference.

use super::Runner;
use super::reference::{Affine, Precise, walk};
use crate::ecss::{Model, Pose, Precision, SceneError};
use crate::pose::depths;
use nalgebra::Vector3;
use serde::Serialize;
use std::ops::RangeInclusive;

/// The largest errors of any node at any moment.
///
/// ```
/// # use motorcade::{builtin::twist, pose::Moment, prelude::*};
/// let twisted = Some(Moment { clip: 0, time: 0.95 });
/// let report = Comparison::new(Precision::F32).at([twisted]).run(&twist())?;
/// let errors = report.get("cga").unwrap().errors.unwrap();
/// assert!(errors.rotation <= errors.max() && errors.max() < 1e-6);
/// # Ok::<(), SceneError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Errors {
    /// The turn between the right axes and the computed ones, in radians.
    #[serde(rename = "rotation_error")]
    pub rotation: f64,
    /// The relative error in the axes' lengths and right angles.
    #[serde(rename = "scale_error")]
    pub scale: f64,
    /// The distance from the right position, over the greatest distance of any node from the origin.
    #[serde(rename = "translation_error")]
    pub translation: f64,
}

impl Errors {
    /// The largest of the three.
    pub fn max(self) -> f64 {
        self.rotation.max(self.scale).max(self.translation)
    }

    /// With W = s R right and G computed, W⁻¹ G − I = Wᵀ (G − W) / s². Its antisymmetric part is a small
    /// rotation, and its symmetric part a small stretch.
    fn between<N: Precise>(got: Affine<N>, want: &Affine<N>, size: f64) -> Self {
        let right = want.linear.map(N::into);
        let scale = right.amax().max(f64::MIN_POSITIVE);
        let (right, difference) = (right / scale, (got.linear - want.linear).map(N::into) / scale);
        let error = right.transpose() * difference * (3.0 / right.norm_squared());
        let errors = Self {
            rotation: (error - error.transpose()).norm() / 8_f64.sqrt(),
            scale: (error + error.transpose()).amax() / 2.0,
            translation: ((got.translation - want.translation).map(N::into) / size).norm(),
        };
        let overflowed = !(errors.rotation + errors.translation).is_finite();
        // Not infinity, which JSON cannot write.
        if overflowed { Self { rotation: f64::MAX, scale: f64::MAX, translation: f64::MAX } } else { errors }
    }

    fn worst(self, other: Self) -> Self {
        Self {
            rotation: self.rotation.max(other.rotation),
            scale: self.scale.max(other.scale),
            translation: self.translation.max(other.translation),
        }
    }
}

/// Free of overflow and underflow in the squares.
fn length(vector: Vector3<f64>) -> f64 {
    vector.x.hypot(vector.y).hypot(vector.z)
}

/// What is known of one entrant so far.
#[derive(Clone, Default)]
pub(super) struct Measured {
    /// `None` until a node has been judged.
    pub errors: Option<Errors>,
    /// For each node, whether it has ever fallen back on matrices.
    pub as_matrix: Vec<bool>,
    /// The largest error at each depth, from the roots down, and in each pose.
    pub by_depth: Vec<Option<f64>>,
    pub by_pose: Vec<Option<f64>>,
}

/// The errors so far, over the nodes that every entrant composed in its own algebra.
pub(super) struct Accuracy<'a> {
    model: &'a Model,
    depths: Vec<usize>,
    /// The greatest of those.
    pub depth: usize,
    /// For each node, whether it has been judged in any pose.
    pub judged: Vec<bool>,
    /// The file's index of a node whose right answer the precision cannot hold, if there is one.
    pub out_of_range: Option<usize>,
    pub entrants: Vec<Measured>,
}

impl<'a> Accuracy<'a> {
    pub fn new(model: &'a Model, entrants: usize) -> Self {
        let depths = depths(model);
        let depth = depths.iter().copied().max().unwrap_or(0);
        let unmeasured = Measured {
            as_matrix: vec![false; model.nodes.len()],
            by_depth: vec![None; depth],
            ..Measured::default()
        };
        Self {
            model,
            depths,
            depth,
            judged: vec![false; model.nodes.len()],
            out_of_range: None,
            entrants: vec![unmeasured; entrants],
        }
    }

    /// Judges the runners, which have composed `pose`.
    pub fn measure(
        &mut self,
        pose: &Pose,
        runners: &[Runner],
        precision: Precision,
    ) -> Result<(), SceneError> {
        match precision {
            Precision::F32 => self.measure_against(
                &walk::<f64>(self.model, pose),
                runners,
                f32::MIN_POSITIVE.into()..=f32::MAX.into(),
            ),
            Precision::F64 => self.measure_against(
                &walk::<twofloat::TwoFloat>(self.model, pose),
                runners,
                f64::MIN_POSITIVE..=f64::MAX,
            ),
        }
    }

    fn measure_against<N: Precise>(
        &mut self,
        reference: &[Affine<N>],
        runners: &[Runner],
        range: RangeInclusive<f64>,
    ) -> Result<(), SceneError> {
        let mut judged = vec![true; reference.len()];
        for (Runner { scene, instance }, measured) in runners.iter().zip(&mut self.entrants) {
            for (node, &entity) in instance.entities().iter().enumerate() {
                if scene.composed_in(entity)? != scene.system().algebra() {
                    (judged[node], measured.as_matrix[node]) = (false, true);
                }
            }
        }
        let judged = || reference.iter().enumerate().filter(|&(node, _)| judged[node]);
        for (node, world) in judged() {
            self.judged[node] = true;
            let (scale, distance) = (world.linear.map(N::into).amax(), world.translation.map(N::into).amax());
            if !range.contains(&scale) || distance > *range.end() {
                self.out_of_range.get_or_insert(self.model.nodes[node].index);
            }
        }
        let size = judged()
            .map(|(_, world)| length(world.translation.map(N::into)))
            .fold(f64::MIN_POSITIVE, f64::max);
        for (Runner { scene, instance }, measured) in runners.iter().zip(&mut self.entrants) {
            let mut in_pose = None;
            for (node, want) in judged() {
                let errors = Errors::between(scene.world(instance.entities()[node])?.into(), want, size);
                measured.errors = Some(errors.worst(measured.errors.unwrap_or_default()));
                for largest in [&mut in_pose, &mut measured.by_depth[self.depths[node] - 1]] {
                    *largest = Some(errors.max().max(largest.unwrap_or(0.0)));
                }
            }
            measured.by_pose.push(in_pose);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use approx::assert_abs_diff_eq;
    use glam::{DAffine3, DVec3};

    #[test]
    fn each_kind_of_fault_shows_in_its_own_error() {
        let want = DAffine3::from_rotation_y(1.0) * DAffine3::from_scale(DVec3::splat(-3.0));
        let faults = [
            (DAffine3::from_axis_angle(DVec3::ONE.normalize(), 1e-6), [1e-6, 0.0, 0.0]),
            (DAffine3::from_scale(DVec3::new(1.0, 1.0 + 1e-6, 1.0)), [0.0, 1e-6, 0.0]),
            (DAffine3::from_translation(DVec3::X * 1e-6), [0.0, 0.0, 3e-7]),
        ];
        for (fault, expected) in faults {
            let Errors { rotation, scale, translation } =
                Errors::between::<f64>((want * fault).into(), &want.into(), 10.0);
            assert_abs_diff_eq!([rotation, scale, translation][..], expected[..], epsilon = 1e-12);
        }
        assert_eq!(Errors::between::<f64>(DAffine3::NAN.into(), &want.into(), 10.0).max(), f64::MAX);
    }
}
