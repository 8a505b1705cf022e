//! The two forms of a file: plain JSON, and JSON with binary data in a GLB container.

use crate::formats::error::{Fault, LoadErrorKind, Result, require};
use crate::formats::text;
use std::borrow::Cow;
use std::io::{self, Write};
use std::ops::Range;

/// The headers of a GLB file and of its two chunks.
pub const HEADER_BYTES: usize = 12 + 2 * 8;

pub struct Container<'a> {
    pub json: Cow<'a, str>,
    /// Where in the file the binary chunk lies.
    pub binary: Option<Range<usize>>,
}

impl<'a> Container<'a> {
    /// Tells the forms apart by content, whatever the file is called.
    pub fn split(file: &'a [u8]) -> Result<Self> {
        require!(!file.is_empty(), "the file is empty");
        let (json, binary) = if file.starts_with(b"glTF") { split_glb(file)? } else { (file, None) };
        let json = text::decode(json).map_err(|bytes| {
            let at = encoding_rs::Encoding::utf8_valid_up_to(bytes);
            Fault::invalid(format_args!(
                "expected GLB or JSON saved as UTF-8, but byte {at} is not valid in it"
            ))
        })?;
        Ok(Self { json, binary })
    }
}

fn split_glb(file: &[u8]) -> Result<(&[u8], Option<Range<usize>>)> {
    let mut rest = file;
    let (_magic, version, length) = (take_word(&mut rest)?, take_number(&mut rest)?, take_number(&mut rest)?);
    if version != 2 {
        let cause = format_args!("GLB version {version} is not supported, only version 2");
        return Err(Fault::new(LoadErrorKind::Unsupported, cause));
    }
    require!(
        length == file.len(),
        "the GLB header gives a length of {length} bytes, but the file has {}",
        file.len()
    );

    let (kind, json) = take_chunk(&mut rest)?;
    require!(&kind == b"JSON", "the first GLB chunk must hold JSON");
    // Binary data can only come second. Any other chunk belongs to an extension.
    let second = if rest.is_empty() { None } else { Some(take_chunk(&mut rest)?) };
    let end = file.len() - rest.len();
    Ok((json, second.filter(|(kind, _)| kind == b"BIN\0").map(|(_, binary)| end - binary.len()..end)))
}

/// Writes a GLB container. Together the chunks must be under 4 GiB.
pub fn write_glb(out: &mut impl Write, json: &[u8], binary: &[u8]) -> io::Result<()> {
    let chunks = [(b"JSON", json, b' '), (b"BIN\0", binary, 0)];
    let chunks = chunks.into_iter().filter(|(_, bytes, _)| !bytes.is_empty());
    let padded = |bytes: &[u8]| bytes.len().next_multiple_of(4);
    let word = |number: usize| (number as u32).to_le_bytes();
    let length = 12 + chunks.clone().map(|(_, bytes, _)| 8 + padded(bytes)).sum::<usize>();
    out.write_all([*b"glTF", word(2), word(length)].as_flattened())?;
    for (kind, bytes, padding) in chunks {
        out.write_all([word(padded(bytes)), *kind].as_flattened())?;
        out.write_all(bytes)?;
        out.write_all(&[padding; 3][..padded(bytes) - bytes.len()])?;
    }
    Ok(())
}

fn take_chunk<'a>(rest: &mut &'a [u8]) -> Result<([u8; 4], &'a [u8])> {
    let (length, kind, left) = (take_number(rest)?, take_word(rest)?, rest.len());
    let overrun =
        || Fault::invalid(format_args!("a GLB chunk has a length of {length} bytes, but only {left} remain"));
    Ok((kind, rest.split_off(..length).ok_or_else(overrun)?))
}

fn take_number(rest: &mut &[u8]) -> Result<usize> {
    Ok(u32::from_le_bytes(take_word(rest)?) as usize)
}

fn take_word(rest: &mut &[u8]) -> Result<[u8; 4]> {
    let (word, after) =
        rest.split_first_chunk().ok_or_else(|| Fault::invalid("a GLB header is truncated"))?;
    *rest = after;
    Ok(*word)
}
