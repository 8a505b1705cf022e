//! Conversions between this crate's types, and each reason to refuse one.

use approx::assert_abs_diff_eq;
use glam::{DAffine3, DVec3, dvec3};
use motorcade_ga::{
    ConvertError, Dilated, DualQuat, Matrix, Parts, QuatTransform, Quaternion, Transform, Vector, cga, pga,
};
use std::fmt::Debug;

fn refusal<T: Debug>(result: Result<T, ConvertError>) -> String {
    result.unwrap_err().to_string()
}

fn stretch(x: f64, y: f64, z: f64) -> Matrix<f64> {
    DAffine3::from_scale(dvec3(x, y, z)).into()
}

#[test]
fn from_works_within_a_group() {
    let step = pga::Translator::from_translation(DVec3::X);
    assert_eq!(cga::Translator::from(step).to_string(), "1 - 0.5 e1i");
    let turn = Quaternion { w: 0.6, x: 0.0, y: 0.8, z: 0.0 };
    assert_eq!(cga::Rotor::from(turn).to_string(), "0.6 - 0.8 e31");
    assert_eq!(DualQuat::from(pga::Motor::from(step)).to_string(), "1 + 0.5 εi");
    let grow = QuatTransform::from_scale(4.0);
    assert_eq!(cga::Similarity::from(grow).to_string(), "1.25 + 0.75 eoi");
}

#[test]
fn from_works_towards_each_larger_group() {
    let motor = cga::Motor::from(pga::Translator::from_translation(DVec3::X));
    let similarity = Dilated::<DualQuat<f64>>::from(motor);
    assert_eq!(Matrix::from(similarity).to_string(), "[1, 0, 0, 1] [0, 1, 0, 0] [0, 0, 1, 0]");
    assert_eq!(QuatTransform::from(cga::Dilator::from_scale(-4.0)).scale, -4.0);
}

#[test]
fn try_from_works_where_nothing_is_lost() -> Result<(), ConvertError> {
    let turn = Matrix::from_axis_angle(dvec3(1.0, 2.0, 3.0), 2.0);
    let wanted = pga::Rotor::from_axis_angle(dvec3(1.0, 2.0, 3.0), 2.0);
    assert_abs_diff_eq!(pga::Rotor::try_from(turn)?, wanted, epsilon = 1e-15);
    assert_eq!(cga::Dilator::try_from(stretch(4.0, 4.0, 4.0))?, cga::Dilator::from_scale(4.0));
    assert_eq!(pga::Translator::<f32>::try_from(Quaternion::identity())?, Transform::identity());
    Ok(())
}

#[test]
fn try_from_names_the_part_that_would_be_lost() {
    let step = DualQuat::from_translation(dvec3(1.0, 2.0, 3.0));
    assert_eq!(refusal(Quaternion::try_from(step)), "translation (1, 2, 3) would be lost");
    assert_eq!(refusal(cga::Dilator::try_from(step)), "translation (1, 2, 3) would be lost");
    let turn = pga::Rotor::from_axis_angle(DVec3::Y, 30_f64.to_radians());
    assert_eq!(refusal(cga::Translator::try_from(turn)), "a rotation of 30 degrees would be lost");
    let mirror = cga::Similarity::from_scale(-1.0);
    assert_eq!(refusal(pga::Motor::try_from(mirror)), "scale -1 would be lost");
}

#[test]
fn only_a_matrix_holds_stretch() {
    assert_eq!(
        refusal(QuatTransform::try_from(stretch(2.0, 1.0, 1.0))),
        "non-uniform scale (2, 1, 1) would be lost: only a matrix holds it"
    );
    let (sin, cos) = 30_f64.to_radians().sin_cos();
    let leaning = DAffine3::from_cols(DVec3::X, dvec3(sin, cos, 0.0), DVec3::Z, DVec3::ZERO);
    assert_eq!(
        refusal(cga::Similarity::try_from(Matrix::from(leaning))),
        "shear of 30 degrees would be lost: only a matrix holds it"
    );
    assert_eq!(QuatTransform::try_from(stretch(0.0, 0.0, 0.0)), Err(ConvertError::ZeroScale));
    assert_eq!(stretch(2.0, 0.0, 1.0).try_convert::<Matrix<f64>>(), Ok(stretch(2.0, 0.0, 1.0)));
}

#[test]
fn rounding_is_forgiven_but_small_real_changes_are_not() {
    assert!(pga::Motor::try_from(stretch(1.0 + 4.0 * f64::EPSILON, 1.0, 1.0)).is_ok());
    let error = pga::Motor::try_from(stretch(1.0 + 1e-12, 1.0, 1.0)).unwrap_err();
    assert!(matches!(error, ConvertError::NonUniformScale(_)));
    let error = Quaternion::try_from(Matrix::from_translation([1e-30, 0.0, 0.0]));
    assert_eq!(error, Err(ConvertError::Translation(Vector::new(1e-30, 0.0, 0.0))));
}

#[test]
fn values_that_are_no_transform_are_refused() {
    for bad in [f64::NAN, f64::INFINITY] {
        assert_eq!(DualQuat::try_from(stretch(bad, 1.0, 1.0)), Err(ConvertError::NotFinite));
        let step = QuatTransform::from_translation([bad, 0.0, 0.0]);
        assert_eq!(DualQuat::try_from(step), Err(ConvertError::NotFinite));
    }
    let rotation = Quaternion { w: 0.0, x: 0.0, y: 0.0, z: 0.0 };
    let parts = Parts { rotation, ..Parts::default() };
    assert_eq!(pga::Motor::try_from_parts(parts), Err(ConvertError::ZeroRotation));
    let parts = Parts { scale: 0.0, ..Parts::default() };
    assert_eq!(cga::Similarity::try_from_parts(parts), Err(ConvertError::ZeroScale));
    assert_eq!(Matrix::try_from_parts(parts), Ok(stretch(0.0, 0.0, 0.0)));
}

/// A CGA versor holds a translation t under a scale s as t / √|s|.
#[test]
fn a_coefficient_that_would_overflow_is_refused() {
    let speck = |x: f32| QuatTransform::from_translation([x, 0.0, 0.0]) * QuatTransform::from_scale(1e-30);
    assert_eq!(cga::Similarity::try_from(Matrix::from(speck(1e30))), Err(ConvertError::OutOfRange));
    assert_eq!(speck(1e30).try_convert::<cga::Similarity>(), Err(ConvertError::OutOfRange));
    assert_eq!(speck(1e20).try_convert::<cga::Similarity>(), Ok(speck(1e20).into()));
}

#[test]
fn cast_changes_the_precision() {
    let single = pga::Motor::from_translation([0.2_f64, 0.0, 0.0]).cast::<f32>();
    assert_eq!(single.e01, -0.1_f32);
}

#[test]
fn a_similarity_is_told_from_a_stretch_at_any_size() {
    let turn = Matrix::from_axis_angle([1.0_f32, 2.0, 3.0], 0.7);
    for size in [1e-30_f32, 1e-19, 1.0, 1e19, 1e30] {
        let similar = turn * Matrix::from_scale(size);
        let stretched = similar * Matrix::from(glam::Affine3A::from_scale([1.0, 1.0, 1.0001].into()));
        assert!(similar.is_similarity() && !stretched.is_similarity(), "{size}");
    }
    let thin = Matrix::from(glam::DAffine3::from_scale([1e300, 1.0, 2.0].into()));
    assert_eq!(thin.try_to_parts().unwrap_err(), ConvertError::NonUniformScale([1e300, 1.0, 2.0].into()));
}
