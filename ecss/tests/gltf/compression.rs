//! Meshopt, Draco and instancing, which all hold less than the scene that they describe.

use crate::fixture::*;
use glam::{DVec3, Quat, Vec3};
use motorcade_ecss::{LoadErrorKind, Scene, SceneGeometry, Spawn};
use optimesh::{indexcodec, vertexcodec, vertexfilter};
use serde_json::json;
use std::sync::Arc;

const MESHOPT: &str = "/bufferViews/0/extensions/EXT_meshopt_compression";

/// A triangle whose positions and indices are in compressed views of a buffer that has no data.
pub fn with_meshopt() -> Fixture {
    let mut file = Fixture::mesh(&TRIANGLE).with("/extensionsRequired", json!(["EXT_meshopt_compression"]));
    file.primitive()["indices"] = file.accessor("SCALAR", U16, &[0_u16, 1, 2]).into();
    let (mut vertices, mut indices) = ([0; 512], [0; 64]);
    let vertex_bytes =
        vertexcodec::encode_vertex_buffer(&mut vertices, bytemuck::cast_slice(&TRIANGLE), 3, 12);
    let index_bytes = indexcodec::encode_index_buffer(&mut indices, &[0, 1, 2]);
    let streams = [(&vertices[..vertex_bytes], "ATTRIBUTES", 12), (&indices[..index_bytes], "TRIANGLES", 2)];
    for (view, (bytes, mode, stride)) in streams.into_iter().enumerate() {
        let source = file.view(bytes);
        let mut stream = file.json["bufferViews"][source].clone();
        (stream["mode"], stream["byteStride"], stream["count"]) = (mode.into(), stride.into(), 3.into());
        file.json["bufferViews"][view]["buffer"] = 1.into();
        file.json["bufferViews"][view]["extensions"] = json!({"EXT_meshopt_compression": stream});
    }
    let fallback = json!({"EXT_meshopt_compression": {"fallback": true}});
    file.push("buffers", json!({"byteLength": 44, "uri": "missing.bin", "extensions": fallback}));
    file
}

/// Adds an accessor whose view is a stream that `filter` decodes.
fn filtered<T: bytemuck::Pod>(
    file: &mut Fixture,
    shape: &str,
    component: u32,
    filter: &str,
    elements: &[T],
) -> usize {
    let (count, stride, mut bytes) = (elements.len(), size_of::<T>(), [0; 512]);
    let length = vertexcodec::encode_vertex_buffer(&mut bytes, bytemuck::cast_slice(elements), count, stride);
    let source = file.view(&bytes[..length]);
    let mut stream = file.json["bufferViews"][source].clone();
    (stream["mode"], stream["filter"]) = ("ATTRIBUTES".into(), filter.into());
    (stream["byteStride"], stream["count"]) = (stride.into(), count.into());
    let accessor = file.accessor(shape, component, elements);
    file.json["accessors"][accessor]["normalized"] = (component != F32).into();
    let view = &mut file.json["bufferViews"][source + 1];
    (view["byteStride"], view["extensions"]) = (stride.into(), json!({"KHR_meshopt_compression": stream}));
    accessor
}

const NORMAL: [f32; 4] = [0.6, 0.0, -0.8, 1.0];
const COLOUR: [f32; 4] = [0.2, 0.4, 0.8, 1.0];
const TURN: [f32; 4] = [0.0, 0.6, 0.0, 0.8];

/// A turned instance of a triangle, with data under each of meshopt's filters.
pub fn with_filters() -> Fixture {
    let (mut normal, mut color, mut turn) = ([0; 4], [0; 4], [0; 4]);
    vertexfilter::encode_filter_oct16(&mut normal, 16, &NORMAL);
    vertexfilter::encode_filter_color8(&mut color, 8, &COLOUR);
    vertexfilter::encode_filter_quat(&mut turn, 16, &TURN);
    // An exponent of −1 in the top byte, above each mantissa.
    let halves = [3_u32, 5, 7].map(|mantissa| 0xff << 24 | mantissa);

    let mut file = Fixture::mesh(&TRIANGLE);
    file.primitive()["attributes"] = json!({
        "POSITION": filtered(&mut file, "VEC3", F32, "EXPONENTIAL", &[halves; 3]),
        "NORMAL": filtered(&mut file, "VEC3", I16, "OCTAHEDRAL", &[normal; 3]),
        "COLOR_0": filtered(&mut file, "VEC4", U8, "COLOR", &[color; 3]),
    });
    let attributes = json!({"ROTATION": filtered(&mut file, "VEC4", I16, "QUATERNION", &[turn])});
    file.with("/nodes/0/extensions", json!({"EXT_mesh_gpu_instancing": {"attributes": attributes}}))
}

