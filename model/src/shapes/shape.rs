//! The usual solids.

use super::{check_segments, grid_triangles};
use crate::mesh::{Mesh, MeshError, Primitive};
use glam::{BVec3, Vec2, Vec3, vec2};
use std::f32::consts::{PI, TAU};
use std::sync::Arc;

/// A simple shape, centred on the origin with its axis along y. All but the plane are closed and face outwards.
/// Each has texture coordinates.
///
/// ```
/// # use motorcade_model::Shape;
/// let pill = Shape::Capsule { radius: 0.5, height: 2.0 }.mesh([0.8, 0.1, 0.1])?;
/// let top = pill.primitives[0].positions.iter().map(|point| point.y).fold(0.0, f32::max);
/// assert_eq!(top, 1.5);
/// # Ok::<(), motorcade_model::MeshError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "each variant says what its fields measure")]
pub enum Shape {
    /// A box whose edges along x, y and z have these lengths.
    Cuboid { size: [f32; 3] },
    /// A ball.
    Sphere { radius: f32 },
    /// A cylinder with flat ends.
    Cylinder { radius: f32, height: f32 },
    /// A cylinder of this `height`, with half a ball added at each end.
    Capsule { radius: f32, height: f32 },
    /// A cone with its tip upwards.
    Cone { radius: f32, height: f32 },
    /// A pyramid on a square of side `width`.
    Pyramid { width: f32, height: f32 },
    /// A tube of radius `tube` around a level circle of this `radius`.
    Torus { radius: f32, tube: f32 },
    /// A level rectangle, `width` along x and `depth` along z. It faces up, and is drawn from both sides.
    Plane { width: f32, depth: f32 },
}

impl Shape {
    /// The shape as a component, in a colour of linear red, green and blue, with 48 segments to a circle.
    pub fn mesh(self, color: impl Into<Vec3>) -> Result<Arc<Mesh>, MeshError> {
        Ok(self.primitive(48)?.into_mesh(color))
    }

    /// The shape with this many `segments` to a circle.
    pub fn primitive(self, segments: u32) -> Result<Primitive, MeshError> {
        check_segments(segments, 3)?;
        if let Some((name, _)) =
            self.lengths().iter().find(|(_, length)| !(*length > 0.0 && length.is_finite()))
        {
            return Err(MeshError::Length(name));
        }
        match self {
            Self::Cuboid { size } => cuboid(Vec3::from(size) / 2.0),
            Self::Sphere { radius } => revolve(&capsule(radius, 0.0, segments), segments),
            Self::Capsule { radius, height } => revolve(&capsule(radius, height, segments), segments),
            Self::Cylinder { radius, height } => revolve(&tapered(radius, radius, height), segments),
            Self::Cone { radius, height } => revolve(&tapered(radius, 0.0, height), segments),
            Self::Pyramid { width, height } => pyramid(width / 2.0, height / 2.0),
            Self::Torus { radius, tube } if tube >= radius => Err(MeshError::Length("radius minus tube")),
            Self::Torus { radius, tube } => {
                let outline = circle(segments).map(|normal| (Vec2::X * radius + normal * tube, normal));
                revolve(&outline.collect::<Vec<_>>(), segments)
            }
            Self::Plane { width, depth } => {
                Primitive::surface([1, 1], |u, v| [(u - 0.5) * width, 0.0, (0.5 - v) * depth])
            }
        }
    }

    fn lengths(self) -> Vec<(&'static str, f32)> {
        match self {
            Self::Cuboid { size } => size.map(|length| ("size", length)).into(),
            Self::Sphere { radius } => vec![("radius", radius)],
            Self::Cylinder { radius, height }
            | Self::Capsule { radius, height }
            | Self::Cone { radius, height } => {
                vec![("radius", radius), ("height", height)]
            }
            Self::Pyramid { width, height } => vec![("width", width), ("height", height)],
            Self::Torus { radius, tube } => vec![("radius", radius), ("tube", tube)],
            Self::Plane { width, depth } => vec![("width", width), ("depth", depth)],
        }
    }
}

fn cuboid(half: Vec3) -> Result<Primitive, MeshError> {
    // The bits of a corner's index say whether its x, y and z are positive.
    let corners =
        (0..8).map(|bits| Vec3::select(BVec3::new(bits & 1 > 0, bits & 2 > 0, bits & 4 > 0), half, -half));
    let faces = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let triangles = faces.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
    faceted(Primitive::from_triangles(corners, triangles)?, half)
}

