//! Every type obeys every law, at both precisions.

use motorcade_ga::{Dilated, DualQuat, Matrix, QuatTransform, Quaternion, cga, laws, pga};

/// Runs the laws, and sees that the tolerances are not slack. `--nocapture` shows how much of them is used.
macro_rules! every_law {
    ($($module:ident: $type:ty,)*) => {
        laws!($($module: $type),*);

        #[test]
        fn tolerances_are_tight() {
            let shares = [$(largest_share(stringify!($type), laws::all::<$type>())),*];
            assert!(shares.iter().any(|&share| share > 0.125));
        }
    };
}

fn largest_share(name: &str, laws: Vec<laws::Law>) -> f64 {
    let settings = laws::Settings::from_env().unwrap();
    let shares = laws.iter().map(|law| (law.check(settings).unwrap(), law.name));
    let (share, law) = shares.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    println!("{name} uses {share:.2} of the tolerance of `{law}`");
    share
}

macro_rules! at_each_precision {
    ($($module:ident: $float:ty),*) => {$(
        mod $module {
            use super::*;

            every_law! {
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
