//! Dropping keys within a world-space error.
//!
//! A point p below the nodes 1 to n lands at L₁ … Lₙ p. Changing the locals to L′ one at a time,
//!
//! ```text
//! L′₁ … L′ₙ p − L₁ … Lₙ p = Σᵢ L′₁ … L′ᵢ₋₁ (L′ᵢ − Lᵢ) Lᵢ₊₁ … Lₙ p.
//! ```
//!
//! So node i adds at most its own error within its *reach*, the furthest that Lᵢ₊₁ … Lₙ p ever is,
//! times the most that its ancestors ever magnify. Going down the tree, each node takes an equal fraction
//! of what its ancestors have left of the error, for the longest chain of moving nodes that it heads.

use super::fit::{BETWEEN_PROBES, Fitter, most_stretch, probes};
use super::shells::Shells;
use crate::animation::Animation;
use crate::error::MotionError;
use crate::sample::moving::MovingNode;
use crate::tween::Tween;
use motorcade_model::{Clip, Placement};
use rayon::prelude::*;

impl Animation {
    /// The clip with fewer keys, such that no point of `shells` is ever further than `error` from where
    /// it was, in world space. Both clips are played with this animation's [`Tween`].
    ///
    /// Morph weights keep their keys, and so does a node or a clip that would become no smaller.
    ///
    /// ```
    /// use motorcade_model::{Clip, Model, ModelNode};
    /// use motorcade_motion::{Animation, Shells};
    /// use motorcade_ga::{Transform, pga::Rotor};
    ///
    /// let model = Model { nodes: vec![ModelNode::default()], ..Model::default() };
    /// let rotation = |key: u8| (f64::from(key), Rotor::from_axis_angle([0.0, 1.0, 0.0], f64::from(key) / 50.0));
    /// let steady = Animation::new(&model, &Clip::default().with_keys(0, (0..100).map(rotation))?)?;
    /// assert_eq!(steady.simplified(&Shells::of(&model)?, 1e-4)?.key_count(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn simplified(&self, shells: &Shells, error: f64) -> Result<Clip, MotionError> {
        MotionError::check_not_negative("the error", error)?;
        let Reaches { moving, swings, reaches, chains } = self.reaches(shells)?;

        // For each node: the error that is left to those below it, and the most that it magnifies them.
        let (mut handed_down, mut channels) = (vec![(0.0, 0.0); self.skeleton.len()], vec![]);
        for level in levels(&shells.parents) {
            let fit = |&node: &usize| {
                let (left, magnified): (f64, f64) =
                    shells.parents[node].map_or((error, 1.0), |parent| handed_down[parent]);
                let allowed = left / f64::from(chains[node]) / magnified.max(f64::MIN_POSITIVE);
                let fitter =
                    moving[node].map(|moving| Fitter::new(moving, &self.tween, reaches[node], allowed));
                let (kept, spent) = fitter.map_or((vec![], 0.0), Fitter::channels);
                // The new curve can scale by as much more as its error allows.
                let scale = swings[node].scale + spent / reaches[node].max(f64::MIN_POSITIVE);
                (kept, ((left - spent * magnified).max(0.0), magnified * scale))
            };
            for (&node, (kept, rest)) in level.iter().zip(level.par_iter().map(fit).collect::<Vec<_>>()) {
                channels.extend(kept);
                handed_down[node] = rest;
            }
        }
        channels.sort_by_key(|channel| channel.node);
        // Nodes that shared their keys each get their own, which can cost more than it saves.
        let (old, new) = (self.clip(), self.clip_with(channels));
        Ok(if new.bytes() < old.bytes() { new } else { old })
    }

    /// A bound on how far any point of `shells` moves if every rotation changes by up to this small angle.
    pub fn error_of_rotations(&self, shells: &Shells, radians: f64) -> Result<f64, MotionError> {
        let Reaches { moving, swings, reaches, .. } = self.reaches(shells)?;
        // For each node: the error down to it, and the most that it magnifies those below it.
        let mut sums = Vec::<(f64, f64)>::with_capacity(reaches.len());
        for (node, parent) in shells.parents.iter().enumerate() {
            let (error, magnified) = parent.map_or((0.0, 1.0), |parent| sums[parent]);
            let magnified = magnified * swings[node].scale;
            sums.push((error + moving[node].map_or(0.0, |_| radians * magnified * reaches[node]), magnified));
        }
        Ok(sums.into_iter().fold(0.0, |most, (error, _)| error.max(most)))
    }

    fn reaches(&self, shells: &Shells) -> Result<Reaches<'_>, MotionError> {
        MotionError::check_size(self.skeleton.len(), shells.parents.len())?;
        MotionError::check_size(self.skeleton.len(), shells.radii.len())?;
        let mut moving = vec![None; self.skeleton.len()];
        self.moving.iter().for_each(|node| moving[node.node] = Some(node));
        let swing = |node: usize| match moving[node] {
            Some(moving) => Swing::of_keys(moving, &self.tween),
            None => Swing::of(&shells.rest.locals[node]),
        };
        let swings: Vec<Swing> = (0..self.skeleton.len()).into_par_iter().map(swing).collect();

        let (mut reaches, mut chains) = (shells.radii.clone(), vec![0_u32; self.skeleton.len()]);
        for (node, parent) in shells.parents.iter().enumerate().rev() {
            chains[node] += u32::from(moving[node].is_some());
            if let &Some(parent) = parent {
                reaches[parent] =
                    reaches[parent].max(swings[node].distance + swings[node].scale * reaches[node]);
                chains[parent] = chains[parent].max(chains[node]);
            }
        }
        Ok(Reaches { moving, swings, reaches, chains })
    }
}

