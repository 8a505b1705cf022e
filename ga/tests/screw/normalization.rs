//! Values that are not normalised: checked calls and conversions take them as if they were.

use crate::support::*;
use approx::assert_abs_diff_eq;
use glam::{Affine3A, Quat, Vec3};
use motorcade_ga::laws::Subject;
use motorcade_ga::{
    Coefficients, ConvertError, Curve, Dilated, DualQuat, Float, Matrix, Parts, Path, PathError, Pivoted,
    QuatTransform, Quaternion, Renormalized, Transform, Twist, cga, mean, path, pga,
};

type Motor = pga::Motor<f32>;

in_every_algebra! {
    parts_with_a_long_quaternion_build_a_valid_value,
    no_plain_path_leads_to_a_mirror_image,
}

/// Every checked call gives the same for `lengthen(a)` as for a.
fn counts_as_normalised<T: Subject>(lengthen: impl Fn(T) -> T) {
    let [a, b] = [1, 2].map(|seed| build::<T>(ordinary(seed)));
    let (t, one) = (Float::from_f64(0.3), Float::from_f64(1.0));
    let answers = |a: T, b: T| {
        let mut values = vec![
            T::from_parts(a.try_to_parts().unwrap()),
            T::exp(a.try_log().unwrap()),
            a.try_sqrt().unwrap(),
            a.try_powf(t).unwrap(),
            a.try_interpolate(b, one).unwrap(),
            mean::blended(&[(a, t), (b, one)]).unwrap(),
            mean::logarithmic(&[(a, t), (b, one)]).unwrap(),
            Curve::bezier(&[a, b]).unwrap().at(0.3),
        ];
        values.push(a.try_convert().unwrap());
        let mut matrices = vec![a.convert::<Matrix<_>>(), a.try_convert().unwrap()];
        matrices.extend(values.iter().map(|value| value.to_matrix()));
        matrices.extend(Path::ALL.map(|path| path.try_matrix_at(a, b, t).unwrap()));
        matrices
    };
    for (got, wanted) in answers(lengthen(a), lengthen(lengthen(b))).into_iter().zip(answers(a, b)) {
        assert_abs_diff_eq!(got, wanted, epsilon = Float::from_f64(16.0 * epsilon::<T>()));
    }
}

#[test]
fn every_checked_call_normalises_every_type() {
    for k in [1.01, -0.5, 1e4, 1.00001] {
        counts_as_normalised::<Quaternion>(|q| q.times(k));
        counts_as_normalised::<pga::Translator>(|versor| versor.times(k));
        counts_as_normalised::<cga::Rotor>(|versor| versor.times(k));
        counts_as_normalised::<cga::Dilator>(|versor| versor.times(k));
        counts_as_normalised::<cga::Motor>(|versor| versor.times(k));
        counts_as_normalised::<cga::Similarity>(|versor| versor.times(k));
        counts_as_normalised::<QuatTransform>(|a| QuatTransform { rotation: a.rotation.times(k), ..a });
        counts_as_normalised::<Dilated<DualQuat<f64>>>(|a| Dilated { motion: a.motion.times(k.into()), ..a });
        counts_as_normalised::<Renormalized<Pivoted<Motor>>>(|a| Renormalized {
            inner: Pivoted { motion: a.inner.motion.times(k), ..a.inner },
        });
    }
}

#[test]
fn a_long_motor_arrives_where_it_is_sent() {
    let at = |x| Motor::from_translation([x, 0.0, 0.0]);
    assert_abs_diff_eq!(
        at(10.0).times(1.01).try_interpolate(at(20.0), 1.0).unwrap(),
        at(20.0),
        epsilon = 2e-6
    );
}

#[test]
fn a_quaternion_typed_to_two_digits_keeps_lengths() {
    let typed = Quat::from_xyzw(0.0, 0.0, 0.71, 0.71);
    let quaternion = Quaternion::from(typed);
    let matrices = [
        Matrix::from(typed),
        Matrix::from(quaternion),
        Matrix::from_rotation(typed),
        Affine3A::from(quaternion).into(),
        Motor::from(typed).to_matrix(),
        QuatTransform::from_rotation(typed).to_matrix(),
        Pivoted::<Motor>::try_from(typed).unwrap().to_matrix(),
    ];
    for matrix in matrices {
        assert_abs_diff_eq!(matrix.transform_point(100.0 * Vec3::X), 100.0 * Vec3::Y, epsilon = 3e-5);
    }
}

