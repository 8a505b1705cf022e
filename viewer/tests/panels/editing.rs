//! The inspector and the handles.

use crate::bench::{Bench, assert_near};
use egui_kittest::kittest::Queryable;
use glam::{DAffine3, DQuat, DVec3};
use motorcade_ecss::{Name, Scene};
use motorcade_ga::{Matrix, Transform, pga::Motor};
use motorcade_viewer::Viewer;
use motorcade_viewer::egui::{Key, PointerButton, vec2};

const HAND: &str = "shoulder/hand";

fn with_hand_selected() -> Bench<'static> {
    let mut bench = Bench::of_arm();
    bench.click("hand");
    bench
}

#[test]
fn editing_any_algebra_updates_the_others() {
    // The term that holds a step along y, and how much of the step it holds.
    let terms =
        [("matrix m13", 1.0), ("quat ty", 1.0), ("dualquat εj", 0.5), ("pga e02", -0.5), ("cga e2i", -0.5)];
    let mut bench = with_hand_selected();
    for ((edited, share), y) in terms.into_iter().zip([1.0, 2.0, 3.0, 4.0, 5.0]) {
        bench.set_number(edited, share * y);
        assert_near(bench.world(HAND).translation, [2.0, y, 0.0], 1e-6);
        assert!(edited.starts_with(bench.viewer().scene().written_in(bench.entity(HAND)).unwrap()));
        terms.iter().for_each(|&(term, share)| assert_eq!(bench.number(term), share * y, "{term}"));
    }
}

#[test]
fn a_term_that_cga_does_not_store_is_edited_alone() {
    let mut bench = Bench::of_arm();
    bench.click("shoulder");
    bench.set_number("cga eoi", 0.75);
    assert_eq!((bench.number("cga 1"), bench.number("cga eoi")), (1.0, 0.75));
    bench.set_number("cga 1", 1.25);
    assert_eq!(bench.number("quat scale"), 4.0);
    assert_near(bench.world(HAND).translation, [8.0, 0.0, 0.0], 1e-5);
}

#[test]
fn a_typed_value_stays_as_typed_until_it_is_normalised() {
    let mut bench = Bench::of_arm();
    bench.click("shoulder");
    bench.type_into("quat k", "1");
    bench.press(Key::Enter);
    assert_eq!((bench.number("quat 1"), bench.number("quat k")), (1.0, 1.0));
    assert_eq!(bench.number("pga e12"), -0.707);
    assert_near(bench.world(HAND).translation, [0.0, 2.0, 0.0], 1e-6);
    bench.click("Normalise");
    assert_eq!(bench.number("quat k"), 0.707);
}

#[test]
fn looking_at_a_number_does_not_round_it() {
    let mut bench = Bench::of_arm();
    bench.set_number("Time", 0.3);
    bench.click("shoulder");
    let before = bench.world(HAND);
    bench.click("quat 1");
    bench.press(Key::Enter);
    assert_eq!(bench.world(HAND), before);
    assert!(!bench.shows("Reset"));
}

#[test]
fn only_the_matrix_holds_a_stretch() {
    let mut bench = with_hand_selected();
    bench.set_number("matrix m00", 3.0);
    assert_eq!(bench.query_all_by_label_contains("non-uniform scale").count(), 4);
    assert!(bench.shows("composed in matrix"));
    bench.click("Undo");
    assert_eq!(bench.number("pga scale"), 1.0);
}

#[test]
fn an_edit_that_is_no_transform_is_refused() {
    let mut bench = with_hand_selected();
    bench.set_number("pga 1", 0.0);
    assert!(bench.shows("the rotation has zero length"));
    assert_eq!(bench.number("pga 1"), 1.0);
    assert!(!bench.shows("Reset"));
}

#[test]
fn an_edit_holds_against_the_clip_until_it_is_reset() {
    let mut bench = Bench::of_arm();
    bench.click("shoulder");
    bench.set_number("quat tz", 1.0);
    bench.set_number("Time", 1.0);
    assert_near(bench.world(HAND).translation, [2.0, 0.0, 1.0], 1e-6);
    for (button, hand) in [("Reset", [0.0, 2.0, 0.0]), ("Undo", [2.0, 0.0, 1.0]), ("Redo", [0.0, 2.0, 0.0])] {
        bench.click(button);
        assert_near(bench.world(HAND).translation, hand, 1e-6);
    }
}

