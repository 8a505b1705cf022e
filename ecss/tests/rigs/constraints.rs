//! Aim, follow and reach as systems, in every algebra and under every kind of parent.

use crate::random;
use fastrand::Rng;
use glam::{DAffine3, DVec3};
use motorcade_ecss::rig::{Aim, ChainError, Follow, Joint, Outcome, Reach, RigError};
use motorcade_ecss::{Algebra, AlgebraSystem, Entity, Precision, Scene, Schedule, System};
use motorcade_ga::{DualQuat, Matrix, Transform, cga, pga::Motor};

fn spawn(scene: &mut Scene, parent: impl Into<Option<Entity>>, local: DAffine3) -> Entity {
    scene.spawn_child(parent, Matrix::from(local)).unwrap()
}

fn world(scene: &Scene, entity: Entity) -> DAffine3 {
    scene.transform_between(entity, None).unwrap()
}

fn run(scene: &mut Scene, system: impl System, steps: usize, delta: f64) {
    Schedule::new().add("constraint", system).run(scene, steps, delta).unwrap();
}

/// Each algebra with each kind of parent, several times.
fn cases(test: impl Fn(&mut Scene, Entity, &mut Rng)) {
    for case in 0..200 {
        let random = &mut Rng::with_seed(case as u64);
        let mut scene = Scene::with_system(Algebra::ALL[case % 5].system(Precision::F32));
        let parent = spawn(&mut scene, None, random::parent(random, case));
        test(&mut scene, parent, random);
    }
}

fn assert_along(a: DVec3, b: DVec3, tolerance: f64) {
    assert!(a.normalize().abs_diff_eq(b.normalize(), tolerance), "{a} is not along {b}");
}

#[test]
fn aim_points_at_the_target_and_keeps_up_and_scale() {
    cases(|scene, parent, random| {
        let kind = random.usize(..4);
        let local = random::parent(random, kind);
        let (eye, target) = (spawn(scene, parent, local), spawn(scene, None, random::rigid(random)));
        let before = world(scene, eye).translation;
        run(scene, Aim::new(eye, target), 1, 0.1);

        let (after, ahead) = (world(scene, eye), world(scene, target).translation - before);
        assert!(after.translation.abs_diff_eq(before, 1e-12));
        assert_along(-after.matrix3.z_axis, ahead, 1e-9);
        assert_along(ahead.cross(after.matrix3.y_axis), ahead.cross(DVec3::Y), 1e-9);
        let turned = DAffine3::from(scene.local::<Matrix<f64>>(eye).unwrap()).matrix3;
        assert!((turned.determinant() / local.matrix3.determinant() - 1.0).abs() < 1e-9);
    });
}

#[test]
fn aim_has_an_answer_behind_above_and_on_the_spot() {
    for target in [DVec3::Z, DVec3::Y, DVec3::new(1e-17, 0.0, 1.0), DVec3::ZERO] {
        let mut scene = Scene::new();
        let eye = scene.spawn(cga::Rotor::<f64>::identity()).unwrap();
        let fly = spawn(&mut scene, None, DAffine3::from_translation(target));
        run(&mut scene, Aim::new(eye, fly), 2, 0.1);
        assert_along(-world(&scene, eye).matrix3.z_axis, target.normalize_or(DVec3::NEG_Z), 1e-12);
        assert_eq!(scene.written_in(eye), Ok("cga"));
    }
}

#[test]
fn follow_takes_the_pose_and_keeps_its_scale() {
    cases(|scene, parent, random| {
        let local = random::rigid(random) * DAffine3::from_scale(DVec3::new(-2.0, 3.0, 4.0));
        let (dog, master) = (spawn(scene, parent, local), spawn(scene, None, random::rigid(random)));
        let offset = random::rigid(random);
        run(scene, Follow { offset, ..Follow::new(dog, master) }, 1, 0.1);

        let (is, goal) = (world(scene, dog), world(scene, master) * offset);
        assert!(is.translation.abs_diff_eq(goal.translation, 1e-9));
        assert_along(is.matrix3.z_axis, goal.matrix3.z_axis, 1e-9);
        assert_along(is.matrix3.z_axis.cross(is.matrix3.y_axis), -goal.matrix3.x_axis, 1e-9);
        let local = DAffine3::from(scene.local::<Matrix<f64>>(dog).unwrap());
        assert!(local.to_scale_rotation_translation().0.abs_diff_eq(DVec3::new(-2.0, 3.0, 4.0), 1e-9));
    });
}

