//! What is under the pointer.

use super::lens::Lens;
use crate::state::State;
use anyhow::Result;
use eframe::egui::Pos2;
use motorcade_ecss::{Bone, Entity, Hit, Ray, Scene, Skin, Visible, Volumes};
use motorcade_model::Mesh;
use std::collections::BTreeMap;
use std::sync::Arc;

/// How near a joint's dot a click must be, in points.
const REACH: f32 = 8.0;

/// A joint of the skeleton on show, or else the mesh there. For a skin, it is the joint that moves that part.
pub(crate) fn entity_at(
    state: &State,
    volumes: &mut Volumes,
    lens: Lens,
    at: Pos2,
) -> Result<Option<Entity>> {
    let scene = state.document.scene();
    let bone_ends = Bone::all(scene)?.into_iter().flat_map(|bone| bone.joints.into_iter().zip(bone.ends()));
    let dots = state.sides.both[0].joints.iter().map(|joint| (joint.entity, joint.position)).chain(bone_ends);
    let dots = dots.filter_map(|(joint, position)| Some((lens.point(position)?.distance(at), joint)));
    if let Some((_, joint)) = dots.filter(|&(gap, _)| gap <= REACH).min_by(|a, b| a.0.total_cmp(&b.0)) {
        return Ok(Some(joint));
    }
    Ok(hit_at(scene, volumes, lens, at)?.map(|hit| main_joint(scene, hit).unwrap_or(hit.entity)))
}

/// The nearest triangle that is not hidden.
pub(crate) fn hit_at(scene: &Scene, volumes: &mut Volumes, lens: Lens, at: Pos2) -> Result<Option<Hit>> {
    let hides = |entity| scene.components().get::<&Visible>(entity).is_ok_and(|visible| !visible.0);
    let is_shown = |entity| !scene.ancestors(entity).into_iter().flatten().chain([entity]).any(hides);
    let (origin, direction) = lens.ray(at);
    Ok(volumes.fit(scene)?.pick_among(&Ray::new(origin, direction)?, is_shown)?)
}

/// The joint with the most weight on the corners of the triangle that was hit.
fn main_joint(scene: &Scene, hit: Hit) -> Option<Entity> {
    let mut query = scene.components().query_one::<(&Arc<Mesh>, &Skin)>(hit.entity);
    let (mesh, skin) = query.get().ok()?;
    let primitive = &mesh.primitives[hit.primitive];
    let (influences, mut totals) = (primitive.influences.as_ref()?, BTreeMap::new());
    for &vertex in &primitive.indices[3 * hit.triangle..][..3] {
        for (joint, weight) in influences.of_vertex(vertex as usize) {
            *totals.entry(joint).or_insert(0.0) += weight;
        }
    }
    let (joint, _) = totals.into_iter().max_by(|a, b| f32::total_cmp(&a.1, &b.1))?;
    skin.joints.get(usize::from(joint)).copied()
}
