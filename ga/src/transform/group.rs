//! What a representation can hold.

/// The kinds of motion that a representation can hold.
///
/// ```
/// use motorcade_ga::{Dilated, Group, Transform, pga::Motor};
///
/// assert_eq!(Motor::<f32>::GROUP, Group::RIGID);
/// assert_eq!(Dilated::<Motor>::GROUP, Group::SIMILARITY);
/// assert!(Group::SIMILARITY.contains(Group::ROTATION));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Group(u8);

impl Group {
    /// Translations.
    pub const TRANSLATION: Self = Self(1);
    /// Rotations about the origin.
    pub const ROTATION: Self = Self(2);
    /// Uniform scaling about the origin, by any factor but zero. A negative factor mirrors.
    pub const DILATION: Self = Self(4);
    /// Translations and rotations.
    pub const RIGID: Self = Self::TRANSLATION.with(Self::ROTATION);
    /// Rigid motions and dilations.
    pub const SIMILARITY: Self = Self::RIGID.with(Self::DILATION);
    /// Similarities and stretch: non-uniform scale, shear and zero scale.
    pub const AFFINE: Self = Self::SIMILARITY.with(Self(8));

    /// The group of all products of both.
    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether every transform of `other` is also one of `self`.
    // Inlined, it lets a formula drop the steps that its group does not need.
    #[inline(always)]
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}
