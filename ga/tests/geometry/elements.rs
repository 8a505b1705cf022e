//! The elements' generated products and hand-simplified sandwiches equal the dense ones.

use crate::support::{Cga, Pga, repeat};
use approx::assert_abs_diff_eq;
use motorcade_ga::simd::{Lanes, SimdLevel, dispatch};
use motorcade_ga::{Apply, Coefficients, Dilated, Transform, cga, pga};

/// A product's result, which may be a plain number.
trait Dense<M> {
    fn dense(self) -> M;
}

macro_rules! dense {
    ($dense:ident: $algebra:ident::{$($type:ident),*}) => {
        impl Dense<$dense> for f64 {
            fn dense(self) -> $dense {
                $dense::scalar(self)
            }
        }
        $(impl Dense<$dense> for $algebra::$type<f64> {
            fn dense(self) -> $dense {
                self.into()
            }
        })*
    };
}

dense!(Pga: pga::{Plane, Line, Point, Pseudoscalar, Translator, Motor, Flector});
dense!(Cga: cga::{FlatPoint, PointPair, Line, Circle, Plane, Sphere, Conformal});

/// Runs the check with `$a` and `$b` as each type on the left and each on the right.
macro_rules! each_pair {
    ([$($left:ty),*] $rights:tt $($check:tt)*) => { each_pair!(@lefts [$($left),*] $rights [$($check)*]) };
    (@lefts [$($left:ty),*] $rights:tt $check:tt) => { $(each_pair!(@rights $left, $rights $check);)* };
    (@rights $left:ty, [$($right:ty),*] [$a:ident, $b:ident => $check:expr]) => {$({
        type $a = $left;
        type $b = $right;
        $check
    })*};
}

macro_rules! products {
    ($dense:ident: $([$($left:ident),*] $operator:tt $rights:tt;)*) => {$($(
        products!(@ $dense $left $operator $rights);
    )*)*};
    (@ $dense:ident $left:ident $operator:tt [$($right:ident),*]) => {$(
        repeat(10, |samples| {
            let (a, b): ($left<f64>, $right<f64>) = (samples.whole(), samples.whole());
            let product: $dense = (a $operator b).dense();
            assert_eq!(product, $dense::from(a) $operator $dense::from(b), "{a:?} {} {b:?}", stringify!($operator));
        });
    )*};
}

macro_rules! methods {
    ($dense:ident: $method:ident of $($type:ident),*) => {$(
        repeat(10, |samples| {
            let a: $type<f64> = samples.whole();
            assert_eq!($dense::from(a.$method()), $dense::from(a).$method(), "{a:?}");
        });
    )*};
}

#[test]
fn pga_products_are_exact() {
    use pga::*;
    products! { Pga:
        [Plane] ^ [Plane, Line, Point];
        [Line] ^ [Plane, Line];
        [Point] ^ [Plane];
        [Point] & [Point, Direction, Line, Plane];
        [Direction] & [Point, Line];
        [Line] & [Point, Direction, Line];
        [Plane] & [Point];
        [Plane, Line, Point] | [Plane, Line, Point];
        [Plane, Line, Point, Motor, Flector] * [Plane, Line, Point, Motor, Flector];
    }
    methods!(Pga: dual of Plane, Line, Point, Direction);
    methods!(Pga: reverse of Plane, Line, Point, Direction, Motor, Flector);
}

#[test]
fn cga_products_are_exact() {
    use cga::*;
    products! { Cga:
        [Point, PointPair] ^ [Point, FlatPoint];
        [Circle] ^ [Point];
        [Point] ^ [Line];
        [Sphere, Plane] & [Sphere, Plane, Circle, Line];
        [Circle, Line] & [Sphere, Plane];
        [Point] | [Point];
        [Conformal] * [Conformal];
    }
    methods!(Cga: dual of Point, PointPair, Circle, Sphere);
    methods!(Cga: reverse of Conformal);
    repeat(10, |samples| {
        let circle: Circle<f64> = samples.whole();
        assert_eq!(Cga::from(circle.plane()), Cga::from(circle) ^ Cga::from(Point::<f64>::infinity()));
    });
}

#[test]
fn conversions_keep_every_term() {
    macro_rules! same {
        ($dense:ident, $algebra:ident: $($part:ident in $whole:ident),*) => {$(
            repeat(5, |samples| {
                let part: $algebra::$part<f64> = samples.whole();
                assert_eq!($dense::from($algebra::$whole::from(part)), $dense::from(part));
            });
        )*};
    }
    same!(Pga, pga: Direction in Point, Line in Motor, Plane in Flector, Point in Flector);
    same!(Cga, cga: FlatPoint in PointPair, Line in Circle, Plane in Sphere);
    same!(Cga, cga: PointPair in Conformal, Sphere in Conformal, Similarity in Conformal);
    repeat(5, |samples| {
        let (motor, flector): (pga::Motor<f64>, pga::Flector<f64>) = (samples.whole(), samples.whole());
        assert_eq!(Pga::from(motor.line()), Pga::from(motor).grade(2));
        assert_eq!(Pga::from(flector.plane()), Pga::from(flector).grade(1));
        assert_eq!(Pga::from(flector.point()), Pga::from(flector).grade(3));
    });
}

