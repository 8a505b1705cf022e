//! One 3D scene in every transform algebra.

pub mod builtin;
