//! The points at which a clip's error is measured.

use super::fit::most_stretch;
use super::morph::Morph;
use super::radii;
use super::search::TimeSearch;
use crate::animation::Animation;
use crate::error::MotionError;
use glam::{DAffine3, DMat3, DVec3};
use motorcade_model::{Model, Pose, local_to_world_with};
use std::borrow::Cow;
use std::convert::Infallible;

/// The radius of a ball with nothing else to go by, over the size of the model.
const LEAST_RADIUS: f64 = 0.05;

/// Each node's world transform, and its morph weights.
type Posed = (Vec<DAffine3>, Vec<Vec<f32>>);

/// A ball around each node of a model. The *error* of a pose is the furthest that any point of any ball is,
/// in world space, from where it should be.
///
/// A node's ball holds every vertex that the node moves, as its mesh or as a joint, with any morph
/// weights as large as those of the model's clips. Its radius at rest is at least a twentieth of the model's
/// size, so a bare node's rotations count too.
///
/// ```
/// use glam::{DAffine3, DVec3};
/// use motorcade_model::{Model, ModelNode, Placement};
/// use motorcade_motion::Shells;
///
/// let model = Model { nodes: vec![ModelNode::default()], ..Model::default() };
/// let (shells, mut pose) = (Shells::of(&model)?, model.rest_pose());
/// let at_rest = shells.worlds(&pose);
/// pose.locals[0] = Placement::Matrix(DAffine3::from_translation(DVec3::X * 3.0));
/// assert_eq!(shells.distance(&at_rest, &shells.worlds(&pose)), 3.0);
/// # Ok::<(), motorcade_motion::MotionError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Shells {
    /// Each node's radius, in its own space.
    pub radii: Vec<f64>,
    pub(super) parents: Vec<Option<usize>>,
    pub(super) rest: Pose,
    morphs: Vec<Morph>,
    size: f64,
}

impl Shells {
    /// The balls of `model`.
    pub fn of(model: &Model) -> Result<Self, MotionError> {
        model.validate()?;
        let parents = model.nodes.iter().map(|node| node.parent).collect();
        let (radii, morphs) = (radii::of_nodes(model), Morph::all_of(model));
        let mut shells = Self { radii, parents, rest: model.rest_pose(), morphs, size: 1.0 };
        let worlds = shells.worlds(&shells.rest);
        let scales: Vec<f64> = worlds.iter().map(|world| longest_column(world.matrix3).length()).collect();

        let (mut min, mut max) = (DVec3::INFINITY, DVec3::NEG_INFINITY);
        for ((world, scale), radius) in worlds.iter().zip(&scales).zip(&shells.radii) {
            (min, max) =
                (min.min(world.translation - scale * radius), max.max(world.translation + scale * radius));
        }
        shells.size = Some((max - min).max_element()).filter(|size| size.is_normal()).unwrap_or(1.0);
        for (radius, scale) in shells.radii.iter_mut().zip(scales) {
            // A node that rests at no size has none to measure its space by.
            let least = LEAST_RADIUS * shells.size / if scale > 1e-6 { scale } else { 1.0 };
            *radius = radius.max(least);
        }
        Ok(shells)
    }

    /// The longest side of the box around the nodes and their vertices' balls at rest, or 1 if that is a point.
    pub fn size(&self) -> f64 {
        self.size
    }

    /// The world transform of each node in `pose`, by a plain walk in `f64`.
    pub fn worlds(&self, pose: &Pose) -> Vec<DAffine3> {
        let mut worlds: Vec<_> =
            pose.locals.iter().take(self.parents.len()).map(|local| local.to_affine()).collect();
        local_to_world_with(&self.parents, &mut worlds, |parent, local| parent * local);
        worlds
    }

    /// The error between two lists of [`worlds`](Self::worlds).
    pub fn distance(&self, first: &[DAffine3], second: &[DAffine3]) -> f64 {
        let balls = first.iter().zip(second).zip(&self.radii);
        // Leaves come last and tend to move furthest, which rules the others out early.
        balls.rev().fold(0.0, |furthest, ((first, second), &radius)| further(furthest, first, second, radius))
    }

