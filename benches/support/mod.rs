//! Runs criterion benchmarks beside their peers, and prints a table of ratios.

use criterion::{Criterion, SamplingMode, Throughput};
use std::time::{Duration, Instant};

/// A set of jobs, each done by several contenders.
pub struct Table {
    criterion: Criterion,
    rows: Vec<Row>,
}

struct Row {
    job: String,
    /// Each contender's best time, in nanoseconds an item. The first is the baseline.
    times: Vec<(String, f64)>,
}

/// One job being timed.
pub struct Job<'a> {
    table: &'a mut Table,
    items: usize,
}

impl Table {
    /// Takes criterion's usual arguments, such as a filter.
    pub fn new() -> Self {
        let criterion = Criterion::default()
            .warm_up_time(Duration::from_millis(100))
            .measurement_time(Duration::from_millis(600))
            .sample_size(25)
            .nresamples(2000)
            .configure_from_args();
        Self { criterion, rows: vec![] }
    }

    /// Starts a job whose every run handles `items` items. Time its baseline first.
    pub fn job(&mut self, name: &str, items: usize) -> Job<'_> {
        self.rows.push(Row { job: name.into(), times: vec![] });
        Job { table: self, items }
    }

    /// Prints Markdown: a line a job, and a column a contender, with its time and its speed against the baseline.
    pub fn print(mut self, item: &str) {
        self.rows.retain(|row| !row.times.is_empty());
        for rows in self.rows.chunk_by(|a, b| a.contenders().eq(b.contenders())) {
            let names: Vec<&str> = rows[0].contenders().collect();
            println!("\n| ns a {item} (speed against {}) | {} |", names[0], names.join(" | "));
            println!("|---|{}", "--:|".repeat(names.len()));
            for Row { job, times } in rows {
                let baseline = times[0].1;
                let cells: Vec<String> = times[1..]
                    .iter()
                    .map(|(_, time)| format!(" {time:.2} ({:.1}×) |", baseline / time))
                    .collect();
                println!("| {job} | {baseline:.2} |{}", cells.concat());
            }
        }
    }
}

impl Row {
    fn contenders(&self) -> impl Iterator<Item = &str> {
        self.times.iter().map(|(name, _)| name.as_str())
    }
}

impl Job<'_> {
    /// Times the closure that `prepare` returns. `prepare` is not timed, and not run if this is filtered out.
    pub fn time<Run: FnMut()>(&mut self, contender: &str, prepare: impl Fn() -> Run) {
        let Table { criterion, rows } = &mut *self.table;
        let row = rows.last_mut().expect("`job` added a row");
        let (mut run, mut best) = (None, f64::INFINITY);
        let mut group = criterion.benchmark_group(&row.job);
        group.throughput(Throughput::Elements(self.items as u64)).sampling_mode(SamplingMode::Flat);
        group.bench_function(contender, |bencher| {
            let run = run.get_or_insert_with(&prepare);
            bencher.iter_custom(|runs| {
                let start = Instant::now();
                (0..runs).for_each(|_| run());
                let elapsed = start.elapsed();
                // Other programs only ever add time, so the best sample is the steadiest figure.
                best = best.min(elapsed.as_nanos() as f64 / (runs as f64 * self.items as f64));
                elapsed
            });
        });
        group.finish();
        if best.is_finite() {
            row.times.push((contender.into(), best));
        }
    }
}
