//! Transitions that cut to the new motion at once, and let the jump die away.

use super::take::Take;
use crate::animation::Animation;
use crate::animation::timing::Easing;
use crate::blend::layers::{Fade, Layers};
use crate::error::MotionError;
use motorcade_ga::{Coefficients, Float, Matrix, Representation, Twist};

/// What is left of an old motion after a cut to a new one: each joint's jump in pose, and in velocity.
///
/// Unlike a cross-fade, it needs the old motion only at the cut, and keeps the body's momentum.
///
/// ```
/// # use motorcade_ga::{Dilated, pga::Motor};
/// # use motorcade_model::Model;
/// # use motorcade_motion::mocap::*;
/// # let model = Model::from_bytes("walk.bvh", include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/mocap/step.bvh")), [])?;
/// # let mut take = Take::<Dilated<Motor<f64>>>::of_clip(&model, &model.clips[0])?;
/// let poses: Vec<_> = take.frames().collect();
/// let inertia = Inertia::new([poses[3], poses[4]], [poses[0], poses[1]], take.frame_time(), 0.3)?;
/// let mut pose = poses[0].to_vec();
/// inertia.apply(0.0, &mut pose);
/// approx::assert_abs_diff_eq!(pose[1], poses[4][1], epsilon = 1e-12);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Inertia<T: Representation> {
    /// Both act in the parent's space, so a joint that only rotates keeps its place.
    jumps: Vec<[Twist<T::Real>; 2]>,
    seconds: f64,
}

impl<T: Representation> Inertia<T> {
    /// From the local poses `step` seconds before the cut and at it, to those at it and `step` after.
    /// It lasts `seconds`. A joint that no screw can take across, as to its mirror image, just cuts.
    pub fn new(
        [before, last]: [&[T]; 2],
        [first, second]: [&[T]; 2],
        step: f64,
        seconds: f64,
    ) -> Result<Self, MotionError> {
        let rate = Float::from_f64(MotionError::check_rate(step.recip())?);
        let twist = |from: T, to: T| to.compose(from.inverse()).try_log().unwrap_or_default();
        let jump = |((&before, &last), (&first, &second)): ((&T, &T), (&T, &T))| {
            let going_on = last.compose(first.inverse()).compose(second);
            [twist(first, last), (twist(before, last) - twist(last, going_on)).times(rate)]
        };
        let jumps = before.iter().zip(last).zip(first.iter().zip(second)).map(jump).collect();
        Ok(Self { jumps, seconds: MotionError::check_not_negative("a transition's length", seconds)? })
    }

    /// Adds what is left, this long after the cut, to the new motion's local pose.
    pub fn apply(&self, elapsed: f64, pose: &mut [T]) {
        if elapsed < self.seconds {
            // Hermite's cubics: one starts at 1 and level, and the other at 0 with a slope of 1.
            let weights = [self.left_of_jump(elapsed), elapsed * (1.0 - elapsed / self.seconds).powi(2)]
                .map(Float::from_f64);
            for (local, [jump, velocity]) in pose.iter_mut().zip(&self.jumps) {
                *local = T::exp(velocity.times(weights[1]))
                    .compose(T::exp(jump.times(weights[0])))
                    .compose(*local);
            }
        }
    }

    pub(super) fn left_of_jump(&self, elapsed: f64) -> f64 {
        if elapsed < self.seconds { 1.0 - Easing::InOut.at(elapsed / self.seconds) } else { 0.0 }
    }
}

/// The fades that cut from what is `playing` to the start of `animation`, with an [`Inertia`] of `seconds`.
/// The first is that transition, baked, and the second takes over when it ends.
pub fn inertialized(playing: Layers, animation: Animation, seconds: f64) -> Result<[Fade; 2], MotionError> {
    const STEP: f64 = 1.0 / 120.0;

    let (skeleton, start) = (animation.skeleton(), animation.span().0);
    playing.check_plays_on(skeleton.outline())?;
    let pose_before = |back: f64| {
        let earlier = |fade: &Fade| {
            // A clip that was cut to hides those below it from its first moment.
            let seconds = if fade.seconds == 0.0 { f64::NEG_INFINITY } else { fade.seconds };
            Fade { elapsed: fade.elapsed - back, seconds, ..fade.clone() }
        };
        let fades = &Vec::from_iter(playing.fades.iter().map(earlier));
        let layers = Layers { fades, overlays: &[], ..playing };
        let locals = skeleton.rest().iter().enumerate().map(|(joint, rest)| layers.local(joint, rest));
        Take::<Matrix<f64>>::convert(skeleton, &Vec::from_iter(locals))
    };
    let seconds = MotionError::check_not_negative("a transition's length", seconds)?;
    let times = motorcade_model::even_times((start, start + seconds + 2.0 * STEP), STEP.recip())?;
    let mut take = Take::<Matrix<f64>>::new(&animation, times)?.trimmed(start..=f64::INFINITY)?;
    let inertia = Inertia::new(
        [&pose_before(STEP)?, &pose_before(0.0)?],
        [take.frame(0), take.frame(1)],
        STEP,
        seconds,
    )?;
    take.frames_mut().enumerate().for_each(|(frame, pose)| inertia.apply(frame as f64 * STEP, pose));
    let transition = Animation::on(skeleton, &take.to_clip()?)?;
    Ok([
        Fade { animation: transition, elapsed: 0.0, seconds: 0.0, easing: Easing::Linear },
        Fade { animation, elapsed: 0.0, seconds, easing: Easing::Custom(|_| 0.0) },
    ])
}
