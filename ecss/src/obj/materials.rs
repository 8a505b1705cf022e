//! MTL files: each material's colour, its opacity and its colour texture.

use super::statements::{Statement, for_each_statement, numbers, unquoted};
use crate::file::error::{At, Result, require};
use crate::file::limits::Budget;
use crate::file::resources::{Resources, read_file};
use crate::gltf::StoredImage;
use crate::material::Look;
use crate::{Alpha, Image, ImageError, Material, Texture, Textures, Wrap};
use glam::{Vec2, Vec3, Vec4};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

/// The materials of all the files that a model names.
pub struct Library {
    pub warnings: Vec<String>,
    resources: Resources,
    files_read: HashSet<PathBuf>,
    definitions: HashMap<Vec<u8>, Definition>,
    /// By their paths from the model's folder.
    images: HashMap<String, Arc<Image>>,
}

#[derive(Clone, Default)]
struct Definition {
    color: Option<Vec3>,
    opacity: Option<f32>,
    map: Option<Map>,
    /// A warning for each kind of statement that was not used.
    skipped: BTreeSet<&'static str>,
}

/// What a `map_Kd` statement says.
#[derive(Clone)]
struct Map {
    path: String,
    scale: Vec2,
    offset: Vec2,
    wrap: Wrap,
}

impl Library {
    pub fn new(resources: Resources) -> Self {
        let (files_read, definitions, images) = Default::default();
        Self { warnings: vec![], resources, files_read, definitions, images }
    }

    /// Adds the files that an `mtllib` lists, unless the whole list names one.
    pub fn read_list(&mut self, list: &str, stored: &Budget, decoded: &Budget) -> Result<()> {
        let is_one = self.resources.find_file(&beside("", unquoted(list))).is_ok();
        let names = if is_one { vec![unquoted(list)] } else { library_names(list) };
        decoded.spend::<[String; 4]>(names.len())?;
        names.into_iter().try_for_each(|name| self.read(name, stored, decoded))
    }

    /// Adds the materials of a file. One that cannot be opened is a warning.
    fn read(&mut self, name: &str, stored: &Budget, decoded: &Budget) -> Result<()> {
        let name = beside("", name);
        let read_once = |path: PathBuf| {
            if self.files_read.insert(path.clone()) { read_file(&path, stored) } else { Ok(vec![]) }
        };
        match self.resources.find_file(&name).and_then(read_once) {
            Ok(file) => self.define(&name, &file, decoded).at(format_args!("{name:?}"))?,
            Err(fault) => {
                self.warnings.push(format!("the material file {name:?} is missing: {}", fault.cause))
            }
        }
        Ok(())
    }

    fn define(&mut self, file_name: &str, file: &[u8], decoded: &Budget) -> Result<()> {
        let mut defined: Vec<(Vec<u8>, Definition)> = vec![];
        for_each_statement(file, |statement| {
            if statement.keyword.eq_ignore_ascii_case("newmtl") {
                decoded.spend::<[(Vec<u8>, Definition); 2]>(1)?;
                decoded.spend::<u8>(file_name.len())?;
                defined.push((statement.name()?.to_vec(), Definition::default()));
            }
            defined.last_mut().map_or(Ok(()), |(_, definition)| definition.add(&statement, file_name))
        })?;
        self.definitions.extend(defined);
        Ok(())
    }

    pub fn look(&mut self, name: &[u8]) -> Look {
        let text = String::from_utf8_lossy(name);
        let Some(Definition { color, opacity, map, skipped }) = self.definitions.get(name).cloned() else {
            self.warnings.push(format!("the material {text:?} is not defined"));
            return Look::default();
        };
        self.warnings.extend(skipped.into_iter().map(String::from));
        // Exporters write black where the texture alone gives the colour.
        let color = color.filter(|&color| map.is_none() || color != Vec3::ZERO).unwrap_or(Vec3::ONE);
        let base_color = color.extend(opacity.unwrap_or(1.0)).clamp(Vec4::ZERO, Vec4::ONE);
        let alpha = if base_color.w < 1.0 { Alpha::Blend } else { Alpha::Opaque };
        Look {
            material: Material { base_color, alpha, ..Material::default() },
            textures: Textures {
                base_color: map.map(|map| Arc::new(self.texture(map))),
                ..Textures::default()
            },
        }
    }

