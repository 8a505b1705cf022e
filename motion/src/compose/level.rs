//! Ordering one level so that each block's parents are cheap to fetch.

use motorcade_ga::simd::MAX_LANES;

/// A node of the level being laid out.
///
/// ```
/// use motorcade_motion::compose::{Child, Plan};
///
/// let leaf = Child { node: 7, parent_slot: 0, rank: 0, is_leaf: true };
/// assert_eq!(Plan::new(vec![leaf], 4, |_| std::iter::empty()).1[0], 7);
/// ```
#[derive(Clone, Copy)]
pub struct Child {
    /// The caller's number for it.
    pub node: u32,
    /// Its parent's slot.
    pub parent_slot: u32,
    /// How many siblings of its kind, leaf or not, come before it. It only guides the order.
    pub rank: u32,
    /// Whether it has no children.
    pub is_leaf: bool,
}

/// Where a block finds its parents' world transforms, cheapest first.
#[derive(Clone, Copy)]
pub(super) enum Parents {
    /// Lane for lane in one block: a plain load.
    Aligned { block: u32 },
    /// Anywhere in two blocks: one shuffle a coefficient.
    Picked { blocks: [u32; 2] },
    /// Anywhere: one load a number.
    Scattered,
    /// Mostly in the lane before, as down a chain. Its first `lanes` are composed one by one.
    InTurn { lanes: u8 },
}

impl Parents {
    /// How to fetch the parents in these slots, and the picks for that.
    pub fn of(block: &[u32], width: usize) -> (Self, [u8; MAX_LANES]) {
        let mut picks = [0; MAX_LANES];
        let place = |&slot: &u32| (slot >> width.ilog2(), slot as usize & (width - 1));
        let first = place(&block[0]).0;
        if block.iter().enumerate().all(|(lane, child)| place(child) == (first, lane)) {
            return (Self::Aligned { block: first }, picks);
        }
        let second = block.iter().map(|child| place(child).0).find(|&other| other != first).unwrap_or(first);
        for (pick, (parent_block, lane)) in picks.iter_mut().zip(block.iter().map(place)) {
            *pick = match parent_block {
                _ if parent_block == first => lane as u8,
                _ if parent_block == second => (width + lane) as u8,
                _ => return (Self::Scattered, picks),
            };
        }
        (Self::Picked { blocks: [first, second] }, picks)
    }
}

/// Sorts a level, which arrives in its parents' order. Leaves go last, so the next level's parents lie together.
///
/// In a regular tree, taking all first children and then all second children lines blocks up with their
/// parents. In an irregular one the later ranks are sparse, and staying in the parents' order scatters less.
pub(super) fn order_level(level: &mut [Child], width: usize) {
    let is_scattered = |block: &&[Child]| {
        let slots: [u32; MAX_LANES] =
            std::array::from_fn(|lane| block.get(lane).map_or(0, |child| child.parent_slot));
        matches!(Parents::of(&slots[..block.len()], width).0, Parents::Scattered)
    };
    let scattered = |level: &[Child]| level.chunks(width).filter(is_scattered).count();
    level.sort_by_key(|child| child.is_leaf);
    if level.len() > width && level.iter().any(|child| child.rank > 0) {
        let mut by_rank = level.to_vec();
        by_rank.sort_by_key(|child| (child.is_leaf, child.rank));
        if scattered(&by_rank) <= scattered(level) {
            level.copy_from_slice(&by_rank);
        }
    }
}
