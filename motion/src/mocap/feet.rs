//! Foot contacts, sliding and locking. Lengths are measured in legs, so that no unit matters.

use super::body::humanoid::{Humanoid, Limb};
use super::rigid::{rotated, shifted};
use super::take::Take;
use crate::animation::timing::Easing;
use crate::error::MotionError;
use crate::solve::frames::position;
use crate::solve::two_bone::bend;
use glam::DVec3;
use motorcade_ga::Representation;

/// A planted joint is within this of the lowest that it usually gets, and slower than this a second.
const LOW: f64 = 0.08;
const SLOW: f64 = 0.4;

/// Speeds are taken over this many seconds each way, and a contact or a gap that is shorter is noise.
const MOMENT: f64 = 1.0 / 30.0;

/// A foot is moved by at most this, and let go over this many seconds.
const MOST_SHIFT: f64 = 0.2;
const RELEASE: f64 = 0.2;

/// When each foot is planted.
///
/// ```
/// # use motorcade_ga::{Dilated, pga::Motor};
/// # use motorcade_model::Model;
/// # use motorcade_motion::mocap::*;
/// # let model = Model::from_bytes("walk.bvh", include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/mocap/step.bvh")), [])?;
/// # let mut take = Take::<Dilated<Motor<f64>>>::of_clip(&model, &model.clips[0])?;
/// let contacts = take.contacts()?;
/// assert!(contacts.planted[0][2] && !contacts.planted[2][2]);
/// assert!(take.foot_sliding(&contacts) < 0.01);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contacts {
    /// The left ankle and toe, and then the right. An ankle stands in for a toe that the skeleton lacks.
    pub joints: [usize; 4],
    /// For each of those, whether it is planted in each frame.
    pub planted: [Vec<bool>; 4],
}

impl Contacts {
    /// Whether a joint, by its place in [`Self::joints`], is planted from the frame before this one to this.
    fn holds(&self, point: usize, frame: usize) -> bool {
        self.planted[point].get(frame.wrapping_sub(1)..=frame) == Some(&[true; 2])
    }
}

/// The height that a joint is above in all but a twentieth of its frames.
pub(super) fn usual_lowest(heights: impl Iterator<Item = f64>) -> f64 {
    let mut heights = Vec::from_iter(heights);
    let rank = heights.len() / 20;
    *heights.select_nth_unstable_by(rank, f64::total_cmp).1
}

impl<T: Representation> Take<T> {
    /// Finds where each ankle and toe is low and slow. A take that plays in place has few contacts or none.
    pub fn contacts(&self) -> Result<Contacts, MotionError> {
        let body = self.body.as_ref().ok_or(MotionError::NoLegs)?;
        Ok(self.contacts_on(body, &self.paths(body.feet())))
    }

    pub(super) fn contacts_on(&self, body: &Humanoid, paths: &[Vec<DVec3>; 4]) -> Contacts {
        let worlds = self.worlds_at(0);
        let leg = body.leg_length(|joint| position(worlds[joint]));
        let (last, reach) = (self.times.len() - 1, (MOMENT / self.frame_time()).round() as usize);
        let planted = |path: &Vec<DVec3>| {
            let floor = usual_lowest(path.iter().map(|point| point.dot(self.up)));
            let is_planted = |frame: usize| {
                let (from, to) = (frame.saturating_sub(reach.max(1)), (frame + reach.max(1)).min(last));
                path[frame].dot(self.up) < floor + LOW * leg
                    && path[from].distance(path[to]) <= SLOW * leg * (to - from) as f64 * self.frame_time()
            };
            let mut planted = Vec::from_iter((0..=last).map(is_planted));
            for noise in [false, true] {
                let is_noise = |run: &&mut [bool]| run[0] == noise && run.len() <= reach.min(last / 4);
                planted.chunk_by_mut(|a, b| a == b).filter(is_noise).for_each(|run| run.fill(!noise));
            }
            planted
        };
        Contacts { joints: body.feet(), planted: paths.each_ref().map(planted) }
    }

    /// The mean of the lengths from hip to knee to ankle, or 1 with no legs.
    pub fn leg_length(&self) -> f64 {
        let worlds = self.worlds_at(0);
        self.body.as_ref().map_or(1.0, |body| body.leg_length(|joint| position(worlds[joint])))
    }

    /// The mean speed along the floor of the joints that `contacts` has as planted, in leg lengths a second.
    /// The contacts may be another take's, with as many frames.
    pub fn foot_sliding(&self, contacts: &Contacts) -> f64 {
        let Some(body) = &self.body else { return 0.0 };
        let (mut distance, mut steps) = (0.0, 0_usize);
        for (point, path) in self.paths(body.feet()).iter().enumerate() {
            for frame in (1..path.len()).filter(|&frame| contacts.holds(point, frame)) {
                (distance, steps) = (
                    distance + (path[frame] - path[frame - 1]).reject_from_normalized(self.up).length(),
                    steps + 1,
                );
            }
        }
        distance / (steps.max(1) as f64 * self.frame_time() * self.leg_length())
    }

    /// The take with each planted foot held still, by bending its leg. The hips sink where a leg could not reach.
    pub fn with_locked_feet(mut self) -> Result<Self, MotionError> {
        let contacts = self.contacts()?;
        self.pin_feet(&contacts, |_, _| DVec3::ZERO);
        Ok(self)
    }

