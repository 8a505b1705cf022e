//! What `f32` holds far from the origin. `--nocapture` prints the table in docs/geometry.md.

use crate::support::repeat;
use approx::assert_abs_diff_eq;
use glam::{DVec3, Vec3};
use motorcade_ga::pga::{Distance, Join};
use motorcade_ga::{Apply, Element, GeometryError, Meet, Transform, Vector, cga, pga};

const EPSILON: f64 = f32::EPSILON as f64;

/// The worst `error` of 1000 figures, each a centre this far from the origin and three unit axes.
fn worst(distance: f64, error: impl Fn(DVec3, [DVec3; 3]) -> f64) -> f64 {
    let mut worst = 0.0;
    repeat(1000, |samples| {
        let [centre, w] = [(); 2].map(|()| DVec3::from(samples.any::<Vector<f64>>()).normalize());
        let (u, v) = w.any_orthonormal_pair();
        let centre = (centre * distance).as_vec3().as_dvec3();
        worst = std::cmp::max_by(worst, error(centre, [u, v, w]), f64::total_cmp);
    });
    worst
}

fn plane_through_points(centre: DVec3, [u, v, _]: [DVec3; 3]) -> f64 {
    let corners = [u, v, -u].map(|axis| (centre + axis).as_vec3());
    let plane = pga::Plane::through(corners[0], corners[1], corners[2]).unwrap();
    corners.map(|p| plane.distance(pga::Point::new(p)).unwrap()).into_iter().fold(0.0, f32::max).into()
}

fn line_meets_plane(centre: DVec3, [u, v, _]: [DVec3; 3]) -> f64 {
    let line = pga::Line::through(centre.as_vec3(), (centre + u).as_vec3()).unwrap();
    let plane = pga::Plane::from_point_normal(centre.as_vec3(), (u + v).as_vec3());
    Vec3::try_from(line.meet(plane).unwrap()).unwrap().as_dvec3().distance(centre)
}

fn moved_cga_point(centre: DVec3, [u, ..]: [DVec3; 3]) -> f64 {
    let step = cga::Translator::from_translation(centre.as_vec3());
    Vec3::try_from(step.apply(cga::Point::new(u.as_vec3()))).unwrap().as_dvec3().distance(centre + u)
}

fn sphere_radius(centre: DVec3, _: [DVec3; 3]) -> f64 {
    (f64::from(cga::Sphere::new(centre.as_vec3(), 1.0).radius().unwrap()) - 1.0).abs()
}

fn circle_of_two_spheres(centre: DVec3, [u, ..]: [DVec3; 3]) -> f64 {
    let [a, b] = [centre, centre + u].map(|centre| cga::Sphere::new(centre.as_vec3(), 1.0));
    let Ok(cga::Intersection::Real(circle)) = a.meet(b) else { return f64::INFINITY };
    (f64::from(circle.radius().unwrap()) - 0.75_f64.sqrt()).abs()
}

fn inverted_point(centre: DVec3, [u, ..]: [DVec3; 3]) -> f64 {
    let inversion = cga::Conformal::inversion(cga::Sphere::new(centre.as_vec3(), 1.0)).unwrap();
    let image = inversion.transform_point((centre + u * 2.0).as_vec3()).unwrap();
    image.as_dvec3().distance(centre + u * 0.5)
}

type Error = fn(DVec3, [DVec3; 3]) -> f64;

fn check(errors: [(&str, Error); 3], distances: &[f64], bound: fn(f64) -> f64) {
    for (name, error) in errors {
        for &distance in distances {
            let error = worst(distance, error);
            println!("{name} at {distance}: {error:.1e}");
            assert!(error <= bound(distance), "{name} at {distance} is off by {error:e}");
        }
    }
}

#[test]
fn flats_and_points_lose_digits_in_proportion_to_the_distance() {
    let errors: [(_, Error); 3] = [
        ("plane through points", plane_through_points),
        ("line meets plane", line_meets_plane),
        ("moved CGA point", moved_cga_point),
    ];
    check(errors, &[10.0, 100.0, 1e5], |distance| 3.0 * EPSILON * distance);
}

#[test]
fn rounds_lose_digits_in_proportion_to_its_square() {
    let errors: [(_, Error); 3] = [
        ("sphere radius", sphere_radius),
        ("circle of two spheres", circle_of_two_spheres),
        ("inverted point", inverted_point),
    ];
    check(errors, &[10.0, 100.0], |distance| 2.0 * EPSILON * distance * distance);
}

#[test]
fn a_cga_point_keeps_its_weight_past_4097() {
    let point = cga::Translator::from_translation(Vec3::X * 4096.0).apply(cga::Point::new(Vec3::X));
    assert_eq!((point.weight(), Vec3::try_from(point)), (1.0, Ok(Vec3::X * 4097.0)));
}

#[test]
fn a_radius_that_rounding_has_hidden_is_an_error() {
    use GeometryError::ZeroRadius;
    for distance in [3000.0, 1e5] {
        repeat(200, |samples| {
            let centre = DVec3::from(samples.any::<Vector<f64>>()).normalize().as_vec3() * distance;
            let sphere = cga::Sphere::new(centre, 1.0);
            assert_eq!(sphere.radius(), Err(ZeroRadius));
            assert_eq!(sphere.meet(cga::Sphere::new(centre + Vec3::X, 1.0)), Err(ZeroRadius));
            assert_eq!(cga::Conformal::inversion(sphere), Err(ZeroRadius));
            let circle = cga::Circle::through(centre + Vec3::X, centre + Vec3::Y, centre - Vec3::X);
            assert_eq!(circle, Err(ZeroRadius));
        });
    }
}

#[test]
fn a_join_in_f64_does_not_square_the_distance() {
    let (p, q) = (DVec3::new(1e9 + 0.3, 2e9 + 0.1, 3e9), DVec3::new(1e9 + 0.7, 2e9 + 1.2, 3e9 + 0.9));
    let line = pga::Point::new(p).join(pga::Point::new(q)).unwrap();
    assert_abs_diff_eq!(line.distance(pga::Point::new(q)).unwrap(), 0.0, epsilon = 4e9 * f64::EPSILON);
}
