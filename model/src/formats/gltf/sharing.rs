//! Primitives that share one vertex buffer. Whatever poses or draws a primitive visits all its vertices,
//! so each keeps only those that it uses, and the work grows with the file.

use super::buffers::Buffers;
use super::document::{Accessor, Document};
use super::json::Whole;
use super::{Arrays, address, once};
use crate::formats::error::Result;
use crate::formats::limits::Budget;
use crate::mesh::{Influences, Primitive};
use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

/// Some of an accessor's vertices, in increasing order.
pub type Subset = Arc<[u32]>;

/// The vertices that a list of indices uses, and the list that indexes only them.
type Trimmed = (Subset, Arc<[u32]>);

/// The addresses of an accessor's bytes, and its stride. `None` if it has none, or they overrun their view.
fn span(accessor: &Accessor, buffers: &Buffers) -> Option<(Range<usize>, usize)> {
    let view = buffers.view(accessor.buffer_view?).ok()?;
    let size = accessor.component_type.size() * accessor.shape.components();
    let (start, stride) = (view.bytes.as_ptr().addr(), if view.stride == 0 { size } else { view.stride });
    view.elements(accessor.byte_offset, accessor.count.0, size).ok().map(|_| {
        let start = start + accessor.byte_offset.0;
        (start..start + stride * accessor.count.0.saturating_sub(1) + size, stride)
    })
}

/// Points the meshes at the first of all accessors that read the same bytes in the same way.
pub fn merge_duplicate_accessors(document: &mut Document, buffers: &Buffers) {
    let mut seen = HashMap::new();
    let first_of = |(index, accessor): (usize, &mut Accessor)| {
        let is_plain = accessor.sparse.is_none() && accessor.extras.is_none() && accessor.count.0 > 0;
        let Some(span) = span(accessor, buffers).filter(|_| is_plain) else { return Whole(index) };
        let first = *seen
            .entry((span, accessor.component_type, accessor.normalized, accessor.shape))
            .or_insert(index);
        accessor.is_duplicate = first != index;
        Whole(first)
    };
    let firsts: Vec<Whole> = document.accessors.iter_mut().enumerate().map(first_of).collect();
    for primitive in document.meshes.iter_mut().flat_map(|mesh| &mut mesh.primitives) {
        let lists = primitive.targets.iter_mut().chain([&mut primitive.attributes]);
        for index in lists.flat_map(|list| list.values_mut()).chain(&mut primitive.indices) {
            *index = *firsts.get(index.0).unwrap_or(index);
        }
    }
}

/// The accessors of positions that another primitive reads too, wholly or in part.
pub fn shared_positions(document: &Document, buffers: &Buffers) -> HashSet<Whole> {
    let primitives = document.meshes.iter().flat_map(|mesh| &mesh.primitives);
    let (mut seen, mut shared, mut spans) = (HashSet::new(), HashSet::new(), Vec::new());
    for &index in primitives.filter_map(|primitive| primitive.attributes.get("POSITION")) {
        if !seen.insert(index) {
            shared.insert(index);
        } else if let Some((span, _)) = document.accessors.get(index.0).and_then(|found| span(found, buffers))
        {
            spans.push((span, index));
        }
    }
    spans.sort_unstable_by_key(|(span, _)| span.start);
    let (mut end, mut furthest) = (0, Whole(0));
    for (span, index) in spans {
        if span.start < end {
            shared.extend([index, furthest]);
        }
        if span.end > end {
            (end, furthest) = (span.end, index);
        }
    }
    shared
}

/// `width` elements for each vertex of the subset.
pub fn gather<T: Copy>(all: &[T], width: usize, subset: &[u32]) -> impl Iterator<Item = T> {
    (0..subset.len() * width).map(move |slot| all[subset[slot / width] as usize * width + slot % width])
}

#[derive(Default)]
pub struct Subsets {
    /// By the address of a list of indices, and the number of vertices that it indexes.
    found: HashMap<(usize, usize), Option<Trimmed>>,
    /// Scratch space, with `None` for every vertex between uses.
    slots: Vec<Option<u32>>,
    gathered: Arrays,
    influences: HashMap<(*const Influences, usize), Arc<Influences>>,
}

impl Subsets {
    /// Drops the vertices that a valid primitive does not use, and returns those that are left. If it uses
    /// more than half, it goes on sharing them all.
    pub fn trim(&mut self, primitive: &mut Primitive, decoded: &Budget) -> Result<Option<Subset>> {
        let vertices = primitive.positions.len();
        let find = || find(&primitive.indices, vertices, &mut self.slots, decoded);
        let found = once(&mut self.found, (address(&primitive.indices), vertices), find)?;
        let Some((subset, indices)) = found.clone() else { return Ok(None) };
        primitive.indices = indices;

        let displacements = primitive
            .morph_targets
            .iter_mut()
            .flat_map(|target| [&mut target.positions, &mut target.normals]);
        for vectors in displacements.chain([&mut primitive.positions, &mut primitive.normals]) {
            self.keep(vectors, &subset, decoded)?;
        }
        primitive.uvs.iter_mut().try_for_each(|uvs| self.keep(uvs, &subset, decoded))?;
        self.keep(&mut primitive.colors, &subset, decoded)?;
        if let Some(all) = &mut primitive.influences {
            let kept = once(&mut self.influences, (Arc::as_ptr(all), address(&subset)), || {
                let per_vertex = all.per_vertex;
                decoded.spend::<(u16, f32)>(per_vertex * subset.len())?;
                let joints = gather(&all.joints, per_vertex, &subset).collect();
                let weights = gather(&all.weights, per_vertex, &subset).collect();
                Ok(Arc::new(Influences { per_vertex, joints, weights }))
            })?;
            *all = Arc::clone(kept);
        }
        Ok(Some(subset))
    }

    fn keep<T: Copy + 'static>(
        &mut self,
        array: &mut Arc<[T]>,
        subset: &Subset,
        decoded: &Budget,
    ) -> Result<()> {
        if !array.is_empty() {
            *array = self.gathered.once(("subset", [address(array), address(subset), 0]), || {
                decoded.spend::<T>(subset.len())?;
                Ok(gather(array, 1, subset).collect())
            })?;
        }
        Ok(())
    }
}

/// The time that it takes grows with the indices, and not with the vertices.
fn find(
    indices: &[u32],
    vertices: usize,
    slots: &mut Vec<Option<u32>>,
    decoded: &Budget,
) -> Result<Option<Trimmed>> {
    slots.resize(slots.len().max(vertices), None);
    let is_new = |&index: &u32| slots[index as usize].replace(0).is_none();
    let mut used: Vec<u32> = indices.iter().copied().filter(is_new).collect();
    let mut found = None;
    if used.len() <= vertices / 2 {
        decoded.spend::<u32>(used.len() + indices.len())?;
        used.sort_unstable();
        used.iter().zip(0..).for_each(|(&vertex, slot)| slots[vertex as usize] = Some(slot));
        found = Some((used[..].into(), indices.iter().filter_map(|&index| slots[index as usize]).collect()));
    }
    used.iter().for_each(|&vertex| slots[vertex as usize] = None);
    Ok(found)
}
