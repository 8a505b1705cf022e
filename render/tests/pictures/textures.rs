//! Images on surfaces.

use crate::stage::*;
use glam::{DAffine3, Vec2, Vec3};
use image::{ImageFormat, RgbImage};
use motorcade_ecss::{
    Background, Filter, Image, Light, Material, Primitive, Sampler, Texture, Textures, Wrap,
};
use motorcade_render::RenderError;
use std::f32::consts::FRAC_PI_2;
use std::io::Cursor;
use std::sync::Arc;

const HOME: DAffine3 = DAffine3::IDENTITY;

/// An image stands upright on a square with these coordinates.
const UPRIGHT: [Vec2; 4] = [Vec2::Y, Vec2::ONE, Vec2::X, Vec2::ZERO];

fn quadrants() -> Texture {
    let color = |x: u32, y: u32| [RED, GREEN, BLUE, WHITE][(2 * y + x) as usize];
    let image = Image::from_fn(2, 2, |x, y| [color(x, y)[0], color(x, y)[1], color(x, y)[2], 255]).unwrap();
    Texture { sampler: Sampler { magnify: Filter::Nearest, ..Sampler::default() }, ..Texture::new(image) }
}

fn plain(texel: [u8; 4]) -> Option<Arc<Texture>> {
    Some(Texture::new(Image::from_fn(1, 1, |_, _| texel).unwrap()).into())
}

fn poster(texture: Texture) -> Primitive {
    let textures = Textures { base_color: Some(texture.into()), ..Textures::default() };
    let uvs = [UPRIGHT.into(), UPRIGHT.map(|uv| 1.0 - uv).into()];
    Primitive { uvs, textures, ..square(unlit(WHITE)) }
}

/// The colours of a poster's top left, top right, bottom left and bottom right.
fn corners(texture: Texture) -> [[u8; 3]; 4] {
    let picture = from_front(&mut scene_of([(HOME, poster(texture))]));
    [(45, 45), (55, 45), (45, 55), (55, 55)].map(|(x, y)| picture.pixel(x, y))
}

#[test]
fn an_image_follows_its_set_of_coordinates_and_its_transform() {
    assert_eq!(corners(quadrants()), [RED, GREEN, BLUE, WHITE]);
    assert_eq!(corners(Texture { uv_set: 1, ..quadrants() }), [WHITE, BLUE, GREEN, RED]);
    let zoomed = Texture { scale: Vec2::new(0.5, 1.0), offset: Vec2::new(0.5, 0.0), ..quadrants() };
    assert_eq!(corners(zoomed), [GREEN, GREEN, WHITE, WHITE]);
    // Turning the coordinates anticlockwise turns the image clockwise.
    let turned = Texture { rotation: FRAC_PI_2, offset: Vec2::Y, ..quadrants() };
    assert_eq!(corners(turned), [BLUE, RED, WHITE, GREEN]);
}

#[test]
fn beyond_its_edge_an_image_repeats_mirrors_or_clamps() {
    for (wrap, want) in
        [(Wrap::Repeat, [RED, GREEN]), (Wrap::Mirror, [GREEN, RED]), (Wrap::Clamp, [GREEN; 2])]
    {
        let sampler = Sampler { wrap: [wrap, Wrap::Repeat], ..quadrants().sampler };
        assert_eq!(corners(Texture { sampler, offset: Vec2::ONE, ..quadrants() })[..2], want);
    }
}

#[test]
fn mipmaps_average_fine_detail_in_linear_light() {
    let stripes =
        Texture::new(Image::from_fn(256, 256, |x, _| [if x % 4 == 0 { 255 } else { 0 }; 4]).unwrap());
    corners(stripes.clone()).into_iter().for_each(|pixel| assert_alike(pixel, grey(0.25)));
    let sampler = Sampler { minify: Filter::Nearest, mipmaps: None, ..Sampler::default() };
    assert!(corners(Texture { sampler, ..stripes }).iter().all(|pixel| [[0; 3], WHITE].contains(pixel)));
}

#[test]
fn mipmaps_stay_upright() {
    let halves = Image::from_fn(250, 250, |x, y| [255 * u8::from(x < 125), 255 * u8::from(y < 125), 0, 255]);
    assert_eq!(corners(Texture::new(halves.unwrap())), [[255, 255, 0], GREEN, RED, [0; 3]]);
}

