//! One skinned mesh, under each method in turn.

use crate::analysis::pose::Posed;
use crate::ecss::{Entity, MorphWeights, Scene, SceneError, SceneGeometry};
use crate::ga::{Coefficients, Matrix, Transform};
use crate::model::{Mesh, Model, Primitive, Topology};
use crate::motion::{Skinner, Skinning};
use glam::{DAffine3, DVec3};
use rayon::prelude::*;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// With fewer vertices, handing a method to another thread costs more than it saves.
const VERTICES_PER_THREAD: usize = 2000;

/// Each primitive's.
type Positions = Vec<Vec<DVec3>>;

pub(super) struct Subject<'a> {
    pub node: usize,
    pub vertices: usize,
    /// Only the primitives that have joints, with those that share their vertices as one.
    mesh: Mesh,
    /// The first is linear skinning.
    methods: &'a [Skinning],
    /// These two are of the rest pose.
    size: f64,
    volume: f64,
    /// For each method, one for each primitive.
    pub skinners: Vec<Vec<Skinner>>,
    /// These two are of the latest pose.
    pub joints: Vec<Matrix>,
    weights: Vec<f32>,
}

/// What one method does, in fractions of each mesh's size and volume.
#[derive(Clone, Copy, Default)]
pub(super) struct Difference {
    /// The furthest that a vertex is from linear skinning, and the sum of all such distances.
    pub distance: f64,
    pub sum: f64,
    /// The least and the greatest.
    pub volume_change: Option<[f64; 2]>,
    /// The furthest that `f32` puts a vertex from `f64`.
    pub error: Option<f64>,
}

impl Difference {
    pub fn include(&mut self, other: Self) {
        let widest = |[a, b]: [f64; 2], [c, d]: [f64; 2]| [a.min(c), b.max(d)];
        self.distance = self.distance.max(other.distance);
        self.sum += other.sum;
        self.volume_change = self.volume_change.into_iter().chain(other.volume_change).reduce(widest);
        self.error = self.error.into_iter().chain(other.error).reduce(f64::max);
    }

    /// The figures whose greatest values are searched for.
    pub fn figures(&self) -> [f64; 3] {
        let [least, greatest] = self.volume_change.unwrap_or_default();
        [self.distance, -least, greatest]
    }
}

impl<'a> Subject<'a> {
    pub fn new(
        model: &Model,
        node: usize,
        at_rest: &Posed,
        methods: &'a [Skinning],
    ) -> Result<Self, SceneError> {
        let (scene, entity) = (&at_rest.scene, at_rest.entities()[node]);
        let primitives = model.nodes[node].mesh.iter().flat_map(|mesh| &mesh.primitives);
        let mesh = Mesh { primitives: distinct_vertices(primitives) };
        let skinners = methods
            .iter()
            .map(|method| mesh.primitives.iter().map(|part| Skinner::new(part, method)).collect());
        let weights = &model.nodes[node].weights;
        Ok(Self {
            node,
            vertices: mesh.primitives.iter().map(|part| part.positions.len()).sum(),
            methods,
            size: scene.skin_size(entity)?,
            volume: mesh.volume(&exact(&mesh, &methods[0], weights, &scene.joint_matrices(entity)?)?)?,
            skinners: skinners.collect::<Result<_, _>>()?,
            joints: vec![],
            weights: vec![],
            mesh,
        })
    }

