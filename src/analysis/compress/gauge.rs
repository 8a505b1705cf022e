//! Measuring other versions of one clip against it.

use crate::analysis::excerpt::{Excerpt, Excerpts, morphed_by, placed_by};
use crate::ecss::SceneError;
use crate::model::Clip;
use crate::motion::{Animation, Shells, TimeSearch, Tween};

/// A clip is scanned until its poses have this many nodes in all.
const NODES_PER_CLIP: usize = 400_000;

/// Each interval between keys is scanned in this many parts.
const PARTS: usize = 4;

/// A clip on the excerpt of its model that it moves or morphs. All its clips are the excerpt's.
pub(super) struct Gauge {
    pub excerpt: Excerpt,
    pub shells: Shells,
    pub clip: Clip,
    pub original: Animation,
    tween: Tween,
}

impl Gauge {
    pub fn new(excerpts: &Excerpts, whole: &Shells, clip: &Clip, tween: &Tween) -> Result<Self, SceneError> {
        // Checked on the whole model, so that an error names the right node.
        let clip = &*excerpts.model.bind(clip)?;
        clip.validate(excerpts.model.nodes.len())?;
        let excerpt = excerpts.cut(excerpts.subtrees(placed_by(clip)), &morphed_by(clip));
        let clip = excerpt.narrowed(clip);
        let original = Animation::new(&excerpt.model, &clip)?.with_tween(tween.clone());
        Ok(Self { shells: excerpt.shells(whole)?, excerpt, clip, original, tween: tween.clone() })
    }

    pub fn play(&self, clip: &Clip) -> Result<Animation, SceneError> {
        Ok(Animation::of_model(&self.excerpt.model, self.original.skeleton(), clip)?
            .with_tween(self.tween.clone()))
    }

    /// A search across the original's keys, and those of `other`.
    pub fn search(&self, other: Option<&Clip>) -> TimeSearch {
        let clips = Vec::from_iter([&self.clip].into_iter().chain(other));
        TimeSearch::across(&clips, PARTS, (NODES_PER_CLIP / self.excerpt.nodes.len().max(1)).max(2))
    }
}
