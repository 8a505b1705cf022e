//! What most programs need: `use motorcade::prelude::*`.

pub use crate::compare::Comparison;
pub use crate::ecss::{
    Algebra, Bounds, Camera, Entity, Frustum, Material, Mesh, Model, MorphWeights, Name, Precision,
    Primitive, Ray, Scene, SceneError, Shape, TransformSystem, Volumes,
};
pub use crate::ga::{
    Apply, Coefficients, Dilated, DualQuat, Float, Group, Matrix, Meet, Parts, QuatTransform, Quaternion,
    Real, Transform, Twist, Vector, cga, pga,
};
#[cfg(feature = "render")]
pub use crate::render::{Renderer, View};
pub use glam::{Affine3A, DAffine3, DQuat, DVec3, Quat, Vec3};
