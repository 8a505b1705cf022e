//! Each typed value as a [`Multivector`], for the products that have no type of their own.

use super::{cga, pga};
use crate::geometry::Multivector;
use crate::scalar::Float;
use crate::transform::Transform;

fn sum<const P: usize, const Q: usize, const R: usize>(
    terms: Vec<(String, impl Float)>,
) -> Multivector<P, Q, R> {
    terms.iter().fold(Multivector::scalar(0.0), |sum, (name, value)| {
        sum + Multivector::blade(name).expect("a type's terms are blades of its algebra") * value.to_f64()
    })
}

macro_rules! dense {
    ($dense:ty: $algebra:ident::{$($type:ident),*}) => {$(
        impl<F: Float> From<$algebra::$type<F>> for $dense {
            fn from(value: $algebra::$type<F>) -> Self {
                sum(value.terms())
            }
        }
    )*};
}

dense!(Multivector<3, 0, 1>: pga::{Rotor, Translator, Motor, Flector});
dense!(Multivector<3, 0, 1>: pga::{Plane, Line, Point, Direction, Pseudoscalar});
dense!(Multivector<4, 1, 0>: cga::{Rotor, Translator, Motor, Dilator, Similarity, Conformal});
dense!(Multivector<4, 1, 0>: cga::{Point, PointPair, Circle, Sphere, FlatPoint, Line, Plane});
