//! A method's formula as WGSL.

use super::Skinning;
use super::blend::Blend;
use super::joint::Joint;
use glam::DAffine3;
use motorcade_ga::wgsl::{Module, Traced};

impl Skinning {
    /// The most joints a vertex that [`wgsl`](Self::wgsl) traces. The formula is written out for each.
    pub const MOST_TRACED_JOINTS: usize = 16;

    /// This method's [`Blend::frame`] for vertices with this many joints, or `None` for a custom method
    /// or too many joints. Unused places take any joint, with a weight of zero.
    ///
    /// ```text
    /// struct SkinJoint { … }
    /// fn skin_frame(point: vec3f, joint0: SkinJoint, weight0: f32, joint1: SkinJoint, …) -> mat3x4f
    /// ```
    ///
    /// The heaviest joint must come first, and the weights must sum to one. A `SkinJoint` has an `f32` for
    /// each coefficient of a [`joint`](Self::joint).
    pub fn wgsl(&self, joints: usize) -> Option<String> {
        let formula = self.formula().filter(|_| (1..=Self::MOST_TRACED_JOINTS).contains(&joints))?;
        Some((formula.wgsl)(joints))
    }

    /// As much of [`Joint::new`] as this method reads.
    pub fn joint(&self, matrix: DAffine3) -> Joint<f64> {
        self.formula().map_or_else(|| Joint::new(matrix), |formula| (formula.joint)(matrix))
    }
}

pub(super) fn trace<B: Blend>(joints: usize) -> String {
    let mut module = Module::new();
    module.structure::<Joint>("SkinJoint");
    module.function("skin_frame", |f| {
        let point = f.parameter("point");
        let weighted = |n| (f.parameter(&format!("joint{n}")), f.parameter(&format!("weight{n}")));
        let joints: Vec<(Joint<Traced>, Traced)> = (0..joints).map(weighted).collect();
        B::frame(point, &joints[..])
    });
    module.to_string()
}
