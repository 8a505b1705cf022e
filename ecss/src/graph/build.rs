//! Editing a graph. Each edit is checked before it changes anything.

use super::error::GraphError;
use super::operator::Operator;
use super::order::SPACING;
use super::port_value::PortValue;
use super::value::{Kind, Value};
use super::{Cell, Graph, Node, Object, Port, Role};
use hecs::Entity;
use motorcade_ga::{Transform, pga::Motor};
use motorcade_model::Mesh;
use std::collections::BTreeSet;
use std::sync::Arc;

/// What a new node's input starts as: a [`Port`] to connect it to, or a [`PortValue`] of its own.
///
/// ```
/// # use motorcade_ecss::graph::{Argument, Graph, GraphError, Port, nodes};
/// # let mut graph = Graph::new();
/// fn double(graph: &mut Graph, number: impl Argument) -> Result<Port, GraphError> {
///     graph.add(None, nodes::multiply(), (number, 2.0))
/// }
/// let six = double(&mut graph, 3.0)?;
/// let twelve = double(&mut graph, six)?;
/// assert_eq!(graph.get::<f64>(twelve)?, 12.0);
/// # Ok::<(), motorcade_ecss::graph::GraphError>(())
/// ```
pub trait Argument {
    #[doc(hidden)]
    fn feed(self) -> Feed;
}

/// A tuple of `N` [`Argument`]s.
///
/// ```
/// # use motorcade_ecss::graph::{Arguments, Graph, GraphError, nodes};
/// fn product(factors: impl Arguments<2>) -> Result<f64, GraphError> {
///     let mut graph = Graph::new();
///     let port = graph.add(None, nodes::multiply(), factors)?;
///     graph.get(port)
/// }
/// assert_eq!(product((3.0, 4.0))?, 12.0);
/// # Ok::<(), GraphError>(())
/// ```
pub trait Arguments<const N: usize> {
    #[doc(hidden)]
    fn feeds(self) -> [Feed; N];
}

pub enum Feed {
    Source(Port),
    Own(Value),
}

impl Argument for Port {
    fn feed(self) -> Feed {
        Feed::Source(self)
    }
}

impl<T: PortValue> Argument for T {
    fn feed(self) -> Feed {
        Feed::Own(self.into_value())
    }
}

macro_rules! arguments {
    ($count:literal: $($Argument:ident $index:tt)*) => {
        impl<$($Argument: Argument),*> Arguments<$count> for ($($Argument,)*) {
            fn feeds(self) -> [Feed; $count] {
                [$(self.$index.feed()),*]
            }
        }
    };
}

super::operator::for_each_arity!(arguments);

impl Graph {
    /// Adds a node `inside` an object, or outside any for `None`, and returns its output.
    /// `arguments` is a tuple, with an [`Argument`] for each input.
    pub fn add<const N: usize>(
        &mut self,
        inside: impl Into<Option<Object>>,
        operator: Operator<N>,
        arguments: impl Arguments<N>,
    ) -> Result<Port, GraphError> {
        let Operator { name, inputs, output, run } = operator;
        let inputs =
            inputs.into_iter().zip(arguments.feeds()).map(|((name, kind), feed)| (name, kind, Some(feed)));
        let ports = inputs.chain([("output", output, None)]).collect();
        let first = self.add_node(inside.into(), name, Role::Function { run, last: None }, ports)?;
        Ok(self.port(first + N))
    }

    /// Adds a node that is one named port, for other nodes to read and for the user to set.
    pub fn parameter<T: PortValue>(
        &mut self,
        inside: impl Into<Option<Object>>,
        name: &str,
        value: T,
    ) -> Result<Port, GraphError> {
        let ports = vec![("value", T::KIND, Some(value.feed()))];
        self.add_node(inside.into(), name, Role::Parameter, ports).map(|cell| self.port(cell))
    }

    /// Adds an object. One that is `inside` another becomes a child of its entity.
    pub fn object(&mut self, inside: impl Into<Option<Object>>, name: &str) -> Result<Object, GraphError> {
        let ports = vec![
            ("transform", Kind::Transform, Some(Motor::<f64>::identity().feed())),
            ("mesh", Kind::Mesh, Some(Arc::<Mesh>::default().feed())),
        ];
        let first = self.add_node(inside.into(), name, outlet(None), ports)?;
        Ok(Object { transform: self.port(first), mesh: self.port(first + 1) })
    }

    /// Makes `port` the local transform of `entity`, until the returned node is removed.
    /// A vector moves the entity and a number scales it.
    pub fn drive(&mut self, port: Port, entity: Entity) -> Result<Port, GraphError> {
        let ports = vec![("transform", Kind::Transform, Some(port.feed()))];
        self.add_node(None, "drive", outlet(Some(entity)), ports).map(|cell| self.port(cell))
    }

