//! Each library's own arithmetic is the judge of what a converted value means.

use approx::assert_abs_diff_eq;
use glam::{Affine3A, DAffine3, DMat4, DQuat, DVec3, Mat4, Quat, Vec3, dvec3};
use motorcade_ga::laws::{Sample, Subject, Turn};
use motorcade_ga::{
    Coefficients, ConvertError, Dilated, DualQuat, Float, Group, Matrix, Pivoted, QuatTransform, Quaternion,
    Renormalized, Transform, cga, pga,
};
use nalgebra::{Isometry3, Matrix4, Point3, Similarity3, UnitDualQuaternion, UnitQuaternion};
use std::fmt::Debug;

const SAMPLE: Sample = Sample {
    translation: dvec3(1.0, -2.0, 3.0),
    turn: Turn { axis: dvec3(2.0, 1.0, -2.0), degrees: 50.0 },
    scale: -2.0,
    stretch: dvec3(1.0, 2.0, 3.0),
    ..Sample::IDENTITY
};
const POINT: [f64; 3] = [0.5, 2.0, -1.0];

/// Sends what both types hold of the sample there and back, and sees that all of it is refused otherwise.
fn there_and_back<T, X, F: Float>(holds: Group, act: fn(X, [F; 3]) -> [F; 3])
where
    T: Subject<Real = F> + TryFrom<X, Error: Debug> + TryInto<X, Error: Debug>,
    X: Copy,
{
    let (value, point) = (SAMPLE.within(holds).build::<T>(), POINT.map(F::from_f64));
    let foreign: X = value.try_into().unwrap();
    let wanted = SAMPLE.within(holds).within(T::GROUP).matrix().transform_point(POINT).map(F::from_f64);
    let epsilon = F::from_f64(64.0 * <F as motorcade_ga::Real>::EPSILON);
    assert_abs_diff_eq!(act(foreign, point)[..], wanted[..], epsilon = epsilon);
    assert_abs_diff_eq!(
        T::try_from(foreign).unwrap().transform_point(point)[..],
        wanted[..],
        epsilon = epsilon
    );
    assert_eq!(SAMPLE.build::<T>().try_into().is_ok(), holds.contains(T::GROUP));
}

/// The conversions are written by group, so this takes one type of each group, and each decorator.
macro_rules! with_each_group {
    ($($test:ident: $foreign:ty, $float:ty, $holds:ident, $act:expr;)*) => {$(
        #[test]
        fn $test() {
            let (holds, act): (_, fn($foreign, [$float; 3]) -> [$float; 3]) = (Group::$holds, $act);
            there_and_back::<pga::Translator<$float>, _, _>(holds, act);
            there_and_back::<cga::Rotor<$float>, _, _>(holds, act);
            there_and_back::<cga::Dilator<$float>, _, _>(holds, act);
            there_and_back::<pga::Motor<$float>, _, _>(holds, act);
            there_and_back::<QuatTransform<$float>, _, _>(holds, act);
            there_and_back::<Matrix<$float>, _, _>(holds, act);
            there_and_back::<Pivoted<Matrix<$float>>, _, _>(holds, act);
            there_and_back::<Renormalized<Quaternion<$float>>, _, _>(holds, act);
        }
    )*};
}

with_each_group! {
    glam_quat: Quat, f32, ROTATION, |q, p| (q * Vec3::from(p)).into();
    glam_dquat: DQuat, f64, ROTATION, |q, p| (q * DVec3::from(p)).into();
    glam_affine: Affine3A, f32, AFFINE, |m, p| m.transform_point3(p.into()).into();
    glam_daffine: DAffine3, f64, AFFINE, |m, p| m.transform_point3(p.into()).into();
    glam_mat4: Mat4, f32, AFFINE, |m, p| m.project_point3(p.into()).into();
    glam_dmat4: DMat4, f64, AFFINE, |m, p| m.project_point3(p.into()).into();
    nalgebra_quaternion: UnitQuaternion<f32>, f32, ROTATION, |q, p| (q * Point3::from(p)).into();
    nalgebra_isometry: Isometry3<f64>, f64, RIGID, |m, p| (m * Point3::from(p)).into();
    nalgebra_dual_quaternion: UnitDualQuaternion<f32>, f32, RIGID, |q, p| (q * Point3::from(p)).into();
    nalgebra_similarity: Similarity3<f64>, f64, SIMILARITY, |m, p| (m * Point3::from(p)).into();
    nalgebra_matrix: Matrix4<f64>, f64, AFFINE, |m, p| m.transform_point(&p.into()).into();
}

