//! The times that a comparison covers, a clip at a time.

use crate::analysis::coverage::Coverage;
use crate::analysis::pose::Moment;
use crate::model::{Clip, Model};
use crate::motion::TimeSearch;

/// The rest pose, or one clip.
pub(super) struct Pass {
    pub clip: Option<usize>,
    /// The times that were asked for, or `None` to search the whole clip.
    pub given: Option<Vec<f64>>,
}

static STILL: Clip = Clip { name: None, channels: vec![], skeleton: None };

impl Pass {
    pub fn rest() -> Self {
        Self { clip: None, given: Some(vec![0.0]) }
    }

    pub fn whole(clip: usize) -> Self {
        Self { clip: Some(clip), given: None }
    }

    /// A pass for each run of moments in one clip.
    pub fn of_moments(moments: &[Option<Moment>]) -> Vec<Self> {
        let clip = |moment: &Option<Moment>| moment.map(|moment| moment.clip);
        let pass = |run: &[Option<Moment>]| Self {
            clip: clip(&run[0]),
            given: Some(run.iter().map(|moment| moment.map_or(0.0, |moment| moment.time)).collect()),
        };
        moments.chunk_by(|a, b| clip(a) == clip(b)).map(pass).collect()
    }

    /// At rest, it has no channels.
    pub fn clip<'a>(&self, model: &'a Model) -> &'a Clip {
        self.clip.map_or(&STILL, |clip| &model.clips[clip])
    }

    pub fn moment(&self, time: f64) -> Option<Moment> {
        self.clip.map(|clip| Moment { clip, time })
    }

    /// The given times, or else a search across `clip`: see [`TimeSearch::across`].
    pub fn search(&self, clip: &Clip, parts: usize, most: usize) -> TimeSearch {
        self.given.clone().map_or_else(|| TimeSearch::across(&[clip], parts, most), TimeSearch::at)
    }

    pub fn add_to(&self, coverage: &mut Coverage, is_sample: bool) {
        if self.given.is_none() {
            coverage.add_clip(is_sample);
        }
    }
}