    /// Makes each planted joint take the `step` along the floor that is given for it and for a frame.
    pub(super) fn pin_feet(&mut self, contacts: &Contacts, step: impl Fn(usize, usize) -> DVec3) {
        let Some(body) = self.body.clone() else { return };
        let (paths, leg, up) = (self.paths(body.feet()), self.leg_length(), self.up);
        let release = (RELEASE / self.frame_time()).ceil() as usize;
        let shifts = [0, 2].map(|ankle| {
            let miss = |frame: usize| {
                let points = Vec::from_iter(
                    [ankle, ankle + 1].into_iter().filter(|&point| contacts.holds(point, frame)),
                );
                let misses = points
                    .iter()
                    .map(|&point| step(point, frame) - (paths[point][frame] - paths[point][frame - 1]));
                (!points.is_empty())
                    .then(|| (misses.sum::<DVec3>() / points.len() as f64).reject_from_normalized(up))
            };
            shifts(&Vec::from_iter((0..self.times.len()).map(miss)), MOST_SHIFT * leg, release)
        });
        let drops = self.drops(&body, &shifts, release / 2);
        let (parents, mut line) = (self.skeleton.parents().to_vec(), self.line_to(&body.feet()));
        for (frame, &drop) in drops.iter().enumerate() {
            let shifts = [shifts[0][frame], shifts[1][frame]];
            if drop + shifts[0].length() + shifts[1].length() < 1e-9 * leg {
                continue;
            }
            let worlds = line.worlds(self.frame(frame));
            let above = |joint: usize| parents[joint].map_or(T::identity(), |parent| worlds[parent]);
            let pose = &mut self.locals[frame * parents.len()..][..parents.len()];
            pose[body.hips] = shifted(pose[body.hips], above(body.hips), -drop * up);
            for (&Limb { upper, lower, end, .. }, shift) in body.legs.iter().zip(shifts) {
                let [hip, knee, ankle] = [upper, lower, end].map(|joint| position(worlds[joint]));
                // A leg that is nearly straight shows no way to bend, and a knee bends forwards.
                let forwards =
                    (knee - hip).cross(body.leftwards(|joint| position(worlds[joint]))).normalize_or_zero();
                let shift = shift + drop * up;
                let [thigh, shin] =
                    bend([hip, knee, ankle], ankle + shift, knee + 3.0 * shift.length() * forwards);
                // Each joint is rotated as if those above it had not been.
                pose[upper] = rotated(pose[upper], above(upper), thigh);
                pose[lower] = rotated(pose[lower], above(lower), thigh.inverse() * shin);
                pose[end] = rotated(pose[end], above(end), shin.inverse());
            }
        }
    }

    /// How far the hips must sink in each frame for both legs to reach, spread over this many frames each way.
    fn drops(&self, body: &Humanoid, shifts: &[Vec<DVec3>; 2], spread: usize) -> Vec<f64> {
        /// A leg is not made straighter than this, since its knee would snap.
        const STRAIGHT: f64 = 0.995;
        let mut line = self.line_to(&body.feet());
        let needed = |frame: usize| {
            let worlds = line.worlds(self.frame(frame));
            let of_leg = |(leg, shifts): (&Limb, &Vec<DVec3>)| {
                let [hip, knee, ankle] = [leg.upper, leg.lower, leg.end].map(|joint| position(worlds[joint]));
                let (reach, span) = (
                    hip.distance(ankle).max(STRAIGHT * (hip.distance(knee) + knee.distance(ankle))),
                    hip - ankle - shifts[frame],
                );
                let height =
                    (reach * reach - span.reject_from_normalized(self.up).length_squared()).max(0.0).sqrt();
                (span.dot(self.up) - height).min(MOST_SHIFT * reach)
            };
            body.legs.iter().zip(shifts).map(of_leg).fold(0.0, f64::max)
        };
        let needed = Vec::from_iter((0..self.times.len()).map(needed));
        let around =
            |list: &[f64], join: fn(&[f64]) -> f64| {
                Vec::from_iter((0..list.len()).map(|frame| {
                    join(&list[frame.saturating_sub(spread)..list.len().min(frame + spread + 1)])
                }))
            };
        // The mean of the greatest nearby is never less than what a frame needs.
        around(&around(&needed, |near| near.iter().copied().fold(0.0, f64::max)), |near| {
            near.iter().sum::<f64>() / near.len() as f64
        })
    }
}

/// One foot's shift in each frame. `misses` has what each step into a frame lacks, if the foot is planted through it.
fn shifts(misses: &[Option<DVec3>], most: f64, release: usize) -> Vec<DVec3> {
    let (mut shifts, mut contacts, mut end) = (vec![DVec3::ZERO; misses.len()], vec![], 0);
    for run in misses.chunk_by(|a, b| a.is_some() == b.is_some()) {
        end += run.len();
        if run[0].is_some() {
            // The contact starts in the frame before its first step, and the foot stays where it was on average.
            let own = &mut shifts[end - run.len() - 1..end];
            (0..run.len()).for_each(|step| own[step + 1] = own[step] + run[step].unwrap_or_default());
            let mean = own.iter().sum::<DVec3>() / own.len() as f64;
            own.iter_mut().for_each(|shift| *shift = (*shift - mean).clamp_length_max(most));
            contacts.push([end - run.len() - 1, end - 1]);
        }
    }
    for (index, &[first, last]) in contacts.iter().enumerate() {
        let before =
            index.checked_sub(1).map_or(release, |earlier| release.min(first - contacts[earlier][1]));
        let after = contacts.get(index + 1).map_or(release, |later| release.min(later[0] - last));
        let (landing, leaving, fade) = (shifts[first], shifts[last], |step: usize, steps: usize| {
            1.0 - Easing::InOut.at(step as f64 / steps as f64)
        });
        (1..before.min(first + 1)).for_each(|step| shifts[first - step] += landing * fade(step, before));
        (1..after.min(shifts.len() - last))
            .for_each(|step| shifts[last + step] += leaving * fade(step, after));
    }
    shifts
}
