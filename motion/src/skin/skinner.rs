//! One primitive, prepared for skinning again and again.

use super::Skinning;
use super::deform::Deform;
use super::exact::check_joint;
use super::kernels::Kernel;
use super::layout::Layout;
use glam::{Affine3A, Vec3};
use motorcade_ga::Matrix;
use motorcade_ga::simd::{Aligned, MAX_LANES, SimdLevel};
use motorcade_model::{MeshError, Primitive};

/// Skins one primitive on the CPU, in `f32` and in SIMD lanes. Make it once, and keep it.
///
/// It is for physics, cloth and renderers of your own. A scene needs none.
///
/// ```
/// use glam::Vec3;
/// use motorcade_model::{Influences, Primitive};
/// use motorcade_motion::{Skinner, Skinning};
/// use motorcade_ga::{Matrix, Transform};
///
/// let influences = Influences { per_vertex: 2, joints: vec![0, 1], weights: vec![0.75, 0.25] };
/// let vertex =
///     Primitive { positions: [Vec3::X].into(), influences: Some(influences.into()), ..Primitive::default() };
///
/// let mut skinner = Skinner::new(&vertex, &Skinning::pga())?;
/// skinner.skin(&[Matrix::identity(), Matrix::from_translation([0.0, 4.0, 0.0])])?;
/// assert_eq!(skinner.positions(), [Vec3::new(1.0, 1.0, 0.0)]);
/// # Ok::<(), motorcade_model::MeshError>(())
/// ```
pub struct Skinner {
    primitive: Primitive,
    method: Skinning,
    morph_weights: Vec<f32>,
    highest_joint: Option<u16>,
    layout: Layout,
    /// A custom method has none.
    kernel: Option<Kernel>,
    /// These two hold whole blocks.
    positions: Aligned<Vec3>,
    normals: Aligned<Vec3>,
    /// The same, in the order of a layout that sorts its vertices.
    sorted: [Aligned<Vec3>; 2],
}

impl Skinner {
    /// Prepares `primitive`, each of whose vertices must follow some joint.
    pub fn new(primitive: &Primitive, method: &Skinning) -> Result<Self, MeshError> {
        Self::with_simd(primitive, method, SimdLevel::best())
    }

    /// The same, with these instructions in place of the widest.
    pub fn with_simd(primitive: &Primitive, method: &Skinning, level: SimdLevel) -> Result<Self, MeshError> {
        primitive.validate_attributes()?;
        let influences = primitive.influences.as_deref().ok_or(MeshError::Jointless { vertex: 0 })?;
        let vertices = primitive.positions.len();
        let layout = Layout::new(influences, vertices, level)?;
        let zeros = Aligned::zeroed(vertices.next_multiple_of(MAX_LANES));
        let sorted = if layout.places.is_some() { zeros.clone() } else { Aligned::zeroed(0) };
        let mut skinner = Self {
            primitive: primitive.clone(),
            method: method.clone(),
            morph_weights: vec![],
            highest_joint: influences.in_use().max(),
            kernel: method.formula().map(|formula| (formula.lanes)(&layout)),
            layout,
            positions: zeros.clone(),
            normals: zeros,
            sorted: [sorted.clone(), sorted],
        };
        skinner.morph(&[]);
        Ok(skinner)
    }

    /// Mixes in the primitive's morph targets from now on. This costs more than skinning does.
    pub fn morph(&mut self, weights: &[f32]) {
        let morphed = self.primitive.deform(weights, &[]).expect("the primitive was checked");
        for (vertex, position) in morphed.positions.iter().enumerate() {
            self.layout.set(
                vertex,
                position.as_vec3(),
                morphed.normals.get(vertex).copied().unwrap_or_default(),
            );
        }
        weights.clone_into(&mut self.morph_weights);
    }

    /// Moves the vertices. `joints` holds each joint's world matrix times its inverse bind matrix,
    /// all finite. A method that is not [custom](Skinning::is_custom) allocates nothing after the first calls.
    pub fn skin(&mut self, joints: &[Matrix]) -> Result<(), MeshError> {
        self.highest_joint.map_or(Ok(()), |joint| check_joint(joint, joints.len()))?;
        let Some(kernel) = &mut self.kernel else { return self.skin_in_f64(joints) };
        let Some(places) = &self.layout.places else {
            kernel(&self.layout, joints, [&mut self.positions, &mut self.normals]);
            return Ok(());
        };
        let [positions, normals] = &mut self.sorted;
        kernel(&self.layout, joints, [positions, normals]);
        for (sorted, vectors) in [(&**positions, &mut self.positions), (&**normals, &mut self.normals)] {
            vectors.iter_mut().zip(places).for_each(|(vector, &place)| *vector = sorted[place as usize]);
        }
        Ok(())
    }

    fn skin_in_f64(&mut self, joints: &[Matrix]) -> Result<(), MeshError> {
        let joints: Vec<_> = joints.iter().map(|&joint| Affine3A::from(joint).as_daffine3()).collect();
        let vertices = self.method.deform(&self.primitive, &self.morph_weights, &joints)?;
        for (rounded, position) in self.positions.iter_mut().zip(vertices.positions) {
            *rounded = position.as_vec3();
        }
        self.normals[..vertices.normals.len()].copy_from_slice(&vertices.normals);
        Ok(())
    }

    /// Where the last [`skin`](Self::skin) put each vertex, in the primitive's order.
    pub fn positions(&self) -> &[Vec3] {
        &self.positions[..self.primitive.positions.len()]
    }

    /// Their unit normals, or zero where the surface has collapsed. Empty if the primitive has none.
    pub fn normals(&self) -> &[Vec3] {
        &self.normals[..self.primitive.normals.len()]
    }
}
