//! Small scenes made in code, drawn on the machine's adapter and checked pixel by pixel.

mod algebras;
mod deformation;
mod failures;
mod framing;
mod instancing;
mod lights;
mod projection;
mod stage;
mod surfaces;
