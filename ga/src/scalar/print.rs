//! Writing values as a textbook would.

use super::coefficients::Coefficients;
use super::real::{Float, Real};
use std::fmt;

/// Each coefficient with its name.
pub(crate) fn named<C: Coefficients>(value: C) -> Vec<(String, C::Real)> {
    (0..C::COUNT).map(|index| (C::coefficient_name(index), value.coefficient(index))).collect()
}

/// Writes `0.8 - 0.6 e12`: no zero terms, and each number with the formatter's precision.
pub fn write_sum<F: Float>(out: &mut fmt::Formatter, terms: Vec<(String, F)>) -> fmt::Result {
    let zero = F::from_f64(0.0);
    let mut first = true;
    for (name, value) in terms.into_iter().filter(|&(_, value)| value != zero) {
        out.write_str(match (first, value < zero) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        })?;
        fmt::Display::fmt(&Real::abs(value), out)?;
        if name != "1" {
            write!(out, " {name}")?;
        }
        first = false;
    }
    if first { out.write_str("0") } else { Ok(()) }
}

/// Writes `1, 2, 3` between brackets, each number with the formatter's precision.
pub(crate) fn write_list<F: Float>(
    out: &mut fmt::Formatter,
    [open, close]: [&str; 2],
    numbers: &[F],
) -> fmt::Result {
    for (index, &number) in numbers.iter().enumerate() {
        out.write_str(if index == 0 { open } else { ", " })?;
        // Adding zero turns −0 into 0.
        fmt::Display::fmt(&(number + F::from_f64(0.0)), out)?;
    }
    out.write_str(close)
}
