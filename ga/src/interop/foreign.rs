//! The conversions between each of this crate's transforms and each of another library's.

use crate::scalar::{Float, Real};
use crate::transform::convert::ROUNDING;
use crate::transform::normalized::normalized;
use crate::transform::{ConvertError, Group, Matrix, Transform, convert};
use std::any::Any;

/// Another library's transform, and the type here that has the same numbers.
pub(super) trait Foreign: Sized {
    type Twin: Transform<Real: Float> + 'static;

    /// What it can hold, if that is less than its twin can.
    const GROUP: Group = Self::Twin::GROUP;

    fn to_twin(&self) -> Self::Twin;

    fn from_twin(twin: Self::Twin) -> Self;

    /// Refuses what it can hold and its twin cannot.
    fn check(&self) -> Result<(), ConvertError> {
        Ok(())
    }
}

/// Converts without checking. A value that has the right type already keeps its coefficients exactly.
#[inline]
pub(super) fn retype<A: Transform + 'static, B: Transform<Real = A::Real> + 'static>(a: A) -> B {
    (&a as &dyn Any).downcast_ref().copied().unwrap_or_else(|| convert::unchecked(normalized(a)))
}

pub(super) fn try_import<X: Foreign<Twin: Transform<Real = T::Real>>, T: Transform<Real: Float>>(
    foreign: X,
) -> Result<T, ConvertError> {
    foreign.check()?;
    foreign.to_twin().try_convert()
}

pub(super) fn try_export<T: Transform<Real: Float>, X: Foreign<Twin: Transform<Real = T::Real>>>(
    transform: T,
) -> Result<X, ConvertError> {
    let parts = transform.try_to_parts()?;
    convert::check_parts(parts, X::GROUP)?;
    Ok(X::from_twin(Transform::from_parts(parts)))
}

/// The four rows of a matrix.
pub(super) fn homogeneous<F: Float>(Matrix { rows: [x, y, z] }: Matrix<F>) -> [[F; 4]; 4] {
    [x, y, z, [0.0, 0.0, 0.0, 1.0].map(F::from_f64)]
}

/// Refuses a 4×4 matrix with perspective. Inverting one may leave rounding in its last entry.
pub(super) fn check_affine<F: Float>(rows: [[F; 4]; 4]) -> Result<(), ConvertError> {
    let last @ [x, y, z, w] = rows[3].map(F::to_f64);
    if !rows.as_flattened().iter().all(|entry| entry.to_f64().is_finite()) {
        Err(ConvertError::NotFinite)
    } else if [x, y, z] != [0.0; 3] || (w - 1.0).abs() > ROUNDING * <F as Real>::EPSILON {
        Err(ConvertError::Projective(last))
    } else {
        Ok(())
    }
}

/// Implements [`Foreign`] for a 4×4 matrix, given the way to and from its rows.
macro_rules! projective {
    ($type:ty, $float:ty, $to_rows:expr, $from_rows:expr) => {
        impl Foreign for $type {
            type Twin = Matrix<$float>;
            #[inline]
            fn to_twin(&self) -> Self::Twin {
                let [x, y, z, _] = $to_rows(*self);
                Matrix { rows: [x, y, z] }
            }
            #[inline]
            fn from_twin(matrix: Self::Twin) -> Self {
                $from_rows(super::foreign::homogeneous(matrix))
            }
            #[inline]
            fn check(&self) -> Result<(), $crate::transform::ConvertError> {
                super::foreign::check_affine($to_rows(*self))
            }
        }
        convert_with!(projective $type, $float);
    };
}

