//! Which nodes the model takes from the file, and in what order. Nothing here recurses, so depth has no limit.

use super::document::{Document, Node};
use super::json::Whole;
use crate::formats::error::{At, Fault, Result, look_up, read_each, require};

/// Every index here is one of the file's, except where it is called a slot.
pub struct Hierarchy {
    /// The nodes that the model takes, depth first.
    pub order: Vec<usize>,
    pub parents: Vec<Option<usize>>,
    /// A node that is taken but is not in the scene is there only to move a skin.
    pub in_scene: Vec<bool>,
    /// Each node's place in `order`, if it has one.
    pub node_slots: Vec<Option<usize>>,
    /// The skins that the scene uses, in increasing order.
    pub skins: Vec<usize>,
    /// For each mesh, whether the scene uses it.
    pub meshes: Vec<bool>,
}

impl Hierarchy {
    pub fn read(document: &Document) -> Result<Self> {
        let parents = find_parents(&document.nodes)?;
        let mut order = depth_first(&document.nodes, &parents)?;
        let mut in_scene = scene_roots(document, &parents)?;
        for &node in &order {
            if let Some(parent) = parents[node] {
                in_scene[node] = in_scene[parent];
            }
        }

        let skins = skins_in_scene(document, &in_scene)?;
        let mut taken = in_scene.clone();
        for &skin in &skins {
            for &Whole(joint) in &document.skins[skin].joints {
                look_up(&document.nodes, joint, "node").at(format_args!("skins[{skin}].joints"))?;
                taken[joint] = true;
            }
        }
        // Children first, so that one pass reaches every ancestor of a joint.
        for &node in order.iter().rev() {
            if let Some(parent) = parents[node] {
                taken[parent] |= taken[node];
            }
        }
        order.retain(|&node| taken[node]);

        let mut node_slots = vec![None; parents.len()];
        for (slot, &node) in order.iter().enumerate() {
            node_slots[node] = Some(slot);
        }
        let mut meshes = vec![false; document.meshes.len()];
        for &node in order.iter().filter(|&&node| in_scene[node]) {
            if let Some(Whole(mesh)) = document.nodes[node].mesh {
                look_up(&meshes, mesh, "mesh").at(format_args!("nodes[{node}]"))?;
                meshes[mesh] = true;
            }
        }
        Ok(Self { order, parents, in_scene, node_slots, skins, meshes })
    }
}

fn find_parents(nodes: &[Node]) -> Result<Vec<Option<usize>>> {
    let mut parents = vec![None; nodes.len()];
    for (parent, node) in nodes.iter().enumerate() {
        for &Whole(child) in &node.children {
            look_up(nodes, child, "node").at(format_args!("nodes[{parent}].children"))?;
            if let Some(other) = parents[child].replace(parent) {
                let cause = format_args!(
                    "node {child} can have one parent, but is a child of {other} and of {parent}"
                );
                return Err(Fault::invalid(cause));
            }
        }
    }
    Ok(parents)
}

/// Every node of the file, each before its children.
fn depth_first(nodes: &[Node], parents: &[Option<usize>]) -> Result<Vec<usize>> {
    let mut order = Vec::with_capacity(nodes.len());
    let mut reached = vec![false; nodes.len()];
    let mut waiting: Vec<usize> = (0..nodes.len()).rev().filter(|&node| parents[node].is_none()).collect();
    while let Some(node) = waiting.pop() {
        order.push(node);
        reached[node] = true;
        waiting.extend(nodes[node].children.iter().rev().map(|child| child.0));
    }
    // A node that no root reaches has endless ancestors, and climbing for long enough ends on their cycle.
    let stray = reached.iter().position(|&reached| !reached);
    match std::iter::successors(stray, |&node| parents[node]).nth(nodes.len()) {
        Some(node) => {
            Err(Fault::invalid(format_args!("the nodes form a cycle: node {node} is its own ancestor")))
        }
        None => Ok(order),
    }
}

/// For each node, whether it is a root of the chosen scene. A file with no scenes shows all its nodes.
fn scene_roots(document: &Document, parents: &[Option<usize>]) -> Result<Vec<bool>> {
    if document.scenes.is_empty() && document.scene.is_none() {
        return Ok(parents.iter().map(Option::is_none).collect());
    }
    let Whole(index) = document.scene.unwrap_or_default();
    let scene = look_up(&document.scenes, index, "scene")?;
    let mut is_root = vec![false; parents.len()];
    read_each(&scene.nodes, &format!("scenes[{index}].nodes"), |&Whole(root)| {
        require!(
            look_up(parents, root, "node")?.is_none(),
            "node {root} has a parent, so it cannot be a root"
        );
        is_root[root] = true;
        Ok(())
    })?;
    Ok(is_root)
}

fn skins_in_scene(document: &Document, in_scene: &[bool]) -> Result<Vec<usize>> {
    let mut used = vec![false; document.skins.len()];
    for (index, node) in document.nodes.iter().enumerate() {
        if let Some(Whole(skin)) = node.skin {
            look_up(&document.skins, skin, "skin").at(format_args!("nodes[{index}].skin"))?;
            used[skin] |= in_scene[index];
        }
    }
    Ok((0..used.len()).filter(|&skin| used[skin]).collect())
}
