//! Root motion: the body's travel over the floor, apart from its pose.

use super::rigid::{from_parts, rotation};
use super::take::Take;
use super::timing::smooth;
use crate::error::MotionError;
use crate::solve::frames::position;
use glam::{DQuat, DVec3};
use motorcade_ga::Representation;

/// The path follows the hips with this lag each way, in seconds, which leaves their sway in the pose.
const SMOOTHING: f64 = 0.15;

/// Where a body stands and faces in each frame.
///
/// ```
/// # use motorcade_ga::{Dilated, pga::Motor};
/// # use motorcade_model::Model;
/// # use motorcade_motion::mocap::*;
/// # let model = Model::from_bytes("walk.bvh", include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/mocap/step.bvh")), [])?;
/// # let mut take = Take::<Dilated<Motor<f64>>>::of_clip(&model, &model.clips[0])?;
/// let travel = take.speed();
/// let root = take.extract_root_motion();
/// assert!(take.speed() < 0.01 * travel);
/// take.apply_root_motion(&root)?;
/// assert!((take.speed() - travel).abs() < 1e-9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct RootMotion<T> {
    /// For each frame, the rigid motion along the floor from the origin, facing +z if y is up.
    pub path: Vec<T>,
    /// The joints that carry the rest. Those above them stay still.
    joints: Vec<usize>,
}

impl<T: Representation> Take<T> {
    /// The path of the body over the floor, which stays in the take.
    pub fn root_motion(&self) -> RootMotion<T> {
        let mut path = self.ground_frames(0..self.times.len());
        smooth(&mut path[self.first_recorded()..], SMOOTHING / self.frame_time());
        RootMotion { path, joints: self.top_joints() }
    }

    /// The same, taken out, so that the body plays in place at the origin.
    pub fn extract_root_motion(&mut self) -> RootMotion<T> {
        let root = self.root_motion();
        self.move_by(&root.joints, |frame| root.path[frame].inverse());
        root
    }

    /// Carries the body along a path that has one transform for each frame.
    pub fn apply_root_motion(&mut self, root: &RootMotion<T>) -> Result<(), MotionError> {
        if root.path.len() != self.times.len()
            || root.joints.iter().any(|&joint| joint >= self.skeleton.len())
        {
            return Err(MotionError::Output { wanted: root.path.len(), room: self.times.len() });
        }
        self.move_by(&root.joints, |frame| root.path[frame]);
        Ok(())
    }

    /// The mean speed along that path, in the skeleton's units a second.
    pub fn speed(&self) -> f64 {
        let steps = self
            .root_motion()
            .path
            .array_windows()
            .map(|&[from, to]| position(from).distance(position(to)))
            .sum::<f64>();
        steps.abs() / self.duration().max(f64::MIN_POSITIVE)
    }

    pub(super) fn ground_frame(&self, frame: usize) -> T {
        self.ground_frames(frame..frame + 1)[0]
    }

    /// The floor below the hips, facing as they do. With no hips, the first of the top joints stands in.
    fn ground_frames(&self, frames: std::ops::Range<usize>) -> Vec<T> {
        let upright = DQuat::from_rotation_arc(self.up, DVec3::Y);
        let top = self.body.is_none().then(|| self.top_joints().first().copied()).flatten();
        let at_rest = top
            .map(|joint| self.skeleton.worlds(self.skeleton.rest())[joint].to_scale_rotation_translation().1);
        let mut line = self.line_to(&Vec::from_iter(
            self.body.iter().flat_map(|body| body.legs.map(|leg| leg.upper)).chain(top),
        ));
        let ground = |frame| {
            let worlds = line.worlds(self.frame(frame));
            let at = |joint: usize| position(worlds[joint]);
            let (place, left) = match (&self.body, top.zip(at_rest)) {
                (Some(body), _) => (body.between_hips(at), body.leftwards(at)),
                (_, Some((joint, at_rest))) => {
                    (at(joint), rotation(worlds[joint]) * at_rest.inverse() * DVec3::X)
                }
                _ => (DVec3::ZERO, DVec3::X),
            };
            let left = Some(upright * left).filter(|left| left.is_finite()).unwrap_or(DVec3::X);
            from_parts(
                place.reject_from_normalized(self.up),
                DQuat::from_axis_angle(self.up, f64::atan2(-left.z, left.x)),
                1.0,
            )
        };
        frames.map(ground).collect()
    }

    /// The highest joints that move, counting the hips as one that does.
    pub(super) fn top_joints(&self) -> Vec<usize> {
        let (mut is_carried, mut tops) = (self.moved_joints(), vec![]);
        self.body.iter().for_each(|body| is_carried[body.hips] = true);
        for (joint, parent) in self.skeleton.parents().iter().enumerate() {
            if parent.is_some_and(|parent| is_carried[parent]) {
                is_carried[joint] = true;
            } else if is_carried[joint] {
                tops.push(joint);
            }
        }
        tops
    }

    /// Applies each frame's `motion` of the world to joints whose parents stay still.
    pub(super) fn move_by(&mut self, joints: &[usize], motion: impl Fn(usize) -> T) {
        let worlds = self.worlds_at(0);
        for &joint in joints {
            let above = self.skeleton.parents()[joint].map_or(T::identity(), |parent| worlds[parent]);
            for (frame, pose) in self.frames_mut().enumerate() {
                pose[joint] =
                    above.inverse().compose(motion(frame)).compose(above).compose(pose[joint]).normalize();
            }
        }
    }
}
