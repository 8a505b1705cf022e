//! What an OBJ file's statements say: its vertices, and its shapes by object, group and material.

use super::statements::{Statement, for_each_statement, numbers, precise_numbers};
use crate::formats::append;
use crate::formats::error::{Fault, Result, require};
use crate::formats::limits::{Budget, check_count, check_node_count};
use crate::mesh::Primitive;
use crate::model::ModelNode;
use glam::{DVec3, Vec2, Vec3};
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

/// The time to cut a tangled polygon into triangles grows faster than its corners do.
const MOST_CORNERS: usize = 65_536;

/// The memory that a vertex, or a corner of a face, takes on its way to a primitive.
type Cost = [u8; 64];

#[derive(Default)]
pub struct Geometry {
    /// What each `mtllib` says, in order.
    pub libraries: Vec<String>,
    /// The names of the materials that it uses.
    pub materials: Vec<Vec<u8>>,
    pub warnings: BTreeSet<String>,
    /// Each object, followed by its groups.
    pub parts: Vec<Part>,
    pub corners: Vec<Corner>,
    pub positions: Vec<DVec3>,
    /// Linear, by position. The list ends at the last position that has one.
    pub colors: Vec<Option<Vec3>>,
    /// With v pointing down. Those that are `None` were faulty, and no corner refers to them.
    pub coordinates: Vec<Option<Vec2>>,
    /// Unit vectors, likewise.
    pub normals: Vec<Option<Vec3>>,
}

/// An object or a group.
pub struct Part {
    pub name: Option<Vec<u8>>,
    pub parent: Option<usize>,
    pub pieces: Vec<Piece>,
}

/// The shapes of a part that have one material.
pub struct Piece {
    /// An index into [`Geometry::materials`].
    pub material: Option<usize>,
    pub shapes: Vec<Shape>,
}

/// A point, a line or a polygon, as it has one, two or more corners.
pub struct Shape {
    pub corners: Range<u32>,
    /// Zero is none.
    pub smoothing_group: u32,
}

/// Indices into a [`Geometry`]'s lists.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Corner {
    pub position: u32,
    pub coordinates: Option<u32>,
    pub normal: Option<u32>,
}

impl Shape {
    pub fn range(&self) -> Range<usize> {
        self.corners.start as usize..self.corners.end as usize
    }
}

impl Geometry {
    pub fn read(file: &[u8], decoded: &Budget) -> Result<Self> {
        let mut reader = Reader::default();
        for_each_statement(file, |statement| reader.add(&statement, decoded))?;
        if reader.geometry.parts.is_empty() {
            let count = reader.geometry.positions.len() as u32;
            require!(count > 0, "there are no vertices: is this OBJ text?");
            reader.warn("there are no faces, so the vertices are loaded as points");
            reader
                .geometry
                .corners
                .extend((0..count).map(|position| Corner { position, ..Corner::default() }));
            reader.add_shapes(0..count, 1, decoded)?;
        }
        linearize(&mut reader.geometry.colors);
        Ok(reader.geometry)
    }

    pub fn corners_of(&self, shape: &Shape) -> &[Corner] {
        &self.corners[shape.range()]
    }

    pub fn position(&self, corner: &Corner) -> DVec3 {
        self.positions[corner.position as usize]
    }
}

#[derive(Default)]
struct Reader {
    geometry: Geometry,
    object: Option<Vec<u8>>,
    group: Option<Vec<u8>>,
    material: Option<usize>,
    smoothing_group: u32,
    /// The part and the piece that the next shape joins, if no statement has changed that since the last.
    piece: Option<(usize, usize)>,
    /// The present object's parts by group. A file may return to a group, or to a material, many times.
    parts: HashMap<Option<Vec<u8>>, usize>,
    pieces: HashMap<(usize, Option<usize>), usize>,
    material_numbers: HashMap<Vec<u8>, usize>,
}

