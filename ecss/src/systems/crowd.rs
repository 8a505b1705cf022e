//! Many characters that share one clip, each at its own time.

use crate::error::SceneError;
use crate::hierarchy::locals::{ColumnWriter, WriterBlocks};
use crate::instance::Instance;
use crate::scene::Scene;
use crate::schedule::{Clock, System, SystemResult};
use motorcade_ga::Float;
use motorcade_ga::Precision;
use motorcade_ga::simd::{MAX_LANES, SimdLevel};
use motorcade_motion::{Animation, MotionError, Scratch, Tables};

/// The [`System`] that plays one [`Animation`] on many copies of a model, with one character in each SIMD lane.
///
/// It samples at the precision of the scene's transform system.
///
/// ```
/// use motorcade_ecss::{Animation, Clip, Crowd, Model, ModelNode, Scene, Spawn};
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
    /// Made at the first step, and again only if the scene's system changes.
    single: Option<InLanes<f32>>,
    double: Option<InLanes<f64>>,
}

impl Crowd {
    /// A crowd with nobody in it.
    pub fn new(animation: Animation) -> Self {
        Self { animation, instances: vec![], times: vec![], single: None, double: None }
    }

    /// Adds a copy of the animation's model, whose own clock reads `time`. Despawning it later does no harm.
    pub fn add(&mut self, instance: Instance, time: f64) -> Result<(), MotionError> {
        self.animation.check_plays_on(instance.outline)?;
        MotionError::check_finite("a character's clock", time)?;
        self.instances.push(instance);
        self.times.push(time);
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
        MotionError::check_finite("a step of time", seconds)?;
        let Self { animation, instances, times, single, double } = self;
        times.iter().try_for_each(|&time| {
            MotionError::check_finite("a character's clock", time + seconds).map(drop)
        })?;
        times.iter_mut().for_each(|time| *time += seconds);
        let level = scene.system().simd();
        match scene.system().precision() {
            Precision::F32 => {
                InLanes::kept(single, animation, level).write(scene, animation, instances, times)?
            }
            Precision::F64 => {
                InLanes::kept(double, animation, level).write(scene, animation, instances, times)?
            }
        }
        for (node, keys) in animation.morphs() {
            for (instance, &time) in instances.iter().zip(&*times) {
                instance
                    .change_weights(scene, *node, |weights| keys.sample(animation.clip_time(time), weights));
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

struct InLanes<F: Float> {
    level: SimdLevel,
    /// Of the nodes that move.
    tables: Tables<F>,
    scratch: Scratch<F>,
    /// For each register's worth of characters, how many it has so far, and a block for each node.
    writers: Vec<(usize, ColumnWriter)>,
}

impl<F: Float> InLanes<F> {
    fn kept<'a>(kept: &'a mut Option<Self>, animation: &Animation, level: SimdLevel) -> &'a mut Self {
        kept.take_if(|kept| kept.level.lanes::<F>() != level.lanes::<F>());
        kept.get_or_insert_with(|| {
            let tables = animation.tables(&Vec::from_iter(animation.moved().map(|node| node as u32)), level);
            Self { level, tables, scratch: Scratch::new(level), writers: vec![] }
        })
    }

    fn write(
        &mut self,
        scene: &mut Scene,
        animation: &Animation,
        instances: &[Instance],
        times: &[f64],
    ) -> Result<(), SceneError> {
        let Self { level, tables, scratch, writers } = self;
        let (width, nodes) = (level.lanes::<F>(), tables.nodes());
        if nodes.is_empty() {
            return Ok(());
        }
        writers.resize_with(instances.len().div_ceil(width), || {
            (0, ColumnWriter::new(vec![None; nodes.len() * width], *level))
        });
        for ((enrolled, writer), (instances, times)) in
            writers.iter_mut().zip(instances.chunks(width).zip(times.chunks(width)))
        {
            if std::mem::replace(enrolled, instances.len()) != instances.len() {
                writer.reassign(|index| {
                    let (slot, instance) = (index / width, instances.get(index % width)?);
                    let is_plain = tables.blocks()[slot / width].plain >> (slot % width) & 1 == 1;
                    (!is_plain).then(|| instance.entities()[nodes[slot] as usize])
                });
            }
            let mut clip_times = [0.0; MAX_LANES];
            clip_times
                .iter_mut()
                .zip(times)
                .for_each(|(clip_time, &time)| *clip_time = animation.clip_time(time));
            let WriterBlocks { values, first, again } = scene.writer_blocks(writer);
            tables.sample_across(&clip_times[..times.len()], again, values, first, scratch);
            let stretched =
                tables.slots(|lanes| lanes.stretched).flat_map(|(slot, _)| slot * width..(slot + 1) * width);
            scene.judge_stretch::<F>(writer, stretched);
            for (_, node) in tables.slots(|lanes| lanes.plain) {
                for (instance, &time) in instances.iter().zip(times) {
                    instance.set_placement(scene, node, &animation.local(node, time).expect("it moves"))?;
                }
            }
        }
        Ok(())
    }
}
