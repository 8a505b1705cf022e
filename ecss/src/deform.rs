//! Morphing and linear blend skinning on the CPU.

use crate::{Influences, MeshError, Primitive};
use glam::{DAffine3, DMat3, DVec3, Vec3};

/// A primitive's vertices after deforming.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Vertices {
    /// In world space if they were skinned, and otherwise in the mesh's own.
    pub positions: Vec<DVec3>,
    /// Unit normals, or zero where the surface has collapsed. Empty if the primitive has none.
    pub normals: Vec<Vec3>,
}

impl Primitive {
    /// Morphs the vertices, then skins them.
    ///
    /// `weights` go to the morph targets in turn, and a target without one is not applied.
    /// `joints` holds each joint's world matrix times its inverse bind matrix.
    /// With no joints, or no [`influences`](Primitive::influences), the vertices are only morphed.
    pub fn deform(&self, weights: &[f32], joints: &[DAffine3]) -> Result<Vertices, MeshError> {
        self.validate_attributes()?;
        let targets = || self.morph_targets.iter().zip(weights).filter(|&(_, &weight)| weight != 0.0);
        let mut positions =
            morph(&self.positions, targets().map(|(target, &weight)| (&*target.positions, weight)));
        let mut normals = morph(&self.normals, targets().map(|(target, &weight)| (&*target.normals, weight)));
        if let Some(influences) = self.influences.as_deref().filter(|_| !joints.is_empty()) {
            skin(&mut positions, &mut normals, influences, joints)?;
        }
        Ok(Vertices {
            positions,
            normals: normals.iter().map(|normal| normal.normalize_or_zero().as_vec3()).collect(),
        })
    }
}

/// v + Σ wᵢ dᵢ for each vector v, over the displacements dᵢ and their weights wᵢ.
fn morph<'a>(base: &[Vec3], targets: impl Iterator<Item = (&'a [Vec3], f32)>) -> Vec<DVec3> {
    let mut morphed: Vec<DVec3> = base.iter().map(|vector| vector.as_dvec3()).collect();
    for (displacements, weight) in targets {
        for (vector, displacement) in morphed.iter_mut().zip(displacements) {
            *vector += displacement.as_dvec3() * f64::from(weight);
        }
    }
    morphed
}

fn skin(
    positions: &mut [DVec3],
    normals: &mut [DVec3],
    influences: &Influences,
    joints: &[DAffine3],
) -> Result<(), MeshError> {
    for (vertex, position) in positions.iter_mut().enumerate() {
        let blended = blend(influences.of_vertex(vertex), joints)?;
        *position = blended.transform_point3(*position);
        if let Some(normal) = normals.get_mut(vertex) {
            *normal = normal_matrix(blended.matrix3) * *normal;
        }
    }
    Ok(())
}

/// Σ wᵢ Mᵢ / Σ wᵢ. Weights stored in f32 miss one by up to 1e-7, which would shift a vertex far from the origin.
fn blend(influences: impl Iterator<Item = (u16, f32)>, joints: &[DAffine3]) -> Result<DAffine3, MeshError> {
    let (mut sum, mut total) = (DAffine3::ZERO, 0.0);
    for (joint, weight) in influences {
        let Some(matrix) = joints.get(usize::from(joint)) else {
            return Err(MeshError::JointOutOfRange { joint, joints: joints.len() });
        };
        let weight = f64::from(weight);
        sum.matrix3 += matrix.matrix3 * weight;
        sum.translation += matrix.translation * weight;
        total += weight;
    }
    let share = if total == 0.0 { 1.0 } else { total.recip() };
    Ok(DAffine3::from_mat3_translation(sum.matrix3 * share, sum.translation * share))
}

/// A positive multiple of M⁻ᵀ, which keeps normals at right angles to the surface and on the same side of it.
///
/// The cofactors are det(M) M⁻ᵀ. They need no division, so they also serve a matrix that flattens.
fn normal_matrix(matrix: DMat3) -> DMat3 {
    let DMat3 { x_axis: x, y_axis: y, z_axis: z } = matrix;
    let cofactors = DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y));
    if matrix.determinant() < 0.0 { -cofactors } else { cofactors }
}
