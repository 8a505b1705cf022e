//! One 3D scene in every transform algebra.
