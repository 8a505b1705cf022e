//! Tables and numbers, printed for people.

use crate::ga::Precision;
use std::fmt::{self, Write};

/// Writes rows as columns. The first `left` columns are aligned left, and the others right.
pub(crate) fn write_table(out: &mut fmt::Formatter, left: usize, rows: &[Vec<String>]) -> fmt::Result {
    let width_of = |column| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell: &String| cell.chars().count()).max()
    };
    // One very long name must not pad every other line to its length.
    let widths: Vec<usize> = (0..).map_while(width_of).map(|width| width.min(48)).collect();
    let mut line = String::new();
    for row in rows {
        line.clear();
        for (column, (cell, &width)) in row.iter().zip(&widths).enumerate() {
            if column < left { write!(line, "{cell:<width$}  ") } else { write!(line, "{cell:>width$}  ") }?;
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

/// A number with about as many digits as `precision` makes right, and no trailing zeros.
pub(crate) fn number(value: f64, precision: Precision) -> String {
    let decimals = if precision == Precision::F32 { 5 } else { 13 };
    // Adding zero turns −0 into 0.
    let rounded = format!("{value:.decimals$e}").parse().unwrap_or(value) + 0.0;
    if rounded == 0.0 || (1e-4..1e9).contains(&rounded.abs()) {
        format!("{rounded}")
    } else {
        format!("{rounded:e}")
    }
}

/// An error to two digits, if there is one. `f64::MAX` stands for an overflow.
pub(crate) fn error_size(error: impl Into<Option<f64>>) -> String {
    match error.into() {
        None => "-".into(),
        Some(0.0) => "0".into(),
        Some(error @ ..f64::MAX) => format!("{error:.1e}"),
        Some(_) => "overflow".into(),
    }
}

/// A name from a file, with anything that a terminal or a browser would obey spelled out.
pub(crate) fn printable(name: &str) -> String {
    let turns_text_round = |letter| matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut text = String::with_capacity(name.len());
    for letter in name.chars() {
        if letter.is_control() || turns_text_round(letter) {
            text.extend(letter.escape_default());
        } else {
            text.push(letter);
        }
    }
    text
}

/// `1 node`, `2 nodes`.
pub(crate) fn count(how_many: usize, noun: &str) -> String {
    format!("{how_many} {noun}{}", if how_many == 1 { "" } else { "s" })
}
