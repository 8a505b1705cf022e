//! Meshes, with their skins and blend shapes.

use super::clips::shape_weights;
use super::materials::Materials;
use super::{Slots, vector};
use crate::formats::append;
use crate::formats::error::{Result, require};
use crate::formats::limits::{Budget, check_count};
use crate::formats::resources::Resources;
use crate::material::Look;
use crate::mesh::{Influences, Mesh, MorphTarget, Primitive};
use crate::model::{Model, ModelNode, ModelSkin};
use glam::{DAffine3, DVec4, Vec2, Vec3};
use std::collections::HashMap;
use std::sync::Arc;

pub struct Meshes<'a> {
    materials: Materials,
    budget: &'a Budget,
    slots: Slots,
    /// By the numbers of a mesh and of its materials, which belong to the node.
    made: HashMap<Vec<u32>, Arc<Mesh>>,
}

pub fn blend_channels(mesh: &ufbx::Mesh) -> impl Iterator<Item = &ufbx::BlendChannel> {
    (&mesh.blend_deformers).into_iter().flat_map(|deformer| &deformer.channels)
}

impl<'a> Meshes<'a> {
    pub fn new(resources: Resources, budget: &'a Budget, slots: Slots) -> Self {
        Self { materials: Materials::new(resources), budget, slots, made: HashMap::new() }
    }

    /// Gives `own` the mesh, skin and morph weights of `node`, if it has any triangles.
    pub fn give(&mut self, own: &mut ModelNode, node: &ufbx::Node, model: &mut Model) -> Result<()> {
        let Some(mesh) = node.mesh.as_deref().filter(|mesh| mesh.num_triangles > 0) else { return Ok(()) };
        let ids = (&node.materials).into_iter().map(|material| material.element.typed_id);
        let key = Vec::from_iter([mesh.element.typed_id].into_iter().chain(ids));
        if !self.made.contains_key(&key) {
            let mut primitives = vec![];
            for part in mesh.material_parts.iter().filter(|part| part.num_triangles > 0) {
                let material = node.materials.get(part.index as usize);
                let Look { material, textures } = material
                    .map(|material| self.materials.look(material, mesh, &mut model.warnings))
                    .unwrap_or_default();
                primitives.push(Primitive {
                    material,
                    textures,
                    ..primitive(mesh, part, self.budget, &mut model.warnings)?
                });
            }
            self.made.insert(key.clone(), Arc::new(Mesh { primitives }));
        }
        own.mesh = Some(self.made[&key].clone());
        own.weights =
            blend_channels(mesh).flat_map(|channel| shape_weights(channel, channel.weight)).collect();
        require!(own.weights.iter().all(|weight| weight.is_finite()), "a blend shape's weight is not finite");
        if let Some(skin) = mesh.skin_deformers.first() {
            own.skin = Some(append(&mut model.skins, self.skin(skin, own.index)?));
            let caveats = [
                (mesh.skin_deformers.len() > 1, "left out: a mesh's skins after the first"),
                (
                    skin.skinning_method == ufbx::SkinningMethod::DualQuaternion,
                    "a skin was made for dual quaternions: for those, choose `--skinning dualquat`",
                ),
            ];
            model
                .warnings
                .extend(caveats.into_iter().filter(|&(holds, _)| holds).map(|(_, text)| text.to_owned()));
        }
        Ok(())
    }

    /// If some vertex follows no bone, the last joint is the mesh's own `node`, for it to follow.
    fn skin(&self, skin: &ufbx::SkinDeformer, node: usize) -> Result<ModelSkin> {
        check_count(skin.clusters.len(), u16::MAX.into(), "joints")?;
        self.budget.spend::<DAffine3>(skin.clusters.len())?;
        let joint = |cluster: &ufbx::SkinCluster| {
            let ufbx::Matrix { m00, m10, m20, m01, m11, m21, m02, m12, m22, m03, m13, m23 } =
                cluster.geometry_to_bone;
            let bone = cluster.bone_node.as_ref().and_then(|bone| self.slots.of(bone.element.typed_id));
            (
                bone.unwrap_or(node),
                DAffine3::from_cols_array(&[m00, m10, m20, m01, m11, m21, m02, m12, m22, m03, m13, m23]),
            )
        };
        let is_loose = |vertex: usize| weights(skin, vertex).next().is_none();
        let own = (skin.vertices.is_empty() || (0..skin.vertices.len()).any(is_loose))
            .then_some((node, DAffine3::IDENTITY));
        let (joints, binds): (_, Vec<_>) = (&skin.clusters).into_iter().map(joint).chain(own).unzip();
        require!(binds.iter().all(|bind| bind.as_affine3a().is_finite()), "a bind pose is not finite");
        Ok(ModelSkin { joints, inverse_binds: binds.into() })
    }
}

/// The joints that move a vertex.
fn weights(skin: &ufbx::SkinDeformer, vertex: usize) -> impl Iterator<Item = (u16, f64)> {
    let own = skin.vertices.get(vertex).map_or(&[][..], |own| {
        &skin.weights.as_ref()[own.weight_begin as usize..][..own.num_weights as usize]
    });
    own.iter()
        .filter(|own| (1e-30..1e30).contains(&own.weight))
        .map(|own| (own.cluster_index as u16, own.weight))
}

