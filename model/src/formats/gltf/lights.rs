//! Lights, as `KHR_lights_punctual` defines them. A pose is right without them, so a fault is only a warning.

use super::document::{LightType, Spot};
use super::json::{Finite, Raw, finite_array, number_or};
use super::{document, json};
use crate::formats::append;
use crate::formats::error::{Result, require};
use crate::light::{Light, LightKind};
use glam::Vec3;
use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

pub const EXTENSION: &str = "KHR_lights_punctual";

const RULES: &str =
    "a light's colour, intensity and range cannot be negative, and a cone needs 0 ≤ inner < outer ≤ π/2";

/// The lights with what the file says of each, and the place among them of each of the file's.
pub fn read(
    stored: &[Raw],
    warnings: &mut Vec<String>,
) -> (Vec<(Light, document::Light)>, Vec<Option<usize>>) {
    let mut lights = Vec::new();
    let read = |(index, text): (usize, &Raw)| {
        let read = json::parse(text.get()).and_then(|stored| {
            let given = as_given(&stored);
            let light = repaired(given);
            require!(light.is_valid(), "its colour times its intensity is not finite in f32");
            warnings.extend((light != given).then(|| format!("repaired: lights[{index}]: {RULES}")));
            Ok(append(&mut lights, (light, stored)))
        });
        read.map_err(|fault| warnings.push(format!("left out: lights[{index}]: {}", fault.cause))).ok()
    };
    let slots = stored.iter().enumerate().map(read).collect();
    (lights, slots)
}

fn as_given(source: &document::Light) -> Light {
    let kind = match source.kind {
        LightType::Directional => LightKind::Directional,
        LightType::Point => LightKind::Point,
        LightType::Spot => {
            let spot = source.spot.as_ref();
            let outer_angle = number_or(spot.and_then(|spot| spot.outer_cone_angle), FRAC_PI_4);
            let inner_angle = number_or(spot.and_then(|spot| spot.inner_cone_angle), 0.0);
            // Exporters write equal angles for a hard edge.
            let sharp = inner_angle == outer_angle;
            LightKind::Spot {
                inner_angle: if sharp { outer_angle.next_down() } else { inner_angle },
                outer_angle,
            }
        }
    };
    Light {
        kind,
        color: source.color.map_or(Vec3::ONE, |rgb| rgb.map(Finite::to_f32).into()),
        intensity: number_or(source.intensity, 1.0),
        // Exporters write zero for no limit.
        range: range(kind, source.range.map(Finite::to_f32)).filter(|&range| range != 0.0),
    }
}

fn repaired(Light { mut kind, color, intensity, range }: Light) -> Light {
    if let LightKind::Spot { inner_angle, outer_angle } = &mut kind {
        *outer_angle = if *outer_angle > 0.0 { outer_angle.min(FRAC_PI_2) } else { FRAC_PI_4 };
        *inner_angle = inner_angle.clamp(0.0, outer_angle.next_down());
    }
    let range = range.filter(|&range| range > 0.0);
    Light { kind, color: color.max(Vec3::ZERO), intensity: intensity.max(0.0), range }
}

/// `stored` is what the light's file said of it.
pub fn write(light: &Light, stored: Option<&document::Light>) -> Result<Raw> {
    require!(light.is_valid(), "{RULES}");
    let (kind, spot) = match light.kind {
        LightKind::Directional => (LightType::Directional, None),
        LightKind::Point => (LightType::Point, None),
        LightKind::Spot { inner_angle, outer_angle } => {
            // The right angle of f32 is a little more than the largest angle allowed.
            let outer_angle = f64::from(outer_angle).min(std::f64::consts::FRAC_PI_2);
            let [inner_cone_angle, outer_cone_angle] =
                finite_array([inner_angle.into(), outer_angle])?.map(Some);
            let extras = stored.and_then(|stored| stored.spot.as_ref()?.extras.clone());
            (LightType::Spot, Some(Spot { extras, inner_cone_angle, outer_cone_angle }))
        }
    };
    // A colour may not exceed one, so any more goes to the intensity.
    let excess = light.color.max_element().max(1.0);
    Ok(serde_json::value::to_raw_value(&document::Light {
        kind,
        spot,
        color: Some(finite_array((light.color / excess).to_array())?),
        intensity: Some(Finite::new(light.intensity * excess)?),
        range: range(light.kind, light.range).map(Finite::new).transpose()?,
        name: stored.and_then(|stored| stored.name.clone()),
        extras: stored.and_then(|stored| stored.extras.clone()),
    })?)
}

/// A light from infinitely far away has none.
fn range(kind: LightKind, range: Option<f32>) -> Option<f32> {
    range.filter(|_| kind != LightKind::Directional)
}
