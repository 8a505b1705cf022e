//! The solver, against forward kinematics and limits that are worked out with glam alone.

use crate::random::{self, between};
use fastrand::Rng;
use glam::{DAffine3, DQuat, DVec3};
use motorcade_ecss::rig::{Chain, ChainError, Goal, Joint, Outcome};
use motorcade_ecss::{Algebra, AlgebraJob, Precision, Representation};
use motorcade_ga::{Coefficients, Float, Matrix, Transform, pga::Motor};
use std::f64::consts::{PI, TAU};

#[derive(Clone, Copy, Debug)]
struct Link {
    rest: DAffine3,
    axis: DVec3,
    slides: bool,
    cone: f64,
    range: [f64; 2],
}

impl Link {
    fn random(random: &mut Rng) -> Self {
        let straight = DAffine3::from_translation(DVec3::Y);
        let rest = if random.bool() { straight } else { random::rigid(random) };
        let scale = [1.0, 1.0, 1.0, 1.0, 0.7, -1.2][random.usize(..6)];
        let (middle, half) = (between(random, -1.5, 1.5), between(random, 0.0, 3.5));
        let kind = random.usize(..8);
        let cone = if kind > 4 { between(random, 0.1, 3.3) } else { 0.0 };
        let (rest, range) =
            (rest * DAffine3::from_scale(DVec3::splat(scale)), [middle - half, middle + half]);
        Self { rest, axis: random::axis(random), slides: kind == 0, cone, range }
    }

    fn joint(&self) -> Joint {
        let range = self.range[0]..=self.range[1];
        if self.slides { Joint::slider(self.axis, range) } else { Joint::ball(self.axis, self.cone, range) }
    }

    /// A local transform within the limits, and now and then right on one.
    fn posed(&self, random: &mut Rng) -> DAffine3 {
        let mut within =
            |[least, most]: [f64; 2]| between(random, least - 0.2, most + 0.2).clamp(least, most);
        let (amount, swing, round) = (within(self.range), within([0.0, self.cone]), within([0.0, TAU]));
        if self.slides {
            return self.rest * DAffine3::from_translation(self.axis * amount);
        }
        let across = DQuat::from_axis_angle(self.axis, round) * self.axis.any_orthonormal_vector();
        self.rest * DAffine3::from_axis_angle(across, swing) * DAffine3::from_axis_angle(self.axis, amount)
    }

    fn allows(&self, local: DAffine3, slack: f64) -> bool {
        let (scale, turn, shift) = (self.rest.inverse() * local).to_scale_rotation_translation();
        let (middle, half) = (self.range[0].midpoint(self.range[1]), (self.range[1] - self.range[0]) / 2.0);
        // A swing by θ after a twist by τ has w = cos ½θ cos ½τ, and cos ½θ sin ½τ along the axis.
        let (along, across) = (turn.xyz().dot(self.axis), turn.xyz().cross(self.axis).length());
        let cosine = along.hypot(turn.w);
        let twist = (2.0 * along.atan2(turn.w) - middle + PI).rem_euclid(TAU) - PI;
        let holds = match self.slides {
            true => {
                let off_axis = shift.cross(self.axis).length().max(turn.xyz().length());
                off_axis <= slack && (shift.dot(self.axis) - middle).abs() <= half + slack
            }
            false => {
                let swing = 2.0 * across.atan2(cosine);
                shift.length() <= slack
                    && swing <= self.cone + slack
                    && (twist.abs() - half) * cosine <= slack
            }
        };
        holds && scale.abs_diff_eq(DVec3::ONE, slack)
    }
}

/// Solves in any algebra, and gives the outcome and the locals.
#[derive(Clone, Copy)]
struct Solve<'a>(&'a [Link], Goal<DAffine3>);

