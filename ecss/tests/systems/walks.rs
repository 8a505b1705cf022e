//! Visitors, paths and the printed tree.

use crate::support::*;
use motorcade_ecss::{Emit, Scene};

#[test]
fn visitors_give_their_order_and_depths() {
    let (scene, [car, body, seat, wheel, road]) = street();
    let deep = |root| Vec::from_iter(scene.depth_first(root).unwrap());
    let wide = |root| Vec::from_iter(scene.level_order(root).unwrap());
    assert_eq!(deep(None), [(car, 0), (body, 1), (seat, 2), (wheel, 1), (road, 0)]);
    assert_eq!(wide(None), [(car, 0), (road, 0), (body, 1), (wheel, 1), (seat, 2)]);
    assert_eq!(deep(Some(body)), [(body, 0), (seat, 1)]);
    assert_eq!(wide(Some(body)), [(body, 0), (seat, 1)]);
    assert_eq!(Vec::from_iter(scene.ancestors(seat).unwrap()), [body, car]);
}

#[test]
fn a_path_finds_the_first_of_a_name_or_says_where_it_ends() {
    let (mut scene, [car, _, seat, wheel, _]) = street();
    named(&mut scene, car, "wheel");
    assert_eq!(scene.find("car/body/seat"), Ok(seat));
    assert_eq!(scene.find_below(car, "wheel"), Ok(wheel));
    let error = scene.find("car/boot/seat").unwrap_err();
    assert_eq!(error.to_string(), r#"nothing is at the path "car/boot/seat": there is no "boot""#);
    assert!(scene.find("").is_err() && scene.find("seat").is_err());
}

#[test]
fn the_tree_prints_with_its_algebras() {
    let (mut scene, [.., wheel, _]) = street();
    scene.spawn_child(wheel, scaled(1.0, 2.0, 3.0)).unwrap();
    let want = "\
car (pga)
├─ body (pga)
│  └─ seat (pga)
└─ wheel (pga)
   └─ #5 (matrix)
road (pga)
";
    assert_eq!(scene.to_string(), want);
}

#[test]
fn depth_has_no_limit() {
    const DEPTH: usize = 100_000;
    let mut scene = Scene::new();
    let root = named(&mut scene, None, "link");
    let tip = (1..DEPTH).fold(root, |parent, _| named(&mut scene, parent, "link"));

    assert_eq!(scene.depth_first(root).unwrap().last(), Some((tip, DEPTH - 1)));
    assert_eq!(scene.level_order(root).unwrap().last(), Some((tip, DEPTH - 1)));
    assert_eq!(scene.find(&vec!["link"; DEPTH].join("/")), Ok(tip));
    assert_eq!(scene.transform_between(tip, None).unwrap().translation.x, DEPTH as f64);
    assert_eq!(scene.emit(tip, &()), Ok(None));
    scene.clone_subtree(root, tip).unwrap();
    assert_eq!(scene.depth_first(root).unwrap().last().unwrap().1, 2 * DEPTH - 1);
}
