//! Conversions with other libraries, angles, and serialisation.

mod angles;
mod libraries;
mod serialization;