/// For each node: its channels, its swing, its reach, and the longest chain of moving nodes that it heads.
struct Reaches<'a> {
    moving: Vec<Option<&'a MovingNode>>,
    swings: Vec<Swing>,
    reaches: Vec<f64>,
    chains: Vec<u32>,
}

/// The nodes at each depth. Parents come before their children.
fn levels(parents: &[Option<usize>]) -> Vec<Vec<usize>> {
    let (mut depths, mut levels) = (Vec::with_capacity(parents.len()), vec![]);
    for (node, parent) in parents.iter().enumerate() {
        depths.push(parent.map_or(0, |parent| depths[parent] + 1));
        levels.resize(levels.len().max(depths[node] + 1), vec![]);
        levels[depths[node]].push(node);
    }
    levels
}

/// The most that a node ever moves its origin, and scales.
#[derive(Clone, Copy)]
struct Swing {
    distance: f64,
    scale: f64,
}

impl Swing {
    fn of(placement: &Placement) -> Self {
        let affine = placement.to_affine();
        let scale =
            placement.trs().map_or_else(|| most_stretch(&affine), |(.., scale)| scale.abs().max_element());
        Self { distance: affine.translation.length(), scale }
    }

    /// The margin applies to the change since the first key, so that a steady scale does not compound down a chain.
    fn of_keys(moving: &MovingNode, tween: &Tween) -> Self {
        let keys = moving.keys();
        let first = keys[0].1.placement();
        let (start, size) = (keys[0].1.translation.as_dvec3(), keys[0].1.scale.as_dvec3());
        // A lerp goes no further than its ends.
        let curved = if tween.is_file() && !moving.has_spline() { &[][..] } else { &keys };
        let probed =
            curved.windows(2).flat_map(|pair| probes(pair[0].0, pair[1].0).map(|time| (pair[0].0, time)));
        let placements = probed.map(|(since, time)| moving.approaching(since.into(), time, tween));
        let bound = |placement: Placement| match placement.trs() {
            Some((translation, _, scale)) => Self {
                distance: start.length() + BETWEEN_PROBES * translation.distance(start),
                scale: size.abs().max_element() + BETWEEN_PROBES * (scale - size).abs().max_element(),
            },
            // A lerp of matrices goes no further than its ends.
            None => Self::of(&placement),
        };
        let bounds = placements.chain(keys.iter().map(|(_, key)| key.placement())).map(bound);
        bounds.fold(Self::of(&first), |a, b| Self {
            distance: a.distance.max(b.distance),
            scale: a.scale.max(b.scale),
        })
    }
}
