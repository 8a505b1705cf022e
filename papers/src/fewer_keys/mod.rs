//! Study 5: bytes a second against error, when poses are sent sparsely.

mod formats;
mod motions;
mod rates;

use crate::page::Page;

pub fn run(page: &mut Page) -> anyhow::Result<()> {
    let motions = [
        ("A crank", motions::crank()),
        ("A thrown object", motions::throw()),
        ("A waving hand", motions::hand("wave", 0.0)?),
        ("A walker's hand", motions::hand("walk", 1.3)?),
    ];
    rates::run(page, &motions)?;
    formats::single(page, &motions[2].1)?;
    formats::skeleton(page)
}
