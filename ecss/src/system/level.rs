//! Ordering one level so that each block's parents are cheap to fetch.

use crate::tree::Node;
use motorcade_ga::simd::MAX_LANES;

/// A node of the level being laid out.
#[derive(Clone, Copy)]
pub(super) struct Child {
    pub node: Node,
    pub parent_slot: u32,
    /// How many siblings of its kind, leaf or not, come before it.
    pub rank: u32,
    pub is_leaf: bool,
}

/// Where a block finds its parents' world transforms, cheapest first.
#[derive(Clone, Copy)]
pub(super) enum Parents {
    /// Lane for lane in one block: a plain load.
    Aligned { block: u32 },
    /// Anywhere in two blocks: one shuffle a coefficient.
    Picked { blocks: [u32; 2], picks: [u8; MAX_LANES] },
    /// Anywhere: one load a number.
    Scattered,
    /// Perhaps in the block itself, which packs narrow levels. Its first `lanes` are composed one by one.
    InTurn { lanes: u8 },
}

impl Parents {
    pub fn of(block: &[Child], width: usize) -> Self {
        let shift = width.trailing_zeros();
        let place = |child: &Child| (child.parent_slot >> shift, child.parent_slot as usize & (width - 1));
        let first = place(&block[0]).0;
        if block.iter().enumerate().all(|(lane, child)| place(child) == (first, lane)) {
            return Self::Aligned { block: first };
        }
        let second = block.iter().map(|child| place(child).0).find(|&other| other != first).unwrap_or(first);
        let mut picks = [0; MAX_LANES];
        for (pick, (parent_block, lane)) in picks.iter_mut().zip(block.iter().map(place)) {
            *pick = match parent_block {
                _ if parent_block == first => lane as u8,
                _ if parent_block == second => (width + lane) as u8,
                _ => return Self::Scattered,
            };
        }
        Self::Picked { blocks: [first, second], picks }
    }
}

/// Sorts a level, which arrives in its parents' order. Leaves go last, so the next level's parents lie together.
///
/// In a regular tree, taking all first children and then all second children lines blocks up with their
/// parents. In an irregular one the later ranks are sparse, and staying in the parents' order scatters less.
pub(super) fn order_level(level: &mut [Child], width: usize) {
    let scattered = |level: &[Child]| {
        level.chunks(width).filter(|block| matches!(Parents::of(block, width), Parents::Scattered)).count()
    };
    level.sort_by_key(|child| child.is_leaf);
    if level.iter().any(|child| child.rank > 0) {
        let mut by_rank = level.to_vec();
        by_rank.sort_by_key(|child| (child.is_leaf, child.rank));
        if scattered(&by_rank) <= scattered(level) {
            level.copy_from_slice(&by_rank);
        }
    }
}
