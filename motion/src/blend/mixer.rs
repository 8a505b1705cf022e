//! Mixing one character's clips with its joints in lanes.

use super::layers::{Fade, Layers};
use crate::animation::Animation;
use crate::compose::Plan;
use crate::sample::{JointLanes, Scratch, Tables, slots};
use crate::tween::trs::Trs;
use motorcade_ga::simd::{Columns, SimdLevel, dispatch};
use motorcade_ga::{Float, Matrix, Transform, path};
use motorcade_model::Skeleton;

/// Samples and mixes the [`Layers`] of one skeleton, a block of joints at a time. A steady frame allocates nothing.
///
/// ```
/// # use motorcade_model::*;
/// # use motorcade_motion::*;
/// # use motorcade_ga::simd::{Columns, SimdLevel};
/// # use motorcade_ga::{Transform, pga::Motor};
/// # let (model, level) = (Model { nodes: vec![ModelNode::default()], ..Model::default() }, SimdLevel::best());
/// let lift = Clip::named("lift").with_keys(0, [(0.0, Motor::from_translation([0.0, 8.0_f64, 0.0]))])?;
/// let overlays = [Overlay::new(Animation::new(&model, &lift)?).weighted(0.25)];
/// let layers = Layers { fades: &[], overlays: &overlays, tween: &Tween::default() };
///
/// let mut mixer = Mixer::<f32>::new(&model.skeleton()?, level);
/// let mut locals = Columns::filled(Trs::identity(0.0), mixer.nodes().len(), level);
/// mixer.survey(&layers);
/// mixer.mix(&layers, &mut locals, 0);
/// assert_eq!(locals.get(0).translation.y, 2.0);
/// # Ok::<(), MotionError>(())
/// ```
pub struct Mixer<F: Float> {
    level: SimdLevel,
    rest: Tables<F>,
    blocks: Vec<JointLanes>,
    /// One layer, and how much of it each joint takes.
    layer: Scratch<F>,
    scratch: Scratch<F>,
    matrices: Vec<Matrix<F>>,
}

impl<F: Float> Mixer<F> {
    /// A mixer that has moved no joint yet.
    pub fn new(skeleton: &Skeleton, level: SimdLevel) -> Self {
        let nodes = Plan::of_tree(skeleton.parents(), level.lanes::<F>()).1;
        let rest = Tables::new(&[], skeleton.rest(), &Default::default(), &nodes, level);
        let blocks = vec![JointLanes::default(); rest.blocks().len()];
        Self {
            level,
            rest,
            blocks,
            layer: Scratch::new(level),
            scratch: Scratch::new(level),
            matrices: vec![],
        }
    }

    /// The joint in each slot, or [`PADDING`](crate::compose::PADDING).
    pub fn nodes(&self) -> &[u32] {
        self.rest.nodes()
    }

    /// What the last [`survey`](Self::survey) found of each block. A joint that was ever moved stays so,
    /// since it has to return to rest when its clip has gone.
    pub fn blocks(&self) -> &[JointLanes] {
        &self.blocks
    }

    /// The slots that `pick` gives a bit in their block.
    pub fn slots(&self, pick: impl Fn(&JointLanes) -> u16) -> impl Iterator<Item = usize> {
        slots(&self.blocks, self.level.lanes::<F>(), pick)
    }

    /// The joints in those slots.
    pub fn joints(&self, pick: impl Fn(&JointLanes) -> u16) -> impl Iterator<Item = usize> {
        self.slots(pick).map(|slot| self.nodes()[slot] as usize)
    }

    /// Counts these joints as moved.
    pub fn note_moved(&mut self, is_moved: impl Fn(usize) -> bool) {
        let width = self.level.lanes::<F>();
        for (slot, &node) in self.rest.nodes().iter().enumerate() {
            self.blocks[slot / width].moved |= u16::from(is_moved(node as usize)) << (slot % width);
        }
    }

