//! Inverse kinematics that follows a goal.

use crate::support::{Exact, origin};
use motorcade::motion::solve::{Chain, Goal, Joint, two_bone};
use motorcade::prelude::*;

#[test]
fn two_bones_keep_their_lengths_and_reach_or_point_at_any_goal() {
    let mut rng = fastrand::Rng::with_seed(2);
    let mut point = || 2.0 * DVec3::new(rng.f64(), rng.f64(), rng.f64()) - 1.0;
    for case in 0..500 {
        let root = Exact::from_translation(point()) * Exact::from_axis_angle(point(), 2.0);
        let middle =
            root * Exact::from_translation(DVec3::Y) * Exact::from_axis_angle(DVec3::X, f64::from(case % 3));
        let (limb, goal, pole) =
            ([root, middle, middle * Exact::from_translation(DVec3::Y * 0.6)], 1.3 * point(), 3.0 * point());
        let bent = two_bone(limb, goal, pole).unwrap();
        let ([a, b, c], axis) = (bent.map(origin), (goal - origin(root)).normalize());
        assert!(c.abs_diff_eq(a + axis * a.distance(goal).clamp(0.4, 1.6), 1e-7));
        // Each bone still ends where its own axes say, and the middle joint bends only about its hinge.
        assert!(
            origin(bent[0].step_to(bent[1])).abs_diff_eq(DVec3::Y, 1e-9)
                && origin(bent[1].step_to(bent[2])).abs_diff_eq(DVec3::Y * 0.6, 1e-9)
        );
        assert!(
            case % 3 == 0
                || bent[0].step_to(bent[1]).transform_direction(DVec3::X).abs_diff_eq(DVec3::X, 1e-6)
        );
        assert!(
            (b - a).reject_from(axis).dot(pole - a) > -1e-7 && (b - a).dot(axis.cross(pole - a)).abs() < 1e-6
        );
    }
    assert!(two_bone([Exact::identity(); 3], DVec3::NAN, DVec3::Z).is_err());
}

#[test]
fn a_chain_never_jumps_to_follow_a_goal_but_does_for_a_new_one() {
    // The base cannot go all the way round, so the goal ends up where only a swing back would reach it.
    let (bone, hinge) = (Exact::from_translation(DVec3::Y), |most: f64| Joint::hinge(DVec3::Z, -most..=most));
    let mut arm =
        Chain::new([(Exact::identity(), hinge(2.5)), (bone, hinge(1.5)), (bone, Joint::FIXED)]).unwrap();
    let goal = |angle: f64| Goal::Position(DQuat::from_rotation_z(angle) * DVec3::Y * 1.7);
    assert!(arm.solve(goal(0.0)).unwrap().reached);
    for step in 1..500 {
        let before = Vec::from_iter(arm.locals());
        let outcome = arm.solve(goal(0.01 * f64::from(step))).unwrap();
        assert!(outcome.reached || step > 150, "{step}");
        let strides = before
            .iter()
            .zip(arm.locals())
            .map(|(from, to)| DVec3::from(from.step_to(to).log().angular).length());
        assert!(strides.fold(0.0, f64::max) < 0.35, "{step}");
    }
    assert!(arm.solve(goal(-2.0)).unwrap().reached && arm.solve(goal(2.0)).unwrap().reached);
}
