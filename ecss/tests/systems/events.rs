//! Observers, and events that bubble.

use crate::support::*;
use motorcade_ecss::Change::{Despawning, LocalWritten, Reparented, Spawned};
use motorcade_ecss::{Bubble, Emit, Entity, Listener, Name, Route, SceneError};
use std::cell::RefCell;
use std::sync::mpsc::channel;

#[test]
fn an_observer_hears_each_change_once_until_it_is_stopped() {
    let (mut scene, [car, body, seat, wheel, road]) = street();
    scene.update();
    let (sender, receiver) = channel();
    let observer = scene.observe(move |_, change| sender.send(change).unwrap());
    let heard = || Vec::from_iter(receiver.try_iter());

    let sign = named(&mut scene, road, "sign");
    scene.reparent(wheel, road).unwrap();
    scene.reparent(wheel, road).unwrap();
    scene.reparent(car, seat).unwrap_err();
    assert_eq!(heard(), [Spawned(sign), Reparented { child: wheel, old_parent: Some(car) }]);

    for entity in [wheel, seat, wheel] {
        scene.set_local(entity, at(2.0, 0.0, 0.0)).unwrap();
    }
    scene.despawn(body).unwrap();
    assert_eq!(heard(), [Despawning(body), Despawning(seat)]);
    scene.update();
    scene.update();
    let written = heard();
    assert!(
        written.len() == 2 && [sign, wheel].iter().all(|&entity| written.contains(&LocalWritten(entity)))
    );

    scene.stop_observing(observer);
    scene.despawn(car).unwrap();
    assert_eq!(heard(), []);
}

#[test]
fn an_observer_can_read_what_it_hears_of() {
    let (mut scene, [_, body, ..]) = street();
    let (sender, names) = channel();
    scene.observe(move |scene, change| {
        if let Spawned(entity) | Despawning(entity) = change {
            sender.send(scene.components().get::<&Name>(entity).unwrap().0.clone()).unwrap();
        }
    });
    let copy = scene.clone_subtree(body, None).unwrap();
    scene.despawn(copy).unwrap();
    assert_eq!(Vec::from_iter(names.try_iter()), ["body", "seat", "body", "seat"]);
}

#[derive(Default)]
struct Knock(RefCell<Vec<Entity>>);

fn noting(then: Bubble) -> Listener<Knock> {
    Listener::new(move |_, route, knock: &Knock| {
        knock.0.borrow_mut().push(route.current);
        Ok(then)
    })
}

#[test]
fn an_event_bubbles_until_it_is_stopped() {
    let (mut scene, entities @ [car, body, seat, ..]) = street();
    for entity in entities {
        scene.insert(entity, (noting(Bubble::Continue),)).unwrap();
    }
    let knock = Knock::default();
    assert_eq!((scene.emit(seat, &knock), knock.0.take()), (Ok(None), vec![seat, body, car]));

    scene.insert(body, (noting(Bubble::Stop),)).unwrap();
    assert_eq!((scene.emit(seat, &knock), knock.0.take()), (Ok(Some(body)), vec![seat, body]));
    assert_eq!(scene.emit(seat, &"another type"), Ok(None));
}

#[test]
fn a_listener_may_despawn_part_of_the_route_or_fail() {
    let (mut scene, [car, body, seat, wheel, _]) = street();
    let demolish =
        Listener::new(move |scene, _: Route, _: &Knock| scene.despawn(body).map(|()| Bubble::Continue));
    scene.insert(seat, (demolish.clone(),)).unwrap();
    scene.insert(wheel, (demolish,)).unwrap();
    scene.insert(body, (noting(Bubble::Stop),)).unwrap();
    scene.insert(car, (noting(Bubble::Stop),)).unwrap();

    assert_eq!(scene.emit(seat, &Knock::default()), Ok(Some(car)));
    assert_eq!(scene.emit(wheel, &Knock::default()), Err(SceneError::StaleEntity(body)));
}