impl AlgebraJob for Solve<'_> {
    type Output = (Outcome, Vec<DAffine3>);

    fn run<T: Representation>(self) -> Self::Output {
        let convert =
            |matrix| T::from_parts(Matrix::from(matrix).to_parts().map_coefficients(Float::from_f64));
        let mut chain = Chain::new(self.0.iter().map(|link| (convert(link.rest), link.joint()))).unwrap();
        let goal = match self.1 {
            Goal::Position(position) => Goal::Position(position),
            Goal::Pose(pose) => Goal::Pose(convert(pose)),
        };
        let outcome = chain.solve(goal).unwrap();
        (outcome, chain.locals().map(|local| local.cast::<f64>().to_matrix().into()).collect())
    }
}

fn random_links(random: &mut Rng) -> Vec<Link> {
    (0..random.usize(1..=8)).map(|_| Link::random(random)).collect()
}

fn tip(locals: &[DAffine3]) -> DAffine3 {
    locals.iter().product()
}

fn assert_allowed(links: &[Link], locals: &[DAffine3], slack: f64) {
    for (link, &local) in links.iter().zip(locals) {
        assert!(link.allows(local, slack), "{link:?} does not allow {local}");
    }
}

#[test]
fn reachable_goals_are_reached_within_the_limits_in_every_algebra() {
    let mut missed = vec![];
    for seed in 0..3000 {
        let random = &mut Rng::with_seed(seed);
        let links = random_links(random);
        let pose = tip(&links.iter().map(|link| link.posed(random)).collect::<Vec<_>>());
        let (turns, algebra, precision) = (seed % 3 > 0, seed as usize % 5, seed as usize % 2);
        let goal = if turns { Goal::Pose(pose) } else { Goal::Position(pose.translation) };
        let (outcome, locals) = Algebra::ALL[algebra].run(Precision::ALL[precision], Solve(&links, goal));

        assert_allowed(&links, &locals, [2e-5, 1e-12][precision]);
        let found = tip(&locals);
        assert!((found.translation.distance(pose.translation) - outcome.distance).abs() < 1e-4);
        if outcome.reached {
            assert!(outcome.distance < 5e-4 && (!turns || found.abs_diff_eq(pose, 5e-4)), "seed {seed}");
        } else {
            missed.push((seed, outcome));
        }
    }
    assert_eq!(missed, []);
}

#[test]
fn no_sampled_pose_is_nearer_to_a_goal_out_of_reach() {
    for seed in 0..150 {
        let random = &mut Rng::with_seed(seed);
        let (links, goal) = (random_links(random), random::vector(random).normalize() * 60.0);
        let (outcome, locals) = Algebra::Pga.run(Precision::F64, Solve(&links, Goal::Position(goal)));
        assert!(!outcome.reached);
        assert_allowed(&links, &locals, 1e-12);
        for _ in 0..200 {
            let other = tip(&links.iter().map(|link| link.posed(random)).collect::<Vec<_>>());
            assert!(other.translation.distance(goal) > outcome.distance - 0.02, "seed {seed}");
        }
    }
}

#[test]
fn algebras_find_the_same_pose() {
    let bone = |axis, cone| Link {
        rest: DAffine3::from_translation(DVec3::Y),
        axis,
        slides: false,
        cone,
        range: [0.1, 2.0],
    };
    let arm = [bone(DVec3::Y, 2.0), bone(DVec3::X, 0.0), bone(DVec3::Z, 0.0), bone(DVec3::Y, 1.0)];
    for seed in 0..40 {
        let random = &mut Rng::with_seed(seed);
        let job = Solve(&arm, Goal::Pose(tip(&arm.map(|link| link.posed(random)))));
        let [(_, first), others @ ..] = Algebra::ALL.map(|algebra| algebra.run(Precision::F64, job));
        for (_, locals) in others {
            assert!(first.iter().zip(locals).all(|(a, b)| a.abs_diff_eq(b, 1e-6)), "seed {seed}");
        }
    }
}

fn straight(bones: usize, joint: Joint) -> Chain<Motor<f64>> {
    let bone = (Motor::from_translation(DVec3::Y), joint);
    Chain::new([(Motor::identity(), joint)].into_iter().chain(vec![bone; bones])).unwrap()
}

