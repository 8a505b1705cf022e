//! A model's clips with fewer keys and bits: bytes against error, in each algebra.

mod gauge;
mod report;
mod saving;

pub use report::{CompressionReport, Rounded, SavedFile, Stage};

use crate::analysis::coverage::Coverage;
use crate::analysis::excerpt::Excerpts;
use crate::ecss::SceneError;
use crate::ga::{Algebra, AlgebraJob, Precision, Representation};
use crate::model::{Clip, Model, SaveError};
use crate::motion::{Animation, MotionError, PackedClip, Shells, Tween};
use gauge::Gauge;
use rayon::prelude::*;

/// How to compress clips: resample them, then drop keys, then round the keys that are left.
///
/// ```
/// use motorcade::compress::Compression;
///
/// let figure = motorcade::builtin::figure();
/// let report = Compression::new().within(0.01).bits([12]).run(&figure, &figure.clips)?;
/// assert!(report.fewer_keys.error <= 0.01 && report.fewer_keys.keys < report.original.keys);
/// println!("{report}");
/// # Ok::<(), motorcade::compress::CompressError>(())
/// ```
#[derive(Clone)]
pub struct Compression {
    error: Option<f64>,
    rate: Option<f64>,
    bits: Vec<u32>,
    tween: Tween,
    packers: Vec<(&'static str, Packer)>,
}

/// Packs at some bits and unpacks. It gives the clip, its packed bytes and the nodes left as floats.
type Packer = fn(&Animation, u32) -> Result<(Clip, usize, usize), MotionError>;

fn packer<T: Representation>() -> (&'static str, Packer) {
    (T::ALGEBRA, |animation, bits| {
        let (packed, unpacked) = PackedClip::<T>::with_unpacked(animation, bits)?;
        Ok((unpacked, packed.bytes(), packed.nodes_left_as_floats()))
    })
}

/// Why clips cannot be compressed.
///
/// ```
/// use motorcade::compress::{CompressError, Compression};
///
/// let outcome = Compression::new().run(&motorcade::builtin::twist(), &[]);
/// assert!(matches!(outcome, Err(CompressError::NoClips)));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CompressError {
    /// There are none.
    #[error("there are no clips to compress")]
    NoClips,
    /// A setting is out of range.
    #[error(transparent)]
    Clip(#[from] MotionError),
    /// The model and its clips do not fit together.
    #[error(transparent)]
    Scene(#[from] SceneError),
    /// The clips were to be saved for the interpolation with this name.
    #[error("glTF cannot ask for `{0}`, so a saved file would not keep to the error")]
    Interpolation(&'static str),
    /// The file cannot be written.
    #[error(transparent)]
    Save(#[from] SaveError),
    /// The files whose sizes are compared cannot be written.
    #[error("cannot use a temporary folder")]
    Scratch(#[source] std::io::Error),
}

impl Default for Compression {
    fn default() -> Self {
        Self::new()
    }
}

impl Compression {
    /// Drops keys within a thousandth of the model's size, and rounds to 8, 12 and 16 bits in each algebra.
    pub fn new() -> Self {
        struct Pack;
        impl AlgebraJob for Pack {
            type Output = (&'static str, Packer);
            fn run<T: Representation>(self) -> Self::Output {
                packer::<T>()
            }
        }
        let packers = Algebra::ALL.map(|algebra| algebra.run(Precision::F32, Pack)).into();
        Self { error: None, rate: None, bits: vec![8, 12, 16], tween: Tween::default(), packers }
    }

    /// Drops keys within this distance in world space: see [`Animation::simplified`].
    pub fn within(self, error: f64) -> Self {
        Self { error: Some(error), ..self }
    }

    /// First resamples to this many keys a second: see [`Animation::resampled`].
    pub fn at_rate(self, rate: f64) -> Self {
        Self { rate: Some(rate), ..self }
    }

    /// Rounds each coefficient to each of these numbers of bits: see [`PackedClip`].
    pub fn bits(self, bits: impl IntoIterator<Item = u32>) -> Self {
        Self { bits: bits.into_iter().collect(), ..self }
    }

    /// Plays every clip, old and new, with `tween`.
    pub fn with_tween(self, tween: Tween) -> Self {
        Self { tween, ..self }
    }

    /// Adds rows for your own representation.
    pub fn with<T: Representation>(mut self) -> Self {
        self.packers.push(packer::<T>());
        self
    }

    /// Compresses `clips`, which move `model`. Bytes are summed over them, and the error is the worst of any.
    pub fn run(&self, model: &Model, clips: &[Clip]) -> Result<CompressionReport, CompressError> {
        if clips.is_empty() {
            return Err(CompressError::NoClips);
        }
        let shells = Shells::of(model)?;
        let excerpts = Excerpts::of(model);
        let row = |&(algebra, _): &(&'static str, Packer), &bits| Rounded {
            algebra,
            bits,
            stage: Stage::default(),
            nodes_left_as_floats: 0,
        };
        let mut report = CompressionReport {
            size: shells.size(),
            allowed_error: self.allowed_error(&shells),
            interpolation: self.tween.name(),
            poses: 0,
            coverage: Coverage::default(),
            original: Stage::default(),
            resampled: self.rate.map(|_| Stage::default()),
            fewer_keys: Stage::default(),
            rounded: self
                .bits
                .iter()
                .flat_map(|bits| self.packers.iter().map(move |packer| row(packer, bits)))
                .collect(),
            saved: None,
            clips: vec![],
        };
        for clip in clips {
            self.compress_clip(&Gauge::new(&excerpts, &shells, clip, &self.tween)?, &mut report)?;
        }
        let skeleton = model.skeleton().map_err(SceneError::from)?;
        report.clips.iter_mut().for_each(|clip| clip.skeleton = Some(skeleton.clone()));
        Ok(report)
    }

    fn allowed_error(&self, shells: &Shells) -> f64 {
        self.error.unwrap_or(shells.size() / 1000.0)
    }

    fn compress_clip(&self, gauge: &Gauge, report: &mut CompressionReport) -> Result<(), CompressError> {
        let resampled = self.rate.map(|rate| gauge.original.resampled(rate)).transpose()?;
        // Every later stage has only keys that this one or the original has.
        let search = gauge.search(resampled.as_ref());
        report.poses += search.times().len();
        report.coverage.add_clip(search.is_sample());
        let error_of = gauge.shells.errors_from(&gauge.original, &search);
        let measure = |stage: &mut Stage, clip: &Clip, bytes: usize| {
            let animation = gauge.play(clip)?;
            stage.add(clip, bytes, error_of(&animation));
            Ok::<_, SceneError>(animation)
        };
        report.original.add(&gauge.clip, gauge.clip.bytes(), 0.0);
        let source = match resampled.as_ref().zip(report.resampled.as_mut()) {
            Some((clip, stage)) => measure(stage, clip, clip.bytes())?,
            None => gauge.original.clone(),
        };
        let simplified = source.simplified(&gauge.shells, report.allowed_error)?;
        let fewer_keys = measure(&mut report.fewer_keys, &simplified, simplified.bytes())?;
        report.clips.push(gauge.excerpt.widened(&simplified));

        report.rounded.par_iter_mut().enumerate().try_for_each(|(index, row)| {
            let (_, pack) = self.packers[index % self.packers.len()];
            let (unpacked, bytes, nodes_left) = pack(&fewer_keys, row.bits)?;
            row.nodes_left_as_floats += nodes_left;
            measure(&mut row.stage, &unpacked, bytes)?;
            Ok(())
        })
    }
}
