//! glTF import, on small files made in code.

mod accessors;
mod clips;
mod containers;
mod damage;
mod fixture;
mod limits;
mod meshes;
mod nodes;
mod resources;
mod skins;
mod tidying;
