//! A draw list's lights, laid out as the shader reads them.

use crate::error::RenderError;
use crate::limits::MAX_LIGHTS;
use bytemuck::{Pod, Zeroable};
use glam::{DAffine3, DQuat, DVec3, Vec3};
use motorcade_ecss::{DrawList, PlacedLight};
use motorcade_model::LightKind;

/// The shader's `Lighting`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Lighting {
    /// The ambient light from the direction `up`, and from the opposite one.
    above: Vec3,
    count: u32,
    below: Vec3,
    /// How much brighter the sky is in a reflection.
    gloss: f32,
    up: Vec3,
    /// The fraction of the main light that a shadow takes away.
    shadow_depth: f32,
    /// The main light comes first.
    lights: [GpuLight; MAX_LIGHTS],
}

/// The shader's `Light`, measured from the eye.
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

/// Where shadows come from.
#[derive(Clone, Copy)]
pub(crate) struct MainLight {
    /// The light is at the origin of this space, or infinitely far along its z axis.
    pub shadow_from_eye: DAffine3,
    pub is_directional: bool,
}

impl Lighting {
    /// `exposure` multiplies the scene's own lights.
    pub fn of(list: &DrawList, exposure: f32) -> Result<Self, RenderError> {
        // Bones are a diagram, which no light of the scene was placed for.
        let Some(lights) = list.lights.as_ref().filter(|_| list.bones.is_empty()) else {
            return Ok(Self::studio(list));
        };
        let (ambient, count) = (list.background.ambient, lights.len() as u32);
        let mut lighting = Self {
            above: ambient,
            below: ambient,
            gloss: 1.0,
            up: Vec3::Y,
            shadow_depth: 1.0,
            count,
            ..Self::zeroed()
        };
        let slots =
            lighting.lights.get_mut(..lights.len()).ok_or(RenderError::TooManyLights(lights.len()))?;
        for (slot, light) in slots.iter_mut().zip(lights) {
            *slot = GpuLight::of(light, list.view.eye());
            slot.strength *= exposure;
        }

        // Lux and candela do not compare, so any directional light that shines outranks the others.
        let rank =
            |light: &GpuLight| (light.strength == Vec3::ZERO, light.weight, -light.strength.element_sum());
        slots.sort_by(|a, b| rank(a).partial_cmp(&rank(b)).expect("a draw list's lights are finite"));
        Ok(lighting)
    }

    /// Lights for a scene that has none. They travel with the camera: a warm key over its left shoulder,
    /// a cool fill from the right, and a sky brighter than the ground.
    fn studio(list: &DrawList) -> Self {
        let world_from_view = list.view.view_from_world().matrix3.transpose().as_mat3();
        let lamp = |towards: [f32; 3], lux: [f32; 3]| {
            GpuLight::directional(world_from_view * Vec3::from(towards).normalize(), lux.into())
        };
        let mut lighting = Self {
            above: Vec3::new(0.2, 0.22, 0.26),
            below: Vec3::new(0.08, 0.07, 0.07),
            gloss: 3.0,
            up: world_from_view.y_axis,
            // A room seen from inside lies wholly in the key's shadow, and must still have shape.
            shadow_depth: 0.85,
            count: 2,
            ..Self::zeroed()
        };
        lighting.lights[0] = lamp([-0.5, 0.65, 0.6], [2.45, 2.33, 2.1]);
        lighting.lights[1] = lamp([0.9, 0.1, 0.1], [0.53, 0.66, 0.88]);
        lighting
    }

    pub fn main_light(&self) -> Option<MainLight> {
        let light = self.lights[..self.count as usize].first()?;
        let (position, is_directional) = (light.position.as_dvec3(), light.weight == 0.0);
        let shadow_from_eye = if is_directional {
            DAffine3::from_quat(DQuat::from_rotation_arc(position.normalize(), DVec3::Z))
        } else {
            DAffine3::from_translation(-position)
        };
        Some(MainLight { shadow_from_eye, is_directional })
    }
}

impl GpuLight {
    fn directional(towards: Vec3, strength: Vec3) -> Self {
        Self { position: towards, strength, cone_offset: 1.0, ..Self::zeroed() }
    }

    fn of(&PlacedLight { light, position, direction, .. }: &PlacedLight, eye: DVec3) -> Self {
        let direction = direction.as_vec3();
        let directional = Self::directional(-direction, light.color * light.intensity);
        let point = Self {
            position: (position - eye).as_vec3(),
            weight: 1.0,
            inverse_range: light.range.map_or(0.0, f32::recip),
            ..directional
        };
        match light.kind {
            LightKind::Directional => directional,
            LightKind::Point => point,
            LightKind::Spot { inner_angle, outer_angle } => {
                // The cosines of two small angles can round to the same number.
                let slope = (inner_angle.cos() - outer_angle.cos()).max(1e-6).recip();
                Self { cone_axis: slope * direction, cone_offset: -slope * outer_angle.cos(), ..point }
            }
        }
    }
}
