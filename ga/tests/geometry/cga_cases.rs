//! Building, reading, intersecting and inverting in CGA, at each singular case.

use crate::support::{Cga, repeat};
use GeometryError::*;
use Intersection::{Imaginary as Missed, Real as Crossed, Tangent};
use approx::{assert_abs_diff_eq, assert_relative_eq};
use glam::{DVec3, Vec3};
use motorcade_ga::{Coefficients, Transform, Vector, cga::*, pga};

const O: Vec3 = Vec3::ZERO;
const X: Vec3 = Vec3::X;
const Y: Vec3 = Vec3::Y;
const Z: Vec3 = Vec3::Z;

#[test]
fn elements_are_outer_products_of_their_points() {
    repeat(100, |samples| {
        let [a, b, c, d] = [(); 4].map(|()| samples.any::<Vector<f64>>());
        let [p, q, r, s] = [a, b, c, d].map(Point::new);
        macro_rules! same {
            ($($checked:expr, $bare:expr;)*) => {$(
                assert_relative_eq!($checked.unwrap(), $bare.normalize().unwrap(), epsilon = 1e-11, max_relative = 1e-11);
            )*};
        }
        same! {
            PointPair::through(a, b), p ^ q;
            Circle::through(a, b, c), p ^ q ^ r;
            Sphere::through(a, b, c, d), p ^ q ^ r ^ s;
            Line::through(a, b), p ^ FlatPoint::new(b);
            Plane::through(a, b, c), p ^ q ^ FlatPoint::new(c);
            FlatPoint::try_from(p ^ Point::infinity()), FlatPoint::new(a);
        }
        assert_abs_diff_eq!(p | p, 0.0, epsilon = 1e-15);
    });
}

#[test]
fn centres_and_radii_read_back_at_any_weight() {
    repeat(100, |samples| {
        let [centre, axis] = [(); 2].map(|()| DVec3::from(samples.any::<Vector<f64>>()));
        let (axis, radius) = (axis.normalize(), samples.any::<f64>().exp());
        let (u, v) = axis.any_orthonormal_pair();
        let on = |direction: DVec3| centre + direction * radius;
        macro_rules! check {
            ($($round:expr, $through:expr;)*) => {$(
                assert_abs_diff_eq!($round, $through.unwrap(), epsilon = 1e-14);
                for round in [$round, $round * -1e200, $round * 1e-200] {
                    assert_abs_diff_eq!(DVec3::from(round.centre().unwrap()), centre, epsilon = 1e-14);
                    assert_abs_diff_eq!(round.radius().unwrap(), radius, epsilon = 1e-14);
                }
            )*};
        }
        check! {
            PointPair::new(centre, axis, radius), PointPair::through(on(-axis), on(axis));
            Circle::new(centre, axis, radius), Circle::through(on(u), on(v), on(-u));
            Sphere::new(centre, radius), Sphere::through(on(u), on(v), on(-u), on(axis));
        }
        let ends = PointPair::new(centre, axis, radius).points().unwrap().map(DVec3::from);
        assert_abs_diff_eq!(ends[..], [on(-axis), on(axis)][..], epsilon = 1e-14);
    });
}

#[test]
fn flats_are_those_of_pga() {
    let (line, plane) = (Line::new(X + Z, Y * 2.0), Plane::new(Y * 2.0, -6.0));
    assert_eq!(pga::Line::from(line), pga::Line::new(X + Z, Y * 2.0));
    assert_eq!(pga::Plane::from(plane), pga::Plane::new(Y * 2.0, -6.0));
    assert_eq!((line.direction(), line.nearest_to_origin()), ((Y * 2.0).into(), Ok((X + Z).into())));
    assert_eq!((plane.normal(), plane.nearest_to_origin()), ((Y * 2.0).into(), Ok((Y * 3.0).into())));
    assert_eq!(line.meet(plane).and_then(Vec3::try_from), Ok(Vec3::new(1.0, 3.0, 1.0)));
    assert_eq!(plane.meet(Plane::new(X, 1.0)), (plane & Plane::new(X, 1.0)).normalize());
    assert_eq!(plane.meet(Plane::new(Y, 1.0)), Err(Parallel));
}

