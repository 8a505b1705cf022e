//! The binary chunk. Each array has a view of its own, packed tightly and aligned to four bytes.

use super::{Export, add};
use crate::file::error::{Result, require};
use crate::gltf::accessors::{Element, are_finite};
use crate::gltf::document::{Accessor, BufferView, ComponentType, Shape};
use crate::gltf::json::Whole;
use bytemuck::Pod;
use glam::Vec3;

/// What an array is for, which decides how the document must describe it.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Positions,
    Attribute,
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
            Role::Positions | Role::Attribute => Some(ARRAY_BUFFER),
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
        let numbers: &[f32] = bytemuck::cast_slice(elements);
        require!(are_finite(numbers), "it holds a NaN or an infinity");
        let index = self.accessor(elements, T::SHAPE, ComponentType::F32, role)?;
        if matches!(role, Role::Positions | Role::Times) {
            let width = T::SHAPE.components();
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
}
