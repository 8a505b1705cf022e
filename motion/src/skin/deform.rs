//! Morphing and then skinning, on the CPU.

use super::Skinning;
use glam::{DAffine3, DVec3, Vec3};
use motorcade_model::{MeshError, Primitive};

/// A primitive's vertices after deforming.
///
/// ```
/// use motorcade_model::Primitive;
/// use motorcade_motion::Deform;
///
/// let sheet = |z: f32| Primitive::surface([1, 1], move |u, v| [u, v, z]);
/// let halfway = sheet(0.0)?.with_morph_to(&sheet(4.0)?)?.deform(&[0.5], &[])?;
/// assert_eq!((halfway.positions[0].z, halfway.normals[0]), (2.0, glam::Vec3::Z));
/// # Ok::<(), motorcade_model::MeshError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Vertices {
    /// In world space if they were skinned, and otherwise in the mesh's own.
    pub positions: Vec<DVec3>,
    /// Unit normals, or zero where the surface has collapsed. Empty if the primitive has none.
    pub normals: Vec<Vec3>,
}

/// Deforms a [`Primitive`] as glTF says.
///
/// ```
/// # use glam::Vec3;
/// # use motorcade_model::{MorphTarget, Primitive};
/// use motorcade_motion::Deform;
///
/// let raised = MorphTarget { positions: [Vec3::Y].into(), ..MorphTarget::default() };
/// let point = Primitive { positions: [Vec3::X].into(), morph_targets: vec![raised], ..Primitive::default() };
/// assert_eq!(point.deform(&[0.5], &[])?.positions[0].to_array(), [1.0, 0.5, 0.0]);
/// # Ok::<(), motorcade_model::MeshError>(())
/// ```
pub trait Deform {
    /// Morphs the vertices, then skins them linearly: see [`Skinning::deform`].
    fn deform(&self, weights: &[f32], joints: &[DAffine3]) -> Result<Vertices, MeshError>;
}

impl Deform for Primitive {
    fn deform(&self, weights: &[f32], joints: &[DAffine3]) -> Result<Vertices, MeshError> {
        Skinning::linear().deform(self, weights, joints)
    }
}

impl Skinning {
    /// Morphs a primitive's vertices, then skins them.
    ///
    /// `weights` go to the morph targets in turn, and a target without one is not applied.
    /// `joints` holds each joint's world matrix times its inverse bind matrix.
    /// With no joints, or no [`influences`](Primitive::influences), the vertices are only morphed.
    pub fn deform(
        &self,
        primitive: &Primitive,
        weights: &[f32],
        joints: &[DAffine3],
    ) -> Result<Vertices, MeshError> {
        primitive.validate_attributes()?;
        let targets = || primitive.morph_targets.iter().zip(weights).filter(|&(_, &weight)| weight != 0.0);
        let mut positions =
            morph(&primitive.positions, targets().map(|(target, &weight)| (&*target.positions, weight)));
        let mut normals =
            morph(&primitive.normals, targets().map(|(target, &weight)| (&*target.normals, weight)));
        if !joints.is_empty() {
            self.skin(primitive, joints, &mut positions, &mut normals)?;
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
