//! Study 6. The training is `6-learning/train.py`, and this reports the results that it saved.

use crate::page::{Page, row};
use motorcade::chart::{Axis, Panel};
use motorcade::ecss::Algebra;

/// Each task's name in the results, and its title.
const TASKS: [(&str, &str); 2] = [("direct", "One edge"), ("held", "Two edges")];

/// One network, tried on unseen scenes after some steps of training.
#[derive(serde::Deserialize)]
struct Test {
    task: String,
    edges: String,
    step: u32,
    right: u32,
    tested: u32,
}

/// Percentages of right answers, over the seeds.
#[derive(Clone, Copy)]
struct Accuracy {
    mean: f64,
    worst: f64,
    best: f64,
}

fn accuracy(tests: &[Test], task: &str, edges: &str, step: u32) -> Accuracy {
    let seeds = tests.iter().filter(|test| test.task == task && test.edges == edges && test.step == step);
    let scores: Vec<f64> = seeds.map(|test| 100.0 * f64::from(test.right) / f64::from(test.tested)).collect();
    Accuracy {
        mean: scores.iter().sum::<f64>() / scores.len() as f64,
        worst: scores.iter().copied().fold(100.0, f64::min),
        best: scores.iter().copied().fold(0.0, f64::max),
    }
}

pub fn run(page: &mut Page) -> anyhow::Result<()> {
    let mut results = csv::Reader::from_reader(&include_bytes!("../6-learning/results.csv")[..]);
    let tests: Vec<Test> = results.deserialize().collect::<Result<_, _>>()?;
    let steps: std::collections::BTreeSet<u32> = tests.iter().map(|test| test.step).collect();
    let last = steps.last().copied().unwrap_or_default();
    let algebras = Algebra::ALL.map(Algebra::name);
    let contenders = || algebras.into_iter().chain(["none"]);
    let trained = |task, edges| accuracy(&tests, task, edges, last);

    let panel = |(task, title)| {
        let line = |edges| {
            steps.iter().map(|&step| (step.into(), accuracy(&tests, task, edges, step).mean)).collect()
        };
        let (x, y) = (Axis::linear("steps", 0.0, last.into()), Axis::linear("% right", 45.0, 100.0));
        Panel::lines(title, x, y, contenders().map(|edges| (edges, line(edges))))
    };
    page.figure("accuracy", &TASKS.map(panel))?;

    let cell = |Accuracy { mean, worst, best }| format!("{mean:.1} ({worst:.1} to {best:.1})");
    let rows = contenders()
        .map(|edges| row(format!("`{edges}`"), TASKS.map(|(task, _)| cell(trained(task, edges)))));
    page.table("accuracy", ["Edge features", TASKS[0].1, TASKS[1].1], rows);
    page.value("steps", last);

    let [matrix, quat, versors @ ..] = algebras.map(|edges| trained("held", edges));
    page.claim("no better than a coin", TASKS.iter().all(|(task, _)| trained(task, "none").best < 53.0));
    page.claim(
        "every algebra solves the task",
        algebras.iter().all(|edges| trained("direct", edges).worst > 99.5),
    );
    page.claim(
        "are within a point of each other",
        versors.iter().all(|a| versors.iter().all(|b| a.mean - b.mean < 1.0)),
    );
    page.claim(
        "every run of theirs beats every run of `quat`",
        versors.iter().all(|versor| versor.worst > quat.best),
    );
    page.claim(
        "`matrix` has both the best run and the worst",
        versors.iter().chain([&quat]).all(|other| matrix.best > other.best && matrix.worst < other.worst),
    );
    Ok(())
}
