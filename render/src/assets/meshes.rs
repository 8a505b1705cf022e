//! Meshes on the GPU, kept for as long as the program holds them.

use crate::assets::cache::Cache;
use crate::assets::primitives::{GpuPrimitive, Traits, Uniform};
use crate::assets::textures::{Content, TextureCache};
use crate::device::gpu::Gpu;
use crate::error::RenderError;
use crate::shaders::Wgsl;
use bytemuck::Pod;
use glam::Vec3;
use motorcade_model::{Influences, Mesh, MorphTarget, Primitive, Sampler};
use std::collections::HashMap;
use std::sync::Arc;
use wgpu::{BindingResource, Buffer, BufferUsages};

pub(crate) struct GpuMesh {
    /// Those that draw something.
    pub primitives: Vec<Arc<GpuPrimitive>>,
    /// The most morph targets that any of them has.
    pub morph_weights: usize,
    /// Whether their influences and morph targets each fit a storage binding. If not, the CPU deforms them.
    pub deforms_on_gpu: bool,
}

/// Arrays and images are cached apart from meshes, because primitives and meshes may share them.
#[derive(Default)]
pub(crate) struct MeshCache {
    meshes: Cache<Arc<GpuMesh>>,
    arrays: Cache<Buffer>,
    textures: TextureCache,
    /// What is bound where there are no influences or morph targets.
    blank: Option<Buffer>,
    /// Counts up with each upload, until the reader resets it.
    pub uploaded_bytes: u64,
    pub warnings: Vec<String>,
}

/// The buffers of one mesh's morph targets, by the addresses of their arrays.
type Morphs = HashMap<Vec<[*const Vec3; 2]>, Buffer>;

impl MeshCache {
    pub fn get(
        &mut self,
        gpu: &Gpu,
        layout: &wgpu::BindGroupLayout,
        mesh: &Arc<Mesh>,
    ) -> Result<Arc<GpuMesh>, RenderError> {
        if let Some(loaded) = self.meshes.get(mesh) {
            return Ok(loaded);
        }
        mesh.primitives.iter().try_for_each(Primitive::validate)?;
        let drawn = || mesh.primitives.iter().filter(|primitive| !primitive.indices.is_empty());
        let morph_weights = drawn().map(|primitive| primitive.morph_targets.len()).max().unwrap_or(0);
        let deforms_on_gpu = drawn().all(|primitive| deformation_bytes(primitive) <= gpu.binding_limit());

        let (mut morphs, mut primitives) = (Morphs::new(), vec![]);
        for primitive in drawn() {
            let uniform =
                gpu.upload("materials", BufferUsages::UNIFORM, &[Uniform::of(primitive, morph_weights)])?;
            let [influences, displacements] =
                self.deformation(gpu, Some(primitive).filter(|_| deforms_on_gpu), &mut morphs)?;
            primitives.push(Arc::new(self.primitive(
                gpu,
                layout,
                primitive,
                [uniform, influences, displacements],
            )?));
        }
        Ok(self.meshes.insert(mesh, Arc::new(GpuMesh { primitives, morph_weights, deforms_on_gpu })))
    }

    /// Frees whatever nobody holds any more.
    pub fn sweep(&mut self) {
        self.meshes.sweep();
        self.arrays.sweep();
        self.textures.sweep();
    }

    /// The size of the vertex and index buffers held.
    pub fn resident_bytes(&self) -> u64 {
        self.arrays.values().map(Buffer::size).sum()
    }

