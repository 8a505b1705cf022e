//! Transforms whose type is known only at run time, and transforms as slices of numbers.

use approx::assert_abs_diff_eq;
use motorcade_ga::{
    AnyPathError, AnyTransform, ConvertError, Dilated, DualQuat, Float, Matrix, NamedError, PathError,
    Pivoted, Precision, QuatTransform, Quaternion, Renormalized, Representation, Transform, cga, pga,
};

/// Each number comes back in its place, and its neighbours in the slice are left alone.
fn goes_through_a_slice<T: Representation>() {
    let numbers: Vec<T::Real> = (0..=T::COUNT).map(|index| Float::from_f64(index as f64 + 0.5)).collect();
    let value = T::from_slice(&numbers);
    assert!((0..T::COUNT).all(|index| value.coefficient(index) == numbers[index]));

    let zero = T::Real::from_f64(0.0);
    let mut out = vec![zero; T::COUNT + 2];
    value.write_to_slice(&mut out[1..]);
    assert_eq!(out, [&[zero], &numbers[..T::COUNT], &[zero]].concat());
}

fn goes_by_its_name<T: Representation>(name: &str, precision: Precision) {
    goes_through_a_slice::<T>();
    let value = AnyTransform::new(T::identity());
    assert_eq!((value.name(), value.precision()), (Some(name), precision));
    assert_eq!(AnyTransform::named(name, precision, &value.coefficients()), Ok(value));
}

#[test]
fn every_type_keeps_its_name_and_goes_through_slices() {
    macro_rules! check {
        ($($name:literal => $type:ty),+) => {$(
            goes_by_its_name::<$type>($name, Precision::F32);
            goes_through_a_slice::<<$type as Transform>::With<f64>>();
            let coefficients = AnyTransform::new(<$type>::identity()).coefficients();
            let wide = AnyTransform::named($name, Precision::F64, &coefficients).unwrap();
            assert_eq!(wide.downcast(), Some(<$type>::identity().cast::<f64>()));
        )+};
    }
    check! {
        "Matrix" => Matrix, "Quaternion" => Quaternion, "QuatTransform" => QuatTransform,
        "DualQuat" => DualQuat, "Dilated<DualQuat>" => Dilated<DualQuat>,
        "pga::Rotor" => pga::Rotor, "pga::Translator" => pga::Translator, "pga::Motor" => pga::Motor,
        "Dilated<pga::Motor>" => Dilated<pga::Motor>,
        "cga::Rotor" => cga::Rotor, "cga::Translator" => cga::Translator, "cga::Motor" => cga::Motor,
        "cga::Dilator" => cga::Dilator, "cga::Similarity" => cga::Similarity
    }
    goes_through_a_slice::<Pivoted<cga::Motor>>();
    goes_through_a_slice::<Renormalized<Quaternion>>();
}

#[test]
fn a_bad_name_count_or_value_is_refused() {
    let error = |name, numbers: &[f64]| AnyTransform::named(name, Precision::F32, numbers).unwrap_err();
    assert_eq!(error("Octonion", &[]).to_string(), "there is no representation \"Octonion\"");
    assert_eq!(error("pga::Motor", &[1.0]).to_string(), "pga::Motor has 8 coefficients, not 1");
    assert_eq!(error("Quaternion", &[0.0; 4]), NamedError::Value(ConvertError::ZeroRotation));
    assert_eq!(error("Quaternion", &[1e300; 4]), NamedError::Value(ConvertError::NotFinite));
}

#[test]
fn a_type_with_no_name_is_kept_and_does_its_own_arithmetic() {
    type Own = Renormalized<pga::Motor<f64>>;
    let step = AnyTransform::new(Own::from_translation([1.0, 0.0, 0.0]));
    assert_eq!(step.name(), None);
    let twice: Own = step.compose(&step).unwrap().downcast().unwrap();
    assert_abs_diff_eq!(twice.to_matrix(), Matrix::from_translation([2.0, 0.0, 0.0]), epsilon = 1e-15);

    let mirror = AnyTransform::new(QuatTransform::from_scale(-1.0_f64));
    assert_eq!(step.interpolate(&mirror, 0.5), Err(AnyPathError::Between(PathError::Mirror)));
}
