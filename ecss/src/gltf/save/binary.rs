//! The binary chunk. Each array has a view of its own, packed tightly and aligned to four bytes.

use super::{Export, add};
use crate::file::error::{Result, require};
use crate::gltf::accessors::Element;
use crate::gltf::document::{Accessor, BufferView, ComponentType, Shape};
use crate::gltf::json::Whole;
use bytemuck::Pod;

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
    pub fn floats<T: Element + Pod>(&mut self, elements: &[T], role: Role) -> Result<Whole> {
        let numbers: &[f32] = bytemuck::cast_slice(elements);
        require!(numbers.iter().all(|number| number.is_finite()), "it holds a NaN or an infinity");
        let index = self.accessor(elements, T::SHAPE, ComponentType::F32, role)?;
        if matches!(role, Role::Positions | Role::Times) {
            let width = T::SHAPE.components();
            let extremes = |pick: fn(f32, f32) -> f32| {
                let extreme = |k| numbers.iter().copied().skip(k).step_by(width).reduce(pick);
                (0..width).filter_map(extreme).map(f64::from).collect()
            };
            let accessor = &mut self.document.accessors[index.0];
            (accessor.min, accessor.max) = (extremes(f32::min), extremes(f32::max));
        }
        Ok(index)
    }
}