    /// Returns the node's first cell. A port with no feed is an output.
    fn add_node(
        &mut self,
        inside: Option<Object>,
        name: &str,
        role: Role,
        ports: Vec<(&'static str, Kind, Option<Feed>)>,
    ) -> Result<usize, GraphError> {
        let inside = inside.map(|object| self.cell(object.transform)).transpose()?;
        let (node, first) = (self.nodes.0.len(), self.cells.0.len());
        let inside = inside.map(|cell| self.cells[cell].node);
        // Objects and parameters have the user's own names, which are kept so that paths find them.
        let is_numbered = matches!(role, Role::Function { .. } | Role::Outlet { entity: Some(_), .. });
        let key = (inside, name.to_owned());
        let count = self.namesakes.get(&key).filter(|_| is_numbered).map_or(1, |count| count + 1);
        let name = if count == 1 { name.into() } else { format!("{name}{count}") };

        let cells = first..first + ports.len();
        self.nodes.0.push(Some(Box::new(Node { name, inside, cells, role })));
        for &(name, kind, _) in &ports {
            let (rank, readers) = (self.cells.0.len() as i128 * SPACING, BTreeSet::new());
            let cell = Cell { node, name, kind, source: None, own: None, value: None, readers, rank };
            self.cells.0.push(Some(Box::new(cell)));
        }
        let last = self.cells.0.len() - 1;
        self.inputs_of(last)
            .into_iter()
            .flatten()
            .for_each(|input| _ = self.cells[input].readers.insert(last));
        if let Some(members) = self.members_around(node) {
            members.insert(node);
        }
        let fed = (first..).zip(ports).try_for_each(|(cell, (.., feed))| match feed {
            Some(Feed::Source(source)) => self.connect(source, self.port(cell)),
            Some(Feed::Own(value)) => self.set(self.port(cell), value),
            None => Ok(()),
        });
        if fed.is_err() {
            self.remove_node(node);
        } else if is_numbered {
            self.namesakes.insert(key, count);
        }
        fed.map(|()| first)
    }

    /// Makes `to` take its value from `from`, in place of any source that it had.
    ///
    /// Either may be an input or an output. An output with a source bypasses its node.
    pub fn connect(&mut self, from: Port, to: Port) -> Result<(), GraphError> {
        let (from, to) = (self.cell(from)?, self.cell(to)?);
        let (source, kind) = (&self.cells[from], self.cells[to].kind);
        let known = source.value.as_ref().or(source.own.as_ref().filter(|_| source.source.is_none()));
        let fits =
            source.kind.check_cast(kind).and_then(|()| known.map_or(Ok(()), |value| value.check_cast(kind)));
        fits.map_err(|cause| GraphError::Mismatch { from: self.label(from), to: self.label(to), cause })?;
        if !self.put_in_order(from, to) {
            return Err(GraphError::Cycle { from: self.label(from), to: self.label(to) });
        }
        self.replace_source(to, Some(from));
        Ok(())
    }

    /// Gives `port` back the value that it was last set to or, if it is an output, back to its node.
    /// An input that was never set cannot be read until it is set or connected.
    pub fn disconnect(&mut self, port: Port) -> Result<(), GraphError> {
        self.replace_source(self.cell(port)?, None);
        Ok(())
    }

    /// Gives an input or a parameter a value of its own, and disconnects it.
    pub fn set(&mut self, port: Port, value: impl PortValue) -> Result<(), GraphError> {
        let cell = self.cell(port)?;
        if self.inputs_of(cell).is_some() {
            return Err(GraphError::Computed { port: self.label(cell) });
        }
        let value = self.cast_for(cell, &value.into_value())?;
        let Cell { own, source, .. } = &mut self.cells[cell];
        if source.is_some() || !own.as_ref().is_some_and(|own| own.is_same(&value)) {
            *own = Some(value);
            self.replace_source(cell, None);
        }
        Ok(())
    }

    /// Removes the node that `port` belongs to, and all that it holds. What read them is disconnected.
    ///
    /// An object's entity is despawned at the next update.
    pub fn remove(&mut self, port: Port) -> Result<(), GraphError> {
        if port == self.time() {
            return Err(GraphError::RemovingTime);
        }
        self.remove_node(self.cells[self.cell(port)?].node);
        Ok(())
    }

    fn remove_node(&mut self, top: usize) {
        if let Some(members) = self.members_around(top) {
            members.remove(&top);
        }
        let mut doomed = vec![top];
        while let Some(node) = doomed.pop() {
            let cells = self.nodes[node].cells.clone();
            for cell in cells.clone() {
                self.replace_source(cell, None);
                for reader in self.cells[cell].readers.clone() {
                    if self.cells[reader].source == Some(cell) {
                        self.replace_source(reader, None);
                    }
                }
            }
            if let Role::Outlet { entity, members, .. } = &self.nodes[node].role {
                doomed.extend(members);
                self.retired.extend(entity.filter(|_| self.nodes[node].is_object()));
            }
            self.cells.0[cells].fill_with(|| None);
            self.nodes.0[node] = None;
            self.unshown.remove(&node);
        }
    }

    pub(super) fn replace_source(&mut self, cell: usize, source: Option<usize>) {
        if let Some(old) = std::mem::replace(&mut self.cells[cell].source, source) {
            // An output that was bypassed to its own input still reads it.
            if !self.inputs_of(cell).is_some_and(|inputs| inputs.contains(&old)) {
                self.cells[old].readers.remove(&cell);
            }
        }
        if let Some(source) = source {
            self.cells[source].readers.insert(cell);
        }
        self.make_stale(cell);
    }

    /// The members of the object that holds `node`.
    fn members_around(&mut self, node: usize) -> Option<&mut BTreeSet<usize>> {
        let object = self.nodes[node].inside?;
        match &mut self.nodes[object].role {
            Role::Outlet { members, .. } => Some(members),
            _ => None,
        }
    }
}

fn outlet(entity: Option<Entity>) -> Role {
    Role::Outlet { entity, members: BTreeSet::new(), shown: Default::default() }
}
