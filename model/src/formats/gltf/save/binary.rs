//! The binary chunk. Each array has a view of its own, packed tightly and aligned to four bytes.

use super::{Export, add};
use crate::formats::error::{Result, require};
use crate::formats::gltf::accessors::{Element, are_finite};
use crate::formats::gltf::document::{
    Accessor, BufferView, ComponentType, Shape, Sparse, SparseIndices, SparseValues,
};
use crate::formats::gltf::json::Whole;
use crate::formats::gltf::sharing::gather;
use bytemuck::Pod;
use glam::Vec3;

/// What an array is for, which decides how the document must describe it.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Positions,
    Attribute,
    /// Of a morph target. Most are often zero.
    PositionDisplacements,
    Displacements,
    Indices,
    Times,
    Other,
}

impl Export {
    pub fn view(&mut self, bytes: &[u8], role: Role) -> Result<Whole> {
        const ARRAY_BUFFER: u32 = 34962;
        const ELEMENT_ARRAY_BUFFER: u32 = 34963;
        self.size.spend::<u8>(bytes.len().next_multiple_of(4))?;
        let target = match role {
            Role::Positions | Role::Attribute | Role::PositionDisplacements | Role::Displacements => {
                Some(ARRAY_BUFFER)
            }
            Role::Indices => Some(ELEMENT_ARRAY_BUFFER),
            Role::Times | Role::Other => None,
        };
        let view =
            BufferView { target, ..BufferView::new(Whole(0), Whole(self.binary.len()), Whole(bytes.len())) };
        self.binary.extend_from_slice(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        Ok(add(&mut self.document.buffer_views, view))
    }

    pub fn accessor<T: Pod>(
        &mut self,
        elements: &[T],
        shape: Shape,
        component_type: ComponentType,
        role: Role,
    ) -> Result<Whole> {
        let view = self.view(bytemuck::cast_slice(elements), role)?;
        Ok(add(&mut self.document.accessors, Accessor::new(view, component_type, elements.len(), shape)))
    }

    /// An accessor of elements that are made of `f32`s. There must be at least one.
    pub fn floats<T: Element>(&mut self, elements: &[T], role: Role) -> Result<Whole> {
        self.numbers(bytemuck::cast_slice(elements), T::SHAPE, role)
    }

    /// The same, from their components.
    pub fn numbers(&mut self, numbers: &[f32], shape: Shape, role: Role) -> Result<Whole> {
        require!(are_finite(numbers), "it holds a NaN or an infinity");
        let width = shape.components();
        let is_displacement = matches!(role, Role::PositionDisplacements | Role::Displacements);
        let sparse = if is_displacement { self.sparse(numbers, width)? } else { None };
        let buffer_view =
            sparse.is_none().then(|| self.view(bytemuck::cast_slice(numbers), role)).transpose()?;
        let accessor = Accessor::new(Whole(0), ComponentType::F32, numbers.len() / width, shape);
        let index = add(&mut self.document.accessors, Accessor { buffer_view, sparse, ..accessor });
        if matches!(role, Role::Positions | Role::PositionDisplacements | Role::Times) {
            let (mut least, mut most) = (Vec3::INFINITY, Vec3::NEG_INFINITY);
            for element in numbers.chunks_exact(width) {
                let point = Vec3::from_array(std::array::from_fn(|k| element[k % width]));
                (least, most) = (least.min(point), most.max(point));
            }
            let accessor = &mut self.document.accessors[index.0];
            [accessor.min, accessor.max] =
                [least, most].map(|end| end.as_dvec3().to_array()[..width].to_vec());
        }
        Ok(index)
    }

    /// Writes only the elements that are not zero, with their indices, if that makes a smaller file.
    fn sparse(&mut self, numbers: &[f32], width: usize) -> Result<Option<Sparse>> {
        /// About what it adds to the document.
        const JSON_BYTES: usize = 128;
        let elements = (0..).zip(numbers.chunks_exact(width));
        let moved = elements.filter(|(_, element)| element.iter().any(|&number| number != 0.0));
        let mut indices: Vec<u32> = moved.map(|(index, _)| index).collect();
        // A sparse list cannot be empty.
        indices.resize(indices.len().max(1), 0);
        let is_short = indices.last() <= Some(&u16::MAX.into());
        let component_type = if is_short { ComponentType::U16 } else { ComponentType::U32 };
        let (count, size) = (indices.len(), component_type.size());
        if count * (4 * width + size) + JSON_BYTES >= size_of_val(numbers) {
            return Ok(None);
        }
        let values = gather(numbers, width, &indices).flat_map(f32::to_le_bytes);
        let places = indices.iter().flat_map(|index| index.to_le_bytes().into_iter().take(size));
        let buffer_view = self.view(&Vec::from_iter(values.chain(places)), Role::Other)?;
        Ok(Some(Sparse {
            count: Whole(count),
            indices: SparseIndices { buffer_view, byte_offset: Whole(4 * width * count), component_type },
            values: SparseValues { buffer_view, byte_offset: Whole(0) },
        }))
    }
}
