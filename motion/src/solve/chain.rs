//! A chain of links in any algebra, and what it can be asked to reach.

use super::error::ChainError;
use super::joint::{Joint, JointState};
use glam::DVec3;
use motorcade_ga::interop::wide;
use motorcade_ga::{ConvertError, Float, Group, Parts, Transform};

/// Links from a base to a tip, each with a rest pose in the space of the one before, and a joint.
///
/// The tip is at R₁ exp(B₁) R₂ exp(B₂) …, for the rest poses R and the joints' twists B.
///
/// ```
/// use glam::DVec3;
/// use motorcade_motion::solve::{Chain, Goal, Joint};
/// use motorcade_ga::{Transform, pga::Motor};
///
/// let bone = Motor::from_translation(DVec3::Y);
/// let elbow = Joint::hinge(DVec3::X, 0.0..=2.5);
/// let mut arm = Chain::new([(Motor::identity(), Joint::FREE), (bone, elbow), (bone, Joint::FIXED)])?;
///
/// assert!(arm.solve(Goal::Position(DVec3::ONE))?.reached);
/// let short = arm.solve(Goal::Position(DVec3::X * 5.0))?;
/// assert!(!short.reached && (short.distance - 3.0).abs() < 1e-6);
/// # Ok::<(), motorcade_motion::solve::ChainError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Chain<T> {
    /// How hard [`solve`](Self::solve) tries.
    pub effort: Effort,
    pub(super) links: Vec<Link<T>>,
    pub(super) states: Vec<JointState>,
    /// The length at full stretch, which distances are measured against.
    pub(super) size: f64,
    /// The last solve, which tells a goal that is being followed from a new one.
    pub(super) last: Option<Outcome>,
}

#[derive(Clone, Debug)]
pub(super) struct Link<T> {
    pub rest: T,
    pub joint: Joint,
    /// The product of the scales up to here, which no joint changes. It is negative in a mirror.
    pub scale: f64,
}

/// What the tip of a [`Chain`] should reach, in the space of its base.
///
/// ```
/// # use glam::DVec3;
/// # use motorcade_motion::solve::{Chain, Goal, Joint};
/// # use motorcade_ga::{Transform, pga::Motor};
/// let bone = Motor::from_translation(DVec3::Y);
/// let mut arm = Chain::new([(Motor::identity(), Joint::FREE), (bone, Joint::FIXED)])?;
/// assert!(arm.solve(Goal::Position(DVec3::X))?.reached);
/// // One joint cannot bring the tip there and also leave it unturned.
/// assert!(!arm.solve(Goal::Pose(Motor::from_translation(DVec3::X)))?.reached);
/// # Ok::<(), motorcade_motion::solve::ChainError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal<T> {
    /// A position, with any orientation.
    Position(DVec3),
    /// A position and an orientation, whatever the scale. If only one of the goal and the tip is
    /// mirrored, their x axes end up opposite.
    Pose(T),
}

/// The solver's settings.
///
/// ```
/// # use glam::DVec3;
/// # use motorcade_motion::solve::{Chain, Effort, Goal, Joint};
/// # use motorcade_ga::{Transform, pga::Motor};
/// let bone = Motor::from_translation(DVec3::Y);
/// let mut arm = Chain::new([(Motor::identity(), Joint::FREE), (bone, Joint::FIXED)])?;
/// arm.effort = Effort { tolerance: 1e-10, ..Effort::default() };
/// assert!(arm.solve(Goal::Position(DVec3::X))?.distance < 1e-10);
/// # Ok::<(), motorcade_motion::solve::ChainError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effort {
    /// The miss that counts as reached: in radians, and as a fraction of the chain's length. It is 10⁻⁵
    /// unless set, and is never less than the precision allows.
    pub tolerance: f64,
    /// How many other poses to start from, when the present one does not lead to the goal. It is 100
    /// unless set. They are only for a new goal: see [`Chain::solve`].
    pub restarts: usize,
    /// What a radian of miss is worth against distance, as a fraction of the chain's length. It is ¼ unless set.
    pub lever: f64,
}

