//! One scene under every skinning method: how far each moves the skin, and what each costs.

use super::Entrant;
use super::pass::Pass;
use super::subject::{Difference, Subject};
use crate::analysis::coverage::Coverage;
use crate::analysis::excerpt::{Excerpts, morphed_by, placed_by};
use crate::analysis::pose::{Moment, Posed};
use crate::ecss::SceneError;
use crate::motion::stopwatch::{in_turns, warm_nanoseconds};
use crate::motion::{Animation, Skinning};
use crate::text::{count, error_size, printable, write_table};
use serde::{Serialize, Serializer};
use std::collections::{BTreeSet, HashMap};
use std::fmt;
use std::hint::black_box;
use std::time::Duration;

/// Meshes are taken in turn until they have this many vertices, since each method keeps a copy of them.
const MOST_VERTICES: usize = 250_000;

/// A clip is scanned at its keys and halfway between them, until this many vertices have been skinned.
const VERTICES_PER_CLIP: usize = 10_000_000;

/// Posing a node costs about as much as skinning this many vertices by every method.
const VERTICES_PER_NODE: usize = 2;

/// Differences in distance and volume below this fraction are `f32`'s noise.
const RESOLUTION: f64 = 1e-6;

/// The methods take turns to be timed this often, each on about this many vertices.
const ROUNDS: usize = 9;
const VERTICES_PER_SAMPLE: usize = 10_000;

/// The skinning section of a [`Report`](super::Report). Lengths are fractions of each mesh's
/// [size](crate::ecss::SceneGeometry::skin_size).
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
    /// How many poses they were measured in.
    pub poses: usize,
    /// Whether those were a whole search of the clips.
    #[serde(flatten)]
    pub coverage: Coverage,
    /// How many of them held a worst case, and were skinned again in `f64` for the figures reported.
    pub exact_poses: usize,
    /// The pose in which a method put a vertex furthest from linear skinning. `None` is the rest pose.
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
    /// The furthest that a [`Skinner`](crate::ecss::Skinner), in `f32`, put a vertex from the method's own
    /// result in `f64`, in the [`exact_poses`](SkinningReport::exact_poses). A custom method runs only in `f64`, and has none.
    pub max_error: Option<f64>,
    /// The furthest that it put a vertex from where linear skinning does.
    pub max_distance: f64,
    /// The mean of those distances, at the keys and evenly between them.
    pub mean_distance: f64,
    /// The least and the greatest change in a mesh's [volume](crate::ecss::Mesh::volume), as fractions of its
    /// volume at rest. A loss is negative. It is `None` if no mesh encloses anything.
    pub volume_change: Option<[f64; 2]>,
    /// The median time that a `Skinner` took for positions and normals.
    pub ns_per_vertex: f64,
}

fn by_name<S: Serializer>(methods: &[MethodReport], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(methods.iter().map(|method| (&method.name, method)))
}

/// A comparison under way.
struct Study<'a> {
    excerpts: &'a Excerpts<'a>,
    entrant: &'a Entrant,
    subjects: Vec<Subject<'a>>,
    report: SkinningReport,
    /// How many distances each row's mean has summed.
    summed: usize,
    furthest: f64,
}

pub(super) fn compare(
    excerpts: &Excerpts,
    passes: &[Pass],
    methods: &[Skinning],
    entrant: &Entrant,
) -> Result<Option<SkinningReport>, SceneError> {
    let model = excerpts.model;
    let is_skinned = |&node: &usize| model.nodes[node].skin.is_some() && model.nodes[node].mesh.is_some();
    let skinned: Vec<usize> = (0..model.nodes.len()).filter(is_skinned).collect();
    if skinned.is_empty() || passes.is_empty() {
        return Ok(None);
    }
    let mut at_rest = Posed::spawn(model, (entrant.system)(), None)?;
    at_rest.set_pose(&model.rest_pose())?;
    let (mut subjects, mut vertices) = (vec![], 0);
    // For each node, the subjects that it is a joint of, and the subject that it shows.
    let (mut by_joint, mut by_node) = (HashMap::<usize, Vec<usize>>::new(), HashMap::new());
    for &node in &skinned {
        if vertices < MOST_VERTICES {
            let skin = model.nodes[node].skin.iter().map(|&skin| &model.skins[skin]);
            for &joint in skin.flat_map(|skin| &skin.joints) {
                by_joint.entry(joint).or_default().push(subjects.len());
            }
            by_node.insert(node, subjects.len());
            let subject = Subject::new(model, node, &at_rest, methods)?;
            vertices += subject.vertices;
            subjects.push(subject);
        }
    }
    if vertices == 0 {
        return Ok(None);
    }

    let row = |method: &Skinning| MethodReport { name: method.name().into(), ..MethodReport::default() };
    let report = SkinningReport {
        meshes: skinned.len(),
        measured_meshes: subjects.len(),
        vertices,
        poses: 0,
        coverage: Coverage::default(),
        exact_poses: 0,
        furthest_at: None,
        methods: methods.iter().map(row).collect(),
    };
    let all: BTreeSet<usize> = (0..subjects.len()).collect();
    let mut still = all.clone();
    let mut study = Study { excerpts, entrant, subjects, report, summed: 0, furthest: -1.0 };
    for pass in passes {
        let clip = pass.clip(model);
        let moved = excerpts.subtrees(placed_by(clip));
        let bent = moved.iter().filter_map(|joint| by_joint.get(joint)).flatten().copied();
        let morphed = morphed_by(clip).into_iter().filter_map(|node| by_node.get(&node).copied());
        let chosen = if pass.clip.is_some() { bent.chain(morphed).collect() } else { all.clone() };
        chosen.iter().for_each(|subject| _ = still.remove(subject));
        study.measure(pass, &chosen)?;
    }
    study.measure(&Pass::rest(), &still)?;

    let Study { mut subjects, mut report, summed, .. } = study;
    for (row, time) in report.methods.iter_mut().zip(time(&mut subjects, methods.len(), vertices)) {
        // The sum is from `f32`, whose noise can exceed a distance that is exactly zero.
        row.mean_distance = (row.mean_distance / summed.max(1) as f64).min(row.max_distance);
        row.ns_per_vertex = time;
    }
    Ok(Some(report))
}

