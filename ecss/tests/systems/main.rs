//! What users do with a scene: walk it, move things in it, observe it, schedule it and list its draws.

mod cloning;
mod drawing;
mod events;
mod pipeline;
mod schedule;
mod spaces;
mod support;
mod walks;