#[test]
fn meets_are_the_bare_products_normalised() {
    repeat(200, |samples| {
        let [p, q, u, v] = [(); 4].map(|()| samples.any::<Vector<f64>>());
        let (sphere, other, circle) = (Sphere::new(p, 0.8), Sphere::new(q, 0.6), Circle::new(q, u, 1.1));
        let (line, plane) = (Line::new(q, v), Plane::new(v, 0.3));
        macro_rules! check {
            ($($a:ident & $b:ident),*) => {$(
                let bare = ($a & $b).normalize().unwrap();
                let (meet, real) = match $a.meet($b).unwrap() {
                    Crossed(meet) => (meet, true),
                    Missed(meet) => (meet, false),
                    Tangent(point) => panic!("tangent at {point}"),
                };
                assert_relative_eq!(meet, bare, epsilon = 1e-11, max_relative = 1e-11);
                assert_eq!(real, bare.radius_squared().unwrap() > 0.0);
            )*};
        }
        check!(sphere & other, other & sphere, sphere & circle, circle & sphere, sphere & plane);
        check!(plane & sphere, sphere & line, line & sphere, circle & plane, plane & circle);
    });
}

#[test]
fn crossing_elements_meet_where_they_should() {
    let ball = Sphere::new(O, 5.0);
    assert_eq!(ball.meet(Sphere::new(X * 6.0, 5.0)), Ok(Crossed(Circle::new(X * 3.0, X, 4.0))));
    assert_eq!(ball.meet(Plane::new(Y, -3.0)), Ok(Crossed(Circle::new(Y * 3.0, Y, 4.0))));
    assert_eq!(ball.meet(Line::new(Y * 3.0, X)), Ok(Crossed(PointPair::new(Y * 3.0, X, 4.0))));
    let (ring, hits) = (Circle::new(O, Z, 5.0), Ok(Crossed(PointPair::new(X * 3.0, Y, 4.0))));
    assert_eq!(ring.meet(Plane::new(X, -3.0)), hits);
    assert_eq!(ring.meet(Sphere::new(X * 6.0, 5.0)), hits);
}

#[test]
fn tangent_elements_meet_in_a_point_wherever_they_are_moved() {
    repeat(500, |samples| {
        let moved = samples.versor::<Similarity<f64>>().cast::<f32>();
        let (ball, ring) = (moved.apply(Sphere::new(O, 2.0)), moved.apply(Circle::new(O, Z, 2.0)));
        let (wall, outside) = (moved.apply(Plane::new(X, -2.0)), moved.apply(Sphere::new(X * 5.0, 3.0)));
        macro_rules! check {
            ($($meet:expr),*) => {$(
                let Ok(Tangent(point)) = $meet else { panic!("{} is {:?}", stringify!($meet), $meet) };
                assert_abs_diff_eq!(Vec3::try_from(point).unwrap(), moved.transform_point(X * 2.0), epsilon = 2e-5);
            )*};
        }
        check!(ball.meet(outside), ball.meet(moved.apply(Sphere::new(X, 1.0))), ball.meet(wall));
        check!(ball.meet(moved.apply(Line::new(X * 2.0, Y))), ring.meet(wall), ring.meet(outside));
    });
}

#[test]
fn a_hair_from_tangent_is_not_tangent() {
    let ball = Sphere::new(O, 1.0);
    assert!(matches!(ball.meet(Plane::new(X, -0.999_99)), Ok(Crossed(_))));
    assert!(matches!(ball.meet(Plane::new(X, -1.000_01)), Ok(Missed(_))));
}

#[test]
fn elements_that_miss_meet_in_an_imaginary_one() {
    let Ok(Missed(circle)) = Sphere::new(O, 3.0).meet(Sphere::new(X * 10.0, 3.0)) else { panic!() };
    assert_eq!((circle.centre(), circle.radius_squared()), (Ok((X * 5.0).into()), Ok(-16.0)));
    assert_eq!(circle.radius(), Err(Imaginary));
    assert!(matches!(Sphere::new(O, 3.0).meet(Sphere::new(X, 1.0)), Ok(Missed(_))));
    assert_eq!((Sphere::new(O, 3.0) & Line::new(Y * 5.0, X)).points(), Err(Imaginary));
}

