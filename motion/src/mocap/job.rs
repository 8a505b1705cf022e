//! Running the tools in an algebra that is chosen at run time.

use crate::error::MotionError;
use motorcade_ga::{Algebra, AlgebraJob, Matrix, Precision, Representation};

/// Work on takes that is written once for every algebra.
///
/// ```
/// # use motorcade_ga::{Dilated, pga::Motor};
/// # use motorcade_model::Model;
/// # use motorcade_motion::mocap::*;
/// # let model = Model::from_bytes("walk.bvh", include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/mocap/step.bvh")), [])?;
/// use motorcade_ga::{Algebra, Representation};
/// use motorcade_motion::MotionError;
///
/// struct Length<'a>(&'a Model);
///
/// impl TakeJob for Length<'_> {
///     type Output = f64;
///     fn run<T: Representation>(&self) -> Result<f64, MotionError> {
///         Ok(Take::<T>::of_clip(self.0, &self.0.clips[0])?.duration())
///     }
/// }
/// assert_eq!(Length(&model).run_in(Algebra::Cga)?, (1.0, Algebra::Cga));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait TakeJob: Sized {
    /// What it gives.
    type Output;

    /// Does the work in `T`.
    fn run<T: Representation>(&self) -> Result<Self::Output, MotionError>;

    /// Does the work in `algebra` over `f64`, or in matrices if a joint has a scale that only they hold.
    /// It says which.
    fn run_in(&self, algebra: Algebra) -> Result<(Self::Output, Algebra), MotionError> {
        struct InDouble<'a, Job>(&'a Job);
        impl<Job: TakeJob> AlgebraJob for InDouble<'_, Job> {
            type Output = Result<Job::Output, MotionError>;
            fn run<T: Representation>(self) -> Self::Output {
                // The constant keeps the job from being compiled for `f32` too.
                if const { size_of::<T::Real>() == size_of::<f64>() } {
                    self.0.run::<T>()
                } else {
                    unreachable!("it is run in f64")
                }
            }
        }
        match algebra.run(Precision::F64, InDouble(self)) {
            Err(MotionError::Stretched(_)) => Ok((self.run::<Matrix<f64>>()?, Algebra::Matrix)),
            outcome => Ok((outcome?, algebra)),
        }
    }
}
