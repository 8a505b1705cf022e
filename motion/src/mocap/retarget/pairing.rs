//! Which joint of one skeleton drives which of another.

use crate::error::MotionError;
use crate::mocap::body::humanoid::{Humanoid, Limb};
use crate::mocap::body::tree::Tree;
use motorcade_model::{Model, Placement, Skeleton};
use std::collections::HashMap;

const FINGERS: [&[&str]; 5] = [&["thumb"], &["index"], &["mid"], &["ring"], &["pinky", "little"]];

/// Creatures are paired by their names alone if this fraction of the motion's bones are found so.
const MOST_BY_NAME: f64 = 0.8;

/// A message lists at most this many joints.
const MOST_LISTED: usize = 24;

/// The joints of a motion's skeleton, each with the joint of a character that follows it.
///
/// ```
/// # use motorcade_ga::{Dilated, pga::Motor};
/// # use motorcade_model::Model;
/// # use motorcade_motion::mocap::*;
/// # let model = Model::from_bytes("walk.bvh", include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/mocap/step.bvh")), [])?;
/// let skeleton = model.skeleton()?;
/// let pairing = Pairing::new(&skeleton, &skeleton, &[("LeftFoot".into(), None)])?;
/// assert_eq!(pairing.named()[1], ("LeftThigh".into(), "LeftThigh".into()));
/// assert_eq!(pairing.unpaired(), ["LeftFoot"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pairing {
    pub(super) source: Skeleton,
    pub(super) target: Skeleton,
    /// For each joint of the target, the joint of the source that it follows.
    pub(super) leaders: Vec<Option<usize>>,
    /// For each joint of the source, the reverse.
    followers: Vec<Option<usize>>,
    /// The source's and the target's, whose limbs are paired.
    pub(super) bodies: Option<[Humanoid; 2]>,
    pub(super) bind_poses: [Option<Vec<Placement>>; 2],
}

impl Pairing {
    /// Pairs humanoids by the [parts](Humanoid) of their bodies, and other joints by their names.
    ///
    /// `map` overrides that. It has names of the source's joints, each with that of the target's or with none.
    /// A joint with no name of its own is `#` and its index.
    pub fn new(
        source: &Skeleton,
        target: &Skeleton,
        map: &[(String, Option<String>)],
    ) -> Result<Self, MotionError> {
        let trees = [source, target].map(Tree::new);
        let (leaders, followers) = (vec![None; target.len()], vec![None; source.len()]);
        let mut pairing = Self {
            source: source.clone(),
            target: target.clone(),
            leaders,
            followers,
            bodies: None,
            bind_poses: [None, None],
        };
        let mut is_settled = vec![false; source.len()];
        let [source_names, target_names] = trees.each_ref().map(Directory::new);
        for (from, to) in map {
            let leader = source_names.find(from, "motion")?;
            is_settled[leader] = true;
            if let Some(to) = to
                && !pairing.pair(leader, target_names.find(to, "character")?)
            {
                return Err(MotionError::Map(format!("{from:?} or {to:?} is in two pairs")));
            }
        }
        let mut pair = |leader: usize, follower| _ = !is_settled[leader] && pairing.pair(leader, follower);
        let bodies = trees.each_ref().map(Humanoid::in_tree);
        let has_arms = bodies.each_ref().map(|body| body.as_ref().map(|body| body.arms.is_some()));
        if source.parents() == target.parents()
            && bodies[0] == bodies[1]
            && (bodies[0].is_some() || source.names() == target.names())
        {
            (0..source.len()).for_each(|joint| pair(joint, joint));
        } else if let ([Some(from), Some(to)], true) = (&bodies, has_arms[0] == has_arms[1]) {
            parts(&trees, [from, to]).into_iter().for_each(|[leader, follower]| pair(leader, follower));
        }
        let is_by_parts = map.is_empty() && pairing.leaders.iter().any(Option::is_some);
        pairing.pair_by_name(&trees, &is_settled, bodies.iter().all(Option::is_some));
        pairing.bodies = pairing.paired_bodies(&trees, &bodies);

        let bones = || (0..source.len()).filter(|&joint| trees[0].sizes[joint] > 1);
        let paired_bones = bones().filter(|&joint| pairing.followers[joint].is_some()).count();
        let is_by_name = paired_bones as f64 >= MOST_BY_NAME * bones().count().max(1) as f64;
        if is_by_parts || is_by_name || map.iter().any(|(_, to)| to.is_some()) {
            return Ok(pairing);
        }
        // The side that is understood says best what is missing.
        let side = usize::from(bodies[0].is_none() && bodies[1].is_some());
        let main = |body: &Humanoid| {
            let limbs = body
                .legs
                .iter()
                .chain(body.arms.iter().flatten())
                .flat_map(|limb| [limb.upper, limb.lower, limb.end]);
            Vec::from_iter([body.hips].into_iter().chain(limbs))
        };
        let (wanted, partners) = (
            bodies[side].as_ref().map_or_else(|| bones().collect(), main),
            [&pairing.followers, &pairing.leaders][side],
        );
        let names = [&source_names, &target_names][side];
        let joints = wanted
            .into_iter()
            .filter(|&joint| bodies[side].is_some() || partners[joint].is_none())
            .take(MOST_LISTED)
            .map(|joint| names.name(joint));
        Err(MotionError::NoPairing { whose: ["motion", "character"][side], joints: joints.collect() })
    }

