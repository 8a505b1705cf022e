//! glam's quaternions and matrices.

use super::foreign::{Foreign, convert_with, projective};
use crate::transform::{Matrix, Quaternion};
use glam::{Affine3A, DAffine3, DMat4, DQuat, Mat4, Quat};

macro_rules! glam_types {
    ($float:ty: $quat:ty, $affine:ty, $mat4:ty) => {
        impl Foreign for $quat {
            type Twin = Quaternion<$float>;
            #[inline]
            fn to_twin(&self) -> Self::Twin {
                Quaternion { w: self.w, x: self.x, y: self.y, z: self.z }
            }
            #[inline]
            fn from_twin(q: Self::Twin) -> Self {
                Self::from_xyzw(q.x, q.y, q.z, q.w)
            }
        }
        convert_with!(rotation $quat, $float);

        impl Foreign for $affine {
            type Twin = Matrix<$float>;
            #[inline]
            fn to_twin(&self) -> Self::Twin {
                let axes = [self.x_axis.into(), self.y_axis.into(), self.z_axis.into()];
                Matrix::from_axes(axes, self.translation.into())
            }
            #[inline]
            fn from_twin(matrix: Self::Twin) -> Self {
                let [x, y, z] = matrix.axes();
                Self::from_cols(x.into(), y.into(), z.into(), matrix.translation().into())
            }
        }
        convert_with!(affine $affine, $float);

        projective!(
            $mat4,
            $float,
            |matrix: Self| matrix.transpose().to_cols_array_2d(),
            |rows| Self::from_cols_array_2d(&rows).transpose()
        );
    };
}

glam_types!(f32: Quat, Affine3A, Mat4);
glam_types!(f64: DQuat, DAffine3, DMat4);
