//! Study 1: operations, bytes and time.

use crate::formula::{count, count_traced, describe, formulas, in_lanes, scalar, total};
use crate::page::{Page, Times, row};
use crate::timing::{Entrant, Time, race, report};
use motorcade::chart::Panel;
use motorcade::ga::Operations;
use motorcade::ga::wgsl::Traced;
use motorcade::prelude::*;

formulas! {
    Compose = |a, b, _, _| -> T { a.compose(b) }
    MovePoint = |a, _, point, _| -> Vector<T::Real> { a.act_on_point(point) }
    MoveDirection = |a, _, direction, _| -> Vector<T::Real> { a.act_on_direction(direction) }
    Invert = |a, _, _, _| -> T { a.inverse() }
    Reduce = |a, _, _, _| -> Matrix<T::Real> { a.to_matrix() }
    ComposeAndReduce = |a, b, _, _| -> Matrix<T::Real> { a.compose(b).to_matrix() }
}

pub fn run(page: &mut Page) -> anyhow::Result<()> {
    counts(page)?;
    published_counts(page);
    page.timed(times)
}

#[derive(Clone, Copy, PartialEq)]
struct Cost {
    bytes: usize,
    compose: Operations,
    point: Operations,
    invert: Operations,
    reduce: Operations,
    /// Composing, as `Counted` numbers tally it.
    tallied: Operations,
}

impl Cost {
    fn of<T: Transform>() -> Self {
        Self {
            bytes: size_of::<T::With<f32>>(),
            compose: count::<Compose, T>(),
            point: count::<MovePoint, T>(),
            invert: count::<Invert, T>(),
            reduce: count::<Reduce, T>(),
            tallied: Operations::of_compose::<T>(),
        }
    }
}

fn counts(page: &mut Page) -> anyhow::Result<()> {
    let costs = each_algebra!(Precision::F32, |T| -> Cost { Cost::of::<T>() });
    let motor = Cost::of::<pga::Motor>();
    let rows = costs.map(|(name, cost)| (format!("`{name}`"), cost)).into_iter();
    let rows = rows.chain([("a PGA motor with no scale".into(), motor)]).map(|(name, cost)| {
        let operations = [cost.compose, cost.point, cost.invert, cost.reduce].map(describe);
        row(name, [cost.bytes.to_string()].into_iter().chain(operations))
    });
    page.table("counts", ["", "Bytes", "Compose", "Move a point", "Invert", "Reduce to a matrix"], rows);

    let panel = |title, unit, of: fn(Cost) -> f64| {
        Panel::bars(title, unit, costs.map(|(name, cost)| (name, of(cost), of(cost))))
    };
    let panels = [
        panel("Size", "bytes", |cost| cost.bytes as f64),
        panel("Compose", "operations", |cost| total(cost.compose) as f64),
        panel("Move a point", "operations", |cost| total(cost.point) as f64),
    ];
    page.figure("counts", &panels)?;

    let [matrix, quat, dualquat, pga, cga] = costs.map(|(_, cost)| cost);
    let others = [quat, dualquat, pga, cga, motor];
    let matrix_is_cheapest =
        |of: fn(&Cost) -> Operations| others.iter().all(|cost| total(of(cost)) > total(of(&matrix)));
    page.claim("`dualquat` and `pga` agree in every count", dualquat == pga);
    page.claim(
        "A 3×4 matrix takes the fewest operations to compose and to move a point",
        matrix_is_cheapest(|cost| cost.compose) && matrix_is_cheapest(|cost| cost.point),
    );
    page.claim("the most to invert", others.iter().all(|cost| total(cost.invert) < total(matrix.invert)));
    page.claim("`quat` is smaller still", quat.bytes < pga.bytes && total(quat.compose) < total(pga.compose));
    page.claim("`cga` is as large as a matrix", cga.bytes == matrix.bytes);
    page.claim(
        "the dearest to compose",
        costs.iter().all(|(_, cost)| total(cost.compose) <= total(cga.compose)),
    );
    page.claim(
        "the totals are the same",
        costs.iter().all(|(_, cost)| total(cost.tallied) == total(cost.compose)),
    );

    let more = |of: fn(Cost) -> Operations| 100 * total(of(pga)) / total(of(matrix)) - 100;
    page.value("more-to-compose", more(|cost| cost.compose));
    page.value("bytes-saved", 100 - 100 * pga.bytes / matrix.bytes);
    page.value("quat-tallied", describe(quat.tallied));
    page.value("scaled-compose", describe(pga.compose));
    page.value("scaled-point", describe(pga.point));
    page.value("matrix-compose", describe(matrix.compose));
    page.value("matrix-point", describe(matrix.point));
    page.value("break-even", total(pga.reduce) / (total(pga.point) - total(matrix.point)) + 1);
    Ok(())
}

