//! Dual quaternions, PGA and CGA, and the conversions between all representations.

mod bivectors;
pub mod cga;
pub(crate) mod conversions;
mod dense;
mod dualquat;
mod euclidean;
pub mod pga;

pub use dualquat::DualQuat;