    /// Each method's difference in the scene's present pose: in `f64` if `exactly`, and else in `f32` lanes.
    /// There are none if the mesh has collapsed or overflowed.
    pub fn measure(
        &mut self,
        scene: &Scene,
        entity: Entity,
        exactly: bool,
    ) -> Result<Vec<Difference>, SceneError> {
        // Both precisions start from the same joints, so that the error is the method's alone.
        let joints = match scene.joint_matrices(entity) {
            // The first table reports the overflow.
            Err(SceneError::NotFinite(_)) => return Ok(vec![]),
            joints => joints?,
        };
        self.joints = joints.into_iter().map(|joint| Matrix::from(joint).cast::<f32>()).collect();
        let size = self.size.max(scene.skin_size(entity)?);
        if size == 0.0 || !self.joints.iter().all(Matrix::all_finite) {
            return Ok(vec![]);
        }
        let weights = scene.components().get::<&MorphWeights>(entity).map(|weights| weights.0.clone());
        let weights = weights.unwrap_or_default();
        let has_morphed = self.weights != weights;
        self.weights = weights;

        let (mesh, joints, weights) = (&self.mesh, &self.joints, &self.weights);
        let wide: Vec<DAffine3> = joints.iter().map(|joint| joint.cast::<f64>().into()).collect();
        let together = VERTICES_PER_THREAD.div_ceil(self.vertices.max(1));
        let skin = |(method, skinners): (&Skinning, &mut Vec<Skinner>)| {
            let mut fast: Positions = vec![];
            for skinner in skinners {
                if has_morphed {
                    skinner.morph(weights);
                }
                skinner.skin(joints)?;
                fast.push(skinner.positions().iter().map(|position| position.as_dvec3()).collect());
            }
            if !exactly {
                return Ok((fast, None));
            }
            let exact = exact(mesh, method, weights, &wide)?;
            let errors =
                distances(&exact, &fast).map(|error| if error.is_finite() { error / size } else { f64::MAX });
            let error = errors.reduce(f64::max).filter(|_| !method.is_custom());
            Ok((exact, error))
        };
        let skinned = self.methods.par_iter().zip(&mut self.skinners).with_min_len(together).map(skin);
        let skinned: Vec<(Positions, Option<f64>)> = skinned.collect::<Result<_, SceneError>>()?;

        // A sheet's volume is only rounding.
        let at_rest = Some(self.volume).filter(|volume| volume.abs() > 1e-6 * self.size.powi(3));
        let difference = |(own, error): &(Positions, Option<f64>)| {
            let apart = distances(own, &skinned[0].0).filter(|distance| distance.is_finite());
            let (furthest, sum) = apart.fold((0.0, 0.0), |(most, sum), apart| (apart.max(most), sum + apart));
            let change =
                at_rest.map(|at_rest| mesh.volume(own).map(|volume| volume / at_rest - 1.0)).transpose()?;
            let volume_change = change.filter(|change| change.is_finite()).map(|change| [change; 2]);
            Ok(Difference { distance: furthest / size, sum: sum / size, volume_change, error: *error })
        };
        skinned.par_iter().with_min_len(together).map(difference).collect()
    }
}

/// One primitive for each list of skinned vertices, with the triangles of all that share it.
fn distinct_vertices<'a>(primitives: impl Iterator<Item = &'a Primitive>) -> Vec<Primitive> {
    let (mut places, mut seen, mut merged) =
        (HashMap::new(), HashSet::new(), Vec::<(&Primitive, Vec<u32>)>::new());
    for (part, influences) in primitives.filter_map(|part| Some((part, part.influences.as_ref()?))) {
        let targets: Vec<_> = part.morph_targets.iter().map(|target| target.positions.as_ptr()).collect();
        let place =
            *places.entry((part.positions.as_ptr(), Arc::as_ptr(influences), targets)).or_insert_with(|| {
                merged.push((part, vec![]));
                merged.len() - 1
            });
        if part.topology == Topology::Triangles && seen.insert((place, part.indices.as_ptr())) {
            merged[place].1.extend(&*part.indices);
        }
    }
    let whole = |(part, indices): (&Primitive, Vec<u32>)| Primitive {
        topology: Topology::Triangles,
        indices: indices.into(),
        ..part.clone()
    };
    merged.into_iter().map(whole).collect()
}

fn exact(
    mesh: &Mesh,
    method: &Skinning,
    weights: &[f32],
    joints: &[DAffine3],
) -> Result<Positions, SceneError> {
    mesh.primitives.iter().map(|part| Ok(method.deform(part, weights, joints)?.positions)).collect()
}

fn distances<'a>(first: &'a Positions, second: &'a Positions) -> impl Iterator<Item = f64> + 'a {
    first.iter().zip(second).flat_map(|(first, second)| first.iter().zip(second).map(|(a, b)| a.distance(*b)))
}