fn parts_with_a_long_quaternion_build_a_valid_value<T: Subject>() {
    let parts = ordinary(0).to_parts();
    let long = Parts { rotation: parts.rotation.times(1.5), ..parts };
    assert_near(T::try_from_parts(long.map_coefficients(Float::from_f64)).unwrap(), ordinary(0), 1.0);
}

#[test]
fn zero_and_nan_convert_to_nothing() {
    fn check<T: Transform<Real = f32>>() {
        for (number, error) in [(0.0, ConvertError::ZeroRotation), (f32::NAN, ConvertError::NotFinite)] {
            let value = T::from_fn(|_| number);
            assert_eq!(value.try_convert::<Matrix>(), Err(error), "{}", std::any::type_name::<T>());
            assert_eq!(value.try_convert::<QuatTransform>(), Err(error));
            assert!(!value.convert::<Matrix>().all_finite());
            assert!(Path::Matrix.try_matrix_at(value, value, 0.5).is_err());
        }
    }
    check::<Quaternion>();
    check::<pga::Translator>();
    check::<cga::Dilator>();
    check::<Motor>();
    check::<QuatTransform>();
    check::<Dilated<DualQuat>>();
    check::<cga::Similarity>();
    check::<Renormalized<Pivoted<Motor>>>();
}

#[test]
fn a_length_whose_square_is_out_of_range_is_refused() {
    for k in [1e-25, 1e-22, 1e25] {
        let motor = build::<Motor>(ordinary(0)).times(k);
        assert_eq!(motor.try_convert::<Matrix>(), Err(ConvertError::OutOfRange), "{k}");
        assert_eq!(motor.try_log(), Err::<Twist, _>(PathError::OutOfRange));
    }
}

fn no_plain_path_leads_to_a_mirror_image<T: Subject>() {
    let (from, to, t) =
        (build::<T>(ordinary(0)), build::<T>(ordinary(1) * scale(-1.0)), Float::from_f64(0.3));
    assert!(!from.interpolate(to, t).all_finite() && !path::slerp(from, to, t).all_finite());
    assert!(!to.sqrt().all_finite() && !to.powf(t).all_finite() && !to.log().all_finite());
    // A blend of matrices is their lerp, which joins any two.
    assert_eq!(path::blend(from, to, t).all_finite(), T::ALGEBRA == "matrix");
}

#[test]
#[cfg(debug_assertions)]
fn plain_calls_assert_that_values_are_normalised() {
    let calls: [fn(Motor) -> bool; 7] = [
        |a| a.log().all_finite(),
        |a| a.sqrt().all_finite(),
        |a| a.powf(0.3).all_finite(),
        |a| Motor::identity().interpolate(a, 0.3).all_finite(),
        |a| path::blend(a, Motor::identity(), 0.3).all_finite(),
        |a| path::slerp(a, Motor::identity(), 0.3).all_finite(),
        |a| a.transform_point(Vec3::X).is_finite(),
    ];
    for call in calls {
        assert!(call(Motor::identity().times(1.0001)));
        let panic = std::panic::catch_unwind(|| call(Motor::identity().times(1.01))).unwrap_err();
        assert!(panic.downcast_ref::<String>().unwrap().contains("not normalised"));
    }
}

/// The same chase in `f64` shows where the pose should be.
#[test]
fn chasing_a_moving_goal_never_drifts() {
    fn check<T: Subject<Real = f32>>(path: Path, frames: u32) {
        let (mut pose, mut exact) = (T::identity(), T::With::<f64>::identity());
        for frame in 0..frames {
            let time = f64::from(frame) / 60.0;
            let goal = shift(10.0 * time.cos(), 3.0, time.sin())
                * turn([1.0, (0.3 * time).sin(), 2.0], 50.0 * time)
                * scale(1.5 + (0.7 * time).sin());
            pose = path.try_interpolate(pose, build(goal), 0.1).unwrap();
            assert!(pose.try_to_parts().is_ok(), "{} at frame {frame}", T::ALGEBRA);
            // The chase forgets its past within a few hundred frames.
            if frames - frame <= 500 {
                exact = path.try_interpolate(exact, build(goal), 0.1).unwrap();
            }
        }
        assert_abs_diff_eq!(pose.to_matrix().cast::<f64>(), exact.to_matrix().cast::<f64>(), epsilon = 3e-5);
    }
    for (path, frames) in [(Path::Screw, 200_000), (Path::Slerp, 20_000)] {
        check::<Matrix>(path, frames);
        check::<Pivoted<Matrix>>(path, frames);
        check::<QuatTransform>(path, frames);
        check::<Dilated<DualQuat>>(path, frames);
        check::<Dilated<Motor>>(path, frames);
        check::<cga::Similarity>(path, frames);
    }
}
