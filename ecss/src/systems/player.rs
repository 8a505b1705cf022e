//! One character's clips over time: cross-fades, and layers over them.

use crate::error::SceneError;
use crate::hierarchy::locals::{ColumnWriter, WriterBlocks};
use crate::instance::Instance;
use crate::scene::Scene;
use crate::schedule::{Clock, System, SystemResult};
use hecs::Entity;
use motorcade_ga::simd::SimdLevel;
use motorcade_ga::{Float, Precision};
use motorcade_model::{Model, ModelError, Pose, Skeleton};
use motorcade_motion::mocap::inertialized;
use motorcade_motion::{Animation, Easing, Fade, JointLanes, Layers, Mixer, MotionError, Overlay, Tween};
use std::collections::BTreeSet;

/// The [`System`] that animates one copy of a model. It writes only nodes that one of its clips has moved.
///
/// It samples and mixes with one joint in each SIMD lane, at the precision of the scene's transform system.
///
/// ```
/// use motorcade_ecss::{Animation, Clip, Easing, Model, ModelNode, Player, Scene, Schedule, Spawn, update_transforms};
/// use motorcade_ga::{Transform, pga::Translator};
///
/// let model = Model { nodes: vec![ModelNode::default()], ..Model::default() };
/// let stand_at = |x: f64| Clip::default().with_keys(0, [(0.0, Translator::from_translation([x, 0.0, 0.0]))]);
/// let mut scene = Scene::new();
/// let instance = model.spawn(&mut scene)?;
///
/// let mut player = Player::new(&model, instance.clone());
/// player.play(Animation::new(&model, &stand_at(2.0)?)?)?;
/// player.cross_fade(Animation::new(&model, &stand_at(6.0)?)?, 1.0, Easing::Linear)?;
/// Schedule::new().add("animate", player).add("transforms", update_transforms).step(&mut scene, 0.25)?;
/// assert_eq!(scene.world(instance.entities()[0])?.translation.x, 3.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Player {
    /// Layers over whatever is playing, applied in order.
    pub overlays: Vec<Overlay>,
    /// The way from one pose to another, in fades and overlays. Each animation has its own between keys.
    pub tween: Tween,
    instance: Instance,
    /// An unsound model is reported at the first step.
    skeleton: Result<Skeleton, ModelError>,
    rest: Pose,
    fades: Vec<Fade>,
    /// The nodes that were morphed at any step so far, so that they return to rest when their clip has gone.
    morphed: BTreeSet<usize>,
    weights: Vec<f32>,
    joints: Joints,
}

impl Player {
    /// A player for `instance`, which was spawned from `model`, with nothing playing.
    pub fn new(model: &Model, instance: Instance) -> Self {
        Self {
            overlays: vec![],
            tween: Tween::default(),
            instance,
            skeleton: model.skeleton(),
            rest: model.rest_pose(),
            fades: vec![],
            morphed: BTreeSet::new(),
            weights: vec![],
            joints: Joints::Moved(BTreeSet::new()),
        }
    }

    /// Cuts to the start of `animation`.
    pub fn play(&mut self, animation: Animation) -> Result<(), MotionError> {
        self.cross_fade(animation, 0.0, Easing::Linear)
    }

    /// Starts `animation`, and fades it in over `seconds` while what was playing goes on.
    /// A fade that interrupts another starts from the mixture, so nothing jumps.
    pub fn cross_fade(
        &mut self,
        animation: Animation,
        seconds: f64,
        easing: Easing,
    ) -> Result<(), MotionError> {
        animation.check_plays_on(self.instance.outline)?;
        let seconds = MotionError::check_not_negative("a fade's length", seconds)?;
        self.fades.push(Fade { animation, elapsed: 0.0, seconds, easing });
        Ok(())
    }

    /// Cuts to the start of `animation`, and lets the jump in each joint's pose and velocity die away over
    /// `seconds`. What was playing is not sampled again. The transition is baked now, so this call allocates.
    pub fn inertialize(&mut self, animation: Animation, seconds: f64) -> Result<(), MotionError> {
        animation.check_plays_on(self.instance.outline)?;
        self.fades = inertialized(self.layers(), animation, seconds)?.into();
        Ok(())
    }

    /// Moves every clip and fade on by `seconds`, and writes the pose to the scene. A steady step allocates nothing.
    pub fn advance(&mut self, scene: &mut Scene, seconds: f64) -> Result<(), SceneError> {
        MotionError::check_not_negative("a step of time", seconds)?;
        self.check()?;
        self.fades.iter_mut().for_each(|fade| fade.elapsed += seconds);
        self.overlays.iter_mut().for_each(|overlay| overlay.elapsed += seconds);
        if let Some(hidden @ 1..) = self.fades.iter().rposition(Fade::is_over) {
            self.fades.drain(..hidden);
        }
        let Self { overlays, tween, instance, skeleton, rest, fades, morphed, weights, joints } = self;
        let (layers, skeleton) =
            (Layers { fades, overlays, tween }, skeleton.as_ref().map_err(Clone::clone)?);
        layers.morphed().for_each(|node| _ = morphed.insert(node));
        for &node in &*morphed {
            instance
                .change_weights(scene, node, |own| layers.weights(node, &rest.weights[node], own, weights));
        }
        let (precision, level) = (scene.system().precision(), scene.system().simd());
        loop {
            *joints = match (&mut *joints, precision) {
                (Joints::Single(lanes), Precision::F32) if lanes.suits(level) => {
                    return lanes.write(scene, instance, &layers, rest);
                }
                (Joints::Double(lanes), Precision::F64) if lanes.suits(level) => {
                    return lanes.write(scene, instance, &layers, rest);
                }
                (_, Precision::F32) => Joints::Single(InLanes::new(skeleton, &joints.moved(), level)),
                (_, Precision::F64) => Joints::Double(InLanes::new(skeleton, &joints.moved(), level)),
            };
        }
    }

