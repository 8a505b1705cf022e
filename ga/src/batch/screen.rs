//! Cheap tests in lanes, which pass a block only if every value in it has an answer.
//!
//! Each gives a doubt that is zero or NaN, so doubts add up. A block in doubt is done again by the
//! checked scalar formula, which alone decides what is an error.

use super::{BatchError, Output};
use crate::scalar::{Coefficients, Float, Real};
use crate::simd::{Lanes, Simd};
use crate::transform::{Group, PathError, Transform, Twist};
use std::ops::Range;

/// A mirror, a zero scale and a zero rotation all end in a result that is not finite.
#[inline(always)]
pub(super) fn not_finite<C: Coefficients>(value: C) -> C::Real {
    let mut sum = value.coefficient(0);
    value.for_each_coefficient(
        #[inline(always)]
        |index, coefficient| {
            if index > 0 {
                sum = sum + coefficient;
            }
        },
    );
    sum * sum.constant(0.0)
}

/// Whether the axes may differ in length or lean. It is a little stricter than [`Transform::try_to_parts`].
#[inline(always)]
pub(super) fn stretch<T: Transform>(value: T) -> T::Real {
    if T::GROUP != Group::AFFINE {
        return value.coefficient(0).constant(0.0);
    }
    doubt_unless(value.to_matrix().is_clearly_similar(), value.coefficient(0))
}

/// Whether rounding may have taken a path between similarities away from them.
#[inline(always)]
pub(super) fn drift<T: Transform>(value: T) -> T::Real {
    let zero = value.coefficient(0).constant(0.0);
    if T::GROUP != Group::AFFINE {
        return zero;
    }
    Real::select(value.to_matrix().is_almost_similar(), zero.constant(f64::NAN), zero)
}

/// Whether the twist is not finite, or has a motion that `group` does not hold.
#[inline(always)]
pub(super) fn outside_group<R: Real>(twist: Twist<R>, group: Group) -> R {
    let rest = twist - twist.within(group);
    let size = rest.angular.max_abs().max(rest.linear.max_abs()).max(rest.log_scale.abs());
    let zero = size.constant(0.0);
    R::select(zero.less_than(size), size.constant(f64::NAN), zero) + not_finite(rest)
}

#[inline(always)]
fn doubt_unless<R: Real>(sound: R::Mask, like: R) -> R {
    R::select(sound, like.constant(0.0), like.constant(f64::NAN))
}

/// Stores a block of results if there is no doubt, and otherwise what `scalar` makes of each index.
#[inline(always)]
pub(super) fn store<F: Float, S: Simd, T: Coefficients<Real = F>>(
    out: &mut impl Output<T>,
    block: usize,
    results: impl Coefficients<Real = Lanes<F, S>>,
    doubt: Lanes<F, S>,
    scalar: &dyn Fn(usize) -> Result<T, PathError>,
) -> Result<(), BatchError> {
    let width = Lanes::<F, S>::WIDTH;
    if Lanes::<F, S>::all(doubt.less_than(doubt.constant(1.0))) {
        out.store(block, results);
        return Ok(());
    }
    one_by_one(out, block * width..(block + 1) * width, scalar)
}

#[cold]
#[inline(never)]
fn one_by_one<T: Coefficients<Real: Float>>(
    out: &mut impl Output<T>,
    indices: Range<usize>,
    scalar: &dyn Fn(usize) -> Result<T, PathError>,
) -> Result<(), BatchError> {
    for index in indices.start..indices.end.min(out.shape().len.unwrap_or(0)) {
        out.set(index, scalar(index).map_err(|cause| BatchError::NoAnswer { index, cause })?);
    }
    Ok(())
}