#[test]
fn mint_types_have_the_layout_that_their_names_promise() {
    let matrix = Matrix::from_fn(|index| index as f32);
    let rows = mint::RowMatrix3x4::from(matrix);
    let columns = mint::ColumnMatrix3x4::from(matrix);
    assert_eq!((rows.y, columns.w), ([4.0, 5.0, 6.0, 7.0].into(), [3.0, 7.0, 11.0].into()));
    assert_eq!([Matrix::from(rows), Matrix::from(columns)], [matrix; 2]);

    let (rows, columns) = (mint::RowMatrix4::from(matrix), mint::ColumnMatrix4::from(matrix));
    assert_eq!((rows.w, columns.w), ([0.0, 0.0, 0.0, 1.0].into(), [3.0, 7.0, 11.0, 1.0].into()));
    assert_eq!([Matrix::try_from(rows), Matrix::try_from(columns)], [Ok(matrix); 2]);

    let q = mint::Quaternion { s: 0.6, v: [0.0, 0.8, 0.0].into() };
    assert_eq!(pga::Motor::<f64>::from(q).to_string(), "0.6 - 0.8 e31");
    assert_eq!(mint::Quaternion::from(cga::Rotor::<f64>::from(q)), q);
}

#[test]
fn transforms_move_the_points_of_each_library() {
    let step = pga::Motor::from_translation(nalgebra::Vector3::new(1.0_f32, 0.0, 0.0));
    assert_eq!(step.transform_point(Point3::new(1.0, 2.0, 3.0)), Point3::new(2.0, 2.0, 3.0));
    assert_eq!(step.transform_point(mint::Point3::from([0.0; 3])), [1.0, 0.0, 0.0].into());
}

#[test]
fn types_with_the_same_numbers_keep_them_exactly() {
    let ours = SAMPLE.build::<DualQuat>();
    let theirs = UnitDualQuaternion::from(ours);
    assert_eq!((theirs.dual.w, theirs.dual.k, DualQuat::from(theirs)), (ours.dual.w, ours.dual.z, ours));
    let ours = SAMPLE.build::<QuatTransform>();
    assert_eq!(Similarity3::try_from(ours).map(QuatTransform::from), Ok(ours));
}

#[test]
fn a_mirror_fits_in_a_similarity_but_not_in_an_isometry() {
    let mirror = Sample { scale: -1.0, ..SAMPLE }.build::<Dilated<pga::Motor<f64>>>();
    assert_eq!(Isometry3::try_from(mirror), Err(ConvertError::Scale(-1.0)));
    let theirs = Similarity3::try_from(mirror).unwrap();
    assert_abs_diff_eq!(Dilated::from(theirs.inverse()), mirror.inverse(), epsilon = 1e-14);
    assert_abs_diff_eq!(Dilated::from(theirs * theirs), mirror * mirror, epsilon = 1e-14);
}

#[test]
fn a_zero_scale_is_an_error_where_nalgebra_would_panic() {
    let flat = QuatTransform::from_scale(0.0_f32);
    assert_eq!(Similarity3::try_from(flat), Err(ConvertError::ZeroScale));
}

#[test]
fn importing_says_what_would_be_lost() {
    let stretch = Affine3A::from_scale(Vec3::new(2.0, 1.0, 1.0));
    let error = cga::Similarity::try_from(stretch);
    assert_eq!(error, Err(ConvertError::NonUniformScale([2.0, 1.0, 1.0].into())));
    let error = Quaternion::try_from(Isometry3::translation(1.0_f32, 0.0, 0.0));
    assert_eq!(error, Err(ConvertError::Translation([1.0, 0.0, 0.0].into())));
    assert_eq!(
        pga::Translator::try_from(Quat::from_xyzw(0.0, 0.0, 0.0, 0.0)),
        Err(ConvertError::ZeroRotation)
    );
}

#[test]
fn perspective_is_refused_but_the_rounding_of_an_inverse_is_not() {
    let mut projection = Mat4::IDENTITY;
    (projection.z_axis.w, projection.w_axis.w) = (-1.0, 0.0);
    assert_eq!(
        Matrix::try_from(projection).unwrap_err().to_string(),
        "perspective would be lost: the last row is [0.0, 0.0, -1.0, 0.0], not [0, 0, 0, 1]"
    );
    assert_eq!(Matrix::try_from(Mat4::IDENTITY * 2.0), Err(ConvertError::Projective([0.0, 0.0, 0.0, 2.0])));
    assert_eq!(Matrix::try_from(Mat4::NAN), Err(ConvertError::NotFinite));

    let matrix = SAMPLE.build::<Matrix>();
    let inverse = Matrix::try_from(Mat4::from(matrix).inverse()).unwrap();
    assert_abs_diff_eq!(inverse, matrix.inverse(), epsilon = 1e-6);
}
