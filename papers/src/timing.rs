//! Timing contenders side by side.

use crate::page::{Page, Times, digits, headings, row};
use motorcade::chart::Panel;
use motorcade::motion::stopwatch::{in_turns, warm_nanoseconds};
use std::fmt;
use std::time::Duration;

/// The entrants take this many turns each, so that a slow spell of the machine hits all alike.
const ROUNDS: usize = 101;

/// A turn lasts about this long: long beside the clock's own cost, and short beside the scheduler's slice.
const TURN: Duration = Duration::from_micros(500);

/// Some work to time, which handles `items` items each time that it runs.
pub struct Entrant<'a> {
    items: usize,
    run: Box<dyn FnMut() + 'a>,
}

impl<'a> Entrant<'a> {
    pub fn new(items: usize, run: impl FnMut() + 'a) -> Self {
        Self { items, run: Box::new(run) }
    }
}

/// Nanoseconds an item.
#[derive(Clone, Copy, Debug)]
pub struct Time {
    /// The quickest turn. Other programs only ever add time, so this is the steadiest figure.
    pub best: f64,
    /// How much slower the median turn was.
    pub spread: f64,
}

impl Time {
    /// Whether the two differ by no more than the greater of their spreads.
    pub fn ties(self, other: Self) -> bool {
        (self.best - other.best).abs() <= self.spread.max(other.spread)
    }

    /// How much more work this does in a second than `other`, as a fraction of the other's.
    pub fn gain_over(self, other: Self) -> f64 {
        other.best / self.best - 1.0
    }

    /// That gain in words.
    pub fn against(self, other: Self) -> String {
        match self.gain_over(other) {
            _ if self.ties(other) => "tie".into(),
            gain if gain > 0.0 => format!("{:.1}% faster", 100.0 * gain),
            gain => format!("{:.1}% slower", -100.0 * gain),
        }
    }

    /// The names, quickest first. Those that tie with the quickest of a group are joined to it by `=`.
    pub fn ranking<'a>(times: impl IntoIterator<Item = (&'a str, Self)>) -> String {
        let mut times: Vec<_> = times.into_iter().collect();
        times.sort_by(|(_, a), (_, b)| a.best.total_cmp(&b.best));
        let (mut text, mut leader) = (String::new(), None::<Self>);
        for (name, time) in times {
            if leader.is_some_and(|leader| leader.ties(time)) {
                text += " = ";
            } else if leader.replace(time).is_some() {
                text += " < ";
            }
            text += &format!("`{name}`");
        }
        text
    }
}

impl fmt::Display for Time {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} (+{:.1}%)", digits(self.best, 3), 100.0 * self.spread / self.best)
    }
}

/// Times the entrants of one job in turns.
pub fn race<const N: usize>(mut entrants: [Entrant; N], times: Times) -> [Time; N] {
    let (rounds, turn) = if times == Times::Measure { (ROUNDS, TURN) } else { (1, Duration::ZERO) };
    let runs_in_turn = |entrant: &mut Entrant| turn.as_nanos() as f64 / warm_nanoseconds(3, &mut entrant.run);
    let runs = entrants.each_mut().map(|entrant| 1 + runs_in_turn(entrant) as usize);
    let times = in_turns(N, rounds, Duration::MAX, |job| {
        warm_nanoseconds(runs[job], &mut entrants[job].run) / entrants[job].items as f64
    });
    std::array::from_fn(|job| Time { best: times[job].best, spread: times[job].median - times[job].best })
}

/// Fills the slot `times` with a row for each job, and draws them.
pub fn report<const N: usize>(
    page: &mut Page,
    unit: &str,
    names: [&str; N],
    jobs: &[(&str, [Time; N])],
) -> anyhow::Result<()> {
    page.table("times", headings(unit, names), jobs.iter().map(|(job, times)| row(job, times)));
    draw(page, unit, names, jobs)
}

/// Draws `times.svg`: a panel for each job, with a bar for each name. A whisker ends at the median.
pub fn draw<const N: usize>(
    page: &mut Page,
    unit: &str,
    names: [&str; N],
    jobs: &[(&str, [Time; N])],
) -> anyhow::Result<()> {
    let bar = |(name, time): (_, Time)| (name, time.best, time.best + time.spread);
    let panel =
        |&(job, times): &(&str, [Time; N])| Panel::bars(job, unit, names.into_iter().zip(times).map(bar));
    page.figure("times", &Vec::from_iter(jobs.iter().map(panel)))
}
