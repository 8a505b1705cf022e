//! Left for right.
//!
//! A joint j takes the mirror image M W of its partner's world transform, and then a fixed reflection Cⱼ from its
//! own axes to the partner's. So its local transform is C⁻¹ L Cⱼ, where C is its parent's and L is the partner's.
//! Partners have inverse reflections, so mirroring twice changes nothing.

use super::body::tree::Tree;
use super::rigid::{from_parts, rotation, snapped};
use super::take::Take;
use crate::compose::local_to_world;
use crate::solve::frames::position;
use glam::{DQuat, DVec3};
use motorcade_ga::{Float, Representation};

impl<T: Representation> Take<T> {
    /// The mirror image, in the plane that halves the rest pose. Left and right joints swap their motion,
    /// and keep their own lengths. Morph weights stay as they are.
    pub fn mirrored(mut self) -> Self {
        let (tree, parents) = (Tree::new(&self.skeleton), self.skeleton.parents().to_vec());
        let partner = Vec::from_iter((0..parents.len()).map(|joint| tree.partners[joint].unwrap_or(joint)));
        let rest = Self::convert(&self.skeleton, self.skeleton.rest()).expect("the take was made from it");
        let mut worlds = rest.clone();
        local_to_world(&parents, &mut worlds);

        let normal = tree
            .limb_roots()
            .map(|[joint, _]| tree.first_gap(joint))
            .fold(DVec3::ZERO, |sum, gap| sum + gap * 1_f64.copysign(sum.dot(gap)));
        // A reflection is a half turn about its normal, with a scale of −1.
        let half_turn = DQuat::from_vec4(snapped(normal, 15.0).extend(0.0));
        let mut turns = vec![half_turn; parents.len()];
        for (joint, &other) in partner.iter().enumerate() {
            let [own, others] = [joint, other].map(|joint| rotation(worlds[joint]));
            turns[joint] =
                if other < joint { turns[other].inverse() } else { others.inverse() * half_turn * own };
            // Where the rest pose is not symmetric, the bones must still point the same ways.
            if let Some(child) =
                tree.longest_child(joint).filter(|&child| joint < other && partner[child] != child)
            {
                let [own, others] =
                    [child, partner[child]].map(|child| position(rest[child]).try_normalize());
                let mirror = worlds[joint].to_parts().scale.to_f64().signum()
                    * worlds[other].to_parts().scale.to_f64().signum();
                if let (Some(own), Some(others), 1.0) = (own, others, mirror) {
                    turns[joint] = DQuat::from_rotation_arc(-(turns[joint] * own), others) * turns[joint];
                }
            }
        }
        let reflection = |turn: DQuat| from_parts::<T>(DVec3::ZERO, turn, -1.0);
        let ends = |joint: usize| {
            let above = parents[joint].map_or(half_turn, |parent| turns[parent]).inverse();
            let shift = position(rest[joint]) + above * position(rest[partner[joint]]);
            (from_parts::<T>(shift, above, -1.0), reflection(turns[joint]))
        };
        // A still leaf, such as a mesh, may have a scale that no other axes could hold.
        let is_moved = self.moved_joints();
        let changes = |&joint: &usize| {
            is_moved[joint] || is_moved[partner[joint]] || tree.longest_child(joint).is_some()
        };
        let ends = Vec::from_iter((0..parents.len()).filter(changes).map(|joint| (joint, ends(joint))));
        for pose in self.frames_mut() {
            let old = pose.to_vec();
            ends.iter().for_each(|&(joint, (left, right))| {
                pose[joint] = left.compose(old[partner[joint]]).compose(right)
            });
        }
        self
    }
}
