//! An animation's local and world transforms in any algebra, with no scene.

use super::Animation;
use crate::compose::{PADDING, Pass, Plan};
use crate::error::MotionError;
use crate::sample::{JointLanes, Scratch};
use crate::tween::trs::Trs;
use motorcade_ga::simd::{Aligned, Columns, InLanes, Lanes, MAX_LANES, Simd, SimdLevel, dispatch};
use motorcade_ga::{Coefficients, Group, Matrix, Representation, Transform};
use motorcade_model::even_times;

impl Animation {
    /// The world transform at `time` of the joint with this name, composed in `T`.
    ///
    /// ```
    /// # use motorcade_model::*;
    /// # use motorcade_motion::*;
    /// # use motorcade_ga::{QuatTransform, Transform, pga::Translator};
    /// # let node = |name: &str, parent| ModelNode { name: Some(name.into()), parent, ..ModelNode::default() };
    /// let model = Model { nodes: vec![node("hips", None), node("head", Some(0))], ..Model::default() };
    /// let rise = Clip::default().with_keys(0, [0.0, 4.0].map(|y| (y, Translator::from_translation([0.0, y, 0.0]))))?;
    /// let head: QuatTransform = Animation::new(&model, &rise)?.world("head", 1.5)?;
    /// assert_eq!(head.translation.y, 1.5);
    /// # Ok::<(), MotionError>(())
    /// ```
    pub fn world<T: Representation>(&self, joint: &str, time: f64) -> Result<T, MotionError> {
        self.check_times(&[time])?;
        let parents = self.skeleton.parents();
        let line: Vec<usize> =
            std::iter::successors(Some(self.skeleton.find(joint)?), |&joint| parents[joint]).collect();
        let world = line.iter().rev().try_fold(T::identity(), |world, &joint| {
            self.local_in(joint, time).map(|local| world.compose(local))
        })?;
        if world.all_finite() { Ok(world) } else { Err(MotionError::Overflow) }
    }

    /// Every joint's local transform at the first of `times`, then at the second, and so on.
    pub fn locals<T: Representation>(&self, times: &[f64]) -> Result<Vec<T>, MotionError> {
        let mut locals = vec![T::identity(); times.len() * self.skeleton.len()];
        Sampling::new(self).locals(times, &mut locals).map(|()| locals)
    }

    /// Every joint's world transform at the first of `times`, then at the second, and so on.
    pub fn worlds<T: Representation>(&self, times: &[f64]) -> Result<Vec<T>, MotionError> {
        let mut worlds = vec![T::identity(); times.len() * self.skeleton.len()];
        Sampling::new(self).worlds(times, &mut worlds).map(|()| worlds)
    }

    /// The times of frames at this many a second, from the first key to the last whole frame.
    pub fn frame_times(&self, rate: f64) -> Result<Vec<f64>, MotionError> {
        Ok(even_times(self.span(), MotionError::check_rate(rate)?)?)
    }

    fn check_times(&self, times: &[f64]) -> Result<(), MotionError> {
        self.check_plays_on(self.skeleton.outline())?;
        times.iter().try_for_each(|&time| MotionError::check_finite("a time", time).map(drop))
    }

    fn local_in<T: Representation>(&self, joint: usize, time: f64) -> Result<T, MotionError> {
        const {
            assert!(
                T::GROUP.contains(Group::SIMILARITY),
                "a joint may be scaled: wrap a rigid type in `Dilated`"
            )
        };
        let local = self.local(joint, time).unwrap_or(self.skeleton.rest()[joint]);
        local.convert().ok_or_else(|| MotionError::Stretched(self.skeleton.label(joint)))
    }
}

