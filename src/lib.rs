//! One 3D scene in every transform algebra.

pub mod builtin;

pub use motorcade_ecss as ecss;
pub use motorcade_ga as ga;