#[test]
fn a_lag_follows_the_screw_at_any_frame_rate() {
    let goal = Motor::from_translation(DVec3::ONE) * Motor::from_axis_angle(DVec3::Y, 2.0);
    for steps in [1, 7, 60] {
        let mut scene = Scene::new();
        let (dog, master) = (scene.spawn(DualQuat::<f64>::identity()).unwrap(), scene.spawn(goal).unwrap());
        run(&mut scene, Follow { lag: 0.5, ..Follow::new(dog, master) }, steps, 1.0 / steps as f64);
        assert!(world(&scene, dog).abs_diff_eq(goal.powf(1.0 - (-2_f64).exp()).to_matrix().into(), 1e-12));
        assert_eq!(scene.written_in(dog), Ok("dualquat"));
    }
}

#[test]
fn a_matrix_aimed_for_a_long_time_gathers_no_shear() {
    let (mut scene, random) = (Scene::new(), &mut Rng::with_seed(1));
    let [eye, fly] = [(); 2].map(|()| scene.spawn(Matrix::<f32>::identity()).unwrap());
    for _ in 0..30_000 {
        scene.set_local(fly, Motor::from_translation(random::vector(random))).unwrap();
        Aim::new(eye, fly).apply::<Motor<f64>>(&mut scene, 0.1).unwrap();
    }
    scene.update();
    assert_eq!(scene.composed_in(eye), Ok("pga"));
}

/// A shoulder, an elbow, a forearm with no joint, and a wrist.
fn arm(scene: &mut Scene, parent: Option<Entity>) -> ([Entity; 4], [(Entity, Joint); 3]) {
    let mut above = parent;
    let bones =
        [(); 4].map(|()| *above.insert(scene.spawn_child(above, Motor::from_translation(DVec3::Y)).unwrap()));
    (bones, [(bones[0], Joint::FREE), (bones[1], Joint::hinge(DVec3::X, 0.0..=2.5)), (bones[3], Joint::FREE)])
}

#[test]
fn reach_meets_a_pose_under_any_parent() {
    cases(|scene, parent, random| {
        let ([shoulder, elbow, forearm, wrist], joints) = arm(scene, Some(parent));
        let mut turn = || DAffine3::from_mat3(random::rigid(random).matrix3);
        let bent = DAffine3::from_translation(DVec3::Y) * DAffine3::from_rotation_x(1.0);
        let goal =
            world(scene, shoulder) * turn() * bent * DAffine3::from_translation(DVec3::Y * 2.0) * turn();
        let target = spawn(scene, None, goal);
        run(scene, Reach::new(scene, joints, wrist, target).unwrap().turning(), 2, 0.1);

        assert!(scene.components().get::<&Outcome>(wrist).unwrap().reached);
        assert!(world(scene, wrist).abs_diff_eq(goal, 1e-4));
        assert!(DAffine3::from(scene.local::<Matrix<f64>>(elbow).unwrap()).abs_diff_eq(bent, 1e-4));
        assert_eq!(scene.local(forearm), Ok(Motor::from_translation(DVec3::Y)));
    });
}

#[test]
fn a_tip_may_stretch_unless_it_is_a_joint() {
    let mut scene = Scene::new();
    let ([.., wrist], joints) = arm(&mut scene, None);
    let palm = DAffine3::from_translation(DVec3::Y) * DAffine3::from_scale(DVec3::new(0.4, 1.0, 0.1));
    let hand = spawn(&mut scene, wrist, palm);
    let goal = DAffine3::from_translation(DVec3::splat(1.5)) * DAffine3::from_rotation_x(1.0);
    let cup = spawn(&mut scene, None, goal);
    let reach = Reach::new(&scene, joints, hand, cup).unwrap().turning();
    assert!(reach.apply::<cga::Similarity<f64>>(&mut scene).unwrap().reached);
    assert!(world(&scene, hand).abs_diff_eq(goal * DAffine3::from_mat3(palm.matrix3), 1e-4));

    let jointed = Reach::new(&scene, [(wrist, Joint::FREE), (hand, Joint::FREE)], hand, cup);
    assert!(matches!(jointed, Err(RigError::Chain(ChainError::Link { link: 1, .. }))));
}

