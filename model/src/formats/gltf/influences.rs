//! Joining a primitive's `JOINTS_n` and `WEIGHTS_n` attributes, four joints to a set, into one list.

use super::Import;
use super::document::Attributes;
use super::json::Whole;
use crate::formats::error::{At, Result, require};
use crate::formats::normalize::NOISE;
use crate::mesh::Influences;
use glam::Vec4;
use std::sync::Arc;

/// The accessors of one `JOINTS_n` and its `WEIGHTS_n`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Set {
    joints: Whole,
    weights: Whole,
}

#[derive(Clone)]
pub struct Joined {
    pub influences: Arc<Influences>,
    pub highest_joint: Option<u16>,
}

pub fn is_influence(attribute: &str) -> bool {
    attribute.starts_with("JOINTS_") || attribute.starts_with("WEIGHTS_")
}

pub fn find_sets(attributes: &Attributes) -> Result<Vec<Set>> {
    let numbered = |name: &str, n: usize| attributes.get(&format!("{name}_{n}")).copied();
    let set = |n| Some(Set { joints: numbered("JOINTS", n)?, weights: numbered("WEIGHTS", n)? });
    let sets: Vec<Set> = (0..).map_while(set).collect();
    let named = attributes.keys().filter(|name| is_influence(name)).count();
    require!(
        named == 2 * sets.len(),
        "JOINTS_n and WEIGHTS_n must come in pairs, numbered from 0 with no gaps"
    );
    Ok(sets)
}

pub fn join(import: &mut Import, sets: &[Set], vertices: usize) -> Result<Joined> {
    let per_vertex = 4 * sets.len();
    let slots = per_vertex.saturating_mul(vertices);
    import.decoded.spend::<u16>(slots)?;
    import.decoded.spend::<f32>(slots)?;
    let mut influences = Influences { per_vertex, joints: vec![0; slots], weights: vec![0.0; slots] };
    for (n, set) in sets.iter().enumerate() {
        let joints = import.accessors.read::<[u16; 4]>(set.joints).at(format_args!("JOINTS_{n}"))?;
        let weights = import.accessors.read::<Vec4>(set.weights).at(format_args!("WEIGHTS_{n}"))?;
        let counts = [joints.len(), weights.len()];
        require!(
            counts == [vertices; 2],
            "JOINTS_{n} and WEIGHTS_{n} have counts {counts:?} for {vertices} vertices"
        );
        for (vertex, (joints, weights)) in joints.iter().zip(&*weights).enumerate() {
            let first = vertex * per_vertex + 4 * n;
            influences.joints[first..first + 4].copy_from_slice(joints);
            influences.weights[first..first + 4].copy_from_slice(weights.as_ref());
        }
    }
    normalise(&mut influences, import)?;
    Ok(Joined { highest_joint: influences.joints.iter().copied().max(), influences: Arc::new(influences) })
}

fn normalise(influences: &mut Influences, import: &mut Import) -> Result<()> {
    let mut weightless = 0;
    for (vertex, weights) in influences.weights.chunks_exact_mut(influences.per_vertex).enumerate() {
        for weight in weights.iter_mut() {
            require!(f64::from(*weight) >= -NOISE, "vertex {vertex} has the negative joint weight {weight}");
            *weight = weight.max(0.0);
        }
        let sum: f64 = weights.iter().copied().map(f64::from).sum();
        import.changes.largest_weight_error = import.changes.largest_weight_error.max((sum - 1.0).abs());
        if sum > 0.0 {
            weights.iter_mut().for_each(|weight| *weight = (f64::from(*weight) / sum) as f32);
        } else {
            weights[0] = 1.0;
            weightless += 1;
        }
    }
    if weightless > 0 {
        import
            .warnings
            .push(format!("skinned vertices with no weight follow their first joint: {weightless} of them"));
    }
    // Exporters leave any number in an unused place, and a shader would still look it up.
    for (joint, _) in
        influences.joints.iter_mut().zip(&influences.weights).filter(|&(_, &weight)| weight == 0.0)
    {
        *joint = 0;
    }
    Ok(())
}
