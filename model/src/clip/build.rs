//! Making clips in code.

use super::check::{Checker, ClipError};
use super::{Channel, Clip, Interpolation, Keys, Track};
use crate::placement::{Placement, level_signs};
use crate::skeleton::Skeleton;
use glam::{DQuat, DVec3, Quat, Vec3};
use motorcade_ga::{Checked, Group, Representation};
use std::sync::Arc;

impl Clip {
    /// A clip that moves nothing yet.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..Self::default() }
    }

    /// Moves `node` through these local transforms, each with its time in seconds. A time given twice is a jump.
    ///
    /// Keys in any representation become glTF's linear channels, in `f32`. They drive only what their
    /// type holds, so rotors turn a node and leave its place and size alone. Times so far from zero that
    /// `f32` would move them noticeably, such as Unix times, are refused.
    ///
    /// ```
    /// use motorcade_model::Clip;
    /// use motorcade_ga::{Transform, cga::Dilator, pga::Rotor};
    ///
    /// let rotation = |radians: f32| Rotor::from_axis_angle([0.0, 1.0, 0.0], radians);
    /// let clip = Clip::named("grow and turn")
    ///     .with_keys(0, [(0.0, rotation(0.0)), (1.0, rotation(2.0))])?
    ///     .with_keys(0, [(0.5, Dilator::from_scale(1.0_f64)), (3.0, Dilator::from_scale(2.0))])?;
    /// assert_eq!((clip.channels.len(), clip.span()), (2, (0.0, 3.0)));
    /// # Ok::<(), motorcade_model::ClipError>(())
    /// ```
    pub fn with_keys<T: Representation>(
        self,
        node: usize,
        keys: impl IntoIterator<Item = (f64, T)>,
    ) -> Result<Self, ClipError> {
        let key = |(time, value): (f64, T)| {
            Checked::new(&value).or(Err(ClipError::Value(node)))?;
            let parts = parts_of(Placement::of(value.normalize())).ok_or(ClipError::Shear(node))?;
            Ok((time, Key::rounded(parts)))
        };
        let (times, keys): (Vec<_>, Vec<_>) = keys.into_iter().map(key).collect::<Result<_, ClipError>>()?;
        let keys: Vec<_> = rounded_times(node, &times)?.iter().copied().zip(keys).collect();
        let tracks =
            linear_tracks(&keys).into_iter().zip([Group::TRANSLATION, Group::ROTATION, Group::DILATION]);
        let mut held = tracks.filter(|&(_, group)| T::GROUP.contains(group));
        held.try_fold(self, |clip, (track, _)| clip.with_track(node, track))
    }

    /// Mixes the morph targets of `node` by these weights, one for each target at each time in seconds.
    pub fn with_weights<const TARGETS: usize>(
        self,
        node: usize,
        keys: impl IntoIterator<Item = (f64, [f32; TARGETS])>,
    ) -> Result<Self, ClipError> {
        let (times, values): (Vec<f64>, Vec<_>) = keys.into_iter().unzip();
        let (times, values) = (rounded_times(node, &times)?, values.as_flattened().into());
        self.with_track(node, Track::Weights(Keys { times, values, interpolation: Interpolation::Linear }))
    }

    /// Adds a channel of any kind, such as steps or a spline. Of two for one property of a node, the last wins.
    pub fn with_track(mut self, node: usize, track: Track) -> Result<Self, ClipError> {
        let channel = Channel { node, track };
        Checker::default().channel(&channel)?;
        self.channels.push(channel);
        Ok(self)
    }
}

