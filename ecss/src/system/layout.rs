//! Cutting the tree into tiles and blocks, which happens only when its shape changes.
//!
//! The *trunk* is the origin and every node with a large subtree. What hangs off it is gathered into
//! *tiles*, which fit in cache and do not depend on each other. The trunk and each tile are sorted by
//! level and cut into *blocks* of one register's width, with one node to a lane. A node's *slot* is
//! its place in all those blocks laid end to end.

use super::level::{Child, Parents, order_level};
use super::slots::Slots;
use crate::tree::{Node, ORIGIN, Tree};
use std::ops::Range;

/// A subtree with more nodes than this has its root in the trunk.
pub(super) const LARGE_SUBTREE: u32 = 1024;

/// A tile takes subtrees until it has at least this many nodes.
pub(super) const TILE_NODES: u32 = 1024;

/// How to compose one block.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub parents: Parents,
    /// A block of leaves is reduced to matrices without being stored.
    pub has_children: bool,
}

/// How to compose the trunk or one tile.
#[derive(Default)]
pub(super) struct Plan {
    /// Its blocks, among all the scene's.
    pub blocks: Range<usize>,
    pub steps: Vec<Step>,
    /// The first this many blocks have their parents in the trunk. The rest have them in the tile.
    pub outer_blocks: usize,
    /// For each slot its parent's, counted from the start of the trunk or the tile.
    pub parent_slots: Vec<u32>,
}

impl Plan {
    /// Its first slot, among all the scene's.
    #[inline]
    pub fn first_slot(&self, slots: &Slots) -> usize {
        slots.in_block(self.blocks.start).start
    }

    /// The nodes that hang from the trunk.
    pub fn roots(&self, slots: &Slots) -> impl Iterator<Item = Node> {
        let blocks = self.blocks.start..self.blocks.start + self.outer_blocks;
        blocks
            .flat_map(|block| slots.in_block(block))
            .map(|slot| slots.node(slot))
            .filter(|&node| node != ORIGIN)
    }

    /// Blocks of leaves, each of which lines up with the outer block of the same number.
    pub fn of_leaves(blocks: usize) -> Self {
        let step = |block| Step { parents: Parents::Aligned { block }, has_children: false };
        let steps = (0..blocks as u32).map(step).collect();
        Self { blocks: 0..blocks, steps, outer_blocks: blocks, parent_slots: vec![] }
    }
}

/// The slots of a whole tree, with the plan of its trunk and then of each tile.
pub(super) fn lay_out(tree: &Tree, width: usize) -> (Slots, Plan, Vec<Plan>) {
    let sizes = subtree_sizes(tree);
    let in_trunk = |node: Node| sizes[node as usize] > LARGE_SUBTREE;
    let mut slots = Slots::new(tree, width);

    let origin = Child { node: ORIGIN, parent_slot: 0, rank: 0, is_leaf: false };
    let trunk = PlanBuilder::build(tree, &mut slots, vec![origin], in_trunk);

    let in_order = (0..slots.len()).filter(|&slot| slot == 0 || slots.node(slot) != ORIGIN);
    let roots: Vec<_> = in_order
        .flat_map(|slot| tree.children(slots.node(slot)).map(move |node| (node, slot as u32)))
        .filter(|&(node, _)| !in_trunk(node))
        .map(|(node, parent_slot)| TileRoot { node, parent_slot, size: sizes[node as usize] })
        .collect();
    let tiles = lay_out_tiles(tree, &mut slots, roots);
    slots.shrink_to_fit();
    (slots, trunk, tiles)
}

/// A node that hangs from the trunk.
pub(super) struct TileRoot {
    pub node: Node,
    pub parent_slot: u32,
    /// How many nodes its subtree has.
    pub size: u32,
}

