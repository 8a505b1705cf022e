//! Cameras.

/// A component that projects the scene as seen from its entity, which looks along its own −z with +y up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Camera {
    /// Distant things look smaller. The picture's shape sets the horizontal field of view.
    Perspective {
        /// The vertical field of view, in radians.
        fov_y: f32,
        /// The distance to the near clipping plane.
        near: f32,
        /// The distance to the far clipping plane, if there is one.
        far: Option<f32>,
    },
    /// Size does not depend on distance.
    Orthographic {
        /// Half the width of the view.
        half_width: f32,
        /// Half the height of the view.
        half_height: f32,
        /// The distance to the near clipping plane.
        near: f32,
        /// The distance to the far clipping plane.
        far: f32,
    },
}
