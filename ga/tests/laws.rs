//! Every type obeys every law, at both precisions.

use motorcade_ga::{Dilated, DualQuat, Matrix, QuatTransform, Quaternion, cga, laws, pga};

macro_rules! at_each_precision {
    ($($module:ident: $float:ty),*) => {$(
        mod $module {
            use super::*;

            laws! {
                matrix: Matrix<$float>,
                quaternion: Quaternion<$float>,
                quat_transform: QuatTransform<$float>,
                dual_quat: DualQuat<$float>,
                dilated_dual_quat: Dilated<DualQuat<$float>>,
                pga_rotor: pga::Rotor<$float>,
                pga_translator: pga::Translator<$float>,
                pga_motor: pga::Motor<$float>,
                dilated_pga_motor: Dilated<pga::Motor<$float>>,
                cga_rotor: cga::Rotor<$float>,
                cga_translator: cga::Translator<$float>,
                cga_dilator: cga::Dilator<$float>,
                cga_motor: cga::Motor<$float>,
                cga_similarity: cga::Similarity<$float>,
            }
        }
    )*};
}

at_each_precision!(single: f32, double: f64);
