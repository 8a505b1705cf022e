//! Finding, in one skeleton, the joints that a clip moves in another.

use super::Model;
use crate::clip::check::ClipError;
use crate::clip::{Channel, Clip};
use crate::skeleton::{ModelError, Outline, Skeleton};
use std::borrow::Cow;
use std::collections::HashMap;

/// Two joints rest at the same offset if it differs by less than this fraction of its length.
const SAME_OFFSET: f64 = 1e-3;

impl Model {
    /// Every node, as a joint with the same index.
    pub fn skeleton(&self) -> Result<Skeleton, ModelError> {
        // The first clip has usually recorded it already.
        let is_current = |skeleton: &&Skeleton| {
            let recorded = skeleton.names().iter().zip(skeleton.parents()).zip(skeleton.rest());
            recorded.eq(self.nodes.iter().map(|node| ((&node.name, &node.parent), &node.rest)))
        };
        match self.clips.first().and_then(|clip| clip.skeleton.as_ref()).filter(is_current) {
            Some(skeleton) => Ok(skeleton.clone()),
            None => Skeleton::new(self.nodes.iter().map(|node| (node.name.clone(), node.parent, node.rest))),
        }
    }

    /// The [outline](Skeleton::outline) of its skeleton.
    pub fn outline(&self) -> Outline {
        Outline::of(self.nodes.iter().map(|node| (node.name.as_deref(), node.parent)))
    }

    /// Records this model's skeleton in each of its clips that has none. Loading does so.
    pub fn with_bound_clips(mut self) -> Result<Self, ModelError> {
        if self.clips.iter().any(|clip| clip.skeleton.is_none()) {
            let skeleton = self.skeleton()?;
            self.clips.iter_mut().for_each(|clip| _ = clip.skeleton.get_or_insert_with(|| skeleton.clone()));
        }
        Ok(self)
    }

    /// `clip` with its channels on this model's nodes: see [`Clip::bound_to`].
    ///
    /// One of the model's own clips stays on its indices, so nodes may be renamed or moved after loading.
    pub fn bind<'a>(&self, clip: &'a Clip) -> Result<Cow<'a, Clip>, ClipError> {
        let Some(source) = &clip.skeleton else { return Ok(Cow::Borrowed(clip)) };
        if !self.clips.iter().any(|own| own.skeleton == clip.skeleton) {
            return clip.bound_to(&self.skeleton()?);
        }
        for joint in clip.channels.iter().map(|channel| channel.node).filter(|&joint| joint < source.len()) {
            let node = self.nodes.get(joint).ok_or(ClipError::NoNode(joint))?;
            let is_named = node.name.is_some() && node.name == source.names()[joint];
            let is_placed = node.parent == source.parents()[joint];
            if !(is_named
                || is_placed && (node.name == source.names()[joint] || node.rest == source.rest()[joint]))
            {
                return Err(other_skeleton(
                    source,
                    joint,
                    "is not the node that this model has at its index",
                ));
            }
        }
        Ok(Cow::Borrowed(clip))
    }
}

impl Clip {
    /// The clip with its channels on the joints of `skeleton`.
    ///
    /// If it was made for another [`skeleton`](Self::skeleton), each joint that it moves is found by name.
    /// That joint must hang from a parent of the same name, at the same offset: keys are local transforms,
    /// so on other bones they would deform the body.
    pub fn bound_to(&self, skeleton: &Skeleton) -> Result<Cow<'_, Self>, ClipError> {
        let Some(source) = self.skeleton.as_ref().filter(|&source| source != skeleton) else {
            return Ok(Cow::Borrowed(self));
        };
        let mut by_name = HashMap::new();
        for (joint, name) in skeleton.names().iter().enumerate() {
            by_name.entry(name).and_modify(|found| *found = None).or_insert(Some(joint));
        }
        let counterpart = |joint: usize| {
            let name = source.names().get(joint).ok_or(ClipError::NoNode(joint))?;
            let found = match by_name.get(name) {
                _ if skeleton.names().get(joint) == Some(name) => joint,
                Some(&Some(found)) if name.is_some() => found,
                _ => return Err(other_skeleton(source, joint, "names no single joint of this model")),
            };
            let [wanted, own] = [(source, joint), (skeleton, found)].map(|(skeleton, joint)| {
                let parent =
                    skeleton.parents()[joint].map(|parent| skeleton.names()[parent].as_deref().ok_or(parent));
                (parent, skeleton.rest()[joint].to_affine().translation)
            });
            if wanted.0 != own.0 {
                Err(other_skeleton(source, joint, "has another parent in this model"))
            } else if wanted.1.distance(own.1) > SAME_OFFSET * wanted.1.length().max(1e-3) {
                Err(other_skeleton(source, joint, "rests at another offset in this model"))
            } else {
                Ok(found)
            }
        };
        let bound = |Channel { node, track }: &Channel| {
            Ok(Channel { node: counterpart(*node)?, track: track.clone() })
        };
        let channels = self.channels.iter().map(bound).collect::<Result<_, ClipError>>()?;
        Ok(Cow::Owned(Self { name: self.name.clone(), channels, skeleton: Some(skeleton.clone()) }))
    }
}

fn other_skeleton(source: &Skeleton, joint: usize, cause: &'static str) -> ClipError {
    ClipError::OtherSkeleton { joint: source.label(joint), cause }
}
