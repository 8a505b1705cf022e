//! One primitive as the shaders see it: the switches of its pipeline, and the numbers of its uniform.

use crate::shaders::Wgsl;
use bytemuck::{Pod, Zeroable};
use glam::{Mat2, Vec3, Vec4};
use motorcade_model::{Alpha, Primitive, Texture, Topology};

/// What a draw binds for one primitive.
pub(crate) struct GpuPrimitive {
    pub traits: Traits,
    pub shader: Option<Wgsl>,
    /// The buffers of the attributes that it has, in the order of [`Traits::attributes`].
    pub vertices: Vec<wgpu::Buffer>,
    pub indices: wgpu::Buffer,
    pub bindings: wgpu::BindGroup,
    /// The least and greatest coordinates of the vertices drawn, at rest.
    pub corners: [Vec3; 2],
}

/// What a pipeline fixes about a primitive.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Traits {
    pub topology: Topology,
    /// Whether it has positions, normals, each set of texture coordinates, and colours.
    pub attributes: [bool; 5],
    /// Whether it has each of [`Textures::all`](motorcade_ecss::Textures::all).
    pub textures: [bool; 5],
    pub has_morphs: bool,
    pub has_influences: bool,
    pub is_double_sided: bool,
    pub is_lit: bool,
    pub is_masked: bool,
    pub is_blended: bool,
}

impl Traits {
    pub fn of(primitive: &Primitive, attributes: [bool; 5], textures: [bool; 5]) -> Self {
        let Primitive { topology, material, .. } = *primitive;
        Self {
            topology,
            attributes,
            textures,
            has_morphs: !primitive.morph_targets.is_empty(),
            has_influences: primitive.influences.is_some(),
            is_double_sided: material.double_sided,
            // Points and lines with no normals face no way, so glTF leaves them unlit.
            is_lit: !material.unlit && (topology == Topology::Triangles || !primitive.normals.is_empty()),
            is_masked: matches!(material.alpha, Alpha::Mask(_)),
            is_blended: material.alpha == Alpha::Blend,
        }
    }

    /// What is unlit tends to be a lamp, a sky or a marker, whose shadow would be a surprise.
    pub fn casts_shadow(&self) -> bool {
        self.topology == Topology::Triangles && self.is_lit && !self.is_blended
    }
}

/// The shader's `Primitive`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Uniform {
    base_color: Vec4,
    emissive: Vec3,
    cutoff: f32,
    metallic: f32,
    roughness: f32,
    normal_strength: f32,
    occlusion_strength: f32,
    parameters: [f32; 4],
    /// How many joints each vertex lists.
    influences: u32,
    morph_targets: u32,
    vertices: u32,
    /// How many come before the joints in a posture: enough for any primitive of the mesh.
    morph_weights: u32,
    uv_maps: [[Vec4; 3]; 5],
}

impl Uniform {
    pub fn of(primitive: &Primitive, morph_weights: usize) -> Self {
        let Primitive { material, textures, .. } = primitive;
        let strength = |texture: Option<&Texture>| texture.map_or(1.0, |texture| texture.strength);
        Self {
            base_color: material.base_color,
            emissive: material.emissive,
            cutoff: if let Alpha::Mask(cutoff) = material.alpha { cutoff } else { 0.0 },
            metallic: material.metallic,
            roughness: material.roughness,
            normal_strength: strength(textures.normal.as_deref()),
            occlusion_strength: strength(textures.occlusion.as_deref()),
            parameters: primitive.shader.as_ref().map_or([0.0; 4], |shader| shader.parameters),
            influences: primitive.influences.as_ref().map_or(0, |influences| influences.per_vertex as u32),
            morph_targets: primitive.morph_targets.len() as u32,
            vertices: primitive.positions.len() as u32,
            morph_weights: morph_weights as u32,
            uv_maps: textures.all().map(|texture| texture.map_or([Vec4::ZERO; 3], uv_map)),
        }
    }
}

/// The shader's `UvMap`. Its rows are zero over the set of coordinates that the texture does not follow.
fn uv_map(texture: &Texture) -> [Vec4; 3] {
    let map = texture.image_from_uv();
    let [first, second] =
        if texture.uv_set == 0 { [map.matrix2, Mat2::ZERO] } else { [Mat2::ZERO, map.matrix2] };
    let row = |index| Vec4::from((first.row(index), second.row(index)));
    [row(0), row(1), Vec4::from((map.translation, 0.0, 0.0))]
}
