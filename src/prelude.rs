//! What most programs need: `use motorcade::prelude::*`.

pub use crate::compare::Comparison;
pub use crate::ecss::{
    Algebra, Background, Bounds, Bubble, Camera, Change, Clock, Entity, Frustum, Layer, Light, Listener,
    Material, Mesh, Model, MorphWeights, Name, Precision, Primitive, Ray, RenderSystem, Scene, SceneError,
    Schedule, Shape, System, SystemResult, TextRenderer, TransformStack, TransformSystem, View, Visible,
    Volumes, update_transforms, update_views,
};
pub use crate::ga::{
    Apply, Coefficients, Dilated, DualQuat, Float, Group, Matrix, Meet, Parts, QuatTransform, Quaternion,
    Real, Transform, Twist, Vector, cga, pga,
};
#[cfg(feature = "render")]
pub use crate::render::Renderer;
pub use glam::{Affine3A, DAffine3, DQuat, DVec3, Quat, Vec3};