impl Study<'_> {
    /// Searches `pass` for the `chosen` subjects' worst cases in `f32`, and measures those in `f64`.
    fn measure(&mut self, pass: &Pass, chosen: &BTreeSet<usize>) -> Result<(), SceneError> {
        if chosen.is_empty() {
            return Ok(());
        }
        let Self { excerpts, subjects, report, .. } = self;
        let nodes: Vec<usize> = chosen.iter().map(|&subject| subjects[subject].node).collect();
        let excerpt = excerpts.cut(vec![], &nodes);
        let clip = excerpt.narrowed(pass.clip(excerpts.model));
        let mut posed = Posed::spawn(&excerpt.model, (self.entrant.system)(), None)?;
        posed.poser.set_animation(&excerpt.model, Some(Animation::new(&excerpt.model, &clip)?));
        let methods = report.methods.len();
        let vertices: usize = chosen.iter().map(|&subject| subjects[subject].vertices).sum();
        let mut differences = |time: f64, exactly: bool| {
            posed.poser.set_time(&mut posed.scene, time)?;
            posed.scene.update();
            let mut all = vec![Difference::default(); methods];
            for &subject in chosen {
                let subject = &mut subjects[subject];
                let place = excerpt.place(subject.node).expect("the excerpt was cut around it");
                let own = subject.measure(&posed.scene, posed.entities()[place], exactly)?;
                all.iter_mut().zip(own).for_each(|(all, own)| all.include(own));
            }
            Ok::<_, SceneError>(all)
        };

        let cost = vertices + VERTICES_PER_NODE * excerpt.nodes.len();
        let search = pass.search(&clip, 2, (VERTICES_PER_CLIP / cost).max(2));
        let mut unscanned = search.times().len();
        self.summed += vertices * unscanned;
        let tried = search.run(RESOLUTION, |time| {
            let found = differences(time, false)?;
            // Closing in on peaks would bias the mean.
            if unscanned > 0 {
                unscanned -= 1;
                report.methods.iter_mut().zip(&found).for_each(|(row, found)| row.mean_distance += found.sum);
            }
            Ok::<_, SceneError>(found.iter().flat_map(Difference::figures).collect())
        })?;

        let peak = |figure: usize| {
            (0..tried.len()).max_by(|&a, &b| tried[a].1[figure].total_cmp(&tried[b].1[figure]))
        };
        let peaks: BTreeSet<usize> = (0..tried[0].1.len()).filter_map(peak).collect();
        for time in peaks.iter().map(|&peak| tried[peak].0) {
            for (row, mut found) in report.methods.iter_mut().zip(differences(time, true)?) {
                if found.distance > self.furthest {
                    (self.furthest, report.furthest_at) = (found.distance, pass.moment(time));
                }
                let MethodReport { max_distance: distance, volume_change, max_error: error, .. } = *row;
                found.include(Difference { distance, sum: 0.0, volume_change, error });
                (row.max_distance, row.volume_change, row.max_error) =
                    (found.distance, found.volume_change, found.error);
            }
        }
        report.poses += tried.len();
        report.exact_poses += peaks.len();
        pass.add_to(&mut report.coverage, search.is_sample());
        Ok(())
    }
}

/// Each method's median nanoseconds a vertex, in the latest pose.
fn time(subjects: &mut [Subject], methods: usize, vertices: usize) -> Vec<f64> {
    let rounds = if vertices < 10 * VERTICES_PER_SAMPLE { ROUNDS } else { 3 };
    let times = in_turns(methods, rounds, Duration::MAX, |method| {
        warm_nanoseconds(VERTICES_PER_SAMPLE.div_ceil(vertices.max(32)), || {
            for Subject { skinners, joints, .. } in &mut *subjects {
                skinners[method].iter_mut().for_each(|skinner| _ = black_box(skinner.skin(joints)));
            }
        })
    });
    times.iter().map(|times| times.median / vertices as f64).collect()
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

    /// What the figures cover, a sentence to a line.
    pub(super) fn write_notes(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { coverage, measured_meshes, meshes, .. } = self;
        writeln!(out, "The worst cases are {coverage}.")?;
        if measured_meshes < meshes {
            writeln!(
                out,
                "They are of a sample of the skinned meshes: the first {measured_meshes} of {meshes}."
            )?;
        }
        writeln!(out, "The f32 error is a sample, from {}.", count(self.exact_poses, "pose"))
    }
}

impl fmt::Display for SkinningReport {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (vertices, poses) = (self.vertices, count(self.poses, "pose"));
        writeln!(
            out,
            "Skinning {vertices} vertices in {poses}; lengths are fractions of each mesh's size\n"
        )?;
        let headings = [
            ["", "f32", "furthest", "mean", "volume", "ns a"],
            ["method", "error", "from linear", "from linear", "change", "vertex"],
        ];
        let mut rows: Vec<Vec<String>> = headings.iter().map(|row| row.map(String::from).into()).collect();
        rows.extend(self.methods.iter().map(MethodReport::cells));
        write_table(out, 1, &rows)?;
        writeln!(out)?;
        self.write_notes(out)
    }
}
