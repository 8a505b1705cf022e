//! A clip that is ready to play.

pub(crate) mod sampling;
pub(crate) mod timing;

use crate::compose::Plan;
use crate::error::MotionError;
use crate::sample::Tables;
use crate::sample::moving::MovingNode;
use crate::tween::Tween;
use motorcade_ga::Float;
use motorcade_ga::simd::SimdLevel;
use motorcade_model::{Channel, Clip, ClipError, Keys, Model, Outline, Placement, Pose, Skeleton, Track};
use std::any::Any;
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};
use timing::{Easing, Repeat, Timing};

/// A [`Clip`] that has been checked against its model, with the way to play it. Cloning one is cheap.
///
/// ```
/// use motorcade_model::{Clip, Model, ModelNode};
/// use motorcade_motion::Animation;
/// use motorcade_ga::{Path, Transform, pga::Motor};
///
/// // A door swings about a hinge one unit away.
/// let hinge = Motor::from_translation([1.0, 0.0, 0.0]);
/// let door = |radians: f64| hinge * Motor::from_axis_angle([0.0, 1.0, 0.0], radians) * hinge.inverse();
/// let clip = Clip::named("open").with_keys(0, [(0.0, door(0.0)), (1.0, door(2.0))])?;
///
/// let model = Model { nodes: vec![ModelNode::default()], ..Model::default() };
/// let mut pose = model.rest_pose();
/// Animation::new(&model, &clip)?.with_tween(Path::Screw).looped().sample(3.5, &mut pose);
/// assert!(pose.locals[0].to_affine().abs_diff_eq(door(1.0).to_matrix().into(), 1e-6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Animation {
    pub(crate) name: Option<Arc<str>>,
    /// In the order of the model's nodes.
    pub(crate) moving: Arc<[MovingNode]>,
    pub(crate) morphing: Arc<[(usize, Keys<f32>)]>,
    pub(crate) skeleton: Skeleton,
    pub(crate) timing: Timing,
    pub(crate) tween: Tween,
    /// Made when first played, and shared by all clones.
    tables: Arc<KeptTables>,
}

/// The whole skeleton's tables, at each precision and for each power of two of lanes.
#[derive(Default)]
struct KeptTables([OnceLock<Tables<f32>>; 5], [OnceLock<Tables<f64>>; 5]);

impl std::fmt::Debug for KeptTables {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("KeptTables").finish_non_exhaustive()
    }
}

impl Animation {
    /// Plays `clip` on `model` as glTF says: once, on the file's own clock and with its own interpolation.
    ///
    /// A clip from another file is played by its joints' names, or refused: see [`Clip::bound_to`].
    pub fn new(model: &Model, clip: &Clip) -> Result<Self, MotionError> {
        Self::of_bound(model.skeleton()?, &*model.bind(clip)?)
    }

    /// The same on a skeleton. This takes no time for the joints that the clip does not move.
    pub fn on(skeleton: &Skeleton, clip: &Clip) -> Result<Self, MotionError> {
        Self::of_bound(skeleton.clone(), &*clip.bound_to(skeleton)?)
    }

    /// [`new`](Self::new) for many clips of one model, whose [`skeleton`](Model::skeleton) is then read once.
    /// Unlike [`on`](Self::on), it keeps the model's own clips on nodes that were renamed or moved after loading.
    pub fn of_model(model: &Model, skeleton: &Skeleton, clip: &Clip) -> Result<Self, MotionError> {
        Self::of_bound(skeleton.clone(), &*model.bind(clip)?)
    }

    fn of_bound(skeleton: Skeleton, clip: &Clip) -> Result<Self, MotionError> {
        clip.validate(skeleton.len())?;
        let (mut moving, mut morphing) = (BTreeMap::new(), BTreeMap::new());
        for &Channel { node, ref track } in &clip.channels {
            let rest = skeleton.rest()[node];
            match track {
                Track::Weights(keys) => _ = morphing.insert(node, keys.clone()),
                _ if rest.trs().is_none() => return Err(ClipError::NoParts(node).into()),
                _ => moving.entry(node).or_insert_with(|| MovingNode::new(node, rest)).set(track.clone()),
            }
        }
        Ok(Self {
            name: clip.name.as_deref().map(Arc::from),
            moving: moving.into_values().collect(),
            morphing: morphing.into_iter().collect(),
            skeleton,
            timing: Timing::once(clip.span()),
            tween: Tween::default(),
            tables: Arc::default(),
        })
    }

