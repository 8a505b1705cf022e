//! The search for the pose that brings a chain's tip to a goal.

use super::chain::{Chain, Effort, Goal, Link, Outcome};
use super::descent::{Column, step};
use super::error::ChainError;
use super::frames::{from_similarity, position, rigid_pose, to_affine};
use super::joint::JointState;
use glam::DVec3;
use motorcade_ga::interop::wide;
use motorcade_ga::{ConvertError, Float, Real, Transform};
use nalgebra::Vector6;

/// A pose of the chain, and how far it is from the goal.
#[derive(Clone)]
struct Trial<T> {
    states: Vec<JointState>,
    /// Each link's space before its joint moves it.
    frames: Vec<T>,
    tip: DVec3,
    /// The shift and the rotation that are left, weighted into one vector.
    gap: Vector6<f64>,
    outcome: Outcome,
}

/// A descent has stalled when a step promises less than this fraction of the gap: at a glance, and in the end.
const ROUGH: f64 = 1e-3;
const FINE: f64 = 1e-11;
const MOST_STEPS: usize = 300;

/// A goal that moves by less than this fraction of the chain's length is the same goal, moving.
const FOLLOWED: f64 = 0.1;

impl<T: Transform<Real: Float>> Chain<T> {
    /// Moves the joints, within their limits, to bring the tip to `goal` or as near as can be found.
    ///
    /// It descends from the present pose. If that stalls, as it does when the chain is straight or
    /// against a limit, it starts again from poses ever further off. The same call gives the same answer.
    ///
    /// A goal within a tenth of the chain's length of the last one is being *followed*, and then the chain never
    /// jumps: no joint moves further than that step calls for. It may fall short where only a jump would reach.
    pub fn solve(&mut self, goal: Goal<T>) -> Result<Outcome, ChainError> {
        let Effort { tolerance, restarts, lever } = self.effort;
        if !(tolerance >= 0.0 && lever > 0.0 && lever.is_finite()) {
            return Err(ChainError::Setting(
                "a lever must be positive and finite, and a tolerance not negative",
            ));
        }
        let goal = self.attainable(goal).map_err(ChainError::Goal)?;
        let leash = self.leash(goal);
        let mut best = self.descend(self.states.clone(), goal, FINE, leash);
        // The least shakes still bend a straight chain, or free it from a limit.
        let restarts = if leash.is_finite() { restarts.min(2) } else { restarts };
        let near_enough = self.shortfall(goal) + self.tolerance() * self.size;
        let mut random = fastrand::Rng::with_seed(0);
        for restart in 1..=restarts {
            if best.outcome.distance <= near_enough && best.outcome.angle <= self.tolerance() {
                break;
            }
            let fraction = (restart as f64 / 8.0).powi(2).min(1.0);
            let shake = |(link, &state): (&Link<T>, _)| link.joint.shake(state, fraction, || random.f64());
            let trial =
                self.descend(self.links.iter().zip(&self.states).map(shake).collect(), goal, ROUGH, leash);
            // Only a clear gain is worth a jump. Else a chain that cannot reach would flicker between equals.
            let to_beat = best.gap.norm() - ROUGH * best.gap.norm().min(1.0);
            if (trial.outcome.reached || trial.gap.norm() < to_beat) && self.stride(&trial.states) <= leash {
                best = self.descend(trial.states, goal, FINE, leash);
            }
        }
        (self.states, self.last) = (best.states, Some(best.outcome));
        Ok(best.outcome)
    }

    /// How far any joint may move from the present pose, which has no bound unless the goal is being followed.
    fn leash(&self, goal: Goal<T>) -> f64 {
        let now = self.try_out(self.states.clone(), goal).outcome;
        let is_followed = |last: &Outcome| {
            now.goal.distance(last.goal) < FOLLOWED * self.size && now.angle < last.angle + 5.0 * FOLLOWED
        };
        let Some(last) = self.last.filter(is_followed) else { return f64::INFINITY };
        // Something else, such as a clip, may have posed the chain since.
        let step = now.goal.distance(last.goal).max(now.distance - last.distance) / self.size;
        // From straight, a chain shortens with the square of its bend.
        0.05 + 3.0 * step.sqrt() + 2.0 * (now.angle - last.angle).max(0.0)
    }

    /// The furthest that any joint is from the present pose: in radians, and as a fraction of the chain's length.
    fn stride(&self, states: &[JointState]) -> f64 {
        let of_link = |((link, &from), &to): ((&Link<T>, _), _)| {
            let step = link.joint.motion::<T>(from).step_to(link.joint.motion(to)).normalize();
            wide(step.log().angular).length() + position(step).length() * link.scale.abs() / self.size
        };
        self.links.iter().zip(&self.states).zip(states).map(of_link).fold(0.0, f64::max)
    }

    /// How far the goal lies beyond the chain's full stretch. No pose comes nearer than that.
    fn shortfall(&self, goal: Goal<T>) -> f64 {
        let base = self.links.first().map_or(DVec3::ZERO, |link| position(link.rest));
        let distance = goal.position().distance(base);
        let is_endless = self.links.iter().any(|link| link.joint.slides_without_end());
        if is_endless { 0.0 } else { (distance - self.size).max(0.0) }
    }

