//! Checks each statement of an OBJ or MTL file, and passes on those that are used in one plain spelling.
//!
//! `tobj` needs this: it reports no line numbers, accepts NaN, reads a polyline as a polygon, and panics on a
//! short colour or a huge index.

use crate::ModelNode;
use crate::file::error::{At, Fault, Result};
use crate::file::limits::Budget;
use std::collections::BTreeSet;

/// The memory that a vertex, or a corner of a face, takes on its way to a primitive.
type Corner = [u8; 64];

/// An OBJ file that `tobj` can read.
#[derive(Default)]
pub struct Geometry {
    pub text: String,
    /// The material files that it names.
    pub libraries: BTreeSet<String>,
    /// The materials that it uses.
    pub materials: BTreeSet<String>,
    /// What it holds that is not imported.
    pub skipped: BTreeSet<String>,
    positions: usize,
    normals: usize,
}

impl Geometry {
    pub fn check(bytes: &[u8], decoded: &Budget) -> Result<Self> {
        // All the material files are read as one. The first normal is zero, and stands for none.
        let mut geometry = Self { text: "mtllib all\nvn 0 0 0\n".into(), ..Self::default() };
        for_each_statement(bytes, |keyword, rest| geometry.add(keyword, rest, decoded))?;
        Ok(geometry)
    }

    fn add(&mut self, keyword: &str, rest: &str, decoded: &Budget) -> Result<()> {
        match keyword {
            "v" | "vn" => {
                decoded.spend::<Corner>(1)?;
                *(if keyword == "v" { &mut self.positions } else { &mut self.normals }) += 1;
                self.text += &format!("{keyword} {}\n", numbers(words(rest), 3)?);
                if words(rest).nth(5).is_some() {
                    self.skip("vertex colours");
                }
            }
            "f" | "l" => {
                decoded.spend::<Corner>(words(rest).count())?;
                let corners = words(rest).map(|word| self.corner(word)).collect::<Result<Vec<_>>>()?;
                let least = if keyword == "f" { 3 } else { 2 };
                if corners.len() < least {
                    return Err(Fault::invalid(format_args!("`{keyword}` needs at least {least} vertices")));
                }
                let shapes = corners.windows(if keyword == "f" { corners.len() } else { 2 });
                self.text.extend(shapes.map(|shape| format!("{keyword} {}\n", shape.join(" "))));
            }
            "o" | "g" => {
                decoded.spend::<(tobj::Model, ModelNode)>(1)?;
                self.text += &format!("o {rest}\n");
            }
            "usemtl" => {
                decoded.spend::<tobj::Model>(1)?;
                self.materials.insert(name(rest)?.to_owned());
                self.text += &format!("usemtl {rest}\n");
            }
            "mtllib" => _ = self.libraries.insert(name(rest)?.to_owned()),
            "p" | "curv" | "surf" | "vt" => self.skip(format_args!("`{keyword}` statements")),
            _ => {}
        }
        Ok(())
    }

    fn skip(&mut self, what: impl ToString) {
        self.skipped.insert(what.to_string());
    }

    /// From `position/texture/normal`, where the last two may be left out, to `position//normal`.
    fn corner(&self, word: &str) -> Result<String> {
        let mut parts = word.split('/');
        let position = index(parts.next().unwrap_or(word), self.positions, "vertex")?;
        let normal = parts.nth(1).filter(|part| !part.is_empty());
        let normal = normal.map_or(Ok(0), |part| index(part, self.normals, "normal"))?;
        Ok(format!("{position}//{}", normal + 1))
    }
}

/// An MTL file that `tobj` can read.
pub fn check_materials(bytes: &[u8], decoded: &Budget) -> Result<String> {
    let mut text = String::new();
    for_each_statement(bytes, |keyword, rest| {
        let value = match keyword {
            "newmtl" => decoded.spend::<tobj::Material>(2).and(name(rest))?.to_owned(),
            // One number is a grey.
            "Kd" if words(rest).count() == 1 => numbers(words(rest).flat_map(|grey| [grey; 3]), 3)?,
            "Kd" => numbers(words(rest), 3)?,
            "d" => numbers(words(rest).filter(|&word| word != "-halo"), 1)?,
            _ => return Ok(()),
        };
        text += &format!("{keyword} {value}\n");
        Ok(())
    })?;
    Ok(text)
}

/// Calls `read` with each statement's first word and the rest. A backslash at the end of a line continues it.
fn for_each_statement(bytes: &[u8], mut read: impl FnMut(&str, &str) -> Result<()>) -> Result<()> {
    let text = String::from_utf8_lossy(bytes);
    let mut statement = String::new();
    let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
    // The empty line ends a statement that the last line leaves open.
    for (line, number) in lines.chain([""]).zip(1_usize..) {
        if let Some(start) = line.trim().strip_suffix('\\').filter(|start| !start.starts_with('#')) {
            statement.extend([start, " "]);
            continue;
        }
        statement += line.trim();
        let (keyword, rest) = statement.split_once(char::is_whitespace).unwrap_or((&statement, ""));
        read(keyword, rest.trim()).at(format_args!("line {number}"))?;
        statement.clear();
    }
    Ok(())
}

/// The words before any comment.
fn words(rest: &str) -> impl Iterator<Item = &str> {
    rest.split_once('#').map_or(rest, |(before, _)| before).split_whitespace()
}

/// A name is the whole rest of its line, because exporters write names such as `Material #25`.
fn name(rest: &str) -> Result<&str> {
    if rest.is_empty() { Err(Fault::invalid("the name is missing")) } else { Ok(rest) }
}

/// The first `count` words, which must be finite numbers. Any more, such as a vertex's colour, are not used.
fn numbers<'a>(words: impl Iterator<Item = &'a str>, count: usize) -> Result<String> {
    let words: Vec<&str> = words.take(count).collect();
    match words.iter().find(|word| !word.parse().is_ok_and(f32::is_finite)) {
        Some(word) => Err(Fault::invalid(format_args!("{word:?} is not a finite number"))),
        None if words.len() < count => {
            Err(Fault::invalid(format_args!("{} of {count} numbers are given", words.len())))
        }
        None => Ok(words.join(" ")),
    }
}

/// An index from 1 to `count`. A negative one counts back from the latest.
fn index(word: &str, count: usize, noun: &str) -> Result<usize> {
    let from_start = |index: isize| if index < 0 { count + 1 } else { 0_usize }.checked_add_signed(index);
    let index = word.parse().ok().and_then(from_start).filter(|index| (1..=count).contains(index));
    index.ok_or_else(|| {
        Fault::invalid(format_args!("there is no {noun} {word:?}: the count so far is {count}"))
    })
}
