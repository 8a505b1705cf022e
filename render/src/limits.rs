//! The limits that errors quote. Users read them from the types that they limit.

pub const MAX_LIGHTS: usize = 256;
pub const MAX_FILM_RATE: f64 = 50.0;
pub const MAX_FILM_FRAMES: usize = 10_000;
