//! Changes to local transforms and ports, and the way back from them.

use super::Local;
use anyhow::Result;
use motorcade_ecss::graph::{Port, Value, controls, set_control};
use motorcade_ecss::{Entity, Scene, SceneError};
use std::collections::HashMap;

#[derive(Default)]
pub(crate) struct Edits {
    pub unsaved: bool,
    edited: HashMap<Entity, Edit>,
    undo: Vec<Snapshot>,
    redo: Vec<Snapshot>,
    /// What is being dragged. A whole drag is one step to undo.
    gesture: Option<Subject>,
}

#[derive(Clone)]
struct Edit {
    original: Local,
    latest: Local,
}

/// All that one step changes.
enum Snapshot {
    Local {
        entity: Entity,
        local: Local,
        edit: Option<Edit>,
    },
    /// `object` is the entity among whose controls the port is.
    Port {
        object: Entity,
        port: Port,
        value: Value,
    },
}

impl Snapshot {
    fn subject(&self) -> Subject {
        match *self {
            Self::Local { entity, .. } => (entity, None),
            Self::Port { object, port, .. } => (object, Some(port)),
        }
    }
}

/// An entity's local transform, or one of its ports.
type Subject = (Entity, Option<Port>);

impl Edits {
    /// Whether `entity` has been edited, so that clips leave it alone.
    pub fn holds(&self, entity: Entity) -> bool {
        self.edited.contains_key(&entity)
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn end_gesture(&mut self) {
        self.gesture = None;
    }

    pub fn make(&mut self, scene: &mut Scene, entity: Entity, local: Local) -> Result<()> {
        let original = match self.edited.get(&entity) {
            Some(edit) => edit.original.clone(),
            None => Local::as_written(scene, entity)?,
        };
        let edit = Some(Edit { original, latest: local.clone() });
        self.record(scene, Snapshot::Local { entity, local, edit })
    }

    /// Takes back every edit of `entity`. This too can be undone.
    pub fn reset(&mut self, scene: &mut Scene, entity: Entity) -> Result<()> {
        let Some(Edit { original, .. }) = self.edited.get(&entity) else { return Ok(()) };
        self.record(scene, Snapshot::Local { entity, local: original.clone(), edit: None })
    }

    pub fn set_control(&mut self, scene: &mut Scene, object: Entity, port: Port, value: Value) -> Result<()> {
        self.record(scene, Snapshot::Port { object, port, value })
    }

    pub fn undo(&mut self, scene: &mut Scene) -> Result<()> {
        let undone = self.undo.pop().map(|snapshot| self.exchange(scene, snapshot)).transpose()?;
        self.redo.extend(undone.flatten());
        Ok(())
    }

    pub fn redo(&mut self, scene: &mut Scene) -> Result<()> {
        let redone = self.redo.pop().map(|snapshot| self.exchange(scene, snapshot)).transpose()?;
        self.undo.extend(redone.flatten());
        Ok(())
    }

    /// Writes the edits again, over what a clip has written.
    pub fn reapply(&mut self, scene: &mut Scene) -> Result<(), SceneError> {
        self.edited.retain(|&entity, _| scene.contains(entity));
        self.edited.iter().try_for_each(|(&entity, edit)| edit.latest.write(scene, entity))
    }

    fn record(&mut self, scene: &mut Scene, after: Snapshot) -> Result<()> {
        let subject = after.subject();
        let before = self.exchange(scene, after)?;
        if self.gesture.replace(subject) != Some(subject) {
            self.undo.extend(before);
        }
        self.redo.clear();
        Ok(())
    }

    /// Puts a snapshot in force, and returns what it replaced, unless that was a port with no value.
    fn exchange(&mut self, scene: &mut Scene, snapshot: Snapshot) -> Result<Option<Snapshot>> {
        let replaced = match snapshot {
            Snapshot::Local { entity, local, edit } => {
                let replaced = Local::as_written(scene, entity)?;
                local.write(scene, entity)?;
                let edit = match edit {
                    Some(edit) => self.edited.insert(entity, edit),
                    None => self.edited.remove(&entity),
                };
                Some(Snapshot::Local { entity, local: replaced, edit })
            }
            Snapshot::Port { object, port, value } => {
                let replaced = controls(scene, object).into_iter().find(|control| control.port == port);
                set_control(scene, port, value)?;
                replaced.and_then(|control| control.value).map(|value| Snapshot::Port { object, port, value })
            }
        };
        self.unsaved = true;
        Ok(replaced)
    }
}
