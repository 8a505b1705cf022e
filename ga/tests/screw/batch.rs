//! Batches give the scalar answers and the scalar errors, at every SIMD level and length.
//!
//! Each call mixes a slice with a packed list, which also sets the level.

use crate::support::*;
use glam::{Affine3A, DVec3, Vec3};
use motorcade_ga::batch::{self, BatchError, Packed};
use motorcade_ga::laws::Subject;
use motorcade_ga::simd::SimdLevel;
use motorcade_ga::{
    Coefficients, Dilated, DualQuat, Float, Matrix, PathError, QuatTransform, Transform, Twist, Vector, cga,
    pga,
};

type Motor = pga::Motor<f32>;

fn levels_and_lengths() -> impl Iterator<Item = (SimdLevel, usize)> {
    let lengths = [0, 1, 2, 3, 7, 8, 15, 16, 17, 37];
    SimdLevel::available().into_iter().flat_map(move |level| lengths.map(|len| (level, len)))
}

/// Ordinary transforms, among some with no turn, a tiny turn or a half turn.
fn list<T: Subject>(len: usize, first_seed: usize) -> Vec<T> {
    let value = |seed: usize| match seed % 7 {
        0 => shift(1.0, 0.0, 2.0),
        1 => shift(0.0, 1.0, 0.0) * turn(Z, 1e-6),
        2 => turn([1.0, -1.0, 0.0], 180.0).negated(),
        _ => ordinary(seed),
    };
    (first_seed..first_seed + len).map(value).map(build).collect()
}

#[inline(never)]
fn interpolate<T: Subject>(
    level: SimdLevel,
    from: &[T],
    to: &[T],
    t: &[T::Real],
    out: &mut [T],
) -> Result<(), BatchError> {
    batch::interpolate(from, &Packed::at_level(to, level), t, out)
}

#[inline(never)]
fn exp<T: Subject>(level: SimdLevel, twists: &[Twist<T::Real>]) -> Result<Vec<T>, BatchError> {
    let mut out = Packed::at_level(&vec![T::identity(); twists.len()], level);
    batch::exp(twists, &mut out).map(|()| out.iter().collect())
}

#[inline(never)]
fn log<T: Subject>(level: SimdLevel, values: &[T]) -> Result<Vec<Twist<T::Real>>, BatchError> {
    let mut out = vec![Twist::default(); values.len()];
    batch::log(&Packed::at_level(values, level), &mut out).map(|()| out)
}

fn interpolation_matches_scalars<T: Subject>() {
    for (level, len) in levels_and_lengths() {
        let (from, to, mut out) = (list::<T>(len, 0), list::<T>(len, 1), list::<T>(len, 3));
        let t: Vec<_> = (0..len).map(|index| Float::from_f64(index as f64 / 36.0)).collect();
        interpolate(level, &from, &to, &t, &mut out).unwrap();
        for index in 0..len {
            assert_near(out[index], widen(from[index].try_interpolate(to[index], t[index]).unwrap()), 2.0);
        }
    }
}

#[test]
fn interpolation_matches_scalars_in_every_algebra() {
    interpolation_matches_scalars::<Matrix>();
    interpolation_matches_scalars::<QuatTransform>();
    interpolation_matches_scalars::<Dilated<DualQuat<f64>>>();
    interpolation_matches_scalars::<Dilated<Motor>>();
    interpolation_matches_scalars::<cga::Similarity>();
    interpolation_matches_scalars::<Motor>();
}

/// Types of each count and width take different ways through the transpose.
#[test]
fn composing_matches_scalars_for_every_size_of_value() {
    fn check<T: Subject>() {
        for (level, len) in levels_and_lengths() {
            let (second, first, mut out) = (list::<T>(len, 0), list::<T>(len, 4), list::<T>(len, 3));
            batch::compose(&second, &Packed::at_level(&first, level), &mut out).unwrap();
            (0..len)
                .for_each(|index| assert_near(out[index], widen(second[index].compose(first[index])), 2.0));
        }
    }
    check::<cga::Dilator>();
    check::<pga::Rotor<f64>>();
    check::<Dilated<pga::Rotor>>();
    check::<Motor>();
    check::<Dilated<Motor>>();
    check::<Dilated<DualQuat<f64>>>();
    check::<Matrix<f64>>();
}

#[test]
fn exp_and_log_match_scalars() {
    for (level, len) in levels_and_lengths() {
        let values = list::<Motor>(len, 0);
        let twists = log(level, &values).unwrap();
        let back = exp::<Motor>(level, &twists).unwrap();
        assert_eq!((twists.len(), back.len()), (len, len));
        for index in 0..len {
            let error = twists[index] - values[index].log();
            assert!(error.dot(error).sqrt() <= 16.0 * f32::EPSILON, "{error}");
            assert_near(back[index], widen(values[index]), 2.0);
        }
    }
}

