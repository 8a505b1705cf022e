//! Systems, their decorators and the schedule.

use crate::support::*;
use glam::{DVec3, Vec3};
use motorcade_ecss::{
    Algebra, AlgebraSystem, Camera, Clock, Disagreement, Precision, Scene, Schedule, ScheduleError, System,
    ToModel,
};
use motorcade_ecss::{View, update_transforms, update_views};
use motorcade_ga::{Transform, pga::Motor};
use std::cell::RefCell;
use std::error::Error;
use std::time::Duration;

type Log = RefCell<Vec<(&'static str, u64)>>;

fn noting(log: &Log, name: &'static str) -> impl System {
    move |_: &mut Scene, clock: Clock| {
        log.borrow_mut().push((name, clock.frame));
        Ok(())
    }
}

#[test]
fn systems_run_in_order_until_one_fails_by_name() {
    let log = Log::default();
    let lost = |scene: &mut Scene, _: Clock| Ok(scene.find("keys").map(drop)?);
    let mut schedule = Schedule::new();
    schedule.add("a", noting(&log, "a"));
    schedule.add("search", lost.run_if(|_, clock| clock.time > 0.3));
    schedule.add("b", noting(&log, "b"));

    let error = schedule.run(&mut Scene::new(), 5, 0.25).unwrap_err();
    assert_eq!(error.to_string(), r#"system "search" failed on frame 2"#);
    assert!(error.source().unwrap().to_string().contains("keys"));
    assert_eq!(log.take(), [("a", 1), ("b", 1), ("a", 2)]);
    assert_eq!(schedule.clock(), Clock { frame: 2, time: 0.5, delta: 0.25 });
}

#[test]
fn a_bad_step_runs_nothing() {
    let log = Log::default();
    let mut schedule = Schedule::new();
    schedule.add("a", noting(&log, "a"));
    for delta in [-1.0, f64::NAN, f64::INFINITY] {
        assert!(matches!(schedule.step(&mut Scene::new(), delta), Err(ScheduleError::Step(_))));
    }
    assert_eq!((log.take(), schedule.clock()), (vec![], Clock::default()));
}

#[test]
fn a_timer_reports_each_run_of_what_it_wraps() {
    const NAP: Duration = Duration::from_millis(2);
    let nap = |_: &mut Scene, _: Clock| {
        std::thread::sleep(NAP);
        Ok(())
    };
    let mut times = vec![];
    let system = nap.timed(|took| times.push(took)).run_if(|_, clock| clock.frame != 2);
    Schedule::new().add("nap", system).run(&mut Scene::new(), 3, 1.0).unwrap();
    assert!(times.len() == 2 && times.iter().all(|&took| took >= NAP), "{times:?}");
}

#[test]
fn a_second_algebra_agrees_to_rounding_and_no_closer() {
    let (mut scene, [_, body, ..]) = street();
    let grow = |scene: &mut Scene, clock: Clock| {
        scene.set_local(body, Motor::from_axis_angle(Vec3::ONE, clock.time as f32))?;
        named(scene, body, "part");
        Ok(())
    };
    let checked = |tolerance| grow.checked_against(Algebra::Cga.system(Precision::F64), tolerance);
    Schedule::new().add("grow", checked(1e-5)).run(&mut scene, 4, 0.3).unwrap();

    let error = checked(1e-12).run(&mut scene, Clock { time: 1.0, ..Clock::default() }).unwrap_err();
    let found = error.downcast_ref::<Disagreement>().unwrap();
    assert_eq!((found.entity, found.path.as_str(), found.algebras), (body, "car/body", ["pga", "cga"]));
    assert!(error.to_string().starts_with("pga and cga differ by "), "{error}");
}

#[test]
fn the_camera_system_follows_a_camera_that_rides_on_something() {
    let (mut scene, [car, _, seat, ..]) = street();
    scene.insert(seat, (Camera::perspective(1.0),)).unwrap();
    let drive = |scene: &mut Scene, clock: Clock| Ok(scene.set_local(car, at(0.0, 0.0, clock.time as f32))?);
    let mut schedule = Schedule::new();
    schedule.add("drive", drive).add("transforms", update_transforms).add("cameras", update_views);
    schedule.run(&mut scene, 2, 2.0).unwrap();
    assert_eq!(scene.components().get::<&View>(seat).unwrap().eye(), DVec3::new(2.0, 0.0, 4.0));
}

#[test]
fn the_camera_system_leaves_no_stale_view_and_passes_a_camera_that_fails() {
    let mut scene = Scene::new();
    let cameras = [0.0, 1.0, 2.0].map(|x| add_camera(&mut scene, at(x, 0.0, 0.0), Camera::perspective(1.0)));
    let eyes =
        |scene: &Scene| cameras.map(|e| scene.components().get::<&View>(e).ok().map(|view| view.eye().x));
    update_views(&mut scene, Clock::default()).unwrap();
    scene.remove::<Camera>(cameras[0]).unwrap();
    update_views(&mut scene, Clock::default()).unwrap();
    assert_eq!(eyes(&scene), [None, Some(1.0), Some(2.0)]);

    // Each fails in turn, so the order in which they are visited does not matter.
    for (blind, sound, wanted) in [(1, 2, [None, None, Some(5.0)]), (2, 1, [None, Some(5.0), None])] {
        scene.insert(cameras[blind], (Camera::perspective(0.0),)).unwrap();
        scene.insert(cameras[sound], (Camera::perspective(1.0),)).unwrap();
        scene.set_local(cameras[sound], at(5.0, 0.0, 0.0)).unwrap();
        scene.update();
        assert!(update_views(&mut scene, Clock::default()).is_err());
        assert_eq!(eyes(&scene), wanted);
    }
}

#[test]
fn the_camera_system_leaves_a_view_that_it_did_not_give() {
    let mut scene = Scene::new();
    let camera = add_camera(&mut scene, at(1.0, 0.0, 0.0), Camera::perspective(1.0));
    let view = View::from_camera(&scene, camera).unwrap();
    let bookmark = scene.spawn_with(None, at(0.0, 0.0, 0.0), (view,)).unwrap();
    update_views(&mut scene, Clock::default()).unwrap();
    assert_eq!(scene.remove::<View>(bookmark), Ok(view));
    assert!(scene.clone_subtree(camera, None).is_ok() && scene.to_model().unwrap().left_out.is_empty());
}

#[test]
fn a_disagreement_shows_the_end_of_a_long_path() {
    let mut scene = Scene::new();
    let last = (0..20).fold(None, |parent, depth| Some(named(&mut scene, parent, &depth.to_string())));
    scene.spawn_child(last, Motor::from_translation(DVec3::Y * 0.1)).unwrap();
    let mut checked = update_transforms.checked_against(Algebra::Pga.system(Precision::F64), 1e-12);
    let error = checked.run(&mut scene, Clock::default()).unwrap_err();
    assert!(error.to_string().contains(r#" on "…/13/14/15/16/17/18/19/#20","#), "{error}");
}