/// The length in the world that the handles have at `origin`.
fn handle_length(bench: &Bench, origin: DVec3) -> f64 {
    let right = bench.last_drawn(0).shot.view.view_from_world().inverse().transform_vector3(DVec3::X);
    80.0 / f64::from(bench.on_screen(origin + right).distance(bench.on_screen(origin)))
}

fn drag_between(bench: &mut Bench, from: DVec3, to: DVec3) {
    bench.drag(PointerButton::Primary, bench.on_screen(from), bench.on_screen(to));
}

#[test]
fn the_handles_follow_the_pointer_under_any_parent() {
    for scale in [1.0, 50.0, -0.5] {
        let mut scene = Scene::new();
        let frame = DAffine3::from_scale_rotation_translation(
            DVec3::splat(scale),
            DQuat::from_rotation_z(0.4),
            DVec3::new(0.0, 1.0, 0.0),
        );
        let parent = scene.spawn(Matrix::from(frame)).unwrap();
        let child = scene.spawn_child(parent, Motor::from_translation([0.0, 1.0, 0.0])).unwrap();
        scene.insert(child, (Name("child".into()),)).unwrap();
        scene.spawn_child(parent, Motor::from_translation([0.0, 3.0, 0.0])).unwrap();
        let mut bench = Bench::new(Viewer::new(&mut scene));
        bench.click("child");
        let world = |bench: &Bench| bench.viewer().scene().world(child).unwrap();
        let (start, view) = (world(&bench), bench.last_drawn(0).shot.view);
        let origin = start.translation;
        let [x, y, _] =
            [0, 1, 2].map(|axis| start.matrix3.col(axis).normalize() * handle_length(&bench, origin));
        let tolerance = 1e-3 * scale.abs();

        drag_between(&mut bench, origin + 0.8 * x, origin + 1.8 * x);
        assert_near(world(&bench).translation, origin + x, tolerance);
        assert_eq!(bench.viewer().scene().written_in(child), Ok("pga"));
        // The whole drag is one step.
        bench.click("Undo");
        assert_near(world(&bench).translation, origin, tolerance);

        bench.click("Rotate");
        drag_between(&mut bench, origin + (x + y) / 2_f64.sqrt(), origin + y - x);
        assert_near(world(&bench).x_axis, start.y_axis, tolerance);
        bench.click("Undo");

        bench.press(Key::R);
        let centre = bench.on_screen(origin);
        bench.drag(PointerButton::Primary, centre, centre + vec2(80.0, 0.0));
        assert_eq!(bench.number("pga scale"), 2.0);
        drag_between(&mut bench, origin + y, origin + 1.5 * y);
        assert_near(world(&bench).y_axis, 3.0 * start.y_axis, 3.0 * tolerance);
        assert_eq!(bench.viewer().scene().written_in(child), Ok("matrix"));
        assert_eq!(bench.last_drawn(0).shot.view, view, "dragging a handle does not orbit");
    }
}

#[test]
fn a_huge_number_leaves_the_inspector_in_shape_and_can_be_undone() {
    const LAST_COLUMN: [&str; 2] = ["pga e12", "cga e12oi"];
    let cases = [
        ("quat tx", -1.5e300),
        ("pga e01", 1.7e308),
        ("pga 1", 1e300),
        ("quat scale", 1e300),
        ("cga 1", 1e300),
    ];
    for (field, value) in cases {
        let mut bench = Bench::of_arm();
        bench.click("hand");
        let edge = bench.get_by_label(LAST_COLUMN[0]).rect().right();
        bench.set_number(field, value);
        for field in LAST_COLUMN.iter().chain([&field]).filter_map(|label| bench.query_by_label(label)) {
            assert!(field.rect().right() <= edge + 0.5 && field.value().unwrap().len() <= 6, "{field:?}");
        }
        assert!(!bench.shows("0000000000"), "{field}");
        bench.click("Undo");
        assert_near(bench.world("shoulder/hand").translation, [2.0, 0.0, 0.0], 1e-6);
    }
}
