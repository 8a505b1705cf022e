//! The codec keeps its stated size and error bounds, and refuses what it cannot store.

use glam::{DVec3, dvec3};
use motorcade_ga::laws::{Sample, Subject, strategies};
use motorcade_ga::{
    Codec, CodecError, Coefficients, Dilated, DualQuat, Group, Matrix, QuatTransform, Quaternion, Transform,
    cga, pga,
};
use proptest::collection::vec;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

fn samples<T: Subject>(group: Group) -> Vec<T> {
    let samples = vec(strategies::sample(group), 200).new_tree(&mut TestRunner::deterministic());
    samples.unwrap().current().into_iter().map(Sample::build).collect()
}

/// Poses that turn, move and grow, so that every coefficient of every algebra varies.
fn clip<T: Subject<Real = f64>>() -> Vec<T> {
    let pose = |key: u32| {
        let t = f64::from(key) / 50.0;
        T::from_translation(dvec3(t, t * t, 1.0 - 2.0 * t))
            .compose(T::from_axis_angle(dvec3(1.0, t, 2.0), 2.0 * t))
            .compose(T::from_scale(1.0 + t))
    };
    (0..=50).map(pose).collect()
}

fn stored<T: Subject>(codec: &Codec<T>, value: T) -> T {
    codec.decode(&codec.encode(value).unwrap()).unwrap()
}

fn length(numbers: &[f64]) -> f64 {
    numbers.iter().map(|number| number * number).sum::<f64>().sqrt()
}

#[test]
fn each_coefficient_is_within_half_a_step_at_every_width() {
    let matrices = samples::<Matrix<f64>>(Group::AFFINE);
    for bits in 1..=32 {
        let codec = Codec::fit(&matrices, bits).unwrap();
        let (bounds, mut worst) = (codec.coefficient_errors(), 0.0_f64);
        for &matrix in &matrices {
            let change = stored(&codec, matrix).plus_scaled(matrix, -1.0);
            change.for_each_coefficient(|index, error| worst = worst.max(error.abs() / bounds[index]));
        }
        assert!((0.9..1.000_01).contains(&worst), "{worst} of the bound at {bits} bits");
    }
}

#[test]
fn motors_keep_the_documented_bounds_on_angle_and_translation() {
    let motors = samples::<pga::Motor<f64>>(Group::RIGID);
    for bits in [4, 8, 16, 24] {
        let codec = Codec::fit(&motors, bits).unwrap();
        let errors = codec.coefficient_errors();
        let (r, d) = (length(&errors[..4]), length(&errors[4..]));
        for &motor in &motors {
            let after = stored(&codec, motor);
            assert!((motor.inverse() * after).to_parts().rotation.angle() <= 2.0 * r.asin());
            let [t, moved] = [motor, after].map(|motor| motor.transform_point(DVec3::ZERO));
            assert!(t.distance(moved) <= (2.0 * d + r * t.length()) / (1.0 - r));
        }
    }
}

#[test]
fn every_algebra_has_its_stated_size_and_point_error() {
    fn check<T: Subject<Real = f64>>(bytes_at_12_bits: usize) {
        let clip = clip::<T>();
        let worst = |bits| {
            let codec = Codec::fit(&clip, bits).unwrap();
            let error = |&pose: &T| {
                let bound = codec.point_error(pose, 2.0).unwrap();
                for point in [DVec3::X, DVec3::NEG_Y, dvec3(0.6, 0.0, 0.8)].map(|unit| 2.0 * unit) {
                    let moved = stored(&codec, pose).transform_point(point);
                    assert!(moved.distance(pose.transform_point(point)) <= bound + 1e-14);
                }
                assert_eq!(codec.encode(pose).unwrap().len(), codec.bytes_per_value());
                bound
            };
            clip.iter().map(error).fold(0.0, f64::max)
        };
        assert_eq!(Codec::fit(&clip, 12).unwrap().bytes_per_value(), bytes_at_12_bits);
        let errors = [8, 12, 16].map(worst);
        println!("{:8} {bytes_at_12_bits} bytes at 12 bits, error {:.1e}", T::ALGEBRA, errors[1]);
        assert!(errors[1] < 3e-3 && errors[0] > 8.0 * errors[1] && errors[1] > 8.0 * errors[2]);
    }
    check::<Matrix<f64>>(18);
    check::<QuatTransform<f64>>(12);
    check::<Dilated<DualQuat<f64>>>(14);
    check::<Dilated<pga::Motor<f64>>>(14);
    check::<cga::Similarity<f64>>(18);
}

