//! Operation counts, and the macro that fuses sums of products.

use motorcade_ga::{
    Coefficients, Counted, Dilated, DualQuat, Matrix, Operations, QuatTransform, Quaternion, Real, Transform,
    Vector, cga, fused, pga,
};

fn compose<T: Transform>() -> (u64, u64) {
    let cost = Operations::of_compose::<T>();
    assert_eq!((cost.divides, cost.square_roots), (0, 0));
    (cost.multiplies, cost.adds)
}

#[test]
fn composing_takes_the_known_multiplies_and_adds() {
    assert_eq!(compose::<Matrix>(), (36, 27));
    assert_eq!([compose::<Quaternion>(), compose::<pga::Rotor>(), compose::<cga::Rotor>()], [(16, 12); 3]);
    assert_eq!([compose::<DualQuat>(), compose::<pga::Motor>(), compose::<cga::Motor>()], [(48, 40); 3]);
    assert_eq!([compose::<Dilated<DualQuat>>(), compose::<Dilated<pga::Motor>>()], [(53, 40); 2]);
    assert_eq!(compose::<QuatTransform>(), (42, 33));
    assert_eq!(compose::<cga::Similarity>(), (64, 52));
    assert_eq!(compose::<cga::Dilator>(), (2, 0));
}

#[test]
fn a_motor_moves_a_point_in_21_multiplies_and_18_adds() {
    let motor = pga::Motor::from_fn(|_| Counted(1.0));
    let cost = Operations::count(|| motor.act_on_point(Vector::splat(Counted(1.0))));
    assert_eq!(cost, Operations { multiplies: 21, adds: 18, divides: 0, square_roots: 0 });
}

#[test]
fn each_operation_has_its_own_tally_and_counts_nest() {
    let (x, mut inner) = (Counted(4.0), Operations::default());
    let outer = Operations::count(|| {
        inner = Operations::count(|| assert_eq!(x.sqrt() / x, Counted(0.5)));
        assert_eq!((-x).abs().max(x) * x - x + x, Counted(16.0));
    });
    assert_eq!(inner, Operations { multiplies: 0, adds: 0, divides: 1, square_roots: 1 });
    assert_eq!(outer, Operations { multiplies: 1, adds: 2, ..inner });
}

#[test]
fn fused_sums_have_the_values_of_plain_ones() {
    let (a, b, c, d) = (2.0, 3.0, 5.0, 7.0);
    let (u, v) = (Vector::new(a, b, c), Vector::new(d, 11.0, 13.0));
    assert_eq!(fused!(a * b), 6.0);
    assert_eq!(fused!(-a * b + c * d), 29.0);
    assert_eq!(fused!(a - b * c - c * d), -48.0);
    assert_eq!(fused!(u.x * v.y - u.z * v.x + a * v.z), 13.0);
}

#[test]
fn fusing_adds_no_operations() {
    let x = Counted(1.0);
    let cost = Operations::count(|| fused!(-x * x - x * x + x * x));
    assert_eq!((cost.multiplies, cost.adds), (3, 2));
}