fn primitive(
    mesh: &ufbx::Mesh,
    part: &ufbx::MeshPart,
    budget: &Budget,
    warnings: &mut Vec<String>,
) -> Result<Primitive> {
    budget.spend::<[f32; 16]>(3 * part.num_triangles)?;
    let normal = |corner: usize| {
        mesh.vertex_normal.exists.then(|| vector(&mesh.vertex_normal[corner]).normalize().as_vec3())
    };
    // The file's v points up.
    let uv = |set: usize, corner: usize| {
        let uvs = mesh.uv_sets.get(set).map(|set| &set.vertex_uv).filter(|uvs| uvs.exists)?;
        Some(Vec2::new(uvs[corner].x as f32, 1.0 - uvs[corner].y as f32))
    };
    let color = |corner: usize| {
        let ufbx::Vec4 { x, y, z, w } = mesh.vertex_color.exists.then(|| mesh.vertex_color[corner])?;
        Some(DVec4::new(x, y, z, w).clamp(DVec4::ZERO, DVec4::ONE).as_vec4())
    };

    // Corners with the same vertex and attributes become one, which is known by the first of them.
    let (mut known, mut corners, mut indices) = (HashMap::new(), vec![], vec![]);
    let mut triangles = vec![0; 3 * mesh.max_face_triangles];
    for &face in &part.face_indices {
        let count = mesh.triangulate_face(&mut triangles, mesh.faces[face as usize]) as usize;
        for corner in triangles[..3 * count].iter().map(|&corner| corner as usize) {
            let [first, second] = [0, 1].map(|set| uv(set, corner).unwrap_or_default());
            let floats = [
                normal(corner).unwrap_or_default().extend(0.0),
                first.extend(second.x).extend(second.y),
                color(corner).unwrap_or_default(),
            ];
            let key = (mesh.vertex_indices[corner], floats.map(|four| four.to_array().map(f32::to_bits)));
            indices.push(*known.entry(key).or_insert_with(|| append(&mut corners, corner) as u32));
        }
    }
    let vertices = Vec::from_iter(corners.iter().map(|&corner| mesh.vertex_indices[corner] as usize));
    let positions: Arc<[Vec3]> =
        corners.iter().map(|&corner| vector(&mesh.vertex_position[corner]).as_vec3()).collect();
    require!(positions.iter().all(|position| position.is_finite()), "a position is not finite");

    let shapes = blend_channels(mesh).flat_map(|channel| &channel.keyframes).map(|key| &*key.shape);
    let morph_targets = shapes.map(|shape| morph_target(shape, &vertices, budget)).collect::<Result<_>>()?;
    let influences =
        mesh.skin_deformers.first().map(|skin| influences(skin, &vertices, budget)).transpose()?;
    Ok(Primitive {
        normals: attribute(&corners, "normals", normal, Vec3::is_finite, warnings),
        uvs: [0, 1].map(|set| {
            attribute(&corners, "texture coordinates", |corner| uv(set, corner), Vec2::is_finite, warnings)
        }),
        colors: attribute(&corners, "colours", color, glam::Vec4::is_finite, warnings),
        positions,
        indices: indices.into(),
        influences: influences.map(Arc::new),
        morph_targets,
        ..Primitive::default()
    })
}

fn attribute<T: Copy>(
    corners: &[usize],
    name: &str,
    value: impl Fn(usize) -> Option<T>,
    is_finite: fn(T) -> bool,
    warnings: &mut Vec<String>,
) -> Arc<[T]> {
    let values: Arc<[T]> = corners.iter().map_while(|&corner| value(corner)).collect();
    if values.iter().copied().all(is_finite) {
        return values;
    }
    warnings.push(format!("left out: a mesh's {name}, some of which are not finite or have no length"));
    Arc::default()
}

fn morph_target(shape: &ufbx::BlendShape, vertices: &[usize], budget: &Budget) -> Result<MorphTarget> {
    budget.spend::<Vec3>(vertices.len())?;
    let positions: Arc<[Vec3]> =
        vertices.iter().map(|&vertex| vector(&shape.get_vertex_offset(vertex)).as_vec3()).collect();
    require!(positions.iter().all(|offset| offset.is_finite()), "a blend shape is not finite");
    Ok(MorphTarget { positions, ..MorphTarget::default() })
}

fn influences(skin: &ufbx::SkinDeformer, vertices: &[usize], budget: &Budget) -> Result<Influences> {
    let per_vertex = skin.max_weights_per_vertex.max(1);
    budget.spend::<[f32; 2]>(per_vertex.saturating_mul(vertices.len()))?;
    let of_vertex = |&vertex: &usize| {
        let total: f64 = weights(skin, vertex).map(|(_, weight)| weight).sum();
        let loose = (total == 0.0).then_some((skin.clusters.len() as u16, 1.0));
        let own = weights(skin, vertex).map(move |(joint, weight)| (joint, (weight / total) as f32));
        own.chain(loose).chain(std::iter::repeat((0, 0.0))).take(per_vertex)
    };
    let (joints, weights) = vertices.iter().flat_map(of_vertex).unzip();
    Ok(Influences { per_vertex, joints, weights })
}
