//! Axis-aligned boxes.

use glam::{DAffine3, DVec3};

/// A fraction of a quantity that is well above the rounding of `f64`, and well below anything in an `f32` mesh.
pub(super) const ROUNDING: f64 = 1e-12;

/// An axis-aligned box, its faces included.
///
/// ```
/// use glam::DVec3;
/// use motorcade_ecss::Bounds;
///
/// let room = Bounds { min: DVec3::ZERO, max: DVec3::splat(4.0) };
/// let door = Bounds { min: DVec3::new(3.9, 0.0, 1.0), max: DVec3::new(4.1, 2.0, 2.0) };
/// assert!(room.overlaps(&door) && !room.contains(&door));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The corner with the least coordinates.
    pub min: DVec3,
    /// The corner with the greatest coordinates.
    pub max: DVec3,
}

impl Bounds {
    /// The box around nothing, which a union ignores.
    pub(crate) const EMPTY: Self = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };

    /// Whether the two boxes share a point.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    /// Whether all of `other` is in this box.
    #[inline]
    pub fn contains(&self, other: &Self) -> bool {
        self.min.cmple(other.min).all() && other.max.cmple(self.max).all()
    }

    pub(crate) fn around(points: impl IntoIterator<Item = DVec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, Self::including)
    }

    pub(crate) fn including(self, point: DVec3) -> Self {
        self.union(Self { min: point, max: point })
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// `None` for [`Self::EMPTY`].
    pub(crate) fn occupied(self) -> Option<Self> {
        (self.min.x <= self.max.x).then_some(self)
    }

    /// This box, which must not be empty, with room for rounding errors.
    pub(super) fn widened(self) -> Self {
        let slack = ROUNDING * self.min.abs().max(self.max.abs()).max_element();
        Self { min: self.min - slack, max: self.max + slack }
    }

    /// The box around `scale` times each point, axis by axis.
    pub(super) fn scaled(self, scale: DVec3) -> Self {
        let (a, b) = (self.min * scale, self.max * scale);
        Self { min: a.min(b), max: a.max(b) }
    }

    /// The box around every sum of a point of this box and a point of `other`.
    pub(super) fn plus(self, other: Self) -> Self {
        Self { min: self.min + other.min, max: self.max + other.max }
    }

    /// The box around the image of this one, which must not be empty.
    ///
    /// A point lands at x X + y Y + z Z + T, and each term is bounded by itself. The sum has the order of
    /// `transform_point3`, so no point is rounded out of the box.
    pub(crate) fn transformed(self, transform: &DAffine3) -> Self {
        let term = |axis: usize| {
            let range = Self { min: DVec3::splat(self.min[axis]), max: DVec3::splat(self.max[axis]) };
            range.scaled(transform.matrix3.col(axis))
        };
        term(0)
            .plus(term(1))
            .plus(term(2))
            .plus(Self { min: transform.translation, max: transform.translation })
    }
}
