//! A transform whose representation is known only at run time.

use crate::error::SceneError;
use crate::scene::Scene;
use hecs::Entity;
use motorcade_ga::Representation;
use motorcade_ga::{
    Coefficients, ConvertError, Dilated, Float, Group, Matrix, Parts, PathError, Transform, pga,
};
use std::any::Any;
use std::fmt;
use std::sync::Arc;

/// A transform in any representation, your own included, exactly as it was given.
///
/// ```
/// use glam::Vec3;
/// use motorcade_ecss::graph::AnyTransform;
/// use motorcade_ga::{DualQuat, Transform, cga};
///
/// let step = AnyTransform::new(DualQuat::from_translation(Vec3::X));
/// assert_eq!(step.algebra(), "dualquat");
/// assert_eq!(step.get(), Ok(cga::Translator::from_translation(Vec3::X)));
/// ```
#[derive(Clone)]
pub struct AnyTransform(Arc<dyn Erased>);

trait Erased: Any + Send + Sync {
    fn algebra(&self) -> &'static str;
    fn group(&self) -> Group;
    fn terms(&self) -> Vec<(String, f64)>;
    fn is_finite(&self) -> bool;
    fn equals(&self, other: &dyn Any) -> bool;
    fn matrix(&self) -> Matrix<f64>;
    fn parts(&self) -> Result<Parts<f64>, ConvertError>;
    fn inverse(&self) -> AnyTransform;
    fn place(&self, scene: &mut Scene, entity: Entity) -> Result<(), SceneError>;
    /// These two use `self` only for its type.
    fn compose(&self, second: &AnyTransform, first: &AnyTransform) -> Result<AnyTransform, ConvertError>;
    fn interpolate(&self, ends: [&AnyTransform; 2], t: f64) -> Result<AnyTransform, NoPath>;
}

#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub(super) enum NoPath {
    End(#[from] ConvertError),
    Between(#[from] PathError),
}

/// Keeps the names of [`Erased`] apart from those of [`Transform`].
struct Held<T>(T);

impl<T: Representation> Erased for Held<T> {
    fn algebra(&self) -> &'static str {
        T::ALGEBRA
    }

    fn group(&self) -> Group {
        T::GROUP
    }

    fn terms(&self) -> Vec<(String, f64)> {
        self.0.cast::<f64>().terms()
    }

    fn is_finite(&self) -> bool {
        self.0.all_finite()
    }

    fn equals(&self, other: &dyn Any) -> bool {
        let same = |other: &Self, index| self.0.coefficient(index) == other.0.coefficient(index);
        other.downcast_ref().is_some_and(|other| (0..T::COUNT).all(|index| same(other, index)))
    }

    fn matrix(&self) -> Matrix<f64> {
        self.0.cast::<f64>().normalize().to_matrix()
    }

    /// Whether it is a similarity is judged at its own precision.
    fn parts(&self) -> Result<Parts<f64>, ConvertError> {
        self.0.try_to_parts().map(|_| self.0.cast::<f64>().normalize().to_parts())
    }

    fn inverse(&self) -> AnyTransform {
        AnyTransform::new(self.0.normalize().inverse())
    }

    fn place(&self, scene: &mut Scene, entity: Entity) -> Result<(), SceneError> {
        scene.set_local(entity, self.0)
    }

    fn compose(&self, second: &AnyTransform, first: &AnyTransform) -> Result<AnyTransform, ConvertError> {
        Ok(AnyTransform::new(second.get::<T>()?.normalize().compose(first.get::<T>()?.normalize())))
    }

    fn interpolate(&self, [from, to]: [&AnyTransform; 2], t: f64) -> Result<AnyTransform, NoPath> {
        let (from, to) = (from.get::<T>()?.normalize(), to.get::<T>()?.normalize());
        Ok(AnyTransform::new(from.try_interpolate(to, Float::from_f64(t))?))
    }
}

impl AnyTransform {
    /// Keeps `transform` as it is.
    pub fn new(transform: impl Representation) -> Self {
        Self(Arc::new(Held(transform)))
    }

    /// The algebra that it is in.
    pub fn algebra(&self) -> &'static str {
        self.0.algebra()
    }

    /// The transform exactly as given if that was as a `T`, and otherwise converted.
    pub fn get<T: Representation>(&self) -> Result<T, ConvertError> {
        if let Some(&Held(exact)) = (&*self.0 as &dyn Any).downcast_ref() {
            Ok(exact)
        } else if T::GROUP == Group::AFFINE {
            self.0.matrix().cast::<T::Real>().try_convert()
        } else {
            T::try_from_parts(self.0.parts()?.map_coefficients(Float::from_f64))
        }
    }

    pub(super) fn is_finite(&self) -> bool {
        self.0.is_finite()
    }

    pub(super) fn inverse(&self) -> Self {
        self.0.inverse()
    }

    pub(super) fn compose(&self, first: &Self) -> Result<Self, ConvertError> {
        self.host(first).0.compose(self, first)
    }

    pub(super) fn interpolate(&self, to: &Self, t: f64) -> Result<Self, NoPath> {
        self.host(to).0.interpolate([self, to], t)
    }

    pub(super) fn place(&self, scene: &mut Scene, entity: Entity) -> Result<(), SceneError> {
        self.0.place(scene, entity)
    }

    /// A transform whose type holds both: one of the two if it can, or else a PGA motor.
    fn host(&self, other: &Self) -> Self {
        let both = self.0.group().with(other.0.group());
        match [self, other].into_iter().find(|host| host.0.group().contains(both)) {
            Some(host) => host.clone(),
            None if both == Group::RIGID => Self::new(pga::Motor::<f64>::identity()),
            None => Self::new(Dilated::<pga::Motor<f64>>::identity()),
        }
    }
}

/// The same representation, with the same coefficients.
impl PartialEq for AnyTransform {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(&*other.0)
    }
}

impl fmt::Debug for AnyTransform {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} ", self.algebra())?;
        out.debug_map().entries(self.0.terms()).finish()
    }
}
