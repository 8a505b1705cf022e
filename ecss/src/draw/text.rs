//! The renderer that needs no GPU.

use super::Render;
use super::batch::Batch;
use super::list::{DrawList, PlacedLight};
use super::posed::mirrors;
use crate::error::SceneError;
use crate::scene::Scene;
use glam::DVec3;
use motorcade_model::{LightKind, MeshError, Topology};

/// A renderer that lists what would be drawn, one thing a line.
///
/// ```
/// use motorcade_ecss::{DrawList, Render, Scene, TextRenderer, View};
///
/// let scene = Scene::new();
/// let list = DrawList::new(&scene, &View::framing(&scene)?, [640, 480])?;
/// assert!(TextRenderer.draw(&scene, &list)?.starts_with("640x480 pixels from"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct TextRenderer;

impl Render for TextRenderer {
    type Frame = String;
    type Error = SceneError;

    fn draw(&mut self, scene: &Scene, list: &DrawList) -> Result<String, SceneError> {
        let [width, height] = list.size;
        let mut lines = vec![
            format!("{width}x{height} pixels from {}", rounded(list.view.eye())),
            format!("background {}", rounded(list.background.color.as_dvec3())),
        ];
        lines.extend(list.lights.iter().flatten().map(|light| describe_light(scene, light)));
        for batch in &list.batches {
            let Some(&first) = batch.entities.first() else { continue };
            lines.push(describe_batch(batch).map_err(|cause| scene.with_path(first, cause))?);
            for &entity in &batch.entities {
                let world = scene.world(entity)?;
                let mirrored = if mirrors(&world) { ", mirrored" } else { "" };
                lines.push(format!("  {} at {}{mirrored}", scene.label(entity), rounded(world.translation)));
            }
        }
        lines.extend(list.bones.iter().map(|bone| {
            let [from, to] = bone.joints.map(|joint| scene.label(joint));
            format!("bone from {from} to {to} at {}", rounded(bone.ends()[1]))
        }));
        Ok(lines.join("\n") + "\n")
    }
}

fn describe_light(scene: &Scene, placed: &PlacedLight) -> String {
    let (name, intensity) = (scene.label(placed.entity), placed.light.intensity);
    let (at, along) = (rounded(placed.position), rounded(placed.direction));
    match placed.light.kind {
        LightKind::Directional => format!("directional light {name}: {intensity} lux along {along}"),
        LightKind::Point => format!("point light {name}: {intensity} candela at {at}"),
        LightKind::Spot { .. } => format!("spot light {name}: {intensity} candela at {at} along {along}"),
    }
}

fn describe_batch(batch: &Batch) -> Result<String, MeshError> {
    let mut line = format!("layer {}", batch.layer.0);
    for primitive in &batch.mesh.primitives {
        primitive.validate()?;
        let count = primitive.indices.len() / primitive.topology.indices_per_shape();
        let shape = match primitive.topology {
            Topology::Points => "point",
            Topology::Lines => "line",
            Topology::Triangles => "triangle",
        };
        line += &format!(", {count} {shape}{}", if count == 1 { "" } else { "s" });
    }
    Ok(line + if batch.deformed { ", deformed:" } else { ":" })
}

/// Three decimals hide the algebras' different rounding, and adding zero takes the sign off −0.
fn rounded(vector: DVec3) -> DVec3 {
    (vector * 1e3).round() / 1e3 + 0.0
}