#[test]
fn concentric_parallel_and_coincident_elements_say_so_wherever_they_are_moved() {
    repeat(500, |samples| {
        let moved = samples.versor::<Similarity<f64>>().cast::<f32>();
        let ball = |centre, radius| moved.apply(Sphere::new(centre, radius));
        let ring = moved.apply(Circle::new(Z * 3.0, Z, 4.0));
        assert_eq!(ball(X, 1.0).meet(ball(X, 2.0)), Err(Concentric));
        assert_eq!(ball(X, 2.0).meet(ball(X, 2.0) * -3.0), Err(Coincident));
        assert_eq!(ring.meet(ball(O, 4.0)), Err(Concentric));
        assert_eq!(ring.meet(ball(O, 5.0)), Err(Coincident));
        assert_eq!(ring.meet(moved.apply(Plane::new(Z, 0.0))), Err(Parallel));
        assert_eq!(ring.meet(moved.apply(Plane::new(Z, -3.0))), Err(Coincident));
    });
}

#[test]
fn coincident_collinear_and_coplanar_points_span_no_round() {
    assert_eq!(PointPair::through(X, X), Err(Coincident));
    assert_eq!(Circle::through(O, X, X * 3.0), Err(Collinear));
    assert_eq!(Circle::through(Y, X, X), Err(Collinear));
    assert_eq!(Sphere::through(O, X, Y, X * 2.0 + Y), Err(Coplanar));
    assert_eq!(Sphere::through(X, Y, -X, -Y), Err(Coplanar));
    assert_eq!(Sphere::through(X, X, X, X), Err(Coplanar));
    assert_eq!(Sphere::through(X, Y, Z, Vec3::splat(1.0 / 3.0)), Err(Coplanar));
    assert_eq!(Sphere::through(X, Y, Z, Vec3::NAN), Err(NotFinite));
}

#[test]
fn the_bare_product_of_collinear_or_coplanar_points_is_flat() {
    let circle = Point::new(O) ^ Point::new(X) ^ Point::new(X * 2.0);
    assert_eq!(circle.centre(), Err(Flat));
    assert_eq!(Line::try_from(circle), Ok(Line::new(O, X)));
    assert_eq!(Plane::try_from(circle ^ Point::new(Y)).map(Plane::normal), Ok((-Z).into()));
    assert_eq!(Plane::try_from(Sphere::new(X, 2.0)), Err(Round(2.0)));
}

#[test]
fn points_with_no_position_and_rounds_with_no_size() {
    assert_eq!(Point::<f32>::infinity().position(), Err(AtInfinity));
    assert_eq!((Point::new(X) * 0.0).position(), Err(Zero));
    assert_eq!(Sphere::new(X, 0.0).radius(), Err(ZeroRadius));
    assert_eq!(Sphere::new(X, 0.0).meet(Plane::new(X, 0.0)), Err(ZeroRadius));
    assert_eq!(Circle::new(X, O, 1.0).radius(), Err(Zero));
}

#[test]
fn a_mirror_keeps_the_front_of_a_plane_and_swaps_a_pair() {
    let mirror = Dilator::from_scale(-1.0);
    assert_eq!(mirror.apply(Sphere::new(X, 2.0)), Sphere::new(-X, 2.0));
    assert_eq!(mirror.apply(Plane::new(X, -2.0)), Plane::new(-X, -2.0));
    assert_eq!(mirror.apply(Line::new(X, Y)), Line::new(-X, -Y));
    assert_eq!(mirror.apply(Point::new(X) ^ Point::new(Y)), Point::new(-Y) ^ Point::new(-X));
}

#[test]
fn extreme_scales_keep_a_radius() {
    for scale in [1e-4, -1e4] {
        let circle = Dilator::from_scale(scale).apply(Circle::new(X, Y, 2.0));
        assert_relative_eq!(circle.radius().unwrap(), 2.0 * scale.abs(), epsilon = 0.0, max_relative = 4e-7);
    }
}

