//! Where a document keeps its numbers.

use crate::formats::gltf::compression::meshopt;
use crate::formats::gltf::json::{Raw, Whole, is_default};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Accessor {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub buffer_view: Option<Whole>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub byte_offset: Whole,
    pub component_type: ComponentType,
    #[serde(default, skip_serializing_if = "is_default")]
    pub normalized: bool,
    pub count: Whole,
    #[serde(rename = "type")]
    pub shape: Shape,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sparse: Option<Sparse>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<Raw>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extras: Option<Raw>,
    /// It reads the same bytes in the same way as an earlier one.
    #[serde(skip)]
    pub is_duplicate: bool,
    /// The least and greatest of each component, which reading has no use for.
    #[serde(skip_deserializing, skip_serializing_if = "<[_]>::is_empty")]
    pub min: Vec<f64>,
    #[serde(skip_deserializing, skip_serializing_if = "<[_]>::is_empty")]
    pub max: Vec<f64>,
}

impl Accessor {
    /// All of a view whose elements are packed tightly.
    pub fn new(view: Whole, component_type: ComponentType, count: usize, shape: Shape) -> Self {
        Self {
            buffer_view: Some(view),
            byte_offset: Whole(0),
            component_type,
            normalized: false,
            count: Whole(count),
            shape,
            sparse: None,
            name: None,
            extras: None,
            is_duplicate: false,
            min: vec![],
            max: vec![],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Whole", into = "u32")]
pub enum ComponentType {
    I8 = 5120,
    U8 = 5121,
    I16 = 5122,
    U16 = 5123,
    U32 = 5125,
    F32 = 5126,
}

impl From<ComponentType> for u32 {
    fn from(component_type: ComponentType) -> Self {
        component_type as u32
    }
}

impl TryFrom<Whole> for ComponentType {
    type Error = String;

    fn try_from(Whole(code): Whole) -> Result<Self, String> {
        let types = [Self::I8, Self::U8, Self::I16, Self::U16, Self::U32, Self::F32];
        let found = types.into_iter().find(|&found| found as usize == code);
        found.ok_or_else(|| format!("{code} is not a component type"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Shape {
    Scalar,
    Vec2,
    Vec3,
    Vec4,
    Mat2,
    Mat3,
    Mat4,
}

#[derive(Serialize, Deserialize)]
pub struct Sparse {
    pub count: Whole,
    pub indices: SparseIndices,
    pub values: SparseValues,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SparseIndices {
    pub buffer_view: Whole,
    #[serde(default)]
    pub byte_offset: Whole,
    pub component_type: ComponentType,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SparseValues {
    pub buffer_view: Whole,
    #[serde(default, skip_serializing_if = "is_default")]
    pub byte_offset: Whole,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BufferView {
    pub buffer: Whole,
    #[serde(default, skip_serializing_if = "is_default")]
    pub byte_offset: Whole,
    pub byte_length: Whole,
    /// Zero when the elements are packed tightly.
    #[serde(default, skip_serializing_if = "is_default")]
    pub byte_stride: Whole,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub target: Option<u32>,
    #[serde(skip_serializing)]
    pub extensions: Option<Box<meshopt::Extensions<meshopt::Stream>>>,
    #[serde(skip_serializing)]
    pub extras: Option<IgnoredAny>,
}

impl BufferView {
    pub fn new(buffer: Whole, byte_offset: Whole, byte_length: Whole) -> Self {
        Self {
            buffer,
            byte_offset,
            byte_length,
            byte_stride: Whole(0),
            target: None,
            extensions: None,
            extras: None,
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Buffer {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uri: Option<String>,
    pub byte_length: Whole,
    #[serde(skip_serializing)]
    pub extensions: Option<meshopt::Extensions<meshopt::Placeholder>>,
    #[serde(skip_serializing)]
    pub extras: Option<IgnoredAny>,
}