    fn texture(&mut self, Map { path, scale, offset, wrap }: Map) -> Texture {
        let image = self.images.entry(path).or_insert_with_key(|path| {
            let name = "map_Kd".to_owned();
            if let Err(fault) = self.resources.find_file(path).at(format_args!("{path:?}")) {
                self.warnings
                    .push(ImageError::Missing { name: name.clone(), cause: fault.cause }.to_string());
            }
            Arc::new(Image::stored(name, StoredImage::at_path(path, &self.resources)))
        });
        // The file's v points up, and ours is v' = 1 − v. So 1 − (s v + o) = s v' + (1 − s − o).
        let offset = Vec2::new(offset.x, 1.0 - scale.y - offset.y).clamp(Vec2::MIN, Vec2::MAX);
        let mut texture = Texture { scale, offset, ..Texture::new(Arc::clone(image)) };
        texture.sampler.wrap = [wrap; 2];
        texture
    }
}

impl Definition {
    fn add(&mut self, statement: &Statement, file_name: &str) -> Result<()> {
        let words = statement.words();
        match statement.keyword.to_ascii_lowercase().as_str() {
            "kd" if matches!(words.clone().next(), Some("spectral" | "xyz")) => {
                self.skipped.insert("colours that are not RGB are skipped");
            }
            // One number is a grey.
            "kd" if words.clone().count() == 1 => self.color = Some(Vec3::splat(numbers::<1>(words)?[0])),
            "kd" => self.color = Some(numbers(words)?.into()),
            "d" => self.opacity = Some(numbers::<1>(words.filter(|&word| word != "-halo"))?[0]),
            "map_kd" => match Map::read(statement.rest, file_name) {
                Ok(map) => self.map = map,
                Err(_) => {
                    _ = self.skipped.insert("textures whose options are not finite numbers are skipped")
                }
            },
            other if other.starts_with("map_") || matches!(other, "bump" | "norm" | "disp") => {
                self.skipped.insert("textures other than `map_Kd` are skipped");
            }
            _ => {}
        }
        Ok(())
    }
}

impl Map {
    /// Options come first, and the rest is the image's name. Exporters leave that empty for no image.
    fn read(mut rest: &str, file_name: &str) -> Result<Option<Self>> {
        let (mut scale, mut offset, mut wrap) = (Vec2::ONE, Vec2::ZERO, Wrap::Repeat);
        loop {
            let (option, mut after) = first_word(rest);
            match option {
                "-s" => scale = take_vector(&mut after, 1.0)?,
                "-o" => offset = take_vector(&mut after, 0.0)?,
                "-t" | "-mm" => _ = take_vector(&mut after, 0.0)?,
                "-clamp" | "-blendu" | "-blendv" | "-bm" | "-boost" | "-cc" | "-colorspace" | "-imfchan"
                | "-texres" | "-type" => {
                    let value;
                    (value, after) = first_word(after);
                    if (option, value) == ("-clamp", "on") {
                        wrap = Wrap::Clamp;
                    }
                }
                _ => break,
            }
            rest = after;
        }
        // Some exporters put options or a comment after the name.
        let end =
            [" -", " #"].into_iter().flat_map(|mark| rest.match_indices(mark).take(8)).map(|(at, _)| at);
        let end = end.filter(|&at| names_an_image(unquoted(&rest[..at]))).min().unwrap_or(rest.len());
        let name = unquoted(&rest[..end]);
        Ok((!name.is_empty()).then(|| Self { path: beside(file_name, name), scale, offset, wrap }))
    }
}

/// The format puts spaces between names, and exporters put them within names. So a name runs on to its `.mtl`.
fn library_names(list: &str) -> Vec<&str> {
    let (mut names, mut start, mut end) = (vec![], 0, 0);
    for word in list.split_inclusive(char::is_whitespace) {
        end += word.len();
        if end == list.len() || unquoted(word).to_ascii_lowercase().ends_with(".mtl") {
            names.push(unquoted(&list[std::mem::replace(&mut start, end)..end]));
        }
    }
    names.retain(|name| !name.starts_with('#'));
    names
}

fn names_an_image(text: &str) -> bool {
    image::ImageFormat::from_path(text).is_ok()
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// Takes one to three numbers off `text`, and returns the first two.
fn take_vector(text: &mut &str, default: f32) -> Result<Vec2> {
    let mut vector = Vec3::splat(default);
    for axis in 0..3 {
        let (word, rest) = first_word(text);
        let Ok([number]) = numbers([word].into_iter()) else {
            require!(axis > 0, "{word:?} is not a finite number");
            break;
        };
        (vector[axis], *text) = (number, rest);
    }
    Ok(vector.truncate())
}

/// The path of the file `name`, which `file` refers to. A path with a drive is one on its author's machine,
/// so only its last part counts.
fn beside(file: &str, name: &str) -> String {
    let last_part = |path: &str| path.rfind(['/', '\\']).map_or(0, |slash| slash + 1);
    let has_drive =
        matches!(name.as_bytes(), [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic());
    let folder = if name.starts_with('/') { "" } else { &file[..last_part(file)] };
    format!("{folder}{}", if has_drive { &name[last_part(name)..] } else { name })
}
