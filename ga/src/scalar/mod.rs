//! The numbers that formulas are written over, and fixed lists of them.

pub(crate) mod coefficients;
mod elementary;
mod fused;
pub(crate) mod print;
pub(crate) mod real;
pub(crate) mod serde;
mod vector;

pub use coefficients::Coefficients;
pub use real::{Float, Real};
pub use vector::Vector;
