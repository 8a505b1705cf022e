//! The Rust types that go in and out of ports.

use super::error::CastError;
use super::list::List;
use super::value::{Kind, Value};
use glam::DVec3;
use motorcade_ga::{AnyTransform, Dilated, DualQuat, Float, Matrix, QuatTransform, Quaternion, cga, pga};
use motorcade_model::Mesh;
use std::sync::Arc;

/// A type that a port can carry: `f64`, `u32`, `DVec3`, `String`, `Arc<Mesh>`, any of the library's
/// transforms, [`AnyTransform`], [`List`], a `Vec` of any of these, or a [`Value`] of any kind.
///
/// ```
/// use motorcade_ecss::graph::{Kind, PortValue};
///
/// assert_eq!(Vec::<u32>::KIND, Kind::List);
/// assert_eq!(vec![1_u32, 2].into_value().cast(), Ok(vec![1.0, 2.0]));
/// ```
pub trait PortValue: Sized {
    /// The kind of a port that carries it.
    const KIND: Kind;

    /// Wraps it.
    fn into_value(self) -> Value;

    /// Unwraps a value that is of its kind already. [`Value::cast`] takes any kind.
    fn from_value(value: Value) -> Result<Self, CastError>;
}

macro_rules! port_values {
    ($($(@[$($generics:tt)*])? $type:ty: $kind:ident in $variant:ident, $wrap:expr, $unwrap:expr;)*) => {$(
        impl<$($($generics)*)?> PortValue for $type {
            const KIND: Kind = Kind::$kind;

            fn into_value(self) -> Value {
                Value::$variant($wrap(self))
            }

            fn from_value(value: Value) -> Result<Self, CastError> {
                match value {
                    Value::$variant(inner) => $unwrap(inner),
                    other => Err(CastError::Unfit { value: other.to_string(), to: Self::KIND }),
                }
            }
        }
    )*};
}

port_values! {
    f64: Number in Number, From::from, Ok;
    u32: Count in Number, From::from, |count| Ok(count as u32);
    DVec3: Vector in Vector, From::from, Ok;
    String: Text in Text, From::from, |text: Arc<str>| Ok(text.to_string());
    Arc<Mesh>: Mesh in Mesh, From::from, Ok;
    List: List in List, From::from, Ok;
    AnyTransform: Transform in Transform, From::from, Ok;
    @[T: PortValue] Vec<T>: List in List,
        |items: Self| items.into_iter().map(T::into_value).collect(),
        |list: List| list.iter().map(Value::cast).collect();
}

macro_rules! transforms {
    ($($type:ty),*) => {
        port_values! {
            $(@[F: Float] $type: Transform in Transform, AnyTransform::new, |any: AnyTransform| Ok(any.get()?);)*
        }
    };
}

transforms!(Matrix<F>, Quaternion<F>, QuatTransform<F>, DualQuat<F>, Dilated<DualQuat<F>>);
transforms!(pga::Rotor<F>, pga::Translator<F>, pga::Motor<F>, Dilated<pga::Motor<F>>);
transforms!(cga::Rotor<F>, cga::Translator<F>, cga::Motor<F>, cga::Dilator<F>, cga::Similarity<F>);

impl PortValue for Value {
    const KIND: Kind = Kind::Any;

    fn into_value(self) -> Value {
        self
    }

    fn from_value(value: Value) -> Result<Self, CastError> {
        Ok(value)
    }
}
