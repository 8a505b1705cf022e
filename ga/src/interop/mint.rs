//! mint's types, through which most other libraries convert.

use super::foreign::{Foreign, convert_with, projective, vectors};
use crate::transform::{Matrix, Quaternion};
use mint::{ColumnMatrix3x4, ColumnMatrix4, RowMatrix3x4, RowMatrix4};

macro_rules! mint_types {
    ($($float:ty),*) => {$(
        vectors!($float: mint::Vector3<$float>, mint::Point3<$float>);

        impl Foreign for mint::Quaternion<$float> {
            type Twin = Quaternion<$float>;
            #[inline]
            fn to_twin(&self) -> Self::Twin {
                Quaternion::new(self.s, self.v.into())
            }
            #[inline]
            fn from_twin(q: Self::Twin) -> Self {
                Self { s: q.w, v: q.vector().into() }
            }
        }
        convert_with!(rotation mint::Quaternion<$float>, $float);

        impl Foreign for RowMatrix3x4<$float> {
            type Twin = Matrix<$float>;
            #[inline]
            fn to_twin(&self) -> Self::Twin {
                Matrix { rows: (*self).into() }
            }
            #[inline]
            fn from_twin(matrix: Self::Twin) -> Self {
                matrix.rows.into()
            }
        }
        convert_with!(affine RowMatrix3x4<$float>, $float);

        impl Foreign for ColumnMatrix3x4<$float> {
            type Twin = Matrix<$float>;
            #[inline]
            fn to_twin(&self) -> Self::Twin {
                RowMatrix3x4::from(*self).to_twin()
            }
            #[inline]
            fn from_twin(matrix: Self::Twin) -> Self {
                RowMatrix3x4::<$float>::from_twin(matrix).into()
            }
        }
        convert_with!(affine ColumnMatrix3x4<$float>, $float);

        projective!(RowMatrix4<$float>, $float, Into::<[[$float; 4]; 4]>::into, Self::from);
        projective!(
            ColumnMatrix4<$float>,
            $float,
            |matrix: Self| Into::<[[$float; 4]; 4]>::into(RowMatrix4::from(matrix)),
            |rows: [[$float; 4]; 4]| RowMatrix4::from(rows).into()
        );
    )*};
}

mint_types!(f32, f64);
