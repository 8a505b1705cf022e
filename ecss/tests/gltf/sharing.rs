//! Primitives that share one vertex buffer.

use crate::fixture::*;
use glam::{DAffine3, DVec3, Vec2, Vec3, Vec4};
use motorcade_ecss::{Deform, Model, Primitive};
use serde_json::json;

/// Skinned and morphed primitives that each draw 30 vertices of one buffer, last first.
pub fn strips(count: u32) -> Fixture {
    let each = |scale: f32| (0..30 * count).map(move |vertex| scale * vertex as f32);
    let mut file = Fixture::skinned(&[]);
    let joints = Vec::from_iter((0..30 * count).map(|vertex| [(vertex % 8) as u8, 0, 0, 0]));
    let attributes = json!({
        "POSITION": file.accessor("VEC3", F32, &Vec::from_iter(each(1.0).map(|x| Vec3::new(x, 1.0, 0.0)))),
        "NORMAL": file.accessor("VEC3", F32, &Vec::from_iter(each(0.1).map(|x| Vec2::from_angle(x).extend(0.0)))),
        "TEXCOORD_0": file.accessor("VEC2", F32, &Vec::from_iter(each(2.0).map(Vec2::splat))),
        "COLOR_0": file.accessor("VEC4", F32, &Vec::from_iter(each(1e-5).map(Vec4::splat))),
        "JOINTS_0": file.accessor("VEC4", U8, &joints),
        "WEIGHTS_0": file.accessor("VEC4", F32, &vec![Vec4::X; joints.len()]),
        "_ID": file.accessor("SCALAR", F32, &Vec::from_iter(each(1.0))),
    });
    let targets = json!([{"POSITION": attributes["NORMAL"], "NORMAL": attributes["POSITION"]}]);
    let strip = |strip: u32| {
        let indices = file.accessor("SCALAR", U32, &Vec::from_iter((30 * strip..30 * strip + 30).rev()));
        json!({"attributes": attributes, "targets": targets, "indices": indices})
    };
    let primitives = Vec::from_iter((0..count).map(strip));
    file.with("/meshes/0/primitives", primitives)
}

fn primitives(model: &Model) -> &[Primitive] {
    &model.nodes[0].mesh.as_ref().unwrap().primitives
}

/// All that is drawn at each corner, once it is posed.
fn corners(primitive: &Primitive) -> Vec<(DVec3, Vec3, Vec2, Vec4)> {
    let joints = Vec::from_iter((0..8).map(|joint| DAffine3::from_rotation_x(joint.into())));
    let posed = primitive.deform(&[0.5], &joints).unwrap();
    let corner =
        |at: usize| (posed.positions[at], posed.normals[at], primitive.uvs[0][at], primitive.colors[at]);
    primitive.indices.iter().map(|&index| corner(index as usize)).collect()
}

#[test]
fn each_primitive_keeps_only_its_own_vertices_and_draws_the_same() {
    let file = strips(4);
    let model = file.load();
    let (copy, _) = saved(&model);
    for at in 0..4 {
        let alone = file
            .with("/meshes/0/primitives", json!([file.json["meshes"][0]["primitives"][at]]))
            .load_primitive();
        assert_eq!((primitives(&model)[at].positions.len(), alone.positions.len()), (30, 120));
        assert_eq!(corners(&primitives(&model)[at]), corners(&alone));
        assert_eq!(corners(&primitives(&copy.load())[at]), corners(&alone));

        let ids = copy.json["meshes"][0]["primitives"][at]["attributes"]["_ID"].as_u64().unwrap();
        let wanted = Vec::from_iter((30 * at..30 * at + 30).flat_map(|id| (id as f32).to_le_bytes()));
        assert_eq!(crate::carrying::view(&copy, &copy.json["accessors"][ids as usize]), wanted);
    }
}

#[test]
fn memory_grows_with_the_file_even_if_each_primitive_has_accessors_of_its_own() {
    let shared = strips(400);
    let mut own = shared.clone();
    for at in 0..400 {
        for (name, index) in shared.json["meshes"][0]["primitives"][at]["attributes"].as_object().unwrap() {
            let accessor = own.json["accessors"][index.as_u64().unwrap() as usize].clone();
            own.json["meshes"][0]["primitives"][at]["attributes"][name] =
                own.push("accessors", accessor).into();
        }
    }
    for file in [shared, own] {
        let folder = tempfile::tempdir().unwrap();
        let (path, bytes) = (folder.path().join("model.glb"), file.glb());
        std::fs::write(&path, &bytes).unwrap();
        let used = allocation_counter::measure(|| {
            let model = Model::load(&path).unwrap();
            let posed = Vec::from_iter(
                primitives(&model).iter().map(|primitive| primitive.deform(&[1.0], &[]).unwrap()),
            );
            assert_eq!(posed.iter().map(|posed| posed.positions.len()).sum::<usize>(), 12_000);
            model.save(folder.path().join("copy.glb")).unwrap();
        });
        assert!(used.bytes_total < 30 * bytes.len() as u64, "{used:?} for {} bytes", bytes.len());
    }
}

#[test]
fn accessors_that_overlap_count_as_one_buffer() {
    let mut file = Fixture::mesh(&[TRIANGLE; 4].concat());
    let indices = file.accessor("SCALAR", U8, &[0_u8, 1, 2]);
    let from = |first: usize| {
        let tail = json!({"bufferView": 0, "byteOffset": 12 * first, "count": 12 - first, "type": "VEC3", "componentType": F32});
        json!({"attributes": {"POSITION": file.push("accessors", tail)}, "indices": indices})
    };
    let tails = [0, 3, 6].map(from);
    let model = file.with("/meshes/0/primitives", tails).load();
    assert!(primitives(&model).iter().all(|primitive| *primitive.positions == TRIANGLE.map(Vec3::from)));
}
