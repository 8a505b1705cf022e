//! Where a pose puts each node and vertex, for people and for programs.

use super::Posed;
use crate::ecss::{SceneError, SceneGeometry};
use crate::ga::Precision;
use crate::text::{count, number, printable, write_table};
use glam::{DMat4, DVec3};
use serde::Serialize;
use std::fmt;

impl Posed<'_> {
    /// Every node's world matrix and the scene's bounds, and `with_vertices`, every vertex too.
    pub fn report(&self, with_vertices: bool) -> Result<PoseReport, SceneError> {
        let Self { model, scene, .. } = self;
        let (mut nodes, mut vertices) = (vec![], with_vertices.then(Vec::new));
        for at in self.file_order() {
            let (node, entity) = (&model.nodes[at], self.entities()[at]);
            if !node.is_copy {
                nodes.push(NodeReport {
                    index: node.index,
                    name: node.name.clone(),
                    world: DMat4::from(scene.world(entity)?).to_cols_array(),
                    composed_in: scene.composed_in(entity)?,
                });
            }
            if let Some(vertices) = &mut vertices {
                scene.for_each_vertex(entity, |vertex| vertices.push(vertex.to_array()))?;
            }
        }
        let bounds = match &vertices {
            // Unless the caller has added to the scene, nothing need be skinned again.
            Some(vertices) if scene.len() == model.nodes.len() => {
                let points = vertices.iter().map(|&vertex| (DVec3::from(vertex), DVec3::from(vertex)));
                points.reduce(|(min, max), (point, _)| (min.min(point), max.max(point)))
            }
            _ => scene.bounds()?.map(|bounds| (bounds.min, bounds.max)),
        };
        Ok(PoseReport {
            algebra: scene.system().algebra(),
            precision: scene.system().precision(),
            nodes,
            bounds: bounds.map(|(min, max)| BoundsReport { min: min.into(), max: max.into() }),
            vertices,
        })
    }
}

/// Where a pose puts everything. It prints as a table, and serialises as `motorcade pose --json`.
///
/// ```
/// # use motorcade::{builtin::twist, pose::Posed};
/// let bar = twist();
/// let posed = Posed::new(&bar, Default::default(), None)?;
/// let report = posed.report(true)?;
/// assert!(report.to_string().contains("3 nodes in pga, f32"));
/// assert_eq!(report.vertices.unwrap()[0], [0.0; 3]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct PoseReport {
    /// The system's algebra.
    pub algebra: &'static str,
    /// The system's precision.
    pub precision: Precision,
    /// The nodes, in the file's order.
    pub nodes: Vec<NodeReport>,
    /// The box around every vertex, after morphing and skinning, if there is one.
    pub bounds: Option<BoundsReport>,
    /// Every vertex in world space, by node and then by primitive, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vertices: Option<Vec<[f64; 3]>>,
}

/// One node of a [`PoseReport`].
///
/// ```
/// # use motorcade::{builtin::twist, pose::Posed};
/// let bar = twist();
/// let posed = Posed::new(&bar, Default::default(), None)?;
/// let upper = &posed.report(false)?.nodes[1];
/// assert_eq!((upper.name.as_deref(), &upper.world[12..15]), (Some("upper"), &[0.0, 1.0, 0.0][..]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct NodeReport {
    /// The node's index in its file.
    pub index: usize,
    /// Its name, if any.
    pub name: Option<String>,
    /// Its world matrix, column by column.
    pub world: [f64; 16],
    /// The system's algebra, or `"matrix"` at and below non-uniform scale or shear.
    pub composed_in: &'static str,
}

/// The corners of a box.
///
/// ```
/// # use motorcade::{builtin::twist, pose::Posed};
/// let bar = twist();
/// let posed = Posed::new(&bar, Default::default(), None)?;
/// let bounds = posed.report(false)?.bounds.unwrap();
/// assert!((bounds.max[1] - bounds.min[1] - 2.0).abs() < 1e-6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Serialize)]
pub struct BoundsReport {
    /// The least coordinates.
    pub min: [f64; 3],
    /// The greatest coordinates.
    pub max: [f64; 3],
}

impl fmt::Display for PoseReport {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let cells = |point: [f64; 3]| point.map(|coordinate| number(coordinate, self.precision));
        let mut rows =
            vec![["node", "name", "composed in", "x", "y", "z", "scale"].map(String::from).to_vec()];
        for node in &self.nodes {
            let world = DMat4::from_cols_array(&node.world);
            let lengths = DVec3::from([0, 1, 2].map(|axis| world.col(axis).length()));
            let uniform = lengths.max_element() - lengths.min_element() <= 1e-4 * lengths.max_element();
            let scale = if uniform {
                number(lengths.x.copysign(world.determinant()), Precision::F32)
            } else {
                "non-uniform".into()
            };
            let mut row = vec![
                node.index.to_string(),
                printable(node.name.as_deref().unwrap_or("")),
                node.composed_in.into(),
            ];
            row.extend(cells(world.w_axis.truncate().into()).into_iter().chain([scale]));
            rows.push(row);
        }
        write_table(out, 3, &rows)?;

        let as_matrices = self.nodes.iter().filter(|node| node.composed_in != self.algebra).count();
        write!(out, "\n{} in {}, {}", count(self.nodes.len(), "node"), self.algebra, self.precision)?;
        if as_matrices > 0 {
            write!(
                out,
                "; {as_matrices} at or below non-uniform scale or shear, and so composed as matrices"
            )?;
        }
        writeln!(out, ". --json gives the whole matrices.")?;
        if let Some(BoundsReport { min, max }) = self.bounds {
            writeln!(out, "Bounds: ({}) to ({})", cells(min).join(", "), cells(max).join(", "))?;
        }
        if let Some(vertices) = &self.vertices {
            writeln!(out, "\nVertices:")?;
            vertices.iter().try_for_each(|&vertex| writeln!(out, "{}", cells(vertex).join(" ")))?;
        }
        Ok(())
    }
}
