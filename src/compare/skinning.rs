//! One scene under every skinning method: how far each moves the skin, and what each costs.

use super::timing::{median, nanoseconds};
use super::{Runner, spread_across};
use crate::ecss::{Entity, Mesh, Model, MorphWeights, Scene, SceneError, Skinner, Skinning};
use crate::ga::{Coefficients, Matrix, Transform};
use crate::pose::{Moment, pose_at};
use crate::text::{count, error_size, printable, write_table};
use glam::{DAffine3, DVec3};
use rayon::prelude::*;
use serde::{Serialize, Serializer};
use std::fmt;
use std::hint::black_box;
use std::sync::Arc;

/// Meshes are taken in turn until they have this many vertices, and poses until this many have been skinned.
const MOST_VERTICES: usize = 100_000;
const MOST_VERTEX_POSES: usize = 400_000;

/// The methods take turns to be timed this often, each on about this many vertices.
const ROUNDS: usize = 9;
const VERTICES_PER_SAMPLE: usize = 10_000;

/// The skinning section of a [`Report`](super::Report). Lengths are shares of each mesh's
/// [size](Scene::skin_size).
///
/// ```
/// # use motorcade::{builtin::twist, pose::Moment, prelude::*};
/// let twisted = Some(Moment { clip: 0, time: 0.95 });
/// let report = Comparison::new(Precision::F32).at([twisted]).run(&twist())?;
/// let skinning = report.skinning.unwrap();
/// assert_eq!((skinning.meshes, skinning.furthest_at), (1, twisted));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct SkinningReport {
    /// How many skinned meshes the scene has.
    pub meshes: usize,
    /// How many of them were measured: in a large scene, only the first.
    pub measured_meshes: usize,
    /// The vertices of those.
    pub vertices: usize,
    /// How many poses they were measured in: for large meshes, a few spread across the comparison's.
    pub poses: usize,
    /// The one in which a method put a vertex furthest from linear skinning. `None` is the rest pose.
    #[serde(skip)]
    pub furthest_at: Option<Moment>,
    /// Each method's results, in the order they were entered.
    #[serde(serialize_with = "by_name")]
    pub methods: Vec<MethodReport>,
}

/// One method's row of a [`SkinningReport`].
///
/// ```
/// # use motorcade::{builtin::twist, pose::Moment, prelude::*};
/// let twisted = Some(Moment { clip: 0, time: 0.95 });
/// let report = Comparison::new(Precision::F32).at([twisted]).run(&twist())?;
/// let skinning = report.skinning.unwrap();
/// let loss = |method| -skinning.get(method).unwrap().volume_change.unwrap()[0];
/// assert!(loss("linear") > 0.2 && loss("pga") < 0.02);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, Serialize)]
pub struct MethodReport {
    /// The method's name.
    #[serde(skip)]
    pub name: String,
    /// The furthest that a [`Skinner`], in `f32`, put a vertex from the method's own result in `f64`.
    /// A custom method runs only in `f64`, and has none.
    pub max_error: Option<f64>,
    /// The furthest that it put a vertex from where linear skinning does.
    pub max_distance: f64,
    /// The mean of those distances.
    pub mean_distance: f64,
    /// The least and the greatest change in a mesh's [volume](Mesh::volume), as shares of its volume at rest.
    /// A loss is negative. It is `None` if no mesh encloses anything.
    pub volume_change: Option<[f64; 2]>,
    /// The median time that a [`Skinner`] took for positions and normals.
    pub ns_per_vertex: f64,
}

fn by_name<S: Serializer>(methods: &[MethodReport], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(methods.iter().map(|method| (&method.name, method)))
}

/// A skinned mesh under comparison.
struct Subject {
    entity: Entity,
    mesh: Arc<Mesh>,
    /// These two are of the rest pose. The mesh holds only the primitives that have joints.
    size: f64,
    volume: f64,
    /// For each method, one for each primitive.
    skinners: Vec<Vec<Skinner>>,
    /// In the latest pose.
    joints: Vec<Matrix>,
}

