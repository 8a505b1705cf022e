//! What one column of a frame means.

use crate::model::carried::NodeData;
use std::any::Any;
use std::fmt;

/// Each has an axis: 0 for x, 1 for y and 2 for z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Column {
    Position(usize),
    /// In degrees. A joint's rotations multiply in the order that they are listed.
    Rotation(usize),
    Scale(usize),
}

impl Column {
    pub fn named(name: &str) -> Option<Self> {
        let mut all = (0..3).flat_map(|axis| [Self::Position(axis), Self::Rotation(axis), Self::Scale(axis)]);
        all.find(|column| name.eq_ignore_ascii_case(&column.to_string()))
    }
}

impl fmt::Display for Column {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (axis, kind) = match *self {
            Self::Position(axis) => (axis, "position"),
            Self::Rotation(axis) => (axis, "rotation"),
            Self::Scale(axis) => (axis, "scale"),
        };
        write!(out, "{}{kind}", ["X", "Y", "Z"][axis])
    }
}

/// A joint's columns in its file, which saving keeps.
#[derive(Debug, PartialEq)]
pub struct Channels(pub Vec<Column>);

impl NodeData for Channels {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}
