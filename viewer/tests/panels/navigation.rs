//! Orbit, pan, zoom, frame and pick.

use crate::bench::{Bench, arm, assert_near};
use egui_kittest::kittest::Queryable;
use glam::DVec3;
use motorcade_ecss::{Camera, Scene, Shape, Spawn, Unframed, View, Visible};
use motorcade_ga::{Transform, pga::Motor};
use motorcade_viewer::Viewer;
use motorcade_viewer::egui::{Event, Key, PointerButton, vec2};

const MIDDLE: DVec3 = DVec3::X;

fn eye(bench: &Bench) -> DVec3 {
    bench.last_drawn(0).shot.view.eye()
}

#[test]
fn a_click_selects_what_is_under_it() {
    let mut bench = Bench::of_arm();
    let (shoulder, hand) = (bench.entity("shoulder"), bench.entity("shoulder/hand"));
    for (x, want) in [(2.0, Some(hand)), (0.0, Some(shoulder)), (1.0, None)] {
        let at = bench.on_screen(x * DVec3::X);
        bench.drag(PointerButton::Primary, at, at);
        assert_eq!(bench.viewer().selected(), want);
    }
}

#[test]
fn orbit_pan_and_zoom_keep_their_points_in_place() {
    let mut bench = Bench::of_arm();
    let (centre, start) = (bench.on_screen(MIDDLE), eye(&bench));
    assert!(centre.distance(bench.get_by_label("Picture").rect().center()) < 1.0);

    bench.drag(PointerButton::Primary, centre, centre + vec2(120.0, 60.0));
    assert!(eye(&bench).x < start.x && eye(&bench).y > start.y, "the scene turns with the pointer");
    assert!((eye(&bench).distance(MIDDLE) - start.distance(MIDDLE)).abs() < 1e-6);

    let moved = centre + vec2(100.0, -40.0);
    bench.drag(PointerButton::Secondary, centre, moved);
    assert!(bench.on_screen(MIDDLE).distance(moved) < 0.5);

    let before = eye(&bench).distance(MIDDLE);
    bench.event(Event::Zoom(2.0));
    bench.settle();
    assert!((eye(&bench).distance(MIDDLE) - before / 2.0).abs() < 1e-2);
    assert!(bench.on_screen(MIDDLE).distance(moved) < 0.5);
}

#[test]
fn framing_centres_the_selection() {
    let mut bench = Bench::of_arm();
    bench.click("hand");
    bench.press(Key::F);
    let pane = bench.get_by_label("Picture").rect();
    assert!(bench.on_screen(2.0 * DVec3::X).distance(pane.center()) < 1.0);
    assert!(pane.contains(bench.on_screen(DVec3::new(2.3, 0.3, 0.3))));
    bench.press(Key::A);
    assert!(bench.on_screen(MIDDLE).distance(pane.center()) < 1.0);
}

#[test]
fn the_orbit_takes_over_from_a_camera_without_a_jump() {
    let flat = Camera::Orthographic { half_width: 3.0, half_height: 2.0, near: 0.1, far: 20.0 };
    [Camera::perspective(0.9), flat].into_iter().for_each(leave);
}

fn leave(lens: Camera) {
    let mut scene = Scene::new();
    let ball = scene.spawn(Motor::<f64>::identity()).unwrap();
    scene.insert(ball, (Shape::Sphere { radius: 1.0 }.mesh([1.0; 3]).unwrap(),)).unwrap();
    let camera = scene.spawn(Motor::from_translation([3.0, 4.0, 5.0])).unwrap();
    scene.insert(camera, (lens,)).unwrap();
    scene.look_at(camera, DVec3::ZERO, DVec3::Y).unwrap();
    let mut bench = Bench::new(Viewer::new(&mut scene).camera(camera));
    let shown = bench.last_drawn(0).shot.view.clip_from_world([160, 90]);
    let own = View::from_camera(bench.viewer().scene(), camera).unwrap().clip_from_world([160, 90]);
    assert!(shown.abs_diff_eq(own, 1e-12));

    // This is as deep as the ball's nearest point, which the orbit turns about.
    let beside = DVec3::new(3.0, 4.0, 5.0).normalize() + DVec3::new(5.0, 0.0, -3.0).normalize();
    let before = bench.on_screen(beside);
    bench.hover_at(before);
    bench.event(Event::Zoom(1.000_1));
    bench.settle();
    assert_eq!(bench.get_by_label("Camera").value().unwrap(), "Free camera");
    assert_near(eye(&bench).normalize(), DVec3::new(3.0, 4.0, 5.0).normalize(), 1e-3);
    assert!(bench.on_screen(beside).distance(before) < 0.5);
}