macro_rules! sandwich {
    ($dense:ident, $versor:expr, $element:ty) => {
        repeat(20, |samples| {
            let (versor, element) = ($versor(&mut *samples), samples.any::<$element>());
            let expected = $dense::from(versor).sandwich(element.into());
            let epsilon = 1e-14 * expected.max_abs().max(1.0);
            assert_abs_diff_eq!($dense::from(versor.apply(element)), expected, epsilon = epsilon);
        })
    };
}

type Samples = crate::support::Samples;

#[test]
fn pga_versors_act_by_the_sandwich() {
    use pga::*;
    each_pair!([Rotor<f64>, Translator<f64>, Motor<f64>] [Plane<f64>, Line<f64>, Point<f64>, Direction<f64>]
        V, X => sandwich!(Pga, Samples::versor::<V>, X));
}

#[test]
fn pga_mirrors_act_by_the_sandwich() {
    use pga::*;
    let line = |samples: &mut Samples| samples.any::<Point<f64>>() & samples.any::<Point<f64>>();
    let flector = |samples: &mut Samples| samples.versor::<Motor<f64>>() * samples.any::<Plane<f64>>();
    each_pair!([Plane<f64>] [Plane<f64>, Line<f64>, Point<f64>, Direction<f64>] V, X => {
        sandwich!(Pga, Samples::any::<V>, X);
        sandwich!(Pga, Samples::any::<Point<f64>>, X);
        sandwich!(Pga, line, X);
        sandwich!(Pga, flector, X);
    });
}

#[test]
fn a_dilated_motor_moves_a_join_with_its_points() {
    use pga::*;
    repeat(50, |samples| {
        let versor: Dilated<Motor<f64>> = samples.versor();
        let [p, q, r] = [(); 3].map(|()| samples.any());
        let [a, b, c] = [p, q, r].map(|p| Point::new(versor.act_on_point(p)));
        let [p, q, r] = [p, q, r].map(Point::new);
        let s = versor.scale;
        assert_abs_diff_eq!(versor.apply(p), a, epsilon = 1e-14);
        assert_abs_diff_eq!(
            Point::from(versor.apply(Direction::new((q - p).dual().normal()))),
            a - b,
            epsilon = 1e-14
        );
        assert_abs_diff_eq!(versor.apply(p & q) * s, a & b, epsilon = 1e-13);
        assert_abs_diff_eq!(versor.apply(p & q & r) * (s * s), a & b & c, epsilon = 1e-13);
    });
}

#[test]
fn a_scale_of_minus_one_is_the_sandwich_with_the_origin() {
    use pga::*;
    let (mirror, origin) = (Dilated::<Motor<f64>>::from_scale(-1.0), Point::new([0.0; 3]));
    each_pair!([Point<f64>] [Plane<f64>, Line<f64>, Point<f64>, Direction<f64>] V, X => repeat(5, |samples| {
        let element: X = samples.whole();
        assert_eq!(mirror.apply(element), V::apply(origin, element));
    }));
}

#[test]
fn cga_versors_act_by_the_sandwich() {
    use cga::*;
    each_pair!(
        [Rotor<f64>, Translator<f64>, Dilator<f64>, Motor<f64>, Similarity<f64>]
        [Point<f64>, PointPair<f64>, Circle<f64>, Sphere<f64>, FlatPoint<f64>, Line<f64>, Plane<f64>]
        V, X => sandwich!(Cga, Samples::versor::<V>, X)
    );
}

#[test]
fn conformal_versors_act_by_the_sandwich() {
    use cga::*;
    let conformal = |samples: &mut Samples| {
        let sphere = Sphere::new(samples.any::<motorcade_ga::Vector<f64>>(), 1.5);
        let inversion = Conformal::inversion(sphere).unwrap();
        samples.versor::<Motor<f64>>() * inversion * samples.versor::<Similarity<f64>>()
    };
    each_pair!(
        [Conformal<f64>]
        [Point<f64>, PointPair<f64>, Circle<f64>, Sphere<f64>, FlatPoint<f64>, Line<f64>, Plane<f64>]
        V, X => sandwich!(Cga, |samples| -> V { conformal(samples) }, X)
    );
    repeat(20, |samples| {
        let versor = conformal(samples);
        let product = Cga::from(versor.inverse()) * Cga::from(versor);
        assert_abs_diff_eq!(product, Cga::scalar(1.0), epsilon = 1e-13);
    });
}

#[test]
fn elements_run_in_lanes() {
    let similarity = cga::Similarity::from_translation([1.0, 2.0, 3.0]) * cga::Dilator::from_scale(-4.0);
    let (a, b) = (cga::Sphere::new([1.0, 0.0, 0.0], 2.0), cga::Plane::new([0.0, 1.0, 0.0], 1.0));
    let expected: cga::Circle = similarity.apply(a & b);
    let actual: cga::Circle = dispatch!(SimdLevel::best().into(), simd => {
        let splat = |value| Lanes::splat(simd, value);
        let (a, b): (cga::Sphere<_>, cga::Plane<_>) = (a.map_coefficients(splat), b.map_coefficients(splat));
        let moved = similarity.map_coefficients::<cga::Similarity<_>>(splat).apply(a & b);
        moved.map_coefficients(|lanes: Lanes<f32, _>| lanes.as_slice()[1])
    });
    assert_eq!(actual, expected);
}
