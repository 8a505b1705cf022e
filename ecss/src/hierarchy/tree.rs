//! Who is whose parent.

use crate::error::SceneError;
use hecs::Entity;
use std::iter::successors;

/// An entity's place in the tables of the hierarchy: its id plus one.
pub(crate) type Node = u32;

/// The world itself. It is the parent of every root, so that roots need no special case.
pub(crate) const ORIGIN: Node = 0;

/// The origin is nobody's child or sibling, so in those links its number means "none".
const NONE: Node = ORIGIN;

/// The node of an entity, stale or not.
#[inline]
pub(crate) fn node_of(entity: Entity) -> Node {
    entity.id().wrapping_add(1)
}

/// What tells apart the entities that have had one id. It is never 0.
#[inline]
pub(crate) fn generation(entity: Entity) -> u32 {
    (entity.to_bits().get() >> 32) as u32
}

#[derive(Clone, Copy, Default)]
struct Links {
    parent: Node,
    first_child: Node,
    next_sibling: Node,
    /// For a first child, the last one, so that appending takes constant time.
    previous_sibling: Node,
}

/// A forest with ordered children. Nothing here recurses, so depth has no limit.
pub(crate) struct Tree {
    /// The generation of the entity at each node, or 0 where there is none.
    generations: Vec<u32>,
    links: Vec<Links>,
    len: usize,
}

impl Tree {
    pub fn new() -> Self {
        Self { generations: vec![0], links: vec![Links::default()], len: 0 }
    }

    /// How many entities there are.
    pub fn len(&self) -> usize {
        self.len
    }

    /// One more than the highest node.
    pub fn capacity(&self) -> usize {
        self.links.len()
    }

    #[inline]
    pub fn node(&self, entity: Entity) -> Result<Node, SceneError> {
        // Added without wrapping, so that a dangling entity is not taken for the origin.
        let alive =
            self.generations.get((entity.id() as usize).saturating_add(1)) == Some(&generation(entity));
        if alive { Ok(node_of(entity)) } else { Err(SceneError::StaleEntity(entity)) }
    }

    /// The [occupant](Self::occupant) of `node`, or else `Entity::DANGLING`.
    pub fn entity(&self, node: Node) -> Entity {
        self.occupant(node).unwrap_or(Entity::DANGLING)
    }

    /// The entity at `node`, unless that is the origin or a despawned node.
    pub fn occupant(&self, node: Node) -> Option<Entity> {
        Entity::from_bits(u64::from(self.generations[node as usize]) << 32 | u64::from(node.wrapping_sub(1)))
    }

    pub fn parent(&self, node: Node) -> Node {
        self.links[node as usize].parent
    }

    pub fn has_children(&self, node: Node) -> bool {
        self.links[node as usize].first_child != NONE
    }

    pub fn is_last_child(&self, node: Node) -> bool {
        self.links[node as usize].next_sibling == NONE
    }

    /// `node`, its parent, and so on up to a root.
    pub fn climb(&self, node: Node) -> impl Iterator<Item = Node> + '_ {
        successors(Some(node), |&node| Some(self.parent(node))).take_while(|&node| node != ORIGIN)
    }

    /// The lowest node that both lie within, which may be the origin.
    pub fn common_ancestor(&self, one: Node, other: Node) -> Node {
        let [one_depth, other_depth] = [one, other].map(|node| self.climb(node).count());
        let level = one_depth.min(other_depth);
        let mut abreast =
            self.climb(one).skip(one_depth - level).zip(self.climb(other).skip(other_depth - level));
        abreast.find(|(one, other)| one == other).map_or(ORIGIN, |(ancestor, _)| ancestor)
    }

    pub fn children(&self, node: Node) -> impl Iterator<Item = Node> + '_ {
        let present = |node| (node != NONE).then_some(node);
        successors(present(self.links[node as usize].first_child), move |&child| {
            present(self.links[child as usize].next_sibling)
        })
    }

    /// `root` and everything below it, depth first, parents before their children.
    pub fn subtree(&self, root: Node) -> impl Iterator<Item = Node> + '_ {
        successors(Some(root), move |&(mut node)| {
            if self.has_children(node) {
                return Some(self.links[node as usize].first_child);
            }
            while node != root {
                match self.links[node as usize] {
                    Links { next_sibling: NONE, parent, .. } => node = parent,
                    Links { next_sibling, .. } => return Some(next_sibling),
                }
            }
            None
        })
    }

    /// Whether `node` is `root` or lies below it.
    pub fn is_within(&self, node: Node, root: Node) -> bool {
        // The climb cannot be longer than the subtree is large. Stopping at whichever ends first keeps
        // it cheap both to hang a leaf on a deep chain and to hang a deep chain on a root.
        self.climb(node).zip(self.subtree(root)).any(|(ancestor, _)| ancestor == root)
    }

    /// Adds a new entity as the last child of `parent`.
    pub fn insert(&mut self, entity: Entity, parent: Node) {
        let node = node_of(entity);
        if node as usize >= self.capacity() {
            self.generations.resize(node as usize + 1, 0);
            self.links.resize(node as usize + 1, Links::default());
        }
        self.len += 1;
        self.generations[node as usize] = generation(entity);
        self.links[node as usize] = Links::default();
        self.attach(node, parent);
    }

    /// Makes `node` the last child of `parent`, which must not lie within it.
    pub fn reparent(&mut self, node: Node, parent: Node) {
        self.detach(node);
        self.attach(node, parent);
    }

    /// Removes `root` and everything below it, and returns their entities.
    pub fn remove(&mut self, root: Node) -> Vec<Entity> {
        self.detach(root);
        let removed: Vec<Entity> = self.subtree(root).map(|node| self.entity(node)).collect();
        for &entity in &removed {
            self.generations[node_of(entity) as usize] = 0;
        }
        self.len -= removed.len();
        removed
    }

    fn at(&mut self, node: Node) -> &mut Links {
        &mut self.links[node as usize]
    }

    fn attach(&mut self, node: Node, parent: Node) {
        let first = self.at(parent).first_child;
        let previous_sibling = if first == NONE {
            self.at(parent).first_child = node;
            node
        } else {
            let last = std::mem::replace(&mut self.at(first).previous_sibling, node);
            self.at(last).next_sibling = node;
            last
        };
        *self.at(node) = Links { parent, previous_sibling, next_sibling: NONE, ..*self.at(node) };
    }

    fn detach(&mut self, node: Node) {
        let Links { parent, next_sibling: next, previous_sibling: previous, .. } = *self.at(node);
        let first = self.at(parent).first_child;
        if node == first {
            self.at(parent).first_child = next;
        } else {
            self.at(previous).next_sibling = next;
        }
        self.at(if next == NONE { first } else { next }).previous_sibling = previous;
    }
}
