//! The scene's own lights, background and layers.

use crate::stage::*;
use glam::{DAffine3, Vec3};
use motorcade_ecss::{
    Background, Layer, Light, LightMeter, Material, RenderSystem, Scene, Schedule, Shape, Visible,
    update_transforms,
};
use motorcade_render::{Picture, Renderer};
use std::f32::consts::PI;

/// A white wall through the origin that fills the picture, in the dark.
fn wall() -> Scene {
    let mut scene = scene_of([(scaled(9.0, 9.0, 9.0), smooth_square())]);
    let dark = spawn(&mut scene, DAffine3::IDENTITY);
    scene.insert(dark, (Background { ambient: Vec3::ZERO, ..Background::default() },)).unwrap();
    scene
}

/// Lights are placed relative to the point in the middle of pixel (50, 50).
fn lit(lights: impl IntoIterator<Item = (DAffine3, Light)>) -> Picture {
    let mut scene = wall();
    for (world, light) in lights {
        let entity = spawn(&mut scene, at(0.05, -0.05, 0.0) * world);
        scene.insert(entity, (light,)).unwrap();
    }
    from_front(&mut scene)
}

/// The wall under this many lux, whose light comes at an angle with this cosine. It is glTF's model for
/// a roughness of 1, seen head on: what is not mirrored is scattered by Lambert's law.
fn wall_under(lux: f32, cosine: f32) -> [u8; 3] {
    let mirrored = 0.04 + 0.96 * (1.0 - (0.5 + 0.5 * cosine).sqrt()).powi(5);
    grey(lux / PI * cosine * (1.0 - mirrored + mirrored / (2.0 * (1.0 + cosine))))
}

#[test]
fn a_directional_light_follows_lamberts_law_from_anywhere() {
    for angle in [0.0, 0.5, 1.2, 2.0] {
        let world = at(7.0, 0.0, -90.0) * DAffine3::from_rotation_y(angle) * scaled(3.0, 3.0, 3.0);
        let sun = Light { range: Some(0.5), ..Light::directional(0.8 * PI) };
        assert_alike(lit([(world, sun)]).pixel(20, 70), wall_under(0.8 * PI, angle.cos().max(0.0) as f32));
    }
}

#[test]
fn a_point_light_weakens_with_the_square_of_distance_and_ends_at_its_range() {
    let bulb = Light::point(8.0 * PI);
    let picture = lit([(at(0.0, 0.0, 4.0), bulb)]);
    assert_alike(picture.pixel(50, 50), wall_under(8.0 * PI / 16.0, 1.0));
    assert_alike(picture.pixel(80, 50), wall_under(8.0 * PI / 25.0, 0.8));

    let picture = lit([(at(0.0, 0.0, 4.0), Light { range: Some(5.0), ..bulb })]);
    assert_alike(picture.pixel(50, 50), wall_under(0.5 * PI * (1.0 - 0.8_f32.powi(4)), 1.0));
    assert_eq!(picture.pixel(81, 50), [0; 3]);
}

#[test]
fn a_spot_fades_between_its_two_cones() {
    let picture = lit([(at(0.0, 0.0, 4.0), Light::spot(8.0 * PI, 0.9_f32.acos(), 0.7_f32.acos()))]);
    assert_alike(picture.pixel(50, 50), wall_under(0.5 * PI, 1.0));
    // Three across and four down makes a cosine of 0.8: half way, and the fade is its square.
    assert_alike(picture.pixel(80, 50), wall_under(8.0 * PI / 25.0 * 0.25, 0.8));
    assert_eq!(picture.pixel(95, 50), [0; 3]);
}

#[test]
fn lights_stay_in_the_world_when_the_camera_turns() {
    let mut scene = wall();
    let torch = spawn(&mut scene, at(0.0, 0.0, 4.0));
    scene.insert(torch, (Light::spot(8.0 * PI, 0.1, 0.2),)).unwrap();
    let aside = DAffine3::from_rotation_y(0.8) * at(0.0, 0.0, 10.0);
    // Light and eye may swap places, but for the cosine of the light.
    let want = wall_under(0.5 * PI / 0.8_f32.cos(), 0.8_f32.cos());
    assert_alike(shoot(&mut scene, aside, FRONT, [99, 99]).pixel(49, 49), want);
}

#[test]
fn coloured_lights_add_up_to_the_limit() {
    let share = PI / Renderer::MAX_LIGHTS as f32;
    let light = |color| (DAffine3::IDENTITY, Light { color, ..Light::directional(share) });
    let lights = [light(Vec3::X), light(Vec3::Z)].into_iter().cycle().take(Renderer::MAX_LIGHTS);
    let [half, ..] = wall_under(0.5 * PI, 1.0);
    assert_alike(lit(lights).pixel(50, 50), [half, 0, half]);

    let mut scene = Scene::new();
    for _ in 0..=Renderer::MAX_LIGHTS {
        let bulb = spawn(&mut scene, DAffine3::IDENTITY);
        scene.insert(bulb, (Light::point(1.0),)).unwrap();
    }
    let view = front_view(&mut scene);
    let error = renderer().render(&scene, &view, 9, 9).unwrap_err();
    assert_eq!(error.to_string(), "257 lights are visible, and the limit is 256");
}

