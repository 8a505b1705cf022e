//! The dense multivector, and the typed geometric algebras held to it.

mod multivector;
mod support;
mod versors;
