//! The space that a camera sees.

use super::bounds::Bounds;
use super::error::VolumeError;
use glam::{DMat4, DVec3, DVec4};

/// The six planes around what a camera sees.
///
/// ```
/// use glam::{DMat4, DVec3};
/// use motorcade_ecss::{Bounds, Frustum};
///
/// let clip_space = Frustum::new(DMat4::IDENTITY)?;
/// assert!(clip_space.overlaps(&Bounds { min: DVec3::ZERO, max: DVec3::splat(5.0) }));
/// assert!(!clip_space.overlaps(&Bounds { min: DVec3::splat(2.0), max: DVec3::splat(5.0) }));
/// # Ok::<(), motorcade_ecss::VolumeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frustum {
    /// Each is the (a, b, c, d) for which a x + b y + c z + d ≥ 0 inside.
    planes: [DVec4; 6],
}

impl Frustum {
    /// The points that a view-projection matrix takes to −w ≤ x ≤ w, −w ≤ y ≤ w and 0 ≤ z ≤ w.
    ///
    /// Depth may run either way, and there need be no far plane.
    pub fn new(clip_from_world: DMat4) -> Result<Self, VolumeError> {
        // A clip coordinate is a row times the point, so each inequality is a plane. A far plane at infinity
        // comes out as (0, 0, 0, d), which every point is inside.
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| clip_from_world.row(row));
        let planes = [w + x, w - x, w + y, w - y, z, w - z];
        clip_from_world.is_finite().then_some(Self { planes }).ok_or(VolumeError::Frustum)
    }

    /// Whether no one plane has all of `bounds` outside it.
    ///
    /// This holds for every box in view, and for a few that lie just outside an edge of the frustum.
    #[inline]
    pub fn overlaps(&self, bounds: &Bounds) -> bool {
        self.each_plane_admits_a_corner(bounds.max, bounds.min)
    }

    pub(super) fn contains(&self, bounds: &Bounds) -> bool {
        self.each_plane_admits_a_corner(bounds.min, bounds.max)
    }

    /// The corner has the coordinates of `along` where a plane's normal is positive, and elsewhere of `against`.
    #[inline]
    fn each_plane_admits_a_corner(&self, along: DVec3, against: DVec3) -> bool {
        self.planes.iter().all(|plane| {
            let normal = plane.truncate();
            normal.dot(DVec3::select(normal.cmpge(DVec3::ZERO), along, against)) + plane.w >= 0.0
        })
    }
}
