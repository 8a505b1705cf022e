//! Saving a graph as NumPy's `.npz`: a zip file with one `.npy` for each array.

use super::{GraphNode, SceneGraph};
use crate::ga::Precision;
use crate::model::write_whole_file;
use glam::DVec3;
use npyz::{AutoSerialize, DType, WriteOptions, WriterBuilder};
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;
use zip::{ZipWriter, write::SimpleFileOptions};

/// NumPy pads every string to the longest, so a list of names is held to this many characters in all.
const MOST_CHARACTERS: usize = 1 << 24;

/// How many characters each of `count` names may have.
fn longest_name(count: usize) -> usize {
    (MOST_CHARACTERS / count.max(1)).max(64)
}

impl SceneGraph {
    /// How many names saving cuts short. NumPy pads every name to the longest, so each may have
    /// 2²⁴ characters divided by the number of rows, and at least 64.
    pub fn names_cut(&self) -> usize {
        let longest = longest_name(self.nodes.len());
        self.nodes.iter().filter(|node| node.name.chars().count() > longest).count()
    }

    /// Writes a file that `numpy.load` opens without pickle. It appears whole or not at all.
    pub fn save_npz(&self, path: impl AsRef<Path>) -> io::Result<()> {
        write_whole_file(path.as_ref(), |file| self.write_npz(file))
    }

    /// Writes what [`SceneGraph::save_npz`] saves.
    pub fn write_npz(&self, out: impl Write + Seek) -> io::Result<()> {
        let Self { nodes, parents, transforms, mesh, cloud, .. } = self;
        let mut npz = Npz { zip: ZipWriter::new(out), precision: self.precision };

        npz.floats(
            "x",
            &[nodes.len(), GraphNode::FEATURES.len()],
            nodes.iter().flat_map(|node| node.features),
        )?;
        npz.texts("x_names", GraphNode::FEATURES)?;
        npz.points("pos", nodes.iter().map(|node| node.position))?;
        npz.texts("name", nodes.iter().map(|node| node.name.as_str()))?;
        npz.numbers(
            "file_index",
            &[nodes.len()],
            nodes.iter().map(|node| node.index.map_or(-1, |index| index as i64)),
        )?;

        let edges = parents.len();
        npz.indices("edge_index", &[2, edges], parents.iter().copied().chain(0..edges))?;
        npz.floats("edge_attr", &[edges, transforms.names.len()], transforms.coefficients.iter().copied())?;
        npz.texts("edge_attr_names", transforms.names.iter().map(String::as_str))?;
        npz.texts("algebra", [transforms.algebra.name()])?;
        let by_rows = transforms.stretches.iter().flat_map(|stretch| stretch.transpose().to_cols_array());
        npz.floats("edge_stretch", &[edges, 3, 3], by_rows)?;

        npz.points("mesh_pos", mesh.positions.iter().copied())?;
        npz.columns("mesh_face", &mesh.faces)?;
        npz.columns("mesh_edge_index", &mesh.edges)?;
        npz.indices("mesh_batch", &[mesh.nodes.len()], mesh.nodes.iter().copied())?;

        npz.points("point_pos", cloud.positions.iter().copied())?;
        npz.points("point_normal", cloud.normals.iter().copied())?;
        npz.indices("point_batch", &[cloud.nodes.len()], cloud.nodes.iter().copied())?;
        npz.zip.finish()?.flush()
    }
}

struct Npz<W: Write + Seek> {
    zip: ZipWriter<W>,
    precision: Precision,
}

impl<W: Write + Seek> Npz<W> {
    fn array<T: npyz::Serialize>(
        &mut self,
        name: &str,
        dtype: DType,
        shape: &[usize],
        values: impl Iterator<Item = T>,
    ) -> io::Result<()> {
        self.zip.start_file(format!("{name}.npy"), SimpleFileOptions::default().large_file(true))?;
        let shape: Vec<u64> = shape.iter().map(|&side| side as u64).collect();
        let mut buffer = BufWriter::new(&mut self.zip);
        let mut array = WriteOptions::new().dtype(dtype).shape(&shape).writer(&mut buffer).begin_nd()?;
        array.extend(values)?;
        array.finish()?;
        buffer.flush()
    }

    fn numbers<T: AutoSerialize>(
        &mut self,
        name: &str,
        shape: &[usize],
        values: impl Iterator<Item = T>,
    ) -> io::Result<()> {
        self.array(name, T::default_dtype(), shape, values)
    }

    fn floats(&mut self, name: &str, shape: &[usize], values: impl Iterator<Item = f64>) -> io::Result<()> {
        match self.precision {
            Precision::F32 => self.numbers(name, shape, values.map(|value| value as f32)),
            Precision::F64 => self.numbers(name, shape, values),
        }
    }

    fn points(&mut self, name: &str, points: impl ExactSizeIterator<Item = DVec3>) -> io::Result<()> {
        self.floats(name, &[points.len(), 3], points.flat_map(|point| point.to_array()))
    }

    /// PyTorch indexes with `int64`.
    fn indices(
        &mut self,
        name: &str,
        shape: &[usize],
        values: impl Iterator<Item = usize>,
    ) -> io::Result<()> {
        self.numbers(name, shape, values.map(|index| index as i64))
    }

    /// Edges or faces, each as a column.
    fn columns<const N: usize>(&mut self, name: &str, shapes: &[[u32; N]]) -> io::Result<()> {
        let by_rows = (0..N).flat_map(|corner| shapes.iter().map(move |shape| shape[corner] as usize));
        self.indices(name, &[N, shapes.len()], by_rows)
    }

    fn texts<'a>(&mut self, name: &str, texts: impl IntoIterator<Item = &'a str>) -> io::Result<()> {
        let texts = Vec::from_iter(texts);
        let longest = longest_name(texts.len());
        let texts: Vec<String> = texts.into_iter().map(|text| text.chars().take(longest).collect()).collect();
        let width = texts.iter().map(|text| text.chars().count()).fold(1, usize::max);
        let dtype = DType::Plain(format!("<U{width}").parse().map_err(io::Error::other)?);
        self.array(name, dtype, &[texts.len()], texts.iter().map(String::as_str))
    }
}
