//! Meshes on the GPU, kept for as long as the program holds them.

use crate::RenderError;
use crate::gpu::Gpu;
use glam::Vec3;
use motorcade_ecss::{Mesh, Primitive};
use std::collections::hash_map::{Entry, HashMap};
use std::sync::{Arc, Weak};
use wgpu::BufferUsages;

/// What a draw binds for one primitive.
#[derive(Clone)]
pub(crate) struct GpuPrimitive {
    pub positions: wgpu::Buffer,
    pub normals: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    pub material: wgpu::BindGroup,
}

/// Arrays are cached apart from meshes, because primitives and meshes may share them.
#[derive(Default)]
pub(crate) struct MeshCache {
    meshes: Cache<Mesh, Arc<[Option<GpuPrimitive>]>>,
    vectors: Cache<[Vec3], wgpu::Buffer>,
    indices: Cache<[u32], wgpu::Buffer>,
    /// Counts up with each upload, until the reader resets it.
    pub uploaded_bytes: u64,
}

impl MeshCache {
    /// The mesh's primitives in order, with `None` for those that draw nothing.
    pub fn get(
        &mut self,
        gpu: &Gpu,
        material_layout: &wgpu::BindGroupLayout,
        mesh: &Arc<Mesh>,
    ) -> Result<Arc<[Option<GpuPrimitive>]>, RenderError> {
        let Self { meshes, vectors, indices, uploaded_bytes } = self;
        let mut upload = |what, usage, bytes: &[u8]| {
            *uploaded_bytes += bytes.len() as u64;
            gpu.upload(what, usage, bytes)
        };
        let load = |primitive: &Primitive| {
            primitive.validate()?;
            if primitive.indices.is_empty() {
                return Ok(None);
            }
            let mut vertices = |array: &Arc<[Vec3]>| {
                let bytes = bytemuck::cast_slice(array);
                vectors.get_or_make(array, || upload("vertices", BufferUsages::VERTEX, bytes))
            };
            // Shaders that have no normals ignore that slot, but something must be bound to it.
            let has_normals = !primitive.normals.is_empty();
            let normals = if has_normals { &primitive.normals } else { &primitive.positions };
            Ok(Some(GpuPrimitive {
                positions: vertices(&primitive.positions)?,
                normals: vertices(normals)?,
                indices: indices.get_or_make(&primitive.indices, || {
                    upload("indices", BufferUsages::INDEX, bytemuck::cast_slice(&primitive.indices))
                })?,
                material: gpu.uniform("materials", material_layout, primitive.material.base_color)?,
            }))
        };
        meshes.get_or_make(mesh, || mesh.primitives.iter().map(load).collect())
    }

    /// Frees whatever nobody holds any more.
    pub fn sweep(&mut self) {
        self.meshes.sweep();
        self.vectors.sweep();
        self.indices.sweep();
    }

    /// The size of the vertex and index buffers held.
    pub fn resident_bytes(&self) -> u64 {
        let vectors = self.vectors.entries.values().map(|(_, buffer)| buffer.size());
        vectors.chain(self.indices.entries.values().map(|(_, buffer)| buffer.size())).sum()
    }
}

/// Values made from shared data, found by that data's address.
///
/// An entry cannot go stale: its `Weak` stops the address from being reused, and makes
/// `Arc::make_mut` move the data before anyone edits it.
struct Cache<K: ?Sized, V> {
    entries: HashMap<usize, (Weak<K>, V)>,
}

impl<K: ?Sized, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self { entries: HashMap::new() }
    }
}

impl<K: ?Sized, V: Clone> Cache<K, V> {
    fn get_or_make(
        &mut self,
        key: &Arc<K>,
        make: impl FnOnce() -> Result<V, RenderError>,
    ) -> Result<V, RenderError> {
        let (_, value) = match self.entries.entry(Arc::as_ptr(key).addr()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert((Arc::downgrade(key), make()?)),
        };
        Ok(value.clone())
    }

    fn sweep(&mut self) {
        self.entries.retain(|_, (key, _)| key.strong_count() > 0);
    }
}
