//! A graph as a component: its objects are entities, and their unconnected ports are controls.

use super::error::GraphError;
use super::port_value::PortValue;
use super::value::{Kind, Value};
use super::{Graph, Object, Port, Role};
use crate::components::Name;
use crate::error::SceneError;
use crate::scene::Scene;
use crate::schedule::{Clock, SystemResult};
use hecs::Entity;
use motorcade_ga::{Transform, pga::Motor};
use motorcade_model::Mesh;
use std::sync::Arc;

/// The system that gives each [`Graph`] in the scene the time, and its objects and driven entities
/// whatever has changed. It goes before [`update_transforms`](crate::update_transforms).
///
/// A graph that fails does not hold up the others. The error is the first failure.
pub fn update_graphs(scene: &mut Scene, clock: Clock) -> SystemResult {
    let holders: Vec<Entity> = scene.components().query::<Entity>().with::<&Graph>().iter().collect();
    let mut outcome = Ok(());
    for holder in holders {
        let shown = with_graph(scene, holder, |graph, scene| {
            if graph.source(graph.time())?.is_none() {
                graph.set(graph.time(), clock.time)?;
            }
            graph.show(scene, holder)
        });
        outcome = outcome.and(shown);
    }
    Ok(outcome?)
}

/// Takes a graph out of the scene while both change. An earlier graph may have despawned its holder.
fn with_graph(
    scene: &mut Scene,
    holder: Entity,
    work: impl FnOnce(&mut Graph, &mut Scene) -> Result<(), GraphError>,
) -> Result<(), GraphError> {
    let swap = |scene: &Scene, graph: Graph| {
        scene.components().get::<&mut Graph>(holder).ok().map(|mut held| std::mem::replace(&mut *held, graph))
    };
    let Some(mut graph) = swap(scene, Graph::new()) else { return Ok(()) };
    let result = work(&mut graph, scene);
    swap(scene, graph);
    result
}

impl Graph {
    /// Makes the graph a component of a new entity, below which its objects appear, and returns that entity.
    ///
    /// To edit it from then on, borrow it with `scene.components().get::<&mut Graph>(entity)`.
    pub fn spawn(self, scene: &mut Scene) -> Result<Entity, SceneError> {
        scene.spawn_with(None, Motor::<f32>::identity(), (Name::from("graph"), self))
    }

    /// The entity of `object`, once [`update_graphs`] has spawned it.
    pub fn entity(&self, object: Object) -> Option<Entity> {
        self.entity_of(self.cells[self.cell(object.transform).ok()?].node)
    }

    fn entity_of(&self, node: usize) -> Option<Entity> {
        match self.nodes[node].role {
            Role::Outlet { entity, .. } => entity,
            _ => None,
        }
    }

    /// One failure does not hold up the other entities, and is tried again at the next update.
    fn show(&mut self, scene: &mut Scene, holder: Entity) -> Result<(), GraphError> {
        for entity in self.retired.drain(..) {
            self.objects.remove(&entity);
            scene.despawn(entity).ok();
        }
        let mut outcome = Ok(());
        for node in std::mem::take(&mut self.unshown) {
            if let Err(error) = self.show_node(scene, holder, node) {
                self.unshown.insert(node);
                outcome = outcome.and(Err(error));
            }
        }
        outcome
    }

    fn show_node(&mut self, scene: &mut Scene, holder: Entity, node: usize) -> Result<(), GraphError> {
        let cells = self.nodes[node].cells.clone();
        let entity = self.spawned(scene, holder, node).map_err(|cause| self.refusal(cells.start, cause))?;
        let Some(entity) = entity.filter(|&entity| scene.contains(entity)) else { return Ok(()) };
        for (index, cell) in cells.enumerate() {
            let value = self.pull(cell)?;
            let Role::Outlet { shown, .. } = &mut self.nodes[node].role else { continue };
            if !shown[index].as_ref().is_some_and(|shown| shown.is_same(&value)) {
                match give(scene, entity, &value) {
                    Ok(()) => shown[index] = Some(value),
                    Err(cause) => return Err(self.refusal(cell, cause)),
                }
            }
        }
        Ok(())
    }

