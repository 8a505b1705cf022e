//! A lazy dataflow graph, for procedural rigs and geometry.
//!
//! A node is an [`Operator`] with input [`Port`]s and one output. An edit marks what depends on it as
//! stale, and a read recomputes only the stale ports that it needs. [`nodes`] has the built-in operators.
//!
//! Everything lives in two flat lists, however deeply [`Object`]s nest, so nothing recurses.

mod build;
mod error;
mod evaluate;
mod list;
mod operator;
mod order;
mod port_value;
mod system;
mod value;

pub mod nodes;

pub use build::{Argument, Arguments};
pub use error::{CastError, GraphError};
pub use list::List;
pub use motorcade_ga::AnyTransform;
pub use operator::{Function, Operator, Returned};
pub use port_value::PortValue;
pub use system::{Control, controls, set_control, update_graphs};
pub use value::{Kind, Value};

use hecs::Entity;
use operator::Run;
use std::collections::{BTreeSet, HashMap};
use std::ops::{Index, IndexMut, Range};
use std::sync::atomic::{AtomicU64, Ordering};

/// Nodes whose ports feed each other.
///
/// ```
/// use motorcade_ecss::graph::{Graph, nodes};
///
/// let mut graph = Graph::new();
/// let distance = graph.add(None, nodes::multiply(), (graph.time(), 3.0))?;
/// let wheel_angle = graph.add(None, nodes::divide(), (distance, 0.5))?;
///
/// graph.set(graph.time(), 2.0)?;
/// assert_eq!(graph.get::<f64>(wheel_angle)?, 12.0);
/// # Ok::<(), motorcade_ecss::graph::GraphError>(())
/// ```
pub struct Graph {
    /// Tells this graph's ports from another's.
    identity: u64,
    cells: Slots<Cell>,
    nodes: Slots<Node>,
    /// How many operators and drivers of each name each object has had.
    namesakes: HashMap<(Option<usize>, String), usize>,
    /// The objects and drivers whose entities may be out of date. An object comes before those inside it.
    unshown: BTreeSet<usize>,
    /// The object that each entity shows.
    objects: HashMap<Entity, Object>,
    /// The entities of objects that have been removed since the last update.
    retired: Vec<Entity>,
}

/// A place in a [`Graph`] that carries a [`Value`]. An output also stands for its node.
///
/// ```
/// # use motorcade_ecss::graph::{Graph, nodes};
/// # let mut graph = Graph::new();
/// let sum = graph.add(None, nodes::add(), (1.0, 2.0))?;
/// graph.set(graph.input(sum, "b")?, 10.0)?;
/// assert_eq!(graph.get::<f64>(sum)?, 11.0);
/// # Ok::<(), motorcade_ecss::graph::GraphError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Port {
    graph: u64,
    cell: usize,
}

/// A node that holds other nodes, and appears in the scene as an entity.
///
/// ```
/// # use motorcade_ecss::{Clock, Scene};
/// # use motorcade_ecss::graph::{Graph, update_graphs};
/// # let mut graph = Graph::new();
/// # let mut scene = Scene::new();
/// let shelf = graph.object(None, "shelf")?;
/// let book = graph.object(shelf, "book")?;
/// graph.set(book.transform, glam::DVec3::Y)?;
/// graph.spawn(&mut scene)?;
/// update_graphs(&mut scene, Clock::default())?;
/// assert_eq!(scene.transform_between(scene.find("graph/shelf/book")?, None)?.translation.y, 1.0);
/// # Ok::<(), Box<dyn std::error::Error + Send + Sync>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Object {
    /// The entity's local transform. It starts as the identity.
    pub transform: Port,
    /// The entity's mesh. It starts empty.
    pub mesh: Port,
}

/// What a graph keeps for a port.
struct Cell {
    node: usize,
    name: &'static str,
    kind: Kind,
    /// Where its value comes from. Without a source, it is its own or, for an output, the node's result.
    source: Option<usize>,
    own: Option<Value>,
    /// `None` while it is stale. Whatever reads a stale cell is stale too.
    value: Option<Value>,
    /// The cells that it is the source of, and for an input, its node's output.
    readers: BTreeSet<usize>,
    /// Lower than that of any reader: see [`order`].
    rank: i128,
}

