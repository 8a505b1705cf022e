//! The versors of CGA that scale.
//!
//! A dilator is cosh(½ ln s) + sinh(½ ln s) eoi. At scales near 1e±4 those two coefficients agree in
//! most of their digits, and all the information is in their difference. So the types here store the
//! sum and the difference, which are the coefficients of P₊ = ½ (1 + eoi) and P₋ = ½ (1 − eoi).
//! Since P₊² = P₊, P₋² = P₋ and P₊ P₋ = 0, sums multiply with sums and differences with differences.

use super::{Motor, Rotor, generated};
use crate::scalar::real::unit_factor;
use crate::scalar::{Coefficients, Real, Vector};
use crate::transform::{Group, Matrix, Parts, Spiral, Transform};
use crate::{coefficients, operators};

coefficients! {
    /// A uniform scale by s about the origin: exp(½ ln s · o∧i). A negative s mirrors, and then D ~D = −1.
    ///
    /// ```
    /// use motorcade_ga::{Transform, cga::Dilator};
    ///
    /// let grow = Dilator::from_scale(4.0);
    /// assert_eq!((grow.sum, grow.difference), (2.0, 0.5));
    /// assert_eq!(grow.to_string(), "1.25 + 0.75 eoi");
    /// ```
    pub struct Dilator<R> {
        /// The coefficient of 1 plus that of eoi: √|s|.
        pub sum: R,
        /// The coefficient of 1 minus that of eoi: sign(s) / √|s|.
        pub difference: R,
    }
}

coefficients! {
    /// A similarity as one versor: a [`Motor`] times a [`Dilator`].
    ///
    /// ```
    /// use glam::Vec3;
    /// use motorcade_ga::{Transform, cga::{Dilator, Translator}};
    ///
    /// let versor = Translator::from_translation(Vec3::X) * Dilator::from_scale(4.0);
    /// assert_eq!(versor.to_string(), "1.25 - 0.25 e1i + 0.75 eoi");
    /// assert_eq!(versor.transform_point(Vec3::Y), Vec3::new(1.0, 4.0, 0.0));
    /// ```
    pub struct Similarity<R> {
        /// For each blade B of a rotor, the coefficient of B plus that of B∧eoi: the rotor times √|s|.
        pub sum: Rotor<R>,
        /// The coefficient of B minus that of B∧eoi: the rotor times sign(s) / √|s|.
        pub difference: Rotor<R>,
        /// The coefficient of `e1i`.
        pub e1i: R,
        /// The coefficient of `e2i`.
        pub e2i: R,
        /// The coefficient of `e3i`.
        pub e3i: R,
        /// The coefficient of `e123i`.
        pub e123i: R,
    }
}

operators!(Dilator, Display);
operators!(Similarity, Display);

/// The textbook coefficients of B and B∧eoi, from their sum and difference.
fn halves<R: Real>(sum: R, difference: R) -> [R; 2] {
    let half = sum.constant(0.5);
    [(sum + difference) * half, (sum - difference) * half]
}

impl<R: Real> Transform for Dilator<R> {
    type With<S: Real> = Dilator<S>;
    const ALGEBRA: &'static str = "cga";
    const GROUP: Group = Group::DILATION;
    const COMPOSES_UNNORMALIZED: bool = true;

    #[inline(always)]
    fn compose(self, first: Self) -> Self {
        generated::dilator_times_dilator(self, first)
    }

    #[inline(always)]
    fn inverse(self) -> Self {
        Self { sum: self.sum.recip(), difference: self.difference.recip() }
    }

    #[inline(always)]
    fn normalize(self) -> Self {
        self.times(unit_factor((self.sum * self.difference).abs()))
    }

    #[inline(always)]
    fn from_parts(Parts { scale, .. }: Parts<R>) -> Self {
        let sum = scale.abs().sqrt();
        Self { sum, difference: scale.sign() / sum }
    }

    #[inline(always)]
    fn to_parts(self) -> Parts<R> {
        Parts { scale: self.sum / self.difference, ..Parts::identity(self.sum) }
    }

    #[inline(always)]
    fn norm_error(self) -> R {
        ((self.sum * self.difference).abs() - self.sum.constant(1.0)).abs()
    }

    #[inline(always)]
    fn negated(self) -> Self {
        self.negate_coefficients()
    }

    #[inline(always)]
    fn act_on_point(self, point: Vector<R>) -> Vector<R> {
        point * self.to_parts().scale
    }

    #[inline(always)]
    fn act_on_direction(self, direction: Vector<R>) -> Vector<R> {
        self.act_on_point(direction)
    }

    fn terms(self) -> Vec<(String, R)> {
        ["1", "eoi"].map(String::from).into_iter().zip(halves(self.sum, self.difference)).collect()
    }
}

impl<R: Real> Similarity<R> {
    /// V ~V: 1, or −1 for a mirror.
    #[inline(always)]
    fn norm(self) -> R {
        self.sum.dot(self.difference)
    }