    /// Finds which joints `layers` move, and which of those lanes cannot mix: [`Layers::local`] gives those.
    /// Returns whether that has changed.
    pub fn survey(&mut self, layers: &Layers) -> bool {
        let (level, width, mut changed) = (self.level, self.level.lanes::<F>(), false);
        let (base, fading) = base_and_fades(layers);
        let is_alone = fading.is_empty() && layers.overlays.is_empty();
        let (in_lanes, keeps_stretch) =
            (is_alone || layers.tween.runs_in_lanes::<F>(), layers.tween.is_file());
        let base = base.map_or(&self.rest, |base| base.animation.skeleton_tables(level));
        for (block, (known, &base)) in self.blocks.iter_mut().zip(base.blocks()).enumerate() {
            let mut found = JointLanes { moved: known.moved | base.moved, ..base };
            let mut mix_in = |layer: JointLanes, shown: u16, in_lanes: bool| {
                found.moved |= layer.moved & shown;
                found.stretched |= layer.stretched & shown;
                let stretched = if keeps_stretch { 0 } else { found.stretched };
                let unfit = layer.plain | layer.mirrored ^ base.mirrored | stretched;
                found.plain |= shown & if in_lanes { unfit } else { u16::MAX };
            };
            for fade in fading {
                mix_in(fade.animation.skeleton_tables::<F>(level).blocks()[block], u16::MAX, in_lanes);
            }
            for overlay in layers.overlays {
                let (layer, nodes) = (
                    overlay.animation.skeleton_tables::<F>(level).blocks()[block],
                    &self.rest.nodes()[block * width..],
                );
                let shown = slots(&[layer], width, |layer| layer.moved).fold(0, |shown, lane| {
                    shown | u16::from(overlay.weight_at(nodes[lane] as usize) != 0.0) << lane
                });
                mix_in(layer, shown, in_lanes && overlay.reference.is_none());
            }
            if !is_alone {
                found.lerped = 0;
            }
            // A joint that was stretched must be heard to have stopped.
            found.stretched |= known.stretched;
            changed |= std::mem::replace(known, found) != found;
        }
        changed
    }

    /// Writes the mixed pose, one joint to a lane, from block `first` of `out` on.
    pub fn mix(&mut self, layers: &Layers, out: &mut Columns<Trs<F>>, first: usize) {
        let (base, fading) = base_and_fades(layers);
        match base {
            Some(base @ Fade { animation, .. }) => animation.skeleton_tables(self.level).sample(
                animation.clip_time(base.time()),
                out,
                first,
                &mut self.scratch,
            ),
            _ => self.rest.sample(0.0, out, first, &mut self.scratch),
        }
        if fading.len() + layers.overlays.len() == 0 || !layers.tween.runs_in_lanes::<F>() {
            return;
        }
        self.layer.fit(self.blocks.len());
        for fade in fading {
            self.layer.fractions.fill(F::from_f64(fade.weight()));
            self.blend(layers, &fade.animation, fade.time(), out, first);
        }
        for overlay in layers.overlays.iter().filter(|overlay| overlay.reference.is_none()) {
            self.layer.fractions.fill(F::default());
            for (slot, node) in overlay.animation.skeleton_tables::<F>(self.level).slots(|lanes| lanes.moved)
            {
                self.layer.fractions.set(slot, F::from_f64(overlay.weight_at(node)));
            }
            self.blend(layers, &overlay.animation, overlay.time(), out, first);
        }
    }

    /// The matrix in each slot, for the joints that are [lerped](JointLanes::lerped).
    pub fn lerped(&mut self, layers: &Layers) -> &[Matrix<F>] {
        let Some(base @ Fade { animation, .. }) = base_and_fades(layers).0 else { return &[] };
        let Self { level, layer, scratch, matrices, blocks, .. } = self;
        layer.fit(blocks.len());
        scratch.fit(blocks.len());
        matrices.resize(blocks.len() * level.lanes::<F>(), Matrix::identity());
        animation.skeleton_tables(*level).sample(
            animation.clip_time(base.time()),
            &mut layer.ends,
            0,
            scratch,
        );
        dispatch!((*level).into(), simd => for (block, out) in matrices.chunks_exact_mut(level.lanes::<F>()).enumerate() {
            let (from, to): (Trs<_>, Trs<_>) = (layer.ends.load(simd, block), scratch.ends.load(simd, block));
            path::lerp(from.to_matrix(), to.to_matrix(), scratch.fractions.load(simd, block)).store_each(out);
        });
        &self.matrices
    }

    fn blend(
        &mut self,
        layers: &Layers,
        animation: &Animation,
        time: f64,
        out: &mut Columns<Trs<F>>,
        first: usize,
    ) {
        let Self { level, layer: Scratch { ends, fractions }, scratch, blocks, .. } = self;
        animation.skeleton_tables(*level).sample(animation.clip_time(time), ends, 0, scratch);
        layers.tween.blend_blocks(*level, out, first..first + blocks.len(), ends, fractions);
    }
}

/// The last fade that is over, which hides all before it, and those that follow.
#[inline]
fn base_and_fades<'a>(layers: &Layers<'a>) -> (Option<&'a Fade>, &'a [Fade]) {
    match layers.fades.iter().rposition(Fade::is_over) {
        Some(base) => (Some(&layers.fades[base]), &layers.fades[base + 1..]),
        None => (None, layers.fades),
    }
}
