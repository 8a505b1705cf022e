//! A local transform as a clip moves it, over any kind of number.

use motorcade_ga::{Coefficients, Group, Matrix, Parts, Quaternion, Real, Transform, Vector, coefficients};

coefficients! {
    /// Scale, then rotate, then translate: what clips are sampled into and mixed as.
    ///
    /// ```
    /// use motorcade_motion::Trs;
    ///
    /// let stretch = Trs { scale: [2.0, 1.0, 1.0].into(), ..Trs::identity(0.0_f32) };
    /// assert_eq!(stretch.to_matrix().to_string(), "[2, 0, 0, 0] [0, 1, 0, 0] [0, 0, 1, 0]");
    /// ```
    pub struct Trs<R> {
        /// A unit quaternion.
        pub rotation: Quaternion<R>,
        /// Where the origin lands.
        pub translation: Vector<R>,
        /// The scale along each axis.
        pub scale: Vector<R>,
    }
}

impl<R: Real> Trs<R> {
    /// The transform that moves nothing. `like` is any number of the right type.
    #[inline(always)]
    pub fn identity(like: R) -> Self {
        Self::from_parts(Parts::identity(like))
    }

    /// The same similarity.
    #[inline(always)]
    pub fn from_parts(Parts { rotation, translation, scale }: Parts<R>) -> Self {
        Self { rotation, translation, scale: Vector::splat(scale) }
    }

    /// The same transform, if its scale is uniform.
    #[inline(always)]
    pub fn to_parts(self) -> Parts<R> {
        Parts { rotation: self.rotation, translation: self.translation, scale: self.scale.x }
    }

    /// The same transform, whatever its scale.
    #[inline(always)]
    pub fn to_matrix(self) -> Matrix<R> {
        let ([x, y, z], scale) = (self.rotation.to_matrix().axes(), self.scale);
        Matrix::from_axes([x * scale.x, y * scale.y, z * scale.z], self.translation)
    }

    /// The same transform in an algebra. Unless `T` is affine, the scale must be uniform.
    #[inline(always)]
    pub fn convert<T: Transform<Real = R>>(self) -> T {
        if T::GROUP == Group::AFFINE {
            T::from_matrix(self.to_matrix())
        } else {
            T::from_parts(self.to_parts())
        }
    }

    /// Slerps the rotation, and blends the translation and scale linearly.
    #[inline(always)]
    pub fn interpolate(self, to: Self, t: R) -> Self {
        Self {
            rotation: self.rotation.interpolate(to.rotation, t),
            translation: self.translation.plus_scaled(to.translation - self.translation, t),
            scale: self.scale.plus_scaled(to.scale - self.scale, t),
        }
    }
}
