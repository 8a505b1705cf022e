//! Writing NumPy's `.npz`: a zip file with one `.npy` for each array.

use crate::ga::Precision;
use glam::DVec3;
use npyz::{AutoSerialize, DType, WriteOptions, WriterBuilder};
use std::io::{self, BufWriter, Seek, Write};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

/// NumPy pads every string to the longest, so a list of names is held to this many characters in all.
const MOST_CHARACTERS: usize = 1 << 24;

/// How many characters each of `count` names may have.
pub fn longest_name(count: usize) -> usize {
    (MOST_CHARACTERS / count.max(1)).max(64)
}

pub struct Npz<W: Write + Seek> {
    zip: ZipWriter<W>,
    precision: Precision,
}

impl<W: Write + Seek> Npz<W> {
    pub fn new(out: W, precision: Precision) -> Self {
        Self { zip: ZipWriter::new(out), precision }
    }

    pub fn finish(self) -> io::Result<()> {
        self.zip.finish()?.flush()
    }

    fn array<T: npyz::Serialize>(
        &mut self,
        name: &str,
        dtype: DType,
        shape: &[usize],
        values: impl Iterator<Item = T>,
    ) -> io::Result<()> {
        self.zip.start_file(
            format!("{name}.npy"),
            SimpleFileOptions::default().compression_method(CompressionMethod::Stored).large_file(true),
        )?;
        let shape: Vec<u64> = shape.iter().map(|&side| side as u64).collect();
        let mut buffer = BufWriter::new(&mut self.zip);
        let mut array = WriteOptions::new().dtype(dtype).shape(&shape).writer(&mut buffer).begin_nd()?;
        array.extend(values)?;
        array.finish()?;
        buffer.flush()
    }

    pub fn numbers<T: AutoSerialize>(
        &mut self,
        name: &str,
        shape: &[usize],
        values: impl Iterator<Item = T>,
    ) -> io::Result<()> {
        self.array(name, T::default_dtype(), shape, values)
    }

    pub fn floats(
        &mut self,
        name: &str,
        shape: &[usize],
        values: impl Iterator<Item = f64>,
    ) -> io::Result<()> {
        match self.precision {
            Precision::F32 => self.numbers(name, shape, values.map(|value| value as f32)),
            Precision::F64 => self.numbers(name, shape, values),
        }
    }

    pub fn points(&mut self, name: &str, points: impl ExactSizeIterator<Item = DVec3>) -> io::Result<()> {
        self.floats(name, &[points.len(), 3], points.flat_map(|point| point.to_array()))
    }

    /// PyTorch indexes with `int64`.
    pub fn indices(
        &mut self,
        name: &str,
        shape: &[usize],
        values: impl Iterator<Item = usize>,
    ) -> io::Result<()> {
        self.numbers(name, shape, values.map(|index| index as i64))
    }

    /// Edges or faces, each as a column.
    pub fn columns<const N: usize>(&mut self, name: &str, shapes: &[[u32; N]]) -> io::Result<()> {
        let by_rows = (0..N).flat_map(|corner| shapes.iter().map(move |shape| shape[corner] as usize));
        self.indices(name, &[N, shapes.len()], by_rows)
    }

    pub fn texts<'a>(&mut self, name: &str, texts: impl IntoIterator<Item = &'a str>) -> io::Result<()> {
        let texts = Vec::from_iter(texts);
        let longest = longest_name(texts.len());
        let texts: Vec<String> = texts.into_iter().map(|text| text.chars().take(longest).collect()).collect();
        let width = texts.iter().map(|text| text.chars().count()).fold(1, usize::max);
        let dtype = DType::Plain(format!("<U{width}").parse().map_err(io::Error::other)?);
        self.array(name, dtype, &[texts.len()], texts.iter().map(String::as_str))
    }
}