    /// The pose that its clips give now, in `f64`. It is the rest pose while an overlay does not fit the model.
    pub fn pose(&self) -> Pose {
        self.check().map_or_else(|_| self.rest.clone(), |()| self.layers().pose(&self.rest))
    }

    #[inline]
    fn layers(&self) -> Layers<'_> {
        Layers { fades: &self.fades, overlays: &self.overlays, tween: &self.tween }
    }

    #[inline]
    fn check(&self) -> Result<(), MotionError> {
        let model = self.skeleton.as_ref().map_err(Clone::clone)?.outline();
        MotionError::check_outline(model, self.instance.outline)?;
        self.layers().check_plays_on(model)
    }
}

/// What a player keeps of its joints between steps.
enum Joints {
    /// Those that were moved at any step so far.
    Moved(BTreeSet<usize>),
    Single(InLanes<f32>),
    Double(InLanes<f64>),
}

impl Joints {
    fn moved(&self) -> BTreeSet<usize> {
        match self {
            Self::Moved(moved) => moved.clone(),
            Self::Single(lanes) => lanes.mixer.joints(|lanes| lanes.moved).collect(),
            Self::Double(lanes) => lanes.mixer.joints(|lanes| lanes.moved).collect(),
        }
    }
}

/// A clone allocates lanes of its own.
impl Clone for Joints {
    fn clone(&self) -> Self {
        Self::Moved(self.moved())
    }
}

impl std::fmt::Debug for Joints {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.moved().fmt(out)
    }
}

struct InLanes<F: Float> {
    mixer: Mixer<F>,
    width: usize,
    writer: ColumnWriter,
    /// `None` until the mixer has been asked.
    special: Option<SpecialJoints>,
}

/// The joints that need more than their lanes.
struct SpecialJoints {
    /// Those that are mixed one at a time.
    plain: Vec<usize>,
    /// The slots and entities of those that are written as matrices.
    lerped: Vec<(usize, Entity)>,
    /// The slots of those in lanes that may stretch.
    stretched: Vec<usize>,
}

impl<F: Float> InLanes<F> {
    #[cold]
    fn new(skeleton: &Skeleton, moved: &BTreeSet<usize>, level: SimdLevel) -> Self {
        let mut mixer = Mixer::new(skeleton, level);
        mixer.note_moved(|node| moved.contains(&node));
        let writer = ColumnWriter::new(vec![None; mixer.nodes().len()], level);
        Self { mixer, width: level.lanes::<F>(), writer, special: None }
    }

    #[inline]
    fn suits(&self, level: SimdLevel) -> bool {
        self.width == level.lanes::<F>()
    }

    fn write(
        &mut self,
        scene: &mut Scene,
        instance: &Instance,
        layers: &Layers,
        rest: &Pose,
    ) -> Result<(), SceneError> {
        let Self { mixer, width, writer, special } = self;
        if mixer.survey(layers) {
            *special = None;
        }
        let SpecialJoints { plain, lerped, stretched } = special.get_or_insert_with(|| {
            let in_lanes = |lanes: &JointLanes| lanes.moved & !lanes.plain;
            let entity = |slot: usize| instance.entities()[mixer.nodes()[slot] as usize];
            writer.reassign(|slot| {
                (in_lanes(&mixer.blocks()[slot / *width]) >> (slot % *width) & 1 == 1).then(|| entity(slot))
            });
            SpecialJoints {
                plain: mixer.joints(|lanes| lanes.moved & lanes.plain & !lanes.lerped).collect(),
                lerped: mixer.slots(|lanes| lanes.lerped).map(|slot| (slot, entity(slot))).collect(),
                stretched: mixer.slots(|lanes| in_lanes(lanes) & lanes.stretched).collect(),
            }
        });
        // These first, so that a joint has left its lane before that is overwritten.
        for &node in &*plain {
            instance.set_placement(scene, node, &layers.local(node, &rest.locals[node]))?;
        }
        if !lerped.is_empty() {
            let matrices = mixer.lerped(layers);
            for &(slot, entity) in &*lerped {
                if scene.contains(entity) {
                    scene.set_local(entity, matrices[slot])?;
                }
            }
        }
        if mixer.blocks().iter().all(|lanes| lanes.moved & !lanes.plain == 0) {
            return Ok(());
        }
        let WriterBlocks { values, first, .. } = scene.writer_blocks(writer);
        mixer.mix(layers, values, first);
        if !stretched.is_empty() {
            scene.judge_stretch::<F>(writer, stretched.iter().copied());
        }
        Ok(())
    }
}

impl System for Player {
    fn run(&mut self, scene: &mut Scene, clock: Clock) -> SystemResult {
        Ok(self.advance(scene, clock.delta)?)
    }
}
