//! Laying a clip's pieces out for the kernel.

use super::super::moving::MovingNode;
use super::kernel::{Channel, Part, PieceShape, Row, Tables, Timeline};
use super::pieces::{self, Pieces};
use crate::Track;
use glam::{DQuat, DVec4};
use motorcade_ga::{Coefficients, Float, Parts};
use std::collections::HashMap;
use std::sync::Arc;

/// Tables of this many rows stay in cache, whatever the size of the clip.
const FEW_ROWS: usize = 1 << 16;

/// The tables of those nodes that lanes can sample, and for each of `nodes`, whether it is one.
pub(super) fn build<F: Float>(nodes: &[MovingNode]) -> (Tables<F>, Vec<bool>) {
    let (shared, mut builder) = (shared_times(nodes), Builder::default());
    let add =
        |moving| pieces::of_node(moving, shared.as_ref()).map(|parts| builder.add_node(parts)).is_some();
    let in_lanes = nodes.iter().map(add).collect();
    (
        Tables { nodes: builder.nodes, timelines: builder.drafts.into_iter().map(Draft::finish).collect() },
        in_lanes,
    )
}

/// Every channel's times together. With all channels cut there, a character needs one search and not
/// one a channel. `None` if that would make the tables much larger.
fn shared_times(nodes: &[MovingNode]) -> Option<Arc<[f32]>> {
    let tracks = || nodes.iter().flat_map(MovingNode::tracks).filter(|track| pieces::can_be_cut(track));
    let mut times: Vec<f32> = tracks().flat_map(Track::times).copied().collect();
    let keys = times.len();
    times.sort_by(f32::total_cmp);
    times.dedup();
    (times.len().saturating_mul(tracks().count()) <= FEW_ROWS.max(2 * keys)).then(|| times.into())
}

#[derive(Default)]
struct Builder<F> {
    nodes: Vec<Parts<F>>,
    drafts: Vec<Draft<F>>,
    draft_of: HashMap<Vec<u32>, usize>,
}

impl<F: Float> Builder<F> {
    fn add_node(&mut self, parts: [Pieces; 3]) {
        let [translation, rotation, scale] = parts.each_ref().map(|pieces| pieces.points[0]);
        let first = Parts {
            rotation: DQuat::from_vec4(rotation).into(),
            translation: translation.truncate().into(),
            scale: scale.x,
        };
        for (pieces, part) in parts.iter().zip([Part::Translation, Part::Rotation, Part::Scale]) {
            if !pieces.times.is_empty() {
                let node = self.nodes.len();
                self.draft_for(&pieces.times).add(node, part, pieces);
            }
        }
        self.nodes.push(first.map_coefficients(F::from_f64));
    }

    fn draft_for(&mut self, times: &Arc<[f32]>) -> &mut Draft<F> {
        let bits = times.iter().map(|time| time.to_bits()).collect();
        let index = *self.draft_of.entry(bits).or_insert_with(|| {
            self.drafts.push(Draft { times: times.clone(), channels: vec![], columns: vec![] });
            self.drafts.len() - 1
        });
        &mut self.drafts[index]
    }
}

/// A [`Timeline`] whose rows are still in columns, of one row a piece.
struct Draft<F> {
    times: Arc<[f32]>,
    channels: Vec<Channel>,
    columns: Vec<Vec<Row<F>>>,
}

impl<F: Float> Draft<F> {
    fn add(&mut self, node: usize, part: Part, &Pieces { shape, ref points, .. }: &Pieces) {
        self.channels.push(Channel { node, part, shape });
        let row = |&[first, second]: &[DVec4; 2]| {
            let pair = if shape == PieceShape::Arc { arc(first, second) } else { [first, second] };
            std::array::from_fn(|index| F::from_f64(pair[index / 4][index % 4]))
        };
        let column =
            |first: usize| points.as_chunks().0[first..].iter().step_by(shape.rows()).map(row).collect();
        self.columns.extend((0..shape.rows()).map(column));
    }

    fn finish(self) -> Timeline<F> {
        let Self { times, channels, columns } = self;
        let rows =
            (0..=times.len()).flat_map(|piece| columns.iter().map(move |column| column[piece])).collect();
        Timeline { times, channels, rows }
    }
}

/// The middle m of the arc between two unit quaternions, and the velocity v there. If the arc spans the
/// angle θ, then |v| = θ, and its ends are m cos ½θ ∓ (v / θ) sin ½θ. Slerp has already chosen `to`'s sign.
fn arc(from: DVec4, to: DVec4) -> [DVec4; 2] {
    let (sum, difference) = (to + from, to - from);
    let angle = 2.0 * difference.length().atan2(sum.length());
    [sum.normalize(), difference.normalize_or_zero() * angle]
}
