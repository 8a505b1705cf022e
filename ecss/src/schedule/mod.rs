//! Users' systems, and the schedule that runs them in order.

mod decorators;

pub use decorators::Disagreement;

use crate::hierarchy::system::TransformSystem;
use crate::scene::Scene;
use std::error::Error;
use std::time::Duration;

/// What a [`System`] returns. `?` turns any error into this one.
///
/// ```
/// use motorcade_ecss::{Clock, Scene, SystemResult};
///
/// fn tow(scene: &mut Scene, _: Clock) -> SystemResult {
///     Ok(scene.despawn(scene.find("car")?)?)
/// }
/// assert!(tow(&mut Scene::new(), Clock::default()).is_err());
/// ```
pub type SystemResult = Result<(), Box<dyn Error + Send + Sync>>;

/// Where a [`Schedule`] has got to. Times are in seconds.
///
/// ```
/// use motorcade_ecss::{Clock, Scene, Schedule};
///
/// let mut schedule = Schedule::new();
/// schedule.run(&mut Scene::new(), 3, 0.5)?;
/// assert_eq!(schedule.clock(), Clock { frame: 3, time: 1.5, delta: 0.5 });
/// # Ok::<(), motorcade_ecss::ScheduleError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Clock {
    /// How many steps have begun, so 1 during the first.
    pub frame: u64,
    /// The time that this step brings the scene to.
    pub time: f64,
    /// The length of this step.
    pub delta: f64,
}

/// Work that is done on a scene at every step. A function of a scene and a [`Clock`] is one.
///
/// Its other methods are decorators: each wraps a system and is a system, so they stack.
///
/// ```
/// use motorcade_ecss::{Clock, Entity, Scene, Schedule, System, SystemResult};
/// use motorcade_ga::{Transform, pga::Rotor};
///
/// struct Spin(Entity);
///
/// impl System for Spin {
///     fn run(&mut self, scene: &mut Scene, clock: Clock) -> SystemResult {
///         Ok(scene.set_local(self.0, Rotor::from_axis_angle([0.0, 1.0, 0.0], clock.time))?)
///     }
/// }
///
/// let mut scene = Scene::new();
/// let top = scene.spawn(Rotor::<f64>::identity())?;
/// let spin = Spin(top).timed(|took| println!("{took:?}")).run_if(|_, clock| clock.time < 10.0);
/// Schedule::new().add("spin", spin).step(&mut scene, 0.1)?;
/// assert_eq!(scene.local(top), Ok(Rotor::from_axis_angle([0.0, 1.0, 0.0], 0.1_f64)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait System {
    /// Does one step's work.
    fn run(&mut self, scene: &mut Scene, clock: Clock) -> SystemResult;

    /// Tells `report` how long each run takes.
    fn timed(self, report: impl FnMut(Duration)) -> impl System
    where
        Self: Sized,
    {
        decorators::timed(self, report)
    }

    /// Runs only at the steps where `condition` holds.
    fn run_if(self, condition: impl FnMut(&Scene, Clock) -> bool) -> impl System
    where
        Self: Sized,
    {
        decorators::run_if(self, condition)
    }

    /// After each run, updates the scene and composes all of it again with `second`. It fails with a
    /// [`Disagreement`] if two world matrices differ by more than `tolerance` times their largest entry.
    fn checked_against(self, second: TransformSystem, tolerance: f64) -> impl System
    where
        Self: Sized,
    {
        decorators::checked_against(self, second, tolerance)
    }
}

impl<F: FnMut(&mut Scene, Clock) -> SystemResult> System for F {
    fn run(&mut self, scene: &mut Scene, clock: Clock) -> SystemResult {
        self(scene, clock)
    }
}

/// The system that brings world transforms up to date, with [`Scene::update`].
pub fn update_transforms(scene: &mut Scene, _: Clock) -> SystemResult {
    scene.update();
    Ok(())
}

/// Named systems, which run in the order they were added. They may borrow for `'a`.
///
/// ```
/// use motorcade_ecss::{Clock, Scene, Schedule, update_transforms};
///
/// let (mut scene, mut times) = (Scene::new(), vec![]);
/// let note = |_: &mut Scene, clock: Clock| {
///     times.push(clock.time);
///     Ok(())
/// };
/// Schedule::new().add("note", note).add("transforms", update_transforms).run(&mut scene, 3, 0.5)?;
/// assert_eq!(times, [0.5, 1.0, 1.5]);
/// # Ok::<(), motorcade_ecss::ScheduleError>(())
/// ```
#[derive(Default)]
pub struct Schedule<'a> {
    systems: Vec<(String, Box<dyn System + 'a>)>,
    clock: Clock,
}

impl<'a> Schedule<'a> {
    /// A schedule with no systems, at time zero.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a system after the others. Errors call it `name`.
    pub fn add(&mut self, name: impl Into<String>, system: impl System + 'a) -> &mut Self {
        self.systems.push((name.into(), Box::new(system)));
        self
    }

    /// Whether it has no systems.
    pub fn is_empty(&self) -> bool {
        self.systems.is_empty()
    }

    /// The clock at the last step.
    pub fn clock(&self) -> Clock {
        self.clock
    }

    /// Moves the clock on by `delta` seconds, and runs each system until one fails.
    pub fn step(&mut self, scene: &mut Scene, delta: f64) -> Result<(), ScheduleError> {
        let clock = Clock { frame: self.clock.frame + 1, time: self.clock.time + delta, delta };
        if delta < 0.0 || !clock.time.is_finite() {
            return Err(ScheduleError::Step(delta));
        }
        self.clock = clock;
        self.systems.iter_mut().try_for_each(|(name, system)| {
            let failed = |source| ScheduleError::System { name: name.clone(), frame: clock.frame, source };
            system.run(scene, clock).map_err(failed)
        })
    }

    /// Takes `steps` steps of `delta` seconds each.
    pub fn run(&mut self, scene: &mut Scene, steps: usize, delta: f64) -> Result<(), ScheduleError> {
        (0..steps).try_for_each(|_| self.step(scene, delta))
    }
}

/// Why a [`Schedule`] stopped.
///
/// ```
/// use motorcade_ecss::{Clock, Scene, Schedule};
///
/// let stall = |_: &mut Scene, _: Clock| Err("out of fuel".into());
/// let error = Schedule::new().add("drive", stall).step(&mut Scene::new(), 0.1).unwrap_err();
/// assert_eq!(error.to_string(), r#"system "drive" failed on frame 1"#);
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ScheduleError {
    /// A system failed. Those before it have run, and those after it have not.
    #[error("system {name:?} failed on frame {frame}")]
    System {
        /// The name it was added under.
        name: String,
        /// The clock's frame.
        frame: u64,
        /// The system's own error.
        source: Box<dyn Error + Send + Sync>,
    },
    /// Time would run backwards, or off the end. Nothing has run.
    #[error("cannot step by {0} seconds: a step must be finite and not negative")]
    Step(f64),
}