    fn primitive(
        &mut self,
        gpu: &Gpu,
        layout: &wgpu::BindGroupLayout,
        primitive: &Primitive,
        buffers: [Buffer; 3],
    ) -> Result<GpuPrimitive, RenderError> {
        let Primitive { positions, normals, uvs, colors, indices, .. } = primitive;
        let count = positions.len();
        let vertices = [
            self.attribute(gpu, positions, count)?,
            self.attribute(gpu, normals, count)?,
            self.attribute(gpu, &uvs[0], count)?,
            self.attribute(gpu, &uvs[1], count)?,
            self.attribute(gpu, colors, count)?,
        ];
        let attributes = vertices.each_ref().map(Option::is_some);

        let (mut textures, mut sampled) = ([false; 5], vec![]);
        let contents =
            [Content::Colors, Content::Colors, Content::Numbers, Content::Numbers, Content::Numbers];
        for ((texture, content), is_drawn) in
            primitive.textures.all().into_iter().zip(contents).zip(&mut textures)
        {
            let image = match texture {
                Some(texture) if attributes[2..4].get(texture.uv_set) == Some(&true) => {
                    self.textures.image(gpu, texture, content, &mut self.warnings)?
                }
                Some(texture) => {
                    let (name, set) = (texture.image.name(), texture.uv_set);
                    self.warnings.push(format!("not drawn: {name}, on a primitive with no TEXCOORD_{set}"));
                    None
                }
                None => None,
            };
            *is_drawn = image.is_some();
            let sampler =
                self.textures.sampler(gpu, texture.map_or_else(Sampler::default, |texture| texture.sampler));
            sampled.push((image.unwrap_or_else(|| self.textures.blank(gpu)), sampler));
        }
        let sampled = sampled.iter().flat_map(|(image, sampler)| {
            [BindingResource::TextureView(image), BindingResource::Sampler(sampler)]
        });

        let drawn = indices.iter().map(|&index| positions[index as usize]).filter(|point| point.is_finite());
        let corners = drawn.map(|point| [point; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        Ok(GpuPrimitive {
            traits: Traits::of(primitive, attributes, textures),
            shader: primitive.shader.as_ref().map(|shader| Wgsl(shader.source.clone())),
            vertices: vertices.into_iter().flatten().collect(),
            indices: self.array(gpu, "indices", BufferUsages::INDEX, indices)?,
            bindings: gpu.bind(layout, buffers.iter().map(Buffer::as_entire_binding).chain(sampled)),
            corners: corners.unwrap_or_default(),
        })
    }

    fn attribute<T: Pod + Send + Sync>(
        &mut self,
        gpu: &Gpu,
        array: &Arc<[T]>,
        vertices: usize,
    ) -> Result<Option<Buffer>, RenderError> {
        if array.len() == vertices {
            return self.array(gpu, "vertices", BufferUsages::VERTEX, array).map(Some);
        }
        if !array.is_empty() {
            self.warnings.push(format!(
                "not drawn: {} colours or texture coordinates for {vertices} vertices",
                array.len()
            ));
        }
        Ok(None)
    }

    fn array<T: Pod + Send + Sync>(
        &mut self,
        gpu: &Gpu,
        what: &'static str,
        usage: BufferUsages,
        array: &Arc<[T]>,
    ) -> Result<Buffer, RenderError> {
        if let Some(buffer) = self.arrays.get(array) {
            return Ok(buffer);
        }
        let buffer = self.upload(gpu, what, usage, array)?;
        Ok(self.arrays.insert(array, buffer))
    }

    /// The shader's `influences` and `displacements`.
    fn deformation(
        &mut self,
        gpu: &Gpu,
        primitive: Option<&Primitive>,
        morphs: &mut Morphs,
    ) -> Result<[Buffer; 2], RenderError> {
        let blank =
            self.blank.clone().map_or_else(|| gpu.buffer("nothing", BufferUsages::STORAGE, 16), Ok)?;
        let mut buffers = [self.blank.insert(blank.clone()).clone(), blank];
        let Some(Primitive { influences, morph_targets, positions, .. }) = primitive else {
            return Ok(buffers);
        };
        if let Some(influences) = influences {
            buffers[0] = match self.arrays.get(influences) {
                Some(buffer) => buffer,
                None => {
                    let buffer = self.upload(gpu, "influences", BufferUsages::STORAGE, &pairs(influences))?;
                    self.arrays.insert(influences, buffer)
                }
            };
        }
        if !morph_targets.is_empty() {
            // The positions' address stands for their number, which is all that tells empty targets apart.
            let arrays =
                morph_targets.iter().map(|target| [target.positions.as_ptr(), target.normals.as_ptr()]);
            let key: Vec<_> = arrays.chain([[positions.as_ptr(); 2]]).collect();
            if !morphs.contains_key(&key) {
                let displacements = interleaved(morph_targets, positions.len());
                morphs.insert(
                    key.clone(),
                    self.upload(gpu, "morph targets", BufferUsages::STORAGE, &displacements)?,
                );
            }
            buffers[1] = morphs[&key].clone();
        }
        Ok(buffers)
    }

    fn upload<T: Pod>(
        &mut self,
        gpu: &Gpu,
        what: &'static str,
        usage: BufferUsages,
        items: &[T],
    ) -> Result<Buffer, RenderError> {
        self.uploaded_bytes += size_of_val(items) as u64;
        gpu.upload(what, usage, items)
    }
}

/// The size of the larger of the two buffers that deform a primitive.
fn deformation_bytes(primitive: &Primitive) -> u64 {
    let influences = primitive.influences.as_ref().map_or(0, |influences| influences.joints.len());
    let displacements = primitive.morph_targets.len() * primitive.positions.len();
    (influences * size_of::<[u32; 2]>()).max(displacements * size_of::<[Vec3; 2]>()) as u64
}

/// Each joint beside the bits of its weight. A joint of no weight may be out of range, so it becomes the first.
fn pairs(influences: &Influences) -> Vec<[u32; 2]> {
    let pair =
        |(&joint, &weight): (&u16, &f32)| [if weight == 0.0 { 0 } else { joint.into() }, weight.to_bits()];
    influences.joints.iter().zip(&influences.weights).map(pair).collect()
}

fn interleaved(targets: &[MorphTarget], vertices: usize) -> Vec<[Vec3; 2]> {
    let of_vertex = |target: &MorphTarget, vertex| {
        [&target.positions, &target.normals].map(|array| array.get(vertex).copied().unwrap_or_default())
    };
    targets
        .iter()
        .flat_map(|target| (0..vertices).map(move |vertex: usize| of_vertex(target, vertex)))
        .collect()
}
