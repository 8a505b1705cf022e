//! Cutting the tree into tiles and blocks, which happens only when its shape changes.
//!
//! The *trunk* is the origin and every node with a large subtree. What hangs off it is gathered into
//! *tiles*, which fit in cache and do not depend on each other. The trunk and each tile are sorted by
//! level and cut into *blocks* of one register's width, with one node to a lane. A node's *slot* is
//! its place in all those blocks laid end to end.

use super::slots::Slots;
use crate::hierarchy::tree::{Node, ORIGIN, Tree};
use motorcade_motion::compose::{Child, PADDING, Plan};

/// A subtree with more nodes than this has its root in the trunk.
pub(super) const LARGE_SUBTREE: u32 = 1024;

/// A tile takes subtrees until it has at least this many nodes.
pub(super) const TILE_NODES: u32 = 1024;

/// The slots of a whole tree, with the plan of its trunk and then of each tile.
pub(super) fn lay_out(tree: &Tree, width: usize) -> (Slots, Plan, Vec<Plan>) {
    let sizes = subtree_sizes(tree);
    let in_trunk = |node: Node| sizes[node as usize] > LARGE_SUBTREE;
    let mut slots = Slots::new(tree, width);

    let origin = Child { node: ORIGIN, parent_slot: 0, rank: 0, is_leaf: false };
    let trunk = add_plan(tree, &mut slots, vec![origin], in_trunk);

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
            tiles.push(add_plan(tree, slots, std::mem::take(&mut level), |_| true));
            (nodes, inner_roots) = (0, 0);
        }
    }
    if !level.is_empty() {
        tiles.push(add_plan(tree, slots, level, |_| true));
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

/// Plans `level` and all that `belongs` below it, after the slots that there are.
fn add_plan(
    tree: &Tree,
    slots: &mut Slots,
    level: Vec<Child>,
    belongs: impl Fn(Node) -> bool + Copy,
) -> Plan {
    let children = |node| {
        tree.children(node)
            .filter(move |&child| belongs(child))
            .map(|child| (child, !tree.has_children(child)))
    };
    let ((mut plan, nodes), first_block) = (Plan::new(level, slots.width(), children), slots.blocks());
    nodes
        .into_iter()
        .for_each(|node| if node == PADDING { slots.push_padding() } else { slots.push(tree, node) });
    plan.blocks = first_block..slots.blocks();
    plan
}
