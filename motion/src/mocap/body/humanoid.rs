//! Finding the legs, arms and spine of a skeleton.

use super::name::{Name, Side};
use super::tree::Tree;
use glam::DVec3;
use motorcade_model::Skeleton;

/// What rigs call the parts of one kind of limb.
struct Words {
    /// Any joint of it.
    any: &'static [&'static str],
    upper: &'static [&'static str],
    /// The upper bone, if nothing has a better name. An arm's shoulder is often its collar bone.
    girdle: &'static [&'static str],
    lower: &'static [&'static str],
    end: &'static [&'static str],
}

const LEG: Words = Words {
    any: &["leg", "thigh", "femur", "knee", "shin", "calf", "ankle", "foot"],
    upper: &["upleg", "upperleg", "legup", "thigh", "femur"],
    girdle: &["hip"],
    lower: &["knee", "shin", "calf", "lowerleg", "lowleg", "leglow", "tibia"],
    end: &["ankle", "foot"],
};

const ARM: Words = Words {
    any: &["arm", "shoulder", "humerus", "elbow", "wrist", "hand"],
    upper: &["arm", "humerus", "shldr"],
    girdle: &["shoulder"],
    lower: &["elbow", "forearm", "lowerarm", "lowarm", "armlow", "radius"],
    end: &["wrist", "hand"],
};

/// The joints of an arm or a leg.
///
/// ```
/// # use motorcade_ga::{Dilated, pga::Motor};
/// # use motorcade_model::Model;
/// # use motorcade_motion::mocap::*;
/// # let model = Model::from_bytes("walk.bvh", include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/mocap/step.bvh")), [])?;
/// let [left, _] = Humanoid::of(&model.skeleton()?).unwrap().legs;
/// assert_eq!(model.nodes[left.lower].name.as_deref(), Some("LeftShin"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limb {
    /// The collar bone, or a bone from the pelvis to the hip, if there is one.
    pub girdle: Option<usize>,
    /// The shoulder or the hip.
    pub upper: usize,
    /// The elbow or the knee.
    pub lower: usize,
    /// The wrist or the ankle.
    pub end: usize,
    /// The next joint: a knuckle, or the ball of the foot.
    pub tip: Option<usize>,
}

/// The main joints of a body on two legs. Pairs are left, and then right.
///
/// ```
/// # use motorcade_ga::{Dilated, pga::Motor};
/// # use motorcade_model::Model;
/// # use motorcade_motion::mocap::*;
/// # let model = Model::from_bytes("walk.bvh", include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/mocap/step.bvh")), [])?;
/// let body = Humanoid::of(&model.skeleton()?).unwrap();
/// assert_eq!((body.hips, body.arms), (0, None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Humanoid {
    /// The lowest joint that carries both the legs and the chest.
    pub hips: usize,
    /// The legs.
    pub legs: [Limb; 2],
    /// The arms, if it has any.
    pub arms: Option<[Limb; 2]>,
    /// The joints from above the hips to the one that carries both arms.
    pub spine: Vec<usize>,
    /// The joints from above that to the head.
    pub neck: Vec<usize>,
}

impl Humanoid {
    /// Finds them by the names that common rigs use, and where those say nothing, by the shape of the tree:
    /// the two longest pairs of branches are the limbs, and the legs hang nearer the root.
    pub fn of(skeleton: &Skeleton) -> Option<Self> {
        Self::in_tree(&Tree::new(skeleton))
    }

