//! Moving a take onto another skeleton.
//!
//! Both skeletons stand, and the target's limbs are swung to point as the source's do. From then on each joint of
//! the target keeps a fixed rotation from the joint that it follows, in the world. That carries twist over, and
//! needs nothing of either rig's bone axes, or of the joints between the pairs.

use super::pairing::Pairing;
use super::standing::Standing;
use crate::error::MotionError;
use crate::mocap::body::humanoid::Humanoid;
use crate::mocap::body::tree::Tree;
use crate::mocap::feet::usual_lowest;
use crate::mocap::rigid::{from_parts, rotation, shifted};
use crate::mocap::take::Take;
use crate::solve::frames::position;
use glam::{DQuat, DVec3};
use motorcade_ga::{Float, Representation};

/// On another rig, a planted foot slides by this fraction of what it did. That leaves room for its other shape.
const SLIDE_KEPT: f64 = 0.25;

/// How one joint of the target follows one of the source.
#[derive(Clone, Copy)]
struct Link {
    leader: usize,
    /// The follower's world rotation is the leader's times this.
    offset: DQuat,
    /// The joint of the source that the leader points at, and the direction of its follower in this joint's axes.
    aim: Option<(usize, DVec3)>,
    /// No joint above it follows anything, so it takes the leader's place too.
    is_top: bool,
}

impl<T: Representation> Take<T> {
    /// The take on the pairing's target, upright along +y and on the same clock.
    ///
    /// Limbs point as they did, travel is scaled by leg length, and planted feet stay planted. If the target does
    /// not stand in its rest pose, give one of its `own` takes, in which it does somewhere.
    pub fn retargeted(&self, pairing: &Pairing, own: Option<&Self>) -> Result<Self, MotionError> {
        MotionError::check_outline(pairing.source.outline(), self.skeleton.outline())?;
        own.iter().try_for_each(|own| {
            MotionError::check_outline(pairing.target.outline(), own.skeleton.outline())
        })?;
        let [from, to] = [0, 1].map(|side| pairing.bodies.as_ref().map(|bodies| &bodies[side]));
        let is_same = pairing.is_same_tree();
        // One rig must be compared with itself in the same kind of pose.
        let by_rests = is_same && pairing.bind_poses.iter().any(Option::is_none);
        let [source_bound, target_bound] =
            pairing.bind_poses.each_ref().map(|pose| pose.as_deref().filter(|_| !by_rests));
        let source = Standing::new(&pairing.source, from, source_bound, Some(self).filter(|_| !is_same))?;
        let mut target = Standing::new(&pairing.target, to, target_bound, own.filter(|_| !is_same))?;
        let tree = Tree::new(&pairing.target);
        let links = self.links(pairing, &tree, [&source, &target]);
        if is_same {
            // A joint that the take leaves at rest stays there, wherever it was bound.
            let rest = Self::convert(&pairing.target, pairing.target.rest())?;
            (0..rest.len())
                .filter(|&joint| links[joint].is_none())
                .for_each(|joint| target.locals[joint] = rest[joint]);
        }
        let scale = match from.zip(to) {
            Some((from, to)) => target.leg_length(to) / source.leg_length(from),
            None => size_ratio(&pairing.leaders, &tree, [&source, &target]),
        };
        let upright = DQuat::from_rotation_arc(self.up, DVec3::Y);
        let feet = from.map(|body| self.paths(body.feet()));
        let lift = match from.zip(to).zip(feet.as_ref()) {
            Some(((from, to), _)) if is_same => target.ankle_height(to) - scale * source.ankle_height(from),
            Some(((_, to), [left, _, right, _])) => {
                let lower =
                    left.iter().zip(right).map(|(left, right)| left.dot(self.up).min(right.dot(self.up)));
                target.ankle_height(to) - scale * usual_lowest(lower)
            }
            None => 0.0,
        };
        let place = |point: DVec3| scale * (upright * point) + lift * DVec3::Y;

        let (parents, mut locals) =
            (pairing.target.parents(), Self::room_for(self.times.len(), &pairing.target)?);
        let (mut worlds, mut rotations) = (target.worlds.clone(), vec![DQuat::IDENTITY; parents.len()]);
        let stance = Vec::from_iter(
            target.locals.iter().map(|&local| (position(local), rotation(local), scale_of(local))),
        );
        for frame in 0..self.times.len() {
            let (leading, first) = (self.worlds_at(frame), locals.len());
            for (joint, link) in links.iter().enumerate() {
                let (above, turned) = parents[joint]
                    .map_or((T::identity(), DQuat::IDENTITY), |parent| (worlds[parent], rotations[parent]));
                let ((mut translation, own_rotation, mut own_scale), mut local) =
                    (stance[joint], target.locals[joint]);
                rotations[joint] = turned * own_rotation;
                if let &Some(Link { leader, offset, aim, is_top }) = link {
                    rotations[joint] = upright * rotation(leading[leader]) * offset;
                    if is_same {
                        // The same bone is also moved and scaled as its leader is.
                        let [rest, now] = [source.locals[leader], self.frame(frame)[leader]];
                        let factor = scale * size(&source, parents[joint]) / size(&target, parents[joint]);
                        translation += factor * (position(now) - position(rest));
                        own_scale = Some(own_scale.compose(scale_of(rest).step_to(scale_of(now))))
                            .filter(T::all_finite)
                            .unwrap_or(own_scale);
                    } else if let Some((next, own)) = aim
                        && let Some(direction) =
                            (position(leading[next]) - position(leading[leader])).try_normalize()
                    {
                        rotations[joint] =
                            DQuat::from_rotation_arc(rotations[joint] * own, upright * direction)
                                * rotations[joint];
                    }
                    local = from_parts::<T>(translation, turned.inverse() * rotations[joint], 1.0)
                        .compose(own_scale);
                    if is_top {
                        local = shifted(
                            local,
                            above,
                            place(position(leading[leader])) - position(above.compose(local)),
                        );
                    }
                }
                worlds[joint] = above.compose(local);
                locals.push(local);
            }
            // Rigs put their root anywhere near the pelvis, but the legs hang from the hips.
            if let Some((from, to)) = from.zip(to) {
                let step = place(from.between_hips(|joint| position(leading[joint])))
                    - to.between_hips(|joint| position(worlds[joint]));
                let hips = &mut locals[first + to.hips];
                *hips = shifted(*hips, parents[to.hips].map_or(T::identity(), |parent| worlds[parent]), step);
            }
        }

        let (skeleton, morphs) = (
            pairing.target.clone(),
            if pairing.source == pairing.target { self.morphs.clone() } else { vec![] },
        );
        let mut take = Self {
            name: self.name.clone(),
            up: DVec3::Y,
            skeleton,
            body: to.cloned(),
            times: self.times.clone(),
            locals,
            morphs,
        };
        if let Some(((from, to), feet)) = from.zip(to).zip(feet) {
            let is_alike = |(&a, &b): (&usize, &usize)| {
                let [own, other] = [(&source, from, a), (&target, to, b)].map(|(pose, body, joint)| {
                    pose.at(joint).distance(body.between_hips(|joint| pose.at(joint)))
                });
                (scale * own / other - 1.0).abs() < 1e-4
            };
            let kept =
                if is_same && from.feet().iter().zip(&to.feet()).all(is_alike) { 1.0 } else { SLIDE_KEPT };
            let contacts = self.contacts_on(from, &feet);
            take.pin_feet(&contacts, |point, frame| {
                kept * (place(feet[point][frame]) - place(feet[point][frame - 1]))
            });
            if !is_same {
                take.carry_loose_feet(&tree, to, &links, &target);
            }
        }
        Ok(take)
    }

