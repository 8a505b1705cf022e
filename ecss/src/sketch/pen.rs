//! Strokes and sheets, as triangles. Each is an outline swept round an axis.

use glam::{DVec2, DVec3, Vec3, dvec2};
use motorcade_ga::GeometryError;
use motorcade_model::{Alpha, Material, Mesh, Primitive, grid_triangles};
use std::f64::consts::{FRAC_PI_2, PI, TAU};

/// How many sides a tube has, and how many a plane or a sphere has.
const TUBE_SIDES: u32 = 10;
const SHEET_SIDES: u32 = 64;
/// The radius of a point, and the radius and length of an arrow's head, in strokes.
const POINT: f64 = 4.0;
const HEAD: DVec2 = dvec2(3.0, 9.0);
/// Tubes that meet at up to this angle overlap enough to hide the joint. A sharper corner gets a ball.
const GENTLE_BEND: f64 = 0.25;
/// An arc has no more steps than this, however fine the stroke.
const MOST_STEPS: u32 = 1024;
/// The opacity of planes and spheres.
const SHEET_ALPHA: f32 = 0.25;

/// What a [`Figure`](super::Figure) draws itself with. It makes one mesh.
///
/// ```
/// use glam::DVec3;
/// use motorcade_ecss::sketch::Pen;
///
/// let mut pen = Pen::new(DVec3::ZERO, 1.0, 0.01, [1.0, 0.5, 0.0]);
/// pen.arrow(&[DVec3::ZERO, DVec3::X]);
/// assert_eq!(pen.finish()?.primitives.len(), 1);
/// # Ok::<(), motorcade_ga::GeometryError>(())
/// ```
#[derive(Debug)]
pub struct Pen {
    /// The middle of the region of interest.
    pub centre: DVec3,
    /// Its radius.
    pub reach: f64,
    /// The radius of a tube.
    pub stroke: f64,
    /// Linear red, green and blue.
    pub color: Vec3,
    /// Some of what was drawn is a piece of something endless, whose size means nothing.
    pub(super) unbounded: bool,
    finite: bool,
    coats: Vec<Coat>,
}

/// The triangles that share a material.
#[derive(Debug, Default)]
struct Coat {
    color: Vec3,
    translucent: bool,
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    indices: Vec<u32>,
}

/// Points (distance from the axis, distance along it) with their normals, anticlockwise.
type Outline = [(DVec2, DVec2)];

impl Pen {
    /// A pen that has drawn nothing.
    pub fn new(centre: DVec3, reach: f64, stroke: f64, color: impl Into<Vec3>) -> Self {
        Self { centre, reach, stroke, color: color.into(), unbounded: false, finite: true, coats: vec![] }
    }

    /// A dot, a few strokes wide.
    pub fn point(&mut self, position: DVec3) {
        self.ball(position, POINT * self.stroke);
    }

    /// A tube through `points`, with round ends.
    pub fn path(&mut self, points: &[DVec3]) {
        self.finite &= points.iter().all(|point| point.is_finite());
        let (radius, mut heading) = (self.stroke, DVec3::ZERO);
        let overlap = radius * (GENTLE_BEND / 2.0).tan();
        for &[from, to] in points.array_windows() {
            let Some(direction) = (to - from).try_normalize() else { continue };
            if direction.dot(heading) < GENTLE_BEND.cos() {
                self.ball(from, radius);
            }
            let outline =
                [-overlap, from.distance(to) + overlap].map(|along| (dvec2(radius, along), DVec2::X));
            self.revolve(from, direction, &outline, false);
            heading = direction;
        }
        if let Some(&end) = points.last() {
            self.ball(end, radius);
        }
    }

    /// A path whose last point is the tip of a head.
    pub fn arrow(&mut self, points: &[DVec3]) {
        let Some(&tip) = points.last() else { return };
        let length: f64 = points.array_windows().map(|&[from, to]| from.distance(to)).sum();
        let head = HEAD * self.stroke.min(0.5 * length / HEAD.y);
        // The shaft stops at the base of the head, or it would blunt the tip.
        let Some(last) = points.iter().rposition(|point| point.distance(tip) > head.y) else {
            return self.path(points);
        };
        let direction = (tip - points[last]).normalize();
        let base = tip - direction * head.y;
        self.path(&[&points[..=last], &[base]].concat());

        let (rim, slope) = (DVec2::X * head.x, dvec2(HEAD.y, HEAD.x).normalize());
        let cone =
            [(DVec2::ZERO, DVec2::NEG_Y), (rim, DVec2::NEG_Y), (rim, slope), (DVec2::Y * head.y, slope)];
        self.revolve(base, direction, &cone, false);
    }

