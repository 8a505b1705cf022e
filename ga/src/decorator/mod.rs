//! Types that add a scale, a pivot or renormalisation to any transform.

mod dilated;
mod pivoted;
mod renormalized;

pub use dilated::Dilated;
pub use pivoted::Pivoted;
pub use renormalized::Renormalized;
