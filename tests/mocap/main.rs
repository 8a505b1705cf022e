//! Motion capture: its formats, its tools, and retargeting.

mod bvh;
#[cfg(feature = "fbx")]
mod fbx;
mod limbs;
mod program;
mod retargeting;
mod support;
mod tools;
