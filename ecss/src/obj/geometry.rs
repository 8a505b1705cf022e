//! Checks each statement of an OBJ file, and passes on those that are used in one plain spelling.
//!
//! `tobj` needs this: it reports no line numbers, accepts NaN, reads a polyline as a polygon, panics on a huge
//! index, and misplaces normals unless every corner has one.

use super::statements::{Statement, for_each_statement, numbers};
use crate::file::error::{Fault, Result, require};
use crate::file::limits::{Budget, check_count};
use crate::model::append;
use crate::{ModelNode, Primitive};
use std::collections::{BTreeSet, HashMap};
use std::fmt::{Arguments, Write};
use std::path::Path;

/// The time to cut a tangled polygon into triangles grows faster than its corners do.
const MOST_CORNERS: usize = 65_536;

/// The memory that a vertex, or a corner of a face, takes on its way to a primitive.
type Corner = [u8; 64];

/// All material files are read as one. The first normal and the first coordinates stand for none.
const PRELUDE: &str = "mtllib all\nvn 0 0 0\nvt NaN NaN\n";

#[derive(Default)]
pub struct Geometry {
    /// What each `mtllib` says, in order.
    pub libraries: Vec<String>,
    /// The names of the materials that it uses. A piece's material is an index into these.
    pub materials: Vec<Vec<u8>>,
    pub warnings: BTreeSet<String>,
    /// What `tobj` reads.
    text: String,
    material_numbers: HashMap<Vec<u8>, usize>,
    positions: usize,
    coordinates: usize,
    normals: usize,
}

impl Geometry {
    pub fn check(file: &[u8], decoded: &Budget) -> Result<Self> {
        let mut geometry = Self { text: PRELUDE.into(), ..Self::default() };
        for_each_statement(file, |statement| geometry.add(&statement, decoded))?;
        Ok(geometry)
    }

    /// The faces and lines of each object and material, with one index a corner.
    pub fn pieces(&self) -> Result<Vec<tobj::Model>> {
        let options = tobj::LoadOptions { single_index: true, ..Default::default() };
        let numbered = |_: &Path| {
            Ok((vec![], (0..self.materials.len()).map(|number| (number.to_string(), number)).collect()))
        };
        let (pieces, _) =
            tobj::load_obj_buf(&mut self.text.as_bytes(), &options, numbered).map_err(Fault::invalid)?;
        Ok(pieces)
    }

    fn add(&mut self, statement: &Statement, decoded: &Budget) -> Result<()> {
        let Statement { keyword, rest, .. } = *statement;
        match keyword {
            "v" | "vn" => {
                decoded.spend::<Corner>(1)?;
                *(if keyword == "v" { &mut self.positions } else { &mut self.normals }) += 1;
                self.vector(statement)?;
            }
            "vt" => {
                decoded.spend::<Corner>(1)?;
                self.coordinates += 1;
                self.texture_coordinates(statement);
            }
            "f" | "l" => self.shape(statement, decoded)?,
            "o" | "g" => {
                decoded.spend::<(tobj::Model, ModelNode, Primitive)>(1)?;
                self.write(format_args!("o {rest}\n"));
            }
            "usemtl" => {
                decoded.spend::<(tobj::Model, Primitive)>(1)?;
                let name = statement.name()?;
                let number = self.material_numbers.entry(name.to_vec());
                let number = *number.or_insert_with(|| append(&mut self.materials, name.to_vec()));
                self.write(format_args!("usemtl {number}\n"));
            }
            "mtllib" => {
                statement.name()?;
                decoded.spend::<Corner>(1)?;
                self.libraries.push(rest.to_owned());
            }
            // Smoothing groups. Exporters write the normals too.
            "s" => {}
            _ => {
                decoded.spend::<[Corner; 2]>(1)?;
                self.warn(&format!("`{}` statements are skipped", keyword.escape_debug()));
            }
        }
        Ok(())
    }

    fn vector(&mut self, statement: &Statement) -> Result<()> {
        let mut words = statement.words();
        self.text += statement.keyword;
        numbers::<3>(words.by_ref().inspect(|word| self.text.extend([" ", word])))?;
        self.text += "\n";
        if words.nth(2).is_some() {
            self.warn("vertex colours are skipped");
        }
        Ok(())
    }

    /// Only drawing needs them, so a fault is a warning.
    fn texture_coordinates(&mut self, statement: &Statement) {
        let mut words = statement.words();
        let [u, v] = [words.next().unwrap_or_default(), words.next().unwrap_or("0")];
        if numbers::<2>([u, v].into_iter()).is_ok() {
            self.text.extend(["vt ", u, " ", v, "\n"]);
        } else {
            self.text += "vt NaN NaN\n";
            self.warn("texture coordinates that are not finite numbers are skipped");
        }
    }

    fn shape(&mut self, statement: &Statement, decoded: &Budget) -> Result<()> {
        let keyword = statement.keyword;
        let corners =
            statement.words().map(|word| decoded.spend::<Corner>(1).and_then(|()| self.corner(word)));
        let corners = corners.collect::<Result<Vec<_>>>()?;
        let (least, per_shape) = if keyword == "f" { (3, corners.len()) } else { (2, 2) };
        require!(corners.len() >= least, "`{keyword}` needs at least {least} vertices");
        check_count(per_shape, MOST_CORNERS, "corners of a face")?;
        for shape in corners.windows(per_shape) {
            self.text += keyword;
            for [position, coordinates, normal] in shape {
                self.write(format_args!(" {position}/{}/{}", coordinates + 1, normal + 1));
            }
            self.text += "\n";
        }
        Ok(())
    }

    /// The indices in `position/coordinates/normal`. The last two may be left out, and are then zero.
    fn corner(&mut self, word: &str) -> Result<[usize; 3]> {
        let mut parts = word.split('/');
        let [position, coordinates, normal] = [(); 3].map(|()| parts.next().unwrap_or_default());
        let optional =
            |part: &str, count, noun| if part.is_empty() { Ok(0) } else { index(part, count, noun) };
        let coordinates = optional(coordinates, self.coordinates, "coordinates").unwrap_or_else(|_| {
            self.warn("faces refer to texture coordinates that are not defined");
            0
        });
        Ok([
            index(position, self.positions, "vertex")?,
            coordinates,
            optional(normal, self.normals, "normal")?,
        ])
    }

    fn write(&mut self, text: Arguments) {
        self.text.write_fmt(text).expect("writing to a string cannot fail");
    }

    fn warn(&mut self, warning: &str) {
        if !self.warnings.contains(warning) {
            self.warnings.insert(warning.to_owned());
        }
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
