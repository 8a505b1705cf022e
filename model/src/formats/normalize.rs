//! Removing exporters' noise from transforms, so that a node which was meant as a similarity is exactly one.

use crate::clip::{Interpolation, Keys};
use crate::formats::error::{Result, require};
use crate::model::ImportChanges;
use crate::placement::Placement;
use crate::placement::shear::F32_ROUNDING;
use glam::{DAffine3, DMat3, DMat4, DQuat, DVec3, DVec4, Quat, Vec3};
use std::sync::Arc;

/// The largest relative error that counts as noise. Real files show up to 3e-5, and real stretch is far larger.
pub const NOISE: f64 = 1e-4;

/// The spread that our own arithmetic can find in a matrix that has none.
const F64_ROUNDING: f64 = 1e-14;

impl ImportChanges {
    fn note_scale(&mut self, spread: f64) {
        if spread > F64_ROUNDING {
            self.scales_made_uniform += 1;
            self.largest_scale_spread = self.largest_scale_spread.max(spread);
        }
    }
}

/// A warning for each kind of value that was further from its rule than storing it in 8 bits explains.
pub fn warnings(changes: &ImportChanges) -> impl Iterator<Item = String> {
    let errors = [
        ("quaternions whose length", changes.largest_quaternion_error),
        ("skin weights whose sum", changes.largest_weight_error),
    ];
    let large = errors.into_iter().filter(|&(_, error)| error > 0.01);
    large.map(|(what, error)| format!("normalised: {what} differs from one by up to {error:.2}"))
}

/// If three numbers differ only by noise, relative to `size`, returns them made equal, and their spread.
fn level(numbers: DVec3, size: f64) -> Option<(DVec3, f64)> {
    let (least, most) = (numbers.min_element(), numbers.max_element());
    let spread = if least == most { 0.0 } else { (most - least) / size };
    // The midpoint moves none of them by more than half the spread.
    (spread <= NOISE).then(|| (DVec3::splat(least.midpoint(most)), spread))
}

pub fn scale(scale: DVec3, changes: &mut ImportChanges) -> DVec3 {
    let Some((magnitudes, spread)) = level(scale.abs(), scale.abs().max_element()) else {
        return scale;
    };
    changes.note_scale(spread);
    magnitudes.copysign(scale)
}

pub fn rotation(rotation: DQuat, changes: &mut ImportChanges) -> Result<DQuat> {
    let length = quaternion_length(rotation, changes)?;
    // Dividing one that is as near to unit as f64 allows would only change its last digits.
    Ok(if (length - 1.0).abs() <= 4.0 * f64::EPSILON { rotation } else { rotation / length })
}

fn quaternion_length(rotation: DQuat, changes: &mut ImportChanges) -> Result<f64> {
    let length = rotation.length();
    require!(length >= f64::from(f32::MIN_POSITIVE), "the quaternion has no length, so it is not a rotation");
    changes.largest_quaternion_error = changes.largest_quaternion_error.max((length - 1.0).abs());
    Ok(length)
}

pub fn affine(matrix: DMat4) -> Result<DAffine3> {
    let last_row = matrix.row(3);
    require!(
        last_row.abs_diff_eq(DVec4::W, NOISE),
        "the matrix's last row is {last_row}, but must be [0, 0, 0, 1]"
    );
    Ok(DAffine3::from_mat4(matrix))
}

/// Splits a matrix into translation, rotation and scale, unless it shears or flattens.
pub fn decompose(matrix: DAffine3, changes: &mut ImportChanges) -> Placement {
    let DMat3 { x_axis, y_axis, z_axis } = matrix.matrix3;
    let lengths = DVec3::new(x_axis.length(), y_axis.length(), z_axis.length());
    // An axis with no length has no direction, and a scale must fit in f32.
    if !lengths.as_vec3().to_array().into_iter().all(f32::is_normal) {
        return Placement::Matrix(matrix);
    }
    let (x, y, z) = (x_axis / lengths.x, y_axis / lengths.y, z_axis / lengths.z);
    let shear = DVec3::new(x.dot(y), y.dot(z), z.dot(x)).abs().max_element();
    let magnitudes = match level(lengths, lengths.max_element()) {
        Some((magnitudes, spread)) if shear <= NOISE => {
            changes.note_scale(spread.max(shear));
            magnitudes
        }
        // A stretched node is composed as a matrix anyway, so dropping more shear than this would gain nothing.
        _ if shear <= F32_ROUNDING => lengths,
        _ => return Placement::Matrix(matrix),
    };
    // A mirror is a rotation times a negative scale.
    let axes = DMat3::from_cols(x, y, z);
    let sign = axes.determinant().signum();
    // The mean of A and A⁻ᵀ is a Newton step towards the nearest rotation, which squares the shear that is left.
    let nearest = (axes + axes.inverse().transpose()) * (0.5 * sign);
    let rotation = DQuat::from_mat3(&nearest).normalize();
    Placement::Trs { translation: matrix.translation, rotation, scale: magnitudes * sign }
}

pub fn rotation_keys(keys: &mut Keys<Quat>, changes: &mut ImportChanges) -> Result<()> {
    let per_key = keys.interpolation.values_per_key();
    for key in Arc::make_mut(&mut keys.values).chunks_exact_mut(per_key) {
        let length = quaternion_length(key[per_key / 2].as_dquat(), changes)?;
        // Rounding a key that is as near to unit as f32 allows would only turn it.
        if (length - 1.0).abs() > f64::from(f32::EPSILON) {
            // Tangents shrink with their key, which keeps the curve's direction.
            for quaternion in key {
                *quaternion = (quaternion.as_dquat() / length).as_quat();
                require!(quaternion.is_finite(), "a tangent is not finite once its quaternion is normalised");
            }
        }
    }
    Ok(())
}

pub fn scale_keys(keys: &mut Keys<Vec3>, changes: &mut ImportChanges) {
    let per_key = keys.interpolation.values_per_key();
    let values = Arc::make_mut(&mut keys.values);
    for value in values.iter_mut().skip(per_key / 2).step_by(per_key) {
        *value = scale(value.as_dvec3(), changes).as_vec3();
    }
    if keys.interpolation == Interpolation::CubicSpline {
        for (key, times) in keys.times.windows(2).enumerate() {
            let (start, end) = (values[3 * key + 1], values[3 * key + 4]);
            let duration = f64::from(times[1]) - f64::from(times[0]);
            scale_tangents(&mut values[3 * key + 2..3 * key + 4], start, end, duration, changes);
        }
    }
}

/// Levels the two tangents between uniform keys, unless they really do stretch the node on its way.
fn scale_tangents(tangents: &mut [Vec3], start: Vec3, end: Vec3, duration: f64, changes: &mut ImportChanges) {
    let is_uniform = |scale: Vec3| scale.abs().min_element() == scale.abs().max_element();
    if !is_uniform(start) || !is_uniform(end) {
        return;
    }
    // The smaller key may be zero, which has no signs to go by.
    let larger = if start.x.abs() > end.x.abs() { start } else { end }.as_dvec3();
    for tangent in tangents {
        let growth = tangent.as_dvec3() * larger.signum();
        // A tangent that was meant to be zero is all noise, so it is also judged by how far it moves the scale.
        let size = growth.abs().max_element().max(larger.x.abs() / duration);
        if let Some((growth, spread)) = level(growth, size) {
            changes.note_scale(spread);
            *tangent = (growth * larger.signum()).as_vec3();
        }
    }
}