impl Reader {
    fn add(&mut self, statement: &Statement, decoded: &Budget) -> Result<()> {
        let Statement { keyword, rest, name, .. } = *statement;
        let (mut words, named) = (statement.words(), || (!name.is_empty()).then(|| name.to_vec()));
        decoded.spend::<Cost>(1)?;
        match keyword {
            "v" => {
                self.geometry.positions.push(precise_numbers(words.by_ref())?.into());
                self.color(words);
            }
            "vn" => {
                let normal =
                    precise_numbers(words).ok().and_then(|normal| DVec3::from(normal).try_normalize());
                self.geometry.normals.push(normal.map(DVec3::as_vec3));
            }
            "vt" => {
                let pair = [words.next().unwrap_or_default(), words.next().unwrap_or("0")];
                let pair = numbers(pair.into_iter()).ok().map(|[u, v]| Vec2::new(u, 1.0 - v));
                if pair.is_none() {
                    self.warn("texture coordinates that are not finite numbers are skipped");
                }
                self.geometry.coordinates.push(pair);
            }
            "f" | "l" | "p" => self.shape(statement, decoded)?,
            "o" => {
                if self.object != named() {
                    // A new map, because clearing one costs as much as the most that it has held.
                    (self.object, self.parts) = (named(), HashMap::new());
                }
                (self.group, self.piece) = (None, None);
            }
            "g" => (self.group, self.piece) = (named(), None),
            "usemtl" => {
                let number = self.material_numbers.entry(name.to_vec());
                let number = *number.or_insert_with(|| append(&mut self.geometry.materials, name.to_vec()));
                (self.material, self.piece) = (Some(number), None);
            }
            "mtllib" => self.geometry.libraries.extend((!rest.is_empty()).then(|| rest.to_owned())),
            "s" => {
                let word = words.next().unwrap_or("off").to_ascii_lowercase();
                self.smoothing_group = word.parse().unwrap_or(u32::from(word != "off" && word != "null"));
            }
            _ => {
                decoded.spend::<Cost>(1)?;
                self.warn(&format!("`{}` statements are skipped", keyword.escape_debug()));
            }
        }
        Ok(())
    }

