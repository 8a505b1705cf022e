//! Systems that wrap other systems.

use super::{Clock, System};
use crate::hierarchy::system::TransformSystem;
use crate::scene::Scene;
use glam::DAffine3;
use hecs::Entity;
use std::time::{Duration, Instant};

pub(super) fn timed(mut system: impl System, mut report: impl FnMut(Duration)) -> impl System {
    move |scene: &mut Scene, clock: Clock| {
        let start = Instant::now();
        let result = system.run(scene, clock);
        report(start.elapsed());
        result
    }
}

pub(super) fn run_if(
    mut system: impl System,
    mut condition: impl FnMut(&Scene, Clock) -> bool,
) -> impl System {
    move |scene: &mut Scene, clock: Clock| {
        if condition(scene, clock) { system.run(scene, clock) } else { Ok(()) }
    }
}

pub(super) fn checked_against(
    mut system: impl System,
    mut second: TransformSystem,
    tolerance: f64,
) -> impl System {
    move |scene: &mut Scene, clock: Clock| {
        system.run(scene, clock)?;
        scene.update_beside(&mut second);
        for (entity, _) in scene.depth_first(None)? {
            let slot = second.slot(entity).expect("the second system has composed every entity");
            let difference = relative_difference(scene.world(entity)?, second.world(slot)?.into());
            // Put this way round, a NaN fails too.
            let agree = difference <= tolerance;
            if !agree {
                let algebras = [scene.system().algebra(), second.algebra()];
                return Err(Disagreement {
                    entity,
                    path: scene.path_label(entity),
                    algebras,
                    difference,
                    tolerance,
                }
                .into());
            }
        }
        Ok(())
    }
}

fn relative_difference(one: DAffine3, other: DAffine3) -> f64 {
    if !(one.is_finite() && other.is_finite()) {
        return f64::INFINITY;
    }
    let (mut difference, mut size) = (0.0, f64::MIN_POSITIVE);
    for (one, other) in one.to_cols_array().into_iter().zip(other.to_cols_array()) {
        difference = (one - other).abs().max(difference);
        size = size.max(one.abs()).max(other.abs());
    }
    difference / size
}

/// The first entity, depth first, on which [`System::checked_against`] found two algebras to differ.
///
/// ```
/// # use motorcade_ecss::{Algebra, AlgebraSystem, Clock, Disagreement, Name, Precision, Scene, System, update_transforms};
/// # use motorcade_ga::{Transform, pga::Motor};
/// # let mut scene = Scene::new();
/// // The scene composes in f32, which cannot hold a tenth as well as f64 does.
/// scene.spawn_with(None, Motor::from_translation([0.1_f64, 0.0, 0.0]), (Name::from("probe"),))?;
/// let mut checked = update_transforms.checked_against(Algebra::Matrix.system(Precision::F64), 1e-12);
/// let error = checked.run(&mut scene, Clock::default()).unwrap_err();
/// assert_eq!(error.downcast_ref::<Disagreement>().unwrap().path, "probe");
/// # Ok::<(), motorcade_ecss::SceneError>(())
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error(
    "{} and {} differ by {difference:.1e} on {path:?}, and the tolerance is {tolerance:e}",
    algebras[0], algebras[1]
)]
pub struct Disagreement {
    /// The entity.
    pub entity: Entity,
    /// The [labels](Scene::label) down to it, such as `car/body`.
    pub path: String,
    /// The scene's algebra, and the second.
    pub algebras: [&'static str; 2],
    /// The largest difference between its two world matrices, over their largest entry.
    pub difference: f64,
    /// The most that was allowed.
    pub tolerance: f64,
}
