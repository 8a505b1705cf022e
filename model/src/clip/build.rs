//! Making clips in code.

use super::check::{Checker, ClipError};
use super::{Channel, Clip, Keys, Track};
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
        let key = |(time, value): (f64, T)| Ok((time, key_of(node, value, &Placement::default())?));
        let (times, keys): (Vec<_>, Vec<_>) = keys.into_iter().map(key).collect::<Result<_, ClipError>>()?;
        let tracks = tracks_through(&rounded_times(node, &times)?, keys.iter()).into_iter().zip([
            Group::TRANSLATION,
            Group::ROTATION,
            Group::DILATION,
        ]);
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
        self.with_track(
            node,
            Track::Weights(Keys::linear(&rounded_times(node, &times)?, values.as_flattened())),
        )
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
    /// of `times`, then at the second, and so on. A part that stays at rest gets no track, and a joint that
    /// rests as a matrix cannot move.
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
        let (times, mut keys) = (
            rounded_times(0, times)?,
            Vec::from_iter(self.rest().iter().map(|_| Vec::with_capacity(times.len()))),
        );
        for (at, &local) in locals.iter().enumerate() {
            let (joint, before) = (at % self.len(), at.checked_sub(self.len()).map(|before| locals[before]));
            let is_still = before
                .is_some_and(|before| (0..T::COUNT).all(|n| before.coefficient(n) == local.coefficient(n)));
            let key = keys[joint]
                .last()
                .copied()
                .filter(|_| is_still)
                .map_or_else(|| key_of(joint, local, &self.rest()[joint]), Ok)?;
            keys[joint].push(key);
        }
        let size =
            self.rest().iter().map(|rest| rest.to_affine().translation.length() as f32).fold(0.0, f32::max);
        let mut clip = Clip { skeleton: Some(self.clone()), ..Clip::named(name) };
        for (node, (rest, mut keys)) in self.rest().iter().zip(keys).enumerate() {
            let Some(rest) = rest.trs().map(Key::rounded) else { continue };
            let mut last = rest.rotation;
            for Key { rotation, .. } in &mut keys {
                *rotation = if last.dot(*rotation) < 0.0 { -*rotation } else { *rotation };
                last = *rotation;
            }
            // One track keeps the clip's length, even if nothing moves.
            let is_last_chance =
                clip.channels.is_empty() && self.rest()[node + 1..].iter().all(|rest| rest.trs().is_none());
            let moves = [
                keys.iter().any(|key| !key.translation.abs_diff_eq(rest.translation, f32::EPSILON * size)),
                is_last_chance
                    || keys.iter().any(|key| !key.rotation.abs_diff_eq(rest.rotation, f32::EPSILON)),
                keys.iter().any(|key| {
                    !key.scale.abs_diff_eq(rest.scale, 2.0 * f32::EPSILON * rest.scale.abs().max_element())
                }),
            ];
            let tracks =
                tracks_through(&times, keys.iter()).into_iter().zip(moves).filter(|&(_, moves)| moves);
            clip.channels.extend(tracks.map(|(track, _)| Channel { node, track }));
        }
        clip.validate(self.len()).map(|()| clip)
    }
}

/// The key for a joint's local transform. One that rests as a matrix must stay there.
fn key_of<T: Representation>(joint: usize, local: T, rest: &Placement) -> Result<Key, ClipError> {
    Checked::new(&local).or(Err(ClipError::Value(joint)))?;
    match (Placement::of(local.normalize()), rest) {
        (local, Placement::Trs { .. }) => parts_of(local).map(Key::rounded).ok_or(ClipError::Shear(joint)),
        (local, Placement::Matrix(rest)) => {
            approx::relative_eq!(local.to_affine(), rest, epsilon = 1e-6, max_relative = 1e-6)
                .then(|| Key::rounded(Default::default()))
                .ok_or(ClipError::NoParts(joint))
        }
    }
}

/// The times in `f32`, unless they lie so far from zero that rounding would change the motion.
pub(crate) fn rounded_times(node: usize, times: &[f64]) -> Result<Arc<[f32]>, ClipError> {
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
///
/// ```
/// use motorcade_model::{Key, Placement};
///
/// assert_eq!(Key::rounded(Placement::default().trs().unwrap()).placement(), Placement::default());
/// ```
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
    tracks_through(&keys.iter().map(|&(time, _)| time).collect(), keys.iter().map(|(_, key)| key))
}

fn tracks_through<'a>(times: &Arc<[f32]>, keys: impl Iterator<Item = &'a Key> + Clone) -> [Track; 3] {
    [
        Track::Translation(Keys::linear(times, Arc::from_iter(keys.clone().map(|key| key.translation)))),
        Track::Rotation(Keys::linear(times, Arc::from_iter(keys.clone().map(|key| key.rotation)))),
        Track::Scale(Keys::linear(times, Arc::from_iter(keys.map(|key| key.scale)))),
    ]
}
