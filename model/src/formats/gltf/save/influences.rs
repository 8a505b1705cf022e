//! Splitting a primitive's influences into `JOINTS_n` and `WEIGHTS_n` attributes, four joints to a set.

use super::Export;
use super::binary::Role;
use crate::formats::error::{Result, require};
use crate::formats::gltf::document::{Attributes, ComponentType, Shape};
use crate::mesh::Influences;
use glam::Vec4;

pub struct Sets {
    pub attributes: Attributes,
    pub highest_joint: u16,
}

/// The influences must have passed their primitive's validation.
pub fn write(export: &mut Export, influences: &Influences) -> Result<Sets> {
    let (vertices, sets) =
        (influences.joints.len() / influences.per_vertex, influences.per_vertex.div_ceil(4));
    let mut joints = vec![vec![[0_u16; 4]; vertices]; sets];
    let mut weights = vec![vec![Vec4::ZERO; vertices]; sets];
    // For each joint, the last vertex that named it and its slot there. A vertex may name a joint only once.
    let mut named = vec![None; influences.joints.iter().max().map_or(0, |&last| usize::from(last) + 1)];
    for vertex in 0..vertices {
        let own = || influences.of_vertex(vertex);
        let sum: f64 = own().map(|(_, weight)| f64::from(weight)).sum();
        require!(
            own().all(|(_, weight)| weight > 0.0) && (sum - 1.0).abs() < 1e-3,
            "the joint weights of vertex {vertex} must be positive and sum to one"
        );
        let mut used = 0;
        for (joint, weight) in own() {
            let named = &mut named[usize::from(joint)];
            let (_, slot) = *named.insert(named.filter(|&(by, _)| by == vertex).unwrap_or((vertex, used)));
            used = used.max(slot + 1);
            joints[slot / 4][vertex][slot % 4] = joint;
            weights[slot / 4][vertex][slot % 4] += (f64::from(weight) / sum) as f32;
        }
    }
    let mut attributes = Attributes::new();
    for (n, (joints, weights)) in joints.iter().zip(&weights).enumerate() {
        attributes.insert(
            format!("JOINTS_{n}"),
            export.accessor(joints, Shape::Vec4, ComponentType::U16, Role::Attribute)?,
        );
        attributes.insert(format!("WEIGHTS_{n}"), export.floats(weights, Role::Attribute)?);
    }
    Ok(Sets { attributes, highest_joint: joints.iter().flatten().flatten().copied().max().unwrap_or(0) })
}