/// Gathers the subtrees of `roots` into tiles, after the slots that there are.
pub(super) fn lay_out_tiles(tree: &Tree, slots: &mut Slots, roots: Vec<TileRoot>) -> Vec<Plan> {
    let (width, mut tiles) = (slots.width(), vec![]);
    let (mut level, mut nodes, mut inner_roots) = (vec![], 0, 0_usize);
    for TileRoot { node, parent_slot, size } in roots {
        level.push(Child { node, parent_slot, rank: 0, is_leaf: size == 1 });
        nodes += size;
        inner_roots += usize::from(size > 1);
        // With whole blocks of them, like subtrees fill whole blocks at every level.
        let whole_blocks = if inner_roots > 0 { inner_roots } else { level.len() }.is_multiple_of(width);
        if (nodes >= TILE_NODES && whole_blocks) || nodes > LARGE_SUBTREE * width as u32 {
            tiles.push(PlanBuilder::build(tree, slots, std::mem::take(&mut level), |_| true));
            (nodes, inner_roots) = (0, 0);
        }
    }
    if !level.is_empty() {
        tiles.push(PlanBuilder::build(tree, slots, level, |_| true));
    }
    tiles
}

fn subtree_sizes(tree: &Tree) -> Vec<u32> {
    let parents_first: Vec<Node> = tree.subtree(ORIGIN).collect();
    let mut sizes = vec![1; tree.capacity()];
    for &node in parents_first[1..].iter().rev() {
        sizes[tree.parent(node) as usize] += sizes[node as usize];
    }
    sizes
}

struct PlanBuilder<'a> {
    tree: &'a Tree,
    width: usize,
    slots: &'a mut Slots,
    plan: Plan,
}

impl PlanBuilder<'_> {
    /// Plans `level` and all that `belongs` below it, level by level.
    fn build(tree: &Tree, slots: &mut Slots, mut level: Vec<Child>, belongs: impl Fn(Node) -> bool) -> Plan {
        let (width, first_block) = (slots.width(), slots.blocks());
        let plan = Plan { outer_blocks: level.len().div_ceil(width), ..Plan::default() };
        let mut builder = PlanBuilder { tree, width, slots, plan };
        let mut next = vec![];
        while !level.is_empty() {
            // Lanes lose to scalars on a level that leaves most of them empty.
            let narrow = level.len() < (width / 4).max(2) && !builder.plan.steps.is_empty();
            let first_slot = if narrow { builder.add_narrow(&level) } else { builder.add_wide(&mut level) };
            for (parent_slot, parent) in (first_slot as u32..).zip(&level) {
                let mut ranks = [0, 0];
                for node in tree.children(parent.node).filter(|&child| belongs(child)) {
                    let is_leaf = !tree.has_children(node);
                    next.push(Child { node, parent_slot, rank: ranks[usize::from(is_leaf)], is_leaf });
                    ranks[usize::from(is_leaf)] += 1;
                }
            }
            std::mem::swap(&mut level, &mut next);
            next.clear();
        }
        builder.pad_block();
        builder.plan.steps.shrink_to_fit();
        builder.plan.parent_slots.shrink_to_fit();
        Plan { blocks: first_block..first_block + builder.plan.steps.len(), ..builder.plan }
    }

    /// Gives a level blocks of its own, and returns its first slot.
    fn add_wide(&mut self, level: &mut [Child]) -> usize {
        self.pad_block();
        let first_slot = self.plan.parent_slots.len();
        order_level(level, self.width);
        for block in level.chunks(self.width) {
            let has_children = block.iter().any(|child| !child.is_leaf);
            self.plan.steps.push(Step { parents: Parents::of(block, self.width), has_children });
            block.iter().for_each(|child| self.add_node(child));
        }
        self.pad_block();
        first_slot
    }

    /// Packs a level straight after any narrow one before it, and returns its first slot.
    fn add_narrow(&mut self, level: &[Child]) -> usize {
        let first_slot = self.plan.parent_slots.len();
        for child in level {
            let lane = self.plan.parent_slots.len() % self.width;
            if lane != 0 {
                self.plan.steps.pop();
            }
            self.plan
                .steps
                .push(Step { parents: Parents::InTurn { lanes: lane as u8 + 1 }, has_children: true });
            self.add_node(child);
        }
        first_slot
    }

    fn add_node(&mut self, child: &Child) {
        self.slots.push(self.tree, child.node);
        self.plan.parent_slots.push(child.parent_slot);
    }

    fn pad_block(&mut self) {
        let last_parent = self.plan.parent_slots.last().copied().unwrap_or(0);
        self.plan.parent_slots.resize(self.plan.parent_slots.len().next_multiple_of(self.width), last_parent);
        self.slots.pad();
    }
}
