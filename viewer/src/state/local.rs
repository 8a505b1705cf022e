//! A local transform in an algebra that is chosen at run time.

use glam::DAffine3;
use motorcade_ecss::{Entity, Scene, SceneError};
use motorcade_ga::{
    Algebra, AlgebraJob, ConvertError, Float, Matrix, Precision, QuatTransform, Representation, Transform,
};

/// One algebra's coefficients, in `f64`. They need not be normalised.
#[derive(Clone, Debug)]
pub(crate) struct Local {
    pub algebra: Algebra,
    formulas: Formulas,
    coefficients: Vec<f64>,
}

/// What the viewer needs of a representation, with its type erased.
#[derive(Clone, Copy, Debug)]
struct Formulas {
    read: fn(&Scene, Entity) -> Result<Vec<f64>, SceneError>,
    write: fn(&[f64], &mut Scene, Entity) -> Result<(), SceneError>,
    from_matrix: fn(Matrix<f64>) -> Result<Vec<f64>, ConvertError>,
    normalize: fn(&[f64]) -> Vec<f64>,
    terms: fn(&[f64]) -> Vec<(String, f64)>,
}

struct FormulasOf;

impl AlgebraJob for FormulasOf {
    type Output = Formulas;

    fn run<T: Representation>(self) -> Formulas {
        fn value<T: Representation>(coefficients: &[f64]) -> T {
            T::from_fn(|index| Float::from_f64(coefficients[index]))
        }
        fn list<T: Representation>(value: T) -> Vec<f64> {
            (0..T::COUNT).map(|index| value.coefficient(index).to_f64()).collect()
        }
        Formulas {
            read: |scene, entity| scene.local_as_written::<T>(entity).map(list),
            write: |numbers, scene, entity| scene.set_local(entity, value::<T>(numbers)),
            from_matrix: |matrix| matrix.cast::<T::Real>().try_convert::<T>().map(list),
            normalize: |numbers| list(value::<T>(numbers).normalize()),
            terms: |numbers| {
                value::<T>(numbers).terms().into_iter().map(|(name, term)| (name, term.to_f64())).collect()
            },
        }
    }
}

impl Local {
    /// The local transform of `entity` in `algebra`, or what that would lose.
    pub fn read(scene: &Scene, entity: Entity, algebra: Algebra) -> Result<Self, SceneError> {
        if algebra == Algebra::Matrix {
            return Ok(Self::from_affine(Self::affine(scene, entity)?, algebra));
        }
        let formulas = algebra.run(Precision::F64, FormulasOf);
        Ok(Self { algebra, formulas, coefficients: (formulas.read)(scene, entity)? })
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
            let formulas = algebra.run(Precision::F64, FormulasOf);
            (formulas.from_matrix)(affine.into()).map(|coefficients| Self { algebra, formulas, coefficients })
        };
        held_by(preferred).or_else(|_| held_by(Algebra::Matrix)).expect("a matrix converts to itself")
    }

    pub fn write(&self, scene: &mut Scene, entity: Entity) -> Result<(), SceneError> {
        (self.formulas.write)(&self.coefficients, scene, entity)
    }

    /// Each term with its name, as a textbook would write them.
    pub fn terms(&self) -> Vec<(String, f64)> {
        (self.formulas.terms)(&self.coefficients)
    }

    /// This value with one of its terms replaced.
    ///
    /// A term is not always a stored coefficient: CGA keeps sums and differences. But term k is always
    /// rₖ · c for the coefficients c, and the rₖ are orthogonal. So adding δ rₖ / |rₖ|² to c adds δ to
    /// term k, and nothing to the others.
    pub fn with_term(&self, index: usize, value: f64) -> Self {
        let count = self.coefficients.len();
        let term_of = |coefficients: &[f64]| (self.formulas.terms)(coefficients)[index].1;
        let basis = |one: usize| (0..count).map(|at| f64::from(at == one)).collect::<Vec<_>>();
        let row: Vec<f64> = (0..count).map(|one| term_of(&basis(one))).collect();
        let (old, size) = (term_of(&self.coefficients), row.iter().map(|r| r * r).sum::<f64>());
        let moved = |(&c, &r): (&f64, &f64)| (c - old * r / size) + value * r / size;
        Self { coefficients: self.coefficients.iter().zip(&row).map(moved).collect(), ..*self }
    }

    /// The nearest valid value, unless this is one already, as far as `f32` can tell.
    pub fn normalized(&self) -> Option<Self> {
        let coefficients = (self.formulas.normalize)(&self.coefficients);
        let size = coefficients.iter().fold(1.0, |size: f64, number| size.max(number.abs()));
        let differs = coefficients.iter().zip(&self.coefficients).any(|(a, b)| (a - b).abs() > 1e-5 * size);
        differs.then_some(Self { coefficients, ..*self })
    }
}
