//! The pictures that textures show. One from a model's file is not opened until it is drawn or saved.

use super::specular::Converted;
use image::{ImageFormat, ImageReader, RgbaImage, codecs::png::PngEncoder};
use std::any::Any;
use std::borrow::Cow;
use std::fmt;
use std::io::Cursor;
use std::panic::{RefUnwindSafe, UnwindSafe};

/// The formats that glTF allows, the last with an extension.
const FORMATS: [ImageFormat; 3] = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP];

/// A picture for a [`Texture`](crate::Texture): pixels made in code, or a PNG, JPEG or WebP file.
///
/// ```
/// use motorcade_model::Image;
///
/// let ramp = Image::from_fn(256, 1, |x, _| [x as u8, 0, 0, 255])?;
/// assert_eq!(ramp.size()?, [256, 1]);
/// assert_eq!(ramp.rgba()?[4 * 200], 200);
/// # Ok::<(), motorcade_model::ImageError>(())
/// ```
// With `Eq`, comparing two `Arc`s of one image does not compare its bytes.
#[derive(PartialEq, Eq)]
pub struct Image {
    name: String,
    content: Content,
}

#[derive(PartialEq, Eq)]
enum Content {
    Pixels(RgbaImage),
    Encoded(Vec<u8>),
    Stored(Box<dyn ImageSource>),
    Converted(Converted),
}

/// Where a file format keeps an image.
pub(crate) trait ImageSource: Any + Send + Sync + UnwindSafe + RefUnwindSafe {
    /// The bytes of its PNG, JPEG or WebP file, or else why they are missing.
    fn read(&self) -> Result<Cow<'_, [u8]>, String>;

    /// The name of its file, if it has one of its own.
    fn file_name(&self) -> Option<&str>;

    fn equals(&self, other: &dyn Any) -> bool;
}

impl PartialEq for dyn ImageSource {
    fn eq(&self, other: &Self) -> bool {
        self.equals(other)
    }
}

impl Eq for dyn ImageSource {}

/// Why an [`Image`] has no pixels to give. Each message names it.
///
/// ```
/// # use motorcade_model::Image;
/// let image = Image::from_encoded("logo.gif", b"GIF89a");
/// let error = image.size().unwrap_err();
/// assert_eq!(error.to_string(), "logo.gif is broken: it is not PNG, JPEG or WebP");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message says what its fields are")]
pub enum ImageError {
    #[error("{name} is missing: {cause}")]
    Missing { name: String, cause: String },
    #[error("{name} is broken: {cause}")]
    Broken { name: String, cause: String },
    #[error("{name} exceeds the limit: an image has 1 to {} pixels a side", Image::MAX_SIDE)]
    Size { name: String },
}

impl Image {
    /// The most pixels that a side can have.
    pub const MAX_SIDE: u32 = 16_384;

    /// The image whose red, green, blue and alpha are `pixel(x, y)`, counted from the top left.
    pub fn from_fn(
        width: u32,
        height: u32,
        mut pixel: impl FnMut(u32, u32) -> [u8; 4],
    ) -> Result<Self, ImageError> {
        let name = format!("an image of {width}x{height}");
        if ![width, height].iter().all(|side| (1..=Self::MAX_SIDE).contains(side)) {
            return Err(ImageError::Size { name });
        }
        let pixels = RgbaImage::from_fn(width, height, |x, y| pixel(x, y).into());
        Ok(Self { name, content: Content::Pixels(pixels) })
    }

    /// The image in the bytes of a PNG, JPEG or WebP file. Messages call it `name`.
    pub fn from_encoded(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), content: Content::Encoded(bytes.into()) }
    }

    pub(crate) fn stored(name: String, source: impl ImageSource) -> Self {
        Self { name, content: Content::Stored(Box::new(source)) }
    }

    pub(crate) fn converted(converted: Converted) -> Self {
        Self { name: converted.specular.name.clone(), content: Content::Converted(converted) }
    }

    /// What messages call it, such as `images[2]`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its width and height. Nothing is decoded but a file's header.
    pub fn size(&self) -> Result<[u32; 2], ImageError> {
        Ok(match &self.content {
            Content::Pixels(pixels) => pixels.dimensions().into(),
            Content::Converted(converted) => converted.size()?,
            _ => self.read(|reader| reader.into_dimensions())?.into(),
        })
    }

    /// Four bytes a pixel, row by row from the top. A file is read and decoded at each call.
    pub fn rgba(&self) -> Result<Cow<'_, [u8]>, ImageError> {
        Ok(match &self.content {
            Content::Pixels(pixels) => pixels.as_raw().into(),
            Content::Converted(converted) => converted.pixels()?.into_raw().into(),
            _ => self.read(|reader| reader.decode())?.into_rgba8().into_raw().into(),
        })
    }

    /// The bytes of its file, and their media type.
    pub(crate) fn encoded(&self) -> Result<(Cow<'_, [u8]>, &'static str), ImageError> {
        let bytes: Cow<[u8]> = match &self.content {
            Content::Encoded(bytes) => bytes.into(),
            Content::Stored(stored) => {
                stored.read().map_err(|cause| ImageError::Missing { name: self.name.clone(), cause })?
            }
            Content::Pixels(pixels) => self.png(pixels)?.into(),
            Content::Converted(converted) => self.png(&converted.pixels()?)?.into(),
        };
        match image::guess_format(&bytes).ok().filter(|format| FORMATS.contains(format)) {
            Some(format) => Ok((bytes, format.to_mime_type())),
            None => Err(self.broken("it is not PNG, JPEG or WebP")),
        }
    }

    fn png(&self, pixels: &RgbaImage) -> Result<Vec<u8>, ImageError> {
        let mut png = vec![];
        pixels.write_with_encoder(PngEncoder::new(&mut png)).map_err(|cause| self.broken(cause))?;
        Ok(png)
    }

    /// Where its model's file keeps it, if it came from one.
    pub(crate) fn source(&self) -> Option<&dyn ImageSource> {
        if let Content::Stored(stored) = &self.content { Some(&**stored) } else { None }
    }

    /// Runs `job` on a decoder that refuses too large an image when it meets the header.
    fn read<T>(
        &self,
        job: impl FnOnce(ImageReader<Cursor<&[u8]>>) -> image::ImageResult<T>,
    ) -> Result<T, ImageError> {
        let (bytes, _) = self.encoded()?;
        let reader = ImageReader::new(Cursor::new(&*bytes)).with_guessed_format();
        let mut reader = reader.map_err(|cause| self.broken(cause))?;
        let mut limits = image::Limits::default();
        (limits.max_image_width, limits.max_image_height) = (Some(Self::MAX_SIDE), Some(Self::MAX_SIDE));
        limits.max_alloc = Some(2 << 30);
        reader.limits(limits);
        job(reader).map_err(|error| match error {
            image::ImageError::Limits(_) => ImageError::Size { name: self.described() },
            cause => self.broken(cause),
        })
    }

    fn broken(&self, cause: impl fmt::Display) -> ImageError {
        ImageError::Broken { name: self.described(), cause: cause.to_string() }
    }

    /// Its name, and its file's if it has one of its own.
    fn described(&self) -> String {
        let file = self.source().and_then(ImageSource::file_name);
        file.map_or_else(|| self.name.clone(), |file| format!("{} ({file:?})", self.name))
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Image({})", self.described())
    }
}
