//! A local transform in an algebra that is chosen at run time.

use glam::DAffine3;
use motorcade_ecss::{Entity, Scene, SceneError};
use motorcade_ga::{
    Algebra, AlgebraJob, AnyTransform, ConvertError, Matrix, Precision, QuatTransform, Representation,
    Transform,
};

/// A value of one of the five algebras, in `f64`. It need not be normalised.
#[derive(Clone, Debug)]
pub(crate) struct Local {
    pub algebra: Algebra,
    value: AnyTransform,
}

struct Read<'a>(&'a Scene, Entity);

impl AlgebraJob for Read<'_> {
    type Output = Result<AnyTransform, SceneError>;

    fn run<T: Representation>(self) -> Self::Output {
        self.0.local_as_written::<T>(self.1).map(AnyTransform::new)
    }
}

struct Convert(Matrix<f64>);

impl AlgebraJob for Convert {
    type Output = Result<AnyTransform, ConvertError>;

    fn run<T: Representation>(self) -> Self::Output {
        self.0.cast::<T::Real>().try_convert::<T>().map(AnyTransform::new)
    }
}

impl Local {
    /// The local transform of `entity` in `algebra`, or what that would lose.
    pub fn read(scene: &Scene, entity: Entity, algebra: Algebra) -> Result<Self, SceneError> {
        if algebra == Algebra::Matrix {
            return Ok(Self::from_affine(Self::affine(scene, entity)?, algebra));
        }
        Ok(Self { algebra, value: algebra.run(Precision::F64, Read(scene, entity))? })
    }

    /// The same in the algebra that it was written in, or as a matrix if that is a user's own.
    pub fn as_written(scene: &Scene, entity: Entity) -> Result<Self, SceneError> {
        Self::read(scene, entity, scene.written_in(entity)?.parse().unwrap_or(Algebra::Matrix))
    }

    /// The local transform of `entity` as a matrix. A similarity goes by its parts, because `f32`'s
    /// rounding would look like a stretch in `f64`.
    pub fn affine(scene: &Scene, entity: Entity) -> Result<DAffine3, SceneError> {
        let similarity = scene.local::<QuatTransform<f64>>(entity);
        similarity.map(|local| local.to_matrix()).or_else(|_| scene.local(entity)).map(Into::into)
    }

    /// `affine` in the `preferred` algebra, or as a matrix if only that can hold it.
    pub fn from_affine(affine: DAffine3, preferred: Algebra) -> Self {
        let held_by = |algebra: Algebra| {
            algebra.run(Precision::F64, Convert(affine.into())).map(|value| Self { algebra, value })
        };
        held_by(preferred).or_else(|_| held_by(Algebra::Matrix)).expect("a matrix converts to itself")
    }

    pub fn write(&self, scene: &mut Scene, entity: Entity) -> Result<(), SceneError> {
        scene.set_local_any(entity, &self.value)
    }

    /// Each term with its name, as a textbook would write them.
    pub fn terms(&self) -> Vec<(String, f64)> {
        self.value.terms()
    }

    /// This value with one of its terms replaced.
    ///
    /// A term is not always a stored coefficient: CGA keeps sums and differences. But term k is always
    /// rₖ · c for the coefficients c, and the rₖ are orthogonal. So adding δ rₖ / |rₖ|² to c adds δ to
    /// term k, and nothing to the others.
    pub fn with_term(&self, index: usize, term: f64) -> Self {
        let basis = |one: usize| self.value.map_coefficients(|at, _| f64::from(at == one));
        let row: Vec<f64> =
            (0..self.value.coefficients().len()).map(|one| basis(one).terms()[index].1).collect();
        let (old, size) = (self.terms()[index].1, row.iter().map(|r| r * r).sum::<f64>());
        let value = self.value.map_coefficients(|at, c| (c - old * row[at] / size) + term * row[at] / size);
        Self { value, ..*self }
    }

    /// The nearest valid value, unless this is one already, as far as `f32` can tell.
    pub fn normalized(&self) -> Option<Self> {
        let value = self.value.normalize();
        let (new, old) = (value.coefficients(), self.value.coefficients());
        let size = new.iter().fold(1.0, |size: f64, number| size.max(number.abs()));
        let differs = new.iter().zip(&old).any(|(a, b)| (a - b).abs() > 1e-5 * size);
        differs.then_some(Self { value, ..*self })
    }
}
