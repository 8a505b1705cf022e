//! MTL files: each material's colour, opacity and emitted light, and their textures.

use super::statements::{Statement, for_each_statement, numbers, unquoted};
use crate::formats::error::{At, Result, require};
use crate::formats::images::StoredImage;
use crate::formats::limits::Budget;
use crate::formats::resources::Resources;
use crate::material::image::{Image, ImageError};
use crate::material::texture::{Texture, Textures, Wrap};
use crate::material::{Alpha, Look, Material};
use glam::{Vec2, Vec3, Vec4};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

/// Values of the Phong model, and of layers that are not drawn.
const UNUSED: [&str; 13] =
    ["Ka", "Ks", "Ns", "Ni", "Tf", "illum", "sharpness", "Ps", "Pc", "Pcr", "aniso", "anisor", "Kt"];

/// The materials of all the files that a model names.
pub struct Library {
    pub warnings: Vec<String>,
    resources: Resources,
    files_read: HashSet<PathBuf>,
    definitions: HashMap<Vec<u8>, Definition>,
    /// By their paths from the model's folder.
    images: HashMap<String, Arc<Image>>,
    /// The keywords of the values that the materials in use state, and that have no place in a [`Material`].
    unused: BTreeSet<&'static str>,
}

#[derive(Clone, Default)]
struct Definition {
    color: Option<Vec3>,
    /// `d`.
    opacity: Option<f32>,
    /// `Tr`, which is 1 − `d`.
    transparency: Option<f32>,
    emissive: Option<Vec3>,
    metallic: Option<f32>,
    roughness: Option<f32>,
    color_map: Option<Map>,
    emissive_map: Option<Map>,
    unused: BTreeSet<&'static str>,
    warnings: Vec<String>,
}

/// What a texture's statement says.
#[derive(Clone)]
struct Map {
    keyword: &'static str,
    path: String,
    scale: Vec2,
    offset: Vec2,
    wrap: Wrap,
}

impl Library {
    pub fn new(resources: Resources) -> Self {
        let (files_read, definitions, images, unused) = Default::default();
        Self { warnings: vec![], resources, files_read, definitions, images, unused }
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
            if self.files_read.insert(path.clone()) { self.resources.read(&path, stored) } else { Ok(vec![]) }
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
                defined.push((statement.name.to_vec(), Definition::default()));
            } else if let Some((_, definition)) = defined.last_mut()
                // Only drawing needs a material, so a fault in one is a warning.
                && let Err(fault) = definition.add(&statement, file_name, &self.resources)
            {
                let Statement { keyword, line, .. } = statement;
                let warning = format!("{file_name:?}: line {line}: {keyword:?} is skipped: {}", fault.cause);
                decoded.spend::<u8>(warning.len() + size_of::<String>())?;
                definition.warnings.push(warning);
            }
            Ok(())
        })?;
        self.definitions.extend(defined);
        Ok(())
    }

    pub fn look(&mut self, name: &[u8]) -> Look {
        let text = String::from_utf8_lossy(name);
        let Some(definition) = self.definitions.get(name).cloned() else {
            // Exporters write `usemtl` with no name for no material.
            self.warnings.extend((!name.is_empty()).then(|| format!("the material {text:?} is not defined")));
            return Look::default();
        };
        let Definition { color, opacity, transparency, emissive, color_map, emissive_map, .. } = definition;
        self.warnings.extend(definition.warnings);
        self.unused.extend(definition.unused);
        let opacity = match (opacity, transparency) {
            (Some(opacity), _) => opacity,
            // Some exporters write the opacity there, and nobody models what cannot be seen.
            (None, Some(1.0)) => {
                self.warnings.push(format!("the material {text:?} has `Tr 1`, which is taken as opaque"));
                1.0
            }
            (None, transparency) => 1.0 - transparency.unwrap_or(0.0),
        };
        // Exporters write black where the texture alone gives the colour.
        let factor = |color: Option<Vec3>, map: &Option<Map>, default| match map {
            Some(_) => color.filter(|&color| color != Vec3::ZERO).unwrap_or(Vec3::ONE),
            None => color.unwrap_or(default),
        };
        let base_color = factor(color, &color_map, Vec3::ONE).extend(opacity).clamp(Vec4::ZERO, Vec4::ONE);
        let plain = Material::default();
        let material = Material {
            base_color,
            alpha: if base_color.w < 1.0 { Alpha::Blend } else { Alpha::Opaque },
            emissive: factor(emissive, &emissive_map, Vec3::ZERO).max(Vec3::ZERO),
            metallic: definition.metallic.unwrap_or(plain.metallic).clamp(0.0, 1.0),
            roughness: definition.roughness.unwrap_or(plain.roughness).clamp(0.0, 1.0),
            ..plain
        };
        let [base_color, emissive] = [color_map, emissive_map].map(|map| Some(Arc::new(self.texture(map?))));
        Look { material, textures: Textures { base_color, emissive, ..Textures::default() } }
    }

    /// What the materials in use state, and a saved file will not.
    pub fn left_out(&self) -> Option<String> {
        let keywords = Vec::from_iter(self.unused.iter().copied()).join(", ");
        (!keywords.is_empty()).then(|| format!("the material values {keywords}"))
    }

    fn texture(&mut self, Map { keyword, path, scale, offset, wrap }: Map) -> Texture {
        let image = self.images.entry(path).or_insert_with_key(|path| {
            let name = keyword.to_owned();
            if let Err(fault) = self.resources.find_file(path).at(format_args!("{path:?}")) {
                self.warnings
                    .push(ImageError::Missing { name: name.clone(), cause: fault.cause }.to_string());
            }
            Arc::new(Image::stored(name, StoredImage::at_path(path, &self.resources)))
        });
        let mut texture = Texture::new(Arc::clone(image)).with_v_up(scale, offset);
        texture.sampler.wrap = [wrap; 2];
        texture
    }
}