#[test]
fn a_straight_chain_bends_to_goals_on_its_own_line() {
    for joint in [Joint::FREE, Joint::hinge(DVec3::X, -PI..=PI)] {
        for (bones, height) in [(2, 2.0), (2, 1.999), (2, 1.0), (2, 0.0), (2, -2.0), (3, 2.0), (1000, 900.0)]
        {
            let outcome = straight(bones, joint).solve(Goal::Position(DVec3::Y * height)).unwrap();
            assert!(outcome.reached, "{bones} bones miss {height} by {}", outcome.distance);
        }
    }
}

#[test]
fn a_chain_points_at_what_it_cannot_reach_and_holds_still() {
    for distance in [3.001, 4.0, 100.0, 1e5] {
        let (mut chain, direction) = (straight(3, Joint::FREE), DVec3::new(2.0, -1.0, 2.0) / 3.0);
        for _ in 0..3 {
            let outcome = chain.solve(Goal::Position(direction * distance)).unwrap();
            assert!(!outcome.reached && (outcome.distance - (distance - 3.0)).abs() < 1e-6, "{outcome:?}");
            assert!(chain.tip().transform_point(DVec3::ZERO).abs_diff_eq(direction * 3.0, 1e-3));
        }
    }
}

#[test]
fn a_moving_goal_is_tracked_without_jumps() {
    let mut chain = straight(4, Joint::ball(DVec3::Y, 1.5, -0.5..=0.5));
    let mut before: Vec<Motor<f64>> = vec![];
    for frame in 0..600 {
        let (sin, cos) = (f64::from(frame) / 100.0).sin_cos();
        chain.solve(Goal::Position(DVec3::new(2.5 * cos, 2.0, 4.0 * sin))).unwrap();
        for (old, new) in before.iter().zip(chain.locals()) {
            assert!(old.step_to(new).to_parts().rotation.angle() < 0.3, "frame {frame}");
        }
        before = chain.locals().collect();
    }
}

#[test]
fn posing_a_chain_keeps_what_the_limits_allow() {
    for seed in 0..500 {
        let random = &mut Rng::with_seed(seed);
        let link = Link::random(random);
        let mut chain = Chain::new([(Matrix::from(link.rest), link.joint())]).unwrap();
        let allowed = link.posed(random);
        chain.set_locals([allowed.into()]).unwrap();
        assert!(DAffine3::from(chain.tip()).abs_diff_eq(allowed, 1e-9), "seed {seed}");
        chain.set_locals([random::rigid(random).into()]).unwrap();
        assert_allowed(&[link], &[chain.tip().into()], 1e-9);
    }
}

#[test]
fn bad_chains_and_goals_are_refused() {
    let message = |joint| Chain::new([(Motor::<f32>::identity(), joint)]).unwrap_err().to_string();
    assert!(message(Joint::hinge(DVec3::ZERO, 0.0..=1.0)).starts_with("link 0 of the chain cannot be used"));
    assert!(message(Joint::hinge(DVec3::X, 1.0..=0.0)).ends_with("limits allow no pose"));
    assert!(message(Joint::ball(DVec3::X, f64::NAN, 0.0..=1.0)).ends_with("limits allow no pose"));
    let stretch = Matrix::from(DAffine3::from_scale(DVec3::new(1.0, 2.0, 1.0)));
    assert!(Chain::new([(stretch, Joint::FREE)]).unwrap_err().to_string().contains("non-uniform scale"));
    let shrinking = [(Matrix::from_scale(1e-30), Joint::slider(DVec3::X, 0.0..=f64::INFINITY)); 20];
    assert!(Chain::new(shrinking).unwrap_err().to_string().contains("too large or too small"));
    for goal in [DVec3::NAN, DVec3::X * 1e300] {
        assert!(matches!(straight(2, Joint::FREE).solve(Goal::Position(goal)), Err(ChainError::Goal(_))));
    }
    let nothing = Chain::<Motor<f64>>::new([]).unwrap().solve(Goal::Position(DVec3::X));
    assert_eq!(nothing, Ok(Outcome { reached: false, distance: 1.0, angle: 0.0, goal: DVec3::X }));
}
