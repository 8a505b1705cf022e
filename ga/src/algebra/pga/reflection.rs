//! Reflections in planes, lines and points, and their products.

use super::{Direction, Line, Motor, Plane, Point};
use crate::coefficients;
use crate::geometry::Apply;
use crate::geometry::formulas::Part;
use crate::geometry::linear::linear;
use crate::scalar::{Coefficients, Real};

coefficients! {
    /// A plane plus a point: a product of an odd number of reflections, as a [`Motor`] is of an even number.
    ///
    /// ```
    /// use glam::Vec3;
    /// use motorcade_ga::{Transform, pga::*};
    ///
    /// let footstep = Motor::from_translation(Vec3::Z) * Plane::new(Vec3::X, 0.0);
    /// assert_eq!(footstep.apply(Point::new(Vec3::X)), Point::new([-1.0, 0.0, 1.0]));
    /// assert_eq!(footstep * footstep, Motor::from_translation(Vec3::Z * 2.0));
    /// ```
    pub struct Flector { e1, e2, e3, e0, e123, e032, e013, e021 }
}

linear!(Flector);

impl<R: Real> Flector<R> {
    /// The terms of grade 1.
    #[inline(always)]
    pub fn plane(self) -> Plane<R> {
        self.part()
    }

    /// The terms of grade 3.
    #[inline(always)]
    pub fn point(self) -> Point<R> {
        self.part()
    }
}

impl<R: Real> Motor<R> {
    /// The terms of grade 2.
    #[inline(always)]
    pub fn line(self) -> Line<R> {
        self.part()
    }
}

macro_rules! reflections {
    ($($mirror:ident),*) => {$(
        reflections!(@ $mirror: Plane, Line, Point);

        impl<R: Real> Apply<Direction<R>> for $mirror<R> {
            type Output = Direction<R>;
            #[inline(always)]
            fn apply(self, direction: Direction<R>) -> Direction<R> {
                self.apply(Point::from(direction)).part()
            }
        }
    )*};
    (@ $mirror:ident: $($element:ident),*) => {$(
        /// V X ~V. The element's weight is multiplied by the square of the mirror's.
        impl<R: Real> Apply<$element<R>> for $mirror<R> {
            type Output = $element<R>;
            #[inline(always)]
            fn apply(self, element: $element<R>) -> $element<R> {
                (self * element * self.reverse()).part()
            }
        }
    )*};
}

reflections!(Plane, Line, Flector);

/// V X ~V. The element's weight is multiplied by the square of the mirror's.
impl<R: Real, X> Apply<X> for Point<R>
where
    Flector<R>: Apply<X, Output = X>,
{
    type Output = X;
    #[inline(always)]
    fn apply(self, element: X) -> X {
        Flector::from(self).apply(element)
    }
}