    /// The same for two models, whose [bind poses](Model::bind_pose) may show better how they stand.
    pub fn of_models(
        source: &Model,
        target: &Model,
        map: &[(String, Option<String>)],
    ) -> Result<Self, MotionError> {
        Ok(Self {
            bind_poses: [source, target].map(Model::bind_pose),
            ..Self::new(&source.skeleton()?, &target.skeleton()?, map)?
        })
    }

    /// The pairs, in the form of a map, and in the source's order.
    pub fn named(&self) -> Vec<(String, String)> {
        let trees = [&self.source, &self.target].map(Tree::new);
        let [source, target] = trees.each_ref().map(Directory::new);
        self.followers
            .iter()
            .enumerate()
            .filter_map(|(leader, &follower)| Some((source.name(leader), target.name(follower?))))
            .collect()
    }

    /// The source's joints that nothing follows. Their motion still shows in the joints below them.
    pub fn unpaired(&self) -> Vec<String> {
        let tree = Tree::new(&self.source);
        let names = Directory::new(&tree);
        (0..self.source.len())
            .filter(|&joint| self.followers[joint].is_none())
            .map(|joint| names.name(joint))
            .collect()
    }

    /// Whether the two are one tree, and no joint follows any but its own counterpart.
    pub(super) fn is_same_tree(&self) -> bool {
        self.source.parents() == self.target.parents()
            && self
                .leaders
                .iter()
                .enumerate()
                .all(|(joint, leader)| leader.is_none_or(|leader| leader == joint))
    }

    /// Pairs two joints unless one is taken, and says whether it did.
    fn pair(&mut self, leader: usize, follower: usize) -> bool {
        let is_free = self.followers[leader].is_none() && self.leaders[follower].is_none();
        if is_free {
            (self.followers[leader], self.leaders[follower]) = (Some(follower), Some(leader));
        }
        is_free
    }

    /// Pairs what is left. Between humanoids, only joints that hang from a pair, since rigs use one name for different parts.
    fn pair_by_name(&mut self, [source, target]: &[Tree; 2], is_settled: &[bool], below_pairs: bool) {
        let mut by_name = HashMap::<_, usize>::new();
        for (joint, name) in target.names.iter().enumerate().filter(|(_, name)| !name.key.is_empty()) {
            let larger = by_name.entry((name.side, &name.key)).or_insert(joint);
            *larger = if target.sizes[joint] > target.sizes[*larger] { joint } else { *larger };
        }
        for (leader, name) in source.names.iter().enumerate().filter(|&(joint, _)| !is_settled[joint]) {
            let Some(&follower) = by_name.get(&(name.side, &name.key)) else { continue };
            let above = || source.ancestry(leader).skip(1).find_map(|joint| self.followers[joint]);
            if !below_pairs
                || above().is_some_and(|above| {
                    target.ancestry(follower).skip(1).find(|&joint| self.leaders[joint].is_some())
                        == Some(above)
                })
            {
                self.pair(leader, follower);
            }
        }
    }

