//! Representations that are chosen, or known, only at run time.

mod algebra;
mod check;
mod written;

pub use algebra::{Algebra, AlgebraJob, Precision, Representation, UnknownName};
pub use check::{Checked, from_matrix, is_plain};
pub use written::{Kind, Written, coefficient_list};
