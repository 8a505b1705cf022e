//! Typed arrays out of buffers: packed or interleaved, plain or normalised, dense or sparse.

use super::buffers::Buffers;
use super::document::{Accessor, ComponentType, Shape, Sparse};
use super::json::Whole;
use crate::formats::error::{At, Result, look_up, read_each, require};
use crate::formats::limits::Budget;
use ComponentType::{F32, I8, I16, U8, U16, U32};
use bytemuck::Pod;
use glam::{Mat4, Quat, Vec2, Vec3, Vec4};
use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::slice::Chunks;
use std::sync::Arc;

/// A type that accessors decode to.
pub trait Element: Pod {
    const SHAPE: Shape;
    /// For an index, the types that may store it. Any type may store other elements.
    const INDEX_TYPES: Option<&[ComponentType]> = None;

    /// `component` gives each component by its number, in f64 because that holds every stored type exactly.
    fn assemble(component: impl Fn(usize) -> f64) -> Self;
}

impl Element for u32 {
    const SHAPE: Shape = Shape::Scalar;
    const INDEX_TYPES: Option<&[ComponentType]> = Some(&[U8, U16, U32]);

    fn assemble(component: impl Fn(usize) -> f64) -> Self {
        component(0) as u32
    }
}

impl Element for [u16; 4] {
    const SHAPE: Shape = Shape::Vec4;
    const INDEX_TYPES: Option<&[ComponentType]> = Some(&[U8, U16]);

    fn assemble(component: impl Fn(usize) -> f64) -> Self {
        std::array::from_fn(|k| component(k) as u16)
    }
}

macro_rules! float_elements {
    ($($element:ty: $shape:ident from $from_array:expr;)+) => {$(
        impl Element for $element {
            const SHAPE: Shape = Shape::$shape;

            fn assemble(component: impl Fn(usize) -> f64) -> Self {
                $from_array(std::array::from_fn(|k| component(k) as f32))
            }
        }
    )+};
}

float_elements! {
    f32: Scalar from |[number]: [f32; 1]| number;
    Vec2: Vec2 from Vec2::from_array;
    Vec3: Vec3 from Vec3::from_array;
    Vec4: Vec4 from Vec4::from_array;
    Quat: Vec4 from Quat::from_array;
    Mat4: Mat4 from |columns| Mat4::from_cols_array(&columns);
}

pub struct Accessors<'a> {
    accessors: &'a [Accessor],
    buffers: &'a Buffers,
    decoded: &'a Budget,
    /// A `Result<Decoded<T>>` for each accessor and each `T` that it has been read as. Some faults are only
    /// warnings, so they are kept too.
    arrays: HashMap<(usize, TypeId), Box<dyn Any>>,
}

/// An array, and whether all its numbers are finite.
type Decoded<T> = (Arc<[T]>, bool);

impl<'a> Accessors<'a> {
    /// Refuses a file whose accessors add up to too much, before any of them is decoded.
    pub fn new(accessors: &'a [Accessor], buffers: &'a Buffers, decoded: &'a Budget) -> Result<Self> {
        let forecast = Budget::new("decoded data");
        read_each(accessors, "accessors", |accessor| {
            let count = if accessor.is_duplicate { 0 } else { accessor.count.0 };
            forecast.spend::<f32>(count.saturating_mul(accessor.shape.components()))
        })?;
        Ok(Self { accessors, buffers, decoded, arrays: HashMap::new() })
    }

    /// The accessor's elements, shared with everything else that reads them.
    pub fn read<T: Element>(&mut self, index: Whole) -> Result<Arc<[T]>> {
        let (array, is_finite) = self.read_unchecked(index)?;
        require!(
            is_finite,
            "accessors[{}]: it holds a NaN or an infinity, and numbers must be finite",
            index.0
        );
        Ok(array)
    }

    /// The same for an array that can be repaired, with whether all its numbers are finite.
    pub fn read_unchecked<T: Element>(&mut self, Whole(index): Whole) -> Result<Decoded<T>> {
        let accessor = look_up(self.accessors, index, "accessor")?;
        let array = self.arrays.entry((index, TypeId::of::<T>())).or_insert_with(|| {
            let array = decode::<T>(accessor, self.buffers, self.decoded);
            let array = array.at(format_args!("accessors[{index}]")).map(|array| {
                let is_finite = accessor.component_type != F32 || are_finite(bytemuck::cast_slice(&array));
                (array, is_finite)
            });
            Box::new(array)
        });
        array.downcast_ref::<Result<Decoded<T>>>().expect("the key holds the array's type").clone()
    }
}

