//! Draws a Motorcade scene with wgpu.
