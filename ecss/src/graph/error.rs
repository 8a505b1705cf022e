//! What can go wrong with a graph.

use super::value::Kind;
use crate::error::SceneError;
use motorcade_ga::ConvertError;

/// Why a [`Graph`](super::Graph) refused an edit, which has changed nothing, or could not give a value.
///
/// A port is named `object/node.port`.
///
/// ```
/// # use motorcade_ecss::graph::{Graph, nodes};
/// # let mut graph = Graph::new();
/// let sum = graph.add(None, nodes::add(), (1.0, 2.0))?;
/// let error = graph.connect(sum, graph.input(sum, "a")?).unwrap_err();
/// assert_eq!(error.to_string(), "add.output cannot feed add.a: that would make a cycle");
/// # Ok::<(), motorcade_ecss::graph::GraphError>(())
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message says what its fields name")]
pub enum GraphError {
    #[error("{from} cannot feed {to}: that would make a cycle")]
    Cycle { from: String, to: String },
    #[error("{from} cannot feed {to}: {cause}")]
    Mismatch { from: String, to: String, cause: CastError },
    #[error("at {port}: {cause}")]
    Cast { port: String, cause: CastError },
    #[error("{port} could not be computed: {cause}")]
    Failed { port: String, cause: String },
    #[error("{port} has no value: set it or connect it")]
    Unset { port: String },
    #[error("{port} is computed, so it cannot be set")]
    Computed { port: String },
    #[error("{node} has no port {name:?}, only {}", ports.join(", "))]
    NoSuchPort { node: String, name: String, ports: Vec<&'static str> },
    #[error("the port is not in this graph: its node may have been removed")]
    UnknownPort,
    #[error("the time cannot be removed")]
    RemovingTime,
    #[error("{port} cannot be put in the scene: {cause}")]
    Scene { port: String, cause: SceneError },
}

/// Why a [`Value`](super::Value) cannot be cast.
///
/// ```
/// use motorcade_ecss::graph::{CastError, Kind, Value};
///
/// let error = Value::Vector(glam::DVec3::X).cast::<f64>().unwrap_err();
/// assert_eq!(error, CastError::Impossible { from: Kind::Vector, to: Kind::Number });
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message says what its fields are")]
pub enum CastError {
    #[error("{from} cannot become {to}")]
    Impossible { from: Kind, to: Kind },
    #[error("{value} is not {to}")]
    Unfit { value: String, to: Kind },
    #[error("a number is not finite")]
    NotFinite,
    #[error(transparent)]
    Transform(#[from] ConvertError),
}
