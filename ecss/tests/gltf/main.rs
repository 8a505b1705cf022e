//! glTF import and export, on small files made in code.

mod accessors;
mod armatures;
mod carrying;
mod clips;
mod compression;
mod containers;
mod damage;
mod extras;
mod fixture;
mod limits;
mod looks;
mod meshes;
mod nodes;
mod normalizing;
mod repairs;
mod representations;
mod resources;
mod saving;
mod sharing;
mod skins;
mod specular;
mod visibility;
mod writing;