/// Implements `From` or `TryFrom` both ways between a [`Foreign`] type and every transform here.
macro_rules! convert_with {
    ($holds:ident $foreign:ty, $float:ty) => {
        const _: () = {
            use super::foreign::*;
            use $crate::*;
            type R = $float;
            $crate::algebra::conversions::with_transform_types!(convert_with @table $holds $foreign;);
        };
    };
    // For what the foreign type holds: the types that it always fits in and those it may not, and then
    // the types that always fit in it and those that may not.
    (@table $holds:ident $x:ty; translation: $t:tt rotation: $r:tt dilation: $d:tt rigid: $m:tt similarity: $s:tt affine: $a:tt) => {
        macro_rules! by_group {
            (rotation) => { convert_with!(@rows $x: [$r $m $s $a] [$t $d] [$r] [$t $d $m $s $a] try_export); };
            (rigid) => { convert_with!(@rows $x: [$m $s $a] [$t $r $d] [$t $r $m] [$d $s $a] try_export); };
            // nalgebra panics on a zero scale, so whatever holds a scale is checked.
            (similarity) => { convert_with!(@rows $x: [$s $a] [$t $r $d $m] [$t $r $m] [$d $s $a] try_export); };
            (affine) => { convert_with!(@rows $x: [$a] [$t $r $d $m $s] [$t $r $d $m $s $a] [] export); };
            (projective) => { convert_with!(@rows $x: [] [$t $r $d $m $s $a] [$t $r $d $m $s $a] [] export); };
        }
        by_group!($holds);
    };
    (@rows $x:ty: [$([$($import:ty),*])*] [$([$($try_import:ty),*])*] [$([$($export:ty),*])*] [$([$($try_export:ty),*])*] $decorators:ident) => {
        $($(convert_with!(@import $x, $import);)*)*
        $($(convert_with!(@try_import $x, $try_import);)*)*
        $($(convert_with!(@export $x, $export);)*)*
        $($(convert_with!(@try_export $x, $try_export);)*)*
        // What a decorator holds depends on what it wraps, so it is always checked.
        convert_with!(@try_import $x, Pivoted<T>, T);
        convert_with!(@try_import $x, Renormalized<T>, T);
        convert_with!(@$decorators $x, Pivoted<T>, T);
        convert_with!(@$decorators $x, Renormalized<T>, T);
    };
    (@import $x:ty, $ours:ty) => {
        impl From<$x> for $ours {
            #[inline]
            fn from(foreign: $x) -> Self {
                retype(foreign.to_twin())
            }
        }
    };
    (@export $x:ty, $ours:ty $(, $inner:ident)?) => {
        impl$(<$inner: Transform<Real = R> + 'static>)? From<$ours> for $x {
            #[inline]
            fn from(transform: $ours) -> Self {
                Self::from_twin(retype(transform))
            }
        }
    };
    (@try_import $x:ty, $ours:ty $(, $inner:ident)?) => {
        impl$(<$inner: Transform<Real = R>>)? TryFrom<$x> for $ours {
            type Error = ConvertError;
            #[inline]
            fn try_from(foreign: $x) -> Result<Self, ConvertError> {
                try_import(foreign)
            }
        }
    };
    (@try_export $x:ty, $ours:ty $(, $inner:ident)?) => {
        impl$(<$inner: Transform<Real = R>>)? TryFrom<$ours> for $x {
            type Error = ConvertError;
            #[inline]
            fn try_from(transform: $ours) -> Result<Self, ConvertError> {
                try_export(transform)
            }
        }
    };
}

/// Converts both ways between [`Vector`](crate::Vector) and types that convert with arrays of three.
#[cfg(any(feature = "mint", feature = "nalgebra"))]
macro_rules! vectors {
    ($float:ty: $($type:ty),*) => {$(
        impl From<$type> for $crate::scalar::Vector<$float> {
            #[inline]
            fn from(vector: $type) -> Self {
                Into::<[$float; 3]>::into(vector).into()
            }
        }

        impl From<$crate::scalar::Vector<$float>> for $type {
            #[inline]
            fn from(vector: $crate::scalar::Vector<$float>) -> Self {
                <[$float; 3]>::from(vector).into()
            }
        }
    )*};
}

#[cfg(any(feature = "mint", feature = "nalgebra"))]
pub(super) use vectors;
pub(super) use {convert_with, projective};
