//! Many characters that share one clip, each at its own time.

mod kernel;
mod pieces;
mod tables;

use super::{Animation, ClipError, check};
use crate::sample::sample_weights;
use crate::scene::Troupe;
use crate::{Clock, Instance, Precision, Scene, SceneError, System, SystemResult};
use kernel::Tables;
use motorcade_ga::Float;
use motorcade_ga::simd::SimdLevel;

/// The [`System`] that plays one [`Animation`] on many copies of a model, with one character in each SIMD lane.
///
/// It samples at the precision of the scene's transform system. Lanes follow the file's own interpolation,
/// for nodes that stay similarities. Any other node or [`Tween`](super::Tween) is sampled one character at a time.
///
/// ```
/// use motorcade_ecss::{Animation, Clip, Crowd, Model, ModelNode, Scene};
/// use motorcade_ga::{Transform, pga::Translator};
///
/// let height = |y: f32| Translator::from_translation([0.0, y, 0.0]);
/// let hop = Clip::named("hop").with_keys(0, [(0.0, height(0.0)), (0.5, height(1.0)), (1.0, height(0.0))])?;
/// let model = Model { nodes: vec![ModelNode::default()], ..Model::default() };
///
/// let mut scene = Scene::new();
/// let mut crowd = Crowd::new(Animation::new(&model, &hop)?.looped());
/// for character in 0..1000 {
///     crowd.add(model.spawn(&mut scene)?, f64::from(character) / 8.0)?;
/// }
/// crowd.advance(&mut scene, 0.25)?;
/// scene.update();
/// assert_eq!(scene.world(crowd.instances()[1].entities()[0])?.translation.y, 0.75);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Crowd {
    animation: Animation,
    instances: Vec<Instance>,
    times: Vec<f64>,
    /// The same times after looping and easing.
    clip_times: Vec<f64>,
    /// Made at the first step after the crowd or the scene's system changes.
    plan: Option<Plan>,
}

impl Crowd {
    /// A crowd with nobody in it.
    pub fn new(animation: Animation) -> Self {
        Self { animation, instances: vec![], times: vec![], clip_times: vec![], plan: None }
    }

    /// Adds a copy of the animation's model, whose own clock reads `time`. Despawning it later does no harm.
    pub fn add(&mut self, instance: Instance, time: f64) -> Result<(), ClipError> {
        self.animation.check_plays_on(instance.entities().len())?;
        check::finite("a character's clock", time)?;
        self.instances.push(instance);
        self.times.push(time);
        self.plan = None;
        Ok(())
    }

    /// The characters, in the order they were added.
    pub fn instances(&self) -> &[Instance] {
        &self.instances
    }

    /// Each character's clock, in seconds. Change one to make its character jump, hurry or wait.
    pub fn times_mut(&mut self) -> &mut [f64] {
        &mut self.times
    }

    /// Moves every clock on by `seconds`, and writes the nodes that the clip animates. A steady step allocates nothing.
    pub fn advance(&mut self, scene: &mut Scene, seconds: f64) -> Result<(), SceneError> {
        check::finite("a step of time", seconds)?;
        let Self { animation, instances, times, clip_times, plan } = self;
        times.iter_mut().for_each(|time| *time += seconds);
        clip_times.clear();
        clip_times.extend(times.iter().map(|&time| animation.timing.clip_time(time)));

        plan.take_if(|plan| plan.made_for != Plan::key(scene));
        let plan = plan.get_or_insert_with(|| Plan::new(animation, instances, scene));
        plan.lanes.write(scene, clip_times)?;
        for moving in plan.awkward.iter().map(|&index| &animation.moving[index]) {
            for (instance, &time) in instances.iter().zip(&*clip_times) {
                instance.set_placement(scene, moving.node, &moving.at(time, &animation.tween))?;
            }
        }
        for (node, keys) in animation.morphing.iter() {
            for (instance, &time) in instances.iter().zip(&*clip_times) {
                instance.change_weights(scene, *node, |weights| sample_weights(keys, time, weights));
            }
        }
        Ok(())
    }
}

impl System for Crowd {
    fn run(&mut self, scene: &mut Scene, clock: Clock) -> SystemResult {
        Ok(self.advance(scene, clock.delta)?)
    }
}

/// What is sampled in lanes, and what is not.
struct Plan {
    made_for: (Precision, &'static str),
    lanes: Box<dyn WriteLanes>,
    /// Indices into the animation's moving nodes, of those that lanes cannot sample.
    awkward: Vec<usize>,
}

impl Plan {
    fn key(scene: &Scene) -> (Precision, &'static str) {
        (scene.system().precision(), scene.system().simd().name())
    }

    fn new(animation: &Animation, instances: &[Instance], scene: &Scene) -> Self {
        match scene.system().precision() {
            Precision::F32 => Self::over::<f32>(animation, instances, scene),
            Precision::F64 => Self::over::<f64>(animation, instances, scene),
        }
    }

    fn over<F: Float>(animation: &Animation, instances: &[Instance], scene: &Scene) -> Self {
        let (moving, level) = (&animation.moving, scene.system().simd());
        let (tables, fitted) = tables::build::<F>(if animation.tween.is_file() { moving } else { &[] });
        let (in_lanes, awkward): (Vec<usize>, _) =
            (0..moving.len()).partition(|&index| fitted.get(index) == Some(&true));

        let (mut entities, width) = (vec![], level.lanes::<F>());
        for group in instances.chunks(width) {
            for node in in_lanes.iter().map(|&index| moving[index].node) {
                entities.extend((0..width).map(|lane| Some(group.get(lane)?.entities()[node])));
            }
        }
        let lanes = Box::new(InLanes { level, tables, troupe: Troupe::new(entities, level) });
        Self { made_for: Self::key(scene), lanes, awkward }
    }
}

/// [`InLanes`] with its precision erased.
trait WriteLanes: Send + Sync {
    fn write(&mut self, scene: &mut Scene, times: &[f64]) -> Result<(), SceneError>;
}

struct InLanes<F> {
    level: SimdLevel,
    tables: Tables<F>,
    /// For each group of characters, for each node, one entity a lane.
    troupe: Troupe<F>,
}

impl<F: Float> WriteLanes for InLanes<F> {
    fn write(&mut self, scene: &mut Scene, times: &[f64]) -> Result<(), SceneError> {
        let (nodes, width) = (&self.tables.nodes, self.level.lanes::<F>());
        let locals = scene.troupe_locals(&mut self.troupe, |index| nodes[index / width % nodes.len()])?;
        kernel::sample(self.level, &self.tables, times, locals);
        Ok(())
    }
}
