//! How much of the clips a worst case was looked for in.

use crate::text::count;
use serde::Serialize;
use std::fmt;

/// Whether the worst cases in a report come from a whole [search](crate::motion::TimeSearch) or from a sample.
/// Both counts are zero if only the rest pose, or only given moments, were measured.
///
/// ```
/// # use motorcade::{builtin::twist, prelude::*};
/// let coverage = Comparison::new(Precision::F32).in_clip(1).run(&twist())?.skinning.unwrap().coverage;
/// assert_eq!((coverage.searched_clips, coverage.sampled_clips), (1, 0));
/// # Ok::<(), SceneError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Coverage {
    /// How many clips were measured at every key, and between every two.
    pub searched_clips: usize,
    /// How many were too large for that, and were measured at a sample of those times.
    pub sampled_clips: usize,
}

impl Coverage {
    pub(crate) fn add_clip(&mut self, is_sample: bool) {
        *if is_sample { &mut self.sampled_clips } else { &mut self.searched_clips } += 1;
    }
}

/// It ends a sentence that starts "The worst cases are".
impl fmt::Display for Coverage {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let clips = count(self.searched_clips + self.sampled_clips, "clip");
        match (self.searched_clips, self.sampled_clips) {
            (0, 0) => write!(out, "of those poses alone"),
            (_, 0) => write!(out, "from a search of {clips}, at every key and between keys"),
            (_, sampled) => {
                write!(out, "from a sample of the times: {sampled} of {clips} had too many keys to try all")
            }
        }
    }
}
