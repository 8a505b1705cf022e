//! Editing motion capture, and moving it from one body to another.
//!
//! A [`Take`] is every joint at every frame, in any algebra, and each tool is one of its methods.
//! `body` finds the limbs of a skeleton, on which the tools for feet, mirroring and `retarget` stand.

mod body;
mod feet;
mod inertia;
mod job;
mod mirror;
mod retarget;
mod rigid;
mod root;
mod take;
mod timing;
mod up;

pub use body::humanoid::{Humanoid, Limb};
pub use feet::Contacts;
pub use inertia::{Inertia, inertialized};
pub use job::TakeJob;
pub use retarget::Retarget;
pub use retarget::pairing::Pairing;
pub use root::RootMotion;
pub use take::Take;
