//! Compressed data. Each stream becomes an ordinary buffer view, so that nothing later knows of it.

pub mod draco;
pub mod meshopt;