    /// Goes from key to key by `tween`, which may be a [`Path`](motorcade_ga::Path).
    pub fn with_tween(self, tween: impl Into<Tween>) -> Self {
        Self { tween: tween.into(), tables: Arc::default(), ..self }
    }

    /// Starts again after the last key.
    pub fn looped(self) -> Self {
        self.with_repeat(Repeat::Loop)
    }

    /// Says what happens beyond the first and last keys.
    pub fn with_repeat(self, repeat: Repeat) -> Self {
        Self { timing: Timing { repeat, ..self.timing }, ..self }
    }

    /// Runs this many times as fast, counting from the first key. A loop with a negative speed runs backwards.
    pub fn with_speed(self, speed: f64) -> Self {
        Self { timing: Timing { speed, ..self.timing }, ..self }
    }

    /// Eases each pass from the first key to the last.
    pub fn with_easing(self, easing: Easing) -> Self {
        Self { timing: Timing { easing, ..self.timing }, ..self }
    }

    /// The times of the clip's first and last keys, in seconds.
    pub fn span(&self) -> (f64, f64) {
        self.timing.span
    }

    /// Overwrites the nodes of `pose` that the clip moves or morphs. Nothing is allocated.
    ///
    /// A part of such a node that has no channel is at rest. Nodes that `pose` lacks are passed over.
    pub fn sample(&self, time: f64, pose: &mut Pose) {
        let time = self.timing.clip_time(time);
        for moving in self.moving.iter() {
            if let Some(local) = pose.locals.get_mut(moving.node) {
                *local = moving.at(time, &self.tween);
            }
        }
        for (node, keys) in self.morphing.iter() {
            if let Some(weights) = pose.weights.get_mut(*node) {
                keys.sample(time, weights);
            }
        }
    }

    /// The skeleton that it plays on.
    pub fn skeleton(&self) -> &Skeleton {
        &self.skeleton
    }

    /// The time on the clip's own clock, after speed, repeats and easing.
    #[inline]
    pub fn clip_time(&self, time: f64) -> f64 {
        self.timing.clip_time(time)
    }

    /// One joint's local transform at `time`, if the clip moves it.
    pub fn local(&self, joint: usize, time: f64) -> Option<Placement> {
        let index = self.moving.binary_search_by_key(&joint, |moving| moving.node).ok()?;
        Some(self.moving[index].at(self.clip_time(time), &self.tween))
    }

    /// The nodes that the clip moves, in order.
    pub fn moved(&self) -> impl Iterator<Item = usize> {
        self.moving.iter().map(|moving| moving.node)
    }

    /// The nodes that it morphs, in order, with their keys.
    pub fn morphs(&self) -> &[(usize, Keys<f32>)] {
        &self.morphing
    }

    /// Checks that it can be played on the model with this outline.
    #[inline]
    pub fn check_plays_on(&self, model: Outline) -> Result<(), MotionError> {
        MotionError::check_finite("an animation's speed", self.timing.speed)?;
        MotionError::check_outline(self.skeleton.outline(), model)
    }

    /// Lays it out for sampling these nodes in lanes. That takes time and memory in proportion to the keys.
    pub fn tables<F: Float>(&self, nodes: &[u32], level: SimdLevel) -> Tables<F> {
        Tables::new(&self.moving, self.skeleton.rest(), &self.tween, nodes, level)
    }

    /// The tables of the whole skeleton, in the order that [`Plan::of_tree`] composes it.
    #[inline]
    pub(crate) fn skeleton_tables<F: Float>(&self, level: SimdLevel) -> &Tables<F> {
        let (width, KeptTables(single, double)) = (level.lanes::<F>(), &*self.tables);
        let kept: &[OnceLock<Tables<F>>; 5] = [single as &dyn Any, double]
            .into_iter()
            .find_map(<dyn Any>::downcast_ref)
            .expect("a float is f32 or f64");
        kept[width.ilog2() as usize]
            .get_or_init(|| self.tables(&Plan::of_tree(self.skeleton.parents(), width).1, level))
    }
}
