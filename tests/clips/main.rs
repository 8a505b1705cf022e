//! Clips: building, playing, mixing, crowds, curves, and fewer keys and bits.

mod binding;
mod compressing;
mod crowds;
mod curves;
mod lanes;
mod layers;
mod playing;
mod program;
mod support;
mod worst_cases;