/// The numbers may not be finite.
pub fn decode<T: Element>(accessor: &Accessor, buffers: &Buffers, decoded: &Budget) -> Result<Arc<[T]>> {
    let Whole(count) = accessor.count;
    require!(count > 0, "the count is 0");
    require!(accessor.shape == T::SHAPE, "the type is {:?}, but {:?} is needed", accessor.shape, T::SHAPE);
    let format = Format::of::<T>(accessor.component_type, accessor.normalized)?;
    let stored = accessor
        .buffer_view
        .map(|view| buffers.view(view)?.elements(accessor.byte_offset, count, format.size));
    let stored = stored.transpose()?;

    decoded.spend::<T>(count)?;
    // An accessor with no view is all zeros.
    let mut array: Arc<[T]> = std::iter::repeat_n(T::zeroed(), count).collect();
    let elements = Arc::make_mut(&mut array);
    if let Some(stored) = stored {
        format.read(stored, elements);
    }
    if let Some(sparse) = &accessor.sparse {
        replace_sparse(elements, sparse, format, buffers).at("sparse")?;
    }
    Ok(array)
}

/// It does not stop early, so that it can be vectorised.
pub fn are_finite(numbers: &[f32]) -> bool {
    numbers.iter().fold(true, |all, number| all & number.is_finite())
}

fn replace_sparse<T: Element>(
    elements: &mut [T],
    sparse: &Sparse,
    format: Format,
    buffers: &Buffers,
) -> Result<()> {
    let Sparse { count: Whole(count), ref indices, ref values } = *sparse;
    let length = elements.len();
    require!(count <= length, "a count of {count} is more than the accessor's {length}");
    let index_format = Format::of::<u32>(indices.component_type, false).at("indices")?;
    let stored =
        |view, offset, format: Format| buffers.view(view)?.packed().elements(offset, count, format.size);
    let stored_indices = stored(indices.buffer_view, indices.byte_offset, index_format).at("indices")?;
    let stored_values = stored(values.buffer_view, values.byte_offset, format).at("values")?;

    let (mut indices, mut values) = (vec![0_u32; count], vec![T::zeroed(); count]);
    index_format.read(stored_indices, &mut indices);
    format.read(stored_values, &mut values);
    for (index, value) in indices.into_iter().map(|index| index as usize).zip(values) {
        require!(index < length, "index {index} is out of range for the accessor's count of {length}");
        elements[index] = value;
    }
    Ok(())
}

/// How one element is stored. glTF pads only 2×2 and 3×3 matrices, which nothing in a scene uses.
#[derive(Clone, Copy)]
struct Format {
    component_type: ComponentType,
    normalized: bool,
    size: usize,
}

impl Format {
    fn of<T: Element>(component_type: ComponentType, normalized: bool) -> Result<Self> {
        if let Some(allowed) = T::INDEX_TYPES {
            require!(
                allowed.contains(&component_type),
                "indices must be one of {allowed:?}, not {component_type:?}"
            );
            require!(!normalized, "indices cannot be normalized");
        }
        Ok(Self { component_type, normalized, size: component_type.size() * T::SHAPE.components() })
    }

    fn read<T: Element>(self, stored: Chunks<u8>, elements: &mut [T]) {
        // A signed type has one more negative value than positive, and that one also means −1.
        let meaning = |stored: f64, one: f64| if self.normalized { (stored / one).max(-1.0) } else { stored };
        match self.component_type {
            I8 => fill(elements, stored, |bytes| meaning(i8::from_le_bytes(bytes).into(), i8::MAX.into())),
            U8 => fill(elements, stored, |bytes| meaning(u8::from_le_bytes(bytes).into(), u8::MAX.into())),
            I16 => fill(elements, stored, |bytes| meaning(i16::from_le_bytes(bytes).into(), i16::MAX.into())),
            U16 => fill(elements, stored, |bytes| meaning(u16::from_le_bytes(bytes).into(), u16::MAX.into())),
            U32 => fill(elements, stored, |bytes| meaning(u32::from_le_bytes(bytes).into(), u32::MAX.into())),
            F32 => fill(elements, stored, |bytes| f32::from_le_bytes(bytes).into()),
        }
    }
}

/// `number` reads one component of `N` bytes. Each type of component gets a loop of its own.
fn fill<T: Element, const N: usize>(elements: &mut [T], stored: Chunks<u8>, number: impl Fn([u8; N]) -> f64) {
    for (element, bytes) in elements.iter_mut().zip(stored) {
        let components = &bytes.as_chunks().0[..T::SHAPE.components()];
        *element = T::assemble(|k| number(components[k]));
    }
}

impl ComponentType {
    pub fn size(self) -> usize {
        match self {
            I8 | U8 => 1,
            I16 | U16 => 2,
            U32 | F32 => 4,
        }
    }
}

impl Shape {
    pub fn components(self) -> usize {
        match self {
            Self::Scalar => 1,
            Self::Vec2 => 2,
            Self::Vec3 => 3,
            Self::Vec4 | Self::Mat2 => 4,
            Self::Mat3 => 9,
            Self::Mat4 => 16,
        }
    }
}
