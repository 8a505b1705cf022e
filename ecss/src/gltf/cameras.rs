//! Cameras.

use super::document::{self, Orthographic, Perspective, Projection};
use super::json::{Finite, finite_array};
use crate::Camera;
use crate::file::error::{Fault, Result, read_each, require};
use std::f32::consts::PI;

pub fn read(cameras: &[document::Camera]) -> Result<Vec<Camera>> {
    read_each(cameras, "cameras", read_one)
}

pub fn write(camera: &Camera) -> Result<document::Camera> {
    let (projection, perspective, orthographic) = match *camera {
        Camera::Perspective { fov_y, near, far } => {
            let ([yfov, znear], zfar) = (finite_array([fov_y, near])?, far.map(Finite::new).transpose()?);
            (Projection::Perspective, Some(Perspective { aspect_ratio: None, yfov, znear, zfar }), None)
        }
        Camera::Orthographic { half_width, half_height, near, far } => {
            let [xmag, ymag, znear, zfar] = finite_array([half_width, half_height, near, far])?;
            (Projection::Orthographic, None, Some(Orthographic { xmag, ymag, znear, zfar }))
        }
    };
    let written = document::Camera { name: None, extras: None, projection, perspective, orthographic };
    // What would be refused on loading is refused now.
    read_one(&written).map(|_| written)
}

fn read_one(camera: &document::Camera) -> Result<Camera> {
    let absent = || Fault::invalid("the camera lacks the projection that its type names");
    match camera.projection {
        Projection::Perspective => perspective(camera.perspective.as_ref().ok_or_else(absent)?),
        Projection::Orthographic => orthographic(camera.orthographic.as_ref().ok_or_else(absent)?),
    }
}

fn perspective(source: &Perspective) -> Result<Camera> {
    let (fov_y, near, far) = (source.yfov.to_f32(), source.znear.to_f32(), source.zfar.map(Finite::to_f32));
    require!(0.0 < fov_y && fov_y < PI, "yfov is {fov_y}, but must lie between 0 and π radians");
    require!(near > 0.0, "znear is {near}, but must be positive");
    require!(far.is_none_or(|far| far > near), "zfar must be greater than znear");
    Ok(Camera::Perspective { fov_y, near, far })
}

fn orthographic(source: &Orthographic) -> Result<Camera> {
    let [half_width, half_height, near, far] =
        [source.xmag, source.ymag, source.znear, source.zfar].map(Finite::to_f32);
    require!(half_width != 0.0 && half_height != 0.0, "xmag and ymag cannot be zero");
    require!(near >= 0.0, "znear is {near}, but cannot be negative");
    require!(far > near, "zfar must be greater than znear");
    Ok(Camera::Orthographic { half_width, half_height, near, far })
}
