//! glTF import and export, on small files made in code.

mod accessors;
mod carrying;
mod clips;
mod compression;
mod containers;
mod damage;
mod fixture;
mod limits;
mod looks;
mod meshes;
mod nodes;
mod representations;
mod resources;
mod saving;
mod skins;
mod tidying;
mod writing;
