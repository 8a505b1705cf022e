//! Which entity is in which slot.

use crate::hierarchy::tree::{Node, ORIGIN, Tree, node_of};
use hecs::Entity;
use motorcade_motion::compose::Plan;
use std::ops::Range;

/// The slots of a layout: its blocks, laid end to end.
#[derive(Default)]
pub(super) struct Slots {
    of_node: Vec<u32>,
    /// `Entity::DANGLING` for the origin and for padding.
    entities: Vec<Entity>,
    /// A block has 2 to this power slots.
    shift: u32,
}

impl Slots {
    /// No slots yet, in blocks of this width, with room for the nodes of `tree`.
    pub fn new(tree: &Tree, width: usize) -> Self {
        let nodes = tree.capacity();
        Self { of_node: vec![0; nodes], entities: Vec::with_capacity(nodes), shift: width.ilog2() }
    }

    /// One slot for each of `nodes` in turn, with no padding.
    pub fn in_order(tree: &Tree, nodes: &[Node]) -> Self {
        let mut slots = Self::new(tree, 1);
        nodes.iter().for_each(|&node| slots.push(tree, node));
        slots
    }

    /// Gives `node` the next slot.
    #[inline]
    pub fn push(&mut self, tree: &Tree, node: Node) {
        self.of_node[node as usize] = self.len() as u32;
        self.entities.push(tree.entity(node));
    }

    /// Leaves the next slot empty.
    pub fn push_padding(&mut self) {
        self.entities.push(Entity::DANGLING);
    }

    /// The first slot of a plan.
    #[inline]
    pub fn first_of(&self, plan: &Plan) -> usize {
        plan.blocks.start << self.shift
    }

    /// The nodes of a tile that hang from the trunk.
    pub fn roots_of(&self, plan: &Plan) -> impl Iterator<Item = Node> {
        (self.first_of(plan)..).take(plan.outer_slots).map(|slot| self.node(slot))
    }

    pub fn shrink_to_fit(&mut self) {
        self.entities.shrink_to_fit();
    }

    pub fn len(&self) -> usize {
        self.entities.len()
    }

    /// How many slots a block has.
    #[inline]
    pub fn width(&self) -> usize {
        1 << self.shift
    }

    pub fn blocks(&self) -> usize {
        self.len() >> self.shift
    }

    #[inline]
    pub fn in_block(&self, block: usize) -> Range<usize> {
        block << self.shift..(block + 1) << self.shift
    }

    #[inline]
    pub fn block_and_lane(&self, slot: usize) -> (usize, usize) {
        (slot >> self.shift, slot & (self.width() - 1))
    }

    /// The slot of a node that was there when the tree was laid out.
    #[inline]
    pub fn of(&self, node: Node) -> usize {
        self.of_node[node as usize] as usize
    }

    /// The slot of `entity` if it has one, and otherwise anything.
    #[inline]
    pub fn hint(&self, entity: Entity) -> Option<usize> {
        Some(*self.of_node.get(node_of(entity) as usize)? as usize)
    }

    #[inline]
    pub fn find(&self, entity: Entity) -> Option<usize> {
        self.hint(entity).filter(|&slot| self.entities.get(slot) == Some(&entity))
    }

    /// The slot of `node`, even if the entity there has been despawned since.
    pub fn last_held(&self, node: Node) -> Option<usize> {
        let slot = *self.of_node.get(node as usize)? as usize;
        (node_of(*self.entities.get(slot)?) == node).then_some(slot)
    }

    /// Turns these blocks into padding.
    pub fn vacate(&mut self, blocks: Range<usize>) {
        self.entities[blocks.start << self.shift..blocks.end << self.shift].fill(Entity::DANGLING);
    }

    /// Moves what is in these blocks to the vacant ones from `start` on.
    pub fn move_back(&mut self, blocks: Range<usize>, start: usize) {
        for (from, to) in (blocks.start << self.shift..blocks.end << self.shift).zip(start << self.shift..) {
            self.entities.swap(from, to);
            match self.node(to) {
                ORIGIN => {}
                node => self.of_node[node as usize] = to as u32,
            }
        }
    }

    /// Drops all but the first blocks, and makes room for the nodes that `tree` now has.
    pub fn keep(&mut self, blocks: usize, tree: &Tree) {
        self.entities.truncate(blocks << self.shift);
        self.of_node.resize(tree.capacity(), 0);
    }

    /// The node in `slot`. Padding repeats the origin, whose local transform is the identity.
    #[inline]
    pub fn node(&self, slot: usize) -> Node {
        node_of(self.entities[slot])
    }
}
