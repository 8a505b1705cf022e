//! The layouts and types of stored numbers.

use crate::fixture::*;
use bytemuck::Pod;
use glam::Vec3;
use serde_json::json;

fn point<T: Pod>(component: u32, normalized: bool, stored: [T; 3]) -> [f32; 3] {
    let mut file = Fixture::mesh(&TRIANGLE);
    let accessor = file.accessor("VEC3", component, &[stored; 3]);
    file.json["accessors"][accessor]["normalized"] = normalized.into();
    file.primitive()["attributes"]["POSITION"] = accessor.into();
    file.load_primitive().positions[2].to_array()
}

#[test]
fn integers_are_read_plain_or_normalised() {
    assert_eq!(point(I8, true, [-128i8, -127, 127]), [-1.0, -1.0, 1.0]);
    assert_eq!(point(U8, true, [0u8, 51, 255]), [0.0, 0.2, 1.0]);
    assert_eq!(point(I16, true, [-32768i16, 0, 32767]), [-1.0, 0.0, 1.0]);
    assert_eq!(point(U16, true, [0u16, 13107, 65535]), [0.0, 0.2, 1.0]);
    assert_eq!(point(I16, false, [-300i16, 0, 7]), [-300.0, 0.0, 7.0]);
}

#[test]
fn interleaved_attributes_are_told_apart() {
    let mut file = Fixture::mesh(&TRIANGLE);
    let view = file.view(&TRIANGLE.map(|position| [[0.0, 0.0, 1.0], position]));
    file.json["bufferViews"][view]["byteStride"] = 24.into();
    for (name, offset) in [("NORMAL", 0), ("POSITION", 12)] {
        let accessor = json!({"bufferView": view, "byteOffset": offset, "type": "VEC3", "componentType": F32, "count": 3});
        file.primitive()["attributes"][name] = file.push("accessors", accessor).into();
    }
    let primitive = file.load_primitive();
    assert_eq!(*primitive.positions, TRIANGLE.map(Vec3::from));
    assert_eq!(*primitive.normals, [Vec3::Z; 3]);
}

fn sparse(index: u16) -> Fixture {
    let mut file = Fixture::mesh(&TRIANGLE);
    let indices = json!({"bufferView": file.view(&[99, index]), "byteOffset": 2, "componentType": U16});
    let values = json!({"bufferView": file.view(&[7.0f32; 3])});
    file.with("/accessors/0/sparse", json!({"count": 1, "indices": indices, "values": values}))
}

#[test]
fn sparse_elements_replace_stored_ones_or_zeros() {
    assert_eq!(*sparse(1).load_primitive().positions, [Vec3::ZERO, Vec3::splat(7.0), Vec3::Y]);
    let over_zeros = sparse(2).with("/accessors/0/bufferView", ());
    assert_eq!(*over_zeros.load_primitive().positions, [Vec3::ZERO, Vec3::ZERO, Vec3::splat(7.0)]);
}

#[test]
fn bad_sparse_data_is_refused() {
    sparse(3).refused("sparse: index 3 is out of range");
    sparse(0).with("/accessors/0/sparse/count", 2).refused("sparse: indices: a count of 2");
    sparse(0).with("/accessors/0/sparse/count", 4).refused("more than the accessor's 3");
    sparse(0).with("/accessors/0/sparse/indices/componentType", F32).refused("indices must be one of");
}

#[test]
fn an_accessor_that_does_not_fit_is_refused() {
    let file = Fixture::mesh(&TRIANGLE);
    for (pointer, value, words) in [
        ("/accessors/0/count", json!(0), "accessors[0]: the count is 0"),
        ("/accessors/0/count", json!(6), "ends at byte 72, but the buffer view's length is 36"),
        ("/accessors/0/byteOffset", json!(u64::MAX), "buffer view's length"),
        ("/accessors/0/type", json!("VEC2"), "the type is Vec2, but Vec3 is needed"),
        ("/accessors/0/componentType", json!(5124), "accessors[0].componentType: 5124"),
        ("/accessors/0/bufferView", json!(9), "no buffer view 9"),
        ("/bufferViews/0/buffer", json!(9), "no buffer 9"),
        ("/bufferViews/0/byteOffset", json!(u64::MAX), "its buffer's length is 36"),
        ("/bufferViews/0/byteStride", json!(4), "byteStride of 4"),
        ("/buffers/0/byteLength", json!(32), "its buffer's length is 32"),
        ("/buffers/0/byteLength", json!(40), "truncated"),
    ] {
        file.with(pointer, value).refused(words);
    }
}

#[test]
fn stored_numbers_must_be_finite() {
    for number in [f32::NAN, f32::INFINITY] {
        Fixture::mesh(&[[0.0, 0.0, number]; 3]).refused("finite");
    }
}

#[test]
fn sparse_data_is_packed_whatever_stride_its_view_states() {
    let mut file = Fixture::mesh(&[[7.0; 3]; 3]);
    let indices = json!({"bufferView": file.view(&[0_u8, 1, 2]), "componentType": U8});
    let values = json!({"bufferView": file.view(&TRIANGLE)});
    let file = file.with("/accessors/0/sparse", json!({"count": 3, "indices": indices, "values": values}));
    let positions = file.with("/bufferViews/2/byteStride", 16).load_primitive().positions;
    assert_eq!(*positions, TRIANGLE.map(glam::Vec3::from));
}