fn with_draco() -> Fixture {
    draco_mesh(&TRIANGLE, &[[0, 1, 2]], &draco_core::EncoderOptions::new())
}

/// A closed mesh with quantised positions, which takes more of the decoder than a triangle does.
pub fn draco_ball() -> Fixture {
    let ball = motorcade_ecss::Shape::Sphere { radius: 1.0 }.primitive(6).unwrap();
    let mut options = draco_core::EncoderOptions::new();
    options.set_attribute_int(0, "quantization_bits", 11);
    draco_mesh(bytemuck::cast_slice(&ball.positions), ball.indices.as_chunks().0, &options)
}

fn draco_mesh(points: &[[f32; 3]], faces: &[[u32; 3]], options: &draco_core::EncoderOptions) -> Fixture {
    use draco_core::*;
    let (mut mesh, mut positions) = (Mesh::new(), PointAttribute::new());
    positions.init(GeometryAttributeType::Position, 3, DataType::Float32, false, points.len());
    positions.buffer_mut().write(0, bytemuck::cast_slice(points));
    mesh.add_attribute(positions);
    faces.iter().for_each(|face| mesh.add_face(face.map(PointIndex)));
    let (mut encoder, mut bytes) = (MeshEncoder::new(), EncoderBuffer::new());
    encoder.set_mesh(mesh);
    encoder.encode(options, &mut bytes).unwrap();

    let mut file =
        Fixture::mesh(&[[9.0; 3]; 3]).with("/extensionsRequired", json!(["KHR_draco_mesh_compression"]));
    file.json["accessors"][0] = json!({"type": "VEC3", "componentType": F32, "count": points.len()});
    let stream = json!({"bufferView": file.view(bytes.data()), "attributes": {"POSITION": 0}});
    file.primitive()["extensions"] = json!({"KHR_draco_mesh_compression": stream});
    file
}

#[test]
fn each_filter_is_undone() {
    let copy = with_filters().load().nodes.pop().unwrap();
    let primitive = &copy.mesh.as_ref().unwrap().primitives[0];
    assert_eq!(primitive.positions[2], Vec3::new(1.5, 2.5, 3.5));
    assert!(primitive.normals[2].abs_diff_eq(Vec3::from_slice(&NORMAL), 1e-4));
    assert!(primitive.colors[2].abs_diff_eq(COLOUR.into(), 2.0 / 255.0));
    assert!(parts(copy.rest).1.as_quat().abs_diff_eq(Quat::from_array(TURN), 1e-4));
}

#[test]
fn data_beside_a_draco_stream_counts_only_if_the_stream_is_optional() {
    let file = with_draco().with("/accessors/0/bufferView", 0);
    assert_eq!(file.load_primitive(), with_draco().load_primitive());
    assert_eq!(file.with("/extensionsRequired", json!([])).load_primitive().positions[0], Vec3::splat(9.0));
}

#[test]
fn primitives_share_what_one_draco_stream_decodes_to() {
    let mut file = draco_ball();
    file.json["meshes"][0]["primitives"] = vec![file.primitive().clone(); 2].into();
    let mesh = file.load().nodes[0].mesh.clone().unwrap();
    assert!(Arc::ptr_eq(&mesh.primitives[0].positions, &mesh.primitives[1].positions));
    assert!(mesh.primitives[0].positions.iter().all(|point| (point.length() - 1.0).abs() < 1e-3));
}