    pub(crate) fn in_tree(tree: &Tree) -> Option<Self> {
        let mut roots = Vec::from_iter(
            tree.limb_roots().filter(|&[root, _]| tree.sizes[root] > 2 && !tree.names[root].is_helper),
        );
        roots.sort_by(|a, b| tree.lengths[b[0]].total_cmp(&tree.lengths[a[0]]));
        let named = |words: &Words| {
            roots
                .iter()
                .copied()
                .find(|&[root, _]| tree.branch(root).any(|joint| tree.names[joint].has(words.any)))
        };
        let (mut legs, mut arms) = (named(&LEG), named(&ARM));
        let mut others =
            Vec::from_iter(roots.iter().copied().filter(|&root| ![legs, arms].contains(&Some(root))).take(2));
        if legs.is_none() && arms.is_none() {
            others.sort_by_key(|&[root, _]| tree.ancestry(root).count());
            (legs, arms) = (others.first().copied(), Some(*others.get(1)?));
        }
        let legs = Limb::pair(tree, legs.or(others.first().copied())?, &LEG)?;
        let mut body = Self::around(tree, legs, arms.and_then(|roots| Limb::pair(tree, roots, &ARM)))?;

        // With no names, toes point forwards, and a rig with no toes faces +z.
        let at = |joint: usize| tree.positions[joint];
        let left =
            legs[0].tip.map_or(DVec3::X, |toe| body.spine_direction(at).cross(at(toe) - at(legs[0].end)));
        for limbs in [Some(&mut body.legs), body.arms.as_mut()].into_iter().flatten() {
            let side = tree.ancestry(limbs[0].end).find_map(|joint| tree.names[joint].side);
            if side
                .map_or((at(limbs[0].upper) - at(limbs[1].upper)).dot(left) < 0.0, |side| side == Side::Right)
            {
                limbs.reverse();
            }
        }
        Some(body)
    }

    /// The body that has these limbs.
    pub(crate) fn around(tree: &Tree, legs: [Limb; 2], arms: Option<[Limb; 2]>) -> Option<Self> {
        let pelvis = tree.fork(legs.map(|leg| leg.upper))?;
        let chest = arms.map_or(Some(pelvis), |arms| tree.fork(arms.map(|arm| arm.upper)))?;
        let hips = tree.fork([pelvis, chest])?;
        let line = |from: usize, to: usize| {
            Vec::from_iter(
                Vec::from_iter(tree.ancestry(to).take_while(|&joint| joint != from)).into_iter().rev(),
            )
        };

        let is_central = |joint: &usize| {
            tree.partners[*joint].is_none() && tree.names[*joint].side.is_none() && *joint != pelvis
        };
        let by_name = tree
            .subtree(chest)
            .into_iter()
            .skip(1)
            .filter(|&joint| is_central(&joint) && tree.names[joint].has(&["head"]));
        let by_shape = || {
            let neck = tree.children[chest]
                .iter()
                .copied()
                .filter(is_central)
                .max_by(|&a, &b| tree.lengths[a].total_cmp(&tree.lengths[b]))?;
            tree.branch(neck).take_while(is_central).take(2).last()
        };
        let head =
            by_name.rev().max_by_key(|&joint| tree.sizes[joint]).or_else(by_shape).filter(|_| arms.is_some());
        let body = Self {
            hips,
            legs,
            arms,
            spine: line(hips, chest),
            neck: head.map(|head| line(chest, head)).unwrap_or_default(),
        };
        let is_line = |leg: &Limb| {
            tree.fork([leg.upper, leg.lower]) == Some(leg.upper)
                && tree.fork([leg.lower, leg.end]) == Some(leg.lower)
        };
        (legs.iter().all(is_line) && body.leg_length(|joint| tree.positions[joint]).is_normal())
            .then_some(body)
    }

    /// The joints that may touch the floor: the left ankle and toe, and then the right.
    pub(crate) fn feet(&self) -> [usize; 4] {
        let [left, right] = self.legs;
        [left.end, left.tip.unwrap_or(left.end), right.end, right.tip.unwrap_or(right.end)]
    }

    pub(crate) fn between_hips(&self, at: impl Fn(usize) -> DVec3) -> DVec3 {
        at(self.legs[0].upper).midpoint(at(self.legs[1].upper))
    }

