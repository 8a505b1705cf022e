//! From local transforms to world transforms.
//!
//! [`local_to_world`] is the plain walk. A [`Plan`] cuts a tree into blocks of one register's width, and a
//! [`Pass`] composes those in lanes. A scene is many such plans, and a lone skeleton is one.

mod kernel;
mod level;
mod one_lane;
mod plan;

pub use kernel::Pass;
pub use level::Child;
pub use plan::{PADDING, Plan};

use motorcade_ga::Transform;
use motorcade_model::local_to_world_with;

/// Forward kinematics, in place: each joint's local transform becomes its world transform.
/// Over [`Lanes`](motorcade_ga::simd::Lanes), it does as many frames or characters at once.
///
/// ```
/// use motorcade_ga::{Transform, pga::Motor};
///
/// let mut joints = [Motor::from_translation([1.0_f32, 0.0, 0.0]); 3];
/// motorcade_motion::compose::local_to_world(&[None, Some(0), Some(1)], &mut joints);
/// assert_eq!(joints[2], Motor::from_translation([3.0, 0.0, 0.0]));
/// ```
///
/// # Panics
/// If a parent is not among the transforms. Parents must come before their children, as in a skeleton.
#[inline(always)]
pub fn local_to_world<T: Transform>(parents: &[Option<usize>], transforms: &mut [T]) {
    local_to_world_with(
        parents,
        transforms,
        #[inline(always)]
        |parent, local| parent.compose(local),
    );
}