struct Node {
    name: String,
    /// The object that holds it.
    inside: Option<usize>,
    cells: Range<usize>,
    role: Role,
}

enum Role {
    /// A single port.
    Parameter,
    /// Inputs and then an output, with the arguments and the result of the last run.
    Function { run: Run, last: Option<(Vec<Value>, Result<Value, String>)> },
    /// An object's transform and mesh, or just a transform that drives some other entity,
    /// with the values that the entity was last given.
    Outlet { entity: Option<Entity>, members: BTreeSet<usize>, shown: [Option<Value>; 2] },
}

impl Node {
    fn is_object(&self) -> bool {
        matches!(self.role, Role::Outlet { .. }) && self.cells.len() == 2
    }
}

impl Default for Graph {
    fn default() -> Self {
        Self::new()
    }
}

impl Graph {
    /// A graph with nothing in it but the time.
    pub fn new() -> Self {
        static GRAPHS: AtomicU64 = AtomicU64::new(0);
        let mut graph = Self {
            identity: GRAPHS.fetch_add(1, Ordering::Relaxed),
            cells: Slots(vec![]),
            nodes: Slots(vec![]),
            namesakes: HashMap::new(),
            unshown: BTreeSet::new(),
            objects: HashMap::new(),
            retired: vec![],
        };
        graph.parameter(None, "time", 0.0).expect("zero is a number");
        graph
    }

    /// The node whose value is the time in seconds. [`update_graphs`] sets it from the clock.
    pub fn time(&self) -> Port {
        self.port(0)
    }

    /// The port with this name, on the same node as `sibling`.
    pub fn input(&self, sibling: Port, name: &str) -> Result<Port, GraphError> {
        let cell = self.cell(sibling)?;
        let node = self.node_of(cell);
        let found = node.cells.clone().find(|&cell| self.cells[cell].name == name);
        found.map(|cell| self.port(cell)).ok_or_else(|| GraphError::NoSuchPort {
            node: node.name.clone(),
            name: name.into(),
            ports: node.cells.clone().map(|cell| self.cells[cell].name).collect(),
        })
    }

    /// What `port` carries.
    pub fn kind(&self, port: Port) -> Result<Kind, GraphError> {
        Ok(self.cells[self.cell(port)?].kind)
    }

    /// The port that `port` is connected to, if any.
    pub fn source(&self, port: Port) -> Result<Option<Port>, GraphError> {
        Ok(self.cells[self.cell(port)?].source.map(|source| self.port(source)))
    }

    /// How errors refer to a cell: `object/node.port`.
    fn label(&self, cell: usize) -> String {
        let object = self.node_of(cell).inside.map(|object| format!("{}/", self.nodes[object].name));
        object.unwrap_or_default() + &self.short_label(cell)
    }

    fn short_label(&self, cell: usize) -> String {
        let node = self.node_of(cell);
        match node.role {
            Role::Parameter => node.name.clone(),
            _ => format!("{}.{}", node.name, self.cells[cell].name),
        }
    }

    fn port(&self, cell: usize) -> Port {
        Port { graph: self.identity, cell }
    }

    fn cell(&self, port: Port) -> Result<usize, GraphError> {
        let is_here = port.graph == self.identity && self.cells.0[port.cell].is_some();
        if is_here { Ok(port.cell) } else { Err(GraphError::UnknownPort) }
    }

    fn node_of(&self, cell: usize) -> &Node {
        &self.nodes[self.cells[cell].node]
    }

    /// If `cell` is an output, the inputs of its node.
    fn inputs_of(&self, cell: usize) -> Option<Range<usize>> {
        let Node { role, cells, .. } = self.node_of(cell);
        (matches!(role, Role::Function { .. }) && cell + 1 == cells.end).then_some(cells.start..cell)
    }
}

/// A list whose indices are never used twice, so that a handle to what was removed stays invalid.
struct Slots<T>(Vec<Option<Box<T>>>);

impl<T> Index<usize> for Slots<T> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        self.0[index].as_ref().expect("nothing refers to what was removed")
    }
}

impl<T> IndexMut<usize> for Slots<T> {
    fn index_mut(&mut self, index: usize) -> &mut T {
        self.0[index].as_mut().expect("nothing refers to what was removed")
    }
}