/// Samples one animation into slices of `T`, again and again. After the first calls it allocates nothing.
///
/// A few times fill the SIMD lanes with joints, and many fill them with frames.
///
/// ```
/// # use motorcade_model::*;
/// # use motorcade_motion::*;
/// # use motorcade_ga::{Dilated, Transform, pga::{Motor, Translator}};
/// # let model = Model { nodes: vec![ModelNode::default()], ..Model::default() };
/// let rise = Clip::default().with_keys(0, [0.0, 4.0].map(|y| (y, Translator::from_translation([0.0, y, 0.0]))))?;
/// let (mut job, mut worlds) = (Sampling::new(&Animation::new(&model, &rise)?), [Dilated::<Motor>::identity()]);
/// job.worlds(&[1.5], &mut worlds)?;
/// assert_eq!(worlds[0].transform_point([0.0; 3]), [0.0, 1.5, 0.0]);
/// # Ok::<(), MotionError>(())
/// ```
pub struct Sampling<T: Representation> {
    animation: Animation,
    level: SimdLevel,
    plan: Plan,
    /// The slot of each joint.
    slots: Vec<usize>,
    sampled: Columns<Trs<T::Real>>,
    scratch: Scratch<T::Real>,
    locals: Columns<T>,
    worlds: Columns<T>,
    /// What a [`Pass`] needs beside those.
    origin: Columns<T>,
    dirty: Vec<bool>,
    matrices: Aligned<Matrix<T::Real>>,
}

impl<T: Representation> Sampling<T> {
    /// A job for `animation`, with the widest instructions that the CPU has.
    pub fn new(animation: &Animation) -> Self {
        Self::with_simd(animation, SimdLevel::best())
    }

    /// The same, with these instructions.
    pub fn with_simd(animation: &Animation, level: SimdLevel) -> Self {
        let (plan, nodes) = Plan::of_tree(animation.skeleton.parents(), level.lanes::<T::Real>());
        let mut slots = vec![0; animation.skeleton.len()];
        nodes
            .iter()
            .enumerate()
            .filter(|&(_, &node)| node != PADDING)
            .for_each(|(slot, &node)| slots[node as usize] = slot);
        let identities = |len| Columns::filled(T::identity(), len, level);
        Self {
            animation: animation.clone(),
            level,
            slots,
            sampled: Columns::filled(Trs::identity(T::Real::default()), nodes.len(), level),
            scratch: Scratch::new(level),
            locals: identities(nodes.len()),
            worlds: identities(nodes.len() + 1),
            origin: identities(1),
            dirty: vec![true; plan.blocks.len()],
            matrices: Aligned::zeroed(nodes.len()),
            plan,
        }
    }

    /// Writes every joint's local transform at the first of `times`, then at the second, and so on.
    pub fn locals(&mut self, times: &[f64], out: &mut [T]) -> Result<(), MotionError> {
        self.run(times, out, false)
    }

    /// The same for world transforms.
    pub fn worlds(&mut self, times: &[f64], out: &mut [T]) -> Result<(), MotionError> {
        self.run(times, out, true)
    }

    fn run(&mut self, times: &[f64], out: &mut [T], compose: bool) -> Result<(), MotionError> {
        let (width, joints) = (self.level.lanes::<T::Real>(), self.slots.len());
        self.animation.check_times(times)?;
        if out.len() != times.len() * joints {
            return Err(MotionError::Output { wanted: times.len() * joints, room: out.len() });
        }
        let mut again = false;
        for (times, out) in times.chunks(width).zip(out.chunks_mut(width * joints.max(1))) {
            if 2 * times.len() > width {
                self.frames_in_lanes(times, std::mem::replace(&mut again, true), out, compose)?;
            } else {
                times
                    .iter()
                    .zip(out.chunks_mut(joints))
                    .try_for_each(|(&time, out)| self.joints_in_lanes(time, out, compose))?;
            }
        }
        Ok(())
    }

    fn joints_in_lanes(&mut self, time: f64, out: &mut [T], compose: bool) -> Result<(), MotionError> {
        let tables = self.animation.skeleton_tables(self.level);
        tables.sample(self.animation.clip_time(time), &mut self.sampled, 0, &mut self.scratch);
        self.convert();
        self.resample_inconvertible(|slot| std::iter::once((slot, time)))?;
        let Self { plan, origin, locals, worlds, dirty, matrices, .. } = self;
        if compose {
            Pass { plan, outer: origin, locals, worlds, dirty, out: matrices }.run(self.level);
        }
        let (results, mut is_finite) = (if compose { worlds } else { locals }, true);
        for (out, &slot) in out.iter_mut().zip(&self.slots) {
            *out = results.get(slot);
            is_finite &= out.all_finite();
        }
        if is_finite { Ok(()) } else { Err(MotionError::Overflow) }
    }

