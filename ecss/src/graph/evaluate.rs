//! Staleness spreads downstream at an edit, and values are pulled from upstream at a read.

use super::error::GraphError;
use super::port_value::PortValue;
use super::value::Value;
use super::{Graph, Port, Role};
use std::ops::Range;

impl Graph {
    /// The value at `port`, as a `T`. Ask for a [`Value`] to take it as it is.
    ///
    /// It runs only those nodes that the port depends on and whose inputs differ from their last run's.
    pub fn get<T: PortValue>(&mut self, port: Port) -> Result<T, GraphError> {
        let cell = self.cell(port)?;
        self.pull(cell)?.cast().map_err(|cause| GraphError::Cast { port: self.label(cell), cause })
    }

    pub(super) fn pull(&mut self, wanted: usize) -> Result<Value, GraphError> {
        let mut waiting = vec![wanted];
        while let Some(&cell) = waiting.last() {
            if self.cells[cell].value.is_some() {
                waiting.pop();
            } else if let Some(stale) = self.needs(cell).find(|&need| self.cells[need].value.is_none()) {
                waiting.push(stale);
            } else {
                self.cells[cell].value = Some(self.compute(cell)?);
            }
        }
        Ok(self.fresh(wanted).clone())
    }

    /// It stops at cells that are stale already, so many edits between two reads cost no more than one.
    pub(super) fn make_stale(&mut self, edited: usize) {
        let mut waiting = vec![edited];
        while let Some(cell) = waiting.pop() {
            if matches!(self.node_of(cell).role, Role::Outlet { .. }) {
                self.unshown.insert(self.cells[cell].node);
            }
            let cell = &mut self.cells[cell];
            if cell.value.take().is_some() {
                waiting.extend(&cell.readers);
            }
        }
    }

    /// The cells that the value of `cell` is made from.
    fn needs(&self, cell: usize) -> Range<usize> {
        self.cells[cell].source.map(|source| source..source + 1).or(self.inputs_of(cell)).unwrap_or_default()
    }

    fn fresh(&self, cell: usize) -> &Value {
        self.cells[cell].value.as_ref().expect("it has been pulled")
    }

    fn compute(&mut self, cell: usize) -> Result<Value, GraphError> {
        if let Some(source) = self.cells[cell].source {
            let mismatch =
                |cause| GraphError::Mismatch { from: self.label(source), to: self.label(cell), cause };
            return self.fresh(source).to_kind(self.cells[cell].kind).map_err(mismatch);
        }
        let Some(inputs) = self.inputs_of(cell) else {
            return self.cells[cell].own.clone().ok_or_else(|| GraphError::Unset { port: self.label(cell) });
        };
        let arguments: Vec<Value> = inputs.map(|input| self.fresh(input).clone()).collect();
        let Role::Function { run, last } = &mut self.nodes[self.cells[cell].node].role else {
            unreachable!("only a function has inputs")
        };
        last.take_if(|(before, _)| !before.iter().zip(&arguments).all(|(old, new)| old.is_same(new)));
        let (_, result) = last.get_or_insert_with(|| {
            let result = run(&arguments);
            (arguments, result)
        });
        let value = result.clone().map_err(|cause| GraphError::Failed { port: self.label(cell), cause })?;
        self.cast_for(cell, &value)
    }

    pub(super) fn cast_for(&self, cell: usize, value: &Value) -> Result<Value, GraphError> {
        value
            .to_kind(self.cells[cell].kind)
            .map_err(|cause| GraphError::Cast { port: self.label(cell), cause })
    }
}