    pub(crate) fn leftwards(&self, at: impl Fn(usize) -> DVec3) -> DVec3 {
        (at(self.legs[0].upper) - at(self.legs[1].upper)).normalize_or(DVec3::X)
    }

    /// From the hips to the shoulders, or with no arms from the knees to the hips.
    pub(crate) fn spine_direction(&self, at: impl Fn(usize) -> DVec3 + Copy) -> DVec3 {
        let knees = at(self.legs[0].lower).midpoint(at(self.legs[1].lower));
        let (from, to) = self.arms.map_or((knees, self.between_hips(at)), |[left, right]| {
            (self.between_hips(at), at(left.upper).midpoint(at(right.upper)))
        });
        (to - from).normalize_or(DVec3::Y)
    }

    pub(crate) fn leg_length(&self, at: impl Fn(usize) -> DVec3) -> f64 {
        self.legs
            .iter()
            .map(|leg| at(leg.upper).distance(at(leg.lower)) + at(leg.lower).distance(at(leg.end)))
            .sum::<f64>()
            / 2.0
    }
}

impl Limb {
    fn pair(tree: &Tree, [root, _]: [usize; 2], words: &Words) -> Option<[Self; 2]> {
        let one = Self::find(tree, root, words)?;
        Some([one, one.mapped(|joint| tree.partners[joint])?])
    }

    /// The limb of the joints that these become, if its three main ones do.
    pub(crate) fn mapped(self, other: impl Fn(usize) -> Option<usize>) -> Option<Self> {
        let Self { girdle, upper, lower, end, tip } = self;
        Some(Self {
            girdle: girdle.and_then(&other),
            upper: other(upper)?,
            lower: other(lower)?,
            end: other(end)?,
            tip: tip.and_then(&other),
        })
    }

    fn find(tree: &Tree, root: usize, words: &Words) -> Option<Self> {
        let line = Vec::from_iter(tree.branch(root));
        let (count, name) = (line.len(), |at: usize| -> &Name { &tree.names[line[at]] });
        let distance = |a: usize, b: usize| tree.positions[line[a]].distance(tree.positions[line[b]]);
        let is_apart = |a: usize, b: usize| distance(a, b) > 0.01 * tree.lengths[root];
        let first_named =
            |places: std::ops::Range<usize>, parts| places.into_iter().find(|&at| name(at).has(parts));

        // Mixamo's `Leg` is the shin, below an `UpLeg`.
        let plain_leg = || {
            (first_named(0..count, LEG.upper)? + 1..count)
                .find(|&at| name(at).stem.ends_with("leg") && !name(at).has(LEG.upper))
        };
        // The two longest bones in a row meet at the knee or the elbow.
        let shorter_bone = |&at: &usize| distance(at - 1, at).min(distance(at, at + 1));
        let by_shape =
            || (1..count.saturating_sub(1)).max_by(|a, b| shorter_bone(a).total_cmp(&shorter_bone(b)));
        let lower =
            first_named(1..count.saturating_sub(1), words.lower).or_else(plain_leg).or_else(by_shape)?;

        let girdle = || (0..lower).rev().find(|&at| name(at).has(words.girdle) && is_apart(at, lower));
        let upper = first_named(0..lower, words.upper)
            .filter(|&at| name(at).stem != name(lower).stem)
            .or_else(girdle);
        let upper = upper.or_else(|| (0..lower).rev().find(|&at| is_apart(at, lower)))?;
        let end = first_named(lower + 1..count, words.end)
            .or_else(|| (lower + 1..count).find(|&at| is_apart(at, lower)))?;
        let tip = (end + 1..count).find(|&at| is_apart(at, end)).map(|at| line[at]);
        (is_apart(upper, lower) && is_apart(lower, end)).then(|| Self {
            girdle: (upper > 0).then_some(root),
            upper: line[upper],
            lower: line[lower],
            end: line[end],
            tip,
        })
    }
}
