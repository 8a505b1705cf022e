//! One operation on many values, in SIMD lanes, from the same formulas as on one.
//!
//! Each [`Input`] is a slice, a [`Packed`] list, or a single value that serves every index. The
//! [`Output`] is a slice or a `Packed` list. Slices are transposed on the way in and out, which costs
//! more than composing does, so keep values packed if they go through several operations.
//!
//! Transforms need not be normalised. One that is zero or not finite is an error, except that [`compose`]
//! passes it on.
//!
//! ```
//! use glam::Vec3;
//! use motorcade_ga::{Transform, batch, pga::Motor};
//!
//! let goals = [Vec3::X, Vec3::Y, Vec3::Z].map(Motor::from_translation);
//! let mut halfway = [Motor::identity(); 3];
//! batch::interpolate(Motor::identity(), &goals, 0.5, &mut halfway)?;
//!
//! let mut places = [Vec3::ZERO; 3];
//! batch::transform_points(&halfway, Vec3::ZERO, &mut places)?;
//! assert_eq!(places[1], Vec3::new(0.0, 0.5, 0.0));
//! # Ok::<(), batch::BatchError>(())
//! ```

mod lists;
mod packed;
mod screen;

pub use lists::{Input, Output};
pub use packed::Packed;

use crate::scalar::{Coefficients, Float, Vector};
use crate::simd::{InLanes, dispatch};
use crate::transform::checked::{in_range, valid};
use crate::transform::normalized::normalized;
use crate::transform::{Matrix, PathError, Transform, Twist};
use lists::{Shape, blocks};
use screen::{drift, not_finite, outside_group, stretch};

/// Why a batch was not finished.
///
/// ```
/// use motorcade_ga::batch::{self, BatchError};
/// use motorcade_ga::{Matrix, PathError, Transform, Twist};
///
/// let scales = [2.0_f32, -2.0].map(Matrix::from_scale);
/// let outcome = batch::log(&scales, &mut [Twist::default(); 2]);
/// assert_eq!(outcome, Err(BatchError::NoAnswer { index: 1, cause: PathError::Mirror }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BatchError {
    /// The lists are not equally long. Nothing was written.
    #[error("an input has {input} values, but the output has {output}")]
    Lengths {
        /// The length of the first input that differs.
        input: usize,
        /// The length of the output.
        output: usize,
    },
    /// The lists were packed for registers of different widths. Nothing was written.
    #[error("the lists were packed for different SIMD levels")]
    Levels,
    /// One value has no answer. Those before it were written, and the rest of the output is untouched.
    #[error("value {index}: {cause}")]
    NoAnswer {
        /// Where it is in the list.
        index: usize,
        /// Why it has none.
        cause: PathError,
    },
}

/// [`Transform::compose`] for each pair: `first` applies first.
///
/// Checks would cost half as much as the product, so this makes none. A product is the right transform,
/// although it may be no better normalised than its factors. If one is zero or not finite then so is the
/// product, and whatever reads it refuses it.
pub fn compose<F: Float, T: Transform<Real = F>>(
    second: impl Input<T>,
    first: impl Input<T>,
    mut out: impl Output<T>,
) -> Result<(), BatchError> {
    let (len, level) = Shape::common::<F>(out.shape(), &[second.shape(), first.shape()])?;
    dispatch!(level.into(), simd => for block in blocks::<F, _>(simd, len) {
        let (second, first): (InLanes<T, _>, _) = (second.load(simd, block), first.load(simd, block));
        if const { T::COMPOSES_UNNORMALIZED } {
            out.store(block, second.compose(first));
        } else {
            out.store(block, normalized(second).compose(normalized(first)));
        }
    });
    Ok(())
}

