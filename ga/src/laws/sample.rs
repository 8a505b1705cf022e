//! Transforms as a person would describe them, before any algebra is involved.

use super::Subject;
use super::report::list;
use crate::scalar::{Coefficients, Float, Vector};
use crate::transform::{Group, Matrix, Parts, Quaternion, Transform};
use glam::DVec3;
use std::fmt;

/// A rotation as an axis and an angle.
///
/// ```
/// use glam::DVec3;
/// use motorcade_ga::laws::Turn;
///
/// assert_eq!(Turn { axis: DVec3::Y, degrees: 180.0 }.quaternion().to_string(), "1 j");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn {
    /// The axis, of any length but zero.
    pub axis: DVec3,
    /// The angle. In degrees, a half turn is exact.
    pub degrees: f64,
}

impl Turn {
    /// No rotation.
    pub const NONE: Self = Self { axis: DVec3::Z, degrees: 0.0 };

    /// The unit quaternion.
    pub fn quaternion(self) -> Quaternion<f64> {
        // As the sine of the complement, the cosine is exactly zero at a half turn.
        let [sin, cos] = [self.degrees, 180.0 - self.degrees].map(|d| (d / 2.0).to_radians().sin());
        Quaternion::new(cos, (self.axis.normalize() * sin).into())
    }
}

/// The transform translate · rotate · scale · stretch · skew, which any representation can be built from.
///
/// ```
/// use glam::DVec3;
/// use motorcade_ga::{laws::Sample, pga::Motor};
///
/// let sample = Sample { translation: DVec3::X, ..Sample::IDENTITY };
/// assert_eq!(sample.to_string(), "translate(1, 0, 0)");
/// assert_eq!(sample.build::<Motor>().to_string(), "1 - 0.5 e01");
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct Sample {
    /// Where the origin lands.
    pub translation: DVec3,
    /// The rotation.
    pub turn: Turn,
    /// Whether the rotation is given as −q, in place of q.
    pub negated: bool,
    /// The signed uniform scale.
    pub scale: f64,
    /// A further scale along each axis.
    pub stretch: DVec3,
    /// A rotation before the stretch, which makes the stretch a shear.
    pub skew: Turn,
}

impl Sample {
    /// The sample that moves nothing.
    pub const IDENTITY: Self = Self {
        translation: DVec3::ZERO,
        turn: Turn::NONE,
        negated: false,
        scale: 1.0,
        stretch: DVec3::ONE,
        skew: Turn::NONE,
    };

    /// This sample without whatever `group` cannot hold.
    pub fn within(self, group: Group) -> Self {
        let source = |needed| if group.contains(needed) { self } else { Self::IDENTITY };
        Self {
            translation: source(Group::TRANSLATION).translation,
            turn: source(Group::ROTATION).turn,
            negated: source(Group::ROTATION).negated,
            scale: source(Group::DILATION).scale,
            stretch: source(Group::AFFINE).stretch,
            skew: source(Group::AFFINE).skew,
        }
    }

    /// The parts, which leave out stretch and skew.
    pub fn parts(self) -> Parts<f64> {
        let q = self.turn.quaternion();
        let rotation = if self.negated { q.negated() } else { q };
        Parts { rotation, translation: self.translation.into(), scale: self.scale }
    }

    /// The matrix.
    pub fn matrix(self) -> Matrix<f64> {
        let axes = [DVec3::X, DVec3::Y, DVec3::Z].map(|axis| (axis * self.stretch).into());
        Matrix::from_parts(self.parts())
            * Matrix::from_axes(axes, Vector::splat(0.0))
            * Matrix::from_rotation(self.skew.quaternion())
    }

    /// As much of this sample as `T` holds, as a `T`.
    #[inline(never)]
    pub fn build<T: Subject>(self) -> T {
        if T::GROUP == Group::AFFINE && self != self.within(Group::SIMILARITY) {
            T::from_matrix(self.matrix().cast::<T::Real>())
        } else {
            T::from_parts(self.within(T::GROUP).parts().map_coefficients(Float::from_f64))
        }
    }
}

/// Writes the terms that do something, the rightmost applied first.
impl fmt::Display for Sample {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let rotate = |Turn { axis, degrees }| {
            (degrees != 0.0).then(|| format!("rotate({})", list(&axis.extend(degrees).to_array())))
        };
        let unless = |none: DVec3, name: &str, vector: DVec3| {
            (vector != none).then(|| format!("{name}({})", list(&vector.to_array())))
        };
        let terms = [
            unless(DVec3::ZERO, "translate", self.translation),
            rotate(self.turn),
            (self.scale != 1.0).then(|| format!("scale({})", list(&[self.scale]))),
            unless(DVec3::ONE, "scale", self.stretch),
            rotate(self.skew),
        ];
        let product = terms.into_iter().flatten().collect::<Vec<_>>().join(" ");
        out.write_str(if product.is_empty() { "identity" } else { &product })?;
        out.write_str(if self.negated { ", given as -q" } else { "" })
    }
}

/// The same as `Display`, because `proptest!` prints its failing inputs with `Debug`.
impl fmt::Debug for Sample {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
