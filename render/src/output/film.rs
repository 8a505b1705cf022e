//! Many pictures in one file.

use crate::error::RenderError;
use crate::output::picture::Picture;
use motorcade_model::write_whole_file;
use rayon::prelude::*;
use std::io;
use std::path::Path;

/// The timing of a film that loops.
///
/// ```
/// use motorcade_ecss::{Scene, Shape};
/// use motorcade_ga::{Transform, pga::Rotor};
/// use motorcade_render::{Film, RenderError, Renderer, View};
///
/// let mut scene = Scene::new();
/// let block = scene.spawn(Rotor::<f64>::identity())?;
/// scene.insert(block, (Shape::Cuboid { size: [1.0; 3] }.mesh([0.9, 0.3, 0.1])?,))?;
/// scene.update();
/// let (mut renderer, view) = (Renderer::new()?, View::framing(&scene)?);
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("spin.gif");
/// Film::new(0.2, 25.0)?.save_gif(path, |seconds| -> Result<_, RenderError> {
///     scene.set_local(block, Rotor::from_axis_angle([0.0, 1.0, 0.0], seconds))?;
///     scene.update();
///     renderer.render(&scene, &view, 64, 48)
/// })?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Film {
    seconds: f64,
    frames: usize,
}

impl Film {
    /// The most frames a second. Players slow a faster GIF down.
    pub const MAX_RATE: f64 = crate::limits::MAX_FILM_RATE;

    /// The most frames in a film.
    pub const MAX_FRAMES: usize = crate::limits::MAX_FILM_FRAMES;

    /// A film of this length. The rate is rounded so that a whole number of frames, at least one, fills it.
    pub fn new(seconds: f64, frames_per_second: f64) -> Result<Self, RenderError> {
        let frames = (seconds * frames_per_second).round();
        if !((1.0..=Self::MAX_RATE).contains(&frames_per_second)
            && seconds >= 0.0
            && frames <= Self::MAX_FRAMES as f64)
        {
            return Err(RenderError::Film { seconds, frames_per_second });
        }
        Ok(Self { seconds, frames: (frames as usize).max(1) })
    }

    /// The time of each frame, from zero. The end is left out, because in a loop it is the start.
    pub fn times(&self) -> impl ExactSizeIterator<Item = f64> + use<> {
        let Self { seconds, frames } = *self;
        (0..frames).map(move |frame| seconds * frame as f64 / frames as f64)
    }

    /// Calls `shoot` with each of the [`times`](Self::times), and writes its pictures to a GIF as they come.
    /// If anything fails, whatever was at `path` is left as it was.
    pub fn save_gif<E: From<RenderError>>(
        &self,
        path: impl AsRef<Path>,
        mut shoot: impl FnMut(f64) -> Result<Picture, E>,
    ) -> Result<(), E> {
        let (path, mut failure) = (path.as_ref(), None);
        let written =
            self.write_gif(path, &mut |seconds| shoot(seconds).map_err(|error| failure = Some(error)).ok());
        failure.map_or_else(
            || written.map_err(|source| RenderError::Save { path: path.into(), source }.into()),
            Err,
        )
    }

    fn write_gif(&self, path: &Path, shoot: &mut dyn FnMut(f64) -> Option<Picture>) -> io::Result<()> {
        /// Each thread gets a picture to encode, unless they would have more pixels than this together.
        const MOST_PIXELS_HELD: usize = 1 << 25;
        write_whole_file(path, |file| {
            let mut pictures = self.times().map(|seconds| shoot(seconds).ok_or(io::ErrorKind::Interrupted));
            let first = pictures.next().expect("a film has a frame")?;
            let size @ [width, height] = gif_size(&first);
            let at_once = (MOST_PIXELS_HELD / first.pixels().len()).clamp(1, rayon::current_num_threads());
            let mut pictures = [Ok(first)].into_iter().chain(pictures);

            let mut gif = gif::Encoder::new(file, width, height, &[]).map_err(io::Error::other)?;
            gif.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
            for start in (0..self.frames).step_by(at_once) {
                let held: Vec<Picture> = pictures.by_ref().take(at_once).collect::<Result<_, _>>()?;
                if let Some(odd) = held.iter().position(|picture| gif_size(picture) != size) {
                    return Err(io::Error::other(format!(
                        "frame {} is not the size of the first",
                        start + odd
                    )));
                }
                let frames =
                    held.par_iter().enumerate().map(|(at, picture)| self.encode(start + at, picture));
                for frame in frames.collect::<Vec<_>>() {
                    gif.write_lzw_pre_encoded_frame(&frame).map_err(io::Error::other)?;
                }
            }
            gif.into_inner().map(drop).map_err(io::Error::other)
        })
    }

    fn encode(&self, frame: usize, picture: &Picture) -> gif::Frame<'static> {
        /// The palette is chosen from one pixel in this many.
        const SAMPLING: i32 = 10;
        // A GIF counts hundredths of a second. Rounding the times, and not the delays, keeps the film's length.
        let hundredths = |frame: usize| (100.0 * self.seconds * frame as f64 / self.frames as f64).round();
        let [width, height] = gif_size(picture);
        let mut encoded =
            gif::Frame::from_rgb_speed(width, height, picture.pixels().as_flattened(), SAMPLING);
        encoded.delay = (hundredths(frame + 1) - hundredths(frame)).max(2.0) as u16;
        encoded.make_lzw_pre_encoded();
        encoded
    }
}

/// [`Picture::MAX_SIDE`] fits in 16 bits.
fn gif_size(picture: &Picture) -> [u16; 2] {
    [picture.width() as u16, picture.height() as u16]
}
