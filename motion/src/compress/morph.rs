//! How far a change of morph weights moves a mesh's vertices.

use super::radii::address;
use glam::{DAffine3, DVec3};
use motorcade_model::{Mesh, Model, ModelSkin};
use std::collections::{BTreeSet, HashSet};
use std::sync::{Arc, OnceLock};

/// A node whose mesh has morph targets.
#[derive(Clone, Debug)]
pub(super) struct Morph {
    pub node: usize,
    mesh: Arc<Mesh>,
    skin: Option<ModelSkin>,
    /// Only resampling changes weights, so this is seldom needed.
    displaced: OnceLock<Displaced>,
}

#[derive(Clone, Debug)]
struct Displaced {
    /// The summed lengths of a vertex's displacements, its primitive and its index, greatest first.
    vertices: Vec<(f64, usize, usize)>,
    carriers: Vec<(usize, DAffine3)>,
}

impl Morph {
    pub fn all_of(model: &Model) -> Vec<Self> {
        let morphing = model.nodes.iter().enumerate().filter(|(_, node)| !node.weights.is_empty());
        let morphs = morphing.filter_map(|(index, node)| {
            let skin = node.skin.map(|skin| model.skins[skin].clone());
            Some(Self { node: index, mesh: node.mesh.clone()?, skin, displaced: OnceLock::new() })
        });
        morphs.collect()
    }

    /// The nodes that move the displaced vertices, each with the transform from the mesh's space to its own.
    pub fn carriers(&self) -> &[(usize, DAffine3)] {
        &self.displaced().carriers
    }

    /// The furthest that any vertex moves, in the mesh's space, from the `first` weights to the `second`.
    pub fn distance(&self, first: &[f32], second: &[f32]) -> f64 {
        let changes: Vec<f64> =
            first.iter().zip(second).map(|(&a, &b)| f64::from(b) - f64::from(a)).collect();
        let largest = changes.iter().fold(0.0, |largest, change| change.abs().max(largest));
        let mut furthest = 0.0_f64;
        for &(reach, primitive, vertex) in &self.displaced().vertices {
            if largest * reach <= furthest {
                break;
            }
            let targets = self.mesh.primitives[primitive].morph_targets.iter().zip(&changes);
            let shifts = targets
                .filter_map(|(target, &change)| Some(target.positions.get(vertex)?.as_dvec3() * change));
            furthest = furthest.max(shifts.sum::<DVec3>().length());
        }
        furthest
    }

    fn displaced(&self) -> &Displaced {
        self.displaced.get_or_init(|| {
            let (mut vertices, mut joints, mut seen) = (vec![], BTreeSet::new(), HashSet::new());
            for (index, primitive) in self.mesh.primitives.iter().enumerate() {
                let targets = || primitive.morph_targets.iter().map(|target| &target.positions);
                let influences = primitive
                    .influences
                    .as_ref()
                    .filter(|_| self.skin.is_some() && primitive.validate().is_ok());
                let lists: Vec<usize> = targets().map(|positions| address(positions)).collect();
                if !seen.insert((lists, influences.map(Arc::as_ptr))) {
                    continue;
                }
                for vertex in 0..primitive.positions.len() {
                    let shifts = targets().filter_map(|positions| positions.get(vertex));
                    let reach: f64 = shifts.map(|shift| shift.as_dvec3().length()).sum();
                    if reach > 0.0 {
                        vertices.push((reach, index, vertex));
                        match influences {
                            Some(influences) => {
                                joints.extend(influences.of_vertex(vertex).map(|(joint, _)| Some(joint)))
                            }
                            None => _ = joints.insert(None),
                        }
                    }
                }
            }
            vertices.sort_by(|a, b| b.0.total_cmp(&a.0));
            let carrier = |joint: Option<u16>| match joint.map(usize::from).zip(self.skin.as_ref()) {
                Some((joint, skin)) => Some((*skin.joints.get(joint)?, *skin.inverse_binds.get(joint)?)),
                None => Some((self.node, DAffine3::IDENTITY)),
            };
            Displaced { vertices, carriers: joints.into_iter().filter_map(carrier).collect() }
        })
    }
}
