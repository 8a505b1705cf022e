//! The `pga` algebra: projective geometric algebra, in which e1² = e2² = e3² = 1 and e0² = 0.
//!
//! A point is e123 + x e032 + y e013 + z e021, and a versor V moves it to V X ~V.

#[rustfmt::skip]
mod generated;
mod versors;

pub use versors::{Motor, Rotor, Translator};
