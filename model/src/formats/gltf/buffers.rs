//! A document's binary data, and views into it.

use super::document::{Buffer, BufferView, Document};
use super::json::Whole;
use super::once;
use crate::formats::error::{At, Fault, Result, look_up, read_each, require};
use crate::formats::limits::Budget;
use crate::formats::resources::{Bytes, Resource, Resources, decode};
use std::collections::HashMap;
use std::ops::Range;
use std::slice::Chunks;
use std::sync::Arc;

#[derive(Default)]
pub struct Buffers {
    views: Vec<BufferView>,
    /// `None` for a buffer that an extension was meant to fill, which is a fault only if it is used.
    contents: Vec<Option<Bytes>>,
}

/// The bytes of a buffer view.
pub struct View<'a> {
    pub bytes: &'a [u8],
    /// Zero when the elements are packed tightly.
    pub stride: usize,
}

impl Buffers {
    /// Takes the document's buffers and views.
    pub fn read(
        document: &mut Document,
        mut glb_chunk: Option<Bytes>,
        resources: &Resources,
        stored: &Budget,
    ) -> Result<Self> {
        let mut files = HashMap::new();
        let mut fetch = |uri: &str| {
            let bytes = match resources.locate(uri)? {
                Resource::Embedded(data) => Arc::new(decode(data)?),
                Resource::File(path) => {
                    let read = || Ok(Arc::new(resources.read(&path, stored)?));
                    once(&mut files, path.clone(), read).cloned().at(format_args!("{uri:?}"))?
                }
            };
            let whole = 0..bytes.len();
            Result::<Bytes>::Ok((bytes, whole))
        };
        let contents = read_each(
            &std::mem::take(&mut document.buffers),
            "buffers",
            |&Buffer { ref uri, byte_length: Whole(length), ref extensions, .. }| {
                let unused = extensions.iter().flat_map(|all| &all.meshopt).any(|buffer| buffer.fallback);
                let uri = uri.as_deref().filter(|_| !unused);
                // Only the first buffer can be the GLB chunk.
                let bytes = uri.map(&mut fetch).transpose()?.or(glb_chunk.take());
                let Some((file, range)) = bytes else { return Ok(None) };
                let found = range.len();
                require!(
                    found >= length,
                    "the data is truncated: it has {found} bytes, but byteLength is {length}"
                );
                Ok(Some((file, range.start..range.start + length)))
            },
        )?;
        Ok(Self { views: std::mem::take(&mut document.buffer_views), contents })
    }

    /// Replaces each view that meshopt compressed with what it decodes to.
    pub fn decompress_views(&mut self, decoded: &Budget) -> Result<()> {
        let stream = |(index, view): (usize, &BufferView)| Some((index, view.extensions.as_ref()?.meshopt?));
        let streams: Vec<_> = self.views.iter().enumerate().filter_map(stream).collect();
        streams.iter().try_for_each(|(_, stream)| decoded.spend::<u8>(stream.decoded_length()))?;
        for (index, stream) in streams {
            let byte_stride = self.views[index].byte_stride;
            let source = self.slice(&stream.source());
            let bytes = source.and_then(|(file, range)| stream.decode(&file[range], byte_stride));
            let view = self.keep(bytes.at(format_args!("bufferViews[{index}]"))?);
            self.views[index] = BufferView { byte_stride, ..view };
        }
        Ok(())
    }

    /// Adds a view of new bytes, and returns its index.
    pub fn add(&mut self, bytes: Vec<u8>) -> Whole {
        let view = self.keep(bytes);
        self.views.push(view);
        Whole(self.views.len() - 1)
    }

    fn keep(&mut self, bytes: Vec<u8>) -> BufferView {
        let length = bytes.len();
        self.contents.push(Some((Arc::new(bytes), 0..length)));
        BufferView::new(Whole(self.contents.len() - 1), Whole(0), Whole(length))
    }

    pub fn view(&self, index: Whole) -> Result<View<'_>> {
        let (file, range) = self.find(index)?;
        Ok(View { bytes: &file[range], stride: self.views[index.0].byte_stride.0 })
    }

    /// The bytes of a view, in a form that can outlive the buffers.
    pub fn shared_view(&self, index: Whole) -> Result<Bytes> {
        self.find(index).map(|(file, range)| (Arc::clone(file), range))
    }

    fn find(&self, Whole(index): Whole) -> Result<(&Arc<Vec<u8>>, Range<usize>)> {
        self.slice(look_up(&self.views, index, "buffer view")?).at(format_args!("bufferViews[{index}]"))
    }

    fn slice(&self, view: &BufferView) -> Result<(&Arc<Vec<u8>>, Range<usize>)> {
        let (Whole(buffer), Whole(offset), Whole(length)) = (view.buffer, view.byte_offset, view.byte_length);
        let Some((file, range)) = look_up(&self.contents, buffer, "buffer")? else {
            return Err(Fault::invalid(format_args!(
                "buffer {buffer} has no URI, and no GLB chunk holds it"
            )));
        };
        let (end, available) = (offset.saturating_add(length), range.len());
        require!(end <= available, "the view ends at byte {end}, but its buffer's length is {available}");
        Ok((file, range.start + offset..range.start + end))
    }
}

impl<'a> View<'a> {
    /// The same bytes with no gaps between elements, whatever stride the view states.
    pub fn packed(self) -> Self {
        Self { stride: 0, ..self }
    }

    /// The bytes of `count` elements of `size` bytes each, the first at `offset`. Each runs on to the next.
    pub fn elements(self, Whole(offset): Whole, count: usize, size: usize) -> Result<Chunks<'a, u8>> {
        let stride = if self.stride == 0 { size } else { self.stride };
        require!(stride >= size, "a byteStride of {stride} is less than an element's {size} bytes");
        let end = stride.saturating_mul(count.saturating_sub(1)).saturating_add(offset).saturating_add(size);
        let available = self.bytes.len();
        require!(
            end <= available,
            "a count of {count} ends at byte {end}, but the buffer view's length is {available}"
        );
        Ok(self.bytes[offset..end].chunks(stride))
    }
}