#[test]
fn reach_says_when_it_falls_short_and_refuses_bad_rigs() {
    let mut scene = Scene::new();
    let ([shoulder, elbow, forearm, wrist], joints) = arm(&mut scene, None);
    let far = scene.spawn(Motor::from_translation([5.0, 1.0, 0.0])).unwrap();
    let reach = Reach::new(&scene, joints, wrist, far).unwrap();
    let outcome = reach.apply::<cga::Similarity<f64>>(&mut scene).unwrap();
    assert!(!outcome.reached && (outcome.distance - 2.0).abs() < 1e-6);
    scene.clone_subtree(shoulder, None).unwrap();

    assert_eq!(Reach::new(&scene, joints, forearm, far).unwrap_err(), RigError::NotInChain(wrist));
    assert_eq!(Reach::new(&scene, [joints[1]; 2], wrist, far).unwrap_err(), RigError::NotInChain(elbow));
    let feedback = RigError::Feedback { entity: shoulder, target: elbow };
    assert_eq!(Reach::new(&scene, joints, wrist, elbow).unwrap_err(), feedback);
    assert_eq!(Follow::new(shoulder, elbow).apply::<Motor>(&mut scene, 0.1), Err(feedback));
    scene.despawn(far).unwrap();
    assert!(matches!(reach.apply::<Matrix>(&mut scene), Err(RigError::Scene(_))));
}

#[test]
fn a_miss_is_reported_in_the_worlds_units() {
    // A rig in centimetres, whose arm of 50 falls 1.5 metres short.
    let mut scene = Scene::new();
    let rig = spawn(&mut scene, None, DAffine3::from_scale(DVec3::splat(0.01)));
    let shoulder = spawn(&mut scene, rig, DAffine3::IDENTITY);
    let hand = spawn(&mut scene, shoulder, DAffine3::from_translation(50.0 * DVec3::Y));
    let cup = spawn(&mut scene, None, DAffine3::from_translation(2.0 * DVec3::X));
    let reach = Reach::new(&scene, [(shoulder, Joint::FREE)], hand, cup).unwrap();
    run(&mut scene, reach, 1, 0.1);
    let distance = scene.components().get::<&Outcome>(hand).unwrap().distance;
    assert!((distance - 1.5).abs() < 1e-6, "{distance}");
}

motorcade_ga::coefficients! {
    /// A representation that can be told from the built-in ones: its paths always go half way.
    struct Halving<R> { value: motorcade_ga::QuatTransform<R> }
}

impl<R: motorcade_ga::Real> Transform for Halving<R> {
    type With<S: motorcade_ga::Real> = Halving<S>;
    const ALGEBRA: &'static str = "halving";
    const GROUP: motorcade_ga::Group = motorcade_ga::Group::SIMILARITY;

    fn compose(self, first: Self) -> Self {
        Self { value: self.value.compose(first.value) }
    }
    fn inverse(self) -> Self {
        Self { value: self.value.inverse() }
    }
    fn normalize(self) -> Self {
        Self { value: self.value.normalize() }
    }
    fn from_parts(parts: motorcade_ga::Parts<R>) -> Self {
        Self { value: Transform::from_parts(parts) }
    }
    fn to_parts(self) -> motorcade_ga::Parts<R> {
        self.value.to_parts()
    }
    fn interpolate(self, to: Self, t: R) -> Self {
        Self { value: self.value.interpolate(to.value, t.constant(0.5)) }
    }
}

#[test]
fn a_constraint_computes_in_the_scenes_own_algebra() {
    let mut scene = Scene::with_system(motorcade_ecss::TransformSystem::new::<Halving>());
    let follower = spawn(&mut scene, None, DAffine3::IDENTITY);
    let target = spawn(&mut scene, None, DAffine3::from_translation(4.0 * DVec3::X));
    run(&mut scene, Follow::new(follower, target), 1, 0.1);
    assert!(world(&scene, follower).translation.abs_diff_eq(2.0 * DVec3::X, 1e-12));
}