pub(super) fn compare(
    model: &Model,
    moments: &[Option<Moment>],
    methods: &[Skinning],
    runner: &mut Runner,
) -> Result<Option<SkinningReport>, SceneError> {
    let skinned = model.nodes.iter().zip(runner.instance.entities()).filter(|(node, _)| node.skin.is_some());
    let skinned: Vec<_> = skinned.filter_map(|(node, &entity)| Some((entity, node.mesh.as_ref()?))).collect();
    if skinned.is_empty() {
        return Ok(None);
    }
    runner.compose(&model.rest_pose())?;
    let (mut subjects, mut vertices) = (vec![], 0);
    for &(entity, mesh) in &skinned {
        if vertices < MOST_VERTICES {
            let subject = Subject::new(&runner.scene, entity, mesh, methods)?;
            vertices += subject.mesh.primitives.iter().map(|part| part.positions.len()).sum::<usize>();
            subjects.push(subject);
        }
    }
    if vertices == 0 || moments.is_empty() {
        return Ok(None);
    }

    let row = |method: &Skinning| MethodReport { name: method.name().into(), ..MethodReport::default() };
    let mut rows: Vec<_> = methods.iter().map(row).collect();
    let poses = (MOST_VERTEX_POSES / vertices).clamp(1, moments.len());
    let (mut furthest, mut furthest_at) = (-1.0, None);
    for moment in spread_across(moments, poses) {
        runner.compose(&pose_at(model, moment)?)?;
        for subject in &mut subjects {
            subject.measure(&runner.scene, methods, &mut rows)?;
        }
        let so_far = rows.iter().map(|row| row.max_distance).fold(0.0, f64::max);
        if so_far > furthest {
            (furthest, furthest_at) = (so_far, moment);
        }
    }
    for (row, time) in rows.iter_mut().zip(time(&mut subjects, methods.len(), vertices)) {
        row.mean_distance /= (vertices * poses) as f64;
        row.ns_per_vertex = time;
    }
    let (meshes, measured_meshes) = (skinned.len(), subjects.len());
    Ok(Some(SkinningReport { meshes, measured_meshes, vertices, poses, furthest_at, methods: rows }))
}

impl Subject {
    fn new(scene: &Scene, entity: Entity, mesh: &Mesh, methods: &[Skinning]) -> Result<Self, SceneError> {
        let primitives = mesh.primitives.iter().filter(|primitive| primitive.influences.is_some());
        let mesh = Arc::new(Mesh { primitives: primitives.cloned().collect() });
        let skinners = methods
            .iter()
            .map(|method| mesh.primitives.iter().map(|part| Skinner::new(part, method)).collect());
        let skinners = skinners.collect::<Result<_, _>>()?;
        let volume =
            mesh.volume(&positions(&mesh, &Skinning::linear(), &[], &scene.joint_matrices(entity)?)?)?;
        Ok(Self { entity, mesh, size: scene.skin_size(entity)?, volume, skinners, joints: vec![] })
    }

