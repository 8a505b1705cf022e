//! What a skeleton's joints are, from their `name`s and the shape of their `tree`.

pub mod humanoid;
pub mod name;
pub mod tree;
