//! What a port carries, and the casts between its kinds.

use super::error::CastError;
use super::list::List;
use super::port_value::PortValue;
use glam::DVec3;
use motorcade_ga::{AnyTransform, QuatTransform, Transform, pga::Translator};
use motorcade_model::Mesh;
use std::fmt;
use std::sync::Arc;

/// What a port carries. Cloning one is cheap.
///
/// ```
/// use glam::DVec3;
/// use motorcade_ecss::graph::{Kind, Value};
///
/// assert_eq!(Value::Number(2.0).cast(), Ok(DVec3::splat(2.0)));
/// assert!(Value::Text("3".into()).can_cast(Kind::Count));
/// assert_eq!(Value::Number(2.5).cast::<u32>().unwrap_err().to_string(), "2.5 is not a count");
/// ```
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// A number.
    Number(f64),
    /// A position, a direction or a colour.
    Vector(DVec3),
    /// Text.
    Text(Arc<str>),
    /// A transform, in the representation that it was made in.
    Transform(AnyTransform),
    /// A mesh.
    Mesh(Arc<Mesh>),
    /// Values of any kinds, lists included.
    List(List),
}

/// What a port accepts. It casts whatever it is given to that.
///
/// ```
/// use motorcade_ecss::graph::Kind;
///
/// assert!(Kind::Vector.may_cast(Kind::Transform));
/// assert!(!Kind::Mesh.may_cast(Kind::Number));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// A number, or text that spells one.
    Number,
    /// The same, if it is whole and fits a `u32`.
    Count,
    /// A vector, a number for all three coordinates, or a list of three numbers.
    Vector,
    /// Text, or a number or vector written out.
    Text,
    /// A transform, a vector to translate by, or a number to scale by.
    Transform,
    /// A mesh.
    Mesh,
    /// A list, or a vector's coordinates.
    List,
    /// Any value, as it is.
    Any,
}

impl Kind {
    /// Whether any value of this kind casts to `to`.
    pub fn may_cast(self, to: Self) -> bool {
        use Kind::*;
        self == to
            || matches!(
                (self, to),
                (Any, _)
                    | (_, Any)
                    | (Number | Count | Text, Number | Count)
                    | (Number | Count | List, Vector)
                    | (Number | Count | Vector, Text | Transform)
                    | (Vector, List)
            )
    }

    pub(super) fn check_cast(self, to: Self) -> Result<(), CastError> {
        if self.may_cast(to) { Ok(()) } else { Err(CastError::Impossible { from: self, to }) }
    }
}

impl Value {
    /// Which variant this is.
    pub fn kind(&self) -> Kind {
        match self {
            Self::Number(_) => Kind::Number,
            Self::Vector(_) => Kind::Vector,
            Self::Text(_) => Kind::Text,
            Self::Transform(_) => Kind::Transform,
            Self::Mesh(_) => Kind::Mesh,
            Self::List(_) => Kind::List,
        }
    }

    /// The value as a `T`, or why it cannot be one.
    pub fn cast<T: PortValue>(&self) -> Result<T, CastError> {
        T::from_value(self.to_kind(T::KIND)?)
    }

    /// Whether a port of this kind would take the value. It allocates nothing.
    pub fn can_cast(&self, to: Kind) -> bool {
        let is_count = |number: f64| f64::from(number as u32) == number;
        let fits = match to {
            Kind::Number => self.number().is_some(),
            Kind::Count => self.number().is_some_and(is_count),
            Kind::Vector => self.vector().is_some(),
            _ => self.kind().may_cast(to),
        };
        fits && self.is_finite()
    }

    pub(super) fn check_cast(&self, to: Kind) -> Result<(), CastError> {
        self.kind().check_cast(to)?;
        match self.can_cast(to) {
            true => Ok(()),
            false if self.is_finite() => Err(CastError::Unfit { value: self.to_string(), to }),
            false => Err(CastError::NotFinite),
        }
    }

    /// The value in the variant that `to` stands for.
    pub(super) fn to_kind(&self, to: Kind) -> Result<Self, CastError> {
        self.check_cast(to)?;
        let cast = match (self, to) {
            (_, Kind::Number | Kind::Count) => self.number().map(Self::Number),
            (_, Kind::Vector) => self.vector().map(Self::Vector),
            (Self::Number(_) | Self::Vector(_), Kind::Text) => Some(self.to_string().into_value()),
            (&Self::Number(scale), Kind::Transform) => Some(QuatTransform::from_scale(scale).into_value()),
            (&Self::Vector(shift), Kind::Transform) => Some(Translator::from_translation(shift).into_value()),
            (Self::Vector(vector), Kind::List) => Some(vector.to_array().to_vec().into_value()),
            _ => None,
        };
        Ok(cast.unwrap_or_else(|| self.clone()))
    }

    fn number(&self) -> Option<f64> {
        let number = match self {
            Self::Number(number) => Some(*number),
            Self::Text(text) => text.trim().parse().ok(),
            _ => None,
        };
        number.filter(|number| number.is_finite())
    }

    fn vector(&self) -> Option<DVec3> {
        match self {
            Self::Vector(vector) => Some(*vector),
            Self::Number(number) => Some(DVec3::splat(*number)),
            Self::List(list) => {
                let [x, y, z] = &list[..] else { return None };
                Some(DVec3::new(x.number()?, y.number()?, z.number()?))
            }
            _ => None,
        }
    }

    fn is_finite(&self) -> bool {
        match self {
            Self::Number(number) => number.is_finite(),
            Self::Vector(vector) => vector.is_finite(),
            Self::Transform(transform) => transform.is_finite(),
            _ => true,
        }
    }

    /// Whether no node could tell the two apart. Meshes, and lists within lists, are not looked into.
    pub(super) fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::List(a), Self::List(b)) if !a.is(b) => {
                a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| a.is_identical(b))
            }
            _ => self.is_identical(other),
        }
    }

    fn is_identical(&self, other: &Self) -> bool {
        let bits = |vector: &DVec3| vector.to_array().map(f64::to_bits);
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => a.to_bits() == b.to_bits(),
            (Self::Vector(a), Self::Vector(b)) => bits(a) == bits(b),
            (Self::Mesh(a), Self::Mesh(b)) => Arc::ptr_eq(a, b),
            (Self::List(a), Self::List(b)) => a.is(b),
            _ => self == other,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(out),
            Self::Vector(vector) => vector.fmt(out),
            Self::Text(text) => write!(out, "{text:?}"),
            Self::Transform(transform) => write!(out, "a {} transform", transform.algebra()),
            Self::Mesh(mesh) => {
                let vertices: usize = mesh.primitives.iter().map(|primitive| primitive.positions.len()).sum();
                write!(out, "a mesh of {vertices} vertices")
            }
            Self::List(list) => write!(out, "{list:?}"),
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(match self {
            Self::Number => "a number",
            Self::Count => "a count",
            Self::Vector => "a vector",
            Self::Text => "text",
            Self::Transform => "a transform",
            Self::Mesh => "a mesh",
            Self::List => "a list",
            Self::Any => "any value",
        })
    }
}
