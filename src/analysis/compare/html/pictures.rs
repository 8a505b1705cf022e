//! One moment of the scene, drawn in each algebra and with each skinning method.

use super::HtmlReport;
use super::parts::clip_name;
use crate::analysis::compare::Report;
use crate::analysis::pose::{Moment, Posed};
use crate::ecss::{AlgebraSystem, SceneDrawing, SceneSkinning, View};
use crate::ga::Algebra;
use crate::motion::{HeatMap, Skinning};
use crate::render::{Picture, Renderer};
use crate::text::count;
use base64::prelude::{BASE64_STANDARD, Engine};
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder, ImageResult};
use maud::{Markup, html};
use std::error::Error;

const SIDE: u32 = 360;

/// A pixel has changed if a channel has by more than this, of 255.
const VISIBLE_CHANGE: u8 = 2;

pub(super) fn draw(&HtmlReport { report, model, .. }: &HtmlReport) -> Result<Markup, Box<dyn Error>> {
    if model.nodes.iter().all(|node| node.mesh.is_none()) {
        return Err("the scene has no meshes".into());
    }
    let mut renderer = Renderer::new()?;
    // They would draw the scene twice more for each picture, and tell nothing more about an algebra.
    renderer.set_shadows(false);
    let moment = telling_moment(report);
    let mut posed = Posed::new(model, Algebra::Matrix.system(report.precision), moment)?;
    let view = View::framing(&posed.scene)?;

    let (mut algebras, mut first) = (vec![], None);
    for algebra in Algebra::ALL {
        posed.scene.set_system(algebra.system(report.precision));
        let picture = renderer.render(&posed.scene, &view, SIDE, SIDE)?;
        let changed =
            first.as_ref().map(|first| format!(": {}", count(changed_pixels(first, &picture), "pixel")));
        algebras.push(labelled(&picture, &format!("{algebra}{}", changed.unwrap_or_default()))?);
        first.get_or_insert(picture);
    }
    // Heat maps are made on the CPU, so a scene too large to measure whole gets none.
    let mut methods = vec![];
    if report.skinning.as_ref().is_some_and(|section| section.measured_meshes == section.meshes) {
        posed.scene.set_heat_map(Some(HeatMap::against(Skinning::linear())));
        for method in Skinning::all() {
            posed.scene.set_skinning(method.clone());
            methods.push(labelled(&renderer.render(&posed.scene, &view, SIDE, SIDE)?, method.name())?);
        }
    }

    let when = moment.map_or("at rest".into(), |Moment { clip, time }| {
        format!("at {time:.2} s of {}", clip_name(model, clip))
    });
    Ok(html! {
        p { "The scene " (when) ", drawn by " (renderer.adapter()) "." }
        @for warning in renderer.take_warnings() { p.warning { "Warning: " (warning) } }
        figure {
            div.pictures { @for picture in algebras { (picture) } }
            figcaption {
                "Composed in each algebra, with how many of the " (SIDE) " × " (SIDE)
                " pixels differ from the first picture's by more than " (VISIBLE_CHANGE) " in 255."
            }
        }
        @if !methods.is_empty() {
            figure {
                div.pictures { @for picture in methods { (picture) } }
                figcaption {
                    "Each skinning method, coloured by its distance from linear skinning: "
                    "blue for none, and yellow for 2% of the mesh's size or more."
                }
            }
        }
    })
}

/// Where the skinning methods differ most, or else the middle of the comparison.
fn telling_moment(report: &Report) -> Option<Moment> {
    let middle = || report.moments.get(report.moments.len() / 2).copied().flatten();
    report.skinning.as_ref().map_or_else(middle, |section| section.furthest_at)
}

fn changed_pixels(a: &Picture, b: &Picture) -> usize {
    let changed =
        |(a, b): &(&[u8; 3], &[u8; 3])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > VISIBLE_CHANGE);
    a.pixels().iter().zip(b.pixels()).filter(changed).count()
}

fn labelled(picture: &Picture, label: &str) -> ImageResult<Markup> {
    let mut png = vec![];
    PngEncoder::new(&mut png).write_image(
        picture.pixels().as_flattened(),
        SIDE,
        SIDE,
        ExtendedColorType::Rgb8,
    )?;
    Ok(
        html! { div { img src={ "data:image/png;base64," (BASE64_STANDARD.encode(png)) } alt=(label); (label) } },
    )
}
