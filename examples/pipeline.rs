//! One vertex on its way through local, world, view, clip and screen space.
//!
//! The picture is taken from the side. It shows the axes of the gem, the world and the camera, and the
//! ray from the vertex to the eye, which crosses the camera's screen at the vertex's pixel.
//!
//! `cargo run --example pipeline -- --png pipeline.png`

mod common;

use anyhow::Context;
use motorcade::ga::pga::Motor;
use motorcade::prelude::*;

const SCREEN_PIXELS: [u32; 2] = [640, 480];
const FIELD_OF_VIEW: f64 = 0.65;
/// How far in front of the eye the screen is drawn.
const SCREEN_DISTANCE: f64 = 2.6;
const GEM_RADIUS: f32 = 1.2;
const VERTEX: DVec3 = DVec3::new(0.0, GEM_RADIUS as f64, 0.0);
const YELLOW: [f32; 3] = [1.0, 0.75, 0.05];

fn main() -> anyhow::Result<()> {
    let mut scene = Scene::new();
    let pose = Motor::from_translation([-2.4, 1.9, 0.0]) * Motor::from_axis_angle([1.0, 1.0, 0.3], 0.6);
    let gem = scene.spawn(pose)?;
    let octahedron = Shape::Sphere { radius: GEM_RADIUS }.primitive(4)?.with_crease_angle(0.0)?;
    scene.insert(gem, (octahedron.clone().into_mesh([0.1, 0.55, 0.7]),))?;
    let camera = scene.spawn(Motor::from_translation([3.5, 1.9, 0.0]))?;
    scene.insert(camera, (Camera::perspective(FIELD_OF_VIEW as f32),))?;
    scene.look_at(camera, DVec3::new(-2.4, 1.9, 0.2), DVec3::Y)?;
    scene.update();

    // The pipeline is three matrices, and then a division by w. Each matrix is printed row by row.
    let view = View::from_camera(&scene, camera)?;
    println!("world from local  {:.2}", Matrix::from(scene.world(gem)?));
    println!("view from world   {:.2}", Matrix::from(view.view_from_world()));
    println!("clip from view    {:.2}", view.clip_from_view(SCREEN_PIXELS).transpose());
    print!("\n{}", scene.trace(gem, VERTEX, &view, SCREEN_PIXELS)?);

    add_diagram(&mut scene, gem, &octahedron, camera)?;
    let onlooker = scene.spawn(Motor::from_translation([8.0, 3.0, 8.5]))?;
    scene.insert(onlooker, (Camera::perspective(0.38),))?;
    scene.look_at(onlooker, DVec3::new(0.9, 1.65, 0.0), DVec3::Y)?;
    common::run(&mut scene, &mut Schedule::new(), onlooker, 1)
}

fn add_diagram(scene: &mut Scene, gem: Entity, faces: &Primitive, camera: Entity) -> anyhow::Result<()> {
    let view = View::from_camera(scene, camera)?;
    let project = |vertex: DVec3| {
        let pixel = scene.trace(gem, vertex, &view, SCREEN_PIXELS)?.screen.context("the gem is clipped")?;
        anyhow::Ok(on_screen(pixel.x, pixel.y))
    };
    let image: Vec<_> = faces.positions.iter().map(|at| project(at.as_dvec3())).collect::<Result<_, _>>()?;
    let vertex_image = project(VERTEX)?;
    let vertex_in_view = scene.trace(gem, VERTEX, &view, SCREEN_PIXELS)?.view;
    let world = scene.spawn(Motor::<f64>::identity())?;

    // A rod with round ends, which is a dot if they coincide.
    let mut rod = |space: Entity, from: DVec3, to: DVec3, radius: f32, color: [f32; 3]| {
        let along = DQuat::from_rotation_arc(DVec3::Y, (to - from).normalize_or(DVec3::Y));
        let pose = Motor::from_translation(from.midpoint(to)) * Motor::from_rotation(along);
        let (entity, height) = (scene.spawn_child(space, pose)?, from.distance(to) as f32);
        let shape = if height > 0.0 { Shape::Capsule { radius, height } } else { Shape::Sphere { radius } };
        scene.insert(entity, (shape.mesh(color)?,))
    };
    rod(camera, vertex_in_view, DVec3::ZERO, 0.014, YELLOW)?;
    rod(camera, vertex_in_view, vertex_in_view, 0.08, YELLOW)?;
    rod(camera, vertex_image, vertex_image, 0.06, YELLOW)?;
    for &[a, b, c] in faces.indices.as_chunks().0 {
        for (from, to) in [(a, b), (b, c), (c, a)] {
            rod(camera, image[from as usize], image[to as usize], 0.01, [0.2, 0.8, 1.0])?;
        }
    }
    let [width, height] = SCREEN_PIXELS.map(f64::from);
    let corners = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)].map(|(x, y)| on_screen(x, y));
    for (side, &corner) in corners.iter().enumerate() {
        rod(camera, corner, corners[(side + 1) % 4], 0.02, [0.9; 3])?;
        rod(camera, corner, DVec3::ZERO, 0.008, [0.5; 3])?;
    }
    for (space, length) in [(gem, 1.55), (world, 0.6), (camera, 0.6)] {
        for axis in DVec3::AXES {
            // Red for x, green for y and blue for z.
            let color = axis.as_vec3() * 0.9 + 0.1;
            rod(space, DVec3::ZERO, axis * length, 0.025, color.into())?;
        }
    }
    Ok(())
}

/// Where a pixel lies on the drawn screen, in the camera's space.
fn on_screen(x: f64, y: f64) -> DVec3 {
    let [width, height] = SCREEN_PIXELS.map(f64::from);
    let pixel_size = 2.0 * (FIELD_OF_VIEW / 2.0).tan() / height;
    DVec3::new((x - width / 2.0) * pixel_size, (height / 2.0 - y) * pixel_size, -1.0) * SCREEN_DISTANCE
}
