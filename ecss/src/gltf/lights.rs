//! Lights, as `KHR_lights_punctual` defines them.

use super::document::{self, LightType, Spot};
use super::json::{Finite, finite_array, number_or};
use crate::file::error::{Result, read_each, require};
use crate::{Light, LightKind};
use glam::Vec3;
use std::f32::consts::FRAC_PI_4;

pub const EXTENSION: &str = "KHR_lights_punctual";

pub fn read(lights: &[document::Light]) -> Result<Vec<Light>> {
    read_each(lights, "lights", |source| {
        let Spot { inner_cone_angle, outer_cone_angle } = source.spot.unwrap_or_default();
        let kind = match source.kind {
            LightType::Directional => LightKind::Directional,
            LightType::Point => LightKind::Point,
            LightType::Spot => {
                let outer_angle = number_or(outer_cone_angle, FRAC_PI_4);
                let inner_angle = number_or(inner_cone_angle, 0.0);
                // Exporters write equal angles for a hard edge.
                let sharp = inner_angle == outer_angle;
                LightKind::Spot {
                    inner_angle: if sharp { outer_angle.next_down() } else { inner_angle },
                    outer_angle,
                }
            }
        };
        let light = Light {
            kind,
            color: source.color.map_or(Vec3::ONE, |rgb| rgb.map(Finite::to_f32).into()),
            intensity: number_or(source.intensity, 1.0),
            // Exporters write zero for no limit.
            range: range(kind, source.range.map(Finite::to_f32)).filter(|&range| range != 0.0),
        };
        check(&light).map(|()| light)
    })
}

pub fn write(light: &Light) -> Result<document::Light> {
    check(light)?;
    let (kind, spot) = match light.kind {
        LightKind::Directional => (LightType::Directional, None),
        LightKind::Point => (LightType::Point, None),
        LightKind::Spot { inner_angle, outer_angle } => {
            // The right angle of f32 is a little more than the largest angle allowed.
            let outer_angle = f64::from(outer_angle).min(std::f64::consts::FRAC_PI_2);
            let [inner_cone_angle, outer_cone_angle] =
                finite_array([inner_angle.into(), outer_angle])?.map(Some);
            (LightType::Spot, Some(Spot { inner_cone_angle, outer_cone_angle }))
        }
    };
    // A colour may not exceed one, so any more goes to the intensity.
    let excess = light.color.max_element().max(1.0);
    Ok(document::Light {
        kind,
        spot,
        color: Some(finite_array((light.color / excess).to_array())?),
        intensity: Some(Finite::new(light.intensity * excess)?),
        range: range(light.kind, light.range).map(Finite::new).transpose()?,
        name: None,
        extras: None,
    })
}

/// A light from infinitely far away has none.
fn range(kind: LightKind, range: Option<f32>) -> Option<f32> {
    range.filter(|_| kind != LightKind::Directional)
}

fn check(light: &Light) -> Result<()> {
    require!(
        light.is_valid(),
        "a light's colour, intensity and range cannot be negative, and a cone needs 0 ≤ inner < outer ≤ π/2"
    );
    Ok(())
}
