//! Where the scene is seen from, and how it is projected.

use crate::RenderError;
use glam::{DMat3, DMat4, DVec2, DVec3, DVec4};
use motorcade_ecss::{Camera, Entity, Scene};
use std::f32::consts::PI;

/// An eye and what it sees. One view serves pictures of any shape, and never stretches them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub(crate) eye: DVec3,
    /// A rotation into view space, where the eye looks along −z with +y up.
    pub(crate) view_from_world: DMat3,
    /// What must be in the picture: on the plane z = −1 in perspective, or else on any.
    pub(crate) window: Window,
    pub(crate) perspective: bool,
    pub(crate) near: f64,
    /// Infinite if there is no far plane.
    pub(crate) far: f64,
}

/// A rectangle across the line of sight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Window {
    pub centre: DVec2,
    pub half_size: DVec2,
}

impl Window {
    /// The part that a tile of a picture shows, once the window has grown to the picture's
    /// shape. Sizes are in pixels, and `corner` is measured from the picture's top left.
    pub fn tile(self, picture: [u32; 2], corner: [u32; 2], tile: [u32; 2]) -> Self {
        let [picture, corner, tile] = [picture, corner, tile].map(|v| DVec2::from(v.map(f64::from)));
        let pixel = (2.0 * self.half_size / picture).max_element();
        let offset = (corner + (tile - picture) / 2.0) * DVec2::new(1.0, -1.0);
        Self { centre: self.centre + pixel * offset, half_size: pixel * tile / 2.0 }
    }
}

impl View {
    /// The view through an entity's [`Camera`], as of the scene's last update.
    ///
    /// As glTF says, the camera's scale is ignored, mirrors included: it looks along its world
    /// −z axis, with its world +y axis up.
    pub fn from_camera(scene: &Scene, entity: Entity) -> Result<Self, RenderError> {
        let world = scene.world(entity)?;
        let camera = *scene.components().get::<&Camera>(entity).map_err(|_| RenderError::NoCamera(entity))?;
        let view_from_world =
            look(world.matrix3.z_axis, world.matrix3.y_axis).ok_or(RenderError::FlatCamera(entity))?;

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
            return Err(RenderError::BlindCamera(camera));
        }
        Ok(Self {
            eye: world.translation,
            view_from_world,
            window: Window { centre: DVec2::ZERO, half_size },
            perspective,
            near: near.into(),
            far: far.into(),
        })
    }

    /// The projection of `window` onto the whole target.
    ///
    /// Depth is reversed, 1 at the near plane and 0 at the far one. Perspective crowds distant
    /// things together in depth, and floats are densest near 0, so the two effects cancel.
    pub(crate) fn clip_from_view(&self, window: Window) -> DMat4 {
        let (near, far) = (self.near, self.far);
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
}

/// The rotation that takes `back` to +z and `up` as near to +y as it can.
pub(crate) fn look(back: DVec3, up: DVec3) -> Option<DMat3> {
    let z = back.try_normalize()?;
    let x = up.cross(z).try_normalize()?;
    Some(DMat3::from_cols(x, z.cross(x), z).transpose())
}
