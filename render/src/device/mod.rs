//! The GPU, and the plumbing that every pass on it shares.

pub mod cover;
pub mod gpu;
pub mod layouts;
pub mod scratch;
