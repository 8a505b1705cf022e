//! Materials in the specular-glossiness model.

use crate::fixture::*;
use glam::{Vec3, Vec4};
use motorcade_ecss::{Material, Texture};
use serde_json::{Value, json};
use std::sync::Arc;

const EXTENSION: &str = "KHR_materials_pbrSpecularGlossiness";

/// Texture 0 is red and then black. Texture 1 is a rough dielectric and then glossy gold, each twice as wide.
fn with_material(given: Value) -> Fixture {
    let mut file = Fixture::mesh(&TRIANGLE);
    file.primitive()["attributes"]["TEXCOORD_0"] = file.accessor("VEC2", F32, &[[0.0_f32; 2]; 3]).into();
    file.primitive()["material"] = file.push("materials", json!({"extensions": {EXTENSION: given}})).into();
    let (rough, gold) = ([56, 56, 56, 51], [255, 200, 100, 255]);
    for pixels in [&[[200, 0, 0, 128], [0, 0, 0, 255]][..], &[rough, rough, gold, gold]] {
        let (image, mut png) =
            (image::RgbaImage::from_raw(pixels.len() as u32, 1, pixels.concat()).unwrap(), vec![]);
        image.write_with_encoder(image::codecs::png::PngEncoder::new(&mut png)).unwrap();
        let image = json!({"bufferView": file.view(&png), "mimeType": "image/png"});
        let source = file.push("images", image);
        file.push("textures", json!({"source": source}));
    }
    file.with("/extensionsUsed", json!([EXTENSION]))
}

fn textured() -> Fixture {
    with_material(json!({"diffuseTexture": {"index": 0}, "specularGlossinessTexture": {"index": 1}}))
}

fn pixels(texture: &Option<Arc<Texture>>) -> Vec<[u8; 4]> {
    texture.as_ref().unwrap().image.rgba().unwrap().as_chunks().0.to_vec()
}

#[test]
fn the_factors_scatter_and_reflect_as_much_light_after_conversion() {
    let gold = Vec3::new(1.0, 0.75, 0.25);
    for (diffuse, specular) in
        [(Vec3::ZERO, gold), (Vec3::X, Vec3::splat(0.04)), (Vec3::splat(0.5), Vec3::splat(0.3))]
    {
        let given = json!({"diffuseFactor": diffuse.extend(0.5).to_array(), "specularFactor": specular.to_array(), "glossinessFactor": 0.75});
        let Material { base_color, metallic, roughness, .. } = with_material(given).load_primitive().material;
        let (scattered, reflected) = (
            0.96 * (1.0 - metallic) * base_color.truncate(),
            Vec3::splat(0.04).lerp(base_color.truncate(), metallic),
        );
        assert!(scattered.abs_diff_eq(diffuse * (1.0 - specular.max_element()), 1e-6), "{scattered}");
        assert!(reflected.abs_diff_eq(specular, 1e-6), "{reflected}");
        assert_eq!((base_color.w, roughness), (0.5, 0.25));
    }
}

#[test]
fn a_diffuse_texture_alone_is_the_base_colour() {
    let primitive =
        with_material(json!({"diffuseTexture": {"index": 0}, "specularFactor": [0, 0, 0]})).load_primitive();
    assert_eq!((primitive.material.base_color, primitive.material.metallic), (Vec4::ONE, 0.0));
    assert_eq!(pixels(&primitive.textures.base_color)[0], [200, 0, 0, 128]);
}

#[test]
fn two_textures_are_converted_pixel_by_pixel() {
    let textures = textured().load_primitive().textures;
    let (red, gold) = ([200, 0, 0, 128], [255, 200, 100, 255]);
    assert_eq!(pixels(&textures.base_color), [red, red, gold, gold]);
    assert_eq!(pixels(&textures.metallic_roughness)[1..3], [[255, 204, 0, 255], [255, 0, 255, 255]]);

    let moved = json!({"KHR_texture_transform": {"scale": [2, 2]}});
    let unpaired =
        textured().with(&format!("/materials/0/extensions/{EXTENSION}/diffuseTexture/extensions"), moved);
    let textures = unpaired.load_primitive().textures;
    assert_eq!(pixels(&textures.base_color), [red, [0, 0, 0, 255]]);
    assert_eq!(pixels(&textures.metallic_roughness)[1..3], [[255, 204, 0, 255], [255, 0, 0, 255]]);
}

#[test]
fn the_material_is_saved_as_it_was_until_it_is_changed() {
    let file = textured().with("/extensionsRequired", json!([EXTENSION]));
    let mut model = file.load();
    let (copy, warnings) = saved(&model);
    assert_eq!((&copy.json["materials"], warnings), (&file.json["materials"], vec![]));
    assert_eq!(copy.json["extensionsRequired"], json!([EXTENSION]));

    let primitive = &mut Arc::make_mut(model.nodes[0].mesh.as_mut().unwrap()).primitives[0];
    primitive.material.roughness = 0.5;
    let changed = primitive.clone();
    let (copy, _) = saved(&model);
    assert!(!copy.json.to_string().contains(EXTENSION));
    assert_eq!(copy.load_primitive().material, changed.material);
    assert_eq!(pixels(&copy.load_primitive().textures.base_color), pixels(&changed.textures.base_color));
}
