//! Two-bone inverse kinematics, in closed form.

use super::error::ChainError;
use super::frames::{exp, position, rotation_between};
use glam::{DQuat, DVec3};
use motorcade_ga::{ConvertError, Float, Transform};

/// Bends a limb so that its end is at `goal`, or as near as it reaches, with its middle joint towards the point
/// `pole`. It takes the world transforms of the shoulder, elbow and wrist, or hip, knee and ankle, and returns them.
///
/// The end keeps its orientation. The answer moves continuously with the goal, unless that passes through the first
/// joint or lines up with it and the pole.
///
/// ```
/// use glam::DVec3;
/// use motorcade_ga::{Transform, pga::Motor};
///
/// let leg = [2.0, 1.0, 0.0].map(|y| Motor::from_translation([0.0, y, 0.0]));
/// let [_, knee, ankle] = motorcade_motion::solve::two_bone(leg, DVec3::Y * 0.8, DVec3::Z)?;
/// assert!(ankle.transform_point(DVec3::ZERO).abs_diff_eq(DVec3::Y * 0.8, 1e-12));
/// assert!(knee.transform_point(DVec3::ZERO).abs_diff_eq(DVec3::new(0.0, 1.4, 0.8), 1e-12));
/// # Ok::<(), motorcade_motion::solve::ChainError>(())
/// ```
pub fn two_bone<T: Transform<Real: Float>>(
    joints: [T; 3],
    goal: DVec3,
    pole: DVec3,
) -> Result<[T; 3], ChainError> {
    let joints = joints.map(T::normalize);
    let [root, middle, end] = joints.map(position);
    if let Some(link) = [root, middle, end].iter().position(|point| !point.is_finite()) {
        return Err(ChainError::Link { link, cause: ConvertError::NotFinite.to_string() });
    } else if !(goal.is_finite() && pole.is_finite()) {
        return Err(ChainError::Goal(ConvertError::NotFinite));
    }
    // The whole limb first swings to the goal, and swivels to the pole, so that it then bends about its own hinge.
    let axis = (goal - root).normalize_or((end - root).normalize_or(DVec3::Y));
    let swing = DQuat::from_scaled_axis(rotation_between((end - root).normalize_or(axis), axis));
    let [bent, wanted] = [swing * (middle - root), pole - root].map(|side| side.reject_from_normalized(axis));
    let is_bent = bent.length() > 1e-5 * middle.distance(root);
    let whole = DQuat::from_axis_angle(
        axis,
        if is_bent { bent.cross(wanted).dot(axis).atan2(bent.dot(wanted)) } else { 0.0 },
    ) * swing;
    let [upper, lower] = bend([root, middle, end].map(|point| root + whole * (point - root)), goal, pole)
        .map(|arc| arc * whole);

    let new_middle = root + upper * (middle - root);
    let moved = |joint: T, from: DVec3, by: DQuat, to: DVec3| {
        let shift = |step| exp::<T>(DVec3::ZERO, step);
        shift(to).compose(exp(by.to_scaled_axis(), DVec3::ZERO)).compose(shift(-from)).compose(joint)
    };
    Ok([
        moved(joints[0], root, upper, root),
        moved(joints[1], middle, lower, new_middle),
        moved(joints[2], end, DQuat::IDENTITY, new_middle + lower * (end - middle)),
    ])
}

/// The least rotations of the two bones, in the world, that bring the end to `goal` and the middle towards `pole`.
pub(crate) fn bend([root, middle, end]: [DVec3; 3], goal: DVec3, pole: DVec3) -> [DQuat; 2] {
    let (upper, lower) = (middle - root, end - middle);
    let (a, b, axis) =
        (upper.length(), lower.length(), (goal - root).normalize_or((end - root).normalize_or(DVec3::Y)));
    let span = root.distance(goal).min(a + b).max((a - b).abs());
    // The law of cosines puts the middle on a circle about the axis.
    let along = if span > 0.0 { (span * span + (a - b) * (a + b)) / (2.0 * span) } else { 0.0 };
    let own_side = upper.reject_from_normalized(axis).normalize_or(axis.any_orthonormal_vector());
    let side = (pole - root).reject_from_normalized(axis).normalize_or(own_side);
    let new_upper = axis * along + side * ((a - along) * (a + along)).max(0.0).sqrt();
    let arc = |from: DVec3, to: DVec3| match from.try_normalize().zip(to.try_normalize()) {
        Some((from, to)) => DQuat::from_scaled_axis(rotation_between(from, to)),
        None => DQuat::IDENTITY,
    };
    let first = arc(upper, new_upper);
    [first, arc(first * lower, axis * span - new_upper) * first]
}