    fn links(
        &self,
        pairing: &Pairing,
        tree: &Tree,
        [source, target]: [&Standing<T>; 2],
    ) -> Vec<Option<Link>> {
        let (parents, body) = (pairing.target.parents(), pairing.bodies.as_ref().map(|bodies| &bodies[1]));
        // What only holds the skeleton, such as an armature's own node, stays as it is.
        let mut is_carried = vec![false; self.skeleton.len()];
        self.top_joints()
            .into_iter()
            .chain(pairing.bodies.iter().map(|bodies| bodies[0].hips))
            .for_each(|joint| is_carried[joint] = true);
        for (joint, parent) in self.skeleton.parents().iter().enumerate() {
            is_carried[joint] |= parent.is_some_and(|parent| is_carried[parent]);
        }
        let leader = |joint: usize| {
            pairing.leaders[joint]
                .filter(|&leader| is_carried[leader] && pairing.target.rest()[joint].trs().is_some())
        };

        // For each joint, the nearest follower above it, and the followers that have it as theirs.
        let (mut above, mut below) = (vec![None; parents.len()], vec![vec![]; parents.len()]);
        for (joint, &parent) in parents.iter().enumerate() {
            above[joint] = parent.and_then(|parent| leader(parent).map(|_| parent).or(above[parent]));
            above[joint]
                .filter(|_| leader(joint).is_some())
                .into_iter()
                .for_each(|above| below[above].push(joint));
        }
        let next = next_joints(tree, body, &below);

        let (into_source, forwards) = (source.facing * target.facing.inverse(), source.facing * DVec3::Z);
        let (mut swings, mut links) = (vec![DQuat::IDENTITY; parents.len()], vec![None; parents.len()]);
        for (joint, own) in (0..parents.len()).filter_map(|joint| Some((joint, leader(joint)?))) {
            let mut swing = above[joint].map_or(DQuat::IDENTITY, |above| swings[above]);
            if body.is_some_and(|body| body.legs.iter().any(|leg| leg.end == joint)) {
                // Both rigs stand with flat feet however their shins lean, but feet roll with legs that are spread.
                swing = DQuat::from_vec4(
                    swing
                        .xyz()
                        .project_onto_normalized(forwards)
                        .extend(swing.w)
                        .normalize_or(glam::DVec4::W),
                );
            }
            let bone =
                |pose: &Standing<T>, from: usize, to: usize| (pose.at(to) - pose.at(from)).try_normalize();
            let aim = next[joint].and_then(|next| {
                Some((leader(next)?, bone(target, joint, next)?, bone(source, own, leader(next)?)?))
            });
            if let Some((_, direction, wanted)) = aim {
                swing = DQuat::from_rotation_arc(swing * into_source * direction, wanted) * swing;
            }
            let standing = rotation(target.worlds[joint]);
            let offset = rotation(source.worlds[own]).inverse() * swing * into_source * standing;
            let aim = aim.map(|(next, direction, _)| (next, standing.inverse() * direction));
            (swings[joint], links[joint]) =
                (swing, Some(Link { leader: own, offset, aim, is_top: above[joint].is_none() }));
        }
        links
    }

