//! A skeleton and its clips, in numbers.

use crate::ga::Representation;
use crate::model::{Model, ModelError, ModelNode};
use crate::motion::mocap::{Contacts, Take};
use crate::text::{count, printable, write_table};
use glam::DAffine3;
use serde::Serialize;
use std::fmt;
use std::path::PathBuf;

/// The text shows this many joints, and indents them this far at most.
const MOST_SHOWN: usize = 300;
const MOST_INDENT: usize = 40;

/// What `motorcade motion` prints.
///
/// ```
/// let (_, report) = motorcade::takes::Edits::default().apply(motorcade::builtin::figure(), 0..2)?;
/// assert!(report.to_string().contains("left_thigh"));
/// # Ok::<(), motorcade::takes::EditError>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct MotionReport {
    /// The file that was written, if any.
    pub output: Option<PathBuf>,
    /// Every node, parents first.
    pub joints: Vec<JointSummary>,
    /// Each clip, after the edits and before any travel is taken out.
    pub animations: Vec<ClipSummary>,
    /// What saving left out or changed.
    #[serde(skip)]
    pub warnings: Vec<String>,
}

/// One joint of a [`MotionReport`].
///
/// ```
/// let (_, report) = motorcade::takes::Edits::default().apply(motorcade::builtin::figure(), 0..0)?;
/// assert_eq!((report.joints[1].name.as_deref(), report.joints[1].parent), (Some("spine"), Some(0)));
/// # Ok::<(), motorcade::takes::EditError>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct JointSummary {
    /// Its name, if it has one.
    pub name: Option<String>,
    /// Its parent's place in the list.
    pub parent: Option<usize>,
    /// Its distance from its parent at rest, in the world's units.
    pub length: f64,
}

/// One clip of a [`MotionReport`].
///
/// ```
/// let (_, report) = motorcade::takes::Edits::default().apply(motorcade::builtin::figure(), 1..2)?;
/// let wave = &report.animations[0];
/// assert!(wave.speed < 0.1 && wave.contacts == Some([1, 1]));
/// # Ok::<(), motorcade::takes::EditError>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct ClipSummary {
    /// Its name, if it has one.
    pub name: Option<String>,
    /// How many frames it has.
    pub frames: usize,
    /// The seconds from the first to the last.
    pub seconds: f64,
    /// Its frames a second.
    pub fps: f64,
    /// Its [way up](Take::up).
    pub up: [f64; 3],
    /// See [`Take::speed`].
    pub speed: f64,
    /// How many times the left foot and the right are planted, or `None` with no legs.
    pub contacts: Option<[usize; 2]>,
    /// See [`Take::foot_sliding`].
    pub foot_sliding: Option<f64>,
}

impl ClipSummary {
    pub(super) fn of<T: Representation>(take: &Take<T>, contacts: Option<&Contacts>) -> Self {
        let steps = |Contacts { planted, .. }: &Contacts| {
            [0, 2].map(|ankle| {
                let either = Vec::from_iter(
                    planted[ankle].iter().zip(&planted[ankle + 1]).map(|(ankle, toe)| ankle | toe),
                );
                either.chunk_by(|a, b| a == b).filter(|run| run[0]).count()
            })
        };
        Self {
            name: take.name.clone(),
            frames: take.times().len(),
            seconds: take.duration(),
            fps: take.frame_time().recip(),
            up: (take.up + 0.0).to_array(),
            speed: take.speed(),
            contacts: contacts.map(steps),
            foot_sliding: contacts.map(|contacts| take.foot_sliding(contacts)),
        }
    }

    fn cells(&self) -> Vec<String> {
        let axis = (0..3).find(|&axis| self.up[axis].abs() == 1.0);
        let up = axis.map_or("tilted".into(), |axis| {
            format!("{}{}", if self.up[axis] < 0.0 { "-" } else { "+" }, ["x", "y", "z"][axis])
        });
        vec![
            printable(self.name.as_deref().unwrap_or("-")),
            self.frames.to_string(),
            format!("{:.2}", self.seconds),
            format!("{:.2}", self.fps),
            up,
            format!("{:.3}", self.speed),
            self.contacts.map_or("-".into(), |[left, right]| format!("{left} + {right}")),
            self.foot_sliding.map_or("-".into(), |sliding| format!("{sliding:.4}")),
        ]
    }
}

impl MotionReport {
    pub(super) fn of(model: &Model) -> Result<Self, ModelError> {
        let skeleton = model.skeleton()?;
        let worlds = skeleton.worlds(skeleton.rest());
        let joint = |(node, world): (&ModelNode, &DAffine3)| JointSummary {
            name: node.name.clone(),
            parent: node.parent,
            length: node.parent.map_or(0.0, |parent| world.translation.distance(worlds[parent].translation)),
        };
        Ok(Self {
            output: None,
            joints: model.nodes.iter().zip(&worlds).map(joint).collect(),
            animations: vec![],
            warnings: vec![],
        })
    }

    fn write_skeleton(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut below = vec![vec![]; self.joints.len() + 1];
        self.joints
            .iter()
            .enumerate()
            .rev()
            .for_each(|(at, joint)| below[joint.parent.unwrap_or(self.joints.len())].push(at));
        let mut waiting = Vec::from_iter(below[self.joints.len()].iter().map(|&root| (root, 0)));
        let mut rows = vec![vec![count(self.joints.len(), "joint"), "length".into()]];
        while let Some((at, depth)) = waiting.pop().filter(|_| rows.len() <= MOST_SHOWN) {
            let JointSummary { name, length, .. } = &self.joints[at];
            let name = name.as_deref().map_or_else(|| format!("#{at}"), printable);
            rows.push(vec![format!("{}{name}", " ".repeat(MOST_INDENT.min(depth))), format!("{length:.3}")]);
            waiting.extend(below[at].iter().map(|&child| (child, depth + 1)));
        }
        write_table(out, 1, &rows)?;
        writeln!(out, "{}", if self.joints.len() > MOST_SHOWN { "… (--json lists all)\n" } else { "" })
    }
}

impl fmt::Display for MotionReport {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.output {
            Some(path) => writeln!(out, "Wrote {}\n", path.display())?,
            None => self.write_skeleton(out)?,
        }
        if self.animations.is_empty() {
            return writeln!(out, "There are no clips.");
        }
        let headings =
            ["clip", "frames", "seconds", "fps", "up", "speed", "contacts", "sliding"].map(String::from);
        write_table(
            out,
            1,
            &Vec::from_iter(
                [headings.into()].into_iter().chain(self.animations.iter().map(ClipSummary::cells)),
            ),
        )?;
        writeln!(
            out,
            "\nSpeed is in the file's units a second. Contacts are left + right, and their sliding is in leg lengths a second."
        )
    }
}