    /// Reads what follows a position. One number is a weight, which only curves use.
    fn color<'a>(&mut self, words: impl Iterator<Item = &'a str> + Clone) {
        let count = words.clone().count();
        if count < 2 {
            return;
        }
        let Ok(color) = numbers::<3>(words) else {
            return self.warn("vertex colours that are not three finite numbers are skipped");
        };
        if count > 3 {
            self.warn("numbers after a vertex's colour are skipped");
        }
        let Geometry { colors, positions, .. } = &mut self.geometry;
        colors.resize(positions.len() - 1, None);
        colors.push(Some(color.into()));
    }

    fn shape(&mut self, statement: &Statement, decoded: &Budget) -> Result<()> {
        let (keyword, start) = (statement.keyword, self.geometry.corners.len());
        for word in statement.words() {
            decoded.spend::<Cost>(1)?;
            let corner = self.corner(word)?;
            self.geometry.corners.push(corner);
        }
        let count = self.geometry.corners.len() - start;
        let (least, per_shape) = match keyword {
            "f" => (3, count),
            "l" => (2, 2),
            _ => (1, 1),
        };
        require!(count >= least, "`{keyword}` needs at least {least} vertices");
        check_count(per_shape, MOST_CORNERS, "corners of a face")?;
        self.add_shapes(start as u32..(start + count) as u32, per_shape as u32, decoded)
    }

    /// Reads `position/coordinates/normal`. Only drawing needs the last two, so a fault in them is a warning.
    fn corner(&mut self, word: &str) -> Result<Corner> {
        let mut parts = word.split('/');
        let [position, coordinates, normal] = [(); 3].map(|()| parts.next().unwrap_or_default());
        let count = self.geometry.positions.len();
        let missing =
            || Fault::invalid(format_args!("there is no vertex {position:?}: the count so far is {count}"));
        let Geometry { coordinates: pairs, normals, .. } = &self.geometry;
        let pair = index(coordinates, pairs.len());
        let corner = Corner {
            position: index(position, count).ok_or_else(missing)?,
            coordinates: pair.filter(|&at| pairs[at as usize].is_some()),
            normal: index(normal, normals.len()).filter(|&at| normals[at as usize].is_some()),
        };
        if pair.is_none() && !coordinates.is_empty() {
            self.warn("faces refer to texture coordinates that are not defined");
        }
        if corner.normal.is_none() && !normal.is_empty() {
            self.warn("normals that are not defined, not finite or zero are computed from their faces");
        }
        Ok(corner)
    }

    /// Adds a shape for each run of `per_shape` of these corners, as a polyline has a line for each pair.
    fn add_shapes(&mut self, corners: Range<u32>, per_shape: u32, decoded: &Budget) -> Result<()> {
        let (part, piece) = self.piece.map_or_else(|| self.find_piece(decoded), Ok)?;
        self.piece = Some((part, piece));
        let smoothing_group = self.smoothing_group;
        let shapes = (corners.start..=corners.end - per_shape)
            .map(|first| Shape { corners: first..first + per_shape, smoothing_group });
        self.geometry.parts[part].pieces[piece].shapes.extend(shapes);
        Ok(())
    }

    /// Parts and pieces are made when their first shape comes, so none is empty.
    fn find_piece(&mut self, decoded: &Budget) -> Result<(usize, usize)> {
        let is_in_object = self.object.is_some() && self.group.is_some();
        let parent = is_in_object.then(|| self.find_part(None, None, decoded)).transpose()?;
        let (part, material) = (self.find_part(self.group.clone(), parent, decoded)?, self.material);
        let pieces = &mut self.geometry.parts[part].pieces;
        let next = pieces.len();
        let piece = *self.pieces.entry((part, material)).or_insert(next);
        if piece == next {
            decoded.spend::<(Piece, Primitive)>(1)?;
            pieces.push(Piece { material, shapes: vec![] });
        }
        Ok((part, piece))
    }

    fn find_part(
        &mut self,
        group: Option<Vec<u8>>,
        parent: Option<usize>,
        decoded: &Budget,
    ) -> Result<usize> {
        if let Some(&part) = self.parts.get(&group) {
            return Ok(part);
        }
        decoded.spend::<(Part, ModelNode)>(1)?;
        let name = group.clone().or_else(|| self.object.clone());
        let part = append(&mut self.geometry.parts, Part { name, parent, pieces: vec![] });
        self.parts.insert(group, part);
        check_node_count(part + 1).map(|()| part)
    }

    fn warn(&mut self, warning: &str) {
        if !self.geometry.warnings.contains(warning) {
            self.geometry.warnings.insert(warning.to_owned());
        }
    }
}

/// The file counts from 1 to `count`, or back from the latest if the number is negative.
fn index(word: &str, count: usize) -> Option<u32> {
    let number: i64 = word.parse().ok()?;
    let index = if number < 0 { count as i64 + number } else { number - 1 };
    u32::try_from(index).ok().filter(|&index| (index as usize) < count)
}

/// Scanners write the sRGB values of their photographs: from 0 to 1, or as whole numbers up to 255.
fn linearize(colors: &mut [Option<Vec3>]) {
    let all = || colors.iter().flatten();
    let are_bytes =
        all().any(|color| color.max_element() > 1.0) && all().all(|color| color.round() == *color);
    let white = if are_bytes { 255.0 } else { 1.0 };
    for color in colors.iter_mut().flatten() {
        *color = color.map(|value| match (value / white).clamp(0.0, 1.0) {
            dark @ ..=0.04045 => dark / 12.92,
            light => ((f64::from(light) + 0.055) / 1.055).powf(2.4) as f32,
        });
    }
}
