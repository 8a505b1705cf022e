//! The joints of one vertex, as a formula sees them.

use motorcade_ga::{Coefficients, Real};

/// One or more values, with weights that sum to one. A value of no weight may be any finite one.
///
/// A slice of pairs is one, if its heaviest comes first.
///
/// ```
/// use motorcade_motion::skin::Weighted;
///
/// let heights = [(2.0, 0.75), (6.0, 0.25)];
/// assert_eq!(heights.heaviest(), 2.0);
/// assert_eq!(heights.sum(|sum: f64, height, weight| sum + weight * height), 3.0);
/// ```
pub trait Weighted<V: Coefficients> {
    /// The value with the largest weight, or the first of several.
    fn heaviest(&self) -> V;

    /// Starts from zero, and has `add` take in each value with its weight.
    fn sum<S: Coefficients<Real = V::Real>>(&self, add: impl Fn(S, V, V::Real) -> S) -> S;

    /// The same weights, on the values that `convert` makes.
    #[inline(always)]
    fn converted<U: Coefficients<Real = V::Real>>(&self, convert: impl Fn(V) -> U) -> impl Weighted<U> {
        Converted { values: self, convert, value: std::marker::PhantomData }
    }
}

/// Zero in every coefficient. `like` is any number of the right type.
#[inline(always)]
pub(super) fn zero<S: Coefficients>(like: S::Real) -> S {
    S::from_fn(
        #[inline(always)]
        |_| like.constant(0.0),
    )
}

impl<V: Coefficients> Weighted<V> for [(V, V::Real)] {
    #[inline(always)]
    fn heaviest(&self) -> V {
        self[0].0
    }

    #[inline(always)]
    fn sum<S: Coefficients<Real = V::Real>>(&self, add: impl Fn(S, V, V::Real) -> S) -> S {
        let mut sum = zero(self[0].1);
        for &(value, weight) in self {
            sum = add(sum, value, weight);
        }
        sum
    }
}

struct Converted<'a, W: ?Sized, V, F> {
    values: &'a W,
    convert: F,
    value: std::marker::PhantomData<V>,
}

impl<W, V, U, F> Weighted<U> for Converted<'_, W, V, F>
where
    W: Weighted<V> + ?Sized,
    V: Coefficients,
    U: Coefficients<Real = V::Real>,
    F: Fn(V) -> U,
{
    #[inline(always)]
    fn heaviest(&self) -> U {
        (self.convert)(self.values.heaviest())
    }

    #[inline(always)]
    fn sum<S: Coefficients<Real = V::Real>>(&self, add: impl Fn(S, U, V::Real) -> S) -> S {
        self.values.sum(
            #[inline(always)]
            |sum, value, weight| add(sum, (self.convert)(value), weight),
        )
    }
}
