//! A mesh laid out so that a block of vertices fetches its joints with shuffles.
//!
//! Vertices keep their order, in blocks of one register's width. A block takes its joints in *rounds*:
//! each vertex's heaviest, then each one's second, and so on. A round names at most one joint a lane, so
//! its joints always fit in one *table*, which is a block of joints. Neighbouring vertices follow the same
//! few joints, so a few tables serve a whole mesh, and only those are filled for each pose. Only a mesh whose vertices
//! are in no such order is sorted.

use glam::Vec3;
use motorcade_ga::Vector;
use motorcade_ga::simd::{Columns, MAX_LANES, SimdLevel};
use motorcade_model::{Influences, MeshError};
use std::collections::BTreeSet;

/// How many tables a round tries before it starts another. This keeps laying out linear in time.
const TABLES_TRIED: usize = 32;

/// One joint for each vertex of a block.
pub(super) struct Round {
    pub table: u32,
    /// Each vertex's joint, as a place in the table.
    pub picks: [u8; MAX_LANES],
}

pub(super) struct Layout {
    pub level: SimdLevel,
    pub positions: Columns<Vector>,
    /// Unit vectors, or zeros.
    pub normals: Columns<Vector>,
    /// How many of `rounds` each block has: at least one.
    pub round_counts: Vec<u32>,
    pub rounds: Vec<Round>,
    /// A block for each round.
    pub weights: Columns<f32>,
    /// The joints of each table. Spare places repeat its first.
    pub tables: Vec<[u16; MAX_LANES]>,
    /// Each joint that some table names, once.
    pub joints: Vec<usize>,
    /// Where each vertex is among the blocks, if they had to be sorted.
    pub places: Option<Vec<u32>>,
}

impl Layout {
    /// Lays out the joints of this many vertices, which all rest at the origin until they are [set](Self::set).
    pub fn new(influences: &Influences, vertices: usize, level: SimdLevel) -> Result<Self, MeshError> {
        let mut order: Vec<usize> = (0..vertices).collect();
        let unsorted = Self::in_order(influences, &order, level)?;
        // Putting two blocks back in order costs about as much as filling one table.
        let cost_of_sorting = unsorted.round_counts.len() / 2;
        if unsorted.tables.len() <= cost_of_sorting {
            return Ok(unsorted);
        }
        let mut ranked = vec![];
        order.sort_by_cached_key(|&vertex| {
            influences.ranked(vertex, &mut ranked);
            [0, 1, 2, 3].map(|rank| ranked.get(rank).map(|&(joint, _)| joint))
        });
        let sorted = Self::in_order(influences, &order, level)?;
        if unsorted.tables.len() <= sorted.tables.len() + cost_of_sorting {
            return Ok(unsorted);
        }
        let mut places = vec![0; vertices];
        order.into_iter().zip(0..).for_each(|(vertex, place)| places[vertex] = place);
        Ok(Self { places: Some(places), ..sorted })
    }

    fn in_order(influences: &Influences, order: &[usize], level: SimdLevel) -> Result<Self, MeshError> {
        let (width, vertices) = (level.lanes::<f32>(), order.len());
        let mut tables = Tables { width, joints: vec![], recent: vec![] };
        let (mut round_counts, mut rounds, mut weights) = (vec![], vec![], vec![]);
        let mut block = vec![vec![]; width];
        for first in (0..vertices).step_by(width) {
            for (lane, ranked) in block.iter_mut().enumerate() {
                // Spare lanes repeat the last vertex.
                let vertex = order[(first + lane).min(vertices - 1)];
                influences.ranked(vertex, ranked);
                if ranked.is_empty() {
                    return Err(MeshError::Jointless { vertex });
                }
            }
            let count = block.iter().map(Vec::len).max().unwrap_or(0);
            for rank in 0..count {
                let at_rank = || block.iter().map(|ranked| ranked.get(rank));
                rounds.push(tables.round(at_rank().map(|influence| influence.map(|&(joint, _)| joint))));
                weights
                    .extend(at_rank().map(|influence| influence.map_or(0.0, |&(_, weight)| weight as f32)));
            }
            round_counts.push(count as u32);
        }

        let mut weight_blocks = Columns::filled(0.0, weights.len(), level);
        weights.into_iter().enumerate().for_each(|(index, weight)| weight_blocks.set(index, weight));
        let zeros = Columns::filled(Vector::splat(0.0), vertices, level);
        let filled_up =
            |joints: &Vec<u16>| std::array::from_fn(|place| *joints.get(place).unwrap_or(&joints[0]));
        let named: BTreeSet<usize> = tables.joints.iter().flatten().map(|&joint| joint.into()).collect();
        Ok(Self {
            level,
            positions: zeros.clone(),
            normals: zeros,
            round_counts,
            rounds,
            weights: weight_blocks,
            tables: tables.joints.iter().map(filled_up).collect(),
            joints: named.into_iter().collect(),
            places: None,
        })
    }

    pub fn set(&mut self, vertex: usize, position: Vec3, normal: Vec3) {
        let place = self.places.as_ref().map_or(vertex, |places| places[vertex] as usize);
        self.positions.set(place, position.into());
        self.normals.set(place, normal.into());
    }
}

struct Tables {
    width: usize,
    joints: Vec<Vec<u16>>,
    /// The tables used most lately, latest first.
    recent: Vec<usize>,
}

impl Tables {
    /// Finds these joints a table: the recent one that lacks fewest and has room for those, or a new one.
    fn round(&mut self, lanes: impl Iterator<Item = Option<u16>> + Clone) -> Round {
        let mut wanted: Vec<u16> = lanes.clone().flatten().collect();
        wanted.sort_unstable();
        wanted.dedup();
        let lacks = |table: usize| {
            let joints = &self.joints[table];
            let lacking = wanted.iter().filter(|joint| !joints.contains(joint));
            let room = self.width - joints.len();
            Some(lacking.take(room + 1).count()).filter(|&lacking| lacking <= room)
        };
        let whole = self.recent.iter().position(|&table| lacks(table) == Some(0));
        let roomy =
            || self.recent.iter().zip(0..).filter_map(|(&table, age)| Some((lacks(table)?, age))).min();
        let table = match whole.or_else(|| roomy().map(|(_, age)| age)) {
            Some(age) => self.recent.remove(age),
            None => {
                self.joints.push(vec![]);
                self.joints.len() - 1
            }
        };
        self.recent.insert(0, table);
        self.recent.truncate(TABLES_TRIED);

        let (joints, mut picks) = (&mut self.joints[table], [0; MAX_LANES]);
        for (pick, joint) in picks.iter_mut().zip(lanes) {
            let Some(joint) = joint else { continue };
            *pick = joints.iter().position(|&known| known == joint).unwrap_or_else(|| {
                joints.push(joint);
                joints.len() - 1
            }) as u8;
        }
        Round { table: table as u32, picks }
    }
}