impl Skeleton {
    /// The clip that passes through these poses. `locals` holds every joint's local transform at the first
    /// of `times`, then at the second, and so on. A joint that rests as a matrix cannot move.
    ///
    /// ```
    /// use motorcade_model::{Placement, Skeleton};
    /// use motorcade_ga::{Transform, pga::Rotor};
    ///
    /// let hinge = Skeleton::new([(None, None, Placement::default())])?;
    /// let poses = [0.0, 1.5_f32].map(|radians| Rotor::from_axis_angle([0.0, 1.0, 0.0], radians));
    /// assert_eq!(hinge.bake("open", &[0.0, 2.0], &poses)?.span(), (0.0, 2.0));
    /// # Ok::<(), motorcade_model::ClipError>(())
    /// ```
    pub fn bake<T: Representation>(
        &self,
        name: &str,
        times: &[f64],
        locals: &[T],
    ) -> Result<Clip, ClipError> {
        if locals.len() != times.len() * self.len() {
            return Err(ClipError::PoseCount {
                locals: locals.len(),
                times: times.len(),
                joints: self.len(),
            });
        }
        let mut clip = Clip { skeleton: Some(self.clone()), ..Clip::named(name) };
        for (joint, rest) in self.rest().iter().enumerate() {
            let mut keys = times.iter().copied().zip(locals.iter().copied().skip(joint).step_by(self.len()));
            let is_at_rest = |(_, local): (f64, T)| {
                approx::relative_eq!(
                    Placement::of(local).to_affine(),
                    rest.to_affine(),
                    epsilon = 1e-6,
                    max_relative = 1e-6
                )
            };
            if rest.trs().is_some() {
                clip = clip.with_keys(joint, keys)?;
            } else if !keys.all(is_at_rest) {
                return Err(ClipError::NoParts(joint));
            }
        }
        Ok(clip)
    }
}

/// The times in `f32`, unless they lie so far from zero that rounding would change the motion.
fn rounded_times(node: usize, times: &[f64]) -> Result<Arc<[f32]>, ClipError> {
    /// A key may move by this fraction of the gap to its neighbour.
    const OF_GAP: f64 = 0.01;
    /// Or by this fraction of all the keys' span, which keys that start at zero never exceed.
    const OF_SPAN: f64 = 1e-6;

    let span = times.last().zip(times.first()).map_or(0.0, |(last, first)| last - first);
    let error = |time: f64| (f64::from(time as f32) - time).abs();
    for &[time, next] in times.array_windows().filter(|[time, next]| time < next) {
        if error(time).max(error(next)) > (OF_GAP * (next - time)).max(OF_SPAN * span) {
            return Err(ClipError::FarTimes { node, time });
        }
    }
    Ok(times.iter().map(|&time| time as f32).collect())
}

/// Translation, rotation and a scale whose signs agree, so that neighbouring keys mirror the same axes.
fn parts_of(placement: Placement) -> Option<(DVec3, DQuat, DVec3)> {
    let (translation, rotation, scale) =
        placement.trs().or_else(|| Placement::from_affine(placement.to_affine()).trs())?;
    let (half_turn, scale) = level_signs(scale);
    Some((translation, rotation * half_turn, scale))
}

/// A node's placement as a clip stores it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Key {
    /// The translation.
    pub translation: Vec3,
    /// The rotation.
    pub rotation: Quat,
    /// The scale along each axis.
    pub scale: Vec3,
}

impl Key {
    /// The nearest key to these parts.
    pub fn rounded((translation, rotation, scale): (DVec3, DQuat, DVec3)) -> Self {
        Self { translation: translation.as_vec3(), rotation: rotation.as_quat(), scale: scale.as_vec3() }
    }

    /// The same in `f64`.
    pub fn placement(&self) -> Placement {
        let Self { translation, rotation, scale } = self;
        Placement::Trs {
            translation: translation.as_dvec3(),
            rotation: rotation.as_dquat().normalize(),
            scale: scale.as_dvec3(),
        }
    }

    /// A slerp arrives at q or at −q, and only to within rounding.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let close = |a: glam::Vec3, b: glam::Vec3| a.abs_diff_eq(b, f32::EPSILON * a.abs().max_element());
        let turned = |rotation| self.rotation.abs_diff_eq(rotation, f32::EPSILON);
        close(self.translation, other.translation)
            && close(self.scale, other.scale)
            && (turned(other.rotation) || turned(-other.rotation))
    }
}

/// The translation, rotation and scale of these keys, which share their times.
pub fn linear_tracks(keys: &[(f32, Key)]) -> [Track; 3] {
    fn part<T>(times: &Arc<[f32]>, keys: &[(f32, Key)], value: impl Fn(&Key) -> T) -> Keys<T> {
        let values = keys.iter().map(|(_, key)| value(key)).collect();
        Keys { times: times.clone(), values, interpolation: Interpolation::Linear }
    }
    let times = keys.iter().map(|&(time, _)| time).collect();
    [
        Track::Translation(part(&times, keys, |key| key.translation)),
        Track::Rotation(part(&times, keys, |key| key.rotation)),
        Track::Scale(part(&times, keys, |key| key.scale)),
    ]
}