#[test]
fn what_is_hidden_or_endless_moves_neither_the_view_nor_the_ground() {
    let shot = |clutter: bool| {
        let (mut scene, cube) = (Scene::new(), Shape::Cuboid { size: [1.0; 3] }.mesh([1.0; 3]).unwrap());
        scene.spawn_with(None, Motor::<f64>::identity(), (cube.clone(),)).unwrap();
        if clutter {
            let far = Motor::<f64>::from_translation([0.0, -100.0, 0.0]);
            scene.spawn_with(None, far, (cube.clone(), Unframed)).unwrap();
            let hidden = scene.spawn_with(None, far, (Visible(false),)).unwrap();
            scene.spawn_with(Some(hidden), far, (cube,)).unwrap();
        }
        let mut bench = Bench::new(Viewer::new(&mut scene));
        bench.press(Key::G);
        bench.last_drawn(0).shot
    };
    let (plain, cluttered) = (shot(false), shot(true));
    assert_eq!(cluttered.view, plain.view);
    assert_eq!(cluttered.ground.unwrap().centre, DVec3::new(0.0, -0.5, 0.0));
}

#[test]
fn a_still_scene_is_not_drawn_again() {
    let mut bench = Bench::of_arm();
    bench.run();
    let (pictures, centre) = (bench.notebook().drawn.len(), bench.on_screen(MIDDLE));
    bench.hover_at(centre);
    bench.run();
    assert_eq!(bench.notebook().drawn.len(), pictures);
}

#[test]
fn a_window_of_any_size_asks_for_no_empty_picture() {
    let mut bench = Bench::of_arm();
    bench.click("hand");
    for split in [false, true] {
        for size in [[1.0, 1.0], [700.0, 40.0], [30.0, 900.0], [700.0, 400.0], [1400.0, 900.0]] {
            bench.set_size(size.into());
            bench.settle();
        }
        assert!(bench.last_drawn(usize::from(split)).shot.size[1] > 400);
        bench.press(Key::S);
    }
    assert!(bench.notebook().drawn.iter().all(|drawn| !drawn.shot.size.contains(&0)));
}

#[test]
fn a_failed_picture_says_why_and_is_tried_again() {
    let mut bench = Bench::of_arm();
    bench.notebook().is_broken = true;
    bench.set_number("Time", 0.5);
    assert!(bench.shows("it is unplugged"));
    bench.notebook().is_broken = false;
    bench.set_number("Time", 0.6);
    assert!(!bench.shows("it is unplugged"));
}

#[test]
fn a_skeleton_alone_is_framed_on_a_ground_and_its_joints_can_be_picked() {
    let mut model = arm();
    model.nodes.iter_mut().for_each(|node| node.mesh = None);
    let mut bench = Bench::new(Viewer::of_model(model).unwrap().paused_at(0.0));
    assert!(bench.last_drawn(0).shot.ground.is_some());
    let hand = bench.on_screen(2.0 * DVec3::X);
    bench.drag(PointerButton::Primary, hand, hand);
    assert_eq!(bench.viewer().selected(), Some(bench.entity("shoulder/hand")));
}

#[test]
fn the_exposure_holds_while_a_lamp_blinks_and_recovers_once_it_is_off() {
    use motorcade_ecss::{Clock, Light, Schedule, Visible};
    let mut scene = Scene::new();
    let sun = arm().spawn(&mut scene).unwrap().entities()[1];
    scene.insert(sun, (Light::directional(683.0),)).unwrap();
    let mut schedule = Schedule::new();
    schedule.add("blink", |scene: &mut Scene, clock: Clock| {
        Ok(scene.insert(sun, (Visible(clock.frame % 4 < 3 && clock.time < 2.0),))?)
    });
    let mut bench = Bench::new(Viewer::new(&mut scene).systems(&mut schedule));
    bench.run_steps(8);
    let exposures = Vec::from_iter(bench.notebook().drawn.iter().map(|drawn| drawn.shot.exposure));
    assert!(
        exposures.len() > 8 && exposures.iter().all(|it| (683.0 * it - std::f32::consts::PI).abs() < 1e-4)
    );
    bench.run_steps((12.0 / crate::bench::FRAME_SECONDS) as usize);
    assert_eq!(bench.last_drawn(0).shot.exposure, 1.0);
}