    /// A map may name limbs that were not found, so one body is taken from the other through the pairs.
    fn paired_bodies(&self, trees: &[Tree; 2], found: &[Option<Humanoid>; 2]) -> Option<[Humanoid; 2]> {
        let through = |side: usize| {
            let (body, partners) = (found[side].as_ref()?, [&self.followers, &self.leaders][side]);
            let limbs = |[left, right]: [Limb; 2]| {
                Some([left.mapped(|joint| partners[joint])?, right.mapped(|joint| partners[joint])?])
            };
            let arms = body.arms.and_then(limbs);
            let other = Humanoid::around(&trees[1 - side], limbs(body.legs)?, arms)?;
            // Its own search may have found toes that the first lacks.
            let is_found = |own: &&Humanoid| {
                own.legs.map(|leg| leg.end) == other.legs.map(|leg| leg.end)
                    && own.legs.map(|leg| leg.upper) == other.legs.map(|leg| leg.upper)
            };
            let legs = found[1 - side].as_ref().filter(is_found).map_or(other.legs, |own| {
                [0, 1].map(|leg| Limb { tip: own.legs[leg].tip, ..other.legs[leg] })
            });
            let mut both =
                [Humanoid { arms: arms.and(body.arms), ..body.clone() }, Humanoid { legs, ..other }];
            both.rotate_left(side);
            Some(both)
        };
        through(0).or_else(|| through(1))
    }
}

/// The joints that play the same part in two bodies.
fn parts(trees: &[Tree; 2], [from, to]: [&Humanoid; 2]) -> Vec<[usize; 2]> {
    let mut pairs = vec![[from.hips, to.hips]];
    let zip = |a: Option<usize>, b: Option<usize>| Some([a?, b?]);
    for (a, b) in from.legs.iter().zip(&to.legs) {
        pairs.extend(
            [[a.upper, b.upper], [a.lower, b.lower], [a.end, b.end]].into_iter().chain(zip(a.tip, b.tip)),
        );
    }
    for (a, b) in from.arms.iter().flatten().zip(to.arms.iter().flatten()) {
        pairs.extend(
            [[a.upper, b.upper], [a.lower, b.lower], [a.end, b.end]]
                .into_iter()
                .chain(zip(a.girdle, b.girdle)),
        );
        for words in FINGERS {
            let [a, b] = [finger(&trees[0], a.end, words), finger(&trees[1], b.end, words)];
            // A lone bone for a whole finger says too little of where it points.
            pairs.extend(a.iter().zip(&b).map(|(&a, &b)| [a, b]).filter(|_| a.len().min(b.len()) > 2));
        }
    }
    for [a, b] in [[&from.spine, &to.spine], [&from.neck, &to.neck]] {
        // The shorter line's joints are spread along the longer, and their last ones meet.
        let count = a.len().min(b.len());
        pairs.extend(
            (1..=count).map(|step| [a, b].map(|line| line[(step * line.len() + count / 2) / count - 1])),
        );
    }
    pairs
}

/// A finger's joints from its knuckle on: three bones at most, and its tip.
fn finger(tree: &Tree, wrist: usize, words: &[&str]) -> Vec<usize> {
    let is_its = |&joint: &usize| {
        tree.names[joint].has(words) && !tree.names[joint].has(&["metacarp", "palm", "inhand"])
    };
    let line = Vec::from_iter(
        tree.subtree(wrist).into_iter().find(is_its).into_iter().flat_map(|first| tree.branch(first)),
    );
    line[line.len().saturating_sub(4)..].to_vec()
}

/// Finds joints by name. Of several with one name, that is the one with most below it: the others are often its meshes.
struct Directory<'a> {
    skeleton: &'a Skeleton,
    joints: HashMap<&'a str, usize>,
}

impl<'a> Directory<'a> {
    fn new(tree: &Tree<'a>) -> Self {
        let (skeleton, mut joints) = (tree.skeleton, HashMap::new());
        for (joint, name) in
            skeleton.names().iter().enumerate().filter_map(|(joint, name)| Some((joint, name.as_deref()?)))
        {
            let larger = joints.entry(name).or_insert(joint);
            *larger = if tree.sizes[joint] > tree.sizes[*larger] { joint } else { *larger };
        }
        Self { skeleton, joints }
    }

    fn find(&self, name: &str, whose: &str) -> Result<usize, MotionError> {
        let by_index = || name.strip_prefix('#')?.parse().ok().filter(|&joint| joint < self.skeleton.len());
        let unknown = || {
            self.skeleton.find(name).map_err(|error| MotionError::Map(format!("of the {whose}'s, {error}")))
        };
        self.joints.get(name).copied().or_else(by_index).map_or_else(unknown, Ok)
    }

    fn name(&self, joint: usize) -> String {
        let own = self.skeleton.names()[joint].as_deref().filter(|name| self.joints[name] == joint);
        own.map_or_else(|| format!("#{joint}"), String::from)
    }
}
