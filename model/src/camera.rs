//! Cameras.

/// A component that projects the scene as seen from its entity, which looks along its own −z with +y up.
///
/// A scene's `View::from_camera` gives its matrices.
///
/// ```
/// use motorcade_model::Camera;
///
/// assert_eq!(Camera::perspective(1.0), Camera::Perspective { fov_y: 1.0, near: 0.1, far: None });
/// ```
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

impl Camera {
    /// A perspective camera with this vertical field of view, in radians, that sees from 0.1 to infinity.
    pub fn perspective(fov_y: f32) -> Self {
        Self::Perspective { fov_y, near: 0.1, far: None }
    }
}
