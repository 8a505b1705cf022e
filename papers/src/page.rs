//! A paper's Markdown and figures, kept in step with its data.
//!
//! The page is written by hand, except for its slots: `<!--key-->text<!--/-->`. Readers see only the text.

use anyhow::Context;
use motorcade::chart::{self, Panel};
use motorcade::ecss::write_whole_file;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

const PAGE: &str = "README.md";
const END_OF_SLOT: &str = "<!--/-->";

/// What to do with the parts of a paper that depend on the clock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Times {
    /// Measure them with care, and rewrite them.
    Measure,
    /// Run their code briefly, and leave them as they are.
    Keep,
}

/// A paper while its study fills it in.
pub struct Page {
    folder: PathBuf,
    times: Times,
    text: String,
    /// Each figure's SVG, by the name of its file.
    figures: BTreeMap<String, String>,
    filled: BTreeSet<String>,
    faults: Vec<String>,
}

impl Page {
    /// Reads the `README.md` in `folder`.
    pub fn open(folder: &Path, times: Times) -> anyhow::Result<Self> {
        let text = read(&folder.join(PAGE))?;
        let (figures, filled, faults) = Default::default();
        Ok(Self { folder: folder.into(), times, text, figures, filled, faults })
    }

    /// Fills every slot with this key. Such a slot must not start a line, or Markdown takes the line for HTML.
    pub fn value(&mut self, key: &str, value: impl Display) {
        let start = format!("<!--{key}-->");
        let mut pieces = self.text.split(&start);
        let before = pieces.next().unwrap_or_default();
        let refill = |slot: &str| {
            let (old, after) = slot.split_once(END_OF_SLOT)?;
            (!old.contains("<!--")).then(|| format!("{start}{value}{END_OF_SLOT}{after}"))
        };
        match pieces.map(refill).collect::<Option<String>>() {
            None => self.faults.push(format!("the slot {start} has no {END_OF_SLOT}")),
            Some(slots) if slots.is_empty() => self.faults.push(format!("the page has no slot {start}")),
            Some(slots) => self.text = format!("{before}{slots}"),
        }
        self.filled.insert(key.into());
    }

    /// Leaves these slots as they are.
    pub fn keep(&mut self, keys: &[&str]) {
        self.filled.extend(keys.iter().map(|&key| key.into()));
    }

    /// The text of the first slot with this key.
    pub fn slot(&self, key: &str) -> Option<&str> {
        Some(self.text.split_once(&format!("<!--{key}-->"))?.1.split_once(END_OF_SLOT)?.0.trim())
    }

    /// Fills a slot that has lines of its own.
    pub fn paragraph(&mut self, key: &str, text: impl Display) {
        self.value(key, format!("\n\n{text}\n\n"));
    }

    /// Fills such a slot with a table, whose first column holds names and the rest numbers.
    pub fn table(
        &mut self,
        key: &str,
        headings: impl IntoIterator<Item: Into<String>>,
        rows: impl IntoIterator<Item = Vec<String>>,
    ) {
        let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
        let headings: Vec<String> = headings.into_iter().map(Into::into).collect();
        let rule = format!("|---|{}", "--:|".repeat(headings.len() - 1));
        let lines: Vec<String> =
            [line(headings), rule].into_iter().chain(rows.into_iter().map(line)).collect();
        self.paragraph(key, lines.join("\n"));
    }

    /// Draws `name`.svg, which the page must show.
    pub fn figure(&mut self, name: &str, panels: &[Panel]) -> anyhow::Result<()> {
        let file = format!("{name}.svg");
        if !self.text.contains(&format!("]({file})")) {
            self.faults.push(format!("the page does not show {file}"));
        }
        let svg = chart::draw(panels).with_context(|| format!("cannot draw {file}"))?;
        self.figures.insert(file, svg);
        Ok(())
    }

    /// Ties `words` of the prose to the data: it is a fault if they are not there, or do not hold.
    pub fn claim(&mut self, words: &str, holds: bool) {
        if !self.text.contains(words) {
            self.faults.push(format!("the page does not say \"{words}\""));
        } else if !holds {
            self.faults.push(format!("the data does not support \"{words}\""));
        }
    }

    /// Runs the part of a study that reads the clock, and names the machine in the slot `machine`.
    pub fn timed(&mut self, part: impl FnOnce(&mut Self, Times) -> anyhow::Result<()>) -> anyhow::Result<()> {
        let before = (self.text.clone(), self.figures.clone());
        self.value("machine", machine());
        part(self, self.times)?;
        if self.times == Times::Keep {
            let missing = |file: &&String| !before.1.contains_key(*file) && !self.folder.join(file).exists();
            self.faults.extend(self.figures.keys().filter(missing).map(|file| format!("{file} is missing")));
            (self.text, self.figures) = before;
        }
        Ok(())
    }

    /// Where the prose and the study disagree, which only an edit can mend.
    pub fn faults(&self) -> Vec<String> {
        let keys = self.text.split("<!--").skip(1).filter_map(|comment| Some(comment.split_once("-->")?.0));
        let unfilled = keys.filter(|&key| key != "/" && !self.filled.contains(key));
        self.faults.iter().cloned().chain(unfilled.map(|key| format!("nothing fills <!--{key}-->"))).collect()
    }

    /// The names of the files that are not as they should be.
    pub fn stale(&self) -> Vec<&str> {
        self.stale_files().map(|(name, _)| name).collect()
    }

    /// Rewrites those files, and returns their names.
    pub fn save(&self) -> anyhow::Result<Vec<&str>> {
        let write = |(name, text): (_, &str)| {
            let path = self.folder.join(name);
            let written = write_whole_file(&path, |file| file.write_all(text.as_bytes()));
            written.with_context(|| format!("cannot write {}", path.display()))?;
            Ok(name)
        };
        self.stale_files().map(write).collect()
    }

    fn stale_files(&self) -> impl Iterator<Item = (&str, &str)> {
        let figures = self.figures.iter().map(|(name, svg)| (name.as_str(), svg.as_str()));
        let is_stale =
            |&(name, text): &(&str, &str)| !read(&self.folder.join(name)).is_ok_and(|old| old == text);
        [(PAGE, self.text.as_str())].into_iter().chain(figures).filter(is_stale)
    }
}

/// Git may have checked the file out with Windows' line ends.
fn read(path: &Path) -> anyhow::Result<String> {
    let text = fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(text.replace("\r\n", "\n"))
}

/// A table's row: a name, and then its cells.
pub fn row(name: impl Display, cells: impl IntoIterator<Item: Display>) -> Vec<String> {
    [name.to_string()].into_iter().chain(cells.into_iter().map(|cell| cell.to_string())).collect()
}

/// A table's headings: a corner, and then names as code.
pub fn headings<'a>(corner: &str, names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    row(corner, names.into_iter().map(|name| format!("`{name}`")))
}

/// `value` to this many significant digits, with no exponent.
pub fn digits(value: f64, digits: usize) -> String {
    let scientific = format!("{value:.*e}", digits - 1);
    let Some((_, exponent)) = scientific.split_once('e') else { return scientific };
    let exponent: isize = exponent.parse().expect("an exponent is a whole number");
    let rounded: f64 = scientific.parse().expect("it was printed from a number");
    format!("{rounded:.*}", (digits - 1).saturating_add_signed(-exponent)).replace('-', "−")
}

/// What the times were measured on.
fn machine() -> String {
    let build = if cfg!(debug_assertions) { "a debug build" } else { "a release build" };
    format!(
        "one core ({}, {}), in {build}",
        motorcade::compare::processor(),
        motorcade::ga::simd::SimdLevel::best().name()
    )
}