    /// A path with every other run of `steps` steps left out.
    pub(super) fn dashes(&mut self, points: &[DVec3], steps: usize) {
        points.windows(steps + 1).step_by(2 * steps).for_each(|dash| self.path(dash));
    }

    /// Draws with a stroke half as wide.
    pub(super) fn finely(&mut self, draw: impl FnOnce(&mut Self)) {
        self.stroke /= 2.0;
        draw(self);
        self.stroke *= 2.0;
    }

    /// A translucent disc, for a unit `normal`.
    pub(super) fn disc(&mut self, centre: DVec3, normal: DVec3, radius: f64) {
        self.revolve(centre, normal, &[(DVec2::X * radius, DVec2::Y), (DVec2::ZERO, DVec2::Y)], true);
    }

    /// The part of a translucent sphere that lies within `angle` of the unit vector `pole`.
    pub(super) fn cap(&mut self, centre: DVec3, radius: f64, pole: DVec3, angle: f64) {
        let steps = self.steps(radius, angle).max(SHEET_SIDES / 2);
        self.revolve(centre, pole, &meridian(radius, angle, steps), true);
    }

    /// How many chords keep an arc within half a stroke. One that spans δ strays by r δ² / 8.
    pub(super) fn steps(&self, radius: f64, angle: f64) -> u32 {
        ((angle * (radius / self.stroke).sqrt() / 2.0).ceil() as u32).min(MOST_STEPS)
    }

    fn ball(&mut self, centre: DVec3, radius: f64) {
        self.revolve(centre, DVec3::Y, &meridian(radius, PI, TUBE_SIDES / 2 + 1), false);
    }

    fn revolve(&mut self, origin: DVec3, axis: DVec3, outline: &Outline, translucent: bool) {
        let sides = if translucent { SHEET_SIDES } else { TUBE_SIDES };
        let coat = self.coat(translucent);
        let first = coat.positions.len() as u32;
        let triangles = grid_triangles([sides, outline.len() as u32 - 1]);
        coat.indices.extend(triangles.flatten().map(|index| first + index));

        let (u, step) = (axis.any_orthonormal_vector(), DVec2::from_angle(TAU / f64::from(sides)));
        let v = axis.cross(u);
        for &(point, normal) in outline {
            let mut radial = DVec2::X;
            for _ in 0..=sides {
                let outwards = u * radial.x + v * radial.y;
                coat.positions.push((origin + outwards * point.x + axis * point.y).as_vec3());
                coat.normals.push((outwards * normal.x + axis * normal.y).as_vec3());
                radial = step.rotate(radial);
            }
        }
    }

    fn coat(&mut self, translucent: bool) -> &mut Coat {
        let color = self.color;
        let found =
            self.coats.iter().rposition(|coat| (coat.color, coat.translucent) == (color, translucent));
        let place = found.unwrap_or_else(|| {
            self.coats.push(Coat { color, translucent, ..Coat::default() });
            self.coats.len() - 1
        });
        &mut self.coats[place]
    }

    /// All that has been drawn. It is an error if any of it is not finite in `f32`.
    pub fn finish(self) -> Result<Mesh, GeometryError> {
        let is_finite =
            |coat: &Coat| coat.color.is_finite() && coat.positions.iter().all(|at| at.is_finite());
        if !(self.finite && self.coats.iter().all(is_finite)) {
            return Err(GeometryError::NotFinite);
        }
        Ok(Mesh { primitives: self.coats.into_iter().map(Coat::into_primitive).collect() })
    }
}

impl Coat {
    fn into_primitive(self) -> Primitive {
        let material = Material {
            base_color: self.color.extend(if self.translucent { SHEET_ALPHA } else { 1.0 }),
            alpha: if self.translucent { Alpha::Blend } else { Alpha::Opaque },
            double_sided: self.translucent,
            ..Material::default()
        };
        Primitive {
            positions: self.positions.into(),
            normals: self.normals.into(),
            indices: self.indices.into(),
            material,
            ..Primitive::default()
        }
    }
}

/// The arc of a circle that starts `angle` from the axis and ends on it.
fn meridian(radius: f64, angle: f64, steps: u32) -> Vec<(DVec2, DVec2)> {
    let normal = |step| DVec2::from_angle(FRAC_PI_2 - angle * f64::from(step) / f64::from(steps));
    (0..=steps).rev().map(normal).map(|normal| (normal * radius, normal)).collect()
}
