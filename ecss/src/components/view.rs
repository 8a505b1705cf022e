//! Where the scene is seen from, and how it is projected.

use crate::error::SceneError;
use glam::{DAffine3, DMat3, DMat4, DVec2, DVec3, DVec4};
use motorcade_ga::{Parts, Transform};
use motorcade_model::Camera;
use std::f32::consts::PI;

/// An eye and what it sees. One view serves pictures of any shape, and never stretches them.
///
/// In view space the eye is at the origin and looks along −z, with +y up. In clip space, what is seen
/// has x and y from −w to w, and z from w at the near plane to 0 at the far one.
///
/// ```
/// use glam::DVec3;
/// use motorcade_ecss::{Camera, Scene, View};
/// use motorcade_ga::{Transform, pga::Motor};
///
/// let mut scene = Scene::new();
/// let camera = scene.spawn(Motor::from_translation(DVec3::new(0.0, 0.0, 5.0)))?;
/// scene.insert(camera, (Camera::perspective(1.0),))?;
/// scene.update();
///
/// let view = View::from_camera(&scene, camera)?;
/// assert_eq!(view.view_from_world().transform_point3(DVec3::ZERO), DVec3::new(0.0, 0.0, -5.0));
/// # Ok::<(), motorcade_ecss::SceneError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub(crate) eye: DVec3,
    /// Turns the world's directions into view space.
    pub(crate) rotation: DMat3,
    /// What must be in the picture: on the plane z = −1 in perspective, or else on any.
    pub(crate) window: Window,
    pub(crate) perspective: bool,
    pub(crate) near: f64,
    /// Infinite if there is no far plane.
    pub(crate) far: f64,
}

/// Marks a [`View`] that `update_views` gave, and so may take away.
#[derive(Clone)]
pub(crate) struct ViewOfCamera;

/// A rectangle across the line of sight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Window {
    pub centre: DVec2,
    pub half_size: DVec2,
}

impl View {
    /// The view through a `camera` that belongs to no entity. `pose` is the rigid motion from its
    /// space, in which it looks along −z with +y up, to the world.
    pub fn from_pose(camera: Camera, pose: impl Transform<Real = f64>) -> Result<Self, SceneError> {
        let Parts { rotation, translation, .. } = pose.normalize().try_to_parts()?;
        Self::placed(camera, translation.into(), DMat3::from_quat(rotation.into()).transpose())
    }

    pub(crate) fn placed(camera: Camera, eye: DVec3, rotation: DMat3) -> Result<Self, SceneError> {
        let (half_size, perspective, near, far, sound) = match camera {
            Camera::Perspective { fov_y, near, far } => {
                // With no width of its own, the window takes the picture's.
                let half_size = DVec2::new(0.0, (f64::from(fov_y) / 2.0).tan());
                let sound = 0.0 < fov_y && fov_y < PI && near > 0.0;
                (half_size, true, near, far.unwrap_or(f32::INFINITY), sound)
            }
            Camera::Orthographic { half_width, half_height, near, far } => {
                let half_size = DVec2::new(half_width.into(), half_height.into()).abs();
                let sound = half_size.is_finite() && half_size != DVec2::ZERO;
                (half_size, false, near, far, sound && (far - near).is_finite())
            }
        };
        if !(sound && near < far) {
            return Err(SceneError::BlindCamera(camera));
        }
        Ok(Self {
            eye,
            rotation,
            window: Window { centre: DVec2::ZERO, half_size },
            perspective,
            near: near.into(),
            far: far.into(),
        })
    }

    /// Where the eye is in the world.
    pub fn eye(&self) -> DVec3 {
        self.eye
    }

    /// The rigid motion from world space to view space.
    pub fn view_from_world(&self) -> DAffine3 {
        DAffine3::from_mat3(self.rotation) * DAffine3::from_translation(-self.eye)
    }

    /// The projection for a picture of this width and height in pixels. A side of zero counts as one.
    ///
    /// Depth is reversed, 1 at the near plane and 0 at the far one. Perspective crowds distant
    /// things together in depth, and floats are densest near 0, so the two effects cancel.
    pub fn clip_from_view(&self, size: [u32; 2]) -> DMat4 {
        let Self { window, near, far, .. } = self.tile(size, [0, 0], size);
        let (depth, w) = if self.perspective {
            let slope = near / (far - near);
            (DVec4::new(0.0, 0.0, slope, near * (1.0 + slope)), DVec4::NEG_Z)
        } else {
            (DVec4::new(0.0, 0.0, 1.0, far) / (far - near), DVec4::W)
        };
        let x = (DVec4::X - window.centre.x * w) / window.half_size.x;
        let y = (DVec4::Y - window.centre.y * w) / window.half_size.y;
        DMat4::from_cols(x, y, depth, w).transpose()
    }

    /// [`view_from_world`](Self::view_from_world), and then [`clip_from_view`](Self::clip_from_view).
    pub fn clip_from_world(&self, size: [u32; 2]) -> DMat4 {
        self.clip_from_view(size) * DMat4::from(self.view_from_world())
    }

    /// The part of this view that one tile of a picture shows. Sizes are in pixels, and `corner` is
    /// measured from the picture's top left.
    pub fn tile(&self, picture: [u32; 2], corner: [u32; 2], tile: [u32; 2]) -> Self {
        let [picture, tile] = [picture, tile].map(|size| pixels(size).max(DVec2::ONE));
        // The window grows to the picture's shape.
        let pixel = (2.0 * self.window.half_size / picture).max_element();
        let offset = (pixels(corner) + (tile - picture) / 2.0) * DVec2::new(1.0, -1.0);
        let window = Window { centre: self.window.centre + pixel * offset, half_size: pixel * tile / 2.0 };
        Self { window, ..*self }
    }
}

pub(crate) fn pixels(counts: [u32; 2]) -> DVec2 {
    counts.map(f64::from).into()
}