impl Default for Effort {
    fn default() -> Self {
        Self { tolerance: 1e-5, restarts: 100, lever: 0.25 }
    }
}

/// How near the tip came. A scene's `Reach` gives it to the tip as a component.
///
/// ```
/// # use glam::DVec3;
/// # use motorcade_motion::solve::{Chain, Goal, Joint};
/// # use motorcade_ga::{Transform, pga::Motor};
/// let bone = Motor::from_translation(DVec3::Y);
/// let mut arm = Chain::new([(Motor::identity(), Joint::FREE), (bone, Joint::FIXED)])?;
/// let outcome = arm.solve(Goal::Position(DVec3::Y * 3.0))?;
/// assert_eq!((outcome.reached, outcome.distance), (false, 2.0));
/// # Ok::<(), motorcade_motion::solve::ChainError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome {
    /// Whether it is within the tolerance. If not, the chain is in the nearest pose that was found.
    pub reached: bool,
    /// The distance left: in the world's units from a scene's `Reach`, and in those of the base from a [`Chain`].
    pub distance: f64,
    /// The angle left, or zero for a goal with no orientation.
    pub angle: f64,
    /// Where the goal was, in the space of the base.
    pub goal: DVec3,
}

impl<T: Transform<Real: Float>> Chain<T> {
    /// A chain at rest, or as near as its limits allow. A rest pose may scale or mirror, but not stretch.
    pub fn new(links: impl IntoIterator<Item = (T, Joint)>) -> Result<Self, ChainError> {
        const { assert!(T::GROUP.contains(Group::RIGID), "a chain needs rotations and translations") };
        let mut chain =
            Self { effort: Effort::default(), links: vec![], states: vec![], size: 0.0, last: None };
        for (link, (rest, joint)) in links.into_iter().enumerate() {
            joint.check().map_err(|cause| ChainError::Link { link, cause: cause.into() })?;
            let parts = parts_of(link, rest)?;
            let above = chain.links.last().map(|last| last.scale);
            let scale = above.unwrap_or(1.0) * parts.scale.to_f64();
            chain.size += above.map_or(0.0, |above| above.abs() * wide(parts.translation).length());
            chain.size += scale.abs() * joint.travel();
            if !((scale as f32).is_normal() && (chain.size as f32).is_finite()) {
                return Err(ChainError::Link { link, cause: ConvertError::OutOfRange.to_string() });
            }
            chain.links.push(Link { rest: rest.normalize(), joint, scale });
            chain.states.push(joint.limit(JointState::default()));
        }
        Ok(Self { size: if chain.size > 0.0 { chain.size } else { 1.0 }, ..chain })
    }

    /// Each link's transform as it is now posed, in the space of the one before.
    pub fn locals(&self) -> impl Iterator<Item = T> {
        self.links.iter().zip(&self.states).map(|(link, &state)| link.rest.compose(link.joint.motion(state)))
    }

    /// Poses the first links as near to `locals` as their joints allow. The next solve starts from there.
    pub fn set_locals(&mut self, locals: impl IntoIterator<Item = T>) -> Result<(), ChainError> {
        let mut states = self.states.clone();
        for (index, (link, local)) in self.links.iter().zip(locals).enumerate() {
            let scale = link.rest.to_parts().scale;
            let local = T::from_parts(Parts { scale, ..parts_of(index, local)? }).normalize();
            states[index] = link.joint.state_of(link.rest.step_to(local));
        }
        self.states = states;
        Ok(())
    }

    /// Forward kinematics: the last link's transform in the space of the base.
    pub fn tip(&self) -> T {
        self.locals().fold(T::identity(), T::compose)
    }
}

fn parts_of<T: Transform<Real: Float>>(link: usize, transform: T) -> Result<Parts<T::Real>, ChainError> {
    transform.try_to_parts().map_err(|cause| ChainError::Link { link, cause: cause.to_string() })
}
