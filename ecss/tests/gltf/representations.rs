//! Each node's representation, through a saved file and back.

use crate::fixture::*;
use glam::{DAffine3, DQuat, DVec3};
use motorcade_ecss::{Entity, Model, Placement, Representation, Scene, Spawn, ToModel};
use motorcade_ga::{
    Coefficients, Dilated, DualQuat, Float, Matrix, Parts, QuatTransform, Quaternion, Renormalized,
    Transform, cga, pga,
};
use serde_json::json;

/// A value with no round coefficient. It takes no trigonometry, so it is the same on every machine.
fn sample<T: Representation>() -> T {
    let rotation = DQuat::from_xyzw(0.1, -0.3, 0.3, 0.9).into();
    let parts = Parts { rotation, translation: [0.1, -2.3, 4.7].into(), scale: -1.1 };
    T::from_parts(parts.map_coefficients(Float::from_f64))
}

fn bits<T: Representation>(value: T) -> Vec<u64> {
    (0..T::COUNT).map(|index| value.coefficient(index).to_f64().to_bits()).collect()
}

fn sheared() -> Matrix<f64> {
    Matrix { rows: [[1.0, 0.7, 0.0, 0.1], [0.0, 2.0, 0.3, 0.2], [0.0, 0.0, -0.5, 0.3]] }
}

fn spawned(model: &Model) -> (Scene, Vec<Entity>) {
    let mut scene = Scene::new();
    let entities = model.spawn(&mut scene).unwrap().entities().to_vec();
    scene.update();
    (scene, entities)
}

fn saved_alone(local: impl Representation) -> (Fixture, Vec<String>) {
    let mut scene = Scene::new();
    scene.spawn(local).unwrap();
    saved(&scene.to_model().unwrap())
}

/// `format-1.glb` is a chain of [`sample`] in each type, first in `f32` and then in `f64`, and last [`sheared`].
fn check_chain(model: &Model) {
    fn check<T: Representation>(scene: &Scene, entity: Entity, world: &mut DAffine3) {
        let (found, wanted) = (scene.local::<T>(entity).unwrap(), sample::<T>());
        let close = |k| (found.coefficient(k) - wanted.coefficient(k)).to_f64().abs() < 1e-6;
        assert!((0..T::COUNT).all(close), "{}", std::any::type_name::<T>());
        assert_eq!(scene.written_in(entity).unwrap(), T::ALGEBRA);
        *world *= DAffine3::from(wanted.to_matrix().cast::<f64>());
        assert!(scene.world(entity).unwrap().abs_diff_eq(*world, 1e-3));
    }
    macro_rules! check_each {
        ($scene:ident, $chain:ident: $($type:ty),+) => {
            let mut world = DAffine3::IDENTITY;
            $(
                check::<<$type as Transform>::With<f32>>(&$scene, $chain.next().unwrap(), &mut world);
                check::<<$type as Transform>::With<f64>>(&$scene, $chain.next().unwrap(), &mut world);
            )+
        };
    }
    assert_eq!(model.warnings, [""; 0]);
    let (scene, entities) = spawned(model);
    let mut chain = entities.into_iter();
    check_each!(scene, chain: Matrix, Quaternion, QuatTransform, DualQuat, Dilated<DualQuat>, pga::Rotor,
        pga::Translator, pga::Motor, Dilated<pga::Motor>, cga::Rotor, cga::Translator, cga::Motor, cga::Dilator,
        cga::Similarity);
    assert_eq!(bits(scene.local::<Matrix<f64>>(chain.next().unwrap()).unwrap()), bits(sheared()));
    assert_eq!(chain.next(), None);
}

#[test]
fn a_file_of_version_1_keeps_opening_and_is_saved_again_unchanged() {
    let model = load_bytes(include_bytes!("format-1.glb")).unwrap();
    check_chain(&model);
    let again = saved(&spawned(&model).0.to_model().unwrap()).0.load();
    assert_eq!(again.nodes, model.nodes);
}

#[test]
fn a_local_reads_back_bit_for_bit() {
    fn check<T: Representation>(value: T) {
        let (file, warnings) = saved_alone(value);
        let (scene, entities) = spawned(&file.load());
        assert_eq!(bits(scene.local_as_written::<T>(entities[0]).unwrap()), bits(value), "{warnings:?}");
        assert_eq!(scene.written_in(entities[0]).unwrap(), T::ALGEBRA);
    }
    check(sample::<pga::Motor>());
    // Neither the sign nor a drift from unit length is normalised away.
    check(sample::<pga::Motor>().times(-1.001));
    check(sample::<cga::Similarity<f64>>());
    check(sheared());
    check(Matrix::<f64> { rows: [[1.00001, -0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0]] });
    check(Matrix::<f64> { rows: [[0.0; 4]; 3] });
}

