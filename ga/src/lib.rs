//! Matrices, quaternions, dual quaternions and the versors of projective and conformal geometric
//! algebra, behind one [`Transform`] trait.
//!
//! ```
//! use approx::assert_abs_diff_eq;
//! use glam::Vec3;
//! use motorcade_ga::{DualQuat, Transform, pga};
//!
//! let turn = pga::Rotor::from_axis_angle(Vec3::Z, 90_f32.to_radians());
//! let motor = pga::Translator::from_translation(Vec3::X) * turn;
//! assert_abs_diff_eq!(motor.transform_point(Vec3::X), Vec3::new(1.0, 1.0, 0.0), epsilon = 1e-6);
//!
//! let same_motion = DualQuat::from(motor);
//! assert_abs_diff_eq!(same_motion.to_matrix(), motor.to_matrix(), epsilon = 1e-6);
//! ```
//!
//! Each formula is written once over [`Real`], and so runs on `f32`, `f64`, SIMD [`Lanes`](simd::Lanes)
//! and [`Counted`] numbers alike.

mod affine;
mod any;
mod checked;
mod codec;
mod coefficients;
mod comparisons;
mod convert;
mod counted;
mod curve;
mod dense;
mod dilated;
mod dualquat;
mod elementary;
mod euclidean;
mod fit;
mod fused;
mod geometry;
mod group;
mod matrix;
mod multivector;
mod normalized;
mod operators;
mod parts;
mod pivoted;
mod polar;
mod print;
mod quat;
mod real;
mod renormalized;
mod shadowed;
mod spiral;
mod stretch;
mod transform;
mod twist;
mod vector;

pub mod batch;
pub mod cga;
pub mod interop;
#[cfg(feature = "laws")]
pub mod laws;
pub mod mean;
pub mod path;
pub mod pga;
pub mod simd;
pub mod wgsl;

pub use any::{
    Algebra, AlgebraJob, Checked, Kind, Precision, Representation, UnknownName, Written, coefficient_list,
    from_matrix, is_plain,
};
pub use checked::PathError;
pub use codec::{Codec, CodecError};
pub use coefficients::Coefficients;
pub use convert::ConvertError;
pub use counted::{Counted, Operations};
pub use curve::Curve;
pub use dilated::Dilated;
pub use dualquat::DualQuat;
pub use fit::{FitError, best_fit};
pub use geometry::{Apply, Element, GeometryError, Meet};
pub use group::Group;
pub use matrix::Matrix;
pub use multivector::Multivector;
pub use parts::Parts;
pub use path::Path;
pub use pivoted::Pivoted;
pub use polar::Polar;
pub use quat::{QuatTransform, Quaternion};
pub use real::{Float, Real};
pub use renormalized::Renormalized;
pub use shadowed::{Drift, Shadowed};
pub use spiral::Spiral;
pub use transform::Transform;
pub use twist::Twist;
pub use vector::Vector;

/// What the exported macros expand to.
#[doc(hidden)]
pub mod macro_support {
    pub use crate::coefficients::join_names;
    pub use crate::comparisons::same_transform;
    #[cfg(feature = "serde")]
    pub use crate::interop::serde::lists as serde_lists;
    pub use crate::print::write_sum;
    pub use approx;
}
