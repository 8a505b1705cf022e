//! Textures, their coordinates and vertex colours: read from files, and saved from code.

use crate::fixture::*;
use glam::{Vec2, Vec3, Vec4};
use motorcade_ecss::{Alpha, Filter, Image, ImageError, Material, Model, ModelNode, Primitive};
use motorcade_ecss::{Sampler, Shader, Texture, Textures, Wrap};
use serde_json::json;
use std::sync::Arc;

fn model_of(primitive: Primitive) -> Model {
    let node = ModelNode { mesh: Some(primitive.into_mesh([1.0; 3])), ..ModelNode::default() };
    Model { nodes: vec![node], ..Model::default() }
}

fn ramp() -> Image {
    Image::from_fn(3, 2, |x, y| [x as u8, y as u8, 7, 200]).unwrap()
}

/// A triangle with every kind of texture, all of one image.
fn decorated() -> Primitive {
    let plain = Texture::new(ramp());
    let sampler = Sampler {
        wrap: [Wrap::Mirror, Wrap::Clamp],
        magnify: Filter::Nearest,
        minify: Filter::Linear,
        mipmaps: None,
    };
    let (scale, offset) = (Vec2::new(2.0, 3.0), Vec2::new(0.5, 0.25));
    let turned = Texture { sampler, uv_set: 1, scale, rotation: 0.5, offset, ..plain.clone() };
    let faint = |strength| Some(Arc::new(Texture { strength, ..plain.clone() }));
    Primitive {
        uvs: [[Vec2::X, Vec2::Y, Vec2::ONE].into(), [Vec2::NEG_X; 3].into()],
        colors: [Vec4::X, Vec4::W, Vec4::ONE].into(),
        textures: Textures {
            base_color: Some(turned.into()),
            emissive: faint(1.0),
            metallic_roughness: faint(1.0),
            normal: faint(0.5),
            occlusion: faint(0.25),
        },
        material: Material {
            metallic: 0.25,
            roughness: 0.5,
            emissive: Vec3::new(4.0, 1.0, 0.0),
            alpha: Alpha::Mask(0.125),
            ..Material::default()
        },
        ..Primitive::from_triangles(TRIANGLE, [[0, 1, 2]]).unwrap()
    }
}

#[test]
fn looks_made_in_code_come_back_from_a_file() {
    let made = decorated();
    let (file, warnings) = saved(&model_of(made.clone()));
    assert_eq!(warnings, [""; 0]);
    assert_eq!(file.json["images"].as_array().unwrap().len(), 1);
    assert_eq!(
        file.json["extensionsUsed"],
        json!(["KHR_materials_emissive_strength", "KHR_texture_transform"])
    );

    let read = file.load_primitive();
    assert_eq!((&read.uvs, &read.colors, read.material), (&made.uvs, &made.colors, made.material));
    for (read, made) in read.textures.all().into_iter().zip(made.textures.all()) {
        let (read, made) = (read.unwrap(), made.unwrap());
        assert_eq!((read.image.size(), read.image.rgba()), (Ok([3, 2]), made.image.rgba()));
        assert_eq!(&Texture { image: made.image.clone(), ..read.clone() }, made);
    }
}

#[test]
fn what_is_changed_or_taken_off_after_loading_is_saved_so() {
    let mut model = saved(&model_of(decorated())).0.load();
    let primitive = &mut Arc::make_mut(model.nodes[0].mesh.as_mut().unwrap()).primitives[0];
    primitive.textures = Textures { normal: Some(Texture::new(ramp()).into()), ..Textures::default() };
    primitive.material = Material { alpha: Alpha::Blend, emissive: Vec3::X, ..Material::default() };
    (primitive.colors, primitive.uvs) = ([].into(), [[Vec2::ONE; 3].into(), [].into()]);
    let edited = primitive.clone();

    let (file, _) = saved(&model);
    let read = file.load_primitive();
    assert_eq!((&read.uvs, &read.colors, read.material), (&edited.uvs, &edited.colors, edited.material));
    assert_eq!(read.textures.all().map(|texture| texture.is_some()), [false, false, false, true, false]);
    assert_eq!(file.json["images"].as_array().unwrap().len(), 1);
}

#[test]
fn what_cannot_be_saved_is_named() {
    for (primitive, words) in [
        (Primitive { shader: Some(Shader::new("")), ..decorated() }, "shaders"),
        (Primitive { uvs: Default::default(), ..decorated() }, "lack their coordinates"),
        (Primitive { colors: [Vec4::ONE].into(), ..decorated() }, "do not match"),
    ] {
        assert_warns(&saved(&model_of(primitive)).1, words);
    }
}