#[test]
fn a_restored_local_can_be_cloned_moved_and_replaced() {
    let motor = sample::<pga::Motor>();
    let (mut scene, entities) = spawned(&saved_alone(motor).0.load());
    let copy = scene.clone_subtree(entities[0], None).unwrap();
    assert_eq!(bits(scene.local::<pga::Motor>(copy).unwrap()), bits(motor));

    scene.reparent_in_place(copy, entities[0]).unwrap();
    assert_eq!(scene.written_in(copy).unwrap(), "pga");
    approx::assert_abs_diff_eq!(
        scene.local::<pga::Motor>(copy).unwrap(),
        pga::Motor::identity(),
        epsilon = 1e-5
    );

    scene.set_local(entities[0], motor.inverse()).unwrap();
    assert_eq!(bits(scene.local::<pga::Motor>(entities[0]).unwrap()), bits(motor.inverse()));
}

#[test]
fn a_changed_standard_transform_wins() {
    let (file, _) = saved_alone(sample::<pga::Motor>());
    let model = file.with("/nodes/0/translation/0", 0.1001).load();
    assert_eq!((parts(model.nodes[0].rest).0.x, &model.nodes[0].written), (0.1001, &None));
    assert_warns(&model.warnings, "moved since");

    let model = saved_alone(sheared()).0.with("/nodes/1/translation/0", 5.0).load();
    let moved = DAffine3 { translation: DVec3::new(5.0, 0.2, 0.3), ..sheared().into() };
    assert!(model.nodes[0].rest.to_affine().abs_diff_eq(moved, 1e-14));
}

#[test]
fn a_record_too_large_to_measure_loses() {
    let (file, _) = saved_alone(sample::<QuatTransform<f64>>());
    let standard = file.load().nodes[0].rest.to_affine();
    for coefficient in 0..QuatTransform::<f64>::COUNT {
        for huge in [1e100, 1e160, 1e300] {
            let model = file
                .with(&format!("/nodes/0/extras/motorcade/local/coefficients/{coefficient}"), huge)
                .load();
            assert!(model.nodes[0].rest.to_affine().abs_diff_eq(standard, 1e-13));
            assert_warns(&model.warnings, "saved representations");
        }
    }
}

#[test]
fn a_changed_rest_wins() {
    let mut model = saved_alone(sample::<pga::Motor>()).0.load();
    model.nodes[0].rest = Placement::default();
    let (scene, entities) = spawned(&model);
    assert_eq!(scene.world(entities[0]).unwrap(), DAffine3::IDENTITY);
    assert_eq!(saved(&model).0.json["nodes"], json!([{}]));
}

#[test]
fn a_newer_or_damaged_record_is_a_warning() {
    let (file, _) = saved_alone(sample::<pga::Motor>());
    for (place, value, words) in [
        ("", json!({"version": 2, "local": "anything"}), "version is 2"),
        ("", json!(7), "nodes[0].extras"),
        ("/local/type", json!("Octonion"), "no representation \"Octonion\""),
        ("/local/precision", json!("f16"), "f16"),
        ("/local/coefficients", json!([1]), "8 coefficients, not 1"),
        ("/local/coefficients", json!([0, 0, 0, 0, 0, 0, 0, 0]), "nodes[0].extras"),
        ("/local/coefficients/0", json!(1e300), "nodes[0].extras"),
    ] {
        let model = file.with(&format!("/nodes/0/extras/motorcade{place}"), value).load();
        assert_warns(&model.warnings, words);
        assert_eq!((model.nodes[0].rest, &model.nodes[0].written), (file.load().nodes[0].rest, &None));
    }
}

#[test]
fn a_nodes_own_extras_survive_beside_the_record() {
    for extras in [json!({"mass": 2}), json!([1, "two"])] {
        let model = Fixture::new(json!({"nodes": [{"extras": extras}]})).load();
        let mut copy = saved(&spawned(&model).0.to_model().unwrap()).0.load();
        assert!(copy.nodes[0].written.take().is_some());
        assert_eq!(saved(&copy).0.json["nodes"][0]["extras"], extras);
    }
}

#[test]
fn other_representations_and_components_are_warnings() {
    let (mut scene, local) = (Scene::new(), sample::<Renormalized<Quaternion>>());
    let entity = scene.spawn(local).unwrap();
    scene.insert(entity, (7_u8,)).unwrap();
    let (file, warnings) = saved(&scene.to_model().unwrap());
    assert_warns(&warnings, "representations that have no name");
    assert_warns(&warnings, "components");
    assert!(file.load().nodes[0].rest.to_affine().abs_diff_eq(local.to_matrix().cast::<f64>().into(), 1e-6));
}