#[test]
fn points_and_matrices_match_scalars() {
    for (level, len) in levels_and_lengths() {
        let values = list::<Exact>(len, 0);
        let points: Vec<DVec3> = list::<Exact>(len, 3).iter().map(|value| value.translation.into()).collect();
        let (packed, mut places) = (Packed::at_level(&values, level), points.clone());
        let mut matrices = vec![Matrix::identity(); len];
        batch::transform_points(&packed, &points, &mut places).unwrap();
        batch::to_matrices(&packed, &mut matrices).unwrap();
        for index in 0..len {
            assert!(
                places[index].distance(values[index].transform_point(points[index])) < 16.0 * f64::EPSILON
            );
            assert_near(matrices[index], values[index], 0.0);
        }
    }
}

#[test]
fn the_first_pair_with_no_path_is_named_and_nothing_after_it_is_written() {
    fn check<T: Subject + PartialEq>(broken: T, cause: PathError) {
        for (level, index) in levels_and_lengths().filter(|&(_, index)| index < 20) {
            let (sound, t) = (list::<T>(20, 3), [Float::from_f64(0.0); 20]);
            let mut flawed = sound.clone();
            (flawed[index], flawed[19]) = (broken, broken);
            for (from, to) in [(&sound, &flawed), (&flawed, &sound)] {
                let mut out = [T::identity(); 20];
                assert_eq!(
                    interpolate(level, from, to, &t, &mut out),
                    Err(BatchError::NoAnswer { index, cause })
                );
                assert!(
                    out[..index] == sound[..index] && out[index..].iter().all(|&rest| rest == T::identity())
                );
            }
        }
    }
    check::<Dilated<Motor>>(build(scale(-1.0)), PathError::Mirror);
    check::<cga::Similarity>(build(scale(-1.0)), PathError::Mirror);
    check::<Matrix>(build(scale(-1.0)), PathError::Mirror);
    check::<QuatTransform>(build(scale(0.0)), PathError::ZeroScale);
    check::<Matrix>(build(scale(0.0)), PathError::ZeroScale);
    check::<Matrix>(Affine3A::from_scale(Vec3::new(1.0, 1.0, 0.0)).into(), PathError::ZeroScale);
    check::<Matrix>(Affine3A::from_scale(Vec3::new(1.0, 2.0, -1.0)).into(), PathError::Mirror);
    check::<Motor>(Motor::from_fn(|_| 0.0), PathError::ZeroRotation);
    check::<Motor>(build(shift(f64::NAN, 0.0, 0.0)), PathError::NotFinite);
}

#[test]
fn stretched_matrices_among_similarities_get_the_scalar_answers() {
    let stretch = |x, y| Matrix::from(Affine3A::from_scale(Vec3::new(x, y, 1.0)));
    for (level, len) in levels_and_lengths() {
        let from = list::<Matrix>(len, 0);
        let step = |index: usize| build::<Matrix>(turn(Z, 70.0)) * stretch(1.0 + (index % 3) as f32, 1.0);
        let mut to: Vec<_> = (0..len).map(|index| from[index] * step(index)).collect();
        let (t, mut out) = (vec![0.3; len], from.clone());
        interpolate(level, &from, &to, &t, &mut out).unwrap();
        for index in 0..len {
            approx::assert_abs_diff_eq!(out[index], from[index] * step(index).powf(0.3), epsilon = 2e-6);
        }
        if let Some(index) = len.checked_sub(1) {
            to[index] = from[index] * stretch(-2.0, -1.0);
            let refusal = BatchError::NoAnswer { index, cause: PathError::NoLogarithm };
            assert_eq!(interpolate(level, &from, &to, &t, &mut out), Err(refusal));
        }
    }
}

