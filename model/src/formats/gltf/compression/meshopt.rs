//! Buffer views that meshoptimizer compressed.

use crate::formats::error::{Result, require};
use crate::formats::gltf::document::BufferView;
use crate::formats::gltf::json::Whole;
use bytemuck::cast_slice_mut;
use optimesh::indexcodec::{decode_index_buffer, decode_index_sequence};
use optimesh::{vertexcodec, vertexfilter};
use serde::Deserialize;

pub const EXTENSIONS: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];

/// The extensions of a buffer or of a view.
#[derive(Deserialize)]
pub struct Extensions<T> {
    #[serde(rename = "EXT_meshopt_compression", alias = "KHR_meshopt_compression")]
    pub meshopt: Option<T>,
}

#[derive(Deserialize)]
pub struct Placeholder {
    /// Only readers without the extension need the buffer, so its file may be missing.
    #[serde(default)]
    pub fallback: bool,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Stream {
    buffer: Whole,
    #[serde(default)]
    byte_offset: Whole,
    byte_length: Whole,
    byte_stride: Whole,
    count: Whole,
    mode: Mode,
    #[serde(default)]
    filter: Filter,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Mode {
    Attributes,
    Triangles,
    Indices,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Filter {
    #[default]
    None,
    Octahedral,
    Quaternion,
    Exponential,
    Color,
}

impl Stream {
    /// Where the compressed bytes are.
    pub fn source(&self) -> BufferView {
        BufferView::new(self.buffer, self.byte_offset, self.byte_length)
    }

    pub fn decoded_length(&self) -> usize {
        self.count.0.saturating_mul(self.byte_stride.0)
    }

    /// `view_stride` is what the view that holds this stream states, or zero.
    pub fn decode(&self, source: &[u8], Whole(view_stride): Whole) -> Result<Vec<u8>> {
        self.check()?;
        let (Whole(count), Whole(stride)) = (self.count, self.byte_stride);
        require!(
            view_stride == 0 || view_stride == stride,
            "the byteStride is {view_stride}, but its meshopt stream's is {stride}"
        );
        // In words, so that the numbers of any size are aligned.
        let mut words = vec![0_u32; self.decoded_length().div_ceil(4)];
        let bytes = &mut cast_slice_mut::<_, u8>(&mut words)[..self.decoded_length()];
        let is_sound = match (self.mode, stride) {
            (Mode::Attributes, _) => vertexcodec::decode_vertex_buffer(bytes, count, stride, source).is_ok(),
            (Mode::Triangles, 2) => decode_index_buffer::<u16>(cast_slice_mut(bytes), source).is_ok(),
            (Mode::Triangles, _) => decode_index_buffer::<u32>(cast_slice_mut(bytes), source).is_ok(),
            (Mode::Indices, 2) => decode_index_sequence::<u16>(cast_slice_mut(bytes), source).is_ok(),
            (Mode::Indices, _) => decode_index_sequence::<u32>(cast_slice_mut(bytes), source).is_ok(),
        };
        require!(is_sound, "the meshopt stream does not hold {count} elements of {stride} bytes");
        match (self.filter, stride) {
            (Filter::None, _) => {}
            (Filter::Octahedral, 4) => vertexfilter::decode_filter_oct8(cast_slice_mut(bytes)),
            (Filter::Octahedral, _) => vertexfilter::decode_filter_oct16(cast_slice_mut(bytes)),
            (Filter::Quaternion, _) => vertexfilter::decode_filter_quat(cast_slice_mut(bytes)),
            (Filter::Exponential, _) => vertexfilter::decode_filter_exp(cast_slice_mut(bytes)),
            (Filter::Color, 4) => vertexfilter::decode_filter_color8(bytes),
            (Filter::Color, _) => vertexfilter::decode_filter_color16(cast_slice_mut(bytes)),
        }
        Ok(bytes.to_vec())
    }

    /// The extension's rules, which the decoders take for granted.
    fn check(&self) -> Result<()> {
        let Self { mode, filter, count: Whole(count), byte_stride: Whole(stride), .. } = *self;
        let fits = match (mode, filter) {
            (Mode::Attributes, Filter::None | Filter::Exponential) => {
                (4..=256).contains(&stride) && stride % 4 == 0
            }
            (Mode::Attributes, Filter::Octahedral | Filter::Color) => matches!(stride, 4 | 8),
            (Mode::Attributes, Filter::Quaternion) => stride == 8,
            (Mode::Triangles | Mode::Indices, _) => filter == Filter::None && matches!(stride, 2 | 4),
        };
        require!(
            fits,
            "meshopt has no mode {mode:?} with the filter {filter:?} and a byteStride of {stride}"
        );
        require!(count > 0, "the meshopt count is 0");
        require!(mode != Mode::Triangles || count % 3 == 0, "{count} indices do not make whole triangles");
        Ok(())
    }
}
