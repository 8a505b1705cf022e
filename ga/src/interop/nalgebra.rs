//! nalgebra's quaternions, isometries, similarities and matrices.

use super::foreign::{Foreign, convert_with, projective, vectors};
use crate::algebra::DualQuat;
use crate::scalar::Vector;
use crate::transform::{Group, Matrix, QuatTransform, Quaternion};
use nalgebra as na;

macro_rules! nalgebra_types {
    ($($float:ty),*) => {$(
        vectors!($float: na::Vector3<$float>, na::Point3<$float>);

        // Any quaternion, as the dual part of a dual quaternion is.
        impl Foreign for na::Quaternion<$float> {
            type Twin = Quaternion<$float>;
            #[inline]
            fn to_twin(&self) -> Self::Twin {
                Quaternion { w: self.w, x: self.i, y: self.j, z: self.k }
            }
            #[inline]
            fn from_twin(q: Self::Twin) -> Self {
                Self::new(q.w, q.x, q.y, q.z)
            }
        }

        impl Foreign for na::UnitQuaternion<$float> {
            type Twin = Quaternion<$float>;
            #[inline]
            fn to_twin(&self) -> Self::Twin {
                self.quaternion().to_twin()
            }
            #[inline]
            fn from_twin(q: Self::Twin) -> Self {
                Self::new_unchecked(Foreign::from_twin(q))
            }
        }
        convert_with!(rotation na::UnitQuaternion<$float>, $float);

        impl Foreign for na::UnitDualQuaternion<$float> {
            type Twin = DualQuat<$float>;
            #[inline]
            fn to_twin(&self) -> Self::Twin {
                DualQuat { real: self.real.to_twin(), dual: self.dual.to_twin() }
            }
            #[inline]
            fn from_twin(DualQuat { real, dual }: Self::Twin) -> Self {
                let [real, dual] = [real, dual].map(Foreign::from_twin);
                Self::new_unchecked(na::DualQuaternion { real, dual })
            }
        }
        convert_with!(rigid na::UnitDualQuaternion<$float>, $float);

        impl Foreign for na::Isometry3<$float> {
            type Twin = QuatTransform<$float>;
            const GROUP: Group = Group::RIGID;
            #[inline]
            fn to_twin(&self) -> Self::Twin {
                let translation = Vector::from(self.translation.vector);
                QuatTransform { rotation: self.rotation.to_twin(), translation, scale: 1.0 }
            }
            #[inline]
            fn from_twin(twin: Self::Twin) -> Self {
                let translation = na::Vector3::from(twin.translation);
                Self::from_parts(translation.into(), Foreign::from_twin(twin.rotation))
            }
        }
        convert_with!(rigid na::Isometry3<$float>, $float);

        // Its scale may be negative, so it is nalgebra's one way to hold a mirror without a matrix.
        impl Foreign for na::Similarity3<$float> {
            type Twin = QuatTransform<$float>;
            #[inline]
            fn to_twin(&self) -> Self::Twin {
                QuatTransform { scale: self.scaling(), ..self.isometry.to_twin() }
            }
            #[inline]
            fn from_twin(twin: Self::Twin) -> Self {
                Self::from_isometry(Foreign::from_twin(twin), twin.scale)
            }
        }
        convert_with!(similarity na::Similarity3<$float>, $float);

        projective!(
            na::Matrix4<$float>,
            $float,
            |matrix: Self| matrix.transpose().data.0,
            |rows: [[$float; 4]; 4]| Self::from(rows).transpose()
        );
    )*};
}

nalgebra_types!(f32, f64);
