//! Cameras. A pose is right without them, so a faulty one is repaired, and keeps its index.

use super::document::{Orthographic, Perspective, Projection};
use super::json::{Finite, Raw, finite_array};
use super::{document, json};
use crate::camera::Camera;
use crate::formats::error::{Fault, Result};
use std::f32::consts::{FRAC_PI_4, PI};

/// Each camera, with what the file says of it.
pub fn read(cameras: &[Raw], warnings: &mut Vec<String>) -> Vec<(Camera, document::Camera)> {
    let read = |(index, text): (usize, &Raw)| {
        let mut repairs = Repairs::default();
        let read = json::parse(text.get()).map(|stored| (repairs.camera(&stored), stored));
        let read = read.unwrap_or_else(|fault| {
            repairs.0.push(fault.cause);
            (Camera::perspective(FRAC_PI_4), document::Camera::default())
        });
        warnings.extend(repairs.0.iter().map(|cause| format!("repaired: cameras[{index}]: {cause}")));
        read
    };
    cameras.iter().enumerate().map(read).collect()
}

/// `stored` is what the camera's file said of it.
pub fn write(camera: &Camera, stored: Option<&document::Camera>) -> Result<Raw> {
    let (name, extras) =
        stored.map(|stored| (stored.name.clone(), stored.extras.clone())).unwrap_or_default();
    let mut written = document::Camera { name, extras, ..document::Camera::default() };
    match *camera {
        Camera::Perspective { fov_y, near, far } => {
            let stored = stored.and_then(|stored| stored.perspective.as_ref());
            let [yfov, znear] = finite_array([fov_y, near])?.map(Some);
            written.perspective = Some(Perspective {
                extras: stored.and_then(|stored| stored.extras.clone()),
                aspect_ratio: stored
                    .and_then(|stored| stored.aspect_ratio)
                    .filter(|ratio| ratio.to_f64() > 0.0),
                yfov,
                znear,
                zfar: far.map(Finite::new).transpose()?,
            });
        }
        Camera::Orthographic { half_width, half_height, near, far } => {
            let extras = stored.and_then(|stored| stored.orthographic.as_ref()?.extras.clone());
            let [xmag, ymag, znear, zfar] = finite_array([half_width, half_height, near, far])?.map(Some);
            written.projection = Projection::Orthographic;
            written.orthographic = Some(Orthographic { extras, xmag, ymag, znear, zfar });
        }
    }
    // What loading would have to repair is refused now.
    let mut repairs = Repairs::default();
    repairs.camera(&written);
    match repairs.0.first() {
        Some(cause) => Err(Fault::invalid(cause)),
        None => Ok(serde_json::value::to_raw_value(&written)?),
    }
}

/// The faults that reading a camera met.
#[derive(Default)]
struct Repairs(Vec<String>);

impl Repairs {
    fn camera(&mut self, stored: &document::Camera) -> Camera {
        match stored.projection {
            Projection::Perspective => {
                self.perspective(stored.perspective.as_ref().unwrap_or(&Default::default()))
            }
            Projection::Orthographic => {
                self.orthographic(stored.orthographic.as_ref().unwrap_or(&Default::default()))
            }
        }
    }

    fn perspective(&mut self, &Perspective { yfov, znear, zfar, .. }: &Perspective) -> Camera {
        let fov_y = self.number("yfov", yfov, "lie between 0 and π radians", |yfov| 0.0 < yfov && yfov < PI);
        let near = self.number("znear", znear, "be positive", |znear| znear > 0.0).unwrap_or(0.1);
        let far = zfar.and_then(|_| self.far(zfar, near));
        Camera::Perspective { fov_y: fov_y.unwrap_or(FRAC_PI_4), near, far }
    }

    fn orthographic(&mut self, &Orthographic { xmag, ymag, znear, zfar, .. }: &Orthographic) -> Camera {
        let [x, y] = [("xmag", xmag), ("ymag", ymag)]
            .map(|(name, half)| self.number(name, half, "not be zero", |half| half != 0.0));
        let near = self.number("znear", znear, "not be negative", |znear| znear >= 0.0).unwrap_or(0.0);
        let (near, far) = self.far(zfar, near).map_or((0.0, 1000.0), |far| (near, far));
        Camera::Orthographic {
            half_width: x.or(y).unwrap_or(1.0),
            half_height: y.or(x).unwrap_or(1.0),
            near,
            far,
        }
    }

    fn far(&mut self, zfar: Option<Finite>, near: f32) -> Option<f32> {
        self.number("zfar", zfar, "be greater than znear", |zfar| zfar > near)
    }

    /// `None` if the number is missing or breaks the rule.
    fn number(
        &mut self,
        name: &str,
        given: Option<Finite>,
        rule: &str,
        is_valid: impl Fn(f32) -> bool,
    ) -> Option<f32> {
        self.0.push(match given.map(Finite::to_f32) {
            Some(number) if is_valid(number) => return Some(number),
            Some(number) => format!("{name} is {number}, but must {rule}"),
            None => format!("{name} is missing"),
        });
        None
    }
}
