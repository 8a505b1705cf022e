//! One scene in every algebra: how far each strays from a more precise walk, and what each costs.

mod accuracy;
mod html;
mod interpolation;
mod reference;
mod report;
mod rows;
mod skinning;
mod timing;

pub use accuracy::Errors;
pub use html::HtmlReport;
pub use interpolation::{InterpolationReport, Interpolations};
pub use report::{AlgebraReport, Report};
pub use skinning::{MethodReport, SkinningReport};
pub use timing::processor;

use crate::ecss::{
    Algebra, AlgebraJob, Instance, Model, Pose, Precision, Representation, Scene, SceneError, Skinning,
    TransformSystem, Tween,
};
use crate::ga::simd::SimdLevel;
use crate::pose::{Moment, pose_at};

/// How many moments of each clip are compared, from its first key to its last.
const MOMENTS_PER_CLIP: usize = 12;

/// A comparison to be run: the five algebras, and any of your own.
///
/// ```
/// use motorcade::prelude::*;
///
/// let report = Comparison::new(Precision::F32).run(&motorcade::builtin::figure())?;
/// assert!(report.disagreeing().is_empty());
/// assert_eq!(report.get("pga").unwrap().multiplies, 53);
/// println!("{report}");
/// # Ok::<(), SceneError>(())
/// ```
pub struct Comparison {
    precision: Precision,
    entrants: Vec<Entrant>,
    moments: Option<Vec<Option<Moment>>>,
    tweens: Vec<Tween>,
    methods: Vec<Skinning>,
}

struct Entrant {
    system: TransformSystem,
    lane_speedup: fn(SimdLevel) -> f64,
}

/// An entrant with its own copy of the model.
struct Runner {
    scene: Scene,
    instance: Instance,
}

impl Runner {
    fn compose(&mut self, pose: &Pose) -> Result<(), SceneError> {
        self.instance.set_pose(&mut self.scene, pose)?;
        self.scene.update();
        Ok(())
    }
}

/// The middle item of each of `count` equal parts.
fn spread_across<T: Copy>(items: &[T], count: usize) -> impl Iterator<Item = T> {
    (0..count).map(move |part| items[(2 * part + 1) * items.len() / (2 * count)])
}

impl Comparison {
    /// The five algebras at `precision`, at rest and across every clip.
    pub fn new(precision: Precision) -> Self {
        struct LaneSpeedup;
        impl AlgebraJob for LaneSpeedup {
            type Output = fn(SimdLevel) -> f64;
            fn run<T: Representation>(self) -> Self::Output {
                timing::lane_speedup::<T>
            }
        }
        let entrant = |algebra: Algebra| Entrant {
            system: algebra.system(precision),
            lane_speedup: algebra.run(precision, LaneSpeedup),
        };
        Self {
            precision,
            entrants: Algebra::ALL.map(entrant).into(),
            moments: None,
            tweens: Tween::all().into(),
            methods: Skinning::all().into(),
        }
    }

    /// Adds a row for your own representation, at the comparison's precision whichever `T` has.
    pub fn with<T: Representation>(mut self) -> Self
    where
        T::With<f32>: Representation,
        T::With<f64>: Representation,
    {
        fn entrant<T: Representation>() -> Entrant {
            Entrant { system: TransformSystem::new::<T>(), lane_speedup: timing::lane_speedup::<T> }
        }
        self.entrants.push(match self.precision {
            Precision::F32 => entrant::<T::With<f32>>(),
            Precision::F64 => entrant::<T::With<f64>>(),
        });
        self
    }

    /// Adds rows for an interpolation of your own.
    pub fn with_tween(mut self, tween: Tween) -> Self {
        self.tweens.push(tween);
        self
    }

    /// Adds a row for your own skinning method.
    pub fn with_skinning(mut self, method: Skinning) -> Self {
        self.methods.push(method);
        self
    }

    /// Compares only these moments. `None` is the rest pose.
    pub fn at(self, moments: impl IntoIterator<Item = Option<Moment>>) -> Self {
        Self { moments: Some(moments.into_iter().collect()), ..self }
    }

    /// Moments spread evenly across one of `model`'s clips.
    pub fn moments_of(model: &Model, clip: usize) -> impl Iterator<Item = Option<Moment>> {
        let (start, end) = model.clips.get(clip).map_or((0.0, 0.0), |clip| clip.span());
        let steps = if end > start { MOMENTS_PER_CLIP } else { 1 };
        (0..steps).map(move |step| {
            Some(Moment { clip, time: start + (end - start) * step as f64 / (MOMENTS_PER_CLIP - 1) as f64 })
        })
    }

    /// Poses `model` at each moment in each algebra, and then times its update at the last.
    pub fn run(self, model: &Model) -> Result<Report, SceneError> {
        let every_clip = || (0..model.clips.len()).flat_map(|clip| Self::moments_of(model, clip));
        let moments = self.moments.unwrap_or_else(|| [None].into_iter().chain(every_clip()).collect());
        let (mut runners, mut lane_speedups) = (vec![], vec![]);
        for Entrant { system, lane_speedup } in self.entrants {
            lane_speedups.push(lane_speedup(system.simd()));
            let mut scene = Scene::with_system(system);
            runners.push(Runner { instance: model.spawn(&mut scene)?, scene });
        }

        let mut accuracy = accuracy::Accuracy::new(model, runners.len());
        for &moment in &moments {
            let pose = pose_at(model, moment)?;
            runners.iter_mut().try_for_each(|runner| runner.compose(&pose))?;
            accuracy.measure(&pose, &runners, self.precision)?;
        }
        let timings = timing::time_updates(&mut runners);

        let rows = runners.iter().zip(timings).zip(lane_speedups).zip(&accuracy.entrants);
        let algebras = rows.map(|(((runner, timing), speedup), measured)| {
            AlgebraReport::new(runner.scene.system(), measured, timing, speedup)
        });
        let mut report =
            Report::new(model, runners[0].scene.system(), &moments, &accuracy, algebras.collect());
        report.interpolations = Interpolations::measure(model, &moments, &self.tweens, self.precision)?;
        report.skinning = skinning::compare(model, &moments, &self.methods, &mut runners[0])?;
        Ok(report)
    }
}
