//! Where a ray meets a box or a triangle.

use super::bounds::{Bounds, ROUNDING};
use super::error::VolumeError;
use crate::components::{View, pixels};
use glam::{DMat3, DVec2, DVec3, Vec3Swizzles};

/// Half a line, in world space.
///
/// ```
/// use motorcade_ecss::Ray;
///
/// let down = Ray::new([0.0, 5.0, 0.0], [0.0, -10.0, 0.0])?;
/// assert_eq!(down.at(2.0).y, 3.0);
/// # Ok::<(), motorcade_ecss::VolumeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    origin: DVec3,
    direction: DVec3,
    /// A rotation that takes the direction to z.
    ray_from_world: DMat3,
}

impl Ray {
    /// The ray from `origin` along `direction`, which may have any length but zero.
    pub fn new(origin: impl Into<DVec3>, direction: impl Into<DVec3>) -> Result<Self, VolumeError> {
        let origin: DVec3 = origin.into();
        let direction =
            direction.into().try_normalize().filter(|_| origin.is_finite()).ok_or(VolumeError::Ray)?;
        let (x, y) = direction.any_orthonormal_pair();
        Ok(Self { origin, direction, ray_from_world: DMat3::from_cols(x, y, direction).transpose() })
    }

    /// The ray from the near plane of `view` through a `pixel` of a picture of this `size`.
    ///
    /// Pixels count from the top left corner, so the centre of the first is (0.5, 0.5).
    pub fn through_pixel(view: &View, size: [u32; 2], pixel: impl Into<DVec2>) -> Result<Self, VolumeError> {
        let across = (pixel.into() / pixels(size) * 2.0 - 1.0) * DVec2::new(1.0, -1.0);
        let (view_from_clip, world_from_view) =
            (view.clip_from_view(size).inverse(), view.view_from_world().inverse());
        // Depth 0 may be at infinity, so the second point is taken at depth ½.
        let [near, beyond] = [1.0, 0.5].map(|depth| view_from_clip.project_point3(across.extend(depth)));
        Self::new(world_from_view.transform_point3(near), world_from_view.transform_vector3(beyond - near))
    }

    /// The point at this distance from the origin.
    pub fn at(&self, distance: f64) -> DVec3 {
        self.origin + self.direction * distance
    }

    /// The distance at which the ray is first between all three pairs of faces. It errs towards a hit.
    pub(super) fn enters(&self, bounds: &Bounds) -> Option<f64> {
        let Bounds { min, max } =
            Bounds { min: bounds.min - self.origin, max: bounds.max - self.origin }.widened();
        let (mut enter, mut leave) = (0.0, f64::INFINITY);
        for axis in 0..3 {
            // Parallel to two faces, the distances are infinite: of opposite signs only if the ray is between them.
            let [a, b] = [min[axis], max[axis]].map(|face| face / self.direction[axis]);
            (enter, leave) = (a.min(b).max(enter), a.max(b).min(leave));
        }
        (enter <= leave && enter.is_finite()).then_some(enter)
    }

    /// The distance to a triangle, from either side.
    ///
    /// Seen along the ray, each edge makes a signed area with it. The ray is inside if the three agree, and they are
    /// then its barycentric weights. Two triangles get exactly opposite areas for an edge that they share, so no ray
    /// slips between them.
    pub(super) fn meets(&self, triangle: [DVec3; 3]) -> Option<f64> {
        let [a, b, c] = triangle.map(|corner| self.ray_from_world * (corner - self.origin));
        let depths = DVec3::new(a.z, b.z, c.z);
        let [a, b, c] = [a.xy(), b.xy(), c.xy()];
        let areas = DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
        let inside = areas.min_element() >= 0.0 || areas.max_element() <= 0.0;
        let edge_on = areas.element_sum().abs() <= ROUNDING * (a.dot(a) + b.dot(b) + c.dot(c));
        let distance = areas.dot(depths) / areas.element_sum();
        (inside && !edge_on && distance >= 0.0).then_some(distance)
    }
}