#[test]
fn png_and_jpeg_files_keep_their_srgb_values() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg] {
        let mut file = Cursor::new(vec![]);
        RgbImage::from_pixel(9, 5, [200, 100, 50].into()).write_to(&mut file, format).unwrap();
        assert_alike(
            corners(Texture::new(Image::from_encoded("paint", file.into_inner())))[0],
            [200, 100, 50],
        );
    }
}

/// The middle of a textured square under a slanting sun and some ambient light.
fn lit(world: DAffine3, material: Material, normal: Vec3, textures: Textures) -> [u8; 3] {
    let uvs = [UPRIGHT.into(), [].into()];
    let primitive = Primitive { uvs, textures, normals: [normal; 4].into(), ..square(material) };
    let mut scene = scene_of([(world, primitive)]);
    let sun = spawn(&mut scene, DAffine3::from_rotation_y(0.6) * DAffine3::from_rotation_x(-0.3));
    scene
        .insert(
            sun,
            (Light::directional(1.5), Background { ambient: Vec3::splat(0.2), ..Default::default() }),
        )
        .unwrap();
    from_front(&mut scene).pixel(50, 50)
}

#[test]
fn emissive_metal_and_roughness_textures_multiply_their_factors() {
    let full = Material { metallic: 1.0, emissive: Vec3::new(0.5, 0.25, 0.0), ..Material::default() };
    let (emissive, metallic_roughness) = (plain([188, 0, 255, 255]), plain([0, 153, 51, 255]));
    let textured = lit(HOME, full, Vec3::Z, Textures { emissive, metallic_roughness, ..Textures::default() });
    let same = Material { metallic: 0.2, roughness: 0.6, emissive: 0.25 * Vec3::X, ..full };
    assert_alike(textured, lit(HOME, same, Vec3::Z, Textures::default()));
    assert!(textured[0] > textured[1] + 20);
}

#[test]
fn occlusion_takes_away_only_ambient_light() {
    let textures = Textures { occlusion: plain([0, 255, 255, 255]), ..Textures::default() };
    let sunlight = 1.5 / std::f32::consts::PI * 0.6_f32.cos() * 0.3_f32.cos() * 0.971;
    assert_alike(lit(HOME, Material::default(), Vec3::Z, textures), grey(sunlight));
}

#[test]
fn a_normal_texture_tilts_as_normals_do_on_either_side_and_in_a_mirror() {
    let material = Material { double_sided: true, ..Material::default() };
    for texel in [[200, 128, 230, 255], [128, 200, 230, 255]] {
        let tilted = (Vec3::from([0, 1, 2].map(|axis| f32::from(texel[axis]))) / 127.5 - 1.0).normalize();
        for world in
            [HOME, scaled(-1.0, 1.0, 1.0), DAffine3::from_rotation_y(3.0), DAffine3::from_rotation_z(1.0)]
        {
            let mapped =
                lit(world, material, Vec3::Z, Textures { normal: plain(texel), ..Textures::default() });
            assert_alike(mapped, lit(world, material, tilted, Textures::default()));
        }
    }
}

#[test]
fn a_broken_image_is_warned_of_once_and_too_large_a_one_is_refused() {
    let poster_of = |bytes: &[u8]| {
        let mut scene = scene_of([(HOME, poster(Texture::new(Image::from_encoded("moss.png", bytes))))]);
        (front_view(&mut scene), scene)
    };
    let mut png = Cursor::new(vec![]);
    RgbImage::new(16_385, 1).write_to(&mut png, ImageFormat::Png).unwrap();
    let mut renderer = renderer();
    for bytes in [&b"text"[..], &png.get_ref()[..20]] {
        let (view, scene) = poster_of(bytes);
        for warnings in [1, 0] {
            assert_eq!(renderer.render(&scene, &view, 20, 20).unwrap().pixel(10, 10), WHITE);
            let said = renderer.take_warnings();
            assert!(
                said.len() == warnings && said.iter().all(|said| said.starts_with("moss.png is broken")),
                "{said:?}"
            );
        }
    }
    let (view, scene) = poster_of(png.get_ref());
    assert!(matches!(renderer.render(&scene, &view, 9, 9), Err(RenderError::Image(_))));
}