#[test]
fn with_its_only_light_hidden_a_scene_shows_ambient_light_and_background() {
    let mut scene = scene_of([(DAffine3::IDENTITY, smooth_square())]);
    let [sun, sky] = [(); 2].map(|()| spawn(&mut scene, DAffine3::IDENTITY));
    scene.insert(sun, (Light::directional(PI), Visible(false))).unwrap();
    scene.insert(sky, (Background { color: Vec3::Y, ambient: Vec3::splat(0.2) },)).unwrap();
    let picture = from_front(&mut scene);
    assert_alike(picture.pixel(50, 50), grey(0.2));
    assert_eq!(picture.pixel(5, 5), GREEN);
}

#[test]
fn the_render_system_draws_a_higher_layer_over_a_nearer_one() {
    let mut scene = scene_of([(at(0.0, 0.0, 5.0) * scaled(3.0, 3.0, 3.0), square(unlit(GREEN)))]);
    let behind = place(&mut scene, DAffine3::IDENTITY, &mesh(square(unlit(RED))));
    let camera = add_camera(&mut scene, at(0.0, 0.0, 10.0), FRONT);

    let mut seen = vec![];
    let render = RenderSystem::new(Renderer::new().unwrap(), camera, [100, 100], |picture, _| {
        seen.push([50, 75, 95].map(|x| picture.pixel(x, 50)));
        Ok(())
    });
    let mut schedule = Schedule::new();
    schedule.add("transforms", update_transforms).add("render", render);
    schedule.step(&mut scene, 1.0).unwrap();
    scene.insert(behind, (Layer(1),)).unwrap();
    schedule.step(&mut scene, 1.0).unwrap();
    drop(schedule);
    assert_eq!(seen, [[GREEN, GREEN, NOTHING], [RED, GREEN, NOTHING]]);
}

#[test]
fn physical_lights_are_exposed_for_and_nothing_else_changes() {
    let lights = [683.0, 1e5].map(Light::directional).into_iter();
    for light in lights.chain([Light::point(3e3), Light::point(54_351.0), Light::spot(54_351.0, 0.6, 0.7)]) {
        let matt = Material { base_color: Vec3::splat(0.5).extend(1.0), ..Material::default() };
        let unlit_alone = middle(DAffine3::IDENTITY, square(Material { unlit: true, ..matt }));
        let mut scene = scene_of([
            (DAffine3::IDENTITY, square(matt)),
            (at(0.0, 0.0, -2.0) * scaled(4.0, 4.0, 1.0), smooth_square()),
            (at(3.0, 0.0, 0.0), square(Material { unlit: true, ..matt })),
            (
                at(-3.0, 0.0, 0.0),
                square(Material {
                    emissive: 0.2 * Vec3::ONE,
                    base_color: glam::Vec4::W,
                    metallic: 1.0,
                    ..matt
                }),
            ),
        ]);
        let lamp = spawn(&mut scene, at(0.0, 0.0, 6.0));
        scene.insert(lamp, (light, Background { ambient: Vec3::ZERO, ..Background::default() })).unwrap();
        let picture = from_front(&mut scene);
        assert_alike(picture.pixel(50, 50), grey(0.49));
        assert_alike(picture.pixel(20, 50), grey(0.2));
        assert_eq!([picture.pixel(80, 50), picture.pixel(2, 2)], [unlit_alone, NOTHING]);
    }
}

#[test]
fn a_lamp_is_not_metered_at_its_own_bulb_or_at_its_neighbours() {
    let exposure = |candela, neighbours: &[f64]| {
        let ball = || Shape::Sphere { radius: 0.5 }.primitive(8).unwrap();
        let others = [5.0, 6.0, 7.0].into_iter().chain(neighbours.iter().copied());
        let mut scene = scene_of(others.map(|x| (at(x, 0.0, 0.0), ball())));
        let bulb = place(&mut scene, scaled(0.1, 0.1, 0.1), &mesh(ball()));
        scene.insert(bulb, (Light::point(candela),)).unwrap();
        scene.update();
        LightMeter::default().exposure(&scene).unwrap()
    };
    assert_eq!(exposure(220.0, &[1.0, -1.0, 1.5]), 1.0);
    let nearest = 5e4 * exposure(5e4, &[]) / (4.5 * 4.5);
    assert!((nearest - PI).abs() < 0.1, "{nearest} lux");
}

#[test]
fn a_given_exposure_overrules_the_meter() {
    let mut scene = wall();
    let sun = spawn(&mut scene, DAffine3::IDENTITY);
    scene.insert(sun, (Light::directional(1000.0),)).unwrap();
    let (view, mut renderer) = (front_view(&mut scene), Renderer::on(renderer().gpu().clone()).unwrap());
    for (exposure, lux) in [(Some(1e-3), 1.0), (None, PI), (Some(f32::NAN), PI)] {
        renderer.set_exposure(exposure);
        assert_alike(renderer.render(&scene, &view, 9, 9).unwrap().pixel(4, 4), wall_under(lux, 1.0));
    }
}

#[test]
fn a_lamp_with_no_direction_is_left_out_with_a_warning() {
    for light in [Light::directional(2.0), Light::spot(20.0, 0.2, 0.4)] {
        let above = at(0.0, 0.0, 4.0);
        assert_eq!(lit([(above * scaled(1.0, 1.0, 0.0), light)]), lit([(above, light)]));

        let mut scene = wall();
        let lamp = spawn(&mut scene, above * scaled(0.0, 0.0, 0.0));
        scene.insert(lamp, (light,)).unwrap();
        let (view, mut renderer) = (front_view(&mut scene), renderer());
        assert_eq!(renderer.render(&scene, &view, 9, 9).unwrap().pixel(4, 4), [0; 3]);
        assert!(renderer.take_warnings().iter().any(|warning| warning.contains("scaled to nothing")));
    }
}
