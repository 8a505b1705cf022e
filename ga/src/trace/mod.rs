//! Numbers that record what a formula does: its cost, its rounding error, or its code in WGSL.

mod counted;
mod shadowed;
pub mod wgsl;

pub use counted::{Counted, Operations};
pub use shadowed::{Drift, Shadowed};
