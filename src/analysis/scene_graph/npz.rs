//! Saving a graph as NumPy's `.npz`.

use super::{GraphNode, SceneGraph};
use crate::analysis::npz::{Npz, longest_name};
use crate::model::write_whole_file;
use std::io::{self, Seek, Write};
use std::path::Path;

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
        let mut npz = Npz::new(out, self.precision);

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
        npz.finish()
    }
}
