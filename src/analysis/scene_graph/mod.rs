//! A posed scene as arrays for machine learning, in the layout that PyTorch Geometric takes.

mod edges;
mod npz;
mod surfaces;

pub use edges::EdgeTransforms;
pub use surfaces::{MeshGraph, PointCloud};

use crate::analysis::pose::{Posed, depths};
use crate::ecss::SceneError;
use crate::ga::{Algebra, ConvertError, Precision};
use glam::DVec3;

/// The most vertices and indices that the meshes may have together, counted again for each node that shows them.
pub const MAX_MESH_SIZE: usize = 50_000_000;

/// The most points that a cloud may have.
pub const MAX_POINTS: usize = 10_000_000;

/// What goes into a [`SceneGraph`].
///
/// ```
/// # use motorcade::{builtin::twist, pose::Posed, prelude::*, scene_graph::*};
/// # let bar = twist();
/// # let posed = Posed::new(&bar, Default::default(), None)?;
/// let options = GraphOptions { algebra: Algebra::Cga, meshes: false, ..Default::default() };
/// let graph = SceneGraph::new(&posed, options)?;
/// assert_eq!((graph.transforms.names.len(), graph.mesh.faces.len()), (12, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct GraphOptions {
    /// The algebra of the edges' transforms.
    pub algebra: Algebra,
    /// Whether to include the meshes, and points on them.
    pub meshes: bool,
    /// How many points to sample, from all the surfaces together.
    pub points: usize,
    /// The same seed gives the same points.
    pub seed: u64,
}

impl Default for GraphOptions {
    fn default() -> Self {
        Self { algebra: Algebra::default(), meshes: true, points: 2048, seed: 0 }
    }
}

/// Why a scene cannot be made into a [`SceneGraph`].
///
/// ```
/// # use motorcade::{builtin::twist, pose::Posed, prelude::*, scene_graph::*};
/// # let bar = twist();
/// # let posed = Posed::new(&bar, Default::default(), None)?;
/// let options = GraphOptions { points: MAX_POINTS + 1, ..Default::default() };
/// let error = SceneGraph::new(&posed, options).unwrap_err();
/// assert_eq!(error.to_string(), "10000001 points are beyond the limit of 10000000");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GraphError {
    /// A mesh could not be posed.
    #[error(transparent)]
    Scene(#[from] SceneError),
    /// The local transform of the node with this index in its file is beyond the precision.
    #[error("cannot convert the transform of node {0}")]
    Transform(usize, #[source] ConvertError),
    /// A vertex of the node with this index in its file is beyond the precision.
    #[error("a vertex of node {0} is beyond the range of {1}")]
    Vertex(usize, Precision),
    /// The meshes are beyond [`MAX_MESH_SIZE`].
    #[error("the meshes are beyond the limit of {MAX_MESH_SIZE} vertices and indices: leave them out")]
    MeshSize,
    /// The points are beyond [`MAX_POINTS`].
    #[error("{0} points are beyond the limit of {MAX_POINTS}")]
    Points(usize),
}

/// A row for each node, in the file's order, and a last for the origin, which is the parent of the roots.
/// Edge n runs to row n from its parent.
///
/// ```
/// use motorcade::scene_graph::{GraphOptions, SceneGraph};
/// use motorcade::{pose::Posed, prelude::*};
///
/// let figure = motorcade::builtin::figure();
/// let posed = Posed::new(&figure, Algebra::Pga.system(Precision::F32), None)?;
/// let graph = SceneGraph::new(&posed, GraphOptions { points: 100, ..Default::default() })?;
/// assert_eq!(graph.parents.len(), figure.nodes.len());
/// assert_eq!(graph.cloud.positions.len(), 100);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct SceneGraph {
    /// The floats that it is saved in: those of the posed scene.
    pub precision: Precision,
    /// The rows.
    pub nodes: Vec<GraphNode>,
    /// The row that each edge comes from.
    pub parents: Vec<usize>,
    /// The local transform along each edge.
    pub transforms: EdgeTransforms,
    /// Every mesh, as it is posed.
    pub mesh: MeshGraph,
    /// Points on the meshes.
    pub cloud: PointCloud,
}

/// One row of a [`SceneGraph`].
///
/// ```
/// # use motorcade::{builtin::twist, pose::Posed, prelude::*, scene_graph::*};
/// # let bar = twist();
/// # let posed = Posed::new(&bar, Default::default(), None)?;
/// let graph = SceneGraph::new(&posed, GraphOptions::default())?;
/// let joint = GraphNode::FEATURES.iter().position(|&feature| feature == "joint").unwrap();
/// let joints = graph.nodes.iter().filter(|node| node.features[joint] == 1.0);
/// assert!(joints.map(|node| &node.name).eq(["lower", "upper"]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct GraphNode {
    /// Its index in the file. The origin has none.
    pub index: Option<usize>,
    /// Its name, which may be empty.
    pub name: String,
    /// Where it is in the world.
    pub position: DVec3,
    /// A number for each of [`GraphNode::FEATURES`].
    pub features: [f64; Self::FEATURES.len()],
}

impl GraphNode {
    /// What each feature says of a node. All but the depth are 0 or 1.
    pub const FEATURES: [&str; 7] = ["origin", "mesh", "skinned", "joint", "camera", "light", "depth"];
}

impl SceneGraph {
    /// The graph of a model as it is posed.
    pub fn new(posed: &Posed, options: GraphOptions) -> Result<Self, GraphError> {
        if options.points > MAX_POINTS {
            return Err(GraphError::Points(options.points));
        }
        let (model, precision) = (posed.model, posed.scene.system().precision());
        // `rows` undoes `order`.
        let order = posed.file_order();
        let mut rows = vec![0; order.len()];
        order.iter().enumerate().for_each(|(row, &node)| rows[node] = row);
        let parent = |&node: &usize| model.nodes[node].parent.map_or(order.len(), |parent| rows[parent]);

        let mesh = if options.meshes { MeshGraph::new(posed, &order)? } else { MeshGraph::default() };
        Ok(Self {
            precision,
            nodes: nodes(posed, &order)?,
            parents: order.iter().map(parent).collect(),
            transforms: EdgeTransforms::new(posed, &order, options.algebra)?,
            cloud: mesh.sample(options.points, options.seed),
            mesh,
        })
    }
}

fn nodes(posed: &Posed, order: &[usize]) -> Result<Vec<GraphNode>, SceneError> {
    let (model, depths) = (posed.model, depths(posed.model));
    let mut is_joint = vec![false; model.nodes.len()];
    model.skins.iter().flat_map(|skin| &skin.joints).for_each(|&joint| is_joint[joint] = true);
    let row = |&at: &usize| {
        let node = &model.nodes[at];
        let [mesh, skinned, joint, camera, light] = [
            node.mesh.is_some(),
            node.skin.is_some(),
            is_joint[at],
            node.camera.is_some(),
            node.light.is_some(),
        ]
        .map(f64::from);
        Ok(GraphNode {
            index: Some(node.index),
            name: node.name.clone().unwrap_or_default(),
            position: posed.scene.world(posed.entities()[at])?.translation,
            features: [0.0, mesh, skinned, joint, camera, light, depths[at] as f64],
        })
    };
    let mut origin = GraphNode::default();
    origin.features[0] = 1.0;
    order.iter().map(row).chain([Ok(origin)]).collect()
}
