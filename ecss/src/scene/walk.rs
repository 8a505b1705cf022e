//! Visiting, finding and printing entities. Nothing here recurses, so depth has no limit.

use super::Scene;
use crate::components::Name;
use crate::error::SceneError;
use crate::hierarchy::tree::{ORIGIN, node_of};
use hecs::Entity;
use std::collections::VecDeque;
use std::fmt;
use std::iter::{from_fn, once};

/// A message shows no more of a path than this, however deep the entity is.
const MOST_STEPS: usize = 8;

impl Scene {
    /// `root` and everything below it, or the whole scene for `None`, with each subtree finished before
    /// the next begins. Each entity comes with its depth, which is 0 at the top.
    pub fn depth_first(
        &self,
        root: impl Into<Option<Entity>>,
    ) -> Result<impl Iterator<Item = (Entity, usize)>, SceneError> {
        let (tree, root) = (&self.hierarchy.tree, self.node_or_origin(root.into())?);
        let mut ancestors = vec![];
        Ok(tree.subtree(root).filter(|&node| node != ORIGIN).map(move |node| {
            while ancestors.pop_if(|last| *last != tree.parent(node)).is_some() {}
            ancestors.push(node);
            (tree.entity(node), ancestors.len() - 1)
        }))
    }

    /// The same as [`depth_first`](Self::depth_first), but with each level finished before the next.
    pub fn level_order(
        &self,
        root: impl Into<Option<Entity>>,
    ) -> Result<impl Iterator<Item = (Entity, usize)>, SceneError> {
        let tree = &self.hierarchy.tree;
        let mut waiting: VecDeque<_> = match self.node_or_origin(root.into())? {
            ORIGIN => tree.children(ORIGIN).map(|root| (root, 0)).collect(),
            root => [(root, 0)].into(),
        };
        Ok(from_fn(move || {
            let (node, depth) = waiting.pop_front()?;
            waiting.extend(tree.children(node).map(|child| (child, depth + 1)));
            Some((tree.entity(node), depth))
        }))
    }

    /// The parent of `entity`, its parent, and so on up to a root.
    pub fn ancestors(&self, entity: Entity) -> Result<impl Iterator<Item = Entity>, SceneError> {
        Ok(self.entities_at(self.hierarchy.tree.climb(self.node(entity)?).skip(1)))
    }

    /// The entity at a path of [`Name`]s from the top, such as `"car/body/wheel"`.
    /// Among siblings of one name, it takes the first.
    pub fn find(&self, path: &str) -> Result<Entity, SceneError> {
        self.find_below(None, path)
    }

    /// The same as [`find`](Self::find), for a path that starts with a child of `parent`.
    pub fn find_below(&self, parent: impl Into<Option<Entity>>, path: &str) -> Result<Entity, SceneError> {
        let (tree, mut node) = (&self.hierarchy.tree, self.node_or_origin(parent.into())?);
        for name in path.split('/') {
            let named = |&child: &_| self.name(tree.entity(child)).is_some_and(|own| own.0 == name);
            let missing = || SceneError::NoSuchPath { path: path.into(), name: name.into() };
            node = tree.children(node).find(named).ok_or_else(missing)?;
        }
        Ok(tree.entity(node))
    }

    /// How printouts refer to an entity: by its name, or else by its number.
    pub fn label(&self, entity: Entity) -> String {
        self.name(entity).map_or_else(|| format!("#{}", entity.id()), |name| name.0.clone())
    }

    /// `cause` as a [`SceneError::At`] with the path to `entity`, or as it is if no name is on that path.
    /// This is how a renderer reports a fault in one entity.
    pub fn with_path(&self, entity: Entity, cause: impl Into<SceneError>) -> SceneError {
        let mut line = once(entity).chain(self.ancestors(entity).into_iter().flatten());
        if line.any(|step| self.components().satisfies::<&Name>(step)) {
            SceneError::At { path: self.path_label(entity), cause: Box::new(cause.into()) }
        } else {
            cause.into()
        }
    }

    /// The [labels](Self::label) from a root down to `entity`, for a message: `car/body/wheel`.
    pub(crate) fn path_label(&self, entity: Entity) -> String {
        let mut line = once(entity).chain(self.ancestors(entity).into_iter().flatten());
        let mut steps: Vec<String> = line.by_ref().take(MOST_STEPS).map(|step| self.label(step)).collect();
        steps.extend(line.next().map(|_| "…".into()));
        steps.reverse();
        steps.join("/")
    }

    fn name(&self, entity: Entity) -> Option<hecs::Ref<'_, Name>> {
        self.components.get::<&Name>(entity).ok()
    }
}

/// The tree, one entity a line, with the algebra that its local transform was written in.
impl fmt::Display for Scene {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        // What each ancestor below a root puts at the start of its descendants' lines.
        let mut margin = vec![];
        for (entity, depth) in self.depth_first(None).expect("the top is always there") {
            let node = node_of(entity);
            if depth > 0 {
                let (branch, below) = if self.hierarchy.tree.is_last_child(node) {
                    ("└─ ", "   ")
                } else {
                    ("├─ ", "│  ")
                };
                margin.truncate(depth - 1);
                write!(out, "{}{branch}", margin.concat())?;
                margin.push(below);
            }
            writeln!(out, "{} ({})", self.label(entity), self.hierarchy.locals.algebra(node))?;
        }
        Ok(())
    }
}