    /// The greatest error between two animations of the model, from a [`TimeSearch`] of their keys that
    /// scans at most this many poses.
    pub fn error(&self, first: &Animation, second: &Animation, poses: usize) -> f64 {
        self.error_in(first, second, &TimeSearch::across(&[&first.clip(), &second.clip()], 4, poses))
    }

    /// The greatest error that `search` finds between two animations of the model. Where their morph
    /// weights differ, the furthest that this moves a vertex is added to the error of the balls that hold it.
    pub fn error_in(&self, first: &Animation, second: &Animation, search: &TimeSearch) -> f64 {
        self.errors_from(first, search)(second)
    }

    /// [`error_in`](Self::error_in) as a function of the second animation. The first is scanned only once.
    pub fn errors_from(&self, first: &Animation, search: &TimeSearch) -> impl Fn(&Animation) -> f64 + Sync {
        let posed = move |animation: &Animation, time: f64| {
            let mut pose = self.rest.clone();
            animation.sample(time, &mut pose);
            (self.worlds(&pose), pose.weights)
        };
        let scanned = Vec::from_iter(search.times().iter().map(|&time| posed(first, time)));
        move |second| {
            let mut scanned = scanned.iter();
            let Ok(tried) = search.run(1e-9 * self.size, |time| {
                let original = scanned.next().map_or_else(|| Cow::Owned(posed(first, time)), Cow::Borrowed);
                Ok::<_, Infallible>(vec![self.between(&original, &posed(second, time))])
            });
            tried.iter().fold(0.0, |worst, (_, errors)| errors[0].max(worst))
        }
    }

    fn between(&self, (first, old_weights): &Posed, (second, new_weights): &Posed) -> f64 {
        let mut error = self.distance(first, second);
        for morph in &self.morphs {
            let [before, after] = [old_weights, new_weights].map(|weights| &weights[morph.node]);
            if before != after {
                let shift = morph.distance(before, after);
                for &(node, bind) in morph.carriers() {
                    let radius = self.radii.get(node).copied().unwrap_or(0.0);
                    let moved = further(0.0, &first[node], &second[node], radius);
                    error = error.max(moved + shift * most_stretch(&(second[node] * bind)));
                }
            }
        }
        error
    }
}

/// The furthest apart that two transforms put a point within `radius` of the origin, or `known` if that is more.
///
/// The point `radius` x moves by s + A x, whose square on the unit sphere is |s|² + 2 g·x + x·M x, where
/// g = Aᵀ s and M = Aᵀ A. That is convex, so each step to the direction of its gradient g + M x raises it.
fn further(known: f64, first: &DAffine3, second: &DAffine3, radius: f64) -> f64 {
    const MOST_STEPS: usize = 32;
    let (shift, change) = (second.translation - first.translation, (second.matrix3 - first.matrix3) * radius);
    let (gradient, squared) = (change.transpose() * shift, change.transpose() * change);
    let row_sums = squared.abs() * DVec3::ONE;
    if shift.length_squared() + 2.0 * gradient.length() + row_sums.max_element() <= known * known {
        return known;
    }
    let climb = |mut direction: DVec3| {
        let mut reached = 0.0;
        for _ in 0..MOST_STEPS {
            let moved = shift + change * direction.normalize_or_zero();
            if moved.length_squared() <= reached * (1.0 + 1e-9) {
                break;
            }
            (reached, direction) = (moved.length_squared(), change.transpose() * moved);
        }
        reached.sqrt()
    };
    // From g it reaches the top, unless g has no part along M's longest axis.
    known.max(climb(gradient)).max(climb(longest_column(squared)))
}

fn longest_column(matrix: DMat3) -> DVec3 {
    let longer = |a: DVec3, b: DVec3| if a.length_squared() >= b.length_squared() { a } else { b };
    longer(longer(matrix.x_axis, matrix.y_axis), matrix.z_axis)
}
