//! How far from each node the vertices lie that it moves.

use glam::DAffine3;
use motorcade_model::{Interpolation, Keys, Mesh, Model, Primitive, Track};
use std::collections::HashMap;
use std::sync::Arc;

/// The furthest vertex from the mesh's own node, and then from each joint.
type Radii = Vec<f64>;

/// One radius for each node, in its own space. Meshes and vertices that are shared are read once.
pub(super) fn of_nodes(model: &Model) -> Vec<f64> {
    let mut radii = vec![0.0_f64; model.nodes.len()];
    let (mut meshes, mut primitives) = (HashMap::new(), HashMap::new());
    for ((index, node), weight) in model.nodes.iter().enumerate().zip(largest_weights(model)) {
        let Some(mesh) = &node.mesh else { continue };
        let skin = node.skin.map(|skin| &model.skins[skin]);
        let (joints, binds) = skin.map_or((&[][..], &[][..]), |skin| (&skin.joints, &skin.inverse_binds));
        let found = meshes
            .entry((Arc::as_ptr(mesh), address(binds), weight.to_bits()))
            .or_insert_with(|| of_mesh(mesh, binds, weight, &mut primitives));
        for (&node, radius) in [index].iter().chain(joints).zip(found) {
            radii[node] = radius.max(radii[node]);
        }
    }
    radii
}

/// For each node, a bound on the size of its morph weights at rest and in every clip. It is at least 1.
fn largest_weights(model: &Model) -> Vec<f64> {
    let mut weights: Vec<f64> = model.nodes.iter().map(|node| largest(&node.weights).max(1.0)).collect();
    for channel in model.clips.iter().flat_map(|clip| &clip.channels) {
        if let (Track::Weights(keys), Some(weight)) = (&channel.track, weights.get_mut(channel.node)) {
            *weight = weight.max(largest_on_curve(keys));
        }
    }
    weights
}

fn largest(numbers: &[f32]) -> f64 {
    numbers.iter().fold(0.0, |largest, number| number.abs().max(largest)).into()
}

fn largest_on_curve(keys: &Keys<f32>) -> f64 {
    if keys.interpolation != Interpolation::CubicSpline {
        return largest(&keys.values);
    }
    // A spline leaves the line between two keys by at most a quarter of their gap times its steeper tangent.
    let slots: Vec<f64> = keys.values.chunks(keys.width().max(1)).map(largest).collect();
    let pieces = slots.as_chunks::<3>().0.array_windows().zip(keys.times.array_windows());
    let bounds = pieces.map(|([[_, from, leaving], [arriving, to, _]], [start, end])| {
        from.max(*to) + 0.25 * f64::from(end - start) * leaving.max(*arriving)
    });
    bounds.chain(slots.get(1).copied()).fold(0.0, f64::max)
}

fn of_mesh(
    mesh: &Mesh,
    binds: &[DAffine3],
    weight: f64,
    known: &mut HashMap<(Vec<usize>, u64), Radii>,
) -> Radii {
    let mut radii = vec![0.0_f64; 1 + binds.len()];
    for primitive in &mesh.primitives {
        let influences = primitive.influences.as_ref().map_or(0, |influences| Arc::as_ptr(influences).addr());
        let targets = primitive.morph_targets.iter().map(|target| address(&target.positions));
        let lists = [address(&primitive.positions), address(binds), influences].into_iter().chain(targets);
        let own = known
            .entry((lists.collect(), weight.to_bits()))
            .or_insert_with(|| of_primitive(primitive, binds, weight));
        radii.iter_mut().zip(own).for_each(|(radius, own)| *radius = radius.max(*own));
    }
    radii
}

fn of_primitive(primitive: &Primitive, binds: &[DAffine3], weight: f64) -> Radii {
    let mut radii = vec![0.0_f64; 1 + binds.len()];
    let influences =
        primitive.influences.as_ref().filter(|_| !binds.is_empty() && primitive.validate().is_ok());
    for (vertex, position) in primitive.positions.iter().enumerate() {
        let reach = |bind: &DAffine3| {
            let shifts = primitive.morph_targets.iter().filter_map(|target| target.positions.get(vertex));
            let morphed: f64 = shifts.map(|shift| bind.transform_vector3(shift.as_dvec3()).length()).sum();
            bind.transform_point3(position.as_dvec3()).length() + weight * morphed
        };
        let Some(influences) = influences else {
            radii[0] = radii[0].max(reach(&DAffine3::IDENTITY));
            continue;
        };
        for joint in influences.of_vertex(vertex).map(|(joint, _)| usize::from(joint)) {
            if let Some(bind) = binds.get(joint) {
                radii[1 + joint] = radii[1 + joint].max(reach(bind));
            }
        }
    }
    radii
}

pub(super) fn address<T>(list: &[T]) -> usize {
    if list.is_empty() { 0 } else { list.as_ptr().addr() }
}
