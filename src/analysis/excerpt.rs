//! The part of a model that one clip touches, so that work on a clip does not grow with the rest of the scene.

use crate::ecss::SceneError;
use crate::model::{Channel, Clip, Model, ModelNode, ModelSkin, Track};
use crate::motion::Shells;
use std::collections::{HashMap, HashSet};

/// Cuts excerpts from a model. The indices of the model, and of the clips given, must have been checked.
pub(crate) struct Excerpts<'a> {
    pub model: &'a Model,
    children: Vec<Vec<usize>>,
}

/// Some of a model's nodes with all their ancestors, as a model of their own.
pub(crate) struct Excerpt {
    /// It has no clips.
    pub model: Model,
    /// Where each node is in the whole model, in rising order.
    pub nodes: Vec<usize>,
}

/// The nodes whose transforms `clip` animates, each once, in the order of its channels.
pub(crate) fn placed_by(clip: &Clip) -> Vec<usize> {
    targets(clip, |track| !matches!(track, Track::Weights(_)))
}

/// The nodes whose morph weights it animates.
pub(crate) fn morphed_by(clip: &Clip) -> Vec<usize> {
    targets(clip, |track| matches!(track, Track::Weights(_)))
}

fn targets(clip: &Clip, is_wanted: fn(&Track) -> bool) -> Vec<usize> {
    let mut seen = HashSet::new();
    let wanted = clip.channels.iter().filter(|channel| is_wanted(&channel.track));
    wanted.map(|channel| channel.node).filter(|&node| seen.insert(node)).collect()
}

/// The `nodes`, and all that `next` leads to from them, in rising order.
fn closure<I: IntoIterator<Item = usize>>(mut nodes: Vec<usize>, next: impl Fn(usize) -> I) -> Vec<usize> {
    let mut found = HashSet::new();
    while let Some(node) = nodes.pop() {
        if found.insert(node) {
            nodes.extend(next(node));
        }
    }
    nodes.extend(found);
    nodes.sort_unstable();
    nodes
}

impl<'a> Excerpts<'a> {
    pub fn of(model: &'a Model) -> Self {
        let mut children = vec![vec![]; model.nodes.len()];
        for (index, node) in model.nodes.iter().enumerate() {
            node.parent.into_iter().for_each(|parent| children[parent].push(index));
        }
        Self { model, children }
    }

    /// The `nodes` and their descendants.
    pub fn subtrees(&self, nodes: Vec<usize>) -> Vec<usize> {
        closure(nodes, |node| self.children[node].iter().copied())
    }

    /// The `nodes` bare, and the nodes in `meshes` with their meshes, skins and joints.
    pub fn cut(&self, mut nodes: Vec<usize>, meshes: &[usize]) -> Excerpt {
        let whole = self.model;
        let skins: HashSet<usize> = meshes.iter().filter_map(|&node| whole.nodes[node].skin).collect();
        nodes.extend(meshes.iter().chain(skins.iter().flat_map(|&skin| &whole.skins[skin].joints)));
        let nodes = closure(nodes, |node| whole.nodes[node].parent);
        let place = |node: usize| nodes.partition_point(|&other| other < node);

        let bare = |&node: &usize| {
            let ModelNode { index, name, parent, rest, weights, .. } = &whole.nodes[node];
            let (name, parent, weights) = (name.clone(), parent.map(place), weights.clone());
            ModelNode { index: *index, name, parent, rest: *rest, weights, ..ModelNode::default() }
        };
        let mut model = Model { nodes: nodes.iter().map(bare).collect(), ..Model::default() };
        let mut skin_places = HashMap::new();
        for &node in meshes {
            let skin = whole.nodes[node].skin.map(|skin| {
                *skin_places.entry(skin).or_insert_with(|| {
                    let joints = whole.skins[skin].joints.iter().copied().map(place).collect();
                    model.skins.push(ModelSkin { joints, ..whole.skins[skin].clone() });
                    model.skins.len() - 1
                })
            });
            let cut = &mut model.nodes[place(node)];
            (cut.mesh, cut.skin) = (whole.nodes[node].mesh.clone(), skin);
        }
        Excerpt { model, nodes }
    }
}

impl Excerpt {
    /// Where a node of the whole model is in the excerpt.
    pub fn place(&self, node: usize) -> Option<usize> {
        self.nodes.binary_search(&node).ok()
    }

    /// A clip of the whole model as a clip of the excerpt, without the channels of other nodes.
    pub fn narrowed(&self, clip: &Clip) -> Clip {
        renumbered(clip, |node| self.place(node))
    }

    /// A clip of the excerpt as a clip of the whole model.
    pub fn widened(&self, clip: &Clip) -> Clip {
        renumbered(clip, |node| Some(self.nodes[node]))
    }

    /// Its nodes' balls, as large as they are in the `whole` model.
    pub fn shells(&self, whole: &Shells) -> Result<Shells, SceneError> {
        let mut shells = Shells::of(&self.model)?;
        shells.radii = self.nodes.iter().map(|&node| whole.radii[node]).collect();
        Ok(shells)
    }
}

fn renumbered(clip: &Clip, number: impl Fn(usize) -> Option<usize>) -> Clip {
    let mut clip = Clip { skeleton: None, ..clip.clone() };
    clip.channels.retain_mut(|Channel { node, .. }| number(*node).map(|number| *node = number).is_some());
    clip
}
