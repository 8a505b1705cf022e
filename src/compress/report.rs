//! What a compression found.

use crate::ecss::Clip;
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
    /// The model's [size](crate::ecss::Shells::size), in the units of every error.
    pub size: f64,
    /// The most that dropping keys may add to the error.
    pub allowed_error: f64,
    /// The interpolation that played the clips.
    pub interpolation: &'static str,
    /// How many poses each error was measured in.
    pub poses: usize,
    /// The clips as they were.
    pub original: Stage,
    /// At the lower rate, if one was asked for.
    pub resampled: Option<Stage>,
    /// After keys were dropped too.
    pub fewer_keys: Stage,
    /// Those keys, rounded in each algebra to each number of bits.
    pub rounded: Vec<Rounded>,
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
    /// Their size.
    pub bytes: usize,
    /// The furthest that a point was found from where the original clips put it: see [`Shells`](crate::ecss::Shells).
    pub error: f64,
}

impl Stage {
    pub(super) fn add(&mut self, clip: &Clip, bytes: usize, error: f64) {
        self.keys += clip.key_count();
        self.bytes += bytes;
        self.error = self.error.max(error);
    }
}

/// The clips as [`PackedClip`](crate::ecss::PackedClip)s of one algebra.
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

impl fmt::Display for CompressionReport {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (clips, poses) = (count(self.clips.len(), "clip"), count(self.poses, "pose"));
        let Self { size, allowed_error, interpolation, .. } = self;
        writeln!(
            out,
            "{clips}, played with `{interpolation}` on a model {size:.3} across; errors are distances in {poses}\n"
        )?;
        let row = |name: String, keys: bool, stage: &Stage| {
            let share = 100.0 * stage.bytes as f64 / self.original.bytes.max(1) as f64;
            let keys = if keys { stage.keys.to_string() } else { String::new() };
            vec![name, keys, stage.bytes.to_string(), format!("{share:.0}%"), error_size(stage.error)]
        };
        let mut rows = vec![["", "keys", "bytes", "", "error"].map(String::from).to_vec()];
        rows.push(row("original".into(), true, &self.original));
        rows.extend(self.resampled.map(|stage| row("resampled".into(), true, &stage)));
        rows.push(row(format!("keys dropped within {allowed_error:.1e}"), true, &self.fewer_keys));
        for Rounded { algebra, bits, stage, .. } in &self.rounded {
            rows.push(row(format!("  then {bits:2} bits in {algebra}"), false, stage));
        }
        write_table(out, 1, &rows)?;
        match self.rounded.iter().map(|row| row.nodes_left_as_floats).max() {
            None | Some(0) => Ok(()),
            Some(most) => writeln!(
                out,
                "\nUp to {} stayed as floats, for stretch, splines or too few bits.",
                count(most, "moving node")
            ),
        }
    }
}