#[test]
fn values_that_are_not_normalised_count_as_if_they_were() {
    fn check<T: Subject>(lengthen: fn(T) -> T) {
        for level in SimdLevel::available() {
            let (unit, mut out) = (list::<T>(19, 3), list::<T>(19, 0));
            let long: Vec<T> =
                (0..19).map(|n| if n % 5 == 0 { lengthen(unit[n]) } else { unit[n] }).collect();
            interpolate(level, &out.clone(), &long, &[Float::from_f64(1.0); 19], &mut out).unwrap();
            (0..19).for_each(|n| assert_near(out[n], widen(unit[n]), 2.0));
            batch::compose(&long, &Packed::at_level(&long, level), &mut out).unwrap();
            (0..19).for_each(|n| assert_near(out[n].normalize(), widen(unit[n]) * widen(unit[n]), 2.0));
        }
    }
    check::<Motor>(|motor| motor.times(1.01));
    check::<QuatTransform>(|value| QuatTransform { rotation: value.rotation.times(1.01), ..value });
    check::<cga::Similarity>(|versor| versor.times(0.5));

    let unit = ordinary(0);
    let long = Exact { rotation: unit.rotation.times(3.0), ..unit };
    for level in SimdLevel::available() {
        let (packed, mut matrices, mut places) =
            (Packed::at_level(&[long], level), vec![unit.to_matrix()], vec![DVec3::ZERO]);
        batch::to_matrices(&packed, &mut matrices).unwrap();
        batch::transform_points(&packed, &vec![DVec3::X], &mut places).unwrap();
        assert_near(matrices[0], unit, 1.0);
        assert!(places[0].abs_diff_eq(unit.transform_point(DVec3::X), 1e-14));
        let motor = build::<Motor>(unit);
        let error = log(level, &[motor.times(3.0)]).unwrap()[0] - motor.log();
        assert!(error.dot(error).sqrt() <= 16.0 * f32::EPSILON, "{error}");
    }
}

#[test]
fn zero_and_nan_are_refused_by_every_batch_that_reads_them() {
    let broken = [
        (Exact::from_fn(|_| 0.0), PathError::ZeroRotation),
        (shift(f64::NAN, 0.0, 0.0), PathError::NotFinite),
    ];
    for (level, (value, cause)) in
        SimdLevel::available().into_iter().flat_map(|level| broken.map(|case| (level, case)))
    {
        let (packed, refusal) =
            (Packed::at_level(&[ordinary(0), value], level), Err(BatchError::NoAnswer { index: 1, cause }));
        assert_eq!(batch::to_matrices(&packed, &mut vec![Matrix::identity(); 2]), refusal);
        assert_eq!(batch::transform_points(&packed, &vec![DVec3::X; 2], &mut vec![DVec3::X; 2]), refusal);
        let (motors, mut out) = (vec![build::<Motor>(ordinary(0)), build(value)], vec![Motor::identity(); 2]);
        batch::compose(&motors, &Packed::at_level(&out.clone(), level), &mut out).unwrap();
        assert_eq!(log(level, &out).map(drop), refusal);
    }
    let (packed, mut places) = (Packed::new(&[shift(1.0, 0.0, 0.0); 2]), vec![DVec3::ZERO; 2]);
    batch::transform_points(&packed, &vec![DVec3::NAN, DVec3::X], &mut places).unwrap();
    assert!(places[0].is_nan() && places[1] == 2.0 * DVec3::X);
}

#[test]
fn a_batch_of_matrices_that_chases_its_goals_stays_similar() {
    let (mut poses, mut next, t) = (list::<Matrix>(16, 0), list::<Matrix>(16, 0), [0.1; 16]);
    for frame in 0..5000 {
        let goal = |n: u8| build(ordinary(n.into()) * turn([1.0, 2.0, 3.0], f64::from(frame)));
        interpolate(SimdLevel::best(), &poses, &Vec::from_iter((0..16).map(goal)), &t, &mut next).unwrap();
        std::mem::swap(&mut poses, &mut next);
        assert!(poses.iter().all(|pose| pose.is_similarity()), "frame {frame}");
    }
}

#[test]
fn exp_and_log_refuse_what_scalars_refuse() {
    for level in SimdLevel::available() {
        let at_one = |cause| Some(BatchError::NoAnswer { index: 1, cause });
        let (still, grow) = (Twist::default(), Twist { log_scale: 1e-30, ..Twist::default() });
        assert_eq!(exp::<Motor>(level, &[still, grow]).err(), at_one(PathError::OutsideGroup));
        let wild = Twist { linear: Vector::splat(f32::INFINITY), ..still };
        assert_eq!(exp::<Motor>(level, &[still, wild]).err(), at_one(PathError::NotFinite));
        let values = [Motor::identity(), Motor::from_fn(|_| 0.0)];
        assert_eq!(log(level, &values).err(), at_one(PathError::ZeroRotation));
    }
}

#[test]
fn lists_that_do_not_match_are_refused() {
    let (three, best) = (list::<Motor>(3, 0), SimdLevel::best());
    let outcome = interpolate(best, &three, &three[..2], &[0.5; 3], &mut three.clone());
    assert_eq!(outcome, Err(BatchError::Lengths { input: 2, output: 3 }));

    for level in SimdLevel::available() {
        let outcome = batch::compose(&Packed::at_level(&three, level), three[0], &mut Packed::new(&three));
        let same_width = level.lanes::<f32>() == best.lanes::<f32>();
        assert_eq!(outcome, if same_width { Ok(()) } else { Err(BatchError::Levels) });
    }
}
