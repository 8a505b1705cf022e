//! The `cga` algebra: conformal geometric algebra, in the null basis of the origin o and infinity i,
//! with o² = i² = 0 and o · i = −1.
//!
//! A point is o + x + ½ x² i, and a versor V moves it to V X ~V. The other usual basis, e₊ and e₋,
//! is never stored: in it an `f32` point loses its weight beyond x = 4096.

#[rustfmt::skip]
mod generated;
mod rigid;
mod similarity;

pub use rigid::{Motor, Rotor, Translator};
pub use similarity::{Dilator, Similarity};

use crate::Real;

crate::operators::mixed_products! {
    Motor = Rotor * Translator, Rotor * Motor, Translator * Motor, Motor * Translator;
    Similarity = Rotor * Dilator, Translator * Dilator, Dilator * Rotor, Dilator * Translator, Dilator * Motor,
        Similarity * Rotor, Similarity * Translator, Similarity * Motor, Similarity * Dilator,
        Rotor * Similarity, Translator * Similarity, Motor * Similarity, Dilator * Similarity;
}
