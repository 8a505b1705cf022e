//! A draw list's lights, laid out as the shader reads them.

use crate::{RenderError, Renderer};
use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use motorcade_ecss::{DrawList, LightKind, PlacedLight, View};

/// The shader's `Lighting`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Lighting {
    ambient: Vec3,
    /// −1 for a scene that has no lights, which gets the studio's.
    count: i32,
    lights: [GpuLight; Renderer::MAX_LIGHTS],
}

/// The shader's `Light`, in view space.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct GpuLight {
    /// With `weight`, a homogeneous point. A directional light is at infinity, where the weight is 0.
    position: Vec3,
    weight: f32,
    strength: Vec3,
    inverse_range: f32,
    /// A spot fades as `cone_axis · ray + cone_offset` goes from 1 to 0.
    cone_axis: Vec3,
    cone_offset: f32,
}

impl Lighting {
    pub fn of(list: &DrawList) -> Result<Self, RenderError> {
        let mut lighting = Self { ambient: list.background.ambient, count: -1, ..Self::zeroed() };
        if let Some(lights) = &list.lights {
            let slots =
                lighting.lights.get_mut(..lights.len()).ok_or(RenderError::TooManyLights(lights.len()))?;
            slots.iter_mut().zip(lights).for_each(|(slot, light)| *slot = GpuLight::of(light, &list.view));
            lighting.count = lights.len() as i32;
        }
        Ok(lighting)
    }
}

impl GpuLight {
    fn of(&PlacedLight { light, position, direction, .. }: &PlacedLight, view: &View) -> Self {
        let view_from_world = view.view_from_world();
        let direction = view_from_world.transform_vector3(direction).as_vec3();
        let point = Self {
            position: view_from_world.transform_point3(position).as_vec3(),
            weight: 1.0,
            strength: light.color * light.intensity,
            inverse_range: light.range.map_or(0.0, f32::recip),
            cone_axis: Vec3::ZERO,
            cone_offset: 1.0,
        };
        match light.kind {
            LightKind::Point => point,
            LightKind::Directional => Self { position: -direction, weight: 0.0, inverse_range: 0.0, ..point },
            LightKind::Spot { inner_angle, outer_angle } => {
                // The cosines of two small angles can round to the same number.
                let slope = (inner_angle.cos() - outer_angle.cos()).max(1e-6).recip();
                Self { cone_axis: slope * direction, cone_offset: -slope * outer_angle.cos(), ..point }
            }
        }
    }
}