#[test]
fn a_fault_in_looks_is_a_warning() {
    let (file, _) = saved(&model_of(decorated()));
    let strong = json!({"KHR_materials_emissive_strength": {"emissiveStrength": 2}});
    for (pointer, value, words) in [
        ("/meshes/0/primitives/0/attributes/COLOR_0", json!(99), "COLOR_0: there is no accessor 99"),
        ("/meshes/0/primitives/0/attributes/TEXCOORD_1", json!(0), "TEXCOORD_1: accessors[0]: the type"),
        ("/materials/0/normalTexture/index", json!(7), "normalTexture: there is no texture 7"),
        ("/materials/0/normalTexture/texCoord", json!(2), "TEXCOORD_2"),
        ("/materials/0/alphaMode", json!("FOG"), "materials[0]: alphaMode"),
        ("/materials/0", json!({"emissiveFactor": [3e38, 0, 0], "extensions": strong}), "not finite"),
        ("/samplers/0/wrapS", json!(5), "sampler: 5"),
        ("/images/0/bufferView", json!(99), "images[0] is missing"),
    ] {
        assert_warns(&file.with(pointer, value).load().warnings, words);
    }
}

fn webp() -> Vec<u8> {
    let (pixels, mut bytes) =
        (image::RgbaImage::from_raw(3, 2, ramp().rgba().unwrap().into()).unwrap(), vec![]);
    pixels.write_with_encoder(image::codecs::webp::WebPEncoder::new_lossless(&mut bytes)).unwrap();
    bytes
}

#[test]
fn a_webp_image_is_drawn_and_saved_with_its_fallback_if_it_has_one() {
    let mut file = crate::carrying::textured();
    let image = json!({"bufferView": file.view(&webp()), "mimeType": "image/webp"});
    let extensions = json!({"EXT_texture_webp": {"source": file.push("images", image)}});
    let both = file.with("/textures/1/extensions", extensions);
    let alone = both.with("/textures/1/source", ());
    let undeclared = file.with("/textures/1/source", 1);
    for (file, images) in [(both, 2), (alone, 1), (undeclared, 1)] {
        let (copy, _) = saved(&file.load());
        for file in [&file, &copy] {
            assert_eq!(file.load_primitive().textures.base_color.unwrap().image.rgba(), ramp().rgba());
        }
        let texture = &copy.json["textures"][0];
        assert_eq!(texture["extensions"], json!({"EXT_texture_webp": {"source": images - 1}}));
        assert_eq!(crate::carrying::view(&copy, &copy.json["images"][images - 1]), webp());
        assert_eq!(texture.get("source").is_some(), images == 2);
        assert_eq!(
            copy.json.get("extensionsRequired"),
            (images == 1).then_some(&json!(["EXT_texture_webp"]))
        );
    }
}

#[test]
fn too_large_an_image_is_refused_by_its_header() {
    assert!(matches!(Image::from_fn(16_385, 1, |_, _| unreachable!()), Err(ImageError::Size { .. })));
    let mut png = vec![];
    image::GrayImage::new(16_385, 1)
        .write_with_encoder(image::codecs::png::PngEncoder::new(&mut png))
        .unwrap();
    let wide = Image::from_encoded("wide.png", png);
    let want = "wide.png exceeds the limit: an image has 1 to 16384 pixels a side";
    assert_eq!(
        [wide.size().unwrap_err(), wide.rgba().unwrap_err()].map(|error| error.to_string()),
        [want; 2]
    );
}

#[test]
fn a_material_that_breaks_the_rules_is_saved_within_them() {
    let file = Fixture::mesh(&TRIANGLE).with("/meshes/0/primitives/0/material", 0);
    let save = |material| saved(&file.with("/materials", json!([material])).load());
    let (copy, _) = save(json!({"emissiveFactor": [4, 2, 0], "pbrMetallicRoughness": {"metallicFactor": 2}}));
    assert_eq!(copy.json["materials"][0]["emissiveFactor"], json!([1.0, 0.5, 0.0]));
    let material = copy.load_primitive().material;
    assert_eq!((material.emissive, material.metallic), (Vec3::new(4.0, 2.0, 0.0), 1.0));

    let (copy, warnings) = save(json!({"name": "tin", "doubleSided": 1}));
    assert_eq!(copy.json["materials"], json!([{"name": "tin"}]));
    assert_warns(&warnings, "malformed fields of materials");
}

#[test]
fn normals_of_any_length_are_saved_as_unit_ones() {
    let normals = [4e-23, 2.0, 1e30].map(|length| length * Vec3::Z).into();
    let (file, _) = saved(&model_of(Primitive { normals, ..decorated() }));
    assert_eq!(*file.load_primitive().normals, [Vec3::Z; 3]);
}
