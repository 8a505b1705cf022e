//! Study 3: how far the cheap paths stray from the screw, and whether rotors interpolate faster.

mod bounds;
mod speed;
mod straying;

pub use bounds::lead;

use crate::page::Page;

pub fn run(page: &mut Page) -> anyhow::Result<()> {
    bounds::run(page)?;
    straying::run(page)?;
    speed::run(page)
}