#[test]
fn inversions_and_transversions_follow_their_formulas() {
    repeat(100, |samples| {
        let [c, x, b] = [(); 3].map(|()| DVec3::from(samples.any::<Vector<f64>>()));
        let sphere = Sphere::new(c, 1.5);
        let inversion = Conformal::inversion(sphere * -7.0).unwrap();
        let image = c + (x - c) * (2.25 / c.distance_squared(x));
        assert_relative_eq!(
            inversion.transform_point(x).unwrap(),
            image,
            epsilon = 1e-13,
            max_relative = 1e-13
        );
        let odd = -Cga::from(sphere.dual()).sandwich(Point::new(x).into()) * 2.25_f64.recip();
        assert_abs_diff_eq!(Cga::from(inversion.apply(Point::new(x))), odd, epsilon = 1e-14);

        let unit = Conformal::inversion(Sphere::new(DVec3::ZERO, 1.0)).unwrap();
        assert_eq!(Conformal::transversion(b), unit * Translator::from_translation(b) * unit);
        let image = (x + b * x.dot(x)) / (1.0 + 2.0 * x.dot(b) + x.dot(x) * b.dot(b));
        assert_relative_eq!(Conformal::transversion(b).transform_point(x).unwrap(), image, epsilon = 1e-13);
    });
}

#[test]
fn an_inversion_swaps_its_centre_with_infinity() {
    let inversion = Conformal::inversion(Sphere::new(X, 2.0)).unwrap();
    assert_eq!(inversion.transform_point(X), Err(AtInfinity));
    assert_eq!(inversion.apply(Point::infinity()).position(), Ok(X.into()));
    let plane = Plane::try_from(inversion.apply(Sphere::new(X * 2.0, 1.0))).unwrap();
    assert_eq!(plane.nearest_to_origin(), Ok((X * 3.0).into()));
    assert_eq!(Similarity::try_from(inversion), Err(NotSimilarity([1.0, 0.0, 0.0].into())));
}

#[test]
fn a_point_beside_the_centre_of_an_inversion_keeps_its_digits() {
    let inversion = Conformal::inversion(Sphere::new(DVec3::X, 1.0)).unwrap();
    let image = inversion.transform_point(DVec3::new(1.0, 1e-12, 0.0)).unwrap();
    assert_relative_eq!(image.y, 1e12);
}

#[test]
fn an_imaginary_sphere_inverts_through_its_centre() {
    let imaginary = Point { ei: 2.0, ..Point::new(O) }.dual();
    assert_eq!(Conformal::inversion(imaginary).unwrap().transform_point(X), Ok(X * -4.0));
    assert_eq!(Conformal::inversion(Sphere::new(X, 0.0)), Err(ZeroRadius));
    assert_eq!(Conformal::inversion(Plane::new(X, 0.0).into()), Err(Flat));
}

#[test]
fn reflections_and_concentric_inversions_are_similarities() {
    let mirror = Similarity::try_from(Conformal::reflection(Plane::new(X * 3.0, -6.0)).unwrap());
    assert_eq!(mirror.unwrap().transform_point(X + Y), X * 3.0 + Y);

    repeat(200, |samples| {
        let centre = DVec3::from(samples.any::<Vector<f64>>()).as_vec3();
        let [small, large] = [0.7, 2.1].map(|r| Conformal::inversion(Sphere::new(centre, r)).unwrap());
        let grow = Similarity::try_from(large * small).unwrap();
        assert_abs_diff_eq!(grow.transform_point(centre + X), centre + X * 9.0, epsilon = 2e-5);

        let similarity: Similarity<f64> = samples.versor();
        let scaled = Conformal::from(similarity).times(-5.0);
        assert_abs_diff_eq!(Similarity::try_from(scaled).unwrap(), similarity, epsilon = 1e-14);
    });
}

#[test]
fn a_conformal_versor_prints_its_textbook_terms() {
    let versor = Conformal::transversion(X) * Dilator::from_scale(4.0);
    assert_eq!(versor.to_string(), "1.25 + 0.75 eoi + 2 eo1");
    assert_eq!(Similarity::try_from(versor.times(0.0)), Err(Zero));
}
