//! Moving, copying and merging meshes.

use glam::{DAffine3, DVec3, Vec3};
use motorcade_ga::Matrix;
use motorcade_model::{Influences, Mesh, MeshError, MorphTarget, Primitive, Topology};
use motorcade_motion::skin::turned_normal;
use std::iter::successors;
use std::sync::Arc;

/// A few nodes can double a mesh until memory runs out, so its size is checked before it is made.
const MOST_ELEMENTS: usize = 1 << 24;
const MOST_PRIMITIVES: usize = 1 << 16;

#[derive(Debug, thiserror::Error)]
pub(super) enum Unmade {
    #[error("the limit for a mesh is {MOST_ELEMENTS} vertices and indices, in {MOST_PRIMITIVES} primitives")]
    TooLarge,
    #[error("a vertex is too far away to store")]
    NotFinite,
    #[error(transparent)]
    Mesh(#[from] MeshError),
}

pub(super) fn paint(mesh: &Mesh, color: Vec3) -> Arc<Mesh> {
    let mut mesh = mesh.clone();
    for Primitive { material, .. } in &mut mesh.primitives {
        material.base_color = color.extend(material.base_color.w);
    }
    Arc::new(mesh)
}

/// The primitives keep their materials, and share their vertices with the originals.
pub(super) fn merge(a: &Mesh, b: &Mesh) -> Result<Arc<Mesh>, Unmade> {
    if elements(a) + elements(b) > MOST_ELEMENTS || a.primitives.len() + b.primitives.len() > MOST_PRIMITIVES
    {
        return Err(Unmade::TooLarge);
    }
    Ok(Arc::new(Mesh { primitives: [&a.primitives[..], &b.primitives].concat() }))
}

/// Copies at `first`, `step first`, `step² first` and so on. Those of one primitive stay one primitive.
pub(super) fn copies(
    mesh: &Mesh,
    first: Matrix<f64>,
    step: Matrix<f64>,
    count: u32,
) -> Result<Arc<Mesh>, Unmade> {
    if elements(mesh).saturating_mul(count as usize) > MOST_ELEMENTS {
        return Err(Unmade::TooLarge);
    }
    let places =
        successors(Some(first), |&place| Some(step * place)).take(count as usize).map(DAffine3::from);
    let drawn = mesh.primitives.iter().filter(|primitive| count > 0 && !primitive.indices.is_empty());
    let primitives = drawn.map(|primitive| repeat(primitive, &places.clone().collect::<Vec<_>>()));
    Ok(Arc::new(Mesh { primitives: primitives.collect::<Result<_, _>>()? }))
}

fn elements(mesh: &Mesh) -> usize {
    let of = |primitive: &Primitive| {
        primitive.positions.len() * (1 + primitive.morph_targets.len()) + primitive.indices.len()
    };
    mesh.primitives.iter().map(of).sum()
}

fn repeat(primitive: &Primitive, places: &[DAffine3]) -> Result<Primitive, Unmade> {
    primitive.validate()?;
    let moved = |vectors: &[Vec3], act: fn(&DAffine3, DVec3) -> DVec3| -> Arc<[Vec3]> {
        let copy = |place| vectors.iter().map(move |vector| act(place, vector.as_dvec3()).as_vec3());
        places.iter().flat_map(copy).collect()
    };
    let positions = moved(&primitive.positions, DAffine3::transform_point3);
    if !positions.iter().all(|position| position.is_finite()) {
        return Err(Unmade::NotFinite);
    }
    let morph = |target: &MorphTarget| MorphTarget {
        positions: moved(&target.positions, DAffine3::transform_vector3),
        normals: moved(&target.normals, transform_normal),
    };
    let influences = |old: &Influences| Influences {
        per_vertex: old.per_vertex,
        joints: old.joints.repeat(places.len()),
        weights: old.weights.repeat(places.len()),
    };
    Ok(Primitive {
        positions,
        normals: moved(&primitive.normals, transform_normal),
        uvs: primitive.uvs.each_ref().map(|uvs| uvs.repeat(places.len()).into()),
        colors: primitive.colors.repeat(places.len()).into(),
        indices: indices(primitive, places),
        influences: primitive.influences.as_deref().map(influences).map(Arc::new),
        morph_targets: primitive.morph_targets.iter().map(morph).collect(),
        ..primitive.clone()
    })
}

/// It keeps its length, so that a morph's change of normal stays in proportion.
fn transform_normal(place: &DAffine3, normal: DVec3) -> DVec3 {
    let (turned, sign) = turned_normal(Matrix::from(*place), normal.into());
    DVec3::from(turned).normalize_or_zero() * sign * normal.length()
}

/// A mirrored copy's triangles are wound back to anticlockwise.
fn indices(primitive: &Primitive, places: &[DAffine3]) -> Arc<[u32]> {
    let mut indices = Vec::with_capacity(primitive.indices.len() * places.len());
    for (copy, place) in places.iter().enumerate() {
        let (start, offset) = (indices.len(), (copy * primitive.positions.len()) as u32);
        indices.extend(primitive.indices.iter().map(|index| index + offset));
        if primitive.topology == Topology::Triangles && place.matrix3.determinant() < 0.0 {
            indices[start..].chunks_exact_mut(3).for_each(|triangle| triangle.swap(1, 2));
        }
    }
    indices.into()
}
