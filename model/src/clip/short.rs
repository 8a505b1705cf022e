//! Rotations in 16 bits a coefficient, which glTF can store.

use super::{Interpolation, Keys};
use glam::{Quat, Vec4};

const STEPS: f32 = i16::MAX as f32;

fn rounded(rotation: Quat) -> Vec4 {
    (Vec4::from(rotation) * STEPS).round()
}

impl Keys<Quat> {
    /// The most, in radians, that [`rounded_to_16_bits`](Self::rounded_to_16_bits) changes a key: each of
    /// four coefficients moves by half a step, and a rotation's angle is twice its quaternion's.
    pub const ERROR_OF_16_BITS: f64 = 2.01 / STEPS as f64;

    /// Linear keys rounded so that [`Model::save`](crate::Model::save) stores them in half the room.
    /// Other kinds come back as they are.
    pub fn rounded_to_16_bits(&self) -> Self {
        if self.interpolation != Interpolation::Linear {
            return self.clone();
        }
        Self::linear(
            &self.times,
            Vec::from_iter(self.values.iter().map(|key| Quat::from_vec4(rounded(key.normalize()) / STEPS))),
        )
    }

    /// The keys as whole numbers, if they have been rounded so. Half turns about the axes always are, and do not count.
    pub fn in_16_bits(&self) -> Option<Vec<[i16; 4]>> {
        let is_exact =
            |&key: &Quat| rounded(key) / STEPS == Vec4::from(key) && (key.length() - 1.0).abs() < 2.0 / STEPS;
        let is_telling = |&key: &Quat| Vec4::from(key).abs().max_element() < 1.0;
        (self.interpolation == Interpolation::Linear
            && self.values.iter().all(is_exact)
            && self.values.iter().any(is_telling))
        .then(|| self.values.iter().map(|&key| rounded(key).to_array().map(|number| number as i16)).collect())
    }
}