    /// Adds this mesh, in the scene's present pose, to each method's row.
    fn measure(
        &mut self,
        scene: &Scene,
        methods: &[Skinning],
        rows: &mut [MethodReport],
    ) -> Result<(), SceneError> {
        // Both precisions start from the same joints, so that the error is the method's alone.
        let joints = scene.joint_matrices(self.entity)?;
        self.joints = joints.into_iter().map(|joint| Matrix::from(joint).cast::<f32>()).collect();
        let joints: Vec<DAffine3> = self.joints.iter().map(|joint| joint.cast::<f64>().into()).collect();
        let size = self.size.max(scene.skin_size(self.entity)?);
        if size == 0.0 || !self.joints.iter().all(Matrix::all_finite) {
            return Ok(());
        }
        let weights = scene.components().get::<&MorphWeights>(self.entity);
        let weights = weights.as_deref().map_or(&[][..], |weights| &weights.0);

        let linear = positions(&self.mesh, &Skinning::linear(), weights, &joints)?;
        methods.par_iter().zip(rows).zip(&mut self.skinners).try_for_each(|((method, row), skinners)| {
            let own =
                (*method != Skinning::linear()).then(|| positions(&self.mesh, method, weights, &joints));
            let own = own.transpose()?;
            let exact = own.as_ref().unwrap_or(&linear);
            for (exact, linear) in exact.iter().flatten().zip(linear.iter().flatten()) {
                let distance = exact.distance(*linear) / size;
                row.max_distance = row.max_distance.max(distance);
                row.mean_distance += distance;
            }
            // A sheet's volume is only rounding.
            if self.volume.abs() > 1e-6 * self.size.powi(3) {
                let change = self.mesh.volume(exact)? / self.volume - 1.0;
                let [least, most] = row.volume_change.unwrap_or([change; 2]);
                row.volume_change = Some([least.min(change), most.max(change)]);
            }
            for (skinner, exact) in skinners.iter_mut().zip(exact).filter(|_| !method.is_custom()) {
                if !weights.is_empty() {
                    skinner.morph(weights);
                }
                skinner.skin(&self.joints)?;
                let errors = skinner
                    .positions()
                    .iter()
                    .zip(exact)
                    .map(|(fast, exact)| exact.distance(fast.as_dvec3()));
                let errors = errors.map(|error| if error.is_finite() { error / size } else { f64::MAX });
                row.max_error = errors.chain(row.max_error).reduce(f64::max);
            }
            Ok(())
        })
    }
}

fn positions(
    mesh: &Mesh,
    method: &Skinning,
    weights: &[f32],
    joints: &[DAffine3],
) -> Result<Vec<Vec<DVec3>>, SceneError> {
    mesh.primitives.iter().map(|part| Ok(method.deform(part, weights, joints)?.positions)).collect()
}

/// Each method's median nanoseconds a vertex, in the latest pose.
fn time(subjects: &mut [Subject], methods: usize, vertices: usize) -> Vec<f64> {
    let mut samples = vec![vec![]; methods];
    for _ in 0..if vertices < MOST_VERTICES { ROUNDS } else { 3 } {
        for (method, samples) in samples.iter_mut().enumerate() {
            samples.push(nanoseconds(VERTICES_PER_SAMPLE.div_ceil(vertices.max(32)), || {
                for Subject { skinners, joints, .. } in &mut *subjects {
                    skinners[method].iter_mut().for_each(|skinner| _ = black_box(skinner.skin(joints)));
                }
            }));
        }
    }
    samples.iter_mut().map(|samples| median(samples) / vertices as f64).collect()
}

impl MethodReport {
    /// Its row of a table.
    pub(super) fn cells(&self) -> Vec<String> {
        let percentages = |range: [f64; 2]| range.map(|end| format!("{:+.2}%", 100.0 * end)).join(" to ");
        vec![
            printable(&self.name),
            error_size(self.max_error),
            format!("{:.3}%", 100.0 * self.max_distance),
            format!("{:.3}%", 100.0 * self.mean_distance),
            self.volume_change.map_or("-".into(), percentages),
            format!("{:.2}", self.ns_per_vertex),
        ]
    }
}

impl SkinningReport {
    /// The row of the method with this name.
    pub fn get(&self, method: &str) -> Option<&MethodReport> {
        self.methods.iter().find(|row| row.name == method)
    }
}

impl fmt::Display for SkinningReport {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Skinning {} vertices in {}", self.vertices, count(self.poses, "pose"))?;
        if self.measured_meshes < self.meshes {
            write!(out, ", from the first {} of {} skinned meshes", self.measured_meshes, self.meshes)?;
        }
        writeln!(out, "; lengths are shares of each mesh's size\n")?;
        let headings = [
            ["", "f32", "furthest", "mean", "volume", "ns a"],
            ["method", "error", "from linear", "from linear", "change", "vertex"],
        ];
        let mut rows: Vec<Vec<String>> = headings.iter().map(|row| row.map(String::from).into()).collect();
        rows.extend(self.methods.iter().map(MethodReport::cells));
        write_table(out, 1, &rows)
    }
}