fn pyramid(x: f32, y: f32) -> Result<Primitive, MeshError> {
    let corners = [[-x, -y, -x], [x, -y, -x], [x, -y, x], [-x, -y, x], [0.0, y, 0.0]];
    let triangles = [[0, 1, 2], [0, 2, 3], [1, 0, 4], [2, 1, 4], [3, 2, 4], [0, 3, 4]];
    faceted(Primitive::from_triangles(corners, triangles)?, Vec3::new(x, y, x))
}

/// Gives each face its own normal, and the whole of a texture, upright as seen from outside.
fn faceted(solid: Primitive, half: Vec3) -> Result<Primitive, MeshError> {
    let mut solid = solid.with_crease_angle(0.0)?;
    let uv = |(&position, &normal): (&Vec3, &Vec3)| {
        let (right, up) = match Vec3::Y.cross(normal).try_normalize() {
            Some(right) => (right, Vec3::Y),
            None => (Vec3::X, normal.cross(Vec3::X)),
        };
        0.5 + 0.5 * vec2(right.dot(position / half), -up.dot(position / half))
    };
    solid.uvs[0] = solid.positions.iter().zip(&*solid.normals).map(uv).collect();
    Ok(solid)
}

/// Points (distance from the axis, height) with their normals, anticlockwise. A corner is listed once for each side.
type Outline = [(Vec2, Vec2)];

/// Two quarter circles, `height` apart.
fn capsule(radius: f32, height: f32, segments: u32) -> Vec<(Vec2, Vec2)> {
    let steps = segments.div_ceil(4);
    // Both coordinates are sines, so that each is exactly zero at its end.
    let sine = |step: u32| (PI / 2.0 * step as f32 / steps as f32).sin();
    let lower = (0..=steps).map(|step| (vec2(sine(step), -sine(steps - step)), -height / 2.0));
    let upper = (0..=steps).map(|step| (vec2(sine(steps - step), sine(step)), height / 2.0));
    lower.chain(upper).map(|(normal, centre)| (Vec2::Y * centre + normal * radius, normal)).collect()
}

/// A bottom, a straight side and a top.
fn tapered(bottom_radius: f32, top_radius: f32, height: f32) -> Vec<(Vec2, Vec2)> {
    let y = height / 2.0;
    let corners = [vec2(0.0, -y), vec2(bottom_radius, -y), vec2(top_radius, y), vec2(0.0, y)];
    let side = vec2(height, bottom_radius - top_radius).as_dvec2().normalize().as_vec2();
    let normals = [Vec2::NEG_Y, side, Vec2::Y];
    corners
        .windows(2)
        .zip(normals)
        .flat_map(|(ends, normal)| [(ends[0], normal), (ends[1], normal)])
        .collect()
}

/// Unit vectors once around. The last is exactly the first, so that seams close.
fn circle(segments: u32) -> impl Iterator<Item = Vec2> {
    (0..=segments).map(move |step| Vec2::from_angle(TAU * (step % segments) as f32 / segments as f32))
}

/// Sweeps an outline around the y axis.
fn revolve(outline: &Outline, segments: u32) -> Result<Primitive, MeshError> {
    let sweep = |v: Vec2| circle(segments).map(move |radial| Vec3::new(v.x * radial.x, v.y, -v.x * radial.y));
    let positions: Vec<Vec3> = outline.iter().flat_map(|&(point, _)| sweep(point)).collect();
    // On the axis and at corners, vertices coincide.
    let has_area = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|index| positions[index as usize]);
        a != b && b != c && c != a
    };
    let triangles = grid_triangles([segments, outline.len() as u32 - 1]).filter(has_area);
    let normals = outline.iter().flat_map(|&(_, normal)| sweep(normal)).collect();
    // A texture goes once around, and its height is spread along the outline.
    let steps = outline.windows(2).map(|ends| ends[0].0.distance(ends[1].0));
    let along: Vec<f32> = [0.0]
        .into_iter()
        .chain(steps)
        .scan(0.0, |sum, step| {
            *sum += step;
            Some(*sum)
        })
        .collect();
    let ring = |v: f32| (0..=segments).map(move |step| vec2(step as f32 / segments as f32, v));
    let uvs =
        [along.iter().flat_map(|length| ring(1.0 - length / along[along.len() - 1])).collect(), [].into()];
    Ok(Primitive { normals, uvs, ..Primitive::from_triangles(positions.iter().copied(), triangles)? })
}