    /// The node's entity, which is spawned if it has never had one, unless its parent has been despawned.
    fn spawned(
        &mut self,
        scene: &mut Scene,
        holder: Entity,
        node: usize,
    ) -> Result<Option<Entity>, SceneError> {
        let parent = self.nodes[node].inside.map_or(Some(holder), |object| self.entity_of(object));
        let first = self.nodes[node].cells.start;
        let object = Object { transform: self.port(first), mesh: self.port(first + 1) };
        let node = &mut self.nodes[node];
        let Role::Outlet { entity, .. } = &mut node.role else { return Ok(None) };
        if let (None, Some(parent)) = (*entity, parent.filter(|&parent| scene.contains(parent))) {
            let spawned = scene.spawn_named(Some(parent), &node.name)?;
            self.objects.insert(*entity.insert(spawned), object);
        }
        Ok(*entity)
    }

    fn refusal(&self, cell: usize, cause: SceneError) -> GraphError {
        GraphError::Scene { port: self.label(cell), cause }
    }

    /// The unconnected ports of `object` and the nodes in it, other than outputs. Parameters come first.
    /// An object inside it has controls of its own.
    pub fn controls(&self, object: Object) -> Result<Vec<Control>, GraphError> {
        let node = self.node_of(self.cell(object.transform)?);
        let Role::Outlet { members, .. } = &node.role else { return Err(GraphError::UnknownPort) };
        let mut members: Vec<_> = members.iter().map(|&member| &self.nodes[member]).collect();
        members.retain(|member| !member.is_object());
        members.sort_by_key(|member| !matches!(member.role, Role::Parameter));

        let cells = members.into_iter().chain([node]).flat_map(|member| member.cells.clone());
        let open = cells.filter(|&cell| self.cells[cell].source.is_none() && self.inputs_of(cell).is_none());
        let control = |cell| Control {
            name: self.short_label(cell),
            port: self.port(cell),
            kind: self.cells[cell].kind,
            value: self.cells[cell].own.clone(),
        };
        Ok(open.map(control).collect())
    }
}

fn give(scene: &mut Scene, entity: Entity, value: &Value) -> Result<(), SceneError> {
    match value {
        Value::Transform(transform) => scene.set_local_any(entity, transform),
        Value::Mesh(mesh) if !mesh.primitives.is_empty() => scene.insert(entity, (mesh.clone(),)),
        _ => {
            scene.remove::<Arc<Mesh>>(entity).ok();
            Ok(())
        }
    }
}

/// A port that nothing feeds, which the user may set.
///
/// ```
/// # use motorcade_ecss::graph::{Graph, Kind};
/// # let mut graph = Graph::new();
/// let stairs = graph.object(None, "stairs")?;
/// graph.parameter(stairs, "steps", 12_u32)?;
/// let control = &graph.controls(stairs)?[0];
/// assert_eq!((control.name.as_str(), control.kind), ("steps", Kind::Count));
/// # Ok::<(), motorcade_ecss::graph::GraphError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Control {
    /// A parameter's name, or `node.port`.
    pub name: String,
    /// What to set.
    pub port: Port,
    /// What it takes.
    pub kind: Kind,
    /// What it was last set to.
    pub value: Option<Value>,
}

/// The [controls](Graph::controls) of the object that `entity` shows. Any other entity has none.
pub fn controls(scene: &Scene, entity: Entity) -> Vec<Control> {
    let mut graphs = scene.components().query::<&Graph>();
    graphs.iter().find_map(|graph| graph.controls(*graph.objects.get(&entity)?).ok()).unwrap_or_default()
}

/// Sets a port of one of the scene's graphs, and shows the result at once.
/// If the graph fails with the new value, it gets the old one back.
pub fn set_control(scene: &mut Scene, port: Port, value: impl PortValue) -> Result<(), GraphError> {
    let owns = |(holder, graph): (Entity, &Graph)| graph.cell(port).ok().map(|cell| (holder, cell));
    let found = scene.components().query::<(Entity, &Graph)>().iter().find_map(owns);
    let (holder, cell) = found.ok_or(GraphError::UnknownPort)?;
    with_graph(scene, holder, |graph, scene| {
        // A graph with two faults must let them be repaired one at a time.
        let was_sound = graph.show(scene, holder).is_ok();
        let (own, source) = (graph.cells[cell].own.clone(), graph.cells[cell].source);
        graph.set(port, value)?;
        let shown = graph.show(scene, holder);
        if shown.is_err() && was_sound {
            graph.cells[cell].own = own;
            graph.replace_source(cell, source);
            graph.show(scene, holder)?;
        }
        shown
    })
}
