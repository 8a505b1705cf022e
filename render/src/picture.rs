//! A finished frame.

use crate::RenderError;
use image::{RgbImage, codecs::png::PngEncoder};
use std::fs::File;
use std::io::{self, BufWriter};
use std::path::Path;

/// An opaque picture in 8-bit sRGB.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    image: RgbImage,
}

impl Picture {
    /// The most pixels that a side can have.
    pub const MAX_SIDE: u32 = 16_384;

    pub(crate) fn new(width: u32, height: u32) -> Result<Self, RenderError> {
        if ![width, height].iter().all(|side| (1..=Self::MAX_SIDE).contains(side)) {
            return Err(RenderError::Size { width, height });
        }
        Ok(Self { image: RgbImage::new(width, height) })
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.image.width()
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.image.height()
    }

    /// Red, green and blue, `x` pixels from the left and `y` from the top.
    ///
    /// # Panics
    ///
    /// If that is outside the picture.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 3] {
        self.image.get_pixel(x, y).0
    }

    /// Every pixel, row by row from the top.
    pub fn pixels(&self) -> &[[u8; 3]] {
        self.image.as_chunks().0
    }

    /// Writes a PNG file. If that fails, whatever was at `path` is left as it was.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<(), RenderError> {
        let path = path.as_ref();
        self.write_then_rename(path).map_err(|source| RenderError::Save { path: path.into(), source })
    }

    fn write_then_rename(&self, path: &Path) -> io::Result<()> {
        // Opened here, since `tempfile` would make a file that only its owner can read.
        let folder = path.parent().unwrap_or(path);
        let draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
        let mut writer = BufWriter::new(draft.as_file());
        self.image.write_with_encoder(PngEncoder::new(&mut writer)).map_err(io::Error::other)?;
        writer.into_inner()?.sync_all()?;
        draft.persist(path)?;
        Ok(())
    }

    /// Copies in rows of RGBA pixels, leaving out what overhangs the picture.
    pub(crate) fn paste<'a>(&mut self, [left, top]: [u32; 2], rows: impl Iterator<Item = &'a [[u8; 4]]>) {
        let width = self.width() as usize;
        let own_rows = self.image.as_chunks_mut().0.chunks_mut(width).skip(top as usize);
        for (own_row, row) in own_rows.zip(rows) {
            for (pixel, &[r, g, b, _]) in own_row[left as usize..].iter_mut().zip(row) {
                *pixel = [r, g, b];
            }
        }
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Picture({}x{})", self.width(), self.height())
    }
}
