//! What can go wrong with a chain.

use motorcade_ga::ConvertError;

/// Why a chain could not be made or solved. It has changed nothing.
///
/// A goal out of reach is no error: see [`Outcome`](super::Outcome).
///
/// ```
/// # use glam::DVec3;
/// # use motorcade_motion::solve::{Chain, Joint};
/// # use motorcade_ga::{Transform, pga::Motor};
/// let error = Chain::new([(Motor::<f64>::identity(), Joint::hinge(DVec3::X, 1.0..=-1.0))]).unwrap_err();
/// assert_eq!(error.to_string(), "link 0 of the chain cannot be used: its joint's limits allow no pose");
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ChainError {
    /// A setting is out of range.
    #[error("{0}")]
    Setting(&'static str),
    /// A link has a bad joint, or a transform that is no similarity. Links count from 0 at the base.
    #[error("link {link} of the chain cannot be used: {cause}")]
    Link {
        /// Which link.
        link: usize,
        /// What is wrong with it.
        cause: String,
    },
    /// The goal is no position or pose.
    #[error("the goal cannot be used: {0}")]
    Goal(ConvertError),
}
