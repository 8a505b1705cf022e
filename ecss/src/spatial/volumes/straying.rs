//! Boxes for skinning that is not linear, which can take a vertex outside the hull of its joints' places.
//!
//! It still strays only as far as the joints disagree about the vertex: see [`Reach`]. So each joint keeps
//! a box around the vertices that it leads, and one around those that it shares with each other joint.

use super::bounds::Bounds;
use glam::DAffine3;
use motorcade_model::{Influences, Primitive};
use motorcade_motion::skin::{Reach, signed_scale};
use std::collections::BTreeMap;

/// The vertices of a primitive, by their heaviest joints.
pub(super) struct Regions(BTreeMap<u16, Region>);

struct Region {
    rest: Bounds,
    /// The most that a vertex's other weights come to, as a multiple of its heaviest.
    weight_ratio: f64,
    shared: BTreeMap<u16, Bounds>,
}

impl Regions {
    /// Each vertex that the indices use must have only positive weights, and at least one.
    pub fn new(primitive: &Primitive, influences: &Influences) -> Self {
        let (mut regions, mut ranked) = (BTreeMap::new(), vec![]);
        for vertex in primitive.indices.iter().map(|&index| index as usize) {
            influences.ranked(vertex, &mut ranked);
            let (position, (heaviest, weight)) = (primitive.positions[vertex].as_dvec3(), ranked[0]);
            let empty = || Region { rest: Bounds::EMPTY, weight_ratio: 0.0, shared: BTreeMap::new() };
            let region = regions.entry(heaviest).or_insert_with(empty);
            region.rest = region.rest.including(position);
            region.weight_ratio = region.weight_ratio.max((1.0 - weight) / weight);
            for &(other, _) in &ranked[1..] {
                let shared = region.shared.entry(other).or_insert(Bounds::EMPTY);
                *shared = shared.including(position);
            }
        }
        Self(regions)
    }

    /// A box in world space around the vertices. `morphed` grows a box to hold its vertices after morphing.
    pub fn posed(&self, joints: &[DAffine3], reach: Reach, morphed: impl Fn(Bounds) -> Bounds) -> Bounds {
        let posed = |(&heaviest, region): (&u16, &Region)| {
            let heaviest = &joints[usize::from(heaviest)];
            let scale = signed_scale(heaviest);
            let (mut gap, mut least, mut most) = (0.0_f64, 1.0_f64, 1.0_f64);
            for (&other, &shared) in &region.shared {
                let other = &joints[usize::from(other)];
                let (axes, origin) =
                    (other.matrix3 - heaviest.matrix3, other.translation - heaviest.translation);
                let gaps = morphed(shared).transformed(&DAffine3::from_mat3_translation(axes, origin));
                gap = gap.max(gaps.min.abs().max(gaps.max.abs()).length());
                // A joint that no steady motion joins to the heaviest counts as having its scale.
                let ratio = signed_scale(other) / scale;
                if ratio > 0.0 && ratio.is_finite() {
                    (least, most) = (least.min(ratio), most.max(ratio));
                }
            }
            let margin = reach((most / least).sqrt()) * region.weight_ratio * gap;
            let Bounds { min, max } = morphed(region.rest).transformed(heaviest);
            Bounds { min: min - margin, max: max + margin }
        };
        self.0.iter().map(posed).reduce(Bounds::union).map_or(Bounds::EMPTY, Bounds::widened)
    }
}
