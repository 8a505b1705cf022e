//! Takes, baked to linear keys.

use super::meshes::blend_channels;
use super::{Slots, allocator, fault, quaternion, vector};
use crate::clip::{Channel, Clip, Keys, Track};
use crate::formats::error::{Fault, Result};
use crate::formats::limits::Budget;
use crate::formats::normalize;
use crate::model::Model;
use std::collections::HashMap;
use std::sync::Arc;

/// Curves are sampled at a multiple of the file's own rate that is at least this, so every frame has a key.
const LEAST_RATE: f64 = 60.0;

/// `None` for a take that moves nothing, as Mixamo's first does.
pub fn read(
    scene: &ufbx::Scene,
    stack: &ufbx::AnimStack,
    slots: Slots,
    budget: &Budget,
    model: &mut Model,
) -> Result<Option<Clip>> {
    let own_rate =
        Some(scene.settings.frames_per_second).filter(|rate| (1.0..1000.0).contains(rate)).unwrap_or(30.0);
    let rate = own_rate * (LEAST_RATE / own_rate - 0.01).ceil().max(1.0);
    let options = ufbx::BakeOpts {
        temp_allocator: allocator(budget),
        result_allocator: allocator(budget),
        resample_rate: rate,
        max_keyframe_segments: 4096,
        ..Default::default()
    };
    let baked = ufbx::bake_anim(scene, &stack.anim, options).map_err(fault)?;
    let (mut clip, mut timelines) = (Clip::named(stack.element.name.to_string()), Timelines::default());
    for keys in &baked.nodes {
        let Some(node) = slots.of(keys.typed_id) else { continue };
        budget.spend::<[f32; 5]>(
            keys.translation_keys.len() + keys.rotation_keys.len() + keys.scale_keys.len(),
        )?;
        let mut vectors = |keys: &[ufbx::BakedVec3]| {
            timelines.keys(keys.iter().map(|key| (key.time, vector(&key.value).as_vec3())))
        };
        let (translations, mut scales) = (vectors(&keys.translation_keys), vectors(&keys.scale_keys));
        let mut rotations =
            timelines.keys(keys.rotation_keys.iter().map(|key| (key.time, quaternion(&key.value).as_quat())));
        normalize::scale_keys(&mut scales, &mut model.changes);
        normalize::rotation_keys(&mut rotations, &mut model.changes)?;
        let tracks = [Track::Translation(translations), Track::Rotation(rotations), Track::Scale(scales)];
        clip.channels.extend(
            tracks.into_iter().filter(|track| !track.times().is_empty()).map(|track| Channel { node, track }),
        );
    }

    let props =
        baked.elements.iter().flat_map(|element| element.props.iter().map(|prop| (element.element_id, prop)));
    let weights: HashMap<_, _> = props.filter(|(_, prop)| prop.name == "DeformPercent").collect();
    for (node, mesh) in (&scene.nodes)
        .into_iter()
        .filter_map(|node| Some((slots.of(node.element.typed_id)?, node.mesh.as_ref()?)))
    {
        let moving = blend_channels(mesh).filter_map(|channel| weights.get(&channel.element.element_id));
        let mut times = Vec::from_iter(moving.flat_map(|prop| prop.keys.iter().map(|key| key.time)));
        times.sort_by(f64::total_cmp);
        if let (&[first, .., last], true) =
            (&times[..], blend_channels(mesh).any(|channel| channel.keyframes.len() > 1))
        {
            // The weights bend wherever a channel passes a shape on its way.
            let steps = ((last - first) * rate) as usize;
            budget.spend::<f64>(steps)?;
            times.extend((1..steps).map(|step| first + step as f64 / rate));
            times.sort_by(f64::total_cmp);
        }
        times.dedup_by_key(|time| *time as f32);
        budget.spend::<f32>(times.len().saturating_mul(model.nodes[node].weights.len()))?;
        let at = |&time: &f64| {
            blend_channels(mesh).flat_map(move |channel| {
                shape_weights(channel, channel.evaluate_blend_weight(&stack.anim, time))
            })
        };
        if !times.is_empty() && !model.nodes[node].weights.is_empty() {
            let values = Vec::from_iter(times.iter().flat_map(at));
            let times = times.iter().map(|&time| time as f32).collect();
            clip.channels.push(Channel { node, track: Track::Weights(Keys::linear(&times, values)) });
        }
    }
    clip.validate(model.nodes.len()).map_err(Fault::invalid)?;
    Ok(Some(clip).filter(|clip| !clip.channels.is_empty()))
}

/// The weight of each of a channel's shapes. It goes from no shape through each in turn, and beyond the ends in a line.
pub fn shape_weights(channel: &ufbx::BlendChannel, weight: f64) -> Vec<f32> {
    let mut stops = Vec::from_iter(
        channel.keyframes.iter().enumerate().map(|(shape, key)| (key.target_weight, Some(shape))),
    );
    stops.push((0.0, None));
    stops.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut weights = vec![0.0; channel.keyframes.len()];
    if stops.len() > 1 {
        let after = stops.partition_point(|stop| stop.0 <= weight).clamp(1, stops.len() - 1);
        let [(start, from), (end, to)] = [stops[after - 1], stops[after]];
        let fraction = if start < end { (weight - start) / (end - start) } else { 0.0 };
        for (shape, weight) in [(from, 1.0 - fraction), (to, fraction)] {
            shape.into_iter().for_each(|shape| weights[shape] = weight as f32);
        }
    }
    weights
}

/// The last list of times, which the next track usually has too.
#[derive(Default)]
struct Timelines(Arc<[f32]>);

impl Timelines {
    /// A value that never changes gets only the first and the last key.
    fn keys<T: Copy + PartialEq>(&mut self, keys: impl Iterator<Item = (f64, T)>) -> Keys<T> {
        let (times, values): (Vec<f32>, Vec<T>) = keys.map(|(time, value)| (time as f32, value)).unzip();
        if times.len() > 2 && values.iter().all(|value| *value == values[0]) {
            return Keys::linear(&[times[0], times[times.len() - 1]].into(), [values[0]; 2]);
        } else if *self.0 != times {
            self.0 = times.into();
        }
        Keys::linear(&self.0, values)
    }
}
