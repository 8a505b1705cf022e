//! Loading and saving glTF, beside the `gltf` crate.

#[path = "hierarchy/forest.rs"]
#[expect(dead_code, reason = "only crowds are saved")]
mod forest;
#[path = "support/mod.rs"]
mod support;

use motorcade::ecss::Spawn;
use motorcade::ecss::{Model, Scene, Shape, ToModel, TransformSystem};
use motorcade::ga::{Matrix, Transform};
use std::hint::black_box;
use std::path::Path;
use support::Table;

/// Parses and validates the document, and copies out what each mesh's accessors hold.
fn load_with_peer(path: &Path) {
    let file = gltf::Gltf::open(path).unwrap();
    for primitive in file.meshes().flat_map(|mesh| mesh.primitives()) {
        let reader = primitive.reader(|_| file.blob.as_deref());
        black_box(Vec::from_iter(reader.read_positions().unwrap()));
        black_box(Vec::from_iter(reader.read_normals().unwrap()));
        black_box(reader.read_tex_coords(0).map(|coordinates| Vec::from_iter(coordinates.into_f32())));
        black_box(Vec::from_iter(reader.read_indices().unwrap().into_u32()));
    }
}

fn time(table: &mut Table, name: &str, items: usize, model: &Model) {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("scene.glb");
    model.save(path).unwrap();
    let mut job = table.job(name, items);
    job.time("gltf", || || load_with_peer(path));
    job.time("load", || || drop(black_box(Model::load(path).unwrap())));
    job.time("spawn", || || drop(black_box(model.spawn(&mut Scene::new()).unwrap())));
    job.time("save", || || drop(model.save(path).unwrap()));
}

fn main() {
    let mut table = Table::new();
    for (name, characters) in [("10k nodes", 154), ("100k nodes", 1540)] {
        let (scene, _) = forest::build(&forest::crowd(characters), TransformSystem::default());
        // As another program would save them, with no record of their representation.
        let mut model = scene.to_model().unwrap();
        model.nodes.iter_mut().for_each(|node| node.written = None);
        time(&mut table, name, scene.len(), &model);
    }
    for (name, segments) in [("100k vertices", 446), ("1M vertices", 1414)] {
        let ball = Shape::Sphere { radius: 1.0 }.primitive(segments).unwrap();
        let (vertices, mut scene) = (ball.positions.len(), Scene::new());
        let mesh = std::sync::Arc::new(motorcade::ecss::Mesh { primitives: vec![ball] });
        scene.spawn_with(None, Matrix::<f32>::identity(), (mesh,)).unwrap();
        time(&mut table, name, vertices, &scene.to_model().unwrap());
    }
    table.print("node or vertex");
}
