//! A whole model in other units, or with another axis up. Its keys stay where they are in time.

use super::Model;
use crate::camera::Camera;
use crate::clip::{Channel, Track};
use crate::light::LightKind;
use crate::mesh::Mesh;
use crate::placement::Placement;
use crate::skeleton::ModelError;
use glam::{DAffine3, DQuat, Vec3};
use std::collections::HashMap;
use std::sync::Arc;

impl Model {
    /// The model with every length multiplied by `factor`, such as 0.01 from centimetres to metres.
    /// No node gains a scale.
    pub fn scaled(self, factor: f64) -> Result<Self, ModelError> {
        if !(factor > 0.0 && (factor as f32).is_normal()) {
            return Err(ModelError::Inconsistent(format!(
                "a scale must be finite and above zero, not {factor}"
            )));
        }
        // Lists that were shared stay so. The old ones are kept, so that no address is used again.
        let mut lists = HashMap::new();
        let mut scale = |list: &mut Arc<[Vec3]>| {
            let scaled = || list.iter().map(|vector| (vector.as_dvec3() * factor).as_vec3()).collect();
            let (_, new): &(_, Arc<[Vec3]>) =
                lists.entry(list.as_ptr()).or_insert_with(|| (list.clone(), scaled()));
            *list = new.clone();
        };
        self.with_clips_kept(|model| {
            let mut meshes = HashMap::new();
            for node in &mut model.nodes {
                let (Placement::Trs { translation, .. } | Placement::Matrix(DAffine3 { translation, .. })) =
                    &mut node.rest;
                *translation *= factor;
                let Some(mesh) = &mut node.mesh else { continue };
                let (_, new) = meshes.entry(Arc::as_ptr(mesh)).or_insert_with(|| {
                    let mut new = Mesh::clone(mesh);
                    for primitive in &mut new.primitives {
                        scale(&mut primitive.positions);
                        primitive.morph_targets.iter_mut().for_each(|target| scale(&mut target.positions));
                    }
                    (mesh.clone(), Arc::new(new))
                });
                *mesh = new.clone();
            }
            for skin in &mut model.skins {
                Arc::make_mut(&mut skin.inverse_binds).iter_mut().for_each(|bind| bind.translation *= factor);
            }
            for Channel { track, .. } in model.clips.iter_mut().flat_map(|clip| &mut clip.channels) {
                if let Track::Translation(keys) = track {
                    scale(&mut keys.values);
                }
            }
            let factor = factor as f32;
            for camera in &mut model.cameras {
                match camera {
                    Camera::Perspective { near, far, .. } => {
                        (*near, *far) = (*near * factor, far.map(|far| far * factor))
                    }
                    Camera::Orthographic { half_width, half_height, near, far } => {
                        [half_width, half_height, near, far].into_iter().for_each(|length| *length *= factor)
                    }
                }
            }
            for light in model.lights.iter_mut().filter(|light| light.kind != LightKind::Directional) {
                (light.intensity, light.range) =
                    (light.intensity * factor * factor, light.range.map(|range| range * factor));
            }
        })
    }

    /// The model rotated about the origin, by its roots and their keys.
    pub fn rotated(self, by: DQuat) -> Result<Self, ModelError> {
        self.with_clips_kept(|model| {
            model.up = model.up.map(|up| by * up);
            for node in model.nodes.iter_mut().filter(|node| node.parent.is_none()) {
                match &mut node.rest {
                    Placement::Trs { translation, rotation, .. } => {
                        (*translation, *rotation) = (by * *translation, by * *rotation)
                    }
                    Placement::Matrix(matrix) => *matrix = DAffine3::from_quat(by) * *matrix,
                }
            }
            let is_root = |node: usize| model.nodes.get(node).is_some_and(|node| node.parent.is_none());
            for Channel { track, .. } in model
                .clips
                .iter_mut()
                .flat_map(|clip| &mut clip.channels)
                .filter(|channel| is_root(channel.node))
            {
                match track {
                    Track::Translation(keys) => {
                        keys.values = keys.values.iter().map(|key| (by * key.as_dvec3()).as_vec3()).collect()
                    }
                    Track::Rotation(keys) => {
                        keys.values = keys.values.iter().map(|key| (by * key.as_dquat()).as_quat()).collect()
                    }
                    Track::Scale(_) | Track::Weights(_) => {}
                }
            }
        })
    }

    /// Changes the rest pose, and records the new one in each clip.
    fn with_clips_kept(mut self, change: impl FnOnce(&mut Self)) -> Result<Self, ModelError> {
        let bound = self.clips.iter().map(|clip| self.bind(clip).map(|clip| clip.into_owned()));
        self.clips =
            bound.collect::<Result<_, _>>().map_err(|error| ModelError::Inconsistent(error.to_string()))?;
        change(&mut self);
        self.clips.iter_mut().for_each(|clip| clip.skeleton = None);
        self.with_bound_clips()
    }
}
