//! The arrays of NumPy's `.npz`, which is a zip file with one `.npy` for each.

use crate::formats::error::{At, Fault, Result, require};
use crate::formats::limits::Budget;
use npyz::{Deserialize, NpyFile, Order};
use std::io::{BufReader, Cursor, Read};
use zip::ZipArchive;

pub struct Arrays<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    budget: Budget,
}

/// Numbers in row-major order.
pub struct Array {
    pub shape: Vec<usize>,
    pub numbers: Vec<f64>,
}

impl<'a> Arrays<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(Fault::invalid).at("it is not an .npz file")?;
        Ok(Self { zip, budget: Budget::new("decoded data") })
    }

    pub fn has(&self, name: &str) -> bool {
        self.zip.index_for_name(&format!("{name}.npy")).is_some()
    }

    /// An array of any kind of float or integer.
    pub fn numbers(&mut self, name: &str) -> Result<Array> {
        let (file, shape) = self.file(name)?;
        let is_by_columns = file.order() == Order::Fortran;
        let widened = widen(file, |number: f64| number)
            .or_else(|file| widen(*file, |number: f32| number.into()))
            .or_else(|file| widen(*file, |number: i64| number as f64))
            .or_else(|file| widen(*file, |number: i32| number.into()))
            .or_else(|file| widen(*file, |number: u64| number as f64))
            .or_else(|file| widen(*file, |number: u32| number.into()))
            .or_else(|file| widen(*file, |number: i16| number.into()))
            .or_else(|file| widen(*file, |number: u16| number.into()))
            .or_else(|file| widen(*file, |number: i8| number.into()))
            .or_else(|file| widen(*file, |number: u8| number.into()))
            .or_else(|file| widen(*file, |number: bool| number.into()))
            .map_err(|_| Fault::invalid("it must hold integers, or floats of 32 or 64 bits"));
        let mut numbers = widened.and_then(|numbers| Ok(numbers?)).at(name)?;
        require!(
            numbers.iter().all(|&number| (number as f32).is_finite()),
            "{name}: a number is not finite in f32"
        );
        if is_by_columns {
            // The last axis is the quickest by rows, and the slowest by columns.
            let stored = |index: usize| {
                shape
                    .iter()
                    .rev()
                    .fold((index, 0), |(left, at), side| (left / side, at * side + left % side))
                    .1
            };
            numbers = (0..numbers.len()).map(|index| numbers[stored(index)]).collect();
        }
        Ok(Array { shape, numbers })
    }

    /// The same, which must have this shape.
    pub fn shaped(&mut self, name: &str, wanted: &[usize]) -> Result<Vec<f64>> {
        let Array { shape, numbers } = self.numbers(name)?;
        require!(shape == wanted, "{name}: its shape is {shape:?}, but must be {wanted:?}");
        Ok(numbers)
    }

    /// The same, if it is there.
    pub fn optional(&mut self, name: &str, wanted: &[usize]) -> Result<Option<Vec<f64>>> {
        self.has(name).then(|| self.shaped(name, wanted)).transpose()
    }

    pub fn texts(&mut self, name: &str) -> Result<Vec<String>> {
        let texts = self
            .file(name)?
            .0
            .data::<String>()
            .map_err(|_| Fault::invalid("it must hold strings, not objects"))
            .at(name)?;
        texts.collect::<Result<_, _>>().at(name)
    }

    fn file(&mut self, name: &str) -> Result<(NpyFile<impl Read>, Vec<usize>)> {
        require!(self.has(name), "it has no array called `{name}`");
        let entry = self.zip.by_name(&format!("{name}.npy")).map_err(Fault::invalid).at(name)?;
        let file = NpyFile::new(BufReader::new(entry)).at(name)?;
        let shape = Vec::from_iter(file.shape().iter().map(|&side| side.try_into().unwrap_or(usize::MAX)));
        let count = shape.iter().fold(1, |count: usize, &side| count.saturating_mul(side.max(1)));
        let size = file.dtype().num_bytes().unwrap_or(0).max(size_of::<f64>());
        self.budget.spend::<u8>(count.saturating_mul(size)).at(name)?;
        Ok((file, shape))
    }
}

/// The numbers, or the file again if they are no `T`s.
fn widen<T: Deserialize, R: Read>(
    file: NpyFile<R>,
    wide: fn(T) -> f64,
) -> Result<std::io::Result<Vec<f64>>, Box<NpyFile<R>>> {
    // The list grows as numbers arrive, whatever the header claims.
    Ok(file.try_data().map_err(Box::new)?.map(|number| number.map(wide)).collect())
}