#[test]
fn compressed_triangles_load_and_save_as_plain_ones() {
    for file in [with_meshopt(), with_draco()] {
        let (plain, warnings) = saved(&file.load());
        assert_eq!(warnings, [""; 0]);
        for primitive in [file.load_primitive(), plain.load_primitive()] {
            let mut corners =
                Vec::from_iter(primitive.indices.iter().map(|&at| primitive.positions[at as usize]));
            let first = corners.iter().position(|&corner| corner == Vec3::ZERO).unwrap();
            corners.rotate_left(first);
            assert_eq!(corners, TRIANGLE.map(Vec3::from));
        }
    }
}

#[test]
fn streams_that_break_their_rules_are_refused() {
    let with = |property: &str, value: serde_json::Value| {
        with_meshopt().with(&format!("{MESHOPT}/{property}"), value)
    };
    with("byteStride", json!(6)).refused("byteStride of 6");
    with("filter", json!("QUATERNION")).refused("Quaternion");
    with_meshopt()
        .with("/bufferViews/0/byteStride", 16)
        .refused("byteStride is 16, but its meshopt stream's is 12");
    with("byteLength", json!(5)).refused("does not hold 3 elements");
    with("byteOffset", json!(9999)).refused("bufferViews[0]");
    assert_eq!(with("count", json!(1e12)).refused("limit"), LoadErrorKind::TooLarge);

    let stream = "/meshes/0/primitives/0/extensions/KHR_draco_mesh_compression";
    with_draco().with(&format!("{stream}/attributes/POSITION"), 7).refused("no attribute 7");
    with_draco().with("/meshes/0/primitives/0/mode", 0).refused("must be triangles");
    with_draco().with("/accessors/0/type", "VEC2").refused("3 components");
    with_draco().with("/bufferViews/1/byteLength", 12).refused("KHR_draco_mesh_compression");
}

pub fn instanced() -> Fixture {
    let mut file = Fixture::mesh(&TRIANGLE).with("/nodes/0/translation", json!([0, 0, 5]));
    let translations = file.accessor("VEC3", F32, &[[10.0_f32, 0.0, 0.0], [20.0, 0.0, 0.0]]);
    let scales = file.accessor("VEC3", F32, &[[1.0_f32; 3], [2.0, 3.0, 1.0]]);
    let attributes = json!({"TRANSLATION": translations, "SCALE": scales});
    file.with("/nodes/0/extensions", json!({"EXT_mesh_gpu_instancing": {"attributes": attributes}}))
}

#[test]
fn each_instance_is_drawn_within_its_node_and_is_saved() {
    let model = instanced().load();
    assert_eq!(Vec::from_iter(model.nodes.iter().map(|node| node.is_copy)), [false, true, true]);
    for model in [saved(&model).0.load(), model] {
        let mut scene = Scene::new();
        model.spawn(&mut scene).unwrap();
        scene.update();
        let bounds = scene.bounds().unwrap().unwrap();
        assert_eq!([bounds.min, bounds.max], [DVec3::new(10.0, 0.0, 5.0), DVec3::new(22.0, 3.0, 5.0)]);
    }
    instanced().with("/accessors/2/count", 1).refused("SCALE has a count of 1 for 2");
    assert_eq!(instanced().with("/accessors/2/count", 2e7).refused("limit"), LoadErrorKind::TooLarge);
}

#[test]
fn a_clip_morphs_every_instance() {
    let mut file = instanced();
    file.primitive()["targets"] = json!([{"POSITION": 0}]);
    file.animate("weights", "LINEAR", &[0.0, 1.0], &[[0.0], [1.0]]);
    let model = file.load();
    let mut pose = model.rest_pose();
    model.clips[0].sample(0.25, &mut pose);
    assert_eq!(pose.weights, [vec![], vec![0.25], vec![0.25]]);
}

#[test]
fn instances_do_not_repeat_their_nodes_extras_and_what_they_lose_is_named() {
    let file = instanced().with("/nodes/0/extras", "oak").with("/meshes/0/name", "crown");
    let (copy, warnings) =
        saved(&file.with("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/_ID", 1).load());
    assert_eq!(["oak", "crown"].map(|word| copy.json.to_string().matches(word).count()), [1, 1]);
    assert_eq!(warnings, ["left out: custom attributes of instances (1)"]);

    let skinned = file.with("/skins", json!([{"joints": [0]}])).with("/nodes/0/skin", 0).load();
    assert_warns(&skinned.warnings, "drawn once");
}