impl Definition {
    fn add(&mut self, statement: &Statement, file_name: &str, resources: &Resources) -> Result<()> {
        let number =
            || numbers(statement.words().filter(|&word| word != "-halo")).map(|[number]| Some(number));
        let map = |keyword| {
            let map = Map::read(keyword, statement.rest, file_name)?;
            // Finding an image counts it among the model's files, even if nothing draws it.
            map.iter().for_each(|map| _ = resources.find_file(&map.path));
            Result::<_>::Ok(map)
        };
        match statement.keyword.to_ascii_lowercase().as_str() {
            "kd" => self.color = Some(color(statement)?),
            "ke" => self.emissive = Some(color(statement)?),
            "d" => self.opacity = number()?,
            "tr" => self.transparency = number()?,
            "pm" => self.metallic = number()?,
            "pr" => self.roughness = number()?,
            "map_kd" => self.color_map = map("map_Kd")?,
            "map_ke" => self.emissive_map = map("map_Ke")?,
            other
                if other.starts_with("map_")
                    || ["bump", "norm", "disp", "decal", "refl"].contains(&other) =>
            {
                let warning = "textures other than `map_Kd` and `map_Ke` are skipped";
                self.warnings.extend(map("")?.map(|_| warning.to_owned()));
            }
            other => self.unused.extend(UNUSED.into_iter().find(|known| known.eq_ignore_ascii_case(other))),
        }
        Ok(())
    }
}

fn color(statement: &Statement) -> Result<Vec3> {
    let words = statement.words();
    require!(!matches!(words.clone().next(), Some("spectral" | "xyz")), "the colour is not RGB");
    // One number is a grey.
    Ok(if words.clone().count() == 1 { Vec3::splat(numbers::<1>(words)?[0]) } else { numbers(words)?.into() })
}

impl Map {
    /// Options come first, and the rest is the image's name. Exporters leave that empty for no image.
    fn read(keyword: &'static str, mut rest: &str, file_name: &str) -> Result<Option<Self>> {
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
        Ok((!name.is_empty()).then(|| Self { keyword, path: beside(file_name, name), scale, offset, wrap }))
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