/// The multiplies and adds that "Look, Ma, No Matrices!" gives, beside ours.
fn published_counts(page: &mut Page) {
    use pga::{Motor, Rotor, Translator};
    let times_rotor = count_traced(|f| f.parameter::<Motor<Traced>>("a") * f.parameter::<Rotor<Traced>>("b"));
    let from_parts =
        count_traced(|f| f.parameter::<Translator<Traced>>("a") * f.parameter::<Rotor<Traced>>("b"));
    let cases = [
        ("Motor times motor", [48, 40], count::<Compose, Motor>()),
        ("Move a point", [21, 18], count::<MovePoint, Motor>()),
        ("Move a direction", [18, 12], count::<MoveDirection, Motor>()),
        ("Rotor times rotor", [16, 12], count::<Compose, Rotor>()),
        ("Motor times rotor", [32, 24], times_rotor),
        ("Translator times rotor", [12, 8], from_parts),
    ];
    let cases = cases.map(|(name, [multiplies, adds], ours)| {
        (name, Operations { multiplies, adds, ..Operations::default() }, ours)
    });
    let rows = cases.map(|(name, published, ours)| row(name, [published, ours].map(describe)));
    page.table("published", ["", "Published", "Counted here"], rows);
    let [same @ .., (_, published, ours)] = cases;
    page.claim("The first five agree exactly", same.iter().all(|(_, published, ours)| published == ours));
    page.claim(
        "four more multiplies",
        ours == Operations { multiplies: published.multiplies + 4, ..published },
    );
}

fn times(page: &mut Page, times: Times) -> anyhow::Result<()> {
    macro_rules! time {
        ($entrant:ident, $formula:ident) => {{
            let entrants = each_algebra!(Precision::F32, |T| -> Entrant<'static> {
                $entrant::<$formula, T::With<f32>>()
            });
            race(entrants.map(|(_, entrant)| entrant), times)
        }};
    }
    let jobs = [
        ("Compose, scalar", time!(scalar, Compose)),
        ("Move a point, scalar", time!(scalar, MovePoint)),
        ("Compose, in lanes", time!(in_lanes, Compose)),
        ("Move a point, in lanes", time!(in_lanes, MovePoint)),
        ("Compose and reduce, in lanes", time!(in_lanes, ComposeAndReduce)),
    ];
    let names = Algebra::ALL.map(Algebra::name);
    report(page, "ns", names, &jobs)?;

    let [(_, one_by_one), _, (_, lanes), .., (_, both)] = jobs;
    page.value("ranking", Time::ranking(names.into_iter().zip(both)));
    let [fastest, slowest] = extremes(both.map(|time| time.best));
    page.value("ratio", format!("{:.1}", slowest / fastest));
    let [least, most] = extremes(std::array::from_fn(|n| one_by_one[n].best / lanes[n].best));
    page.value("lane-gain", format!("{least:.1} to {most:.1}"));
    Ok(())
}

fn extremes(values: [f64; 5]) -> [f64; 2] {
    [values.into_iter().fold(f64::INFINITY, f64::min), values.into_iter().fold(0.0, f64::max)]
}
