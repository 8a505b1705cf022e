//! The inspector's controls for a node graph.

use crate::bench::{Bench, assert_near};
use glam::DVec3;
use motorcade_ecss::graph::{Graph, nodes, update_graphs};
use motorcade_ecss::{Clock, Mesh, Scene};
use motorcade_viewer::Viewer;
use motorcade_viewer::egui::{Key, ViewportEvent, ViewportId};
use std::sync::Arc;

const ROW: &str = "graph/row";

fn row_of_boxes() -> Scene {
    let (mut scene, mut graph) = (Scene::new(), Graph::new());
    let row = graph.object(None, "row").unwrap();
    let count = graph.parameter(row, "boxes", 2).unwrap();
    let block = graph.add(row, nodes::cuboid(), (0.123456,)).unwrap();
    let blocks = graph.add(row, nodes::copy_along(), (block, DVec3::X, count)).unwrap();
    graph.connect(blocks, row.mesh).unwrap();
    graph.spawn(&mut scene).unwrap();
    update_graphs(&mut scene, Clock::default()).unwrap();
    scene
}

fn mesh(bench: &Bench) -> Arc<Mesh> {
    Arc::clone(&bench.viewer().scene().components().get::<&Arc<Mesh>>(bench.entity(ROW)).unwrap())
}

#[test]
fn unconnected_ports_are_live_controls() {
    let mut scene = row_of_boxes();
    let mut bench = Bench::new(Viewer::new(&mut scene));
    assert!(!bench.shows("Ports"));
    bench.click("row");
    assert!(bench.shows("cuboid.size") && !bench.shows("copy_along.count"));

    bench.set_number("boxes value", 5.0);
    assert_eq!(mesh(&bench).primitives[0].indices.len(), 5 * 36);
    bench.set_number("copy_along.step move y", 2.0);
    assert!(mesh(&bench).primitives[0].positions.iter().any(|position| position.y > 8.0));
    bench.set_number("row.transform move z", 3.0);
    assert_near(bench.world(ROW).translation, [0.0, 0.0, 3.0], 1e-6);
}

#[test]
fn a_value_that_breaks_the_graph_is_refused_and_a_look_changes_nothing() {
    let mut scene = row_of_boxes();
    let mut bench = Bench::new(Viewer::new(&mut scene));
    bench.click("row");
    let before = mesh(&bench);
    bench.click("cuboid.size x");
    bench.press(Key::Enter);
    assert!(Arc::ptr_eq(&before, &mesh(&bench)));

    bench.set_number("cuboid.size x", -1.0);
    assert!(bench.shows("size must be positive"));
    assert_eq!((bench.number("cuboid.size x"), mesh(&bench)), (0.123, before));
}

#[test]
fn closing_asks_first_only_if_a_port_was_changed() {
    for (size, asks) in [(-1.0, false), (2.0, true)] {
        let mut scene = row_of_boxes();
        let mut bench = Bench::new(Viewer::new(&mut scene));
        bench.click("row");
        bench.set_number("cuboid.size x", size);
        bench.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
        bench.settle();
        assert_eq!(bench.shows("Close without saving"), asks);
    }
}

#[test]
fn undo_and_redo_take_ports_and_transforms_in_turn() {
    let mut scene = row_of_boxes();
    let mut bench = Bench::new(Viewer::new(&mut scene));
    bench.click("row");
    bench.set_number("boxes value", 5.0);
    bench.set_number("quat tx", 4.0);
    bench.set_number("boxes value", 3.0);
    let steps = [("Undo", 5, 4.0), ("Undo", 5, 0.0), ("Undo", 2, 0.0), ("Redo", 5, 0.0), ("Redo", 5, 4.0)];
    for (button, boxes, x) in steps {
        bench.click(button);
        assert_eq!(
            (mesh(&bench).primitives[0].indices.len(), bench.world(ROW).translation.x),
            (boxes * 36, x)
        );
    }
}