/// [`Transform::transform_point`] for each pair. The points may be glam's vectors.
/// A point that is not finite, such as a missing marker, stays so and is no error.
pub fn transform_points<F: Float, T: Transform<Real = F>, V>(
    transforms: impl Input<T>,
    points: impl Input<V>,
    mut out: impl Output<V>,
) -> Result<(), BatchError>
where
    V: Coefficients<Real = F> + Into<Vector<F>>,
{
    let (len, level) = Shape::common::<F>(out.shape(), &[transforms.shape(), points.shape()])?;
    let scalar = |index| {
        let point: Vector<F> = points.get(index).into();
        let moved = valid(transforms.get(index))?.act_on_point(point);
        let moved = if point.all_finite() { in_range(moved)? } else { moved };
        Ok(moved.map_coefficients(|coordinate| coordinate))
    };
    dispatch!(level.into(), simd => {
        for block in blocks::<F, _>(simd, len) {
            let transform: InLanes<T, _> = normalized(transforms.load(simd, block));
            let result = transform.act_on_point(points.load(simd, block));
            screen::store(&mut out, block, result, not_finite(result), &scalar)?;
        }
        Ok(())
    })
}

/// [`Transform::to_matrix`] for each transform.
pub fn to_matrices<F: Float, T: Transform<Real = F>>(
    transforms: impl Input<T>,
    mut out: impl Output<Matrix<F>>,
) -> Result<(), BatchError> {
    let (len, level) = Shape::common::<F>(out.shape(), &[transforms.shape()])?;
    let scalar = |index| in_range(valid(transforms.get(index))?.to_matrix());
    dispatch!(level.into(), simd => {
        for block in blocks::<F, _>(simd, len) {
            let transform: InLanes<T, _> = normalized(transforms.load(simd, block));
            let result = transform.to_matrix();
            screen::store(&mut out, block, result, not_finite(result), &scalar)?;
        }
        Ok(())
    })
}

/// [`Transform::try_exp`] for each twist.
pub fn exp<F: Float, T: Transform<Real = F>>(
    twists: impl Input<Twist<F>>,
    mut out: impl Output<T>,
) -> Result<(), BatchError> {
    let (len, level) = Shape::common::<F>(out.shape(), &[twists.shape()])?;
    let scalar = |index| T::try_exp(twists.get(index));
    dispatch!(level.into(), simd => {
        for block in blocks::<F, _>(simd, len) {
            let twist = twists.load(simd, block);
            let result = InLanes::<T, _>::exp(twist);
            let doubt = outside_group(twist, T::GROUP) + not_finite(result);
            screen::store(&mut out, block, result, doubt, &scalar)?;
        }
        Ok(())
    })
}

/// [`Transform::try_log`] for each transform.
pub fn log<F: Float, T: Transform<Real = F>>(
    transforms: impl Input<T>,
    mut out: impl Output<Twist<F>>,
) -> Result<(), BatchError> {
    let (len, level) = Shape::common::<F>(out.shape(), &[transforms.shape()])?;
    let scalar = |index| transforms.get(index).try_log();
    dispatch!(level.into(), simd => {
        for block in blocks::<F, _>(simd, len) {
            let transform: InLanes<T, _> = normalized(transforms.load(simd, block));
            let result = transform.log();
            screen::store(&mut out, block, result, stretch(transform) + not_finite(result), &scalar)?;
        }
        Ok(())
    })
}

/// [`Transform::try_interpolate`] for each pair, at its own `t` or all at the same.
pub fn interpolate<F: Float, T: Transform<Real = F>>(
    from: impl Input<T>,
    to: impl Input<T>,
    t: impl Input<F>,
    mut out: impl Output<T>,
) -> Result<(), BatchError> {
    let (len, level) = Shape::common::<F>(out.shape(), &[from.shape(), to.shape(), t.shape()])?;
    let scalar = |index| from.get(index).try_interpolate(to.get(index), t.get(index));
    dispatch!(level.into(), simd => {
        for block in blocks::<F, _>(simd, len) {
            let from: InLanes<T, _> = normalized(from.load(simd, block));
            let result = from.interpolate(normalized(to.load(simd, block)), t.load(simd, block));
            screen::store(&mut out, block, result, drift(result) + not_finite(result), &scalar)?;
        }
        Ok(())
    })
}