    fn frames_in_lanes(
        &mut self,
        times: &[f64],
        again: bool,
        out: &mut [T],
        compose: bool,
    ) -> Result<(), MotionError> {
        let (tables, width) = (self.animation.skeleton_tables(self.level), self.level.lanes::<T::Real>());
        let blocks = tables.nodes().len();
        if self.locals.blocks() < blocks {
            self.sampled.resize(blocks);
            self.locals.resize(blocks);
        }
        let clip_times: [f64; MAX_LANES] =
            std::array::from_fn(|lane| times.get(lane).map_or(0.0, |&time| self.animation.clip_time(time)));
        tables.sample_across(&clip_times[..times.len()], again, &mut self.sampled, 0, &mut self.scratch);
        self.resample_inconvertible(|slot| (slot * width..).zip(times.iter().copied().cycle().take(width)))?;
        let parents = Some(self.animation.skeleton.parents()).filter(|_| compose);
        let joints = self.animation.skeleton_tables::<T::Real>(self.level).blocks();
        let (slots, values) = (&self.slots[..], (&self.sampled, &mut self.locals));
        let is_finite =
            dispatch!(self.level.into(), simd => write_frames(simd, parents, slots, joints, values, out));
        if is_finite { Ok(()) } else { Err(MotionError::Overflow) }
    }

    fn convert(&mut self) {
        dispatch!(self.level.into(), simd => {
            let (sampled, mut locals) = (self.sampled.view(simd), self.locals.view_mut(simd));
            for block in 0..self.plan.blocks.len() {
                locals.store(block, sampled.load::<Trs<_>>(block).convert::<InLanes<T, _>>());
            }
        });
    }

    /// Samples alone each joint that lanes may have got wrong. `places` lists where its values are, and their times.
    fn resample_inconvertible<Places: Iterator<Item = (usize, f64)>>(
        &mut self,
        places: impl Fn(usize) -> Places,
    ) -> Result<(), MotionError> {
        let tables = self.animation.skeleton_tables::<T::Real>(self.level);
        for (slot, joint) in tables.slots(inconvertible::<T>) {
            for (place, time) in places(slot) {
                self.locals.set(place, self.animation.local_in(joint, time)?);
            }
        }
        Ok(())
    }
}

/// The joints whose values in lanes do not convert to `T`.
#[inline(always)]
fn inconvertible<T: Transform>(lanes: &JointLanes) -> u16 {
    lanes.plain | if T::GROUP == Group::AFFINE { 0 } else { lanes.stretched }
}

/// Composes a block of frames if there are `parents`, writes it frame after frame, and says whether all is finite.
/// `values` already has the locals of the [`inconvertible`] joints.
#[inline(always)]
fn write_frames<T: Representation, S: Simd>(
    simd: S,
    parents: Option<&[Option<usize>]>,
    slots: &[usize],
    joints: &[JointLanes],
    (sampled, values): (&Columns<Trs<T::Real>>, &mut Columns<T>),
    out: &mut [T],
) -> bool {
    let (sampled, mut values, width) =
        (sampled.view(simd), values.view_mut(simd), Lanes::<T::Real, S>::WIDTH);
    // Zero times a number is zero, unless that number is not finite.
    let zero = Lanes::splat(simd, T::Real::default());
    let mut doubt = zero;
    for (joint, &slot) in slots.iter().enumerate() {
        let mut value: InLanes<T, S> = match inconvertible::<T>(&joints[slot / width]) >> (slot % width) & 1 {
            0 => sampled.load::<Trs<_>>(slot).convert(),
            _ => values.load(slot),
        };
        if let Some(parent) = parents.and_then(|parents| parents[joint]) {
            value = values.load::<InLanes<T, S>>(slots[parent]).compose(value);
        }
        values.store(slot, value);
        doubt = doubt
            + value.dot(Coefficients::from_fn(
                #[inline(always)]
                |_| zero,
            ));
        Lanes::store_strided(value, &mut out[joint..], slots.len());
    }
    doubt.as_slice().iter().all(Coefficients::all_finite)
}
