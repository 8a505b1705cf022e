//! Clips to time, and the plain glam loop that plays them.

use glam::{Affine3A, Quat, Vec3};
use motorcade::builtin::figure;
use motorcade::ecss::{Channel, Clip, Interpolation, Keys, Model, Track};
use std::sync::Arc;

pub const FRAME: f64 = 1.0 / 60.0;

/// The figure's 65 joints, with no mesh.
pub fn skeleton() -> Model {
    let mut model = figure();
    model.nodes.truncate(model.skins[0].joints.len());
    model.nodes.iter_mut().for_each(|node| (node.mesh, node.skin) = (None, None));
    Model { skins: vec![], ..model }
}

/// Four seconds at 30 frames a second.
pub fn frames() -> impl Iterator<Item = f32> {
    (0..=120).map(|frame| frame as f32 / 30.0)
}

/// A seeded take in which every joint rotates. The first `moved` also move, and the first `scaled` grow and shrink.
pub fn captured(
    model: &Model,
    [moved, scaled]: [usize; 2],
    mut times: impl FnMut(&mut fastrand::Rng) -> Arc<[f32]>,
) -> Clip {
    fn wander<T: Copy>(times: Arc<[f32]>, start: T, step: impl FnMut(&T) -> Option<T>) -> Keys<T> {
        let values = std::iter::successors(Some(start), step).take(times.len()).collect();
        Keys { times, values, interpolation: Interpolation::Linear }
    }
    let (mut rng, mut channels) = (fastrand::Rng::with_seed(1), vec![]);
    let nudge = |rng: &mut fastrand::Rng| 0.2 * (Vec3::new(rng.f32(), rng.f32(), rng.f32()) - 0.5);
    for node in 0..model.nodes.len() {
        let mut add = |track| channels.push(Channel { node, track });
        if node < moved {
            add(Track::Translation(wander(times(&mut rng), Vec3::Y, |&at| Some(at + nudge(&mut rng)))));
        }
        if node < scaled {
            add(Track::Scale(wander(times(&mut rng), Vec3::ONE, |_| {
                Some(Vec3::splat(1.0 + nudge(&mut rng).x))
            })));
        }
        let times = times(&mut rng);
        let rotate =
            |&rotation: &Quat| Some((rotation * Quat::from_scaled_axis(nudge(&mut rng))).normalize());
        add(Track::Rotation(wander(times, Quat::IDENTITY, rotate)));
    }
    Clip { channels, ..Clip::default() }
}

/// A binary search for each distinct list of times, a slerp or lerp for each channel, and then one product a joint.
pub struct GlamLoop {
    locals: Vec<(Vec3, Quat, Vec3)>,
    /// Indices into the worlds, the first of which is where the character stands.
    parents: Vec<usize>,
    timelines: Vec<Vec<f32>>,
    found: Vec<(usize, f32)>,
    scales: Vec<(usize, usize, Arc<[Vec3]>)>,
    rotations: Vec<(usize, usize, Arc<[Quat]>)>,
    translations: Vec<(usize, usize, Arc<[Vec3]>)>,
}

impl GlamLoop {
    /// The clip's keys must be linear. Channels with one key, and morph weights, are left out.
    pub fn new(model: &Model, clip: &Clip) -> Self {
        let rest = model
            .nodes
            .iter()
            .map(|node| node.rest.to_affine().as_affine3a().to_scale_rotation_translation());
        let parents = model.nodes.iter().map(|node| node.parent.map_or(0, |parent| parent + 1)).collect();
        let (mut timelines, mut scales, mut rotations, mut translations) =
            (Vec::<Vec<f32>>::new(), vec![], vec![], vec![]);
        for &Channel { node, ref track } in
            clip.channels.iter().filter(|channel| channel.track.times().len() > 1)
        {
            let timeline = timelines.iter().position(|times| times == track.times()).unwrap_or_else(|| {
                timelines.push(track.times().to_vec());
                timelines.len() - 1
            });
            match track {
                Track::Scale(keys) => scales.push((node, timeline, keys.values.clone())),
                Track::Rotation(keys) => rotations.push((node, timeline, keys.values.clone())),
                Track::Translation(keys) => translations.push((node, timeline, keys.values.clone())),
                Track::Weights(_) => {}
            }
        }
        let found = vec![(0, 0.0); timelines.len()];
        Self { locals: rest.collect(), parents, timelines, found, scales, rotations, translations }
    }

    /// Writes each joint's world matrix at `time` after the first of `worlds`.
    #[inline(always)]
    pub fn pose(&mut self, time: f32, worlds: &mut [Affine3A]) {
        let Self { locals, parents, timelines, found, scales, rotations, translations } = self;
        for (found, times) in found.iter_mut().zip(&*timelines) {
            let key = times.partition_point(|&key| key <= time).clamp(1, times.len() - 1) - 1;
            *found = (key, (time - times[key]) / (times[key + 1] - times[key]));
        }
        for (node, timeline, values) in &*scales {
            let (key, t) = found[*timeline];
            locals[*node].0 = values[key].lerp(values[key + 1], t);
        }
        for (node, timeline, values) in &*rotations {
            let (key, t) = found[*timeline];
            locals[*node].1 = values[key].slerp(values[key + 1], t);
        }
        for (node, timeline, values) in &*translations {
            let (key, t) = found[*timeline];
            locals[*node].2 = values[key].lerp(values[key + 1], t);
        }
        for (joint, (&parent, &(scale, rotation, translation))) in parents.iter().zip(&*locals).enumerate() {
            worlds[joint + 1] =
                worlds[parent] * Affine3A::from_scale_rotation_translation(scale, rotation, translation);
        }
    }
}
