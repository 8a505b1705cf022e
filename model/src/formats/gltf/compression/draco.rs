//! Primitives that Draco compressed.

use crate::formats::append;
use crate::formats::error::{At, Fault, LoadErrorKind, Result, look_up, require};
use crate::formats::gltf::buffers::Buffers;
use crate::formats::gltf::document::{Accessor, Attributes, ComponentType, Document, Mode, Primitive, Shape};
use crate::formats::gltf::json::Whole;
use crate::formats::gltf::once;
use crate::formats::limits::Budget;
use draco_core::{
    DataType, DecodeLimits, DecoderBuffer, ErrorKind, Mesh, MeshDecoder, PointAttribute, PointIndex,
};
use serde::Deserialize;
use std::collections::HashMap;

pub const EXTENSION: &str = "KHR_draco_mesh_compression";

#[derive(Deserialize)]
pub struct Extensions {
    #[serde(rename = "KHR_draco_mesh_compression")]
    draco: Option<Stream>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    buffer_view: Whole,
    /// Draco's number for each attribute.
    attributes: Attributes,
}

/// The views that one stream became.
struct Decoded {
    points: usize,
    indices: Whole,
    /// By Draco's number.
    attributes: HashMap<Whole, Attribute>,
}

struct Attribute {
    view: Whole,
    data_type: DataType,
    components: usize,
    normalized: bool,
}

/// Points each compressed primitive at new accessors, which hold what it decodes to.
pub fn decode(document: &mut Document, buffers: &mut Buffers, budget: &Budget) -> Result<()> {
    let mut reader = Reader {
        is_required: document.extensions_required.iter().any(|name| name == EXTENSION),
        accessors: &mut document.accessors,
        buffers,
        budget,
        streams: HashMap::new(),
        replacements: HashMap::new(),
    };
    for (mesh, source) in document.meshes.iter_mut().enumerate() {
        for (index, primitive) in source.primitives.iter_mut().enumerate() {
            reader
                .primitive(primitive)
                .at(format_args!("meshes[{mesh}].primitives[{index}]: {EXTENSION}"))?;
        }
    }
    Ok(())
}

struct Reader<'a> {
    is_required: bool,
    accessors: &'a mut Vec<Accessor>,
    buffers: &'a mut Buffers,
    budget: &'a Budget,
    streams: HashMap<Whole, Decoded>,
    /// The new accessor for a stream's view, one of its attributes and the accessor that the file states.
    replacements: HashMap<[Whole; 3], Whole>,
}

impl Reader<'_> {
    fn primitive(&mut self, primitive: &mut Primitive) -> Result<()> {
        let Some(stream) = primitive.extensions.take().and_then(|all| all.draco) else { return Ok(()) };
        let Self { is_required, accessors, buffers, budget, streams, replacements } = self;
        let positions = primitive.attributes.get("POSITION").and_then(|index| accessors.get(index.0));
        if !*is_required && positions.is_some_and(|positions| positions.buffer_view.is_some()) {
            // The file also has the primitive uncompressed, which is more exact.
            return Ok(());
        }
        require!(
            matches!(primitive.mode, Mode::Triangles | Mode::TriangleStrip),
            "the mode must be triangles"
        );
        let view = stream.buffer_view;
        let decoded = once(streams, view, || Decoded::new(view, accessors, buffers, budget))?;
        (primitive.indices, primitive.mode) = (Some(decoded.indices), Mode::Triangles);
        for (name, index) in &mut primitive.attributes {
            let Some(&number) = stream.attributes.get(name) else { continue };
            let replace = || {
                let accessor = decoded.accessor(number, look_up(accessors, index.0, "accessor")?)?;
                Ok(Whole(append(accessors, accessor)))
            };
            *index = *once(replacements, [view, number, *index], replace).at(name)?;
        }
        Ok(())
    }
}

