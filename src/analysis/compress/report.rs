//! What a compression found.

use crate::analysis::coverage::Coverage;
use crate::model::Clip;
use crate::text::{count, error_size, write_table};
use serde::Serialize;
use std::fmt;

/// The outcome of a [`Compression`](super::Compression). It prints as a table, and serialises as `motorcade compress --json`.
///
/// ```
/// # use motorcade::{builtin::twist, compress::Compression};
/// let mut bar = twist();
/// let report = Compression::new().within(0.05).bits([]).run(&bar, &bar.clips)?;
/// assert!(report.clips[0].key_count() < bar.clips[0].key_count());
/// bar.clips = report.clips;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct CompressionReport {
    /// The model's [size](crate::motion::Shells::size), in the units of every error.
    pub size: f64,
    /// The most that dropping keys may add to the error.
    pub allowed_error: f64,
    /// The interpolation that played the clips.
    pub interpolation: &'static str,
    /// How many poses the search for each error scanned.
    pub poses: usize,
    /// Whether those were a whole search of the clips.
    #[serde(flatten)]
    pub coverage: Coverage,
    /// The clips as they were.
    pub original: Stage,
    /// At the lower rate, if one was asked for.
    pub resampled: Option<Stage>,
    /// After keys were dropped too.
    pub fewer_keys: Stage,
    /// Those keys, rounded in each algebra to each number of bits.
    pub rounded: Vec<Rounded>,
    /// What [`Compression::save`](super::Compression::save) wrote.
    pub saved: Option<SavedFile>,
    /// The clips of `fewer_keys`, which glTF can hold.
    #[serde(skip)]
    pub clips: Vec<Clip>,
}

/// The clips after one stage and all before it.
///
/// ```
/// # use motorcade::{builtin::twist, compress::Compression};
/// let bar = twist();
/// let report = Compression::new().within(0.05).bits([]).run(&bar, &bar.clips[..1])?;
/// assert_eq!((report.original.keys, report.original.error), (17, 0.0));
/// assert!(report.fewer_keys.bytes < report.original.bytes && report.fewer_keys.error <= 0.05);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Stage {
    /// How many keys their channels have.
    pub keys: usize,
    /// The size of their times and values. A file also spends bytes on describing each list.
    pub bytes: usize,
    /// The furthest that a point was found from where the original clips put it: see [`Shells`](crate::motion::Shells).
    pub error: f64,
}

impl Stage {
    pub(super) fn add(&mut self, clip: &Clip, bytes: usize, error: f64) {
        self.keys += clip.key_count();
        self.bytes += bytes;
        self.error = self.error.max(error);
    }
}

/// The clips as [`PackedClip`](crate::motion::PackedClip)s of one algebra.
///
/// ```
/// # use motorcade::{builtin::twist, compress::Compression};
/// let bar = twist();
/// let rows = Compression::new().bits([6, 16]).run(&bar, &bar.clips[..1])?.rounded;
/// let pga = |bits| rows.iter().find(|row| (row.algebra, row.bits) == ("pga", bits)).unwrap().stage;
/// assert!(pga(6).bytes < pga(16).bytes && pga(6).error > pga(16).error);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Rounded {
    /// The algebra's name.
    pub algebra: &'static str,
    /// The bits of each coefficient that varies.
    pub bits: u32,
    /// Their size and error.
    #[serde(flatten)]
    pub stage: Stage,
    /// How many moving nodes could not be rounded, summed over the clips.
    pub nodes_left_as_floats: usize,
}

/// A file with compressed clips.
///
/// ```
/// # use motorcade::{builtin::twist, compress::Compression};
/// # let folder = tempfile::tempdir()?;
/// let path = folder.path().join("small.glb");
/// let saved = Compression::new().within(0.05).bits([]).save(&twist(), 0..1, &path)?.saved.unwrap();
/// assert!(saved.file_bytes == path.metadata()?.len() && saved.file_bytes <= saved.export_bytes);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct SavedFile {
    /// The clips in it. A node keeps its original keys where fewer would take more of the file.
    #[serde(flatten)]
    pub stage: Stage,
    /// The size of the file.
    pub file_bytes: u64,
    /// The size of the model saved with its original clips, which the file never exceeds.
    pub export_bytes: u64,
    /// What saving left out or adjusted.
    #[serde(skip)]
    pub warnings: Vec<String>,
}

impl fmt::Display for SavedFile {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { stage, file_bytes, export_bytes, .. } = self;
        if file_bytes == export_bytes {
            return writeln!(
                out,
                "Wrote {file_bytes} bytes, a plain export: fewer keys would make the file no smaller."
            );
        }
        let saving = 100.0 * (1.0 - *file_bytes as f64 / *export_bytes as f64);
        writeln!(
            out,
            "Wrote {file_bytes} bytes, {saving:.1}% less than a plain export's {export_bytes}, with {} and an error of {}.",
            count(stage.keys, "key"),
            error_size(stage.error)
        )
    }
}

impl fmt::Display for CompressionReport {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (clips, poses) = (count(self.clips.len(), "clip"), count(self.poses, "pose"));
        let Self { size, allowed_error, interpolation, .. } = self;
        writeln!(
            out,
            "{clips}, played with `{interpolation}` on a model {size:.3} across; errors are distances, scanned in {poses}\n"
        )?;
        let row = |name: String, keys: bool, stage: &Stage| {
            let percent = 100.0 * stage.bytes as f64 / self.original.bytes.max(1) as f64;
            let keys = if keys { stage.keys.to_string() } else { String::new() };
            vec![name, keys, stage.bytes.to_string(), format!("{percent:.0}%"), error_size(stage.error)]
        };
        let mut rows = vec![["", "keys", "bytes of keys", "", "error"].map(String::from).to_vec()];
        rows.push(row("original".into(), true, &self.original));
        rows.extend(self.resampled.map(|stage| row("resampled".into(), true, &stage)));
        rows.push(row(format!("keys dropped within {allowed_error:.1e}"), true, &self.fewer_keys));
        for Rounded { algebra, bits, stage, .. } in &self.rounded {
            rows.push(row(format!("  then {bits:2} bits in {algebra}"), false, stage));
        }
        write_table(out, 1, &rows)?;
        writeln!(out, "\nThe errors are {}.", self.coverage)?;
        if let Some(most @ 1..) = self.rounded.iter().map(|row| row.nodes_left_as_floats).max() {
            let nodes = count(most, "moving node");
            writeln!(out, "Up to {nodes} stayed as floats, for non-uniform scale, splines or too few bits.")?;
        }
        self.saved.iter().try_for_each(|saved| write!(out, "{saved}"))
    }
}