    /// The sum beside the terms in i. Those carry sign(s) / √|s| where the sum carries √|s|,
    /// so a product of the two is free of the scale, with no root or division.
    #[inline(always)]
    fn unbalanced_motor(self) -> Motor<R> {
        let Self { sum: Rotor { s, e23, e31, e12 }, e1i, e2i, e3i, e123i, .. } = self;
        Motor { s, e23, e31, e12, e1i, e2i, e3i, e123i }
    }
}

impl<R: Real> Transform for Similarity<R> {
    type With<S: Real> = Similarity<S>;
    const ALGEBRA: &'static str = "cga";
    const GROUP: Group = Group::SIMILARITY;
    const COMPOSES_UNNORMALIZED: bool = true;

    #[inline(always)]
    fn compose(self, first: Self) -> Self {
        generated::similarity_times_similarity(self, first)
    }

    /// ~V / (V ~V). Reversing negates eoi, which swaps the sum and the difference.
    #[inline(always)]
    fn inverse(self) -> Self {
        let (sum, difference) = (self.difference.inverse(), self.sum.inverse());
        Self { sum, difference, e123i: self.e123i, ..self.negated() }.times(self.norm().sign())
    }

    /// Scales V ~V to ±1, makes the sum a multiple of the difference, and keeps the motor's parts orthogonal.
    ///
    /// In a blend of unequal scales, the sum and the difference turn differently. The difference is
    /// kept because it forms a motor with the terms in i, so that moving a blend moves its result.
    #[inline(always)]
    fn normalize(self) -> Self {
        let v = self.times(unit_factor(self.norm().abs()));
        let Self { difference, e1i, e2i, e3i, e123i, .. } = v;
        let (Rotor { s, e23, e31, e12 }, size) = (difference, difference.dot(difference));
        let Motor { e1i, e2i, e3i, e123i, .. } =
            Motor { s, e23, e31, e12, e1i, e2i, e3i, e123i }.orthogonalize(size);
        Self { sum: difference.times(v.norm().sign() / size), difference, e1i, e2i, e3i, e123i }
    }

    #[inline(always)]
    fn from_parts(parts: Parts<R>) -> Self {
        Motor::from_parts(parts) * Dilator::from_parts(parts)
    }

    #[inline(always)]
    fn to_parts(self) -> Parts<R> {
        let sign = self.norm().sign();
        Parts {
            rotation: self.sum.normalize().to_parts().rotation,
            translation: self.unbalanced_motor().half_translation() * (sign + sign),
            scale: self.sum.dot(self.sum) * sign,
        }
    }

    /// The sum must be ± the difference times the sum's squared length, which also makes V ~V = ±1.
    #[inline(always)]
    fn norm_error(self) -> R {
        let size = self.sum.dot(self.sum);
        let gap = self.sum.plus_scaled(self.difference, -size * self.norm().sign());
        gap.bivector().max_abs().max(gap.s.abs()) / self.sum.bivector().max_abs().max(self.sum.s.abs())
    }

    #[inline(always)]
    fn negated(self) -> Self {
        self.negate_coefficients()
    }

    /// The sum's sandwich rotates and scales by |s| at once, so unlike `to_parts` this needs no root.
    #[inline(always)]
    fn to_matrix(self) -> Matrix<R> {
        let (sign, rotation) = (self.norm().sign(), self.sum.to_parts().rotation.negated());
        let translation = self.unbalanced_motor().half_translation() * (sign + sign);
        Matrix::from_rodrigues(rotation, rotation.dot(rotation) * sign, sign + sign, translation)
    }

    /// V = M D, and the sum's length is the √|s| that D has put on M's terms.
    #[inline(always)]
    fn to_spiral(self) -> Spiral<R> {
        let size = self.sum.dot(self.sum);
        let scale = size * self.norm().sign();
        let motor = self.unbalanced_motor().times(size.sqrt().recip()).scale_translation(scale);
        Spiral { scale, ..motor.to_spiral() }
    }

    #[inline(always)]
    fn from_spiral(spiral: Spiral<R>) -> Self {
        Motor::from_spiral(spiral) * Dilator::from_scale(spiral.scale)
    }

    fn terms(self) -> Vec<(String, R)> {
        let pair = |index| halves(self.sum.coefficient(index), self.difference.coefficient(index));
        let [[s, eoi], [e23, e23oi], [e31, e31oi], [e12, e12oi]] = [0, 1, 2, 3].map(pair);
        let names =
            ["1", "e23", "e31", "e12", "e1i", "e2i", "e3i", "e123i", "eoi", "e23oi", "e31oi", "e12oi"];
        let values = [s, e23, e31, e12, self.e1i, self.e2i, self.e3i, self.e123i, eoi, e23oi, e31oi, e12oi];
        names.map(String::from).into_iter().zip(values).collect()
    }
}
