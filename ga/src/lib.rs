//! Transform algebras.
