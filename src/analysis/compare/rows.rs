//! A report as CSV, with one number to a row.

use super::Report;
use crate::model::{Model, write_whole_file};
use crate::text::printable;
use serde::Serialize;
use serde_json::Value;
use std::io::{self, Write};
use std::path::Path;

/// The columns. Those that do not apply to a section stay empty.
#[derive(Clone, Default, Serialize)]
struct Row {
    section: &'static str,
    algebra: Option<String>,
    method: Option<String>,
    clip: Option<usize>,
    clip_name: Option<String>,
    time: Option<f64>,
    depth: Option<usize>,
    sample: Option<usize>,
    measure: String,
    value: Value,
}

/// A name that no spreadsheet takes for a formula: one that starts with a sign gets an apostrophe first.
fn text(name: &str) -> String {
    let is_risky = name.starts_with(|letter: char| !letter.is_alphanumeric());
    format!("{}{}", if is_risky { "'" } else { "" }, printable(name))
}

struct Sheet<W: Write>(csv::Writer<W>);

impl<W: Write> Sheet<W> {
    fn put(&mut self, row: Row, measure: &str, value: impl Into<Value>) -> io::Result<()> {
        Ok(self.0.serialize(Row { measure: measure.into(), value: value.into(), ..row })?)
    }

    /// A row for each number or truth that `fields` has in JSON, under the same name.
    fn put_fields(&mut self, row: &Row, fields: impl Serialize) -> io::Result<()> {
        let fields = serde_json::to_value(fields)?;
        let fields = fields.as_object().into_iter().flatten();
        let mut numbers = fields.filter(|(_, value)| value.is_number() || value.is_boolean());
        numbers.try_for_each(|(measure, value)| self.put(row.clone(), measure, value.clone()))
    }
}

impl Report {
    /// Writes every measured number to a CSV file, which appears whole or not at all. `model` names the clips.
    pub fn save_csv(&self, model: &Model, path: impl AsRef<Path>) -> io::Result<()> {
        write_whole_file(path.as_ref(), |file| self.write_csv(model, file))
    }

    /// Writes what [`Report::save_csv`] saves.
    pub fn write_csv(&self, model: &Model, out: impl Write) -> io::Result<()> {
        // Quotes keep a name in one cell where a spreadsheet splits at semicolons too.
        let mut sheet =
            Sheet(csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(out));
        let scene = Row { section: "scene", ..Row::default() };
        sheet.put(scene.clone(), "precision", self.precision.name())?;
        sheet.put(scene.clone(), "simd", self.simd)?;
        sheet.put_fields(&scene, self)?;
        sheet.put_fields(&Row { section: "import", ..Row::default() }, self.import)?;

        for algebra in &self.algebras {
            let row = |section| Row { section, algebra: Some(text(algebra.name)), ..Row::default() };
            sheet.put_fields(&row("algebra"), algebra)?;
            if algebra.agrees.is_none() {
                sheet.put(row("algebra"), "agrees", Value::Null)?;
                sheet.put(row("algebra"), "max_error", Value::Null)?;
            }
            for (depth, &error) in (1..).zip(&algebra.error_by_depth) {
                sheet.put(Row { depth: Some(depth), ..row("depth") }, "max_error", error)?;
            }
            for (moment, &error) in self.moments.iter().zip(&algebra.error_by_pose) {
                let (clip, time) = moment.map(|moment| (moment.clip, moment.time)).unzip();
                let clip_name = clip.and_then(|clip| model.clips.get(clip)?.name.as_deref()).map(text);
                sheet.put(Row { clip, clip_name, time, ..row("pose") }, "max_error", error)?;
            }
            for (sample, &time) in algebra.ns_samples.iter().enumerate() {
                sheet.put(Row { sample: Some(sample), ..row("timing") }, "ns_per_node", time)?;
            }
        }
        sheet
            .put_fields(&Row { section: "interpolation_coverage", ..Row::default() }, &self.interpolations)?;
        for path in self.interpolations.iter().flat_map(|section| &section.rows) {
            let (algebra, method) = (path.algebra.map(text), Some(text(path.name)));
            sheet.put_fields(&Row { section: "interpolation", algebra, method, ..Row::default() }, path)?;
        }
        sheet.put_fields(&Row { section: "skinning_coverage", ..Row::default() }, &self.skinning)?;
        for method in self.skinning.iter().flat_map(|section| &section.methods) {
            let row = Row { section: "skinning", method: Some(text(&method.name)), ..Row::default() };
            sheet.put_fields(&row, method)?;
            let changes = method.volume_change.into_iter().flatten();
            for (measure, change) in
                ["least_volume_change", "greatest_volume_change"].into_iter().zip(changes)
            {
                sheet.put(row.clone(), measure, change)?;
            }
        }
        sheet.0.flush()
    }
}
