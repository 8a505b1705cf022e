//! A document's binary data, and views into it.

use super::document::{Buffer, Document};
use super::error::{At, Fault, Result, look_up, read_each, require};
use super::json::Whole;
use super::limits::Budget;
use super::once;
use super::resources::{Resource, Resources, read_file};
use std::borrow::Cow;
use std::collections::HashMap;
use std::rc::Rc;

/// Buffers that name the same file share its bytes.
type Bytes<'a> = Rc<Cow<'a, [u8]>>;

pub struct Buffers<'a> {
    document: &'a Document,
    /// `None` for a buffer that an extension was meant to fill, which is a fault only if it is used.
    contents: Vec<Option<Bytes<'a>>>,
}

/// The bytes of a buffer view.
pub struct View<'a> {
    bytes: &'a [u8],
    stride: usize,
}

impl<'a> Buffers<'a> {
    pub fn read(
        document: &'a Document,
        mut glb_chunk: Option<&'a [u8]>,
        resources: &Resources,
        stored: &Budget,
    ) -> Result<Self> {
        let mut files = HashMap::new();
        let mut fetch = |uri: &str| match resources.locate(uri)? {
            Resource::Embedded(data) => {
                let (bytes, _fragment) =
                    data.decode_to_vec().map_err(Fault::invalid).at("the data URI's base64")?;
                Ok(Rc::new(bytes.into()))
            }
            Resource::File(path) => {
                let read = || Ok(Rc::new(read_file(&path, stored)?.into()));
                once(&mut files, path.clone(), read).cloned().at(format_args!("{uri:?}"))
            }
        };
        let contents =
            read_each(&document.buffers, "buffers", |&Buffer { ref uri, byte_length: Whole(length) }| {
                // Only the first buffer can be the GLB chunk.
                let chunk = glb_chunk.take().map(|chunk| Rc::new(chunk.into()));
                let bytes: Option<Bytes> = uri.as_deref().map(&mut fetch).transpose()?.or(chunk);
                if let Some(found) = bytes.as_ref().map(|bytes| bytes.len()) {
                    require!(
                        found >= length,
                        "the data is truncated: it has {found} bytes, but byteLength is {length}"
                    );
                }
                Ok(bytes)
            })?;
        Ok(Self { document, contents })
    }

    pub fn view(&self, Whole(index): Whole) -> Result<View<'_>> {
        let view = look_up(&self.document.buffer_views, index, "buffer view")?;
        let bytes = self
            .slice(view.buffer, view.byte_offset, view.byte_length)
            .at(format_args!("bufferViews[{index}]"))?;
        Ok(View { bytes, stride: view.byte_stride.0 })
    }

    fn slice(&self, Whole(buffer): Whole, Whole(offset): Whole, Whole(length): Whole) -> Result<&[u8]> {
        let Some(bytes) = look_up(&self.contents, buffer, "buffer")? else {
            return Err(Fault::invalid(format_args!(
                "buffer {buffer} has no URI, and no GLB chunk holds it"
            )));
        };
        let (end, available) = (offset.saturating_add(length), self.document.buffers[buffer].byte_length.0);
        require!(end <= available, "the view ends at byte {end}, but its buffer's length is {available}");
        Ok(&bytes[offset..end])
    }
}

impl<'a> View<'a> {
    /// The bytes of `count` elements of `size` bytes each, the first at `offset`.
    pub fn elements(
        self,
        Whole(offset): Whole,
        count: usize,
        size: usize,
    ) -> Result<impl Iterator<Item = &'a [u8]>> {
        let stride = if self.stride == 0 { size } else { self.stride };
        require!(stride >= size, "a byteStride of {stride} is less than an element's {size} bytes");
        let end = stride.saturating_mul(count.saturating_sub(1)).saturating_add(offset).saturating_add(size);
        let available = self.bytes.len();
        require!(
            end <= available,
            "a count of {count} ends at byte {end}, but the buffer view's length is {available}"
        );
        Ok(self.bytes[offset..end].chunks(stride).take(count).map(move |element| &element[..size]))
    }
}