/// Normalising carries a value at the edge of the ranges past it, even a coefficient that takes no bits.
#[test]
fn what_was_decoded_can_be_stored_again() {
    fn check<T: Subject>(values: &[T]) {
        for (values, bits) in [2, 3, 200].into_iter().flat_map(|len| values.chunks(len)).zip((4..=32).cycle())
        {
            let codec = Codec::fit(values, bits).unwrap();
            for bytes in values.iter().filter_map(|&value| codec.encode(value).ok()) {
                let again = codec.encode(codec.decode(&bytes).unwrap());
                assert!(!matches!(again, Err(CodecError::OutOfRange { .. })), "{bits} bits: {again:?}");
            }
        }
    }
    check(&samples::<Quaternion>(Group::ROTATION));
    check(&samples::<pga::Motor>(Group::RIGID));
    check(&samples::<Dilated<DualQuat<f64>>>(Group::SIMILARITY));
    check(&samples::<cga::Similarity>(Group::SIMILARITY));
    check(&clip::<QuatTransform<f64>>());
    check(&clip::<cga::Similarity<f64>>());
}

#[test]
fn the_far_end_of_a_wide_range_can_be_stored_again() {
    for far in (1..200).map(|n| 1e3 * f64::from(n).sqrt()) {
        let steps = [far, 1e-9].map(|x| pga::Translator::from_translation([x, 0.0, 0.0]));
        let codec = Codec::fit(&steps, 11).unwrap();
        assert_eq!(codec.encode(stored(&codec, steps[1])), Ok(vec![0xff, 0x07]), "from {far}");
    }
}

/// A dilator's scale is `sum / difference`, and here the step nearest to `sum` = 1 is 0.01.
#[test]
fn a_value_that_would_be_read_far_out_of_range_is_not_stored() {
    let (low, high) =
        (cga::Dilator { sum: 0.01, difference: 0.01 }, cga::Dilator { sum: 100.0, difference: 1.0 });
    let encode = |bits| Codec::<cga::Dilator>::new(low, high, bits).unwrap().encode(Transform::identity());
    assert_eq!(encode(4), Err(CodecError::TooCoarse));
    assert_eq!(encode(8), Ok(vec![3, 255]));
}

#[test]
fn a_value_that_has_drifted_is_stored_and_read_normalised() {
    let turns = [0.1_f32, 0.5].map(|angle| Quaternion::from_axis_angle([0.0, 1.0, 0.0], angle));
    let drifted = turns.map(|turn| turn.times(1.01));
    approx::assert_abs_diff_eq!(
        stored(&Codec::fit(&drifted, 16).unwrap(), drifted[0]),
        turns[0],
        epsilon = 1e-6
    );
}

#[test]
fn bytes_hold_the_steps_lowest_bit_first() {
    let corner = |x: f32, z: f32| QuatTransform::from_translation([x, 0.0, z]);
    let codec = Codec::new(corner(0.0, 0.0), corner(4095.0, 4095.0), 12).unwrap();
    assert_eq!(codec.encode(corner(0x123 as f32, 0xabc as f32)), Ok(vec![0x23, 0xc1, 0xab]));
    let (low, high) = codec.ranges();
    let reader = Codec::new(low, high, 12).unwrap();
    assert_eq!(reader.decode(&[0xff, 0x0f, 0x00]), Ok(corner(4095.0, 0.0)));
}

#[test]
fn q_and_minus_q_share_their_bytes_and_a_constant_takes_none() {
    let turns = [0.1_f32, 0.5].map(|angle| Quaternion::from_axis_angle([0.0, 1.0, 0.0], angle));
    let codec = Codec::fit(&[turns[0], turns[1].negated()], 8).unwrap();
    assert_eq!(codec.encode(turns[1].negated()), Ok(vec![0, 255]));
    assert_eq!(codec.encode(turns[1]), Ok(vec![0, 255]));

    let still = Codec::fit(&turns[..1], 8).unwrap();
    assert_eq!((still.encode(turns[0]), still.decode(&[])), (Ok(vec![]), Ok(turns[0])));
}

#[test]
fn bad_input_is_refused_with_the_reason() {
    let scale = QuatTransform::<f32>::from_scale;
    let fit = |values: &[QuatTransform], bits| Codec::fit(values, bits).unwrap_err();
    assert_eq!(fit(&[scale(1.0)], 0), CodecError::Bits(0));
    assert_eq!(fit(&[scale(1.0)], 33), CodecError::Bits(33));
    assert_eq!(fit(&[], 8), CodecError::NoValues);
    assert_eq!(fit(&[scale(1.0), scale(f32::NAN)], 8), CodecError::NotFinite);
    for high in [0.5, f32::INFINITY, f32::NAN] {
        let error = Codec::new(scale(1.0), scale(high), 8).unwrap_err();
        assert_eq!(error, CodecError::BadRange("scale".into()));
    }

    let codec = Codec::new(scale(-1.0), scale(2.0), 2).unwrap();
    assert_eq!(
        codec.encode(scale(3.0)).unwrap_err().to_string(),
        "coefficient `scale` is 3, outside the codec's range of -1 to 2"
    );
    assert_eq!(codec.encode(scale(f32::INFINITY)), Err(CodecError::NotFinite));
    assert_eq!(codec.encode(scale(0.1)), Err(CodecError::TooCoarse));
    assert_eq!(codec.decode(&[1]), Err(CodecError::TooCoarse));
    assert_eq!(codec.decode(&[0, 0]), Err(CodecError::Length { got: 2, wanted: 1 }));
}
