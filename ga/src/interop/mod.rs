//! To and from other libraries.
//!
//! Every transform type converts both ways with each type below: by `From` where that always works,
//! and otherwise by `TryFrom`, whose [`ConvertError`](crate::ConvertError) says what would be lost.
//!
//! | Holds | glam | Feature `nalgebra` | Feature `mint` |
//! |---|---|---|---|
//! | A rotation | `Quat`, `DQuat` | `UnitQuaternion` | `Quaternion` |
//! | A rigid motion | | `Isometry3`, `UnitDualQuaternion` | |
//! | A similarity | | `Similarity3` | |
//! | An affine map | `Affine3A`, `DAffine3` | | `RowMatrix3x4`, `ColumnMatrix3x4` |
//! | A projection too | `Mat4`, `DMat4` | `Matrix4` | `RowMatrix4`, `ColumnMatrix4` |
//!
//! ```
//! use glam::{Mat4, Quat, Vec3};
//! use motorcade_ga::pga::Motor;
//!
//! let motor = Motor::try_from(Mat4::from_translation(Vec3::X))?;
//! assert_eq!(Mat4::from(motor), Mat4::from_translation(Vec3::X));
//! assert_eq!(Quat::try_from(motor).unwrap_err().to_string(), "translation (1, 0, 0) would be lost");
//! # Ok::<(), motorcade_ga::ConvertError>(())
//! ```
//!
//! A type of your own gets there through [`convert`](crate::Transform::convert) and one of this crate's.
//!
//! With the feature `serde`, every type that [`coefficients!`](crate::coefficients!) declares is
//! written as the list of its coefficients. [`flatten`] gives the same numbers to `bytemuck`.

mod angles;
pub(crate) mod codec;
mod flat;
mod foreign;
mod glam;
#[cfg(feature = "mint")]
mod mint;
#[cfg(feature = "nalgebra")]
mod nalgebra;
mod wide;

pub use flat::{flatten, unflatten};

pub use wide::{narrow, wide};
