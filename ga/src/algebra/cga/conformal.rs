//! The versors of CGA that bend lines into circles.
//!
//! An inversion in the dual sphere s is the odd versor s. But I commutes with everything in five
//! dimensions, so the sphere itself, which is even, does the same. One type with the sixteen even
//! blades thus holds every conformal map, and one product gives every sandwich.

use super::measure::Round;
use super::{Circle, FlatPoint, Line, Plane, Point, PointPair, Rotor, Similarity, Sphere, Translator};
use crate::coefficients;
use crate::geometry::formulas::Part;
use crate::geometry::linear::compare_and_print;
use crate::geometry::{Apply, GeometryError, finite, horizon, length, position, rounded, rounding, unit};
use crate::scalar::{Coefficients, Float, Real, Vector};
use crate::transform::comparisons::same;
use crate::transform::{Parts, Transform};
use std::ops::Mul;

coefficients! {
    /// Any map that keeps angles: a product of inversions in spheres and reflections in planes.
    ///
    /// It has no matrix, so it is no [`Transform`]. `TryFrom` gives the [`Similarity`] if it is one.
    ///
    /// ```
    /// use glam::Vec3;
    /// use motorcade_ga::cga::*;
    ///
    /// let inversion = Conformal::inversion(Sphere::new(Vec3::ZERO, 2.0))?;
    /// assert_eq!(inversion.transform_point(Vec3::X)?, Vec3::X * 4.0);
    /// assert_eq!(inversion.apply(Line::new(Vec3::X, Vec3::Y)).radius()?, 2.0);
    /// assert!(Similarity::try_from(inversion).is_err());
    /// # Ok::<(), GeometryError>(())
    /// ```
    pub struct Conformal<R> {
        /// For each blade B of a rotor, the coefficient of B plus that of B∧eoi.
        pub sum: Rotor<R>,
        /// The coefficient of B minus that of B∧eoi.
        pub difference: Rotor<R>,
        /// The coefficient of `e1i`.
        pub e1i: R,
        /// The coefficient of `e2i`.
        pub e2i: R,
        /// The coefficient of `e3i`.
        pub e3i: R,
        /// The coefficient of `e123i`.
        pub e123i: R,
        /// The coefficient of `eo1`.
        pub eo1: R,
        /// The coefficient of `eo2`.
        pub eo2: R,
        /// The coefficient of `eo3`.
        pub eo3: R,
        /// The coefficient of `eo123`.
        pub eo123: R,
    }
}

compare_and_print!(Conformal, same_or_negated);

/// V and −V are one map.
fn same_or_negated<F: Float>(a: &Conformal<F>, b: &Conformal<F>, close: impl Fn(F, F) -> bool) -> bool {
    same(a, b, &close) || same(a, &b.negate_coefficients(), &close)
}

impl<R: Real> Conformal<R> {
    /// The transversion 1 + o ∧ b: invert in the unit sphere, translate by `b`, and invert again.
    #[inline(always)]
    pub fn transversion(b: impl Into<Vector<R>>) -> Self {
        let Vector { x, y, z } = b.into();
        Self { eo1: x, eo2: y, eo3: z, ..Similarity::from_parts(Parts::identity(x)).into() }
    }

    /// The map that undoes this one, ~V / (V ~V).
    #[inline(always)]
    pub fn inverse(self) -> Self {
        self.reverse().times((self * self.reverse()).sum.s.recip())
    }

    #[inline(always)]
    fn sandwich<X>(self, x: X) -> X
    where
        Self: From<X> + Part<X>,
    {
        (self * Self::from(x) * self.reverse()).part()
    }

    pub(crate) fn terms(self) -> Vec<(String, R)> {
        let mut terms = Part::<Similarity<R>>::part(self).terms();
        let with_origin = Self::COUNT - 4..Self::COUNT;
        terms.extend(with_origin.map(|at| (Self::coefficient_name(at), self.coefficient(at))));
        terms
    }
}

impl<F: Float> Conformal<F> {
    /// The inversion that takes a point at distance d from the sphere's centre to distance r² / d.
    /// An imaginary sphere also sends it to the other side.
    pub fn inversion(sphere: Sphere<F>) -> Result<Self, GeometryError> {
        let sphere = unit(sphere)?;
        rounded(Conformal::from(sphere * sphere.ball().size(rounding::<F>())?.recip()))
    }

    /// The reflection in a plane.
    pub fn reflection(plane: Plane<F>) -> Result<Self, GeometryError> {
        rounded(Conformal::from(Sphere::from(unit(plane)?)))
    }

    /// Where `point` lands, which for one point may be at infinity. It may be a glam vector or an array.
    pub fn transform_point<V: Into<Vector<F>> + From<Vector<F>>>(self, point: V) -> Result<V, GeometryError> {
        // The point is T o ~T. Multiplying by T first makes the weight a sum of squares, which cannot cancel.
        let versor = self.wide() * Translator::from_translation(position(point)?);
        rounded(versor.apply(Point::new([0.0; 3])).position()?).map(V::from)
    }

    fn wide(self) -> Conformal<f64> {
        self.map_coefficients(F::to_f64)
    }
}

/// A versor that sends no point nearer than 1 / (32 ε) to infinity counts as a similarity.
impl<F: Float> TryFrom<Conformal<F>> for Similarity<F> {
    type Error = GeometryError;

    fn try_from(versor: Conformal<F>) -> Result<Self, GeometryError> {
        let versor = finite(versor)?.wide();
        match versor.reverse().apply(Point::infinity()).position() {
            Ok(pole) if length(pole) < horizon::<F>() => Err(GeometryError::NotSimilarity(pole)),
            Ok(_) | Err(GeometryError::AtInfinity) => {
                rounded(Part::<Similarity<f64>>::part(versor).normalize())
            }
            Err(error) => Err(error),
        }
    }
}

/// Any similarity goes first.
impl<R: Real, T: Transform<Real = R>> Mul<T> for Conformal<R> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, first: T) -> Self {
        self * Self::from(first.convert::<Similarity<R>>())
    }
}

macro_rules! similarity_goes_second {
    ($($versor:ident),*) => {$(
        impl<R: Real> Mul<Conformal<R>> for super::$versor<R> {
            type Output = Conformal<R>;
            #[inline(always)]
            fn mul(self, first: Conformal<R>) -> Conformal<R> {
                Conformal::from(Similarity::from(self)) * first
            }
        }
    )*};
}

similarity_goes_second!(Rotor, Translator, Dilator, Motor, Similarity);

macro_rules! sandwiches {
    ($(|$v:ident, $x:ident: $element:ident| -> $out:ident $value:block)*) => {$(
        impl<R: Real> Apply<$element<R>> for Conformal<R> {
            type Output = $out<R>;
            #[inline(always)]
            fn apply(self, $x: $element<R>) -> $out<R> {
                let $v = self;
                $value
            }
        }
    )*};
}

// Odd elements go by way of their duals, and flat ones come back round.
sandwiches! {
    |v, x: PointPair| -> PointPair { v.sandwich(x) }
    |v, x: Sphere| -> Sphere { v.sandwich(x) }
    |v, x: Point| -> Point { v.sandwich(x.dual()).undual() }
    |v, x: Circle| -> Circle { v.sandwich(x.undual()).dual() }
    |v, x: FlatPoint| -> PointPair { v.apply(PointPair::from(x)) }
    |v, x: Line| -> Circle { v.apply(Circle::from(x)) }
    |v, x: Plane| -> Sphere { v.apply(Sphere::from(x)) }
}
