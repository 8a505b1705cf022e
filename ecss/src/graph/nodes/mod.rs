//! The built-in operators. Each is listed with its inputs, and angles are in radians.
//!
//! The time is [`Graph::time`](super::Graph::time).

mod meshes;

use super::list::List;
use super::operator::Operator;
use super::value::Value;
use glam::{DVec3, Vec3};
use motorcade_ga::pga::{Line, ScrewMotion};
use motorcade_ga::{AnyTransform, Matrix, Transform};
use motorcade_model::{Mesh, Shape};
use std::sync::Arc;

/// Each line becomes a function that returns an [`Operator`] with the same names.
macro_rules! operators {
    ($($(#[$doc:meta])* $name:ident($($input:ident: $type:ty),*) => $body:expr;)*) => {$(
        $(#[$doc])*
        #[doc = concat!("\n\nInputs:", $(" `", stringify!($input), "`"),*)]
        pub fn $name() -> Operator<{ [$(stringify!($input)),*].len() }> {
            Operator::new(stringify!($name), [$(stringify!($input)),*], |$($input: $type),*| $body)
        }
    )*};
}

operators! {
    /// The sum of two numbers.
    add(a: f64, b: f64) => a + b;
    /// The difference of two numbers.
    subtract(a: f64, b: f64) => a - b;
    /// The product of two numbers.
    multiply(a: f64, b: f64) => a * b;
    /// The quotient of two numbers.
    divide(a: f64, b: f64) => a / b;
    /// The sine of an angle.
    sine(angle: f64) => angle.sin();
    /// A number rounded down, as a count needs.
    floor(number: f64) => number.floor();

    /// A vector from its coordinates.
    vector(x: f64, y: f64, z: f64) => DVec3::new(x, y, z);
    /// The sum of two vectors.
    add_vectors(a: DVec3, b: DVec3) => a + b;
    /// A vector times a number.
    scale_vector(vector: DVec3, factor: f64) => vector * factor;
    /// The length of a vector.
    length(vector: DVec3) => vector.length();

    /// A list of two values.
    pair(first: Value, second: Value) => vec![first, second];
    /// One value of a list, counting from zero.
    item(list: List, index: u32) => {
        list.get(index as usize).cloned().ok_or_else(|| format!("a list of {} has no item {index}", list.len()))
    };

    /// The PGA motor that turns about an axis through the origin, and slides along it.
    screw(axis: DVec3, angle: f64, slide: f64) => {
        ScrewMotion { axis: Line::new(DVec3::ZERO, axis), angle, slide }.to_motor()
    };
    /// `second` after `first`. It is in the representation of whichever can hold both, or else in PGA.
    compose(second: AnyTransform, first: AnyTransform) => second.compose(&first);
    /// The inverse, in the same representation.
    invert(transform: AnyTransform) => transform.inverse();
    /// The screw path from `from` at 0 to `to` at 1, in the representation that [`compose`] would choose.
    interpolate(from: AnyTransform, to: AnyTransform, t: f64) => from.interpolate(&to, t);
    /// Where a transform takes a point.
    move_point(transform: Matrix<f64>, point: DVec3) => transform.transform_point(point);

    /// A white box, centred on the origin. [`shape`] makes any other [`Shape`].
    cuboid(size: DVec3) => Shape::Cuboid { size: size.as_vec3().into() }.mesh(Vec3::ONE);
    /// A white ball.
    sphere(radius: f64) => Shape::Sphere { radius: radius as f32 }.mesh(Vec3::ONE);
    /// A white cylinder along y.
    cylinder(radius: f64, height: f64) => {
        Shape::Cylinder { radius: radius as f32, height: height as f32 }.mesh(Vec3::ONE)
    };
    /// A mesh in a colour of linear red, green and blue.
    paint(mesh: Arc<Mesh>, color: DVec3) => meshes::paint(&mesh, color.as_vec3());
    /// A mesh with its vertices moved.
    transform(mesh: Arc<Mesh>, by: Matrix<f64>) => meshes::copies(&mesh, by, by, 1);
    /// Two meshes as one.
    merge(a: Arc<Mesh>, b: Arc<Mesh>) => meshes::merge(&a, &b);
    /// `count` copies of a mesh. The first stays in place, and each is one `step` on from the last.
    copy_along(mesh: Arc<Mesh>, step: Matrix<f64>, count: u32) => {
        meshes::copies(&mesh, Matrix::identity(), step, count)
    };
}

/// A white mesh of any shape.
///
/// Inputs: `segments`
pub fn shape(shape: Shape) -> Operator<1> {
    let mesh = move |segments: u32| shape.primitive(segments).map(|primitive| primitive.into_mesh(Vec3::ONE));
    Operator::new("shape", ["segments"], mesh)
}