    /// The goal with the tip's own scale and handedness, so that the step between the two has a logarithm.
    fn attainable(&self, goal: Goal<T>) -> Result<Goal<T>, ConvertError> {
        match goal {
            Goal::Position(position) if position.as_vec3().is_finite() => Ok(goal),
            Goal::Pose(pose) if to_affine(pose).as_affine3a().is_finite() => {
                let mut pose = rigid_pose(to_affine(pose.normalize())).ok_or(ConvertError::ZeroScale)?;
                let scale = self.links.last().map_or(1.0, |link| link.scale);
                pose.matrix3 = pose.matrix3.mul_diagonal_scale(DVec3::new(scale, scale.abs(), scale.abs()));
                Ok(Goal::Pose(from_similarity(pose)))
            }
            _ => Err(ConvertError::NotFinite),
        }
    }

    /// Levenberg and Marquardt's method: the better a step keeps its promise, the less the next is damped.
    fn descend(&self, start: Vec<JointState>, goal: Goal<T>, stall: f64, leash: f64) -> Trial<T> {
        let (mut best, mut caution) = (self.try_out(start, goal), 0.25);
        // Near the goal each step doubles the digits, so a margin costs little.
        let enough = self.tolerance() * self.effort.lever.min(1.0) / 64.0;
        for _ in 0..MOST_STEPS {
            let gap = best.gap.norm();
            if gap <= enough {
                break;
            }
            let (changes, columns) = self.jacobian(&best, goal);
            let (amounts, left) = step(&columns, best.gap, caution * gap + 1e-13);
            let promised = gap - left.norm();
            if promised.abs() <= stall * gap.min(1.0) {
                break;
            }
            let mut states = best.states.clone();
            for ((link, change), amount) in changes.into_iter().zip(amounts) {
                states[link] = states[link].plus(change, amount);
            }
            let limited = self.links.iter().zip(states).map(|(link, state)| link.joint.limit(state));
            let trial = self.try_out(limited.collect(), goal);
            let is_held = leash.is_finite() && self.stride(&trial.states) > leash;
            let kept = if is_held { 0.0 } else { (gap - trial.gap.norm()) / promised.abs() };
            caution *= if kept > 0.0 { (1.0 - (2.0 * kept - 1.0).powi(3)).max(0.2) } else { 4.0 };
            if kept > 0.0 {
                best = trial;
            }
        }
        best
    }

    fn try_out(&self, states: Vec<JointState>, goal: Goal<T>) -> Trial<T> {
        let (mut frames, mut end) = (Vec::with_capacity(states.len()), T::identity());
        for (link, &state) in self.links.iter().zip(&states) {
            let frame = end.compose(link.rest);
            end = frame.compose(link.joint.motion(state));
            frames.push(frame);
        }
        let tip = position(end);
        // log(goal tip⁻¹) is the twist that carries the tip to the goal. Its angular part is the rotation left.
        // The shift is taken straight, not along that screw, so that nearest means nearest in distance.
        let (shift, rotation) = match goal {
            Goal::Position(position) => (position - tip, DVec3::ZERO),
            Goal::Pose(pose) => (position(pose) - tip, wide(pose.compose(end.inverse()).log().angular)),
        };
        let (distance, angle) = (shift.length(), rotation.length());
        let outcome = Outcome {
            reached: angle.max(distance / self.size) <= self.tolerance(),
            distance,
            angle,
            goal: goal.position(),
        };
        Trial { states, frames, tip, gap: self.weigh(shift, rotation), outcome }
    }

    /// For each freedom, its link and change, and how it moves the tip: by v + ω × (tip − joint), and ω.
    fn jacobian(&self, trial: &Trial<T>, goal: Goal<T>) -> (Vec<(usize, JointState)>, Vec<Column>) {
        let (mut changes, mut columns) = (vec![], vec![]);
        for (index, link) in self.links.iter().enumerate() {
            let frame = to_affine(trial.frames[index]);
            for freedom in link.joint.freedoms(trial.states[index], self.size / link.scale.abs()) {
                // The signed scale is divided out, since a rotation runs the other way in a mirror.
                let angular = frame.transform_vector3(freedom.angular) / link.scale;
                let linear =
                    frame.transform_vector3(freedom.linear) + angular.cross(trial.tip - frame.translation);
                let rotation = if matches!(goal, Goal::Pose(_)) { angular } else { DVec3::ZERO };
                changes.push((index, freedom.change));
                columns.push(Column { velocity: self.weigh(linear, rotation), room: freedom.room });
            }
        }
        (changes, columns)
    }

    fn weigh(&self, shift: DVec3, rotation: DVec3) -> Vector6<f64> {
        let (shift, rotation) = (shift / self.size, rotation * self.effort.lever);
        Vector6::new(shift.x, shift.y, shift.z, rotation.x, rotation.y, rotation.z)
    }

    fn tolerance(&self) -> f64 {
        self.effort.tolerance.max(32.0 * <T::Real as Real>::EPSILON * (self.links.len() as f64).sqrt())
    }
}

impl<T: Transform<Real: Float>> Goal<T> {
    fn position(self) -> DVec3 {
        match self {
            Self::Position(position) => position,
            Self::Pose(pose) => position(pose),
        }
    }
}