    /// Some rigs hang their feet from the root, for an animator to place. Those are carried by the ankles.
    fn carry_loose_feet(
        &mut self,
        tree: &Tree,
        body: &Humanoid,
        links: &[Option<Link>],
        standing: &Standing<T>,
    ) {
        let parents = self.skeleton.parents().to_vec();
        for leg in body.legs.iter().filter(|leg| !tree.names[leg.end].has(&["foot", "ankle"])) {
            let is_its_foot = |&joint: &usize| {
                let name = &tree.names[joint];
                name.has(&["foot"])
                    && name.side == tree.names[leg.lower].side
                    && tree.ancestry(joint).all(|above| links[above].is_none())
            };
            let Some(foot) = (0..parents.len()).find(is_its_foot) else { continue };
            let from_ankle = standing.worlds[leg.end].inverse().compose(standing.worlds[foot]);
            let above = parents[foot].map_or(T::identity(), |parent| standing.worlds[parent]).inverse();
            for frame in 0..self.times.len() {
                self.locals[frame * parents.len() + foot] =
                    above.compose(self.worlds_at(frame)[leg.end]).compose(from_ankle);
            }
        }
    }
}

/// The joint that each bone must point at. In a humanoid only limbs and fingers do, so that it keeps its own posture.
fn next_joints(tree: &Tree, body: Option<&Humanoid>, below: &[Vec<usize>]) -> Vec<Option<usize>> {
    let only = |joint: usize| if let [next] = below[joint][..] { Some(next) } else { None };
    let Some(body) = body else { return (0..below.len()).map(only).collect() };
    let mut next = vec![None; below.len()];
    for finger in body.arms.iter().flatten().flat_map(|arm| tree.subtree(arm.end).into_iter().skip(1)) {
        next[finger] = only(finger);
    }
    for limb in body.legs.iter().chain(body.arms.iter().flatten()) {
        (next[limb.upper], next[limb.lower]) = (Some(limb.lower), Some(limb.end));
    }
    next
}

/// How much longer the target's bones are than those that they follow.
fn size_ratio<T: Representation>(
    leaders: &[Option<usize>],
    tree: &Tree,
    [source, target]: [&Standing<T>; 2],
) -> f64 {
    let lengths = |joint: usize| {
        let own = leaders[joint]?;
        let (above, other) = tree.ancestry(joint).skip(1).find_map(|above| Some((above, leaders[above]?)))?;
        Some(glam::DVec2::new(
            target.at(joint).distance(target.at(above)),
            source.at(own).distance(source.at(other)),
        ))
    };
    let sums: glam::DVec2 = (0..leaders.len()).filter_map(lengths).sum();
    Some(sums.x / sums.y).filter(|ratio| ratio.is_normal()).unwrap_or(1.0)
}

/// The world's length of one unit of a joint's space.
fn size<T: Representation>(pose: &Standing<T>, joint: Option<usize>) -> f64 {
    joint.map_or(1.0, |joint| pose.worlds[joint].to_parts().scale.to_f64().abs())
}

/// What comes before a transform's rotation and translation.
fn scale_of<T: Representation>(transform: T) -> T {
    from_parts::<T>(position(transform), rotation(transform), 1.0).step_to(transform)
}
