//! `motorcade compress`.

use super::Output;
use super::options::{Inbetweens, Source, above_zero, not_negative, path_ending};
use anyhow::{Context, Result};
use motorcade::compress::Compression;
use std::path::PathBuf;

/// Give clips fewer keys and bits, and report bytes against error in each algebra
#[derive(clap::Args)]
pub(crate) struct Compress {
    #[command(flatten)]
    source: Source,

    /// A clip, by index or name [default: all]
    #[arg(long, value_name = "CLIP")]
    animation: Option<String>,

    /// How far dropping keys may move any point, in the scene's units [default: a thousandth of its size]
    #[arg(long, value_name = "DISTANCE", allow_hyphen_values = true, value_parser = not_negative)]
    error: Option<f64>,

    /// First resample to this many keys a second
    #[arg(long, value_name = "HERTZ", allow_hyphen_values = true, value_parser = above_zero)]
    rate: Option<f64>,

    /// The numbers of bits to round each coefficient to
    #[arg(long, value_delimiter = ',', default_value = "8,12,16", value_parser = bits)]
    bits: Vec<u32>,

    #[command(flatten)]
    inbetweens: Inbetweens,

    /// Save the scene with the fewer keys to this .glb file, which is never larger than a plain export
    #[arg(short, long, value_name = "FILE", value_parser = path_ending(&["glb"]))]
    output: Option<PathBuf>,
}

fn bits(text: &str) -> Result<u32, &'static str> {
    let bits = text.trim().parse().ok().filter(|bits| (1..=32).contains(bits));
    bits.ok_or("expected whole numbers in 1..=32, such as 8,12,16")
}

impl Compress {
    pub fn run(self, output: &mut Output) -> Result<()> {
        let (model, name) = (self.source.load(output, &self.output)?, || self.source.name());
        let tween = &self.inbetweens.interpolation;
        let chosen = self.source.clips(&model, self.animation.as_deref())?;
        let compression = Compression::new().bits(self.bits.iter().copied()).with_tween(tween.clone());
        let compression = self.error.into_iter().fold(compression, Compression::within);
        let compression = self.rate.into_iter().fold(compression, Compression::at_rate);
        let report = match &self.output {
            Some(path) => compression.save(&model, chosen, path),
            None => compression.run(&model, &model.clips[chosen]),
        };
        let report = report.with_context(name)?;
        if let Some(saved) = &report.saved {
            output.warn(&saved.warnings);
        }
        output.print(&report)
    }
}
