//! What is built on exp and log for many transforms at once: curves, means and fits.

mod curve;
mod fit;
pub mod mean;

pub use curve::Curve;
pub use fit::{FitError, best_fit};
