//! Meshes made in code or read from OBJ files, and the volumes around them.

mod modelling;
mod obj;
mod volumes;
