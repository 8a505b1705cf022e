//! Meet and join commute with the motors of every algebra.

use motorcade_ga::laws::{Law, Subject, join_commutes, meet_commutes};
use motorcade_ga::{DualQuat, cga, pga};

fn both<T: Subject>() {
    Law::new::<T>("meet_commutes", meet_commutes::<T>).assert();
    Law::new::<T>("join_commutes", join_commutes::<T>).assert();
}

#[test]
fn with_pga_motors() {
    both::<pga::Motor<f32>>();
    both::<pga::Motor<f64>>();
}

#[test]
fn with_cga_motors() {
    both::<cga::Motor<f32>>();
    both::<cga::Similarity<f64>>();
}

#[test]
fn with_dual_quaternions() {
    both::<DualQuat<f32>>();
}