impl Decoded {
    fn new(
        view: Whole,
        accessors: &mut Vec<Accessor>,
        buffers: &mut Buffers,
        budget: &Budget,
    ) -> Result<Self> {
        let mesh = decode_mesh(buffers.view(view)?.bytes, budget)?;
        let (points, corners) = (mesh.num_points(), 3 * mesh.num_faces());
        require!(corners > 0, "the stream has no triangles");
        budget.spend::<u32>(corners)?;
        let indices =
            buffers.add(mesh.faces().iter().flatten().flat_map(|point| point.0.to_le_bytes()).collect());
        let indices =
            Whole(append(accessors, Accessor::new(indices, ComponentType::U32, corners, Shape::Scalar)));

        let mut attributes = HashMap::new();
        for source in (0..mesh.num_attributes()).map(|number| mesh.attribute(number)) {
            let attribute = Attribute {
                view: buffers.add(value_of_each_point(source, points, budget)?),
                data_type: source.data_type(),
                components: source.num_components().into(),
                normalized: source.normalized(),
            };
            attributes.insert(Whole(source.unique_id() as usize), attribute);
        }
        Ok(Self { points, indices, attributes })
    }

    /// The stream decides the count and the type of the components, and the `stated` accessor the rest.
    fn accessor(&self, number: Whole, stated: &Accessor) -> Result<Accessor> {
        let Some(&Attribute { view, data_type, components, normalized }) = self.attributes.get(&number)
        else {
            return Err(Fault::invalid(format_args!("the stream has no attribute {}", number.0)));
        };
        let shape = stated.shape;
        require!(components == shape.components(), "the stream has {components} components for a {shape:?}");
        let component_type = match data_type {
            DataType::Int8 => ComponentType::I8,
            DataType::Uint8 => ComponentType::U8,
            DataType::Int16 => ComponentType::I16,
            DataType::Uint16 => ComponentType::U16,
            DataType::Uint32 => ComponentType::U32,
            DataType::Float32 => ComponentType::F32,
            other => return Err(Fault::invalid(format_args!("glTF has no component type {other:?}"))),
        };
        // An accessor of floats cannot say what a stream's integers mean.
        let normalized =
            if stated.component_type == ComponentType::F32 { normalized } else { stated.normalized };
        let normalized = normalized && component_type != ComponentType::F32;
        Ok(Accessor { normalized, ..Accessor::new(view, component_type, self.points, shape) })
    }
}

fn decode_mesh(bytes: &[u8], budget: &Budget) -> Result<Mesh> {
    // A face and a position each take 12 bytes.
    let most = budget.left() / 12;
    let limits = DecodeLimits::default()
        .with_max_decoded_bytes(budget.left())
        .with_max_faces(most)
        .with_max_points(most);
    let mut mesh = Mesh::new();
    MeshDecoder::new().decode(&mut DecoderBuffer::new(bytes).with_limits(limits), &mut mesh).map_err(
        |error| {
            let too_large = error.kind() == ErrorKind::LimitExceeded;
            Fault::new(if too_large { LoadErrorKind::TooLarge } else { LoadErrorKind::Invalid }, error)
        },
    )?;
    Ok(mesh)
}

/// Draco keeps each distinct value once, and glTF one for each point.
fn value_of_each_point(attribute: &PointAttribute, points: usize, budget: &Budget) -> Result<Vec<u8>> {
    let size = attribute.data_type().byte_length() * usize::from(attribute.num_components());
    budget.spend::<u8>(points.saturating_mul(size))?;
    let mut bytes = Vec::with_capacity(points * size);
    for point in 0..points as u32 {
        let start = attribute.mapped_index(PointIndex(point)).0 as usize * attribute.byte_stride() as usize;
        let value = attribute.buffer().data().get(start..start + size);
        bytes.extend(value.ok_or_else(|| Fault::invalid(format_args!("point {point} has no value")))?);
    }
    Ok(bytes)
}
